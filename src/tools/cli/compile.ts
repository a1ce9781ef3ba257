// `compile`, for one shader or one program.

import { basename } from "node:path";
import { compile } from "../../api/operations.ts";
import { GOALS } from "../../api/options.ts";
import { bytesOf } from "./files.ts";
import { CommandError, type Status } from "./io.ts";
import { runProgram } from "./program.ts";
import { reflectionOptions, reflectionOutputs } from "./reflect.ts";
import { type Session, STANDARD_STREAM } from "./session.ts";
import { factsOf, isSpirvPath, runTranslation, wgslOutput } from "./wgsl.ts";

export function runCompile(session: Session): Status {
  if (session.args.paths.length > 1) return runProgram(session);
  const { args, onlyPath: path } = session;
  if (isSpirvPath(path)) return runTranslation(session);
  const wgsl = wgslOutput(args);
  const output = args.get("output") ?? (path === STANDARD_STREAM ? path : basename(path) + (wgsl ? ".wgsl" : ".spv"));
  if (output === STANDARD_STREAM && args.has("json")) {
    throw new CommandError(`--json and ${wgsl ? "WGSL" : "SPIR-V"} cannot share standard output; give a file with -o`);
  }
  if (wgsl === undefined) refuseTerminal(session, output);
  const result = session.apply(path, (source, { target, ...options }) => {
    if (target === "none") throw new CommandError("the target 'none' has no SPIR-V; use 'shadewright check'");
    return compile(source, {
      ...options,
      target,
      optimize: args.choice("optimize", GOALS),
      output: wgsl,
      ...reflectionOptions(args),
    });
  });
  if (result.ok) session.deliver(output, result.wgsl?.code ?? bytesOf(result.spirv), reflectionOutputs(args, result));
  return session.report(result, result.ok ? { output, wgsl: factsOf(result.wgsl) } : {});
}

export function refuseTerminal({ io }: Session, output: string): void {
  if (output === STANDARD_STREAM && io.stdout.isTTY) {
    throw new CommandError("SPIR-V is binary, and standard output is a terminal; give a file with -o");
  }
}
