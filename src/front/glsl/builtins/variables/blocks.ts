// The built-in interface blocks: GLSL 4.60, 7.1, and those of the mesh stage.

import { Stages } from "../../../../core/source/stage.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import type { Feature } from "../../language/dialect.ts";
import { ALWAYS, extension, since, sinceEs } from "../versions.ts";
import { type BlockDeclaration, type Declaration, declared, type Family } from "./family.ts";

/** These blocks begin with 150, so this leaves the compatibility profile. SPIR-V has no such built-ins. */
const COMPATIBILITY: Feature = { desktop: 0, removedFromCore: 0, target: "not-spirv" };

export function blockDeclarations(): BlockDeclaration[] {
  const perVertex = (instanceName: string | undefined, text: string, stages: Stages, members: Family) => ({
    blockName: "PerVertex",
    instanceName,
    text,
    where: since(150, 310, stages),
    members,
  });
  const inputs = { ...perVertexMembers(""), ...viewPositions() };
  return [
    perVertex(
      undefined,
      "out block",
      Stages.Vertex | Stages.TessEvaluation | Stages.Geometry,
      perVertexMembers("own "),
    ),
    perVertex("in", "in block[]", Stages.Geometry, inputs),
    perVertex("in", "in block[MaxPatchVertices]", Stages.Tessellation, inputs),
    perVertex("out", "out block[]", Stages.TessControl, { ...perVertexMembers(""), ...viewOutputs() }),
    {
      blockName: "PerFragment",
      instanceName: undefined,
      text: "in block",
      where: { desktop: 150, removedFromCore: 0, stages: Stages.Fragment, target: "not-vulkan" },
      members: {
        FogFragCoord: declared("float", "FogFragCoord", ALWAYS),
        TexCoord: declared("vec4[]", "TexCoord", ALWAYS),
        Color: declared("vec4", "Color", ALWAYS),
        SecondaryColor: declared("vec4", "SecondaryColor", ALWAYS),
      },
    },
    ...meshBlocks(),
  ];
}

function meshBlocks(): BlockDeclaration[] {
  const block = (part: "Vertex" | "Primitive", vendor: "EXT" | "NV", members: Family): BlockDeclaration => ({
    blockName: `MeshPer${part}${vendor}`,
    instanceName: `Mesh${part === "Vertex" ? "Vertices" : "Primitives"}${vendor}`,
    text: part === "Vertex" ? "out block[]" : "perprimitive out block[]",
    where: since(450, 320, Stages.Mesh),
    needs: extension(`GL_${vendor}_mesh_shader`),
    members,
  });
  const member = (text: string, builtIn: BuiltInName, needs?: Feature): Declaration =>
    declared(text, builtIn, ALWAYS, needs);
  const vertex = {
    Position: member("vec4", "Position"),
    PointSize: member("float", "PointSize"),
    ClipDistance: member("float[]", "ClipDistance"),
    CullDistance: member("float[]", "CullDistance"),
  };
  const primitive = {
    PrimitiveID: member("perprimitive int", "PrimitiveID"),
    Layer: member("perprimitive int", "Layer"),
    ViewportIndex: member("perprimitive int", "ViewportIndex"),
  };
  const shadingRate = extension("GL_EXT_fragment_shading_rate");
  return [
    block("Vertex", "EXT", vertex),
    block("Primitive", "EXT", {
      ...primitive,
      CullPrimitiveEXT: member("perprimitive bool", "CullPrimitiveEXT"),
      PrimitiveShadingRateEXT: member("perprimitive int", "PrimitiveShadingRateKHR", shadingRate),
    }),
    block("Vertex", "NV", {
      ...vertex,
      PositionPerViewNV: member("perview vec4[4]", "PositionPerViewNV"),
      ClipDistancePerViewNV: member("perview float[4][]", "ClipDistancePerViewNV"),
      CullDistancePerViewNV: member("perview float[4][]", "CullDistancePerViewNV"),
    }),
    block("Primitive", "NV", {
      ...primitive,
      ViewportMask: member("perprimitive int[]", "ViewportMaskNV"),
      LayerPerViewNV: member("perprimitive perview int[4]", "LayerPerViewNV"),
      ViewportMaskPerViewNV: member("perprimitive perview int[4][]", "ViewportMaskPerViewNV"),
    }),
  ];
}

function perVertexMembers(own: "own " | ""): Family {
  const pointSize = (where: Feature, needs?: Feature): Declaration =>
    declared(`${own}es-highp float`, "PointSize", where, needs);
  return {
    Position: declared(`${own}es-highp vec4`, "Position", ALWAYS),
    PointSize: [
      pointSize(sinceEs(0, Stages.Geometry), extension("GL_EXT_geometry_point_size", "GL_OES_geometry_point_size")),
      pointSize(
        sinceEs(0, Stages.Tessellation),
        extension("GL_EXT_tessellation_point_size", "GL_OES_tessellation_point_size"),
      ),
      pointSize(ALWAYS),
    ],
    ClipDistance: declared("float[]", "ClipDistance", since(0)),
    ClipVertex: declared(`${own}vec4`, "ClipVertex", COMPATIBILITY),
    FrontColor: declared("vec4", "FrontColor", COMPATIBILITY),
    BackColor: declared("vec4", "BackColor", COMPATIBILITY),
    FrontSecondaryColor: declared("vec4", "FrontSecondaryColor", COMPATIBILITY),
    BackSecondaryColor: declared("vec4", "BackSecondaryColor", COMPATIBILITY),
    TexCoord: declared("vec4[]", "TexCoord", COMPATIBILITY),
    FogFragCoord: declared("float", "FogFragCoord", COMPATIBILITY),
    CullDistance: declared("float[]", "CullDistance", since(450)),
  };
}

const STEREO = extension("GL_NV_stereo_view_rendering");
const PER_VIEW = extension("GL_NVX_multiview_per_view_attributes");

function viewPositions(): Family {
  const inEs = sinceEs(0, Stages.Tessellation);
  return {
    SecondaryPositionNV: [since(450), inEs].map((where) =>
      declared("es-highp vec4", "SecondaryPositionNV", where, STEREO),
    ),
    PositionPerViewNV: [since(450), inEs].map((where) =>
      declared("es-highp vec4[]", "PositionPerViewNV", where, PER_VIEW),
    ),
  };
}

/** Members of `gl_out` in the tessellation control stage, and variables of their own in the other vertex stages. */
export function viewOutputs(qualifiers = "", stages = Stages.TessControl): Family {
  const from450 = since(450, undefined, stages);
  return {
    ViewportMask: declared(
      `${qualifiers}int[]`,
      "ViewportMaskNV",
      since(430, undefined, stages),
      extension("GL_NV_viewport_array2"),
    ),
    SecondaryPositionNV: declared(`${qualifiers}vec4`, "SecondaryPositionNV", from450, STEREO),
    SecondaryViewportMaskNV: declared(`${qualifiers}int[]`, "SecondaryViewportMaskNV", from450, STEREO),
    PositionPerViewNV: declared(`${qualifiers}vec4[]`, "PositionPerViewNV", from450, PER_VIEW),
    ViewportMaskPerViewNV: declared(`${qualifiers}int[]`, "ViewportMaskPerViewNV", from450, PER_VIEW),
  };
}
