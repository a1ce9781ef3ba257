// How many turns each loop takes, which is found by running as much of it as is constant.

import type { Context } from "../check/context.ts";
import { type Expr, Form } from "../program/code.ts";
import type { VariableDecl } from "../program/declarations.ts";
import { Kind } from "../program/terms.ts";
import { mapOperands } from "./operands.ts";
import { folded } from "./simplify.ts";
import { Action, allSteps, blocksOf, type IfStep, type LoopStep, type Step, storedIn, targetsOf } from "./steps.ts";

export interface Turns {
  readonly most: number;
  /** Whether it always takes just so many. */
  readonly isExact: boolean;
}

/** A loop that runs for longer needs `[MaxIters]`. */
const MOST_TURNS = 1 << 16;
/** How many steps are run for one function. */
const BUDGET = 1 << 23;

type Known = Map<VariableDecl, Expr>;

export function turnsOfLoops(cx: Context, steps: readonly Step[]): ReadonlyMap<LoopStep, Turns | undefined> {
  const counter = new TurnCounter(cx);
  counter.visit(steps, new Map());
  const turns = new Map<LoopStep, Turns | undefined>();
  for (const loop of allSteps(steps)) {
    if (loop.kind !== Action.Loop) continue;
    const given = loop.bound === undefined ? undefined : { most: loop.bound, isExact: false };
    turns.set(loop, counter.settled.get(loop) ?? counter.observed.get(loop) ?? given);
  }
  return turns;
}

class TurnCounter {
  /** What holds whichever turn the loops around it are in. */
  readonly settled = new Map<LoopStep, Turns>();
  /** What was seen in all the turns of the loops around it. */
  readonly observed = new Map<LoopStep, Turns | undefined>();
  private readonly stored = new Map<Step, readonly VariableDecl[]>();
  private budget = BUDGET;

  constructor(private readonly cx: Context) {}

  /** Goes through each loop's body once, with only what no turn changes. */
  visit(steps: readonly Step[], known: Known): void {
    for (const step of steps) {
      if (step.kind === Action.If) this.#branch(step, known, (block, own) => this.visit(block, own));
      else if (step.kind !== Action.Loop) this.#execute(step, known);
      else {
        const before = new Map(known);
        this.#forget(step, known);
        this.visit(step.body, new Map(known));
        const inner = allSteps(step.body).filter((each) => each.kind === Action.Loop);
        const earlier = inner.map((each) => this.observed.get(each));
        for (const each of inner) this.observed.delete(each);
        const turns = this.#count(step, before);
        if (turns !== undefined) this.settled.set(step, turns);
        // Some of the turns say nothing of the rest.
        else for (const [i, each] of inner.entries()) this.observed.set(each, earlier[i]);
      }
    }
  }

  /** Undefined if it is not seen to end. */
  #count(loop: LoopStep, known: Known): Turns | undefined {
    let isExact = true;
    for (let most = 0; most <= MOST_TURNS && this.budget > 0; most++) {
      const flag = loop.flag ? this.#truthOf(loop.flag, known) : true;
      this.#run(loop.test, known);
      const condition = this.#truthOf(loop.condition, known);
      if (flag === false || condition === false) return { most, isExact };
      if (condition === undefined || (flag === undefined && loop.condition.kind === Form.Constant)) break;
      isExact &&= flag === true;
      this.#run(loop.body, known);
    }
    return undefined;
  }

  #run(steps: readonly Step[], known: Known): void {
    this.budget -= steps.length + 1;
    for (const step of steps) {
      if (step.kind === Action.If) this.#branch(step, known, (block, own) => this.#run(block, own));
      else if (step.kind !== Action.Loop) this.#execute(step, known);
      else {
        if (!this.settled.has(step)) this.#observe(step, known);
        this.#forget(step, known);
      }
    }
  }

  #observe(loop: LoopStep, known: Known): void {
    const { observed } = this;
    const earlier = observed.has(loop) ? observed.get(loop)?.most : 0;
    const turns = earlier === undefined ? undefined : this.#count(loop, new Map(known));
    observed.set(loop, turns && { most: Math.max(earlier ?? 0, turns.most), isExact: false });
    if (turns === undefined)
      for (const each of allSteps(loop.body)) if (each.kind === Action.Loop) observed.set(each, undefined);
  }

  #branch(step: IfStep, known: Known, follow: (block: readonly Step[], known: Known) => void): void {
    const truth = this.#truthOf(step.condition, known);
    if (truth !== undefined) {
      follow(truth ? step.whenTrue : step.whenFalse, known);
      return;
    }
    for (const block of blocksOf(step)) follow(block, new Map(known));
    this.#forget(step, known);
  }

  #execute(step: Step, known: Known): void {
    const isWhole = step.kind === Action.Let || (step.kind === Action.Store && step.place.kind === Form.Variable);
    const value = isWhole && step.value.type.kind === Kind.Scalar ? this.#valueOf(step.value, known) : undefined;
    for (const each of targetsOf(step)) {
      if (value === undefined) known.delete(each);
      else known.set(each, value);
    }
  }

  #forget(step: Step, known: Known): void {
    const stored = this.stored.get(step) ?? storedIn([step]);
    this.stored.set(step, stored);
    for (const each of stored) known.delete(each);
  }

  #valueOf(node: Expr, known: Known): Expr | undefined {
    if (node.kind === Form.Variable) return known.get(node.variable);
    const value = folded(
      this.cx,
      mapOperands(node, (each) => this.#valueOf(each, known) ?? each),
    );
    return value.kind === Form.Constant ? value : undefined;
  }

  #truthOf(node: Expr, known: Known): boolean | undefined {
    const value = this.#valueOf(node, known);
    return value?.kind === Form.Constant ? Boolean(value.value[0]) : undefined;
  }
}
