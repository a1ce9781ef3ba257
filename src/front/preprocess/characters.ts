// Character codes, and the tokens that characters start.

import { punctuatorText, Token } from "./tokens.ts";

export enum Char {
  Tab = 9,
  LineFeed = 10,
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
  /** `codesOf` gives this for every character beyond ASCII. */
  Delete = 127,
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
export const startedBy = new Uint8Array(Char.FirstNonAscii)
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

const encoder = new TextEncoder();

/** A byte for each UTF-16 unit, which is quicker to read than the string. A NUL follows, so that no loop need count. */
export function codesOf(text: string): Uint8Array {
  const codes = new Uint8Array(text.length + 1);
  const { read, written } = encoder.encodeInto(text, codes);
  return read === text.length && written === read ? codes : codesOf(text.replace(/[\x80-\uffff]/g, "\x7f"));
}
