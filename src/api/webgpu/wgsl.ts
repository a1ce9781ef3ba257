// The public module "shadewright/wgsl". Whatever is exported here is a promise to users, and stays.

import { translate } from "../../back/structure/stage.ts";
import { wgslTarget } from "../../back/wgsl/index.ts";
import type { Wgsl, WgslBinding } from "../../back/wgsl/result.ts";
import { asOutput, FOREIGN_OPTION_NAMES, type ForeignOptions, type IrBackEnd, translateForeign } from "../back-end.ts";
import type { Diagnostic } from "../diagnostics.ts";
import type { WgslOutput } from "../output.ts";
import { checkNames, flag } from "../validate.ts";

export type { Wgsl, WgslBinding, WgslOutput };

export interface WgslOptions {
  /** Maps OpenGL's clip-space depths of -1 to 1 to WebGPU's 0 to 1. */
  readonly correctDepth?: boolean | undefined;
  /** Negates the Y of the position that a vertex shader gives. */
  readonly flipY?: boolean | undefined;
}

export interface SpirvToWgslOptions extends WgslOptions, ForeignOptions {}

export type WgslResult =
  | { readonly ok: true; readonly wgsl: Wgsl; readonly diagnostics: readonly Diagnostic[] }
  | { readonly ok: false; readonly wgsl: undefined; readonly diagnostics: readonly Diagnostic[] };

const CLIP_SPACE_NAMES = ["correctDepth", "flipY"] as const;

/** A value for the option `output` of `compile` and `compileProgram`, whose results then have `wgsl`. */
export function wgsl(options: WgslOptions = {}): WgslOutput {
  checkNames(options, CLIP_SPACE_NAMES);
  return asOutput(backEndFor(options));
}

/** Translates valid SPIR-V from any compiler. Throws an `Error` that says why, if it cannot read the module. */
export function spirvToWgsl(spirv: Uint32Array | Uint8Array, options: SpirvToWgslOptions = {}): WgslResult {
  checkNames(options, [...CLIP_SPACE_NAMES, ...FOREIGN_OPTION_NAMES]);
  const { output: wgsl, diagnostics } = translateForeign(backEndFor(options), spirv, options);
  return wgsl === undefined ? { ok: false, wgsl, diagnostics } : { ok: true, wgsl, diagnostics };
}

function backEndFor(options: WgslOptions): IrBackEnd<"wgsl", Wgsl> {
  const clipSpace = { correctDepth: flag("correctDepth", options.correctDepth), flipY: flag("flipY", options.flipY) };
  return {
    language: "wgsl",
    code: "not-in-wgsl",
    knowsDrawStart: false,
    translate: (stages, entry) => translate(wgslTarget(clipSpace), stages, entry),
  };
}
