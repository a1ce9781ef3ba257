// Checking the declarations of variables: globals, fields, parameters and locals.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { isIntegral, traits } from "../../../core/types/basic.ts";
import { stringConstant } from "../../../core/types/constant.ts";
import { NO_LAYOUT, UNSET } from "../../../core/types/layout.ts";
import { compositeExpr, constantExpr, type DeclareStmt, type Expr, Form, sequenceExpr } from "../program/code.ts";
import {
  type Decl,
  DeclKind,
  dialectAt,
  type EnumDecl,
  emptyCode,
  Home,
  isGlobalVarying,
  isRequirement,
  madeVariable,
  Progress,
  Usage,
  type VariableDecl,
  variableDecl,
  type WrittenType,
  written,
} from "../program/declarations.ts";
import {
  countOf,
  ERROR_TY,
  familyOf,
  innermostTy,
  isOpenArray,
  Kind,
  LIST_TY,
  STRING_TY,
  type Term,
  VOID_TY,
} from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import {
  hasAttribute,
  NO_SUFFIXES,
  NONE,
  nameSyntax,
  type ParameterSyntax,
  pathOf,
  Syntax,
  type TypeSyntax,
  type VariablesSyntax,
} from "../syntax/nodes.ts";
import { annotationsOf, checkCount, checkPlacement, needsAnnotations } from "./annotations.ts";
import { computeTerm, termOf, termValue } from "./constants.ts";
import { defaultValue, hasDefaults } from "./constructors.ts";
import type { Checker, Context } from "./context.ts";
import { requireType } from "./conversions.ts";
import { checkDeclaration } from "./declarations.ts";
import { checkExpression, checkValue } from "./expressions.ts";
import { membersNamed } from "./facets.ts";
import { fromList } from "./lists.ts";
import { findIn, lookUp, refuseRedefinition, Want } from "./lookup.ts";
import { isError, Meant, meaningOf } from "./names.ts";
import { hasResource, resolveType, selfTypeOf, underlyingOf, withDimensions } from "./types.ts";

/** Whether its type is left to its value. */
function isInferred(cx: Context, { base }: TypeSyntax): boolean {
  if (base.kind !== Syntax.Name || (base.name !== "let" && base.name !== "var" && base.name !== "auto")) return false;
  return lookUp(cx, base.name, Want.Type).length === 0;
}

/** Gives it its type and its annotations. `given` is undefined if its initializer is to decide. */
export function settleType(
  cx: Context,
  variable: VariableDecl,
  given: WrittenType | undefined,
  suffixes = variable.syntax?.suffixes ?? NO_SUFFIXES,
): void {
  const { syntax, attributes, typeSyntax } = variable;
  const type =
    given ??
    written(
      LIST_TY,
      variable.modifiers | (typeSyntax && pathOf(typeSyntax) === "let" ? Modifier.Const : Modifier.None),
    );
  variable.type = syntax?.dimensions.length ? withDimensions(cx, type.type, syntax.dimensions) : type.type;
  variable.modifiers = type.modifiers;
  if (needsAnnotations(type, attributes, suffixes)) {
    variable.annotations = annotationsOf(cx, type, attributes, suffixes);
    if (variable.annotations.layout !== NO_LAYOUT) checkPlacement(cx, variable);
  }
  if (type.type.numeric === undefined && variable.home !== Home.Result && innermostTy(variable.type) === VOID_TY) {
    variable.type = cx.error(
      variable.position,
      "bad-type",
      variable.home === Home.Parameter ? "a parameter cannot be 'void'" : `'${variable.name}' cannot be 'void'`,
    ).type;
  }
}

/** Checks its initializer, which may complete its type. Undefined if it has none, and needs none. */
function checkInitializer(cx: Context, variable: VariableDecl): Expr | undefined {
  const { name, position, syntax, type, home } = variable;
  if (syntax?.initializer === undefined) {
    if (type === LIST_TY) variable.type = cx.error(position, "bad-type", `'${name}' needs a type or a value`).type;
    else if (home === Home.Local || (home === Home.Static && !isGlobalVarying(variable)))
      return implicitValue(cx, variable);
    return undefined;
  }
  let given = type === LIST_TY ? checkValue(cx, syntax.initializer) : checkExpression(cx, syntax.initializer);
  if (given.type === type && type.numeric !== undefined) return given;
  // In Slang, `let x = f();` may name the nothing that `f` gives.
  if (type === LIST_TY && given.type === VOID_TY && home === Home.Local && cx.dialect.isSlang)
    given = sequenceExpr(
      position,
      [given],
      compositeExpr(Form.Fill, position, cx.terms.make(Kind.Tuple, undefined, NONE), NONE),
    );
  if (type === LIST_TY)
    variable.type =
      given.type === VOID_TY ? cx.error(position, "bad-type", `'${name}' cannot be 'void'`).type : given.type;
  else if (isOpenArray(type) && given.type.kind === Kind.Array)
    variable.type = cx.terms.array(type.args[0], given.type.args[1]);
  // In glslang's tree a list stands where its variable does.
  const value =
    given.kind === Form.List
      ? fromList(cx, position, variable.type, given.args)
      : requireType(cx, given, variable.type, position);
  if (isOpenArray(variable.type)) variable.type = value.type;
  return value;
}

function implicitValue(cx: Context, variable: VariableDecl): Expr | undefined {
  const { name, position, type, modifiers, scope } = variable;
  if (type === STRING_TY) return constantExpr(position, type, stringConstant(""));
  if (variable.annotations.layout.raw?.storageClass !== undefined) return undefined;
  if (isOpenArray(type)) variable.type = cx.error(position, "bad-array", `'${name}' must be given a length`).type;
  if (type.numeric === undefined && cx.dialect.hasConstructors && hasDefaults(cx, type))
    return defaultValue(cx, position, type);
  if (!(modifiers & Modifier.Const) || type === ERROR_TY || hasResource(cx.checker, type) || isRequirement(variable))
    return undefined;
  if (modifiers & Modifier.Extern)
    return cx.unsupported(position, type, `no module exports '${name}', and an 'extern' constant without a value is`);
  // The value of a static member may follow its struct.
  if (scope.owner === undefined)
    cx.diagnostics.warn(position, "bad-initializer", `the constant '${name}' has no initializer, and is zero`, {
      facts: [name],
    });
  return compositeExpr(Form.Fill, position, type, NONE);
}

function checkStorage(checker: Checker, diagnostics: Diagnostics, variable: VariableDecl): void {
  const { name, position, modifiers, syntax, home, type } = variable;
  if (modifiers & Modifier.InOut && home !== Home.Field && !isGlobalVarying(variable))
    diagnostics.error(position, "bad-qualifier", `'${name}' is not a parameter, and cannot be 'in' or 'out'`);
  if (syntax?.stateBlock !== undefined)
    diagnostics.warn(syntax.stateBlock, "ignored", "the state of a sampler is ignored", {
      facts: ["immediate sampler state"],
    });
  if (home === Home.Shared && hasResource(checker, type))
    diagnostics.error(position, "opaque-use", "a 'groupshared' variable cannot hold a resource");
}

/** A global, a static member, a field or a case. */
export function resolveVariable(checker: Checker, variable: VariableDecl): void {
  if (variable.progress !== Progress.Declared) {
    if (variable.progress === Progress.Resolving)
      checker.diagnostics.error(variable.position, "bad-type", `the type of '${variable.name}' depends on itself`);
    return;
  }
  const { typeSyntax, syntax, scope } = variable;
  variable.progress = Progress.Resolving;
  checker.enter(variable.position);
  const cx = checker.contextOf(variable);
  if (typeSyntax === undefined) variable.type = scope.owner ? selfTypeOf(checker, scope.owner) : ERROR_TY;
  else settleType(cx, variable, isInferred(cx, typeSyntax) ? undefined : resolveType(cx, typeSyntax));
  if (variable.home === Home.Field) resolveWidth(cx, variable);
  if (variable.home === Home.Uniform && isConstantGlobal(checker, variable)) {
    variable.home = Home.Static;
    variable.modifiers |= Modifier.Const;
  }
  if (variable.type === LIST_TY || (isOpenArray(variable.type) && syntax?.initializer !== undefined)) {
    variable.code = cx.code;
    variable.initializer = checkInitializer(cx, variable);
    variable.progress = Progress.Checked;
  } else variable.progress = Progress.Resolved;
  checker.leave();
}

/** Direct3D takes any `const` global for a uniform. glslang takes one with an initializer for a constant, and so do we. */
function isConstantGlobal(checker: Checker, { modifiers, annotations, syntax, buffer, type }: VariableDecl): boolean {
  if (annotations.layout.constantId !== UNSET || type === STRING_TY) return true;
  const isConstant = (modifiers & (Modifier.Const | Modifier.Uniform)) === Modifier.Const;
  return isConstant && buffer === undefined && syntax?.initializer !== undefined && !hasResource(checker, type);
}

function resolveWidth(cx: Context, field: VariableDecl): void {
  const { name, position, syntax } = field;
  const { semantic, width } = syntax?.suffixes ?? NO_SUFFIXES;
  if (semantic === undefined && width === undefined) return;
  const integer = underlyingOf(cx.checker, field.type);
  const isInteger = integer.kind === Kind.Scalar && isIntegral(integer.head.basic);
  // A constant's name reads as a semantic.
  const named =
    semantic && isInteger && !cx.dialect.quirks.keepsIllegalForms
      ? lookUp(cx, semantic.name, Want.Any)[0]?.declared
      : undefined;
  const isConstant =
    named?.kind === DeclKind.Variable && (named.home === Home.Case || (named.modifiers & Modifier.Const) !== 0);
  const given = width ?? (semantic && isConstant ? nameSyntax(semantic.position, semantic.name) : undefined);
  if (given === undefined) return;
  const bits = isInteger ? traits[integer.head.basic].bits : 0;
  cx.checker.hasBitfields = true;
  field.width = checkCount(cx, position, name, given);
  field.annotations = { ...field.annotations, semantic: undefined };
  if (field.width < 1 || field.width > bits)
    cx.error(position, "bad-type", `the bitfield '${name}' must be an integer, and from 1 to ${bits || 32} bits wide`);
}

const selves = new WeakMap<VariableDecl, VariableDecl>();

/** The `this` that a field's default may name. */
export function selfOfFields(checker: Checker, field: VariableDecl): VariableDecl {
  const { scope, position } = field;
  const self =
    selves.get(field) ??
    madeVariable(scope, position, "this", scope.owner ? selfTypeOf(checker, scope.owner) : ERROR_TY, Home.Self);
  selves.set(field, self);
  return self;
}

/** That of anything but a local, checked if it has not been. Undefined while it is being checked. */
export function initializerOf(checker: Checker, variable: VariableDecl): Expr | undefined {
  resolveVariable(checker, variable);
  if (variable.progress !== Progress.Resolved) return variable.initializer;
  const { home, syntax, position } = variable;
  variable.progress = Progress.Checking;
  if (syntax?.initializer !== undefined || home === Home.Case || home === Home.Static) {
    checker.enter(position);
    settleInitializer(checker, variable);
    checker.leave();
  }
  variable.progress = Progress.Checked;
  return variable.initializer;
}

function settleInitializer(checker: Checker, variable: VariableDecl): void {
  const { home, scope } = variable;
  variable.code ??= emptyCode();
  const cx = checker.contextOf(variable, variable.code, home === Home.Field ? scope.nested() : scope);
  if (home === Home.Case) variable.initializer = caseValue(cx, variable);
  else if (home === Home.Field && !cx.dialect.hasConstructors) warnOfIgnoredDefault(cx, variable);
  else {
    if (home === Home.Field) cx.scope.add("this", selfOfFields(checker, variable));
    variable.initializer = checkInitializer(cx, variable);
  }
}

function warnOfIgnoredDefault(cx: Context, { name, position, syntax }: VariableDecl): void {
  if (syntax?.initializer !== undefined)
    cx.diagnostics.warn(position, "ignored", `the initializer of the member '${name}' is ignored`, {
      facts: ["typedef"],
    });
}

/** What it is given, or the one after the case before it. Those of `[Flags]` double. */
function caseValue(cx: Context, variable: VariableDecl): Expr {
  const { checker } = cx;
  const { position, syntax, type, index } = variable;
  const owner = variable.scope.owner as EnumDecl;
  let term: Term | undefined;
  if (syntax?.initializer !== undefined) term = termOf(cx, checkValue(cx, syntax.initializer));
  else {
    const cases = owner.members as VariableDecl[];
    // In order, so that a long enumeration needs no deep recursion.
    let first = index;
    while (first > 0 && cases[first - 1].progress < Progress.Checking) first--;
    for (const each of cases.slice(first, index)) initializerOf(checker, each);
    const before = cases[index - 1]?.initializer;
    const last = before && termOf(cx, before);
    const isFlags = hasAttribute(owner.attributes, "flags");
    if (last === undefined || (isFlags && countOf(last) === 0)) term = cx.terms.constant(Number(isFlags));
    else term = computeTerm(cx, isFlags ? Operator.ShiftLeft : Operator.Add, [last, cx.terms.constant(1)]);
  }
  return term
    ? termValue(cx, position, type, term)
    : cx.error(position, "not-constant", `'${variable.name}' must be a constant integer`);
}

export function checkVariable(checker: Checker, variable: VariableDecl): void {
  initializerOf(checker, variable);
  const { diagnostics } = checker;
  checkStorage(checker, diagnostics, variable);
  if (
    variable.home === Home.Uniform &&
    variable.initializer !== undefined &&
    (variable.buffer !== undefined || !dialectAt(variable).quirks.ignoresUnknownAttributes)
  ) {
    const hint = "reflection has it as the default; 'static' makes it a variable of the shader's own";
    diagnostics.warn(
      variable.position,
      "ignored",
      `the shader does not set the uniform '${variable.name}' to its initializer`,
      { hint, facts: ["typedef"] },
    );
  }
  if (variable.home === Home.Field && variable.scope.owner?.kind !== DeclKind.Struct)
    diagnostics.error(variable.position, "bad-type", "an extension cannot add a field");
}

export function declareParameter(cx: Context, { attributes, type, declarator }: ParameterSyntax): VariableDecl {
  const { checker, scope } = cx;
  const parameter = variableDecl(
    scope,
    scope.function?.order ?? 0,
    declarator,
    Home.Parameter,
    type,
    declarator,
    attributes,
  );
  settleType(cx, parameter, resolveType(cx, type));
  parameter.progress = declarator.initializer === undefined ? Progress.Checked : Progress.Resolved;
  if (familyOf(parameter.type) === "stream") parameter.modifiers = (parameter.modifiers & ~Modifier.In) | Modifier.Out;
  if (parameter.modifiers & Modifier.GroupShared && !(parameter.modifiers & Modifier.Const))
    parameter.modifiers |= Modifier.InOut;
  if (isOpenArray(parameter.type) && !cx.dialect.isSlang && !hasResource(checker, parameter.type))
    cx.error(parameter.position, "bad-array", "an array parameter must be given a length");
  if (parameter.name === "") checker.observer?.declared(parameter);
  else bindLocal(checker, parameter);
  return parameter;
}

/** Undefined for an alias or a type. */
export function declareLocals(cx: Context, syntax: VariablesSyntax): DeclareStmt | undefined {
  const { checker, scope } = cx;
  const { type: typeSyntax, attributes, declarators } = syntax;
  if (syntax.isAlias || declarators.length === 0) {
    const made: Decl[] = [];
    checker.declarer.declare(scope, syntax, made);
    for (const each of made) checkDeclaration(checker, each);
    return undefined;
  }
  const type = isInferred(cx, typeSyntax) ? undefined : resolveType(cx, typeSyntax);
  const modifiers = type?.modifiers ?? typeSyntax.modifiers;
  const home = modifiers & Modifier.GroupShared ? Home.Shared : modifiers & Modifier.Static ? Home.Static : Home.Local;
  const variables: VariableDecl[] = new Array(declarators.length);
  const values: (Expr | undefined)[] = new Array(declarators.length);
  for (let i = 0; i < declarators.length; i++) {
    const declarator = declarators[i];
    const variable = variableDecl(scope, 0, declarator, home, typeSyntax, declarator, attributes);
    variable.progress = Progress.Checked;
    settleType(cx, variable, type);
    checkStorage(checker, cx.diagnostics, variable);
    // In HLSL, as in C, a variable is in scope in its own initializer.
    const isEarly = type !== undefined && !cx.dialect.isSlang;
    if (isEarly) bindLocal(checker, variable);
    const value = checkInitializer(cx, variable);
    if (!isEarly) bindLocal(checker, variable);
    if (variable.usage & Usage.Named) markEarlyUse(variable);
    if (variable.modifiers & Modifier.Const) variable.initializer = value;
    variables[i] = variable;
    values[i] = value;
  }
  return { kind: Form.Declare, position: syntax.position, variables, values };
}

/** It can be named where its initializer has not run, so that is a write like any other. */
export function markEarlyUse(variable: VariableDecl): void {
  variable.usage |= Usage.Written;
}

function bindLocal(checker: Checker, variable: VariableDecl): void {
  const { scope, name } = variable;
  scope.symbols ??= new Map();
  const earlier = scope.symbols.get(name);
  checker.observer?.declared(variable);
  // One that has outlived its loop gives way.
  if (earlier?.[0].scope !== scope) scope.symbols.set(name, [variable]);
  else {
    earlier.push(variable);
    refuseRedefinition(checker, variable);
  }
}

/** `float S::x = 1` gives a value to what the struct declared. */
export function defineStaticMembers(cx: Context, { declarators }: VariablesSyntax): void {
  for (const { owner, name, position, initializer } of declarators) {
    const outer = owner && meaningOf(cx, owner, Want.Type);
    const found =
      outer?.kind === Meant.Type
        ? membersNamed(cx, outer.written.type, name)
        : outer?.kind === Meant.Namespace
          ? findIn(cx, outer.symbols, outer.used, name, Want.Any)
          : NONE;
    const member = found[0]?.declared;
    if (member?.kind !== DeclKind.Variable || member.home !== Home.Static) {
      if (outer !== undefined && !isError(outer)) cx.error(position, "undeclared", `'${name}' is not a static member`);
    } else if (initializer !== undefined) {
      initializerOf(cx.checker, member);
      member.code = emptyCode();
      member.initializer = requireType(
        cx,
        checkExpression(cx.fork(cx.diagnostics, member.code), initializer),
        member.type,
        position,
      );
      member.value = undefined;
      member.definedAt = position;
      cx.checker.declarations.push(member);
    }
  }
}
