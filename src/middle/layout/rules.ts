// What differs between the layouts of Direct3D 11, Direct3D 12 and Vulkan, as Slang has them.

import { type BufferUse, defaultPacking, type RegisterShift, registerShift } from "../../core/tree/hlsl-layout.ts";
import type { Declared } from "../../core/tree/interface.ts";
import { NO_QUIRKS } from "../../core/tree/quirks.ts";
import { UNSET } from "../../core/types/layout.ts";
import type { Packing } from "../../core/types/packing.ts";
import { type BindingKind, REGISTER_KINDS, type RegisterLetter, registerLetterOf, type Slot } from "./model.ts";

export const LAYOUT_NAMES = ["d3d11", "d3d12", "vulkan"] as const;
export type LayoutName = (typeof LAYOUT_NAMES)[number];

export interface LayoutRules {
  readonly name: LayoutName;
  /** For Vulkan. A kind of register that has one is counted apart from the other descriptors. */
  readonly shifts: readonly RegisterShift[];
  /** For Vulkan, where the buffer of loose uniforms is. */
  readonly globals?: { readonly binding: number; readonly set: number } | undefined;
  /** The least set that the descriptors of Slang's handles may have. */
  readonly bindlessSet?: number | undefined;
  /** For Vulkan, whether all is aligned only as its scalars are. */
  readonly isScalar?: boolean;
  /** For Vulkan, whether push constants are packed as constant buffers are. */
  readonly packsPushedAsConstants?: boolean;
  /** For Vulkan, whether a descriptor takes no number from its register. */
  readonly ignoresRegisters?: boolean;
}

/** What Slang did otherwise when it wrote the schema "slang-2022". */
export const RULES_OF_2022 = { packsPushedAsConstants: true, ignoresRegisters: true } as const;

export function packingFor({ name, isScalar, packsPushedAsConstants }: LayoutRules, use: BufferUse): Packing {
  if (name !== "vulkan") return use === "structured" ? "scalar" : "direct3d";
  return defaultPacking(
    isScalar ? "scalar" : "standard",
    use === "pushed" && packsPushedAsConstants ? "constants" : use,
    NO_QUIRKS,
  );
}

/** The kind of slot that stands for a register. */
export function kindFor({ name, shifts }: LayoutRules, letter: RegisterLetter): BindingKind {
  const isCountedApart = name !== "vulkan" || shifts.some(({ register }) => register === letter);
  return isCountedApart ? REGISTER_KINDS[letter] : "descriptorTableSlot";
}

export function shiftOf({ name, shifts }: LayoutRules, { kind, space }: Slot): number {
  const letter = registerLetterOf(kind);
  return name === "vulkan" && letter !== undefined ? registerShift(shifts, letter, space) : 0;
}

/** In bytes, or `UNSET`. */
export function givenOffset({ name }: LayoutRules, { packOffset, layout }: Declared): number {
  return packOffset ?? (name === "vulkan" ? layout.offset : UNSET);
}
