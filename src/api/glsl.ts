// The public module "shadewright/glsl": the library for a page that compiles only GLSL. It has no other front end, no
// optimizer, no reflection and no disassembler.

import { GLSL_ALONE } from "../driver/parts/glsl.ts";
import type * as Whole from "./index.ts";
import { checkWith, compileProgramWith, compileWith, preprocessWith } from "./operations.ts";
import { glslOptions, type Library } from "./units.ts";

export type * from "./index.ts";
export { walk } from "./walk.ts";

const LIBRARY: Library = { ...GLSL_ALONE, readers: { glsl: glslOptions } };

export const compile = compileWith.bind(undefined, LIBRARY) as typeof Whole.compile;
export const compileProgram: typeof Whole.compileProgram = compileProgramWith.bind(undefined, LIBRARY);
export const check: typeof Whole.check = checkWith.bind(undefined, LIBRARY);
export const preprocess: typeof Whole.preprocess = preprocessWith.bind(undefined, LIBRARY);
