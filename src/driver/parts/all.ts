// Every part that "shadewright" and the command have. Back ends come with each request.

import type { HlslInput } from "../../front/hlsl/index.ts";
import { openHlsl, parseHlsl } from "../../front/hlsl/index.ts";
import { debugInfoFor } from "../../middle/emit/debug/index.ts";
import { emitAnyExtension } from "../../middle/emit/intrinsics/hlsl.ts";
import { PLAIN_MATRICES } from "../../middle/emit/plain-matrices.ts";
import { sharedCodeOf } from "../../middle/emit/shared-code.ts";
import { assignAnySlots, linkAnyProgram, linkEntryPoints } from "../../middle/link/any-language.ts";
import { lint } from "../../middle/lint/index.ts";
import type { FrontEnd, Parts } from "../interfaces.ts";
import { GLSL } from "./glsl.ts";
import { minifyText } from "./minifier.ts";
import { optimizeStage } from "./optimizer.ts";
import { describeLinked, describeUnlinked, layOut, writeReflection } from "./reflector.ts";
import { verify, watchPasses } from "./verifier.ts";
import { WGSL } from "./wgsl.ts";

const HLSL: FrontEnd<HlslInput> = { parse: parseHlsl, open: openHlsl, lint, needsLegalizing: true };

export const ALL_PARTS: Parts = {
  name: "shadewright",
  frontEnds: { glsl: GLSL, hlsl: HLSL, slang: HLSL, wgsl: WGSL },
  linker: { linkProgram: linkAnyProgram, linkEntryPoints, assignSlots: assignAnySlots },
  emitter: { extensionRule: emitAnyExtension, sharedCode: sharedCodeOf, plainMatrices: PLAIN_MATRICES },
  optimizer: { optimize: optimizeStage },
  verifier: { verify, watchPasses },
  debugWriter: debugInfoFor,
  reflector: { layOut, describe: describeLinked, write: writeReflection, describeDeclared: describeUnlinked },
  minifier: minifyText,
};
