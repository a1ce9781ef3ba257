// Lists in braces. HLSL ignores their nesting: it takes their components in order, wherever the braces stand.

import type { Position } from "../../../core/source/sources.ts";
import { componentCount } from "../../../core/types/queries.ts";
import { TypeKind } from "../../../core/types/type.ts";
import {
  compositeExpr,
  type Expr,
  errorExpr,
  Form,
  intExpr,
  memberExpr,
  type Stmt,
  sequenceExpr,
} from "../program/code.ts";
import type { Field } from "../program/declarations.ts";
import { spell } from "../program/spelling.ts";
import { componentOf, countOf, isExistential, isOpenArray, Kind, LIST_TY, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { elementOfTy } from "./access.ts";
import {
  construct,
  defaultValue,
  ownConstructors,
  requireFillable,
  takesArgument,
  withDefaults,
} from "./constructors.ts";
import { type Context, hasError } from "./context.ts";
import { asOperand, conversionCost, requireType } from "./conversions.ts";
import { stableValue } from "./places.ts";
import { scalarCountOf } from "./sizes.ts";
import { baseOf, containsTy, fieldsOf, hasResource, underlyingOf } from "./types.ts";

/** A value of the type, or of the same with its open length settled. */
export function fromList(cx: Context, position: Position, declared: Ty, items: readonly Expr[]): Expr {
  const leaves = leavesOf(items);
  if (hasError(leaves)) return errorExpr(position);
  const type = withLength(cx, declared, items);
  requireFillable(cx, position, type);
  if (isOpenValue(cx, type))
    return items.length === 0
      ? defaultValue(cx, position, type)
      : cx.pending(position, type, "cast", [compositeExpr(Form.List, position, LIST_TY, items)]);
  const isExtended = items.length > 0 && type.kind === Kind.Struct && ownConstructors(cx, type).length > 0;
  if (isExtended || hasOwnConstructor(cx, type) || (type.kind > Kind.Pack && items.length > 1))
    return construct(cx, position, type, items);
  const isFlat =
    countOfList(cx, leaves) === scalarCountOf(cx, type) &&
    fieldsOf(cx.checker, type).every((each) => each.name === "" || takesArgument(cx, each));
  if (
    !isFlat ||
    mirrors(cx, type, items) ||
    containsTy(cx.checker, type, (part) => hasOwnConstructor(cx, part) || isExistential(part))
  )
    return byParts(cx, position, type, items);
  return flatValue(cx, position, type, leaves);
}

/** Whether it is not known yet what parts it has. */
function isOpenValue(cx: Context, type: Ty): boolean {
  return type.isDependent && type.kind !== Kind.Struct && partTypesOf(cx, type).length === 0;
}

function hasOwnConstructor(cx: Context, type: Ty): boolean {
  return ownConstructors(cx, type).some(({ declared }) => declared.scope.owner === type.head);
}

function flatValue(cx: Context, position: Position, type: Ty, leaves: readonly Expr[]): Expr {
  const args = leaves.map((each) => asOperand(cx, each));
  // A resource must meet a resource, and a number a number.
  const scalarsOf = (own: Ty): Ty[] =>
    own.numeric || partTypesOf(cx, own).length === 0
      ? new Array(scalarCountOf(cx, own)).fill(componentOf(own))
      : partTypesOf(cx, own).flatMap(scalarsOf);
  if (hasResource(cx.checker, type) || args.some((each) => hasResource(cx.checker, each.type))) {
    const given = args.flatMap((each) => scalarsOf(each.type));
    const index = scalarsOf(type).findIndex((each, i) => conversionCost(cx, given[i], each) < 0);
    if (index >= 0)
      return cx.error(
        position,
        "type-mismatch",
        `cannot convert '${spell(given[index])}' to '${spell(scalarsOf(type)[index])}'`,
      );
  }
  return compositeExpr(Form.Flat, position, type, args);
}

function leavesOf(items: readonly Expr[]): Expr[] {
  return items.flatMap((item) => (item.kind === Form.List ? leavesOf(item.args) : item));
}

function countOfList(cx: Context, items: readonly Expr[]): number {
  return leavesOf(items).reduce((sum, leaf) => sum + scalarCountOf(cx, asOperand(cx, leaf).type), 0);
}

/** Gives an array without a length the one that the list calls for. */
function withLength(cx: Context, type: Ty, items: readonly Expr[]): Ty {
  if (!isOpenArray(type)) return type;
  const element = items[0]?.kind === Form.List ? withLength(cx, type.args[0], items[0].args) : type.args[0];
  const count = countOfList(cx, items) / scalarCountOf(cx, element);
  const isByItems =
    !Number.isInteger(count) ||
    count === 0 ||
    (cx.dialect.isSlang && items.every((each) => each.kind === Form.List || each.type.kind === element.kind)) ||
    isExistential(element);
  return cx.terms.array(element, cx.terms.constant(isByItems ? Math.max(items.length, 1) : count));
}

/** Those of its elements, rows, components or fields. Empty if it has none, or if it is not known how many. */
export function partTypesOf(cx: Context, type: Ty): Ty[] {
  if (type.kind === Kind.Scalar) return [];
  if (type.kind <= Kind.Array) return new Array(countOf(type.args[1]) ?? 0).fill(elementOfTy(cx, type));
  return fieldsOf(cx.checker, type).flatMap((field) => (field.name === "" ? NONE : field.type));
}

/** Whether each item of the list is exactly one part of the type, at every depth. */
function mirrors(cx: Context, type: Ty, items: readonly Expr[]): boolean {
  if (type.numeric !== undefined && items.every((each) => each.type.numeric !== undefined))
    return countOfList(cx, items) === componentCount(type.numeric);
  const parts = partTypesOf(cx, type);
  return (
    parts.length === items.length &&
    parts.every((part, i) => {
      const item = items[i];
      if (item.kind === Form.List) return mirrors(cx, part, item.args);
      const [own, wanted] = [asOperand(cx, item).type, underlyingOf(cx.checker, part)];
      if (wanted.numeric === undefined)
        return own.kind === wanted.kind && scalarCountOf(cx, own) === scalarCountOf(cx, wanted);
      return own.numeric?.size === wanted.numeric.size && own.numeric.columns === wanted.numeric.columns;
    })
  );
}

/** One item for each part. As in glslang, the parts that have none are zero. */
function byParts(cx: Context, position: Position, type: Ty, given: readonly Expr[]): Expr {
  const { numeric } = type;
  if (numeric !== undefined && given.every((each) => asOperand(cx, each).type.numeric !== undefined)) {
    const items = given.map((each) => asOperand(cx, each));
    const count = countOfList(cx, items);
    const isShort = numeric.kind !== TypeKind.Matrix && items.length <= numeric.size;
    // In Slang `{1}` is the constructor with one argument, which fills the whole.
    if (count === 1 && cx.dialect.isSlang) return requireType(cx, items[0], type, position);
    if (count === componentCount(numeric) || isShort) {
      for (let i = count; i < componentCount(numeric); i++) items.push(intExpr(position, 0));
      return items.length === 1
        ? requireType(cx, items[0], type, position)
        : compositeExpr(Form.Construct, position, type, items);
    }
  }
  const parts = partTypesOf(cx, type);
  if (type.kind === Kind.Scalar || type.kind > Kind.Pack) {
    if (given.length <= 1)
      return given.length === 0 ? defaultValue(cx, position, type) : requireType(cx, given[0], type, position);
  } else if (given.length === 1 && given[0].type === type) return given[0];

  const steps: Stmt[] = [];
  const items = withBaseSpread(cx, position, type, given, steps);
  const missing = scalarCountOf(cx, type) - countOfList(cx, items);
  // In Slang a short list may leave out the braces of a struct within, or of an array's vectors.
  const startsPart = ({ type: own }: Expr, i: number): boolean =>
    type.kind === Kind.Array && parts[i].numeric !== undefined
      ? own.kind === Kind.Scalar && parts[i].kind !== Kind.Scalar
      : own.numeric !== undefined && parts[i].kind === Kind.Struct && conversionCost(cx, own, parts[i]) < 0;
  if (items.length > parts.length || (cx.dialect.isSlang && missing > 0 && items.some(startsPart))) {
    if (cx.dialect.isSlang && missing > 0)
      return flatValue(cx, position, type, [...leavesOf(items), ...new Array(missing).fill(intExpr(position, 0))]);
    return cx.error(
      position,
      "bad-initializer",
      `'${spell(type)}' has ${scalarCountOf(cx, type)} components, but the list has ${countOfList(cx, items)}`,
    );
  }
  const partOf = (item: Expr, part: Ty): Expr => {
    if (item.kind !== Form.List || hasOwnConstructor(cx, part) || part.isDependent || cx.dialect.isSlang)
      return requireType(cx, item, part, position);
    return byParts(cx, position, part, item.args);
  };
  if (type.kind <= Kind.Array)
    return compositeExpr(
      Form.Aggregate,
      position,
      type,
      parts.map((part, i) => (i < items.length ? partOf(items[i], part) : defaultValue(cx, position, part))),
    );
  let next = 0;
  const isSkipped = (field: Field): boolean => next >= items.length || !takesArgument(cx, field);
  const values = fieldsOf(cx.checker, type).map((field) =>
    isSkipped(field) ? undefined : partOf(items[next++], field.type),
  );
  return sequenceExpr(position, steps, withDefaults(cx, position, type, values));
}

/** A first item that is the base of the struct, or a list for that, becomes one item for each of the base's fields. */
function withBaseSpread(
  cx: Context,
  position: Position,
  type: Ty,
  items: readonly Expr[],
  steps: Stmt[],
): readonly Expr[] {
  const base = baseOf(cx, type);
  const [first] = items;
  if (base === undefined || first === undefined) return items;
  const isBase =
    first.type === base || (first.kind === Form.List && fieldsOf(cx.checker, base)[0]?.type.kind === Kind.Scalar);
  if (!isBase) return items;
  const whole = stableValue(cx, requireType(cx, first, base), steps);
  return [
    ...fieldsOf(cx.checker, base).map((field, i) => memberExpr(position, field.type, whole, i)),
    ...items.slice(1),
  ];
}
