// Literal numbers in SPIR-V's assembly language, written so that assembling gives the same bits.

import { formatGeneral } from "./c-numbers.ts";
import type { NumberType, Operand } from "./decode.ts";
import { FPEncoding } from "./generated/enums.ts";

interface FloatFormat {
  readonly exponentBits: number;
  readonly fractionBits: number;
  /** How many decimal digits tell all values apart. Without it, every value is written in hexadecimal. */
  readonly digits?: number;
}

const IEEE_FORMATS: Readonly<Record<number, FloatFormat | undefined>> = {
  16: { exponentBits: 5, fractionBits: 10 },
  32: { exponentBits: 8, fractionBits: 23, digits: 9 },
  64: { exponentBits: 11, fractionBits: 52, digits: 17 },
};

const ENCODED_FORMATS: Readonly<Record<number, FloatFormat | undefined>> = {
  [FPEncoding.BFloat16KHR]: { exponentBits: 8, fractionBits: 7 },
  [FPEncoding.Float8E4M3EXT]: { exponentBits: 4, fractionBits: 3 },
  [FPEncoding.Float8E5M2EXT]: { exponentBits: 5, fractionBits: 2 },
  [FPEncoding.Float6E2M3EXT]: { exponentBits: 2, fractionBits: 3 },
  [FPEncoding.Float6E3M2EXT]: { exponentBits: 3, fractionBits: 2 },
  [FPEncoding.Float4E2M1EXT]: { exponentBits: 2, fractionBits: 1 },
};

export const FLOAT32: NumberType = { form: "float", bits: 32, encoding: undefined };

/** A number of an unknown type or format is written as raw words, which the assembler also takes. */
export function numberText({ words }: Operand, type: NumberType | undefined): string {
  const bits = words.reduceRight((high, word) => (high << 32n) | BigInt(word), 0n);
  if (type?.form === "unsigned") return `${bits}`;
  if (type?.form === "signed") return `${BigInt.asIntN(32 * words.length, bits)}`;
  if (type?.encoding === FPEncoding.Float8UnsignedE8M0EXT) return hexadecimal(1, Number(bits) - 127);
  if (type?.encoding === FPEncoding.MXInt8EXT) return hexadecimal(Number(BigInt.asIntN(8, bits)) / 64, 0);
  const format = type && (type.encoding === undefined ? IEEE_FORMATS[type.bits] : ENCODED_FORMATS[type.encoding]);
  return format === undefined ? words.map((word) => `!${word}`).join(" ") : floatText(bits, format);
}

function floatText(bits: bigint, { exponentBits, fractionBits, digits }: FloatFormat): string {
  const fraction = Number(BigInt.asUintN(fractionBits, bits));
  const biased = Number(BigInt.asUintN(exponentBits, bits >> BigInt(fractionBits)));
  const sign = (bits >> BigInt(exponentBits + fractionBits)) & 1n ? "-" : "";
  const significand = fraction / 2 ** fractionBits + (biased === 0 ? 0 : 1);
  const exponent = Math.max(biased, 1) - (2 ** (exponentBits - 1) - 1);
  const isOrdinary = biased === 0 ? fraction === 0 : biased !== 2 ** exponentBits - 1;
  if (isOrdinary && digits !== undefined) return sign + formatGeneral(significand * 2 ** exponent, digits);
  return sign + hexadecimal(significand, exponent);
}

/** `significand` times 2 to the `exponent`, as C's `%a` writes it. */
function hexadecimal(significand: number, exponent: number): string {
  if (significand < 0) return `-${hexadecimal(-significand, exponent)}`;
  if (significand === 0) return "0x0p+0";
  if (significand < 1) return hexadecimal(significand * 2, exponent - 1);
  if (significand >= 2) return hexadecimal(significand / 2, exponent + 1);
  return `0x${significand.toString(16)}p${exponent < 0 ? "" : "+"}${exponent}`;
}
