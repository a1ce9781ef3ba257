// `minify`: shader text that does the same in fewer bytes.

import { sourceText } from "../core/source/decode.ts";
import { minifyText } from "../driver/parts/minifier.ts";
import type { Source } from "./options.ts";
import { badOption, checkNames, choice, classOf, mustBe } from "./validate.ts";

export const MINIFIED = ["glsl", "wgsl"] as const;

export interface MinifyOptions {
  /** "glsl" if left out. */
  readonly language?: (typeof MINIFIED)[number] | undefined;
  /** More functions and globals that a host needs, by name. */
  readonly keep?: readonly string[] | undefined;
}

/** It does not check the text. A bad option throws `TypeError`. */
export function minify(source: Source, options: MinifyOptions = {}): string {
  if (typeof source !== "string" && classOf(source) !== "Uint8Array")
    throw mustBe("'source'", "a string or a Uint8Array", source);
  checkNames(options, ["language", "keep"]);
  const { language = "glsl", keep = [] } = options;
  if (!Array.isArray(keep) || keep.some((name) => typeof name !== "string"))
    throw badOption("keep", "an array of names", keep);
  return minifyText(sourceText(source), choice("language", MINIFIED, language), keep);
}
