// Colours for source and for what it becomes.

import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

/** One table serves every language and SPIR-V's text, since colour needs no more. */
const TOKENS: readonly (readonly [RegExp, string | null])[] = [
  [/^\/\/.*/, "comment"],
  [/^"[^"]*"?/, "string"],
  [/^[#@]\s*\w+/, "meta"],
  [/^%\w+/, null],
  [/^\.?\d[\w.]*/, "number"],
  [
    /^(break|buffer|case|cbuffer|const|continue|continuing|default|discard|do|else|enum|export|extension|false|flat|fn|for|function|highp|if|import|in|inout|interface|layout|let|loop|lowp|mediump|namespace|out|precision|public|readonly|register|return|shared|static|struct|switch|template|true|uniform|using|var|while|Op[A-Z]\w*)\b/,
    "keyword",
  ],
  [
    /^(void|(bool|u?int|float|half|double|[biud]?vec|d?mat)(\d(x\d)?[fiuh]?)?|[fiu](16|32)|array|[iu]?(sampler|image)\w*|(RW)?(Texture|StructuredBuffer)\w*|Sampler\w*State)\b/,
    "typeName",
  ],
  [/^[A-Za-z_]\w*(?=\()/, "variableName.function"],
  [/^\w+/, null],
];

function token(stream: StringStream, state: { isInComment: boolean }): string | null {
  if (state.isInComment || stream.match("/*")) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return "comment";
  }
  if (stream.sol() && stream.match(/^; .*/)) return "comment";
  const row = TOKENS.find(([pattern]) => stream.match(pattern));
  if (row === undefined) stream.next();
  return row?.[1] ?? null;
}

export const COLOURING = [
  StreamLanguage.define({
    token,
    startState: () => ({ isInComment: false }),
    languageData: { commentTokens: { line: "//" } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--faint)" },
      { tag: [tags.keyword, tags.meta], color: "var(--keyword)" },
      { tag: tags.typeName, color: "var(--type)" },
      { tag: [tags.number, tags.string], color: "var(--literal)" },
      { tag: tags.function(tags.variableName), color: "var(--accent)" },
    ]),
  ),
];
