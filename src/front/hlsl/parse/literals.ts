// The literals that HLSL has and GLSL lacks.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Basic } from "../../../core/types/basic.ts";
import { type Scalar, wrapInteger } from "../../../core/types/constant.ts";
import type { CurrentToken } from "../../preprocess/lexeme.ts";
import { checkNumberLength, unescaped } from "../../preprocess/literals.ts";

const CHARACTER = /'((?:\\.|[^\\'\r\n])+)'/y;
/** Any float, and an integer with a float's suffix. A dot before a swizzle, as in `0.xxx`, is not part of the number. */
const FLOAT = /((?:\d+\.(?![xr][xyzwrgba]{0,3}\b)\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+|\d+(?=[fh]))(lf|hf|[fhl])?/iy;
const HEX_FLOAT = /0x([\da-f]*)\.?([\da-f]*)p([+-]?\d+)(lf|hf|[fhl])?/iy;
const INFINITY = /\d+\.\d*#INF(lf|hf|[fhl])?/iy;
const BINARY = /0b([01]*)(u?ll?|ll?u|u)?/iy;
/** One that may need 64 bits, by its suffix or its size. */
const WIDE_INTEGER = /(0x[\da-f]+|[1-9]\d*|0)(?:(u?ll|llu|u?z)|u)?\b/iy;
const SWIZZLED_INTEGER = /\d+(?=\.[xr])/y;
/** Nearly every number is one of these two: a short integer that the scanner can read, or a float such as `0.5f`. */
const SHORT_INTEGER = /\d{1,9}u?(?![\w.])/y;
const PLAIN_FLOAT = /\d{1,9}\.\d{1,60}(?:e-?\d\d?)?f?(?![\w#])/y;

/** See `Host.readLiteral`. */
export function readHlslLiteral(
  text: string,
  start: number,
  token: CurrentToken,
  diagnostics: Diagnostics,
): number | undefined {
  PLAIN_FLOAT.lastIndex = SHORT_INTEGER.lastIndex = start;
  if (!PLAIN_FLOAT.test(text))
    return SHORT_INTEGER.test(text) ? undefined : readRareLiteral(text, start, token, diagnostics);
  token.text = text.slice(start, PLAIN_FLOAT.lastIndex);
  token.basic = Basic.Float;
  token.value = offTie(token.text);
  return PLAIN_FLOAT.lastIndex;
}

function readRareLiteral(
  text: string,
  start: number,
  token: CurrentToken,
  diagnostics: Diagnostics,
): number | undefined {
  const read = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = start;
    return pattern.exec(text);
  };
  const yields = (match: RegExpExecArray, basic: Basic, value: Scalar): number => {
    token.text = match[0];
    token.basic = basic;
    token.value = value;
    checkNumberLength(token, diagnostics);
    return start + match[0].length;
  };

  let match = read(CHARACTER);
  if (match !== null) {
    // An unknown escape stands for its letter.
    token.text = match[1].replace(/^\\(?![abfnrtvx0-7\\'"?])/, "");
    const characters = unescaped(token, diagnostics);
    if (characters.length > 1)
      diagnostics.error(token.position, "bad-literal", `${match[0]} is more than one character`);
    return yields(match, Basic.Int, characters.charCodeAt(0));
  }
  match = read(BINARY);
  if (match !== null) {
    const value = BigInt(`0b0${match[1]}`);
    const suffix = match[2]?.toLowerCase() ?? "";
    const isWide = suffix.includes("ll") || value >> 32n !== 0n;
    if (match[1] === "" || value >> 64n !== 0n)
      diagnostics.error(token.position, "bad-literal", "a binary number has from 1 to 64 digits");
    const [signed, unsigned] = isWide ? [Basic.Int64, Basic.Uint64] : [Basic.Int, Basic.Uint];
    const basic = suffix.includes("u") || value >> 63n !== 0n ? unsigned : signed;
    return yields(match, basic, wrapInteger(value, basic));
  }
  match = read(INFINITY);
  if (match !== null) return yields(match, floatBasic(match[1]?.toLowerCase()), Infinity);
  match = read(HEX_FLOAT);
  if (match !== null) {
    const [, whole, fraction, exponent, suffix] = match;
    const power = Number(exponent) - 4 * fraction.length;
    // In two steps, since the power of two alone may be too small for a double.
    return yields(
      match,
      floatBasic(suffix?.toLowerCase()),
      Number(`0x0${whole}${fraction}`) * 2 ** Math.floor(power / 2) * 2 ** Math.ceil(power / 2),
    );
  }
  match = read(FLOAT);
  if (match !== null) {
    const basic = floatBasic(match[2]?.toLowerCase());
    return yields(match, basic, basic === Basic.Float ? offTie(match[1]) : Number(match[1]));
  }
  match = read(WIDE_INTEGER);
  if (match !== null && (match[2] || BigInt(match[1]) >> 32n !== 0n) && BigInt(match[1]) >> 64n === 0n) {
    const basic = /u/i.test(match[0]) || BigInt(match[1]) >> 63n !== 0n ? Basic.Uint64 : Basic.Int64;
    return yields(match, basic, wrapInteger(BigInt(match[1]), basic));
  }
  match = read(SWIZZLED_INTEGER);
  return match === null ? undefined : yields(match, Basic.Int, wrapInteger(BigInt(match[0]), Basic.Int));
}

/**
 * A literal is kept as a double, and rounded again when it becomes a float. Where the first rounding lands just halfway
 * between two floats, the second could go the wrong way, so this gives the next double on the side of the digits.
 */
function offTie(digits: string): number {
  const value = Number.parseFloat(digits);
  const rounded = Math.fround(value);
  const other = 2 * value - rounded;
  if (rounded === value || !Number.isFinite(rounded) || Math.fround(other) !== other) return value;
  const [, whole, fraction, exponent = "0"] = /^(\d*)\.?(\d*)(?:e([-+\d]*))?/i.exec(digits) ?? [];
  const power = BigInt(Number(exponent) - fraction.length);
  // Half the least float is 2^-150, so both sides are integers.
  const written = (BigInt(whole + fraction) << 150n) * 10n ** (power > 0n ? power : 0n);
  const tie = BigInt(value * 2 ** 150) * 10n ** (power < 0n ? -power : 0n);
  return written === tie ? value : value * (written > tie ? 1 + Number.EPSILON : 1 - Number.EPSILON);
}

function floatBasic(suffix = "f"): Basic {
  if (suffix === "f") return Basic.Float;
  return suffix.startsWith("l") ? Basic.Double : Basic.Float16;
}
