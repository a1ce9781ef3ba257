// HLSL's rules on mixing numbers, which the checker and lowering both go by.

import { Operator } from "../../../core/tree/operators.ts";
import type { Basic } from "../../../core/types/basic.ts";
import { componentCount } from "../../../core/types/queries.ts";
import { type NumericType, type Type, TypeKind } from "../../../core/types/type.ts";

/** One component: a scalar, or a vector of one. */
export function isSingle(type: Type): boolean {
  return type.size === 1 && type.columns === 0;
}

/** A single component can be spread, and more can be cut down. */
export function canReshape(from: NumericType, to: NumericType): boolean {
  if (isSingle(from) || isSingle(to) || componentCount(from) === 1) return true;
  if (from.kind === to.kind) return from.size >= to.size && from.columns >= to.columns;
  const matrix = from.kind === TypeKind.Matrix ? from : to;
  const isLine = matrix.size === 1 || matrix.columns === 1;
  return isLine ? componentCount(from) >= componentCount(to) : componentCount(from) === componentCount(to);
}

/** The type that two operands are both converted to. `Basic` is in that order, from the one that gives way to any other. */
export function higherBasic(a: Basic, b: Basic): Basic {
  return a >= b ? a : b;
}

export function isEquality(operator: Operator): boolean {
  return operator === Operator.Equal || operator === Operator.NotEqual;
}

export function isLogical(operator: Operator): boolean {
  return operator >= Operator.LogicalAnd && operator <= Operator.LogicalXor;
}

export function isBitwise(operator: Operator): boolean {
  return operator >= Operator.ShiftLeft && operator <= Operator.BitXor;
}
