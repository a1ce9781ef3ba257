// What differs between the layouts of Direct3D 11, Direct3D 12 and Vulkan, as Slang has them.

import type { Declared } from "../../../core/tree/interface.ts";
import { UNSET } from "../../../core/types/layout.ts";
import type { RegisterLetter, Slot } from "../model.ts";
import { REGISTER_KINDS } from "../model.ts";
import type { BindingKind } from "../schema.ts";

export const LAYOUT_NAMES = ["d3d11", "d3d12", "vulkan"] as const;
export type LayoutName = (typeof LAYOUT_NAMES)[number];

export interface LayoutRules {
  readonly name: LayoutName;
  /** For Vulkan. A kind of register that has one is counted apart from the other descriptors. */
  readonly shifts: readonly { readonly register: RegisterLetter; readonly by: number; readonly space?: number }[];
  /** For Vulkan, where the buffer of loose uniforms is. */
  readonly globals?: { readonly binding: number; readonly set: number } | undefined;
  /** For Vulkan, whether all is aligned only as its scalars are. */
  readonly isScalar?: boolean;
  /** In 2022 Slang packed push constants as std140, and took no descriptor's number from its register. */
  readonly isOf2022?: boolean;
}

export interface BytePacking {
  /** Whether a vector is aligned as a whole, and not as its components are. */
  readonly alignsVectors: boolean;
  /** The least alignment of a struct, an array or a matrix. */
  readonly aggregateAlignment: number;
  /** Whether their sizes are multiples of their alignments. */
  readonly padsEnds: boolean;
  /** What is smaller than this many bytes does not cross a multiple of it. */
  readonly registerBytes?: number;
}

const D3D_CONSTANTS: BytePacking = { alignsVectors: false, aggregateAlignment: 16, padsEnds: false, registerBytes: 16 };
const NATURAL: BytePacking = { alignsVectors: false, aggregateAlignment: 1, padsEnds: false };
const STD140: BytePacking = { alignsVectors: true, aggregateAlignment: 16, padsEnds: true };
const STD430: BytePacking = { alignsVectors: true, aggregateAlignment: 1, padsEnds: true };

export type BufferUse = "constants" | "structured" | "pushed";

export function packingFor({ name, isScalar, isOf2022 }: LayoutRules, use: BufferUse): BytePacking {
  if (name !== "vulkan") return use === "structured" ? NATURAL : D3D_CONSTANTS;
  if (isScalar) return NATURAL;
  return use === "constants" || (use === "pushed" && isOf2022) ? STD140 : STD430;
}

/** The kind of slot that stands for a register. */
export function kindFor({ name, shifts }: LayoutRules, letter: RegisterLetter): BindingKind {
  const isCountedApart = name !== "vulkan" || shifts.some(({ register }) => register === letter);
  return isCountedApart ? REGISTER_KINDS[letter] : "descriptorTableSlot";
}

/** A shift for one space comes before one for all. */
export function shiftOf({ name, shifts }: LayoutRules, { kind, space }: Slot): number {
  if (name !== "vulkan") return 0;
  const own = shifts.filter(({ register }) => REGISTER_KINDS[register] === kind);
  const shift = own.findLast((each) => each.space === space) ?? own.findLast((each) => each.space === undefined);
  return shift?.by ?? 0;
}

/** In bytes, or `UNSET`. */
export function givenOffset({ name }: LayoutRules, { packOffset, layout }: Declared): number {
  return packOffset ?? (name === "vulkan" ? layout.offset : UNSET);
}
