// The public library. Whatever is exported here is a promise to users, and stays.

export type { WarningLevel, WarningLevels } from "../core/source/diagnostics.ts";
export type {
  ReflectedBinding,
  ReflectedEntryPoint,
  ReflectedType,
  ReflectedVariable,
  Reflection,
} from "../middle/reflect/schema.ts";
export type { Diagnostic, MacroPlace, Place } from "./diagnostics.ts";

export type { HlslCompileOptions } from "./hlsl-options.ts";
export type { SpirvVersionName, StageName, TargetName } from "./names.ts";
export type { CheckResult, CompileResult, PreprocessResult } from "./operations.ts";
export { check, compile, disassemble, optimize, preprocess } from "./operations.ts";
export type {
  CheckOptions,
  CompileOptions,
  DisassembleOptions,
  IncludedSource,
  IncludeResolver,
  OptimizeOptions,
  Source,
} from "./options.ts";
export type { WgslOutput } from "./output.ts";
export type { CompiledStage, ProgramOptions, ProgramResult, ProgramShader } from "./program.ts";
export { compileProgram } from "./program.ts";
export type { ReflectResult } from "./reflect.ts";
export { reflect } from "./reflect.ts";
export type { ReflectOptions } from "./reflect-options.ts";
export type * as Tree from "./tree/nodes.ts";
export { walk } from "./tree/walk.ts";
