// `compile` with several files: they are linked as one program, and each stage is written to a folder.

import { basename, join } from "node:path";
import { STAGE_NAMES, stageOfPath } from "../../api/names.ts";
import { GOALS } from "../../api/options.ts";
import { compileProgram, type ProgramResult, type ProgramShader } from "../../api/program.ts";
import { bytesOf } from "./files.ts";
import { CommandError, type Status } from "./io.ts";
import { reflectionOptions, reflectionOutputs } from "./reflect.ts";
import { type Session, STANDARD_STREAM, withOptionErrors } from "./session.ts";
import { factsOf, wgslOutput } from "./wgsl.ts";

export function runProgram(session: Session): Status {
  const { args } = session;
  const folder = args.get("output") ?? ".";
  if (folder === STANDARD_STREAM || args.paths.includes(STANDARD_STREAM)) {
    throw new CommandError("a program is read from files and written to a folder, and - is neither");
  }
  if (/\.wgsl$/i.test(folder)) throw new CommandError("a program is written to a folder; give one with -o, and --wgsl");
  const shaders = args.paths.map((path) =>
    session.apply(path, (source, { target, spirvVersion, warnings, stage, ...own }) => ({
      ...own,
      source,
      stage: stage ?? STAGE_NAMES[stageOfPath(path) ?? refuseStageless(path)],
    })),
  );
  const result = linkShaders(session, shaders);
  // A stage is named for the first of its files.
  const outputs = result.stages.map(({ stage, spirv, wgsl }) => {
    const name = basename(args.paths[shaders.findIndex((shader) => shader.stage === stage)]);
    return { path: join(folder, name + (wgsl ? ".wgsl" : ".spv")), content: wgsl?.code ?? bytesOf(spirv) };
  });
  if (result.ok) session.deliverFiles([...outputs, ...reflectionOutputs(args, result)]);
  const wgsl = args.has("wgsl") ? result.stages.map((stage) => factsOf(stage.wgsl)) : undefined;
  return session.report(result, result.ok ? { outputs: outputs.map(({ path }) => path), wgsl } : {});
}

function linkShaders(session: Session, shaders: readonly ProgramShader[]): ProgramResult {
  const { args } = session;
  const { target, spirvVersion, warnings } = session.settingsFor(args.paths[0]).options;
  if (target === "none") throw new CommandError("the target 'none' has no SPIR-V; use 'shadewright check'");
  return withOptionErrors(() =>
    compileProgram(shaders, {
      target,
      spirvVersion,
      warnings,
      optimize: args.choice("optimize", GOALS),
      output: wgslOutput(args),
      ...reflectionOptions(args),
    }),
  );
}

/** The outputs are named for the files, so each must be of one known stage. */
function refuseStageless(path: string): never {
  throw new CommandError(`the name '${path}' does not show a stage; give one, as in --stage fragment`);
}
