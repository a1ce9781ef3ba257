// Custom derivatives and primal substitutes, in both spellings: `[ForwardDerivative(g)] f` and `[ForwardDerivativeOf(f)] g`.
//
// Either gives `f` an adapter, which has exactly the signature that is expected and calls `g`.

import { type Expr, Form, memberExpr } from "../program/code.ts";
import {
  DeclKind,
  emptyCode,
  type FunctionDecl,
  isInput,
  isOutput,
  type VariableDecl,
  written,
} from "../program/declarations.ts";
import { formalsOf, type Replacements } from "../program/derivatives.ts";
import { spell } from "../program/spelling.ts";
import { Kind, VOID_TY } from "../program/terms.ts";
import { type AttributeSyntax, NONE } from "../syntax/nodes.ts";
import { callFunctions } from "./calls.ts";
import { type Checker, Context } from "./context.ts";
import { convert } from "./conversions.ts";
import { attempt, defineAs, derivedSignature, functionLike, operandsOf } from "./derivatives.ts";
import { differentiabilityOfVariable } from "./differentials.ts";
import { membersNamed } from "./facets.ts";
import { resolveFunction } from "./functions.ts";
import { foundAt, Want } from "./lookup.ts";
import { type Functions, functionsMeaning, isError, Meant, meaningOf } from "./names.ts";
import { identityArguments } from "./substitution.ts";
import { selfTypeOf } from "./types.ts";

type Role = keyof Replacements;

const ROLES: ReadonlyMap<string, Role> = new Map([
  ["forwardderivative", "forward"],
  ["backwardderivative", "backward"],
  ["primalsubstitute", "substitute"],
]);

export function noteReplacements(checker: Checker, declared: FunctionDecl): void {
  for (const attribute of declared.attributes) {
    const role = ROLES.get(attribute.name.replace(/of$/, ""));
    if (role !== undefined) checker.deferred.push(() => checkReplacement(checker, declared, attribute, role));
  }
}

function checkReplacement(checker: Checker, declared: FunctionDecl, attribute: AttributeSyntax, role: Role): void {
  const { position, name, spelling, args } = attribute;
  const cx = new Context(checker, declared.inner, Infinity, emptyCode(), checker.diagnostics);
  const named = args.length === 1 ? meaningOf(cx, args[0], Want.Callee) : undefined;
  if (named !== undefined && isError(named)) return;
  if (named?.kind !== Meant.Functions || named.found.length === 0) {
    cx.error(position, "bad-attribute", `'${spelling}' needs the name of a function that the shader declares`);
    return;
  }
  const primals = name.endsWith("of")
    ? named.found.flatMap(({ declared: each }) =>
        each.kind === DeclKind.Function ? resolveFunction(checker, each) : NONE,
      )
    : [declared];
  const adapters = primals.flatMap((primal) => {
    const functions = name.endsWith("of") ? seenFrom(checker, primal, declared) : named;
    return adapterFor(checker.contextOf(primal), primal, role, functions) ?? NONE;
  });
  const chosen = adapters.find(({ isExact }) => isExact) ?? adapters[0];
  if (chosen === undefined) {
    cx.error(
      position,
      "bad-attribute",
      `the signatures of '${declared.name}' and '${named.name}' do not suit '${spelling}'`,
      {
        hint: primals[0] && `it takes '${describeSignature(signatureFor(cx, primals[0], role))}'`,
      },
    );
    return;
  }
  const { replacements } = checker.derivatives;
  const primal = chosen.primal.first ?? chosen.primal;
  replacements.set(primal, { ...replacements.get(primal), [role]: chosen.adapter });
}

/** The function, with the arguments of the generics around it as the other would name it. */
function seenFrom(checker: Checker, other: FunctionDecl, own: FunctionDecl): Functions {
  const cx = checker.contextOf(other);
  const declared = own.first ?? own;
  const { owner } = other.scope;
  const members = owner ? membersNamed(cx, selfTypeOf(checker, owner), own.name) : NONE;
  const found = members.find((each) => each.declared === declared) ?? foundAt(cx, declared);
  return functionsMeaning(own.position, own.name, [found], undefined, false);
}

function signatureFor(cx: Context, primal: FunctionDecl, role: Role): FunctionDecl {
  return role === "substitute" ? functionLike(primal, primal.name, false) : derivedSignature(cx, primal, role, false);
}

function describeSignature({ result, parameters }: FunctionDecl): string {
  const spelt = (each: VariableDecl): string =>
    `${isOutput(each) ? (isInput(each) ? "inout " : "out ") : ""}${spell(each.type)}`;
  return `${spell(result.type)} (${parameters.map(spelt).join(", ")})`;
}

interface Adaptation {
  readonly primal: FunctionDecl;
  readonly adapter: FunctionDecl;
  /** Whether no argument is converted. */
  readonly isExact: boolean;
}

function adapterFor(cx: Context, primal: FunctionDecl, role: Role, functions: Functions): Adaptation | undefined {
  const { position, name, found } = functions;
  const adapter = signatureFor(cx, primal, role);
  const operands = operandsOf(position, adapter.parameters);
  // The object of a method is the first argument, or the object of its replacement.
  const ways: [Expr | undefined, Expr[]][] = [[undefined, operands]];
  if (formalsOf(primal) !== primal.parameters) {
    const [first, ...rest] = operands;
    const isPair = role !== "substitute" && differentiabilityOfVariable(cx, formalsOf(primal)[0]) !== undefined;
    ways.push([isPair ? memberExpr(position, first.type.args[0], first, 0) : first, rest]);
  }
  const { generics } = primal.inner;
  const own = identityArguments(cx.terms, generics).slice(generics.parameters.length - primal.arity);
  const explicit = own.flatMap((each) => (each.kind === Kind.Pack ? each.args : each)).map((each) => written(each));
  for (const [object, args] of ways) {
    for (const typeArgs of [functions.typeArgs ?? explicit, undefined]) {
      const call = attempt(cx, adapter, (trial) =>
        callFunctions(trial, functionsMeaning(position, name, found, object, false, typeArgs), args),
      );
      const result = call && (adapter.result.type === VOID_TY ? call : convert(cx, call, adapter.result.type));
      if (call?.kind !== Form.Call || result === undefined || (call.self !== undefined && call.self !== object))
        continue;
      return { primal, adapter: defineAs(adapter, result), isExact: call.args.every((each, i) => each === args[i]) };
    }
  }
  return undefined;
}
