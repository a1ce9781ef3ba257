// How the backward sweep gets the values of the forward one.
//
// A value that is computed once is still there. One that is computed in each turn of a loop is computed again if that
// takes no more memory than it would itself. Otherwise it is stored in an array, its tape, with an element for each turn.

import { Limit } from "../../../core/source/limits.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { isIntegral } from "../../../core/types/basic.ts";
import type { Context } from "../check/context.ts";
import { scalarCountOf } from "../check/sizes.ts";
import { hasResource } from "../check/types.ts";
import {
  binaryExpr,
  convertExpr,
  type Expr,
  Form,
  indexExpr,
  intExpr,
  type VariableExpr,
  variableExpr,
} from "../program/code.ts";
import type { VariableDecl } from "../program/declarations.ts";
import { INT_TY, Kind, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { type Turns, turnsOfLoops } from "./bounds.ts";
import type { Builder } from "./builder.ts";
import { mapVariables, variablesIn } from "./operands.ts";
import {
  Action,
  blocksOf,
  Effect,
  effectOf,
  inputsOf,
  isPath,
  type LoopStep,
  localOf,
  type Step,
  type StoreStep,
  targetsOf,
} from "./steps.ts";

interface Definition {
  readonly step: Step;
  readonly block: readonly Step[];
  /** Those around it, the outermost first. */
  readonly loops: readonly LoopStep[];
  readonly order: number;
}

/** What counts the turns of a loop that is run backward. */
export interface Counters {
  readonly turns: Turns;
  readonly forward: Expr;
  readonly backward: Expr;
  /** How many turns it took. */
  readonly total: Expr;
}

/** How many operations deep the cost of computing a value again is looked into. */
const LOOKAHEAD = 8;

export class Checkpoints {
  private readonly cx: Context;
  private readonly places = new Map<Step, Definition>();
  private readonly definitions = new Map<VariableDecl, Definition>();
  private readonly stores = new Map<VariableDecl, StoreStep[]>();
  private readonly turns: ReadonlyMap<LoopStep, Turns | undefined>;
  private readonly counters = new Map<LoopStep, Counters>();
  /** By value, what stands for it in the backward sweep. */
  private readonly copies = new Map<VariableDecl, VariableExpr>();
  private readonly tapes = new Map<VariableDecl, Expr>();

  constructor(
    private readonly builder: Builder,
    private readonly steps: readonly Step[],
  ) {
    this.cx = builder.cx;
    this.turns = turnsOfLoops(builder.cx, steps);
    this.#survey(steps, NONE);
  }

  #survey(block: readonly Step[], loops: readonly LoopStep[]): void {
    for (const step of block) {
      const definition = { step, block, loops, order: this.places.size };
      this.places.set(step, definition);
      for (const each of targetsOf(step)) {
        if (step.kind !== Action.Store) this.definitions.set(each, definition);
        else if (!this.stores.get(each)?.push(step)) this.stores.set(each, [step]);
      }
      for (const inner of blocksOf(step)) this.#survey(inner, step.kind === Action.Loop ? [...loops, step] : loops);
    }
  }

  #placeOf(step: Step): Definition {
    return this.places.get(step) as Definition;
  }

  /** The block that defines a value. An input is defined by the outermost. */
  blockOf(value: VariableDecl): readonly Step[] {
    return this.definitions.get(value)?.block ?? this.steps;
  }

  countersOf(loop: LoopStep): Counters {
    const known = this.counters.get(loop);
    if (known !== undefined) return known;
    const { builder } = this;
    const { position } = loop;
    const turns =
      this.turns.get(loop) ??
      this.cx.diagnostics.fatal(
        position,
        "unbounded-loop",
        "'bwd_diff' needs to know how many times this loop can run",
        {
          hint: "write '[MaxIters(count)]' before it",
        },
      );
    const total = turns.isExact ? intExpr(position, turns.most) : builder.newValue(position, INT_TY);
    if (total.kind === Form.Variable) this.definitions.set(total.variable, this.#placeOf(loop));
    const [forward, backward] = ["turn", "undoneTurn"].map((name) => builder.newLocal(position, name, INT_TY));
    const counters = { turns, forward, backward, total };
    this.counters.set(loop, counters);
    return counters;
  }

  /** The same code, for the backward sweep. */
  recall(node: Expr): Expr {
    return mapVariables(node, (variable) => {
      if (this.#isAtHand(variable)) return undefined;
      const copy = this.copies.get(variable) ?? this.builder.newValue(variable.position, variable.type);
      this.copies.set(variable, copy);
      return copy;
    });
  }

  /** A resource cannot be carried out of a branch, since it must be clear which one it is. */
  #isAtHand(variable: VariableDecl): boolean {
    const definition = this.definitions.get(variable);
    if (definition === undefined || definition.block === this.steps) return true;
    return (
      definition.loops.length === 0 && !(hasResource(this.cx.checker, variable.type) && this.#canRecompute(definition))
    );
  }

  /** The steps that bring back the values of a block, once all that need them are known. */
  restore(block: readonly Step[]): Step[] {
    const restored: Step[] = [];
    for (const step of block.toReversed()) {
      const total = step.kind === Action.Loop ? this.counters.get(step)?.total : undefined;
      for (const value of total ? variablesIn(total) : targetsOf(step)) {
        const copy = this.copies.get(value);
        if (copy !== undefined) restored.push(this.#restoration(value, copy.variable, this.#placeOf(step)));
      }
    }
    return restored.reverse();
  }

  #restoration(value: VariableDecl, target: VariableDecl, definition: Definition): Step {
    const { step, loops } = definition;
    const counted = this.#fromTurn(definition);
    if (counted !== undefined) return { kind: Action.Let, target, value: this.recall(counted) };
    if (this.#canRecompute(definition) && this.#costOfOperands(step, LOOKAHEAD) <= this.#costOfStoring(value, step)) {
      if (step.kind === Action.Let) return { ...step, target, value: this.recall(step.value) };
      if (step.kind === Action.Call)
        return { ...step, result: target, args: step.args.map((each) => each && this.recall(each)), twins: undefined };
    }
    const tape = this.#newTape(value, loops);
    this.tapes.set(value, tape);
    return { kind: Action.Let, target, value: this.#elementOf(tape, loops, "backward") };
  }

  #canRecompute({ step, loops, order }: Definition): boolean {
    if (step.kind === Action.Call) {
      const isRepeatable =
        step.preference === "recompute"
          ? step.effect <= Effect.Reads
          : step.isCheap === true && step.effect === Effect.None;
      return isRepeatable && step.outputs.every((each) => each === undefined);
    }
    if (step.kind !== Action.Let || effectOf(step) !== Effect.None) return false;
    const local = localOf(step.value);
    const last = local && this.stores.get(local)?.at(-1);
    return last === undefined || this.#placeOf(last).order < (loops.length > 0 ? this.#placeOf(loops[0]).order : order);
  }

  /** In scalars for each turn. What the source prefers outweighs that. */
  #costOfStoring({ type }: VariableDecl, step: Step): number {
    const preference = step.kind === Action.Let || step.kind === Action.Call ? step.preference : undefined;
    if (hasResource(this.cx.checker, type) || preference === "recompute") return Infinity;
    return preference === "store" && !(step.kind === Action.Let && isPath(step.value))
      ? -1
      : scalarCountOf(this.cx, type);
  }

  #costOfOperands(step: Step, depth: number): number {
    const operands = step.kind === Action.Call ? step.args.filter((each) => each !== undefined) : inputsOf(step);
    let cost = 0;
    for (const each of new Set(operands.flatMap((node) => variablesIn(node)))) {
      const definition = this.definitions.get(each);
      if (definition === undefined || this.#isAtHand(each) || this.copies.has(each) || this.#fromTurn(definition))
        continue;
      const stored = this.#costOfStoring(each, definition.step);
      const isChoice = depth > 0 && stored >= 0 && this.#canRecompute(definition);
      cost += isChoice
        ? Math.min(stored, this.#costOfOperands(definition.step, depth - 1))
        : scalarCountOf(this.cx, each.type);
    }
    return cost;
  }

  /** For the load of an integer that each turn moves by one amount: its value, from the number of the turn. */
  #fromTurn({ step, loops, order }: Definition): Expr | undefined {
    if (step.kind !== Action.Let || step.value.kind !== Form.Variable) return undefined;
    const { position, type, variable } = step.value;
    if (type.kind !== Kind.Scalar || !isIntegral(type.head.basic)) return undefined;
    const stores = this.stores.get(variable) ?? NONE;
    const index = stores.findIndex((each) => this.#placeOf(each).order > order);
    const [first, move, next] = [stores[index - 1], stores[index], stores[index + 1]].map(
      (each) => each && this.#placeOf(each),
    );
    const loop = move?.loops.at(-1);
    if (loop === undefined || move.block !== loop.body || !loops.includes(loop) || next?.loops.includes(loop))
      return undefined;
    if (first?.block !== this.#placeOf(loop).block) return undefined;
    const sum = this.#valueOf(stores[index].value);
    if (sum?.kind !== Form.Binary || sum.right.kind !== Form.Constant || sum.operator > Operator.Subtract)
      return undefined;
    const old = sum.left.kind === Form.Variable ? this.definitions.get(sum.left.variable) : undefined;
    if (old?.block !== loop.body || old.step.kind !== Action.Let || localOf(old.step.value) !== variable)
      return undefined;
    const distance = binaryExpr(
      position,
      type,
      Operator.Multiply,
      convertExpr(this.countersOf(loop).backward, type),
      sum.right,
    );
    return binaryExpr(position, type, sum.operator, stores[index - 1].value, distance);
  }

  #valueOf(operand: Expr): Expr | undefined {
    const step = operand.kind === Form.Variable ? this.definitions.get(operand.variable)?.step : undefined;
    return step?.kind === Action.Let ? step.value : undefined;
  }

  #newTape({ position, type }: VariableDecl, loops: readonly LoopStep[]): Expr {
    const { cx } = this;
    if (hasResource(cx.checker, type))
      cx.diagnostics.fatal(
        position,
        "unsupported",
        "'bwd_diff' cannot keep a resource that changes from one turn of a loop to the next",
      );
    const lengths = loops.map((each) => Math.max(this.countersOf(each).turns.most, 1));
    if (lengths.reduce((a, b) => a * b, scalarCountOf(cx, type)) > Limit.FilledComponents)
      cx.diagnostics.fatal(
        loops[0].position,
        "limit",
        `'bwd_diff' would have to store more than ${Limit.FilledComponents} numbers for one value of this loop`,
      );
    const whole = lengths.reduceRight(
      (element: Ty, length) => cx.terms.array(element, cx.terms.constant(length)),
      type,
    );
    return this.builder.newLocal(position, "tape", whole);
  }

  #elementOf(tape: Expr, loops: readonly LoopStep[], sweep: "forward" | "backward"): Expr {
    return loops.reduce(
      (array, loop) => indexExpr(tape.position, array.type.args[0], array, this.countersOf(loop)[sweep]),
      tape,
    );
  }

  /** The steps, with what counts their turns and fills the tapes. */
  forwardSweep(block = this.steps): Step[] {
    const { builder } = this;
    return builder.block(() => {
      for (const step of block) {
        const counters = step.kind === Action.Loop ? this.counters.get(step) : undefined;
        if (step.kind === Action.If)
          builder.steps.push({
            ...step,
            whenTrue: this.forwardSweep(step.whenTrue),
            whenFalse: this.forwardSweep(step.whenFalse),
          });
        else if (step.kind === Action.Loop && counters !== undefined) this.#countedLoop(step, counters);
        else builder.steps.push(step.kind === Action.Loop ? { ...step, bound: this.turns.get(step)?.most } : step);
        for (const value of counters ? variablesIn(counters.total) : targetsOf(step)) {
          const tape = this.tapes.get(value);
          if (tape !== undefined)
            builder.store(
              this.#elementOf(tape, this.#placeOf(step).loops, "forward"),
              variableExpr(value.position, value),
            );
        }
      }
    });
  }

  #countedLoop(loop: LoopStep, { forward, total, turns }: Counters): void {
    const { builder } = this;
    const { position } = loop;
    const count = builder.block(() =>
      builder.store(forward, binaryExpr(position, INT_TY, Operator.Add, forward, intExpr(position, 1))),
    );
    builder.store(forward, intExpr(position, 0));
    builder.steps.push({ ...loop, body: [...this.forwardSweep(loop.body), ...count], bound: turns.most });
    if (total.kind === Form.Variable) builder.steps.push({ kind: Action.Let, target: total.variable, value: forward });
  }
}
