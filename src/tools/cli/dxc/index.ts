// `shadewright dxc`: compiles one file as DXC does with `-spirv`, and writes and prints what it does.

import type { Diagnostic } from "../../../api/diagnostics.ts";
import { nameTypes, nameVariables } from "../../../compat/dxc/names.ts";
import { bindAsDxc, type DxcSlotOptions, locateAsDxc } from "../../../compat/dxc/slots.ts";
import { initializerRows } from "../../../compat/embedding.ts";
import { printCounts } from "../../../compat/glslc-text.ts";
import { withoutLanguageSuffix } from "../../../core/source/languages.ts";
import { Limit } from "../../../core/source/limits.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { RawDeclaration } from "../../../core/types/raw.ts";
import type { Generation } from "../../../driver/request.ts";
import type { HlslOptions } from "../../../front/hlsl/dialect/options.ts";
import { textOf } from "../../../middle/ir/annotations.ts";
import type { IrModule } from "../../../middle/ir/module.ts";
import { readModule } from "../../../middle/ir/read.ts";
import { writeModule } from "../../../middle/ir/write.ts";
import { printAssembly } from "../../../spirv/disassemble.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { printable } from "../../shared/pretty.ts";
import { bytesOf, dependencyRule, Files, type Output } from "../shared/files.ts";
import { debuggingAt, HlslJob } from "../shared/hlsl-job.ts";
import { CommandError, type Io, Status } from "../shared/io.ts";
import { type DxcLine, parseDxcLine } from "./flags.ts";

/** DXC has one status for every failure. */
const FAILURE = Status.Usage;

const NO_DXIL =
  "DXIL is not made; give -spirv or, for Direct3D, write HLSL for its own compiler with 'shadewright compile --to hlsl'";

/** A minified shader is one line, which would be quoted with every message. */
const LONGEST_QUOTE = 400;

const MODULE_OUTPUTS = ["-Fo", "-Fc", "-Fh"];

export function runDxc(args: readonly string[], io: Io): Status {
  const files = new Files(io);
  try {
    const line = parseDxcLine(args, files);
    if (line.answer === undefined) return new Run(line, args, files, io).perform() ? Status.Success : FAILURE;
    io.stdout.write(line.answer);
    return Status.Success;
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    io.stderr.write(`dxc failed : ${error.message}\n`);
    return FAILURE;
  }
}

class Run {
  private readonly path: string;
  private readonly compiles: boolean;
  private readonly job: HlslJob;

  constructor(
    private readonly line: DxcLine,
    private readonly args: readonly string[],
    private readonly files: Files,
    private readonly io: Io,
  ) {
    const { inputs, outputs, profile } = line;
    // The older form is `-P OUTPUT SOURCE`.
    if (line.preprocesses && inputs.length === 2 && !outputs.has("-Fi"))
      outputs.set("-Fi", args[args.findIndex((word) => /^[-/]P$/.test(word)) + 1]);
    const sources = inputs.filter((each) => each !== outputs.get("-Fi"));
    if (sources.length !== 1)
      throw new CommandError(sources.length === 0 ? "there is no input file" : "it takes one input file");
    [this.path] = sources;
    const listsOnly =
      line.dependencies === "alone" ||
      (this.#depfile !== undefined && !MODULE_OUTPUTS.some((flag) => outputs.has(flag)));
    this.compiles = !line.preprocesses && !listsOnly;
    if (this.compiles && profile === undefined)
      throw new CommandError("the profile is missing; give one, as in -T ps_6_0");
    if (this.compiles && !line.makesSpirv) throw new CommandError(NO_DXIL);
    this.job = this.#newJob();
  }

  perform(): boolean {
    const { line, job, files, io } = this;
    const result = this.compiles ? this.#compile() : job.preprocess();
    const messages = printMessages(job.diagnostics);
    const log = line.outputs.get("-Fe");
    if (log === undefined && messages !== "") io.stderr.write(messages);
    const outputs: Output[] = log === undefined ? [] : [{ path: log, content: messages }];
    if (result !== undefined) outputs.push(...this.#outputsOf(result));
    files.write(outputs);
    if (result === undefined) return false;
    if (line.dependencies === "alone" && this.#depfile === undefined) io.stdout.write(this.#rule());
    else if (typeof result !== "string" && !MODULE_OUTPUTS.some((flag) => line.outputs.has(flag)))
      io.stdout.write(printAssembly(result));
    return true;
  }

  get #depfile(): string | undefined {
    const { outputs, dependencies } = this.line;
    return outputs.get("-MF") ?? (dependencies === "too" ? `${withoutLanguageSuffix(this.path)}.d` : undefined);
  }

  #newJob(): HlslJob {
    const { line, path, files } = this;
    const { profile, environment = [], debug, subtractsBaseVertex: vertex, subtractsBaseInstance: instance } = line;
    const stage = profile?.stage;
    const entry = stage && (line.entryPoint ?? "main");
    const [target, spirvVersion] = environment;
    const options = {
      language: "hlsl" as const,
      stage,
      entry,
      target,
      spirvVersion,
      defines: Object.fromEntries(line.defines),
      hlsl: { version: 2021 as const, ...line.hlsl },
    };
    const settings: Partial<HlslOptions> = {
      ...line.settings,
      ...(entry && { entryPoint: line.entryPointName ?? entry }),
      // The name of a library's file says nothing.
      infersStage: stage === undefined,
      keepsInterface: true,
      packing: line.hlsl?.packing ?? "dxc",
      keepsDeclarations: debug !== undefined && debug !== "lines",
      countsFromDraw: vertex && instance ? true : vertex ? "BaseVertex" : instance && "BaseInstance",
      hasDxcImageFormats: true,
    };
    const warnings = line.hasNoWarnings
      ? { all: "off" as const }
      : { all: line.hasFatalWarnings ? ("error" as const) : undefined, ...line.warnings };
    return new HlslJob({ path, content: files.read(path), folders: line.folders, options, settings, warnings }, files);
  }

  #compile(): Uint32Array | undefined {
    const { line, job } = this;
    const { diagnostics } = job.compilation;
    const slots: DxcSlotOptions = {
      shifts: line.hlsl?.shifts ?? [],
      shiftsUnregistered: line.shiftsUnregistered ?? false,
      defaultSet: line.defaultSet ?? 0,
      registers: line.registers,
      counterHeap: line.counterHeap,
      sortsVaryings: line.sortsVaryings ?? false,
    };
    const declared: RawDeclaration[] = [];
    const transform = (module: Module): void => {
      declared.push(...module.modes.raw);
      for (const mode of line.modes) module.modes.switches.add(mode);
      bindAsDxc(module, slots, diagnostics);
      locateAsDxc(module, slots);
    };
    let typeNames = new Map<string, string>();
    const linked = (stages: readonly Module[]): void => {
      typeNames = nameVariables(stages);
    };
    const { keepsBindings, keepsInputs, stripsDebug: stripDebug } = line;
    const generation: Partial<Generation> = {
      debug: debuggingAt(line.debug, ["dxc", ...this.args]),
      optimization: { goal: line.optimizes ? "performance" : "none", stripDebug, keepsBindings, keepsInputs },
      legalizes: line.skipsLegalizing ? "none" : "all",
      validates: !line.skipsValidation,
    };
    const [product] = job.compile(generation, ({ linking, ...request }) => ({
      ...request,
      transform,
      linking: linking && {
        ...linking,
        slots: { assignsBindings: true, assignsLocations: true, keepsCollisions: true },
      },
      observer: { linked },
    })).products;
    if (product === undefined) return undefined;
    const module = readModule(product.spirv);
    if (!stripDebug) nameTypes(module, typeNames);
    this.#finishPreamble(module, declared);
    return job.compilation.isOk ? writeModule(module).words : undefined;
  }

  /** Records the shader model, and holds the module to the extensions that are allowed or that the source declares. */
  #finishPreamble({ preamble, debug }: IrModule, declared: readonly RawDeclaration[]): void {
    const { extensions: allowed, settings } = this.line;
    const { major = 6, minor = 0 } = settings.shaderModel ?? {};
    for (const each of debug)
      if (each.op === Op.Source) each.literals = each.literals.with(1, 100 * major + 10 * minor);
    for (const name of allowed.length > 0 ? preamble.filter(({ op }) => op === Op.Extension).map(textOf) : []) {
      if (declared.includes(name)) continue;
      if (allowed.includes(name) || (allowed.includes("KHR") && name.startsWith("SPV_KHR_"))) continue;
      const hint = `allow it with -fspv-extension=${name}`;
      this.job.compilation.diagnostics.error(NOWHERE, "wrong-target", `the shader needs the extension ${name}`, {
        hint,
      });
    }
  }

  #outputsOf(result: Uint32Array | string): Output[] {
    const { line, path } = this;
    const depfile = this.#depfile;
    const outputs: Output[] = depfile === undefined ? [] : [{ path: depfile, content: this.#rule() }];
    if (typeof result === "string") {
      const text = { path: line.outputs.get("-Fi") ?? `${withoutLanguageSuffix(path)}.i`, content: result };
      return line.preprocesses ? [text, ...outputs] : outputs;
    }
    const name = line.arrayName ?? `g_${line.entryPoint ?? "main"}`;
    const forms: Record<string, () => Output["content"]> = {
      "-Fo": () => bytesOf(result),
      "-Fc": () => printAssembly(result),
      "-Fh": () => `const unsigned char ${name}[] = {\n${initializerRows(bytesOf(result))}};\n`,
    };
    for (const [flag, file] of line.outputs) if (flag in forms) outputs.push({ path: file, content: forms[flag]() });
    return outputs;
  }

  #rule(): string {
    const target = MODULE_OUTPUTS.map((flag) => this.line.outputs.get(flag)).find(Boolean) ?? this.path;
    return dependencyRule([target], this.files.inputs);
  }
}

/** In Clang's form, which editors and build tools parse. */
function printMessages(diagnostics: readonly Diagnostic[]): string {
  const counts = { warning: 0, error: 0 };
  let text = "";
  for (const { file, line, column, severity, message, hint, sourceLine, includedFrom } of diagnostics) {
    if (++counts[severity] > Limit.PrintedErrors) continue;
    for (const each of includedFrom.toReversed())
      text += `In file included from ${printable(each.file)}:${each.line}:\n`;
    const place = `${printable(file)}:${line}:${column}`;
    text += `${place}: ${severity}: ${printable(message)}\n`;
    if (sourceLine !== undefined && sourceLine.length <= LONGEST_QUOTE) {
      text += `${printable(sourceLine)}\n${" ".repeat(printable(sourceLine.slice(0, column - 1)).length)}^\n`;
    }
    if (hint !== undefined) text += `${place}: note: ${printable(hint)}\n`;
  }
  return text + printCounts(counts);
}
