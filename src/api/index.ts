// The public module "shadewright". Whatever is exported here is a promise to users, and stays.

export type { Pipeline } from "../back/webgpu/pipeline.ts";

import type { Reflection, Reflection2022 } from "../middle/reflect/schema.ts";
import {
  type CheckResult,
  type CompileResult,
  checkWith,
  compileProgramWith,
  compileWith,
  type PreprocessResult,
  type ProgramResult,
  preprocessWith,
} from "./operations.ts";
import type { CheckOptions, CompileOptions, ProgramOptions, ProgramShader, Source } from "./options.ts";
import type { Output, Texts } from "./output.ts";
import { type ReflectResult, reflectWith, type Shaders } from "./reflect.ts";
import type { ReflectOptions } from "./reflect-options.ts";
import { WHOLE } from "./whole.ts";

export type { WarningLevel, WarningLevels } from "../core/source/diagnostics.ts";
export type {
  ReflectedBinding,
  ReflectedEntryPoint,
  ReflectedType,
  ReflectedVariable,
  Reflection,
} from "../middle/reflect/schema.ts";
export { disassemble, optimize } from "./binaries.ts";
export type { Diagnostic, MacroPlace, Place } from "./diagnostics.ts";
export type { HlslCompileOptions } from "./hlsl-options.ts";
export { type MinifyOptions, minify } from "./minify.ts";
export type { SpirvVersionName, StageName, TargetName } from "./names.ts";
export type { CheckResult, CompiledStage, CompileResult, PreprocessResult, ProgramResult } from "./operations.ts";
export type {
  CheckOptions,
  CompileOptions,
  DisassembleOptions,
  IncludedSource,
  IncludeResolver,
  OptimizeOptions,
  ProgramOptions,
  ProgramShader,
  Source,
} from "./options.ts";
export type { Output, WgslOutput } from "./output.ts";
export type { ReflectResult } from "./reflect.ts";
export type { ReflectOptions } from "./reflect-options.ts";
export type * as Tree from "./tree.ts";
export { walk } from "./walk.ts";

/** Compiles a shader to SPIR-V. What is wrong with the shader comes back as diagnostics; a bad option throws `TypeError`. */
export function compile<Language extends keyof Texts>(
  source: Source,
  options: CompileOptions & { output: Output<Language> },
): CompileResult & (({ readonly ok: true } & Pick<Texts, Language>) | { readonly ok: false });
export function compile(source: Source, options: CompileOptions): CompileResult;
export function compile(source: Source, options: CompileOptions): CompileResult {
  return compileWith(WHOLE, source, options);
}

/** Compiles several shaders as one program, so that their stages agree on locations, bindings and loose uniforms. */
export function compileProgram(shaders: readonly ProgramShader[], options?: ProgramOptions): ProgramResult {
  return compileProgramWith(WHOLE, shaders, options);
}

/** Finds the errors of a shader, and gives its typed tree. */
export function check(source: Source, options: CheckOptions): CheckResult {
  return checkWith(WHOLE, source, options);
}

/** Expands macros, conditionals and includes. It needs no stage. */
export function preprocess(source: Source, options?: CheckOptions): PreprocessResult {
  return preprocessWith(WHOLE, source, options);
}

/**
 * Describes one shader, or several as one program. What is wrong with them comes back as diagnostics; a bad option throws
 * `TypeError`.
 */
export function reflect(
  source: Shaders,
  options: ReflectOptions & { schema: "slang-2022" },
): ReflectResult<Reflection2022>;
export function reflect(source: Shaders, options: ReflectOptions & { schema?: "slang" | undefined }): ReflectResult;
export function reflect(source: Shaders, options: ReflectOptions): ReflectResult<Reflection | Reflection2022>;
export function reflect(source: Shaders, options: ReflectOptions = {}): ReflectResult<Reflection | Reflection2022> {
  return reflectWith(WHOLE, source, options);
}
