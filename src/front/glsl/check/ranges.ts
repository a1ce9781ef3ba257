// The least and greatest value of an integer expression, where constants and the counters of plain loops decide them.

import { type Expression, NodeKind, type SequenceNode } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { INT } from "../../../core/types/type.ts";
import { writesTo } from "./loop-limits.ts";

export type Range = readonly [least: number, greatest: number];

/** Far enough from the ends of an `int` that no sum or product in a range wraps unnoticed. */
const LARGEST = 2 ** 24;
const DEEPEST = 8;

/** For `for (int i = 2; i < 8; i++)` whose body leaves `i` alone: `i`, and 2 to 7. */
export function counterRange({ statements }: SequenceNode): { counter: Variable; range: Range } | undefined {
  const [start, loop] = statements;
  if (statements.length !== 2 || loop.kind !== NodeKind.Loop || start.kind !== NodeKind.Sequence) return undefined;
  const { condition, step, body, testsFirst } = loop;
  const first = start.statements[0];
  if (!testsFirst || start.statements.length !== 1 || first.kind !== NodeKind.Assign) return undefined;
  if (first.left.kind !== NodeKind.Variable || first.type !== INT || condition?.kind !== NodeKind.Binary)
    return undefined;
  const counter = first.left.variable;
  const isCounter = (node: Expression): boolean => node.kind === NodeKind.Variable && node.variable === counter;
  const [from, to] = [first.right, condition.right].map((node) => rangeOf(node, NO_COUNTERS)?.[0]);
  const rises = step?.kind === NodeKind.Unary && isCounter(step.operand) && RISES.includes(step.operator);
  const excess = [Operator.LessOrEqual, Operator.Less].indexOf(condition.operator);
  if (from === undefined || to === undefined || !rises || excess < 0 || !isCounter(condition.left)) return undefined;
  return body !== undefined && writesTo(body, counter) ? undefined : { counter, range: [from, to - excess] };
}

const NO_COUNTERS: ReadonlyMap<Variable, Range> = new Map();
const RISES = [Operator.PreIncrement, Operator.PostIncrement];

export function rangeOf(node: Expression, counters: ReadonlyMap<Variable, Range>, depth = 0): Range | undefined {
  if (node.type !== INT || depth > DEEPEST) return undefined;
  if (node.kind === NodeKind.Variable) return counters.get(node.variable);
  if (node.kind === NodeKind.Constant) return spanning([Number(node.value[0])]);
  if (node.kind !== NodeKind.Binary) return undefined;
  const [left, right] = [node.left, node.right].map((operand) => rangeOf(operand, counters, depth + 1));
  const rule = RULES[node.operator];
  return left && right && rule && spanning(left.flatMap((x) => right.map((y) => rule(x, y))));
}

const RULES: Partial<Record<Operator, (x: number, y: number) => number>> = {
  [Operator.Add]: (x, y) => x + y,
  [Operator.Subtract]: (x, y) => x - y,
  [Operator.Multiply]: (x, y) => x * y,
};

function spanning(values: readonly number[]): Range | undefined {
  return values.every((value) => Math.abs(value) < LARGEST) ? [Math.min(...values), Math.max(...values)] : undefined;
}
