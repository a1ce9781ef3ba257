// The public module "shadewright/to-hlsl". Whatever is exported here is a promise to users, and stays.

import type { Resource, SpecializedConstant, VertexInput } from "../../back/c-family/result.ts";
import { hlslTarget } from "../../back/hlsl/index.ts";
import { type Hlsl, type HlslBinding, SHADER_MODELS, type ShaderModel } from "../../back/hlsl/result.ts";
import { translate } from "../../back/structure/stage.ts";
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
import type { Output } from "../output.ts";
import { checkNames, choice } from "../validate.ts";

export type { Hlsl, HlslBinding, Resource, ShaderModel, SpecializedConstant, VertexInput };

export interface HlslOptions extends CoordinateOptions {
  /** What needs a later one is an error. If left out, it is the lowest that the shader allows. */
  readonly shaderModel?: ShaderModel | undefined;
}

export interface SpirvToHlslOptions extends HlslOptions, ForeignOptions {}

export type HlslResult =
  | { readonly ok: true; readonly hlsl: Hlsl; readonly diagnostics: readonly Diagnostic[] }
  | { readonly ok: false; readonly hlsl: undefined; readonly diagnostics: readonly Diagnostic[] };

const OPTION_NAMES = ["shaderModel", ...COORDINATE_OPTION_NAMES];

/** A value for the option `output` of `compile` and `compileProgram`, whose results then have `hlsl`. */
export function hlsl(options: HlslOptions = {}): Output<"hlsl"> {
  checkNames(options, OPTION_NAMES);
  return adaptableOutput((coordinates) => backEndFor(options, coordinates));
}

/** Translates valid SPIR-V from any compiler. Throws an `Error` that says why, if it cannot read the module. */
export function spirvToHlsl(spirv: Uint32Array | Uint8Array, options: SpirvToHlslOptions = {}): HlslResult {
  checkNames(options, [...OPTION_NAMES, ...FOREIGN_OPTION_NAMES]);
  const { output: hlsl, diagnostics } = translateForeign(backEndFor(options), spirv, options);
  return hlsl === undefined ? { ok: false, hlsl, diagnostics } : { ok: true, hlsl, diagnostics };
}

/** Without `coordinates`, they are what the module says of its source. */
function backEndFor(options: HlslOptions, coordinates?: Coordinates): IrBackEnd<"hlsl", Hlsl> {
  checkCoordinateOptions(options);
  const { shaderModel } = options;
  if (shaderModel !== undefined) choice("shaderModel", SHADER_MODELS, shaderModel);
  return {
    language: "hlsl",
    code: "not-in-hlsl",
    knowsDrawStart: false,
    translate(stages, entry) {
      const corrections = correctionsFor(options, coordinates ?? coordinatesOf(stages[0]));
      return translate(hlslTarget({ ...corrections, shaderModel }), stages, entry);
    },
  };
}
