// Lists in braces. HLSL ignores their nesting: it takes their components in order, wherever the braces stand.

import { constructFromParts, constructNumeric } from "../../../core/semantics/construct.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { constantNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { componentCount, contains, elementCount, elementType, isNumeric } from "../../../core/types/queries.ts";
import { arrayLength, arrayType, type Type, TypeKind, UNSIZED } from "../../../core/types/type.ts";
import { int, Steps } from "../lower/build.ts";
import { foldedPart } from "../lower/copies.ts";
import type { ExpressionSyntax } from "../syntax.ts";
import { bitfieldsIn, readBitfield, withBitfield } from "./bitfields.ts";
import type { Context } from "./context.ts";
import { convertTo, errorValue, quotedType, reportMismatch, reshape } from "./conversions.ts";
import { checkExpression } from "./expressions.ts";
import { convertPointer } from "./pointers.ts";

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
  const steps = new Steps(position);
  const isFlat =
    leavesOf(list).reduce((sum, leaf) => sum + scalarCount(context, leaf.type), 0) === scalarCount(context, type);
  if (hasBitfields(context, type)) {
    if (!isFlat && list.length > 0)
      context.diagnostics.error(
        position,
        "bad-initializer",
        `the list must give every field of ${quotedType({ type })}`,
      );
    if (!isFlat) return zeroValue(context, position, type);
  } else if (!isFlat || mirrors(type, list)) return byParts(context, position, type, list);
  const components = leavesOf(list).flatMap((leaf) => componentsOf(context, position, steps.stable(leaf)));
  return steps.yielding(assemble(context, position, type, components.values()));
}

export function hasBitfields(context: Context, type: Type): boolean {
  return contains(
    type,
    (part) => part.kind === TypeKind.Struct && (context.structs.get(part)?.bitfields.size ?? 0) > 0,
  );
}

/** How many scalars and handles a list needs for the type. Each bitfield takes one. */
export function scalarCount(context: Context, type: Type): number {
  if (type.kind === TypeKind.Array) return type.length.count * scalarCount(context, type.element);
  if (type.kind !== TypeKind.Struct) return componentCount(type);
  if (type.basic === Basic.Block && context.buffers.traitsOf(type)) return 1;
  return type.members.reduce(
    (sum, member, i) => sum + (bitfieldsIn(context, type, i).length || scalarCount(context, member.type)),
    0,
  );
}

/** Whether a list goes into it, and does not take it whole. */
function hasParts(context: Context, type: Type): boolean {
  return (
    type.kind !== TypeKind.Scalar &&
    type.kind <= TypeKind.Struct &&
    !(type.kind === TypeKind.Struct && context.buffers.traitsOf(type))
  );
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
    i < item.length ? byParts(context, position, part, item[i]) : defaultPart(context, position, type, i, part),
  );
  if (!values.every((value) => value !== undefined)) return undefined;
  return type.kind > TypeKind.Struct || type.kind === TypeKind.Scalar
    ? values[0]
    : constructFromParts(position, type, values);
}

/** A value is spelt out component by component, so its size has a bound. */
export function requireFillable({ diagnostics }: Context, position: Position, type: Type): void {
  if (leafCount(type) > Limit.FilledComponents) {
    diagnostics.fatal(
      position,
      "limit",
      `${quotedType({ type })} has more than ${Limit.FilledComponents} components to fill`,
    );
  }
}

/** An empty struct has no component, and takes a step all the same. */
function leafCount(type: Type): number {
  if (type.kind === TypeKind.Array) return type.length.count * leafCount(type.element);
  if (type.kind !== TypeKind.Struct) return componentCount(type);
  return type.members.reduce((sum, member) => sum + leafCount(member.type), 0) || 1;
}

export function zeroValue(context: Context, position: Position, type: Type): Expression {
  requireFillable(context, position, type);
  if (!context.options.isSlang || !hasDefaults(context, type))
    return filledWith(context, position, type, int(position, 0));
  return constructFromParts(
    position,
    type,
    partTypesOf(type).map((part, i) => defaultPart(context, position, type, i, part)),
  );
}

export function hasDefaults(context: Context, type: Type): boolean {
  return contains(
    type,
    (part) => part.kind === TypeKind.Struct && part.members.some((each) => context.members.get(each)?.fallback),
  );
}

function defaultPart(context: Context, position: Position, whole: Type, index: number, type: Type): Expression {
  const fallback = whole.kind === TypeKind.Struct ? context.members.get(whole.members[index])?.fallback : undefined;
  return (fallback && byParts(context, position, type, fallback)) ?? zeroValue(context, position, type);
}

/** A value whose every component is the scalar, which must be free of side effects. */
export function filledWith(context: Context, position: Position, type: Type, scalar: Expression): Expression {
  if (type.kind === TypeKind.Scalar) return convertBasic(scalar, type.basic);
  if (isNumeric(type) && scalar.kind === NodeKind.Constant)
    return reshape(convertBasic({ ...scalar, position }, type.basic), { type });
  if (type.kind === TypeKind.Reference) return convertPointer(context, position, scalar, type) ?? scalar;
  if (!hasParts(context, type)) return unset(context, position, type);
  if (hasBitfields(context, type))
    return assemble(context, position, type, new Array(scalarCount(context, type)).fill(scalar).values());
  const parts = partTypesOf(type).map((part) => filledWith(context, position, part, scalar));
  return parts.length === 0 ? constantNode(position, type, []) : constructFromParts(position, type, parts);
}

/** A handle has no zero. It is left unset, and legalizing removes it unless it is used. */
export function unset({ module }: Context, position: Position, type: Type): Expression {
  module.needsLegalization = true;
  return new Steps(position).temporary("@unset", type);
}

/** The scalars and handles of a value that is free of side effects. */
export function componentsOf(context: Context, position: Position, node: Expression): Expression[] {
  const { type } = node;
  if (!hasParts(context, type)) return [node];
  if (type.kind === TypeKind.Array) requireFillable(context, position, type);
  return partTypesOf(type).flatMap((_, i) => {
    const bitfields = bitfieldsIn(context, type, i).map((field) => readBitfield(context, position, node, field));
    return bitfields.length > 0 ? bitfields : componentsOf(context, position, foldedPart(context, position, node, i));
  });
}

/** A value of the type, from as many of the components as it takes. */
export function assemble(
  context: Context,
  position: Position,
  type: Type,
  components: Iterator<Expression>,
): Expression {
  if (!hasParts(context, type))
    return byParts(context, position, type, components.next().value) ?? errorValue(position);
  const parts = partTypesOf(type).map((part, i) => {
    const bitfields = bitfieldsIn(context, type, i);
    if (bitfields.length === 0) return assemble(context, position, part, components);
    const empty = zeroValue(context, position, part);
    return bitfields.reduce(
      (word, field) => withBitfield(context, position, word, field, components.next().value),
      empty,
    );
  });
  return constructFromParts(position, type, parts);
}
