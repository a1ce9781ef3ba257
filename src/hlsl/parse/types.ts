// Reading types and their modifiers, and telling whether one comes next.

import { Token } from "../../preprocess/tokens.ts";
import { isModifier } from "../modifiers.ts";
import type { ExpressionSyntax, LayoutSyntax, NameSyntax, StructSyntax, TypeSyntax } from "../syntax.ts";
import { parseStruct } from "./declarations.ts";
import { parseAdditive, parseConditional } from "./expressions.ts";
import type { Parser } from "./parser.ts";

/** Most modifiers are names too, as `sample` is in `sample = 1`. One that a word follows is a modifier. */
function isModifierAt(parser: Parser, distance: number): boolean {
  const { kind, text } = parser.peek(distance);
  return kind === Token.Word && isModifier(text) && parser.peek(distance + 1).kind === Token.Word;
}

function atLayout(parser: Parser): boolean {
  return parser.atWord("layout") && parser.peek(1).kind === Token.LeftParen;
}

/** How far ahead a type that starts `start` tokens ahead would end; undefined if none can start there. */
export function endOfType(parser: Parser, start: number): number | undefined {
  let end = start;
  while (isModifierAt(parser, end)) end++;
  if (!parser.isName(parser.peek(end++))) return undefined;
  while (parser.peek(end).kind === Token.ColonColon && parser.isName(parser.peek(end + 1))) end += 2;
  if (parser.peek(end).kind !== Token.Less) return end;
  for (let depth = 0; ; ) {
    const { kind } = parser.peek(end++);
    if (kind === Token.Less) depth++;
    else if (kind === Token.Greater) depth--;
    else if (kind === Token.ShiftRight) depth -= 2;
    else if (!WITHIN_ARGUMENTS.includes(kind)) return undefined;
    if (depth <= 0) return depth === 0 ? end : undefined;
  }
}

const WITHIN_ARGUMENTS = [
  Token.Word,
  Token.Number,
  Token.Comma,
  Token.ColonColon,
  Token.Plus,
  Token.Minus,
  Token.Star,
  Token.Slash,
];

export function atDeclaration(parser: Parser): boolean {
  if (["struct", "class", "typedef"].some((word) => parser.atWord(word)) || isModifierAt(parser, 0)) return true;
  const end = endOfType(parser, 0);
  return end !== undefined && parser.peek(end).kind === Token.Word;
}

/** `cbuffer` and `tbuffer` are read as if they named types. */
export function parseType(parser: Parser): TypeSyntax {
  const modifiers: NameSyntax[] = [];
  const layout: LayoutSyntax[] = [];
  const readModifiers = (): void => {
    while (isModifierAt(parser, 0) || atLayout(parser)) {
      if (atLayout(parser)) layout.push(...parseLayout(parser));
      else modifiers.push({ name: parser.current.text, position: parser.advance() });
    }
  };
  readModifiers();
  const { position, text, pragmaOrder } = parser.current;
  let name = text;
  let definition: StructSyntax | undefined;
  if (parser.acceptWord("struct") || parser.acceptWord("class")) {
    name = parser.isName(parser.current) ? parser.expectName().name : "";
    if (name === "" || parser.at(Token.LeftBrace)) definition = parseStruct(parser, { position, name });
  } else if (!parser.acceptWord("cbuffer") && !parser.acceptWord("tbuffer")) {
    name = parser.isName(parser.current) ? parser.expectQualifiedName().name : parser.fail("a type");
  }
  const args = definition === undefined && parser.at(Token.Less) ? parseTypeArguments(parser) : undefined;
  // As in C, `float const x`.
  if (parser.atWord("const")) readModifiers();
  return { kind: "type", position, name, modifiers, layout, args, definition, pragmaOrder };
}

function parseTypeArguments(parser: Parser): (TypeSyntax | ExpressionSyntax)[] {
  const args: (TypeSyntax | ExpressionSyntax)[] = [];
  parser.enter();
  do {
    parser.advance();
    const next = parser.peek(1).kind;
    const isValue =
      !parser.at(Token.Word) ||
      (next >= Token.Plus && next <= Token.Percent) ||
      parser.atWord("true") ||
      parser.atWord("false");
    args.push(isValue ? parseAdditive(parser) : parseType(parser));
  } while (parser.at(Token.Comma));
  parser.leave();
  if (parser.at(Token.ShiftRight)) parser.splitShift();
  else parser.expect(Token.Greater);
  return args;
}

export function parseLayout(parser: Parser): LayoutSyntax[] {
  parser.advance();
  parser.expect(Token.LeftParen);
  return parser.listUntil(Token.RightParen, () => ({
    ...parser.expectName(),
    value: parser.accept(Token.Equal) ? parseConditional(parser) : undefined,
  }));
}

export function parseDimensions(parser: Parser): (ExpressionSyntax | undefined)[] {
  const dimensions: (ExpressionSyntax | undefined)[] = [];
  while (parser.accept(Token.LeftBracket)) {
    parser.enter();
    dimensions.push(parser.at(Token.RightBracket) ? undefined : parseConditional(parser));
    parser.expect(Token.RightBracket);
  }
  for (const _ of dimensions) parser.leave();
  return dimensions;
}
