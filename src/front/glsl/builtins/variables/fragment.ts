// The variables of the fragment stage: GLSL 4.60, 7.1.5, and those of its extensions.

import { Stages } from "../../../../core/source/stage.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import type { Feature } from "../../language/dialect.ts";
import { desktopCore, esCore, extension, since, sinceEs } from "../versions.ts";
import { type Declaration, declared, type Family, FIXED_FUNCTION } from "./family.ts";

const stages = Stages.Fragment;

function from(desktop: number, es?: number): Feature {
  return since(desktop, es, stages);
}

export function fragmentVariables(): Family {
  return { ...coreInputs(), ...outputs(), ...sampleVariables(), ...extensionInputs() };
}

function coreInputs(): Family {
  const afterGeometry = esCore(320, "GL_EXT_geometry_shader", "GL_OES_geometry_shader");
  const fixedFunction = { ...FIXED_FUNCTION, stages };
  return {
    FragCoord: [
      declared("own in es-highp vec4", "FragCoord", from(0, 300)),
      declared("own in mediump vec4", "FragCoord", sinceEs(100, stages)),
    ],
    FrontFacing: declared("own in bool", "Face", from(0, 0)),
    PointCoord: declared("own in es-mediump vec2", "PointCoord", from(120, 100)),
    ClipDistance: declared("varying in es-highp float[]", "ClipDistance", { ...from(130), webGl: 300 }),
    CullDistance: declared("varying in es-highp float[]", "CullDistance", { ...from(450), webGl: 300 }),
    PrimitiveID: declared("varying in es-highp int", "PrimitiveID", from(150, 310), afterGeometry),
    Layer: declared("varying in es-highp int", "Layer", from(430, 310), afterGeometry),
    ViewportIndex: declared("varying in int", "ViewportIndex", from(430)),
    HelperInvocation: declared("in bool", "HelperInvocation", from(450, 310)),
    Color: declared("varying in vec4", "Color", fixedFunction),
    SecondaryColor: declared("varying in vec4", "SecondaryColor", fixedFunction),
    TexCoord: declared("varying in vec4[]", "TexCoord", fixedFunction),
    FogFragCoord: declared("varying in float", "FogFragCoord", fixedFunction),
  };
}

function outputs(): Family {
  const legacy: Feature = { desktop: 0, es: 0, removedFromCore: 420, removedFromEs: 300, stages };
  const inEs = sinceEs(100, stages);
  const forVulkan: Feature = { ...inEs, target: "opengl-source" };
  const blending = extension("GL_EXT_blend_func_extended");
  return {
    FragColor: [
      declared("own out mediump vec4", "FragColor", { ...legacy, target: "not-spirv" }),
      declared("location0 out vec4", undefined, legacy),
    ],
    FragData: [
      // As long as its use makes it, since each element takes an attachment.
      declared("location0 out es-mediump vec4[]", undefined, { ...legacy, target: "opengl-source" }),
      declared("own out es-mediump vec4[MaxDrawBuffers]", "FragData", legacy),
    ],
    FragDepth: declared("own out es-highp float", "FragDepth", from(0, 300)),
    FragDepthEXT: declared("own out highp float", "FragDepth", inEs, extension("GL_EXT_frag_depth")),
    FragStencilRefARB: declared("own out int", "FragStencilRef", from(140), extension("GL_ARB_shader_stencil_export")),
    SecondaryFragColorEXT: [
      declared("location0 index1 out mediump vec4", undefined, forVulkan, blending),
      declared("out mediump vec4", "SecondaryFragColorEXT", inEs, blending),
    ],
    SecondaryFragDataEXT: [
      declared("location0 index1 out mediump vec4[MaxDualSourceDrawBuffersEXT]", undefined, forVulkan, blending),
      declared("out mediump vec4[MaxDualSourceDrawBuffersEXT]", "SecondaryFragDataEXT", inEs, blending),
    ],
  };
}

function sampleVariables(): Family {
  const inEs = esCore(320, "GL_OES_sample_variables");
  const needs: Feature = { ...inEs, desktop: 400, desktopExtensions: ["GL_ARB_sample_shading"] };
  const mask: Feature = { ...inEs, desktop: 400, desktopExtensions: ["GL_ARB_gpu_shader5", "GL_NV_gpu_shader5"] };
  const where: Feature = { ...from(130, 310), webGl: 300 };
  return {
    SampleID: declared("varying in es-lowp int", "SampleId", where, needs),
    SamplePosition: declared("varying in es-mediump vec2", "SamplePosition", where, needs),
    SampleMask: declared("out es-highp int[]", "SampleMaskIn", where, needs),
    SampleMaskIn: declared("varying in es-highp int[]", "SampleMaskIn", { ...from(150, 310), webGl: 300 }, mask),
    NumSamples: [
      declared("uniform lowp int", undefined, { ...from(400, 310), webGl: 300, target: "not-spirv" }, inEs),
      // glslang's tree marks it as the mask.
      declared(
        "uniform int",
        "SampleMaskIn",
        { ...from(130), target: "not-spirv" },
        desktopCore(400, "GL_ARB_sample_shading"),
      ),
    ],
  };
}

function extensionInputs(): Family {
  const input = (type: string, builtIn: BuiltInName, where: Feature, needs: Feature): Declaration =>
    declared(`varying in ${type}`, builtIn, where, needs);
  const amd = (type: string, builtIn: BuiltInName): Declaration =>
    input(type, builtIn, from(450), extension("GL_AMD_shader_explicit_vertex_parameter"));
  const density = extension("GL_EXT_fragment_invocation_density");
  const rateImage = extension("GL_NV_shading_rate_image");
  const barycentric = extension("GL_EXT_fragment_shader_barycentric");
  const nvBarycentric = extension("GL_NV_fragment_shader_barycentric");
  return {
    ShadingRateEXT: input("es-highp int", "ShadingRateKHR", from(450, 310), extension("GL_EXT_fragment_shading_rate")),
    FragSizeEXT: input("ivec2", "FragSizeEXT", from(450, 310), density),
    FragInvocationCountEXT: input("int", "FragInvocationCountEXT", from(450, 310), density),
    FragmentSizeNV: input("ivec2", "FragmentSizeNV", from(450, 320), rateImage),
    InvocationsPerPixelNV: input("int", "InvocationsPerPixelNV", from(450, 320), rateImage),
    FragFullyCoveredNV: input(
      "bool",
      "FragFullyCoveredNV",
      from(430),
      extension("GL_NV_conservative_raster_underestimation"),
    ),
    BaryCoordEXT: input("vec3", "BaryCoordKHR", from(450, 320), barycentric),
    BaryCoordNoPerspEXT: input("vec3", "BaryCoordNoPerspKHR", from(450, 320), barycentric),
    BaryCoordNV: input("vec3", "BaryCoordNV", from(450, 320), nvBarycentric),
    BaryCoordNoPerspNV: input("vec3", "BaryCoordNoPerspNV", from(450, 320), nvBarycentric),
    BaryCoordNoPerspAMD: amd("vec2", "BaryCoordNoPersp"),
    BaryCoordNoPerspCentroidAMD: amd("vec2", "BaryCoordNoPerspCentroid"),
    BaryCoordNoPerspSampleAMD: amd("vec2", "BaryCoordNoPerspSample"),
    BaryCoordSmoothAMD: amd("vec2", "BaryCoordSmooth"),
    BaryCoordSmoothCentroidAMD: amd("vec2", "BaryCoordSmoothCentroid"),
    BaryCoordSmoothSampleAMD: amd("vec2", "BaryCoordSmoothSample"),
    BaryCoordPullModelAMD: amd("vec3", "BaryCoordPullModel"),
  };
}
