// Making pairs of a value and its derivative, and taking them apart. The pair of a pack is a pack of pairs.
//
// A part is converted where one side is a value of an interface, and the other has the type that it is known to hold.

import type { Context } from "../check/context.ts";
import { differentiabilityOfVariable, differentialOf } from "../check/differentials.ts";
import { partTypesOf } from "../check/lists.ts";
import { callExpr, compositeExpr, convertExpr, type Expr, Form } from "../program/code.ts";
import { type FunctionDecl, isInput, type VariableDecl } from "../program/declarations.ts";
import { type DerivativeMode, type Differentiability, formalsOf } from "../program/derivatives.ts";
import { Kind, type Ty } from "../program/terms.ts";
import { partExpr } from "../specialize/differentials.ts";
import { NONE } from "../syntax/nodes.ts";
import { Action, type CallStep } from "./steps.ts";

export function pairExpr(cx: Context, type: Ty, primal: Expr, derivative: Expr): Expr {
  const element = (pack: Expr, i: number): Expr => partExpr(pack, pack.type.args[i], i);
  const parts = partTypesOf(cx, type).map((part, i) =>
    type.kind === Kind.Pack
      ? pairExpr(cx, part, element(primal, i), element(derivative, i))
      : convertExpr(i === 0 ? primal : derivative, part),
  );
  return compositeExpr(Form.Aggregate, primal.position, type, parts);
}

function halfOf(cx: Context, pair: Expr, half: number, type: Ty): Expr {
  const parts = partTypesOf(cx, pair.type);
  if (type.kind !== Kind.Pack) return convertExpr(partExpr(pair, parts[half], half), type);
  const halves = parts.map((each, i) => halfOf(cx, partExpr(pair, each, i), half, type.args[i]));
  return compositeExpr(Form.Aggregate, pair.position, type, halves);
}

export function primalIn(cx: Context, pair: Expr, type: Ty): Expr {
  return halfOf(cx, pair, 0, type);
}

/** `type` is that of the value. */
export function derivativeIn(cx: Context, pair: Expr, type: Ty): Expr {
  return halfOf(cx, pair, 1, differentialOf(cx, type));
}

/** One of a function's formals, and what stands for it in a derivative. */
export interface Correspondence {
  readonly formal: VariableDecl;
  readonly kind: Differentiability | undefined;
  /** A backward derivative leaves out the outputs that are not differentiable. */
  readonly derived: VariableDecl | undefined;
}

export function slotsOf(
  cx: Context,
  primal: FunctionDecl,
  derivative: FunctionDecl,
  mode: DerivativeMode,
): Correspondence[] {
  const rest = [...formalsOf(derivative)];
  return formalsOf(primal).map((formal) => {
    const kind = differentiabilityOfVariable(cx, formal);
    return {
      formal,
      kind,
      derived: mode === "forward" || kind !== undefined || isInput(formal) ? rest.shift() : undefined,
    };
  });
}

/** The pair that is passed for a differentiable pointer. */
export function pointerPair(cx: Context, step: CallStep, index: number, type: Ty): Expr {
  const [pointer, twin] = [step.args[index], step.twins?.[index]];
  if (pointer !== undefined && twin !== undefined) return pairExpr(cx, type, pointer, twin);
  return cx.diagnostics.fatal(
    step.position,
    "lost-derivative",
    "a differentiable pointer must come from a parameter, which says where its derivatives are",
  );
}

/** A call of a derivative, in place of a call of its function. */
export function derivativeCall(
  { position, treatment }: CallStep,
  derivative: FunctionDecl,
  parts: Pick<CallStep, "args" | "outputs" | "result" | "effect">,
): CallStep {
  const node = callExpr(position, derivative.result.type, { function: derivative, typeArgs: NONE }, undefined, NONE);
  return { kind: Action.Call, position, node, treatment, ...parts };
}
