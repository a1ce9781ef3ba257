// What the operators compute from constants. Concrete integers wrap, while abstract ones and floats must stay in range.

import { isComparison, isShift, Operator } from "../model/syntax.ts";
import { isFloat, Kind, Scalar, type Type } from "../model/types.ts";
import { componentsOf, partsOf, type ScalarValue, type Value } from "../model/values.ts";
import { checkedFloat, checkedInteger, fault, wrapInteger } from "./numbers.ts";

export function evaluateUnary(operator: Operator, scalar: Scalar, x: Value): Value {
  if (typeof x === "object") return x.map((component) => evaluateUnary(operator, scalar, component));
  if (typeof x === "bigint") return operator === Operator.Negate ? BigInt.asIntN(64, -x) : ~x;
  if (operator === Operator.Not) return x ^ 1;
  if (isFloat(scalar)) return -x;
  return wrapInteger(operator === Operator.Negate ? -x : ~x, scalar);
}

/** The operands have the same scalar type, except for a shift. */
export function evaluateBinary(operator: Operator, left: Type, right: Type, a: Value, b: Value): Value {
  const { scalar } = left;
  if (operator !== Operator.Multiply || left.kind === Kind.Scalar || right.kind === Kind.Scalar) {
    return byComponent(operator, scalar, a, b);
  }
  if (right.kind === Kind.Matrix) {
    return partsOf(b).map((column) =>
      left.kind === Kind.Matrix ? transform(scalar, a, column) : dot(scalar, a, column),
    );
  }
  return left.kind === Kind.Matrix ? transform(scalar, a, b) : byComponent(operator, scalar, a, b);
}

/** Either operand may be a scalar where the other is not. */
export function byComponent(operator: Operator, scalar: Scalar, a: Value, b: Value): Value {
  if (typeof a === "object") return a.map((x, i) => byComponent(operator, scalar, x, typeof b === "object" ? b[i] : b));
  if (typeof b === "object") return b.map((y) => byComponent(operator, scalar, a, y));
  return operate(operator, scalar, a, b);
}

export function dot(scalar: Scalar, a: Value, b: Value): ScalarValue {
  const products = componentsOf(byComponent(Operator.Multiply, scalar, a, b));
  return products.reduce((sum, product) => operate(Operator.Add, scalar, sum, product));
}

export function transpose(matrix: Value): Value[] {
  const columns = partsOf(matrix);
  return partsOf(columns[0]).map((_, row) => columns.map((column) => partsOf(column)[row]));
}

function transform(scalar: Scalar, matrix: Value, vector: Value): Value {
  return transpose(matrix).map((row) => dot(scalar, row, vector));
}

export function operate(operator: Operator, scalar: Scalar, a: ScalarValue, b: ScalarValue): ScalarValue {
  if (isComparison(operator)) return Number(compare(operator, a, b));
  if (isFloat(scalar)) return checkedFloat(onFloats(operator, scalar, a as number, b as number), scalar);
  if (isShift(operator)) return shift(operator, scalar, BigInt(a), Number(b));
  const exact = onIntegers(operator, BigInt(a), BigInt(b));
  // The remainder of the least integer and -1 is refused along with their quotient.
  if (operator === Operator.Remainder) checkedInteger(BigInt(a) / BigInt(b), scalar);
  const wraps = scalar !== Scalar.AbstractInt && operator !== Operator.Divide;
  return wraps ? wrapInteger(Number(BigInt.asUintN(32, exact)), scalar) : checkedInteger(exact, scalar);
}

function compare(operator: Operator, a: ScalarValue, b: ScalarValue): boolean {
  switch (operator) {
    case Operator.Equal:
      return a === b;
    case Operator.NotEqual:
      return a !== b;
    case Operator.Less:
      return a < b;
    case Operator.Greater:
      return a > b;
    case Operator.LessOrEqual:
      return a <= b;
    default:
      return a >= b;
  }
}

function onFloats(operator: Operator, scalar: Scalar, a: number, b: number): number {
  switch (operator) {
    case Operator.Add:
      return a + b;
    case Operator.Subtract:
      return a - b;
    case Operator.Multiply:
      return a * b;
    default:
      if (b === 0) fault("division by zero");
      // The remainder is defined by these steps, each rounded, and a device gives the same.
      return operator === Operator.Divide
        ? a / b
        : a - checkedFloat(b * Math.trunc(checkedFloat(a / b, scalar)), scalar);
  }
}

/** Bools count as integers here. */
function onIntegers(operator: Operator, a: bigint, b: bigint): bigint {
  switch (operator) {
    case Operator.Add:
      return a + b;
    case Operator.Subtract:
      return a - b;
    case Operator.Multiply:
      return a * b;
    case Operator.And:
    case Operator.LogicalAnd:
      return a & b;
    case Operator.Or:
    case Operator.LogicalOr:
      return a | b;
    case Operator.Xor:
      return a ^ b;
    default:
      if (b === 0n) fault("division by zero");
      return operator === Operator.Divide ? a / b : a % b;
  }
}

/** A shift to the left must lose no bit, nor change the sign. */
function shift(operator: Operator, scalar: Scalar, a: bigint, bits: number): ScalarValue {
  if (scalar !== Scalar.AbstractInt) checkShiftCount(bits);
  const count = BigInt(Math.min(bits, 64));
  return checkedInteger(operator === Operator.ShiftLeft ? a << count : a >> count, scalar);
}

export function checkShiftCount(bits: number): void {
  if (bits >= 32) fault(`a shift by ${bits} bits is not less than the 32 bits of the value`);
}
