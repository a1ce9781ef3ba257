// Checking assignments, `++` and `--`. What they write to may be no variable at all: a texel, or several variables.

import { convertBasic } from "../../semantics/conversions.ts";
import { buildUnary } from "../../semantics/operators.ts";
import { sharePrecision } from "../../semantics/precision.ts";
import type { Position } from "../../source/sources.ts";
import { assignNode } from "../../tree/build.ts";
import { type Expression, NodeKind } from "../../tree/nodes.ts";
import { isShift, Operator, operators } from "../../tree/operators.ts";
import { Basic, isIntegral } from "../../types/basic.ts";
import { Flag, Memory, Storage, withFlags } from "../../types/qualifier.ts";
import { containsOpaque, isNumeric } from "../../types/queries.ts";
import { TypeKind, VOID } from "../../types/type.ts";
import { Steps } from "../lower/build.ts";
import { copyParts, isFlattened } from "../lower/copies.ts";
import { assignMatrixSwizzle } from "../lower/matrices.ts";
import { assignTexel, stepTexel, texelWrittenBy } from "../lower/texel-stores.ts";
import type { Context } from "./context.ts";
import { convertTo, isSingle, quotedType, reportMismatch, reshape } from "./conversions.ts";
import { checkBinary, isBitwise, product, reportOperands } from "./operators.ts";

/** An assignment that the source has, or that stands for writing an `out` argument. */
export function checkAssignment(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression {
  if (!requireAssignable(context, position, left)) return left;
  const texel = texelWrittenBy(left);
  if (texel !== undefined) return assignTexel(context, position, operator, texel, left, right);
  return assign(context, position, operator, left, right);
}

/** Does not ask whether `left` may be written. */
export function assign(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  value: Expression,
): Expression {
  if (containsOpaque(left.type)) context.module.needsLegalization = true;
  if (context.matrixSwizzles.has(left)) return assignMatrixSwizzle(context, position, operator, left, value);
  if (operator !== Operator.Assign) return assignResult(context, position, operator, left, value);
  const right = left.type === VOID ? undefined : convertTo(context, value, left);
  if (right === undefined) {
    reportMismatch(context, position, left, value);
    return left;
  }
  if (isFlattened(context, left) || isFlattened(context, right)) return copyParts(context, position, left, right);
  return assignment(position, operator, left, right);
}

function assignment(position: Position, operator: Operator, left: Expression, right: Expression): Expression {
  const node = assignNode(position, left.type, operator, left, right);
  sharePrecision(node, left, right);
  node.qualifier = withFlags(node.qualifier, left.qualifier.flags & Flag.Precise);
  return node;
}

/** `left op= value` */
function assignResult(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  value: Expression,
): Expression {
  const { type } = left;
  if (type.basic === Basic.Bool) return assignThroughOperator(context, position, operator, left, value);
  const converted = isShift(operator) && isIntegral(value.type.basic) ? value : convertBasic(value, type.basic);
  const right = isSingle(converted.type) ? converted : reshape(converted, left);
  const fits = isSingle(right.type) || (right.type.size === type.size && right.type.columns === type.columns);
  if (!isNumeric(type) || !fits || (isBitwise(operator) && !isIntegral(type.basic))) {
    reportOperands(context, position, `${operators[operator].spelling}=`, left, value);
    return left;
  }
  return assignment(
    position,
    operator === Operator.Multiply && (right.type.kind === TypeKind.Scalar || type.kind === TypeKind.Matrix)
      ? product(left, right)
      : operator,
    left,
    right,
  );
}

/** SPIR-V has no arithmetic on bools, so this is `left = left op value`. */
function assignThroughOperator(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  value: Expression,
): Expression {
  const steps = new Steps(position);
  const target = steps.stablePlace(left);
  return steps.yielding(
    assign(context, position, Operator.Assign, target, checkBinary(context, position, operator, target, value)),
  );
}

export function checkStep(context: Context, position: Position, operator: Operator, operand: Expression): Expression {
  if (!requireAssignable(context, position, operand)) return operand;
  const texel = texelWrittenBy(operand);
  const node = context.matrixSwizzles.has(operand) ? undefined : buildUnary(position, operator, operand);
  if (node !== undefined) return texel === undefined ? node : stepTexel(position, operator, texel, operand);
  context.diagnostics.error(
    position,
    "bad-operands",
    `'${operators[operator].spelling}' cannot be applied to this ${quotedType(operand)}`,
  );
  return operand;
}

export function requireAssignable(context: Context, position: Position, target: Expression): boolean {
  const objection = objectionToWriting(context, target);
  if (objection !== undefined)
    context.diagnostics.error(position, "not-assignable", `this cannot be assigned to: ${objection}`);
  return objection === undefined;
}

function objectionToWriting(context: Context, node: Expression): string | undefined {
  if (node.kind === NodeKind.Construct && context.matrixSwizzles.has(node))
    return objectionToWriting(context, node.args[0]);
  if (node.kind === NodeKind.Swizzle && new Set(node.components).size < node.components.length)
    return "the swizzle repeats a component";
  if (node.kind === NodeKind.Intrinsic && node.intrinsic.name === "imageLoad") return undefined;
  if ("base" in node) return objectionToWriting(context, node.base);
  if (node.kind === NodeKind.Constant) return "it is constant";
  if (node.kind !== NodeKind.Variable) return "it is not a variable, nor a texel of an 'RW' texture";
  const { storage, memory } = node.qualifier;
  if (storage === Storage.Const || storage === Storage.ReadOnly) return "it is constant";
  if (storage === Storage.Uniform && !containsOpaque(node.type)) return "it is a uniform";
  return memory & Memory.ReadOnly ? "the buffer is read-only" : undefined;
}
