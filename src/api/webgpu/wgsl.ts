// The public module "shadewright/wgsl". Whatever is exported here is a promise to users, and stays.

import { translate } from "../../back/structure/stage.ts";
import { describeForWebGpu } from "../../back/webgpu/module.ts";
import { wgslTarget } from "../../back/wgsl/index.ts";
import type { Wgsl, WgslBinding } from "../../back/wgsl/result.ts";
import type { Coordinates } from "../../core/tree/module.ts";
import { FOREIGN_OPTION_NAMES, type ForeignOptions, type IrBackEnd, translateForeign } from "../back-end.ts";
import {
  adaptableOutput,
  COORDINATE_OPTION_NAMES,
  type CoordinateOptions,
  checkCoordinateOptions,
  coordinatesOf,
  correctionsFor,
} from "../coordinates.ts";
import type { Diagnostic } from "../diagnostics.ts";
import type { WgslOutput } from "../output.ts";
import { checkNames } from "../validate.ts";

export type { Wgsl, WgslBinding, WgslOutput };

export type WgslOptions = CoordinateOptions;

export interface SpirvToWgslOptions extends WgslOptions, ForeignOptions {}

export type WgslResult =
  | { readonly ok: true; readonly wgsl: Wgsl; readonly diagnostics: readonly Diagnostic[] }
  | { readonly ok: false; readonly wgsl: undefined; readonly diagnostics: readonly Diagnostic[] };

/** A value for the option `output` of `compile` and `compileProgram`, whose results then have `wgsl`. */
export function wgsl(options: WgslOptions = {}): WgslOutput {
  checkNames(options, COORDINATE_OPTION_NAMES);
  return Object.assign(
    adaptableOutput((coordinates) => backEndFor(options, coordinates)),
    { describe: describeForWebGpu },
  );
}

/** Translates valid SPIR-V from any compiler. Throws an `Error` that says why, if it cannot read the module. */
export function spirvToWgsl(spirv: Uint32Array | Uint8Array, options: SpirvToWgslOptions = {}): WgslResult {
  checkNames(options, [...COORDINATE_OPTION_NAMES, ...FOREIGN_OPTION_NAMES]);
  const { output: wgsl, diagnostics } = translateForeign(backEndFor(options), spirv, options);
  return wgsl === undefined ? { ok: false, wgsl, diagnostics } : { ok: true, wgsl, diagnostics };
}

/** Without `coordinates`, they are what the module says of its source. */
function backEndFor(options: WgslOptions, coordinates?: Coordinates): IrBackEnd<"wgsl", Wgsl> {
  checkCoordinateOptions(options);
  return {
    language: "wgsl",
    code: "not-in-wgsl",
    knowsDrawStart: false,
    keepsConstants: true,
    translate(stages, entry) {
      const corrections = correctionsFor(options, coordinates ?? coordinatesOf(stages[0]));
      return translate(wgslTarget(corrections), stages, entry);
    },
  };
}
