// What a finished module declares that its target does not have. Only the sections before the code are read.

import { Capability, ExecutionMode, Op } from "./generated/enums.ts";
import { TypeFaults } from "./type-faults.ts";
import { SpirvVersion } from "./version.ts";

export interface TargetFault {
  /** As the source knows it. */
  readonly subject: string;
  /** The version of SPIR-V that would do; undefined for what Vulkan never allows. */
  readonly needs: SpirvVersion | undefined;
}

type Rule = readonly [subject: string, needs?: SpirvVersion];

const HEADER_WORDS = 5;

const RAY_EXTENSION: Rule = ["tracing clusters, spheres or micromaps", SpirvVersion.V1_4];

const CAPABILITIES: Readonly<Partial<Record<number, Rule>>> = {
  [Capability.ImageRect]: ["a rectangle image"],
  [Capability.SampledRect]: ["a rectangle texture"],
  [Capability.GroupNonUniform]: ["a subgroup operation or variable", SpirvVersion.V1_3],
  [Capability.VulkanMemoryModel]: ["the Vulkan memory model", SpirvVersion.V1_3],
  [Capability.CooperativeMatrixConversionQCOM]: ["GL_QCOM_cooperative_matrix_conversion", SpirvVersion.V1_3],
  [Capability.RayTracingClusterAccelerationStructureNV]: RAY_EXTENSION,
  [Capability.RayTracingSpheresGeometryNV]: RAY_EXTENSION,
  [Capability.RayTracingLinearSweptSpheresGeometryNV]: RAY_EXTENSION,
  [Capability.RayTracingOpacityMicromapExecutionModeKHR]: RAY_EXTENSION,
  [Capability.TextureSampleWeightedQCOM]: ["GL_QCOM_image_processing", SpirvVersion.V1_4],
  [Capability.TextureBoxFilterQCOM]: ["GL_QCOM_image_processing", SpirvVersion.V1_4],
  [Capability.TextureBlockMatchQCOM]: ["GL_QCOM_image_processing", SpirvVersion.V1_4],
};

const MODES: Readonly<Partial<Record<number, Rule>>> = {
  [ExecutionMode.PixelCenterInteger]: ["'pixel_center_integer'"],
};

const BY_ID: Rule = ["a layout that is given by a specialization constant", SpirvVersion.V1_2];

export function targetFaults(
  words: Uint32Array,
  target: { readonly client: string; readonly spirv: SpirvVersion },
): TargetFault[] {
  const faults = new Map<string, TargetFault>();
  const isVulkan = target.client === "vulkan";
  const types = isVulkan ? new TypeFaults(words) : undefined;
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
    const op: Op = words[at] & 0xffff;
    // Most instructions before the code are names, and the notes on the source that come before them in `Op`.
    if (op <= Op.MemberName || op === Op.MemberDecorate || op === Op.Constant) continue;
    if (op === Op.Function) break;
    const typeFault = types?.faultAt(at);
    const rule: Rule | undefined = typeFault === undefined ? ruleFor(words, at) : [typeFault];
    if (rule === undefined) continue;
    const [subject, needs] = rule;
    if (needs === undefined ? isVulkan : words[1] < needs) faults.set(subject, { subject, needs });
  }
  return [...faults.values()];
}

function ruleFor(words: Uint32Array, at: number): Rule | undefined {
  const op: Op = words[at] & 0xffff;
  if (op === Op.Capability) return CAPABILITIES[words[at + 1]];
  if (op === Op.ExecutionMode) return MODES[words[at + 2]];
  return op === Op.ExecutionModeId || op === Op.DecorateId ? BY_ID : undefined;
}
