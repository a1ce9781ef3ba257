// The GLSL front end: text in, typed tree out.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Sources } from "../../core/source/sources.ts";
import type { Module } from "../../core/tree/module.ts";
import { type CheckerOptions, newContext } from "./check/context.ts";
import { finishUnit } from "./check/unit.ts";
import { webGlResources } from "./language/webgl.ts";
import { parseUnit } from "./parse/declarations.ts";
import { Parser } from "./parse/parser.ts";
import { CHUNK_PATH } from "./preludes.ts";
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
  const { dialect, module, tokens, prelude } = openSource(path, text, options, sources, diagnostics);
  module.hasHlslOffsets = options.hasHlslOffsets ?? false;
  const settled = dialect.isWebGl ? { ...options, resources: webGlResources() } : options;
  const context = newContext(settled, dialect, diagnostics, module, tokens);
  const hasChunk = (): boolean => sources.files.some((file) => file.path === CHUNK_PATH);
  if (dialect.isOpen) context.recovery.mayBeUnseen = (word) => prelude?.unseenNames?.test(word) || hasChunk();
  options.observer?.opened(context);
  diagnostics.dropsCascades = options.onError === "recover";
  diagnostics.attempt(() => {
    parseUnit(new Parser(tokens, context));
    const hasMain = tokens.intern(options.sourceEntryPoint).binding !== undefined;
    if (prelude?.epilogue !== undefined && !hasMain && tokens.intern("mainImage").binding !== undefined) {
      tokens.read(sources.add(prelude.path, prelude.epilogue));
      parseUnit(new Parser(tokens, context));
    }
    module.isComplete = true;
    module.needsUnseenText = dialect.isOpen && (hasChunk() || context.recovery.standIns.size > 0);
  });
  diagnostics.dropsCascades = false;
  diagnostics.clearPoison();
  diagnostics.attempt(() => finishUnit(context, tokens.position));
  module.isValid = diagnostics.errorCount === earlierErrors;
  return module;
}
