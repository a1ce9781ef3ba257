// `compile` with WGSL as its output.

import { basename } from "node:path";
import type { WgslOutput } from "../../api/output.ts";
import { spirvToWgsl, type Wgsl, type WgslOptions, wgsl } from "../../api/webgpu/wgsl.ts";
import type { Arguments } from "./arguments.ts";
import { CommandError, Status } from "./io.ts";
import { type Session, STANDARD_STREAM } from "./session.ts";

/** Undefined if the output is SPIR-V. */
export function wgslOutput(args: Arguments): WgslOutput | undefined {
  if (args.has("wgsl") || /\.wgsl$/i.test(args.get("output") ?? "")) return wgsl(optionsOf(args));
  const stray = (["correct-depth", "flip-y"] as const).find((name) => args.has(name));
  if (stray !== undefined) throw new CommandError(`--${stray} is for WGSL; give --wgsl, or -o with a .wgsl file`);
  return undefined;
}

function optionsOf(args: Arguments): WgslOptions {
  return { correctDepth: args.has("correct-depth"), flipY: args.has("flip-y") };
}

/** What `--json` says of it: all but the code, which is in the output file. */
export function factsOf(translated: Wgsl | undefined): Omit<Wgsl, "code"> | undefined {
  if (translated === undefined) return undefined;
  const { code, ...facts } = translated;
  return facts;
}

export function isSpirvPath(path: string): boolean {
  return /\.spv$/i.test(path);
}

/** The input is a SPIR-V binary. */
export function runTranslation(session: Session): Status {
  const { args, onlyPath: path } = session;
  if (wgslOutput(args) === undefined) {
    throw new CommandError(`'${path}' is SPIR-V already; for WGSL give --wgsl, or -o with a .wgsl file`);
  }
  const output = args.get("output") ?? `${basename(path).slice(0, -".spv".length)}.wgsl`;
  if (output === STANDARD_STREAM && args.has("json")) {
    throw new CommandError("--json and WGSL cannot share standard output; give a file with -o");
  }
  try {
    const result = spirvToWgsl(session.read(path) as Uint8Array, {
      ...optionsOf(args),
      entry: args.get("entry"),
      path,
    });
    if (result.ok) session.deliver(output, result.wgsl.code);
    return session.report(result, result.ok ? { output, wgsl: factsOf(result.wgsl) } : {});
  } catch (error) {
    // By name, since the back end is bundled apart and has its own class.
    if (!(error instanceof Error) || error.name !== "InvalidSpirvError") throw error;
    session.io.stderr.write(`${path}: error: ${error.message}\n`);
    return Status.CompileError;
  }
}
