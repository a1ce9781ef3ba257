// Every part that "shadewright" and the command have. Back ends come with each request.

import type { HlslInput } from "../../front/hlsl/index.ts";
import { openHlsl, parseHlsl } from "../../front/hlsl/index.ts";
import { debugInfoFor } from "../../middle/emit/debug/index.ts";
import { emitExtension } from "../../middle/emit/intrinsics/extensions.ts";
import { lint } from "../../middle/lint/index.ts";
import type { FrontEnd, Parts } from "../interfaces.ts";
import { GLSL } from "./glsl.ts";
import { LINKER } from "./linker.ts";
import { minifyText } from "./minifier.ts";
import { optimizeStage } from "./optimizer.ts";
import { describeLinked, describeUnlinked, layOut, writeReflection } from "./reflector.ts";
import { verify, watchPasses } from "./verifier.ts";
import { WGSL } from "./wgsl.ts";

const HLSL: FrontEnd<HlslInput> = { parse: parseHlsl, open: openHlsl, lint, needsLegalizing: true };

export const ALL_PARTS: Parts = {
  name: "shadewright",
  frontEnds: { glsl: GLSL, hlsl: HLSL, slang: HLSL, wgsl: WGSL },
  linker: LINKER,
  extensionRule: emitExtension,
  optimizer: { optimize: optimizeStage },
  verifier: { verify, watchPasses },
  debugWriter: debugInfoFor,
  reflector: { layOut, describe: describeLinked, write: writeReflection, describeDeclared: describeUnlinked },
  minifier: minifyText,
};
