// The form of a family of built-in functions. signatures.ts describes the language of their signatures.

import type { Intrinsic } from "../../../../core/intrinsics/intrinsic.ts";
import type { Signature } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import type { SamplerType } from "../../../../core/types/sampler.ts";
import type { NumericType } from "../../../../core/types/type.ts";
import type { Dialect, Feature } from "../../language/dialect.ts";
import { ALWAYS, since } from "../versions.ts";

export interface BuiltInSignature extends Signature {
  readonly intrinsic: Intrinsic;
  /** To be demanded once this overload is chosen. */
  readonly needs: Feature | undefined;
  /** Takes any further arguments, as they are. */
  readonly isVariadic: boolean;
  /** Has parameters that stand for many types, and is made to fit each call. */
  readonly isGeneric: boolean;
}

/** The types and precisions of one overload. */
export type Prototype = Pick<Signature, "parameters" | "returnType" | "returnPrecision">;

/** What `T` stands for in turn, and where. */
export type Components = readonly (readonly [where: Feature, ...basics: Basic[]])[];

/** Overloads may be left out unless they start with this sampler, or with numbers of this scalar type. */
export type Focus = SamplerType | NumericType | undefined;

export interface Overloads {
  /** In the signature language, or worked out from the dialect. */
  readonly signatures: string | ((dialect: Dialect, focus: Focus) => Prototype[]);
  readonly over?: Components;
  /** Where they exist; everywhere unless given. */
  readonly where?: Feature;
  readonly needs?: Feature;
  /** The function's name unless given. */
  readonly intrinsic?: string;
  readonly isVariadic?: boolean;
  readonly isGeneric?: boolean;
}

export type Family = Record<string, Overloads | readonly Overloads[]>;

/** Where glslang declares the overloads for these types. It is the types' keywords that ask for extensions. */
export const WITH_DOUBLES = since(150, 310);
export const WITH_SIZED_TYPES = since(450, 310);
export const WITH_INTEGERS = since(130, 300);

/** For the functions that have no overload for doubles. */
export const SINGLES: Components = [
  [ALWAYS, Basic.Float],
  [WITH_SIZED_TYPES, Basic.Float16],
];
export const FLOATS: Components = [...SINGLES, [WITH_DOUBLES, Basic.Double]];
export const SIGNED: Components = [
  [WITH_INTEGERS, Basic.Int],
  [WITH_SIZED_TYPES, Basic.Int8, Basic.Int16, Basic.Int64],
];
export const UNSIGNED: Components = [
  [WITH_INTEGERS, Basic.Uint],
  [WITH_SIZED_TYPES, Basic.Uint8, Basic.Uint16, Basic.Uint64],
];

/** The same types wherever the function exists. */
export function each(...basics: Basic[]): Components {
  return [[ALWAYS, ...basics]];
}
