// The counters of structured buffers. Each is a block of its own, which goes wherever its buffer goes.

import { buildIndex } from "../../../../core/semantics/access.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { variableNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Steps, store } from "./build.ts";
import { unset } from "./composites.ts";
import type { Lowering } from "./state.ts";

/** Undefined for a buffer that has come by way of a struct's member or a function's result. */
function findCounter(context: Lowering, position: Position, buffer: Expression): Expression | undefined {
  if (buffer.kind === NodeKind.Index) {
    const counters = findCounter(context, position, buffer.base);
    return counters && buildIndex(position, counters, buffer.index);
  }
  const counter = buffer.kind === NodeKind.Variable ? context.buffers.counters.get(buffer.variable) : undefined;
  if (counter === undefined) return undefined;
  context.buffers.usedCounters.add(counter);
  return variableNode(position, counter);
}

export function counterOf(context: Lowering, position: Position, buffer: Expression): Expression {
  const message = "the counter of a buffer is lost in a struct, a local array or a function's result";
  return findCounter(context, position, buffer) ?? context.diagnostics.fatal(position, "unsupported", message);
}

/** The callee may have no use for it, so a lost one is left for legalizing to report. */
export function counterArgument(context: Lowering, position: Position, buffer: Expression): Expression {
  return findCounter(context, position, buffer) ?? unset(context, position, context.buffers.counterType("@count"));
}

/** `assignment` gives `left` the buffer `right`. */
export function withCounterAssigned(
  context: Lowering,
  position: Position,
  assignment: Expression,
  left: Expression,
  right: Expression,
): Expression {
  const target = findCounter(context, position, left);
  if (target === undefined) return assignment;
  const steps = new Steps(position);
  steps.add(store(position, target, counterArgument(context, position, right)));
  return steps.yielding(assignment);
}
