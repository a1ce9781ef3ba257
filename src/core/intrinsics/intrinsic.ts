// What a built-in function does, whichever language it was called from.

import type { GroupOperation, Op } from "../../spirv/generated/enums.ts";
import type { Needs } from "../../spirv/needs.ts";
import type { Constant } from "../types/constant.ts";
import type { Qualifier } from "../types/qualifier.ts";
import type { RawInstruction } from "../types/raw.ts";
import type { Type } from "../types/type.ts";
import type { AssemblyLowering } from "./assembly.ts";

export interface Intrinsic {
  /** The key in the table: the name of the GLSL function, in its modern spelling. */
  readonly name: string;
  readonly lowering: Lowering;
  readonly fold: Fold | undefined;
}

export interface ConstantArgument {
  readonly type: Type;
  readonly value: Constant;
}

/** Computes a call whose arguments are all constant; undefined leaves it until run time. */
export type Fold = (args: readonly ConstantArgument[], result: Type) => Constant | undefined;

/** One instruction for every type, or one for each domain of the first argument. */
export type ByDomain<Code> =
  Code | { readonly float?: Code; readonly signed?: Code; readonly unsigned?: Code; readonly bool?: Code };

/** How an intrinsic becomes SPIR-V. The emitter has one function for each form. */
export type Lowering =
  | CoreLowering
  | ExtendedLowering
  | TextureLowering
  | AtomicLowering
  | SubgroupLowering
  | HitObjectLowering
  | RawLowering
  | AssemblyLowering
  | SpecialLowering;

/** One core instruction whose operands are the arguments. */
export interface CoreLowering extends Needs {
  readonly form: "core";
  readonly opcode: ByDomain<Op>;
}

/** One extended instruction whose operands are the arguments. */
export interface ExtendedLowering extends Needs {
  readonly form: "extended";
  /** GLSL.std.450 unless given. */
  readonly set?: string;
  readonly instruction: ByDomain<number>;
  /** Scalar arguments are first widened to the size of the vector ones. */
  readonly widens?: boolean;
}

export enum TextureFlag {
  None = 0,
  Projective = 1 << 0,
  Lod = 1 << 1,
  Gradient = 1 << 2,
  Offset = 1 << 3,
  Offsets = 1 << 4,
  Fetch = 1 << 5,
  Gather = 1 << 6,
  LodClamp = 1 << 7,
  Sparse = 1 << 8,
  /** Reads the values of a depth texture, and compares them with nothing. */
  Depth = 1 << 9,
}

/** Samples, fetches or gathers. The flags and the sampler's type say what each argument is. */
export interface TextureLowering {
  readonly form: "texture";
  readonly flags: TextureFlag;
}

/** Operates on memory, on a texel if the first argument is an image, or on an atomic counter. */
export interface AtomicLowering {
  readonly form: "atomic";
  readonly opcode: ByDomain<Op>;
}

/** One instruction whose operands are the subgroup's scope, perhaps an operation, and the arguments. */
export interface SubgroupLowering extends Needs {
  readonly form: "subgroup";
  readonly opcode: ByDomain<Op>;
  readonly operation?: GroupOperation;
  /** A last operand, which says how a quad is swapped. */
  readonly direction?: number;
  readonly omitsScope?: boolean;
  /** A vector is done one component at a time. */
  readonly takesScalars?: boolean;
}

/** One instruction, to which hit objects and payloads go as pointers. */
export interface HitObjectLowering {
  readonly form: "hit-object";
  readonly opcode: Op;
}

/** An instruction that the shader has declared as a function. */
export interface RawLowering extends RawInstruction {
  readonly form: "raw";
  readonly parameters: readonly { readonly type: Type; readonly qualifier: Qualifier }[];
}

/** Has a rule of its own in the emitter, under the intrinsic's name. */
export interface SpecialLowering {
  readonly form: "special";
}
