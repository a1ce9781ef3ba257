// Reinterpreting, packing and integer functions: GLSL 4.60, 8.3, 8.4 and 8.8.

import { Op, Std450 } from "../../spirv/generated/enums.ts";
import { Basic } from "../types/basic.ts";
import { type Constant, type Scalar, wrapInteger } from "../types/constant.ts";
import type { Type } from "../types/type.ts";
import type { ConstantArgument } from "./intrinsic.ts";
import { core, type Rows, SPECIAL, standard } from "./rows.ts";

export function bitIntrinsics(): Rows {
  const cast = core(Op.Bitcast);
  const toInteger = { lowering: cast, fold: floatBits };
  const toFloat = { lowering: cast, fold: floatWithBits };
  return {
    floatBitsToInt: toInteger,
    floatBitsToUint: toInteger,
    intBitsToFloat: toFloat,
    uintBitsToFloat: toFloat,
    doubleBitsToInt64: toInteger,
    doubleBitsToUint64: toInteger,
    int64BitsToDouble: toFloat,
    uint64BitsToDouble: toFloat,
    float16BitsToInt16: cast,
    float16BitsToUint16: cast,
    int16BitsToFloat16: cast,
    uint16BitsToFloat16: cast,

    packSnorm2x16: standard(Std450.PackSnorm2x16),
    unpackSnorm2x16: standard(Std450.UnpackSnorm2x16),
    packUnorm2x16: standard(Std450.PackUnorm2x16),
    unpackUnorm2x16: standard(Std450.UnpackUnorm2x16),
    packHalf2x16: standard(Std450.PackHalf2x16),
    unpackHalf2x16: standard(Std450.UnpackHalf2x16),
    packSnorm4x8: standard(Std450.PackSnorm4x8),
    unpackSnorm4x8: standard(Std450.UnpackSnorm4x8),
    packUnorm4x8: standard(Std450.PackUnorm4x8),
    unpackUnorm4x8: standard(Std450.UnpackUnorm4x8),
    packDouble2x32: standard(Std450.PackDouble2x32),
    unpackDouble2x32: standard(Std450.UnpackDouble2x32),
    packInt2x32: cast,
    unpackInt2x32: cast,
    packUint2x32: cast,
    unpackUint2x32: cast,
    packFloat2x16: cast,
    unpackFloat2x16: cast,
    packInt2x16: cast,
    unpackInt2x16: cast,
    packUint2x16: cast,
    unpackUint2x16: cast,
    packInt4x16: cast,
    unpackInt4x16: cast,
    packUint4x16: cast,
    unpackUint4x16: cast,
    pack16: cast,
    pack32: cast,
    pack64: cast,
    unpack8: cast,
    unpack16: cast,
    unpack32: cast,

    uaddCarry: SPECIAL,
    usubBorrow: SPECIAL,
    umulExtended: SPECIAL,
    imulExtended: SPECIAL,
    bitfieldExtract: core({ signed: Op.BitFieldSExtract, unsigned: Op.BitFieldUExtract }),
    bitfieldInsert: core(Op.BitFieldInsert),
    bitfieldReverse: core(Op.BitReverse),
    bitCount: core(Op.BitCount),
    findLSB: standard(Std450.FindILsb),
    findMSB: standard({ signed: Std450.FindSMsb, unsigned: Std450.FindUMsb }),
  };
}

const QUIET_NAN = 0x7ff8_0000_0000_0000n;
const SINGLE_QUIET_NAN = 0x7fc0_0000n;
const SINGLE_FRACTION = 0x7f_ffffn;
/** How many more bits of fraction a double has than a single. */
const WIDENING = 29n;

function floatBits([{ type, value }]: readonly ConstantArgument[], result: Type): Constant {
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

function floatWithBits([{ value }]: readonly ConstantArgument[], result: Type): Constant {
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
