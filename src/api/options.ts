// The options of the public functions.

import type { WarningLevels } from "../core/source/diagnostics.ts";
import type { Language } from "../core/source/languages.ts";
import type { Goal } from "../driver/request.ts";
import type { PreludeName } from "../front/glsl/preludes.ts";
import type { HlslCompileOptions } from "./hlsl-options.ts";
import type { SpirvVersionName, StageName, TargetName } from "./names.ts";
import type { Output } from "./output.ts";

/** Text, or the bytes of a file in any usual encoding. */
export type Source = string | Uint8Array;

export interface IncludedSource {
  /** Names the file in diagnostics, and as `from` for the files that it includes. */
  readonly path: string;
  /** Tells the file from others for `#pragma once`, if links give it several paths. Left out, it is `path`. */
  readonly id?: string | undefined;
  readonly source: Source;
}

/**
 * Finds what `#include "name"` or, if `isSystem`, `#include <name>` means in the file `from`.
 * A bare source has the path `name`. Null or undefined says that there is no such file.
 */
export type IncludeResolver = (
  name: string,
  from: string,
  isSystem: boolean,
) => IncludedSource | Source | null | undefined;

export interface CompileOptions {
  /** If left out, "hlsl" or "slang" where `path` ends in that, and otherwise "glsl". */
  readonly language?: Language | undefined;
  /** May be left out if `path` shows it, as `blur.frag` does, or if HLSL says it by `[shader("…")]`. */
  readonly stage?: StageName | undefined;
  /** Names the source in diagnostics. Nothing is read from it. */
  readonly path?: string | undefined;
  /** If left out, "vulkan1.0" or, in HLSL, the first that has what the shader needs. */
  readonly target?: TargetName | undefined;
  /** If left out, the newest that the target is sure to accept. */
  readonly spirvVersion?: SpirvVersionName | undefined;
  /** The name of the entry point in SPIR-V. In the source it is this or, in GLSL, `main`. */
  readonly entry?: string | undefined;
  /** Macros. `true` defines one as 1; `false` and undefined leave it undefined. */
  readonly defines?: Readonly<Record<string, string | number | boolean | undefined>> | undefined;
  /** Without it every `#include` is an error. */
  readonly include?: IncludeResolver | undefined;
  /**
   * What an engine puts before a GLSL shader: "three", "shadertoy" or a file. If left out, a shader that has `mainImage`
   * in the place of `main` gets Shadertoy's.
   */
  readonly prelude?: PreludeName | IncludedSource | undefined;
  /** Drops warnings or makes them errors, as in `{ all: "error", "unused-variable": "off" }`. */
  readonly warnings?: WarningLevels | undefined;
  /** GLSL ignores it. */
  readonly hlsl?: HlslCompileOptions | undefined;
  /** `true` is "performance" and `false` is "none". If left out, GLSL is left alone and HLSL is tidied. */
  readonly optimize?: Goal | boolean | undefined;
  /**
   * Checks the finished SPIR-V, so that a fault of the compiler's is an error and never an invalid module. If left out,
   * it is on for HLSL and Slang. "passes" also checks what each pass of the optimizer leaves, and names the one at fault.
   */
  readonly validate?: boolean | "passes" | undefined;
  /** Adds the source, its lines, and the variables and scopes that a debugger such as RenderDoc shows. "lines" adds only the first two. */
  readonly debug?: boolean | "lines" | undefined;
  /** A back end, whose text is added to the result: `wgsl()` of "shadewright/wgsl" adds `wgsl`. */
  readonly output?: Output | undefined;
  /** Minifies the text of `output`, which must be WGSL or GLSL. */
  readonly minify?: boolean | undefined;
  /** "vulkan" places the parameters of HLSL by Slang's rules, as Slang's own are unless `hlsl.packing` is HLSL's. */
  readonly layout?: "vulkan" | undefined;
  /** Adds the `reflection` of the SPIR-V to the result and, with "ts" or "js", a module for the host too. */
  readonly reflect?: boolean | "ts" | "js" | undefined;
}

export interface OptimizeOptions {
  /** "performance" if left out. */
  readonly goal?: Goal | undefined;
  /** Removes names, lines and all else that is only for debuggers. */
  readonly stripDebug?: boolean | undefined;
}

export interface CheckOptions extends Omit<CompileOptions, "target" | OptionOf<"compile">> {
  /** "none" is for GLSL that is handed to OpenGL or WebGL as text. */
  readonly target?: TargetName | "none" | undefined;
}

export const DISASSEMBLY_FORMATS = ["standard", "glslang"] as const;

export interface DisassembleOptions {
  /** "standard", if left out, is what `spirv-dis` writes and `spirv-as` reads. "glslang" is what `glslang -H` prints. */
  readonly format?: (typeof DISASSEMBLY_FORMATS)[number] | undefined;
}

/**
 * Who takes each option: each shader of a program for itself, every function that reads a source, or only those that
 * compile. The type checker holds this table to `CompileOptions`.
 */
const SCOPES = {
  language: "shader",
  stage: "shader",
  path: "shader",
  target: "source",
  spirvVersion: "source",
  entry: "shader",
  defines: "shader",
  include: "shader",
  prelude: "shader",
  warnings: "source",
  hlsl: "shader",
  optimize: "compile",
  validate: "compile",
  debug: "compile",
  output: "compile",
  minify: "compile",
  layout: "compile",
  reflect: "compile",
} as const satisfies Record<keyof CompileOptions, string>;

type Scope = (typeof SCOPES)[keyof CompileOptions];

type OptionOf<Of extends Scope> = {
  [Name in keyof CompileOptions]-?: (typeof SCOPES)[Name] extends Of ? Name : never;
}[keyof CompileOptions];

export function optionNames(...scopes: Scope[]): string[] {
  return Object.entries(SCOPES).flatMap(([name, scope]) => (scopes.includes(scope) ? name : []));
}

/** Its options take the place of the program's. Several shaders of one stage are linked into one module. */
export interface ProgramShader extends Pick<CompileOptions, OptionOf<"shader">> {
  readonly source: Source;
}

export type ProgramOptions = Omit<CompileOptions, "stage" | "path">;
