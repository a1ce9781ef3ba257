// Reading numbers and strings. Each reader fills in the token and returns the index after it.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { Limit } from "../../core/source/limits.ts";
import { Basic, traits } from "../../core/types/basic.ts";
import { wrapInteger } from "../../core/types/constant.ts";
import { Char, isLineEnd, LOWER_CASE, startedBy } from "./characters.ts";
import type { CurrentToken } from "./lexeme.ts";
import { Token } from "./tokens.ts";

/** A double holds this many decimal digits exactly, and these powers of ten, so their quotient is rounded once. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

/** Any integer of this many digits fits in 31 bits. */
const SMALL_DIGITS = 9;

const INTEGER = /0x[\da-f]*|\d+/iy;
const FLOAT = /\d*(\.\d*)?(?:e[+-]?(\d*))?/iy;
const ESCAPE = /\\(?:x([\da-fA-F]{1,2})|([0-7]{1,3})|(.))/g;
const SIMPLE_ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
  "\\": "\\",
  '"': '"',
  "'": "'",
  "?": "?",
};

/** `codes` are those of `text`. */
export function readNumber(
  text: string,
  codes: Uint8Array,
  start: number,
  token: CurrentToken,
  diagnostics: Diagnostics,
): number {
  let end = start;
  let point = -1;
  let digits = 0;
  let code = codes[end];
  for (; ; code = codes[++end]) {
    if (code >= Char.Zero && code <= Char.Nine) digits = digits * 10 + (code - Char.Zero);
    else if (code === Char.Dot && point < 0) point = end;
    else break;
  }
  const isBare = startedBy[code] !== Token.Word;
  const letter = code | LOWER_CASE;
  if (point >= 0 || letter === Char.E || letter === Char.F) {
    const isExact = point >= 0 && letter !== Char.E && end - start <= EXACT_DIGITS;
    if (isExact) token.value = digits / POWERS_OF_TEN[end - point - 1];
    else end = readFloatValue(text, start, token, diagnostics);
    token.basic = Basic.Float;
    if (!isBare) end = readFloatSuffix(text, codes, end, token);
  } else {
    const isShort =
      end - start <= SMALL_DIGITS && (codes[start] !== Char.Zero || (end - start === 1 && letter !== Char.X));
    token.value = digits | 0;
    token.basic = Basic.Int;
    if (!isShort) end = readIntegerValue(text, codes, start, token, diagnostics);
    else if (!isBare) {
      end = readIntegerSuffix(codes, end, token);
      token.value = wrapInteger(digits, token.basic);
    }
  }
  token.text = text.slice(start, end);
  if (end - start > Limit.TokenLength) checkNumberLength(token, diagnostics);
  return end;
}

export function checkNumberLength({ text, position }: CurrentToken, diagnostics: Diagnostics): void {
  if (text.length <= Limit.TokenLength) return;
  diagnostics.error(position, "limit", `a number cannot be longer than ${Limit.TokenLength} characters`);
}

function readIntegerSuffix(codes: Uint8Array, start: number, token: CurrentToken): number {
  const isUnsigned = (codes[start] | LOWER_CASE) === Char.U;
  const widthAt = isUnsigned ? start + 1 : start;
  const width = codes[widthAt] | LOWER_CASE;
  if (width === Char.L) token.basic = isUnsigned ? Basic.Uint64 : Basic.Int64;
  else if (width === Char.S) token.basic = isUnsigned ? Basic.Uint16 : Basic.Int16;
  else token.basic = isUnsigned ? Basic.Uint : Basic.Int;
  return width === Char.L || width === Char.S ? widthAt + 1 : widthAt;
}

/** For an integer that is long, or is not decimal. It reads the suffix too. */
function readIntegerValue(
  text: string,
  codes: Uint8Array,
  start: number,
  token: CurrentToken,
  diagnostics: Diagnostics,
): number {
  INTEGER.lastIndex = start;
  const written = INTEGER.exec(text)?.[0] ?? "";
  const end = readIntegerSuffix(codes, start + written.length, token);
  token.value = wrapInteger(checkedInteger(written, token, diagnostics), token.basic);
  return end;
}

function checkedInteger(written: string, { position, basic }: CurrentToken, diagnostics: Diagnostics): bigint {
  const refuse = (complaint: string): bigint => {
    diagnostics.error(position, "bad-literal", complaint);
    return 0n;
  };
  const digits = written.slice(0, Limit.TokenLength + 1);
  if (/^0x$/i.test(digits)) return refuse(`'${digits}' must be followed by hexadecimal digits`);
  const isOctal = /^0\d/.test(digits);
  if (isOctal && /[89]/.test(digits)) return refuse("a number that starts with 0 is octal, and cannot have an 8 or 9");
  const value = BigInt(isOctal ? `0o${digits}` : digits);
  // glslang lets the high bits of a 16-bit hexadecimal number go.
  const bits = /^0x/i.test(digits) ? Math.max(traits[basic].bits, 32) : traits[basic].bits;
  if (value >> BigInt(bits) === 0n) return value;
  refuse(`this number does not fit in ${bits} bits`);
  return -1n;
}

/** For a float that is long, or has an exponent. */
function readFloatValue(text: string, start: number, token: CurrentToken, diagnostics: Diagnostics): number {
  FLOAT.lastIndex = start;
  const [written = "", point, exponent] = FLOAT.exec(text) ?? [];
  if (exponent === "") diagnostics.error(token.position, "bad-literal", "the exponent of this number has no digits");
  if ((point ?? exponent) === undefined) {
    const hint = `write '${written}.0'`;
    diagnostics.error(token.position, "bad-literal", "a float needs a decimal point or an exponent", { hint });
  }
  token.value = Number.parseFloat(written);
  return FLOAT.lastIndex;
}

function readFloatSuffix(text: string, codes: Uint8Array, end: number, token: CurrentToken): number {
  const suffix = codes[end] | LOWER_CASE;
  if ((suffix === Char.L || suffix === Char.H) && (codes[end + 1] | LOWER_CASE) === Char.F) {
    token.basic = suffix === Char.L ? Basic.Double : Basic.Float16;
    return end + 2;
  }
  if (suffix !== Char.F) return end;
  for (let basic = Basic.FloatE2M1; basic <= Basic.FloatMxInt8 && (codes[end + 1] | LOWER_CASE) >= Char.E; basic++) {
    if (!text.startsWith(traits[basic].prefix, end)) continue;
    token.basic = basic;
    return end + traits[basic].prefix.length;
  }
  return end + 1;
}

/** The index of the quote that closes the string opened at `start`, or else of the end of its line. */
export function closingQuote(text: string, start: number): number {
  const last = text.length;
  let index = start + 1;
  for (; index < last; index++) {
    const code = text.charCodeAt(index);
    if (code === Char.Quote || isLineEnd(code)) break;
    if (code === Char.Backslash && index + 1 < last && !isLineEnd(text.charCodeAt(index + 1))) index++;
  }
  return index;
}

/** The escapes stay as they are written, since in the path of a `#line` a backslash is none. */
export function readString(text: string, start: number, token: CurrentToken, diagnostics: Diagnostics): number {
  const close = closingQuote(text, start);
  token.text = text.slice(start + 1, close);
  if (text.charCodeAt(close) === Char.Quote) return close + 1;
  diagnostics.error(token.position, "unterminated", "this string has no closing quote");
  return close;
}

/** The characters that a string stands for. */
export function unescaped({ text, position }: CurrentToken, diagnostics: Diagnostics): string {
  return text.replace(ESCAPE, (match, hex?: string, octal?: string, other = "") => {
    if (hex !== undefined) return String.fromCharCode(Number.parseInt(hex, 16));
    if (octal !== undefined) return String.fromCharCode(Number.parseInt(octal, 8));
    const meaning: string | undefined = SIMPLE_ESCAPES[other];
    if (meaning === undefined) diagnostics.error(position, "bad-literal", `'${match}' is not an escape sequence`);
    return meaning ?? other;
  });
}
