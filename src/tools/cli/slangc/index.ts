// `shadewright slangc`: compiles one file for each output that is asked for, and writes and prints what slangc does.

import type { Diagnostic } from "../../../api/diagnostics.ts";
import { STAGE_NAMES, type TargetName } from "../../../api/names.ts";
import { backEndOf } from "../../../api/output.ts";
import { initializerRows, stringLiterals } from "../../../compat/embedding.ts";
import { sourceText } from "../../../core/source/decode.ts";
import { languageOfPath, suffixOf } from "../../../core/source/languages.ts";
import { Limit } from "../../../core/source/limits.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { Reflected } from "../../../driver/interfaces.ts";
import type { Generation } from "../../../driver/request.ts";
import type { HlslOptions } from "../../../front/hlsl/dialect/options.ts";
import { readModule } from "../../../middle/ir/read.ts";
import { writeModule } from "../../../middle/ir/write.ts";
import { printAssembly } from "../../../spirv/disassemble.ts";
import { identityOf, pathIn } from "../../project/disk.ts";
import { printable } from "../../shared/pretty.ts";
import { toJson } from "../commands/json.ts";
import { plainBackEnd } from "../commands/outputs.ts";
import { bytesOf, dependencyRule, Files, type Output } from "../shared/files.ts";
import { debuggingAt, HlslJob } from "../shared/hlsl-job.ts";
import { CommandError, type Io, Status } from "../shared/io.ts";
import { type EntryPoint, parseSlangcLine, type SlangcLine, type Target, targetOfPath } from "./flags.ts";

/** slangc has one status for every failure. */
const FAILURE = Status.Usage;

/** Indexed by the minor version of SPIR-V: the first Vulkan that can have it. */
const TARGETS: readonly TargetName[] = [
  "vulkan1.0",
  "vulkan1.1",
  "vulkan1.1",
  "vulkan1.1",
  "vulkan1.1",
  "vulkan1.2",
  "vulkan1.3",
];

/** One compile, and where it goes. Without a path it is printed. */
interface Task {
  readonly path: string | undefined;
  readonly target: Target;
  /** Empty for all that the source marks. */
  readonly entryPoints: readonly EntryPoint[];
}

export function runSlangc(args: readonly string[], io: Io): Status {
  try {
    const line = parseSlangcLine(args);
    if (line.answer === undefined) return new Run(line, args, io).perform() ? Status.Success : FAILURE;
    io.stdout.write(line.answer);
    return Status.Success;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    io.stderr.write(`slangc: error: ${error.message}\n`);
    return FAILURE;
  }
}

class Run {
  private readonly files: Files;
  private readonly path: string;
  private readonly content: string | Uint8Array;
  /** Each output has the file compiled anew, and would repeat its messages. */
  private readonly said = new Set<string>();

  constructor(
    private readonly line: SlangcLine,
    private readonly args: readonly string[],
    private readonly io: Io,
  ) {
    const { inputs } = line;
    if (inputs.length === 0) throw new CommandError("there is no input file");

    [this.path] = inputs;
    if (!line.readsAnySuffix && !["slang", "hlsl"].includes(languageOfPath(this.path))) {
      throw new CommandError(
        `'${this.path}' is neither Slang nor HLSL by its name; give -lang, or use 'shadewright compile'`,
      );
    }
    this.files = new Files(io);
    this.content = this.files.read(this.path);
  }

  perform(): boolean {
    const { line, files, io } = this;
    if (line.preprocesses) return this.#preprocess();
    const outputs: Output[] = [];
    const printed: Output["content"][] = [];
    let reflected: Reflected | undefined;
    for (const task of this.#tasks()) {
      const result = this.#compile(task);
      if (result === undefined) return false;
      reflected ??= result.reflected;
      const content = this.#encode(task, result.product);
      if (task.path === undefined || task.path === "-") printed.push(content);
      else
        outputs.push({
          path: line.embedding && !/^(h|hpp|inc|c|cpp)$/.test(suffixOf(task.path)) ? `${task.path}.h` : task.path,
          content,
        });
    }
    const targets = outputs.map(({ path }) => path);
    if (line.reflection !== undefined)
      outputs.push({ path: line.reflection, content: `${toJson(reflected?.reflection ?? {}, 4)}\n` });
    if (line.depfile !== undefined)
      outputs.push({ path: line.depfile, content: dependencyRule(targets, files.inputs) });
    files.write(outputs);
    for (const content of printed) io.stdout.write(content);
    return true;
  }

  #tasks(): Task[] {
    const { destinations, targets, stage } = this.line;
    const given = this.line.entryPoints.map((each) => ({ ...each, stage: each.stage ?? stage }));
    const all = given.length === 0 && stage !== undefined ? [{ name: "main", stage }] : given;
    if (destinations.length === 0) {
      if (targets.length === 0)
        throw new CommandError("there is no target; give -target, or -o with a suffix such as .spv");
      // SPIR-V is binary, so it is printed as assembly.
      const printable = (target: Target): Target => (target === "spirv" && !this.line.embedding ? "spirv-asm" : target);
      return targets.map((target) => ({ path: undefined, target: printable(target), entryPoints: all }));
    }
    // One output has all the entry points, and so has one that comes before them or is the only one of its target.
    const isShared = destinations.length === 1 || new Set(destinations.map(({ entryPoint }) => entryPoint)).size === 1;
    return destinations.map(({ path, entryPoint, target: toTheLeft }) => {
      const target =
        targets.length === 1
          ? targets[0]
          : (targets.find((each) => each === targetOfPath(path)) ?? toTheLeft ?? targetOfPath(path));
      if (target === undefined) throw new CommandError(`the name '${path}' shows no target; give one with -target`);
      const own = given.filter((_, i) => this.line.entryPoints[i] === entryPoint);
      return { path, target, entryPoints: isShared || own.length === 0 ? all : own };
    });
  }

  #preprocess(): boolean {
    const job = this.#newJob({ path: undefined, target: "spirv", entryPoints: [] });
    const text = job.preprocess();
    this.#report(job.diagnostics);
    if (text !== undefined) this.io.stdout.write(text);
    return text !== undefined;
  }

  #newJob({ target, entryPoints }: Task): HlslJob {
    const { line, path, content } = this;
    const { spirvVersion = "1.5", debug } = line;
    const [sole] = entryPoints.length === 1 ? entryPoints : [];
    const options = {
      language: "slang" as const,
      stage: sole?.stage,
      entry: sole?.name,
      target: TARGETS[Number(spirvVersion.slice(-1))],
      spirvVersion,
      defines: Object.fromEntries(line.defines),
      hlsl: line.hlsl,
      output: typeof target === "string" ? undefined : plainBackEnd(target),
      reflect: line.reflection !== undefined,
    };
    const several = entryPoints.map(({ name, stage }) => ({ name, stage: stage && STAGE_NAMES.indexOf(stage) }));
    const settings: Partial<HlslOptions> = {
      ...line.settings,
      linkedFiles: line.inputs.slice(1).map((each) => ({
        path: each,
        id: identityOf(pathIn(this.io.cwd, each)),
        text: sourceText(this.files.read(each)),
      })),
      ...(several.length > 1 && { entryPoints: several, needsNoEntryPoint: true, keepsInterface: true }),
      // The name of the file says nothing, and the profile is only the least version.
      infersStage: sole?.stage === undefined,
      raisesTarget: true,
      keepsDeclarations: debug !== undefined && debug !== "lines",
    };
    return new HlslJob(
      { path, content, folders: line.folders, options, settings, warnings: line.warnings },
      this.files,
    );
  }

  #compile(task: Task): { product: Uint32Array | string; reflected: Reflected | undefined } | undefined {
    const { line } = this;
    const { target, entryPoints } = task;
    const job = this.#newJob(task);
    const generation: Partial<Generation> = {
      debug: debuggingAt(line.debug, ["slangc", ...this.args]),
      optimization: { goal: line.goal, stripDebug: line.stripsDebug, keepsBindings: line.keepsBindings },
      validates: !line.skipsValidation,
      backEnd: typeof target === "string" ? undefined : backEndOf({ output: plainBackEnd(target) }),
    };
    const parsed = (_: unknown, modules: readonly Module[]): void => {
      if (job.compilation.hasErrors || entryPoints.length < 2) return;
      for (const { name } of entryPoints) {
        if (modules.some(({ declared }) => declared?.entryPoint?.name === name.slice(name.lastIndexOf(":") + 1)))
          continue;
        job.compilation.diagnostics.error(
          NOWHERE,
          "entry-point",
          `there is no function '${name}' to be an entry point`,
        );
      }
    };
    const {
      products: [made],
      modules,
      reflected,
    } = job.compile(generation, (request) => ({
      ...request,
      reflect: line.reflection !== undefined,
      observer: { parsed },
    }));
    this.#report(job.diagnostics);
    if (made === undefined) return undefined;
    const isRenamed = !line.keepsNames && modules.length === 1;
    return { product: made.text?.code ?? (isRenamed ? withMain(made.spirv) : made.spirv), reflected };
  }

  #encode({ target }: Task, product: Uint32Array | string): Output["content"] {
    const { embedding, embeddedName: name = "data" } = this.line;
    const made = target === "spirv-asm" && typeof product !== "string" ? printAssembly(product) : product;
    if (embedding === undefined) return typeof made === "string" ? made : bytesOf(made);
    const bytes = typeof made === "string" ? Buffer.from(made) : bytesOf(made);
    const size = `const size_t ${name}_sizeInBytes = ${bytes.length};\n`;
    if (typeof made === "string" && (embedding === "default" || embedding === "text")) {
      return `const char ${name}[] =\n${stringLiterals(made)};\n\n${size}`;
    }
    const isWords = typeof made !== "string" && embedding !== "u8";
    return `const ${isWords ? "uint32_t" : "unsigned char"} ${name}[] =\n{\n${initializerRows(isWords ? made : bytes)}};\n\n${size}`;
  }

  /** In Slang's form, which is that of Microsoft's tools, but without its numbers. */
  #report(diagnostics: readonly Diagnostic[]): void {
    for (const { file, line, severity, message, hint } of diagnostics) {
      const place = `${printable(file)}(${line})`;
      const text = `${place}: ${severity}: ${printable(message)}\n${hint === undefined ? "" : `${place}: note: ${printable(hint)}\n`}`;
      if (!this.said.has(text) && this.said.size < Limit.LoggedErrors) this.io.stderr.write(text);
      this.said.add(text);
    }
  }
}

/** The same module, with its one entry point named `main`. */
function withMain(spirv: Uint32Array): Uint32Array {
  const module = readModule(spirv);
  module.entryPoints = module.entryPoints.map((each) => ({ ...each, name: "main" }));
  return writeModule(module).words;
}
