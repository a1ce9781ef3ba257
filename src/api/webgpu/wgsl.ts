// The public module "shadewright/wgsl". Whatever is exported here is a promise to users, and stays.

import { translate } from "../../back/structure/stage.ts";
import { wgslTarget } from "../../back/wgsl/index.ts";
import type { Wgsl, WgslBinding } from "../../back/wgsl/result.ts";
import type { Coordinates } from "../../core/tree/module.ts";
import type { BackEnd } from "../../driver/interfaces.ts";
import type { IrModule } from "../../middle/ir/module.ts";
import { Op, SourceLanguage } from "../../spirv/generated/enums.ts";
import { asOutput, FOREIGN_OPTION_NAMES, type ForeignOptions, type IrBackEnd, translateForeign } from "../back-end.ts";
import type { Diagnostic } from "../diagnostics.ts";
import type { WgslOutput } from "../output.ts";
import { checkNames, flag } from "../validate.ts";

export type { Wgsl, WgslBinding, WgslOutput };

export interface WgslOptions {
  /** Maps OpenGL's clip-space depths of -1 to 1 to WebGPU's 0 to 1. If left out, it is done for OpenGL's source. */
  readonly correctDepth?: boolean | undefined;
  /** Negates the Y of the position that a vertex shader gives. */
  readonly flipY?: boolean | undefined;
  /** Leaves `gl_FragCoord` and `dFdy` of OpenGL's source counting from the top, as WebGPU's do. */
  readonly upperLeftOrigin?: boolean | undefined;
}

export interface SpirvToWgslOptions extends WgslOptions, ForeignOptions {}

export type WgslResult =
  | { readonly ok: true; readonly wgsl: Wgsl; readonly diagnostics: readonly Diagnostic[] }
  | { readonly ok: false; readonly wgsl: undefined; readonly diagnostics: readonly Diagnostic[] };

const OPTION_NAMES = ["correctDepth", "flipY", "upperLeftOrigin"] as const;

/** A value for the option `output` of `compile` and `compileProgram`, whose results then have `wgsl`. */
export function wgsl(options: WgslOptions = {}): WgslOutput {
  checkNames(options, OPTION_NAMES);
  const adaptedTo = (coordinates: Coordinates): BackEnd<"wgsl", Wgsl> => asOutput(backEndFor(options, coordinates));
  return Object.assign(adaptedTo("vulkan"), { adaptedTo });
}

/** Translates valid SPIR-V from any compiler. Throws an `Error` that says why, if it cannot read the module. */
export function spirvToWgsl(spirv: Uint32Array | Uint8Array, options: SpirvToWgslOptions = {}): WgslResult {
  checkNames(options, [...OPTION_NAMES, ...FOREIGN_OPTION_NAMES]);
  const { output: wgsl, diagnostics } = translateForeign(backEndFor(options), spirv, options);
  return wgsl === undefined ? { ok: false, wgsl, diagnostics } : { ok: true, wgsl, diagnostics };
}

/** Without `coordinates`, they are what the module says of its source. */
function backEndFor(options: WgslOptions, coordinates?: Coordinates): IrBackEnd<"wgsl", Wgsl> {
  for (const name of OPTION_NAMES) flag(name, options[name]);
  const { correctDepth, flipY = false, upperLeftOrigin = false } = options;
  return {
    language: "wgsl",
    code: "not-in-wgsl",
    knowsDrawStart: false,
    translate(stages, entry) {
      const expected = coordinates ?? coordinatesOf(stages[0]);
      // With `flipY` the rows themselves are in OpenGL's order.
      const flipsDerivatives = expected !== "vulkan" && !flipY && !upperLeftOrigin;
      const flipsFragCoord = flipsDerivatives && expected === "opengl";
      const corrections = {
        correctDepth: correctDepth ?? expected !== "vulkan",
        flipY,
        flipsDerivatives,
        flipsFragCoord,
      };
      return translate(wgslTarget(corrections), stages, entry);
    },
  };
}

/** Only a version of GLSL that Vulkan lacks is sure to be OpenGL's. */
function coordinatesOf({ debug }: IrModule): Coordinates {
  const [language, version] = debug.find(({ op }) => op === Op.Source)?.literals ?? [];
  const first = language === SourceLanguage.ESSL ? 310 : language === SourceLanguage.GLSL ? 140 : 0;
  return version < first ? "opengl" : "vulkan";
}
