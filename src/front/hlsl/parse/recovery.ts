// Going on after a syntax error: the rest of the statement or declaration is skipped, and the words in it become doubtful.

import { Abandoned, type Diagnostics } from "../../../core/source/diagnostics.ts";
import { Token } from "../../preprocess/tokens.ts";
import type { Parser } from "./parser.ts";
import { endOfType } from "./types.ts";

/** Undefined if the item has an error, and the parser recovers. */
export function parseOrSkip<Item>(parser: Parser, parseItem: (parser: Parser) => Item): Item | undefined {
  if (!parser.recovers) return parseItem(parser);
  const start = parser.mark();
  try {
    return parseItem(parser);
  } catch (thrown) {
    if (!isRecoverable(parser.diagnostics, thrown) || parser.at(Token.End)) throw thrown;
    const failure = parser.mark().index;
    parser.rewind(start);
    skipItem(parser, failure);
    return undefined;
  }
}

/** Up to its semicolon or the end of its body, whichever first comes after the token at `failure`. */
function skipItem(parser: Parser, failure: number): void {
  const start = parser.mark().index;
  let isInHeader = parser.atWord("for");
  for (let depth = 0; !parser.at(Token.End); ) {
    const { kind, text } = parser.current;
    const { index } = parser.mark();
    if (kind === Token.RightBrace && depth === 0 && index > start) return;
    if (kind === Token.Word) parser.vocabulary.doubtful.add(text);
    depth += Number(kind === Token.LeftBrace) - Number(kind === Token.RightBrace);
    parser.advance();
    isInHeader &&= kind !== Token.LeftBrace && !(kind === Token.RightParen && parser.at(Token.Word));
    const isEnd = kind === Token.RightBrace ? !parser.at(Token.Semicolon) : kind === Token.Semicolon && !isInHeader;
    if (isEnd && depth <= 0 && index >= failure && !parser.atWord("else")) return;
  }
}

/** Whether a function is defined here, at the start of a line. Within a body, that means that a brace is missing. */
export function atStrayFunction(parser: Parser): boolean {
  if (parser.at(Token.LeftBracket)) {
    return /^(shader|numthreads|rootsignature|domain|maxvertexcount)$/i.test(parser.peek(1).text);
  }
  const end = endOfType(parser, 0);
  const isFunction =
    end !== undefined && parser.isName(parser.peek(end)) && parser.peek(end + 1).kind === Token.LeftParen;
  return isFunction && parser.vocabulary.sources.locate(parser.position).column === 1;
}

/** Past a limit, going on could take any time. */
export function isRecoverable({ all }: Diagnostics, thrown: unknown): boolean {
  return thrown instanceof Abandoned && all.at(-1)?.code !== "limit" && all.at(-1)?.code !== "import";
}
