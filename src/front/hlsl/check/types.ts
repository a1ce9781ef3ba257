// From the syntax of a type to the type.

import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import {
  type Decl,
  DeclKind,
  type Field,
  Home,
  type OwnerDecl,
  type WrittenType,
  written,
} from "../program/declarations.ts";
import type { Generics, Scope } from "../program/scope.ts";
import { ERROR_TY, innermostTy, Kind, OPEN_LENGTH, type Term, type Ty, UINT_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import {
  type EnumSyntax,
  type ExpressionSyntax,
  NONE,
  pathOf,
  type StructSyntax,
  Syntax,
  type TypeSyntax,
} from "../syntax/nodes.ts";
import type { ObjectRow } from "../syntax/type-names.ts";
import { termOf } from "./constants.ts";
import { type Checker, Context, type Found, hasError } from "./context.ts";
import { checkDeclaration, resolveAlias, resolveOwner } from "./declarations.ts";
import { checkValue } from "./expressions.ts";
import { unmetConstraint } from "./facets.ts";
import { bindExplicit, completeBindings } from "./inference.ts";
import { Want } from "./lookup.ts";
import { asValue, isError, type Meaning, Meant, meaningOf, nameMeaning, numericTypeNamed } from "./names.ts";
import { objectType } from "./object-types.ts";
import { identityArguments, substitute } from "./substitution.ts";
import { instantiateType } from "./templates.ts";
import { resolveVariable } from "./variables.ts";

export function resolveType(cx: Context, syntax: ExpressionSyntax): WrittenType {
  // Most types are a bare `float3` or the like.
  if (syntax.kind === Syntax.Type && isBare(syntax) && !cx.checker.declarer.hidesNumericTypes) {
    const { base } = syntax;
    const numeric = base.kind === Syntax.Name ? numericTypeNamed(cx.dialect, base.name) : undefined;
    if (numeric !== undefined) return numeric;
  }
  const meaning = completeType(cx, meaningOf(cx, syntax, Want.Type));
  if (meaning.kind === Meant.Type) return meaning.written;
  if (!isError(meaning)) cx.error(syntax.position, "bad-type", `'${pathOf(syntax) || "this"}' is not a type`);
  return written(ERROR_TY);
}

function isBare({ modifiers, pragmaOrder, layout, primitive }: TypeSyntax): boolean {
  return (modifiers | pragmaOrder) === Modifier.None && layout === NONE && primitive === undefined;
}

/** A generic that is named without arguments takes its defaults. */
export function completeType(cx: Context, meaning: Meaning): Meaning {
  if (meaning.kind !== Meant.Generic) return meaning;
  const { position, source } = meaning;
  return { kind: Meant.Type, position, written: applyGeneric(cx, position, source, NONE) };
}

export function modifiedMeaning(cx: Context, syntax: TypeSyntax, want: Want): Meaning {
  const { position, base, modifiers, layout, primitive, pragmaOrder } = syntax;
  const isDefinition = base.kind === Syntax.Struct || base.kind === Syntax.Enum;
  const inner = isDefinition ? definedMeaning(cx, base) : meaningOf(cx, base, want);
  if (want !== Want.Type && modifiers === Modifier.None && inner.kind !== Meant.Type) return inner;
  const meaning = completeType(cx, inner);
  if (meaning.kind !== Meant.Type || isBare(syntax)) return meaning;

  const own = meaning.written;
  const type = modifiers & Modifier.Unsigned && own.type.numeric ? cx.terms.withComponent(own.type, UINT_TY) : own.type;
  let all =
    modifiers & Modifier.MatrixOrder
      ? (own.modifiers & ~(Modifier.MatrixOrder | Modifier.OrderByPragma)) | modifiers
      : own.modifiers | modifiers;
  if (pragmaOrder && !(all & Modifier.MatrixOrder) && innermostTy(type).kind === Kind.Matrix)
    all |= pragmaOrder | Modifier.OrderByPragma;
  return {
    kind: Meant.Type,
    position,
    written: {
      type,
      modifiers: all,
      layout: own.layout === NONE ? layout : [...own.layout, ...layout],
      primitive: primitive ?? own.primitive,
      patch: own.patch,
    },
  };
}

/** `struct S { ... }` where a type is wanted, or `struct S`, which may come before its definition. */
function definedMeaning(cx: Context, syntax: StructSyntax | EnumSyntax): Meaning {
  const { position, name } = syntax;
  const { checker } = cx;
  if (syntax.kind === Syntax.Struct ? syntax.members === undefined : syntax.cases === NONE) {
    return nameMeaning(new Context(checker, cx.scope, Infinity, cx.code, cx.diagnostics), position, name, Want.Type);
  }
  let declared: Decl | undefined;
  for (let scope: Scope | undefined = cx.scope; scope !== undefined && declared === undefined; scope = scope.parent)
    declared = scope.definitions?.get(syntax);
  if (declared === undefined) {
    declared = checker.declarer.declareType(cx.scope, syntax);
    checkDeclaration(checker, declared);
  }
  return {
    kind: Meant.Type,
    position,
    written: typeOfDecl(cx, declared, identityArguments(cx.terms, declared.inner.generics)),
  };
}

/** A struct, an interface, an enumeration or an alias, with all its arguments. */
export function typeOfDecl(cx: Context, declared: Decl, typeArgs: readonly Term[]): WrittenType {
  if (declared.kind === DeclKind.Struct)
    return written(cx.terms.make(declared.isInterface ? Kind.Interface : Kind.Struct, declared, typeArgs));
  if (declared.kind === DeclKind.Enum) return written(cx.terms.make(Kind.Enum, declared, typeArgs));
  if (declared.kind !== DeclKind.Alias) return written(ERROR_TY);
  resolveAlias(cx.checker, declared);
  const { target } = declared;
  return typeArgs.length === 0
    ? target
    : { ...target, type: substitute(cx, target.type, declared.inner.generics, typeArgs) };
}

/** What stands in angle brackets: a type or a constant. The elements of a pack stand there each by itself. */
export function resolveArgument(cx: Context, syntax: ExpressionSyntax): WrittenType[] {
  const meaning = completeType(cx, meaningOf(cx, syntax, Want.Any));
  if (meaning.kind === Meant.Type)
    return meaning.written.type.kind === Kind.Pack
      ? meaning.written.type.args.map((each) => written(each))
      : [meaning.written];
  const value = asValue(cx, meaning, syntax);
  const term = termOf(cx, value);
  if (term === undefined)
    cx.error(syntax.position, "not-constant", "an argument in angle brackets must be a type or a constant");
  return term?.kind === Kind.Pack ? term.args.map((each) => written(each)) : [written(term ?? ERROR_TY)];
}

export function applyGeneric(
  cx: Context,
  position: Position,
  source: Found | ObjectRow,
  given: readonly WrittenType[],
): WrittenType {
  if (hasError(given)) return written(ERROR_TY);
  if ("family" in source) return objectType(cx, position, source, given);
  const { declared, typeArgs: outer } = source;
  if (declared.kind === DeclKind.Template) return instantiateType(cx, position, declared, given);
  const generics = ownGenerics(declared);
  const bindings = bindExplicit(cx, generics, outer, given);
  // Within a generic, its name by itself has its own parameters.
  const isWithin = given.length === 0 && encloses(generics, cx.scope.generics);
  const typeArgs = isWithin
    ? identityArguments(cx.terms, generics)
    : bindings && completeBindings(cx, generics, bindings);
  if (typeArgs === undefined) {
    cx.error(
      position,
      "bad-type",
      `'${declared.name}' takes ${declared.arity} argument${declared.arity === 1 ? "" : "s"} in angle brackets`,
    );
    return written(ERROR_TY);
  }
  // The answer may need the very bases that are being resolved.
  const later = cx.fork();
  cx.checker.deferred.push(() => {
    const unmet = unmetConstraint(later, generics, typeArgs);
    if (unmet !== undefined) later.error(position, "unmet-constraint", `${unmet}, as '${declared.name}' requires`);
  });
  return typeOfDecl(cx, declared, typeArgs);
}

/** Those of a generic, without the `This` of an interface's or an extension's members. */
export function ownGenerics(declared: Decl): Generics {
  const { generics } = declared.inner;
  const hasThis = declared.kind === DeclKind.Extension || (declared.kind === DeclKind.Struct && declared.isInterface);
  return (hasThis && generics.outer) || generics;
}

function encloses(outer: Generics, inner: Generics | undefined): boolean {
  return inner !== undefined && (inner === outer || encloses(outer, inner.outer));
}

export function withDimensions(cx: Context, element: Ty, dimensions: readonly (ExpressionSyntax | undefined)[]): Ty {
  return dimensions.length === 0 ? element : arrayOf(cx, element, dimensions);
}

function arrayOf(cx: Context, element: Ty, dimensions: readonly (ExpressionSyntax | undefined)[]): Ty {
  const excess = dimensions.length > Limit.StructDepth ? dimensions.findLast((size) => size !== undefined) : undefined;
  if (excess) cx.diagnostics.fatal(excess.position, "limit", `an array has more than ${Limit.StructDepth} dimensions`);
  return dimensions.reduceRight(
    (type: Ty, size) => cx.terms.array(type, size ? checkLength(cx, size) : OPEN_LENGTH),
    element,
  );
}

function checkLength(cx: Context, syntax: ExpressionSyntax): Term {
  const size = checkValue(cx, syntax);
  const length = termOf(cx, size);
  const count = length?.kind === Kind.Constant ? Number(length.head) : 1;
  if (length !== undefined && count >= Number(!cx.dialect.isSlang) && count < 2 ** 31) return length;
  return cx.error(size.position, "bad-array", "the length of an array must be a positive constant integer").type;
}

/** `This`, and the type of `this`, within a type or an extension. */
export function selfTypeOf(checker: Checker, owner: OwnerDecl): Ty {
  const { terms } = checker;
  const typeArgs = identityArguments(terms, owner.inner.generics);
  if (owner.kind === DeclKind.Enum) return terms.make(Kind.Enum, owner, typeArgs);
  if (owner.kind === DeclKind.Struct && !owner.isInterface) return terms.make(Kind.Struct, owner, typeArgs);
  if (owner.kind === DeclKind.Extension) resolveOwner(checker, owner);
  return owner.kind === DeclKind.Extension && owner.target.kind !== Kind.Interface
    ? owner.target
    : typeArgs[typeArgs.length - 1];
}

/** The integer type of an enumeration. Any other type is its own. */
export function underlyingOf(checker: Checker, type: Ty): Ty {
  if (type.kind !== Kind.Enum) return type;
  resolveOwner(checker, type.head);
  return type.head.underlying;
}

/** Those of a struct, after its base's, or of a tuple or a pack. Empty for any other type. */
export function fieldsOf(checker: Checker, type: Ty): readonly Field[] {
  let fields = checker.fields.get(type);
  if (fields !== undefined) return fields;
  if (type.kind === Kind.Tuple || type.kind === Kind.Pack)
    fields = type.args.map((each, i) => ({ name: `_${i}`, type: each, declared: undefined }));
  else if (type.kind !== Kind.Struct) return NONE;
  else {
    const cx = checker.contextOf(type.head);
    const base = baseOf(cx, type);
    const all = base ? [...fieldsOf(checker, base)] : [];
    for (const declared of type.head.members) {
      if (declared.kind !== DeclKind.Variable || declared.home !== Home.Field) continue;
      resolveVariable(checker, declared);
      declared.index =
        all.push({
          name: declared.name,
          type: substitute(cx, declared.type, declared.scope.generics, type.args),
          declared,
        }) - 1;
    }
    fields = all;
  }
  checker.fields.set(type, fields);
  return fields;
}

/** The struct that a struct inherits from. */
export function baseOf(cx: Context, type: Ty): Ty | undefined {
  if (type.kind !== Kind.Struct) return undefined;
  resolveOwner(cx.checker, type.head);
  const base = type.head.bases.find(({ kind }) => kind === Kind.Struct);
  return base && substitute(cx, base, type.head.inner.generics, type.args);
}

/** Whether the type, or an element or a field at any depth, passes the test. Each struct is looked into once. */
export function containsTy(checker: Checker, type: Ty, test: (part: Ty) => boolean): boolean {
  if (type.numeric !== undefined) return test(type);
  const parts = new Set([type]);
  for (const part of parts) {
    if (test(part)) return true;
    if (part.kind === Kind.Array) parts.add(part.args[0]);
    for (const field of fieldsOf(checker, part)) parts.add(field.type);
  }
  return false;
}

/** Whether it is, or has within it, a texture, a sampler, a buffer or a ray query. */
export function hasResource(checker: Checker, type: Ty): boolean {
  return containsTy(
    checker,
    type,
    (part) => part.kind === Kind.Object && part.head.family !== "pointer" && part.head.family !== "stream",
  );
}
