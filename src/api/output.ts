// The option `output`. Its value brings a back end with it, so a program that never asks for WGSL does not load one.

import type { Translation, Wgsl } from "../back/wgsl/result.ts";
import type { Diagnostics } from "../core/source/diagnostics.ts";
import { NOWHERE } from "../core/source/sources.ts";

/** What `wgsl()` of "shadewright/wgsl" returns. */
export interface WgslOutput {
  readonly language: "wgsl";
}

/** The part of it that is not public. Only plain data crosses, since the two sides are bundled apart. */
export interface Translator extends WgslOutput {
  translate(stages: readonly Uint32Array[]): Translation[];
}

export function isTranslator(value: unknown): value is Translator {
  return typeof (value as Partial<Translator> | undefined)?.translate === "function";
}

/**
 * Translates the stages of a program. `withPositions` gives the same stages with a position in each `OpLine`: only a
 * problem needs those, so the work is then done again.
 */
export function translateStages(
  translator: Translator,
  stages: readonly Uint32Array[],
  withPositions: () => Uint32Array[],
  diagnostics: Diagnostics,
): (Wgsl | undefined)[] {
  const translations = translator.translate(stages);
  const problemsIn = (all: readonly Translation[]) => all.flatMap(({ problems }) => problems);
  const problems = problemsIn(translations);
  const placed = problems.length > 0 ? problemsIn(translator.translate(withPositions())) : [];
  for (const { severity, message, hint } of problems) {
    const at = placed.findIndex((each) => each.message === message);
    const position = at < 0 ? NOWHERE : (placed.splice(at, 1)[0].place?.line ?? NOWHERE);
    diagnostics[severity === "error" ? "error" : "warn"](position, "not-in-wgsl", message, { hint });
  }
  return translations.map(({ wgsl }) => wgsl);
}
