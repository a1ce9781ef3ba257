// Placing atomic counters in their buffers: GLSL 4.60, 4.4.6.

import type { Position } from "../../../core/source/sources.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { type Layout, UNSET } from "../../../core/types/layout.ts";
import { withLayout } from "../../../core/types/qualifier.ts";
import { flatLength } from "../../../core/types/queries.ts";
import { requireLengths } from "./arrays.ts";
import type { Context } from "./context.ts";

const COUNTER_BYTES = 4;

function checkBinding({ options, diagnostics }: Context, position: Position, binding: number): boolean {
  const count = options.resources.MaxAtomicCounterBindings;
  if (binding < count) return true;
  diagnostics.error(position, "resource-limit", `the binding of an atomic counter must be below ${count}`);
  return false;
}

/** `layout(binding = b, offset = o) uniform atomic_uint;` */
export function setCounterOffset(context: Context, position: Position, { binding, offset }: Layout): void {
  if (checkBinding(context, position, binding) && offset !== UNSET)
    context.slots.nextCounterOffsets.set(binding, offset);
}

export function placeAtomicCounter(context: Context, counter: Variable): void {
  const { diagnostics, slots } = context;
  const { position, type, qualifier } = counter;
  const { binding } = qualifier.layout;
  if (binding === UNSET || !checkBinding(context, position, binding)) return;
  const offset =
    qualifier.layout.offset === UNSET ? (slots.nextCounterOffsets.get(binding) ?? 0) : qualifier.layout.offset;
  if (offset % COUNTER_BYTES !== 0) {
    diagnostics.error(position, "bad-layout", `the offset of an atomic counter must be a multiple of ${COUNTER_BYTES}`);
  }
  requireLengths(context, position, type);
  const size = COUNTER_BYTES * (flatLength(type) || 1);
  const taken = slots.atomicCounters.claim(binding, offset, size);
  if (taken !== undefined)
    diagnostics.error(position, "layout-conflict", `another atomic counter has the offset ${taken}`);
  slots.nextCounterOffsets.set(binding, offset + size);
  counter.qualifier = withLayout(qualifier, { offset });
}
