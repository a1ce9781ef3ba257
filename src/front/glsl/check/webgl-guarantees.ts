// What WebGL defines and GLSL ES leaves open, written into the tree so that every target does the same: an `out`
// parameter starts at zero, an index is clamped to its array, and a fetch outside a texture gives zero.
// Variables start at zero too: see `initializeAsWebGl`.

import { intrinsicNamed } from "../../../core/intrinsics/index.ts";
import { constructNumeric } from "../../../core/semantics/construct.ts";
import type { Position } from "../../../core/source/sources.ts";
import {
  assignNode,
  binaryNode,
  compoundNode,
  conditionalNode,
  constantNode,
  intrinsicNode,
  sequenceNode,
  variableNode,
} from "../../../core/tree/build.ts";
import {
  type Expression,
  type FunctionNode,
  type IndexNode,
  type IntrinsicNode,
  NodeKind,
  type Statement,
} from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { type Variable, variable } from "../../../core/tree/symbols.ts";
import { walk } from "../../../core/tree/walk.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Precision, Storage, TEMPORARY } from "../../../core/types/qualifier.ts";
import { elementCount } from "../../../core/types/queries.ts";
import { BOOL, INT, type Type, TypeKind, UINT, UNSIZED, vectorType } from "../../../core/types/type.ts";
import type { Context } from "./context.ts";
import { zeroValue } from "./initializers.ts";
import { counterRange, type Range, rangeOf } from "./ranges.ts";

/** Call it on a unit without errors. */
export function addWebGlGuarantees(context: Context): void {
  const counters = new Map<Variable, Range>();
  for (const item of context.module.items) {
    if (item.kind === NodeKind.Function) zeroOutParameters(context, item);
    walk(item, (node) => {
      if (node.kind === NodeKind.Index && node.index.kind !== NodeKind.Constant) clampIndex(context, node, counters);
      const counted = node.kind === NodeKind.Sequence ? counterRange(node) : undefined;
      if (counted !== undefined) counters.set(counted.counter, counted.range);
    });
  }
}

function zeroOutParameters(context: Context, definition: FunctionNode): void {
  const clearing = definition.parameters
    .filter(({ qualifier }) => qualifier.storage === Storage.ParameterOut)
    .map((parameter) => assign(parameter, zeroValue(context, parameter)));
  if (clearing.length === 0) return;
  definition.body ??= sequenceNode(definition.position, []);
  definition.body.statements.unshift(...clearing);
}

function clampIndex({ options }: Context, node: IndexNode, counters: ReadonlyMap<Variable, Range>): void {
  const { base, index, position } = node;
  const range = rangeOf(index, counters);
  let count = elementCount(base.type);
  if (base.type.kind === TypeKind.Array && count === UNSIZED) {
    // Only gl_FragData gets here. It is as long as its uses make it.
    const { length } = base.type;
    count = Math.max(Math.min(options.resources.MaxDrawBuffers, (range?.[1] ?? Infinity) + 1), 1);
    length.implicitCount = Math.max(length.implicitCount, count);
  }
  if (range !== undefined && range[0] >= 0 && range[1] < count) return;
  const bound = (value: number): Expression => constantNode(position, index.type, [value]);
  node.index = call(position, index.type, "clamp", index, bound(0), bound(count - 1));
}

/** `texelFetch(map, at, level)` becomes `at` and `level` within the texture `? texelFetch(...) : vec4(0)`. */
export function guardFetch(fetch: IntrinsicNode): Expression {
  const { args, position, type } = fetch;
  const steps: Statement[] = [];
  /** Lets an argument be read several times, and evaluated once. */
  const share = (i: number, name: string): (() => Expression) => {
    const given = args[i];
    if (given.kind === NodeKind.Constant) return () => constantNode(position, given.type, given.value);
    const copy = variable(name, given.type, TEMPORARY, Precision.High, position);
    steps.push(assign(copy, given));
    args[i] = variableNode(position, copy);
    return () => variableNode(position, copy);
  };
  const [sampler, { type: placeType }, givenLevel] = args;
  const offset = args.at(3);
  const place = share(1, "texel");
  const level = share(2, "level");

  // As unsigned numbers, those below zero are too large.
  const unsigned = (value: Expression): Expression =>
    constructNumeric(position, value.type === INT ? UINT : vectorType(Basic.Uint, value.type.size), [value]);
  let moved = place();
  if (offset?.kind === NodeKind.Constant) {
    // The layer of an array has no offset.
    const shift = constantNode(position, placeType, [...offset.value, 0].slice(0, placeType.size));
    moved = binaryNode(position, placeType, Operator.Add, moved, shift);
  }
  const size = call(position, placeType, "textureSize", sampler, level());
  const below = call(position, vectorType(Basic.Bool, placeType.size), "lessThan", unsigned(moved), unsigned(size));
  let isInside: Expression = call(position, BOOL, "all", below);
  if (givenLevel.kind !== NodeKind.Constant || givenLevel.value[0] !== 0) {
    const levels = call(position, INT, "textureQueryLevels", sampler);
    const hasLevel = binaryNode(position, BOOL, Operator.Less, unsigned(level()), unsigned(levels));
    isInside = binaryNode(position, BOOL, Operator.LogicalAnd, hasLevel, isInside);
  }
  const result = conditionalNode(position, type, isInside, fetch, constantNode(position, type, [0, 0, 0, 0]));
  result.precision = fetch.precision;
  return Object.assign(compoundNode(position, type, [...steps, result]), { precision: fetch.precision });
}

function assign(target: Variable, value: Expression): Expression {
  return assignNode(target.position, target.type, Operator.Assign, variableNode(target.position, target), value);
}

function call(position: Position, type: Type, name: string, ...args: Expression[]): Expression {
  return intrinsicNode(position, type, intrinsicNamed(name), args);
}
