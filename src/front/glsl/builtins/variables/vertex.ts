// The variables of the vertex, tessellation and geometry stages that stand in no block: GLSL 4.60, 7.1.1 to 7.1.4.

import { Stages } from "../../../../core/source/stage.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import type { Feature } from "../../language/dialect.ts";
import { desktopCore, extension, onlyIn, since, sinceEs } from "../versions.ts";
import { viewOutputs } from "./blocks.ts";
import { type Declaration, declared, type Family, FIXED_FUNCTION } from "./family.ts";

/** What WebGL's own extensions add. */
const IN_WEBGL: Feature = { webGl: 100, stages: Stages.Vertex };

export function vertexVariables(): Family {
  return {
    ...drawInputs(),
    ...fixedFunctionInterface(),
    ...primitiveVariables(),
    ...viewOutputs("varying out ", Stages.Vertex | Stages.TessEvaluation | Stages.Geometry),
    // From 150 and 310 es on, these are members of gl_PerVertex.
    Position: declared("own out es-highp vec4", "Position", onlyIn(Stages.Vertex)),
    PointSize: [
      declared("own out es-highp float", "PointSize", since(0, 300, Stages.Vertex)),
      declared("own out mediump float", "PointSize", sinceEs(100, Stages.Vertex)),
    ],
    ClipDistance: [
      declared("varying out float[]", "ClipDistance", since(130, undefined, Stages.Vertex)),
      declared("varying out highp float[]", "ClipDistance", IN_WEBGL),
    ],
    CullDistance: declared("varying out highp float[]", "CullDistance", IN_WEBGL),
  };
}

function drawInputs(): Family {
  const stages = Stages.Vertex;
  const drawing = stages | Stages.Task | Stages.Mesh;
  const inVulkan: Feature = { desktop: 130, es: 300, stages, target: "vulkan" };
  const parameters = extension("GL_ARB_shader_draw_parameters");
  return {
    VertexID: declared("own in highp int", "VertexId", { desktop: 130, es: 300, stages, target: "not-vulkan" }),
    InstanceID: declared(
      "own in highp int",
      "InstanceId",
      { desktop: 0, es: 0, stages, target: "not-vulkan" },
      { desktop: 140, es: 300, extensions: ["GL_EXT_draw_instanced"] },
    ),
    VertexIndex: declared("in es-highp int", "VertexIndex", inVulkan),
    InstanceIndex: declared("in es-highp int", "InstanceIndex", inVulkan),
    BaseVertex: declared("in es-highp int", "BaseVertex", { desktop: 460, webGl: 300, stages }),
    BaseInstance: declared("in es-highp int", "BaseInstance", { desktop: 460, webGl: 300, stages }),
    DrawID: [
      declared("in int", "DrawId", { desktop: 460, stages: drawing }),
      declared("in highp int", "DrawId", IN_WEBGL),
    ],
    BaseVertexARB: declared("in int", "BaseVertex", { desktop: 440, stages }, parameters),
    BaseInstanceARB: declared("in int", "BaseInstance", { desktop: 440, stages }, parameters),
    DrawIDARB: declared("in int", "DrawId", { desktop: 440, stages: drawing }, parameters),
  };
}

function fixedFunctionInterface(): Family {
  const where = { ...FIXED_FUNCTION, stages: Stages.Vertex };
  const family: Family = {
    Normal: declared("in vec3", "Normal", where),
    FogCoord: declared("in float", "FogFragCoord", where),
    ClipVertex: declared("own out vec4", "ClipVertex", where),
    TexCoord: declared("varying out vec4[]", "TexCoord", where),
    FogFragCoord: declared("varying out float", "FogFragCoord", where),
  };
  const add = (text: string, ...names: BuiltInName[]): void => {
    for (const name of names) family[name] = declared(text, name, where);
  };
  add("in vec4", "Vertex", "Color", "SecondaryColor");
  add("in vec4", "MultiTexCoord0", "MultiTexCoord1", "MultiTexCoord2", "MultiTexCoord3");
  add("in vec4", "MultiTexCoord4", "MultiTexCoord5", "MultiTexCoord6", "MultiTexCoord7");
  add("varying out vec4", "FrontColor", "BackColor", "FrontSecondaryColor", "BackSecondaryColor");
  return family;
}

function primitiveVariables(): Family {
  const control = onlyIn(Stages.TessControl);
  const evaluation = onlyIn(Stages.TessEvaluation);
  const geometry = onlyIn(Stages.Geometry);
  const beforeGeometry = since(410, undefined, Stages.Vertex | Stages.Tessellation);
  const earlyRouting = extension("GL_ARB_shader_viewport_layer_array", "GL_NV_viewport_array2");
  const levels = (count: number, builtIn: BuiltInName): Declaration[] => [
    declared(`patch out es-highp float[${count}]`, builtIn, control),
    declared(`patch in es-highp float[${count}]`, builtIn, evaluation),
  ];
  const box = (version: number, needs?: Feature): Declaration =>
    declared("patch out highp vec4[2]", "BoundingBox", sinceEs(version, Stages.TessControl), needs);
  return {
    PatchVerticesIn: declared("in es-highp int", "PatchVertices", onlyIn(Stages.Tessellation)),
    TessCoord: declared("in es-highp vec3", "TessCoord", evaluation),
    TessLevelOuter: levels(4, "TessLevelOuter"),
    TessLevelInner: levels(2, "TessLevelInner"),
    BoundingBox: box(320),
    BoundingBoxEXT: box(310, extension("GL_EXT_primitive_bounding_box")),
    BoundingBoxOES: box(310, extension("GL_OES_primitive_bounding_box")),
    InvocationID: [
      declared("in es-highp int", "InvocationID", control),
      declared(
        "in es-highp int",
        "InvocationID",
        geometry,
        desktopCore(400, "GL_ARB_gpu_shader5", "GL_NV_gpu_shader5"),
      ),
    ],
    PrimitiveIDIn: declared("in es-highp int", "PrimitiveID", geometry),
    PrimitiveID: [
      declared("in es-highp int", "PrimitiveID", onlyIn(Stages.Tessellation)),
      declared("out es-highp int", "PrimitiveID", geometry),
    ],
    Layer: [
      declared("out es-highp int", "Layer", geometry),
      declared("varying out int", "Layer", beforeGeometry, earlyRouting),
    ],
    ViewportIndex: [
      declared("out int", "ViewportIndex", { ...geometry, es: undefined }, desktopCore(410, "GL_ARB_viewport_array")),
      declared("varying out int", "ViewportIndex", beforeGeometry, earlyRouting),
    ],
    PrimitiveShadingRateEXT: declared(
      "varying out highp int",
      "PrimitiveShadingRateKHR",
      since(450, 310, Stages.Vertex | Stages.Geometry),
      extension("GL_EXT_fragment_shading_rate"),
    ),
  };
}
