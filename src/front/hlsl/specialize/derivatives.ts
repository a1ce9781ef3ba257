// Noting which derivatives the program needs. Differentiating gives them their bodies once specializing is done.

import { substitute } from "../check/substitution.ts";
import type { CallExpr, Expr, PendingExpr } from "../program/code.ts";
import type { Decl, FunctionDecl } from "../program/declarations.ts";
import { type DerivativeMode, formalsOf } from "../program/derivatives.ts";
import type { Term } from "../program/terms.ts";
import type { Rewriter } from "./rewriter.ts";
import type { Specializer } from "./specializer.ts";

/** What a function is the derivative of. */
export interface Derivation {
  readonly mode: DerivativeMode;
  readonly primal: FunctionDecl;
  /** Whether that only calls the function that the source names. */
  readonly isThunk: boolean;
}

/** For the whole body of the function that is being rewritten. */
export function requestDerivative(
  rewriter: Rewriter,
  { position, type, args }: PendingExpr,
  mode: DerivativeMode,
): Expr {
  const { specializer } = rewriter;
  const derivative = rewriter.user as FunctionDecl;
  const { function: thunk, typeArgs } = (args[0] as CallExpr).callee;
  const primal = instanceLike(specializer, thunk, rewriter.terms(typeArgs), derivative, derivative);
  specializer.derivations.set(derivative, { mode, primal, isThunk: true });
  return rewriter.cx.unsupported(position, rewriter.type(type), "this derivative is");
}

/** The instance in which the parameters that it shares with `model` are narrowed as they are there. */
export function instanceLike(
  specializer: Specializer,
  generic: FunctionDecl,
  typeArgs: readonly Term[],
  model: FunctionDecl,
  user: Decl | undefined,
): FunctionDecl {
  const cx = specializer.newContext();
  const narrowed = generic.parameters.map((each) => {
    const own = formalsOf(model).find(({ original }) => original === each.original)?.type;
    return own === substitute(cx, each.type, generic.inner.generics, typeArgs) ? undefined : own;
  });
  return specializer.functionInstance(generic, typeArgs, narrowed, user);
}
