// Folding operators and constructors over whole constants.

import type { ConstantArgument } from "../intrinsics/intrinsic.ts";
import { isComparison, Operator } from "../tree/operators.ts";
import type { Basic } from "../types/basic.ts";
import { type Constant, type Scalar, zeroOf } from "../types/constant.ts";
import { componentCount, isNumeric } from "../types/queries.ts";
import { type Type, TypeKind } from "../types/type.ts";
import { compareScalars, foldBinaryScalar } from "./fold-scalars.ts";

export function foldBinary(operator: Operator, left: ConstantArgument, right: ConstantArgument): Constant {
  const { basic } = left.type;
  const a = left.value;
  const b = right.value;
  switch (operator) {
    case Operator.Equal:
    case Operator.NotEqual:
      return [areEqual(left.type, a, b, 0) === (operator === Operator.Equal) ? 1 : 0];
    case Operator.MatrixTimesMatrix:
    case Operator.MatrixTimesVector:
      return product(basic, a, b, left.type.columns);
    case Operator.VectorTimesMatrix:
      return product(basic, a, b, left.type.size);
  }
  if (isComparison(operator)) return a.map((scalar, i) => Number(compareScalars(operator, basic, scalar, b[i])));
  const result: Scalar[] = [];
  for (let i = 0; i < Math.max(a.length, b.length); i++) {
    result.push(foldBinaryScalar(operator, basic, a[a.length === 1 ? 0 : i], b[b.length === 1 ? 0 : i]));
  }
  return result;
}

/** Compares the parts of two constants that have this type and start at `offset`. */
function areEqual(type: Type, a: Constant, b: Constant, offset: number): boolean {
  const end = offset + componentCount(type);
  if (type.kind === TypeKind.Struct) {
    let start = offset;
    for (const member of type.members) {
      if (!areEqual(member.type, a, b, start)) return false;
      start += componentCount(member.type);
    }
  } else if (type.kind === TypeKind.Array) {
    const step = componentCount(type.element);
    for (let start = offset; start < end; start += step) if (!areEqual(type.element, a, b, start)) return false;
  } else {
    for (let i = offset; i < end; i++) if (!compareScalars(Operator.Equal, type.basic, a[i], b[i])) return false;
  }
  return true;
}

/** Multiplies a matrix of `inner` columns by one of `inner` rows. A vector counts as a row or a column. */
function product(basic: Basic, a: Constant, b: Constant, inner: number): Constant {
  const rows = a.length / inner;
  const result: Scalar[] = [];
  for (let column = 0; column < b.length / inner; column++) {
    for (let row = 0; row < rows; row++) {
      let sum = zeroOf(basic);
      for (let i = 0; i < inner; i++) {
        const term = foldBinaryScalar(Operator.Multiply, basic, a[i * rows + row], b[column * inner + i]);
        sum = foldBinaryScalar(Operator.Add, basic, sum, term);
      }
      result.push(sum);
    }
  }
  return result;
}

/** The arguments are as `ConstructNode` describes them. */
export function foldConstructor(type: Type, args: readonly ConstantArgument[]): Constant {
  const first = args[0];
  if (type.kind === TypeKind.Matrix && args.length === 1) {
    if (first.value.length === 1) return matrixOf(type, (column, row) => (column === row ? first.value[0] : 0));
    if (first.type.kind === TypeKind.Matrix) return resizeMatrix(first, type);
  }
  const scalars: Scalar[] = [];
  for (let i = 0; i < args.length; i++) {
    const { value } = args[i];
    for (let k = 0; k < value.length; k++) scalars.push(value[k]);
  }
  if (!isNumeric(type) && type.kind !== TypeKind.Extended) return scalars;
  const count = componentCount(type);
  while (scalars.length < count) scalars.push(scalars[0]);
  return scalars.length > count ? scalars.slice(0, count) : scalars;
}

/** What the source lacks comes from the identity. */
function resizeMatrix({ type: from, value }: ConstantArgument, to: Type): Constant {
  return matrixOf(to, (column, row) =>
    column < from.columns && row < from.size ? value[column * from.size + row] : Number(column === row),
  );
}

function matrixOf({ columns, size }: Type, entry: (column: number, row: number) => Scalar): Constant {
  return Array.from({ length: columns * size }, (_, i) => entry(Math.floor(i / size), i % size));
}
