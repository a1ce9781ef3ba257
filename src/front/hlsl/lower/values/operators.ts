// Operators on values of the typed tree. All of them work by component, `*` of two matrices and the comparisons too.

import { isConstant, markSpecConstant } from "../../../../core/semantics/constness.ts";
import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { buildComma, finishBinary, finishUnary } from "../../../../core/semantics/operators.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { conditionalNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { isComparison, isShift, Operator, spellings } from "../../../../core/tree/operators.ts";
import { Basic, isIntegral, traits } from "../../../../core/types/basic.ts";
import { isNumeric } from "../../../../core/types/queries.ts";
import { BOOL, FLOAT, type NumericType, TypeKind, VOID, vectorType, withBasic } from "../../../../core/types/type.ts";
import { higherBasic, isBitwise, isEquality, isLogical, isSingle } from "../../program/numerics.ts";
import { byColumn } from "./access.ts";
import { callIntrinsic, int } from "./build.ts";
import { isSameObject, loneComponent, quotedType, unifyShapes } from "./conversions.ts";
import { movePointer } from "./pointers.ts";
import type { Lowering } from "./state.ts";

/** Any but `++` and `--`. */
export function applyUnary(position: Position, operator: Operator, operand: Expression): Expression {
  return finishUnary(
    position,
    operator,
    operator === Operator.LogicalNot ? convertBasic(operand, Basic.Bool) : operand,
  );
}

/** Brings the operands to one type and one shape, as far as SPIR-V needs. */
export function applyBinary(
  context: Lowering,
  position: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression {
  const { type } = left;
  if (type === right.type && operator <= Operator.Divide && type.basic !== Basic.Bool)
    return finishBinary(position, type, operator, left, right);
  if (operator <= Operator.Divide && type.basic === Basic.Float && right.type.basic === Basic.Float) {
    const whole = type === FLOAT ? right.type : right.type === FLOAT ? type : undefined;
    if (whole?.kind === TypeKind.Vector && whole.size > 1)
      return finishBinary(
        position,
        whole,
        operator === Operator.Multiply ? product(left, right) : operator,
        left,
        right,
      );
  }
  if (operator === Operator.Comma) return buildComma(position, left, right);
  if (type.kind === TypeKind.Reference) return movePointer(position, operator, left, right);
  const node = tryBinary(position, operator, left, isShift(operator) ? shiftCount(context, left, right) : right);
  return (
    node ??
    context.diagnostics.fatal(
      position,
      "bad-operands",
      `'${spellings[operator]}' cannot be applied to ${quotedType(left)} and ${quotedType(right)}`,
    )
  );
}

/** HLSL heeds only the low bits of a count, where SPIR-V leaves a shift past the width undefined. */
function shiftCount({ quirks }: Lowering, { type }: Expression, count: Expression): Expression {
  if (quirks.leavesShiftsUnmasked || !isIntegral(count.type.basic)) return count;
  const mask = convertBasic(int(count.position, traits[type.basic].bits - 1), count.type.basic);
  return tryBinary(count.position, Operator.BitAnd, count, mask) ?? count;
}

/** Undefined when the operands do not suit. */
function tryBinary(
  position: Position,
  operator: Operator,
  first: Expression,
  second: Expression,
): Expression | undefined {
  if (!isNumeric(first.type) || !isNumeric(second.type)) {
    const isWhole = isEquality(operator) && first.type.kind <= TypeKind.Struct && isSameObject(first.type, second.type);
    return isWhole ? finishBinary(position, BOOL, operator, first, second) : undefined;
  }
  let [left, right] = convertOperands(operator, loneComponent(first, second), loneComponent(second, first));
  if (isBitwise(operator) && !(isIntegral(left.type.basic) && isIntegral(right.type.basic))) return undefined;
  if (!keepsScalar(operator, left, right)) [left, right] = unifyShapes(left, right);
  const shape =
    left.type.kind === TypeKind.Scalar || (isSingle(left.type) && !isSingle(right.type)) ? right.type : left.type;
  if (
    !isNumeric(shape) ||
    ![left, right].every(({ type }) => isSingle(type) || (type.size === shape.size && type.columns === shape.columns))
  ) {
    return undefined;
  }
  if (isComparison(operator)) return compare(position, operator, shape, left, right);
  if (shape.kind === TypeKind.Matrix && isLogical(operator))
    return byColumn(position, [left, right], ([a, b]) => finishBinary(position, a.type, operator, a, b));
  const type = withBasic(shape, left.type.basic);
  return finishBinary(position, type, operator === Operator.Multiply ? product(left, right) : operator, left, right);
}

function convertOperands(operator: Operator, left: Expression, right: Expression): [Expression, Expression] {
  const common = higherBasic(left.type.basic, right.type.basic);
  const convert = (operand: Expression): Expression => {
    if (isLogical(operator)) return asBool(operand);
    const basic = isShift(operator) ? operand.type.basic : common;
    const countsBools = basic === Basic.Bool && !isEquality(operator);
    return convertBasic(operand, countsBools ? Basic.Int : basic);
  };
  return [convert(left), convert(right)];
}

/** Whether a scalar operand may stay one beside a vector or matrix. */
function keepsScalar(operator: Operator, left: Expression, right: Expression): boolean {
  if (isShift(operator)) return isSingle(right.type);
  return operator <= Operator.Remainder && (isSingle(left.type) || isSingle(right.type));
}

export function product({ type: left }: Expression, { type: right }: Expression): Operator {
  if (left.kind === right.kind && left.size === right.size) return Operator.Multiply;
  return left.kind === TypeKind.Matrix || right.kind === TypeKind.Matrix
    ? Operator.MatrixTimesScalar
    : Operator.VectorTimesScalar;
}

function compare(
  position: Position,
  operator: Operator,
  shape: NumericType,
  left: Expression,
  right: Expression,
): Expression {
  if (shape.kind === TypeKind.Matrix) {
    return byColumn(position, [left, right], ([a, b]) =>
      compare(position, operator, vectorType(shape.basic, shape.size), a, b),
    );
  }
  const type = isSingle(shape) ? BOOL : withBasic(shape, Basic.Bool);
  if (type === BOOL || !isEquality(operator)) return finishBinary(position, type, operator, left, right);
  return callIntrinsic(position, type, operator === Operator.Equal ? "equal" : "notEqual", [left, right]);
}

/** The sides have one type. Where the condition has several components, it picks by component. */
export function applyConditional(
  position: Position,
  condition: Expression,
  whenTrue: Expression,
  whenFalse: Expression,
): Expression {
  const { type } = whenTrue;
  if (condition.type.kind === TypeKind.Matrix)
    return byColumn(position, [condition, whenTrue, whenFalse], ([test, a, b]) =>
      applyConditional(position, test, a, b),
    );
  if (!isSingle(condition.type)) return callIntrinsic(position, type, "mix", [whenFalse, whenTrue, condition]);
  if (
    [condition, whenTrue, whenFalse].every(({ kind }) => kind === NodeKind.Constant) &&
    condition.kind === NodeKind.Constant
  ) {
    return condition.value[0] ? whenTrue : whenFalse;
  }
  const node = conditionalNode(position, type, condition, whenTrue, whenFalse);
  node.precision = Math.max(whenTrue.precision, whenFalse.precision);
  if (type !== VOID && [condition, whenTrue, whenFalse].every(isConstant)) markSpecConstant(node);
  return node;
}

/** As in glslang, a vector of one becomes a scalar on the way. */
export function asBool(node: Expression): Expression {
  const converted = convertBasic(node, Basic.Bool);
  if (converted !== node && converted.kind === NodeKind.Unary && isSingle(node.type)) converted.type = BOOL;
  return converted;
}
