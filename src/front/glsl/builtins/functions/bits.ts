// Reinterpreting, packing and integer functions: GLSL 4.60, 8.3, 8.4 and 8.8, and those of the sized types.

import { Basic } from "../../../../core/types/basic.ts";
import { desktopCore, since } from "../versions.ts";
import { each, type Family, type Overloads, WITH_DOUBLES, WITH_SIZED_TYPES } from "./family.ts";

export function bitFunctions(): Family {
  return { ...reinterpreting(), ...packing(), ...integerFunctions() };
}

function sized(signatures: string, intrinsic?: string): Overloads {
  return { signatures, where: WITH_SIZED_TYPES, intrinsic };
}

/** GL_NV_gpu_shader5 brings these to the versions before the sized types. */
function wide(signatures: string): Overloads {
  return { signatures, where: WITH_DOUBLES, needs: desktopCore(450, "GL_NV_gpu_shader5") };
}

function reinterpreting(): Family {
  const where = since(150, 300);
  const needs = desktopCore(330, "GL_ARB_shader_bit_encoding", "GL_ARB_gpu_shader5", "GL_NV_gpu_shader5");
  return {
    floatBitsToInt: { signatures: "gen<int>(highp gen<float>)", where, needs },
    floatBitsToUint: { signatures: "gen<uint>(highp gen<float>)", where, needs },
    intBitsToFloat: { signatures: "gen<float>(highp gen<int>)", where, needs },
    uintBitsToFloat: { signatures: "gen<float>(highp gen<uint>)", where, needs },
    doubleBitsToInt64: wide("gen<int64_t>(gen<double>)"),
    doubleBitsToUint64: wide("gen<uint64_t>(gen<double>)"),
    int64BitsToDouble: wide("gen<double>(gen<int64_t>)"),
    uint64BitsToDouble: wide("gen<double>(gen<uint64_t>)"),
    float16BitsToInt16: sized("gen<int16_t>(gen<float16_t>)"),
    float16BitsToUint16: sized("gen<uint16_t>(gen<float16_t>)"),
    int16BitsToFloat16: sized("gen<float16_t>(gen<int16_t>)"),
    uint16BitsToFloat16: sized("gen<float16_t>(gen<uint16_t>)"),
    halfBitsToInt16: sized("gen<int16_t>(gen<float16_t>)", "float16BitsToInt16"),
    halfBitsToUint16: sized("gen<uint16_t>(gen<float16_t>)", "float16BitsToUint16"),
    int16BitsToHalf: sized("gen<float16_t>(gen<int16_t>)", "int16BitsToFloat16"),
    uint16BitsToHalf: sized("gen<float16_t>(gen<uint16_t>)", "uint16BitsToFloat16"),
  };
}

function packing(): Family {
  const halves = since(150, 300);
  const bytes = since(150, 310);
  const from400 = desktopCore(400, "GL_ARB_shading_language_packing", "GL_ARB_gpu_shader5", "GL_NV_gpu_shader5");
  const from420 = desktopCore(420, "GL_ARB_shading_language_packing");
  return {
    packUnorm2x16: { signatures: "highp uint(vec2)", where: halves, needs: from400 },
    unpackUnorm2x16: { signatures: "vec2(highp uint)", where: halves, needs: from400 },
    packSnorm2x16: { signatures: "highp uint(vec2)", where: halves, needs: from420 },
    unpackSnorm2x16: { signatures: "vec2(highp uint)", where: halves, needs: from420 },
    packHalf2x16: { signatures: "highp uint(vec2)", where: halves, needs: from420 },
    unpackHalf2x16: { signatures: "es-mediump vec2(highp uint)", where: halves, needs: from420 },
    packUnorm4x8: { signatures: "highp uint(vec4)", where: bytes, needs: from400 },
    unpackUnorm4x8: { signatures: "es-mediump vec4(highp uint)", where: bytes, needs: from400 },
    packSnorm4x8: { signatures: "highp uint(vec4)", where: bytes, needs: from400 },
    unpackSnorm4x8: { signatures: "es-mediump vec4(highp uint)", where: bytes, needs: from400 },
    packDouble2x32: { signatures: "double(uvec2)", where: since(150) },
    unpackDouble2x32: { signatures: "uvec2(double)", where: since(150) },

    packInt2x32: wide("int64_t(ivec2)"),
    unpackInt2x32: wide("ivec2(int64_t)"),
    packUint2x32: wide("uint64_t(uvec2)"),
    unpackUint2x32: wide("uvec2(uint64_t)"),
    packFloat2x16: wide("uint(f16vec2)"),
    unpackFloat2x16: wide("f16vec2(uint)"),
    packInt2x16: sized("int(i16vec2)"),
    unpackInt2x16: sized("i16vec2(int)"),
    packUint2x16: sized("uint(u16vec2)"),
    unpackUint2x16: sized("u16vec2(uint)"),
    packInt4x16: sized("int64_t(i16vec4)"),
    unpackInt4x16: sized("i16vec4(int64_t)"),
    packUint4x16: sized("uint64_t(u16vec4)"),
    unpackUint4x16: sized("u16vec4(uint64_t)"),
    pack16: sized("int16_t(i8vec2) | uint16_t(u8vec2)"),
    pack32: sized("int(i8vec4) | uint(u8vec4) | int(i16vec2) | uint(u16vec2)"),
    pack64: sized("int64_t(i16vec4) | uint64_t(u16vec4) | int64_t(ivec2) | uint64_t(uvec2)"),
    unpack8: sized("i8vec2(int16_t) | u8vec2(uint16_t) | i8vec4(int) | u8vec4(uint)"),
    unpack16: sized("i16vec2(int) | u16vec2(uint) | i16vec4(int64_t) | u16vec4(uint64_t)"),
    unpack32: sized("ivec2(int64_t) | uvec2(uint64_t)"),
  };
}

function integerFunctions(): Family {
  const where = since(150, 310);
  const needs = desktopCore(400, "GL_ARB_gpu_shader5", "GL_NV_gpu_shader5");
  const words = each(Basic.Int, Basic.Uint);
  const bytes = each(Basic.Int8, Basic.Uint8);
  const shorts = each(Basic.Int16, Basic.Uint16);
  const carrying = { signatures: "gen<uint>(highp gen<uint>, highp gen<uint>, out lowp gen<uint>)", where, needs };
  const product = "void(highp gen<T>, highp gen<T>, out highp gen<T>, out highp gen<T>)";
  const counting = (signatures: string): Overloads[] => [
    { signatures, over: words, where, needs },
    { signatures: "gen<int8_t>(gen<T>)", over: bytes, where: WITH_SIZED_TYPES },
    { signatures: "gen<int16_t>(gen<T>)", over: shorts, where: WITH_SIZED_TYPES },
    { signatures: "gen<int64_t>(gen<T>)", over: each(Basic.Int64, Basic.Uint64), where: WITH_SIZED_TYPES },
  ];
  const onField = (operands: string): Overloads[] => [
    { signatures: `gen<T>(${operands}, int, int)`, over: words, where, needs },
    { signatures: `gen<T>(${operands}, int8_t, int8_t)`, over: bytes, where: WITH_SIZED_TYPES },
    { signatures: `gen<T>(${operands}, int16_t, int16_t)`, over: shorts, where: WITH_SIZED_TYPES },
  ];
  return {
    uaddCarry: carrying,
    usubBorrow: carrying,
    umulExtended: { signatures: product, over: each(Basic.Uint), where, needs },
    imulExtended: { signatures: product, over: each(Basic.Int), where, needs },
    bitfieldExtract: onField("gen<T>"),
    bitfieldInsert: onField("gen<T>, gen<T>"),
    bitfieldReverse: [
      { signatures: "gen<T>(highp gen<T>)", over: words, where, needs },
      { signatures: "gen<T>(highp gen<T>)", over: [...bytes, ...shorts], where: WITH_SIZED_TYPES },
    ],
    bitCount: counting("es-lowp gen<int>(gen<T>)"),
    findLSB: counting("es-lowp gen<int>(gen<T>)"),
    findMSB: counting("es-lowp gen<int>(highp gen<T>)"),
  };
}
