// What the built-in functions compute from constants. A function is a const-function if it has a row here.

import { float16Bits, halfValue } from "../../../spirv/builder/float-bits.ts";
import { Operator } from "../model/syntax.ts";
import { isFloat, Scalar, type Type } from "../model/types.ts";
import { componentsOf, partsOf, type ScalarValue, type Value } from "../model/values.ts";
import { checkedFloat, convertScalar, exponentOf, fault, roundToEven, wrapInteger } from "./numbers.ts";
import { byComponent, dot, evaluateUnary, transpose } from "./operators.ts";

/** `scalar` is that of the first argument. */
export type Fold = (args: readonly Value[], scalar: Scalar, result: Type) => Value;

let folds: ReadonlyMap<string, Fold> | undefined;

export function foldOf(name: string): Fold | undefined {
  folds ??= new Map(Object.entries({ ...floatFolds(), ...numberFolds(), ...vectorFolds(), ...bitFolds() }));
  return folds.get(name);
}

/** Applies a rule to each component of the first argument, and to the same components of the other vectors. */
function each(rule: (scalar: Scalar, ...components: never[]) => ScalarValue): Fold {
  return (args, scalar) => {
    const at = (i: number): ScalarValue =>
      rule(scalar, ...(args.map((arg) => (typeof arg === "object" ? arg[i] : arg)) as never[]));
    return typeof args[0] === "object" ? args[0].map((_, i) => at(i)) : at(0);
  };
}

function ofFloats(rule: (...components: number[]) => number): Fold {
  return each((scalar, ...components: number[]) => checkedFloat(rule(...components), scalar));
}

function floatFolds(): Record<string, Fold> {
  const asInMath =
    "acos acosh asin asinh atan atan2 atanh ceil cos cosh exp floor log log2 sin sinh sqrt tan tanh trunc";
  const rows = asInMath.split(" ").map((name) => [name, ofFloats(Math[name as "atan2"])]);
  return {
    ...Object.fromEntries(rows),
    degrees: ofFloats((x) => x * (180 / Math.PI)),
    radians: ofFloats((x) => x * (Math.PI / 180)),
    exp2: ofFloats((x) => 2 ** x),
    inverseSqrt: ofFloats((x) => 1 / Math.sqrt(x)),
    fract: ofFloats((x) => x - Math.floor(x)),
    round: ofFloats(roundToEven),
    saturate: ofFloats((x) => Math.min(Math.max(x, 0), 1)),
    step: ofFloats((edge, x) => Number(edge <= x)),
    pow: ofFloats((x, y) => (x < 0 || (x === 0 && y <= 0) ? fault(`'pow(${x}, ${y})' is not defined`) : x ** y)),
    fma: ([a, b, c], scalar) => add(scalar, multiply(scalar, a, b), c),
    mix: ([a, b, t], scalar) => add(scalar, multiply(scalar, a, subtract(scalar, 1, t)), multiply(scalar, b, t)),
    smoothstep: each((scalar, low: number, high: number, x: number) => {
      const ratio = divide(scalar, subtract(scalar, x, low), subtract(scalar, high, low)) as number;
      const t = Math.min(Math.max(ratio, 0), 1);
      return checkedFloat(t * t * (3 - 2 * t), scalar);
    }),
    quantizeToF16: ofFloats((x) => convertScalar(x, Scalar.F32, Scalar.F16) as number),
    ldexp: each((scalar, x: number, exponent: ScalarValue) => checkedFloat(scaled(x, Number(exponent)), scalar)),
    frexp: (args, scalar, result) => [
      ofFloats((x) => scaled(x, -exponentOf(x)))(args, scalar, result),
      each((_, x: number) => (scalar === Scalar.AbstractFloat ? BigInt : Number)(exponentOf(x)))(args, scalar, result),
    ],
    modf: (args, scalar, result) =>
      [ofFloats((x) => x % 1), ofFloats(Math.trunc)].map((part) => part(args, scalar, result)),
  };
}

/** `x * 2 ** exponent`, in two steps since the power alone may be out of range. */
function scaled(x: number, exponent: number): number {
  const half = Math.trunc(exponent / 2);
  return x * 2 ** half * 2 ** (exponent - half);
}

function numberFolds(): Record<string, Fold> {
  const min = (a: ScalarValue, b: ScalarValue): ScalarValue => (b < a ? b : a);
  const max = (a: ScalarValue, b: ScalarValue): ScalarValue => (a < b ? b : a);
  return {
    abs: each((scalar, x: ScalarValue) =>
      x < 0 || Object.is(x, -0) ? (evaluateUnary(Operator.Negate, scalar, x) as ScalarValue) : x,
    ),
    sign: each((_, x: ScalarValue) => (typeof x === "bigint" ? BigInt : Number)(Number(x > 0) - Number(x < 0))),
    min: each((_, a: ScalarValue, b: ScalarValue) => min(a, b)),
    max: each((_, a: ScalarValue, b: ScalarValue) => max(a, b)),
    clamp: each((_, x: ScalarValue, low: ScalarValue, high: ScalarValue) => min(max(x, low), high)),
    select: each((_, ifFalse: ScalarValue, ifTrue: ScalarValue, condition: number) => (condition ? ifTrue : ifFalse)),
    all: ([x]) => Number(!componentsOf(x).includes(0)),
    any: ([x]) => Number(componentsOf(x).includes(1)),
  };
}

type Arithmetic = (scalar: Scalar, a: Value, b: Value) => Value;

const add: Arithmetic = (scalar, a, b) => byComponent(Operator.Add, scalar, a, b);
const subtract: Arithmetic = (scalar, a, b) => byComponent(Operator.Subtract, scalar, a, b);
const multiply: Arithmetic = (scalar, a, b) => byComponent(Operator.Multiply, scalar, a, b);
const divide: Arithmetic = (scalar, a, b) => byComponent(Operator.Divide, scalar, a, b);

function length(scalar: Scalar, v: Value): number {
  return typeof v === "number" ? Math.abs(v) : checkedFloat(Math.sqrt(dot(scalar, v, v) as number), scalar);
}

function determinant(scalar: Scalar, columns: readonly Value[]): Value {
  if (columns.length === 1) return partsOf(columns[0])[0];
  return columns.reduce((sum: Value, column, i) => {
    const minor = columns.filter((_, j) => j !== i).map((other) => partsOf(other).slice(1));
    return (i % 2 ? subtract : add)(scalar, sum, multiply(scalar, partsOf(column)[0], determinant(scalar, minor)));
  }, 0);
}

function vectorFolds(): Record<string, Fold> {
  const rotated = (v: Value, by: number): Value => [0, 1, 2].map((i) => partsOf(v)[(i + by) % 3]);
  return {
    dot: ([a, b], scalar) => dot(scalar, a, b),
    length: ([v], scalar) => length(scalar, v),
    distance: ([a, b], scalar) => length(scalar, subtract(scalar, a, b)),
    normalize: ([v], scalar) => divide(scalar, v, length(scalar, v) || fault("a zero vector cannot be normalized")),
    cross: ([a, b], scalar) =>
      subtract(scalar, multiply(scalar, rotated(a, 1), rotated(b, 2)), multiply(scalar, rotated(a, 2), rotated(b, 1))),
    faceForward: ([normal, incident, reference], scalar) =>
      dot(scalar, incident, reference) < 0 ? normal : evaluateUnary(Operator.Negate, scalar, normal),
    reflect: ([incident, normal], scalar) =>
      subtract(scalar, incident, multiply(scalar, multiply(scalar, 2, dot(scalar, normal, incident)), normal)),
    refract: ([incident, normal, eta], scalar) => {
      const cosine = dot(scalar, normal, incident);
      const sineSquared = subtract(scalar, 1, multiply(scalar, cosine, cosine));
      const k = subtract(scalar, 1, multiply(scalar, multiply(scalar, eta, eta), sineSquared)) as number;
      if (k < 0) return partsOf(incident).map(() => 0);
      const bend = add(scalar, multiply(scalar, eta, cosine), Math.sqrt(k));
      return subtract(scalar, multiply(scalar, eta, incident), multiply(scalar, bend, normal));
    },
    transpose: ([matrix]) => transpose(matrix),
    determinant: ([matrix], scalar) => determinant(scalar, partsOf(matrix)),
  };
}

function ofBits(rule: (...components: number[]) => number): Fold {
  return each((scalar, ...components: number[]) => wrapInteger(rule(...components), scalar));
}

/** The components side by side in one word, the first in its lowest bits. */
function packing(encode: (x: number) => number): Fold {
  return ([vector]) => {
    const components = componentsOf(vector) as readonly number[];
    const bits = 32 / components.length;
    return components.reduce((word, x, i) => word | ((encode(x) & (2 ** bits - 1)) << (i * bits)), 0) >>> 0;
  };
}

function fieldsOf(word: Value, count: number, isSigned: boolean): number[] {
  const bits = 32 / count;
  const atTop = Array.from({ length: count }, (_, i) => (word as number) << (32 - bits * (i + 1)));
  return atTop.map((field) => (isSigned ? field >> (32 - bits) : field >>> (32 - bits)));
}

function unpacking(isSigned: boolean, decode: (field: number) => number): Fold {
  return ([word], _, { count, scalar }) =>
    fieldsOf(word, count, isSigned).map((field) => (isFloat(scalar) ? checkedFloat(decode(field), scalar) : field));
}

function bitFolds(): Record<string, Fold> {
  const clamp = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high);
  const toNorm = (low: number, scale: number): Fold => packing((x) => Math.floor(0.5 + scale * clamp(x, low, 1)));
  const fromNorm = (low: number, scale: number): Fold => unpacking(low < 0, (field) => Math.max(field / scale, low));
  const binary = (x: number): string => (x >>> 0).toString(2).padStart(32, "0");
  const mask = (offset: number, count: number): number => (2 ** count - 1) << offset;
  return {
    countLeadingZeros: ofBits(Math.clz32),
    countTrailingZeros: ofBits((x) => (x === 0 ? 32 : 31 - Math.clz32(x & -x))),
    countOneBits: ofBits((x) => binary(x).replaceAll("0", "").length),
    firstLeadingBit: ofBits((x) => 31 - Math.clz32(x < 0 ? ~x : x)),
    firstTrailingBit: ofBits((x) => 31 - Math.clz32(x & -x)),
    reverseBits: ofBits((x) => Number.parseInt([...binary(x)].reverse().join(""), 2)),
    extractBits: each((scalar, x: number, offset: number, count: number) => {
      const atTop = count === 0 ? 0 : x << (32 - offset - count);
      return scalar === Scalar.I32 ? atTop >> (32 - count) : atTop >>> (32 - count);
    }),
    insertBits: ofBits(
      (x, bits, offset, count) => (x & ~mask(offset, count)) | ((bits << offset) & mask(offset, count)),
    ),
    dot4U8Packed: ([a, b]) => dot(Scalar.U32, fieldsOf(a, 4, false), fieldsOf(b, 4, false)),
    dot4I8Packed: ([a, b]) => dot(Scalar.I32, fieldsOf(a, 4, true), fieldsOf(b, 4, true)),
    pack4x8snorm: toNorm(-1, 127),
    pack4x8unorm: toNorm(0, 255),
    pack2x16snorm: toNorm(-1, 32767),
    pack2x16unorm: toNorm(0, 65535),
    pack2x16float: packing((x) => float16Bits(convertScalar(x, Scalar.F32, Scalar.F16) as number)),
    pack4xI8: packing(Number),
    pack4xU8: packing(Number),
    pack4xI8Clamp: packing((x) => clamp(x, -128, 127)),
    pack4xU8Clamp: packing((x) => clamp(x, 0, 255)),
    unpack4x8snorm: fromNorm(-1, 127),
    unpack4x8unorm: fromNorm(0, 255),
    unpack2x16snorm: fromNorm(-1, 32767),
    unpack2x16unorm: fromNorm(0, 65535),
    unpack2x16float: unpacking(false, halfValue),
    unpack4xI8: unpacking(true, Number),
    unpack4xU8: unpacking(false, Number),
    bitcast,
  };
}

function bitcast([value]: readonly Value[], from: Scalar, { scalar, count }: Type): Value {
  const bytes = new DataView(new ArrayBuffer(16));
  componentsOf(value).forEach((x, i) => {
    if (from === Scalar.F16) bytes.setUint16(2 * i, float16Bits(x as number), true);
    else if (from === Scalar.F32) bytes.setFloat32(4 * i, x as number, true);
    else bytes.setUint32(4 * i, Number(x), true);
  });
  const components = Array.from({ length: count }, (_, i) => {
    if (scalar === Scalar.F16) return checkedFloat(halfValue(bytes.getUint16(2 * i, true)), scalar);
    if (scalar === Scalar.F32) return checkedFloat(bytes.getFloat32(4 * i, true), scalar);
    return wrapInteger(bytes.getUint32(4 * i, true), scalar);
  });
  return count === 1 ? components[0] : components;
}
