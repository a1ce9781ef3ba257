// Reaching into values that have been flattened, and copying them part by part.

import { buildIndex, buildMember } from "../../../core/semantics/access.ts";
import { integerValue } from "../../../core/semantics/constness.ts";
import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { variableNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Precision, Storage } from "../../../core/types/qualifier.ts";
import { containsOpaque, elementCount, elementType } from "../../../core/types/queries.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";
import type { Context } from "../check/context.ts";
import { requireFillable } from "../check/initializers.ts";
import { element, field, int, Steps } from "./build.ts";
import type { Flattened } from "./flatten.ts";
import { indexGrid } from "./grids.ts";
import { copyAcrossInterface } from "./system-values.ts";

function flatteningOf(context: Context, node: Expression): Flattened | undefined {
  return node.kind === NodeKind.Variable ? context.flattened.get(node.variable) : undefined;
}

export function isFlattened(context: Context, node: Expression): boolean {
  return flatteningOf(context, node) !== undefined;
}

/** A node that stands for parts which are variables of their own. It never reaches the finished tree. */
export function standIn(
  context: Context,
  whole: Pick<Expression, "qualifier">,
  type: Type,
  flattened: Flattened,
): Expression {
  const shadow = variable("@flattened", type, whole.qualifier, Precision.None, NOWHERE);
  context.flattened.set(shadow, flattened);
  return variableNode(NOWHERE, shadow);
}

/** One vertex of an input or output that has an element for each. */
export function vertexOf(context: Context, position: Position, node: Expression, vertex: Expression): Expression {
  const flattened = flatteningOf(context, node);
  return flattened
    ? standIn(context, node, elementType(node.type), { parts: flattened.parts, vertex })
    : element(position, node, vertex);
}

/** A member or an element, of any value. */
export function partOf(context: Context, position: Position, node: Expression, index: number): Expression {
  const { type } = node;
  const flattened = flatteningOf(context, node);
  if (flattened === undefined)
    return type.kind === TypeKind.Struct ? field(position, node, index) : element(position, node, index);
  const { parts, vertex, grid } = flattened;
  if (grid !== undefined) return indexGrid(context, position, type, grid, int(position, index));
  if (vertex === "open") return vertexOf(context, position, node, int(position, index));
  const part = parts[index];
  if ("kind" in part) return { ...part, position };
  if ("name" in part)
    return vertex && !context.stage.singles.has(part)
      ? element(position, variableNode(NOWHERE, part), vertex)
      : variableNode(NOWHERE, part);
  return standIn(context, node, type.kind === TypeKind.Struct ? type.members[index].type : elementType(type), {
    parts: part,
    vertex,
  });
}

/** An element of a flattened array, by any index. */
export function elementOf(context: Context, position: Position, node: Expression, index: Expression): Expression {
  const { vertex, grid } = flatteningOf(context, node) ?? {};
  if (grid !== undefined) return indexGrid(context, position, node.type, grid, index);
  if (vertex === "open" && node.qualifier.storage === Storage.Out) {
    return vertexOf(context, position, node, index);
  }
  const value = integerValue(index);
  return value === undefined
    ? buildIndex(position, gather(context, node, node.type), index)
    : partOf(context, position, node, value);
}

/** The same, but a part of a constant is a constant. */
export function foldedPart(context: Context, position: Position, node: Expression, index: number): Expression {
  if (node.kind !== NodeKind.Constant) return partOf(context, position, node, index);
  return node.type.kind === TypeKind.Struct
    ? buildMember(position, node, node.type, index)
    : buildIndex(position, node, int(position, index));
}

function partCount(type: Type): number {
  return type.kind === TypeKind.Struct ? type.members.length : elementCount(type);
}

/** `left = right`, where either may be flattened. */
export function copyParts(context: Context, position: Position, left: Expression, right: Expression): Expression {
  const steps = new Steps(position);
  if (left.type.kind === TypeKind.Array) requireFillable(context, position, left.type);
  const copy = (to: Expression, from: Expression, isWhole: boolean): void => {
    if (isWhole || isFlattened(context, to) || isFlattened(context, from)) {
      // A struct starts with the members of its base.
      for (let i = 0; i < Math.min(partCount(to.type), partCount(from.type)); i++)
        copy(partOf(context, position, to, i), partOf(context, position, from, i), false);
    } else {
      for (const step of copyAcrossInterface(context, position, to, from)) steps.add(step);
    }
  };
  // A value is read once for each part, so one that has several is computed first.
  const isReadInPlace = right.kind === NodeKind.Variable || hasOnePart(right.type) || right.type.basic === Basic.Block;
  const source = isReadInPlace ? steps.stablePlace(right) : steps.save("flattenTemp", right);
  copy(stableTarget(context, steps, left), source, true);
  return steps.finish();
}

function stableTarget(context: Context, steps: Steps, node: Expression): Expression {
  const { parts, vertex } = flatteningOf(context, node) ?? {};
  if (parts === undefined || vertex === undefined || vertex === "open") return steps.stablePlace(node);
  return standIn(context, node, node.type, { parts, vertex: steps.stable(vertex) });
}

function hasOnePart(type: Type): boolean {
  if (type.kind === TypeKind.Struct) return type.members.length === 1 && hasOnePart(type.members[0].type);
  return type.kind !== TypeKind.Array || (type.length.count === 1 && hasOnePart(type.element));
}

/** The parts of a flattened value or of a block, put together in a variable of the type. */
export function gather(context: Context, node: Expression, type: Type): Expression {
  const position = node.position || context.function?.position || NOWHERE;
  const steps = new Steps(position);
  const whole = steps.temporary("aggShadow", type);
  if (containsOpaque(type)) context.module.needsLegalization = true;
  steps.add(copyParts(context, position, whole, node));
  return steps.joinedByCommas(whole);
}
