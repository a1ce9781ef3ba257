// What a name means: a value, a type, a namespace, or functions that a call is yet to choose among.

import type { Position } from "../../../core/source/sources.ts";
import { didYouMean } from "../../../core/source/suggest.ts";
import { Operator } from "../../../core/tree/operators.ts";
import type { Dialect } from "../dialect/dialect.ts";
import { hlslNameOf } from "../library/glsl.ts";
import { intrinsicRow } from "../library/intrinsics.ts";
import { methodsOf, prototypeOf } from "../library/prototypes.ts";
import { type Expr, errorExpr, intrinsicExpr } from "../program/code.ts";
import {
  type Decl,
  DeclKind,
  Home,
  isCallable,
  isTypeDecl,
  type WrittenType,
  written,
} from "../program/declarations.ts";
import { enclosingOwner, type Symbols } from "../program/scope.ts";
import { quote } from "../program/spelling.ts";
import { ERROR_TY, familyOf, HEAP_TY, Kind, numericTy, OPEN_LENGTH, type Ty } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import {
  type ApplySyntax,
  type BinarySyntax,
  type ExpressionSyntax,
  type IndexSyntax,
  type MemberSyntax,
  NONE,
  pathOf,
  Syntax,
  type TypeSyntax,
} from "../syntax/nodes.ts";
import { numericNamed, type ObjectRow, objectNamed } from "../syntax/type-names.ts";
import {
  accessProperty,
  checkSubscript,
  fieldValue,
  memberOfValue,
  namedVariable,
  selectedTexel,
  variableValue,
} from "./access.ts";
import { checkArguments } from "./calls.ts";
import { termValue } from "./constants.ts";
import type { Context, Found } from "./context.ts";
import { valueTypeOf } from "./declarations.ts";
import { handleTy } from "./descriptors.ts";
import { checkExpression } from "./expressions.ts";
import { membersNamed, membersOf } from "./facets.ts";
import { glslInput, hasGlslNames } from "./glsl.ts";
import { closureOf } from "./lambdas.ts";
import { foundInLibrary, libraryType } from "./library.ts";
import { findIn, findPlainVariable, isAccessible, lookUp, reportUndeclared, Want } from "./lookup.ts";
import { packMeaning } from "./packs.ts";
import { pointerTy } from "./pointers.ts";
import { MEASURES } from "./sizes.ts";
import { argumentFor, associatedTerm } from "./substitution.ts";
import { instantiateType } from "./templates.ts";
import {
  applyGeneric,
  completeType,
  modifiedMeaning,
  resolveArgument,
  resolveType,
  selfTypeOf,
  typeOfDecl,
  underlyingOf,
  withDimensions,
} from "./types.ts";

export enum Meant {
  Type = 100,
  Namespace,
  Generic,
  Functions,
}

export interface Functions {
  readonly kind: Meant.Functions;
  readonly position: Position;
  /** With `vk::` before it, if it is of that namespace. */
  readonly name: string;
  /** Those that the source or the library declares. */
  readonly found: readonly Found[];
  /** What stands before the dot. */
  readonly object: Expr | undefined;
  /** Whether it follows no type and no value, so that a built-in function may be meant. */
  readonly isFree: boolean;
  readonly typeArgs: readonly WrittenType[] | undefined;
}

export type Meaning =
  | Expr
  | Functions
  | { readonly kind: Meant.Type; readonly position: Position; readonly written: WrittenType }
  | {
      readonly kind: Meant.Namespace;
      readonly position: Position;
      readonly symbols: Symbols | undefined;
      readonly used: ReadonlySet<Symbols> | undefined;
      readonly prefix: string;
    }
  /** A type that is still to be given its arguments. */
  | {
      readonly kind: Meant.Generic;
      readonly position: Position;
      readonly name: string;
      readonly source: Found | ObjectRow;
    };

export function isValue(meaning: Meaning): meaning is Expr {
  return meaning.kind < Meant.Type;
}

export function isError(meaning: Meaning): boolean {
  return isValue(meaning)
    ? meaning.type === ERROR_TY
    : meaning.kind === Meant.Type && meaning.written.type === ERROR_TY;
}

export function typeMeaning(position: Position, type: Ty): Meaning {
  return { kind: Meant.Type, position, written: written(type) };
}

export function functionsMeaning(
  position: Position,
  name: string,
  found: readonly Found[],
  object: Expr | undefined,
  isFree: boolean,
  typeArgs?: readonly WrittenType[],
): Functions {
  return { kind: Meant.Functions, position, name, found, object, isFree, typeArgs };
}

/** Of any syntax that may be a type as well as a value. */
export function meaningOf(cx: Context, syntax: ExpressionSyntax, want: Want): Meaning {
  switch (syntax.kind) {
    case Syntax.Name:
      return nameMeaning(cx, syntax.position, syntax.name, want);
    case Syntax.Member:
      return memberMeaning(cx, syntax, want);
    case Syntax.Apply:
      return applyArguments(cx, syntax, want);
    case Syntax.Index:
      return indexMeaning(cx, syntax, want);
    case Syntax.Type:
      return modifiedMeaning(cx, syntax, want);
    case Syntax.Pointer:
      return typeMeaning(syntax.position, pointerTy(cx, syntax.position, resolveType(cx, syntax.base)));
    case Syntax.FunctionType:
      return typeMeaning(syntax.position, functionType(cx, syntax.parameters, syntax.result));
    case Syntax.Prefixed:
      return syntax.word === "each" || syntax.word === "expand"
        ? packMeaning(cx, syntax, want)
        : checkExpression(cx, syntax);
    case Syntax.Binary:
      if (want !== Want.Type || syntax.operator !== Operator.BitAnd) return checkExpression(cx, syntax);
      return typeMeaning(syntax.position, conjunctionOf(cx, syntax));
    default:
      return checkExpression(cx, syntax);
  }
}

function functionType(cx: Context, parameters: readonly TypeSyntax[], result: TypeSyntax): Ty {
  const pack = cx.terms.pack(parameters.map((each) => resolveType(cx, each).type));
  return libraryType(cx, "IFunc", [resolveType(cx, result).type, pack]);
}

function conjunctionOf(cx: Context, { left, right }: BinarySyntax): Ty {
  const parts = [left, right].flatMap((each) => conjuncts(resolveType(cx, each).type));
  return cx.terms.make(Kind.Conjunction, undefined, parts);
}

export function conjuncts(type: Ty): readonly Ty[] {
  return type.kind === Kind.Conjunction ? type.args : [type];
}

/** An error unless it is a value. In Slang a function may be one. */
export function asValue(cx: Context, meaning: Meaning, syntax: ExpressionSyntax): Expr {
  if (isValue(meaning)) return meaning;
  if (meaning.kind === Meant.Functions && meaning.found.length === 1 && cx.dialect.isSlang)
    return closureOf(cx, meaning, syntax);
  if (meaning.kind === Meant.Functions && meaning.object !== undefined && meaning.found.length === 0)
    return reportNoMember(cx, meaning.position, meaning.object.type, meaning.name);
  return isError(meaning)
    ? errorExpr(meaning.position)
    : cx.error(meaning.position, "undeclared", `'${pathOf(syntax)}' is not a value`);
}

export function nameMeaning(cx: Context, position: Position, name: string, want: Want): Meaning {
  const plain = want === Want.Any ? findPlainVariable(cx, name) : undefined;
  return plain ? namedVariable(cx, position, plain) : lookUpName(cx, position, name, want);
}

/** `nameMeaning`, for what `findPlainVariable` has not found. */
export function lookUpName(cx: Context, position: Position, name: string, want: Want): Meaning {
  const numeric =
    want === Want.Any || cx.checker.declarer.hidesNumericTypes ? undefined : numericTypeNamed(cx.dialect, name);
  if (numeric !== undefined) return { kind: Meant.Type, position, written: numeric };
  const found = lookUp(cx, name, want);
  if (found.length === 0) return builtInMeaning(cx, position, name, want) ?? reportUndeclared(cx, position, name, want);
  const { declared } = found[0];
  if (isCallable(declared)) return functionsMeaning(position, name, found, undefined, true);
  // A variable may have the name of a built-in function or type, and leave it callable.
  const hidden =
    want === Want.Callee && declared.kind === DeclKind.Variable ? builtInMeaning(cx, position, name, want) : undefined;
  return hidden ?? declaredMeaning(cx, position, found[0], undefined);
}

interface NumericTypes {
  /** With 32 bits, and with as few as the name allows. */
  readonly wide: WrittenType;
  readonly narrow: WrittenType;
  readonly isMinimum: boolean;
}

const numericTypes = new Map<string, NumericTypes>();

export function numericTypeNamed(dialect: Dialect, name: string): WrittenType | undefined {
  const types = numericTypes.get(name) ?? addNumericTypes(name);
  if (types === undefined) return undefined;
  return (types.isMinimum ? dialect.hasNarrowMinimumTypes : dialect.hasNarrowHalf) ? types.narrow : types.wide;
}

function addNumericTypes(name: string): NumericTypes | undefined {
  const numeric = numericNamed(name);
  if (numeric === undefined) return undefined;
  const { widths, rows, columns } = numeric;
  const [wide, narrow] = [written(numericTy(widths[0], rows, columns)), written(numericTy(widths[1], rows, columns))];
  return numericTypes.set(name, { wide, narrow, isMinimum: name.startsWith("min") }).get(name);
}

/** Undefined if nothing built in has the name. */
function builtInMeaning(cx: Context, position: Position, written: string, want: Want): Meaning | undefined {
  const { scope, dialect } = cx;
  const name = (hasGlslNames(cx) && hlslNameOf(written)) || written;
  const numeric = numericTypeNamed(dialect, name);
  if (numeric !== undefined) return { kind: Meant.Type, position, written: numeric };
  if (want !== Want.Type && (intrinsicRow(name, dialect.isSlang) !== undefined || MEASURES.has(name)))
    return functionsMeaning(position, name, NONE, undefined, true);
  const row = objectNamed(name);
  if (row !== undefined) return { kind: Meant.Generic, position, name, source: row };
  if (name === "" || name === "vk") {
    return {
      kind: Meant.Namespace,
      position,
      symbols: name === "" ? cx.checker.declarer.globals : undefined,
      used: undefined,
      prefix: name && "vk::",
    };
  }
  const owner = name === "This" ? enclosingOwner(scope) : undefined;
  if (owner !== undefined) return typeMeaning(position, selfTypeOf(cx.checker, owner));
  if (name === "ResourceDescriptorHeap" || name === "SamplerDescriptorHeap")
    return intrinsicExpr(position, cx.terms.array(HEAP_TY, OPEN_LENGTH), name, NONE);
  const found = foundInLibrary(cx, name);
  if (found.length === 0) return hasGlslNames(cx) ? glslInput(cx, position, name) : undefined;
  return isCallable(found[0].declared)
    ? functionsMeaning(position, name, found, undefined, true)
    : declaredMeaning(cx, position, found[0], undefined);
}

/** Of anything but a function. A field or a property is of `object`, or else of `this`. */
export function declaredMeaning(cx: Context, position: Position, found: Found, object: Expr | undefined): Meaning {
  const { declared, typeArgs } = found;
  const { checker, terms } = cx;
  checker.observer?.used(position, declared);
  switch (declared.kind) {
    case DeclKind.Variable:
      return declared.home === Home.Field
        ? fieldValue(cx, position, found, declared, object)
        : variableValue(cx, position, declared, typeArgs);
    case DeclKind.Property:
      return accessProperty(cx, position, found, object);
    case DeclKind.Namespace:
      return {
        kind: Meant.Namespace,
        position,
        symbols: declared.symbols,
        used: declared.used,
        prefix: `${declared.scope.prefix}${declared.name}::`,
      };
    case DeclKind.GenericParameter: {
      const term = argumentFor(terms, declared);
      return isTypeDecl(declared)
        ? typeMeaning(position, term)
        : termValue(cx, position, valueTypeOf(checker, declared), term);
    }
    case DeclKind.AbstractType:
      return typeMeaning(position, associatedTerm(cx, declared, typeArgs));
    default:
      if (declared.kind === DeclKind.Template || declared.arity > 0)
        return { kind: Meant.Generic, position, name: declared.name, source: found };
      return { kind: Meant.Type, position, written: typeOfDecl(cx, declared, typeArgs) };
  }
}

export function memberMeaning(cx: Context, { position, base, name }: MemberSyntax, want: Want): Meaning {
  // In Slang a type may be named through a value: `shape.Data`.
  const mayBeValue = base.kind === Syntax.Name && (want !== Want.Type || cx.dialect.isSlang);
  const plain = mayBeValue ? findPlainVariable(cx, base.name) : undefined;
  const outer = plain
    ? namedVariable(cx, base.position, plain)
    : completeType(cx, meaningOf(cx, base, want === Want.Type ? want : Want.Any));
  if (isValue(outer) && want === Want.Type) return memberOfType(cx, position, outer.type, name, want);
  if (isValue(outer)) return memberOfValue(cx, position, outer, name, want);
  if (outer.kind === Meant.Type) return memberOfType(cx, position, outer.written.type, name, want);
  if (outer.kind !== Meant.Namespace) return asValue(cx, outer, base);
  const found = findIn(cx, outer.symbols, outer.used, name, want);
  if (found.length === 0)
    return (
      builtInMeaning(cx, position, outer.prefix + name, want) ??
      reportUndeclared(cx, position, outer.prefix + name, want)
    );
  return isCallable(found[0].declared)
    ? functionsMeaning(position, outer.prefix + name, found, undefined, true)
    : declaredMeaning(cx, position, found[0], undefined);
}

export function memberOfType(cx: Context, position: Position, type: Ty, name: string, want: Want): Meaning {
  if (name === "This" || (name === "__Tag" && type.kind === Kind.Enum))
    return typeMeaning(position, name === "This" ? type : underlyingOf(cx.checker, type));
  if (name === "Handle" && type.kind === Kind.Object && cx.dialect.isSlang)
    return typeMeaning(position, handleTy(cx, type));
  if (familyOf(type) === "hit-object" && intrinsicRow(`HitObject::${name}`, cx.dialect.isSlang))
    return functionsMeaning(position, `HitObject::${name}`, NONE, undefined, true);
  const found = membersNamed(cx, type, name);
  if (found.length === 0) return reportNoMember(cx, position, type, name);
  if (isCallable(found[0].declared)) return functionsMeaning(position, name, found, undefined, false);
  const chosen = (want === Want.Type && found.find(({ declared }) => isTypeDecl(declared))) || found[0];
  return requireAccess(cx, position, chosen.declared) ?? declaredMeaning(cx, position, chosen, undefined);
}

/** Undefined if the code may name it. */
export function requireAccess(cx: Context, position: Position, declared: Decl): Expr | undefined {
  if (isAccessible(cx, declared)) return undefined;
  return cx.error(
    position,
    "not-accessible",
    `'${declared.name}' is ${declared.modifiers & Modifier.Private ? "private to its type" : "internal to its module"}`,
  );
}

export function reportNoMember(cx: Context, position: Position, type: Ty, name: string): Expr {
  if (type === ERROR_TY || cx.checker.reader.skippedNames.has(name)) return errorExpr(position);
  const names = [
    ...membersOf(cx, type).map((each) => each.name),
    ...(type.kind === Kind.Object ? methodsOf(type.head).map((each) => prototypeOf(each).name) : NONE),
  ];
  const hint =
    type.kind === Kind.Parameter
      ? "a generic parameter has only what its constraints promise"
      : didYouMean(name, names);
  return cx.error(position, "no-such-member", `${quote({ type })} has no member '${name}'`, { hint });
}

function applyArguments(cx: Context, { base, args, position }: ApplySyntax, want: Want): Meaning {
  const meaning = meaningOf(cx, base, want === Want.Any ? Want.Callee : want);
  const given: WrittenType[] = [];
  for (const each of args) given.push(...resolveArgument(cx, each));
  if (meaning.kind === Meant.Functions)
    return functionsMeaning(meaning.position, meaning.name, meaning.found, meaning.object, meaning.isFree, given);
  if (meaning.kind === Meant.Generic)
    return { kind: Meant.Type, position, written: applyGeneric(cx, position, meaning.source, given) };
  // Within an instance, its template's name is the instance itself unless it is given arguments.
  const type = meaning.kind === Meant.Type ? meaning.written.type : undefined;
  if (type?.kind === Kind.Struct && type.head.origin)
    return { kind: Meant.Type, position, written: instantiateType(cx, position, type.head.origin.template, given) };
  return isError(meaning) ? meaning : cx.error(position, "bad-type", `'${pathOf(base)}' takes no arguments`);
}

function indexMeaning(cx: Context, syntax: IndexSyntax, want: Want): Meaning {
  const { position, base, args } = syntax;
  const texel = selectedTexel(cx, syntax);
  if (texel !== undefined) return texel;
  const outer = completeType(cx, meaningOf(cx, base, want === Want.Type ? want : Want.Any));
  if (outer.kind !== Meant.Type)
    return checkSubscript(cx, position, asValue(cx, outer, base), checkArguments(cx, args));
  return {
    kind: Meant.Type,
    position,
    written: { ...outer.written, type: withDimensions(cx, outer.written.type, [args[0]]) },
  };
}
