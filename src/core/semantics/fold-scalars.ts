// Arithmetic on the scalars of constants. Where GLSL leaves a result undefined, it is the one that glslang gives.

import { Operator } from "../tree/operators.ts";
import { Basic, isFloating, isSigned, traits } from "../types/basic.ts";
import { floatResult, floatValue, negateFloat, type Scalar, wrapInteger } from "../types/constant.ts";

export function foldUnaryScalar(operator: Operator, basic: Basic, a: Scalar): Scalar {
  if (operator === Operator.LogicalNot) return a ? 0 : 1;
  if (operator === Operator.Complement) return wrapInteger(~a, basic);
  return isFloating(basic) ? negateFloat(a) : wrapInteger(-a, basic);
}

/** An arithmetic, bitwise or logical operator. `basic` is the type of `a` and of the result. */
export function foldBinaryScalar(operator: Operator, basic: Basic, a: Scalar, b: Scalar): Scalar {
  if (isFloating(basic)) return foldFloats(operator, a, b);
  if (basic === Basic.Bool) return foldBools(operator, Number(a), Number(b));
  return wrapInteger(foldIntegers(operator, basic, BigInt(a), BigInt(b)), basic);
}

function foldFloats(operator: Operator, a: Scalar, b: Scalar): Scalar {
  const x = floatValue(a);
  const y = floatValue(b);
  switch (operator) {
    case Operator.Add:
      return floatResult(x + y, a, b);
    case Operator.Subtract:
      return floatResult(x - y, a, b);
    case Operator.Divide:
      // Unlike any other invalid operation, 0.0 / 0.0 gives the positive NaN.
      return y === 0 ? x / y : floatResult(x / y, a, b);
    case Operator.Remainder:
      return floatResult(x % y, a, b);
    default:
      return floatResult(x * y, a, b);
  }
}

function foldBools(operator: Operator, a: number, b: number): number {
  if (operator === Operator.LogicalAnd) return a & b;
  return operator === Operator.LogicalOr ? a | b : a ^ b;
}

function foldIntegers(operator: Operator, basic: Basic, a: bigint, b: bigint): bigint {
  const { bits } = traits[basic];
  switch (operator) {
    case Operator.Add:
      return a + b;
    case Operator.Subtract:
      return a - b;
    case Operator.Divide:
      // Division by zero gives the type's largest value.
      return b === 0n ? (1n << BigInt(isSigned(basic) ? bits - 1 : bits)) - 1n : a / b;
    // GLSL leaves negative operands undefined, and glslang folds them as C does.
    case Operator.Modulo:
    case Operator.Remainder:
      return b === 0n ? a : a % b;
    case Operator.ShiftLeft:
      return a << shiftCount(b, bits);
    case Operator.ShiftRight:
      return a >> shiftCount(b, bits);
    case Operator.BitAnd:
      return a & b;
    case Operator.BitOr:
      return a | b;
    case Operator.BitXor:
      return a ^ b;
    default:
      return a * b;
  }
}

function shiftCount(count: bigint, bits: number): bigint {
  return count & (bits === 64 ? 63n : 31n);
}

export function compareScalars(operator: Operator, basic: Basic, a: Scalar, b: Scalar): boolean {
  const x = isFloating(basic) ? floatValue(a) : a;
  const y = isFloating(basic) ? floatValue(b) : b;
  switch (operator) {
    case Operator.Less:
      return x < y;
    case Operator.Greater:
      return x > y;
    case Operator.LessOrEqual:
      return x <= y;
    case Operator.GreaterOrEqual:
      return x >= y;
    case Operator.NotEqual:
      return x !== y;
    default:
      return x === y;
  }
}

export function convertScalar(value: Scalar, from: Basic, to: Basic): Scalar {
  if (to === Basic.Bool) return (isFloating(from) ? floatValue(value) !== 0 : Boolean(value)) ? 1 : 0;
  if (isFloating(to)) return isFloating(from) ? value : Number(value);
  return wrapInteger(isFloating(from) ? truncate(floatValue(value), to) : value, to);
}

/** As x86 converts: what does not fit the register that it uses becomes that register's most negative value. */
function truncate(value: number, to: Basic): number {
  const whole = Math.trunc(value);
  if (to === Basic.Uint64 && whole >= 2 ** 63) return whole < 2 ** 64 ? whole : 0;
  const bound = to === Basic.Uint || traits[to].bits === 64 ? 2 ** 63 : 2 ** 31;
  return whole >= -bound && whole < bound ? whole : -bound;
}
