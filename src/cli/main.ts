// The command, as a function.

import { runGlslang } from "./glslang/index.ts";
import type { Io } from "./io.ts";

export type { Io, Stream } from "./io.ts";

/** Returns the exit status. It never ends the process, and keeps nothing from one call to the next. */
export function main(args: readonly string[], io: Io): number {
  return runGlslang(args.slice(1), io);
}
