// Minifies GLSL text. It stays right whatever macros the driver or an engine defines, and keeps the names that a host
// binds by: uniforms, blocks, inputs and outputs, with their members.

import { decideConditionals, dropEmptyConditionals } from "./conditionals.ts";
import { outlineOf } from "./outline.ts";
import { print } from "./print.ts";
import { usedTokens } from "./prune.ts";
import { rename } from "./rename.ts";
import { isDirective, type Token, tokenize } from "./tokens.ts";

const ENTRY_POINTS = ["main", "mainImage"];

/** `kept` are more names that a host uses. */
export function minifyGlsl(source: string, kept: readonly string[]): string {
  // Its value would change.
  if (source.includes("__LINE__")) return source;
  const written = tokenize(source);
  if (written.some(isTemplate)) return source;
  let tokens = dropEmptyConditionals(decideConditionals(written));
  let outline = tokens.some(bringsUnseenText) ? undefined : outlineOf(tokens);
  if (outline === undefined) return print(tokens);

  const isWhole = outline.items.some(({ kind, names }) => kind === "function" && ENTRY_POINTS.includes(names[0]));
  const entryPoints = isWhole ? [...ENTRY_POINTS, ...kept] : [];
  // A conditional that has become empty may have been the last use of a macro.
  for (let round = 0; isWhole && round < 2 && outline !== undefined; round++) {
    tokens = dropEmptyConditionals(usedTokens(outline.items, entryPoints));
    outline = outlineOf(tokens);
  }
  if (outline !== undefined)
    rename(outline, { entryPoints, isSelfContained: tokens.some((token) => isDirective(token, "version")) });
  return print(tokens);
}

/** Text with a character that GLSL lacks, as in `$COUNT` or `@import`, is to be filled in by rules that are not known. */
function isTemplate({ kind, text }: Token): boolean {
  return kind === "symbol" && /^[$@`'\\#]/.test(text);
}

/** An engine's chunk may use any name, and its pragma may look for any. */
function bringsUnseenText(token: Token): boolean {
  if (token.kind !== "directive") return false;
  if (token.text === "pragma") return !/^ (?:optimize|debug|STDGL|once)\b/.test(token.operands[0].text);
  return !/^(?:define|undef|if|ifdef|ifndef|elif|else|endif|version|extension|line|error)$/.test(token.text);
}
