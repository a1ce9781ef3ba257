// Reading expressions.

import type { Position } from "../../../core/source/sources.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic } from "../../../core/types/basic.ts";
import { punctuatorText, Token } from "../../preprocess/tokens.ts";
import { assignmentOperator, binaryOperators, precedences, prefixOperator } from "../../shared/operator-tokens.ts";
import { type ExpressionSyntax, nameSyntax, type PrefixWord, Syntax } from "../syntax/nodes.ts";
import { parseAssembly } from "./assembly.ts";
import { parseParameters } from "./functions.ts";
import { atArguments, atCast, atLambda, endOfType } from "./lookahead.ts";
import type { Parser } from "./parser.ts";
import { parseBlock } from "./statements.ts";
import { Keyword } from "./tokens.ts";
import { parseApplication, parseArrayType, parseType } from "./types.ts";

export function parseExpression(parser: Parser): ExpressionSyntax {
  let left = parseAssignment(parser);
  while (parser.kind === Token.Comma)
    left = binarySyntax(parser.advance(), Operator.Comma, left, parseAssignment(parser));
  return left;
}

function binarySyntax(
  position: Position,
  operator: Operator,
  left: ExpressionSyntax,
  right: ExpressionSyntax,
): ExpressionSyntax {
  return { kind: Syntax.Binary, position, operator, left, right };
}

/** By token: those that most often follow an operand. */
const ENDS_EXPRESSION = new Uint8Array(Token.Stray + 1);
for (const kind of [Token.Comma, Token.Semicolon, Token.RightParen, Token.RightBracket]) ENDS_EXPRESSION[kind] = 1;

export function parseAssignment(parser: Parser): ExpressionSyntax {
  parser.enter();
  let node = parseUnary(parser);
  if (!ENDS_EXPRESSION[parser.kind]) {
    if (parser.kind !== Token.Equal) node = continueConditional(parser, node, false);
    const operator = assignmentOperator(parser.kind);
    if (operator !== undefined)
      node = { kind: Syntax.Assign, position: parser.advance(), operator, left: node, right: parseAssignment(parser) };
  }
  parser.leave();
  return node;
}

/** `inAngles` is for the argument of a template, which a `>` ends. */
export function parseConditional(parser: Parser, inAngles = false): ExpressionSyntax {
  return continueConditional(parser, parseUnary(parser), inAngles);
}

export function continueConditional(parser: Parser, first: ExpressionSyntax, inAngles: boolean): ExpressionSyntax {
  const condition = continueBinary(parser, first, 1, inAngles);
  if (parser.kind !== Token.Question) return condition;
  parser.advance();
  parser.enter();
  const whenTrue = parseExpression(parser);
  const position = parser.expect(Token.Colon);
  const whenFalse = inAngles ? parseConditional(parser, true) : parseAssignment(parser);
  parser.leave();
  return { kind: Syntax.Conditional, position, condition, whenTrue, whenFalse };
}

function continueBinary(parser: Parser, first: ExpressionSyntax, loosest: number, inAngles: boolean): ExpressionSyntax {
  for (let left = first; ; ) {
    const { kind } = parser;
    const level = precedences[kind];
    if (level >= loosest) {
      if (inAngles && (kind === Token.Greater || kind === Token.ShiftRight)) return left;
      left = binarySyntax(
        parser.advance(),
        binaryOperators[kind],
        left,
        continueBinary(parser, parseUnary(parser), level + 1, inAngles),
      );
    } else if (kind === Token.Word && parser.isSlang && loosest <= precedences[Token.Less]) {
      const word = parser.text;
      if (word !== "is" && word !== "as") return left;
      left = { kind: Syntax.TypeTest, position: parser.advance(), word, operand: left, type: parseType(parser) };
    } else return left;
  }
}

function parseUnary(parser: Parser): ExpressionSyntax {
  if (parser.keyword === Keyword.Name) return continuePostfix(parser, parseName(parser));
  const { kind } = parser;
  if (kind === Token.Word) return parseAfterWord(parser);

  if (kind === Token.LeftParen) {
    if (parser.isSlang && atLambda(parser)) return parseLambda(parser);
    if (!atCast(parser)) return continuePostfix(parser, parsePrimary(parser));
    parser.advance();
    const type = parseArrayType(parser);
    return { kind: Syntax.Cast, position: parser.expect(Token.RightParen), type, operand: parseOperand(parser) };
  }
  const operator = prefixOperator(kind);
  if (operator !== undefined)
    return { kind: Syntax.Unary, position: parser.advance(), operator, operand: parseOperand(parser) };
  if (parser.accept(Token.Plus)) return parseOperand(parser);
  if (parser.isSlang && (kind === Token.Star || kind === Token.Ampersand))
    return parsePrefixed(parser, kind === Token.Star ? "*" : "&");
  return continuePostfix(parser, parsePrimary(parser));
}

function parsePrefixed(parser: Parser, word: PrefixWord): ExpressionSyntax {
  return {
    kind: Syntax.Prefixed,
    position: parser.advance(),
    word,
    operand: word === "expand" ? parseAssignment(parser) : parseOperand(parser),
  };
}

/** The word may be an operator. */
function parseAfterWord(parser: Parser): ExpressionSyntax {
  const { text: word, position } = parser;
  const next = parser.kindAt(1);
  if (word === "sizeof" && next === Token.Word) {
    parser.advance();
    return {
      kind: Syntax.Call,
      position,
      base: nameSyntax(position, word),
      args: [parseOperand(parser)],
      end: position,
    };
  }
  if (parser.isSlang && (next === Token.Word || next === Token.LeftParen)) {
    const isOperator =
      word === "try" ||
      word === "no_diff" ||
      word === "each" ||
      (word === "expand" && (next === Token.Word || expandsPack(parser)));
    if (isOperator) return parsePrefixed(parser, word);
  }
  if (parser.isSlang && word === "spirv_asm" && next === Token.LeftBrace)
    return continuePostfix(parser, parseAssembly(parser));
  return continuePostfix(parser, parsePrimary(parser));
}

/** `expand(x)` may be a call. */
function expandsPack(parser: Parser): boolean {
  const end = parser.endOfBrackets(1, Token.LeftParen, Token.RightParen);
  for (let distance = 2; distance < end; distance++) if (parser.wordAt(distance) === "each") return true;
  return false;
}

function parseOperand(parser: Parser): ExpressionSyntax {
  parser.enter();
  const operand = parseUnary(parser);
  parser.leave();
  return operand;
}

export function continuePostfix(parser: Parser, first: ExpressionSyntax): ExpressionSyntax {
  for (let base = first; ; ) {
    const { kind, position } = parser;
    if (ENDS_EXPRESSION[kind]) return base;
    if (kind === Token.LeftParen) {
      parser.advance();
      const args = parser.listUntil(Token.RightParen, takesType(base) ? parseTypeOrValue : parseAssignment);
      base = { kind: Syntax.Call, position: base.position, base, args, end: parser.position };
    } else if (kind === Token.Dot || kind === Token.ColonColon || (kind === Token.Minus && parser.atArrow(kind))) {
      if (kind === Token.Minus) parser.advance();
      parser.advance();
      base = parseMember(parser, kind === Token.ColonColon ? base.position : position, base);
    } else if (kind === Token.LeftBracket) {
      parser.advance();
      const args = parser.isSlang ? parser.listUntil(Token.RightBracket, parseAssignment) : [parseExpression(parser)];
      if (!parser.isSlang) parser.expect(Token.RightBracket);
      base = { kind: Syntax.Index, position, base, args };
    } else if (kind === Token.Increment || kind === Token.Decrement) {
      const operator = kind === Token.Increment ? Operator.PostIncrement : Operator.PostDecrement;
      base = { kind: Syntax.Unary, position: parser.advance(), operator, operand: base };
    } else return base;
  }
}

/** After the dot. */
function parseMember(parser: Parser, position: Position, base: ExpressionSyntax): ExpressionSyntax {
  const isPlain = parser.keyword === Keyword.Name;
  const isTemplate = !isPlain && parser.kindAt(1) === Token.Word && parser.acceptWord("template");
  const name = !isPlain && parser.atWord("operator") ? parseOperatorName(parser) : parser.expectName();
  const member: ExpressionSyntax = { kind: Syntax.Member, position, base, name };
  const isApplied = parser.kind === Token.Less && (isTemplate || atArguments(parser, name));
  return isApplied ? parseApplication(parser, member) : member;
}

function parseName(parser: Parser): ExpressionSyntax {
  const name = nameSyntax(parser.position, parser.expectName());
  return parser.kind === Token.Less && atArguments(parser, name.name) ? parseApplication(parser, name) : name;
}

function takesType(callee: ExpressionSyntax): boolean {
  return callee.kind === Syntax.Name && (callee.name === "sizeof" || callee.name === "alignof");
}

function parseTypeOrValue(parser: Parser): ExpressionSyntax {
  const next = parser.kindAt(endOfType(parser, 0));
  return next === Token.RightParen || next === Token.Comma ? parseType(parser) : parseAssignment(parser);
}

/** `operator+`, `operator()` or `operator[]`. Without a symbol it is a name like any other. */
export function parseOperatorName(parser: Parser): string {
  let name = parser.expectName();
  const isPair = parser.kindAt(1) === parser.kind + 1 && (parser.at(Token.LeftParen) || parser.at(Token.LeftBracket));
  const count = isPair
    ? 2
    : Number(parser.kind > Token.Question && parser.kind < Token.Hash && parser.kindAt(1) !== Token.Word);
  for (let i = 0; i < count; i++, parser.advance()) name += punctuatorText(parser.kind);
  return name;
}

export function parsePrimary(parser: Parser): ExpressionSyntax {
  const { position } = parser;
  switch (parser.kind) {
    case Token.Word: {
      if (parser.keyword === Keyword.Boolean) {
        const value = Number(parser.atWord("true"));
        return { kind: Syntax.Literal, position: parser.advance(), basic: Basic.Bool, value, text: "" };
      }
      if (!parser.isNameAt(0)) break;
      return parseName(parser);
    }
    case Token.Number: {
      const { literal } = parser;
      parser.advance();
      return literal;
    }
    case Token.LeftParen: {
      parser.advance();
      if (parser.unit.edition >= 2026) return parseTuple(parser, position);
      const inner = parseExpression(parser);
      parser.expect(Token.RightParen);
      return inner;
    }
    case Token.LeftBrace:
      return {
        kind: Syntax.List,
        position: parser.advance(),
        items: parser.listUntil(Token.RightBrace, parseAssignment),
        isTuple: false,
      };
    case Token.String: {
      let text = "";
      for (; parser.at(Token.String); parser.advance()) text += parser.text;
      return { kind: Syntax.String, position, text };
    }
    case Token.ColonColon:
      return nameSyntax(position, "");
  }
  return parser.fail("an expression");
}

/** After the `(`. One item by itself is no tuple. */
function parseTuple(parser: Parser, position: Position): ExpressionSyntax {
  const items = parser.listUntil(Token.RightParen, parseAssignment);
  return items.length === 1 && parser.kindAt(-2) !== Token.Comma
    ? items[0]
    : { kind: Syntax.List, position, items, isTuple: true };
}

/** `(int x) => x + 1`, or with a block. */
function parseLambda(parser: Parser): ExpressionSyntax {
  const { position } = parser;
  const parameters = parseParameters(parser);
  parser.acceptArrow(Token.Equal);
  if (parser.at(Token.LeftBrace)) return { kind: Syntax.Lambda, position, parameters, body: parseBlock(parser) };
  const value = parseAssignment(parser);
  return {
    kind: Syntax.Lambda,
    position,
    parameters,
    body: { kind: Syntax.Block, position, statements: [{ kind: Syntax.Return, position, value }] },
  };
}
