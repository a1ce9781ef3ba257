// Reading statements.

import { Jump } from "../../../core/tree/nodes.ts";
import { Token } from "../../preprocess/tokens.ts";
import {
  type AttributeSyntax,
  type BlockSyntax,
  type ConditionSyntax,
  type ExpressionSyntax,
  type IfSyntax,
  type LoopSyntax,
  NONE,
  type StatementSyntax,
  Syntax,
} from "../syntax/nodes.ts";
import { atAssertion, parseDeclarator, parseLocalDeclaration, variablesSyntax } from "./declarations.ts";
import { parseAssignment, parseExpression } from "./expressions.ts";
import { parseParameters } from "./functions.ts";
import { atDeclaration } from "./lookahead.ts";
import type { Parser } from "./parser.ts";
import { atStrayFunction, parseOrSkip } from "./recovery.ts";
import { parseAttributes } from "./suffixes.ts";
import { parseTargetStatement } from "./targets.ts";
import { Keyword } from "./tokens.ts";
import { parseType } from "./types.ts";

export function parseBlock(parser: Parser): BlockSyntax {
  const position = parser.expect(Token.LeftBrace);
  const statements: StatementSyntax[] = [];
  parser.enter();
  for (;;) {
    const { kind, position: start } = parser;
    if (kind === Token.Semicolon || kind === Token.RightBrace) {
      parser.advance();
      if (kind === Token.RightBrace) break;
      continue;
    }
    if (parser.recovers && atStrayFunction(parser)) {
      if (parser.diagnostics.all.at(-1)?.position !== start)
        parser.diagnostics.error(start, "syntax", "expected '}' before this function");
      break;
    }
    statements.push(parseOrSkip(parser, parseStatement) ?? { kind: Syntax.Skipped, position: start });
  }
  parser.leave();
  return { kind: Syntax.Block, position, statements };
}

function parseStatement(parser: Parser): StatementSyntax {
  if (parser.atTwoNames()) return parseLocalDeclaration(parser, NONE);
  if (parser.keyword === Keyword.Name && parser.kindAt(1) !== Token.Colon) return parseSimpleStatement(parser, NONE);
  const attributes = parseAttributes(parser);
  const { position, keyword } = parser;
  if (parser.at(Token.LeftBrace)) return parseBlock(parser);
  switch (keyword) {
    case Keyword.If:
      return parseIf(parser, attributes);
    case Keyword.For:
      return parseFor(parser, attributes);
    case Keyword.While:
      parser.advance();
      return {
        kind: Syntax.Loop,
        position,
        attributes,
        word: "while",
        start: undefined,
        condition: parseParenthesized(parser),
        step: undefined,
        body: parseBody(parser),
      };
    case Keyword.Do:
      return parseDo(parser, attributes);
    case Keyword.Switch:
      parser.advance();
      return {
        kind: Syntax.Switch,
        position,
        attributes,
        selector: parseParenthesized(parser),
        body: parseBlock(parser),
      };
    case Keyword.Case:
    case Keyword.Default: {
      parser.advance();
      const value = keyword === Keyword.Case ? parseExpression(parser) : undefined;
      parser.expect(Token.Colon);
      return { kind: Syntax.Case, position, value };
    }
    case Keyword.Return: {
      parser.advance();
      const value = parser.at(Token.Semicolon) ? undefined : parseExpression(parser);
      // In glslang's tree it stands on the line of its semicolon.
      return { kind: Syntax.Return, position: parser.expect(Token.Semicolon), value };
    }
    case Keyword.Break:
    case Keyword.Continue:
    case Keyword.Discard: {
      parser.advance();
      const label = parser.isSlang && parser.isNameAt(0) ? parser.expectName() : undefined;
      parser.expect(Token.Semicolon);
      return {
        kind: Syntax.Jump,
        position,
        jump: keyword === Keyword.Break ? Jump.Break : keyword === Keyword.Continue ? Jump.Continue : Jump.Discard,
        label,
      };
    }
    default:
      return (parser.isSlang && parseSlangStatement(parser)) || parseSimpleStatement(parser, attributes);
  }
}

/** Undefined if it is none of those that only Slang has. */
function parseSlangStatement(parser: Parser): StatementSyntax | undefined {
  const { position, text } = parser;
  const next = parser.kindAt(1);
  if (next === Token.Colon && parser.isNameAt(0)) {
    parser.skip(2);
    return { kind: Syntax.Labeled, position, label: text, body: parseBody(parser) };
  }
  if (next === Token.Equal || next === Token.Dot) return undefined;
  if (text === "$" && parser.keywordAt(1) === Keyword.For) return parseUnrolled(parser);
  if (parser.acceptWord("defer")) return { kind: Syntax.Defer, position, body: parseBody(parser) };
  if (parser.acceptWord("throw")) return { kind: Syntax.Throw, position, value: parseBefore(parser, Token.Semicolon) };
  return parseTargetStatement(parser);
}

function parseUnrolled(parser: Parser): StatementSyntax {
  const position = parser.advance();
  parser.advance();
  parser.expect(Token.LeftParen);
  const name = parser.expectName();
  if (!parser.acceptWord("in") || !parser.acceptWord("Range")) parser.fail("'in Range'");
  parser.expect(Token.LeftParen);
  const bounds = [parseAssignment(parser)];
  if (parser.accept(Token.Comma)) bounds.push(parseAssignment(parser));
  parser.expect(Token.RightParen);
  parser.expect(Token.RightParen);
  return { kind: Syntax.Unrolled, position, name, bounds, body: parseBody(parser) };
}

/** An expression, which may be left out, and then the closing token. */
function parseBefore(parser: Parser, close: Token): ExpressionSyntax | undefined {
  const value = parser.kind === close ? undefined : parseExpression(parser);
  parser.expect(close);
  return value;
}

function parseSimpleStatement(parser: Parser, attributes: readonly AttributeSyntax[]): StatementSyntax {
  const { position } = parser;
  if (parser.kind === Token.Word && (atDeclaration(parser) || atAssertion(parser)))
    return parseLocalDeclaration(parser, attributes);
  return parseBefore(parser, Token.Semicolon) ?? { kind: Syntax.Block, position, statements: NONE };
}

/** A block counts its own depth. */
export function parseBody(parser: Parser): StatementSyntax {
  if (parser.at(Token.LeftBrace)) return parseBlock(parser);
  parser.enter();
  const body = parseStatement(parser);
  parser.leave();
  return body;
}

function parseCondition(parser: Parser): ConditionSyntax {
  if (!parser.at(Token.Word) || !atDeclaration(parser)) return parseExpression(parser);
  const type = parseType(parser);
  const declarator = parseDeclarator(parser);
  if (declarator.initializer === undefined) parser.fail("'='");
  return variablesSyntax(NONE, type, [declarator]);
}

function parseParenthesized(parser: Parser): ConditionSyntax {
  parser.expect(Token.LeftParen);
  const condition = parseCondition(parser);
  parser.expect(Token.RightParen);
  return condition;
}

function parseBranch(parser: Parser, attributes: readonly AttributeSyntax[]): IfSyntax {
  return {
    kind: Syntax.If,
    position: parser.advance(),
    attributes,
    condition: parseParenthesized(parser),
    whenTrue: parseBody(parser),
    whenFalse: undefined,
  };
}

/** Reads a whole chain of `else if` in one loop. */
function parseIf(parser: Parser, attributes: readonly AttributeSyntax[]): IfSyntax {
  const first = parseBranch(parser, attributes);
  for (let last: IfSyntax | undefined = first; last !== undefined && parser.acceptWord("else"); ) {
    const next: IfSyntax | undefined = parser.keyword === Keyword.If ? parseBranch(parser, NONE) : undefined;
    last.whenFalse = next ?? parseBody(parser);
    last = next;
  }
  return first;
}

function parseFor(parser: Parser, attributes: readonly AttributeSyntax[]): LoopSyntax {
  const position = parser.advance();
  parser.expect(Token.LeftParen);
  const start = parseSimpleStatement(parser, NONE);
  const condition = parser.at(Token.Semicolon) ? undefined : parseCondition(parser);
  parser.expect(Token.Semicolon);
  return {
    kind: Syntax.Loop,
    position,
    attributes,
    word: "for",
    start,
    condition,
    step: parseBefore(parser, Token.RightParen),
    body: parseBody(parser),
  };
}

/** A loop or, in Slang, the start of `do ... catch`. */
function parseDo(parser: Parser, attributes: readonly AttributeSyntax[]): StatementSyntax {
  const position = parser.advance();
  let body = parseBody(parser);
  if (parser.isSlang && parser.atWord("catch")) {
    while (parser.acceptWord("catch")) {
      const error = parser.at(Token.LeftParen) ? parseParameters(parser)[0] : undefined;
      body = { kind: Syntax.Catch, position, body, error, handler: parseBody(parser) };
    }
    return body;
  }
  if (!parser.acceptWord("while")) parser.fail("'while'");
  const condition = parseParenthesized(parser);
  parser.expect(Token.Semicolon);
  return { kind: Syntax.Loop, position, attributes, word: "do", start: undefined, condition, step: undefined, body };
}
