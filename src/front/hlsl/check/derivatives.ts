// Checking `fwd_diff(f)` and `bwd_diff(f)`. Each is a function with the derived signature and the generics of `f`.
//
// What is differentiated later is a thunk that only calls `f`. So specializing resolves requirements and values of
// interfaces, as it does for any call.

import { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position } from "../../../core/source/sources.ts";
import { intrinsicRow } from "../library/intrinsics.ts";
import { blockStmt, callExpr, type Expr, errorExpr, Form, returnStmt, variableExpr } from "../program/code.ts";
import {
  DeclKind,
  type FunctionDecl,
  functionDecl,
  Home,
  isInput,
  isOutput,
  madeVariable,
  Usage,
  type VariableDecl,
} from "../program/declarations.ts";
import { type DerivativeMode, formalsOf } from "../program/derivatives.ts";
import { ERROR_TY, type Ty, VOID_TY } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { type CallSyntax, type ExpressionSyntax, NONE, pathOf, Syntax } from "../syntax/nodes.ts";
import { callFunctions, checkArguments } from "./calls.ts";
import { Context, type Found, hasError } from "./context.ts";
import { differentiabilityOfVariable, differentialOf, pairOf } from "./differentials.ts";
import { resolveFunction } from "./functions.ts";
import { isLibraryType } from "./library.ts";
import { findPlainVariable, foundAt, isAccessible, lookUp, Want } from "./lookup.ts";
import { type Functions, functionsMeaning, isError, Meant, meaningOf } from "./names.ts";
import { elementsOfPack } from "./packs.ts";
import { identityArguments } from "./substitution.ts";

const MODES: ReadonlyMap<string, DerivativeMode> = new Map([
  ["fwd_diff", "forward"],
  ["__fwd_diff", "forward"],
  ["bwd_diff", "backward"],
  ["__bwd_diff", "backward"],
]);

/** Undefined unless it is `fwd_diff(...)` or `bwd_diff(...)`. */
export function derivativeModeOf(cx: Context, syntax: ExpressionSyntax): DerivativeMode | undefined {
  if (syntax.kind !== Syntax.Call || syntax.base.kind !== Syntax.Name || syntax.args.length !== 1) return undefined;
  const { name } = syntax.base;
  return cx.dialect.isSlang && lookUp(cx, name, Want.Any).length === 0 ? MODES.get(name) : undefined;
}

export function checkDerivativeCall(cx: Context, { base, position, args: list }: CallSyntax): Expr {
  const modes: DerivativeMode[] = [];
  let subject = base;
  for (let mode = derivativeModeOf(cx, subject); mode !== undefined; mode = derivativeModeOf(cx, subject)) {
    modes.unshift(mode);
    [subject] = (subject as CallSyntax).args;
  }
  const meaning = meaningOf(cx, subject, Want.Callee);
  const args = checkArguments(cx, list);
  if (isError(meaning) || hasError(args)) return errorExpr(position);
  if (meaning.kind !== Meant.Functions)
    return cx.error(subject.position, "not-differentiable", `'${pathOf(subject) || "this"}' is not a function`);

  const { object, isFree, typeArgs } = meaning;
  let found = [...meaning.found, ...builtInOverload(cx, meaning, modes, args)];
  // A method that is given no object takes it as its first argument.
  let keepsSelf = object !== undefined || (isFree && findPlainVariable(cx, "this") !== undefined);
  for (const mode of modes) {
    found = found.flatMap(({ declared, typeArgs: outer }) =>
      declared.kind === DeclKind.Function && isDerivable(cx, declared)
        ? { declared: derivativeOf(cx, meaning.position, declared, mode, keepsSelf), typeArgs: outer }
        : NONE,
    );
    keepsSelf = true;
  }
  const name = modes.reduce((inner, mode) => derivativeName(inner, mode), meaning.name);
  if (found.length > 0)
    return callFunctions(cx, functionsMeaning(meaning.position, name, found, object, false, typeArgs), args);
  return cx.error(meaning.position, "not-differentiable", `there is no '${name}' for these arguments`);
}

function isDerivable(cx: Context, declared: FunctionDecl): boolean {
  const { first, throws } = resolveFunction(cx.checker, declared);
  return first === undefined && throws === undefined && isAccessible(cx, declared);
}

function derivativeName(name: string, mode: DerivativeMode): string {
  return `${mode === "forward" ? "fwd" : "bwd"}_diff(${name})`;
}

/** Intrinsics and templates have no list of overloads, so the arguments of the derivative must show which is meant. */
function builtInOverload(
  cx: Context,
  functions: Functions,
  modes: readonly DerivativeMode[],
  args: readonly Expr[],
): Found[] {
  const { position, name, found, isFree } = functions;
  const isOpen =
    found.some(({ declared }) => declared.kind === DeclKind.Template) || intrinsicRow(name, true) !== undefined;
  if (!isFree || !isOpen) return [];
  const types = args.map(({ type }) =>
    modes.reduce((own) => (isLibraryType(own, "DifferentialPair") ? own.args[0] : own), type),
  );
  // The last argument of a backward derivative may be that of the result.
  for (let extra = modes.filter((each) => each === "backward").length; extra >= 0; extra--) {
    const made = functionDecl(cx.scope.nested(), cx.scope.nested(), 0, { name, position });
    made.parameters = types
      .slice(0, types.length - extra)
      .map((type) => madeVariable(made.inner, position, "x", type, Home.Parameter));
    made.required = made.parameters.length;
    const call = attempt(cx, made, (own) => callFunctions(own, functions, operandsOf(position, made.parameters)));
    if (
      call === undefined ||
      found.some(({ declared }) => call.kind === Form.Call && call.callee.function === declared)
    )
      continue;
    for (const [i, each] of made.parameters.entries())
      if (call.kind === Form.Intrinsic && call.outputs[i] !== undefined) each.modifiers = Modifier.Out;
    made.result.type = call.type;
    return [foundAt(cx, defineAs(made, call))];
  }
  return [];
}

/** Checks code for a function that the compiler makes. Undefined if it has an error, which is then not reported. */
export function attempt(cx: Context, made: FunctionDecl, check: (own: Context) => Expr): Expr | undefined {
  const own = new Context(cx.checker, made.inner, Infinity, made.code, new Diagnostics());
  own.ignoresAccess = true;
  const value = check(own);
  return own.diagnostics.errorCount === 0 && value.type !== ERROR_TY ? value : undefined;
}

export function operandsOf(position: Position, variables: readonly VariableDecl[]): Expr[] {
  return variables.flatMap((each) => elementsOfPack(variableExpr(position, each)));
}

export function defineAs(made: FunctionDecl, value: Expr): FunctionDecl {
  const { position } = value;
  made.body = blockStmt(position, [made.result.type === VOID_TY ? value : returnStmt(position, value)]);
  made.code.needsSpecializing = true;
  return made;
}

/** One with the same generics and signature, no body and no owner. Unless it `keepsSelf`, the object is its first parameter. */
export function functionLike(
  model: FunctionDecl,
  name: string,
  keepsSelf: boolean,
  position = model.position,
): FunctionDecl {
  const inner = model.inner.nested();
  const made = { ...functionDecl(model.scope.nested(), inner, model.order, { name, position }), arity: model.arity };
  const formals = formalsOf(model);
  inner.function = made;
  made.self = keepsSelf && formals !== model.parameters ? model.self : undefined;
  made.parameters = made.self ? model.parameters : formals;
  made.required = model.required + made.parameters.length - model.parameters.length;
  made.result = model.result;
  return made;
}

/** The signature of a derivative, with no body. An object that is kept has no derivative. */
export function derivedSignature(
  cx: Context,
  primal: FunctionDecl,
  mode: DerivativeMode,
  keepsSelf: boolean,
): FunctionDecl {
  const made = functionLike(primal, derivativeName(primal.name, mode), keepsSelf);
  const { inner, position, result, parameters, required } = made;
  const parameter = (name: string, type: Ty, modifiers: Modifier): VariableDecl => {
    const variable = madeVariable(inner, position, name, type, Home.Parameter, modifiers);
    // It is not to be narrowed to the type of its argument.
    variable.usage = Usage.Written;
    return variable;
  };
  const derived = (each: VariableDecl): VariableDecl[] => {
    const { name, type, modifiers } = each;
    const kind = differentiabilityOfVariable(cx, each);
    if (kind === undefined) {
      if (mode === "forward" || !isOutput(each)) return [each];
      return isInput(each) ? [{ ...each, modifiers: modifiers & ~(Modifier.InOut | Modifier.Reference) }] : [];
    }
    if (mode === "forward") return [parameter(name, pairOf(cx, type, kind), modifiers & Modifier.InOut)];
    if (kind === "pointer") return [parameter(name, pairOf(cx, type, kind), Modifier.None)];
    return [
      isInput(each)
        ? parameter(name, pairOf(cx, type, kind), Modifier.InOut)
        : parameter(name, differentialOf(cx, type), Modifier.None),
    ];
  };
  const own = parameters.flatMap(derived);
  const hasResult = differentiabilityOfVariable(cx, result) === "value";
  if (mode === "backward" && hasResult) own.push(parameter("dResult", differentialOf(cx, result.type), Modifier.None));
  if (mode === "backward" || hasResult) {
    const type = mode === "backward" ? VOID_TY : pairOf(cx, result.type, "value");
    made.result = madeVariable(inner, position, made.name, type, Home.Result);
  }
  made.parameters = own;
  made.required = 1 + own.findLastIndex((each) => parameters.indexOf(each) < required);
  return made;
}

function derivativeOf(
  outer: Context,
  position: Position,
  primal: FunctionDecl,
  mode: DerivativeMode,
  keepsSelf: boolean,
): FunctionDecl {
  const { checker, terms } = outer;
  const { declared } = checker.derivatives;
  const key = `${mode} ${keepsSelf && primal.self !== undefined}`;
  const known = declared.get(primal) ?? new Map<string, FunctionDecl>();
  declared.set(primal, known);
  const earlier = known.get(key);
  if (earlier !== undefined) return earlier;

  const cx = checker.contextOf(primal);
  const typeArgs = identityArguments(terms, primal.inner.generics);
  const call = (callee: FunctionDecl, self: VariableDecl | undefined, parameters: readonly VariableDecl[]): Expr =>
    callExpr(
      position,
      callee.result.type,
      { function: callee, typeArgs },
      self && variableExpr(position, self),
      parameters.map((each) => variableExpr(position, each)),
    );
  const thunk = functionLike(primal, primal.name, keepsSelf, position);
  thunk.self &&= { ...thunk.self, modifiers: thunk.self.modifiers | Modifier.NoDiff };
  defineAs(thunk, call(primal, thunk.self ?? primal.self, primal.parameters));
  const made = derivedSignature(cx, thunk, mode, keepsSelf);
  known.set(key, made);
  return defineAs(made, cx.pending(position, made.result.type, mode, [call(thunk, thunk.self, thunk.parameters)]));
}
