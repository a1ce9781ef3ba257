// What the checker records for automatic differentiation.

import { CONSTRUCTOR, type FunctionDecl, type VariableDecl } from "./declarations.ts";
import type { Ty } from "./terms.ts";

/** `fwd_diff` and `bwd_diff`. */
export type DerivativeMode = "forward" | "backward";

/** A value has a derivative of its own. A pointer has a twin, which says where the derivatives of its data are. */
export type Differentiability = "value" | "pointer";

/** What stands in for a function when it is differentiated. Each has the function's own generic parameters. */
export type Replacements = Partial<Record<DerivativeMode | "substitute", FunctionDecl>>;

export class Derivatives {
  readonly replacements = new Map<FunctionDecl, Replacements>();
  /** What `fwd_diff` and `bwd_diff` have given, by function and then by mode and by how the object is passed. */
  readonly declared = new Map<FunctionDecl, Map<string, FunctionDecl>>();
  /** The `Differential` of each struct that declares none. */
  readonly differentials = new Map<Ty, Ty>();
}

/** The parameters, after the object if there is one. */
export function formalsOf({ self, name, parameters }: FunctionDecl): readonly VariableDecl[] {
  return self === undefined || name === CONSTRUCTOR ? parameters : [self, ...parameters];
}
