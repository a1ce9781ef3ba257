// Reading and writing the bitfields in a word.

import { convertBasic } from "../../../../core/semantics/conversions.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { constantNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { traits } from "../../../../core/types/basic.ts";
import { wrapInteger } from "../../../../core/types/constant.ts";
import { scalarType, type Type } from "../../../../core/types/type.ts";
import { uint } from "./build.ts";
import { toType } from "./conversions.ts";
import { applyBinary } from "./operators.ts";
import type { Bitfield, Lowering } from "./state.ts";

export function readBitfield(
  context: Lowering,
  position: Position,
  word: Expression,
  { type, offset, width }: Bitfield,
): Expression {
  const { bits } = traits[type.basic];
  const shifted = (value: Expression, operator: Operator, count: number): Expression =>
    applyBinary(context, position, operator, value, uint(position, count));
  // What lies beyond the bits of its own type comes down first.
  const skipped = offset + width > bits ? offset : 0;
  const own = convertBasic(skipped > 0 ? shifted(word, Operator.ShiftRight, skipped) : word, type.basic);
  // Going up to the top and back down extends the sign, if there is one.
  return shifted(
    shifted(own, Operator.ShiftLeft, bits - (offset - skipped) - width),
    Operator.ShiftRight,
    bits - width,
  );
}

/** The word with the value in the field's place. */
export function withBitfield(
  context: Lowering,
  position: Position,
  word: Expression,
  { offset, width }: Bitfield,
  value: Expression,
): Expression {
  const { basic } = word.type;
  const operate = (left: Expression, operator: Operator, right: Expression): Expression =>
    applyBinary(context, position, operator, left, right);
  const constant = (bits: bigint): Expression => constantNode(position, word.type, [wrapInteger(bits, basic)]);
  const mask = ((1n << BigInt(width)) - 1n) << BigInt(offset);
  const placed = operate(toType(context, value, scalarType(basic)), Operator.ShiftLeft, uint(position, offset));
  return operate(
    operate(word, Operator.BitAnd, constant(~mask)),
    Operator.BitOr,
    operate(placed, Operator.BitAnd, constant(mask)),
  );
}

/** Those in a member of a struct. Undefined if it is an ordinary one. */
export function bitfieldsIn(
  { structs, buffers }: Lowering,
  type: Type,
  index: number,
): readonly Bitfield[] | undefined {
  return structs.get(buffers.origins.get(type) ?? type)?.bitfields?.[index];
}
