// The public functions that read source. Each fills in a request for the driver, with the parts of its entry module.

import { DEFAULT_RESOURCES } from "../core/source/resources.ts";
import type { Module } from "../core/tree/module.ts";
import { Compilation } from "../driver/compilation.ts";
import type { Reflected, Unit } from "../driver/interfaces.ts";
import { type Outcome, type Product, run } from "../driver/pipeline.ts";
import { type Generation, GOALS, type Request } from "../driver/request.ts";
import type { LinkOptions } from "../middle/link/options.ts";
import { convertShader } from "./convert-tree.ts";
import { type Diagnostic, publicDiagnostics } from "./diagnostics.ts";
import { STAGE_NAMES, type StageName } from "./names.ts";
import {
  type CheckOptions,
  type CompileOptions,
  optionNames,
  type ProgramOptions,
  type ProgramShader,
  type Source,
} from "./options.ts";
import { backEndOf, type Output, type Texts } from "./output.ts";
import type { Shader } from "./tree.ts";
import { type Caller, type Library, unitFor, unitsFor } from "./units.ts";
import { badOption, checkNames, choice, flag, leftOut, OptionError } from "./validate.ts";
import { checkedLevels } from "./warnings.ts";

/** The text of a back end is present if `ok`, and the option `output` asked for it. */
export type CompileResult = (
  | { readonly ok: true; readonly spirv: Uint32Array }
  | { readonly ok: false; readonly spirv: undefined }
) & { readonly diagnostics: readonly Diagnostic[] } & Partial<Texts> &
  Reflected;

export interface CompiledStage extends Partial<Texts> {
  readonly stage: StageName;
  readonly spirv: Uint32Array;
}

export interface ProgramResult extends Reflected {
  readonly ok: boolean;
  /** In the order of the pipeline. Empty unless `ok`. */
  readonly stages: readonly CompiledStage[];
  readonly diagnostics: readonly Diagnostic[];
}

export type PreprocessResult =
  | { readonly ok: true; readonly text: string; readonly diagnostics: readonly Diagnostic[] }
  | { readonly ok: false; readonly text: undefined; readonly diagnostics: readonly Diagnostic[] };

export interface CheckResult {
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** Made when it is first read. After an error it holds what could be made out. */
  readonly tree: Shader;
}

/** SPIR-V gives 0 to a tool that has no registered number. */
export const GENERATOR = 0;

const CHECK_OPTIONS = optionNames("shader", "source");
const COMPILE_OPTIONS = optionNames("shader", "source", "compile");
const PROGRAM_OPTIONS = COMPILE_OPTIONS.filter((name) => name !== "stage" && name !== "path");

export function compileWith(library: Library, source: Source, options: CompileOptions = {}): CompileResult {
  checkNames(options, COMPILE_OPTIONS);
  const call = new Call(library, options);
  const { products, reflected } = call.compile([unitFor("compile", source, options, call)], false, options);
  const diagnostics = call.finish();
  if (products.length === 0) return { ok: false, spirv: undefined, diagnostics };
  return Object.assign({ ok: true as const }, publicProduct(products[0], options.output), reflected, { diagnostics });
}

export function compileProgramWith(
  library: Library,
  shaders: readonly ProgramShader[],
  options: ProgramOptions = {},
): ProgramResult {
  checkNames(options, PROGRAM_OPTIONS);
  const call = new Call(library, options);
  const { products, reflected } = call.compile(unitsFor("compile", shaders, options, call), true, options);
  const stages = products.map((each) => ({
    stage: STAGE_NAMES[each.module.stage],
    ...publicProduct(each, options.output),
  }));
  const ok = call.compilation.isOk;
  return { ok, stages, ...(ok && reflected), diagnostics: call.finish() };
}

export function checkWith(library: Library, source: Source, options: CheckOptions): CheckResult {
  const { ok, diagnostics, module } = checkModule(library, source, options);
  let tree: Shader | undefined;
  return {
    ok,
    diagnostics,
    get tree(): Shader {
      tree ??= convertShader(module());
      return tree;
    },
  };
}

/** `check`, with the compiler's own tree, which some front ends make only when it is asked for. */
export function checkModule(
  library: Library,
  source: Source,
  options: CheckOptions = {},
): Omit<CheckResult, "tree"> & { module(): Module } {
  checkNames(options, CHECK_OPTIONS);
  const call = new Call(library, options);
  const unit = unitFor("check", source, options, call);
  const moduleOf = (compilation: Compilation): Module =>
    run(compilation, checkRequest([unit], false, { keepUncalled: true })).modules[0];
  const made = call.compilation.checkAlone(unit) ? undefined : moduleOf(call.compilation);
  return {
    ok: call.compilation.isOk,
    diagnostics: call.finish(),
    module: () => made ?? moduleOf(new Compilation(library)),
  };
}

/** What is wrong between the stages of a program. */
export function checkStagesWith(library: Library, stages: readonly (readonly [Source, CheckOptions])[]): Diagnostic[] {
  const call = new Call(library, stages[0][1]);
  const units = stages.map(([source, options]) => unitFor("check", source, options, call));
  const request = checkRequest(units, true, { keepUncalled: true, validatesInterfaces: true });
  const isIncomplete = run(call.compilation, request).modules.some((module) => module.needsUnseenText);
  return isIncomplete ? [] : call.finish().filter(({ code }) => code === "link-mismatch");
}

export function preprocessWith(library: Library, source: Source, options: CheckOptions = {}): PreprocessResult {
  checkNames(options, CHECK_OPTIONS);
  const call = new Call(library, options);
  const text = call.compilation.preprocess(unitFor("preprocess", source, options, call));
  const diagnostics = call.finish();
  return text === undefined ? { ok: false, text, diagnostics } : { ok: true, text, diagnostics };
}

/** How the library parses and links, whatever it does next. */
export function checkRequest(units: readonly Unit[], isProgram: boolean, link: Partial<LinkOptions> = {}): Request {
  const assigns = units[0].options.target.client !== "none";
  const options = { resources: DEFAULT_RESOURCES, keepUncalled: false, ...link };
  const slots = { assignsBindings: assigns, assignsLocations: assigns };
  return { units, isProgram, lints: true, linking: { options, slots } };
}

/** One call of a public function. */
export class Call implements Caller {
  readonly compilation: Compilation;
  error: TypeError | undefined = undefined;

  constructor(
    readonly library: Library,
    { warnings }: Pick<CheckOptions, "warnings">,
  ) {
    this.compilation = new Compilation(library, checkedLevels(warnings));
  }

  compile(units: readonly Unit[], isProgram: boolean, options: ProgramOptions): Outcome {
    const { optimize, validate, debug = false, reflect = false } = options;
    const named = optimize === true ? "performance" : optimize === false ? "none" : optimize;
    const goal = named === undefined ? undefined : choice("optimize", GOALS, named);
    if (typeof reflect !== "boolean" && reflect !== "ts" && reflect !== "js")
      throw badOption("reflect", "true, false, 'ts' or 'js'", reflect);
    if (validate !== undefined && typeof validate !== "boolean" && validate !== "passes")
      throw badOption("validate", "true, false or 'passes'", validate);
    if (typeof debug !== "boolean" && debug !== "lines") throw badOption("debug", "true, false or 'lines'", debug);
    if (debug && !this.library.debugWriter) throw leftOut(this.library, "the option 'debug'");
    if (validate && !this.library.verifier) throw leftOut(this.library, "the option 'validate'");
    if ((goal ?? "none") !== "none" && !this.library.optimizer) throw leftOut(this.library, "the option 'optimize'");
    if (reflect && !this.library.reflector) throw leftOut(this.library, "the option 'reflect'");
    const generation: Generation = {
      emit: { generator: GENERATOR },
      debug: debug
        ? { level: debug === "lines" ? debug : "symbols-and-source", command: [], processes: () => [] }
        : undefined,
      optimization: { goal },
      legalizes: "all",
      validates: validate ?? "by-language",
      backEnd: backEndOf(options),
      minifies: minifiedLanguage(this.library, options),
    };
    const request = checkRequest(units, isProgram, { validatesInterfaces: isProgram });
    return run(this.compilation, Object.assign(request, { generation, reflect }));
  }

  /** Gives the diagnostics. Throws a `TypeError` if the caller's resolver of includes misbehaved. */
  finish(): Diagnostic[] {
    if (this.error !== undefined) throw this.error;
    return publicDiagnostics(this.compilation.diagnostics.all, this.compilation.sources);
  }
}

function minifiedLanguage(library: Library, { minify, output }: ProgramOptions): Generation["minifies"] {
  if (!flag("minify", minify)) return undefined;
  if (!library.minifier) throw leftOut(library, "the option 'minify'");
  const language: string | undefined = output?.language;
  if (language === "glsl" || language === "wgsl") return language;
  throw new OptionError("only WGSL and GLSL text can be minified");
}

function publicProduct({ spirv, text }: Product, output: Output | undefined): { spirv: Uint32Array } & Partial<Texts> {
  return output === undefined ? { spirv } : Object.assign({ spirv }, Object.fromEntries([[output.language, text]]));
}
