// Working out a generic's arguments, by laying the types that it wrote over those that it is given.

import { Basic } from "../../../core/types/basic.ts";
import { emptyCode, type GenericParameterDecl, isTypeDecl, type WrittenType } from "../program/declarations.ts";
import type { Generics } from "../program/scope.ts";
import { ERROR_TY, isParameterGroup, Kind, LIST_TY, type Term } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { Context } from "./context.ts";
import { conversionCost } from "./conversions.ts";
import { constraintsOf, facetsOf } from "./facets.ts";
import { isLibraryType } from "./library.ts";
import { conjuncts } from "./names.ts";
import { commonType } from "./numbers.ts";
import { isValueTerm } from "./object-types.ts";
import { expansionOf, packsIn, substitute } from "./substitution.ts";
import { resolveArgument } from "./types.ts";

/** By parameter. Undefined where nothing has decided it yet. */
export type Bindings = (Term | undefined)[];

/** Undefined if there are too many, or if a type is given for a value or a value for a type. */
export function bindExplicit(
  cx: Context,
  { parameters }: Generics,
  outer: readonly Term[],
  given: readonly WrittenType[],
): Bindings | undefined {
  const bindings: Bindings = parameters.map((_, i) => outer[i]);
  const rest = given.map(({ type }) => type);
  for (const parameter of parameters.slice(outer.length)) {
    if (rest.length === 0) break;
    const isPack = parameter.syntax?.isPack === true;
    const taken = rest.splice(0, isPack ? shareOfPack(parameters, parameter, rest.length) : 1);
    if (taken.some((each) => isValueTerm(each) === isTypeDecl(parameter))) return undefined;
    bindings[parameter.index] = isPack ? cx.terms.pack(taken) : taken[0];
  }
  return rest.length === 0 ? bindings : undefined;
}

/** Several packs share equally what the other parameters leave. */
function shareOfPack(
  parameters: readonly GenericParameterDecl[],
  { index }: GenericParameterDecl,
  count: number,
): number {
  const packs = parameters.slice(index).filter(({ syntax }) => syntax?.isPack).length;
  return Math.ceil((count - (parameters.length - index - packs)) / packs);
}

/** Gives the rest their defaults. Undefined if one has none. */
export function completeBindings(cx: Context, generics: Generics, bindings: Bindings): Term[] | undefined {
  for (const { index, syntax, scope } of generics.parameters) {
    if (bindings[index] !== undefined) continue;
    if (syntax?.isPack) bindings[index] = cx.terms.pack(NONE);
    else if (syntax?.fallback === undefined) return undefined;
    else {
      const [{ type }] = resolveArgument(
        new Context(cx.checker, scope, Infinity, emptyCode(), cx.checker.diagnostics),
        syntax.fallback,
      );
      bindings[index] = substitute(cx, type, generics, bindings);
    }
  }
  return bindings as Term[];
}

export class Inference {
  /** What was given, and so stands whatever the arguments say. */
  private readonly isFixed: readonly boolean[];
  /** The sizes of the vectors that were given a scalar. They are 1 unless something else shows them. */
  private readonly spread: Term[] = [];

  constructor(
    private readonly cx: Context,
    private readonly generics: Generics,
    private readonly bindings: Bindings,
  ) {
    this.isFixed = bindings.map((each) => each !== undefined);
  }

  /** It only gathers. Whether the two then agree is for the caller to see. A weak argument decides only what is still open. */
  unify(pattern: Term, actual: Term, isWeak = false): void {
    const { cx, bindings } = this;
    if (!pattern.isDependent || actual === LIST_TY) return;
    if (pattern.kind === Kind.Parameter) {
      const { index } = pattern.head;
      const earlier = bindings[index];
      if (this.generics.parameters[index] !== pattern.head || this.isFixed[index]) return;
      // An integer of fewer bits than the literal's might not hold it.
      const givesWay = isWeak && (earlier?.scalar?.basic ?? Basic.Int) >= Basic.Int;
      bindings[index] = earlier === undefined ? actual : givesWay ? earlier : this.#join(earlier, actual);
    } else if (pattern.kind === actual.kind && (pattern.head === actual.head || pattern.kind === Kind.Object)) {
      if (pattern.kind !== Kind.Computation && pattern.kind !== Kind.Associated)
        this.#unifyLists(pattern.args, actual.args);
    } else if (pattern.kind === Kind.Vector || pattern.kind === Kind.Matrix) {
      if (actual.kind !== Kind.Scalar && actual.kind !== Kind.Parameter) return;
      this.unify(pattern.args[0], actual, isWeak);
      this.spread.push(...pattern.args.slice(1));
    } else if (isParameterGroup(actual)) this.unify(pattern, actual.args[0]);
    else if (pattern.kind === Kind.Interface || pattern.kind === Kind.Struct) {
      const facet = facetsOf(cx, actual).find(({ type }) => type.head === pattern.head);
      if (facet !== undefined) this.#unifyLists(pattern.args, facet.type.args);
      else if (isLibraryType(pattern, "Optional") && !isLibraryType(actual, "__None"))
        this.unify(pattern.args[0], actual, isWeak);
    }
  }

  #unifyLists(patterns: readonly Term[], actuals: readonly Term[]): void {
    const packs = patterns.filter(({ kind }) => kind === Kind.Expansion).length;
    const share = (actuals.length - patterns.length + packs) / packs;
    let next = 0;
    for (const pattern of patterns) {
      const taken = actuals.slice(next, next + (pattern.kind === Kind.Expansion ? share : 1));
      next += taken.length;
      if (pattern.kind === Kind.Expansion) this.#unifyExpansion(pattern.args[0], taken);
      else if (taken.length > 0) this.unify(pattern, taken[0]);
    }
  }

  #unifyExpansion(pattern: Term, actuals: readonly Term[]): void {
    const { bindings, generics } = this;
    const { terms } = this.cx;
    const open = packsIn(pattern).filter(
      (each) => generics.parameters[each.index] === each && bindings[each.index] === undefined,
    );
    const elements = actuals.map((actual) => {
      const isOpen = actual.kind === Kind.Expansion;
      this.unify(pattern, isOpen ? actual.args[0] : actual, open.length === 0);
      const own = open.map(({ index }) => bindings[index] ?? ERROR_TY);
      for (const { index } of open) bindings[index] = undefined;
      return isOpen ? own.map((each) => expansionOf(terms, each, actual.args)) : own;
    });
    for (const [i, { index }] of open.entries()) bindings[index] = terms.pack(elements.map((each) => each[i]));
  }

  /** Two arguments for one parameter meet as the operands of `+` would. */
  #join(a: Term, b: Term): Term {
    if (a === b || isValueTerm(a)) return a;
    if (a.numeric && b.numeric) return commonType(this.cx, a, b) ?? a;
    return conversionCost(this.cx, b, a) < 0 && conversionCost(this.cx, a, b) >= 0 ? b : a;
  }

  /** Adds what the constraints show, as `T : IArray<U>` shows `U`, and then the defaults. */
  finish(): Term[] | undefined {
    const { cx, generics, bindings } = this;
    const isOpen = (term: Term): boolean =>
      term.kind === Kind.Parameter
        ? generics.parameters[term.head.index] === term.head && bindings[term.head.index] === undefined
        : term.args.some(isOpen);
    for (const { subject, bound, relation } of bindings.includes(undefined)
      ? constraintsOf(cx.checker, generics)
      : NONE) {
      if (!isOpen(subject))
        for (const each of conjuncts(bound)) this.unify(each, substitute(cx, subject, generics, bindings), true);
      else if (relation === "equals" && !isOpen(bound))
        this.unify(subject, substitute(cx, bound, generics, bindings), true);
    }
    for (const size of this.spread) this.unify(size, cx.terms.constant(1), true);
    return completeBindings(cx, generics, bindings);
  }
}
