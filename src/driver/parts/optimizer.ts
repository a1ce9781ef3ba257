// The optimizer, as a part of the driver.

import { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE } from "../../core/source/sources.ts";
import type { Module } from "../../core/tree/module.ts";
import { type EmitOptions, emitSpirv } from "../../middle/emit/index.ts";
import { optimizeForeign, optimizeSpirv, type Plan } from "../../middle/opt/index.ts";

/** Throws `InvalidSpirvError` for what cannot be read or legalized. */
export function optimizeBinary(binary: Uint32Array | Uint8Array, plan: Omit<Plan, "legalize">): Uint32Array {
  return optimizeForeign(binary, plan);
}

/** `words` is what `options` made of the entry points. Undefined, with errors, if it cannot be legalized. */
export function optimizeStage(
  entryPoints: readonly Module[],
  words: Uint32Array,
  options: EmitOptions,
  plan: Plan,
  diagnostics: Diagnostics,
): Uint32Array | undefined {
  const { spirv, violations } = optimizeSpirv(words, plan);
  if (violations.length === 0) return spirv;
  // Only a violation needs positions, so the work is done again with them.
  const marked = emitSpirv(entryPoints, { ...options, marksPositions: true }, new Diagnostics()) ?? words;
  const placed = optimizeSpirv(marked, { ...plan, stripDebug: false }).violations;
  const reported = new Set<string>();
  for (const { culprit, message, hint, isFatal } of placed.length > 0 ? placed : violations) {
    const position = culprit.line?.line ?? NOWHERE;
    if (reported.has(position + message)) continue;
    reported.add(position + message);
    diagnostics[isFatal ? "error" : "warn"](position, "cannot-legalize", message, { hint });
  }
  return violations.some(({ isFatal }) => isFatal) ? undefined : spirv;
}
