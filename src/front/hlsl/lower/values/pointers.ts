// Pointers to buffers. One is a reference to a block whose only member is what it points to.

import { integerValue } from "../../../../core/semantics/constness.ts";
import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { finishUnary } from "../../../../core/semantics/operators.ts";
import { NOWHERE, type Position } from "../../../../core/source/sources.ts";
import { constantNode, memberNode, unaryNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic, traits } from "../../../../core/types/basic.ts";
import { type Layout, type MatrixOrder, NO_LAYOUT } from "../../../../core/types/layout.ts";
import { measure } from "../../../../core/types/memory-layout.ts";
import { type Extent, extent, type Packing, roundUp } from "../../../../core/types/packing.ts";
import { Flag, Memory, Precision, qualifier, Storage, withLayout } from "../../../../core/types/qualifier.ts";
import {
  BOOL,
  member,
  type ReferenceType,
  referenceType,
  scalarType,
  structType,
  type Type,
  TypeKind,
  vectorType,
} from "../../../../core/types/type.ts";
import { SpirvVersion } from "../../../../spirv/version.ts";
import { callIntrinsic } from "./build.ts";
import { convertTo, spellType } from "./conversions.ts";
import { type Lowering, requireSpirv } from "./state.ts";
import { laidOut } from "./types.ts";

const ADDRESS = scalarType(Basic.Uint64);

/** A pointer promises no more than the alignment of its scalars, unless it is given one. */
export function pointerTo(
  context: Lowering,
  type: Type,
  order: MatrixOrder | undefined,
  alignment: number | undefined,
  packing: Packing,
): ReferenceType {
  const { pointers } = context;
  const matrixOrder = order ?? "row_major";
  const key = `${context.numberOf(type)} ${matrixOrder} ${alignment} ${packing}`;
  const known = pointers.get(key);
  if (known !== undefined) return known;
  const layout: Layout = { ...NO_LAYOUT, packing, matrixOrder, isReference: true };
  const stored = qualifier(Storage.Buffer, Flag.None, Memory.None, undefined, layout);
  const content = member("value", type, stored, Precision.None, NOWHERE);
  const pointer = referenceType(structType(`${spellType(type)}*${pointers.size}`, [content], Basic.Block), stored);
  pointers.set(key, pointer);
  if (context.options.raisesTarget) requireSpirv(context, NOWHERE, "a pointer", SpirvVersion.V1_5);
  // A struct may point to its own kind, and so not be complete yet.
  context.postponed.push(() => {
    content.type = laidOut(context, type);
    pointer.qualifier = withLayout(stored, { referenceAlign: Math.max(alignment ?? 1, naturalExtent(type).alignment) });
  });
  return pointer;
}

/** As in a byte address buffer, where each scalar is aligned to its own size. */
export function naturalExtent(type: Type): Extent {
  const { alignment, size, stride } = measure(type, "scalar", false);
  return extent(alignment, roundUp(size, alignment), stride);
}

/** `*pointer` or `pointer[index]`. */
export function dereference(position: Position, pointer: Expression, index?: Expression): Expression {
  const { type } = pointer;
  if (type.kind !== TypeKind.Reference) return pointer;
  const stays = index === undefined || integerValue(index) === 0;
  const moved = stays ? pointer : movePointer(position, Operator.Add, pointer, index);
  return memberNode(position, type.referent.members[0].type, moved, 0);
}

/** A cast to or from a pointer. Undefined if it is none. */
export function convertPointer(
  context: Lowering,
  position: Position,
  value: Expression,
  to: Type,
): Expression | undefined {
  const [isFrom, isTo] = [value.type, to].map(({ kind }) => kind === TypeKind.Reference);
  if (!isFrom && !isTo) return undefined;
  // Two words can hold an address where the device has no integers of 64 bits.
  const isPair = (type: Type): boolean => type.kind === TypeKind.Vector && type.size === 2;
  if (isPair(value.type) || isPair(to))
    return unaryNode(position, to, Operator.Convert, isTo ? convertBasic(value, Basic.Uint) : value);
  const pair = vectorType(Basic.Uint, 2);
  if (isFrom && to === BOOL)
    return callIntrinsic(position, BOOL, "any", [
      convertBasic(unaryNode(position, pair, Operator.Convert, value), Basic.Bool),
    ]);
  if (isFrom && isTo)
    return unaryNode(position, to, Operator.Convert, unaryNode(position, pair, Operator.Convert, value));
  if (integerValue(value) === 0) return unaryNode(position, to, Operator.Convert, constantNode(position, pair, [0, 0]));
  const address = isFrom ? unaryNode(position, ADDRESS, Operator.Convert, value) : value;
  return isTo
    ? unaryNode(position, to, Operator.Convert, convertBasic(address, Basic.Uint64))
    : convertTo(context, address, { type: to });
}

/** Moves a pointer by a number of elements. */
export function movePointer(
  position: Position,
  operator: Operator,
  pointer: Expression,
  count: Expression,
): Expression {
  const signed = convertBasic(count, traits[count.type.basic].bits === 64 ? Basic.Int64 : Basic.Int);
  return callIntrinsic(position, pointer.type, "movePointer", [
    pointer,
    operator === Operator.Add ? signed : finishUnary(position, Operator.Negate, signed),
  ]);
}
