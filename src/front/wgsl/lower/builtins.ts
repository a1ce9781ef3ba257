// Lowers calls of built-in functions. Most are an intrinsic of the shared tree, and the rest are spelt out here.

import { NOWHERE } from "../../../core/source/sources.ts";
import { constantNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, isFloating } from "../../../core/types/basic.ts";
import { type StructType, type Type, UINT, VOID, vectorType } from "../../../core/types/type.ts";
import { MemorySemantics, Scope } from "../../../spirv/generated/enums.ts";
import type { Overload } from "../model/signatures.ts";
import type { Call } from "../model/syntax.ts";
import { Kind } from "../model/types.ts";
import {
  apply,
  bitcast,
  compare,
  construct,
  convert,
  element,
  filled,
  intrinsic,
  math,
  numbersOf,
  range,
  select,
  splat,
  swizzle,
  uint,
  vector,
} from "./build.ts";
import { lowerValue, lowerView } from "./expressions.ts";
import type { Lowering, View } from "./lowering.ts";
import { lowerTextureCall } from "./textures.ts";
import { lowerType } from "./types.ts";
import { countOf, guarded, load } from "./views.ts";

export function lowerBuiltInCall(l: Lowering, node: Call, overload: Overload): Expression {
  const { name, hasEffects } = overload.builtIn;
  const type = lowerType(l, node.type);
  let value: Expression;
  if (node.args.some((arg) => arg.type.kind === Kind.Texture)) {
    value = lowerTextureCall(l, node, overload, type);
  } else if (node.args[0]?.type.kind === Kind.Pointer) {
    const view = lowerView(l, node.args[0], true);
    value = lowerPointerCall(l, name, view, node, type);
  } else {
    const args = node.args.map((arg) => lowerValue(l, arg));
    rules ??= buildRules();
    value = rules.get(name)?.(args, type, l) ?? intrinsic(name, type, ...args);
  }
  if (hasEffects || name === "workgroupUniformLoad") l.effects++;
  if (value.position === NOWHERE) value.position = node.position;
  return value;
}

function lowerPointerCall(l: Lowering, name: string, view: View, node: Call, type: Type): Expression {
  const { place } = view;
  const args = l.holdAll(node.args.slice(1).map((arg) => lowerValue(l, arg)));
  switch (name) {
    case "arrayLength":
      return countOf(view);
    case "bufferLength":
      return view.bytes?.end as Expression;
    case "workgroupUniformLoad": {
      l.add(intrinsic("barrier", VOID));
      const value = l.hold(view.type.kind === Kind.Atomic ? intrinsic("atomicLoad", type, place) : load(l, view));
      l.add(intrinsic("barrier", VOID));
      return value;
    }
    case "atomicCompareExchangeWeak": {
      const [expected, wanted] = args;
      const found = l.hold(
        guarded(l, place, view.type.element, intrinsic("atomicCompSwap", place.type, place, expected, wanted)),
      );
      return construct(type, found, compare(found, Operator.Equal, expected));
    }
    default:
      return guarded(
        l,
        place,
        node.type,
        intrinsic(name === "atomicSub" ? "atomicSubtract" : name, type, place, ...args),
      );
  }
}

/** Undefined leaves the call to the intrinsic of the same name. */
type Rule = (args: Expression[], type: Type, l: Lowering) => Expression | undefined;

let rules: ReadonlyMap<string, Rule> | undefined;

const RENAMED =
  "inverseSqrt:inversesqrt faceForward:faceforward round:roundEven reverseBits:bitfieldReverse countOneBits:bitCount firstLeadingBit:findMSB firstTrailingBit:findLSB dpdx:dFdx dpdy:dFdy dpdxFine:dFdxFine dpdyFine:dFdyFine dpdxCoarse:dFdxCoarse dpdyCoarse:dFdyCoarse pack4x8snorm:packSnorm4x8 pack4x8unorm:packUnorm4x8 pack2x16snorm:packSnorm2x16 pack2x16unorm:packUnorm2x16 pack2x16float:packHalf2x16 unpack4x8snorm:unpackSnorm4x8 unpack4x8unorm:unpackUnorm4x8 unpack2x16snorm:unpackSnorm2x16 unpack2x16unorm:unpackUnorm2x16 unpack2x16float:unpackHalf2x16 quadSwapX:subgroupQuadSwapHorizontal quadSwapY:subgroupQuadSwapVertical quadSwapDiagonal:subgroupQuadSwapDiagonal workgroupBarrier:barrier";

function buildRules(): Map<string, Rule> {
  const renamed = RENAMED.split(" ").map((pair): [string, Rule] => {
    const [name, own] = pair.split(":");
    return [name, (args, type) => intrinsic(own, type, ...args)];
  });
  return new Map([...renamed, ...Object.entries({ ...numberRules(), ...bitRules(), ...invocationRules() })]);
}

function numberRules(): Record<string, Rule> {
  /** Specializing has no `min` or `max`, but can choose. */
  const extreme = (l: Lowering, name: "min" | "max", a: Expression, b: Expression): Expression =>
    l.isSpecializing && a.type.size === 1
      ? select(b, a, compare(a, name === "min" ? Operator.Less : Operator.Greater, b))
      : math(name, a, b);
  const twoResults =
    (name: string): Rule =>
    ([x], type, l) => {
      const second = l.local(name, (type as StructType).members[1].type, x.position);
      return construct(type, intrinsic(name, x.type, x, second), second);
    };
  return {
    abs: ([x]) => (x.type.basic === Basic.Uint ? x : undefined),
    all: ([x]) => (x.type.size === 1 ? x : undefined),
    any: ([x]) => (x.type.size === 1 ? x : undefined),
    min: ([a, b], _, l) => extreme(l, "min", a, b),
    max: ([a, b], _, l) => extreme(l, "max", a, b),
    // SPIR-V's own is undefined when the bounds are the wrong way round, which only constants are known not to be.
    clamp: ([x, low, high], _, l) =>
      numbersOf(low) && numbersOf(high) && !l.isSpecializing
        ? undefined
        : extreme(l, "min", extreme(l, "max", x, low), high),
    saturate: ([x]) => math("clamp", x, 0, 1),
    select: ([ifFalse, ifTrue, condition]) => select(ifFalse, ifTrue, condition),
    smoothstep: (args, _, l) => {
      const [lows, highs] = args.map(numbersOf);
      if (highs !== undefined && lows?.every((low, i) => low < highs[i])) return undefined;
      const [low, high, x] = l.holdAll(args);
      const ratio = apply(apply(x, Operator.Subtract, low), Operator.Divide, apply(high, Operator.Subtract, low));
      const t = l.hold(math("clamp", ratio, 0, 1));
      const rest = apply(filled(t, 3), Operator.Subtract, apply(t, Operator.Multiply, 2));
      return apply(apply(t, Operator.Multiply, t), Operator.Multiply, rest);
    },
    dot: (args, type, l) => {
      if (isFloating(type.basic)) return undefined;
      return sumOf(l.hold(apply(args[0], Operator.Multiply, args[1])), Operator.Add);
    },
    frexp: twoResults("frexp"),
    modf: twoResults("modf"),
    quantizeToF16: ([value], type, l) => {
      const x = l.hold(value);
      const rounded = (i: number): Expression => {
        const packed = intrinsic("packHalf2x16", UINT, splat(swizzle(x, [i]), 2));
        return element(intrinsic("unpackHalf2x16", vectorType(Basic.Float, 2), packed), 0);
      };
      return vector(...range(type.size).map(rounded));
    },
    bitcast: ([x], type) => bitcast(x, type),
  };
}

/** Joins the components of a vector that is at hand. */
function sumOf(components: Expression, operator: Operator): Expression {
  return range(components.type.size)
    .map((i) => element(components, i))
    .reduce((sum, component) => apply(sum, operator, component));
}

function bitRules(): Record<string, Rule> {
  const shifts = (...bits: number[]): Expression => constantNode(NOWHERE, vectorType(Basic.Uint, 4), bits);
  const unpack = (word: Expression, basic: Basic): Expression => {
    const atTop = apply(splat(word, 4), Operator.ShiftLeft, shifts(24, 16, 8, 0));
    return apply(convert(atTop, basic), Operator.ShiftRight, shifts(24, 24, 24, 24));
  };
  const pack = (l: Lowering, bytes: Expression): Expression => {
    const low = apply(convert(bytes, Basic.Uint), Operator.BitAnd, 255);
    return sumOf(l.hold(apply(low, Operator.ShiftLeft, shifts(0, 8, 16, 24))), Operator.BitOr);
  };
  const packedDot: Rule = ([a, b], { basic }, l) =>
    sumOf(l.hold(apply(unpack(a, basic), Operator.Multiply, unpack(b, basic))), Operator.Add);
  /** The offset and the count are cut to the word. The checker has seen to it if both are constants. */
  const field =
    (name: string): Rule =>
    (args, type, l) => {
      if (args.slice(-2).every(numbersOf)) return intrinsic(name, type, ...args);
      const values = l.holdAll(args);
      const [givenOffset, count] = values.splice(-2);
      const offset = l.hold(math("min", givenOffset, 32));
      return intrinsic(name, type, ...values, offset, math("min", count, apply(uint(32), Operator.Subtract, offset)));
    };
  return {
    countLeadingZeros: ([x], { basic }) => {
      const highest = math("findMSB", convert(x, Basic.Uint));
      return convert(apply(filled(highest, 31), Operator.Subtract, highest), basic);
    },
    countTrailingZeros: ([x], { basic }) => convert(math("min", math("findLSB", convert(x, Basic.Uint)), 32), basic),
    extractBits: field("bitfieldExtract"),
    insertBits: field("bitfieldInsert"),
    dot4U8Packed: packedDot,
    dot4I8Packed: packedDot,
    pack4xI8: ([x], _, l) => pack(l, x),
    pack4xU8: ([x], _, l) => pack(l, x),
    pack4xI8Clamp: ([x], _, l) => pack(l, math("clamp", x, -128, 127)),
    pack4xU8Clamp: ([x], _, l) => pack(l, math("min", x, 255)),
    unpack4xI8: ([word]) => unpack(word, Basic.Int),
    unpack4xU8: ([word]) => unpack(word, Basic.Uint),
  };
}

function invocationRules(): Record<string, Rule> {
  const barrier =
    (memory: MemorySemantics): Rule =>
    () => {
      const operands = [Scope.Workgroup, Scope.Workgroup, memory, MemorySemantics.AcquireRelease];
      return intrinsic("controlBarrier", VOID, ...operands.map(uint));
    };
  const withLane =
    (name: string): Rule =>
    ([x, lane], type) =>
      intrinsic(name, type, x, convert(lane, Basic.Uint));
  return {
    storageBarrier: barrier(MemorySemantics.UniformMemory),
    textureBarrier: barrier(MemorySemantics.ImageMemory),
    subgroupBroadcast: withLane("subgroupBroadcast"),
    subgroupShuffle: withLane("subgroupShuffle"),
    quadBroadcast: withLane("subgroupQuadBroadcast"),
  };
}
