// What a node changes by itself, apart from what its children do.

import { NOTHING } from "../lists.ts";
import { isOutputParameter } from "../types/qualifier.ts";
import { type Expression, type Node, NodeKind } from "./nodes.ts";
import { isStep } from "./operators.ts";

/** The targets of an assignment, a step or a call. Which arguments an intrinsic writes is the caller's to say. */
export function writtenBy(node: Node): readonly Expression[] {
  if (node.kind === NodeKind.Assign) return [node.left];
  if (node.kind === NodeKind.Unary && isStep(node.operator)) return [node.operand];
  if (node.kind !== NodeKind.Call) return NOTHING;
  return node.args.filter((_, i) => isOutputParameter(node.callee.parameters[i].qualifier));
}

/** Whether it is an assignment, a step, or a call of a user's function, which is not looked into. */
export function mayHaveEffect(node: Node): boolean {
  if (node.kind === NodeKind.Unary) return isStep(node.operator);
  return node.kind === NodeKind.Assign || node.kind === NodeKind.Call;
}
