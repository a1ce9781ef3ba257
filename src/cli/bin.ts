// The executable: loads the bundled command through the code cache, and runs it on the process's own streams.

import { readFileSync, statSync, writeSync } from "node:fs";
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

/** Below this many bytes, a compile is over before V8 thinks of optimizing it. */
const LARGE_INPUT = 8000;

function isLarge(word: string): boolean {
  try {
    return !word.startsWith("-") && (statSync(word, { throwIfNoEntry: false })?.size ?? 0) > LARGE_INPUT;
  } catch {
    return false;
  }
}

/** V8's optimizer costs a compile of a tenth of a second more than it saves. With this budget it waits for a long one. */
function putOffOptimizing(): void {
  // The flag is that of Node 20's V8, and another V8 would complain of it.
  if (process.versions.v8.startsWith("11.3.")) require("node:v8").setFlagsFromString("--interrupt-budget=2000000");
}

const args = [...dropInFor(process.argv[1]), ...process.argv.slice(2)];
const hasLargeInput = args.some((word, i) => args[i - 1] !== "-o" && isLarge(word));
if (hasLargeInput && !args.some((word) => word.startsWith("--out-dir"))) putOffOptimizing();

/** Runs that use different parts of the compiler have different caches, so that none loads what it does not use. */
const kindOfWork = [
  /^[a-z]{3,10}$/.test(args[0]) ? args[0] : "other",
  args.some((word) => (/hlsl|slang$/i.test(word) && word !== "glslang") || (word === "-D" && args[0] === "glslang"))
    ? "hlsl"
    : "glsl",
  args.some((word) => /^(-[Og]|--wgsl)|\.wgsl$/.test(word)) ? "more" : "plain",
  hasLargeInput ? "large" : "small",
].join(".");

const filename = join(__dirname, "cli.cjs");
// It is all ASCII, and Latin-1 is the quickest way to read that.
const source = readFileSync(filename, "latin1");
const cached = new CachedScript(filename, source, BUNDLE_HASH, kindOfWork);
const command: typeof Command = cached.script.runInThisContext()({}, require);
const io = { cwd: process.cwd(), stdout: streamOf(1), stderr: streamOf(2), signal: { aborted: false } };
const outcome = command.main(args, io);
if (typeof outcome === "number") end(outcome);
else outcome.then(end);

function end(status: number): void {
  process.exitCode = status;
  if (status === Status.Success && args.slice(1).some((word) => !word.startsWith("-"))) cached.save();
}
