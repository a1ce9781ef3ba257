// Sets V8 up for a run of about a tenth of a second, in which its defaults cost more than they save.

import type * as V8 from "node:v8";

const FLAGS = [
  // The optimizer waits for a long compile, and does not wait anew each time an inline cache changes.
  "--interrupt-budget=2000000",
  "--no-reset-interrupt-on-ic-update",
  // So does the profiling of a function that runs only a few times.
  "--interrupt-budget-factor-for-feedback-allocation=16",
  // Threads are slower to wake than a small heap is to collect.
  "--no-parallel-scavenge",
  // The tree lives until the end, and each collection would copy it.
  "--semi-space-growth-factor=4",
  // Most patterns are tried on a few words, and are quicker to interpret than to compile.
  "--regexp-tier-up-ticks=50",
  "--no-regexp-peephole-optimization",
];

export function tuneForOneShader(): void {
  // The flags are those of Node 20's V8, and another V8 would complain of them.
  if (process.versions.v8.startsWith("11.3.")) flagSetter().setFlagsFromString(FLAGS.join(" "));
}

/** Loading "node:v8" takes most of what the flags save. Node 20 also has a deprecated way to the same function. */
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
