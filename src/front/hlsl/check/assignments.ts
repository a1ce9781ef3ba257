// Checking assignments, `++` and `--`. What they write to may be no variable at all: a texel, or several variables.

import { accessRoot } from "../../../core/semantics/access.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import { buildUnary } from "../../../core/semantics/operators.ts";
import { sharePrecision } from "../../../core/semantics/precision.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { assignNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { isShift, Operator, operators } from "../../../core/tree/operators.ts";
import { Basic, isFloating, isIntegral } from "../../../core/types/basic.ts";
import { Flag, Memory, Storage, withFlags } from "../../../core/types/qualifier.ts";
import { containsOpaque, isNumeric } from "../../../core/types/queries.ts";
import { TypeKind, VOID } from "../../../core/types/type.ts";
import { int, Steps } from "../lower/build.ts";
import { copyParts, isFlattened } from "../lower/copies.ts";
import { withCounterAssigned } from "../lower/counters.ts";
import { assignMatrixSwizzle } from "../lower/matrices.ts";
import { copyAcrossInterface, isRewrittenOnOutput } from "../lower/system-values.ts";
import { assignTexel, stepTexel, texelWrittenBy } from "../lower/texel-stores.ts";
import { assignBitfield } from "./bitfields.ts";
import { callOperator } from "./calls.ts";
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
  if (operator !== Operator.Assign && left.type.kind === TypeKind.Struct) {
    const call = callOperator(context, position, `${operators[operator].spelling}=`, [left, right]);
    return call ?? assignThroughOperator(context, position, operator, left, right);
  }
  if (!requireAssignable(context, position, left)) return left;
  const texel = texelWrittenBy(left);
  if (context.options.stage === Stage.Mesh && operator === Operator.Assign && isRewrittenOnOutput(context, left)) {
    const steps = new Steps(position);
    const value = steps.save("@output", convertTo(context, right, { type: left.type }) ?? right);
    for (const step of copyAcrossInterface(context, position, left, value)) steps.add(step);
    return steps.yielding(value);
  }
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
  const toBitfield = assignBitfield(context, position, operator, left, value);
  if (toBitfield !== undefined) return toBitfield;
  if (containsOpaque(left.type) || left.type.basic === Basic.Block) context.module.needsLegalization = true;
  if (context.matrixSwizzles.has(left)) return assignMatrixSwizzle(context, position, operator, left, value);
  if (operator !== Operator.Assign) return assignResult(context, position, operator, left, value);
  const right = left.type === VOID ? undefined : convertTo(context, value, left);
  if (right === undefined) {
    reportMismatch(context, position, left, value);
    return left;
  }
  if (isFlattened(context, left) || isFlattened(context, right)) return copyParts(context, position, left, right);
  const node = assignment(position, operator, left, right);
  return context.buffers.hasCounter(left.type) ? withCounterAssigned(context, position, node, left, right) : node;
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
  if (type.basic === Basic.Bool || type.kind === TypeKind.Reference)
    return assignThroughOperator(context, position, operator, left, value);
  // `i *= 0.5` multiplies as floats do. glslang makes the factor an integer first.
  const isWider = isFloating(value.type.basic) && !isFloating(type.basic);
  if (!context.module.quirks.keepsIllegalForms && (isWider || isShift(operator)))
    return assignThroughOperator(context, position, operator, left, value);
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

/** `left = left op value`, where no instruction does it in one. */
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
  if (
    context.bitfieldReads.has(operand) ||
    context.matrixSwizzles.has(operand) ||
    operand.type.kind === TypeKind.Reference
  )
    return stepByAssigning(context, position, operator, operand);
  const texel = texelWrittenBy(operand);
  const node = buildUnary(position, operator, operand);
  if (node !== undefined) return texel === undefined ? node : stepTexel(context, position, operator, texel, operand);
  context.diagnostics.error(
    position,
    "bad-operands",
    `'${operators[operator].spelling}' cannot be applied to this ${quotedType(operand)}`,
  );
  return operand;
}

function stepByAssigning(context: Context, position: Position, operator: Operator, operand: Expression): Expression {
  const isUp = operator === Operator.PreIncrement || operator === Operator.PostIncrement;
  const steps = new Steps(position);
  const isPostfix = operator === Operator.PostIncrement || operator === Operator.PostDecrement;
  const before = isPostfix ? steps.save("@before", operand) : undefined;
  const after = assign(context, position, isUp ? Operator.Add : Operator.Subtract, operand, int(position, 1));
  if (before !== undefined) steps.add(after);
  return steps.yielding(before ?? after);
}

/** Records that the method being checked changes its object, if the target is part of that. */
export function noteWrite({ function: method, mutating, bitfieldReads }: Context, target: Expression): void {
  const root = accessRoot(bitfieldReads.get(target)?.word ?? target);
  if (method !== undefined && root.kind === NodeKind.Variable && root.variable.name === "@this")
    mutating.add(method.signature);
}

export function requireAssignable(context: Context, position: Position, target: Expression): boolean {
  noteWrite(context, target);
  const objection = objectionToWriting(context, context.bitfieldReads.get(target)?.word ?? target);
  if (objection !== undefined)
    context.diagnostics.error(position, "not-assignable", `this cannot be assigned to: ${objection}`);
  return objection === undefined;
}

function objectionToWriting(context: Context, node: Expression): string | undefined {
  if (node.kind === NodeKind.Construct && context.matrixSwizzles.has(node))
    return context.matrixSwizzles.get(node)?.repeats
      ? "the swizzle repeats an element"
      : objectionToWriting(context, node.args[0]);
  if (node.kind === NodeKind.Swizzle && new Set(node.components).size < node.components.length)
    return "the swizzle repeats a component";
  if (node.kind === NodeKind.Intrinsic && node.intrinsic.name === "imageLoad") return undefined;
  if (node.kind === NodeKind.Member && node.base.type.kind === TypeKind.Reference) return undefined;
  if (node.kind === NodeKind.Member && context.buffers.traitsOf(node.base.type)) {
    return context.buffers.traitsOf(node.base.type)?.isWritable ? undefined : "the buffer is read-only";
  }
  if ("base" in node) return objectionToWriting(context, node.base);
  if (node.kind === NodeKind.Constant) return "it is constant";
  if (node.kind !== NodeKind.Variable) return "it is not a variable, nor a texel of an 'RW' texture";
  const { storage, memory } = node.qualifier;
  if (storage === Storage.Const || storage === Storage.ReadOnly) return "it is constant";
  if (storage === Storage.Uniform && !containsOpaque(node.type)) return "it is a uniform";
  if (storage === Storage.Buffer && context.buffers.traitsOf(node.type))
    return "it is a buffer that was given to the shader or function";
  return memory & Memory.ReadOnly ? "the buffer is read-only" : undefined;
}
