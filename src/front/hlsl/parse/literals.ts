// The literals that HLSL has and GLSL lacks.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Basic } from "../../../core/types/basic.ts";
import { type Scalar, wrapInteger } from "../../../core/types/constant.ts";
import type { CurrentToken } from "../../preprocess/lexeme.ts";
import { checkNumberLength, unescaped } from "../../preprocess/literals.ts";

const CHARACTER = /'((?:\\.|[^\\'\r\n])+)'/y;
/** Any float, and an integer with a float's suffix. A dot before a swizzle, as in `0.xxx`, is not part of the number. */
const FLOAT = /((?:\d+\.(?![xr][xyzwrgba]{0,3}\b)\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+|\d+(?=[fh]))(lf|hf|[fhl])?/iy;
const INFINITY = /1\.#INF(h?)f?/y;
const BINARY = /0b([01]*)(u?)/iy;
/** One that may need 64 bits, by its suffix or its size. */
const WIDE_INTEGER = /(0x[\da-f]+|[1-9]\d*|0)(?:(u?ll|llu|u?z)|u)?\b/iy;
const SWIZZLED_INTEGER = /\d+(?=\.[xr])/y;
/** Nearly every number is one of these two: a short integer that the scanner can read, or a float such as `0.5f`. */
const SHORT_INTEGER = /\d{1,9}u?(?![\w.])/y;
const PLAIN_FLOAT = /\d{1,20}\.\d{1,60}f?(?!\w)/y;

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
  token.value = Number.parseFloat(token.text);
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
    if (match[1] === "" || value >> 32n !== 0n)
      diagnostics.error(token.position, "bad-literal", "a binary number has from 1 to 32 digits");
    const basic = match[2] ? Basic.Uint : Basic.Int;
    return yields(match, basic, wrapInteger(value, basic));
  }
  match = read(INFINITY);
  if (match !== null) return yields(match, match[1] ? Basic.Float16 : Basic.Float, Infinity);
  match = read(FLOAT);
  if (match !== null) return yields(match, floatBasic(match[2]?.toLowerCase()), Number(match[1]));
  match = read(WIDE_INTEGER);
  if (match !== null && (match[2] || BigInt(match[1]) >> 32n !== 0n) && BigInt(match[1]) >> 64n === 0n) {
    const basic = /u/i.test(match[0]) || BigInt(match[1]) >> 63n !== 0n ? Basic.Uint64 : Basic.Int64;
    return yields(match, basic, wrapInteger(BigInt(match[1]), basic));
  }
  match = read(SWIZZLED_INTEGER);
  return match === null ? undefined : yields(match, Basic.Int, wrapInteger(BigInt(match[0]), Basic.Int));
}

function floatBasic(suffix = "f"): Basic {
  if (suffix === "f") return Basic.Float;
  return suffix.startsWith("l") ? Basic.Double : Basic.Float16;
}
