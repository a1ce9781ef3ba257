// How a type meets the requirements of an interface.
//
// There is no table of witnesses. To use a requirement on a known type is to look its name up in that type and choose
// an overload, with arguments of exactly the requirement's types. So a field can serve for a property, and a generic or
// static method for a plain one. The definition of a type is checked by doing that once for each requirement.

import { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { type Expr, variableExpr } from "../program/code.ts";
import {
  CONSTRUCTOR,
  type Decl,
  DeclKind,
  emptyCode,
  type FunctionDecl,
  Home,
  isOutput,
  isRequirement,
  madeVariable,
  type OwnerDecl,
  type VariableDecl,
  written,
} from "../program/declarations.ts";
import { quote, spell } from "../program/spelling.ts";
import { Kind, type Term, type Ty, VOID_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { NONE, nameSyntax } from "../syntax/nodes.ts";
import { checkSubscript, memberOfValue } from "./access.ts";
import { callFunctions } from "./calls.ts";
import { construct } from "./constructors.ts";
import { type Checker, Context, hasError } from "./context.ts";
import { conversionCost } from "./conversions.ts";
import { resolveAbstractType } from "./declarations.ts";
import { conformsTo, constraintsOf, facetsOf, hasDefault, membersNamed, unmetConstraint } from "./facets.ts";
import { resolveFunction } from "./functions.ts";
import { Want } from "./lookup.ts";
import { asValue, functionsMeaning, memberOfType } from "./names.ts";
import { elementsOfPack } from "./packs.ts";
import { checkAssignment } from "./places.ts";
import { associatedTerm, identityArguments, substitute } from "./substitution.ts";
import { selfTypeOf } from "./types.ts";

/** `args` are those of the requirement's parameters, and for a setter the value too. */
export function useWitness(
  cx: Context,
  position: Position,
  requirement: FunctionDecl,
  typeArgs: readonly Term[],
  self: Expr | undefined,
  args: readonly Expr[],
): Expr {
  const outerCount = requirement.scope.generics.parameters.length;
  const type = typeArgs[outerCount - 1];
  const { name } = requirement;
  const own = cx.fork(cx.diagnostics, cx.code);
  own.ignoresAccess = true;
  if (name === CONSTRUCTOR) return construct(own, position, type, args);

  const property = requirement.scope.symbols
    ?.get(name)
    ?.find((each) => each.kind === DeclKind.Property && (each.getter === requirement || each.setter === requirement));
  if (property?.kind === DeclKind.Property) {
    const isSetter = property.setter === requirement;
    const indices = isSetter ? args.slice(0, -1) : args;
    const member =
      self === undefined
        ? memberOfType(own, position, type, name, Want.Any)
        : name === "operator[]"
          ? checkSubscript(own, position, self, indices)
          : memberOfValue(own, position, self, name, Want.Any);
    const place = asValue(own, member, nameSyntax(position, name));
    return isSetter ? checkAssignment(own, position, Operator.Assign, place, args[args.length - 1]) : place;
  }
  const found = membersNamed(own, type, name);
  const given =
    requirement.arity > 0
      ? typeArgs
          .slice(outerCount)
          .flatMap((each) => (each.kind === Kind.Pack ? each.args : [each]))
          .map((each) => written(each))
      : undefined;
  const hidden = requirement.throws ? args.slice(-2) : NONE;
  const spread = args.slice(0, args.length - hidden.length).flatMap((each) => elementsOfPack(each));
  return callFunctions(
    own,
    functionsMeaning(position, name, found, self, false, given),
    spread,
    requirement.throws ? () => hidden : undefined,
  );
}

/** Reports each requirement of the interfaces that a type or an extension names, and does not meet. */
export function checkConformances(checker: Checker, owner: OwnerDecl): void {
  if (
    !owner.bases.some(({ kind }) => kind === Kind.Interface) ||
    (owner.kind === DeclKind.Struct && (owner.isInterface || owner.syntax?.members === undefined))
  )
    return;
  const cx = checker.contextOf(owner);
  const self = selfTypeOf(checker, owner);
  const named = new Set<unknown>();
  const add = ({ kind, head }: Ty): void => {
    if (kind !== Kind.Interface || named.has(head)) return;
    named.add(head);
    head.bases.forEach(add);
  };
  owner.bases.forEach(add);
  for (const { owner: other, typeArgs, type } of facetsOf(cx, self)) {
    if (other.kind !== DeclKind.Struct || !named.has(other)) continue;
    for (const requirement of other.members) {
      const fault = hasDefault(requirement) ? undefined : faultOf(cx, self, requirement, typeArgs);
      if (fault === undefined) continue;
      cx.error(
        owner.position,
        "unmet-requirement",
        `'${spell(self)}' does not implement '${spell(type)}': it needs ${describeRequirement(cx, requirement, typeArgs)}`,
        { hint: fault || undefined },
      );
    }
  }
}

/** Undefined if it is met. Otherwise why not, or the empty text if there is nothing of its name. */
function faultOf(cx: Context, self: Ty, requirement: Decl, typeArgs: readonly Term[]): string | undefined {
  const { checker } = cx;
  if (checker.reader.skippedNames.has(requirement.name)) return undefined;
  if (requirement.kind === DeclKind.Function) return tryWitness(cx, self, requirement, typeArgs);
  if (requirement.kind === DeclKind.Property) {
    return [requirement.getter, requirement.setter]
      .map((each) => each && tryWitness(cx, self, each, typeArgs))
      .find((fault) => fault !== undefined);
  }
  if (requirement.kind !== DeclKind.AbstractType && requirement.kind !== DeclKind.Variable) return undefined;
  if (
    !membersNamed(cx, self, requirement.name).some(
      ({ declared }) => !isRequirement(declared) || declared.kind === DeclKind.Alias,
    )
  )
    return "";
  if (requirement.kind === DeclKind.Variable) return undefined;
  resolveAbstractType(checker, requirement);
  const given = associatedTerm(cx, requirement, typeArgs);
  const unmet = requirement.bases
    .map((base) => substitute(cx, base, requirement.scope.generics, typeArgs))
    .find((base) => !conformsTo(cx, given, base));
  if (unmet !== undefined) return `'${spell(given)}' does not implement '${spell(unmet)}'`;
  const { generics } = requirement.inner;
  return generics === requirement.scope.generics ? undefined : unmetConstraint(cx, generics, typeArgs);
}

function tryWitness(
  outer: Context,
  self: Ty,
  requirement: FunctionDecl,
  outerArgs: readonly Term[],
): string | undefined {
  const { checker, terms } = outer;
  resolveFunction(checker, requirement);
  const { position, inner } = requirement;
  const typeArgs = [...outerArgs, ...identityArguments(terms, inner.generics).slice(outerArgs.length)];
  // The trial has the constraints of the type, and those of a generic requirement.
  const scope = outer.scope.nested();
  const cx = new Context(checker, scope, Infinity, emptyCode(), new Diagnostics());
  const inTrial = (type: Ty): Ty => substitute(cx, type, inner.generics, typeArgs);
  const own = inner.generics === requirement.scope.generics ? NONE : constraintsOf(checker, inner.generics);
  scope.generics = {
    ...scope.generics,
    outer: scope.generics,
    constraints: own.map((each) => ({ ...each, subject: inTrial(each.subject), bound: inTrial(each.bound) })),
  };

  const operand = (type: Ty, isWritable: boolean): Expr =>
    variableExpr(
      position,
      madeVariable(scope, position, "", type, Home.Local, isWritable ? Modifier.None : Modifier.Const),
    );
  const args = requirement.parameters.map((each) => operand(inTrial(each.type), isOutput(each)));
  if (hasError(args)) return undefined;
  const object =
    requirement.self && requirement.name !== CONSTRUCTOR ? operand(self, isOutput(requirement.self)) : undefined;
  const value = useWitness(cx, position, requirement, typeArgs, object, args);
  const result = inTrial(requirement.result.type);
  const [first] = cx.diagnostics.all.filter(({ severity }) => severity === "error");
  if (first !== undefined) return membersNamed(cx, self, requirement.name).length === 0 ? "" : first.message;
  if (result === VOID_TY || conversionCost(cx, value.type, result) >= 0) return undefined;
  return `its own gives ${quote(value)}`;
}

function describeRequirement(cx: Context, requirement: Decl, typeArgs: readonly Term[]): string {
  if (requirement.kind !== DeclKind.Function) return `'${requirement.name.replace("operator[]", "__subscript")}'`;
  const spelt = ({ type }: VariableDecl): string => spell(substitute(cx, type, requirement.inner.generics, typeArgs));
  const result = requirement.name === CONSTRUCTOR ? "" : `${spelt(requirement.result)} `;
  return `'${result}${requirement.name}(${requirement.parameters.map(spelt).join(", ")})'`;
}
