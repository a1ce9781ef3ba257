// `shadewright glslang`: runs the pipeline, and prints what glslang prints, on the streams where it prints it.

import { resolve } from "node:path";
import { Compilation } from "../../../api/compilation.ts";
import { printListing } from "../../../compat/listing.ts";
import { LogPrinter } from "../../../compat/log.ts";
import { printReflection } from "../../../compat/reflection/index.ts";
import { printTree } from "../../../compat/tree.ts";
import { GLSLANG_GENERATOR, printWords } from "../../../compat/word-text.ts";
import type { Diagnostic } from "../../../core/source/diagnostics.ts";
import { stageNames } from "../../../core/source/stage.ts";
import type { Module } from "../../../core/tree/module.ts";
import { printAssembly } from "../../../spirv/disassemble.ts";
import { bytesOf, dependencyRule, Files, type Output } from "../files.ts";
import { CommandError, type Io, Status, type Stream } from "../io.ts";
import { helpText, parseRequest } from "./flags.ts";
import { emitOptions, type Job, type NamedUnit, parseUnit, planFor, prepareJob } from "./job.ts";
import { glslangProcesses } from "./processes.ts";
import type { Request, Switch } from "./request.ts";
import { validate } from "./validator.ts";

export function runGlslang(args: readonly string[], io: Io): Status {
  try {
    const request = parseRequest(args);
    if (request.answer === undefined && args.length > 0) return new Run(request, args, io).perform();
    io.stdout.write(request.answer ?? helpText());
    return args.length > 0 ? Status.Success : Status.Usage;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    io.stderr.write(`glslang: Error: ${error.message} (use -h for usage)\n`);
    return Status.Usage;
  }
}

const NEEDS_LEGALIZING = "WARNING: AST will form illegal SPIR-V; need to transform to legalize\n";

const NO_BUILT_INS = "WARNING: --dump-builtin-symbols prints nothing: built-ins are made only when a shader names them";

const NO_VALIDATOR = "WARNING: --spirv-val: spirv-val could not be run from the PATH, so nothing was validated";

class Run {
  private readonly compilation = new Compilation();
  private readonly files: Files;
  private readonly job: Job;
  private readonly printer: LogPrinter;
  private diagnosticsLogged = 0;

  constructor(
    private readonly request: Request,
    private readonly args: readonly string[],
    private readonly io: Io,
  ) {
    this.files = new Files(io);
    this.job = prepareJob(request, this.files);
    const style = {
      showsWarnings: !this.has("no-warnings"),
      showsColumns: this.has("columns"),
      folder: this.has("absolute-paths") ? resolve(io.cwd) : undefined,
    };
    this.printer = new LogPrinter(this.compilation.sources, style);
  }

  perform(): Status {
    if (this.has("built-ins")) this.log(this.io.stderr, NO_BUILT_INS);
    if (this.job.links) return this.build();
    for (const unit of this.job.units) {
      if (this.has("preprocess")) this.preprocess(unit);
      else this.check(unit);
    }
    return this.compilation.hasErrors ? Status.CompileError : Status.Success;
  }

  private preprocess(unit: NamedUnit): void {
    const text = this.compilation.preprocess(unit);
    if (text !== undefined) this.io.stdout.write(`${text}\n`);
    this.log(this.io.stderr, this.printer.unit(this.newDiagnostics()));
  }

  private check(unit: NamedUnit): void {
    const { messages, tree } = this.parse(unit);
    if (messages + tree !== "") this.log(this.io.stdout, `${unit.name}\n${messages}${tree}`);
  }

  private build(): Status {
    const { compilation, job, io } = this;
    const units = job.units.map((unit) => {
      const { module, messages, tree } = this.parse(unit);
      this.log(io.stderr, this.has("quiet") ? "" : unit.name, messages, tree);
      return module;
    });
    const failure = compilation.hasErrors ? Status.CompileError : Status.LinkError;
    const stages = this.link(units);
    if (this.has("reflection")) this.reflect(stages);
    if (!job.makesSpirv) return compilation.hasErrors ? failure : Status.Success;

    const modules = stages.map((stage) => this.emit(stage));
    this.log(io.stderr, this.printer.link(this.newDiagnostics()));
    if (compilation.hasErrors || !modules.every((words) => words !== undefined)) {
      io.stdout.write("SPIR-V is not generated for failed compile or link\n");
      return failure;
    }
    if (this.has("validate")) this.runValidator(stages, modules);
    this.write(stages, modules);
    return Status.Success;
  }

  private emit(stage: Module): Uint32Array | undefined {
    const { compilation, request } = this;
    const tool = { generator: GLSLANG_GENERATOR, command: ["glslang", ...this.args], processes: glslangProcesses };
    const options = emitOptions(compilation, request, stage, tool);
    return compilation.emit(stage, options, planFor(request, this.job.units, stage));
  }

  /** As in glslang, an invalid module is reported, and is written all the same. */
  private runValidator(stages: readonly Module[], modules: readonly Uint32Array[]): void {
    const complaints = modules.map((words, i) => validate(words, stages[i]));
    if (complaints.includes(undefined)) this.log(this.io.stderr, NO_VALIDATOR);
    for (const text of complaints)
      if (text)
        this.io.stdout.write(`error: SPIRV-Tools Validation Errors
${text}`);
  }

  private parse(unit: NamedUnit): { module: Module; messages: string; tree: string } {
    const module = parseUnit(this.compilation, unit, this.request);
    // glslang says this, and takes the other name all the same.
    const complaint =
      unit.hlsl || (this.request.sourceEntryPoint ?? "main") === "main"
        ? ""
        : 'ERROR: Source entry point must be "main"\n';
    const notice =
      module.language === "hlsl" && module.needsLegalization && this.has("no-optimizer") ? NEEDS_LEGALIZING : "";
    const messages = complaint + this.printer.unit(this.newDiagnostics(), !module.isComplete && !this.has("cascade"));
    return { module, messages, tree: notice + this.treeOf(module) };
  }

  private link(units: readonly Module[]): Module[] {
    const { compilation, job, printer } = this;
    let messages = "";
    let trees = "";
    const stages = compilation.link(units, job.linkOptions, {
      beginStage: (stage) => {
        messages += printer.link(this.newDiagnostics());
        if (this.has("tree")) messages += `\nLinked ${stageNames[stage].prose} stage:\n\n`;
      },
      checked: (modules) => {
        trees = modules.map((module) => this.treeOf(module)).join("");
      },
    });
    if (job.makesSpirv) compilation.assignSlots(stages, job.slotOptions);
    this.log(this.io.stderr, messages + printer.link(this.newDiagnostics()), trees);
    return stages;
  }

  /** After an error the tables are empty. */
  private reflect(stages: readonly Module[]): void {
    const linked = this.compilation.hasErrors ? [] : stages;
    this.io.stdout.write(printReflection(linked, (name) => this.has(`reflect-${name}`)));
  }

  private write(stages: readonly Module[], modules: readonly Uint32Array[]): void {
    const { output, arrayName, depfile } = this.request;
    const isText = arrayName !== undefined || this.has("hex");
    const outputs: Output[] = modules.map((words, i) => ({
      path: output ?? `${stageNames[stages[i].stage].suffix}.spv`,
      content: isText ? printWords(words, arrayName) : bytesOf(words),
    }));
    if (output !== undefined && outputs.length > 1) {
      this.log(this.io.stderr, `WARNING: -o names one file, so only the last stage is kept in ${output}`);
    }
    if (depfile !== undefined) {
      const targets = outputs.map(({ path }) => path);
      const sources = this.job.units.map(({ name }) => name).filter((name) => this.files.inputs.has(name));
      // As in glslang, the included files are in order of name.
      const inputs = new Set([...sources, ...[...this.files.inputs].sort()]);
      outputs.push({ path: depfile, content: dependencyRule(targets, inputs) });
    }
    this.files.write(outputs);
    if (this.has("assembly")) for (const words of modules) this.io.stdout.write(printAssembly(words));
    else if (this.has("listing")) for (const words of modules) this.io.stdout.write(printListing(words));
  }

  private treeOf(module: Module): string {
    return (this.has("tree") && this.compilation.diagnostics.attempt(() => printTree(module))) || "";
  }

  private newDiagnostics(): Diagnostic[] {
    const { all } = this.compilation.diagnostics;
    const fresh = all.slice(this.diagnosticsLogged);
    this.diagnosticsLogged = all.length;
    return fresh;
  }

  /** Each part that is not empty gets a newline more. */
  private log(stream: Stream, ...parts: string[]): void {
    if (this.has("silent")) return;
    for (const part of parts) if (part !== "") stream.write(`${part}\n`);
  }

  private has(name: Switch): boolean {
    return this.request.switches.has(name);
  }
}
