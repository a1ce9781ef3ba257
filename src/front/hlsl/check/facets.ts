// The members of types, and the interfaces that they implement. Both come from a type's facets.

import { BUILT_IN_EXTENSIONS, TUPLE_EXTENSIONS } from "../library/slang-texts.ts";
import {
  type Decl,
  DeclKind,
  type ExtensionDecl,
  emptyCode,
  isCallable,
  type OwnerDecl,
} from "../program/declarations.ts";
import { type Constraint, type Generics, NOT_GENERIC, type Scope } from "../program/scope.ts";
import { spell } from "../program/spelling.ts";
import { ERROR_TY, familyOf, isExistential, isParameterGroup, Kind, type Term, type Ty } from "../program/terms.ts";
import { NONE, Syntax } from "../syntax/nodes.ts";
import { type Checker, Context, type Facet, type Found } from "./context.ts";
import { conversionCost, isSameTy } from "./conversions.ts";
import { resolveAbstractType, resolveOwner } from "./declarations.ts";
import { isImpliedRequirement } from "./differentials.ts";
import { Inference } from "./inference.ts";
import { findInLibrary, isLibraryType, libraryType } from "./library.ts";
import { expansionSteps, identityArguments, substitute } from "./substitution.ts";
import { baseOf, ownGenerics, resolveArgument, resolveType, typeOfDecl } from "./types.ts";

/** Its own come first, then its bases', its extensions' and its interfaces'. */
export function facetsOf(cx: Context, type: Ty): readonly Facet[] {
  const { checker } = cx;
  if (type.kind <= Kind.Array || type.kind === Kind.Tuple || type.kind === Kind.Object)
    findInLibrary(cx, BUILT_IN_EXTENSIONS);
  if (type.kind === Kind.Tuple) findInLibrary(cx, TUPLE_EXTENSIONS);
  takeUpExtensions(checker);
  const generics = type.isDependent ? cx.scope.generics : NOT_GENERIC;
  // First, since they may ask for the members of this very type.
  if (generics.constraints === undefined) constraintsOf(checker, generics);
  const known = checker.facets.get(generics) ?? new Map<Ty, Facet[]>();
  checker.facets.set(generics, known);
  let facets = known.get(type);
  if (facets !== undefined) return facets;
  // An extension may ask, to see whether it applies, what has been found so far.
  facets = [];
  known.set(type, facets);
  collectFacets(cx, type, facets);
  if (checker.openHeaders > 0) known.delete(type);
  return facets;
}

function collectFacets(cx: Context, type: Ty, facets: Facet[]): void {
  const { checker } = cx;
  const addBases = (owner: OwnerDecl, typeArgs: readonly Term[]): void => {
    for (const base of owner.bases)
      if (base.kind !== Kind.Struct) addInterface(substitute(cx, base, owner.inner.generics, typeArgs));
  };
  const addInterface = (bound: Ty): void => {
    if (bound.kind === Kind.Conjunction) bound.args.forEach(addInterface);
    else if (bound.kind === Kind.Struct) facets.push(...facetsOf(cx, bound));
    if (bound.kind !== Kind.Interface || facets.some((each) => each.type === bound)) return;
    const typeArgs = [...bound.args, type];
    resolveOwner(checker, bound.head);
    facets.push({ owner: bound.head, typeArgs, type: bound });
    addBases(bound.head, typeArgs);
    for (const extension of checker.extensions.get(bound.head) ?? NONE) addExtension(extension, bound);
  };
  const addExtension = (owner: ExtensionDecl, target: Ty): boolean => {
    const typeArgs = facets.some((each) => each.owner === owner)
      ? undefined
      : matchExtension(cx, owner, target)?.concat(type);
    if (typeArgs === undefined) return false;
    facets.push({ owner, typeArgs, type });
    addBases(owner, typeArgs);
    return true;
  };

  if (type.kind === Kind.Struct || type.kind === Kind.Enum) {
    resolveOwner(checker, type.head);
    facets.push({ owner: type.head, typeArgs: type.args, type });
    const base = baseOf(cx, type);
    if (base !== undefined) facets.push(...facetsOf(cx, base));
    addBases(type.head, type.args);
    if (type.kind === Kind.Enum && cx.dialect.isSlang) addInterface(libraryType(cx, "__EnumType"));
  } else if (type.kind === Kind.Interface || type.kind === Kind.Conjunction) addInterface(type);
  for (const bound of boundsOf(cx, type)) addInterface(bound);

  const own = type.kind === Kind.Interface ? NONE : (checker.extensions.get(type.head ?? type.kind) ?? NONE);
  const candidates = [...own, ...(checker.extensions.get(Kind.Parameter) ?? NONE)];
  // One extension may give the type the interface that another asks for.
  for (let hasGrown = candidates.length > 0; hasGrown; )
    hasGrown = candidates.filter((each) => addExtension(each, type)).length > 0;
}

function takeUpExtensions(checker: Checker): void {
  const { extensions, declarer } = checker;
  for (let each = declarer.extensions.shift(); each !== undefined; each = declarer.extensions.shift()) {
    resolveOwner(checker, each);
    const { target } = each;
    const key = target.kind === Kind.Parameter ? target.kind : (target.head ?? target.kind);
    // Of two that both apply, the one that asks more is the more particular.
    const asks = ({ syntax, arity }: ExtensionDecl): number => syntax.generics.constraints.length - 100 * arity;
    extensions.set(
      key,
      [...(extensions.get(key) ?? NONE), each].sort((a, b) => asks(b) - asks(a)),
    );
    checker.facets.clear();
  }
}

/** The arguments with which it extends the type, if it does. */
function matchExtension(cx: Context, extension: ExtensionDecl, type: Ty): readonly Term[] | undefined {
  const generics = ownGenerics(extension);
  const inference = new Inference(cx, generics, new Array(generics.parameters.length).fill(undefined));
  inference.unify(extension.target, type);
  const typeArgs = inference.finish();
  const fits = typeArgs !== undefined && isSameTy(substitute(cx, extension.target, generics, typeArgs), type);
  return fits && unmetConstraint(cx, generics, typeArgs) === undefined ? typeArgs : undefined;
}

/** What the constraints in force, and the declaration of an associated type, promise of a type. */
function boundsOf(cx: Context, type: Ty): Ty[] {
  const bounds: Ty[] = [];
  for (const { relation, subject, bound } of constraintsOn(cx, type)) {
    if (subject === type && relation !== "converts")
      bounds.push(
        ...(relation === "equals" && bound.kind !== Kind.Struct
          ? facetsOf(cx, bound).map((each) => each.type)
          : [bound]),
      );
  }
  if (type.kind === Kind.Associated && type.head.kind === DeclKind.AbstractType) {
    const { head } = type;
    resolveAbstractType(cx.checker, head);
    for (const base of head.bases) bounds.push(substitute(cx, base, head.scope.generics, type.args));
  }
  if (type.kind === Kind.Parameter && type.head.name === "This") {
    for (let scope: Scope | undefined = cx.scope; scope !== undefined; scope = scope.parent) {
      const { owner } = scope;
      if (owner === undefined || scope.generics.parameters.at(-1) !== type.head) continue;
      bounds.push(
        owner.kind === DeclKind.Extension
          ? owner.target
          : typeOfDecl(cx, owner, identityArguments(cx.terms, ownGenerics(owner))).type,
      );
    }
  }
  return bounds;
}

/** Those in force that could be about the type. */
export function constraintsOn(cx: Context, type: Ty): Constraint[] {
  const all: Constraint[] = [];
  if (!type.isDependent) return all;
  for (let generics: Generics | undefined = cx.scope.generics; generics !== undefined; generics = generics.outer)
    all.push(...constraintsOf(cx.checker, generics));
  // `associatedtype A where A.B == int` holds wherever `T.A` is named.
  for (let part: Term | undefined = type; part?.kind === Kind.Associated; part = part.args.at(-1)) {
    const { head, args } = part;
    if (head.inner.generics === head.scope.generics || head.inner.generics === cx.scope.generics) continue;
    for (const each of constraintsOf(cx.checker, head.inner.generics)) {
      const [subject, bound] = [each.subject, each.bound].map((own) => substitute(cx, own, head.inner.generics, args));
      all.push({ ...each, subject, bound });
    }
  }
  return all;
}

export function constraintsOf(checker: Checker, generics: Generics): readonly Constraint[] {
  const { scope, syntax } = generics;
  if (generics.constraints !== undefined || scope === undefined) return generics.constraints ?? NONE;
  // Each may need those before it, as `T.Item : IBar` needs `T : IFoo`.
  const constraints: Constraint[] = [];
  generics.constraints = constraints;
  const cx = new Context(checker, scope, Infinity, emptyCode(), checker.diagnostics);
  checker.openHeaders++;
  for (const { relation, subject, bound, isOptional } of syntax.constraints) {
    if (subject.kind === Syntax.Call) {
      // `where countof(T) == N`
      const [own, other] = [subject, bound].map((each) => resolveArgument(cx, each)[0]?.type ?? ERROR_TY);
      constraints.push({ relation, subject: own, bound: other, isOptional });
      continue;
    }
    const { type } = resolveType(cx, subject);
    const pattern = type.kind === Kind.Pack && type.args[0]?.kind === Kind.Expansion ? type.args[0].args[0] : type;
    constraints.push({ relation, subject: pattern, bound: resolveType(cx, bound).type, isOptional });
  }
  checker.openHeaders--;
  return constraints;
}

/** Whether a type implements an interface, or is or derives from any other type. */
export function conformsTo(cx: Context, type: Ty, bound: Ty): boolean {
  if (type === bound || type === ERROR_TY || bound === ERROR_TY) return true;
  if (bound.kind === Kind.Conjunction) return bound.args.every((each) => conformsTo(cx, type, each));
  // Every type has a default, if only zero.
  return isLibraryType(bound, "IDefaultInitializable") || facetsOf(cx, type).some((each) => each.type === bound);
}

/** Says which constraint the arguments do not meet, if any. */
export function unmetConstraint(cx: Context, generics: Generics, typeArgs: readonly Term[]): string | undefined {
  for (const { relation, subject, bound, isOptional } of constraintsOf(cx.checker, generics)) {
    for (const { args } of isOptional
      ? NONE
      : (expansionSteps([subject], generics, typeArgs) ?? [{ args: typeArgs }])) {
      const [own, other] = [subject, bound].map((each) => substitute(cx, each, generics, args));
      const isMet =
        relation === "conforms"
          ? conformsTo(cx, own, other)
          : relation === "equals"
            ? areEqual(cx, own, other)
            : conversionCost(cx, own, other) >= 0;
      const verb =
        relation === "conforms" ? "does not implement" : relation === "equals" ? "is not" : "does not convert to";
      if (!isMet) return `'${spell(own)}' ${verb} '${spell(other)}'`;
    }
  }
  return undefined;
}

/** Whether two types are one, by the constraints in force if need be. */
export function areEqual(cx: Context, a: Ty, b: Ty): boolean {
  return a === b || ((a.isDependent || b.isDependent) && canonical(cx, a) === canonical(cx, b));
}

/** With each type that a `where` clause equates to another replaced by that. */
export function canonical(cx: Context, type: Ty): Ty {
  if (!type.isDependent) return type;
  const equal = constraintsOn(cx, type).find(({ relation, subject }) => relation === "equals" && subject === type);
  return (
    equal?.bound ??
    (type.args.length === 0
      ? type
      : cx.terms.make(
          type.kind,
          type.head,
          type.args.map((each) => canonical(cx, each)),
        ))
  );
}

/** An implementation hides the requirement that it meets, and a derived struct's member its base's, by coming first. */
export function membersNamed(cx: Context, type: Ty, name: string): readonly Found[] {
  if (type.kind === Kind.Struct || type.kind === Kind.Enum) {
    const own = type.head.inner.symbols?.get(name);
    if (own?.length === 1 && !isCallable(own[0]) && own[0].kind !== DeclKind.Property)
      return [{ declared: own[0], typeArgs: type.args }];
  }
  const found: Found[] = [];
  const required: Found[] = [];
  for (const { owner, typeArgs } of facetsOf(cx, type)) {
    const list = owner.kind === DeclKind.Struct && owner.isInterface ? required : found;
    for (const declared of owner.inner.symbols?.get(name) ?? NONE) list.push({ declared, typeArgs });
  }
  if (required.length === 0) return found;
  // A default comes before the bare requirement that it meets. A type that is known has its own for all the rest.
  const isOpen =
    (type.isDependent && type.kind !== Kind.Struct) || type.kind === Kind.Associated || isExistential(type);
  return [
    ...found,
    ...required.filter(({ declared }) => hasDefault(declared)),
    ...(isOpen ? required.filter(({ declared }) => !hasDefault(declared)) : NONE),
  ];
}

export function hasDefault(requirement: Decl): boolean {
  if (requirement.kind === DeclKind.Function) return requirement.syntax?.body !== undefined;
  if (requirement.kind === DeclKind.Property) return requirement.syntax.getter?.body !== undefined;
  if (requirement.kind === DeclKind.Variable) return requirement.syntax?.initializer !== undefined;
  return requirement.kind !== DeclKind.AbstractType || isImpliedRequirement(requirement);
}

/** All that has a name within the type. */
export function membersOf(cx: Context, type: Ty): Decl[] {
  const content = isParameterGroup(type) || familyOf(type) === "pointer" ? type.args[0] : type;
  return facetsOf(cx, content).flatMap(({ owner }) =>
    owner.members.filter(({ name }) => /^(?!operator|__)./.test(name)),
  );
}
