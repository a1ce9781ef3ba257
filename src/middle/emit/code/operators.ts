// Unary and binary operators on values.

import type { ByDomain } from "../../../core/intrinsics/intrinsic.ts";
import { Operator, spellings } from "../../../core/tree/operators.ts";
import { type Basic, Domain, isFloating, traits } from "../../../core/types/basic.ts";
import { Contents, isAggregate, type SpirvType } from "../../../spirv/builder/types.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { Marks, mark, markPrecision } from "../state/marks.ts";
import { byColumn, extract, widen, widenTo } from "./composites.ts";
import { adapt, partCount } from "./copies.ts";

function each(float: Op, signed: Op, unsigned = signed): ByDomain<Op> {
  return { float, signed, unsigned };
}

const opcodes: Readonly<Partial<Record<Operator, ByDomain<Op>>>> = {
  [Operator.Negate]: each(Op.FNegate, Op.SNegate),
  [Operator.LogicalNot]: Op.LogicalNot,
  [Operator.Complement]: Op.Not,
  [Operator.Add]: each(Op.FAdd, Op.IAdd),
  [Operator.Subtract]: each(Op.FSub, Op.ISub),
  [Operator.Multiply]: each(Op.FMul, Op.IMul),
  [Operator.Divide]: each(Op.FDiv, Op.SDiv, Op.UDiv),
  [Operator.Remainder]: each(Op.FRem, Op.SRem, Op.UMod),
  [Operator.Modulo]: each(Op.FMod, Op.SMod, Op.UMod),
  [Operator.ShiftLeft]: Op.ShiftLeftLogical,
  [Operator.ShiftRight]: { signed: Op.ShiftRightArithmetic, unsigned: Op.ShiftRightLogical },
  [Operator.BitAnd]: Op.BitwiseAnd,
  [Operator.BitOr]: Op.BitwiseOr,
  [Operator.BitXor]: Op.BitwiseXor,
  [Operator.VectorTimesScalar]: each(Op.FMul, Op.IMul),
  [Operator.MatrixTimesScalar]: Op.MatrixTimesScalar,
  [Operator.VectorTimesMatrix]: Op.VectorTimesMatrix,
  [Operator.MatrixTimesVector]: Op.MatrixTimesVector,
  [Operator.MatrixTimesMatrix]: Op.MatrixTimesMatrix,
  [Operator.Less]: each(Op.FOrdLessThan, Op.SLessThan, Op.ULessThan),
  [Operator.Greater]: each(Op.FOrdGreaterThan, Op.SGreaterThan, Op.UGreaterThan),
  [Operator.LessOrEqual]: each(Op.FOrdLessThanEqual, Op.SLessThanEqual, Op.ULessThanEqual),
  [Operator.GreaterOrEqual]: each(Op.FOrdGreaterThanEqual, Op.SGreaterThanEqual, Op.UGreaterThanEqual),
  [Operator.LogicalAnd]: Op.LogicalAnd,
  [Operator.LogicalOr]: Op.LogicalOr,
  [Operator.LogicalXor]: Op.LogicalNotEqual,
};

/** The instruction for operands of a basic type. */
export function forDomain<Code extends number>(choices: ByDomain<Code> | undefined, basic: Basic): Code | undefined {
  if (typeof choices !== "object") return choices;
  switch (traits[basic].domain) {
    case Domain.Float:
      return choices.float;
    case Domain.Signed:
      return choices.signed;
    case Domain.Unsigned:
      return choices.unsigned;
    default:
      return choices.bool;
  }
}

function opcodeOf(e: Emitter, operator: Operator, basic: Basic): Op {
  const isFloored = operator === Operator.Remainder && e.module.quirks.floorsRemainders;
  return (
    forDomain(opcodes[isFloored ? Operator.Modulo : operator], basic) ??
    e.unsupported(`SPIR-V has no '${spellings[operator]}' for '${traits[basic].name}'`)
  );
}

export function unaryOperation(
  e: Emitter,
  operator: Operator,
  basic: Basic,
  type: SpirvType,
  operand: Id,
  marks: Marks,
): Id {
  return applyUnary(e, opcodeOf(e, operator, basic), type, operand, marks);
}

/** SPIR-V has no unary operation on a matrix, so that goes by column. */
function applyUnary(e: Emitter, op: Op, type: SpirvType, operand: Id, marks: Marks): Id {
  if (!type.isMatrix) return mark(e, e.code.unary(op, type, operand), marks);
  return byColumn(e, type, marks, (i) => applyUnary(e, op, type.element, extract(e, operand, i), marks));
}

/** `basic` is that of the left operand, and `type` that of the result. */
export function binaryOperation(
  e: Emitter,
  operator: Operator,
  basic: Basic,
  type: SpirvType,
  left: Id,
  right: Id,
  marks: Marks,
): Id {
  if (operator === Operator.Equal || operator === Operator.NotEqual) {
    return compare(e, operator === Operator.Equal, left, right, marks);
  }
  const op = opcodeOf(e, operator, basic);
  switch (operator) {
    case Operator.VectorTimesScalar:
      if (type.element !== type && isFloating(basic)) return scale(e, Op.VectorTimesScalar, type, left, right, marks);
      // glslang puts a cooperative vector of integers first too.
      if (type.op === Op.TypeVectorIdEXT && e.typeOf(left) !== type)
        return binaryOperation(e, operator, basic, type, right, left, marks);
      break;
    case Operator.MatrixTimesScalar:
      if (type.op !== Op.TypeArray) return scale(e, op, type, left, right, marks);
      return matrixOperation(e, opcodeOf(e, Operator.Multiply, basic), type, left, right, marks);
    case Operator.VectorTimesMatrix:
    case Operator.MatrixTimesVector:
    case Operator.MatrixTimesMatrix:
      if (e.parts.plainMatrices && (isAggregate(e.typeOf(left)) || isAggregate(e.typeOf(right))))
        return e.parts.plainMatrices.product(e, operator, type, left, right, marks);
      return mark(e, e.code.binary(op, type, left, right), marks);
  }
  if (type.isMatrix) return matrixOperation(e, op, type, left, right, marks);
  return mark(e, e.code.binary(op, type, widenTo(e, left, type, marks), widenTo(e, right, type, marks)), marks);
}

/** The instruction wants the scalar second. */
function scale(e: Emitter, op: Op, type: SpirvType, left: Id, right: Id, marks: Marks): Id {
  const isInOrder = e.typeOf(left) === type;
  return mark(e, e.code.binary(op, type, isInOrder ? left : right, isInOrder ? right : left), marks);
}

/** An operation by component, on two matrices or on a matrix and a scalar. */
function matrixOperation(e: Emitter, op: Op, type: SpirvType, left: Id, right: Id, marks: Marks): Id {
  const { code } = e;
  const [isLeftWhole, isRightWhole] = [e.typeOf(left) === type, e.typeOf(right) === type];
  if (op === Op.FDiv && !isRightWhole && type.op === Op.TypeMatrix) {
    const scalar = e.typeOf(right);
    const reciprocal = code.binary(Op.FDiv, scalar, e.constants.scalar(scalar, 1), right);
    return scale(e, Op.MatrixTimesScalar, type, left, reciprocal, marks);
  }
  const column = type.element;
  const filled = isLeftWhole && isRightWhole ? NO_ID : widen(e, isLeftWhole ? right : left, column.count, marks);
  return byColumn(e, type, marks, (i) => {
    const operands = [isLeftWhole ? extract(e, left, i) : filled, isRightWhole ? extract(e, right, i) : filled];
    return mark(e, code.value(op, column, operands), marks);
  });
}

/** Whether two values of any type are equal in every part, or differ in any. */
function compare(e: Emitter, isEqual: boolean, left: Id, right: Id, marks: Marks): Id {
  const { code } = e;
  const bool = e.types.bool();
  const type = e.typeOf(left);
  if (isAggregate(type) || type.isMatrix) {
    let result = NO_ID;
    for (let i = 0, count = partCount(e, type); i < count; i++) {
      const part = compare(e, isEqual, extract(e, left, i), extract(e, right, i), marks);
      const join = isEqual ? Op.LogicalAnd : Op.LogicalOr;
      result = i === 0 ? part : markPrecision(e, code.binary(join, bool, result, part), marks);
    }
    return result;
  }
  // The types differ where only one of two structs is from a buffer, and this part is a bool.
  const isMixed = ((type.contents ^ e.typeOf(right).contents) & Contents.Bool) !== 0;
  const common = isMixed ? e.types.shapedLike(type, bool) : type;
  const operands = isMixed ? [adapt(e, left, common), adapt(e, right, common)] : [left, right];
  const own = common.element === bool ? Marks.None : marks;
  const byComponent = markPrecision(
    e,
    code.value(equality(common, isEqual), e.types.shapedLike(type, bool), operands),
    own,
  );
  return type.element === type
    ? byComponent
    : markPrecision(e, code.unary(isEqual ? Op.All : Op.Any, bool, byComponent), own);
}

function equality({ element: { op } }: SpirvType, isEqual: boolean): Op {
  if (op === Op.TypeFloat) return isEqual ? Op.FOrdEqual : Op.FUnordNotEqual;
  if (op === Op.TypeBool) return isEqual ? Op.LogicalEqual : Op.LogicalNotEqual;
  return isEqual ? Op.IEqual : Op.INotEqual;
}
