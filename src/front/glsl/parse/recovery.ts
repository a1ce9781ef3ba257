// Going on after a syntax error: where to resume, and what to forget of the construct that failed.

import type { Position } from "../../../core/source/sources.ts";
import { Token } from "../../preprocess/tokens.ts";
import { Word } from "../language/keywords.ts";
import { type Parser, SyntaxFailure } from "./parser.ts";

type Skip = (parser: Parser, openBraces: number, openParentheses: number) => void;

/** Reads one statement, member or declaration. If the options allow, a syntax error in it skips to its end. */
export function recovering<Result>(
  parser: Parser,
  parse: (parser: Parser) => Result,
  skip: Skip = skipConstruct,
): Result | undefined {
  const { context, nesting, openBraces, openParentheses } = parser;
  const { scopes, function: enclosing, controlFlowDepth, loopDepth, switchDepth } = context;
  const { depth } = scopes;
  context.diagnostics.clearPoison();
  try {
    return parse(parser);
  } catch (thrown) {
    if (!(thrown instanceof SyntaxFailure) || !parser.recovers || parser.at(Token.End)) throw thrown;
    while (scopes.depth > depth) scopes.leave();
    // What is skipped may have been the function's `return`.
    Object.assign(context, { function: enclosing, controlFlowDepth, loopDepth, switchDepth, hasReturnedValue: true });
    parser.nesting = nesting;
    parser.pending = undefined;
    skip(parser, openBraces, openParentheses);
    return undefined;
  }
}

/** Reads the parentheses after `if`, `for` and their kin, so that the body is read even if they have an error. */
export function inParentheses<Result>(parser: Parser, parse: (parser: Parser) => Result): Result | undefined {
  parser.expect(Token.LeftParen);
  const parseWhole = (): Result => {
    const result = parse(parser);
    parser.require(Token.RightParen);
    return result;
  };
  const result = recovering(parser, parseWhole, skipToClosingParenthesis);
  parser.advance();
  return result;
}

/** The token may have been meant to declare a name. */
function skipToken(parser: Parser): void {
  if (parser.atName()) parser.context.recovery.skippedWords.add(parser.tokens.name.text);
  parser.advance();
}

/** Skips past the next `;` or block at this depth of braces, or up to the `}` that ends the enclosing block. */
function skipConstruct(parser: Parser, depth: number): void {
  while (!parser.at(Token.End)) {
    const { token } = parser;
    if (token === Token.RightBrace && parser.openBraces === depth && depth > 0) return;
    skipToken(parser);
    if (parser.openBraces > depth || (token !== Token.Semicolon && token !== Token.RightBrace)) continue;
    parser.openBraces = depth;
    if (token === Token.RightBrace) skipInstanceName(parser);
    if (!parser.atWord(Word.Else)) return;
  }
}

/** What may follow the braces of a block or struct. */
function skipInstanceName(parser: Parser): void {
  if (parser.atName() && !parser.beginsLine()) skipToken(parser);
  parser.accept(Token.Semicolon);
}

function skipToClosingParenthesis(parser: Parser, _: number, depth: number): void {
  while (!parser.at(Token.RightParen) || parser.openParentheses > depth) {
    if (parser.at(Token.LeftBrace) || parser.at(Token.RightBrace) || parser.at(Token.End)) {
      parser.pretend(Token.RightParen);
      return;
    }
    skipToken(parser);
  }
}

/** For a declaration that begins at `start`. If it is indented, it may be a statement of the function before it. */
export function skipAfterFunction(start: Position): Skip {
  return (parser, depth) => {
    const { sources } = parser.context.module;
    const isStray = sources.locate(start).column > 1 && parser.openBraces === 0 && !parser.beginsLine();
    return isStray ? skipStrayStatements(parser) : skipConstruct(parser, depth);
  };
}

/** After one `}` too many, the rest of a function stands outside it. Its indentation shows how far that goes. */
export function skipStrayStatements(parser: Parser): void {
  const { sources } = parser.context.module;
  do skipToken(parser);
  while (!parser.at(Token.End) && sources.locate(parser.position).column > 1);
  parser.accept(Token.RightBrace);
  parser.openBraces = 0;
}
