// `shadewright glslang`: runs the pipeline, and prints what glslang prints, on the streams where it prints it.

import { resolve } from "node:path";
import { printListing } from "../../../compat/listing.ts";
import { LogPrinter } from "../../../compat/log.ts";
import { printReflection } from "../../../compat/reflection/index.ts";
import { printTree } from "../../../compat/tree.ts";
import { GLSLANG_GENERATOR, printWords } from "../../../compat/word-text.ts";
import type { Diagnostic } from "../../../core/source/diagnostics.ts";
import { type Stage, stageNames } from "../../../core/source/stage.ts";
import type { Module } from "../../../core/tree/module.ts";
import { Compilation } from "../../../driver/compilation.ts";
import { isHlslUnit, type Unit } from "../../../driver/interfaces.ts";
import { ALL_PARTS } from "../../../driver/parts/all.ts";
import { type Product, run } from "../../../driver/pipeline.ts";
import type { Observer, Request } from "../../../driver/request.ts";
import type { LinkObserver } from "../../../middle/link/options.ts";
import { printAssembly } from "../../../spirv/disassemble.ts";
import { bytesOf, dependencyRule, Files, type Output } from "../shared/files.ts";
import { CommandError, type Io, Status, type Stream } from "../shared/io.ts";
import type { CommandLine, Switch } from "./command-line.ts";
import { helpText, parseCommandLine } from "./flags.ts";
import { glslangProcesses } from "./processes.ts";
import { glslangRequest } from "./request.ts";
import { validate } from "./validator.ts";

export function runGlslang(args: readonly string[], io: Io): Status {
  try {
    const line = parseCommandLine(args);
    if (line.answer === undefined && args.length > 0) return new Run(line, args, io).perform();
    io.stdout.write(line.answer ?? helpText());
    return args.length > 0 ? Status.Success : Status.Usage;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    io.stderr.write(`glslang: Error: ${error.message} (use -h for usage)\n`);
    return Status.Usage;
  }
}

const NEEDS_LEGALIZING = "WARNING: AST will form illegal SPIR-V; need to transform to legalize\n";

const NOT_MAIN = 'ERROR: Source entry point must be "main"\n';

const NO_BUILT_INS = "WARNING: --dump-builtin-symbols prints nothing: built-ins are made only when a shader names them";

const NO_VALIDATOR = "WARNING: --spirv-val: spirv-val could not be run from the PATH, so nothing was validated";

class Run implements Observer, LinkObserver {
  readonly linker = this;
  private readonly compilation = new Compilation(ALL_PARTS);
  private readonly files: Files;
  private readonly request: Request;
  /** Of the units, as the command line gives them. */
  private readonly names: readonly string[];
  private readonly printer: LogPrinter;
  private diagnosticsLogged = 0;
  private failure = Status.LinkError;
  private linkLog = "";
  private linkedTrees = "";

  constructor(
    private readonly line: CommandLine,
    args: readonly string[],
    private readonly io: Io,
  ) {
    this.files = new Files(io);
    const tool = { generator: GLSLANG_GENERATOR, command: ["glslang", ...args], processes: glslangProcesses };
    const { request, names } = glslangRequest(line, this.files, tool);
    this.request = { ...request, observer: this };
    this.names = names;
    const style = {
      showsWarnings: !this.#has("no-warnings"),
      showsColumns: this.#has("columns"),
      folder: this.#has("absolute-paths") ? resolve(io.cwd) : undefined,
    };
    this.printer = new LogPrinter(this.compilation.sources, style);
  }

  perform(): Status {
    const { compilation, request, io } = this;
    if (this.#has("built-ins")) this.#log(io.stderr, NO_BUILT_INS);
    if (this.#has("preprocess")) return this.#preprocess();
    const { products } = run(compilation, request);
    if (request.generation === undefined) return compilation.hasErrors ? this.failure : Status.Success;

    this.#log(io.stderr, this.printer.link(this.#newDiagnostics()));
    if (compilation.hasErrors) {
      io.stdout.write("SPIR-V is not generated for failed compile or link\n");
      return this.failure;
    }
    if (this.#has("validate")) this.#runValidator(products);
    this.#write(products);
    return Status.Success;
  }

  parsed(unit: Unit, [module]: readonly Module[]): void {
    const name = this.names[this.request.units.indexOf(unit)];
    const isHlsl = isHlslUnit(unit);
    // glslang says this, and takes the other name all the same.
    const complaint = isHlsl || (this.line.sourceEntryPoint ?? "main") === "main" ? "" : NOT_MAIN;
    const printed = this.#treeOf(module);
    const messages = complaint + this.printer.unit(this.#newDiagnostics(), !module.isComplete && !this.#has("cascade"));
    const notice = isHlsl && module.needsLegalization && this.#has("no-optimizer") ? NEEDS_LEGALIZING : "";
    const tree = notice + printed;
    if (this.request.linking) this.#log(this.io.stderr, this.#has("quiet") ? "" : name, messages, tree);
    else if (messages + tree !== "") this.#log(this.io.stdout, `${name}\n${messages}${tree}`);
    if (this.compilation.hasErrors) this.failure = Status.CompileError;
  }

  beginStage(stage: Stage): void {
    this.linkLog += this.printer.link(this.#newDiagnostics());
    if (this.#has("tree")) this.linkLog += `\nLinked ${stageNames[stage].prose} stage:\n\n`;
  }

  checked(stages: readonly Module[]): void {
    this.linkedTrees = stages.map((module) => this.#treeOf(module)).join("");
  }

  linked(stages: readonly Module[]): void {
    this.#log(this.io.stderr, this.linkLog + this.printer.link(this.#newDiagnostics()), this.linkedTrees);
    if (this.#has("reflection")) this.#reflect(stages);
  }

  #preprocess(): Status {
    for (const unit of this.request.units) {
      const text = this.compilation.preprocess(unit);
      if (text !== undefined) this.io.stdout.write(`${text}\n`);
      this.#log(this.io.stderr, this.printer.unit(this.#newDiagnostics()));
    }
    return this.compilation.hasErrors ? Status.CompileError : Status.Success;
  }

  /** As in glslang, an invalid module is reported, and is written all the same. */
  #runValidator(products: readonly Product[]): void {
    const complaints = products.map(({ spirv, module }) => validate(spirv, module));
    if (complaints.includes(undefined)) this.#log(this.io.stderr, NO_VALIDATOR);
    for (const text of complaints) if (text) this.io.stdout.write(`error: SPIRV-Tools Validation Errors\n${text}`);
  }

  /** After an error the tables are empty. */
  #reflect(stages: readonly Module[]): void {
    const linked = this.compilation.hasErrors ? [] : stages;
    this.io.stdout.write(printReflection(linked, (name) => this.#has(`reflect-${name}`)));
  }

  #write(products: readonly Product[]): void {
    const { output, arrayName, depfile } = this.line;
    const isText = arrayName !== undefined || this.#has("hex");
    const outputs: Output[] = products.map(({ module, spirv }) => ({
      path: output ?? `${stageNames[module.stage].suffix}.spv`,
      content: isText ? printWords(spirv, arrayName) : bytesOf(spirv),
    }));
    if (output !== undefined && outputs.length > 1) {
      this.#log(this.io.stderr, `WARNING: -o names one file, so only the last stage is kept in ${output}`);
    }
    const targets = outputs.map(({ path }) => path);
    if (output !== undefined) outputs.splice(0, outputs.length - 1);
    if (depfile !== undefined) {
      const sources = this.names.filter((name) => this.files.inputs.has(name));
      // As in glslang, the included files are in order of name.
      const inputs = new Set([...sources, ...[...this.files.inputs].sort()]);
      outputs.push({ path: depfile, content: dependencyRule(targets, inputs) });
    }
    this.files.write(outputs);
    if (this.#has("assembly")) for (const { spirv } of products) this.io.stdout.write(printAssembly(spirv));
    else if (this.#has("listing")) for (const { spirv } of products) this.io.stdout.write(printListing(spirv));
  }

  #treeOf(module: Module): string {
    const { diagnostics } = this.compilation;
    return (this.#has("tree") && diagnostics.attempt(() => printTree(module, diagnostics))) || "";
  }

  #newDiagnostics(): Diagnostic[] {
    const { all } = this.compilation.diagnostics;
    const fresh = all.slice(this.diagnosticsLogged);
    this.diagnosticsLogged = all.length;
    return fresh;
  }

  /** Each part that is not empty gets a newline more. */
  #log(stream: Stream, ...parts: string[]): void {
    if (this.#has("silent")) return;
    for (const part of parts) if (part !== "") stream.write(`${part}\n`);
  }

  #has(name: Switch): boolean {
    return this.line.switches.has(name);
  }
}
