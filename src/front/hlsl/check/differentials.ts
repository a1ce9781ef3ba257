// Which types have derivatives, and the types of those.

import { isFloating } from "../../../core/types/basic.ts";
import type { Expr } from "../program/code.ts";
import {
  type AbstractTypeDecl,
  commonFields,
  type Decl,
  DeclKind,
  type Field,
  Home,
  madeVariable,
  Progress,
  type StructDecl,
  type VariableDecl,
} from "../program/declarations.ts";
import type { Differentiability } from "../program/derivatives.ts";
import { spell } from "../program/spelling.ts";
import { ERROR_TY, isOpenArray, Kind, type Ty, VOID_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { hasAttribute, NONE, Syntax } from "../syntax/nodes.ts";
import type { BuiltInCall } from "./builtin-methods.ts";
import type { Context } from "./context.ts";
import { requireType } from "./conversions.ts";
import { canonical, conformsTo, facetsOf } from "./facets.ts";
import { isInLibrary, isLibraryType, libraryType } from "./library.ts";
import { associatedTerm, substitute } from "./substitution.ts";
import { fieldsOf, selfTypeOf } from "./types.ts";

const DIFFERENTIAL = "Differential";
const INTERFACES = { value: "IDifferentiable", pointer: "IDifferentiablePtrType" };
const PAIRS = { value: "DifferentialPair", pointer: "DifferentialPtrPair" };

function isList({ kind }: Ty): boolean {
  return kind === Kind.Tuple || kind === Kind.Pack || kind === Kind.Expansion;
}

export function differentiabilityOf(cx: Context, type: Ty): Differentiability | undefined {
  if (type.numeric !== undefined) return isFloating(type.numeric.basic) ? "value" : undefined;
  if (type.kind === Kind.Array) return isOpenArray(type) ? undefined : differentiabilityOf(cx, type.args[0]);
  if (isList(type)) return type.args.every((each) => differentiabilityOf(cx, each) === "value") ? "value" : undefined;
  if (type === VOID_TY || type === ERROR_TY) return undefined;
  const facets = facetsOf(cx, type);
  return (["value", "pointer"] as const).find((kind) =>
    facets.some((each) => isLibraryType(each.type, INTERFACES[kind])),
  );
}

/** What counts is the type that it was declared with, and not what a generic was given. The library's functions take any. */
export function differentiabilityOfVariable(cx: Context, variable: VariableDecl): Differentiability | undefined {
  const { modifiers, original, type } = variable;
  if (modifiers & Modifier.NoDiff) return undefined;
  if (variable.home === Home.Self && hasAttribute(original.scope.function?.attributes ?? NONE, "nodiffthis"))
    return undefined;
  const isAsDeclared = original.type === type && !type.isDependent;
  if (isAsDeclared) return differentiabilityOf(cx, type);
  const declared = differentiabilityOf(cx.checker.contextOf(original), original.type);
  if (type.isDependent) return declared;
  return declared !== undefined || isInLibrary(original) ? differentiabilityOf(cx, type) : undefined;
}

/** Of a differentiable type. */
export function differentialOf(cx: Context, type: Ty): Ty {
  if (type.numeric !== undefined) return type;
  if (type.kind === Kind.Array) return cx.terms.array(differentialOf(cx, type.args[0]), type.args[1]);
  if (isList(type))
    return cx.terms.make(
      type.kind,
      undefined,
      type.args.map((each) => differentialOf(cx, each)),
    );
  const required = libraryType(cx, INTERFACES[differentiabilityOf(cx, type) ?? "value"]).head as StructDecl;
  return associatedTerm(cx, required.members[0] as AbstractTypeDecl, [type]);
}

/** A value with its derivative. A pack becomes a pack of pairs. */
export function pairOf(cx: Context, type: Ty, kind: Differentiability): Ty {
  if (type.kind !== Kind.Pack && type.kind !== Kind.Expansion) return libraryType(cx, PAIRS[kind], [type]);
  return cx.terms.make(
    type.kind,
    undefined,
    type.args.map((each) => pairOf(cx, each, kind)),
  );
}

/** Whether it is `IDifferentiable.Differential`, which a type need not declare. */
export function isImpliedRequirement(requirement: Decl): boolean {
  return (
    requirement.name === DIFFERENTIAL && requirement.scope.owner?.name === INTERFACES.value && isInLibrary(requirement)
  );
}

/** The `Differential` of a type that declares none. */
export function impliedDifferential(cx: Context, requirement: AbstractTypeDecl, type: Ty): Ty {
  const { checker, terms } = cx;
  if (type.kind <= Kind.Matrix || type.head === requirement) return type;
  if (type.kind === Kind.Array || type.kind === Kind.Tuple) return differentialOf(cx, type);
  const open = terms.make(Kind.Associated, requirement, [type]);
  if (type.kind === Kind.Parameter) {
    const own = checker.contextOf(type.head);
    return conformsTo(own, type, libraryType(cx, "__BuiltinFloatingPointType")) ? type : canonical(own, open);
  }
  if (type.kind !== Kind.Struct) return open;
  // The constraints of a generic decide for all its instances, unless an extension makes only some differentiable.
  const own = checker.contextOf(type.head);
  const generic = selfTypeOf(checker, type.head);
  if (differentiabilityOf(own, generic) !== undefined)
    return substitute(cx, structDifferential(own, generic, type.head), type.head.inner.generics, type.args);
  return type.isDependent ? open : structDifferential(cx, type, type.head);
}

/** A struct of the derivatives of the fields that have any. If that is the same struct, it is its own. */
function structDifferential(cx: Context, type: Ty, struct: StructDecl): Ty {
  const { checker, terms } = cx;
  const { differentials } = checker.derivatives;
  const known = differentials.get(type);
  if (known !== undefined) return known;
  // A struct that holds itself is reported elsewhere.
  differentials.set(type, type);
  const fields = fieldsOf(checker, type);
  const kept = fields.filter((each) => fieldDifferentiability(cx, each) === "value");
  const types = kept.map((each) => differentialOf(cx, each.type));
  if (kept.length === fields.length && kept.every((each, i) => each.type === types[i])) return type;

  const { position, scope, order } = struct;
  const inner = (struct.inner.parent ?? scope).nested();
  const made: StructDecl = {
    ...commonFields(
      DeclKind.Struct,
      scope,
      inner,
      order,
      { name: `${struct.name}.${DIFFERENTIAL}`, position },
      undefined,
    ),
    progress: Progress.Checked,
    members: kept.map(({ name }, i) => madeVariable(inner, position, name, types[i], Home.Field)),
    bases: [libraryType(cx, INTERFACES.value)],
    isInterface: false,
    origin: undefined,
  };
  inner.owner = made;
  for (const each of made.members) inner.add(each.name, each);
  const differential = terms.make(Kind.Struct, made, type.args);
  differentials.set(type, differential);
  return differential;
}

function fieldDifferentiability(cx: Context, { declared, type }: Field): Differentiability | undefined {
  return declared !== undefined && declared.modifiers & Modifier.NoDiff ? undefined : differentiabilityOf(cx, type);
}

/** Where the derivative of a field is in the `Differential`: where `[DerivativeMember]` says, or under the same name. */
export function differentialFieldOf(cx: Context, type: Ty, index: number): number | undefined {
  const field = fieldsOf(cx.checker, type)[index];
  const kind = differentiabilityOf(cx, type);
  if (field === undefined || kind === undefined || fieldDifferentiability(cx, field) !== kind) return undefined;
  const [named] = field.declared?.attributes.find(({ name }) => name === "derivativemember")?.args ?? NONE;
  const name = named?.kind === Syntax.Member || named?.kind === Syntax.Name ? named.name : field.name;
  const wanted = differentialOf(cx, field.type);
  const found = fieldsOf(cx.checker, differentialOf(cx, type)).findIndex(
    (each) => each.name === name && each.type === wanted,
  );
  if (found >= 0) return found;
  if (named !== undefined)
    cx.diagnostics.fatal(
      named.position,
      "bad-attribute",
      `the 'Differential' of '${spell(type)}' has no '${spell(wanted)} ${name}'`,
    );
  return undefined;
}

/** `__dzero<T>()` and `__dadd<T>(a, b)`, which give the library its defaults. */
export function checkDifferentialOperation({ cx, position, name, args, typeArgs }: BuiltInCall): Expr {
  const type = typeArgs[0]?.type ?? VOID_TY;
  if (differentiabilityOf(cx, type) !== "value")
    return cx.error(position, "no-overload", `'${name}' needs a differentiable type in angle brackets`);
  const differential = differentialOf(cx, type);
  const passed = args.map((each) => requireType(cx, each, differential));
  return cx.pending(position, differential, args.length === 0 ? "dzero" : "dadd", passed, [type]);
}
