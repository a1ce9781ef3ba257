// Reading what decorates a declaration: attributes before it, and semantics, registers and annotations after its name.

import { Token } from "../../preprocess/tokens.ts";
import {
  type AttributeSyntax,
  type LayoutSyntax,
  NO_SUFFIXES,
  NONE,
  nameSyntax,
  type RegisterSyntax,
  type Suffixes,
} from "../syntax/nodes.ts";
import { parseAssignment, parseConditional } from "./expressions.ts";
import type { Parser } from "./parser.ts";

export function parseAttributes(parser: Parser): readonly AttributeSyntax[] {
  if (!parser.at(Token.LeftBracket)) return NONE;
  const attributes: AttributeSyntax[] = [];
  while (parser.accept(Token.LeftBracket)) {
    const isDoubled = parser.accept(Token.LeftBracket);
    attributes.push(...parser.listUntil(Token.RightBracket, parseAttribute));
    if (isDoubled) parser.expect(Token.RightBracket);
  }
  return attributes;
}

function parseAttribute(parser: Parser): AttributeSyntax {
  const { position } = parser;
  let spelling = parser.at(Token.ColonColon) ? "" : parser.expectName();
  while (parser.accept(Token.ColonColon)) spelling += `::${parser.expectName()}`;
  const args = parser.accept(Token.LeftParen) ? parser.listUntil(Token.RightParen, parseAssignment) : NONE;
  // Slang also spells `vk::binding` as `vk_binding`.
  return { position, name: spelling.toLowerCase().replace(/^vk_/, "vk::"), spelling, args };
}

/** `__intrinsic_op($(kIROp_Add))` and its kin. Of what is in the parentheses only the first word is kept. */
export function parseCallLikeModifier(parser: Parser): AttributeSyntax {
  const { position, name } = parser.expectNamed();
  const args = [nameSyntax(position, parser.wordAt(1))];
  if (parser.at(Token.LeftParen)) parser.skipBrackets(Token.LeftParen, Token.RightParen);
  return { position, name, spelling: name, args };
}

export function parseLayout(parser: Parser): LayoutSyntax[] {
  parser.skip(2);
  return parser.listUntil(Token.RightParen, () => ({
    position: parser.position,
    name: parser.expectName(),
    value: parser.accept(Token.Equal) ? parseConditional(parser) : undefined,
  }));
}

export function parseSuffixes(parser: Parser): Readonly<Suffixes> {
  if (parser.kind !== Token.Colon && parser.kind !== Token.Less) return NO_SUFFIXES;
  const suffixes: Suffixes = {
    semantic: undefined,
    register: undefined,
    packOffset: undefined,
    layout: NONE,
    width: undefined,
  };
  for (;;) {
    // Annotations mean something only to the effects framework.
    if (parser.kind === Token.Less) parser.skipBrackets(Token.Less, Token.Greater);
    else if (parser.accept(Token.Colon)) parseSuffix(parser, suffixes);
    else return suffixes;
  }
}

/** After a colon. */
function parseSuffix(parser: Parser, suffixes: Suffixes): void {
  const { kind } = parser;
  const isSemantic = kind !== Token.Number && kind !== Token.LeftParen && parser.kindAt(1) !== Token.LeftParen;
  if (isSemantic) suffixes.semantic = parser.expectNamed();
  else if (parser.atWord("packoffset")) suffixes.packOffset = parsePackOffset(parser);
  else if (parser.acceptWord("register")) suffixes.register = parseRegister(parser);
  else if (parser.atWord("layout")) suffixes.layout = parseLayout(parser);
  // Which stages read and write a member of a payload is only a promise.
  else if (parser.acceptWord("read") || parser.acceptWord("write"))
    parser.skipBrackets(Token.LeftParen, Token.RightParen);
  else suffixes.width = parseConditional(parser);
}

/** `([profile,] t3[subscript] [, space1])` or `(space1)`. */
function parseRegister(parser: Parser): RegisterSyntax {
  let subscript = 0;
  parser.expect(Token.LeftParen);
  const { position } = parser;
  const words = parser.listUntil(Token.RightParen, () => {
    const name = parser.expectName();
    if (parser.accept(Token.LeftBracket)) {
      if (!parser.at(Token.Number)) parser.fail("a number");
      subscript = Number(parser.literal.value);
      parser.advance();
      parser.expect(Token.RightBracket);
    }
    return name;
  });
  const space = words.at(-1)?.startsWith("space") ? words.pop() : undefined;
  return { position, name: words.pop() ?? "", profile: words.pop(), subscript, space };
}

function parsePackOffset(parser: Parser): Suffixes["packOffset"] {
  parser.skip(2);
  const { position } = parser;
  const name = parser.expectName();
  const component = parser.accept(Token.Dot) ? parser.expectName() : undefined;
  parser.expect(Token.RightParen);
  return { position, name, component };
}
