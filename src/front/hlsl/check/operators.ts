// Checking operators. All of them work by component, `*` of two matrices and the comparisons too.

import { isConstant, markSpecConstant } from "../../../core/semantics/constness.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import { buildComma, buildUnary, finishBinary, finishUnary } from "../../../core/semantics/operators.ts";
import type { Position } from "../../../core/source/sources.ts";
import { conditionalNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { isComparison, isShift, Operator, operators } from "../../../core/tree/operators.ts";
import { Basic, isIntegral, traits } from "../../../core/types/basic.ts";
import { isNumeric } from "../../../core/types/queries.ts";
import { BOOL, type NumericType, TypeKind, VOID, vectorType, withBasic } from "../../../core/types/type.ts";
import { callIntrinsic, int } from "../lower/build.ts";
import { byColumn } from "../lower/matrices.ts";
import { callOperator } from "./calls.ts";
import type { Context } from "./context.ts";
import { higherBasic, isSameObject, isSingle, loneComponent, quotedType, reshape, unifyShapes } from "./conversions.ts";
import { pointerOperation } from "./pointers.ts";

/** Any but `++` and `--`. */
export function checkUnary(context: Context, position: Position, operator: Operator, operand: Expression): Expression {
  const { type } = operand;
  const call = callOperator(context, position, operators[operator].spelling, [operand]);
  if (call !== undefined) return call;
  if (operator === Operator.LogicalNot && isNumeric(type)) {
    return finishUnary(position, operator, convertBasic(operand, Basic.Bool));
  }
  const node = buildUnary(position, operator, type.basic === Basic.Bool ? convertBasic(operand, Basic.Int) : operand);
  if (node !== undefined) return node;
  context.diagnostics.error(
    position,
    "bad-operands",
    `'${operators[operator].spelling}' cannot be applied to ${quotedType(operand)}`,
  );
  return operand;
}

export function checkBinary(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression {
  if (operator === Operator.Comma) return buildComma(position, left, right);
  const node =
    callOperator(context, position, operators[operator].spelling, [left, right]) ??
    pointerOperation(context, position, operator, left, right) ??
    tryBinary(position, operator, left, isShift(operator) ? shiftCount(context, left, right) : right);
  if (node === undefined) reportOperands(context, position, operators[operator].spelling, left, right);
  return node ?? left;
}

/** HLSL heeds only the low bits of a count, where SPIR-V leaves a shift past the width undefined. glslang forgets. */
function shiftCount({ module }: Context, { type }: Expression, count: Expression): Expression {
  if (module.quirks.keepsIllegalForms || !isIntegral(count.type.basic)) return count;
  const mask = convertBasic(int(count.position, traits[type.basic].bits - 1), count.type.basic);
  return tryBinary(count.position, Operator.BitAnd, count, mask) ?? count;
}

export function reportOperands(
  { diagnostics }: Context,
  position: Position,
  spelling: string,
  left: Expression,
  right: Expression,
): void {
  diagnostics.error(
    position,
    "bad-operands",
    `'${spelling}' cannot be applied to ${quotedType(left)} and ${quotedType(right)}`,
  );
}

function isEquality(operator: Operator): boolean {
  return operator === Operator.Equal || operator === Operator.NotEqual;
}

function isLogical(operator: Operator): boolean {
  return operator >= Operator.LogicalAnd && operator <= Operator.LogicalXor;
}

export function isBitwise(operator: Operator): boolean {
  return operator >= Operator.ShiftLeft && operator <= Operator.BitXor;
}

/** Undefined when the operands do not suit. */
export function tryBinary(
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

/** Both sides are evaluated, and a vector of conditions picks by component. */
export function checkConditional(
  context: Context,
  position: Position,
  test: Expression,
  first: Expression,
  second: Expression,
): Expression {
  if (!isNumeric(test.type) || test.type.kind === TypeKind.Matrix) {
    context.diagnostics.error(position, "type-mismatch", `${quotedType(test)} cannot be a condition`);
    return second;
  }
  const condition = convertBasic(test, Basic.Bool);
  const basic = higherBasic(first.type.basic, second.type.basic);
  const sides = [convertBasic(first, basic), convertBasic(second, basic)];
  const isByComponent = !isSingle(test.type);
  const [whenTrue, whenFalse] = isByComponent
    ? sides.map((side) => reshape(side, { type: test.type }))
    : unifyShapes(sides[0], sides[1]);
  const { type } = whenTrue;
  if (!isSameObject(type, whenFalse.type) || (isByComponent && type.size !== test.type.size)) {
    reportOperands(context, position, "?:", first, second);
    return second;
  }
  if (isByComponent) return callIntrinsic(position, type, "mix", [whenFalse, whenTrue, condition]);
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

/** The condition of a statement. */
export function requireCondition(context: Context, node: Expression): Expression {
  if (node.type.size !== 1 || node.type.columns > 1) {
    context.diagnostics.error(node.position, "type-mismatch", `a condition must be a scalar, not ${quotedType(node)}`);
  }
  return asBool(node);
}

/** As in glslang, a vector of one becomes a scalar on the way. */
function asBool(node: Expression): Expression {
  const converted = convertBasic(node, Basic.Bool);
  if (converted !== node && converted.kind === NodeKind.Unary && isSingle(node.type)) converted.type = BOOL;
  return converted;
}
