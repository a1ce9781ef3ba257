// Atomics on `inout` parameters. A copy would not be atomic, so each such call gets an instance of the function in
// which the parameter's name stands for the argument itself.

import { accessRoot } from "../../../core/semantics/access.ts";
import type { Position } from "../../../core/source/sources.ts";
import { variableNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { variable } from "../../../core/tree/symbols.ts";
import { GLOBAL, isOutputParameter, Precision, Storage } from "../../../core/types/qualifier.ts";
import { TypeKind } from "../../../core/types/type.ts";
import { Steps, store } from "../lower/build.ts";
import type { Context } from "./context.ts";
import { isSameObject } from "./conversions.ts";
import type { HlslFunction } from "./scope.ts";

/** Whether other threads can see it: it is `groupshared`, or is reached through a buffer or a pointer. */
export function isShared(context: Context, node: Expression): boolean {
  if (node.type.kind === TypeKind.Reference || context.buffers.traitsOf(node.type)?.isWritable) return true;
  return "base" in node ? isShared(context, node.base) : node.qualifier.storage === Storage.Shared;
}

/** Notes the parameter that the target of an atomic is part of, if there is one. */
export function noteAtomic({ atomicParameters }: Context, target: Expression): void {
  const root = accessRoot(target);
  if (root.kind === NodeKind.Variable && isOutputParameter(root.qualifier)) atomicParameters.add(root.variable);
}

/** Undefined if the call is an ordinary one. Otherwise `call` makes that of the instance, with the other arguments. */
export function callByReference(
  context: Context,
  position: Position,
  { variables, instantiate }: HlslFunction,
  args: readonly Expression[],
  call: (instance: HlslFunction, rest: Expression[]) => Expression,
): Expression | undefined {
  const steps = new Steps(position);
  const places = args.map((argument, i) => {
    if (!context.atomicParameters.has(variables[i])) return undefined;
    noteAtomic(context, argument);
    const root = accessRoot(argument);
    const isGlobal = root.kind === NodeKind.Variable && context.module.globals.includes(root.variable);
    const fits = isGlobal && isShared(context, argument) && isSameObject(argument.type, variables[i].type);
    return fits ? withStaticIndices(steps, argument) : undefined;
  });
  const instance = places.some((place) => place !== undefined) ? instantiate?.(places) : undefined;
  const rest = args.filter((_, i) => places[i] === undefined);
  return instance && steps.yielding(call(instance, rest));
}

/** The same place, as another function can name it. */
function withStaticIndices(steps: Steps, place: Expression): Expression {
  if (!("base" in place)) return place;
  const base = withStaticIndices(steps, place.base);
  if (place.kind !== NodeKind.Index || place.index.kind === NodeKind.Constant) return { ...place, base };
  const { position, type } = place.index;
  const index = variableNode(position, variable("@index", type, GLOBAL, Precision.None, position));
  steps.add(store(position, index, place.index));
  return { ...place, base, index };
}
