// Checking calls of functions and methods.

import type { Position } from "../../../core/source/sources.ts";
import { callNode } from "../../../core/tree/build.ts";
import { type Expression, expressionOf } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { isUnsizedArray } from "../../../core/types/queries.ts";
import type { Type } from "../../../core/types/type.ts";
import { TypeKind } from "../../../core/types/type.ts";
import { callBufferMethod } from "../intrinsics/buffer-methods.ts";
import { builtInFunctionNames, callBuiltIn, isBuiltInFunction } from "../intrinsics/index.ts";
import { findInLibrary } from "../intrinsics/library.ts";
import { callQueryMethod } from "../intrinsics/ray-queries.ts";
import { callTextureMethod } from "../intrinsics/texture-methods.ts";
import { int } from "../lower/build.ts";
import { counterArgument } from "../lower/counters.ts";
import { callStreamMethod } from "../lower/streams.ts";
import { strayCounter } from "../lower/unlegalized.ts";
import { namedType } from "../parse/types.ts";
import type { CallSyntax, MethodSyntax } from "../syntax.ts";
import { directionOf, passArguments, passObject, resolveOverload } from "./arguments.ts";
import { callByReference } from "./by-reference.ts";
import { checkConstructor } from "./constructors.ts";
import type { Context } from "./context.ts";
import { errorValue, isSameObject, quotedType } from "./conversions.ts";
import type { DeclaredType } from "./declared.ts";
import { checkAll, checkExpression, scopeNamedBy } from "./expressions.ts";
import { symbolValue } from "./names.ts";
import { type Candidate, chooseOverload } from "./overloads.ts";
import { dereference } from "./pointers.ts";
import { hintFor, methodHint, skipIfDoubtful } from "./recovery.ts";
import type { HlslFunction, HlslSymbol, Scope } from "./scope.ts";
import { instantiateFunction } from "./templates.ts";
import { namesType, resolveType } from "./types.ts";

/** `scope` is where to look, if not from the current one. */
export function checkCall(context: Context, syntax: CallSyntax, scope?: Scope): Expression {
  const { name, position, typeArgs } = syntax;
  const args = checkAll(context, syntax.args);
  const found = scope ? scope.findWithin(name) : context.scope.find(name);
  // A variable may have the name of a built-in function, and leave it callable.
  const symbol = found?.kind === "functions" ? found : (findInLibrary(context, name) ?? found);
  if (symbol?.kind === "functions") {
    // The user's overloads hide the built-in ones only where one of them fits.
    const candidates = candidatesOf(context, position, symbol, typeArgs, args);
    if (!isBuiltInFunction(name) || fitsAsWell(context, candidates, args)) {
      const self = context.scope.find("this");
      return callFunction(context, position, name, candidates, args, self && symbolValue(position, self));
    }
  }
  const object = symbol && symbolValue(position, symbol);
  const invoked = object && callOperator(context, position, "()", [object, ...args]);
  if (invoked !== undefined) return invoked;
  if (symbol?.kind === "template" || namesType(context, name)) {
    return checkConstructor(context, position, resolveType(context, namedType(syntax, typeArgs)), args);
  }
  if (isBuiltInFunction(name)) return callBuiltIn(context, position, name, args, typeArgument(context, typeArgs));
  skipIfDoubtful(context, name);
  context.diagnostics.error(
    position,
    "undeclared",
    symbol ? `'${name}' is not a function` : `there is no function '${name}'`,
    { hint: symbol ? undefined : hintFor(context, name, builtInFunctionNames()) },
  );
  return errorValue(position);
}

function typeArgument(context: Context, typeArgs: CallSyntax["typeArgs"]): DeclaredType | undefined {
  return typeArgs?.[0]?.kind === "type" ? resolveType(context, typeArgs[0]) : undefined;
}

/** The methods of that name, if the type is a struct of the user's that has any. */
export function methodsOf(
  context: Context,
  type: Type,
  name: string,
): (HlslSymbol & { kind: "functions" }) | undefined {
  const owner = context.buffers.origins.get(type) ?? type;
  const scope = owner.kind === TypeKind.Struct ? context.structs.get(owner)?.scope : undefined;
  const symbol = scope?.findWithin(name);
  return symbol?.kind === "functions" ? symbol : undefined;
}

/** A call of `operator+` or its kin, as a method of the first operand or as a function. Undefined if there is none. */
export function callOperator(
  context: Context,
  position: Position,
  spelling: string,
  operands: Expression[],
): Expression | undefined {
  if (!operands.some(({ type }) => type.kind === TypeKind.Struct)) return undefined;
  const name = `operator${spelling}`;
  const [object, ...rest] = operands;
  for (const [symbol, args] of [
    [methodsOf(context, object.type, name), rest],
    [context.scope.find(name), operands],
  ] as const) {
    const all = symbol?.kind === "functions" ? candidatesOf(context, position, symbol, undefined, args) : [];
    const candidates = all.filter(({ callee }) => callee.isMethod === (args === rest));
    if (chooseOverload(context, candidates, args) !== undefined)
      return callFunction(context, position, name, candidates, args, object);
  }
  return undefined;
}

/** A call of the struct's `operator T()`. Undefined if it has none for the type. */
export function callConversion(context: Context, object: Expression, type: Type): Expression | undefined {
  const { position, type: own } = object;
  for (const [name, symbol] of (own.kind === TypeKind.Struct && context.structs.get(own)?.scope.symbols) || []) {
    if (
      !name.startsWith("operator ") ||
      symbol.kind !== "functions" ||
      !isSameObject(symbol.overloads[0].result.type, type)
    )
      continue;
    return callFunction(context, position, name, candidatesOf(context, position, symbol, undefined, []), [], object);
  }
  return undefined;
}

function fitsAsWell(context: Context, candidates: readonly FunctionCandidate[], args: readonly Expression[]): boolean {
  const best = chooseOverload(context, candidates, args)?.best;
  return best !== undefined && args.every(({ type }, i) => type.size === best.parameters[i].type.size);
}

export function checkMethod(context: Context, syntax: MethodSyntax): Expression {
  const { position, name, base, typeArgs } = syntax;
  const scope = scopeNamedBy(context, base);
  if (scope !== undefined) return checkCall(context, { ...syntax, kind: "call" }, scope);
  const given = checkExpression(context, base);
  const args = checkAll(context, syntax.args);
  const object = given.type.kind === TypeKind.Reference ? dereference(context, position, given) : given;
  if (object !== given && /^[Gg]et$/.test(name) && args.length === 0) return object;
  const { type } = object;
  context.options.hlslObserver?.selected(position, name, type);
  if (type.kind === TypeKind.Array && name === "getCount" && args.length === 0 && !isUnsizedArray(type)) {
    return expressionOf(type.length.specialized ?? int(position, type.length.count));
  }
  const symbol = methodsOf(context, type, name);
  if (symbol !== undefined)
    return callFunction(context, position, name, candidatesOf(context, position, symbol, typeArgs, args), args, object);
  const call = { context, position, name, object, args, typeArgument: typeArgument(context, typeArgs) };
  const traits = type.kind === TypeKind.Struct ? context.buffers.traitsOf(type) : undefined;
  const result =
    type.kind === TypeKind.Sampler
      ? callTextureMethod(call, type)
      : traits
        ? callBufferMethod(call, traits)
        : type.basic === Basic.RayQuery && type.kind === TypeKind.Opaque
          ? callQueryMethod(call)
          : callStreamMethod(call);
  if (result !== undefined) return result;
  skipIfDoubtful(context, name);
  context.diagnostics.error(
    position,
    "no-such-member",
    `${quotedType(object)} has no method '${name}' that takes ${args.length} arguments`,
    { hint: methodHint(context, type, name) },
  );
  return errorValue(position);
}

/** A call of a built-in method. What carries it out gives undefined if the object has no such method. */
export interface MethodCall {
  readonly context: Context;
  readonly position: Position;
  readonly name: string;
  readonly object: Expression;
  readonly args: readonly Expression[];
  readonly typeArgument?: DeclaredType;
}

interface FunctionCandidate extends Candidate {
  readonly callee: HlslFunction;
}

/** Plain functions come first, and so win over a template that fits as well. */
export function candidatesOf(
  context: Context,
  position: Position,
  { overloads, templates }: HlslSymbol & { kind: "functions" },
  typeArgs: CallSyntax["typeArgs"],
  args: readonly Expression[],
): FunctionCandidate[] {
  const instances = templates.flatMap((template) =>
    instantiateFunction(context, position, template, typeArgs ?? [], args),
  );
  return [...(typeArgs ? [] : overloads), ...instances].map((callee) => ({
    callee,
    parameters: parametersOf(callee),
    required: callee.defaults.filter((value) => value === undefined).length,
  }));
}

export function callFunction(
  context: Context,
  position: Position,
  name: string,
  candidates: readonly FunctionCandidate[],
  args: Expression[],
  object: Expression | undefined,
): Expression {
  const chosen = resolveOverload(context, position, name, candidates, args);
  if (chosen === undefined) return errorValue(position);
  context.options.hlslObserver?.called(position, name, chosen.callee);
  const { signature, defaults, isMethod } = chosen.callee;
  if (isMethod && object === undefined) {
    context.diagnostics.error(position, "bad-function", `'${name}' is not static, and needs an object`);
    return errorValue(position);
  }
  const all = defaults.map((value, i) => args[i] ?? value);
  // A method must have been checked to know whether it changes its object, and a template is checked only if it is used.
  if (!context.module.quirks.keepsIllegalForms || signature.name.includes("<")) chosen.callee.define?.();
  const call = (callee: HlslFunction, given: Expression[]): Expression =>
    isMethod && object
      ? passObject(context, position, callee.signature, object, (self) =>
          callWith(context, position, callee, [self], given),
        )
      : callWith(context, position, callee, [], given);
  return callByReference(context, position, chosen.callee, all, call) ?? call(chosen.callee, all);
}

function parametersOf({ variables }: HlslFunction): Candidate["parameters"] {
  return variables.map((parameter) => ({ ...parameter, ...directionOf(parameter.qualifier) }));
}

function callWith(
  context: Context,
  position: Position,
  callee: HlslFunction,
  self: Expression[],
  args: Expression[],
): Expression {
  return passArguments(context, position, parametersOf(callee), args, (passed) => {
    const withCounters = passed.flatMap((argument, i) => {
      if (!context.buffers.hasCounter(callee.variables[i].type)) return [argument];
      const counter = counterArgument(context, position, argument);
      return [argument, context.module.quirks.keepsIllegalForms ? strayCounter(context, position, counter) : counter];
    });
    const call = callNode(position, callee.signature, [...self, ...withCounters]);
    (context.function?.calls ?? context.module.initializerCalls).push(call);
    return call;
  });
}
