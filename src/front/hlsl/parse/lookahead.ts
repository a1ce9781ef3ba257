// Telling what comes next without reading it. All distances count tokens from the current one.

import { Limit } from "../../../core/source/limits.ts";
import { Token } from "../../preprocess/tokens.ts";
import { isBuiltInTypeName } from "../syntax/type-names.ts";
import type { Parser } from "./parser.ts";
import { Keyword } from "./tokens.ts";

/** Most modifiers are names too, as `sample` is in `sample = 1`. One that a word follows is a modifier. */
export function isModifierAt(parser: Parser, distance: number): boolean {
  const keyword = parser.keywordAt(distance);
  if (keyword !== Keyword.Modifier)
    return keyword === Keyword.ReservedModifier && !(parser.isNameAt(distance) && !atAttribute(parser, distance + 1));
  const next = parser.wordAt(distance + 1);
  if (next === "is" || next === "as") return false;
  return next !== "" && (parser.wordAt(distance) !== "unsigned" || isBuiltInTypeName(next));
}

/** As in `out [[vk::location(0)]] float4 colour`, and not `out[i] = 0`. */
function atAttribute(parser: Parser, distance: number): boolean {
  return (
    parser.kindAt(distance) === Token.LeftBracket &&
    parser.kindAt(parser.endOfBrackets(distance, Token.LeftBracket, Token.RightBracket)) === Token.Word
  );
}

/** Slang joins the names of a type with a dot too. */
export function isSeparatorAt(parser: Parser, distance: number): boolean {
  const kind = parser.kindAt(distance);
  return (kind === Token.ColonColon || (kind === Token.Dot && parser.isSlang)) && parser.isNameAt(distance + 1);
}

/** Where a type that starts at `start` would end; 0 if none can start there. */
export function endOfType(parser: Parser, start: number): number {
  let end = start;
  if (parser.keywordAt(end) !== Keyword.Name) {
    while (isModifierAt(parser, end)) end++;
    if (parser.kindAt(end) === Token.ColonColon) end++;
    if (!parser.isNameAt(end)) return 0;
  }
  for (end++; ; end += 2) {
    if (parser.kindAt(end) === Token.Less) end = endOfArguments(parser, end, parser.isTypeName(parser.wordAt(end - 1)));
    if (end === 0) return 0;
    if (!isSeparatorAt(parser, end)) break;
    if (parser.wordAt(end + 1) === "template") end++;
  }
  if (!parser.isSlang) return end;
  while (start === 0 && parser.kindAt(end) === Token.LeftBracket)
    end = parser.endOfBrackets(end, Token.LeftBracket, Token.RightBracket);
  let stars = end;
  while (parser.kindAt(stars) === Token.Star) stars++;
  // `a * b;` computes nothing, so it is a declaration.
  const isDeclared =
    start === 0 && parser.kindAt(stars) === Token.Word && AFTER_DECLARED.includes(parser.kindAt(stars + 1));
  return isDeclared || parser.kindAt(stars) === Token.RightParen ? stars : end;
}

const AFTER_DECLARED = [Token.Equal, Token.Semicolon];

const WITHIN_ARGUMENTS = new Set([
  Token.Word,
  Token.Number,
  Token.Comma,
  Token.ColonColon,
  Token.Dot,
  Token.LeftBracket,
  Token.RightBracket,
  Token.Plus,
  Token.Minus,
  Token.Star,
  Token.Slash,
  Token.Percent,
  Token.Bar,
  Token.Caret,
  Token.Ampersand,
  Token.Tilde,
  Token.Bang,
  Token.ShiftLeft,
]);
/** These would more likely join two comparisons, unless the name before the `<` is known to take arguments. */
const WITHIN_KNOWN_ARGUMENTS = new Set([
  Token.EqualEqual,
  Token.BangEqual,
  Token.LessEqual,
  Token.GreaterEqual,
  Token.Question,
  Token.Colon,
  Token.AmpersandAmpersand,
  Token.BarBar,
]);

/** Where the angle brackets that open at `start` end; 0 if they are a comparison. */
export function endOfArguments(parser: Parser, start: number, isKnown: boolean): number {
  for (let depth = 0, end = start; depth < Limit.Nesting; ) {
    const kind = parser.kindAt(end++);
    if (kind === Token.Less) depth++;
    else if (kind === Token.Greater) depth--;
    else if (kind === Token.ShiftRight) depth -= 2;
    else if (kind === Token.LeftParen) end = parser.endOfBrackets(end - 1, Token.LeftParen, Token.RightParen);
    else if (!WITHIN_ARGUMENTS.has(kind) && !(isKnown && WITHIN_KNOWN_ARGUMENTS.has(kind))) return 0;
    // A `>>` may close the list that these arguments stand in, too.
    if (depth <= 0) return depth === 0 ? end : isKnown ? end - 1 : 0;
  }
  return 0;
}

const AFTER_ARGUMENTS = [Token.LeftParen, Token.ColonColon, Token.Dot];
const AFTER_TYPE = [Token.RightParen, Token.Comma, Token.Semicolon, Token.LeftBracket, Token.Greater, Token.ShiftRight];

/** Whether the `<` after a name in an expression opens arguments. */
export function atArguments(parser: Parser, name: string): boolean {
  const isKnown = parser.vocabulary.genericNames.has(name) || parser.isTypeName(name);
  const first = parser.wordAt(1);
  const startsWithType =
    first !== "" && parser.kindAt(2) !== Token.LeftParen && parser.kindAt(2) !== Token.Dot && parser.isTypeName(first);
  if (!isKnown && !startsWithType && !parser.isSlang) return false;
  const end = endOfArguments(parser, 0, isKnown);
  if (end === 0) return false;
  if (AFTER_TYPE.includes(parser.kindAt(end))) return true;
  if (!AFTER_ARGUMENTS.includes(parser.kindAt(end))) return false;
  // Slang may use a generic before its declaration. Only `f(a < b, c > (d))` could be anything else.
  return (
    isKnown ||
    startsWithType ||
    !hasCommaBefore(parser, end) ||
    parser.kindAt(end + 1) === Token.RightParen ||
    !isArgument(parser)
  );
}

function hasCommaBefore(parser: Parser, end: number): boolean {
  for (let distance = 1; distance < end; distance++) if (parser.kindAt(distance) === Token.Comma) return true;
  return false;
}

function isArgument(parser: Parser): boolean {
  return parser.kindAt(-2) === Token.LeftParen || parser.kindAt(-2) === Token.Comma;
}

const ONLY_STARTS_OPERAND = [
  Token.Word,
  Token.Number,
  Token.LeftParen,
  Token.LeftBrace,
  Token.Bang,
  Token.Tilde,
  Token.ColonColon,
];
const MAY_START_OPERAND = [Token.Plus, Token.Minus, Token.Increment, Token.Decrement, Token.Star, Token.Ampersand];

/** By token: those that follow a name in an expression, and never the first name of a type. */
const ENDS_NAME = new Uint8Array(Token.Stray + 1).fill(1, Token.Question);
ENDS_NAME[Token.LeftParen] = 1;
ENDS_NAME[Token.Less] = ENDS_NAME[Token.Star] = 0;

/** A quick test, which rules out most expressions. */
export function mayStartType(parser: Parser, distance: number): boolean {
  const kind = parser.kindAt(distance);
  return kind === Token.Word ? ENDS_NAME[parser.kindAt(distance + 1)] === 0 : kind === Token.ColonColon;
}

/** At a `(`. */
export function atCast(parser: Parser): boolean {
  if (!mayStartType(parser, 1)) return false;
  let end = endOfType(parser, 1);
  if (end === 0) return false;
  const last = end - 1;
  while (parser.kindAt(end) === Token.LeftBracket)
    end = parser.endOfBrackets(end, Token.LeftBracket, Token.RightBracket);
  if (parser.kindAt(end) !== Token.RightParen) return false;
  const next = parser.kindAt(end + 1);
  // `(f)(x)` is a call.
  if (next === Token.LeftParen && end === last + 1 && parser.kindAt(last) === Token.Word && !isModifierAt(parser, 1))
    return parser.isTypeName(parser.wordAt(last));
  if (ONLY_STARTS_OPERAND.includes(next)) return !parser.isSlang || !/^[ai]s$/.test(parser.wordAt(end + 1));
  if (!parser.isSlang && (next === Token.Star || next === Token.Ampersand)) return false;
  return (
    MAY_START_OPERAND.includes(next) && (parser.kindAt(last) !== Token.Word || parser.isTypeName(parser.wordAt(last)))
  );
}

/** At a `(`. */
export function atLambda(parser: Parser): boolean {
  const mayBeParameters =
    parser.kindAt(1) === Token.RightParen ||
    parser.kindAt(2) === Token.Colon ||
    (mayStartType(parser, 1) && parser.kindAt(endOfType(parser, 1)) === Token.Word);
  if (!mayBeParameters) return false;
  const end = parser.endOfBrackets(0, Token.LeftParen, Token.RightParen);
  return parser.kindAt(end) === Token.Equal && parser.kindAt(end + 1) === Token.Greater;
}

/** The words that an operand follows, where a type would be followed by a name. */
const OPERATOR_WORDS = ["sizeof", "try", "expand", "each"];

/** Whether a statement that starts with a word is a declaration. */
export function atDeclaration(parser: Parser): boolean {
  const { keyword } = parser;
  if (keyword === Keyword.Name && !mayStartType(parser, 0)) return false;
  if (keyword === Keyword.Struct || keyword === Keyword.Enum || keyword === Keyword.Typedef || isModifierAt(parser, 0))
    return true;
  const end = endOfType(parser, 0);
  if (end === 0 || parser.kindAt(end) !== Token.Word) return false;
  if (!parser.isSlang) return !parser.atWord("sizeof");
  return (
    !OPERATOR_WORDS.includes(parser.text) &&
    !(/^[ai]s$/.test(parser.wordAt(end)) && parser.kindAt(end + 1) === Token.Word)
  );
}
