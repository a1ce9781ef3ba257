// Choosing among the overloads of a function: GLSL 4.60, 6.1.

import type { Expression } from "../tree/nodes.ts";
import type { Signature } from "../tree/symbols.ts";
import { isOutputParameter, Storage } from "../types/qualifier.ts";
import { sameType } from "../types/queries.ts";
import type { Type } from "../types/type.ts";
import { TypeKind } from "../types/type.ts";

export interface OverloadRules {
  /** Whether a value of one type can be passed as the other. */
  passes(from: Type, to: Type): boolean;
  /** Whether an argument of the type `from` suits `to` better than it suits `other`. */
  prefers(from: Type, to: Type, other: Type): boolean;
}

export interface Choice<Overload> {
  readonly best: Overload;
  /** One that is no worse, which makes the call ambiguous. */
  readonly rival: Overload | undefined;
}

export function findExactOverload<Overload extends Signature>(
  overloads: readonly Overload[],
  args: readonly { readonly type: Type }[],
): Overload | undefined {
  const count = args.length;
  for (let k = 0; k < overloads.length; k++) {
    const { parameters } = overloads[k];
    if (parameters.length !== count) continue;
    let i = 0;
    while (i < count && (args[i].type === parameters[i].type || isEquivalent(args[i].type, parameters[i].type))) i++;
    if (i === count) return overloads[k];
  }
  return undefined;
}

function isEquivalent(argument: Type, parameter: Type): boolean {
  return argument.kind > TypeKind.Matrix && sameType(argument, parameter);
}

/** The overload whose conversions are best; undefined if none can be called. */
export function chooseOverload<Overload extends Signature>(
  rules: OverloadRules,
  overloads: readonly Overload[],
  args: readonly Expression[],
): Choice<Overload> | undefined {
  const viable = overloads.filter((overload) => isViable(rules, overload, args));
  if (viable.length === 0) return undefined;
  const winsSomewhere = (a: Overload, b: Overload): boolean =>
    args.some(({ type }, i) => rules.prefers(type, a.parameters[i].type, b.parameters[i].type));
  const beats = (a: Overload, b: Overload): boolean => winsSomewhere(a, b) && !winsSomewhere(b, a);
  const best = viable.reduce((leader, overload) => (beats(overload, leader) ? overload : leader));
  return { best, rival: viable.find((overload) => overload !== best && !beats(best, overload)) };
}

function isViable(rules: OverloadRules, { parameters }: Signature, args: readonly Expression[]): boolean {
  if (parameters.length !== args.length) return false;
  for (let i = 0; i < args.length; i++) {
    const { type, qualifier } = parameters[i];
    if (qualifier.storage !== Storage.ParameterOut && !rules.passes(args[i].type, type)) return false;
    if (isOutputParameter(qualifier) && !rules.passes(type, args[i].type)) return false;
  }
  return true;
}
