// Bitfields. A run of them shares one member of the struct, from its lowest bit up.

import { convertBasic } from "../../../core/semantics/conversions.ts";
import type { Position } from "../../../core/source/sources.ts";
import { constantNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { isIntegral, traits } from "../../../core/types/basic.ts";
import { wrapInteger } from "../../../core/types/constant.ts";
import type { Member, StructType, Type } from "../../../core/types/type.ts";
import { scalarType, TypeKind } from "../../../core/types/type.ts";
import { Steps, store, uint } from "../lower/build.ts";
import { foldedPart } from "../lower/copies.ts";
import type { ExpressionSyntax } from "../syntax.ts";
import type { Context } from "./context.ts";
import { requireType } from "./conversions.ts";
import { checkCount } from "./decorations.ts";
import { checkBinary } from "./operators.ts";

export interface Bitfield {
  readonly type: Type;
  /** The member that holds it. */
  readonly index: number;
  readonly offset: number;
  readonly width: number;
}

/** Adds it to the last member if that is a word of bitfields with room left, and otherwise starts one. */
export function addBitfield(
  context: Context,
  { members }: StructType,
  bitfields: Map<string, Bitfield>,
  declared: Member,
  syntax: ExpressionSyntax,
): void {
  const { name, type, position } = declared;
  const width = checkCount(context, position, name, syntax);
  const { bits } = traits[type.basic];
  if (type.kind !== TypeKind.Scalar || !isIntegral(type.basic) || width < 1 || width > bits) {
    context.diagnostics.fatal(
      position,
      "bad-type",
      `the bitfield '${name}' must be an integer, and from 1 to ${bits || 32} bits wide`,
    );
  }
  if (bitfields.has(name)) context.diagnostics.error(position, "redefinition", `there is already a member '${name}'`);
  const last = [...bitfields.values()].at(-1);
  const end = last ? last.offset + last.width : 0;
  const joins = last?.index === members.length - 1 && traits[last.type.basic].bits === bits && end + width <= bits;
  if (!joins) members.push(declared);
  bitfields.set(name, { type, index: members.length - 1, offset: joins ? end : 0, width });
}

export function readBitfield(context: Context, position: Position, object: Expression, bitfield: Bitfield): Expression {
  const { type, index, offset, width } = bitfield;
  const word = foldedPart(context, position, object, index);
  const { bits } = traits[type.basic];
  // Going up to the top and back down extends the sign, if there is one.
  const raised = checkBinary(
    context,
    position,
    Operator.ShiftLeft,
    convertBasic(word, type.basic),
    uint(position, bits - offset - width),
  );
  const value = checkBinary(context, position, Operator.ShiftRight, raised, uint(position, bits - width));
  context.bitfieldReads.set(value, { word, field: bitfield });
  return value;
}

/** The word with the value in the field's place. */
export function withBitfield(
  context: Context,
  position: Position,
  word: Expression,
  { offset, width }: Bitfield,
  value: Expression,
): Expression {
  const { basic } = word.type;
  const operate = (left: Expression, operator: Operator, right: Expression): Expression =>
    checkBinary(context, position, operator, left, right);
  const constant = (bits: bigint): Expression => constantNode(position, word.type, [wrapInteger(bits, basic)]);
  const mask = ((1n << BigInt(width)) - 1n) << BigInt(offset);
  const placed = operate(requireType(context, value, scalarType(basic)), Operator.ShiftLeft, uint(position, offset));
  return operate(
    operate(word, Operator.BitAnd, constant(~mask)),
    Operator.BitOr,
    operate(placed, Operator.BitAnd, constant(mask)),
  );
}

/** Undefined if `left` is no bitfield. */
export function assignBitfield(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression | undefined {
  const read = context.bitfieldReads.get(left);
  if (read === undefined) return undefined;
  const steps = new Steps(position);
  const word = steps.stablePlace(read.word);
  const current = word.kind === NodeKind.Member ? readBitfield(context, position, word.base, read.field) : left;
  const value = steps.stable(
    operator === Operator.Assign ? right : checkBinary(context, position, operator, current, right),
  );
  steps.add(store(position, word, withBitfield(context, position, word, read.field, value)));
  return steps.yielding(current);
}

/** The bitfields in a member of a struct; none if it is an ordinary one. */
export function bitfieldsIn(context: Context, type: Type, index: number): Bitfield[] {
  const bitfields = type.kind === TypeKind.Struct ? context.structs.get(type)?.bitfields : undefined;
  return bitfields?.size ? [...bitfields.values()].filter((each) => each.index === index) : [];
}
