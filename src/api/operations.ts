// The public functions, each a short path through the pipeline.

import type { Wgsl } from "../back/wgsl/result.ts";
import { printListing } from "../compat/listing.ts";
import { DEFAULT_RESOURCES } from "../core/source/resources.ts";
import type { Module } from "../core/tree/module.ts";
import { printAssembly } from "../spirv/disassemble.ts";
import { Compilation, type Unit } from "./compilation.ts";
import { type Diagnostic, publicDiagnostics } from "./diagnostics.ts";
import { optimizeBinary } from "./optimizer.ts";
import {
  type CheckOptions,
  type CompileOptions,
  checkBinary,
  type DisassembleOptions,
  foreignPlanFor,
  formatOf,
  type Misuse,
  type Operation,
  type OptimizeOptions,
  planFor,
  type Source,
  translatorFor,
  unitFor,
} from "./options.ts";
import type { WgslOutput } from "./output.ts";
import type { Reflected } from "./reflection.ts";
import { layOut, reflected } from "./reflection.ts";
import { convertShader } from "./tree/convert.ts";
import type { Shader } from "./tree/nodes.ts";
import { checkedLevels } from "./warnings.ts";

export type CompileResult = (
  | { readonly ok: true; readonly spirv: Uint32Array }
  | { readonly ok: false; readonly spirv: undefined }
) & {
  readonly diagnostics: readonly Diagnostic[];
  /** Present if `ok`, and the option `output` asked for it. */
  readonly wgsl?: Wgsl;
} & Reflected;

type WithWgsl = { readonly ok: true; readonly wgsl: Wgsl } | { readonly ok: false };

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

/** Compiles a shader to SPIR-V. What is wrong with the shader comes back as diagnostics; a bad option throws `TypeError`. */
export function compile(source: Source, options: CompileOptions & { output: WgslOutput }): CompileResult & WithWgsl;
export function compile(source: Source, options: CompileOptions): CompileResult;
export function compile(source: Source, options: CompileOptions): CompileResult {
  const [product, diagnostics] = perform("compile", source, options, (compilation, unit) => {
    const plan = planFor(unit, options);
    const translator = translatorFor(options);
    const entryPoints = linked(compilation, unit, false);
    const made = compilation.produce([entryPoints], { generator: GENERATOR }, () => plan, translator).at(0);
    const more = options.reflect ? reflected(compilation, entryPoints, [unit], options.reflect) : undefined;
    return compilation.hasErrors ? undefined : made && more ? { ...made, ...more } : made;
  });
  return product === undefined ? { ok: false, spirv: undefined, diagnostics } : { ok: true, ...product, diagnostics };
}

/** Finds the errors of a shader, and gives its typed tree. */
export function check(source: Source, options: CheckOptions): CheckResult {
  const { ok, diagnostics, module } = checkModule(source, options);
  let tree: Shader | undefined;
  return {
    ok,
    diagnostics,
    get tree(): Shader {
      tree ??= convertShader(module);
      return tree;
    },
  };
}

/** `check`, with the compiler's own tree. It is not public. */
export function checkModule(source: Source, options: CheckOptions): Omit<CheckResult, "tree"> & { module: Module } {
  const [module, diagnostics] = perform(
    "check",
    source,
    options,
    (compilation, unit) => linked(compilation, unit, true)[0],
  );
  return { ok: diagnostics.every(({ severity }) => severity !== "error"), diagnostics, module };
}

/** Expands macros, conditionals and includes. It needs no stage. */
export function preprocess(source: Source, options: CheckOptions = {}): PreprocessResult {
  const [text, diagnostics] = perform("preprocess", source, options, (compilation, unit) =>
    compilation.preprocess(unit),
  );
  return text === undefined ? { ok: false, text, diagnostics } : { ok: true, text, diagnostics };
}

/** Gives a module as text. Throws an `Error` that says why, if it is not whole SPIR-V. */
export function disassemble(spirv: Uint32Array | Uint8Array, options: DisassembleOptions = {}): string {
  checkBinary(spirv);
  return formatOf(options) === "glslang" ? printListing(spirv) : printAssembly(spirv);
}

/** Optimizes valid SPIR-V from any compiler. Throws an `Error` that says why, if it cannot. */
export function optimize(spirv: Uint32Array | Uint8Array, options: OptimizeOptions = {}): Uint32Array {
  checkBinary(spirv);
  return optimizeBinary(spirv, foreignPlanFor(options));
}

function perform<Result>(
  operation: Operation,
  source: Source,
  options: CheckOptions = {},
  steps: (compilation: Compilation, unit: Unit) => Result,
): [Result, Diagnostic[]] {
  const misuse: Misuse = { error: undefined };
  const unit = unitFor(operation, source, options, misuse);
  const compilation = new Compilation(checkedLevels(options.warnings));
  const result = steps(compilation, unit);
  if (misuse.error !== undefined) throw misuse.error;
  return [result, publicDiagnostics(compilation.diagnostics.all, compilation.sources)];
}

/** A module for each entry point. A unit with errors is not linked: what the linker missed in it would be their echo. */
export function linked(
  compilation: Compilation,
  unit: Unit,
  keepUncalled: boolean,
  modules = compilation.parseAll(unit),
): Module[] {
  const { assignsBindings, assignsLocations } = unit.options;
  if (unit.hlsl !== undefined) layOut(compilation, modules, [unit]);
  return modules.map((module) => {
    if (compilation.hasErrors) return module;
    const stages = compilation.link([module], { resources: DEFAULT_RESOURCES, keepUncalled });
    compilation.assignSlots(stages, { assignsBindings, assignsLocations, acrossStages: true });
    return stages[0] ?? module;
  });
}
