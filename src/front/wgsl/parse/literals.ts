// Reads numbers: `1`, `0xffu`, `1.5e3f`, `0x1.8p-2h`.

import { fitInteger, LARGEST_FLOATS, roundFloat } from "../evaluate/numbers.ts";
import { Scalar, scalarNames, scalarType } from "../model/types.ts";
import type { Lexeme } from "./tokens.ts";

const INTEGER = /^(0|[1-9]\d*|0[xX][\da-fA-F]+)([iu]?)$/;
const DECIMAL_FLOAT = /^((?:\d*\.\d+|\d+\.\d*)(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+|0|[1-9]\d*)([fh]?)$/;
const HEX_FLOAT = /^0[xX](?=\.?[\da-fA-F])([\da-fA-F]*)\.?([\da-fA-F]*)(?:[pP]([+-]?\d+)([fh]?))?$/;

const SUFFIXES: Readonly<Record<string, Scalar>> = { i: Scalar.I32, u: Scalar.U32, f: Scalar.F32, h: Scalar.F16 };

/** Gives the lexeme its type and value, or else says what is wrong with it. */
export function readNumber(lexeme: Lexeme): string | undefined {
  const { text } = lexeme;
  const integer = INTEGER.exec(text);
  if (integer !== null) {
    const scalar = SUFFIXES[integer[2]] ?? Scalar.AbstractInt;
    return settle(lexeme, scalar, fitInteger(BigInt(integer[1]), scalar));
  }
  const decimal = DECIMAL_FLOAT.exec(text);
  const match = decimal ?? HEX_FLOAT.exec(text);
  if (match === null) {
    return /^0\d+[iufh]?$/.test(text) ? `'${text}' must not start with a zero` : `'${text}' is not a number`;
  }
  const scalar = SUFFIXES[match[match.length - 1]] ?? Scalar.AbstractFloat;
  const exact = decimal === null ? hexFloat(match[1], match[2], Number(match[3] ?? 0)) : Number(match[1]);
  const rounded = roundFloat(exact, scalar);
  const fits = exact <= LARGEST_FLOATS[scalar] && (decimal !== null || rounded === exact);
  return settle(lexeme, scalar, fits ? rounded : undefined);
}

function settle(lexeme: Lexeme, scalar: Scalar, value: number | bigint | undefined): string | undefined {
  if (value === undefined) return `'${lexeme.text}' cannot be represented as '${scalarNames[scalar]}'`;
  lexeme.literalType = scalarType(scalar);
  lexeme.literalValue = value;
  return undefined;
}

function hexFloat(whole: string, fraction: string, exponent: number): number {
  const digits = Number(BigInt(`0x${whole}${fraction}`));
  const scale = exponent - 4 * fraction.length;
  // In two steps, since the power of two alone may be out of range.
  return digits === 0 ? 0 : digits * 2 ** Math.trunc(scale / 2) * 2 ** (scale - Math.trunc(scale / 2));
}
