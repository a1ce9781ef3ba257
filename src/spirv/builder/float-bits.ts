// The bits of floating-point constants.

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
