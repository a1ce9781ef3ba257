// Checking operators. After an error each gives a stand-in, so that checking can go on.

import {
  buildAssignment,
  buildBinary,
  buildComma,
  buildConditional,
  buildUnary,
} from "../../../core/semantics/operators.ts";
import type { Position } from "../../../core/source/sources.ts";
import { constantNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { isComparison, isStep, Operator, spellings } from "../../../core/tree/operators.ts";
import {
  contains,
  containsArray,
  containsSpecializedLength,
  isNumeric,
  isUnsizedArray,
} from "../../../core/types/queries.ts";
import { BOOL, TypeKind } from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import type { Context } from "./context.ts";
import { requireArithmetic } from "./narrow-types.ts";
import { buildAddressArithmetic, buildAddressStep } from "./references.ts";
import { holdsHandle, quotedType, requireAssignable, requireReadable } from "./values.ts";

export function checkUnary(context: Context, position: Position, operator: Operator, operand: Expression): Expression {
  if (isStep(operator)) requireAssignable(context, position, operand);
  if (operator === Operator.Complement) context.dialect.require(position, features.integerOperators, "'~'");
  requireReadable(context, position, operand);
  requireArithmetic(context, position, operand.type, "an operator");
  const node = buildUnary(position, operator, operand);
  if (node !== undefined) return node;
  const message = `'${spellings[operator]}' cannot be applied to ${quotedType(operand)}`;
  context.diagnostics.error(position, "bad-operands", message);
  return operand;
}

export function checkBinary(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression {
  const { type } = left;
  if (operator >= Operator.Remainder) requireOperator(context, position, operator);
  if (type.kind > TypeKind.Matrix && isComparison(operator)) checkWholeValue(context, position, left, "compared");
  requireReadable(context, position, left);
  requireReadable(context, position, right);
  requireArithmetic(context, position, type, "an operator");
  if (right.type !== type) requireArithmetic(context, position, right.type, "an operator");
  const node =
    type.kind === TypeKind.Reference || right.type.kind === TypeKind.Reference
      ? buildAddressArithmetic(context, position, operator, left, right)
      : buildBinary(context.conversions, position, operator, left, right);
  if (node !== undefined) return node;
  reportOperands(context, position, spellings[operator], left, right);
  return operator >= Operator.Equal ? constantNode(position, BOOL, [0]) : left;
}

export function checkAssignment(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression {
  requireOperator(context, position, operator);
  if (!isNumeric(left.type)) checkWholeValue(context, position, left, "assigned");
  requireAssignable(context, position, left);
  requireReadable(context, position, right);
  const node =
    left.type.kind === TypeKind.Reference && operator !== Operator.Assign
      ? buildAddressStep(context, position, operator, left, right)
      : buildAssignment(context.conversions, position, operator, left, right);
  if (node !== undefined) return node;
  if (operator === Operator.Assign) {
    context.diagnostics.error(position, "type-mismatch", `cannot assign ${quotedType(right)} to ${quotedType(left)}`);
  } else {
    reportOperands(context, position, `${spellings[operator]}=`, left, right);
  }
  return left;
}

export function checkConditional(
  context: Context,
  position: Position,
  condition: Expression,
  whenTrue: Expression,
  whenFalse: Expression,
): Expression {
  for (const operand of [condition, whenTrue, whenFalse]) requireReadable(context, position, operand);
  const isNoValue =
    holdsHandle(context, whenTrue.type) || (context.dialect.makesSpirv && contains(whenTrue.type, isUnsizedArray));
  const node = isNoValue ? undefined : buildConditional(context.conversions, position, condition, whenTrue, whenFalse);
  if (node !== undefined) return node;
  reportOperands(context, position, "?:", whenTrue, whenFalse);
  return whenFalse;
}

export function checkComma(context: Context, position: Position, left: Expression, right: Expression): Expression {
  checkNotSamplerConstructor(context, position, right);
  const { isWebGl, version } = context.dialect;
  // Only GLSL ES 1.00 counts it among the constant expressions.
  const folds = isWebGl && version === 100 && left.kind === NodeKind.Constant && right.kind === NodeKind.Constant;
  return folds ? right : buildComma(position, left, right);
}

/** A texture and a sampler may be combined only in the argument of a built-in function. */
export function checkNotSamplerConstructor(
  { diagnostics, dialect }: Context,
  position: Position,
  node: Expression,
): void {
  if (node.kind === NodeKind.Construct && node.type.kind === TypeKind.Sampler && dialect.isVulkan) {
    diagnostics.error(position, "opaque-use", "a sampler must be constructed in the call that samples it");
  }
}

function requireOperator({ dialect }: Context, position: Position, operator: Operator): void {
  if (operator >= Operator.Remainder && operator <= Operator.BitXor) {
    dialect.require(position, features.integerOperators, `'${spellings[operator]}'`);
  }
}

/** The limits on treating an array, struct or handle as one value. */
function checkWholeValue(context: Context, position: Position, node: Expression, verb: string): void {
  const { dialect, diagnostics } = context;
  const { type } = node;
  const refuse = (reason: string): void =>
    diagnostics.error(position, "bad-operands", `${quotedType(node)} cannot be ${verb} as a whole: it ${reason}`);
  if (containsArray(type)) {
    dialect.require(position, features.arrayObjects, `an array that is ${verb} as a whole`);
  }
  requireArithmetic(context, position, type, `an array or struct that is ${verb} as a whole`);
  if (holdsHandle(context, type)) refuse("is or holds a sampler, an image or an atomic counter");
  else if (containsSpecializedLength(type)) refuse("has a length that a specialization constant gives");
  else if (dialect.makesSpirv && contains(type, isUnsizedArray)) refuse("has no length");
}

function reportOperands(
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
