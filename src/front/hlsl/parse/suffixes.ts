// Reading what decorates a declaration: attributes before it, and semantics, registers and annotations after its name.

import { punctuatorText, Token } from "../../preprocess/tokens.ts";
import type { AttributeSyntax, RegisterSyntax, Suffixes } from "../syntax.ts";
import { parseAssignment, parseConditional } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { passOver } from "./passing.ts";
import { parseLayout } from "./types.ts";

export function parseAttributes(parser: Parser): AttributeSyntax[] {
  const attributes: AttributeSyntax[] = [];
  while (parser.accept(Token.LeftBracket)) {
    const isDoubled = parser.accept(Token.LeftBracket);
    attributes.push(...parser.listUntil(Token.RightBracket, parseAttribute));
    if (isDoubled) parser.expect(Token.RightBracket);
  }
  return attributes;
}

function parseAttribute(parser: Parser): AttributeSyntax {
  const { position, name } = parser.expectQualifiedName();
  if (/differentiable$|derivative(of)?$/i.test(name)) passOver(parser, "automatic differentiation is", position);
  const args = parser.accept(Token.LeftParen) ? parser.listUntil(Token.RightParen, parseAssignment) : [];
  return { position, name: name.toLowerCase(), args };
}

export function parseSuffixes(parser: Parser): Suffixes {
  const suffixes: Suffixes = {};
  for (;;) {
    // Annotations mean something only to the effects framework.
    if (parser.at(Token.Less)) skipBalanced(parser, Token.Less, Token.Greater);
    else if (!parser.accept(Token.Colon)) return suffixes;
    else if (parser.atWord("layout")) suffixes.layout = parseLayout(parser);
    else if (parser.acceptWord("register")) suffixes.register = parseRegister(parser);
    else if (parser.acceptWord("packoffset")) suffixes.packOffset = parsePackOffset(parser);
    else if (parser.at(Token.Number) || parser.at(Token.LeftParen)) suffixes.width = parseConditional(parser);
    // Which stages read and write a member of a payload is only a promise.
    else if ((parser.atWord("read") || parser.atWord("write")) && parser.peek(1).kind === Token.LeftParen) {
      parser.advance();
      skipBalanced(parser, Token.LeftParen, Token.RightParen);
    } else suffixes.semantic = parser.expectName();
  }
}

/** `([profile,] t3[subscript] [, space1])` or `(space1)`. */
function parseRegister(parser: Parser): RegisterSyntax {
  let subscript = 0;
  parser.expect(Token.LeftParen);
  const { position } = parser;
  const words = parser.listUntil(Token.RightParen, () => {
    const { name } = parser.expectName();
    if (parser.accept(Token.LeftBracket)) {
      subscript = Number(parser.current.value);
      if (!parser.accept(Token.Number)) parser.fail("a number");
      parser.expect(Token.RightBracket);
    }
    return name;
  });
  const space = words.at(-1)?.startsWith("space") ? words.pop() : undefined;
  return { position, name: words.pop() ?? "", profile: words.pop(), subscript, space };
}

function parsePackOffset(parser: Parser): Suffixes["packOffset"] {
  parser.expect(Token.LeftParen);
  const register = parser.expectName();
  const component = parser.accept(Token.Dot) ? parser.expectName().name : undefined;
  parser.expect(Token.RightParen);
  return { ...register, component };
}

export function skipBalanced(parser: Parser, open: Token, close: Token): void {
  let depth = 0;
  do {
    if (parser.at(Token.End)) parser.fail(`'${punctuatorText(close)}'`);
    if (parser.at(open)) depth++;
    else if (parser.at(close)) depth--;
    parser.advance();
  } while (depth > 0);
}
