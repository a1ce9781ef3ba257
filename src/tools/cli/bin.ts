// The executable: loads the bundled command through the code cache, and runs it on the process's own streams.

import { basename, join } from "node:path";
import { CodeCache } from "./launch/code-cache.ts";
import { tuneForOneShader } from "./launch/engine.ts";
import { loadCommand } from "./launch/parts.ts";
import { streamOf, USES_NODE_STREAMS } from "./launch/streams.ts";
import { guessWorkload } from "./launch/workload.ts";
import type * as Command from "./main.ts";
import { Status } from "./shared/io.ts";

/** Of cli.cjs. The build puts them in. */
declare const BUNDLE_HASH: string;
declare const PART_OFFSETS: readonly number[];

/** The drop-in that this launcher is for, which the build puts in; empty for `shadewright` itself. */
declare const DROP_IN: string;

/** A link that has the name of another compiler stands in for it. */
function dropInFor(path: string): string[] {
  const name = /^(glslang|glslc|dxc|slangc)(Validator)?$/.exec(basename(path))?.[1] ?? DROP_IN;
  return name === "" ? [] : [name];
}

function workingFolder(): string {
  try {
    return process.cwd();
  } catch {
    streamOf(2).write("shadewright: error: the working folder no longer exists\n");
    return process.exit(Status.Usage);
  }
}

const args = [...dropInFor(process.argv[1]), ...process.argv.slice(2)];
const workload = guessWorkload(args);
// V8 refuses bytecode that was made under other flags.
const kind = tuneForOneShader(workload.shaderBytes) ? `${workload.kind}.tuned` : workload.kind;

const cache = new CodeCache({ path: join(__dirname, "cli.cjs"), hash: BUNDLE_HASH, offsets: PART_OFFSETS }, kind);
const command = loadCommand((index) => cache.partAt(index)) as typeof Command;
const io = { cwd: workingFolder(), stdout: streamOf(1), stderr: streamOf(2), signal: { aborted: false } };
const outcome = command.main(args, io);
if (typeof outcome === "number") {
  end(outcome);
  // Node would first collect garbage and take its heap apart. Only the server has more to do.
  if (!USES_NODE_STREAMS && args[0] !== "lsp") process.exit();
} else outcome.then(end);

function end(status: number): void {
  process.exitCode = status;
  if (status === Status.Success && args.slice(1).some((word) => !word.startsWith("-"))) cache.save();
}
