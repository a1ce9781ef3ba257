// Metal's standard library, and its atomics, barriers and SIMD-group operations.

import type { Instruction, Type } from "../../middle/ir/module.ts";
import { bitsIn, integerOf, isScalar, pointsToComponent, scalarOf, storageOf, widthOf } from "../../middle/ir/types.ts";
import { ExecutionModel, GroupOperation, Op, Std450, StorageClass } from "../../spirv/generated/enums.ts";
import {
  asNumbers,
  atomicOf,
  ballotQuery,
  barrierOf,
  isReduction,
  reductionOf,
  requireOwnSignedness,
} from "../c-family/atomics.ts";
import { callHelper } from "../c-family/helpers.ts";
import { isBooleanAsNumber } from "../c-family/operations.ts";
import type { Library } from "../c-family/writer.ts";
import { isImageOperation } from "../structure/images.ts";
import { placeOf } from "../structure/places.ts";
import { isAtomic, isBarrier, isSubgroupOperation } from "../structure/survey.ts";
import {
  assignment,
  binary,
  call,
  cast,
  type Expression,
  Form,
  literal,
  loop,
  namedConstant,
  Region,
  unary,
  varying,
} from "../structure/tree.ts";
import { bind, resultAs, scratch, use, useRepeatedly } from "../structure/values.ts";
import { lengthCode } from "./buffers.ts";
import { imageCode, texelAtomic } from "./textures.ts";
import type { MetalWriter } from "./writer.ts";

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
    [Op.BitReverse]: "reverse_bits",
    [Op.BitCount]: "=count_bits:s",
    [Op.BitFieldInsert]: "insert_bits",
    [Op.BitFieldSExtract]: "s:extract_bits",
    [Op.BitFieldUExtract]: "u:extract_bits",
    [Op.DPdx]: "dfdx",
    [Op.DPdy]: "dfdy",
    [Op.Fwidth]: "fwidth",
    [Op.DPdxFine]: "dfdx",
    [Op.DPdyFine]: "dfdy",
    [Op.FwidthFine]: "fwidth",
    [Op.DPdxCoarse]: "dfdx",
    [Op.DPdyCoarse]: "dfdy",
    [Op.FwidthCoarse]: "fwidth",
  },
  standard: {
    [Std450.RoundEven]: "rint",
    [Std450.SSign]: "s:=integer_sign",
    [Std450.Radians]: "=radians",
    [Std450.Degrees]: "=degrees",
    [Std450.Atan2]: "atan2",
    [Std450.InverseSqrt]: "rsqrt",
    [Std450.MatrixInverse]: "=inverse",
    [Std450.PackSnorm4x8]: "pack_float_to_snorm4x8:u",
    [Std450.PackUnorm4x8]: "pack_float_to_unorm4x8:u",
    [Std450.PackSnorm2x16]: "pack_float_to_snorm2x16:u",
    [Std450.PackUnorm2x16]: "pack_float_to_unorm2x16:u",
    [Std450.PackHalf2x16]: "=pack_half2x16:u",
    [Std450.UnpackSnorm2x16]: "u:unpack_snorm2x16_to_float",
    [Std450.UnpackUnorm2x16]: "u:unpack_unorm2x16_to_float",
    [Std450.UnpackHalf2x16]: "u:=unpack_half2x16",
    [Std450.UnpackSnorm4x8]: "u:unpack_snorm4x8_to_float",
    [Std450.UnpackUnorm4x8]: "u:unpack_unorm4x8_to_float",
    [Std450.FindILsb]: "=lowest_bit:s",
    [Std450.FindSMsb]: "s:=highest_bit:s",
    [Std450.FindUMsb]: "u:=highest_bit:s",
    [Std450.NMin]: "fmin",
    [Std450.NMax]: "fmax",
    [Std450.NClamp]: "=clamp_number",
  },
  helpers: {
    quantize_to_half: `each T(T x) {
  return T(half(x));
}`,
    integer_sign: `T(T x) {
  return clamp(x, T(-1), T(1));
}`,
    radians: `T(T degrees) {
  return degrees * S(0.017453292);
}`,
    degrees: `T(T radians) {
  return radians * S(57.29578);
}`,
    clamp_number: `T(T x, T low, T high) {
  return fmin(fmax(x, low), high);
}`,
    pack_half2x16: `uint(float2 v) {
  return as_type<uint>(half2(v));
}`,
    unpack_half2x16: `float2(uint p) {
  return float2(as_type<half2>(p));
}`,
    count_bits: `each int(T x) {
  return int(popcount(x));
}`,
    lowest_bit: `each int(T x) {
  return x == T(0) ? -1 : int(ctz(x));
}`,
    highest_bit: `each int(T x) {
  return int(8 * sizeof(x)) - 1 - int(clz(x < T(0) ? T(~x) : x));
}`,
    ballot: `uint4(bool vote) {
  return uint4(as_type<uint2>(simd_vote::vote_t(simd_ballot(vote))), 0u, 0u);
}`,
  },
};

export function evaluateOwn(w: MetalWriter, each: Instruction): Expression | undefined {
  const { op, type, args } = each;
  if (isImageOperation(each)) return imageCode(w, each);
  if (isAtomic(each)) return atomicCode(w, each);
  if (isSubgroupOperation(each)) return varying(simdCode(w, each), Region.Neighbours);
  if (isBarrier(each)) return barrierCode(w, each);
  if (op === Op.ArrayLength) return resultAs(w, lengthCode(w, each), false, type);
  if (op === Op.IsHelperInvocationEXT) return isHelper(w);
  if (op === Op.Select && args[0].type.op === Op.TypeVector && !isBooleanAsNumber(each))
    return call("select", [use(w, args[2]), use(w, args[1]), use(w, args[0])]);
  if ((op === Op.LogicalAnd || op === Op.LogicalOr) && type.op === Op.TypeVector)
    return binary(use(w, args[0]), op === Op.LogicalAnd ? "&&" : "||", use(w, args[1]));
  const changesWidth = op === Op.Bitcast && widthOf(type) !== widthOf(args[0].type);
  return changesWidth ? w.reinterpret(type, args[0].type, use(w, args[0])) : undefined;
}

export function isHelper(w: MetalWriter): Expression {
  w.needs("way to ask whether an invocation is a helper", "2.3");
  return varying(call("simd_is_helper_thread", []));
}

/** The memory keeps its plain type, and is seen as an atomic one only here. */
function atomicPointer(w: MetalWriter, pointer: Instruction, type: Type): Expression {
  const space = storageOf(pointer.type) === StorageClass.Workgroup ? "threadgroup" : "device";
  const name = `${space} atomic_${w.typeName(type)}*`;
  const { code, buffer } = placeOf(w, pointer);
  if (buffer !== undefined) return cast(name, binary(buffer, "+", code));
  if (!pointsToComponent(pointer)) return cast(name, unary("&", code));
  // A component has no address of its own.
  const index = code.form === Form.Index ? code.operands[1] : literal("xyzw".indexOf(code.text));
  return binary(cast(name, unary("&", code.operands[0])), "+", index);
}

const RELAXED = /* @__PURE__ */ namedConstant("memory_order_relaxed");

function atomicCode(w: MetalWriter, each: Instruction): Expression {
  const atomic = atomicOf(w, each);
  const { name, pointer, type, valueType, value, expected } = atomic;
  if (bitsIn(type) !== 32) w.lacks(`atomics on ${bitsIn(type)}-bit numbers`);
  if (type.op === Op.TypeFloat) {
    const isInBuffer = pointer.op !== Op.ImageTexelPointer && storageOf(pointer.type) !== StorageClass.Workgroup;
    if (name === "Min" || name === "Max" || !isInBuffer) w.lacks("such atomics on floats");
    w.needs("atomics on floats", "3.0");
  }
  const moves = name === "Load" || name === "Store" || name === "Exchange";
  const verb =
    name === "CompareExchange"
      ? "atomic_compare_exchange_weak"
      : `atomic_${moves ? "" : "fetch_"}${name.toLowerCase()}`;
  if (pointer.op === Op.ImageTexelPointer) {
    requireOwnSignedness(w, atomic);
    if (expected !== undefined) w.omits("way to compare and exchange a texel");
    return texelAtomic(w, pointer, verb, name === "Load" ? undefined : value, name !== "Store");
  }
  const target = atomicPointer(w, pointer, valueType);
  if (expected === undefined) {
    const result = varying(call(`${verb}_explicit`, [target, ...(name === "Load" ? [] : [value]), RELAXED]));
    return valueType === type || w.survey.uses[each.id] === 0 ? result : w.convert(type, result);
  }
  // The exchange may fail though the values are equal, and then has to be tried again.
  const [wanted, given] = [expected, value].map((operand) => bind(w, operand, type));
  const old = scratch(w, type);
  const exchanges = call(`${verb}_explicit`, [target, unary("&", old), given, RELAXED, RELAXED]);
  w.add(loop([assignment(old, wanted)], [], binary(exchanges, "||", binary(old, "!=", wanted))));
  return old;
}

function barrierCode(w: MetalWriter, each: Instruction): Expression {
  const { waits, isSubgroup, isDevice, ordersShared, ordersBuffers, ordersImages } = barrierOf(each);
  if (w.entry.model !== ExecutionModel.GLCompute && waits) w.lacks("barriers outside compute shaders");
  const names = [ordersBuffers && "device", ordersShared && "threadgroup", ordersImages && "texture"].filter(Boolean);
  const flags = (names.length > 0 ? names : ["none"])
    .map((name) => namedConstant(`mem_flags::mem_${name}`))
    .reduce((all, flag) => binary(all, "|", flag));
  // Where the workgroup is about to wait anyway, it does no harm to wait here too.
  const { body } = w.f.block;
  const isWaitedFor = body.some(
    (other) => other.op === Op.ControlBarrier && barrierOf(other).isSubgroup === isSubgroup,
  );
  if (waits || isWaitedFor) return call(`${isSubgroup ? "simdgroup" : "threadgroup"}_barrier`, [flags]);
  w.needs("barriers that only order memory", "3.2");
  const scope = namedConstant(`thread_scope_${isDevice ? "device" : isSubgroup ? "simdgroup" : "threadgroup"}`);
  return call("atomic_thread_fence", [flags, namedConstant("memory_order_seq_cst"), scope]);
}

const SIMD_CALLS: Readonly<Partial<Record<Op, string>>> = {
  [Op.GroupNonUniformBroadcast]: "simd_broadcast",
  [Op.GroupNonUniformBroadcastFirst]: "simd_broadcast_first",
  [Op.GroupNonUniformShuffle]: "simd_shuffle",
  [Op.GroupNonUniformShuffleXor]: "simd_shuffle_xor",
  [Op.GroupNonUniformShuffleUp]: "simd_shuffle_up",
  [Op.GroupNonUniformShuffleDown]: "simd_shuffle_down",
  [Op.GroupNonUniformQuadBroadcast]: "quad_broadcast",
  [Op.GroupNonUniformQuadSwap]: "quad_shuffle_xor",
};

/** The first operand of each is its scope. */
function simdCode(w: MetalWriter, each: Instruction): Expression {
  const { op, type, args } = each;
  const [, value, lane] = args;
  w.needs("SIMD-group operations", "2.3");
  if (w.entry.model === ExecutionModel.Vertex) w.lacks("SIMD-group operations in vertex shaders");
  if (op === Op.GroupNonUniformElect) return call("simd_is_first", []);
  if (op === Op.GroupNonUniformAll || op === Op.GroupNonUniformAny)
    return call(op === Op.GroupNonUniformAll ? "simd_all" : "simd_any", [use(w, value)]);
  if (op === Op.GroupNonUniformBallot) return callHelper(w, "ballot", type, [value.type], [use(w, value)]);
  const query = ballotQuery(w, each, {
    lane: () => w.laneIndex(),
    count: (words) => call("popcount", [words]),
    find: (word, isHighest) => (isHighest ? binary(literal("31u"), "-", call("clz", [word])) : call("ctz", [word])),
  });
  if (query !== undefined) return query;
  if (bitsIn(scalarOf(value.type)) === 64) w.lacks("SIMD-group operations on 64-bit numbers");
  if (isReduction(each)) return reductionCode(w, each);
  if (op === Op.GroupNonUniformAllEqual) {
    const own = useRepeatedly(w, value);
    const same = binary(
      own,
      "==",
      asNumbers(w, value.type, own, (numbers) => call("simd_broadcast_first", [numbers])),
    );
    return call("simd_all", [isScalar(value.type) ? same : call("all", [same])]);
  }
  const which = op === Op.GroupNonUniformQuadSwap ? literal((integerOf(lane) ?? 0) + 1) : lane && use(w, lane);
  const more = which ? [call("ushort", [which])] : [];
  return asNumbers(w, type, use(w, value), (numbers) => call(SIMD_CALLS[op] ?? w.lacks(op), [numbers, ...more]));
}

function reductionCode(w: MetalWriter, each: Instruction): Expression {
  const { name, form, value, type } = reductionOf(w, each);
  const isArithmetic = name === "Add" || name === "Mul";
  if (form > GroupOperation.ExclusiveScan || (form !== GroupOperation.Reduce && !isArithmetic))
    w.lacks("clusters within a SIMD-group, and has scans only for sums and products");
  const verb = name === "Add" ? "sum" : name === "Mul" ? "product" : name.toLowerCase();
  const scan = ["", "prefix_inclusive_", "prefix_exclusive_"][form];
  const result = asNumbers(w, type, value, (numbers) => call(`simd_${scan}${verb}`, [numbers]));
  return type === each.type ? result : w.convert(each.type, result);
}
