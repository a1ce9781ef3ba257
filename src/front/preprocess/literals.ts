// Reading numbers and strings. Each reader fills in the token and returns the index after it.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { Limit } from "../../core/source/limits.ts";
import { Basic, traits } from "../../core/types/basic.ts";
import { wrapInteger } from "../../core/types/constant.ts";
import { Char, isDigit, isLineEnd, LOWER_CASE } from "./characters.ts";
import type { CurrentToken } from "./lexeme.ts";

/** A double holds this many decimal digits exactly, and these powers of ten, so their quotient is rounded once. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];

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

function lowerAt(text: string, index: number): number {
  return text.charCodeAt(index) | LOWER_CASE;
}

function skipDigits(text: string, start: number): number {
  let index = start;
  while (isDigit(text.charCodeAt(index))) index++;
  return index;
}

export function readNumber(text: string, start: number, token: CurrentToken, diagnostics: Diagnostics): number {
  const isHex = text.charCodeAt(start) === Char.Zero && lowerAt(text, start + 1) === Char.X;
  let end = skipDigits(text, isHex ? start + 2 : start);
  if (isHex) {
    while (lowerAt(text, end) >= Char.A && lowerAt(text, end) <= Char.F) end = skipDigits(text, end + 1);
  }
  const next = lowerAt(text, end);
  const isFloat = !isHex && (text.charCodeAt(end) === Char.Dot || next === Char.E || next === Char.F);
  end = (isFloat ? readFloat : readInteger)(text, start, end, token, diagnostics);
  token.text = text.slice(start, end);
  checkNumberLength(token, diagnostics);
  return end;
}

export function checkNumberLength({ text, position }: CurrentToken, diagnostics: Diagnostics): void {
  if (text.length <= Limit.TokenLength) return;
  diagnostics.error(position, "limit", `a number cannot be longer than ${Limit.TokenLength} characters`);
}

function readInteger(text: string, start: number, end: number, token: CurrentToken, diagnostics: Diagnostics): number {
  const isUnsigned = lowerAt(text, end) === Char.U;
  const widthAt = isUnsigned ? end + 1 : end;
  const width = lowerAt(text, widthAt);
  if (width === Char.L) token.basic = isUnsigned ? Basic.Uint64 : Basic.Int64;
  else if (width === Char.S) token.basic = isUnsigned ? Basic.Uint16 : Basic.Int16;
  else token.basic = isUnsigned ? Basic.Uint : Basic.Int;

  const isDecimal = end - start === 1 || text.charCodeAt(start) !== Char.Zero;
  if (isDecimal && end - start <= 9) token.value = wrapInteger(digitsValue(text, start, end), token.basic);
  else token.value = wrapInteger(checkedInteger(text.slice(start, end), token, diagnostics), token.basic);
  return width === Char.L || width === Char.S ? widthAt + 1 : widthAt;
}

/** The value of decimal digits, with any point among them left out. */
function digitsValue(text: string, start: number, end: number): number {
  let value = 0;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    if (code !== Char.Dot) value = value * 10 + (code - Char.Zero);
  }
  return value;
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

function readFloat(text: string, start: number, whole: number, token: CurrentToken, diagnostics: Diagnostics): number {
  const fraction = text.charCodeAt(whole) === Char.Dot ? skipDigits(text, whole + 1) : whole;
  let end = fraction;
  if (lowerAt(text, end) === Char.E) {
    const sign = text.charCodeAt(end + 1);
    const digits = sign === Char.Plus || sign === Char.Minus ? end + 2 : end + 1;
    end = skipDigits(text, digits);
    if (end === digits) diagnostics.error(token.position, "bad-literal", "the exponent of this number has no digits");
  }
  if (end === whole) {
    const hint = `write '${text.slice(start, end)}.0'`;
    diagnostics.error(token.position, "bad-literal", "a float needs a decimal point or an exponent", { hint });
  }
  token.value =
    end === fraction && end > whole && end - start <= EXACT_DIGITS
      ? digitsValue(text, start, end) / POWERS_OF_TEN[end - whole - 1]
      : Number.parseFloat(text.slice(start, end));

  const suffix = lowerAt(text, end);
  if ((suffix === Char.L || suffix === Char.H) && lowerAt(text, end + 1) === Char.F) {
    token.basic = suffix === Char.L ? Basic.Double : Basic.Float16;
    return end + 2;
  }
  token.basic = Basic.Float;
  if (suffix !== Char.F) return end;
  for (let basic = Basic.FloatE2M1; basic <= Basic.FloatMxInt8 && lowerAt(text, end + 1) >= Char.E; basic++) {
    if (!text.startsWith(traits[basic].prefix, end)) continue;
    token.basic = basic;
    return end + traits[basic].prefix.length;
  }
  return end + 1;
}

/** The index of the quote that closes the string opened at `start`, or else of the end of its line. */
export function closingQuote(text: string, start: number): number {
  const last = text.length - 1;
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
