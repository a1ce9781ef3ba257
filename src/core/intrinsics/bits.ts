// Reinterpreting, packing and integer functions: GLSL 4.60, 8.3, 8.4 and 8.8.

import { Op, Std450 } from "../../spirv/generated/enums.ts";
import { floatBits, floatWithBits } from "./reinterpreting.ts";
import { core, type Rows, SPECIAL, standard } from "./rows.ts";

export function bitIntrinsics(): Rows {
  const cast = { lowering: core(Op.Bitcast) };
  const toInteger = { ...cast, fold: floatBits };
  const toFloat = { ...cast, fold: floatWithBits };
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

    packSnorm2x16: { lowering: standard(Std450.PackSnorm2x16) },
    unpackSnorm2x16: { lowering: standard(Std450.UnpackSnorm2x16) },
    packUnorm2x16: { lowering: standard(Std450.PackUnorm2x16) },
    unpackUnorm2x16: { lowering: standard(Std450.UnpackUnorm2x16) },
    packHalf2x16: { lowering: standard(Std450.PackHalf2x16) },
    unpackHalf2x16: { lowering: standard(Std450.UnpackHalf2x16) },
    packSnorm4x8: { label: "PackSnorm4x8", lowering: standard(Std450.PackSnorm4x8) },
    unpackSnorm4x8: { label: "UnpackSnorm4x8", lowering: standard(Std450.UnpackSnorm4x8) },
    packUnorm4x8: { label: "PackUnorm4x8", lowering: standard(Std450.PackUnorm4x8) },
    unpackUnorm4x8: { label: "UnpackUnorm4x8", lowering: standard(Std450.UnpackUnorm4x8) },
    packDouble2x32: { label: "PackDouble2x32", lowering: standard(Std450.PackDouble2x32) },
    unpackDouble2x32: { label: "UnpackDouble2x32", lowering: standard(Std450.UnpackDouble2x32) },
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

    uaddCarry: { label: "addCarry", lowering: SPECIAL },
    usubBorrow: { label: "subBorrow", lowering: SPECIAL },
    umulExtended: { label: "uMulExtended", lowering: SPECIAL },
    imulExtended: { label: "iMulExtended", lowering: SPECIAL },
    bitfieldExtract: { lowering: core({ signed: Op.BitFieldSExtract, unsigned: Op.BitFieldUExtract }) },
    bitfieldInsert: { lowering: core(Op.BitFieldInsert) },
    bitfieldReverse: { label: "bitFieldReverse", lowering: core(Op.BitReverse) },
    bitCount: { lowering: core(Op.BitCount) },
    findLSB: { lowering: standard(Std450.FindILsb) },
    findMSB: { lowering: standard({ signed: Std450.FindSMsb, unsigned: Std450.FindUMsb }) },
  };
}
