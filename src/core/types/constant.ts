// The values of constants.

import { Basic, Domain, traits } from "./basic.ts";

/**
 * One scalar of a constant. Its type says how to read it:
 * - a bool is 0 or 1;
 * - an integer of up to 32 bits is a number within its type's range, never -0;
 * - a 64-bit integer is a bigint within its type's range;
 * - a float of any width is a number that keeps all the digits of a double until it is emitted. `NaN` is the positive
 *   quiet NaN. JavaScript does not keep a NaN's sign or payload, so any other NaN is a bigint: the bits of the double.
 */
export type Scalar = number | bigint;

/** The scalars of a constant, flattened: elements and members in order, matrices by column, strings by code point. */
export type Constant = readonly Scalar[];

export function stringConstant(text: string): Constant {
  return Array.from(text, (character) => character.codePointAt(0) ?? 0);
}

export function stringValue(value: Constant): string {
  return value.map((codePoint) => String.fromCodePoint(Number(codePoint))).join("");
}

/** What x86 gives for an invalid operation such as `sqrt(-1.0)`, and so what glslang folds it to. */
export const NEGATIVE_NAN: Scalar = 0xfff8_0000_0000_0000n;

const POSITIVE_NAN_BITS = 0x7ff8_0000_0000_0000n;
const SIGN_BIT = 1n << 63n;

/** A float's value, to compute with. */
export function floatValue(scalar: Scalar): number {
  return typeof scalar === "number" ? scalar : Number.NaN;
}

/** The scalar for a result computed from `a` and `b`. A NaN passes through from an operand, or else is negative. */
export function floatResult(result: number, a: Scalar, b: Scalar = 0): Scalar {
  if (!Number.isNaN(result)) return result;
  if (Number.isNaN(floatValue(a))) return a;
  return Number.isNaN(floatValue(b)) ? b : NEGATIVE_NAN;
}

export function negateFloat(scalar: Scalar): Scalar {
  if (typeof scalar === "number") return Number.isNaN(scalar) ? NEGATIVE_NAN : -scalar;
  const bits = scalar ^ SIGN_BIT;
  return bits === POSITIVE_NAN_BITS ? Number.NaN : bits;
}

/** The scalar of an integer type that is congruent to `value`, a whole number. */
export function wrapInteger(value: number | bigint, basic: Basic): Scalar {
  if (typeof value === "number" && basic === Basic.Int) return value | 0;
  if (typeof value === "number" && basic === Basic.Uint) return value >>> 0;
  const { bits, domain } = traits[basic];
  const wrapped = domain === Domain.Signed ? BigInt.asIntN(bits, BigInt(value)) : BigInt.asUintN(bits, BigInt(value));
  return bits === 64 ? wrapped : Number(wrapped);
}

export function zeroOf(basic: Basic): Scalar {
  return basic === Basic.Int64 || basic === Basic.Uint64 ? 0n : 0;
}
