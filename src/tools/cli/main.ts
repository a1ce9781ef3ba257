// The command, as a function.

import { runOwn } from "./dispatch.ts";
import { runDxc } from "./dxc/index.ts";
import { runGlslang } from "./glslang/index.ts";
import { runGlslc } from "./glslc/index.ts";
import { complaintOf, type Io, Status } from "./shared/io.ts";
import { runSlangc } from "./slangc/index.ts";

export type { Io, Stream } from "./shared/io.ts";

const DROP_INS = new Map([
  ["glslang", runGlslang],
  ["glslc", runGlslc],
  ["dxc", runDxc],
  ["slangc", runSlangc],
]);

/** Returns the exit status. It never ends the process, and keeps nothing from one call to the next. */
export function main(args: readonly string[], io: Io & Required<Pick<Io, "signal">>): number | Promise<number>;
/** With `--out-dir` or `--watch` the status comes as a promise, which the form with a `signal` declares. */
export function main(args: readonly string[], io: Io): number;
export function main(args: readonly string[], io: Io): number | Promise<number> {
  try {
    const status = dispatch(args, io);
    return typeof status === "number" ? status : status.catch((error) => fail(error, io));
  } catch (error) {
    return fail(error, io);
  }
}

function fail(error: unknown, io: Io): Status {
  io.stderr.write(`${complaintOf(error)}\n`);
  return Status.Usage;
}

function dispatch(args: readonly string[], io: Io): Status | Promise<Status> {
  const asksForHelp = ["help", "--help", "-h"].includes(args[0]);
  const [name, ...words] = asksForHelp ? [args[1], "--help"] : args;
  const dropIn = DROP_INS.get(name);
  return dropIn === undefined ? runOwn(args, io) : dropIn(words, io);
}
