// Typing and building operators: GLSL 4.60, 5.9. Each builder gives undefined when the operands do not suit.

import type { Position } from "../source/sources.ts";
import { assignNode, binaryNode, conditionalNode, unaryNode } from "../tree/build.ts";
import { type Expression, NodeKind } from "../tree/nodes.ts";
import { isComparison, isShift, isStep, Operator } from "../tree/operators.ts";
import { Basic, carriesPrecision, isComputable, isEncoded, isFloating, isIntegral } from "../types/basic.ts";
import { isCooperativeMatrix, isLongVector, sameShape } from "../types/extended.ts";
import { isSpecConstant } from "../types/qualifier.ts";
import { isNumeric, sameType } from "../types/queries.ts";
import { BOOL, matrixType, type NumericType, type Type, TypeKind, VOID, vectorType } from "../types/type.ts";
import {
  foldedInto,
  inheritNonUniform,
  isConstant,
  markSpecConstant,
  specializes,
  temporaryFrom,
} from "./constness.ts";
import { type ConversionRules, commonBasic, convertBasic, convertImplicitly } from "./conversions.ts";
import { acceptsExtendedUnary, extendedProduct, extendedResult } from "./extended-operators.ts";
import { foldBinary } from "./fold.ts";
import { foldUnaryScalar } from "./fold-scalars.ts";
import { sharePrecision } from "./precision.ts";

export function buildUnary(position: Position, operator: Operator, operand: Expression): Expression | undefined {
  const { type } = operand;
  const suits = isNumeric(type) ? acceptsUnary(operator, type) : acceptsExtendedUnary(operator, type);
  return suits ? finishUnary(position, operator, operand) : undefined;
}

/** For an operand that is known to suit. */
export function finishUnary(position: Position, operator: Operator, operand: Expression): Expression {
  const { type } = operand;
  const node = unaryNode(position, type, operator, operand);
  node.precision = operand.precision;
  if (operand.kind === NodeKind.Constant && !isStep(operator)) {
    return foldedInto(
      node,
      operand.value.map((scalar) => foldUnaryScalar(operator, type.basic, scalar)),
    );
  }
  node.qualifier = temporaryFrom(operand.qualifier);
  if (isSpecConstant(operand.qualifier) && !isFloating(type.basic) && !isStep(operator)) markSpecConstant(node);
  inheritNonUniform(node, operand);
  return node;
}

function acceptsUnary(operator: Operator, type: NumericType): boolean {
  if (operator === Operator.LogicalNot) return type === BOOL;
  return operator === Operator.Complement ? isIntegral(type.basic) : isComputable(type.basic);
}

export function buildBinary(
  rules: ConversionRules,
  position: Position,
  written: Operator,
  first: Expression,
  second: Expression,
): Expression | undefined {
  let left = first;
  let right = second;
  if (left.type.basic !== right.type.basic && !isShift(written)) {
    const basic = commonBasic(rules, left.type.basic, right.type.basic);
    if (basic === undefined || isStrict(left.type) || isStrict(right.type)) return undefined;
    left = convertBasic(left, basic);
    right = convertBasic(right, basic);
  }
  const operator = written === Operator.Multiply ? multiplication(left.type, right.type) : written;
  const type = resultType(operator, left.type, right.type);
  return type && finishBinary(position, type, operator, left, right);
}

/** Whether the other operand of an operator must have its basic type. */
function isStrict(type: Type): boolean {
  return isEncoded(type.basic) || isCooperativeMatrix(type);
}

/** For operands that are known to suit, and to give this type. */
export function finishBinary(
  position: Position,
  type: Type,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression {
  const node = binaryNode(position, type, operator, left, right);
  if (!isShift(operator)) sharePrecision(node, left, right);
  else if (carriesPrecision(type.basic)) node.precision = left.precision;
  if (left.kind === NodeKind.Constant && right.kind === NodeKind.Constant) {
    node.position = left.position;
    if (type !== BOOL) node.precision = left.precision;
    return foldedInto(node, foldBinary(operator, left, right));
  }
  if ((left.qualifier.flags | right.qualifier.flags) !== 0) {
    if (specializes(left, right) && !isFloating(left.type.basic)) markSpecConstant(node);
    inheritNonUniform(node, left);
    inheritNonUniform(node, right);
  }
  return node;
}

/** `left = right`, or `left op= right`. Whether `left` can be assigned to is the caller's to check. */
export function buildAssignment(
  rules: ConversionRules,
  position: Position,
  written: Operator,
  left: Expression,
  value: Expression,
): Expression | undefined {
  const { type } = left;
  if (type === VOID || type.basic === Basic.Block) return undefined;
  let right: Expression | undefined = value;
  let operator = written;
  if (written === Operator.Assign) {
    if (value.type !== type) right = convertImplicitly(rules, value, type);
    if (right === undefined) return undefined;
  } else {
    if (value.type.basic !== type.basic && !isShift(written)) {
      if (!rules.converts(value.type.basic, type.basic) || isStrict(type)) return undefined;
      right = convertBasic(value, type.basic);
    }
    if (written === Operator.Multiply) operator = multiplication(type, right.type);
    const result = resultType(operator, type, right.type);
    if (result !== type && !(result && isLongVector(result) && sameShape(result, type))) return undefined;
  }
  const node = assignNode(position, type, operator, left, right);
  // Built-in functions give a precision even to types that have none, and glslang's tree passes that on for vectors.
  if (type.kind === TypeKind.Vector) node.precision = right.precision;
  sharePrecision(node, left, right);
  return node;
}

/** Which product `*` means for these operands. */
function multiplication(left: Type, right: Type): Operator {
  const first = left.kind;
  const second = right.kind;
  if (first === TypeKind.Extended || second === TypeKind.Extended) return extendedProduct(left, right);
  if (first === TypeKind.Matrix) {
    if (second === TypeKind.Matrix) return Operator.MatrixTimesMatrix;
    return second === TypeKind.Vector ? Operator.MatrixTimesVector : Operator.MatrixTimesScalar;
  }
  if (second === TypeKind.Matrix)
    return first === TypeKind.Vector ? Operator.VectorTimesMatrix : Operator.MatrixTimesScalar;
  return first === second ? Operator.Multiply : Operator.VectorTimesScalar;
}

/** The operands have one basic type already, unless the operator is a shift. */
function resultType(operator: Operator, left: Type, right: Type): Type | undefined {
  // Nearly every operation is the plain arithmetic of scalars and vectors.
  const isPlain =
    (operator <= Operator.Divide || operator === Operator.VectorTimesScalar) &&
    left.kind <= TypeKind.Vector &&
    right.kind <= TypeKind.Vector;
  if (isPlain && isComputable(left.basic)) return componentwiseType(left, right);
  if (operator === Operator.Equal || operator === Operator.NotEqual) {
    if (isStrict(left) || left.basic >= Basic.Tensor) return undefined;
    return left !== VOID && left.basic !== Basic.Block && sameType(left, right) ? BOOL : undefined;
  }
  if (!isNumeric(left) || !isNumeric(right)) return extendedResult(operator, left, right);
  if (operator >= Operator.LogicalAnd) return left === BOOL && right === BOOL ? BOOL : undefined;
  if (!isComputable(left.basic)) return undefined;
  if (isComparison(operator)) return left === right && left.kind === TypeKind.Scalar ? BOOL : undefined;
  switch (operator) {
    case Operator.MatrixTimesMatrix:
      return left.columns === right.size ? matrixType(left.basic, right.columns, left.size) : undefined;
    case Operator.MatrixTimesVector:
      return left.columns === right.size ? vectorType(left.basic, left.size) : undefined;
    case Operator.VectorTimesMatrix:
      return left.size === right.size ? vectorType(left.basic, right.columns) : undefined;
    case Operator.ShiftLeft:
    case Operator.ShiftRight: {
      const fits = right.kind === TypeKind.Scalar || right.size === left.size;
      return fits && isIntegral(left.basic) && isIntegral(right.basic) ? left : undefined;
    }
    case Operator.Remainder:
    case Operator.Modulo:
    case Operator.BitAnd:
    case Operator.BitOr:
    case Operator.BitXor:
      return isIntegral(left.basic) ? componentwiseType(left, right) : undefined;
    default:
      return componentwiseType(left, right);
  }
}

function componentwiseType(left: Type, right: Type): Type | undefined {
  if (left === right || right.kind === TypeKind.Scalar) return left;
  return left.kind === TypeKind.Scalar ? right : undefined;
}

/** `condition ? first : second` */
export function buildConditional(
  rules: ConversionRules,
  position: Position,
  condition: Expression,
  first: Expression,
  second: Expression,
): Expression | undefined {
  const basic = commonBasic(rules, first.type.basic, second.type.basic);
  if (basic === undefined) return undefined;
  const whenTrue = convertBasic(first, basic);
  const whenFalse = convertBasic(second, basic);
  if (!sameType(whenTrue.type, whenFalse.type)) return undefined;
  if (
    condition.kind === NodeKind.Constant &&
    whenTrue.kind === NodeKind.Constant &&
    whenFalse.kind === NodeKind.Constant
  ) {
    return condition.value[0] ? whenTrue : whenFalse;
  }
  const node = conditionalNode(position, whenTrue.type, condition, whenTrue, whenFalse);
  node.qualifier = temporaryFrom(whenTrue.qualifier);
  node.precision = Math.max(whenTrue.precision, whenFalse.precision);
  if (isConstant(condition) && isConstant(whenTrue) && isConstant(whenFalse)) markSpecConstant(node);
  return node;
}

/** Never a constant, whatever its operands are. */
export function buildComma(position: Position, left: Expression, right: Expression): Expression {
  const node = binaryNode(position, right.type, Operator.Comma, left, right);
  node.qualifier = temporaryFrom(right.qualifier);
  node.precision = right.precision;
  return node;
}
