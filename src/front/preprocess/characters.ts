// Character codes, and the tokens that characters start.

import { punctuatorText, Token } from "./tokens.ts";

export enum Char {
  Null = 0,
  Tab = 9,
  LineFeed = 10,
  VerticalTab = 11,
  FormFeed = 12,
  Return = 13,
  Space = 32,
  Quote = 34,
  Hash = 35,
  LeftParen = 40,
  Star = 42,
  Plus = 43,
  Minus = 45,
  Dot = 46,
  Slash = 47,
  Zero = 48,
  Nine = 57,
  Less = 60,
  Equal = 61,
  Backslash = 92,
  Underscore = 95,
  A = 97,
  E = 101,
  F = 102,
  H = 104,
  L = 108,
  S = 115,
  U = 117,
  X = 120,
  Z = 122,
  FirstNonAscii = 128,
}

/** Or-ing a letter with this gives its lower case, which is how `Char` names letters. */
export const LOWER_CASE = 32;

export function isDigit(code: number): boolean {
  return code >= Char.Zero && code <= Char.Nine;
}

export function isLineEnd(code: number): boolean {
  return code === Char.LineFeed || code === Char.Return;
}

/** By character code: the token that it starts or, for a punctuator, is by itself. */
export const startedBy = new Uint8Array(Char.FirstNonAscii + 1)
  .fill(Token.Stray)
  .fill(Token.Number, Char.Zero, Char.Nine + 1)
  .fill(Token.Word, Char.A, Char.Z + 1)
  .fill(Token.Word, Char.A - LOWER_CASE, Char.Z - LOWER_CASE + 1)
  .fill(Token.Word, Char.Underscore, Char.Underscore + 1)
  .fill(Token.String, Char.Quote, Char.Quote + 1);

/** By punctuator: the longer one made by adding `=`, and by repeating its one character; `Token.End` for none. */
export const withEqual = new Uint8Array(Token.Stray);
export const doubled = new Uint8Array(Token.Stray);

// Each punctuator comes after those that it extends.
for (const length of [1, 2, 3]) {
  for (let token: Token = Token.LeftParen; token <= Token.HashHash; token++) {
    const text = punctuatorText(token);
    if (text.length !== length) continue;
    const first = text.charCodeAt(0);
    if (length === 1) startedBy[first] = token;
    else if (length === 3) withEqual[doubled[startedBy[first]]] = token;
    else (text[1] === "=" ? withEqual : doubled)[startedBy[first]] = token;
  }
}

/** By the token that a character starts: 0 if the character is always the whole of it, and otherwise 1. */
export const mayGoOn = new Uint8Array(Token.Stray + 1).fill(1).fill(0, Token.LeftParen, Token.RightBrace + 1);
mayGoOn[Token.Comma] = 0;
mayGoOn[Token.Semicolon] = 0;

/** Up to this length, a loop is quicker than an encoder. */
const SHORT_TEXT = 100;

/** A byte for each UTF-16 unit, which is quicker to read than the string. All beyond ASCII become `FirstNonAscii`. */
export function codesOf(text: string): Uint8Array {
  const codes = new Uint8Array(text.length);
  if (text.length > SHORT_TEXT) {
    const { read, written } = new TextEncoder().encodeInto(text, codes);
    if (read === text.length && written === read) return codes;
  }
  for (let i = 0; i < text.length; i++) codes[i] = Math.min(text.charCodeAt(i), Char.FirstNonAscii);
  return codes;
}
