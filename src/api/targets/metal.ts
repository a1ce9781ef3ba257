// The public module "shadewright/to-metal". Whatever is exported here is a promise to users, and stays.

import type { Resource, SpecializedConstant, VertexInput } from "../../back/c-family/result.ts";
import { metalTarget } from "../../back/metal/index.ts";
import {
  METAL_VERSIONS,
  type Metal,
  type MetalBinding,
  type MetalPlacement,
  type MetalVersion,
} from "../../back/metal/result.ts";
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
import { badOption, checkNames, choice, isRecord } from "../validate.ts";

export type { Metal, MetalBinding, MetalPlacement, MetalVersion, Resource, SpecializedConstant, VertexInput };

export interface MetalOptions extends CoordinateOptions {
  /** What needs a later one is an error. If left out, it is the lowest that the shader allows. */
  readonly version?: MetalVersion | undefined;
  /** A resource that is not listed has the first index that is free in its table, in order of set and binding. */
  readonly bindings?: readonly MetalPlacement[] | undefined;
  /** Of the buffer that holds the push constants. */
  readonly pushConstantIndex?: number | undefined;
}

export interface SpirvToMetalOptions extends MetalOptions, ForeignOptions {}

export type MetalResult =
  | { readonly ok: true; readonly metal: Metal; readonly diagnostics: readonly Diagnostic[] }
  | { readonly ok: false; readonly metal: undefined; readonly diagnostics: readonly Diagnostic[] };

const OPTION_NAMES = ["version", "bindings", "pushConstantIndex", ...COORDINATE_OPTION_NAMES];

/** A value for the option `output` of `compile` and `compileProgram`, whose results then have `metal`. */
export function metal(options: MetalOptions = {}): Output<"metal"> {
  checkNames(options, OPTION_NAMES);
  return adaptableOutput((coordinates) => backEndFor(options, coordinates));
}

/** Translates valid SPIR-V from any compiler. Throws an `Error` that says why, if it cannot read the module. */
export function spirvToMetal(spirv: Uint32Array | Uint8Array, options: SpirvToMetalOptions = {}): MetalResult {
  checkNames(options, [...OPTION_NAMES, ...FOREIGN_OPTION_NAMES]);
  const { output: metal, diagnostics } = translateForeign(backEndFor(options), spirv, options);
  return metal === undefined ? { ok: false, metal, diagnostics } : { ok: true, metal, diagnostics };
}

/** Without `coordinates`, they are what the module says of its source. */
function backEndFor(options: MetalOptions, coordinates?: Coordinates): IrBackEnd<"metal", Metal> {
  checkCoordinateOptions(options);
  const { version, bindings = [], pushConstantIndex } = options;
  if (version !== undefined) choice("version", METAL_VERSIONS, version);
  if (!Array.isArray(bindings) || !bindings.every(isPlacement))
    throw badOption("bindings", "an array of { set, binding, index }, which are whole numbers", bindings);
  if (!isIndex(pushConstantIndex ?? 0)) throw badOption("pushConstantIndex", "a whole number", pushConstantIndex);
  return {
    language: "metal",
    code: "not-in-metal",
    knowsDrawStart: true,
    translate(stages, entry) {
      const corrections = correctionsFor(options, coordinates ?? coordinatesOf(stages[0]));
      return translate(metalTarget({ ...corrections, version, bindings, pushConstantIndex }), stages, entry);
    },
  };
}

function isIndex(value: unknown): boolean {
  return Number.isInteger(value) && (value as number) >= 0;
}

function isPlacement(given: MetalPlacement): boolean {
  return isRecord(given) && [given.set, given.binding, given.index, given.sampler ?? 0].every(isIndex);
}
