// The built-in constants: the device's limits (GLSL 4.60, 7.3), and the enumerations of extensions.

import type { Resources } from "../../../../core/source/resources.ts";
import { Stages } from "../../../../core/source/stage.ts";
import { FragmentShadingRate, MemorySemantics, Scope } from "../../../../spirv/generated/enums.ts";
import type { Feature } from "../../language/dialect.ts";
import { ALWAYS, desktopCore, extension, since, sinceEs } from "../versions.ts";
import type { Declaration, Family } from "./family.ts";

export function constant(type: string, value: number, where: Feature, needs?: Feature): Declaration {
  return { text: `const ${type}`, where, needs, value: () => [value] };
}

export function constantDeclarations(): Family {
  return { ...limits(), ...workgroupLimits(), ...enumerations() };
}

/** Each has the name of its resource. */
function limits(): Family {
  const family: Record<string, Declaration[]> = {};
  const add = (type: string, where: Feature, names: (keyof Resources)[], needs?: Feature): void => {
    for (const name of names) {
      family[name] ??= [];
      family[name].push({ text: `const ${type}`, where, needs, value: (resources) => [resources[name]] });
    }
  };
  const medium = "es-mediump int";
  add(medium, ALWAYS, ["MaxVertexAttribs", "MaxDrawBuffers"]);
  add(medium, ALWAYS, ["MaxTextureImageUnits", "MaxVertexTextureImageUnits", "MaxCombinedTextureImageUnits"]);
  add(medium, since(410, 100), ["MaxVertexUniformVectors", "MaxFragmentUniformVectors"]);
  add(medium, { desktop: 410, es: 100, removedFromEs: 300 }, ["MaxVaryingVectors"]);
  add(medium, sinceEs(300), ["MaxVertexOutputVectors", "MaxFragmentInputVectors"]);
  add(medium, sinceEs(100, Stages.Fragment), ["MaxDualSourceDrawBuffersEXT"], extension("GL_EXT_blend_func_extended"));
  add(medium, sinceEs(100), ["MaxDualSourceDrawBuffersEXT"]);
  const offsets = desktopCore(420, "GL_ARB_shading_language_420pack");
  add("mediump int", since(130, 300), ["MinProgramTexelOffset", "MaxProgramTexelOffset"], offsets);

  add("int", since(110), ["MaxLights", "MaxClipPlanes", "MaxTextureUnits", "MaxTextureCoords"]);
  add("int", since(110), ["MaxVertexUniformComponents", "MaxFragmentUniformComponents"]);
  add("int", { desktop: 110, removedFromCore: 420 }, ["MaxVaryingFloats"]);
  add("int", since(130), ["MaxClipDistances", "MaxVaryingComponents"]);
  add(medium, { webGl: 300 }, [
    "MaxClipDistances",
    "MaxCullDistances",
    "MaxCombinedClipAndCullDistances",
    "MaxSamples",
  ]);
  add("int", since(150), ["MaxVertexOutputComponents", "MaxFragmentInputComponents", "MaxGeometryVaryingComponents"]);
  add("int", since(150), ["MaxViewports"], desktopCore(410, "GL_ARB_viewport_array"));
  add("int", since(450), ["MaxCullDistances", "MaxCombinedClipAndCullDistances"]);
  add("int", since(450, 310), ["MaxSamples"]);
  const feedback = desktopCore(440, "GL_ARB_enhanced_layouts");
  add("int", since(430), ["MaxTransformFeedbackBuffers", "MaxTransformFeedbackInterleavedComponents"], feedback);

  const primitives = since(150, 310);
  for (const stage of ["Geometry", "TessControl", "TessEvaluation"] as const) {
    add("int", primitives, [`Max${stage}InputComponents`, `Max${stage}OutputComponents`]);
    add("int", primitives, [`Max${stage}UniformComponents`, `Max${stage}TextureImageUnits`]);
  }
  add("int", primitives, ["MaxGeometryOutputVertices", "MaxGeometryTotalOutputComponents"]);
  add("int", primitives, ["MaxTessControlTotalOutputComponents", "MaxTessPatchComponents"]);
  add("int", primitives, ["MaxTessGenLevel", "MaxPatchVertices"]);

  add("int", since(130), ["MaxCombinedImageUnitsAndFragmentOutputs", "MaxImageSamples"]);
  add("int", since(130, 310), ["MaxImageUnits", "MaxCombinedShaderOutputResources"]);
  add("int", since(420, 310), ["MaxAtomicCounterBindings", "MaxAtomicCounterBufferSize"]);
  add("int", since(420, 310), ["MaxComputeUniformComponents", "MaxComputeTextureImageUnits"]);
  for (const stage of [
    "Vertex",
    "Geometry",
    "Fragment",
    "Combined",
    "TessControl",
    "TessEvaluation",
    "Compute",
  ] as const) {
    const es = stage.startsWith("Tess") ? 320 : 310;
    add("int", since(stage === "Compute" ? 420 : 130, es), [`Max${stage}ImageUniforms`]);
    add("int", since(420, es), [`Max${stage}AtomicCounters`, `Max${stage}AtomicCounterBuffers`]);
  }
  add("int", since(450, 320), ["MaxMeshOutputVerticesNV", "MaxMeshOutputPrimitivesNV", "MaxMeshViewCountNV"]);
  return family;
}

function workgroupLimits(): Family {
  const triple = (where: Feature, name: (axis: "X" | "Y" | "Z") => keyof Resources): Declaration => ({
    text: "const ivec3",
    where,
    value: (resources) => [resources[name("X")], resources[name("Y")], resources[name("Z")]],
  });
  return {
    MaxComputeWorkGroupCount: triple(since(420, 310), (axis) => `MaxComputeWorkGroupCount${axis}`),
    MaxComputeWorkGroupSize: triple(since(420, 310), (axis) => `MaxComputeWorkGroupSize${axis}`),
    MaxMeshWorkGroupSizeNV: triple(since(450, 320), (axis) => `MaxMeshWorkGroupSize${axis}_NV`),
    MaxTaskWorkGroupSizeNV: triple(since(450, 320), (axis) => `MaxTaskWorkGroupSize${axis}_NV`),
  };
}

function enumerations(): Family {
  const scoped = since(420, 310);
  const needs = extension("GL_KHR_memory_scope_semantics");
  const memory = (value: number): Declaration[] => [
    constant("int", value, { ...scoped, target: "vulkan" }, needs),
    constant("int", value, scoped),
  ];
  const rate = (value: number): Declaration =>
    constant("highp int", value, since(450, 310), extension("GL_EXT_fragment_shading_rate"));
  return {
    ScopeDevice: memory(Scope.Device),
    ScopeWorkgroup: memory(Scope.Workgroup),
    ScopeSubgroup: memory(Scope.Subgroup),
    ScopeInvocation: memory(Scope.Invocation),
    ScopeQueueFamily: constant("int", Scope.QueueFamily, scoped),
    ScopeShaderCallEXT: constant("int", Scope.ShaderCallKHR, scoped),
    SemanticsRelaxed: memory(MemorySemantics.Relaxed),
    SemanticsAcquire: memory(MemorySemantics.Acquire),
    SemanticsRelease: memory(MemorySemantics.Release),
    SemanticsAcquireRelease: memory(MemorySemantics.AcquireRelease),
    SemanticsMakeAvailable: memory(MemorySemantics.MakeAvailable),
    SemanticsMakeVisible: memory(MemorySemantics.MakeVisible),
    SemanticsVolatile: memory(MemorySemantics.Volatile),
    StorageSemanticsNone: memory(MemorySemantics.None),
    StorageSemanticsBuffer: memory(MemorySemantics.UniformMemory),
    StorageSemanticsShared: memory(MemorySemantics.WorkgroupMemory),
    StorageSemanticsImage: memory(MemorySemantics.ImageMemory),
    StorageSemanticsOutput: memory(MemorySemantics.OutputMemory),
    ShadingRateFlag2VerticalPixelsEXT: rate(FragmentShadingRate.Vertical2Pixels),
    ShadingRateFlag4VerticalPixelsEXT: rate(FragmentShadingRate.Vertical4Pixels),
    ShadingRateFlag2HorizontalPixelsEXT: rate(FragmentShadingRate.Horizontal2Pixels),
    ShadingRateFlag4HorizontalPixelsEXT: rate(FragmentShadingRate.Horizontal4Pixels),
  };
}
