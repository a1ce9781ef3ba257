// The public module "shadewright/to-glsl". Whatever is exported here is a promise to users, and stays.

import type { Resource, SpecializedConstant, VertexInput } from "../../back/c-family/result.ts";
import { glslTarget } from "../../back/glsl/index.ts";
import { GLSL_VERSIONS, type Glsl, type GlslBinding, type GlslVersion } from "../../back/glsl/result.ts";
import { translate } from "../../back/structure/stage.ts";
import type { Coordinates } from "../../core/tree/module.ts";
import { FOREIGN_OPTION_NAMES, type ForeignOptions, type IrBackEnd, translateForeign } from "../back-end.ts";
import { adaptableOutput, coordinatesOf } from "../coordinates.ts";
import type { Diagnostic } from "../diagnostics.ts";
import type { Output } from "../output.ts";
import { badOption, checkNames, choice, flag } from "../validate.ts";

export type { Glsl, GlslBinding, GlslVersion, Resource, SpecializedConstant, VertexInput };

export interface GlslOptions {
  /** "460" if left out. */
  readonly version?: GlslVersion | undefined;
  /** Makes each uniform block an array of `vec4` with the block's bytes, as for WebGL 1. */
  readonly flattenBlocks?: boolean | undefined;
  /** Maps clip-space depths of 0 to 1 to OpenGL's -1 to 1. If left out, it is done unless the source is OpenGL's. */
  readonly correctDepth?: boolean | undefined;
  /** Negates the Y of the position that the rasterizer gets. */
  readonly flipY?: boolean | undefined;
  /** Leaves `gl_FragCoord` and `dFdy` of other APIs' source counting from the bottom, as OpenGL's do. */
  readonly lowerLeftOrigin?: boolean | undefined;
}

export interface SpirvToGlslOptions extends GlslOptions, ForeignOptions {}

export type GlslResult =
  | { readonly ok: true; readonly glsl: Glsl; readonly diagnostics: readonly Diagnostic[] }
  | { readonly ok: false; readonly glsl: undefined; readonly diagnostics: readonly Diagnostic[] };

const OPTION_NAMES = ["version", "flattenBlocks", "correctDepth", "flipY", "lowerLeftOrigin"];

/** A value for the option `output` of `compile` and `compileProgram`, whose results then have `glsl`. */
export function glsl(options: GlslOptions = {}): Output<"glsl"> {
  checkNames(options, OPTION_NAMES);
  return adaptableOutput((coordinates) => backEndFor(options, coordinates));
}

/** Translates valid SPIR-V from any compiler. Throws an `Error` that says why, if it cannot read the module. */
export function spirvToGlsl(spirv: Uint32Array | Uint8Array, options: SpirvToGlslOptions = {}): GlslResult {
  checkNames(options, [...OPTION_NAMES, ...FOREIGN_OPTION_NAMES]);
  const { output: glsl, diagnostics } = translateForeign(backEndFor(options), spirv, options);
  return glsl === undefined ? { ok: false, glsl, diagnostics } : { ok: true, glsl, diagnostics };
}

/** Without `coordinates`, they are what the module says of its source. */
function backEndFor(options: GlslOptions, coordinates?: Coordinates): IrBackEnd<"glsl", Glsl> {
  const version = choice("version", GLSL_VERSIONS, options.version ?? "460");
  const flattensBlocks = flag("flattenBlocks", options.flattenBlocks);
  const flipY = flag("flipY", options.flipY);
  const isOpenGl = version !== "vulkan";
  // With `flipY` the rows themselves are in the other APIs' order.
  const flips = isOpenGl && !flag("lowerLeftOrigin", options.lowerLeftOrigin) && !flipY;
  flag("correctDepth", options.correctDepth);
  if (flattensBlocks && !isOpenGl) throw badOption("flattenBlocks", "false for the version 'vulkan'", true);
  return {
    language: "glsl",
    code: "not-in-glsl",
    knowsDrawStart: !isOpenGl || version === "460",
    translate(stages, entry) {
      const expected = coordinates ?? coordinatesOf(stages[0]);
      const isForeign = expected === "vulkan";
      const settings = {
        version,
        flattensBlocks,
        matchesByName: !isForeign,
        correctDepth: options.correctDepth ?? (isOpenGl && isForeign),
        flipY,
        flipsDerivatives: flips && isForeign,
        flipsFragCoord: flips && expected !== "opengl",
      };
      return translate(glslTarget(settings), stages, entry);
    },
  };
}
