// The public names of stages and targets.

import { NO_TARGET, SpirvVersion, type Target } from "../core/source/target.ts";

/** Indexed by `Stage`. */
export const STAGE_NAMES = [
  "vertex",
  "tess-control",
  "tess-evaluation",
  "geometry",
  "fragment",
  "compute",
  "ray-generation",
  "intersection",
  "any-hit",
  "closest-hit",
  "miss",
  "callable",
  "task",
  "mesh",
] as const;

export const SPIRV_VERSION_NAMES = ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"] as const;

export const TARGET_NAMES = ["vulkan1.0", "vulkan1.1", "vulkan1.2", "vulkan1.3", "vulkan1.4", "opengl"] as const;

export type StageName = (typeof STAGE_NAMES)[number];
export type SpirvVersionName = (typeof SPIRV_VERSION_NAMES)[number];
export type TargetName = (typeof TARGET_NAMES)[number];

function vulkan(vulkanMinor: number, spirv: SpirvVersion): Target {
  return { client: "vulkan", vulkanMinor, spirv, semanticsVersion: 100 };
}

/** Each has the newest SPIR-V that it is sure to accept. */
export const TARGETS: Readonly<Record<TargetName | "none", Target>> = {
  "vulkan1.0": vulkan(0, SpirvVersion.V1_0),
  "vulkan1.1": vulkan(1, SpirvVersion.V1_3),
  "vulkan1.2": vulkan(2, SpirvVersion.V1_5),
  "vulkan1.3": vulkan(3, SpirvVersion.V1_6),
  "vulkan1.4": vulkan(4, SpirvVersion.V1_6),
  opengl: { client: "opengl", vulkanMinor: 0, spirv: SpirvVersion.V1_0, semanticsVersion: 100 },
  none: NO_TARGET,
};

export function isOneOf<Name extends string>(names: readonly Name[], value: unknown): value is Name {
  return (names as readonly unknown[]).includes(value);
}

export function spirvVersionNamed(name: SpirvVersionName): SpirvVersion {
  return SpirvVersion.V1_0 + (SPIRV_VERSION_NAMES.indexOf(name) << 8);
}
