// What the options of HLSL and Slang mean for packings and registers. The front end and the layouts both ask here.

import type { Packing } from "../types/packing.ts";
import type { Quirks } from "./quirks.ts";

/** The option `hlsl.packing`, or what the drop-in for DXC has in the place of "hlsl". */
export type PackingChoice = "hlsl" | "dxc" | "standard" | "scalar" | "direct3d";

/** "constants" is a `cbuffer`, a `ConstantBuffer` or the loose uniforms; "pushed" is push constants or a shader record. */
export type BufferUse = "constants" | "texture-buffer" | "structured" | "pushed";

const PACKINGS_BY_USE: Readonly<Record<PackingChoice, Readonly<Record<BufferUse, Packing>>>> = {
  hlsl: { constants: "relaxed140", "texture-buffer": "relaxed430", structured: "relaxed430", pushed: "relaxed430" },
  dxc: { constants: "dxc140", "texture-buffer": "relaxed430", structured: "relaxed430", pushed: "relaxed430" },
  standard: { constants: "std140", "texture-buffer": "std430", structured: "std430", pushed: "std430" },
  scalar: { constants: "scalar", "texture-buffer": "scalar", structured: "scalar", pushed: "scalar" },
  direct3d: { constants: "direct3d", "texture-buffer": "direct3d", structured: "scalar", pushed: "scalar" },
};

/** glslang says std140 and std430, and leaves the rest to `Module.hasHlslOffsets`. */
export function usesGlslangOffsets(choice: PackingChoice, quirks: Quirks): boolean {
  return choice === "hlsl" && quirks.packsOnlyBufferMembers === true;
}

/** For a buffer that does not name its own. */
export function defaultPacking(choice: PackingChoice, use: BufferUse, quirks: Quirks): Packing {
  return PACKINGS_BY_USE[usesGlslangOffsets(choice, quirks) ? "standard" : choice][use];
}

/** Added to the numbers of the registers of one kind, in one space or in all. */
export interface RegisterShift {
  readonly register: "b" | "t" | "u" | "s";
  readonly by: number;
  readonly space?: number;
}

/** A shift for one space comes before one for all. Of two that apply equally, the later wins. */
export function registerShift(shifts: readonly RegisterShift[], letter: string, space: number): number {
  const find = (wanted: number | undefined): RegisterShift | undefined =>
    shifts.findLast((each) => each.register === letter && each.space === wanted);
  return (find(space) ?? find(undefined))?.by ?? 0;
}
