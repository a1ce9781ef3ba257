// The ranges of WGSL's scalars, and conversion between them.

import { nearestHalf } from "../../../spirv/builder/float-bits.ts";
import { isFloat, isInteger, Kind, partType, Scalar, scalarNames, type Type } from "../model/types.ts";
import { partsOf, type ScalarValue, type Value } from "../model/values.ts";

/** Thrown for a const-expression that has no value. It is not an `Error`, whose stack would take time to collect. */
export class EvaluationFault {
  constructor(readonly message: string) {}
}

export function fault(message: string): never {
  throw new EvaluationFault(message);
}

export const LARGEST_FLOATS: Readonly<Record<number, number>> = {
  [Scalar.AbstractFloat]: Number.MAX_VALUE,
  [Scalar.F32]: 3.4028234663852886e38,
  [Scalar.F16]: 65504,
};

/** The least and the greatest integer of a type that an `f32` holds exactly. A conversion clamps to them. */
export const INTEGER_RANGES_IN_F32: Readonly<Record<number, readonly [number, number]>> = {
  [Scalar.I32]: [-(2 ** 31), 2 ** 31 - 128],
  [Scalar.U32]: [0, 2 ** 32 - 256],
};

export function roundToEven(x: number): number {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** To the nearest value of the type, which may be infinite. */
export function roundFloat(x: number, scalar: Scalar): number {
  if (scalar !== Scalar.F16) return scalar === Scalar.F32 ? Math.fround(x) : x;
  return Math.abs(x) >= 65520 ? x * Infinity : nearestHalf(x);
}

/** The e for which `x / 2 ** e` has a magnitude from 0.5 up to 1; 0 for zero. */
export function exponentOf(x: number): number {
  if (x === 0) return 0;
  const magnitude = Math.abs(x);
  const estimate = Math.floor(Math.log2(magnitude));
  return 2 ** estimate > magnitude ? estimate : 2 ** (estimate + 1) <= magnitude ? estimate + 2 : estimate + 1;
}

/** The result of an operation on floats, which must be finite. */
export function checkedFloat(x: number, scalar: Scalar): number {
  const rounded = roundFloat(x, scalar);
  if (Number.isNaN(rounded)) fault("the result is not a number");
  return Number.isFinite(rounded) ? rounded : fault(`the result cannot be represented as '${scalarNames[scalar]}'`);
}

/** Undefined if the type has no such integer. */
export function fitInteger(x: bigint, scalar: Scalar): ScalarValue | undefined {
  if (scalar === Scalar.AbstractInt) return BigInt.asIntN(64, x) === x ? x : undefined;
  const number = Number(x);
  return wrapInteger(number, scalar) === number ? number : undefined;
}

export function checkedInteger(x: bigint, scalar: Scalar): ScalarValue {
  return fitInteger(x, scalar) ?? refuseValue(x, scalar);
}

/** To `i32` or `u32`, modulo 2 to the 32. */
export function wrapInteger(x: number, scalar: Scalar): number {
  return scalar === Scalar.I32 ? x | 0 : x >>> 0;
}

function refuseValue(x: ScalarValue, scalar: Scalar): never {
  return fault(`${x} cannot be represented as '${scalarNames[scalar]}'`);
}

export function convertScalar(x: ScalarValue, from: Scalar, to: Scalar): ScalarValue {
  if (from === to) return x;
  if (to === Scalar.Bool) return Number(Number(x) !== 0);
  if (isFloat(to)) return Math.abs(Number(x)) > LARGEST_FLOATS[to] ? refuseValue(x, to) : roundFloat(Number(x), to);
  if (typeof x === "bigint") return checkedInteger(x, to);
  if (isInteger(from) || from === Scalar.Bool) return wrapInteger(x, to);
  const [least, greatest] = INTEGER_RANGES_IN_F32[to];
  const limit = from === Scalar.AbstractFloat ? greatest + (to === Scalar.I32 ? 127 : 255) : greatest;
  return wrapInteger(Math.min(Math.max(x, least), limit), to);
}

/** The types have the same shape. */
export function convertValue(value: Value, from: Type, to: Type): Value {
  if (to.kind === Kind.Scalar) return convertScalar(value as ScalarValue, from.scalar, to.scalar);
  const parts = partsOf(value);
  const converted: Value[] = [];
  for (let i = 0; i < parts.length; i++) {
    const repeats = i > 0 && parts[i] === parts[i - 1] && to.kind === Kind.Array && to.element.kind !== Kind.Scalar;
    converted.push(repeats ? converted[i - 1] : convertValue(parts[i], partType(from, i), partType(to, i)));
  }
  return converted;
}
