// Values as bytes: `Load<T>` and `Store<T>` of byte address buffers, which are arrays of words, and `bit_cast`.
// A value lies there with each scalar aligned to its own size.

import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { constructNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic, traits } from "../../../../core/types/basic.ts";
import { isRowMajor, measure, memberOffsets } from "../../../../core/types/memory-layout.ts";
import type { Packing } from "../../../../core/types/packing.ts";
import { elementCount, elementType } from "../../../../core/types/queries.ts";
import { scalarType, type Type, TypeKind, UINT, vectorType } from "../../../../core/types/type.ts";
import { Modifier } from "../../syntax/modifiers.ts";
import { bufferElement } from "../values/access.ts";
import { holdsResource } from "../values/buffers.ts";
import { bitCast, callIntrinsic, element, Steps, store, uint } from "../values/build.ts";
import { fromParts, requireSpellable } from "../values/composites.ts";
import { toType } from "../values/conversions.ts";
import { foldedPart, wholeOf } from "../values/flattened.ts";
import { applyUnary } from "../values/operators.ts";
import { convertPointer } from "../values/pointers.ts";
import { laidOut, lowerType, matrixOrderOf } from "../values/types.ts";
import { type Call, type MethodCall, operate } from "./calls.ts";

/** Where a part of a value is, in bytes from its start. */
interface Span {
  readonly type: Type;
  readonly offset: number;
  /** In the tree's terms, for the matrices within it. */
  readonly isByRows: boolean;
  /** Left out, each scalar is aligned to its own size. */
  readonly packing?: Packing | undefined;
  /** From one component of a vector to the next, if they are apart. */
  readonly step?: number;
}

function partsOf({ type, offset, isByRows, step, packing = "scalar" }: Span): Span[] {
  if (type.kind === TypeKind.Struct) {
    return memberOffsets(type.members, packing, isByRows).map((start, i) => ({
      type: type.members[i].type,
      offset: offset + start,
      isByRows: isRowMajor(type.members[i], isByRows),
      packing,
    }));
  }
  const bytes = traits[type.basic].bits / 8 || 4;
  const isAcross = type.kind === TypeKind.Matrix && isByRows;
  const stride = measure(type, packing, isByRows).stride || bytes;
  return Array.from({ length: elementCount(type) }, (_, i) => ({
    type: elementType(type),
    offset: offset + i * (step ?? (isAcross ? bytes : stride)),
    isByRows,
    packing,
    step: isAcross ? stride : undefined,
  }));
}

/** Words that hold a value: those of a buffer from an address on, or those of another value. */
interface Words {
  /** The one that has the byte. */
  at(offset: number): Expression;
  /** How many bits into its word the byte is. */
  shift(offset: number): Expression;
  /** Stores some bits of a word, which are in their place. The mask is undefined for all of them. */
  put(offset: number, bits: Expression, mask: Expression | undefined): void;
}

const PAIR = vectorType(Basic.Uint, 2);

function unsignedLike({ basic }: Type): Basic {
  return traits[basic].bits === 8 ? Basic.Uint8 : Basic.Uint16;
}

function read(call: Call, words: Words, span: Span): Expression {
  const { context, position } = call;
  const { type, offset } = span;
  if (type.kind !== TypeKind.Scalar && type.kind !== TypeKind.Reference)
    return fromParts(
      position,
      type,
      partsOf(span).map((part) => read(call, words, part)),
    );
  const { bits } = traits[type.basic];
  let raw = words.at(offset);
  if (bits === 64) raw = constructNode(position, PAIR, [raw, words.at(offset + 4)]);
  else if (bits < 32)
    raw = convertBasic(operate(call, raw, Operator.ShiftRight, words.shift(offset)), unsignedLike(type));
  if (type.kind === TypeKind.Reference) return convertPointer(context, position, raw, type) ?? raw;
  return type.basic === Basic.Bool ? convertBasic(raw, Basic.Bool) : bitCast(position, raw, type);
}

function write(call: Call, steps: Steps, words: Words, span: Span, value: Expression): void {
  const { context, position } = call;
  const { type, offset } = span;
  const { bits } = traits[type.basic];
  if (type.kind !== TypeKind.Scalar && type.kind !== TypeKind.Reference) {
    for (const [i, part] of partsOf(span).entries())
      write(call, steps, words, part, foldedPart(context, position, value, i));
  } else if (bits === 64) {
    const halves = steps.save(
      "@halves",
      convertPointer(context, position, value, PAIR) ?? bitCast(position, value, PAIR),
    );
    for (const i of [0, 1]) words.put(offset + 4 * i, element(position, halves, i), undefined);
  } else if (bits === 32)
    words.put(
      offset,
      type.basic === Basic.Bool ? convertBasic(value, Basic.Uint) : bitCast(position, value, UINT),
      undefined,
    );
  else {
    const placed = (own: Expression): Expression => operate(call, own, Operator.ShiftLeft, words.shift(offset));
    words.put(
      offset,
      placed(convertBasic(bitCast(position, value, scalarType(unsignedLike(type))), Basic.Uint)),
      placed(uint(position, 2 ** bits - 1)),
    );
  }
}

/** `Load<T>` and `Store<T>`. A `Store` without a type has that of its value. */
export function accessTyped(call: MethodCall): Expression {
  const { context, position, name, args, source } = call;
  const isLoad = name.startsWith("Load");
  const type = isLoad ? call.result : lowerType(context, source.args[2].type);
  requireSpellable(context, position, type);
  const order =
    matrixOrderOf(source.typeArgument?.modifiers ?? Modifier.None) ??
    (context.options.matrixOrder === "row_major" ? "column_major" : "row_major");
  // Slang heeds `-fvk-use-gl-layout` here too.
  const packing = context.options.isSlang && context.options.packing === "standard" ? "std430" : undefined;
  const span: Span = { type: laidOut(context, type), offset: 0, isByRows: order === "row_major", packing };
  const steps = new Steps(position);
  const buffer = steps.stablePlace(call.object);
  const address = steps.save("@address", toType(context, args[0], UINT));
  const byte = (offset: number): Expression =>
    offset === 0 ? address : operate(call, address, Operator.Add, uint(position, offset));
  const words: Words = {
    at: (offset) =>
      bufferElement(position, buffer, operate(call, byte(offset), Operator.ShiftRight, uint(position, 2))),
    shift: (offset) =>
      operate(
        call,
        operate(call, byte(offset), Operator.BitAnd, uint(position, 3)),
        Operator.Multiply,
        uint(position, 8),
      ),
    put(offset, bits, mask): void {
      if (mask === undefined) steps.add(store(position, words.at(offset), bits));
      else {
        // Another thread may be writing the rest of the word.
        steps.add(
          callIntrinsic(position, UINT, "atomicAnd", [
            words.at(offset),
            applyUnary(position, Operator.Complement, mask),
          ]),
        );
        steps.add(callIntrinsic(position, UINT, "atomicOr", [words.at(offset), bits]));
      }
    },
  };
  if (isLoad) return steps.yielding(read(call, words, span));
  write(call, steps, words, span, steps.save("@value", wholeOf(context, args[1], type)));
  return steps.finish();
}

/** What the source lacks of the result is zero. */
export function castBits(call: Call): Expression {
  const {
    context,
    position,
    args: [value],
    result,
  } = call;
  const bitsOf = (type: Type): number =>
    type.kind <= TypeKind.Vector && type.basic !== Basic.Bool ? type.size * traits[type.basic].bits : 0;
  if (bitsOf(result) > 0 && bitsOf(result) === bitsOf(value.type)) return bitCast(position, value, result);
  if (holdsResource(context, value.type) || holdsResource(context, result))
    context.diagnostics.fatal(position, "bad-argument", "a resource cannot be made into bytes");
  for (const type of [value.type, result]) requireSpellable(context, position, type);
  const steps = new Steps(position);
  const held: Expression[] = [];
  const words: Words = {
    at: (offset) => held[offset >> 2] ?? uint(position, 0),
    shift: (offset) => uint(position, (offset & 3) * 8),
    put(offset, bits): void {
      const earlier = held[offset >> 2];
      held[offset >> 2] = earlier ? operate(call, earlier, Operator.BitOr, bits) : bits;
    },
  };
  write(call, steps, words, { type: value.type, offset: 0, isByRows: false }, steps.named("@value", value));
  return steps.yielding(read(call, words, { type: result, offset: 0, isByRows: false }));
}
