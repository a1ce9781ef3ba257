// Memory: the parts of a view, and loading and storing through one.
//
// An index is clamped to its bounds, except in an array that is sized at run time: past its end a load gives zero and a
// store does nothing, so that a dispatch with spare invocations leaves the last element alone.
//
// A view into a `buffer` has no type in the tree. It is an offset in bytes, and is read and written word by word.

import { compoundNode, conditionalNode, ifNode, unaryNode } from "../../../core/tree/build.ts";
import { type Expression, expressionOf, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic } from "../../../core/types/basic.ts";
import { isUnsizedArray } from "../../../core/types/queries.ts";
import { type ArrayType, UINT, VOID, vectorType } from "../../../core/types/type.ts";
import { Kind, leastSize, VOID as NO_VALUE, Scalar, strideOf, type Type } from "../model/types.ts";
import { zeroValue } from "../model/values.ts";
import {
  apply,
  assign,
  bitcast,
  compare,
  construct,
  convert,
  element,
  intrinsic,
  math,
  member,
  numbersOf,
  range,
  swizzle,
  uint,
  vector,
} from "./build.ts";
import type { ByteRange, Lowering, View } from "./lowering.ts";
import { lowerConstant, lowerType } from "./types.ts";

/** Of an array in the tree, as a `uint`. */
function lengthOf(array: Expression): Expression {
  const { count, specialized } = (array.type as ArrayType).length;
  if (specialized !== undefined) return convert(expressionOf(specialized), Basic.Uint);
  return count > 0 ? uint(count) : unaryNode(array.position, UINT, Operator.ArrayLength, array);
}

/** The elements of an array, the columns of a matrix or the components of a vector. */
export function countOf({ type, place, bytes }: View): Expression {
  if (type.count > 0) return uint(type.count);
  if (bytes === undefined) return lengthOf(place);
  const size = apply(math("max", bytes.end, bytes.offset), Operator.Subtract, bytes.offset);
  return apply(size, Operator.Divide, strideOf(type));
}

export function boundedIndex(index: Expression, count: Expression): Expression {
  const known = numbersOf(count)?.[0];
  // The checker has held a constant index to a constant count.
  if (numbersOf(index) !== undefined && known !== undefined) return index;
  return math("min", convert(index, Basic.Uint), known === undefined ? apply(count, Operator.Subtract, 1) : known - 1);
}

/** Whether a place exists, if it is in an array that is sized at run time. No such array is empty. */
export function guardOf(place: Expression): Expression | undefined {
  if (place.kind !== NodeKind.Index)
    return place.kind === NodeKind.Member || place.kind === NodeKind.Swizzle ? guardOf(place.base) : undefined;
  const { base, index } = place;
  if (!isUnsizedArray(base.type)) return guardOf(base);
  return numbersOf(index)?.[0] === 0 ? undefined : compare(convert(index, Basic.Uint), Operator.Less, lengthOf(base));
}

/** Evaluates `access`, which gives a value of the type or nothing, only if the place exists. */
export function guarded(l: Lowering, place: Expression, type: Type, access: Expression): Expression {
  const guard = guardOf(place);
  if (guard === undefined) return access;
  const { position } = access;
  if (type.kind === Kind.Void) return compoundNode(position, VOID, [ifNode(position, guard, access, undefined)]);
  return conditionalNode(position, access.type, guard, access, lowerConstant(l, position, type, zeroValue(type)));
}

export function wholeBuffer(type: Type, words: Expression): View {
  const end = type.count > 0 ? uint(type.count) : apply(lengthOf(words), Operator.Multiply, 4);
  return { type, place: words, bytes: { offset: uint(0), end } };
}

function advanced({ place, bytes }: View, type: Type, by: Expression): View {
  const { offset, end } = bytes as ByteRange;
  const [start, step] = [numbersOf(offset)?.[0], numbersOf(by)?.[0]];
  const sum =
    step === 0
      ? offset
      : start === undefined || step === undefined
        ? apply(offset, Operator.Add, by)
        : uint(start + step);
  return { type, place, bytes: { offset: sum, end } };
}

/** The index must be within bounds, or be guarded. */
export function elementView(view: View, at: Expression): View {
  const { type, place, bytes } = view;
  if (bytes === undefined) return { type: type.element, place: element(place, at), bytes };
  const index = bytes.components === undefined ? at : element(vector(...bytes.components.map(uint)), at);
  const known = numbersOf(index)?.[0];
  const stride = strideOf(type);
  return advanced(
    view,
    type.element,
    known === undefined ? apply(index, Operator.Multiply, stride) : uint(known * stride),
  );
}

/** A member, or the element with a known index. */
export function partView(view: View, index: number): View {
  const { type, place, bytes } = view;
  if (type.kind !== Kind.Struct) return elementView(view, uint(index));
  const part = type.members[index];
  return bytes ? advanced(view, part.type, uint(part.offset)) : { type: part.type, place: member(place, index), bytes };
}

export function swizzleView({ place, bytes }: View, type: Type, parts: readonly number[]): View {
  if (bytes === undefined) return { type, place: swizzle(place, parts), bytes };
  return { type, place, bytes: { ...bytes, components: parts.map((part) => bytes.components?.[part] ?? part) } };
}

/** What `bufferView` and `bufferArrayView` give. A view that does not fit is moved back until it does. */
export function reinterpret(l: Lowering, buffer: View, type: Type, at: Expression, size: Expression | undefined): View {
  const { end } = buffer.bytes as ByteRange;
  const least = leastSize(type);
  const latest = apply(math("max", end, least), Operator.Subtract, least);
  const offset = l.hold(apply(math("min", convert(at, Basic.Uint), latest), Operator.BitAnd, -type.alignment >>> 0));
  if (size === undefined) return { type, place: buffer.place, bytes: { offset, end } };
  const length = math("min", math("max", convert(size, Basic.Uint), least), apply(end, Operator.Subtract, offset));
  return { type, place: buffer.place, bytes: { offset, end: l.hold(apply(offset, Operator.Add, length)) } };
}

/** A block is not a value, so the struct that it stands for is copied by member, as is all that is in a `buffer`. */
function isCopiedByPart({ type, place, bytes }: View): boolean {
  return bytes === undefined ? place.type.basic === Basic.Block : type.kind !== Kind.Scalar;
}

export function load(l: Lowering, view: View): Expression {
  const { type, place, bytes } = view;
  if (isCopiedByPart(view))
    return construct(lowerType(l, type), ...range(type.count).map((i) => load(l, partView(view, i))));
  if (bytes === undefined) return guarded(l, place, type, place);
  const word = wordAt(place, bytes.offset);
  if (type.scalar !== Scalar.F16) return bitcast(word, lowerType(l, type));
  return element(bitcast(word, HALVES), apply(apply(bytes.offset, Operator.ShiftRight, 1), Operator.BitAnd, 1));
}

export function store(l: Lowering, view: View, value: Expression): void {
  const { type, place, bytes } = view;
  if (isCopiedByPart(view)) {
    const whole = l.hold(value);
    for (const i of range(type.count)) {
      store(l, partView(view, i), type.kind === Kind.Struct ? member(whole, i) : element(whole, i));
    }
  } else if (bytes === undefined) {
    l.add(guarded(l, place, NO_VALUE, assign(place, guardOf(place) ? l.hold(value) : value)));
  } else if (type.scalar !== Scalar.F16) {
    l.add(assign(wordAt(place, bytes.offset), bitcast(value, UINT)));
  } else {
    // Another invocation may be writing the other half of the word.
    const half = l.hold(value);
    const mask = apply(
      uint(0xffff),
      Operator.ShiftLeft,
      apply(apply(bytes.offset, Operator.BitAnd, 2), Operator.Multiply, 8),
    );
    const word = wordAt(place, bytes.offset);
    l.add(intrinsic("atomicAnd", UINT, word, apply(mask, Operator.BitXor, 0xffff_ffff)));
    l.add(intrinsic("atomicOr", UINT, word, apply(bitcast(vector(half, half), UINT), Operator.BitAnd, mask)));
  }
}

const HALVES = vectorType(Basic.Float16, 2);

function wordAt(words: Expression, offset: Expression): Expression {
  return element(words, boundedIndex(apply(offset, Operator.ShiftRight, 2), lengthOf(words)));
}
