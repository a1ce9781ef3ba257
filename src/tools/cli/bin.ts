// The executable: loads the bundled command through the code cache. It has no cache itself, so it does little else.

import { basename, join } from "node:path";
import { CodeCache } from "./launch/code-cache.ts";
import { tuneForOneShader } from "./launch/engine.ts";
import { loadCommand } from "./launch/parts.ts";
import { guessWorkload } from "./launch/workload.ts";
import type * as Command from "./process.ts";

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

const args = [...dropInFor(process.argv[1]), ...process.argv.slice(2)];
const workload = guessWorkload(args);
// V8 refuses bytecode that was made under other flags.
const kind = tuneForOneShader(workload) ? `${workload.kind}.tuned` : workload.kind;

const cache = new CodeCache({ path: join(__dirname, "cli.cjs"), hash: BUNDLE_HASH, offsets: PART_OFFSETS }, kind);
const command = loadCommand((index) => cache.partAt(index)) as typeof Command;
command.runAsProcess(args, () => cache.save());
