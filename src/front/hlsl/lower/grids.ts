// Arrays of resources with several dimensions. Vulkan has only one, so the rows are laid end to end.

import { buildIndex } from "../../../core/semantics/access.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { elementType, flatLength, innermost } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { arrayLength, arrayType, TypeKind } from "../../../core/types/type.ts";
import { withInnermost } from "../check/buffers.ts";
import type { Context } from "../check/context.ts";
import { errorValue } from "../check/conversions.ts";
import type { Declaration } from "../check/declared.ts";
import { symbolValue } from "../check/names.ts";
import { checkBinary } from "../check/operators.ts";
import type { HlslSymbol } from "../check/scope.ts";
import { declareUniform } from "../check/uniforms.ts";
import { uint } from "./build.ts";
import { standIn } from "./copies.ts";

/** Some rows of such an array. */
export interface Grid {
  readonly all: Expression;
  /** The index of its first resource. */
  readonly start: Expression;
}

export function isGrid(type: Type): boolean {
  return type.kind === TypeKind.Array && type.element.kind === TypeKind.Array;
}

export function declareGrid(context: Context, declaration: Declaration): HlslSymbol {
  const { position, type } = declaration;
  const length = { ...arrayLength(flatLength(type)), isVariablyIndexed: true };
  const symbol = declareUniform(context, { ...declaration, type: arrayType(innermost(type), length) });
  const all = symbolValue(position, symbol) ?? errorValue(position);
  const whole = rowsOf(context, withInnermost(type, innermost(all.type)), { all, start: uint(position, 0) });
  return whole.kind === NodeKind.Variable ? { kind: "variable", variable: whole.variable } : symbol;
}

function rowsOf(context: Context, type: Type, grid: Grid): Expression {
  return standIn(context, grid.all, type, { parts: [], vertex: undefined, grid });
}

export function indexGrid(
  context: Context,
  position: Position,
  type: Type,
  { all, start }: Grid,
  index: Expression,
): Expression {
  const rest = elementType(type);
  const skipped = checkBinary(context, position, Operator.Multiply, index, uint(position, flatLength(rest)));
  const next = checkBinary(context, position, Operator.Add, start, skipped);
  return rest.kind === TypeKind.Array ? rowsOf(context, rest, { all, start: next }) : buildIndex(position, all, next);
}
