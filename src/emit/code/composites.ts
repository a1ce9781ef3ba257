// Taking composite values apart, and widening scalars.

import { partOf, type SpirvType } from "../../spirv/builder/types.ts";
import type { Id } from "../../spirv/builder/words.ts";
import { Op } from "../../spirv/generated/enums.ts";
import type { Emitter } from "../emitter.ts";
import { type Marks, markPrecision } from "../marks.ts";

export function extract(e: Emitter, composite: Id, index: number): Id {
  return e.code.value(Op.CompositeExtract, partOf(e.typeOf(composite), index), [composite], [index]);
}

/** Some components of a vector. */
export function swizzle(e: Emitter, vector: Id, components: readonly number[]): Id {
  if (components.length === 1) return extract(e, vector, components[0]);
  const type = e.types.vector(e.typeOf(vector).element, components.length);
  return e.code.value(Op.VectorShuffle, type, [vector, vector], components);
}

/** A vector of `count` copies of a scalar. What is a vector already, or is wanted as a scalar, stays as it is. */
export function widen(e: Emitter, value: Id, count: number, marks: Marks): Id {
  const type = e.typeOf(value);
  if (count === 1 || type.op === Op.TypeVector) return value;
  const parts: Id[] = [];
  for (let i = 0; i < count; i++) parts.push(value);
  return markPrecision(e, e.code.construct(e.types.vector(type, count), parts), marks);
}

/** Builds a matrix, column by column. */
export function byColumn(e: Emitter, type: SpirvType, marks: Marks, column: (index: number) => Id): Id {
  const columns: Id[] = [];
  for (let i = 0; i < type.count; i++) columns.push(column(i));
  return markPrecision(e, e.code.construct(type, columns), marks);
}

/** A scalar type, or a vector of `count` of them. */
export function shaped(e: Emitter, scalar: SpirvType, count: number): SpirvType {
  return count === 1 ? scalar : e.types.vector(scalar, count);
}

/** A constant scalar or vector of the type, with every component the same. */
export function uniformConstant(e: Emitter, type: SpirvType, value: number): Id {
  return e.constants.repeated(e.constants.scalar(type.element, value), type.count);
}
