// Assignments to what the typed tree can write to: variables and their parts, flattened or not.

import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { sharePrecision } from "../../../../core/semantics/precision.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { assignNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { isShift, Operator } from "../../../../core/tree/operators.ts";
import { Basic, isFloating, isIntegral, traits } from "../../../../core/types/basic.ts";
import { Flag, withFlags } from "../../../../core/types/qualifier.ts";
import { containsBasic, containsOpaque, isNumeric } from "../../../../core/types/queries.ts";
import { HIT_OBJECT_NV, TypeKind } from "../../../../core/types/type.ts";
import { isSingle } from "../../program/numerics.ts";
import { Steps } from "./build.ts";
import { convertTo, reportMismatch, reshape } from "./conversions.ts";
import { withCounterAssigned } from "./counters.ts";
import { copyParts, isFlattened } from "./flattened.ts";
import { applyBinary, product } from "./operators.ts";
import type { Lowering } from "./state.ts";

/** `left = value`, or `left op= value`. */
export function assign(
  context: Lowering,
  position: Position,
  operator: Operator,
  left: Expression,
  value: Expression,
): Expression {
  const { type } = left;
  if (operator !== Operator.Assign) return assignResult(context, position, operator, left, value);
  if (type === HIT_OBJECT_NV) {
    const make = context.unplaced.get(value);
    context.unplaced.delete(value);
    if (make !== undefined) return make(left);
    context.errorWhenReached(position, "unsupported", "a hit object cannot be copied");
  }
  const right = convertTo(context, value, left);
  if (right === undefined) {
    reportMismatch(context, position, left, value);
    return left;
  }
  if (isNumeric(type)) return assignment(position, operator, left, right);
  if (containsOpaque(type) || containsBasic(type, Basic.Block)) context.needsLegalization = true;
  if (isFlattened(context, left) || isFlattened(context, right)) return copyParts(context, position, left, right);
  const node = assignment(position, operator, left, right);
  return context.buffers.hasCounter(type) ? withCounterAssigned(context, position, node, left, right) : node;
}

function assignment(position: Position, operator: Operator, left: Expression, right: Expression): Expression {
  const node = assignNode(position, left.type, operator, left, right);
  sharePrecision(node, left, right);
  node.qualifier = withFlags(node.qualifier, left.qualifier.flags & Flag.Precise);
  return node;
}

function assignResult(
  context: Lowering,
  position: Position,
  operator: Operator,
  left: Expression,
  value: Expression,
): Expression {
  const { type } = left;
  const { quirks } = context;
  // `i *= 0.5` multiplies as floats do, and a count is masked.
  const isWider =
    value.type.basic > type.basic &&
    (isFloating(value.type.basic) || traits[value.type.basic].bits > traits[type.basic].bits);
  if (
    type.basic === Basic.Bool ||
    (isShift(operator) ? !quirks.leavesShiftsUnmasked : isWider && !quirks.narrowsCompoundOperands)
  ) {
    const steps = new Steps(position);
    const target = steps.stablePlace(left);
    return steps.yielding(
      assign(context, position, Operator.Assign, target, applyBinary(context, position, operator, target, value)),
    );
  }
  const converted = isShift(operator) && isIntegral(value.type.basic) ? value : convertBasic(value, type.basic);
  const right = isSingle(converted.type) ? converted : reshape(converted, left);
  const isScaling =
    operator === Operator.Multiply && (right.type.kind === TypeKind.Scalar || type.kind === TypeKind.Matrix);
  return assignment(position, isScaling ? product(left, right) : operator, left, right);
}
