// HLSL's intrinsics, and its atomics, barriers and wave operations.

import type { Instruction } from "../../middle/ir/module.ts";
import { bitsIn, integerOf, isScalar, isSigned, pointeeOf, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { GroupOperation, Op, Std450 } from "../../spirv/generated/enums.ts";
import { elementsIn } from "../c-family/addresses.ts";
import {
  atomicOf,
  type BallotWords,
  type Barrier,
  ballotQuery,
  barrierOf,
  isReduction,
  reductionOf,
  requireOwnSignedness,
} from "../c-family/atomics.ts";
import { bitcast } from "../c-family/operations.ts";
import type { Library } from "../c-family/writer.ts";
import { isImageOperation } from "../structure/images.ts";
import { partOf, place, placeOf } from "../structure/places.ts";
import { isAtomic, isBarrier, isSubgroupOperation } from "../structure/survey.ts";
import {
  binary,
  call,
  type Expression,
  evaluation,
  literal,
  method,
  NOTHING,
  Region,
  varying,
} from "../structure/tree.ts";
import { repeatable, resultAs, scratch, use, useAs, withSign } from "../structure/values.ts";
import { imageCode, texelAt } from "./textures.ts";
import type { HlslWriter } from "./writer.ts";

export const LIBRARY: Library = {
  core: {
    [Op.SMod]: "s:=floored_remainder",
    [Op.FRem]: "fmod",
    [Op.FMod]: "=modulo",
    [Op.Transpose]: "transpose",
    [Op.Dot]: "dot",
    [Op.Any]: "any",
    [Op.All]: "all",
    [Op.IsNan]: "isnan",
    [Op.IsInf]: "isinf",
    [Op.QuantizeToF16]: "=quantize_to_half",
    [Op.BitReverse]: "u:reversebits",
    [Op.BitCount]: "u:countbits:u",
    [Op.BitFieldInsert]: "=set_bits",
    [Op.BitFieldSExtract]: "s:=get_bits",
    [Op.BitFieldUExtract]: "u:=get_bits",
    [Op.DPdx]: "ddx",
    [Op.DPdy]: "ddy",
    [Op.Fwidth]: "fwidth",
    [Op.DPdxFine]: "ddx_fine",
    [Op.DPdyFine]: "ddy_fine",
    [Op.FwidthFine]: "=fwidth_fine",
    [Op.DPdxCoarse]: "ddx_coarse",
    [Op.DPdyCoarse]: "ddy_coarse",
    [Op.FwidthCoarse]: "fwidth",
  },
  standard: {
    [Std450.RoundEven]: "round",
    [Std450.FSign]: "sign:s",
    [Std450.SSign]: "s:sign:s",
    [Std450.Fract]: "frac",
    [Std450.Asinh]: "=area_sinh",
    [Std450.Acosh]: "=area_cosh",
    [Std450.Atanh]: "=area_tanh",
    [Std450.Atan2]: "atan2",
    [Std450.InverseSqrt]: "rsqrt",
    [Std450.MatrixInverse]: "=inverse",
    [Std450.FMix]: "lerp",
    [Std450.Fma]: "mad",
    [Std450.Frexp]: "=split_exponent",
    [Std450.FrexpStruct]: "=split_exponent",
    [Std450.Ldexp]: "s:=scale_by_exponent",
    [Std450.PackSnorm4x8]: "=pack_snorm4x8:u",
    [Std450.PackUnorm4x8]: "=pack_unorm4x8:u",
    [Std450.PackSnorm2x16]: "=pack_snorm2x16:u",
    [Std450.PackUnorm2x16]: "=pack_unorm2x16:u",
    [Std450.PackHalf2x16]: "=pack_half2x16:u",
    [Std450.PackDouble2x32]: "u:=pack_double2x32",
    [Std450.UnpackSnorm2x16]: "u:=unpack_snorm2x16",
    [Std450.UnpackUnorm2x16]: "u:=unpack_unorm2x16",
    [Std450.UnpackHalf2x16]: "u:=unpack_half2x16",
    [Std450.UnpackSnorm4x8]: "u:=unpack_snorm4x8",
    [Std450.UnpackUnorm4x8]: "u:=unpack_unorm4x8",
    [Std450.UnpackDouble2x32]: "=unpack_double2x32:u",
    [Std450.FindILsb]: "u:firstbitlow:u",
    [Std450.FindSMsb]: "s:=highest_bit:s",
    [Std450.FindUMsb]: "u:firstbithigh:u",
  },
  helpers: {
    quantize_to_half: `T(T x) {
  return f16tof32(f32tof16(x));
}`,
    fwidth_fine: `T(T x) {
  return abs(ddx_fine(x)) + abs(ddy_fine(x));
}`,
    // FXC and DXC differ in the type that they give for a signed operand.
    highest_bit: `I(T x) {
  return I(firstbithigh(U(x ^ (x >> 31))));
}`,
    // HLSL's own gives the exponent as a float, and loses the sign.
    split_exponent: `each T(T x, out int exponent) {
  uint bits = asuint(float(x));
  int field = int((bits >> 23u) & 0xffu);
  exponent = field == 0 ? 0 : field - 126;
  return field == 0 ? T(0) : T(asfloat((bits & 0x807fffffu) | 0x3f000000u));
}`,
    scale_by_exponent: `each T(T x, int exponent) {
  return x * T(exp2(float(exponent / 2))) * T(exp2(float(exponent - exponent / 2)));
}`,
    pack_half2x16: `uint(float2 v) {
  uint2 halves = f32tof16(v);
  return halves.x | (halves.y << 16u);
}`,
    unpack_half2x16: `float2(uint p) {
  return f16tof32(uint2(p & 0xffffu, p >> 16u));
}`,
    pack_double2x32: `double(uint2 words) {
  return asdouble(words.x, words.y);
}`,
    unpack_double2x32: `uint2(double x) {
  uint2 words;
  asuint(x, words.x, words.y);
  return words;
}`,
    double_from_bits: `each double(T bits) {
  return asdouble(uint(bits), uint(bits >> 32));
}`,
    bits_of: `each U(T x) {
  uint2 words;
  asuint(x, words.x, words.y);
  return U(words.x) | (U(words.y) << 32);
}`,
  },
};

export function evaluateOwn(w: HlslWriter, each: Instruction): Expression | undefined {
  const { op, type, args } = each;
  if (op >= Op.VectorTimesMatrix && op <= Op.MatrixTimesMatrix) return call("mul", [use(w, args[1]), use(w, args[0])]);
  if (isImageOperation(each)) return imageCode(w, each);
  if (isAtomic(each)) return atomicCode(w, each);
  if (isSubgroupOperation(each)) return varying(waveCode(w, each), Region.Neighbours);
  if (isBarrier(each)) return barrierCode(barrierOf(each));
  if (op === Op.ArrayLength) {
    const { buffer, type: array } = partOf(w, placeOf(w, args[0]), each.literals[0]);
    const bytes = scratch(w, w.uint());
    w.add(evaluation(method(buffer as Expression, "GetDimensions", [bytes])));
    return resultAs(w, elementsIn(bytes, pointeeOf(args[0].type), array), false, type);
  }
  if (op !== Op.IsHelperInvocationEXT) return undefined;
  w.needs("way to ask whether an invocation is a helper", "6.6");
  return varying(call("IsHelperLane", []));
}

function atomicCode(w: HlslWriter, each: Instruction): Expression {
  const atomic = atomicOf(w, each);
  const { name, pointer, type, valueType, value, expected } = atomic;
  if (!isScalar(type)) w.omits("atomics on vectors");
  const isWide = bitsIn(type) === 64;
  if (isWide) w.needs("atomics on 64-bit integers", "6.6");
  const at =
    pointer.op === Op.ImageTexelPointer
      ? place(texelAt(w, pointer.args[0], pointer.args[1]), type)
      : placeOf(w, pointer);
  const { buffer, code } = at;
  const isFloat = type.op === Op.TypeFloat;
  const onlyMoves = name === "Load" || name === "Store" || name === "Exchange";
  if (isFloat && (buffer === undefined || !onlyMoves)) w.lacks("atomics on floats");
  if (buffer === undefined) requireOwnSignedness(w, atomic);
  // A byte address buffer goes by the signedness of the value, and only for a minimum or a maximum.
  const held =
    buffer === undefined ? type : withSign(w, type, isSigned(valueType) && (name === "Min" || name === "Max"));
  const verb = `Interlocked${name === "Load" ? "Or" : name === "Store" ? "Exchange" : name}`;
  const hasResult = w.survey.uses[each.id] > 0 || verb.endsWith("Exchange");
  const old = hasResult ? [scratch(w, held)] : [];
  const operands = [
    code,
    ...[...(expected ? [expected] : []), value].map((given) => bitcast(w, held, valueType, given)),
    ...old,
  ];
  w.add(evaluation(buffer ? method(buffer, verb + (isWide ? "64" : ""), operands) : call(verb, operands)));
  return w.survey.uses[each.id] > 0 ? bitcast(w, type, held, old[0]) : NOTHING;
}

function barrierCode({ waits, isSubgroup, ordersShared, ordersBuffers, ordersImages }: Barrier): Expression {
  const ordersDevice = ordersBuffers || ordersImages;
  // The lanes of a wave do not drift apart, so they need not wait.
  const syncs = waits && !isSubgroup;
  if (!syncs && !ordersDevice && !ordersShared) return NOTHING;
  return call(
    `${ordersDevice ? (ordersShared ? "All" : "Device") : "Group"}MemoryBarrier${syncs ? "WithGroupSync" : ""}`,
    [],
  );
}

const WAVE_CALLS: Readonly<Partial<Record<Op, string>>> = {
  [Op.GroupNonUniformElect]: "WaveIsFirstLane",
  [Op.GroupNonUniformAll]: "WaveActiveAllTrue",
  [Op.GroupNonUniformAny]: "WaveActiveAnyTrue",
  [Op.GroupNonUniformBroadcast]: "WaveReadLaneAt",
  [Op.GroupNonUniformBroadcastFirst]: "WaveReadLaneFirst",
  [Op.GroupNonUniformBallot]: "WaveActiveBallot",
  [Op.GroupNonUniformShuffle]: "WaveReadLaneAt",
  [Op.GroupNonUniformQuadBroadcast]: "QuadReadLaneAt",
};

const BALLOT_WORDS: BallotWords = {
  lane: () => call("WaveGetLaneIndex", []),
  count: (words) => call("countbits", [words]),
  find: (word, isHighest) => call(isHighest ? "firstbithigh" : "firstbitlow", [word]),
};

/** The first operand of each is its scope. */
function waveCode(w: HlslWriter, each: Instruction): Expression {
  const { op, args } = each;
  w.needs("wave operations", "6.0");
  if (isReduction(each)) return reductionCode(w, each);
  const query = ballotQuery(w, each, BALLOT_WORDS);
  if (query !== undefined) return query;
  const operands = args.slice(1).map((operand, i) => (i === 0 ? use(w, operand) : useAs(w, operand, false)));
  const [value, lane] = operands;
  const name = WAVE_CALLS[op];
  if (name !== undefined) return call(name, operands);
  if (op === Op.GroupNonUniformQuadSwap)
    return call(`QuadReadAcross${["X", "Y", "Diagonal"][integerOf(args[2]) ?? 0]}`, [value]);
  if (op !== Op.GroupNonUniformAllEqual)
    return call("WaveReadLaneAt", [value, binary(BALLOT_WORDS.lane(), "^-+"[op - Op.GroupNonUniformShuffleXor], lane)]);
  const same = call("WaveActiveAllEqual", [value]);
  return isScalar(args[1].type) ? same : call("all", [same]);
}

const OPERATIONS = {
  Add: "Sum +",
  Mul: "Product *",
  Min: "Min",
  Max: "Max",
  And: "BitAnd &",
  Or: "BitOr |",
  Xor: "BitXor ^",
};

function reductionCode(w: HlslWriter, each: Instruction): Expression {
  const { name, form, value, type } = reductionOf(w, each);
  const [verb, operator] = OPERATIONS[name].split(" ");
  const isScan = form !== GroupOperation.Reduce;
  if (form > GroupOperation.ExclusiveScan || (isScan && operator === undefined))
    w.lacks("clusters within a wave, and no running minimum or maximum");
  const isBitwise = verb.startsWith("Bit");
  // Those on bits are for unsigned integers.
  const held = !isBitwise ? type : scalarOf(type).op === Op.TypeBool ? w.uint(widthOf(type)) : withSign(w, type, false);
  const given = held === type ? value : w.convert(held, value);
  const operand = form === GroupOperation.InclusiveScan ? repeatable(w, given, held) : given;
  let result: Expression;
  if (isScan && isBitwise) {
    w.needs("running operations on bits", "6.5");
    result = call(`WaveMultiPrefix${verb}`, [operand, call("WaveActiveBallot", [literal("true")])]);
  } else result = call(`Wave${isScan ? "Prefix" : "Active"}${verb}`, [operand]);
  if (form === GroupOperation.InclusiveScan) result = binary(result, operator, operand);
  return held === each.type ? result : w.convert(each.type, result);
}
