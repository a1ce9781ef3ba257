// The matrices that HLSL has and SPIR-V lacks: those of integers or bools, and those with one row or one column. They
// are kept as arrays of columns, so their products and transposes are spelt out.

import { Operator } from "../../../core/tree/operators.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { NO_ID } from "../../../spirv/builder/words.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import type { Marks } from "../state/marks.ts";
import { mark } from "../state/marks.ts";
import { byColumn, dotProduct, extract, widen } from "./composites.ts";

/** `left * right`, where one of them or the result is such a matrix. */
export function plainProduct(e: Emitter, operator: Operator, type: SpirvType, left: Id, right: Id, marks: Marks): Id {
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

export function plainTranspose(e: Emitter, type: SpirvType, matrix: Id, marks: Marks): Id {
  const columns = Array.from({ length: type.element.count }, (_, i) => extract(e, matrix, i));
  return byColumn(e, type, marks, (row) => fromScalars(e, type.element, (i) => componentOf(e, columns[i], row)));
}

function componentOf(e: Emitter, value: Id, index: number): Id {
  return e.typeOf(value).op === Op.TypeVector ? extract(e, value, index) : value;
}

function fromScalars(e: Emitter, type: SpirvType, scalar: (index: number) => Id): Id {
  const scalars = Array.from({ length: type.count }, (_, i) => scalar(i));
  return type.op === Op.TypeVector ? e.code.construct(type, scalars) : scalars[0];
}
