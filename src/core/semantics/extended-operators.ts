// The operators of cooperative matrices, cooperative vectors and long vectors.

import { isShift, Operator } from "../tree/operators.ts";
import { Basic, isComputable, isIntegral } from "../types/basic.ts";
import { hasComponents, isCooperativeMatrix, isExtendedVector, isLongVector, sameShape } from "../types/extended.ts";
import { type Type, TypeKind } from "../types/type.ts";

/** Whether `-`, `~`, `++` or `--` suits the operand. */
export function acceptsExtendedUnary(operator: Operator, type: Type): boolean {
  if (!hasComponents(type) || !hasOperators(type) || operator === Operator.LogicalNot) return false;
  if (!isExtendedVector(type)) return operator === Operator.Negate;
  return operator !== Operator.Complement || isIntegral(type.basic);
}

/** A cooperative type scales as a matrix or vector does. A long vector is multiplied by component. */
export function extendedProduct(left: Type, right: Type): Operator {
  const whole = left.kind === TypeKind.Extended ? left : right;
  if (left.kind === right.kind || isLongVector(whole)) return Operator.Multiply;
  return isCooperativeMatrix(whole) ? Operator.MatrixTimesScalar : Operator.VectorTimesScalar;
}

export function extendedResult(operator: Operator, left: Type, right: Type): Type | undefined {
  const [whole, other] = left.kind === TypeKind.Extended ? [left, right] : [right, left];
  if (!hasComponents(whole) || !hasOperators(whole) || operator >= Operator.Equal) return undefined;
  const isBitwise = operator >= Operator.Remainder && operator <= Operator.BitXor;
  if (isBitwise && !(isExtendedVector(whole) && isIntegral(left.basic) && isIntegral(right.basic))) return undefined;
  if (isShift(operator) ? left.kind === TypeKind.Scalar : left.basic !== right.basic) return undefined;
  if (other.kind === TypeKind.Scalar) {
    return isLongVector(whole) || operator >= Operator.VectorTimesScalar ? whole : undefined;
  }
  const isRefused = operator === Operator.Multiply && whole.family === "coopmatNV";
  return !isRefused && sameShape(left, right) ? left : undefined;
}

/** A matrix of a type that is spelled out in SPIR-V is trusted to have them. */
function hasOperators({ basic }: Type): boolean {
  return basic === Basic.Abstract || isComputable(basic);
}
