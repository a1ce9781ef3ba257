// Reading `spirv_asm { ... }`. What its words mean is for the checker to look up.

import { Token } from "../../preprocess/tokens.ts";
import {
  type ExpressionSyntax,
  type InstructionSyntax,
  type LiteralSyntax,
  type OperandSyntax,
  Syntax,
} from "../syntax/nodes.ts";
import { continuePostfix, parsePrimary } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { parseBareType, parseType } from "./types.ts";

export function parseAssembly(parser: Parser): ExpressionSyntax {
  const position = parser.advance();
  const instructions: InstructionSyntax[] = [];
  parser.expect(Token.LeftBrace);
  parser.enter();
  while (!parser.accept(Token.RightBrace)) {
    if (parser.accept(Token.Semicolon)) continue;
    instructions.push(parseInstruction(parser));
  }
  parser.leave();
  return { kind: Syntax.Assembly, position, instructions };
}

/** `%id : $$Type = OpName operands`, or `OpName operands` with any result and its type among them. */
function parseInstruction(parser: Parser): InstructionSyntax {
  const result = parser.at(Token.Percent) || parser.atWord("result") ? parseOperand(parser) : undefined;
  const type = result && parser.accept(Token.Colon) ? parseOperand(parser) : undefined;
  if (result !== undefined) parser.expect(Token.Equal);
  const { position, name } = parser.expectNamed();
  const operands: OperandSyntax[] = [];
  while (!parser.at(Token.Semicolon) && !parser.at(Token.RightBrace)) operands.push(parseOperand(parser));
  return { position, name, result, type, operands };
}

function parseOperand(parser: Parser): OperandSyntax {
  const { position, text } = parser;
  if (parser.accept(Token.String)) return { form: "string", position, text };
  if (parser.acceptWord("result")) return { form: "local", position, text };
  if (parser.accept(Token.Percent)) return { form: "local", position, text: `%${parseWord(parser)}` };
  if (parser.acceptWord("$$"))
    return {
      form: "type",
      position,
      operand: parser.at(Token.LeftParen) ? parseTypeInParentheses(parser) : parseBareType(parser),
    };
  const form = parser.acceptWord("$")
    ? "value"
    : parser.accept(Token.Ampersand)
      ? "pointer"
      : parser.accept(Token.Bang)
        ? "literal"
        : undefined;
  if (form !== undefined) return { form, position, operand: continuePostfix(parser, parsePrimary(parser)) };
  if (parser.kindAt(1) === Token.LeftParen && parser.acceptWord("builtin")) {
    parser.advance();
    const name = parser.expectName();
    parser.expect(Token.Colon);
    const operand = parseType(parser);
    parser.expect(Token.RightParen);
    return { form: "built-in", position, text: name, operand };
  }
  const parts: (string | LiteralSyntax)[] = [];
  do {
    const { literal } = parser;
    parts.push(parser.accept(Token.Number) ? literal : parseWord(parser));
  } while (parser.accept(Token.Bar));
  return { form: "words", position, parts };
}

/** Any word, or a number. */
function parseWord(parser: Parser): string {
  const { text } = parser;
  if (!parser.accept(Token.Word) && !parser.accept(Token.Number)) parser.fail("an operand");
  return text;
}

function parseTypeInParentheses(parser: Parser): ExpressionSyntax {
  parser.advance();
  const type = parseType(parser);
  parser.expect(Token.RightParen);
  return type;
}
