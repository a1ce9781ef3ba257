// `shadewright glslc`: compiles each input by itself, and writes and prints what glslc does.

import { basename, extname } from "node:path";
import { printCounts, printMessage, printWordList } from "../../../compat/glslc-text.ts";
import type { Severity } from "../../../core/source/diagnostics.ts";
import { stageOfSuffix } from "../../../core/source/languages.ts";
import { Limit } from "../../../core/source/limits.ts";
import { printAssembly } from "../../../spirv/disassemble.ts";
import { bytesOf, dependencyRule, Files, type Output } from "../shared/files.ts";
import { CommandError, type Io, Status } from "../shared/io.ts";
import type { GlslcCommandLine, Input } from "./command-line.ts";
import { parseGlslcCommandLine } from "./flags.ts";
import { Translation } from "./translation.ts";

const STANDARD_OUTPUT = "-";

/** glslc has one status for every failure. */
const FAILURE = Status.Usage;

export function runGlslc(args: readonly string[], io: Io): Status {
  const files = new Files(io);
  const succeeded = reporting(io, () => {
    const line = parseGlslcCommandLine(args, files);
    if (line.common.answer === undefined) return new Run(line, files, io).perform();
    io.stdout.write(line.common.answer);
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
  common,
  inputs,
  product,
  format,
  writesDepfile,
  dependencyTarget,
}: GlslcCommandLine): string | undefined {
  const namesRule = common.depfile !== undefined || dependencyTarget !== undefined;
  if (inputs.length === 0) return "no input files";
  if (product === "dependencies" && writesDepfile) return "-M and -MD cannot be used together";
  if (namesRule && product !== "dependencies" && !writesDepfile) return "-MF and -MT need -M or -MD";
  if (format !== undefined && product !== "objects" && product !== "program")
    return "-mfmt cannot be used with -S, -E or -M";
  if (inputs.length === 1) return undefined;
  if (product === "program") return "several files cannot be linked; use -c to compile each by itself";
  if (common.output !== undefined) return "cannot specify -o when generating multiple output files";
  return namesRule ? "-MF and -MT need a single input file" : undefined;
}

class Run {
  private readonly counts: Record<Severity, number> = { warning: 0, error: 0 };

  constructor(
    private readonly line: GlslcCommandLine,
    private readonly files: Files,
    private readonly io: Io,
  ) {}

  /** An input that fails does not stop the others. */
  perform(): boolean {
    const fault = faultOf(this.line);
    if (fault !== undefined) throw new CommandError(fault);
    const results = this.line.inputs.map((input) => reporting(this.io, () => this.#translate(input)));
    const summary = printCounts(this.counts);
    if (summary !== "") this.io.stderr.write(summary);
    return !results.includes(false);
  }

  get #makesCode(): boolean {
    return this.line.product !== "text" && this.line.product !== "dependencies";
  }

  #translate(input: Input): boolean {
    const { product, writesDepfile, common } = this.line;
    const translation = new Translation(input, this.line, this.files);
    const result = this.#makesCode ? translation.compile() : translation.preprocess();
    if (!this.#report(translation) || result === undefined) return false;

    const rule = (): string => this.#ruleFor(input, translation.included);
    const content = typeof result !== "string" ? this.#encode(result) : product === "text" ? result : rule();
    const outputs: Output[] = [{ path: common.output ?? this.#defaultOutput(input), content }];
    if (writesDepfile || common.depfile !== undefined) {
      outputs.push({ path: common.depfile ?? `${common.output ?? this.#objectName(input)}.d`, content: rule() });
    }
    this.files.write(outputs.filter(({ path }) => path !== STANDARD_OUTPUT));
    for (const { path, content } of outputs) if (path === STANDARD_OUTPUT) this.io.stdout.write(content);
    return true;
  }

  /** Says whether all was well. */
  #report({ compilation: { diagnostics, sources }, path }: Translation): boolean {
    const { common, warningsAreErrors } = this.line;
    const showsWarnings = this.#makesCode && !common.switches.has("no-warnings");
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

  #encode(words: Uint32Array): string | Uint8Array {
    const { product, format = "bin" } = this.line;
    if (product === "assembly") return printAssembly(words);
    return format === "bin" ? bytesOf(words) : printWordList(words, format === "c");
  }

  #ruleFor(input: Input, included: ReadonlySet<string>): string {
    const { common, dependencyTarget } = this.line;
    const inputs = input.path === "-" ? included : [input.path, ...included];
    // As with a C compiler, what -MT gives is not escaped, and so may be several targets.
    if (dependencyTarget !== undefined) return dependencyTarget + dependencyRule([""], inputs);
    return dependencyRule([(this.#makesCode ? common.output : undefined) ?? this.#objectName(input)], inputs);
  }

  #defaultOutput(input: Input): string {
    if (!this.#makesCode) return STANDARD_OUTPUT;
    return this.line.product === "program" ? "a.spv" : this.#objectName(input);
  }

  /** A suffix that is a stage stays in the name, and any other is replaced. */
  #objectName({ path }: Input): string {
    const suffix = extname(path);
    const name = basename(path, stageOfSuffix(suffix.slice(1)) === undefined ? suffix : "");
    return name + (this.line.product === "assembly" ? ".spvasm" : ".spv");
  }
}
