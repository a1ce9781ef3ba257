// Making steps.

import type { Position } from "../../../core/source/sources.ts";
import type { Context } from "../check/context.ts";
import { type Expr, type VariableExpr, variableExpr } from "../program/code.ts";
import { Home, madeVariable, type VariableDecl } from "../program/declarations.ts";
import type { Ty } from "../program/terms.ts";
import { sumOfDerivatives, zeroDerivative } from "../specialize/differentials.ts";
import type { Rewriter } from "../specialize/rewriter.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { Action, type Preference, type Step } from "./steps.ts";

export class Builder {
  readonly cx: Context;
  /** Where the next step goes. */
  steps: Step[] = [];
  /** Those that it has made. */
  readonly variables = new Set<VariableDecl>();

  constructor(readonly rewriter: Rewriter) {
    this.cx = rewriter.cx;
  }

  /** A value that a step is yet to define. */
  newValue(position: Position, type: Ty): VariableExpr {
    return this.#newVariable(position, "@value", type, Modifier.Const);
  }

  newLocal(position: Position, name: string, type: Ty): VariableExpr {
    return this.#newVariable(position, name.startsWith("@") ? name : `@${name}`, type, Modifier.None);
  }

  #newVariable(position: Position, name: string, type: Ty, modifiers: Modifier): VariableExpr {
    const made = madeVariable(this.cx.scope, position, name, type, Home.Local, modifiers);
    this.variables.add(made);
    return variableExpr(position, made);
  }

  define(value: Expr, preference?: Preference): VariableExpr {
    const made = this.newValue(value.position, value.type);
    this.steps.push({ kind: Action.Let, target: made.variable, value, preference });
    return made;
  }

  store(place: Expr, value: Expr, position = place.position): void {
    this.steps.push({ kind: Action.Store, position, place, value });
  }

  /** Collects what `build` makes, in a block of its own. */
  block(build: () => void): Step[] {
    const outer = this.steps;
    const own: Step[] = [];
    this.steps = own;
    build();
    this.steps = outer;
    return own;
  }

  /** The derivative of a constant. */
  zero({ position, type }: { position: Position; type: Ty }): Expr {
    return zeroDerivative(this.rewriter, position, type);
  }

  /** Of derivatives of the type. */
  sum(type: Ty, a: Expr, b: Expr): Expr {
    return sumOfDerivatives(this.rewriter, type, a, b);
  }
}
