// The executable: loads the bundled command through the code cache, and runs it on the process's own streams.

import { readFileSync, writeSync } from "node:fs";
import { basename, join } from "node:path";
import { CachedScript } from "./code-cache.ts";
import { Status, type Stream } from "./io.ts";
import type * as Command from "./main.ts";

/** A hash of cli.cjs, which the build puts in. */
declare const BUNDLE_HASH: string;

/** The drop-in that this launcher is for, which the build puts in; empty for `shadewright` itself. */
declare const DROP_IN: string;

/** A link that has the name of another compiler stands in for it. */
function dropInFor(path: string): string[] {
  const name = /^(glslang|glslc)(Validator)?$/.exec(basename(path))?.[1] ?? DROP_IN;
  return name === "" ? [] : [name];
}

/** Node takes several milliseconds to set up `process.stdout`, so it is used only where consoles need it. */
function streamOf(descriptor: 1 | 2): Stream {
  if (process.platform === "win32") return descriptor === 1 ? process.stdout : process.stderr;
  return {
    write: (chunk) => writeAll(descriptor, typeof chunk === "string" ? Buffer.from(chunk) : chunk),
    get isTTY(): boolean {
      return require("node:tty").isatty(descriptor);
    },
  };
}

function writeAll(descriptor: number, bytes: Uint8Array): void {
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      const code = error instanceof Error && "code" in error ? error.code : undefined;
      // The reader has seen enough, as `head` does.
      if (code === "EPIPE") return;
      if (code !== "EAGAIN") {
        if (descriptor === 1) writeAll(2, Buffer.from(`shadewright: error: cannot write standard output: ${code}\n`));
        process.exit(Status.Usage);
      }
      // The pipe is full: sleep for a millisecond.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

const filename = join(__dirname, "cli.cjs");
const source = `(function (module, require) {${readFileSync(filename, "latin1")}\nreturn module.exports; })`;
const cached = new CachedScript(filename, source, BUNDLE_HASH);
const command: typeof Command = cached.script.runInThisContext()({}, require);
const args = [...dropInFor(process.argv[1]), ...process.argv.slice(2)];
process.exitCode = command.main(args, { cwd: process.cwd(), stdout: streamOf(1), stderr: streamOf(2) });
if (process.exitCode === Status.Success && args.slice(1).some((word) => !word.startsWith("-"))) cached.save();
