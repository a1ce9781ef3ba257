// The bits of floating-point constants.

import { FPEncoding } from "../generated/enums.ts";

/** A number, or the bits of a double that is a NaN with a sign or payload, which a number would not keep. */
export type FloatValue = number | bigint;

const scratch = new DataView(new ArrayBuffer(8));

const QUIET_NAN_32 = 0x7fc0_0000;
const QUIET_NAN_64 = 0x7ff8_0000_0000_0000n;

export function float64Bits(value: FloatValue): bigint {
  if (typeof value === "bigint") return value;
  if (Number.isNaN(value)) return QUIET_NAN_64;
  scratch.setFloat64(0, value);
  return scratch.getBigUint64(0);
}

/** Rounds to nearest. The result is a signed 32-bit integer. */
export function float32Bits(value: FloatValue): number {
  if (typeof value === "bigint") {
    return (Number(value >> 63n) << 31) | QUIET_NAN_32 | Number((value >> 29n) & 0x3f_ffffn);
  }
  if (Number.isNaN(value)) return QUIET_NAN_32;
  scratch.setFloat32(0, value);
  return scratch.getInt32(0);
}

/** The nearest number with no more bits than a half has. A tie goes to the even one. */
export function nearestHalf(value: number): number {
  const magnitude = Math.abs(value);
  if (!(magnitude < 2 ** 16) || magnitude === 0) return value;
  // Adding this leaves no bit of a double for what a half cannot hold.
  const shifter = 2 ** (Math.max(Math.floor(Math.log2(magnitude)), -14) + 42);
  return Math.sign(value) * (magnitude + shifter - shifter);
}

/** Rounds to a float and from there toward zero, as glslang does. What is 2^16 or more becomes infinite. */
export function float16Bits(value: FloatValue): number {
  const bits = float32Bits(value);
  const sign = (bits >>> 16) & 0x8000;
  const exponent = ((bits >>> 23) & 0xff) - 127;
  const fraction = bits & 0x7f_ffff;
  if (exponent === 128) return sign | 0x7c00 | (fraction >>> 13);
  if (exponent > 15) return sign | 0x7c00;
  if (exponent >= -14) return sign | ((exponent + 15) << 10) | (fraction >>> 13);
  return exponent < -24 ? sign : sign | ((fraction | 0x80_0000) >>> (-1 - exponent));
}

export function halfValue(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 0x1f, bits & 0x3ff];
  const finite = exponent === 0 ? fraction * 2 ** -24 : (0x400 + fraction) * 2 ** (exponent - 25);
  const magnitude = exponent < 0x1f ? finite : fraction === 0 ? Infinity : Number.NaN;
  return bits & 0x8000 ? -magnitude : magnitude;
}

/** The bits of the exponent and of the fraction, and the largest magnitude: an infinity or a NaN, where there is one. */
const MINIFLOATS: Readonly<Partial<Record<FPEncoding, readonly [number, number, number]>>> = {
  [FPEncoding.Float8E5M2EXT]: [5, 2, 0x7c],
  [FPEncoding.Float8E4M3EXT]: [4, 3, 0x7f],
  [FPEncoding.Float6E3M2EXT]: [3, 2, 0x1f],
  [FPEncoding.Float6E2M3EXT]: [2, 3, 0x1f],
  [FPEncoding.Float4E2M1EXT]: [2, 1, 0x7],
};

/** Rounds as glslang does: toward zero, except for the fixed-point format. */
export function encodedBits(encoding: FPEncoding, value: FloatValue): number {
  const bits = float32Bits(value);
  if (encoding === FPEncoding.BFloat16KHR) return bits >>> 16;
  const isInvalid = (bits & 0x7fff_ffff) > 0x7f80_0000;
  if (encoding === FPEncoding.Float8UnsignedE8M0EXT) return bits < 0 && !isInvalid ? 0 : (bits >>> 23) & 0xff;
  const magnitude = isInvalid ? 0 : Math.abs(Math.fround(Number(value)));
  const format = MINIFLOATS[encoding];
  if (format === undefined) return (Math.min(Math.round(magnitude * 64), 127) * (bits < 0 ? -1 : 1)) & 0xff;
  const [exponentBits, fractionBits, largest] = format;
  const sign = (bits >>> 31) << (exponentBits + fractionBits);
  if (isInvalid) return sign | (largest === 0x7c ? 0x7e : largest);
  const least = 2 - 2 ** (exponentBits - 1);
  const exponent = Math.max(((bits >>> 23) & 0xff) - 127, least);
  const steps = Math.floor(magnitude * 2 ** (fractionBits - exponent));
  return sign | Math.min(((exponent - least) << fractionBits) + steps, largest);
}
