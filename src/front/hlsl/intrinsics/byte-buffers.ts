// `Load<T>` and `Store<T>` of byte address buffers, which are arrays of words. A value lies there as C would pack it.

import { constructFromParts } from "../../../core/semantics/construct.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import { constructNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, traits } from "../../../core/types/basic.ts";
import { isRowMajor, memberOffsets } from "../../../core/types/memory-layout.ts";
import { contains, elementCount, elementType, isUnsizedArray } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { BOOL, scalarType, TypeKind, UINT, vectorType } from "../../../core/types/type.ts";
import type { MethodCall } from "../check/calls.ts";
import { convertTo, errorValue, quotedType, reportMismatch, requireType } from "../check/conversions.ts";
import { plainType } from "../check/declared.ts";
import { requireFillable } from "../check/initializers.ts";
import { checkBinary, checkUnary } from "../check/operators.ts";
import { naturalExtent } from "../check/pointers.ts";
import { laidOut } from "../check/structs.ts";
import { bitCast, callIntrinsic, element, Steps, store, uint } from "../lower/build.ts";
import { foldedPart } from "../lower/copies.ts";
import { bufferElement } from "./buffer-methods.ts";

/** Where a part of a value is, in bytes from the address. */
interface Span {
  readonly type: Type;
  readonly offset: number;
  /** In the tree's terms, for the matrices within it. */
  readonly isByRows: boolean;
  /** From one component of a vector to the next, if they are apart. */
  readonly step?: number;
}

function partsOf({ type, offset, isByRows, step }: Span): Span[] {
  if (type.kind === TypeKind.Struct) {
    return memberOffsets(type.members, "scalar", isByRows).map((start, i) => {
      const member = type.members[i];
      return { type: member.type, offset: offset + start, isByRows: isRowMajor(member, isByRows) };
    });
  }
  const bytes = traits[type.basic].bits / 8 || 4;
  const part = elementType(type);
  const isAcross = type.kind === TypeKind.Matrix && isByRows;
  const stride = step ?? (isAcross ? bytes : naturalExtent(part).size);
  return Array.from({ length: elementCount(type) }, (_, i) => ({
    type: part,
    offset: offset + i * stride,
    isByRows,
    step: isAcross ? bytes * type.columns : undefined,
  }));
}

class ByteAccess {
  readonly steps: Steps;
  private readonly buffer: Expression;
  private readonly address: Expression;

  constructor(private readonly call: MethodCall) {
    const { context, position, object, args } = call;
    this.steps = new Steps(position);
    this.buffer = this.steps.stablePlace(object);
    this.address = this.steps.save("@address", requireType(context, args[0], UINT));
  }

  read(span: Span): Expression {
    const { context, position } = this.call;
    const { type, offset } = span;
    if (type.kind !== TypeKind.Scalar)
      return constructFromParts(
        position,
        type,
        partsOf(span).map((part) => this.read(part)),
      );
    const { bits } = traits[type.basic];
    let raw = this.word(offset);
    if (bits === 64) raw = constructNode(position, vectorType(Basic.Uint, 2), [raw, this.word(offset + 4)]);
    else if (isNarrow(type))
      raw = convertBasic(this.operate(raw, Operator.ShiftRight, this.shift(offset)), unsignedLike(type));
    return type.basic === Basic.Bool ? requireType(context, raw, BOOL) : bitCast(position, raw, type);
  }

  write(span: Span, value: Expression): void {
    const { context, position } = this.call;
    const { type, offset } = span;
    if (type.kind !== TypeKind.Scalar) {
      for (const [i, part] of partsOf(span).entries()) this.write(part, foldedPart(context, position, value, i));
    } else if (traits[type.basic].bits === 64) {
      const halves = this.steps.save("@halves", bitCast(position, value, vectorType(Basic.Uint, 2)));
      for (const i of [0, 1]) this.steps.add(store(position, this.word(offset + 4 * i), element(position, halves, i)));
    } else if (isNarrow(type)) this.writeNarrow(span, value);
    else {
      const word = type.basic === Basic.Bool ? convertBasic(value, Basic.Uint) : bitCast(position, value, UINT);
      this.steps.add(store(position, this.word(offset), word));
    }
  }

  /** Another thread may be writing the rest of the word. */
  private writeNarrow({ type, offset }: Span, value: Expression): void {
    const { context, position } = this.call;
    const placed = (bits: Expression): Expression => this.operate(bits, Operator.ShiftLeft, this.shift(offset));
    const mask = checkUnary(
      context,
      position,
      Operator.Complement,
      placed(uint(position, 2 ** traits[type.basic].bits - 1)),
    );
    const bits = convertBasic(bitCast(position, value, scalarType(unsignedLike(type))), Basic.Uint);
    this.steps.add(callIntrinsic(position, UINT, "atomicAnd", [this.word(offset), mask]));
    this.steps.add(callIntrinsic(position, UINT, "atomicOr", [this.word(offset), placed(bits)]));
  }

  private word(offset: number): Expression {
    return bufferElement(this.call.position, this.buffer, this.operate(this.byte(offset), Operator.ShiftRight, 2));
  }

  private shift(offset: number): Expression {
    return this.operate(this.operate(this.byte(offset), Operator.BitAnd, 3), Operator.Multiply, 8);
  }

  private byte(offset: number): Expression {
    return offset === 0 ? this.address : this.operate(this.address, Operator.Add, offset);
  }

  private operate(left: Expression, operator: Operator, right: Expression | number): Expression {
    const { context, position } = this.call;
    return checkBinary(context, position, operator, left, typeof right === "number" ? uint(position, right) : right);
  }
}

function isNarrow({ basic }: Type): boolean {
  return basic !== Basic.Bool && traits[basic].bits < 32;
}

function unsignedLike({ basic }: Type): Basic {
  return traits[basic].bits === 8 ? Basic.Uint8 : Basic.Uint16;
}

/** A `Store` without a type has that of its value. */
export function accessTyped(call: MethodCall): Expression {
  const { context, position, name, args } = call;
  const declared = call.typeArgument ?? plainType(context.buffers.origins.get(args[1].type) ?? args[1].type);
  const { type } = declared;
  if (contains(type, (part) => part.kind > TypeKind.Struct || isUnsizedArray(part))) {
    context.diagnostics.error(position, "bad-type", `${quotedType(declared)} cannot be kept in a byte address buffer`);
    return errorValue(position);
  }
  requireFillable(context, position, type);
  const isByRows =
    (declared.qualifier.layout.matrixOrder ??
      (context.options.matrixOrder === "row_major" ? "column_major" : "row_major")) === "row_major";
  const access = new ByteAccess(call);
  const { steps } = access;
  const span = { type: laidOut(context, type), offset: 0, isByRows };
  if (name === "Load") return steps.yielding(access.read(span));
  const value = convertTo(context, args[1], declared);
  if (value === undefined) reportMismatch(context, position, declared, args[1]);
  else access.write(span, steps.save("@value", value));
  return steps.finish();
}
