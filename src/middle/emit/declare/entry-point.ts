// The entry point and its execution modes.

import { Stage, stageNames } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import type { Interlock, Modes, Primitive } from "../../../core/tree/modes.ts";
import { hasSpecializedSize, STENCILS } from "../../../core/tree/modes.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { appendString, type Id, NO_WORDS } from "../../../spirv/builder/words.ts";
import { Capability, ExecutionMode, ExecutionModel, Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { localSize, localSizeConstants } from "./constants.ts";
import { meshNeeds, requireBuiltIn } from "./decorations.ts";
import { declareExtensionModes, declareMicromapMode, declareTileModes, TILE_SHADING } from "./extension-modes.ts";

interface StageRule {
  readonly model: ExecutionModel;
  /** Left out where it depends on the extension that brought the stage. */
  readonly capability?: Capability;
  readonly declareModes?: (e: Emitter, modes: Modes) => void;
}

const stageRules: Readonly<Partial<Record<Stage, StageRule>>> = {
  [Stage.Vertex]: { model: ExecutionModel.Vertex, capability: Capability.Shader },
  [Stage.TessControl]: {
    model: ExecutionModel.TessellationControl,
    capability: Capability.Tessellation,
    declareModes: tessellationModes,
  },
  [Stage.TessEvaluation]: {
    model: ExecutionModel.TessellationEvaluation,
    capability: Capability.Tessellation,
    declareModes: tessellationModes,
  },
  [Stage.Geometry]: { model: ExecutionModel.Geometry, capability: Capability.Geometry, declareModes: geometryModes },
  [Stage.Fragment]: { model: ExecutionModel.Fragment, capability: Capability.Shader, declareModes: fragmentModes },
  [Stage.Compute]: { model: ExecutionModel.GLCompute, capability: Capability.Shader, declareModes: workgroupModes },
  [Stage.RayGeneration]: { model: ExecutionModel.RayGenerationKHR, declareModes: rayNeeds },
  [Stage.Intersection]: { model: ExecutionModel.IntersectionKHR, declareModes: rayNeeds },
  [Stage.AnyHit]: { model: ExecutionModel.AnyHitKHR, declareModes: rayNeeds },
  [Stage.ClosestHit]: { model: ExecutionModel.ClosestHitKHR, declareModes: rayNeeds },
  [Stage.Miss]: { model: ExecutionModel.MissKHR, declareModes: rayNeeds },
  [Stage.Callable]: { model: ExecutionModel.CallableKHR, declareModes: rayNeeds },
  [Stage.Task]: { model: ExecutionModel.TaskEXT, declareModes: meshModes },
  [Stage.Mesh]: { model: ExecutionModel.MeshEXT, declareModes: meshModes },
};

const nvModels: Readonly<Partial<Record<Stage, ExecutionModel>>> = {
  [Stage.Task]: ExecutionModel.TaskNV,
  [Stage.Mesh]: ExecutionModel.MeshNV,
};

/** The modes of the layout qualifiers that choose one of several. */
const chosenModes = {
  equal_spacing: ExecutionMode.SpacingEqual,
  fractional_even_spacing: ExecutionMode.SpacingFractionalEven,
  fractional_odd_spacing: ExecutionMode.SpacingFractionalOdd,
  cw: ExecutionMode.VertexOrderCw,
  ccw: ExecutionMode.VertexOrderCcw,
  depth_any: undefined,
  depth_greater: ExecutionMode.DepthGreater,
  depth_less: ExecutionMode.DepthLess,
  depth_unchanged: ExecutionMode.DepthUnchanged,
};

const interlockModes: Readonly<Record<Interlock, readonly [ExecutionMode, Capability]>> = {
  pixel_interlock_ordered: [ExecutionMode.PixelInterlockOrderedEXT, Capability.FragmentShaderPixelInterlockEXT],
  pixel_interlock_unordered: [ExecutionMode.PixelInterlockUnorderedEXT, Capability.FragmentShaderPixelInterlockEXT],
  sample_interlock_ordered: [ExecutionMode.SampleInterlockOrderedEXT, Capability.FragmentShaderSampleInterlockEXT],
  sample_interlock_unordered: [ExecutionMode.SampleInterlockUnorderedEXT, Capability.FragmentShaderSampleInterlockEXT],
  shading_rate_interlock_ordered: [
    ExecutionMode.ShadingRateInterlockOrderedEXT,
    Capability.FragmentShaderShadingRateInterlockEXT,
  ],
  shading_rate_interlock_unordered: [
    ExecutionMode.ShadingRateInterlockUnorderedEXT,
    Capability.FragmentShaderShadingRateInterlockEXT,
  ],
};

type PrimitiveModes = Readonly<Partial<Record<Primitive, ExecutionMode>>>;

const inputModes: PrimitiveModes = {
  points: ExecutionMode.InputPoints,
  lines: ExecutionMode.InputLines,
  lines_adjacency: ExecutionMode.InputLinesAdjacency,
  triangles: ExecutionMode.Triangles,
  triangles_adjacency: ExecutionMode.InputTrianglesAdjacency,
  quads: ExecutionMode.Quads,
  isolines: ExecutionMode.Isolines,
};

const outputModes: PrimitiveModes = {
  points: ExecutionMode.OutputPoints,
  line_strip: ExecutionMode.OutputLineStrip,
  triangle_strip: ExecutionMode.OutputTriangleStrip,
};

export function declareExecutionModes(e: Emitter): void {
  const { modes } = e.module;
  const { capability, declareModes } = stageRule(e);
  if (capability !== undefined) e.builder.require(capability);
  declareExtensionModes(e);
  if (modes.switches.has("transform_feedback")) {
    e.builder.require(Capability.TransformFeedback);
    addMode(e, ExecutionMode.Xfb);
  }
  declareModes?.(e, modes);
}

/** This comes last, when the variables of the interface are known. */
export function declareEntryPoint(e: Emitter, variables: readonly Id[]): void {
  const { builder, entryPoint, module } = e;
  if (module.extensions.has("GL_EXT_opacity_micromap_ray_query_mode")) declareMicromapMode(e);
  const nvModel = module.extensions.has("GL_NV_mesh_shader") ? nvModels[module.stage] : undefined;
  const operands = [nvModel ?? stageRule(e).model, entryPoint.id];
  appendString(operands, module.entryPointName);
  builder.append(builder.entryPoints, Op.EntryPoint, operands, variables);
}

function stageRule(e: Emitter): StageRule {
  const { stage } = e.module;
  return stageRules[stage] ?? e.unsupported(`${stageNames[stage].prose} shaders cannot be compiled to SPIR-V`);
}

export function addMode({ builder, entryPoint }: Emitter, mode: ExecutionMode | undefined, literals = NO_WORDS): void {
  if (mode !== undefined) builder.append(builder.executionModes, Op.ExecutionMode, [entryPoint.id, mode], literals);
}

function tessellationModes(e: Emitter, modes: Modes): void {
  const isControl = e.module.stage === Stage.TessControl;
  if (isControl) addMode(e, ExecutionMode.OutputVertices, [modes.vertices]);
  const primitive = isControl ? modes.outputPrimitive : modes.inputPrimitive;
  addMode(e, primitive && inputModes[primitive]);
  addMode(e, modes.spacing && chosenModes[modes.spacing]);
  addMode(e, modes.winding && chosenModes[modes.winding]);
  if (modes.switches.has("point_mode")) addMode(e, ExecutionMode.PointMode);
}

function geometryModes(e: Emitter, modes: Modes): void {
  addMode(e, modes.inputPrimitive && inputModes[modes.inputPrimitive]);
  addMode(e, ExecutionMode.Invocations, [modes.invocations === UNSET ? 1 : modes.invocations]);
  addMode(e, modes.outputPrimitive && outputModes[modes.outputPrimitive]);
  addMode(e, ExecutionMode.OutputVertices, [modes.vertices]);
}

function fragmentModes(e: Emitter, { switches, depth, stencil, interlock }: Modes): void {
  if (switches.has("pixel_center_integer")) addMode(e, ExecutionMode.PixelCenterInteger);
  const isUpperLeft = switches.has("origin_upper_left") || e.module.target.client === "vulkan";
  addMode(e, isUpperLeft ? ExecutionMode.OriginUpperLeft : ExecutionMode.OriginLowerLeft);
  if (switches.has("early_fragment_tests")) addMode(e, ExecutionMode.EarlyFragmentTests);
  if (switches.has("early_and_late_fragment_tests_amd")) {
    e.builder.requireExtension("SPV_AMD_shader_early_and_late_fragment_tests");
    addMode(e, ExecutionMode.EarlyAndLateFragmentTestsAMD);
  }
  if (switches.has("post_depth_coverage")) {
    e.require({ capabilities: [Capability.SampleMaskPostDepthCoverage], extension: "SPV_KHR_post_depth_coverage" });
    addMode(e, ExecutionMode.PostDepthCoverage);
  }
  declareTileModes(e);
  if (switches.has("depth_replacing")) addMode(e, ExecutionMode.DepthReplacing);
  addMode(e, depth && chosenModes[depth]);
  if (switches.has("stencil_replacing")) addMode(e, ExecutionMode.StencilRefReplacingEXT);
  // These modes are numbered in the order of the list.
  if (stencil !== undefined) addMode(e, ExecutionMode.StencilRefUnchangedFrontAMD + STENCILS.indexOf(stencil));
  if (interlock !== undefined) {
    const [mode, capability] = interlockModes[interlock];
    e.require({ capabilities: [capability], extension: "SPV_EXT_fragment_shader_interlock" });
    addMode(e, mode);
  }
}

function workgroupModes(e: Emitter, modes: Modes): void {
  const { builder, entryPoint } = e;
  // glslang gives these the size by ids even where it is plain.
  const isMeshStage = e.module.stage !== Stage.Compute;
  if (modes.tileRate.some((rate) => rate !== UNSET)) {
    // The device then chooses the size of a workgroup.
    e.require(TILE_SHADING);
    addMode(
      e,
      ExecutionMode.TileShadingRateQCOM,
      modes.tileRate.map((rate) => (rate === UNSET ? 1 : rate)),
    );
  } else if (e.version >= SpirvVersion.V1_6 && (isMeshStage || hasSpecializedSize(modes))) {
    const operands = [entryPoint.id, ExecutionMode.LocalSizeId];
    builder.append(builder.executionModes, Op.ExecutionModeId, operands, localSizeConstants(e));
  } else {
    addMode(e, ExecutionMode.LocalSize, localSize(modes));
  }
  const { derivativeGroup } = modes;
  if (derivativeGroup === undefined) return;
  const isQuads = derivativeGroup.includes("quads");
  builder.require(isQuads ? Capability.ComputeDerivativeGroupQuadsKHR : Capability.ComputeDerivativeGroupLinearKHR);
  builder.requireExtension(`SPV_${derivativeGroup.endsWith("nv") ? "NV" : "KHR"}_compute_shader_derivatives`);
  addMode(e, isQuads ? ExecutionMode.DerivativeGroupQuadsKHR : ExecutionMode.DerivativeGroupLinearKHR);
}

const meshOutputModes: PrimitiveModes = {
  points: ExecutionMode.OutputPoints,
  lines: ExecutionMode.OutputLinesEXT,
  triangles: ExecutionMode.OutputTrianglesEXT,
};

function meshModes(e: Emitter, modes: Modes): void {
  e.require(meshNeeds(e));
  workgroupModes(e, modes);
  if (e.module.stage === Stage.Task) return;
  addMode(e, ExecutionMode.OutputVertices, [modes.vertices]);
  addMode(e, ExecutionMode.OutputPrimitivesEXT, [modes.primitives]);
  addMode(e, modes.outputPrimitive && meshOutputModes[modes.outputPrimitive]);
}

function rayNeeds(e: Emitter): void {
  const { extensions, stage } = e.module;
  if (extensions.has("GL_NV_ray_tracing"))
    e.require({ capabilities: [Capability.RayTracingNV], extension: "SPV_NV_ray_tracing" });
  else e.require({ capabilities: [Capability.RayTracingKHR], extension: "SPV_KHR_ray_tracing" });
  if (stage === Stage.RayGeneration || stage === Stage.Callable) return;
  if (extensions.has("GL_EXT_ray_cull_mask")) requireBuiltIn(e, "CullMask");
  if (extensions.has("GL_EXT_ray_tracing_position_fetch")) requireBuiltIn(e, "HitTriangleVertexPositions");
}
