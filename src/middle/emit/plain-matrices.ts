// The matrices that HLSL has and SPIR-V lacks: those of integers or bools, and those with one row or one column. They
// are kept as arrays of columns, so their products and transposes are spelt out.

import { Operator } from "../../core/tree/operators.ts";
import { isFloating, traits } from "../../core/types/basic.ts";
import { isRowMajor, measure } from "../../core/types/memory-layout.ts";
import { PACKINGS, type Packing } from "../../core/types/packing.ts";
import type { Qualifier } from "../../core/types/qualifier.ts";
import { Flag, hasFlag, TEMPORARY, withFlags } from "../../core/types/qualifier.ts";
import { innermost } from "../../core/types/queries.ts";
import type { Member, NumericType, Type } from "../../core/types/type.ts";
import { matrixType, TypeKind } from "../../core/types/type.ts";
import type { SpirvType } from "../../spirv/builder/types.ts";
import { Contents } from "../../spirv/builder/types.ts";
import { type Id, NO_ID, wordList } from "../../spirv/builder/words.ts";
import { Decoration, Op } from "../../spirv/generated/enums.ts";
import { byColumn, dotProduct, extract, widen } from "./code/composites.ts";
import { adapt } from "./code/copies.ts";
import { scalarTypeOf, shaped } from "./declare/types.ts";
import type { Emitter } from "./state/emitter.ts";
import { type Marks, mark } from "./state/marks.ts";
import type { PlainMatrices } from "./state/parts.ts";

export const PLAIN_MATRICES: PlainMatrices = {
  includes: isPlainMatrix,
  typeOf: plainMatrixType,
  markUnpadded,
  product: plainProduct,
  transpose: plainTranspose,
  transposeInto,
};

/** In a buffer, a SPIR-V matrix owns the padding after its last column, and an array of the columns does not. */
function isPlainMatrix({ module }: Emitter, type: Type, flags = Flag.None): boolean {
  if (type.kind !== TypeKind.Matrix || module.quirks.keepsAllMatrices) return false;
  return type.size === 1 || type.columns === 1 || !isFloating(type.basic) || (flags & Flag.Unpadded) !== 0;
}

function plainMatrixType(
  e: Emitter,
  type: NumericType,
  { layout }: Qualifier,
  packing: Packing | undefined,
): SpirvType {
  const { types } = e;
  const column = shaped(e, scalarTypeOf(e, type.basic), type.size);
  const isByRows = packing !== undefined && layout.matrixOrder === "row_major";
  // One row in memory is a vector, whose components are indexed as the columns would be.
  if (isByRows && type.size === 1 && type.columns > 1) return types.vector(column, type.columns);
  if (isByRows && type.size > 1) {
    const rows = plainMatrixType(e, matrixType(type.basic, type.size, type.columns), TEMPORARY, packing);
    rows.contents |= Contents.Transposed;
    return rows;
  }
  const result = types.distinctArray(column, e.constants.uint(type.columns), type.columns);
  result.isMatrix = true;
  if (!isPlainMatrix(e, type)) result.contents |= Contents.Unpadded;
  if (packing !== undefined)
    e.builder.annotations.decorate(result.id, Decoration.ArrayStride, measure(type, packing, false).stride);
  return result;
}

function markUnpadded(
  members: readonly Member[],
  qualifiers: Qualifier[],
  offsets: number[],
  packing: Packing,
  outer: Qualifier,
): void {
  let starts: Set<number> | undefined;
  members.forEach(({ type }, i) => {
    if (type.kind < TypeKind.Matrix) return;
    const own = qualifiers[i];
    const isByRows = own.layout.matrixOrder === "row_major";
    const padding = matrixPadding(type, packing, isByRows);
    if (padding === 0) return;
    const end = offsets[i] + measure(type, packing, isByRows).size + (PACKINGS[packing].padsEnds ? 0 : padding);
    starts ??= new Set(offsets);
    let isFilled = false;
    for (let offset = end - padding; offset < end; offset++) isFilled ||= starts.has(offset);
    if (isFilled || (hasFlag(outer, Flag.Unpadded) && i === members.length - 1))
      qualifiers[i] = withFlags(own, own.flags | Flag.Unpadded);
  });
}

/** The bytes after the last column, if the type ends in a matrix that is stored by columns. */
function matrixPadding(type: Type, packing: Packing, isByRows: boolean): number {
  const one = innermost(type);
  const last = one.kind === TypeKind.Struct ? one.members.findLast(({ isHidden }) => !isHidden) : undefined;
  if (last !== undefined) return matrixPadding(last.type, packing, isRowMajor(last, isByRows));
  if (one.kind !== TypeKind.Matrix || isByRows) return 0;
  return measure(one, packing, false).stride - (one.size * traits[one.basic].bits) / 8;
}

function plainProduct(e: Emitter, operator: Operator, type: SpirvType, left: Id, right: Id, marks: Marks): Id {
  if (operator === Operator.MatrixTimesMatrix) {
    return byColumn(e, type, marks, (i) => combineColumns(e, left, extract(e, right, i), marks));
  }
  if (operator === Operator.MatrixTimesVector) return combineColumns(e, left, right, marks);
  return fromScalars(e, type, (i) => dotProduct(e, type.element, left, extract(e, right, i), marks));
}

/** The sum of the columns, each times one of the weights. */
function combineColumns(e: Emitter, matrix: Id, weights: Id, marks: Marks): Id {
  const { element: column, count } = e.typeOf(matrix);
  const [add, multiply] = column.element.op === Op.TypeFloat ? [Op.FAdd, Op.FMul] : [Op.IAdd, Op.IMul];
  let sum = NO_ID;
  for (let i = 0; i < count; i++) {
    const weight = widen(e, componentOf(e, weights, i), column.count, marks);
    const term = mark(e, e.code.binary(multiply, column, extract(e, matrix, i), weight), marks);
    sum = i === 0 ? term : mark(e, e.code.binary(add, column, sum, term), marks);
  }
  return sum;
}

function plainTranspose(e: Emitter, type: SpirvType, matrix: Id, marks: Marks): Id {
  const columns = wordList(type.element.count, (i) => extract(e, matrix, i));
  return byColumn(e, type, marks, (row) => fromScalars(e, type.element, (i) => componentOf(e, columns[i], row)));
}

function transposeInto(e: Emitter, matrix: Id, target: SpirvType): Id {
  const lines = wordList(e.typeOf(matrix).count, (i) => extract(e, matrix, i));
  const across = wordList(target.count, (i) => {
    const scalars = lines.map((line) =>
      adapt(e, target.count > 1 ? extract(e, line, i) : line, target.element.element),
    );
    return scalars.length > 1 ? e.code.construct(target.element, scalars) : scalars[0];
  });
  return e.code.construct(target, across);
}

function componentOf(e: Emitter, value: Id, index: number): Id {
  return e.typeOf(value).op === Op.TypeVector ? extract(e, value, index) : value;
}

function fromScalars(e: Emitter, type: SpirvType, scalar: (index: number) => Id): Id {
  const scalars = wordList(type.count, scalar);
  return type.op === Op.TypeVector ? e.code.construct(type, scalars) : scalars[0];
}
