// Sets V8 up for a compile of about a tenth of a second, for which its optimizer costs more than it saves.

import type * as V8 from "node:v8";

/** With this budget the optimizer waits for a long compile. Threads are slower to wake than a small heap is to collect. */
const FLAGS = "--interrupt-budget=2000000 --no-parallel-scavenge";

export function tuneForOneShader(): void {
  // The flags are those of Node 20's V8, and another V8 would complain of them.
  if (process.versions.v8.startsWith("11.3.")) flagSetter().setFlagsFromString(FLAGS);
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
