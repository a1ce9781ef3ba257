// Checks the binary operators, for expressions and for compound assignments.

import type { Position } from "../../../core/source/sources.ts";
import { commonScalar, withScalar } from "../model/conversions.ts";
import {
  type Binary,
  type Expression,
  ExpressionKind,
  isComparison,
  isShift,
  Operator,
  operatorText,
  Phase,
} from "../model/syntax.ts";
import {
  BOOL,
  INVALID,
  isAbstract,
  isInteger,
  isScalarOrVector,
  Kind,
  matrixType,
  Scalar,
  type Type,
  typeName,
  vectorType,
} from "../model/types.ts";
import { componentsOf } from "../model/values.ts";
import type { Checker } from "./checker.ts";
import { concretize, materialize, settle } from "./constants.ts";
import { checkValue } from "./expressions.ts";

export function checkChain(c: Checker, last: Binary): void {
  if (last.left.kind !== ExpressionKind.Binary) {
    checkValue(c, last.left);
    checkRest(c, last);
    return;
  }
  const chain: Binary[] = [];
  let first: Expression = last;
  for (; first.kind === ExpressionKind.Binary; first = first.left) chain.push(first);
  checkValue(c, first);
  for (let i = chain.length - 1; i >= 0; i--) checkRest(c, chain[i]);
}

/** Once the left side is checked. */
function checkRest(c: Checker, node: Binary): void {
  const { operator, left, right } = node;
  const { isSkipped } = c;
  if (operator >= Operator.LogicalAnd && left.value === Number(operator === Operator.LogicalOr)) c.isSkipped = true;
  checkValue(c, right);
  c.isSkipped = isSkipped;
  const type = checkOperation(c, node.position, operator, left, right);
  if (type !== INVALID) settle(c, node, type, Math.max(left.phase, right.phase));
}

/** Converts two checked operands, and gives the type of the result. */
export function checkOperation(
  c: Checker,
  at: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Type {
  const a = left.type;
  const b = right.type;
  if (a === INVALID || b === INVALID) return INVALID;
  if (isShift(operator)) return checkShift(c, at, operator, left, right);
  const scalar = a.kind > Kind.Matrix || b.kind > Kind.Matrix ? Scalar.None : commonScalar(a.scalar, b.scalar);
  const type = takes(operator, scalar) ? resultOf(operator, withScalar(a, scalar), withScalar(b, scalar)) : undefined;
  if (type === undefined) return refuse(c, at, operator, left, right);
  if (!materialize(c, left, withScalar(a, scalar)) || !materialize(c, right, withScalar(b, scalar))) return INVALID;
  const divides = operator === Operator.Divide || operator === Operator.Remainder;
  if (divides && isInteger(scalar) && left.phase !== Phase.Const && someComponent(c, right, (x) => x === 0)) {
    return c.errorIn(right, "bad-operands", "division by zero");
  }
  return type;
}

/** Whether it is a constant that is evaluated, with a component that passes the test. */
export function someComponent(c: Checker, { value }: Expression, test: (x: number, index: number) => boolean): boolean {
  return value !== undefined && !c.isSkipped && componentsOf(value).some((x, i) => test(Number(x), i));
}

function takes(operator: Operator, scalar: Scalar): boolean {
  if (operator >= Operator.LogicalAnd) return scalar === Scalar.Bool;
  if (operator === Operator.Equal || operator === Operator.NotEqual) return scalar !== Scalar.None;
  if (operator === Operator.And || operator === Operator.Or) return scalar === Scalar.Bool || isInteger(scalar);
  return operator === Operator.Xor ? isInteger(scalar) : scalar > Scalar.Bool;
}

/** For operands of one scalar type. Undefined if their shapes do not go together. */
function resultOf(operator: Operator, a: Type, b: Type): Type | undefined {
  if (a.kind === Kind.Matrix || b.kind === Kind.Matrix) {
    if (operator === Operator.Multiply) return productOf(a, b);
    return a === b && (operator === Operator.Add || operator === Operator.Subtract) ? a : undefined;
  }
  if (a !== b) {
    if (operator > Operator.Subtract) return undefined;
    return a.kind === Kind.Scalar ? b : b.kind === Kind.Scalar ? a : undefined;
  }
  if (operator >= Operator.LogicalAnd) return a === BOOL ? a : undefined;
  return isComparison(operator) ? vectorType(Scalar.Bool, a.count) : a;
}

function productOf(a: Type, b: Type): Type | undefined {
  if (a.kind === Kind.Scalar || b.kind === Kind.Scalar) return a.kind === Kind.Scalar ? b : a;
  if (b.kind === Kind.Vector) return a.count === b.count ? a.element : undefined;
  if (a.count !== b.element.count) return undefined;
  return a.kind === Kind.Vector ? vectorType(a.scalar, b.count) : matrixType(a.scalar, b.count, a.element.count);
}

function checkShift(c: Checker, at: Position, operator: Operator, left: Expression, right: Expression): Type {
  const [a, b] = [left.type, right.type];
  const isCount = isScalarOrVector(b) && b.count === a.count && commonScalar(b.scalar, Scalar.U32) === Scalar.U32;
  if (!isScalarOrVector(a) || !isInteger(a.scalar) || !isCount) return refuse(c, at, operator, left, right);
  if (!materialize(c, right, withScalar(b, Scalar.U32))) return INVALID;
  if (right.phase !== Phase.Const) return concretize(c, left);
  if (isAbstract(a.scalar) || !someComponent(c, right, (bits) => bits >= 32)) return a;
  return c.errorIn(right, "bad-operands", "a shift must be by fewer than the 32 bits of the value");
}

function refuse(c: Checker, at: Position, operator: Operator, left: Expression, right: Expression): Type {
  const [a, b] = [left.type, right.type];
  const message = `'${operatorText(operator)}' cannot be applied to '${typeName(a)}' and '${typeName(b)}'`;
  c.diagnostics.error(at, "bad-operands", message, {
    start: left.start,
    end: right.end,
    hint: hintFor(operator, a, b),
  });
  return INVALID;
}

function hintFor(operator: Operator, a: Type, b: Type): string | undefined {
  if (!isScalarOrVector(a) || !isScalarOrVector(b)) return undefined;
  if (isShift(operator)) return "the left side must be of integers, and the right side as many of 'u32'";
  if (operator >= Operator.LogicalAnd) return a.scalar === Scalar.Bool ? "vectors take '&' and '|'" : undefined;
  if (commonScalar(a.scalar, b.scalar) === Scalar.None) return "both sides must have one scalar type, so convert one";
  return a.count !== b.count && (a.count === 1 || b.count === 1) ? "make a vector of the scalar" : undefined;
}
