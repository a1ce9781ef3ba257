// Checking calls of functions and methods.

import type { Position } from "../../source/sources.ts";
import { callNode } from "../../tree/build.ts";
import type { Expression } from "../../tree/nodes.ts";
import { qualifier, Storage } from "../../types/qualifier.ts";
import { TypeKind } from "../../types/type.ts";
import { callBufferMethod, counterOf } from "../intrinsics/buffer-methods.ts";
import { callBuiltIn, isBuiltInFunction } from "../intrinsics/index.ts";
import { callTextureMethod } from "../intrinsics/texture-methods.ts";
import { callStreamMethod } from "../lower/streams.ts";
import type { CallSyntax, MethodSyntax } from "../syntax.ts";
import { isBuiltInTypeName } from "../type-names.ts";
import { directionOf, passArguments, resolveOverload } from "./arguments.ts";
import { checkConstructor } from "./constructors.ts";
import type { Context } from "./context.ts";
import { errorValue, quotedType } from "./conversions.ts";
import { checkAll, checkExpression } from "./expressions.ts";
import { symbolValue } from "./names.ts";
import { type Candidate, chooseOverload } from "./overloads.ts";
import type { HlslFunction, HlslSymbol } from "./scope.ts";
import { bareType, resolveType } from "./types.ts";

export function checkCall(context: Context, { name, position, args: written }: CallSyntax): Expression {
  const args = checkAll(context, written);
  const symbol = context.scope.find(name);
  if (symbol?.kind === "functions") {
    // The user's overloads hide the built-in ones only where one of them fits.
    const candidates = candidatesOf(symbol);
    if (!isBuiltInFunction(name) || fitsAsWell(context, candidates, args)) {
      const self = context.scope.find("this");
      return callFunction(context, position, name, candidates, args, self && symbolValue(position, self));
    }
  }
  const declared =
    symbol?.kind === "type" || isBuiltInTypeName(name) ? resolveType(context, bareType(position, name)) : undefined;
  if (declared !== undefined) return checkConstructor(context, position, declared, args);
  if (isBuiltInFunction(name)) return callBuiltIn(context, position, name, args);
  context.diagnostics.error(
    position,
    "undeclared",
    symbol ? `'${name}' is not a function` : `there is no function '${name}'`,
  );
  return errorValue(position);
}

function fitsAsWell(context: Context, candidates: readonly FunctionCandidate[], args: readonly Expression[]): boolean {
  const best = chooseOverload(context, candidates, args)?.best;
  return best !== undefined && args.every(({ type }, i) => type.size === best.parameters[i].type.size);
}

export function checkMethod(context: Context, { position, name, base, args: written }: MethodSyntax): Expression {
  const object = checkExpression(context, base);
  const args = checkAll(context, written);
  const { type } = object;
  const owner = context.buffers.origins.get(type) ?? type;
  const symbol = owner.kind === TypeKind.Struct ? context.structs.get(owner)?.scope.symbols.get(name) : undefined;
  if (symbol?.kind === "functions") return callFunction(context, position, name, candidatesOf(symbol), args, object);

  const call = { context, position, name, object, args };
  const traits = type.kind === TypeKind.Struct ? context.buffers.traitsOf(type) : undefined;
  const result =
    type.kind === TypeKind.Sampler
      ? callTextureMethod(call, type)
      : traits
        ? callBufferMethod(call, traits)
        : callStreamMethod(call);
  if (result !== undefined) return result;
  context.diagnostics.error(
    position,
    "no-such-member",
    `${quotedType(object)} has no method '${name}' that takes ${args.length} arguments`,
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
}

interface FunctionCandidate extends Candidate {
  readonly callee: HlslFunction;
}

function candidatesOf({ overloads }: HlslSymbol & { kind: "functions" }): FunctionCandidate[] {
  return overloads.map((callee) => ({
    callee,
    parameters: callee.variables.map((parameter) => ({ ...parameter, ...directionOf(parameter.qualifier) })),
    required: callee.defaults.filter((value) => value === undefined).length,
  }));
}

function callFunction(
  context: Context,
  position: Position,
  name: string,
  candidates: readonly FunctionCandidate[],
  args: Expression[],
  object: Expression | undefined,
): Expression {
  const chosen = resolveOverload(context, position, name, candidates, args);
  if (chosen === undefined) return errorValue(position);
  const { signature, defaults, isMethod } = chosen.callee;
  if (isMethod && object === undefined) {
    context.diagnostics.error(position, "bad-function", `'${name}' is not static, and needs an object`);
    return errorValue(position);
  }
  const all = defaults.map((value, i) => args[i] ?? value);
  return passArguments(context, position, chosen.parameters, all, (passed) => {
    const withCounters = passed.flatMap((argument, i) =>
      context.buffers.hasCounter(chosen.parameters[i].type)
        ? [argument, { ...counterOf(context, position, argument), qualifier: qualifier(Storage.Buffer) }]
        : [argument],
    );
    const call = callNode(position, signature, isMethod && object ? [object, ...withCounters] : withCounters);
    (context.function?.calls ?? context.module.initializerCalls).push(call);
    return call;
  });
}
