// Folds the functions that read a float as an integer, and back.

import { Basic } from "../types/basic.ts";
import { type Constant, type Scalar, wrapInteger } from "../types/constant.ts";
import type { Type } from "../types/type.ts";
import type { ConstantArgument } from "./intrinsic.ts";

const QUIET_NAN = 0x7ff8_0000_0000_0000n;
const SINGLE_QUIET_NAN = 0x7fc0_0000n;
const SINGLE_FRACTION = 0x7f_ffffn;
/** How many more bits of fraction a double has than a single. */
const WIDENING = 29n;

export function floatBits([{ type, value }]: readonly ConstantArgument[], result: Type): Constant {
  const view = new DataView(new ArrayBuffer(8));
  return value.map((scalar) => {
    const isDouble = type.basic === Basic.Double;
    if (typeof scalar === "bigint" || Number.isNaN(scalar)) {
      const bits = typeof scalar === "bigint" ? scalar : QUIET_NAN;
      const narrowed = ((bits >> 63n) << 31n) | SINGLE_QUIET_NAN | ((bits >> WIDENING) & SINGLE_FRACTION);
      return wrapInteger(isDouble ? bits : narrowed, result.basic);
    }
    if (isDouble) view.setFloat64(0, scalar);
    else view.setFloat32(0, scalar);
    return wrapInteger(isDouble ? view.getBigUint64(0) : view.getUint32(0), result.basic);
  });
}

export function floatWithBits([{ value }]: readonly ConstantArgument[], result: Type): Constant {
  const view = new DataView(new ArrayBuffer(8));
  return value.map((scalar) => {
    const isDouble = result.basic === Basic.Double;
    const bits = BigInt.asUintN(isDouble ? 64 : 32, BigInt(scalar));
    view.setBigUint64(0, bits);
    const float = isDouble ? view.getFloat64(0) : view.getFloat32(4);
    if (!Number.isNaN(float)) return float;
    return nanWithBits(isDouble ? bits : ((bits >> 31n) << 63n) | QUIET_NAN | ((bits & SINGLE_FRACTION) << WIDENING));
  });
}

function nanWithBits(bits: bigint): Scalar {
  return bits === QUIET_NAN ? Number.NaN : bits;
}
