// The public module "shadewright/from-wgsl": the library for a page whose only source language is WGSL. It has no other
// front end, no optimizer and no disassembler.

import type { Parts } from "../driver/interfaces.ts";
import { describeLinked, writeReflection } from "../driver/parts/reflector.ts";
import { WGSL } from "../driver/parts/wgsl.ts";
import type * as Whole from "./index.ts";
import { checkWith, compileProgramWith, compileWith, preprocessWith } from "./operations.ts";
import { reflectWith } from "./reflect.ts";

export type * from "./index.ts";
export { walk } from "./walk.ts";

const PARTS: Parts = {
  name: "shadewright/from-wgsl",
  frontEnds: { wgsl: WGSL },
  reflector: { layOut: () => undefined, describe: describeLinked, write: writeReflection },
};

/** Binds the parts, and makes WGSL the language of a source whose options do not say. */
function inWgsl<Given, Options, Result>(operation: (parts: Parts, source: Given, options: Options) => Result) {
  return (source: Given, options?: Options): Result =>
    operation(PARTS, source, { language: "wgsl", ...options } as Options);
}

export const compile = inWgsl(compileWith) as typeof Whole.compile;
export const compileProgram: typeof Whole.compileProgram = inWgsl(compileProgramWith);
export const check = inWgsl(checkWith);
export const preprocess: typeof Whole.preprocess = inWgsl(preprocessWith);
export const reflect = inWgsl(reflectWith) as typeof Whole.reflect;
