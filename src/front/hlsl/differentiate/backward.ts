// Reverse mode: the steps are run, and then undone from the last to the first. Undoing one adds to the adjoint of each
// operand, which is the derivative of the outputs by it, that operand's share in the adjoint of the result.

import { Operator } from "../../../core/tree/operators.ts";
import type { Context } from "../check/context.ts";
import { differentiabilityOfVariable, differentialFieldOf, differentialOf } from "../check/differentials.ts";
import { binaryExpr, convertExpr, type Expr, Form, intExpr } from "../program/code.ts";
import type { FunctionDecl, VariableDecl } from "../program/declarations.ts";
import { BOOL_TY, INT_TY, Kind } from "../program/terms.ts";
import { partExpr } from "../specialize/differentials.ts";
import { NONE } from "../syntax/nodes.ts";
import type { Activity } from "./activity.ts";
import type { Builder } from "./builder.ts";
import { Checkpoints } from "./checkpoints.ts";
import type { Differentiator } from "./differentiator.ts";
import { plus } from "./forward.ts";
import { operandsIn } from "./operands.ts";
import { derivativeCall, derivativeIn, pairExpr, pointerPair, slotsOf } from "./pairs.ts";
import { ruleOf } from "./rules.ts";
import {
  Action,
  blocksOf,
  type CallStep,
  calleeOf,
  Effect,
  isPath,
  type LetStep,
  type LoopStep,
  localOf,
  type Step,
  targetsOf,
} from "./steps.ts";
import { narrowedTo, sharesOfNumbers } from "./transpose.ts";
import { withoutZeroSums } from "./zeros.ts";

export class BackwardPass {
  private readonly cx: Context;
  readonly checkpoints: Checkpoints;
  /** A value has none until something is added to it. It is itself a value, until a part or a branch adds to it. */
  private readonly adjoints = new Map<VariableDecl, Expr>();
  /** By block that is being undone, the steps that do that. */
  private readonly undoings = new Map<readonly Step[], Step[]>();
  private readonly prologue: Step[] = [];

  constructor(
    private readonly differentiator: Differentiator,
    private readonly builder: Builder,
    private readonly activity: Activity,
    private readonly steps: readonly Step[],
  ) {
    this.cx = builder.cx;
    this.checkpoints = new Checkpoints(builder, steps);
  }

  /** `seeds` has each output with its adjoint. */
  run(seeds: readonly (readonly [output: Expr, adjoint: Expr])[]): Step[] {
    const backward = this.#block(this.steps, () => {
      for (const [output, adjoint] of seeds) this.#add(output, adjoint);
    });
    return [...this.checkpoints.forwardSweep(), ...withoutZeroSums([...this.prologue, ...backward])];
  }

  adjointOrZero(value: VariableDecl): Expr {
    return this.adjoints.get(value) ?? this.builder.zero(value);
  }

  #block(steps: readonly Step[], begin?: () => void): Step[] {
    const { builder } = this;
    const undoing = builder.block(() => {
      this.undoings.set(steps, builder.steps);
      begin?.();
      for (const step of steps.toReversed()) this.#undo(step);
    });
    return [...this.checkpoints.restore(steps), ...undoing];
  }

  #undo(step: Step): void {
    const { builder, activity, checkpoints } = this;
    if (step.kind === Action.Let) {
      const adjoint = this.adjoints.get(step.target);
      if (adjoint !== undefined) this.#operation(step, adjoint);
    } else if (step.kind === Action.Store) {
      const root = activity.activeRootOf(step.place);
      if (root === undefined) return;
      const place = this.#adjointPlace(step.place, root);
      const adjoint = builder.define(place);
      builder.store(place, builder.zero(step.place));
      this.#add(step.value, adjoint);
    } else if (step.kind === Action.Call) {
      if (
        step.treatment === "custom" ||
        (activity.crosses(step) && targetsOf(step).some((each) => this.adjoints.has(each)))
      )
        this.#call(step);
    } else if (step.kind === Action.If) {
      const [whenTrue, whenFalse] = blocksOf(step).map((each) => this.#block(each));
      if (whenTrue.length + whenFalse.length > 0)
        builder.steps.push({ ...step, condition: checkpoints.recall(step.condition), whenTrue, whenFalse });
    } else this.#loop(step);
  }

  #loop(step: LoopStep): void {
    const { builder, checkpoints } = this;
    const { position, hints } = step;
    const body = this.#block(step.body);
    if (body.length === 0) return;
    const { backward, total, turns } = checkpoints.countersOf(step);
    const previous = (turn: Expr): Expr => binaryExpr(position, INT_TY, Operator.Subtract, turn, intExpr(position, 1));
    builder.store(backward, previous(checkpoints.recall(total)));
    body.push({ kind: Action.Store, position, place: backward, value: previous(backward) });
    const condition = binaryExpr(position, BOOL_TY, Operator.GreaterOrEqual, backward, intExpr(position, 0));
    builder.steps.push({
      kind: Action.Loop,
      position,
      flag: undefined,
      test: [],
      condition,
      body,
      hints,
      bound: turns.most,
    });
  }

  /** The part of a local that holds the adjoint of a path. */
  #adjointPlace(path: Expr, root: VariableDecl): Expr {
    const { builder, adjoints, checkpoints } = this;
    const { position, name, type } = root;
    let whole = adjoints.get(root);
    if (whole === undefined || localOf(whole) === undefined) {
      const place = builder.newLocal(position, `${name}.d`, differentialOf(this.cx, type));
      // The branch or the loop that is being undone has not been added to the block yet, so this comes before it.
      const steps = localOf(path) ? this.prologue : this.undoings.get(checkpoints.blockOf(root));
      steps?.push({ kind: Action.Store, position, place, value: this.adjointOrZero(root) });
      whole = place;
      adjoints.set(root, place);
    }
    return checkpoints.recall(this.activity.derivativePath(path, whole));
  }

  #add(path: Expr, share: Expr): void {
    const { builder, adjoints } = this;
    const root = this.activity.activeRootOf(path);
    if (root === undefined) return;
    const sum = (earlier: Expr): Expr =>
      path.type.numeric ? plus(earlier, share) : builder.sum(path.type, earlier, share);
    const isHere = localOf(path) === undefined && this.undoings.get(this.checkpoints.blockOf(root)) === builder.steps;
    if (path.kind === Form.Variable && isHere) {
      const earlier = adjoints.get(root);
      adjoints.set(root, builder.define(earlier ? sum(earlier) : share));
    } else {
      const place = this.#adjointPlace(path, root);
      builder.steps.push({ kind: Action.Store, position: path.position, place, value: sum(place), addend: share });
    }
  }

  #operation(step: LetStep, adjoint: Expr): void {
    const { cx, activity } = this;
    const { value } = step;
    const operands = isPath(value) ? [value] : operandsIn(value);
    const rule = ruleOf(value);
    const rearranged =
      rule === undefined && value.type.numeric && !isPath(value) && operands.every(({ type }) => type.numeric);
    const shares = rearranged ? sharesOfNumbers(cx, operands, adjoint) : NONE;
    for (const [i, operand] of operands.entries()) {
      if (activity.activeRootOf(operand) === undefined || rule?.backward[i] === "") continue;
      const type = differentialOf(cx, operand.type);
      if (rule !== undefined) {
        const share = this.checkpoints.recall(
          this.differentiator.formulas.share(rule.backward[i], step, adjoint, type),
        );
        this.#add(operand, narrowedTo(cx, share.type.kind === Kind.Matrix ? this.builder.define(share) : share, type));
      } else if (value.kind === Form.Aggregate && !rearranged) {
        const index = value.type.kind === Kind.Struct ? differentialFieldOf(cx, value.type, i) : i;
        if (index !== undefined) this.#add(operand, partExpr(adjoint, type, index));
      } else this.#add(operand, shares[i] ?? convertExpr(adjoint, type));
    }
  }

  #call(step: CallStep): void {
    const { cx, builder, checkpoints } = this;
    const primal = calleeOf(step) as FunctionDecl;
    const derivative = this.differentiator.derivativeOf(primal, "backward", builder.rewriter.user);
    const args: Expr[] = [];
    const outputs: (VariableDecl | undefined)[] = [];
    const shares: [argument: Expr, pair: Expr][] = [];
    for (const [i, { kind, derived }] of slotsOf(cx, primal, derivative, "backward").entries()) {
      if (derived === undefined) continue;
      const [argument, output] = [step.args[i], step.outputs[i]];
      const adjoint = (): Expr => (output ? this.adjointOrZero(output) : builder.zero(argument as Expr));
      const pair = kind === "value" && argument ? builder.newValue(step.position, derived.type) : undefined;
      outputs.push(pair?.variable);
      if (argument === undefined) args.push(convertExpr(adjoint(), derived.type));
      else if (kind === "pointer") args.push(pointerPair(cx, step, i, derived.type));
      else args.push(pair ? pairExpr(cx, derived.type, argument, adjoint()) : argument);
      if (argument !== undefined && pair !== undefined) shares.push([argument, pair]);
    }
    if (step.result !== undefined && differentiabilityOfVariable(cx, primal.result) === "value") {
      args.push(this.adjointOrZero(step.result));
      outputs.push(undefined);
    }
    const effect = step.treatment === "custom" ? Effect.Writes : step.effect;
    const recalled = args.map((each) => checkpoints.recall(each));
    builder.steps.push(derivativeCall(step, derivative, { args: recalled, outputs, result: undefined, effect }));
    for (const [argument, pair] of shares) this.#add(argument, derivativeIn(cx, pair, argument.type));
  }
}
