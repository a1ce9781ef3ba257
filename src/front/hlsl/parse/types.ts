// Reading types and their modifiers, and telling whether one comes next.

import { Token } from "../../preprocess/tokens.ts";
import { isModifier } from "../modifiers.ts";
import type { ExpressionSyntax, LayoutSyntax, NameSyntax, TemplateArgumentSyntax, TypeSyntax } from "../syntax.ts";
import { parseDefinition } from "./definitions.ts";
import { parseConditional, parseWithoutComparison } from "./expressions.ts";
import type { Parser } from "./parser.ts";

/** Most modifiers are names too, as `sample` is in `sample = 1`. One that a word follows is a modifier. */
function isModifierAt(parser: Parser, distance: number): boolean {
  const { kind, text } = parser.peek(distance);
  if (kind !== Token.Word || !isModifier(text)) return false;
  const next = parser.peek(distance + 1);
  return next.kind === Token.Word && (text !== "unsigned" || parser.isTypeName(next.text));
}

function atLayout(parser: Parser): boolean {
  return parser.atWord("layout") && parser.peek(1).kind === Token.LeftParen;
}

/** How far ahead a type that starts `start` tokens ahead would end; undefined if none can start there. */
export function endOfType(parser: Parser, start: number): number | undefined {
  let end = start;
  while (isModifierAt(parser, end)) end++;
  if (!parser.isName(parser.peek(end++))) return undefined;
  for (;;) {
    if (parser.peek(end).kind === Token.Less) {
      const closed = endOfArguments(parser, end);
      if (closed === undefined) return undefined;
      end = closed;
    }
    if (!isSeparatorAt(parser, end)) break;
    end += 2;
  }
  if (parser.isSlang && start === 0) end = endOfDimensions(parser, end);
  // `a * b;` computes nothing, so it is a declaration.
  const isPointer = (): boolean =>
    parser.peek(end + 1).kind === Token.RightParen ||
    (start === 0 && parser.peek(end + 1).kind === Token.Word && AFTER_DECLARED.includes(parser.peek(end + 2).kind));
  return parser.isSlang && parser.peek(end).kind === Token.Star && isPointer() ? end + 1 : end;
}

function endOfDimensions(parser: Parser, start: number): number {
  let end = start;
  for (
    let depth = 0;
    parser.peek(end).kind !== Token.End && (depth > 0 || parser.peek(end).kind === Token.LeftBracket);
    end++
  ) {
    depth += Number(parser.peek(end).kind === Token.LeftBracket) - Number(parser.peek(end).kind === Token.RightBracket);
  }
  return end;
}

const AFTER_DECLARED = [Token.Equal, Token.Semicolon];

/** Slang joins names with a dot too. */
function isSeparatorAt(parser: Parser, distance: number): boolean {
  const { kind } = parser.peek(distance);
  return (
    (kind === Token.ColonColon || (kind === Token.Dot && parser.isSlang)) && parser.isName(parser.peek(distance + 1))
  );
}

/** The same for the angle brackets that open at `start`. */
export function endOfArguments(parser: Parser, start: number): number | undefined {
  for (let depth = 0, end = start; ; ) {
    const { kind } = parser.peek(end++);
    if (kind === Token.Less) depth++;
    else if (kind === Token.Greater) depth--;
    else if (kind === Token.ShiftRight) depth -= 2;
    else if (kind === Token.LeftParen) end = endOfParentheses(parser, end);
    else if (!WITHIN_ARGUMENTS.includes(kind)) return undefined;
    if (depth <= 0) return depth === 0 ? end : undefined;
  }
}

function endOfParentheses(parser: Parser, start: number): number {
  let end = start;
  for (let depth = 1; depth > 0 && parser.peek(end).kind !== Token.End; end++) {
    depth += Number(parser.peek(end).kind === Token.LeftParen) - Number(parser.peek(end).kind === Token.RightParen);
  }
  return end;
}

const WITHIN_ARGUMENTS = [
  Token.Bar,
  Token.Dot,
  Token.LeftBracket,
  Token.RightBracket,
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
  if (["struct", "class", "enum", "typedef"].some((word) => parser.atWord(word)) || isModifierAt(parser, 0))
    return true;
  const end = endOfType(parser, 0);
  return end !== undefined && parser.peek(end).kind === Token.Word && !parser.atWord("sizeof");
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
  const type = atDefinition(parser) ? parseDefinition(parser) : parseNamedType(parser);
  // As in C, `float const x`.
  if (parser.atWord("const")) readModifiers();
  return {
    ...type,
    modifiers,
    layout,
    dimensions: parser.isSlang && !type.definition ? parseDimensions(parser) : undefined,
  };
}

function atDefinition(parser: Parser): boolean {
  if (parser.atWord("struct") || parser.atWord("class")) return true;
  return (parser.atWord("enum") || parser.atWord("interface")) && parser.peek(1).kind !== Token.Semicolon;
}

export function namedType({ position, name }: NameSyntax, args?: TypeSyntax["args"]): TypeSyntax {
  return {
    kind: "type",
    position,
    name,
    modifiers: [],
    layout: [],
    args,
    definition: undefined,
    pragmaOrder: undefined,
  };
}

function parseNamedType(parser: Parser): TypeSyntax {
  const { position, text, pragmaOrder } = parser.current;
  if (parser.acceptWord("cbuffer") || parser.acceptWord("tbuffer")) return namedType({ position, name: text });
  if (!parser.isName(parser.current) && !parser.at(Token.ColonColon)) parser.fail("a type");
  let type: TypeSyntax | undefined;
  do {
    if (type !== undefined) parser.advance();
    let { name } = parser.expectQualifiedName();
    while (isSeparatorAt(parser, 0)) {
      parser.advance();
      name += `::${parser.expectName().name}`;
    }
    const args = parser.at(Token.Less) ? parseTypeArguments(parser) : undefined;
    type = { ...namedType({ position, name }, args), owner: type, pragmaOrder };
  } while (isSeparatorAt(parser, 0));
  while (parser.isSlang && parser.accept(Token.Star)) type = namedType({ position, name: "Ptr" }, [type]);
  return type;
}

export function parseTypeArguments(parser: Parser): TemplateArgumentSyntax[] {
  const args: TemplateArgumentSyntax[] = [];
  parser.enter();
  do {
    parser.advance();
    if (!parser.at(Token.Greater)) args.push(parseTypeArgument(parser));
  } while (parser.at(Token.Comma));
  parser.leave();
  if (parser.at(Token.ShiftRight)) parser.splitShift();
  else parser.expect(Token.Greater);
  return args;
}

const AFTER_ARGUMENT = [Token.Comma, Token.Greater, Token.ShiftRight, Token.RightParen];

export function parseTypeArgument(parser: Parser): TemplateArgumentSyntax {
  const next = parser.peek(1).kind;
  const isPointer = next === Token.Star && AFTER_ARGUMENT.includes(parser.peek(2).kind);
  const isComputed = next >= Token.Plus && next <= Token.Caret && next !== Token.ShiftRight && !isPointer;
  const isValue = isComputed || next === Token.LeftParen || parser.atWord("true") || parser.atWord("false");
  return isValue || !parser.at(Token.Word) ? parseWithoutComparison(parser) : parseType(parser);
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
