// Reading expressions, by precedence climbing.

import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { constantNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { SymbolKind } from "../../../core/tree/symbols.ts";
import { type Scalar, stringConstant } from "../../../core/types/constant.ts";
import { Flag } from "../../../core/types/qualifier.ts";
import { BOOL, STRING, scalarType, type Type, VOID } from "../../../core/types/type.ts";
import { type Name, Token } from "../../preprocess/tokens.ts";
import { assignmentOperator, binaryOperators, precedences, prefixOperator } from "../../shared/operator-tokens.ts";
import { checkField, checkIndex, checkMethod } from "../check/access.ts";
import { checkCall } from "../check/calls.ts";
import { checkCast, checkConstructor, checkNonUniform } from "../check/constructors.ts";
import { checkNameUse, lookUp } from "../check/names.ts";
import { checkAssignment, checkBinary, checkComma, checkConditional, checkUnary } from "../check/operators.ts";
import { requireBool } from "../check/values.ts";
import * as features from "../language/features.ts";
import { Word } from "../language/keywords.ts";
import { NOT_A_KEYWORD, type Parser } from "./parser.ts";
import { atType, parseType } from "./types.ts";

/** A whole expression, commas included. */
export function parseExpression(parser: Parser): Expression {
  let node = parseAssignment(parser);
  while (parser.token === Token.Comma) {
    const position = parser.advance();
    node = checkComma(parser.context, position, node, parseAssignment(parser));
  }
  return node;
}

export function parseAssignment(parser: Parser): Expression {
  if (++parser.nesting > Limit.Nesting) parser.refuseNesting();
  const first = parseUnary(parser);
  // Most expressions are one operand, and what ends them comes before all operators in `Token`.
  const node = parser.token < Token.Question ? first : continueAssignment(parser, first);
  parser.nesting--;
  return node;
}

function continueAssignment(parser: Parser, first: Expression): Expression {
  const { token } = parser;
  const operator =
    token < Token.Equal ? undefined : token === Token.PercentEqual ? Operator.Modulo : assignmentOperator(token);
  if (operator === undefined) return continueConditional(parser, first);
  const position = parser.advance();
  return checkAssignment(parser.context, position, operator, first, parseAssignment(parser));
}

/** An expression without assignments or commas, as sizes and layout values are. */
export function parseConditional(parser: Parser): Expression {
  parser.enter();
  const node = continueConditional(parser, parseUnary(parser));
  parser.leave();
  return node;
}

function continueConditional(parser: Parser, first: Expression): Expression {
  const condition = precedences[parser.token] > 0 ? continueBinary(parser, first, 1) : first;
  if (parser.token !== Token.Question) return condition;
  const { context } = parser;
  const position = parser.advance();
  requireBool(context, position, condition);
  context.controlFlowDepth++;
  const whenTrue = parseExpression(parser);
  parser.expect(Token.Colon);
  const whenFalse = parseAssignment(parser);
  context.controlFlowDepth--;
  return checkConditional(context, position, condition, whenTrue, whenFalse);
}

function continueBinary(parser: Parser, first: Expression, loosest: number): Expression {
  let left = first;
  for (let level = precedences[parser.token]; level >= loosest; level = precedences[parser.token]) {
    const operator = parser.token === Token.Percent ? Operator.Modulo : binaryOperators[parser.token];
    const position = parser.advance();
    let right = parseUnary(parser);
    if (precedences[parser.token] > level) right = continueBinary(parser, right, level + 1);
    left = checkBinary(parser.context, position, operator, left, right);
  }
  return left;
}

export function parseUnary(parser: Parser): Expression {
  const { token, context } = parser;
  let node = parser.pending;
  if (node !== undefined) parser.pending = undefined;
  else if (token === Token.Word && parser.keyword === NOT_A_KEYWORD) {
    const { name } = parser.tokens;
    const isType = (name.binding?.symbol ?? lookUp(context, name))?.kind === SymbolKind.Type;
    node = isType ? parseConstructor(parser, parseType(parser)) : continueName(parser, parser.advance(), name);
  } else if (token < Token.Bang || token > Token.Minus) node = parsePrimary(parser);
  else return parsePrefixed(parser);
  const next = parser.token;
  const hasPostfix =
    next === Token.Dot || next === Token.LeftBracket || next === Token.Increment || next === Token.Decrement;
  return hasPostfix || context.recovery.isNeeded ? continuePostfix(parser, node) : node;
}

function parsePrefixed(parser: Parser): Expression {
  const operator = prefixOperator(parser.token);
  const position = parser.advance();
  parser.enter();
  const operand = parseUnary(parser);
  parser.leave();
  if (operand.kind === NodeKind.Constant) operand.isLiteral = false;
  return operator === undefined ? operand : checkUnary(parser.context, position, operator, operand);
}

function continuePostfix(parser: Parser, first: Expression): Expression {
  const { context } = parser;
  let node = first;
  for (;;) {
    if (context.recovery.isNeeded) context.recovery.noteValue(node);
    const { token } = parser;
    if (token === Token.Dot) node = parseSelector(parser, node);
    else if (token === Token.LeftBracket) {
      const position = parser.advance();
      const index = parseExpression(parser);
      parser.expect(Token.RightBracket);
      node = checkIndex(context, position, node, index);
    } else if (token === Token.Increment || token === Token.Decrement) {
      node = checkUnary(
        context,
        parser.advance(),
        token === Token.Increment ? Operator.PostIncrement : Operator.PostDecrement,
        node,
      );
    } else return node;
  }
}

/** A dot, and after it a member, a swizzle or a method. */
function parseSelector(parser: Parser, base: Expression): Expression {
  parser.advance();
  const { position, context } = parser;
  const { text } = parser.expectName();
  if (parser.token !== Token.LeftParen) return checkField(context, position, base, text);
  const args = parseArguments(parser);
  return checkMethod(context, parser.advance(), base, text, args);
}

/** Any but one that starts with a name. */
function parsePrimary(parser: Parser): Expression {
  const { tokens, token } = parser;
  if (token === Token.Number) return parseLiteral(parser, scalarType(tokens.basic), tokens.value);
  if (token === Token.LeftParen) {
    parser.advance();
    const cast =
      parser.context.dialect.isOn("GL_NV_explicit_typecast") && atType(parser) ? parseCast(parser) : undefined;
    if (cast !== undefined) return cast;
    const inner = parseExpression(parser);
    parser.expect(Token.RightParen);
    if (inner.kind === NodeKind.Constant) inner.isLiteral = false;
    return inner;
  }
  if (atType(parser)) return parseConstructor(parser, parseType(parser));
  if (parser.keyword.meaning?.flag === Flag.NonUniform) return parseNonUniform(parser);
  if (parser.at(Token.String)) return parseString(parser);
  if (parser.atWord(Word.True)) return parseLiteral(parser, BOOL, 1);
  return parser.atWord(Word.False) ? parseLiteral(parser, BOOL, 0) : parser.fail("an expression");
}

/** A variable or a call, whose name has been read. */
export function continueName(parser: Parser, position: Position, name: Name): Expression {
  if (parser.token !== Token.LeftParen) return checkNameUse(parser.context, position, name);
  const args = parseArguments(parser);
  return checkCall(parser.context, position, name, args, parser.advance());
}

/** What follows the opening parenthesis of `(type) value`. Undefined if that is not what the parenthesis begins. */
function parseCast(parser: Parser): Expression | undefined {
  const type = parseType(parser);
  if (!parser.at(Token.RightParen)) {
    parser.pending = parseConstructor(parser, type);
    return undefined;
  }
  const position = parser.advance();
  parser.enter();
  const operand = parseUnary(parser);
  parser.leave();
  return checkCast(parser.context, position, type, operand);
}

function parseNonUniform(parser: Parser): Expression {
  parser.advance();
  const args = parseArguments(parser);
  return checkNonUniform(parser.context, parser.advance(), args);
}

function parseString(parser: Parser): Expression {
  const value = stringConstant(parser.tokens.spelling());
  parser.context.dialect.require(parser.position, features.strings, "a string");
  return constantNode(parser.advance(), STRING, value);
}

function parseLiteral(parser: Parser, type: Type, value: Scalar): Expression {
  const node = constantNode(parser.advance(), type, [value]);
  node.isLiteral = true;
  return node;
}

/** The arguments of a constructor whose type has been read. */
export function parseConstructor(parser: Parser, type: Type): Expression {
  const args = parseArguments(parser);
  return checkConstructor(parser.context, parser.advance(), type, args);
}

/** Stops at the closing parenthesis, whose position is that of the call. */
function parseArguments(parser: Parser): Expression[] {
  parser.expect(Token.LeftParen);
  let args: Expression[];
  if (parser.keyword.type === VOID || parser.token === Token.RightParen) {
    if (parser.token === Token.Word) parser.advance();
    args = [];
  } else {
    args = [parseAssignment(parser)];
    while (parser.accept(Token.Comma)) args.push(parseAssignment(parser));
  }
  parser.require(Token.RightParen);
  return args;
}
