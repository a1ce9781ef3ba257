// GLSL's functions, by version, and its atomics, barriers and subgroup operations.

import { std450Of } from "../../middle/ir/annotations.ts";
import type { Instruction } from "../../middle/ir/module.ts";
import { bitsIn, integerOf, isScalar, pointsToComponent, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { ExecutionModel, GroupOperation, Op, Std450 } from "../../spirv/generated/enums.ts";
import { INSTRUCTIONS, nameIn } from "../../spirv/grammar.ts";
import {
  atomicOf,
  type Barrier,
  barrierOf,
  isReduction,
  reductionOf,
  requireOwnSignedness,
} from "../c-family/atomics.ts";
import { isBooleanAsNumber, standardRule } from "../c-family/operations.ts";
import type { Library } from "../c-family/writer.ts";
import { isImageOperation } from "../structure/images.ts";
import { isDerivative, parseRule } from "../structure/operators.ts";
import { placeOf } from "../structure/places.ts";
import { isAtomic, isBarrier, isSubgroupOperation } from "../structure/survey.ts";
import {
  binary,
  call,
  type Expression,
  evaluation,
  Form,
  indexed,
  literal,
  member,
  NOTHING,
  named,
  Region,
  varying,
} from "../structure/tree.ts";
import { use, useAs } from "../structure/values.ts";
import { lengthCode } from "./buffers.ts";
import { positionCorrections } from "./interface.ts";
import { imageCode, texelOperands } from "./textures.ts";
import { type GlslWriter, NEVER, type Since } from "./writer.ts";

export const LIBRARY: Library = {
  core: {
    [Op.SRem]: "s:=integer_remainder",
    [Op.FRem]: "=truncated_remainder",
    [Op.FMod]: "mod",
    [Op.Dot]: "dot",
    [Op.Any]: "any",
    [Op.All]: "all",
    [Op.IsNan]: "isnan",
    [Op.IsInf]: "isinf",
    [Op.QuantizeToF16]: "=quantize_to_half",
    [Op.BitReverse]: "bitfieldReverse",
    [Op.BitCount]: "bitCount:s",
    [Op.BitFieldInsert]: "bitfieldInsert",
    [Op.BitFieldSExtract]: "s:bitfieldExtract",
    [Op.BitFieldUExtract]: "u:bitfieldExtract",
    [Op.DPdx]: "dFdx",
    [Op.DPdy]: "dFdy",
    [Op.Fwidth]: "fwidth",
    [Op.DPdxFine]: "dFdxFine",
    [Op.DPdyFine]: "dFdyFine",
    [Op.FwidthFine]: "fwidthFine",
    [Op.DPdxCoarse]: "dFdxCoarse",
    [Op.DPdyCoarse]: "dFdyCoarse",
    [Op.FwidthCoarse]: "fwidthCoarse",
  },
  standard: { [Std450.NMin]: "=min_number", [Std450.NMax]: "=max_number", [Std450.NClamp]: "=clamp_number" },
  helpers: {
    // GLSL leaves it open what its own make of a NaN.
    min_number: `T(T x, T y) {
  return mix(mix(min(x, y), y, isnan(x)), x, isnan(y));
}`,
    max_number: `T(T x, T y) {
  return mix(mix(max(x, y), y, isnan(x)), x, isnan(y));
}`,
    clamp_number: `T(T x, T low, T high) {
  T above = mix(mix(max(x, low), low, isnan(x)), x, isnan(low));
  return mix(mix(min(above, high), high, isnan(above)), above, isnan(high));
}`,
    quantize_to_half: `each T(T x) {
  return unpackHalf2x16(packHalf2x16(float2(x, 0.0))).x;
}`,
    multiply_add: `T(T a, T b, T c) {
  return a * b + c;
}`,
    scale_by_exponent: `T(T x, I exponent) {
  return x * exp2(T(exponent / 2)) * exp2(T(exponent - exponent / 2));
}`,
    split_exponent: `T(T x, out I exponent) {
  I field = (floatBitsToInt(x) >> 23) & 0xff;
  exponent = (field - 126) * min(field, 1);
  return uintBitsToFloat((floatBitsToUint(x) & 0x807fffffu) | 0x3f000000u) * T(min(field, 1));
}`,
    count_bits: `I(T x) {
  U v = U(x) - ((U(x) >> 1u) & 0x55555555u);
  v = (v & 0x33333333u) + ((v >> 2u) & 0x33333333u);
  return I((((v + (v >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u);
}`,
    reverse_bits: `T(T x) {
  U v = ((U(x) >> 1u) & 0x55555555u) | ((U(x) & 0x55555555u) << 1u);
  v = ((v >> 2u) & 0x33333333u) | ((v & 0x33333333u) << 2u);
  v = ((v >> 4u) & 0x0f0f0f0fu) | ((v & 0x0f0f0f0fu) << 4u);
  v = ((v >> 8u) & 0x00ff00ffu) | ((v & 0x00ff00ffu) << 8u);
  return T((v >> 16u) | (v << 16u));
}`,
    lowest_bit: `each int(T x) {
  for (int i = 0; i < 32; i++) if (((uint(x) >> i) & 1u) != 0u) return i;
  return -1;
}`,
    highest_bit: `each int(T x) {
  uint v = uint(x < T(0) ? ~x : x);
  for (int i = 31; i >= 0; i--) if ((v >> i) != 0u) return i;
  return -1;
}`,
    // The rest are for GLSL ES 1.00.
    round_to_even: `T(T x) {
  T up = floor(x + 0.5);
  return up - step(0.5, up - x) * mod(up, 2.0);
}`,
    truncate: `T(T x) {
  return sign(x) * floor(abs(x));
}`,
    split_fraction: `T(T x, out T whole) {
  whole = sign(x) * floor(abs(x));
  return x - whole;
}`,
    hyperbolic_sin: `T(T x) {
  return 0.5 * (exp(x) - exp(-x));
}`,
    hyperbolic_cos: `T(T x) {
  return 0.5 * (exp(x) + exp(-x));
}`,
    hyperbolic_tan: `T(T x) {
  return sign(x) * (1.0 - 2.0 / (exp(2.0 * abs(x)) + 1.0));
}`,
  },
};

const GPU_SHADER_5: Since = [400, 310];
const MODERN: Since = [330, 300];

/** Where a function came in, and the rule for versions before that. Without one it is refused there. */
type Fallbacks<Key extends number> = Readonly<Partial<Record<Key, readonly [Since, string?]>>>;

const CORE_FALLBACKS: Fallbacks<Op> = {
  [Op.UMod]: [MODERN, "u:=integer_remainder"],
  [Op.SMod]: [MODERN, "s:=integer_remainder"],
  [Op.IsNan]: [MODERN],
  [Op.IsInf]: [MODERN],
  [Op.QuantizeToF16]: [[420, 300]],
  [Op.BitReverse]: [GPU_SHADER_5, "=reverse_bits"],
  [Op.BitCount]: [GPU_SHADER_5, "=count_bits:s"],
  [Op.BitFieldInsert]: [GPU_SHADER_5, "=set_bits"],
  [Op.BitFieldSExtract]: [GPU_SHADER_5, "s:=get_bits"],
  [Op.BitFieldUExtract]: [GPU_SHADER_5, "u:=get_bits"],
};

const STANDARD_FALLBACKS: Fallbacks<Std450> = {
  [Std450.Round]: [MODERN, "=round_to_even"],
  [Std450.RoundEven]: [MODERN, "=round_to_even"],
  [Std450.Trunc]: [MODERN, "=truncate"],
  [Std450.Sinh]: [MODERN, "=hyperbolic_sin"],
  [Std450.Cosh]: [MODERN, "=hyperbolic_cos"],
  [Std450.Tanh]: [MODERN, "=hyperbolic_tan"],
  [Std450.Asinh]: [MODERN, "=area_sinh"],
  [Std450.Acosh]: [MODERN, "=area_cosh"],
  [Std450.Atanh]: [MODERN, "=area_tanh"],
  [Std450.Determinant]: [MODERN],
  [Std450.MatrixInverse]: [MODERN, "=inverse"],
  [Std450.Modf]: [MODERN, "=split_fraction"],
  [Std450.ModfStruct]: [MODERN, "=split_fraction"],
  [Std450.NMin]: [MODERN, "min"],
  [Std450.NMax]: [MODERN, "max"],
  [Std450.NClamp]: [MODERN, "clamp"],
  [Std450.Fma]: [[400, NEVER], "=multiply_add"],
  [Std450.Frexp]: [GPU_SHADER_5, "=split_exponent"],
  [Std450.FrexpStruct]: [GPU_SHADER_5, "=split_exponent"],
  [Std450.Ldexp]: [GPU_SHADER_5, "s:=scale_by_exponent"],
  [Std450.PackSnorm4x8]: [GPU_SHADER_5, "=pack_snorm4x8:u"],
  [Std450.PackUnorm4x8]: [GPU_SHADER_5, "=pack_unorm4x8:u"],
  [Std450.PackSnorm2x16]: [[420, 300], "=pack_snorm2x16:u"],
  [Std450.PackUnorm2x16]: [[400, 300], "=pack_unorm2x16:u"],
  [Std450.PackHalf2x16]: [[420, 300, "GL_ARB_shading_language_packing"]],
  [Std450.UnpackSnorm2x16]: [[420, 300], "u:=unpack_snorm2x16"],
  [Std450.UnpackUnorm2x16]: [[400, 300], "u:=unpack_unorm2x16"],
  [Std450.UnpackHalf2x16]: [[420, 300, "GL_ARB_shading_language_packing"]],
  [Std450.UnpackSnorm4x8]: [GPU_SHADER_5, "u:=unpack_snorm4x8"],
  [Std450.UnpackUnorm4x8]: [GPU_SHADER_5, "u:=unpack_unorm4x8"],
  [Std450.FindILsb]: [GPU_SHADER_5, "=lowest_bit:s"],
  [Std450.FindSMsb]: [GPU_SHADER_5, "s:=highest_bit:s"],
  [Std450.FindUMsb]: [GPU_SHADER_5, "u:=highest_bit:s"],
};

export function ruleByVersion(w: GlslWriter, each: Instruction, which: Std450 | undefined): string | undefined {
  const { op } = each;
  if (isDerivative(each)) {
    w.needs("derivatives", [330, 300, "", "GL_OES_standard_derivatives"]);
    // The plain ones may be either.
    return op >= Op.DPdxFine && !w.has([450, NEVER]) ? LIBRARY.core[(Op.DPdx + ((op - Op.DPdx) % 3)) as Op] : undefined;
  }
  const needsBits =
    which === undefined
      ? op >= Op.ShiftRightLogical && op <= Op.BitCount
      : which >= Std450.Frexp &&
        (which <= Std450.UnpackDouble2x32 || (which >= Std450.FindILsb && which <= Std450.FindUMsb));
  if (needsBits) w.needs("operations on bits", MODERN);
  const fallback = which === undefined ? CORE_FALLBACKS[op] : STANDARD_FALLBACKS[which];
  if (fallback === undefined || w.has(fallback[0])) return undefined;
  if (fallback[1] === undefined)
    w.needs(`'${(which ? standardRule(which) : LIBRARY.core[op])?.replace(/^.:|:.$|=/g, "")}'`, fallback[0]);
  return fallback[1];
}

export function evaluateOwn(w: GlslWriter, each: Instruction): Expression | undefined {
  const { op, type, args } = each;
  if (op === Op.Load || op === Op.FunctionCall) {
    if (type.op === Op.TypeArray) w.needs("arrays as values", MODERN);
    return undefined;
  }
  if (op === Op.ExtInst) return ownStandard(w, each);
  if (isImageOperation(each)) return imageCode(w, each);
  if (isAtomic(each)) return atomicCode(w, each);
  if (isSubgroupOperation(each)) return varying(subgroupCode(w, each), Region.Neighbours);
  if (isBarrier(each)) return writeBarrier(w, barrierOf(each));
  switch (op) {
    case Op.LogicalNot:
      return type.op === Op.TypeVector ? call("not", [use(w, args[0])]) : undefined;
    case Op.Select: {
      const canMix = w.has(scalarOf(type).op === Op.TypeFloat ? MODERN : [450, 310]);
      if (isScalar(args[0].type) || !canMix || isBooleanAsNumber(each)) return undefined;
      return call("mix", [use(w, args[2]), use(w, args[1]), use(w, args[0])]);
    }
    case Op.Transpose:
      return w.transpose(type, args[0].type, use(w, args[0]));
    case Op.SRem:
      // A constant cannot call a function.
      return w.body === undefined ? constantRemainder(use(w, args[0]), use(w, args[1])) : undefined;
    case Op.ArrayLength:
      return w.convert(type, lengthCode(w, each));
    case Op.EmitVertex:
    case Op.EmitStreamVertex:
      for (const statement of positionCorrections(w)) w.add(statement);
      return streamCall(w, "Emit", "Vertex", args);
    case Op.EndPrimitive:
    case Op.EndStreamPrimitive:
      return streamCall(w, "End", "Primitive", args);
    case Op.IsHelperInvocationEXT:
      w.needs("'gl_HelperInvocation'", [450, 310]);
      return named("gl_HelperInvocation");
    default:
      return undefined;
  }
}

function constantRemainder(x: Expression, y: Expression): Expression {
  return binary(x, "-", binary(y, "*", binary(x, "/", y)));
}

function streamCall(w: GlslWriter, verb: string, noun: string, [stream]: readonly Instruction[]): Expression {
  if (stream === undefined) return call(verb + noun, []);
  w.needs("streams", [400, NEVER]);
  return call(`${verb}Stream${noun}`, [useAs(w, stream, true)]);
}

const INTERPOLATIONS = ["interpolateAtCentroid", "interpolateAtSample", "interpolateAtOffset"];

function ownStandard(w: GlslWriter, each: Instruction): Expression | undefined {
  const { type, args } = each;
  const which = std450Of(each);
  if (which === undefined) return undefined;
  const interpolation = INTERPOLATIONS[which - Std450.InterpolateAtCentroid];
  if (interpolation !== undefined) {
    w.needs("way to interpolate an input at another place", [
      400,
      NEVER,
      "",
      w.version > 100 ? "GL_OES_shader_multisample_interpolation" : "",
    ]);
    const interpolated = (input: Expression): Expression =>
      call(interpolation, [input, ...args.slice(2).map((where) => useAs(w, where, true))]);
    const { code } = placeOf(w, args[1]);
    if (!pointsToComponent(args[1])) return interpolated(code);
    // Only later versions can interpolate a component alone.
    const [vector, index] = code.operands;
    return index === undefined ? member(interpolated(vector), code.text) : indexed(interpolated(vector), index);
  }
  const name = scalarOf(type).op === Op.TypeInt && which <= Std450.SClamp && w.version === 100 && standardRule(which);
  if (!name) return undefined;
  // GLSL ES 1.00 has these only for floats, which hold all its integers.
  const floats = args.slice(1).map((operand) => w.convert(w.float(widthOf(type)), use(w, operand)));
  return w.convert(type, call(parseRule(name).name, floats));
}

function atomicCode(w: GlslWriter, each: Instruction): Expression {
  const atomic = atomicOf(w, each);
  const { name, pointer, type, value, expected } = atomic;
  requireOwnSignedness(w, atomic);
  const isOfImage = pointer.op === Op.ImageTexelPointer;
  w.needs(
    isOfImage ? "atomics on images" : "atomics",
    isOfImage ? [420, NEVER, "", "GL_OES_shader_image_atomic"] : [430, 310],
  );
  if (type.op === Op.TypeVector) w.omits("atomics on vectors");
  if (type.op === Op.TypeFloat) {
    const isPlain = name !== "Min" && name !== "Max" && bitsIn(type) > 16;
    w.needsVulkan("atomics on floats", `GL_EXT_shader_atomic_float${isPlain ? "" : "2"}`);
  } else if (bitsIn(type) === 64) w.needsVulkan("atomics on 64-bit integers", "GL_EXT_shader_atomic_int64");
  const verb = name === "Load" ? "Add" : name === "Store" ? "Exchange" : name === "CompareExchange" ? "CompSwap" : name;
  const values = expected ? [expected, value] : [value];
  if (isOfImage) return varying(call(`imageAtomic${verb}`, [...texelOperands(w, pointer), ...values]));
  const at = placeOf(w, pointer);
  const memory = at.read?.() ?? at.code;
  if (memory.form === Form.Call) w.refuse("GLSL has no atomics on a signed integer in a buffer with this layout");
  return varying(call(`atomic${verb}`, [memory, ...values]));
}

function writeBarrier(w: GlslWriter, barrier: Barrier): Expression {
  const { waits, isSubgroup, isDevice, ordersShared, ordersBuffers, ordersImages } = barrier;
  w.needs("barriers", w.entry.model === ExecutionModel.TessellationControl ? [400, NEVER] : [420, 310]);
  const names: string[] = [];
  if (isSubgroup) {
    needsSubgroups(w, "basic");
    names.push(waits ? "subgroupBarrier" : "subgroupMemoryBarrier");
  } else {
    const isCompute = w.entry.model === ExecutionModel.GLCompute;
    if (ordersBuffers && ordersImages) names.push(isDevice || !isCompute ? "memoryBarrier" : "groupMemoryBarrier");
    else {
      if (ordersBuffers) names.push("memoryBarrierBuffer");
      if (ordersImages) names.push("memoryBarrierImage");
      if (ordersShared && !waits) names.push("memoryBarrierShared");
    }
    if (waits) names.push("barrier");
  }
  for (const name of names) w.add(evaluation(call(name, [])));
  return NOTHING;
}

export function needsSubgroups(w: GlslWriter, part: string): void {
  w.needs("subgroup operations", [430, 310]);
  w.extensions.add("GL_KHR_shader_subgroup_basic").add(`GL_KHR_shader_subgroup_${part}`);
}

/** The last instruction of each of GLSL's extensions for subgroups. */
const SUBGROUP_PARTS: readonly (readonly [Op, string])[] = [
  [Op.GroupNonUniformElect, "basic"],
  [Op.GroupNonUniformAllEqual, "vote"],
  [Op.GroupNonUniformBallotFindMSB, "ballot"],
  [Op.GroupNonUniformShuffleXor, "shuffle"],
  [Op.GroupNonUniformShuffleDown, "shuffle_relative"],
  [Op.GroupNonUniformLogicalXor, "arithmetic"],
  [Op.GroupNonUniformQuadSwap, "quad"],
];

/** Indexed by `GroupOperation`. */
const FORMS = ["", "Inclusive", "Exclusive", "Clustered"];

/** GLSL's functions have the names of SPIR-V's instructions, whose first operand is their scope. */
function subgroupCode(w: GlslWriter, each: Instruction): Expression {
  const { op, type, args, literals } = each;
  needsSubgroups(w, SUBGROUP_PARTS.find(([last]) => op <= last)?.[1] ?? "basic");
  const scalar = scalarOf(args[1]?.type ?? type);
  if (scalar.op !== Op.TypeBool && bitsIn(scalar) !== 32 && w.typeName(scalar) !== "double") {
    const kind = scalar.op === Op.TypeFloat ? "float" : "int";
    w.needsVulkan(
      "subgroup operations on such numbers",
      `GL_EXT_shader_subgroup_extended_types_${kind}${bitsIn(scalar)}`,
    );
  }
  const more = args.slice(2).map((operand) => useAs(w, operand, false));
  if (isReduction(each)) {
    const { name, form, value, type: own } = reductionOf(w, each);
    if (form === GroupOperation.ClusteredReduce) needsSubgroups(w, "clustered");
    const reduced = call(`subgroup${FORMS[form] ?? w.lacks(op)}${name}`, [value, ...more]);
    return own === type ? reduced : w.convert(type, reduced);
  }
  const given = args.slice(1, 2).map((operand) => use(w, operand));
  if (op === Op.GroupNonUniformQuadSwap)
    return call(`subgroupQuadSwap${["Horizontal", "Vertical", "Diagonal"][integerOf(args[2]) ?? 0]}`, given);
  const isOfQuad = op === Op.GroupNonUniformQuadBroadcast;
  // A broadcast takes a lane that is no constant only from SPIR-V 1.5 on, which OpenGL does not have.
  if ((isOfQuad || op === Op.GroupNonUniformBroadcast) && !more[0].isConstant && !w.isVulkan) {
    needsSubgroups(w, "shuffle");
    const first = binary(named("gl_SubgroupInvocationID"), "&", literal("0xfffffffcu"));
    return call("subgroupShuffle", [...given, isOfQuad ? binary(first, "+", more[0]) : more[0]]);
  }
  if (op === Op.GroupNonUniformBallotBitCount) return call(`subgroupBallot${FORMS[literals[0]]}BitCount`, given);
  return call(nameIn(INSTRUCTIONS, op).replace("GroupNonUniform", "subgroup"), [...given, ...more]);
}
