// Reading expressions.

import { Token } from "../../preprocess/tokens.ts";
import {
  ADDITIVE,
  assignmentOperator,
  binaryOperators,
  precedences,
  prefixOperator,
} from "../../semantics/operator-tokens.ts";
import { Operator } from "../../tree/operators.ts";
import { Basic } from "../../types/basic.ts";
import type { ExpressionSyntax } from "../syntax.ts";
import { isBuiltInTypeName } from "../type-names.ts";
import type { Parser } from "./parser.ts";
import { endOfType, parseDimensions, parseType } from "./types.ts";

export function parseExpression(parser: Parser): ExpressionSyntax {
  let left = parseAssignment(parser);
  while (parser.at(Token.Comma)) {
    left = {
      kind: "binary",
      position: parser.advance(),
      operator: Operator.Comma,
      left,
      right: parseAssignment(parser),
    };
  }
  return left;
}

/** A list in braces counts as one of these. */
export function parseAssignment(parser: Parser): ExpressionSyntax {
  parser.enter();
  let node: ExpressionSyntax = parser.at(Token.LeftBrace)
    ? { kind: "list", position: parser.advance(), items: parser.listUntil(Token.RightBrace, parseAssignment) }
    : parseConditional(parser);
  const operator = assignmentOperator(parser.current.kind);
  if (operator !== undefined) {
    node = { kind: "assign", position: parser.advance(), operator, left: node, right: parseAssignment(parser) };
  }
  parser.leave();
  return node;
}

export function parseConditional(parser: Parser): ExpressionSyntax {
  const condition = continueBinary(parser, parseUnary(parser), 1);
  if (!parser.accept(Token.Question)) return condition;
  const whenTrue = parseExpression(parser);
  const position = parser.expect(Token.Colon);
  return { kind: "conditional", position, condition, whenTrue, whenFalse: parseAssignment(parser) };
}

/** An expression that cannot have a `>` in it. */
export function parseAdditive(parser: Parser): ExpressionSyntax {
  return continueBinary(parser, parseUnary(parser), ADDITIVE);
}

function continueBinary(parser: Parser, first: ExpressionSyntax, loosest: number): ExpressionSyntax {
  let left = first;
  for (let level = precedences[parser.current.kind]; level >= loosest; level = precedences[parser.current.kind]) {
    const operator = binaryOperators[parser.current.kind];
    const position = parser.advance();
    left = { kind: "binary", position, operator, left, right: continueBinary(parser, parseUnary(parser), level + 1) };
  }
  return left;
}

function parseUnary(parser: Parser): ExpressionSyntax {
  const operator = prefixOperator(parser.current.kind);
  if (operator !== undefined)
    return { kind: "unary", position: parser.advance(), operator, operand: parseOperand(parser) };
  if (parser.accept(Token.Plus)) return parseOperand(parser);
  if (!parser.at(Token.LeftParen) || !atCast(parser)) return continuePostfix(parser, parsePrimary(parser));
  parser.advance();
  const type = parseType(parser);
  const dimensions = parseDimensions(parser);
  return {
    kind: "construct",
    position: parser.expect(Token.RightParen),
    type,
    dimensions,
    args: [parseOperand(parser)],
  };
}

function parseOperand(parser: Parser): ExpressionSyntax {
  parser.enter();
  const operand = parseUnary(parser);
  parser.leave();
  return operand;
}

const ONLY_STARTS_OPERAND = [Token.Word, Token.Number, Token.LeftParen, Token.Bang, Token.Tilde];
const MAY_START_OPERAND = [Token.Plus, Token.Minus, Token.Increment, Token.Decrement];

function atCast(parser: Parser): boolean {
  let end = endOfType(parser, 1);
  if (end === undefined) return false;
  const last = parser.peek(end - 1);
  while (parser.peek(end).kind === Token.LeftBracket && parser.peek(end + 2).kind === Token.RightBracket) end += 3;
  if (parser.peek(end).kind !== Token.RightParen) return false;
  const next = parser.peek(end + 1).kind;
  if (ONLY_STARTS_OPERAND.includes(next)) return true;
  return MAY_START_OPERAND.includes(next) && (last.kind !== Token.Word || isTypeName(parser, last.text));
}

function isTypeName(parser: Parser, name: string): boolean {
  return parser.typeNames.has(name) || isBuiltInTypeName(name);
}

function continuePostfix(parser: Parser, first: ExpressionSyntax): ExpressionSyntax {
  for (let base = first; ; ) {
    const { kind, position } = parser.current;
    if (parser.accept(Token.Dot)) {
      const { name } = parser.expectName();
      base = parser.at(Token.LeftParen)
        ? { kind: "method", position, base, name, args: parseArguments(parser) }
        : { kind: "field", position, base, name };
    } else if (parser.accept(Token.LeftBracket)) {
      base = { kind: "index", position, base, index: parseExpression(parser) };
      parser.expect(Token.RightBracket);
    } else if (parser.accept(Token.Increment) || parser.accept(Token.Decrement)) {
      const operator = kind === Token.Increment ? Operator.PostIncrement : Operator.PostDecrement;
      base = { kind: "unary", position, operator, operand: base };
    } else {
      return base;
    }
  }
}

function parsePrimary(parser: Parser): ExpressionSyntax {
  const { kind, position, text, value, basic } = parser.current;
  if (parser.accept(Token.Number)) return { kind: "literal", position, basic, value };
  if (parser.accept(Token.String)) return { kind: "string", position, text };
  if (parser.acceptWord("true") || parser.acceptWord("false")) {
    return { kind: "literal", position, basic: Basic.Bool, value: Number(text === "true") };
  }
  if (parser.accept(Token.LeftParen)) {
    const inner = parseExpression(parser);
    parser.expect(Token.RightParen);
    return inner;
  }
  if (kind !== Token.ColonColon && !parser.isName(parser.current)) parser.fail("an expression");
  if (atTemplateConstructor(parser)) {
    const type = parseType(parser);
    const args = parseArguments(parser);
    return { kind: "construct", position: parser.position, type, dimensions: [], args };
  }
  const { name } = parser.expectQualifiedName();
  if (!parser.at(Token.LeftParen)) return { kind: "name", position, name };
  const args = parseArguments(parser);
  // In glslang's tree a constructor stands on the line of the token after it.
  return { kind: "call", position: isTypeName(parser, name) ? parser.position : position, name, args };
}

function atTemplateConstructor(parser: Parser): boolean {
  if (parser.peek(1).kind !== Token.Less || !isTypeName(parser, parser.current.text)) return false;
  const end = endOfType(parser, 0);
  return end !== undefined && parser.peek(end).kind === Token.LeftParen;
}

function parseArguments(parser: Parser): ExpressionSyntax[] {
  parser.expect(Token.LeftParen);
  return parser.listUntil(Token.RightParen, parseAssignment);
}
