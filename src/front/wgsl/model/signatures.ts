// What is known of a built-in function, and of the overload that a call has chosen.

import type { Stages } from "../../../core/source/stage.ts";
import type { Extension } from "./enumerants.ts";
import type { Scalar, Type } from "./types.ts";

/** What a function needs of the invocations that call it, which the uniformity analysis proves. */
export enum Collective {
  None,
  /** Takes derivatives across a quad. */
  Derivative,
  /** Waits for the whole workgroup. */
  Barrier,
  Subgroup,
}

export interface BuiltIn {
  readonly name: string;
  readonly stages: Stages;
  readonly collective: Collective;
  readonly extension: Extension | undefined;
  /** Whether it changes memory or waits, and so may be called for that alone. */
  readonly hasEffects: boolean;
  /** Its parameters are pointers, or it has a template list: the checker has a rule for it, and its one overload is only for show. */
  readonly hasOwnRule: boolean;
  /** For a function of textures, the overloads that take one of this type. */
  overloads(texture: Type | undefined): readonly Overload[];
}

/** Stand for the sizes that the arguments decide. */
export enum Size {
  /** A vector of any size. */
  Vector = -1,
  Matrix = -2,
  Square = -3,
  /** The matrix with its rows and columns swapped. */
  Transposed = -4,
}

/** Stand for the scalar types that the arguments decide. */
export enum Variable {
  /** The same throughout the overload. */
  T = -1,
  /** `i32` or `u32`, whatever the others are. */
  Integer = -2,
  /** `i32`, or an abstract integer if `T` is abstract. */
  Exponent = -3,
}

/** The type of a parameter or result, as far as it is fixed. */
export interface Pattern {
  readonly name: string;
  /** As the manual spells it. */
  readonly text: string;
  readonly size: Size | number;
  readonly scalar: Scalar | Variable;
  /** Present for a texture, a sampler or no result at all. The size and the scalar then mean nothing. */
  readonly exact: Type | undefined;
}

export interface Overload {
  readonly builtIn: BuiltIn;
  /** What `T` may be, with the bit `1 << scalar` for each. */
  readonly scalars: number;
  readonly parameters: readonly Pattern[];
  readonly result: Pattern;
}
