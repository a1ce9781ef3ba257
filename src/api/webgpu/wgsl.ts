// The public module "shadewright/wgsl". Whatever is exported here is a promise to users, and stays.

import { type ClipSpace, translate } from "../../back/wgsl/index.ts";
import type { Problem, Translation, Wgsl, WgslBinding } from "../../back/wgsl/result.ts";
import { readModule } from "../../middle/ir/read.ts";
import { InvalidSpirvError } from "../../spirv/decode.ts";
import type { Diagnostic } from "../diagnostics.ts";
import { checkBinary, checkNames, mustBe } from "../options.ts";
import type { Translator, WgslOutput } from "../output.ts";

export type { Wgsl, WgslBinding, WgslOutput };

export interface WgslOptions {
  /** Maps OpenGL's clip-space depths of -1 to 1 to WebGPU's 0 to 1. */
  readonly correctDepth?: boolean | undefined;
  /** Negates the Y of the position that a vertex shader gives. */
  readonly flipY?: boolean | undefined;
}

export interface SpirvToWgslOptions extends WgslOptions {
  /** Chooses among several entry points. */
  readonly entry?: string | undefined;
  /** Names the module in diagnostics that have no source line. */
  readonly path?: string | undefined;
}

export type WgslResult =
  | { readonly ok: true; readonly wgsl: Wgsl; readonly diagnostics: readonly Diagnostic[] }
  | { readonly ok: false; readonly wgsl: undefined; readonly diagnostics: readonly Diagnostic[] };

const CLIP_SPACE_NAMES = ["correctDepth", "flipY"] as const;

/** A value for the option `output` of `compile` and `compileProgram`, whose results then have `wgsl`. */
export function wgsl(options: WgslOptions = {}): WgslOutput {
  checkNames(options, CLIP_SPACE_NAMES);
  const clipSpace = clipSpaceOf(options);
  const translator: Translator = {
    language: "wgsl",
    translate: (stages) => translate(stages.map(readModule), clipSpace),
  };
  return translator;
}

/** Translates valid SPIR-V from any compiler. Throws an `Error` that says why, if it cannot read the module. */
export function spirvToWgsl(spirv: Uint32Array | Uint8Array, options: SpirvToWgslOptions = {}): WgslResult {
  checkBinary(spirv);
  checkNames(options, [...CLIP_SPACE_NAMES, "entry", "path"]);
  const { entry, path = "<spirv>" } = options;
  if (entry !== undefined && typeof entry !== "string") throw mustBe("the option 'entry'", "a string", entry);
  if (typeof path !== "string") throw mustBe("the option 'path'", "a string", path);
  const { wgsl, problems } = translateForeign(spirv, clipSpaceOf(options), entry);
  const diagnostics = problems.map((problem) => diagnosticOf(problem, path));
  return wgsl === undefined ? { ok: false, wgsl, diagnostics } : { ok: true, wgsl, diagnostics };
}

function clipSpaceOf(options: WgslOptions): ClipSpace {
  for (const name of CLIP_SPACE_NAMES) {
    const value = options[name];
    if (value !== undefined && typeof value !== "boolean") throw mustBe(`the option '${name}'`, "true or false", value);
  }
  return { correctDepth: options.correctDepth, flipY: options.flipY };
}

function translateForeign(spirv: Uint32Array | Uint8Array, clipSpace: ClipSpace, entry?: string): Translation {
  const module = readModule(spirv);
  try {
    return translate([module], clipSpace, entry)[0];
  } catch (cause) {
    if (cause instanceof InvalidSpirvError) throw cause;
    const message = "invalid SPIR-V: its instructions do not fit together; spirv-val can say why";
    throw new InvalidSpirvError(message, { cause });
  }
}

function diagnosticOf({ severity, message, hint, place }: Problem, path: string): Diagnostic {
  const start = { line: place?.line || 1, column: place?.column || 1 };
  const words = { code: "not-in-wgsl" as const, severity, message, ...(hint === undefined ? {} : { hint }) };
  return { ...words, file: place?.file || path, ...start, end: start, includedFrom: [] };
}
