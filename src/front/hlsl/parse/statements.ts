// Reading statements.

import { Token } from "../../preprocess/tokens.ts";
import type {
  AttributeSyntax,
  BlockSyntax,
  ConditionSyntax,
  ExpressionSyntax,
  IfSyntax,
  LoopSyntax,
  StatementSyntax,
} from "../syntax.ts";
import { atAlias, atAssertion, parseAlias, parseAssertion, parseDeclarator, parseVariables } from "./declarations.ts";
import { parseExpression } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { atStrayFunction, parseOrSkip } from "./recovery.ts";
import { parseAttributes } from "./suffixes.ts";
import { atDeclaration, parseType } from "./types.ts";

export function parseBlock(parser: Parser): BlockSyntax {
  const position = parser.expect(Token.LeftBrace);
  const statements: StatementSyntax[] = [];
  parser.enter();
  while (!parser.accept(Token.RightBrace)) {
    const { position: start } = parser;
    if (parser.recovers && atStrayFunction(parser)) {
      if (parser.diagnostics.all.at(-1)?.position !== start)
        parser.diagnostics.error(start, "syntax", "expected '}' before this function");
      break;
    }
    statements.push(parseOrSkip(parser, parseStatement) ?? { kind: "skipped", position: start });
  }
  parser.leave();
  return { kind: "block", position, statements };
}

function parseStatement(parser: Parser): StatementSyntax {
  const attributes = parseAttributes(parser);
  const { kind, text: word, position } = parser.current;
  if (kind === Token.LeftBrace) return parseBlock(parser);
  if (kind !== Token.Word) return parseSimpleStatement(parser, attributes);
  switch (word) {
    case "if":
      return parseIf(parser, attributes);
    case "for":
    case "while":
    case "do":
      return parseLoop(parser, attributes, word);
    case "switch":
      parser.advance();
      return { kind: word, position, attributes, selector: parseParenthesized(parser), body: parseBlock(parser) };
    case "case":
    case "default":
      parser.advance();
      return {
        kind: "case",
        position,
        value: word === "case" ? parseBefore(parser, Token.Colon, true) : parseNothing(parser),
      };
    case "return": {
      parser.advance();
      const value = parser.at(Token.Semicolon) ? undefined : parseExpression(parser);
      // In glslang's tree it stands on the line of its semicolon.
      return { kind: word, position: parser.expect(Token.Semicolon), value };
    }
    case "break":
    case "continue":
    case "discard":
      parser.advance();
      parser.expect(Token.Semicolon);
      return { kind: word, position };
    default:
      return parseSimpleStatement(parser, attributes);
  }
}

function parseNothing(parser: Parser): undefined {
  parser.expect(Token.Colon);
  return undefined;
}

/** An expression, which may be left out unless it is required, and then the closing token. */
function parseBefore(parser: Parser, close: Token, isRequired = false): ExpressionSyntax | undefined {
  const value = parser.at(close) && !isRequired ? undefined : parseExpression(parser);
  parser.expect(close);
  return value;
}

function parseSimpleStatement(parser: Parser, attributes: AttributeSyntax[]): StatementSyntax {
  if (atAlias(parser)) return parseAlias(parser);
  if (atAssertion(parser)) return parseAssertion(parser);
  if (atDeclaration(parser)) return parseVariables(parser, attributes);
  return { kind: "expression", position: parser.position, value: parseBefore(parser, Token.Semicolon) };
}

/** A block counts its own depth. */
function parseBody(parser: Parser): StatementSyntax {
  if (parser.at(Token.LeftBrace)) return parseBlock(parser);
  parser.enter();
  const body = parseStatement(parser);
  parser.leave();
  return body;
}

function parseCondition(parser: Parser): ConditionSyntax {
  if (!atDeclaration(parser)) return parseExpression(parser);
  const type = parseType(parser);
  const declarator = parseDeclarator(parser, parser.expectName());
  if (declarator.initializer === undefined) parser.fail("'='");
  return { kind: "variables", position: type.position, attributes: [], type, declarators: [declarator] };
}

function parseParenthesized(parser: Parser): ConditionSyntax {
  parser.expect(Token.LeftParen);
  const condition = parseCondition(parser);
  parser.expect(Token.RightParen);
  return condition;
}

/** Reads a whole chain of `else if` in one loop. */
function parseIf(parser: Parser, attributes: AttributeSyntax[]): IfSyntax {
  const parseBranch = (own: AttributeSyntax[]): IfSyntax => ({
    kind: "if",
    position: parser.advance(),
    attributes: own,
    condition: parseParenthesized(parser),
    whenTrue: parseBody(parser),
    whenFalse: undefined,
  });
  const first = parseBranch(attributes);
  for (let last: IfSyntax | undefined = first; last !== undefined && parser.acceptWord("else"); ) {
    const next: IfSyntax | undefined = parser.atWord("if") ? parseBranch([]) : undefined;
    last.whenFalse = next ?? parseBody(parser);
    last = next;
  }
  return first;
}

function parseLoop(parser: Parser, attributes: AttributeSyntax[], kind: LoopSyntax["kind"]): LoopSyntax {
  const loop = { kind, position: parser.advance(), attributes, start: undefined, step: undefined };
  if (kind === "while") return { ...loop, condition: parseParenthesized(parser), body: parseBody(parser) };
  if (kind === "do") {
    const body = parseBody(parser);
    if (!parser.acceptWord("while")) parser.fail("'while'");
    const condition = parseParenthesized(parser);
    parser.expect(Token.Semicolon);
    return { ...loop, condition, body };
  }
  parser.expect(Token.LeftParen);
  const start = parseSimpleStatement(parser, []);
  const condition = parser.at(Token.Semicolon) ? undefined : parseCondition(parser);
  parser.expect(Token.Semicolon);
  return { ...loop, start, condition, step: parseBefore(parser, Token.RightParen), body: parseBody(parser) };
}
