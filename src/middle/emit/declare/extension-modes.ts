// The models and execution modes that extensions add to a module.

import { SpirvVersion } from "../../../core/source/target.ts";
import type { ModeSwitch } from "../../../core/tree/modes.ts";
import { UNSET } from "../../../core/types/layout.ts";
import {
  AddressingModel,
  Capability,
  Decoration,
  ExecutionMode,
  MemoryModel,
  Op,
} from "../../../spirv/generated/enums.ts";
import type { Needs } from "../../../spirv/needs.ts";
import type { Emitter } from "../state/emitter.ts";
import { decorateGiven, decorator } from "./decorations.ts";
import { addMode } from "./entry-point.ts";

/** The mode of each switch, the name of its extension, and any capability. */
type Switches = readonly (readonly [
  ModeSwitch,
  ExecutionMode | undefined,
  extension: string | undefined,
  Capability?,
])[];

const IN_ANY_STAGE: Switches = [
  [
    "subgroup_uniform_control_flow",
    ExecutionMode.SubgroupUniformControlFlowKHR,
    "SPV_KHR_subgroup_uniform_control_flow",
  ],
  ["maximally_reconverges", ExecutionMode.MaximallyReconvergesKHR, "SPV_KHR_maximal_reconvergence"],
  ["quad_derivatives", ExecutionMode.QuadDerivativesKHR, "SPV_KHR_quad_control", Capability.QuadControlKHR],
  ["full_quads", ExecutionMode.RequireFullQuadsKHR, "SPV_KHR_quad_control", Capability.QuadControlKHR],
  [
    "shader_64bit_indexing",
    ExecutionMode.Shader64BitIndexingEXT,
    "SPV_EXT_shader_64bit_indexing",
    Capability.Shader64BitIndexingEXT,
  ],
  ["primitive_culling", undefined, undefined, Capability.RayTraversalPrimitiveCullingKHR],
];

const TILES = "SPV_EXT_shader_tile_image";
export const TILE_SHADING: Needs = { extension: "SPV_QCOM_tile_shading", capabilities: [Capability.TileShadingQCOM] };
const OF_TILES: Switches = [
  [
    "non_coherent_color_attachment_readext",
    ExecutionMode.NonCoherentColorAttachmentReadEXT,
    TILES,
    Capability.TileImageColorReadAccessEXT,
  ],
  [
    "non_coherent_depth_attachment_readext",
    ExecutionMode.NonCoherentDepthAttachmentReadEXT,
    TILES,
    Capability.TileImageDepthReadAccessEXT,
  ],
  [
    "non_coherent_stencil_attachment_readext",
    ExecutionMode.NonCoherentStencilAttachmentReadEXT,
    TILES,
    Capability.TileImageStencilReadAccessEXT,
  ],
  [
    "non_coherent_attachment_readqcom",
    ExecutionMode.NonCoherentTileAttachmentReadQCOM,
    TILE_SHADING.extension,
    Capability.TileShadingQCOM,
  ],
];

function declareSwitches(e: Emitter, switches: Switches): void {
  const given = e.module.modes.switches;
  for (let i = 0; i < switches.length; i++) {
    if (!given.has(switches[i][0])) continue;
    const [, mode, extension, capability] = switches[i];
    e.require({ capabilities: capability === undefined ? [] : [capability], extension });
    addMode(e, mode);
  }
}

export function declareTileModes(e: Emitter): void {
  declareSwitches(e, OF_TILES);
}

export function declareExtensionModes(e: Emitter): void {
  declareSwitches(e, IN_ANY_STAGE);
}

/** How the module addresses and orders memory. */
export function declareModels(e: Emitter): void {
  const { builder } = e;
  const { switches } = e.module.modes;
  if (e.usesVulkanModel) requireVulkanModel(e);
  const { extensions } = e.module;
  if (extensions.has("GL_EXT_descriptor_heap") || extensions.has("GL_EXT_structured_descriptor_heap"))
    e.require({ extension: "SPV_EXT_descriptor_heap", capabilities: [Capability.DescriptorHeapEXT] });
  if (switches.has("use_variable_pointers")) builder.require(Capability.VariablePointers);
  if (!switches.has("physical_addresses")) return;
  builder.addressingModel = AddressingModel.PhysicalStorageBuffer64;
  builder.require(Capability.PhysicalStorageBufferAddresses);
  builder.requireExtension("SPV_KHR_physical_storage_buffer", SpirvVersion.V1_5);
}

export function requireVulkanModel({ builder }: Emitter): void {
  builder.require(Capability.VulkanMemoryModel);
  builder.requireExtension("SPV_KHR_vulkan_memory_model", SpirvVersion.V1_5);
  builder.memoryModel = MemoryModel.Vulkan;
}

/** Names the constant that says whether ray queries heed opacity micromaps. It comes last, as the code may have made it. */
export function declareMicromapMode(e: Emitter): void {
  const { builder, module, constants } = e;

  const flag = [...module.globals, ...module.unlistedGlobals].find(
    ({ name }) => name === "gl_EnableOpacityMicromapEXT",
  );
  let id = flag && e.idOf(flag);
  if (id === undefined) {
    const specId = flag?.qualifier.layout.constantId ?? UNSET;
    id = constants[specId === UNSET ? "scalar" : "specScalar"](e.types.bool(), flag?.value?.[0] ?? 0);
    decorateGiven(decorator(e, id), Decoration.SpecId, specId);
  }
  e.require({
    capabilities: [Capability.RayTracingOpacityMicromapExecutionModeKHR],
    extension: "SPV_KHR_opacity_micromap",
  });
  builder.append(builder.executionModes, Op.ExecutionModeId, [e.entryPoint.id, ExecutionMode.OpacityMicromapIdKHR, id]);
}
