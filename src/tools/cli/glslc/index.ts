// `shadewright glslc`: compiles each input by itself, and writes and prints what glslc does.

import { basename, extname } from "node:path";
import { stageOfSuffix } from "../../../api/names.ts";
import { printCounts, printMessage, printWordList } from "../../../compat/glslc-text.ts";
import type { Severity } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import { printAssembly } from "../../../spirv/disassemble.ts";
import { bytesOf, dependencyRule, Files, type Output } from "../files.ts";
import { CommandError, type Io, Status } from "../io.ts";
import { parseGlslcRequest } from "./flags.ts";
import type { GlslcRequest, Input } from "./request.ts";
import { Translation } from "./translation.ts";

const STANDARD_OUTPUT = "-";

/** glslc has one status for every failure. */
const FAILURE = Status.Usage;

export function runGlslc(args: readonly string[], io: Io): Status {
  const files = new Files(io);
  const succeeded = reporting(io, () => {
    const request = parseGlslcRequest(args, files);
    if (request.compiler.answer === undefined) return new Run(request, files, io).perform();
    io.stdout.write(request.compiler.answer);
    return true;
  });
  return succeeded ? Status.Success : FAILURE;
}

function reporting(io: Io, work: () => boolean): boolean {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    io.stderr.write(`glslc: error: ${error.message}\n`);
    return false;
  }
}

function faultOf({
  compiler,
  inputs,
  product,
  format,
  writesDepfile,
  dependencyTarget,
}: GlslcRequest): string | undefined {
  const namesRule = compiler.depfile !== undefined || dependencyTarget !== undefined;
  if (inputs.length === 0) return "no input files";
  if (product === "dependencies" && writesDepfile) return "-M and -MD cannot be used together";
  if (namesRule && product !== "dependencies" && !writesDepfile) return "-MF and -MT need -M or -MD";
  if (format !== undefined && product !== "objects" && product !== "program")
    return "-mfmt cannot be used with -S, -E or -M";
  if (inputs.length === 1) return undefined;
  if (product === "program") return "several files cannot be linked; use -c to compile each by itself";
  if (compiler.output !== undefined) return "cannot specify -o when generating multiple output files";
  return namesRule ? "-MF and -MT need a single input file" : undefined;
}

class Run {
  private readonly counts: Record<Severity, number> = { warning: 0, error: 0 };

  constructor(
    private readonly request: GlslcRequest,
    private readonly files: Files,
    private readonly io: Io,
  ) {}

  /** An input that fails does not stop the others. */
  perform(): boolean {
    const fault = faultOf(this.request);
    if (fault !== undefined) throw new CommandError(fault);
    const results = this.request.inputs.map((input) => reporting(this.io, () => this.translate(input)));
    const summary = printCounts(this.counts);
    if (summary !== "") this.io.stderr.write(summary);
    return !results.includes(false);
  }

  private get makesCode(): boolean {
    return this.request.product !== "text" && this.request.product !== "dependencies";
  }

  private translate(input: Input): boolean {
    const { product, writesDepfile, compiler } = this.request;
    const translation = new Translation(input, this.request, this.files);
    const result = this.makesCode ? translation.compile() : translation.preprocess();
    if (!this.report(translation) || result === undefined) return false;

    const rule = (): string => this.ruleFor(input, translation.included);
    const content = typeof result !== "string" ? this.encode(result) : product === "text" ? result : rule();
    const outputs: Output[] = [{ path: compiler.output ?? this.defaultOutput(input), content }];
    if (writesDepfile || compiler.depfile !== undefined) {
      outputs.push({ path: compiler.depfile ?? `${compiler.output ?? this.objectName(input)}.d`, content: rule() });
    }
    this.files.write(outputs.filter(({ path }) => path !== STANDARD_OUTPUT));
    for (const { path, content } of outputs) if (path === STANDARD_OUTPUT) this.io.stdout.write(content);
    return true;
  }

  /** Says whether all was well. */
  private report({ compilation: { diagnostics, sources }, path }: Translation): boolean {
    const { compiler, warningsAreErrors } = this.request;
    const showsWarnings = this.makesCode && !compiler.switches.has("no-warnings");
    let errors = 0;
    for (const diagnostic of diagnostics.all) {
      if (diagnostic.severity === "warning" && !showsWarnings) continue;
      const severity = warningsAreErrors ? "error" : diagnostic.severity;
      if (severity === "error" && ++errors > Limit.LoggedErrors) break;
      this.counts[severity]++;
      this.io.stderr.write(printMessage(sources, path, diagnostic, severity));
    }
    return errors === 0;
  }

  private encode(words: Uint32Array): string | Uint8Array {
    const { product, format = "bin" } = this.request;
    if (product === "assembly") return printAssembly(words);
    return format === "bin" ? bytesOf(words) : printWordList(words, format === "c");
  }

  private ruleFor(input: Input, included: ReadonlySet<string>): string {
    const { compiler, dependencyTarget } = this.request;
    const inputs = input.path === "-" ? included : [input.path, ...included];
    // As with a C compiler, what -MT gives is not escaped, and so may be several targets.
    if (dependencyTarget !== undefined) return dependencyTarget + dependencyRule([""], inputs);
    return dependencyRule([(this.makesCode ? compiler.output : undefined) ?? this.objectName(input)], inputs);
  }

  private defaultOutput(input: Input): string {
    if (!this.makesCode) return STANDARD_OUTPUT;
    return this.request.product === "program" ? "a.spv" : this.objectName(input);
  }

  /** A suffix that is a stage stays in the name, and any other is replaced. */
  private objectName({ path }: Input): string {
    const suffix = extname(path);
    const name = basename(path, stageOfSuffix(suffix.slice(1)) === undefined ? suffix : "");
    return name + (this.request.product === "assembly" ? ".spvasm" : ".spv");
  }
}
