// The GLSL front end: text in, typed tree out.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Sources } from "../../core/source/sources.ts";
import type { Module } from "../../core/tree/module.ts";
import { type CheckerOptions, newContext } from "./check/context.ts";
import { finishUnit } from "./check/unit.ts";
import { webGlResources } from "./language/webgl.ts";
import { parseUnit } from "./parse/declarations.ts";
import { Parser } from "./parse/parser.ts";
import { openSource, type SourceOptions } from "./source.ts";

export type GlslInput = CheckerOptions & SourceOptions;

/** Never throws. After an error the module holds what could be made out, and is not valid. */
export function parseGlsl(
  path: string,
  text: string,
  options: GlslInput,
  sources: Sources,
  diagnostics: Diagnostics,
): Module {
  const earlierErrors = diagnostics.errorCount;
  const { dialect, module, tokens } = openSource(path, text, options, sources, diagnostics);
  module.hasHlslOffsets = options.hasHlslOffsets ?? false;
  const settled = dialect.isWebGl ? { ...options, resources: webGlResources() } : options;
  const context = newContext(settled, dialect, diagnostics, module, tokens);
  options.observer?.opened(context);
  diagnostics.dropsCascades = options.onError === "recover";
  diagnostics.attempt(() => {
    parseUnit(new Parser(tokens, context));
    module.isComplete = true;
  });
  diagnostics.dropsCascades = false;
  diagnostics.clearPoison();
  diagnostics.attempt(() => finishUnit(context, tokens.position));
  module.isValid = diagnostics.errorCount === earlierErrors;
  return module;
}
