// Binary operators and conversions, with the results that WGSL defines where SPIR-V defines none: for an integer
// divided by zero, a shift past the width, and a float that is too large for an integer.

import type { Position } from "../../../core/source/sources.ts";
import { binaryNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Operator as Tree } from "../../../core/tree/operators.ts";
import { Basic, isFloating, isIntegral } from "../../../core/types/basic.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";
import { INTEGER_RANGES_IN_F32 } from "../evaluate/numbers.ts";
import { isComparison, isShift, Operator } from "../model/syntax.ts";
import { Scalar } from "../model/types.ts";
import { apply, compare, convert, math, numbersOf, select, splat } from "./build.ts";
import type { Lowering } from "./lowering.ts";

/** In the order of `Operator`, from `Multiply` on. */
const OPERATORS = [
  ...[Tree.Multiply, Tree.Divide, Tree.Remainder, Tree.Add, Tree.Subtract, Tree.ShiftLeft, Tree.ShiftRight],
  ...[Tree.BitAnd, Tree.BitOr, Tree.BitXor, Tree.Equal, Tree.NotEqual, Tree.Less, Tree.Greater],
  ...[Tree.LessOrEqual, Tree.GreaterOrEqual, Tree.LogicalAnd, Tree.LogicalOr],
];

export function lowerOperation(
  l: Lowering,
  at: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
  type: Type,
): Expression {
  const own = OPERATORS[operator - Operator.Multiply];
  if (isComparison(operator)) return compare(left, own, right);
  if (operator === Operator.Multiply) return binaryNode(at, type, productOf(left.type, right.type), left, right);
  if (isShift(operator) && numbersOf(right) === undefined) return apply(left, own, apply(right, Tree.BitAnd, 31));
  if (type.basic === Basic.Bool && operator < Operator.LogicalAnd)
    return eagerly(l, left, operator === Operator.And, right);
  if ((own === Tree.Divide || own === Tree.Remainder) && isIntegral(type.basic)) {
    return divide(l, splat(left, type.size), own, splat(right, type.size));
  }
  return binaryNode(at, type, own, left, right);
}

function productOf(left: Type, right: Type): Tree {
  if (left.kind === TypeKind.Scalar || right.kind === TypeKind.Scalar) {
    const { kind } = left.kind === TypeKind.Scalar ? right : left;
    return kind === TypeKind.Scalar
      ? Tree.Multiply
      : kind === TypeKind.Vector
        ? Tree.VectorTimesScalar
        : Tree.MatrixTimesScalar;
  }
  if (left.kind === TypeKind.Vector) return right.kind === TypeKind.Vector ? Tree.Multiply : Tree.VectorTimesMatrix;
  return right.kind === TypeKind.Vector ? Tree.MatrixTimesVector : Tree.MatrixTimesMatrix;
}

/** `&` or `|` on bools. The tree's `&&` and `||` take vectors, and do not branch, when their operands are at hand. */
function eagerly(l: Lowering, left: Expression, isAnd: boolean, right: Expression): Expression {
  const [a, b] = l.holdAll([left, right]);
  return apply(a, isAnd ? Tree.LogicalAnd : Tree.LogicalOr, b);
}

/** Where the quotient does not exist, WGSL divides by 1. */
function divide(l: Lowering, left: Expression, operator: Tree, right: Expression): Expression {
  const isSigned = left.type.basic === Basic.Int;
  // In a size, such a division is an error of the pipeline's.
  if (l.isSpecializing) return apply(left, operator, right);
  const isSafe = numbersOf(right)?.every((x) => x > 0 || x < -1) === true;
  const isDirect = operator === Tree.Divide || !isSigned;
  if (isSafe && isDirect) return apply(left, operator, right);
  const [dividend, given] = l.holdAll([left, right]);
  let divisor = given;
  if (!isSafe) {
    let fails = compare(given, Tree.Equal, 0);
    if (isSigned) {
      const overflows = eagerly(l, compare(dividend, Tree.Equal, -(2 ** 31)), true, compare(given, Tree.Equal, -1));
      fails = eagerly(l, fails, false, overflows);
    }
    divisor = l.hold(select(given, 1, fails), "divisor");
  }
  if (isDirect) return apply(dividend, operator, divisor);
  // Vulkan leaves the remainder of a negative number undefined.
  return apply(dividend, Tree.Subtract, apply(apply(dividend, Tree.Divide, divisor), Tree.Multiply, divisor));
}

export function lowerConversion(value: Expression, to: Basic): Expression {
  if (!isFloating(value.type.basic) || !isIntegral(to)) return convert(value, to);
  const [least, greatest] = INTEGER_RANGES_IN_F32[to === Basic.Int ? Scalar.I32 : Scalar.U32];
  const isHalf = value.type.basic === Basic.Float16;
  return convert(math("clamp", value, isHalf ? Math.max(least, -65504) : least, isHalf ? 65504 : greatest), to);
}
