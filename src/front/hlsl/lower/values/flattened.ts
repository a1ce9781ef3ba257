// Values that have been split into a variable for each part: reaching into them, and copying them part by part. SPIR-V
// wants that of the inputs and outputs of a stage, and of uniforms that hold textures or samplers.

import { buildIndex, buildMember } from "../../../../core/semantics/access.ts";
import { integerValue } from "../../../../core/semantics/constness.ts";
import { NOWHERE, type Position } from "../../../../core/source/sources.ts";
import { variableNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { type Variable, variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { Precision, Storage, TEMPORARY } from "../../../../core/types/qualifier.ts";
import { elementCount, elementType, flatLength, isNumeric } from "../../../../core/types/queries.ts";
import { type Type, TypeKind } from "../../../../core/types/type.ts";
import { NONE } from "../../syntax/nodes.ts";
import { holdsResource } from "./buffers.ts";
import { element, field, hasEffects, int, loweredValue, Steps, uint } from "./build.ts";
import { requireSpellable } from "./composites.ts";
import { convertTo, toType } from "./conversions.ts";
import { applyBinary } from "./operators.ts";
import type { Lowering } from "./state.ts";
import { copyAcrossInterface } from "./system-values.ts";

/** A variable or a part of one, or the members or elements in order. */
export type Parts = Variable | Expression | readonly Parts[];

/** Some rows of an array of resources that had several dimensions. */
export interface Rows {
  readonly all: Expression;
  /** The index of its first resource. */
  readonly start: Expression;
}

export interface Flattened {
  readonly parts: readonly Parts[];
  /**
   * An array of structs with an element for each vertex is split into arrays, so the vertex is chosen last. This is
   * "open" for the whole array, and then the index.
   */
  readonly vertex: "open" | Expression | undefined;
  /** In place of parts. */
  readonly rows?: Rows;
}

export function rowsOf(context: Lowering, type: Type, rows: Rows): Expression {
  return standIn(context, rows.all, type, { parts: [], vertex: undefined, rows });
}

function indexRows(
  context: Lowering,
  position: Position,
  type: Type,
  { all, start }: Rows,
  index: Expression,
): Expression {
  const rest = elementType(type);
  const skipped = applyBinary(context, position, Operator.Multiply, index, uint(position, flatLength(rest)));
  const next = applyBinary(context, position, Operator.Add, start, skipped);
  return rest.kind === TypeKind.Array ? rowsOf(context, rest, { all, start: next }) : buildIndex(position, all, next);
}

function flatteningOf(context: Lowering, node: Expression): Flattened | undefined {
  return node.kind === NodeKind.Variable && !isNumeric(node.type) ? context.flattened.get(node.variable) : undefined;
}

export function isFlattened(context: Lowering, node: Expression): boolean {
  return flatteningOf(context, node) !== undefined;
}

/** A node that stands for parts which are variables of their own. It never reaches the finished tree. */
export function standIn(
  context: Lowering,
  whole: Pick<Expression, "qualifier">,
  type: Type,
  flattened: Flattened,
): Expression {
  const shadow = variable("@flattened", type, whole.qualifier, Precision.None, NOWHERE);
  context.flattened.set(shadow, flattened);
  return variableNode(NOWHERE, shadow);
}

/** One vertex of an input or output that has an element for each. */
export function vertexOf(context: Lowering, position: Position, node: Expression, vertex: Expression): Expression {
  const flattened = flatteningOf(context, node);
  return flattened
    ? standIn(context, node, elementType(node.type), { parts: flattened.parts, vertex })
    : element(position, node, vertex);
}

/** A member or an element, of any value. */
export function partOf(context: Lowering, position: Position, node: Expression, index: number): Expression {
  const { type } = node;
  const flattened = flatteningOf(context, node);
  if (flattened === undefined)
    return type.kind === TypeKind.Struct ? field(position, node, index) : element(position, node, index);
  const { parts, vertex, rows } = flattened;
  if (rows !== undefined) return indexRows(context, position, type, rows, int(position, index));
  if (vertex === "open") return vertexOf(context, position, node, int(position, index));
  const part = parts[index];
  if ("kind" in part) return loweredValue(position, part);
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
export function elementOf(context: Lowering, position: Position, node: Expression, index: Expression): Expression {
  const { vertex, rows } = flatteningOf(context, node) ?? {};
  if (rows !== undefined) return indexRows(context, position, node.type, rows, index);
  if (vertex === "open" && node.qualifier.storage === Storage.Out) {
    return vertexOf(context, position, node, index);
  }
  const value = integerValue(index);
  const indexer =
    value === undefined && !hasEffects(index)
      ? context.indexers.get(flatteningOf(context, node)?.parts ?? NONE)
      : undefined;
  if (indexer !== undefined)
    return partOf(context, position, standIn(context, node, node.type, { parts: [indexer(index)], vertex }), 0);
  return value === undefined
    ? buildIndex(position, gather(context, node, node.type), index)
    : partOf(context, position, node, value);
}

/** The same, but a part of a constant is a constant. */
export function foldedPart(context: Lowering, position: Position, node: Expression, index: number): Expression {
  if (node.kind !== NodeKind.Constant) return partOf(context, position, node, index);
  return node.type.kind === TypeKind.Struct
    ? buildMember(position, node, node.type, index)
    : buildIndex(position, node, int(position, index));
}

function partCount(type: Type): number {
  return type.kind === TypeKind.Struct ? type.members.length : elementCount(type);
}

/** `left = right`, where either may be flattened. */
export function copyParts(context: Lowering, position: Position, left: Expression, right: Expression): Expression {
  const steps = new Steps(position);
  if (left.type.kind === TypeKind.Array) requireSpellable(context, position, left.type);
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
  const isReadInPlace = right.kind === NodeKind.Variable || right.type.basic === Basic.Block;
  const source = hasOnePart(right.type)
    ? right
    : isReadInPlace
      ? steps.stablePlace(right)
      : steps.save("flattenTemp", right);
  copy(stableTarget(context, steps, left), source, true);
  return steps.finish();
}

function stableTarget(context: Lowering, steps: Steps, node: Expression): Expression {
  const { parts, vertex } = flatteningOf(context, node) ?? {};
  if (parts === undefined || vertex === undefined || vertex === "open") return steps.stablePlace(node);
  return standIn(context, node, node.type, { parts, vertex: steps.stable(vertex) });
}

function hasOnePart(type: Type): boolean {
  if (type.kind === TypeKind.Struct) return type.members.length === 1 && hasOnePart(type.members[0].type);
  return type.kind !== TypeKind.Array || (type.length.count === 1 && hasOnePart(type.element));
}

/** The parts of a flattened value or of a block, put together in a variable of the type. */
export function gather(context: Lowering, node: Expression, type: Type): Expression {
  const position = node.position || context.frame.node?.position || NOWHERE;
  const steps = new Steps(position);
  const whole = steps.temporary("aggShadow", type);
  if (holdsResource(context, type)) context.needsLegalization = true;
  steps.add(copyParts(context, position, whole, node));
  return steps.joinedByCommas(whole);
}

/** The value as one of the type, and in one piece. */
export function wholeOf(context: Lowering, node: Expression, type: Type, destination = TEMPORARY): Expression {
  if (isFlattened(context, node)) return gather(context, node, type);
  return node.type === type
    ? node
    : (convertTo(context, node, { type, qualifier: destination }) ?? toType(context, node, type));
}
