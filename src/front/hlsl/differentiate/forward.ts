// Forward mode: beside each step that computes a value goes one that computes its derivative, its tangent.
//
// The twins of differentiable pointers flow forward in both modes, so a pass of this kind gives the calls theirs.

import { Operator } from "../../../core/tree/operators.ts";
import type { Context } from "../check/context.ts";
import { differentiabilityOfVariable, differentialFieldOf, differentialOf } from "../check/differentials.ts";
import { partTypesOf } from "../check/lists.ts";
import { binaryExpr, compositeExpr, convertExpr, type Expr, Form } from "../program/code.ts";
import type { FunctionDecl, VariableDecl } from "../program/declarations.ts";
import { formalsOf } from "../program/derivatives.ts";
import { Kind, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import type { Activity } from "./activity.ts";
import { type Turns, turnsOfLoops } from "./bounds.ts";
import type { Builder } from "./builder.ts";
import type { Differentiator } from "./differentiator.ts";
import { mapOperands, operandsIn } from "./operands.ts";
import { derivativeCall, derivativeIn, pairExpr, pointerPair, primalIn, slotsOf } from "./pairs.ts";
import { ruleOf } from "./rules.ts";
import {
  Action,
  allSteps,
  type CallStep,
  calleeOf,
  Effect,
  isDifferentiated,
  isPath,
  type LetStep,
  type LoopStep,
  localOf,
  type Step,
} from "./steps.ts";

export class ForwardPass {
  private readonly cx: Context;
  readonly tangents = new Map<VariableDecl, Expr>();
  private readonly prologue: Step[] = [];
  private turns: ReadonlyMap<LoopStep, Turns | undefined> | undefined = undefined;

  constructor(
    private readonly differentiator: Differentiator,
    private readonly builder: Builder,
    private readonly activity: Activity,
  ) {
    this.cx = builder.cx;
  }

  run(steps: readonly Step[]): Step[] {
    // Once a flag is a part of its condition, a higher derivative could no longer count the turns of a loop.
    if (allSteps(steps).some((each) => each.kind === Action.Loop && each.flag))
      this.turns = turnsOfLoops(this.cx, steps);
    const body = this.#block(steps);
    return [...this.prologue, ...body];
  }

  /** Undefined where it is known to be zero. */
  tangentOf(path: Expr): Expr | undefined {
    const { activity, builder, tangents } = this;
    const root = activity.activeRootOf(path);
    if (root === undefined) return undefined;
    if (!tangents.has(root) && localOf(path) !== undefined) {
      const { position, name, type } = root;
      const place = builder.newLocal(position, `${name}.d`, differentialOf(this.cx, type));
      if (activity.kind === "value")
        this.prologue.push({ kind: Action.Store, position, place, value: builder.zero(root) });
      tangents.set(root, place);
    }
    const whole = tangents.get(root);
    return whole && activity.derivativePath(path, whole);
  }

  tangentOrZero(operand: Expr): Expr {
    return this.tangentOf(operand) ?? this.builder.zero(operand);
  }

  #block(steps: readonly Step[]): Step[] {
    return this.builder.block(() => {
      for (const step of steps) this.#step(step);
    });
  }

  #step(step: Step): void {
    const { builder, activity } = this;
    if (step.kind === Action.If)
      builder.steps.push({ ...step, whenTrue: this.#block(step.whenTrue), whenFalse: this.#block(step.whenFalse) });
    else if (step.kind === Action.Loop)
      builder.steps.push({ ...step, body: this.#block(step.body), bound: this.turns?.get(step)?.most ?? step.bound });
    else if (step.kind === Action.Call && activity.kind === "pointer")
      builder.steps.push(
        isDifferentiated(step) ? { ...step, twins: step.args.map((each) => each && this.tangentOf(each)) } : step,
      );
    else if (step.kind === Action.Call && activity.crosses(step)) this.#call(step);
    else builder.steps.push(step);

    if (step.kind === Action.Store) {
      const place = this.tangentOf(step.place);
      if (place !== undefined) builder.store(place, this.tangentOrZero(step.value));
    } else if (step.kind === Action.Let && activity.isActive(step.target)) {
      const tangent = this.#operation(step);
      if (tangent !== undefined) this.tangents.set(step.target, builder.define(tangent));
    }
  }

  #operation(step: LetStep): Expr | undefined {
    const { cx, builder } = this;
    const { value } = step;
    const { position } = value;
    if (isPath(value)) return this.tangentOf(value);
    const type = differentialOf(cx, value.type);
    const operands = operandsIn(value);
    const rule = ruleOf(value);
    if (rule !== undefined) {
      const shares = operands.flatMap((each, i) => {
        const tangent = rule.forward[i] && this.tangentOf(each);
        return tangent ? this.differentiator.formulas.share(rule.forward[i], step, tangent, type) : NONE;
      });
      return shares.length === 0
        ? undefined
        : shares.map((each) => convertExpr(each, type)).reduce((a, b) => plus(a, b));
    }
    // The rest only rearrange their operands.
    if (value.kind !== Form.Aggregate || value.type.kind !== Kind.Struct)
      return { ...mapOperands(value, (each) => this.tangentOrZero(each)), type };
    const parts: Expr[] = [];
    for (const [i, each] of operands.entries()) {
      const index = differentialFieldOf(cx, value.type, i);
      if (index !== undefined) parts[index] = this.tangentOrZero(each);
    }
    const all = partTypesOf(cx, type).map((each, i) => parts[i] ?? builder.zero({ position, type: each }));
    return compositeExpr(Form.Aggregate, position, type, all);
  }

  #call(step: CallStep): void {
    const { cx, builder } = this;
    const { position } = step;
    const primal = calleeOf(step) as FunctionDecl;
    const derivative = this.differentiator.derivativeOf(primal, "forward", builder.rewriter.user);
    const unpackings: [pair: Expr, value: VariableDecl][] = [];
    const paired = (value: VariableDecl | undefined, type: Ty): VariableDecl | undefined => {
      if (value === undefined) return undefined;
      const pair = builder.newValue(position, type);
      unpackings.push([pair, value]);
      return pair.variable;
    };
    const slots = slotsOf(cx, primal, derivative, "forward");
    const types = formalsOf(derivative).map(({ type }) => type);
    const args = step.args.map((each, i) => {
      if (each === undefined || slots[i].kind === undefined) return each;
      return slots[i].kind === "pointer"
        ? pointerPair(cx, step, i, types[i])
        : pairExpr(cx, types[i], each, this.tangentOrZero(each));
    });
    const outputs = step.outputs.map((each, i) => (slots[i].kind === "value" ? paired(each, types[i]) : each));
    const hasResult = differentiabilityOfVariable(cx, primal.result) === "value";
    const result = hasResult ? paired(step.result, derivative.result.type) : step.result;
    builder.steps.push(
      derivativeCall(step, derivative, {
        args,
        outputs,
        result,
        effect: step.treatment === "custom" ? Effect.Writes : step.effect,
      }),
    );
    for (const [pair, target] of unpackings) {
      builder.steps.push({ kind: Action.Let, target, value: primalIn(cx, pair, target.type) });
      this.tangents.set(target, builder.define(derivativeIn(cx, pair, target.type)));
    }
  }
}

/** Of numbers. `a + -b` is `a - b`. */
export function plus(a: Expr, b: Expr): Expr {
  const isNegated = b.kind === Form.Unary && b.operator === Operator.Negate;
  return binaryExpr(a.position, a.type, isNegated ? Operator.Subtract : Operator.Add, a, isNegated ? b.operand : b);
}
