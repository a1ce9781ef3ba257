// `minify`: shader text that does the same in fewer bytes.

import { sourceText } from "../core/source/decode.ts";
import { minifyGlsl } from "../minify/glsl/index.ts";
import { minifyWgsl } from "../minify/wgsl/index.ts";
import type { Source } from "./options.ts";
import { badOption, checkNames, choice, classOf, mustBe } from "./validate.ts";

const MINIFIERS = { glsl: minifyGlsl, wgsl: minifyWgsl };

export interface MinifyOptions {
  /** "glsl" if left out. */
  readonly language?: keyof typeof MINIFIERS | undefined;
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
  choice("language", Object.keys(MINIFIERS), language);
  return MINIFIERS[language](sourceText(source), keep);
}
