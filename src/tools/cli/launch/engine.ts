// Sets V8 up for a run of about a tenth of a second, in which its defaults cost more than they save.

import type * as V8 from "node:v8";
import type { Workload } from "./workload.ts";

const COMMON = [
  // Threads are slower to wake than a small heap is to collect.
  "--no-parallel-scavenge",
  // It would put a note behind each new object, to learn what the run is too short to use.
  "--no-allocation-site-pretenuring",
  // Most patterns are tried on a few words, and are quicker to interpret than to compile.
  "--regexp-tier-up-ticks=50",
  "--no-regexp-peephole-optimization",
];

const BY_BUDGETS = [
  // The optimizer waits for a long compile, and does not wait anew each time an inline cache changes.
  "--interrupt-budget=2000000",
  "--no-reset-interrupt-on-ic-update",
  // So does the profiling of a function that runs only a few times.
  "--interrupt-budget-factor-for-feedback-allocation=16",
];

/** Later versions count calls, and have a second optimizer to hold back. */
const BY_COUNTS = [
  "--invocation-count-for-maglev=6000",
  "--invocation-count-for-maglev-osr=1500",
  "--invocation-count-for-turbofan=60000",
  "--invocation-count-for-osr=10000",
];

/**
 * For Node 20, 22, 24 and 26. V8 complains of a flag that it lacks, so another version is left alone. A shader of fewer
 * bytes is compiled before the flags have saved what it costs to set them.
 */
const TUNINGS: readonly (readonly [v8: string, leastBytes: number, flags: readonly string[]])[] = [
  ["11.3.", 8000, BY_BUDGETS],
  ["12.4.", 8000, BY_COUNTS],
  ["13.6.", 40_000, BY_COUNTS],
  ["14.6.", 40_000, BY_COUNTS],
];

/** Tells whether it did. */
export function tuneForOneShader({ shaderBytes, isPlainGlsl }: Workload): boolean {
  for (const [v8, leastBytes, flags] of TUNINGS) {
    if (shaderBytes <= leastBytes || !process.versions.v8.startsWith(v8)) continue;
    // The tree lives until the end, and each collection would copy it. But new memory costs too, and GLSL needs least.
    const growth = flags === BY_BUDGETS ? [`--semi-space-growth-factor=${isPlainGlsl ? 4 : 12}`] : [];
    flagSetter().setFlagsFromString([...flags, ...growth, ...COMMON].join(" "));
    return true;
  }
  return false;
}

/** Loading "node:v8" takes 8 ms. Up to Node 22 there is also a deprecated way to the same function. */
function flagSetter(): Pick<typeof V8, "setFlagsFromString"> {
  const { noDeprecation } = process;
  try {
    process.noDeprecation = true;
    const binding = Reflect.get(process, "binding")("v8");
    process.noDeprecation = noDeprecation;
    return binding;
  } catch {
    return require("node:v8");
  }
}
