// `--spirv-val`: runs Khronos's validator, which is a program of its own.

import { SpirvVersion, type Target } from "../../../core/source/target.ts";
import type { Module } from "../../../core/tree/module.ts";
import { bytesOf } from "../shared/files.ts";

/** What the validator holds against the module: empty if it is valid, and undefined if there is no validator. */
export function validate(
  words: Uint32Array,
  { target, extensions, hasHlslOffsets, quirks }: Module,
): string | undefined {
  const flags = ["--target-env", environmentOf(target)];
  if (hasHlslOffsets) flags.push("--relax-block-layout");
  if (quirks.keepsIllegalForms) flags.push("--before-hlsl-legalization");
  if (extensions.has("GL_EXT_scalar_block_layout"))
    flags.push("--scalar-block-layout", "--workgroup-scalar-block-layout");
  if (extensions.has("GL_EXT_texture_offset_non_const")) flags.push("--allow-offset-texture-operand");
  // Loading this module takes milliseconds, which no other run is to pay.
  const { spawnSync }: typeof import("node:child_process") = require("node:child_process");
  const run = spawnSync("spirv-val", [...flags, "-"], { input: bytesOf(words), encoding: "utf8" });
  return run.status === null ? undefined : run.stderr;
}

function environmentOf({ client, vulkanMinor, spirv }: Target): string {
  if (client !== "vulkan") return "opengl4.5";
  return vulkanMinor === 1 && spirv === SpirvVersion.V1_4 ? "vulkan1.1spv1.4" : `vulkan1.${vulkanMinor}`;
}
