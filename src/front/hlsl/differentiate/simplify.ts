// Tidying the normal form, so that fewer things have derivatives and fewer are stored for the backward pass.

import { evaluate } from "../check/constants.ts";
import type { Context } from "../check/context.ts";
import { differentiabilityOf, differentialFieldOf } from "../check/differentials.ts";
import { underlyingOf } from "../check/types.ts";
import { constantExpr, type Expr, Form, type MemberExpr } from "../program/code.ts";
import type { VariableDecl } from "../program/declarations.ts";
import { NONE } from "../syntax/nodes.ts";
import { mapOperands, mapVariables, operandsIn, variablesIn } from "./operands.ts";
import {
  Action,
  allSteps,
  blocksOf,
  Effect,
  effectOf,
  type IfStep,
  inputsOf,
  type LetStep,
  localOf,
  type Step,
  storedIn,
  targetsOf,
} from "./steps.ts";

/** Gives each load the value that was last stored, where that is known, and folds what is then constant. */
export class Simplifier {
  private readonly replaced = new Map<VariableDecl, Expr>();
  private readonly aggregates = new Map<VariableDecl, readonly Expr[]>();

  constructor(private readonly cx: Context) {}

  /** `known` says what the locals hold, and is brought up to date. */
  block(steps: readonly Step[], known = new Map<VariableDecl, Expr>(), into: Step[] = []): Step[] {
    for (const step of steps) {
      if (step.kind === Action.Let) this.#definition(step, known, into);
      else if (step.kind === Action.Call)
        into.push({ ...step, args: step.args.map((each) => each && this.operand(each)) });
      else if (step.kind === Action.Store) {
        const [place, value] = [this.operand(step.place), this.operand(step.value)];
        const local = localOf(place);
        if (local !== undefined && place.kind === Form.Variable) known.set(local, value);
        else if (local !== undefined) known.delete(local);
        into.push({ ...step, place, value });
      } else if (step.kind === Action.If) this.#branch(step, known, into);
      else {
        for (const each of storedIn([step])) known.delete(each);
        const test = this.block(step.test, new Map(known));
        into.push({
          ...step,
          test,
          condition: this.operand(step.condition),
          body: this.block(step.body, new Map(known)),
        });
      }
    }
    return into;
  }

  #definition(step: LetStep, known: ReadonlyMap<VariableDecl, Expr>, into: Step[]): void {
    const local = localOf(step.value);
    const held = local && known.get(local);
    const value = this.operand(
      held ? mapVariables(step.value, (each) => (each === local ? held : undefined)) : step.value,
    );
    if (value.kind === Form.Constant || held !== undefined) this.replaced.set(step.target, value);
    else into.push({ ...step, value });
    if (value.kind === Form.Aggregate) this.aggregates.set(step.target, value.args);
  }

  #branch(step: IfStep, known: Map<VariableDecl, Expr>, into: Step[]): void {
    const condition = this.operand(step.condition);
    if (condition.kind === Form.Constant) {
      this.block(condition.value[0] ? step.whenTrue : step.whenFalse, known, into);
      return;
    }
    const [whenTrue, whenFalse] = blocksOf(step).map((each) => this.block(each, new Map(known)));
    into.push({ ...step, condition, whenTrue, whenFalse });
    for (const each of storedIn([...whenTrue, ...whenFalse])) known.delete(each);
  }

  operand(given: Expr): Expr {
    if (given.kind === Form.Variable) return this.replaced.get(given.variable) ?? given;
    const node = mapOperands(given, (each) => this.operand(each));
    return (node.kind === Form.Member && this.#fieldOfAggregate(node)) || folded(this.cx, node);
  }

  /** A field that has no derivative is not to get that of what it was made from. */
  #fieldOfAggregate({ base, index, type }: MemberExpr): Expr | undefined {
    const { cx } = this;
    const part = base.kind === Form.Variable ? this.aggregates.get(base.variable)?.[index] : undefined;
    if (part?.type !== type) return undefined;
    return differentiabilityOf(cx, type) === undefined || differentialFieldOf(cx, base.type, index) !== undefined
      ? part
      : undefined;
  }
}

/** Its value, if all its operands are constants. */
export function folded(cx: Context, node: Expr): Expr {
  const isKnown = node.kind !== Form.Constant && operandsIn(node).every(({ kind }) => kind === Form.Constant);
  const value = isKnown && underlyingOf(cx.checker, node.type).numeric ? evaluate(cx, node) : undefined;
  return value ? constantExpr(node.position, node.type, value) : node;
}

/** Drops the steps that nothing depends on. `isKept` names those that stay in any case, besides what writes to memory. */
export function prune(steps: readonly Step[], results: readonly Expr[], isKept?: (step: Step) => boolean): Step[] {
  const all = allSteps(steps);
  const parents = new Map<Step, Step>();
  const writers = new Map<VariableDecl, Step[]>();
  for (const step of all) {
    for (const inner of blocksOf(step).flat()) parents.set(inner, step);
    for (const each of targetsOf(step)) if (!writers.get(each)?.push(step)) writers.set(each, [step]);
  }
  const live = new Set(all.filter((step) => effectOf(step) === Effect.Writes || isKept?.(step)));
  const need = (node: Expr): void => {
    for (const each of variablesIn(node)) {
      for (const step of writers.get(each) ?? NONE) live.add(step);
      writers.delete(each);
    }
  };
  results.forEach(need);
  for (const step of live) {
    inputsOf(step).forEach(need);
    live.add(parents.get(step) ?? step);
  }
  const kept = (block: readonly Step[]): Step[] =>
    block
      .filter((step) => live.has(step))
      .map((step) => {
        if (step.kind === Action.If) return { ...step, whenTrue: kept(step.whenTrue), whenFalse: kept(step.whenFalse) };
        return step.kind === Action.Loop ? { ...step, test: kept(step.test), body: kept(step.body) } : step;
      });
  return kept(steps);
}
