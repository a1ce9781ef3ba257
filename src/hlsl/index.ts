// The HLSL front end: text in, typed tree out, by way of a syntax tree.

import type { Diagnostics } from "../source/diagnostics.ts";
import type { Sources } from "../source/sources.ts";
import { emptyModule, type Module } from "../tree/module.ts";
import { newContext } from "./check/context.ts";
import { checkUnit } from "./check/declarations.ts";
import type { HlslOptions } from "./options.ts";
import { parseUnit } from "./parse/declarations.ts";
import { Parser } from "./parse/parser.ts";
import { openHlsl } from "./source.ts";

/** The shader model, as glslang numbers it. */
const VERSION = 500;

/** Never throws. After an error the module holds what could be made out, and is not valid. */
export function parseHlsl(
  path: string,
  text: string,
  options: HlslOptions,
  sources: Sources,
  diagnostics: Diagnostics,
): Module {
  const earlierErrors = diagnostics.errorCount;
  const { stage, target, entryPoint: entryPointName } = options;
  const module = emptyModule({
    language: "hlsl",
    stage,
    version: VERSION,
    profile: "core",
    target,
    sources,
    entryPointName,
  });
  module.mimicsGlslang = options.mimicsGlslang ?? false;
  diagnostics.attempt(() => {
    const declarations = parseUnit(new Parser(openHlsl(path, text, options, sources, diagnostics), diagnostics));
    checkUnit(newContext(options, diagnostics, module), declarations);
    module.isComplete = true;
  });
  module.isValid = diagnostics.errorCount === earlierErrors;
  return module;
}
