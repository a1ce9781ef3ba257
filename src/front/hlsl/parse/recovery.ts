// Going on after a syntax error: the rest of the statement or declaration is skipped, and the words in it are remembered.

import { Abandoned } from "../../../core/source/diagnostics.ts";
import { Token } from "../../preprocess/tokens.ts";
import { endOfType, mayStartType } from "./lookahead.ts";
import type { Parser } from "./parser.ts";
import { Keyword } from "./tokens.ts";

/** Undefined if the item has an error, and the parser recovers. */
export function parseOrSkip<Item>(parser: Parser, parseItem: (parser: Parser) => Item): Item | undefined {
  if (!parser.recovers) return parseItem(parser);
  const { index, nesting } = parser;
  try {
    return parseItem(parser);
  } catch (thrown) {
    // Past a limit, going on could take any time.
    const code = parser.diagnostics.all.at(-1)?.code;
    if (!(thrown instanceof Abandoned) || code === "limit" || code === "import" || parser.at(Token.End)) throw thrown;
    const failure = parser.index;
    parser.rewind(index, nesting);
    skipItem(parser, failure);
    return undefined;
  }
}

/** Up to its semicolon or the end of its body, whichever first comes after the token at `failure`. */
function skipItem(parser: Parser, failure: number): void {
  const start = parser.index;
  let isInHeader = parser.keyword === Keyword.For;
  for (let depth = 0; !parser.at(Token.End); ) {
    const { kind, text, index } = parser;
    if (kind === Token.RightBrace && depth === 0 && index > start) return;
    if (kind === Token.Word) parser.vocabulary.skippedNames.add(text);
    depth += Number(kind === Token.LeftBrace) - Number(kind === Token.RightBrace);
    parser.advance();
    isInHeader &&= kind !== Token.LeftBrace && !(kind === Token.RightParen && parser.at(Token.Word));
    const isEnd = kind === Token.RightBrace ? !parser.at(Token.Semicolon) : kind === Token.Semicolon && !isInHeader;
    if (isEnd && depth <= 0 && index >= failure && parser.keyword !== Keyword.Else) return;
  }
}

/** Whether a function is defined here, at the start of a line. Within a body, that means that a brace is missing. */
export function atStrayFunction(parser: Parser): boolean {
  if (parser.kind === Token.LeftBracket)
    return /^(shader|numthreads|rootsignature|domain|maxvertexcount)$/i.test(parser.wordAt(1));
  if (parser.keyword === Keyword.Name && !mayStartType(parser, 0)) return false;
  const end = parser.atTwoNames() ? 1 : endOfType(parser, 0);
  const isFunction =
    end > 0 && parser.kindAt(end + 1) === Token.LeftParen && parser.isNameAt(end) && !parser.atWord("try");
  return isFunction && parser.vocabulary.sources.locate(parser.position).column === 1;
}
