// Pointers to buffers. One is a reference to a block whose only member is what it points to, packed as C would pack it.

import { integerValue } from "../../../core/semantics/constness.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import type { Position } from "../../../core/source/sources.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import { constantNode, memberNode, unaryNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { isComparison, Operator } from "../../../core/tree/operators.ts";
import { Basic, isFloating, isIntegral } from "../../../core/types/basic.ts";
import type { Layout } from "../../../core/types/layout.ts";
import { NO_LAYOUT } from "../../../core/types/layout.ts";
import { measure } from "../../../core/types/memory-layout.ts";
import { type Extent, extent, roundUp } from "../../../core/types/packing.ts";
import { Flag, Memory, qualifier, Storage, withLayout } from "../../../core/types/qualifier.ts";
import type { ReferenceType, Type } from "../../../core/types/type.ts";
import { member, referenceType, scalarType, structType, TypeKind } from "../../../core/types/type.ts";
import { spellType } from "../type-text.ts";
import type { Context } from "./context.ts";
import { convertTo, isSingle } from "./conversions.ts";
import type { DeclaredType } from "./declared.ts";
import { tryBinary } from "./operators.ts";
import { requireSpirv } from "./reach.ts";
import { laidOut } from "./structs.ts";
import { keyOf } from "./templates.ts";

const ADDRESS = scalarType(Basic.Uint64);

/** A pointer promises no more than the alignment of its scalars, unless it is given one. */
export function pointerTo(context: Context, target: DeclaredType, alignment?: number): ReferenceType {
  const { pointers, module } = context;
  const { type } = target;
  const { matrixOrder = "row_major" } = target.qualifier.layout;
  const key = `${keyOf(context, target)} ${matrixOrder} ${alignment}`;
  const known = pointers.get(key);
  if (known !== undefined) return known;
  const layout: Layout = { ...NO_LAYOUT, packing: "scalar", matrixOrder, isReference: true };
  const stored = qualifier(Storage.Buffer, Flag.None, Memory.None, undefined, layout);
  const content = member("value", type, stored, target.precision, NOWHERE);
  const pointer = referenceType(structType(`${spellType(type)}*${pointers.size}`, [content], Basic.Block), stored);
  pointers.set(key, pointer);
  if (context.options.raisesTarget) requireSpirv(context, NOWHERE, "a pointer", SpirvVersion.V1_5);
  // A struct may point to its own kind, and so not be complete yet.
  context.postponed.push(() => {
    content.type = laidOut(context, type);
    pointer.qualifier = withLayout(stored, { referenceAlign: Math.max(alignment ?? 1, naturalExtent(type).alignment) });
    module.modes.switches.add("physical_addresses").add("use_storage_buffer");
  });
  return pointer;
}

/** As in a byte address buffer, where each scalar is aligned to its own size. */
export function naturalExtent(type: Type): Extent {
  const { alignment, size, stride } = measure(type, "scalar", false);
  return extent(alignment, roundUp(size, alignment), stride);
}

/** `*pointer` or `pointer[index]`. */
export function dereference(context: Context, position: Position, pointer: Expression, index?: Expression): Expression {
  const { type } = pointer;
  if (type.kind !== TypeKind.Reference) return pointer;
  const stays = index === undefined || integerValue(index) === 0;
  const moved = stays ? pointer : pointerOperation(context, position, Operator.Add, pointer, index);
  return memberNode(position, type.referent.members[0].type, moved ?? pointer, 0);
}

/** A cast to or from a pointer. Undefined if it is none. */
export function convertPointer(
  context: Context,
  position: Position,
  value: Expression,
  to: Type,
): Expression | undefined {
  const [isFrom, isTo] = [value.type, to].map(({ kind }) => kind === TypeKind.Reference);
  if (!isFrom && !isTo) return undefined;
  const address = isFrom ? unaryNode(position, ADDRESS, Operator.Convert, value) : value;
  if (!isSingle(address.type) || isFloating(address.type.basic)) return undefined;
  if (!isTo) return isSingle(to) ? convertTo(context, address, { type: to }) : undefined;
  return unaryNode(position, to, Operator.Convert, convertBasic(address, Basic.Uint64));
}

/** Moves a pointer by a number of elements, or compares it. Undefined for anything else. */
export function pointerOperation(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression | undefined {
  const { type } = left;
  if (type.kind !== TypeKind.Reference) return undefined;
  const [address, other] = [left, right].map((each) => convertPointer(context, position, each, ADDRESS) ?? each);
  if (isComparison(operator)) return tryBinary(position, operator, address, other);
  const isStep = operator === Operator.Add || operator === Operator.Subtract;
  if (!isStep || !isSingle(right.type) || !isIntegral(right.type.basic)) return undefined;
  const stride = constantNode(position, ADDRESS, [BigInt(naturalExtent(type.referent.members[0].type).size)]);
  const bytes = tryBinary(position, Operator.Multiply, right, stride);
  const moved = bytes && tryBinary(position, operator, address, bytes);
  return moved && convertPointer(context, position, moved, type);
}
