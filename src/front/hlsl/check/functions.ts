// Checking the heads and the bodies of functions.

import { mapped } from "../../../core/lists.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import {
  assignExpr,
  blockStmt,
  compositeExpr,
  type Expr,
  Form,
  memberExpr,
  returnStmt,
  type Stmt,
  sequenceExpr,
  variableExpr,
} from "../program/code.ts";
import {
  CONSTRUCTOR,
  type Decl,
  DeclKind,
  definitionOf,
  dialectAt,
  type FunctionDecl,
  Home,
  isOutput,
  madeVariable,
  type OwnerDecl,
  Progress,
  type VariableDecl,
  written,
} from "../program/declarations.ts";
import { moduleOf } from "../program/scope.ts";
import { quote } from "../program/spelling.ts";
import { BOOL_TY, ERROR_TY, Kind, keyOfTerms, LIST_TY, type Ty, VOID_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { type BlockSyntax, type FunctionSyntax, hasAttribute, NONE, pathOf } from "../syntax/nodes.ts";
import { finishCall } from "./calls.ts";
import { evaluate } from "./constants.ts";
import { defaultConstructor, withDefaults } from "./constructors.ts";
import { type Checker, type Context, hasError } from "./context.ts";
import { isSameTy } from "./conversions.ts";
import { noteReplacements } from "./custom-derivatives.ts";
import { constraintsOf } from "./facets.ts";
import { Want } from "./lookup.ts";
import { isError, Meant, meaningOf } from "./names.ts";
import { stableValue } from "./places.ts";
import { checkStatements } from "./statements.ts";
import { baseOf, fieldsOf, resolveType, selfTypeOf } from "./types.ts";
import { declareParameter, initializerOf, settleType } from "./variables.ts";

/** Gives it its parameters and its result. */
export function resolveFunction(checker: Checker, declared: FunctionDecl): FunctionDecl {
  const { syntax } = declared;
  if (declared.progress !== Progress.Declared || syntax === undefined) return declared;
  declared.progress = Progress.Resolving;
  checker.enter(declared.position);
  resolveHead(checker.contextOf(declared), declared, syntax);
  checker.leave();
  declared.progress = Progress.Resolved;
  return declared;
}

function resolveHead(cx: Context, declared: FunctionDecl, syntax: FunctionSyntax): void {
  const { checker } = cx;
  const { position, inner, result } = declared;
  if (syntax.parameters.length > Limit.Parameters)
    cx.diagnostics.fatal(position, "limit", `a function has more than ${Limit.Parameters} parameters`);
  constraintsOf(checker, inner.generics);
  const owner = ownerOf(declared);
  const selfType = owner && selfTypeOf(checker, owner);
  const isConstructor = declared.name === CONSTRUCTOR;
  settleType(
    cx,
    result,
    syntax.result ? resolveType(cx, syntax.result) : written((isConstructor && selfType) || VOID_TY),
    syntax.suffixes,
  );
  const parameters = mapped(syntax.parameters, (each) => declareParameter(cx, each));
  const firstDefault = parameters.findIndex((each) => each.syntax?.initializer !== undefined);
  declared.required = firstDefault < 0 ? parameters.length : firstDefault;
  for (const each of parameters.slice(declared.required)) {
    if (each.syntax?.initializer === undefined)
      cx.error(each.position, "bad-function", `'${each.name}' needs a default, since the parameter before it has one`);
  }
  if (syntax.throws !== undefined) {
    declared.throws = resolveType(cx, syntax.throws).type;
    parameters.push(
      madeVariable(inner, position, "@failed", BOOL_TY, Home.Parameter, Modifier.InOut),
      madeVariable(inner, position, "@error", declared.throws, Home.Parameter, Modifier.Out),
    );
  }
  declared.parameters = parameters;
  mergeWithEarlier(cx, declared);

  const isStatic = declared.first ? declared.first.self === undefined : (declared.modifiers & Modifier.Static) !== 0;
  if (selfType === undefined || isStatic) return;
  const has = (name: string): boolean => hasAttribute(declared.attributes, name);
  const isSetter =
    syntax.result === undefined &&
    declared.scope.symbols
      ?.get(declared.name)
      ?.some((each) => each.kind === DeclKind.Property && each.setter === declared);
  const mutates = isConstructor || has("mutating") || (isSetter && !has("nonmutating"));
  declared.self = madeVariable(
    inner,
    position,
    "this",
    selfType,
    Home.Self,
    (mutates ? Modifier.InOut : Modifier.None) | (has("__ref") ? Modifier.Reference : Modifier.None),
  );
  inner.add("this", declared.self);
  if (declared.first?.self !== undefined) declared.first.self.passedTo = [declared.self];
}

/** The type that it is a member of. An instance of a template has the scope of its arguments in between. */
function ownerOf({ scope }: FunctionDecl): OwnerDecl | undefined {
  return (
    scope.owner ??
    (scope.symbols === undefined || scope.depth > (scope.parent?.depth ?? 0) ? scope.parent?.owner : undefined)
  );
}

/** A function may be declared any number of times, and defined once. Calls name its first declaration. */
function mergeWithEarlier(cx: Context, declared: FunctionDecl): void {
  const { checker } = cx;
  const { name, position, parameters } = declared;
  const all = declared.scope.symbols?.get(name);
  if (
    all === undefined ||
    all.length < 2 ||
    declared.inner.generics !== declared.scope.generics ||
    !all.includes(declared)
  )
    return;
  const signatures = checker.signatures.get(all) ?? new Map<string | number, FunctionDecl>();
  if (!checker.signatures.has(all)) {
    checker.signatures.set(all, signatures);
    // The first of them was alone when it was resolved, or is to be resolved now.
    const [head] = all;
    if (head !== declared && head.kind === DeclKind.Function && head.arity === 0)
      signatures.set(signatureKey(resolveFunction(checker, head)), head);
  }
  const first = signatures.get(signatureKey(declared)) ?? declared;
  const isLinked = (first.modifiers | declared.modifiers) & Modifier.Extern || first.syntax?.body === undefined;
  if (first === declared) signatures.set(signatureKey(declared), declared);
  if (first === declared || (moduleOf(first.scope.unit) !== moduleOf(declared.scope.unit) && !isLinked)) return;

  declared.first = first;
  if (!isSameTy(first.result.type, declared.result.type) && !hasError([first.result, declared.result]))
    cx.error(position, "redeclaration", `'${name}' was declared before with the result ${quote(first.result)}`);
  if (declared.required < first.required)
    [first.parameters, first.required] = [
      first.parameters.map((each, i) => (i < first.required ? parameters[i] : each)),
      declared.required,
    ];
  if (declared.syntax?.body === undefined) return;
  if (definitionOf(first).syntax?.body !== undefined && !isLinked)
    cx.error(position, "redefinition", `'${name}' already has a body`);
  else if (first.definition !== undefined) cx.error(position, "redefinition", `'${name}' already has a body`);
  first.definition = declared;
  for (const [i, each] of first.parameters.entries()) if (each !== parameters[i]) each.passedTo = [parameters[i]];
}

function signatureKey({ parameters, name, result }: FunctionDecl): string | number {
  // Conversions differ only by their results. In Slang an overload may differ by the directions of its parameters.
  const directions = parameters.map((each) => (dialectAt(each).isSlang ? Number(isOutput(each)) : "")).join("");
  return `${keyOfTerms((name === "operator" ? [result] : parameters).map(({ type }) => type))} ${directions}`;
}

export function checkFunction(checker: Checker, declared: FunctionDecl): void {
  const syntax = resolveFunction(checker, declared).syntax;
  if (declared.progress !== Progress.Resolved || syntax === undefined) return;
  declared.progress = Progress.Checking;
  noteReplacements(checker, declared);
  for (const each of declared.parameters) if (each.syntax?.initializer !== undefined) checkDefault(checker, each);
  if (syntax.body !== undefined) checkStatementsOf(checker.contextOf(declared, declared.code), declared, syntax.body);
  declared.progress = Progress.Checked;
}

function checkDefault(checker: Checker, parameter: VariableDecl): void {
  const value = initializerOf(checker, parameter);
  const cx = checker.contextOf(parameter);
  if (cx.dialect.quirks.needsConstantDefaults && value !== undefined && evaluate(cx, value) === undefined)
    cx.error(parameter.position, "not-constant", `the default of '${parameter.name}' must be constant`);
}

export function checkStatementsOf(cx: Context, declared: FunctionDecl, body: BlockSyntax): void {
  const { name, position, self, result } = declared;
  const { errorCount } = cx.diagnostics;
  // The parameters have a scope of their own, so a local may take the name of one.
  cx.scope = cx.scope.nested();

  const statements = checkStatements(cx, body.statements);
  if (name === CONSTRUCTOR && self !== undefined) {
    const object = variableExpr(position, self);
    statements.unshift(assignExpr(position, object, initialObject(cx, position, self.type)));
    statements.push(returnStmt(position, object));
  } else if (
    result.type !== VOID_TY &&
    result.type !== LIST_TY &&
    result.type !== ERROR_TY &&
    !cx.mayReturnValue &&
    cx.diagnostics.errorCount === errorCount
  ) {
    cx.error(body.position, "bad-return", `'${name}' never returns its ${quote(result)}`, { start: position });
  }
  declared.body = blockStmt(body.position, statements, true);
}

/** What a constructor starts from: the defaults of the fields, and what the base's own `__init()` makes of the base's. */
function initialObject(cx: Context, position: Position, type: Ty): Expr {
  if (type.kind !== Kind.Struct) return compositeExpr(Form.Fill, position, type, NONE);
  const base = baseOf(cx, type);
  const own = base && defaultConstructor(cx, position, base);
  if (base === undefined || own === undefined) return withDefaults(cx, position, type, NONE);
  const steps: Stmt[] = [];
  const made = stableValue(cx, finishCall(cx, position, own, undefined, NONE), steps);
  return sequenceExpr(
    position,
    steps,
    withDefaults(
      cx,
      position,
      type,
      fieldsOf(cx.checker, base).map((field, i) => memberExpr(position, field.type, made, i)),
    ),
  );
}

/** `void S::f() {}` defines what `S` declared. */
export function defineOutOfLine(cx: Context, syntax: FunctionSyntax): Decl | undefined {
  const { checker } = cx;
  const outer = syntax.owner && meaningOf(cx, syntax.owner, Want.Type);
  const type = outer?.kind === Meant.Type ? outer.written.type : undefined;
  const namespace =
    outer?.kind === Meant.Namespace
      ? [...cx.scope.unit.openings.values()].find(({ symbols }) => symbols === outer.symbols)
      : undefined;
  const scope = type?.kind === Kind.Struct ? type.head.inner : namespace;
  if (scope !== undefined) return checker.declarer.bind(checker.declarer.makeFunction(scope, syntax));
  if (outer !== undefined && !isError(outer))
    cx.error(
      syntax.position,
      "undeclared",
      `'${pathOf(syntax.owner ?? syntax.parameters[0].type)}' is not a struct or namespace`,
    );
  return undefined;
}
