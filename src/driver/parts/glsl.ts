// The GLSL front end, as a part of the driver.

import { parseGlsl } from "../../front/glsl/index.ts";
import { openSource } from "../../front/glsl/source.ts";
import { emitExtension } from "../../middle/emit/intrinsics/extensions.ts";
import { assignSlots, linkProgram } from "../../middle/link/index.ts";
import { lint } from "../../middle/lint/index.ts";
import type { FrontEnd, FrontEndOptions, Parts } from "../interfaces.ts";

export const GLSL: FrontEnd<FrontEndOptions["glsl"]> = {
  parse: (...args) => [parseGlsl(...args)],
  open: openSource,
  lint,
  needsLegalizing: false,
};

/** The least that compiles anything. */
export const GLSL_ALONE: Parts = {
  name: "shadewright/glsl",
  frontEnds: { glsl: GLSL },
  linker: { linkProgram, assignSlots },
  emitter: { extensionRule: emitExtension },
};
