// Putting arguments in the place of generic parameters.

import {
  type AbstractTypeDecl,
  DeclKind,
  type GenericParameterDecl,
  isRequirement,
  type VariableDecl,
} from "../program/declarations.ts";
import type { Generics } from "../program/scope.ts";
import { ERROR_TY, isExistential, Kind, type Term, type TermTable } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import { variableValue } from "./access.ts";
import { computeTerm, termOf } from "./constants.ts";
import type { Context, Found } from "./context.ts";
import { impliedDifferential, isImpliedRequirement } from "./differentials.ts";
import { membersNamed } from "./facets.ts";
import { typeOfDecl, underlyingOf } from "./types.ts";

/** A parameter as code within its generic sees it. That of a variadic one is the pack of all its elements. */
export function argumentFor(terms: TermTable, parameter: GenericParameterDecl): Term {
  const term = terms.make(Kind.Parameter, parameter, NONE);
  return parameter.syntax?.isPack ? terms.pack([terms.make(Kind.Expansion, undefined, [term])]) : term;
}

export function identityArguments(terms: TermTable, { parameters }: Generics): readonly Term[] {
  return parameters.length === 0 ? NONE : parameters.map((each) => argumentFor(terms, each));
}

/** A parameter that has no argument stays as it is. What becomes known is worked out: `N + 1`, or `T.Item`. */
export function substitute(cx: Context, term: Term, generics: Generics, typeArgs: readonly (Term | undefined)[]): Term {
  if (!term.isDependent) return term;
  if (term.kind === Kind.Parameter)
    return (generics.parameters[term.head.index] === term.head && typeArgs[term.head.index]) || term;
  const args = substituteAll(cx, term.args, generics, typeArgs);
  if (term.kind === Kind.Associated) return associatedTerm(cx, term.head, args);
  if (term.kind === Kind.Computation) return computeTerm(cx, term.head, args);
  if (term.kind === Kind.Vector || term.kind === Kind.Matrix) args[0] = underlyingOf(cx.checker, args[0]);
  return cx.terms.make(term.kind, term.head, args);
}

/** An expansion in the list becomes as many terms as its packs have elements. */
export function substituteAll(
  cx: Context,
  list: readonly Term[],
  generics: Generics,
  typeArgs: readonly (Term | undefined)[],
): Term[] {
  const result: Term[] = [];
  for (const term of list) {
    const steps = term.kind === Kind.Expansion ? expansionSteps(term.args, generics, typeArgs) : undefined;
    if (steps === undefined) result.push(substitute(cx, term, generics, typeArgs));
    for (const { args, isOpen } of steps ?? NONE) {
      const element = substitute(cx, term.args[0], generics, args);
      const packs = isOpen ? term.args.map((each) => substitute(cx, each, generics, args)) : NONE;
      result.push(isOpen ? expansionOf(cx.terms, element, packs) : element);
    }
  }
  return result;
}

/** A pattern that names no pack, as the type of `expand int(each x)` does not, has its length from those given after it. */
export function expansionOf(terms: TermTable, pattern: Term, packs: readonly Term[]): Term {
  const lengths = packsIn(pattern).length > 0 ? NONE : packs.filter((each) => packsIn(each).length > 0).slice(0, 1);
  return terms.make(Kind.Expansion, undefined, [pattern, ...lengths]);
}

/** The arguments for one element of an expansion. With `isOpen` that element is an expansion itself. */
export interface ExpansionStep {
  readonly args: readonly (Term | undefined)[];
  readonly isOpen: boolean;
}

/** Undefined if the patterns name no pack that has an argument. */
export function expansionSteps(
  patterns: readonly Term[],
  generics: Generics,
  typeArgs: readonly (Term | undefined)[],
): ExpansionStep[] | undefined {
  // Within a step a parameter has one element, and its whole pack is kept after all the parameters.
  const { parameters } = generics;
  const packAt = (index: number): Term | undefined => typeArgs[parameters.length + index] ?? typeArgs[index];
  const indices = patterns
    .flatMap(packsIn)
    .filter((each) => parameters[each.index] === each && packAt(each.index)?.kind === Kind.Pack)
    .map(({ index }) => index);
  if (indices.length === 0) return undefined;
  return packAt(indices[0])?.args.map((first, i) => {
    const args = [...typeArgs];
    for (const index of indices) {
      const element = packAt(index)?.args[i] ?? ERROR_TY;
      args[parameters.length + index] = packAt(index);
      args[index] = element.kind === Kind.Expansion ? element.args[0] : element;
    }
    return { args, isOpen: first.kind === Kind.Expansion };
  });
}

/** The variadic parameters whose elements a pattern is about. */
export function packsIn(term: Term): GenericParameterDecl[] {
  if (term.kind === Kind.Parameter) return term.head.syntax?.isPack ? [term.head] : [];
  return term.isDependent && term.kind !== Kind.Expansion ? term.args.flatMap(packsIn) : [];
}

/** What the implementation, which is the last argument, gives for a requirement, if it is known which that is. */
export function associatedTerm(cx: Context, requirement: AbstractTypeDecl | VariableDecl, args: readonly Term[]): Term {
  const self = args[args.length - 1];
  if (self?.kind === Kind.Enum && requirement.name === "__Tag") return underlyingOf(cx.checker, self);
  const isOpen =
    self === undefined || self.kind === Kind.Parameter || self.kind === Kind.Associated || isExistential(self);
  // Where the type is not known, only an extension of all such types can say, and a default cannot.
  const witnesses = (self === undefined ? NONE : membersNamed(cx, self, requirement.name)).filter(
    ({ declared }) => !isRequirement(declared) || (declared.kind === DeclKind.Alias && !isOpen),
  );
  // A type may implement one generic interface several times, each in an extension of its own.
  const implementsIt = ({ declared: { scope }, typeArgs }: Found): boolean =>
    scope.owner?.bases.some(
      (base) =>
        base.head === requirement.scope.owner &&
        substitute(cx, base, scope.generics, typeArgs).args.every((each, i) => each === args[i]),
    ) === true;
  const witness = (witnesses.length > 1 && witnesses.find(implementsIt)) || witnesses[0];

  if (witness === undefined && requirement.kind === DeclKind.AbstractType && isImpliedRequirement(requirement))
    return impliedDifferential(cx, requirement, self);
  if (witness === undefined) return cx.terms.make(Kind.Associated, requirement, args);
  const { declared, typeArgs } = witness;
  if (declared.kind !== DeclKind.Variable) return typeOfDecl(cx, declared, typeArgs).type;
  return termOf(cx, variableValue(cx.fork(), declared.position, declared, typeArgs)) ?? ERROR_TY;
}
