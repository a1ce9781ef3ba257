// The public module "shadewright/from-wgsl": the library for a page whose only source language is plain WGSL. It has no
// other front end, no preprocessor, no linker, no optimizer and no disassembler, and writes reflection only as JSON.

import { check as checkAlone, lower, readPlain } from "../front/wgsl/steps.ts";
import { sharedCodeOf } from "../middle/emit/shared-code.ts";
import { toJson } from "../middle/reflect/json.ts";
import { describeModules } from "../middle/reflect/linked/index.ts";
import type * as Whole from "./index.ts";
import { checkWith, compileProgramWith, compileWith } from "./operations.ts";
import { reflectWith } from "./reflect.ts";
import { type Library, wgslOptions } from "./units.ts";
import { leftOut } from "./validate.ts";

export type * from "./index.ts";
export { walk } from "./walk.ts";

const LIBRARY: Library = {
  name: "shadewright/from-wgsl",
  frontEnds: {
    wgsl: {
      parse: lower.bind(undefined, readPlain),
      check: checkAlone.bind(undefined, readPlain),
      needsLegalizing: false,
    },
  },
  readers: { wgsl: wgslOptions },
  emitter: { sharedCode: sharedCodeOf },
  reflector: {
    layOut: () => undefined,
    describe: (modules) => describeModules(modules),
    write: (program, _form, _host, diagnostics) => ({ reflection: toJson(program, false, diagnostics) }),
  },
};

/** Binds the parts, makes WGSL the language, and refuses the options that need more. */
function inWgsl<Given, Options, Result>(operation: (library: Library, source: Given, options: Options) => Result) {
  return (source: Given, options?: Options): Result => {
    const all: Record<string, unknown> = { language: "wgsl", ...options };
    const needsMore = ["defines", "include", "emit"].find((name) => all[name] !== undefined);
    if (needsMore !== undefined) throw leftOut(LIBRARY, `the option '${needsMore}'`);
    if (typeof all.reflect === "string") throw leftOut(LIBRARY, `the option 'reflect' as '${all.reflect}'`);
    return operation(LIBRARY, source, all as Options);
  };
}

export const compile = inWgsl(compileWith) as typeof Whole.compile;
export const compileProgram: typeof Whole.compileProgram = inWgsl(compileProgramWith);
export const check = inWgsl(checkWith);
export const reflect = inWgsl(reflectWith) as typeof Whole.reflect;
