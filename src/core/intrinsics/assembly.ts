// Instructions that a shader spells out in SPIR-V's assembly language, with operands of its own.

import type { Op } from "../../spirv/generated/enums.ts";
import type { Type } from "../types/type.ts";

/** A number is a word that is written as it is. */
export type AssemblyOperand =
  | number
  /** The argument's value, a pointer to it, or the words of its value, which is constant. */
  | { readonly kind: "value" | "pointer" | "literal"; readonly index: number }
  /** One of the block's types, or the result of one of its instructions. */
  | { readonly kind: "type" | "local"; readonly index: number }
  /** The id of an unsigned constant. */
  | { readonly kind: "constant"; readonly value: number }
  /** A literal string, the id of an `OpString`, or that of an extended instruction set. */
  | { readonly kind: "text" | "string" | "set"; readonly text: string };

export interface AssemblyInstruction {
  readonly opcode: Op;
  readonly type: AssemblyOperand | undefined;
  /** The number of the local that it defines. */
  readonly result: number | undefined;
  readonly operands: readonly AssemblyOperand[];
}

/** The local that is the value of the whole block. */
export const BLOCK_RESULT = 0;

/** Capabilities, extensions, types and decorations among the instructions go to their own sections of the module. */
export interface AssemblyLowering {
  readonly form: "assembly";
  readonly instructions: readonly AssemblyInstruction[];
  readonly types: readonly Type[];
}
