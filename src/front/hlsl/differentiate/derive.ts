// The body of one derivative: its function's is normalized, analyzed, and put through a forward or a backward pass.

import { differentiabilityOfVariable } from "../check/differentials.ts";
import { type BlockStmt, blockStmt, type Expr, Form, returnStmt, variableExpr } from "../program/code.ts";
import { type FunctionDecl, isInput, isOutput, type VariableDecl } from "../program/declarations.ts";
import { type DerivativeMode, type Differentiability, formalsOf } from "../program/derivatives.ts";
import { NOT_GENERIC } from "../program/scope.ts";
import { type Ty, VOID_TY } from "../program/terms.ts";
import type { Derivation } from "../specialize/derivatives.ts";
import { Rewriter } from "../specialize/rewriter.ts";
import { NONE } from "../syntax/nodes.ts";
import { Activity } from "./activity.ts";
import { BackwardPass } from "./backward.ts";
import { Builder } from "./builder.ts";
import { codeOf, statementsOf } from "./denormalize.ts";
import type { Differentiator } from "./differentiator.ts";
import { ForwardPass } from "./forward.ts";
import { inline } from "./normalize-calls.ts";
import { ExpressionNormalizer, isCopyable, type Normalizing, nothing } from "./normalize-expressions.ts";
import { type Correspondence, derivativeIn, pairExpr, primalIn, slotsOf } from "./pairs.ts";
import { prune, Simplifier } from "./simplify.ts";
import { Action, localOf, type Step } from "./steps.ts";

/** A function in normal form, by its formals. */
export interface NormalForm {
  readonly steps: Step[];
  /** What each output holds at the end. */
  readonly outputs: readonly (Expr | undefined)[];
  readonly result: Expr;
  readonly hasSubstitutes: boolean;
}

/** `inputs` has an operand for each formal that is read. */
export function normalize(
  differentiator: Differentiator,
  builder: Builder,
  primal: FunctionDecl,
  mode: DerivativeMode | undefined,
  inputs: readonly (Expr | undefined)[],
  isThunk: boolean,
): NormalForm {
  const { position } = primal;
  const shared: Normalizing = {
    differentiator,
    builder,
    mode,
    detached: new Set(),
    isStopped: false,
    hasSubstitutes: false,
    loopDepth: 0,
    isThunk,
  };
  const caller = new ExpressionNormalizer(shared, undefined, undefined, undefined, 0);
  let outputs: (Expr | undefined)[] = [];
  let result = nothing(position);
  const steps = builder.block(() => {
    const formals = formalsOf(primal);
    const passed = formals.map((formal, i) => {
      const input = inputs[i];
      if (input !== undefined && !(isOutput(formal) && isCopyable(formal.type))) return input;
      const place = builder.newLocal(position, formal.name, formal.type);
      if (input !== undefined) builder.store(place, input);
      return place;
    });
    result = inline(caller, primal, passed, position);
    outputs = passed.map((each) => (localOf(each) ? builder.define(each) : undefined));
  });
  const simplifier = new Simplifier(builder.cx);
  const simplified = simplifier.block(steps);
  outputs = outputs.map((each) => each && simplifier.operand(each));
  result = simplifier.operand(result);
  const results = [...outputs.filter((each) => each !== undefined), result];
  const isCustom = (step: Step): boolean => step.kind === Action.Call && step.treatment === "custom";
  return { steps: prune(simplified, results, isCustom), outputs, result, hasSubstitutes: shared.hasSubstitutes };
}

export function deriveBody(
  differentiator: Differentiator,
  derivative: FunctionDecl,
  { primal, mode, isThunk }: Derivation,
): BlockStmt {
  const builder = new Builder(new Rewriter(differentiator.specializer, derivative, NOT_GENERIC, NONE));
  const { cx, rewriter } = builder;
  const { position } = derivative;
  const slots = slotsOf(cx, primal, derivative, mode);
  const parameters = slots.map(({ derived }) => derived && variableExpr(position, derived));
  const inputs = slots.map(({ formal, kind }, i) => {
    const parameter = parameters[i];
    if (parameter === undefined || !isInput(formal)) return undefined;
    return kind === undefined ? parameter : builder.define(primalIn(cx, parameter, formal.type));
  });
  const form = normalize(differentiator, builder, primal, mode, inputs, isThunk);
  const ofKind = (kind: Differentiability, list: readonly (Expr | undefined)[]): Expr[] =>
    list.flatMap((each, i) => (each !== undefined && slots[i].kind === kind ? each : NONE));
  const forwardPass = (activity: Activity): ForwardPass => {
    const pass = new ForwardPass(differentiator, builder, activity);
    for (const [i, input] of inputs.entries()) {
      if (input?.kind === Form.Variable && slots[i].kind === activity.kind)
        pass.tangents.set(input.variable, builder.define(derivativeIn(cx, parameters[i] as Expr, input.type)));
    }
    return pass;
  };

  const pointers = ofKind("pointer", inputs);
  const steps =
    pointers.length === 0
      ? form.steps
      : forwardPass(new Activity(cx, "pointer", form.steps, pointers, NONE)).run(form.steps);
  const results = differentiabilityOfVariable(cx, primal.result) === "value" ? [form.result] : NONE;
  const activity = new Activity(cx, "value", steps, ofKind("value", inputs), [
    ...ofKind("value", form.outputs),
    ...results,
  ]);
  activity.reportLosses(differentiator);
  const parts = {
    builder,
    derivative,
    slots,
    parameters,
    inputs,
    form: { ...form, steps },
    hasResult: results.length > 0,
  };
  const result =
    mode === "forward"
      ? runForward(parts, forwardPass(activity))
      : runBackward(parts, new BackwardPass(differentiator, builder, activity, steps));
  const statements = statementsOf(rewriter, prune(builder.steps, result ? [result] : NONE));
  return blockStmt(position, [...statements, returnStmt(position, result && codeOf(rewriter, result))]);
}

/** The lists are by formal. */
interface Parts {
  readonly builder: Builder;
  readonly derivative: FunctionDecl;
  readonly slots: readonly Correspondence[];
  readonly parameters: readonly (Expr | undefined)[];
  readonly inputs: readonly (Expr | undefined)[];
  readonly form: NormalForm;
  /** Whether the result is differentiable. */
  readonly hasResult: boolean;
}

function runForward(
  { builder, derivative, slots, parameters, form, hasResult }: Parts,
  pass: ForwardPass,
): Expr | undefined {
  builder.steps = builder.steps.concat(pass.run(form.steps));
  const paired = (value: Expr, { type }: { type: Ty }): Expr =>
    pairExpr(builder.cx, type, value, pass.tangentOrZero(value));
  // All are computed before any parameter changes.
  const finals = form.outputs.map(
    (each, i) => each && builder.define(slots[i].kind ? paired(each, parameters[i] as Expr) : each),
  );
  const result =
    form.result.type === VOID_TY
      ? undefined
      : builder.define(hasResult ? paired(form.result, derivative.result) : form.result);
  for (const [i, each] of finals.entries()) if (each !== undefined) builder.store(parameters[i] as Expr, each);
  return result;
}

function runBackward(
  { builder, derivative, slots, parameters, inputs, form, hasResult }: Parts,
  pass: BackwardPass,
): undefined {
  const { cx } = builder;
  const seeds = form.outputs.flatMap((output, i): [Expr, Expr][] => {
    const parameter = parameters[i];
    if (output === undefined || parameter === undefined || slots[i].kind !== "value") return [];
    return [[output, inputs[i] ? derivativeIn(cx, parameter, output.type) : parameter]];
  });
  if (hasResult)
    seeds.push([form.result, variableExpr(derivative.position, derivative.parameters.at(-1) as VariableDecl)]);
  builder.steps = builder.steps.concat(pass.run(seeds));
  for (const [i, input] of inputs.entries()) {
    const parameter = parameters[i];
    if (parameter !== undefined && input?.kind === Form.Variable && slots[i].kind === "value")
      builder.store(parameter, pairExpr(cx, parameter.type, input, pass.adjointOrZero(input.variable)));
  }
}
