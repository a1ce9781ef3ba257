// From steps back to checked code, which can be lowered or be differentiated again.

import type { Position } from "../../../core/source/sources.ts";
import { Operator } from "../../../core/tree/operators.ts";
import {
  assignExpr,
  binaryExpr,
  blockStmt,
  type Expr,
  Form,
  ifStmt,
  intExpr,
  intrinsicExpr,
  isExpr,
  type Stmt,
  sequenceExpr,
  variableExpr,
} from "../program/code.ts";
import type { VariableDecl } from "../program/declarations.ts";
import { BOOL_TY, isExistential } from "../program/terms.ts";
import { coerce } from "../specialize/calls.ts";
import type { Rewriter } from "../specialize/rewriter.ts";
import { mapOperands, withOperands } from "./operands.ts";
import { Action, type CallStep, type Step } from "./steps.ts";

export function statementsOf(rewriter: Rewriter, steps: readonly Step[]): Stmt[] {
  return steps.flatMap((step) => statementOf(rewriter, step));
}

/** Values of interfaces are packed and unpacked by calls. */
export function codeOf(rewriter: Rewriter, given: Expr): Expr {
  const node = mapOperands(given, (each) => codeOf(rewriter, each));
  const isPacking = node.kind === Form.Convert && (isExistential(node.type) || isExistential(node.operand.type));
  return isPacking ? coerce(rewriter, node.operand, node.type) : node;
}

function statementOf(rewriter: Rewriter, step: Step): Stmt | Stmt[] {
  const block = (position: Position, steps: readonly Step[]): Stmt | undefined =>
    steps.length === 0 ? undefined : blockStmt(position, statementsOf(rewriter, steps));
  switch (step.kind) {
    case Action.Let:
      return setting(step.target, codeOf(rewriter, step.value));
    case Action.Store:
      return assignExpr(step.position, step.place, codeOf(rewriter, step.value));
    case Action.Call:
      return callOf(rewriter, step);
    case Action.If: {
      const { condition, whenTrue, whenFalse, hint } = step;
      const { position } = condition;
      return ifStmt(position, condition, block(position, whenTrue), block(position, whenFalse), hint);
    }
    default: {
      const { position, flag, hints } = step;
      const test = sequenceExpr(position, statementsOf(rewriter, step.test), step.condition);
      const isAlwaysMet = test.kind === Form.Constant && Boolean(test.value[0]);
      const condition =
        flag === undefined ? test : isAlwaysMet ? flag : binaryExpr(position, BOOL_TY, Operator.LogicalAnd, flag, test);
      const bound = step.bound === undefined ? undefined : intExpr(position, step.bound);
      const body = block(position, step.body);
      return {
        kind: Form.Loop,
        position,
        word: "while",
        start: undefined,
        condition,
        step: undefined,
        body,
        hints,
        bound,
      };
    }
  }
}

function setting(target: VariableDecl, value: Expr): Expr {
  return assignExpr(value.position, variableExpr(value.position, target), value);
}

function callOf(rewriter: Rewriter, { position, node, args, outputs, result, treatment }: CallStep): Stmt[] {
  const statements: Stmt[] = [];
  const operands = outputs.map((output, i) => {
    const argument = args[i] && codeOf(rewriter, args[i]);
    if (output === undefined) return argument as Expr;
    if (argument !== undefined) statements.push(setting(output, argument));
    return variableExpr(position, output);
  });
  const call = withOperands(node, operands);
  if (!isExpr(call)) return [call];
  const value = treatment === "stopped" ? intrinsicExpr(position, call.type, "no_diff", [call]) : call;
  return [...statements, result ? setting(result, value) : value];
}
