// The optimizer, as a part of the driver.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { optimizeForeign, optimizeSpirv, type Plan } from "../../middle/opt/index.ts";
import { isPlainlyLegal } from "../../middle/opt/legalize/survey.ts";
import type { Binary } from "../../spirv/builder/positions.ts";
import type { Generated } from "../interfaces.ts";

/** Throws `InvalidSpirvError` for what cannot be read or legalized. */
export function optimizeBinary(binary: Uint32Array | Uint8Array, plan: Omit<Plan, "legalize">): Uint32Array {
  return optimizeForeign(binary, plan);
}

/** Undefined, with errors, if it cannot be legalized. */
export function optimizeStage(plain: Binary, plan: Plan, diagnostics: Diagnostics): Generated | undefined {
  const legalize = plan.legalize && !isPlainlyLegal(plain.words);
  if (plan.goal === "none" && !plan.stripDebug && !legalize) return plain;
  const { binary, module, violations } = optimizeSpirv(plain, { ...plan, legalize });
  const reported = new Set<string>();
  for (const { culprit, message, hint, isFatal } of violations) {
    if (reported.has(culprit.position + message)) continue;
    reported.add(culprit.position + message);
    diagnostics[isFatal ? "error" : "warn"](culprit.position, "cannot-legalize", message, { hint });
  }
  if (violations.some(({ isFatal }) => isFatal)) return undefined;
  return { words: binary.words, positions: binary.positions, ir: module };
}
