// The public module "shadewright/glsl": the library for a page that compiles only GLSL. The build leaves out of it HLSL,
// the optimizer, reflection and the disassembler.

import { languageOfPath } from "./names.ts";
import * as whole from "./operations.ts";
import { type CompileOptions, OptionError } from "./options.ts";
import { compileProgram as compileWholeProgram } from "./program.ts";

export type * from "./index.ts";
export { walk } from "./tree/walk.ts";

type Checked = Pick<CompileOptions, "language" | "path" | "optimize" | "reflect">;

/** Any other fault of the options is left for the function to find. */
function refuseWhatIsLeftOut(options: unknown): void {
  const { path, language, optimize = false, reflect = false }: Checked = options ?? {};
  const lacks = [
    (language ?? (typeof path === "string" ? languageOfPath(path) : "glsl")) !== "glsl" && "any language but GLSL",
    optimize !== false && optimize !== "none" && "the option 'optimize'",
    reflect !== false && "the option 'reflect'",
  ].find(Boolean);
  if (lacks) throw new OptionError(`${lacks} needs "shadewright", and is left out of "shadewright/glsl"`);
}

function guarded<Operation extends (input: never, options: never) => unknown>(operation: Operation): Operation {
  const call = (input: never, options: never): unknown => {
    for (const each of Array.isArray(input) ? [options, ...(input as unknown[])] : [options]) refuseWhatIsLeftOut(each);
    return operation(input, options);
  };
  return call as Operation;
}

export const compile: typeof whole.compile = /* @__PURE__ */ guarded(whole.compile);
export const compileProgram: typeof compileWholeProgram = /* @__PURE__ */ guarded(compileWholeProgram);
export const check: typeof whole.check = /* @__PURE__ */ guarded(whole.check);
export const preprocess: typeof whole.preprocess = /* @__PURE__ */ guarded(whole.preprocess);
