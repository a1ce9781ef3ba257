// Copying to and from the system values whose form in SPIR-V is not the one that HLSL declares.

import { accessRoot, buildSwizzle } from "../../../../core/semantics/access.ts";
import { NOWHERE, type Position } from "../../../../core/source/sources.ts";
import { Stage } from "../../../../core/source/stage.ts";
import { binaryNode, constructNode, unaryNode, variableNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { type Variable, variable } from "../../../../core/tree/symbols.ts";
import { isIntegral } from "../../../../core/types/basic.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import { isArrayedPerVertex } from "../../../../core/types/locations.ts";
import { roundUp } from "../../../../core/types/packing.ts";
import {
  Flag,
  hasFlag,
  Memory,
  Precision,
  qualifier,
  Storage,
  TEMPORARY,
  withFlags,
} from "../../../../core/types/qualifier.ts";
import { componentCount, elementCount, sameType } from "../../../../core/types/queries.ts";
import { arrayLength, arrayType, FLOAT, type Type, TypeKind } from "../../../../core/types/type.ts";
import { assign } from "./assignments.ts";
import { element, float, Steps, store } from "./build.ts";
import { copyParts } from "./flattened.ts";
import { applyBinary } from "./operators.ts";
import type { Lowering } from "./state.ts";

/** `left = right` for values that are not flattened, of which one may be an input or an output. */
export function copyAcrossInterface(
  context: Lowering,
  position: Position,
  left: Expression,
  right: Expression,
): Expression[] {
  const { options, stage } = context;
  const isOutput = left.qualifier.storage === Storage.Out;
  const external = isOutput ? left : right;
  const root = accessRoot(external);
  if (root.kind === NodeKind.Variable && stage.distances.has(root.variable)) {
    return [copyDistances(context, position, root.variable, external, isOutput ? right : left)];
  }
  if (isOutput && left.qualifier.builtIn === "Position" && options.invertsY) {
    return [
      withComponent(position, left, right, "@position", 1, (y) => unaryNode(position, y.type, Operator.Negate, y)),
    ];
  }
  const start = right.kind === NodeKind.Variable ? stage.drawIndices.get(right.variable) : undefined;
  if (start !== undefined) {
    const own = applyBinary(
      context,
      position,
      Operator.Subtract,
      right,
      builtInInput(context, position, start, right.type),
    );
    return [assign(context, position, Operator.Assign, left, own)];
  }
  if (right.qualifier.builtIn === "FragCoord" && options.hasDirectXPositionW) {
    return [withReciprocalW(context, position, left, right)];
  }
  const isOrdinaryArray = external.qualifier.builtIn === undefined && external.type.kind === TypeKind.Array;
  // An array of bools is one of integers outside.
  if (isOrdinaryArray && left.type.basic !== right.type.basic) return [copyParts(context, position, left, right)];
  if (
    external.qualifier.builtIn === undefined ||
    external.type.kind !== TypeKind.Array ||
    (sameType(left.type, right.type) && !(isOutput && hasFlag(left.qualifier, Flag.Patch)))
  ) {
    return [assign(context, position, Operator.Assign, left, right)];
  }
  // The tessellation levels and the coverage are arrays of fixed lengths, whatever was declared.
  const lengthOf = ({ type }: Expression): number => (type.kind === TypeKind.Array ? type.length.count : 1);
  const at = (node: Expression, i: number): Expression =>
    node.type.kind === TypeKind.Array ? element(position, node, i) : node;
  return Array.from({ length: Math.min(lengthOf(left), lengthOf(right)) }, (_, i) =>
    assign(context, position, Operator.Assign, at(left, i), at(right, i)),
  );
}

/** glslang has one form for a parameter, and another for a member. */
function withReciprocalW(context: Lowering, position: Position, left: Expression, right: Expression): Expression {
  const reciprocal = (w: Expression): Expression =>
    binaryNode(position, w.type, Operator.Divide, float(position, 1), w);
  if (left.kind !== NodeKind.Variable) return withComponent(position, left, right, "@fragcoord", 3, reciprocal);
  const w = element(position, right, 3);
  w.qualifier = TEMPORARY;
  const parts = [buildSwizzle(position, right, [0, 1, 2]), reciprocal(w)];
  return assign(context, position, Operator.Assign, left, constructNode(position, right.type, parts));
}

/** Copies a vector, changing one component on the way. */
function withComponent(
  position: Position,
  left: Expression,
  right: Expression,
  name: string,
  index: number,
  change: (old: Expression) => Expression,
): Expression {
  const steps = new Steps(position);
  const copy = steps.save(name, right);
  const [target, old] = [element(position, copy, index), element(position, copy, index)];
  // glslang's tree shows the components of an input's copy as inputs.
  if (right.qualifier.storage === Storage.In) target.qualifier = old.qualifier = right.qualifier;
  steps.add(store(position, target, change(old)));
  steps.add(store(position, left, copy));
  return steps.finish(undefined, NOWHERE);
}

/** All the clip distances of a stage, whatever their semantics, are one array of floats. So are the cull distances. */
function copyDistances(
  context: Lowering,
  position: Position,
  declared: Variable,
  external: Expression,
  internal: Expression,
): Expression {
  const { start, merged } = mergedDistances(context, declared);
  const steps = new Steps(position);
  const copy = (outer: Expression, inner: Expression): void =>
    steps.add(
      declared.qualifier.storage === Storage.Out
        ? assign(context, position, Operator.Assign, outer, inner)
        : assign(context, position, Operator.Assign, inner, outer),
    );
  const scalarsOf = (node: Expression): Expression[] =>
    node.type.kind === TypeKind.Scalar
      ? [node]
      : Array.from({ length: elementCount(node.type) }, (_, i) => scalarsOf(element(position, node, i))).flat();
  const copyScalars = (array: Expression, value: Expression): void => {
    for (const [i, scalar] of scalarsOf(value).entries()) copy(element(position, array, start + i), scalar);
  };

  const whole = variableNode(NOWHERE, merged);
  const value = internal.kind === NodeKind.Call ? steps.save("flattenTemp", internal) : internal;
  if (sameType(merged.type, value.type)) copy(whole, value);
  else if (external.kind === NodeKind.Index) copyScalars(element(position, whole, external.index), value);
  else if (!isPerVertex(context, declared)) copyScalars(whole, value);
  else
    for (let i = 0; i < elementCount(value.type); i++)
      copyScalars(element(position, whole, i), element(position, value, i));
  return steps.finish(undefined, NOWHERE);
}

function isPerVertex({ module }: Lowering, { type, qualifier }: Variable): boolean {
  return type.kind === TypeKind.Array && isArrayedPerVertex(qualifier, module.stage);
}

/** The array that a declared distance is part of, and where in it that starts. */
function mergedDistances(context: Lowering, declared: Variable): { start: number; merged: Variable } {
  const { stage, module } = context;
  const { type, qualifier, precision, position } = declared;
  let { name } = declared;
  const key = builtInKey(qualifier.storage, qualifier.builtIn);
  const sizes: number[] = [];
  for (const [other, index] of stage.distances) {
    const own = other.type.kind === TypeKind.Array && isPerVertex(context, other) ? other.type.element : other.type;
    if (builtInKey(other.qualifier.storage, other.qualifier.builtIn) !== key) continue;
    sizes[index] = componentCount(own);
    // As in glslang, the last member of a struct names them all.
    if (other.name.includes(".")) name = other.name;
  }
  // In glslang, what does not fit in the rest of a register of four starts the next one.
  let start = 0;
  let end = 0;
  sizes.forEach((size, index) => {
    const from = (end % 4) + size > 4 && context.quirks.padsDistances ? roundUp(end, 4) : end;
    if (index === stage.distances.get(declared)) start = from;
    end = from + size;
  });
  let merged = stage.builtIns.get(key);
  if (merged === undefined) {
    const floats: Type = arrayType(FLOAT, arrayLength(end));
    merged = variable(
      name,
      type.kind === TypeKind.Array && isPerVertex(context, declared) ? arrayType(floats, type.length) : floats,
      qualifier,
      precision,
      position,
    );
    stage.builtIns.set(key, merged);
    module.globals.push(merged);
  }
  return { start, merged };
}

/** Whether it is one vertex's system value, of a kind that is not stored as it is given. */
export function isRewrittenOnOutput({ options, stage }: Lowering, target: Expression): boolean {
  if (target.kind !== NodeKind.Index || target.base.kind !== NodeKind.Variable) return false;
  return (
    stage.distances.has(target.base.variable) || (target.qualifier.builtIn === "Position" && options.invertsY === true)
  );
}

export function builtInKey(storage: Storage, builtIn: BuiltInName | undefined): string {
  return `${storage} ${builtIn}`;
}

/** An input that a function stands for. It is no global of the module, so only code that is reached declares it. */
export function builtInInput(context: Lowering, position: Position, builtIn: BuiltInName, type: Type): Expression {
  const flags = context.module.stage === Stage.Fragment && isIntegral(type.basic) ? Flag.Flat : Flag.None;
  const key = builtInKey(Storage.In, builtIn);
  const input =
    context.stage.builtIns.get(key) ??
    context.keyed.get(key + flags) ??
    variable(`@gl_${builtIn}`, type, qualifier(Storage.In, flags, Memory.None, builtIn), Precision.None, position);
  if (!context.stage.builtIns.has(key)) context.keyed.set(key + flags, input);
  context.stage.builtIns.set(key, input);
  const node = variableNode(position, input);
  // glslang's tree does not show that it is flat, though its SPIR-V does.
  node.qualifier = withFlags(node.qualifier, Flag.None);
  return node;
}
