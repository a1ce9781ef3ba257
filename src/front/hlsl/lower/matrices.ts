// Swizzles of matrices, and operations that SPIR-V has only for their columns.

import { buildIndex } from "../../../core/semantics/access.ts";
import { constructFromParts } from "../../../core/semantics/construct.ts";
import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import type { Operator } from "../../../core/tree/operators.ts";
import { isNumeric } from "../../../core/types/queries.ts";
import { matrixType, TypeKind, vectorType } from "../../../core/types/type.ts";
import { assign } from "../check/assignments.ts";
import type { Context } from "../check/context.ts";
import { requireType } from "../check/conversions.ts";
import { element, int, Steps } from "./build.ts";

/** `_m00` counts from 0, and `_11` from 1. */
const SELECTOR = /^(?:(?:_m[0-3]{2}){1,4}|(?:_[1-4]{2}){1,4})$/;

function part(position: Position, base: Expression, index: number): Expression {
  return base.kind === NodeKind.Constant
    ? buildIndex(position, base, int(position, index))
    : element(position, base, index);
}

/** Undefined if the field is no swizzle of this matrix. */
export function swizzleMatrix(
  context: Context,
  position: Position,
  base: Expression,
  field: string,
): Expression | undefined {
  if (!SELECTOR.test(field)) return undefined;
  const { columns, size, basic } = base.type;
  const first = field[1] === "m" ? 0 : 1;
  const places = [...field.matchAll(/(\d)(\d)/g)].map(([, column, row]) => [
    Number(column) - first,
    Number(row) - first,
  ]);
  if (places.some(([column, row]) => column >= columns || row >= size)) return undefined;
  const [[column, row]] = places;
  if (places.length === 1) return part(position, part(position, base, column), row);
  if (places.length === size && places.every((place, i) => place[0] === column && place[1] === i))
    return part(position, base, column);

  const steps = new Steps(position);
  const matrix = steps.stable(base);
  const components = places.map((place) => part(position, part(position, matrix, place[0]), place[1]));
  const vector = constructFromParts(position, vectorType(basic, places.length), components);
  context.matrixSwizzles.set(vector, { repeats: new Set(places.map(String)).size < places.length });
  return steps.yielding(vector);
}

export function assignMatrixSwizzle(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  value: Expression,
): Expression {
  if (left.kind !== NodeKind.Construct || !isNumeric(left.type)) return left;
  const steps = new Steps(position);
  const given = requireType(context, value, left.type);
  const source = given.kind === NodeKind.Variable ? given : steps.save("intermVec", given);
  for (const [i, target] of left.args.entries())
    steps.add(assign(context, position, operator, target, element(position, source, i)));
  // In glslang's form the assignment has no value.
  return context.module.quirks.keepsIllegalForms ? steps.finish(left.type, NOWHERE) : steps.yielding(left);
}

/** Applies an operation to each column. An operand that is no matrix is passed whole each time. */
export function byColumn(
  position: Position,
  operands: readonly Expression[],
  operate: (columns: Expression[]) => Expression,
): Expression {
  const steps = new Steps(position);
  const saved = operands.map((operand) => steps.named("@matrix", operand));
  const count = Math.max(...operands.map(({ type }) => type.columns));
  const columns = Array.from({ length: count }, (_, i) =>
    operate(saved.map((each) => (each.type.kind === TypeKind.Matrix ? part(position, each, i) : each))),
  );
  const { basic, size } = columns[0].type;
  return steps.yielding(constructFromParts(position, matrixType(basic, count, size), columns));
}
