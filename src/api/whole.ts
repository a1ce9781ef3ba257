// All that the library has, for "shadewright" and for the tools.

import type { FrontEndOptions } from "../driver/interfaces.ts";
import { ALL_PARTS } from "../driver/parts/all.ts";
import { hasSlangLayoutFor, hlslSettingsFor } from "./hlsl-options.ts";
import { backEndOf } from "./output.ts";
import { type Common, type Given, glslOptions, type Library, wgslOptions } from "./units.ts";

export const WHOLE: Library = {
  ...ALL_PARTS,
  readers: {
    glsl: (common, given) => glslOptions(common, checkingHlsl(given)),
    hlsl: (common, given) => hlslOptions(common, given, false),
    slang: (common, given) => hlslOptions(common, given, true),
    wgsl: (common, given) => wgslOptions(common, checkingHlsl(given)),
  },
};

/** A language that ignores the option still refuses a bad one. */
function checkingHlsl(given: Given): Given {
  hlslSettingsFor(given.options.hlsl);
  return given;
}

function hlslOptions(common: Common, given: Given, isSlang: boolean): FrontEndOptions["hlsl"] {
  const { operation, options, hasStage } = given;
  const hlsl = hlslSettingsFor(options.hlsl);
  return Object.assign(common, hlsl, {
    isSlang,
    definesDxcMacros: true,
    hasFxcMacroRules: hlsl.version === undefined,
    refusesInvalidCode: true,
    hasSlangLayout: hasSlangLayoutFor({ isSlang, packing: hlsl.packing }, options.layout),
    countsFromDraw: isSlang && (backEndOf(options)?.knowsDrawStart ?? true),
    raisesTarget: options.target === undefined && options.spirvVersion === undefined,
    infersStage: !hasStage,
    infersEntryPoints: options.entry === undefined,
    // A module of Slang can be checked by itself.
    needsNoEntryPoint: isSlang && operation === "check" && !hasStage && options.entry === undefined,
    keepsInterface: Boolean(options.reflect),
    // Mistakes are sought in every function, and the tree shows them all.
    keepsUnreached: operation === "check",
  });
}
