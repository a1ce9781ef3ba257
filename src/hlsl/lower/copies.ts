// Reaching into values that have been flattened, and copying them part by part.

import { buildIndex, buildMember } from "../../semantics/access.ts";
import { NOWHERE, type Position } from "../../source/sources.ts";
import { variableNode } from "../../tree/build.ts";
import { type Expression, NodeKind } from "../../tree/nodes.ts";
import { variable } from "../../tree/symbols.ts";
import { Precision } from "../../types/qualifier.ts";
import { containsOpaque, elementCount, elementType } from "../../types/queries.ts";
import { type Type, TypeKind } from "../../types/type.ts";
import type { Context } from "../check/context.ts";
import { element, field, int, Steps } from "./build.ts";
import type { Flattened } from "./flatten.ts";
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
  const { parts, vertex } = flattened;
  if (vertex === "open") return vertexOf(context, position, node, int(position, index));
  const part = parts[index];
  if ("name" in part)
    return vertex && !context.stage.singles.has(part)
      ? element(position, variableNode(NOWHERE, part), vertex)
      : variableNode(NOWHERE, part);
  return standIn(context, node, type.kind === TypeKind.Struct ? type.members[index].type : elementType(type), {
    parts: part,
    vertex,
  });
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
  const copy = (to: Expression, from: Expression, isWhole: boolean): void => {
    if (isWhole || isFlattened(context, to) || isFlattened(context, from)) {
      for (let i = 0; i < partCount(from.type); i++)
        copy(partOf(context, position, to, i), partOf(context, position, from, i), false);
    } else {
      for (const step of copyAcrossInterface(context, position, to, from)) steps.add(step);
    }
  };
  // A value is read once for each part, so one that has several is computed first.
  const source = right.kind === NodeKind.Variable || hasOnePart(right.type) ? right : steps.save("flattenTemp", right);
  copy(steps.stablePlace(left), source, true);
  return steps.finish();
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
