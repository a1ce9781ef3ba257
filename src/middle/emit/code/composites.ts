// Taking composite values apart, and widening scalars.

import { partOf, type SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { wordList } from "../../../spirv/builder/words.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { type Marks, mark, markPrecision } from "../state/marks.ts";

export function extract(e: Emitter, composite: Id, index: number): Id {
  return e.code.value(Op.CompositeExtract, partOf(e.typeOf(composite), index), [composite], [index]);
}

/** Some components of a vector. */
export function swizzle(e: Emitter, vector: Id, components: readonly number[]): Id {
  if (components.length === 1) return extract(e, vector, components[0]);
  const type = e.types.vector(e.typeOf(vector).element, components.length);
  return e.code.value(Op.VectorShuffle, type, [vector, vector], components);
}

/** The first components of a vector, which may be all of them. */
export function narrow(e: Emitter, vector: Id, type: SpirvType): Id {
  if (e.typeOf(vector) === type) return vector;
  const parts = wordList(type.count, (i) => extract(e, vector, i));
  return type.count === 1 ? parts[0] : e.code.construct(type, parts);
}

/** A vector of `count` copies of a scalar. What is a vector already, or is wanted as a scalar, stays as it is. */
export function widen(e: Emitter, value: Id, count: number, marks: Marks): Id {
  const type = e.typeOf(value);
  return count === 1 || type.op === Op.TypeVector ? value : widenTo(e, value, e.types.vector(type, count), marks);
}

/** The same, for as many components as a type has, which may be a long vector. */
export function widenTo(e: Emitter, value: Id, shape: SpirvType, marks: Marks): Id {
  if (shape.element === shape) return value;
  const type = e.typeOf(value);
  if (type.element !== type) return value;
  const parts: Id[] = [];
  for (let i = 0; i < shape.count; i++) parts.push(value);
  return markPrecision(e, e.code.construct(e.types.shapedLike(shape, type), parts), marks);
}

/** Builds a matrix, column by column. */
export function byColumn(e: Emitter, type: SpirvType, marks: Marks, column: (index: number) => Id): Id {
  const columns: Id[] = [];
  for (let i = 0; i < type.count; i++) columns.push(column(i));
  return markPrecision(e, e.code.construct(type, columns), marks);
}

/** A constant scalar or vector of the type, with every component the same. */
export function uniformConstant(e: Emitter, type: SpirvType, value: number): Id {
  return spread(e, e.constants.scalar(type.element, value), type);
}

/** A constant with as many copies of a scalar constant as `shape` has components. */
export function spread(e: Emitter, scalar: Id, shape: SpirvType): Id {
  if (shape.element === shape) return scalar;
  return e.constants.composite(
    e.types.shapedLike(shape, e.typeOf(scalar)),
    wordList(shape.count, () => scalar),
  );
}

/** SPIR-V's own takes only vectors of floats. */
export function dotProduct(e: Emitter, type: SpirvType, left: Id, right: Id, marks: Marks): Id {
  const { code } = e;
  const vector = e.typeOf(left);
  if (type.op === Op.TypeFloat)
    return mark(e, code.binary(vector === type ? Op.FMul : Op.Dot, type, left, right), marks);
  const products = code.binary(Op.IMul, vector, left, right);
  if (vector === type) return products;
  let sum = extract(e, products, 0);
  for (let i = 1; i < vector.count; i++) sum = code.binary(Op.IAdd, type, sum, extract(e, products, i));
  return sum;
}
