// Checking calls of the functions and methods that the source or the library declares.

import { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position } from "../../../core/source/sources.ts";
import { intrinsicRow } from "../library/intrinsics.ts";
import { methodsNamed } from "../library/prototypes.ts";
import type { Formal } from "../library/signatures.ts";
import { type Callee, callExpr, type Expr, errorExpr, Form } from "../program/code.ts";
import {
  CONSTRUCTOR,
  type Decl,
  DeclKind,
  type FunctionDecl,
  isOutput,
  isRequirement,
  Usage,
  type VariableDecl,
  type WrittenType,
} from "../program/declarations.ts";
import { moduleOf } from "../program/scope.ts";
import { INT_TY, isExistential, isOpenArray, Kind, type Term, type Ty } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { type CallSyntax, type ExpressionSyntax, hasAttribute, NONE, pathOf } from "../syntax/nodes.ts";
import { selfValue } from "./access.ts";
import { callIntrinsicFunction, isBuiltInExactly } from "./builtin-calls.ts";
import { callBuiltInMethod } from "./builtin-methods.ts";
import { construct, constructGeneric } from "./constructors.ts";
import { type Context, hasError } from "./context.ts";
import { convert, requireType } from "./conversions.ts";
import { checkDerivativeCall, derivativeModeOf } from "./derivatives.ts";
import { checkExpression } from "./expressions.ts";
import { constraintsOf, facetsOf, membersNamed, unmetConstraint } from "./facets.ts";
import { resolveFunction } from "./functions.ts";
import { glslCall, hasGlslNames } from "./glsl.ts";
import { bindExplicit, Inference } from "./inference.ts";
import { callIntrinsicOp } from "./intrinsic-ops.ts";
import { isAccessible, Want } from "./lookup.ts";
import { type Functions, functionsMeaning, isError, isValue, Meant, meaningOf, requireAccess } from "./names.ts";
import { isLiteral } from "./numbers.ts";
import { type Candidate, type Choice, chooseOverload, isExact, reportChoice } from "./overloads.ts";
import { elementsOfPack, gatherPack } from "./packs.ts";
import { markUsage, notePassing, passSelf, requireAssignable } from "./places.ts";
import { checkMeasure, MEASURES } from "./sizes.ts";
import { identityArguments, substitute } from "./substitution.ts";
import { instantiateFunction } from "./templates.ts";
import { initializerOf } from "./variables.ts";

/** Gives the two arguments through which a function that `throws` reports a failure. */
export type Trying = (error: Ty) => readonly Expr[];

export function checkCall(cx: Context, syntax: CallSyntax, trying?: Trying): Expr {
  const { base, position } = syntax;
  if (derivativeModeOf(cx, base) !== undefined) return checkDerivativeCall(cx, syntax);
  const meaning = meaningOf(cx, base, Want.Callee);
  if (meaning.kind === Meant.Functions && meaning.isFree && meaning.found.length === 0 && MEASURES.has(meaning.name))
    return checkMeasure(cx, position, meaning.name, syntax.args);
  const args = checkArguments(cx, syntax.args);
  if (isError(meaning) || hasError(args)) return errorExpr(position);
  const asInGlsl = hasGlslNames(cx) ? glslCall(cx, syntax, meaning, args) : undefined;
  if (asInGlsl !== undefined) return asInGlsl;
  if (meaning.kind === Meant.Functions) return callFunctions(cx, meaning, args, trying);
  // In glslang's tree a constructor stands on the line of the token after it.
  if (meaning.kind === Meant.Type) return construct(cx, syntax.end, meaning.written.type, args, position);
  if (meaning.kind === Meant.Generic) return constructGeneric(cx, syntax, meaning, args);
  const found = isValue(meaning) ? membersNamed(cx, meaning.type, "operator()") : NONE;
  if (isValue(meaning) && found.length > 0)
    return callFunctions(cx, functionsMeaning(position, "operator()", found, meaning, false), args, trying);
  return cx.error(position, "undeclared", `'${pathOf(base) || "this"}' is not a function`);
}

/** A pack among them stands for its elements, where it is known what they are. */
export function checkArguments(cx: Context, list: readonly ExpressionSyntax[]): Expr[] {
  const args: Expr[] = new Array(list.length);
  let hasPack = false;
  for (let i = 0; i < list.length; i++) {
    args[i] = checkExpression(cx, list[i]);
    hasPack ||= args[i].type.kind === Kind.Pack;
  }
  return hasPack ? args.flatMap(elementsOfPack) : args;
}

export interface FunctionCandidate extends Candidate, Callee {
  /** As the source declares it: a template, or the function itself. */
  readonly declared: Decl;
  /** Its place among those that the lookup found, the nearest first. */
  readonly rank: number;
}

export function callFunctions(cx: Context, functions: Functions, args: readonly Expr[], trying?: Trying): Expr {
  const { position, name, found, object, isFree } = functions;
  const reasons: string[] = [];
  const candidates = found.length === 0 ? NONE : candidatesOf(cx, functions, args, reasons);
  if (candidates.length === 1 && isExact(candidates[0], args))
    return finishCall(cx, position, candidates[0], object, args, trying);
  const row = isFree ? intrinsicRow(name, cx.dialect.isSlang) : undefined;
  if (found.length === 0)
    return row ? callIntrinsicFunction(cx, functions, row, args) : callBuiltInMethod(cx, functions, args);
  const choice = chooseFunction(cx, candidates, args);
  // The source's overloads hide the built-in ones only where one of them fits, and fits without a change of shape.
  const fitsWell = choice?.best.parameters.every(
    ({ type }, i) => i >= args.length || type.numeric?.size === args[i].type.numeric?.size,
  );
  if (
    row !== undefined &&
    (!fitsWell ||
      (cx.dialect.isSlang &&
        isBuiltInExactly(cx, row, args) &&
        !choice?.best.parameters.every(({ type }, i) => type === args[i]?.type)))
  ) {
    return callIntrinsicFunction(cx, functions, row, args);
  }
  if (choice === undefined && object?.type.kind === Kind.Object && methodsNamed(object.type.head, name).length > 0)
    return callBuiltInMethod(cx, functions, args);
  if (choice !== undefined && choice.rival === undefined)
    return finishCall(cx, position, choice.best, object, args, trying);
  return candidates.some(({ parameters }) => hasError(parameters))
    ? errorExpr(position)
    : reportChoice(cx, position, name, candidates, args, choice, reasons[0]);
}

export function chooseFunction(
  cx: Context,
  candidates: readonly FunctionCandidate[],
  args: readonly Expr[],
): Choice<FunctionCandidate> | undefined {
  const fitting =
    candidates.length > 1 && args.some(isList) ? candidates.filter((each) => takesLists(cx, each, args)) : candidates;
  return chooseOverload(cx, fitting, args, cx.dialect.isSlang, (a, b) => prefers(cx, a, b));
}

function isList({ kind }: Expr): boolean {
  return kind === Form.List;
}

/** A list in braces has no type, so only a trial shows what it suits. */
function takesLists(cx: Context, { parameters }: Candidate, args: readonly Expr[]): boolean {
  const trial = cx.fork(new Diagnostics());
  for (const [i, each] of args.slice(0, parameters.length).entries())
    if (isList(each)) convert(trial, each, parameters[i].type);
  return trial.diagnostics.errorCount === 0;
}

/** Of two that fit equally well: what can be named, a plain function, the nearer owner, fewer defaults, more constraints. */
function prefers(cx: Context, a: FunctionCandidate, b: FunctionCandidate): boolean {
  const marks = (
    { declared, function: own, parameters, rank }: FunctionCandidate,
    other: FunctionCandidate,
  ): number[] => [
    Number(!isAccessible(cx, declared)),
    Number(isRequirement(declared)),
    Number(declared.kind === DeclKind.Template || own.arity > 0),
    declared.scope.symbols === other.declared.scope.symbols ? 0 : rank,
    Number(moduleOf(declared.scope.unit) !== moduleOf(cx.scope.unit)),
    cx.dialect.isSlang ? parameters.length : 0,
    declared.kind === DeclKind.Template ? -declared.syntax.parameters.length : -particularity(cx, own),
  ];
  const [first, second] = [marks(a, b), marks(b, a)];
  const index = first.findIndex((mark, i) => mark !== second[i]);
  return first[index] < second[index];
}

/** Grows with how much a generic asks of its arguments. */
function particularity(cx: Context, declared: FunctionDecl): number {
  if (declared.arity === 0) return 0;
  const bounds = constraintsOf(cx.checker, declared.inner.generics).reduce(
    (sum, { bound }) => sum + 1 + facetsOf(cx, bound).length,
    0,
  );
  const isVariadic = declared.inner.generics.parameters.some(({ syntax }) => syntax?.isPack);
  return (
    bounds +
    100 * declared.parameters.filter(({ type }) => type.kind !== Kind.Parameter).length -
    1000 * Number(isVariadic)
  );
}

/** `reasons` is told why a generic is not among them. */
export function candidatesOf(
  cx: Context,
  { position, found, typeArgs: given }: Functions,
  args: readonly Expr[],
  reasons: string[] = [],
): FunctionCandidate[] {
  const candidates: FunctionCandidate[] = [];
  for (let rank = 0; rank < found.length; rank++) {
    const { declared, typeArgs: outer } = found[rank];
    const own =
      declared.kind === DeclKind.Template ? instantiateFunction(cx, position, declared, given ?? NONE, args) : declared;
    if (own?.kind !== DeclKind.Function || resolveFunction(cx.checker, own).first !== undefined) continue;
    if (own === declared && own.arity === 0 && given !== undefined && given.length > 0) continue;
    const start = own === declared ? outer : identityArguments(cx.terms, own.scope.generics);
    const typeArgs =
      own.inner.generics === own.scope.generics ? start : inferArguments(cx, own, start, given ?? NONE, args, reasons);
    if (typeArgs === undefined) continue;
    const visible = own.throws ? own.parameters.slice(0, -2) : own.parameters;
    const parameters = typeArgs.length === 0 ? visible : formalsOf(cx, own, visible, typeArgs);
    candidates.push({
      function: own,
      typeArgs,
      parameters,
      required: own.required + parameters.length - visible.length,
      declared,
      rank,
    });
  }
  return candidates;
}

/** A parameter that is a pack takes an argument for each of its elements. */
function formalsOf(
  cx: Context,
  { inner }: FunctionDecl,
  parameters: readonly VariableDecl[],
  typeArgs: readonly Term[],
): Formal[] {
  return parameters.flatMap(({ type: declared, modifiers }) => {
    const type = substitute(cx, declared, inner.generics, typeArgs);
    const elements =
      type.kind === Kind.Pack
        ? type.args.map((each) => (each.kind === Kind.Expansion ? cx.terms.pack([each]) : each))
        : [type];
    return elements.map((each) => ({ type: each, modifiers }));
  });
}

function inferArguments(
  cx: Context,
  declared: FunctionDecl,
  outer: readonly Term[],
  given: readonly WrittenType[],
  args: readonly Expr[],
  reasons: string[],
): Term[] | undefined {
  const { generics } = declared.inner;
  const bindings = bindExplicit(cx, generics, outer, given);
  if (bindings === undefined) return undefined;
  const inference = new Inference(cx, generics, bindings);
  const patterns = (declared.throws ? declared.parameters.slice(0, -2) : declared.parameters).map(({ type }) => type);
  if (patterns.some(({ kind }) => kind === Kind.Pack)) {
    const flat = (types: readonly Ty[]): Term =>
      cx.terms.pack(types.flatMap((type) => (type.kind === Kind.Pack ? type.args : type)));
    inference.unify(flat(patterns), flat(args.map(({ type }) => type)));
  } else {
    // A literal gives way to the type of a variable, unless that is an integer and the literal is not.
    for (const isWeak of [false, true]) {
      for (const [i, each] of args.slice(0, patterns.length).entries())
        if (isLiteral(each) === isWeak) inference.unify(patterns[i], each.type, isWeak && each.type === INT_TY);
    }
  }
  const typeArgs = inference.finish();
  const reason = typeArgs
    ? unmetConstraint(cx, generics, typeArgs)
    : `nothing shows what '${generics.parameters[bindings.indexOf(undefined)]?.name}' is`;
  if (reason === undefined) return typeArgs;
  reasons.push(reason);
  return undefined;
}

export function finishCall(
  cx: Context,
  position: Position,
  chosen: FunctionCandidate,
  object: Expr | undefined,
  args: readonly Expr[],
  trying?: Trying,
): Expr {
  const { function: callee, typeArgs } = chosen;
  const { generics } = callee.inner;
  cx.checker.observer?.used(position, chosen.declared);
  const refusal = requireAccess(cx, position, chosen.declared);
  if (refusal !== undefined) return refusal;
  useCallee(cx, chosen);

  let self: Expr | undefined;
  if (callee.self !== undefined && callee.name !== CONSTRUCTOR) {
    self = object ?? selfValue(cx, position);
    if (self === undefined)
      return cx.error(position, "bad-function", `'${callee.name}' is not static, and needs an object`);
    passSelf(cx, position, self, callee);
  } else if (object !== undefined && isExistential(object.type)) self = object;

  const passed = passArguments(cx, position, chosen, args);
  if (callee.throws !== undefined) {
    if (trying === undefined)
      return cx.error(position, "bad-function", `'${callee.name}' may throw, so it must be called with 'try'`);
    passed.push(...trying(substitute(cx, callee.throws, generics, typeArgs)));
  }
  const result = substitute(cx, callee.result.type, generics, typeArgs);
  return (
    callIntrinsicOp(cx, position, callee, self ? [self, ...passed] : passed, result) ??
    callExpr(position, result, { function: callee, typeArgs }, self, passed)
  );
}

export function useCallee(cx: Context, { function: callee, typeArgs }: Callee): void {
  cx.use(callee);
  if (typeArgs.length > 0 || callee.parameters.some(takesAnyLength)) cx.code.needsSpecializing = true;
}

function takesAnyLength({ type }: VariableDecl): boolean {
  return isOpenArray(type);
}

/** One for each parameter of the function: defaults are added, and the elements of a pack are gathered. */
export function passArguments(
  cx: Context,
  position: Position,
  { function: callee, typeArgs, parameters: formals }: FunctionCandidate,
  args: readonly Expr[],
): Expr[] {
  const parameters = callee.throws ? callee.parameters.slice(0, -2) : callee.parameters;
  const passed = new Array<Expr>(parameters.length);
  let next = 0;
  const take = (parameter: VariableDecl): Expr => {
    const { type } = formals[next];
    const argument = args[next++];
    return argument
      ? passArgument(cx, position, parameter, type, argument)
      : defaultArgument(cx, position, parameter, type, typeArgs);
  };
  for (let i = 0; i < parameters.length; i++) {
    const parameter = parameters[i];
    if (parameter.type.kind !== Kind.Pack) passed[i] = take(parameter);
    else {
      const pack = substitute(cx, parameter.type, callee.inner.generics, typeArgs);
      passed[i] = gatherPack(
        position,
        pack,
        pack.args.map(() => take(parameter)),
      );
    }
  }
  return passed;
}

function passArgument(cx: Context, position: Position, parameter: VariableDecl, type: Ty, argument: Expr): Expr {
  if (isOutput(parameter)) {
    requireAssignable(cx, argument.position || position, argument);
    notePassing(argument, parameter);
    return argument;
  }
  // Inline SPIR-V may write through it.
  if (hasAttribute(parameter.attributes, "vk::ext_reference")) markUsage(argument, Usage.Written);
  if (parameter.modifiers & (Modifier.GroupShared | Modifier.Reference)) notePassing(argument, parameter);
  return requireType(cx, argument, type);
}

/** A default is computed anew at each call, as in C++. */
function defaultArgument(
  cx: Context,
  position: Position,
  parameter: VariableDecl,
  type: Ty,
  typeArgs: readonly Term[],
): Expr {
  const value = initializerOf(cx.checker, parameter) ?? errorExpr(position);
  const { code } = parameter;
  if (code?.needsSpecializing || parameter.type.isDependent)
    return cx.pending(position, type, "initializer", NONE, typeArgs, parameter);
  cx.code.references.push(...(code?.references ?? NONE));
  cx.code.readsEntryPoint ||= code?.readsEntryPoint === true;
  return value;
}
