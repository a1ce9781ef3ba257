// `compile`: for one shader, for several that are linked as a program, and for a SPIR-V module that is to become text.

import { basename } from "node:path";
import { compile, compileProgram } from "../../../api/index.ts";
import { MINIFIED, minify } from "../../../api/minify.ts";
import { STAGE_NAMES } from "../../../api/names.ts";
import type { CompiledStage } from "../../../api/operations.ts";
import type { CheckOptions, ProgramOptions, ProgramShader } from "../../../api/options.ts";
import { stageOf } from "../../../api/units.ts";
import { choice } from "../../../api/validate.ts";
import { sourceText } from "../../../core/source/decode.ts";
import { suffixOf } from "../../../core/source/languages.ts";
import { GOALS } from "../../../driver/request.ts";
import { definesMain } from "../../../front/glsl/preludes.ts";
import { pathIn } from "../../project/disk.ts";
import { CommandError, type Status } from "../shared/io.ts";
import type { Arguments } from "./arguments.ts";
import {
  contentFor,
  factsOf,
  formatOfPath,
  howToAskFor,
  outputSuffix,
  type TextFormat,
  textFormatOf,
} from "./outputs.ts";
import { reflectionOptions, reflectionOutputs } from "./reflect.ts";
import { type Session, STANDARD_STREAM, withOptionErrors } from "./session.ts";

export function runCompile(session: Session): Status {
  const format = textFormatOf(session.args);
  if (session.args.choice("emit", ["ts"])) return runModule(session, format);
  if (session.args.paths.length > 1) return runProgram(session, format);
  return isSpirvPath(session.onlyPath) ? runTranslation(session, format) : runShader(session, format);
}

export function isSpirvPath(path: string): boolean {
  return suffixOf(path) === "spv";
}

export function refuseTerminal({ io }: Session, output: string): void {
  if (output === STANDARD_STREAM && io.stdout.isTTY) {
    throw new CommandError("SPIR-V is binary, and standard output is a terminal; give a file with -o");
  }
}

function runShader(session: Session, format: TextFormat | undefined): Status {
  const { args, onlyPath: path } = session;
  const output = outputPath(
    session,
    path === STANDARD_STREAM ? path : basename(path) + outputSuffix(args, format),
    format,
  );
  const needsStage = format === undefined || path === STANDARD_STREAM || definesMain(sourceText(session.read(path)));
  const result = session.apply(
    path,
    (source, { target, ...options }) =>
      compile(source, { ...options, ...compileOptions(args, { ...options, target }, format) }),
    needsStage,
  );
  if (!result.ok) return session.report(result);
  session.deliver(output, contentFor(args, output, productOf(result, format)), reflectionOutputs(args, result));
  return session.report(result, { output, ...(format && { [format.language]: factsOf(result[format.language]) }) });
}

/** Each stage is written to a folder, under the name of the first of its files. */
function runProgram(session: Session, format: TextFormat | undefined): Status {
  const { args } = session;
  const folder = args.get("output") ?? ".";
  if (folder === STANDARD_STREAM || args.paths.includes(STANDARD_STREAM)) {
    throw new CommandError("a program is read from files and written to a folder, and - is neither");
  }
  const misnamed = formatOfPath(folder)?.language;
  if (misnamed) throw new CommandError(`a program is written to a folder; give one with -o, and --to ${misnamed}`);
  const shaders = shadersOf(session, true);
  const { options } = session.settingsFor(args.paths[0]);
  const result = withOptionErrors(() => compileProgram(shaders, compileOptions(args, options, format)));
  if (!result.ok) return session.report(result);
  const outputs = result.stages.map((each) => {
    const name = basename(args.paths[shaders.findIndex(({ stage }) => stage === each.stage)]);
    const path = pathIn(folder, name + outputSuffix(args, format));
    return { path, content: contentFor(args, path, productOf(each, format)) };
  });
  session.files.makesFolders = true;
  session.deliverFiles([...outputs, ...reflectionOutputs(args, result)]);
  const facts = format && { [format.language]: result.stages.map((stage) => factsOf(stage[format.language])) };
  return session.report(result, { outputs: outputs.map(({ path }) => path), ...facts });
}

/** One TypeScript module for WebGPU, which holds the WGSL of every stage. */
function runModule(session: Session, format: TextFormat | undefined): Status {
  const { args } = session;
  const shaders = shadersOf(session, false);
  const common = compileOptions(args, session.settingsFor(args.paths[0]).options, format);
  const result = withOptionErrors(() => compileProgram(shaders, { ...common, reflect: "ts" }));
  if (result.typescript === undefined) return session.report(result);
  const output = outputPath(session, `${basename(args.paths[0])}.ts`, format);
  session.deliver(output, result.typescript, reflectionOutputs(args, { reflection: result.reflection }));
  return session.report(result, { output });
}

function shadersOf(session: Session, needsStages: boolean): ProgramShader[] {
  return session.args.paths.map((path) =>
    session.apply(path, (source, { target, spirvVersion, warnings, ...own }) => {
      const stage = stageOf(source, own) ?? (needsStages ? refuseStageless(path) : undefined);
      return { ...own, source, stage: stage === undefined ? undefined : STAGE_NAMES[stage] };
    }),
  );
}

function runTranslation(session: Session, format: TextFormat | undefined): Status {
  const { args, onlyPath: path } = session;
  if (format === undefined) throw new CommandError(`'${path}' is SPIR-V already; for text, ${howToAskFor()}`);
  // With the whole name, since a.hlsl may be the very source of a.spv.
  const output = outputPath(session, basename(path) + outputSuffix(args, format), format);
  return session.withSpirv(path, (spirv) => {
    const result = withOptionErrors(() => format.fromSpirv(spirv, args, { entry: args.get("entry"), path }));
    const text = result[format.language];
    if (text === undefined) return session.report(result);
    const language = args.has("minify")
      ? withOptionErrors(() => choice("language", MINIFIED, format.language))
      : undefined;
    session.deliver(output, contentFor(args, output, language ? minify(text.code, { language }) : text.code));
    return session.report(result, { output, [format.language]: factsOf(text) });
  });
}

/** The options that hold for a whole program. */
function compileOptions(
  args: Arguments,
  { target, spirvVersion, warnings }: CheckOptions,
  format: TextFormat | undefined,
): ProgramOptions {
  if (target === "none") throw new CommandError("the target 'none' has no SPIR-V; use 'shadewright check'");
  const optimize = args.choice("optimize", GOALS);
  const validate = args.has("no-validate") ? false : args.has("validate") || undefined;
  return {
    target,
    spirvVersion,
    warnings,
    optimize,
    validate,
    debug: args.has("debug") || (args.has("debug-lines") && "lines"),
    output: format?.backEnd(args),
    minify: args.has("minify"),
    ...reflectionOptions(args),
  };
}

function outputPath(session: Session, usual: string, format: TextFormat | undefined): string {
  const output = session.args.get("output") ?? usual;
  if (output === STANDARD_STREAM && session.args.has("json")) {
    throw new CommandError(`--json and ${format?.title ?? "SPIR-V"} cannot share standard output; give a file with -o`);
  }
  if (format === undefined && !session.args.has("header")) refuseTerminal(session, output);
  return output;
}

function productOf(product: Omit<CompiledStage, "stage">, format: TextFormat | undefined): string | Uint32Array {
  return (format && product[format.language]?.code) ?? product.spirv;
}

/** The outputs are named for the files, so each must be of one known stage. */
function refuseStageless(path: string): never {
  throw new CommandError(`the name '${path}' does not show a stage; give one, as in --stage fragment`);
}
