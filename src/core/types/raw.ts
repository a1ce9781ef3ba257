// What a shader spells out in SPIR-V's own numbers, with GL_EXT_spirv_intrinsics.

import type { Operand, Type } from "./type.ts";

/** An execution mode or a decoration. */
export interface RawAnnotation {
  readonly id: number;
  readonly form: "literals" | "ids" | "strings";
  readonly operands: readonly Operand[];
}

export interface RawInstruction {
  /** The extended instruction set, unless it is a core instruction. */
  readonly set: string | undefined;
  readonly id: number;
}

export interface RawQualifiers {
  readonly decorations?: readonly RawAnnotation[];
  readonly storageClass?: number;
  /** Of a function's result: the function is this instruction. */
  readonly instruction?: RawInstruction;
  /** Of a parameter of such a function. */
  readonly passing?: "reference" | "literal";
}

export interface RawType {
  readonly id: number;
  readonly operands: readonly (Operand | Type)[];
  /** The same for equal types. */
  readonly key: string;
}

/** What the module as a whole declares: an extension, a capability or an execution mode. */
export type RawDeclaration = string | number | RawAnnotation;
