// The WGSL front end, for sources that may have directives such as `#include`.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Sources } from "../../core/source/sources.ts";
import type { Module } from "../../core/tree/module.ts";
import type { PreprocessOptions } from "../preprocess/host.ts";
import type { Program } from "./model/program.ts";
import type { WgslInput } from "./options.ts";
import { expand, needsPreprocessing, scanExpansion, withFlatComments } from "./parse/preprocess.ts";
import { analyze, check, lower, type Reader, readPlain } from "./steps.ts";

const read: Reader = (path, text, options, sources, diagnostics) =>
  needsPreprocessing(text, options)
    ? scanExpansion(expand(sources.add(path, withFlatComments(text)), options, sources, diagnostics))
    : readPlain(path, text, options, sources, diagnostics);

type Given<Options> = [path: string, text: string, options: Options, sources: Sources, diagnostics: Diagnostics];

export function analyzeWgsl(...given: Given<PreprocessOptions>): Program | undefined {
  return analyze(read, ...given);
}

export function checkWgsl(...given: Given<WgslInput>): void {
  check(read, ...given);
}

export function parseWgsl(...given: Given<WgslInput>): Module[] {
  return lower(read, ...given);
}

/** The text with its directives carried out: plain WGSL. Undefined if an error ended the work. */
export function expandWgsl(
  ...[path, text, options, sources, diagnostics]: Given<PreprocessOptions>
): string | undefined {
  if (!needsPreprocessing(text, options)) return text;
  return diagnostics.attempt(
    () => expand(sources.add(path, withFlatComments(text)), options, sources, diagnostics).text,
  );
}
