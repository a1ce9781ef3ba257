// `#include`, `#define` and `#if` in WGSL. The language has none, so the shared preprocessor runs only for a file that
// has a directive or is given macros. Its tokens are written out as plain WGSL, which is then scanned like any other.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position, SourceFile, Sources } from "../../../core/source/sources.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { Host, PreprocessOptions } from "../../preprocess/host.ts";
import { textOf } from "../../preprocess/lexeme.ts";
import { Preprocessor } from "../../preprocess/preprocessor.ts";
import { Token } from "../../preprocess/tokens.ts";
import { endOfBlockComment, scan, type TokenList } from "./scanner.ts";

/** Comments are matched so that what is in them is not. */
const COMMENT_OR_DIRECTIVE = /\/\/.*|\/\*|^[ \t]*#/gm;
const NUMBER = /0[xX](?:[pP][+-]|[\w.])*|(?:[eE][+-]|[\w.])+/y;

/** Calls `visit` for each block comment, and tells whether there is a directive outside the comments. */
function survey(text: string, visit?: (start: number, end: number) => void): boolean {
  let hasDirective = false;
  const pattern = new RegExp(COMMENT_OR_DIRECTIVE);
  for (let match = pattern.exec(text); match !== null; match = pattern.exec(text)) {
    if (match[0] !== "/*") {
      hasDirective ||= !match[0].startsWith("//");
      continue;
    }
    const end = endOfBlockComment(text, match.index);
    if (end < 0) break;
    visit?.(match.index, end);
    pattern.lastIndex = end;
  }
  return hasDirective;
}

export function needsPreprocessing(text: string, { preamble }: PreprocessOptions): boolean {
  return Boolean(preamble) || (text.includes("#") && survey(text));
}

/** WGSL's comments nest and C's do not, so the delimiters of the inner ones are blanked. */
export function withFlatComments(text: string): string {
  let flat = "";
  survey(text, (start, end) => {
    flat += text.slice(flat.length, start + 2) + text.slice(start + 2, end - 2).replace(/\/\*|\*\//g, "  ");
  });
  return flat + text.slice(flat.length);
}

function hostFor(diagnostics: Diagnostics): Host {
  return {
    stopsAtError: false,
    isRelaxed: true,
    numbersNextLine: true,
    takesLooseIncludes: true,
    predefined: () => undefined,
    has: () => true,
    require: () => true,
    checkMacroName: () => {},
    checkNumber: () => {},
    // Numbers, and characters that C lacks such as `@`, pass through as they are spelt. `#if` needs an integer's value.
    readLiteral: (text, start, token) => {
      NUMBER.lastIndex = start;
      token.text = NUMBER.exec(text)?.[0] ?? token.text;
      const value = Number(token.text.replace(/[iu]$/, ""));
      token.basic = Number.isInteger(value) ? Basic.Int : Basic.Float;
      token.value = value;
      return start + token.text.length;
    },
    carryOut: ({ name, position }) => {
      if (name !== "pragma") diagnostics.error(position, "bad-directive", `WGSL has no '#${name}'`);
    },
  };
}

/** Plain WGSL, and for each token of the preprocessor its offset in that and its place in the sources. */
export interface Expansion {
  readonly text: string;
  readonly offsets: readonly number[];
  readonly starts: readonly Position[];
  readonly ends: readonly Position[];
}

/** The file's comments must be flat. */
export function expand(
  file: SourceFile,
  options: PreprocessOptions,
  sources: Sources,
  diagnostics: Diagnostics,
): Expansion {
  const includer: PreprocessOptions["includer"] = (...args) => {
    const found = options.includer?.(...args);
    return found && { path: found.path, text: withFlatComments(found.text) };
  };
  const tokens = new Preprocessor(
    file,
    hostFor(diagnostics),
    { ...options, includer, followsC: true },
    sources,
    diagnostics,
  );
  const [offsets, starts, ends]: number[][] = [[], [], []];
  let text = "";
  let line = "";
  let { origin } = tokens;
  for (let kind = tokens.next(); kind !== Token.End; kind = tokens.next()) {
    const { file: own, physicalLine, column } = sources.locate(tokens.position);
    const here = `${own.base} ${physicalLine}`;
    if (here !== line) text += (text && "\n") + " ".repeat(column - 1);
    else if (tokens.origin !== origin || (origin ? tokens.isSpaced : tokens.position !== ends.at(-1))) text += " ";
    [line, origin] = [here, tokens.origin];
    offsets.push(text.length);
    starts.push(tokens.position);
    ends.push(tokens.end);
    text += kind === Token.String ? `"${tokens.text}"` : textOf(tokens);
  }
  offsets.push(text.length + 1);
  starts.push(file.base + file.text.length);
  ends.push(file.base + file.text.length);
  // The checker reports after all is read, when the preprocessor no longer knows which macros led to a place.
  diagnostics.expansions = undefined;
  return { text: `${text}\n`, offsets, starts, ends };
}

/** Its tokens, each at the place that it came from. */
export function scanExpansion({ text, offsets, starts, ends }: Expansion): TokenList {
  const tokens = scan(text, 0);
  let at = 0;
  for (let i = 0; i < tokens.kinds.length; i++) {
    while (offsets[at + 1] <= tokens.starts[i]) at++;
    const start = Math.min(starts[at] + tokens.starts[i] - offsets[at], ends[at]);
    while (offsets[at + 1] < tokens.ends[i]) at++;
    tokens.starts[i] = start;
    tokens.ends[i] = Math.max(ends[at], start);
  }
  return tokens;
}
