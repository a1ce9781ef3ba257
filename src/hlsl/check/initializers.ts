// Lists in braces. HLSL ignores their nesting: it takes their components in order, wherever the braces stand.

import { constructFromParts, constructNumeric } from "../../semantics/construct.ts";
import { convertBasic } from "../../semantics/conversions.ts";
import { Limit } from "../../source/limits.ts";
import type { Position } from "../../source/sources.ts";
import { constantNode } from "../../tree/build.ts";
import { type Expression, NodeKind } from "../../tree/nodes.ts";
import { componentCount, elementCount, elementType, isNumeric } from "../../types/queries.ts";
import { arrayLength, arrayType, type Type, TypeKind, UNSIZED } from "../../types/type.ts";
import { int, Steps } from "../lower/build.ts";
import { foldedPart } from "../lower/copies.ts";
import type { ExpressionSyntax } from "../syntax.ts";
import type { Context } from "./context.ts";
import { convertTo, errorValue, quotedType, reportMismatch, reshape } from "./conversions.ts";
import { checkExpression } from "./expressions.ts";

type Item = Expression | Item[];

/** An expression as it is, or a list made into a value of the type. Undefined after an error. */
export function checkInitializer(
  context: Context,
  position: Position,
  declared: Type,
  syntax: ExpressionSyntax,
): Expression | undefined {
  if (syntax.kind !== "list") return checkExpression(context, syntax);
  const checkItem = (item: ExpressionSyntax): Item =>
    item.kind === "list" ? item.items.map(checkItem) : checkExpression(context, item);
  const list = syntax.items.map(checkItem);
  const type = withLength(declared, list);
  requireFillable(context, position, type);
  if (countOf(list) !== componentCount(type) || mirrors(type, list)) return byParts(context, position, type, list);
  const steps = new Steps(position);
  const components = leavesOf(list).flatMap((leaf) => componentsOf(context, position, steps.stable(leaf)));
  return steps.yielding(assemble(context, position, type, components.values()));
}

function leavesOf(item: Item): Expression[] {
  return Array.isArray(item) ? item.flatMap(leavesOf) : [item];
}

function countOf(item: Item): number {
  return leavesOf(item).reduce((sum, leaf) => sum + componentCount(leaf.type), 0);
}

/** Gives an array without a length the one that the list calls for. */
function withLength(type: Type, list: Item[]): Type {
  if (type.kind !== TypeKind.Array || type.length.count !== UNSIZED) return type;
  const element = Array.isArray(list[0]) ? withLength(type.element, list[0]) : type.element;
  const count = countOf(list) / componentCount(element);
  return arrayType(element, arrayLength(Number.isInteger(count) && count > 0 ? count : Math.max(list.length, 1)));
}

export function partTypesOf(type: Type): Type[] {
  if (type.kind === TypeKind.Struct) return type.members.map((member) => member.type);
  return new Array(elementCount(type)).fill(elementType(type));
}

/** Whether each item of the list is exactly one part of the type, at every depth. */
function mirrors(type: Type, item: Item): boolean {
  if (!Array.isArray(item))
    return isNumeric(type)
      ? isNumeric(item.type) && item.type.size === type.size && item.type.columns === type.columns
      : item.type.kind === type.kind && componentCount(item.type) === componentCount(type);
  if (isNumeric(type) && item.every((each) => !Array.isArray(each) && isNumeric(each.type)))
    return countOf(item) === componentCount(type);
  const parts = partTypesOf(type);
  return parts.length === item.length && parts.every((part, i) => mirrors(part, item[i]));
}

/** One item for each part. As in glslang, the parts that have none are zero. */
function byParts(context: Context, position: Position, type: Type, item: Item): Expression | undefined {
  if (!Array.isArray(item)) {
    const value = convertTo(context, item, { type });
    if (value === undefined) reportMismatch(context, position, { type }, item);
    return value;
  }
  const parts = type.kind > TypeKind.Struct ? [type] : partTypesOf(type);
  const leaves = leavesOf(item);
  if (isNumeric(type) && leaves.length === item.length && leaves.every((leaf) => isNumeric(leaf.type))) {
    const isWhole = countOf(item) === componentCount(type);
    if (isWhole || (type.kind !== TypeKind.Matrix && item.length <= type.size)) {
      while (type.kind !== TypeKind.Matrix && leaves.length < type.size) leaves.push(int(position, 0));
      return leaves.length === 1 ? convertTo(context, leaves[0], { type }) : constructNumeric(position, type, leaves);
    }
  }
  if (item.length > parts.length) {
    context.diagnostics.error(
      position,
      "bad-initializer",
      `${quotedType({ type })} has ${componentCount(type)} components, but the list has ${countOf(item)}`,
    );
    return undefined;
  }
  const values = parts.map((part, i) =>
    i < item.length ? byParts(context, position, part, item[i]) : zeroValue(context, position, part),
  );
  if (!values.every((value) => value !== undefined)) return undefined;
  return type.kind > TypeKind.Struct || type.kind === TypeKind.Scalar
    ? values[0]
    : constructFromParts(position, type, values);
}

/** A value is spelt out component by component, so its size has a bound. */
export function requireFillable({ diagnostics }: Context, position: Position, type: Type): void {
  if (componentCount(type) > Limit.FilledComponents) {
    diagnostics.fatal(
      position,
      "limit",
      `${quotedType({ type })} has more than ${Limit.FilledComponents} components to fill`,
    );
  }
}

export function zeroValue(context: Context, position: Position, type: Type): Expression {
  requireFillable(context, position, type);
  return filledWith(context, position, type, int(position, 0));
}

/** A value whose every component is the scalar, which must be free of side effects. */
export function filledWith(context: Context, position: Position, type: Type, scalar: Expression): Expression {
  if (type.kind === TypeKind.Scalar) return convertBasic(scalar, type.basic);
  if (isNumeric(type) && scalar.kind === NodeKind.Constant)
    return reshape(convertBasic({ ...scalar, position }, type.basic), { type });
  if (type.kind > TypeKind.Struct) return unset(context, position, type);
  const parts = partTypesOf(type).map((part) => filledWith(context, position, part, scalar));
  return parts.length === 0 ? constantNode(position, type, []) : constructFromParts(position, type, parts);
}

/** A handle has no zero. It is left unset, and legalizing removes it unless it is used. */
function unset({ module }: Context, position: Position, type: Type): Expression {
  module.needsLegalization = true;
  return new Steps(position).temporary("@unset", type);
}

/** The scalars and handles of a value that is free of side effects. */
export function componentsOf(context: Context, position: Position, node: Expression): Expression[] {
  const { type } = node;
  if (type.kind === TypeKind.Scalar || type.kind > TypeKind.Struct) return [node];
  return partTypesOf(type).flatMap((_, i) => componentsOf(context, position, foldedPart(context, position, node, i)));
}

/** A value of the type, from as many of the components as it takes. */
export function assemble(
  context: Context,
  position: Position,
  type: Type,
  components: Iterator<Expression>,
): Expression {
  if (type.kind !== TypeKind.Scalar && type.kind <= TypeKind.Struct) {
    return constructFromParts(
      position,
      type,
      partTypesOf(type).map((part) => assemble(context, position, part, components)),
    );
  }
  return byParts(context, position, type, components.next().value) ?? errorValue(position);
}
