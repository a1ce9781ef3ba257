// Reading expressions.

import { Operator } from "../../../core/tree/operators.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Token } from "../../preprocess/tokens.ts";
import {
  ADDITIVE,
  assignmentOperator,
  binaryOperators,
  precedences,
  prefixOperator,
} from "../../shared/operator-tokens.ts";
import type { ExpressionSyntax } from "../syntax.ts";
import type { Parser } from "./parser.ts";
import { endOfArguments, endOfType, namedType, parseDimensions, parseType, parseTypeArguments } from "./types.ts";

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

/** An expression that cannot have a `>` in it, as a template's argument is. */
export function parseWithoutComparison(parser: Parser): ExpressionSyntax {
  let left = continueBinary(parser, parseUnary(parser), ADDITIVE);
  while (parser.at(Token.Bar) || parser.at(Token.ShiftLeft)) {
    const operator = binaryOperators[parser.current.kind];
    left = {
      kind: "binary",
      position: parser.advance(),
      operator,
      left,
      right: continueBinary(parser, parseUnary(parser), ADDITIVE),
    };
  }
  return left;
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
  if (parser.isSlang && parser.at(Token.Star)) {
    const position = parser.advance();
    return {
      kind: "index",
      position,
      base: parseOperand(parser),
      index: { kind: "literal", position, basic: Basic.Int, value: 0 },
    };
  }
  if (parser.atWord("sizeof")) return parseSizeOf(parser);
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

function parseSizeOf(parser: Parser): ExpressionSyntax {
  const position = parser.advance();
  const end = parser.at(Token.LeftParen) && parser.peek(2).kind !== Token.Dot ? endOfType(parser, 1) : undefined;
  if (end === undefined || parser.peek(end).kind !== Token.RightParen)
    return { kind: "sizeof", position, operand: parseOperand(parser) };
  parser.advance();
  const operand = parseType(parser);
  parser.expect(Token.RightParen);
  return { kind: "sizeof", position, operand };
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
  return MAY_START_OPERAND.includes(next) && (last.kind !== Token.Word || parser.isTypeName(last.text));
}

function continuePostfix(parser: Parser, first: ExpressionSyntax): ExpressionSyntax {
  for (let base = first; ; ) {
    const { kind, position } = parser.current;
    const isArrow = kind === Token.Minus && parser.peek(1).kind === Token.Greater;
    if (kind === Token.Dot || isArrow) {
      if (isArrow) parser.advance();
      parser.advance();
      if (parser.peek(1).kind === Token.Word) parser.acceptWord("template");
      const { name } = parser.expectName();
      const typeArgs = atTemplateArguments(parser, name) ? parseTypeArguments(parser) : undefined;
      base = parser.at(Token.LeftParen)
        ? { kind: "method", position, base, name, typeArgs, args: parseArguments(parser) }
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
  if (kind === Token.String) {
    let joined = "";
    for (; parser.at(Token.String); parser.advance()) joined += parser.current.text;
    return { kind: "string", position, text: joined };
  }
  if (parser.acceptWord("true") || parser.acceptWord("false")) {
    return { kind: "literal", position, basic: Basic.Bool, value: Number(text === "true") };
  }
  if (parser.accept(Token.LeftParen)) {
    const inner = parseExpression(parser);
    parser.expect(Token.RightParen);
    return inner;
  }
  if (kind !== Token.ColonColon && !parser.isName(parser.current)) parser.fail("an expression");
  return parseNameOrCall(parser);
}

function parseNameOrCall(parser: Parser): ExpressionSyntax {
  const { position, name } = parser.expectQualifiedName();
  if (name === "fwd_diff" || name === "bwd_diff") parser.refuse("automatic differentiation is", position);
  const typeArgs = atTemplateArguments(parser, name) ? parseTypeArguments(parser) : undefined;
  if (typeArgs !== undefined && !parser.at(Token.LeftParen)) {
    parser.advance();
    parser.enter();
    const member = parseNameOrCall(parser);
    parser.leave();
    if (member.kind !== "name" && member.kind !== "call")
      return parser.refuse("a template within a template's name is");
    return { kind: "scoped", position, owner: namedType({ position, name }, typeArgs), member };
  }
  if (!parser.at(Token.LeftParen)) return { kind: "name", position, name };
  const args = parseArguments(parser);
  // In glslang's tree a constructor stands on the line of the token after it.
  return { kind: "call", position: parser.isTypeName(name) ? parser.position : position, name, typeArgs, args };
}

/** Whether the `<` after a name opens arguments, and is no comparison. */
function atTemplateArguments(parser: Parser, name: string): boolean {
  if (!parser.at(Token.Less)) return false;
  const last = name.slice(name.lastIndexOf(":") + 1);
  const { kind, text } = parser.peek(1);
  const startsWithType = kind === Token.Word && parser.isTypeName(text) && parser.peek(2).kind !== Token.LeftParen;
  if (!startsWithType && !parser.isTypeName(last) && !parser.vocabulary.templateNames.has(last)) return false;
  const next = parser.peek(endOfArguments(parser, 0) ?? 0).kind;
  return next === Token.LeftParen || next === Token.ColonColon || next === Token.Dot;
}

function parseArguments(parser: Parser): ExpressionSyntax[] {
  parser.expect(Token.LeftParen);
  return parser.listUntil(Token.RightParen, parseAssignment);
}
