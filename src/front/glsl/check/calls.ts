// Checking calls: finding the overload, and passing the arguments.

import { convertBasic } from "../../../core/semantics/conversions.ts";
import { convertOutputs } from "../../../core/semantics/output-arguments.ts";
import { chooseOverload, findExactOverload } from "../../../core/semantics/overloads.ts";
import type { Code } from "../../../core/source/codes.ts";
import type { Position } from "../../../core/source/sources.ts";
import { callNode, intrinsicNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { type Parameter, type Signature, SymbolKind, type UserFunction } from "../../../core/tree/symbols.ts";
import { Basic, traits } from "../../../core/types/basic.ts";
import { isExtendedVector, isLongVector } from "../../../core/types/extended.ts";
import { Memory, Storage } from "../../../core/types/qualifier.ts";
import { isOpaque, typeName } from "../../../core/types/queries.ts";
import { TypeKind } from "../../../core/types/type.ts";
import type { Name } from "../../preprocess/tokens.ts";
import type { BuiltInSignature } from "../builtins/functions/family.ts";
import { builtInFunctions, likelyOverloads } from "../builtins/functions/index.ts";
import * as features from "../language/features.ts";
import { checkBuiltInCall } from "./builtin-call.ts";
import type { Context } from "./context.ts";
import { resolveExtended } from "./extended-calls.ts";
import { hintFor } from "./hints.ts";
import { hasSeparateFunctionNames } from "./names.ts";
import { checkNotSamplerConstructor } from "./operators.ts";
import { errorValue, requireAssignable, requireReadable } from "./values.ts";

type Callee = UserFunction | BuiltInSignature;

const NO_OVERLOADS: readonly never[] = [];
const CANDIDATES_SHOWN = 8;

/** `position` is that of the closing parenthesis. */
export function checkCall(
  context: Context,
  namePosition: Position,
  name: Name,
  written: Expression[],
  position: Position,
): Expression {
  const { relaxed } = context;
  const counterCall =
    relaxed && name.text.includes("Counter") ? relaxed.counterCall(context, position, name, written) : undefined;
  if (counterCall !== undefined) return counterCall;
  const args = relaxed?.expandArguments(context, written) ?? written;
  const callee = resolve(context, name, args);
  if ("code" in callee) {
    reportFailure(context, namePosition, name, position, callee);
    return errorValue(position);
  }
  context.options.observer?.called(namePosition, name.text, callee);

  let convertsOutput = false;
  const { parameters } = callee;
  for (let i = 0; i < parameters.length; i++) {
    const parameter = parameters[i];
    const argument = args[i];
    const { storage } = parameter.qualifier;
    const { basic } = argument.type;
    const isOutput = storage === Storage.ParameterOut || storage === Storage.ParameterInOut;
    if (isOutput) requireAssignable(context, argument.position, argument);
    if (basic >= Basic.Sampler && isOpaque(argument.type)) checkHandle(context, position, callee, parameter, argument);
    else if (storage !== Storage.ParameterOut && callee.intrinsic === undefined)
      requireReadable(context, position, argument);
    const isConverted = basic !== parameter.type.basic;
    if (isOutput) convertsOutput ||= isConverted || returnsByVariable(callee, parameter);
    else if (isConverted) args[i] = convertBasic(argument, parameter.type.basic);
  }
  const call =
    "mangledName" in callee
      ? callUserFunction(context, position, callee, args)
      : callBuiltIn(context, position, callee, args);
  return convertsOutput ? convertOutputs(call, callee, args) : call;
}

/** As in glslang, a long or cooperative vector comes back from a built-in by way of a variable. */
function returnsByVariable({ intrinsic, name }: Callee, { type }: Parameter): boolean {
  return intrinsic !== undefined && isExtendedVector(type) && name !== "frexp";
}

interface Failure {
  readonly code: Code;
  readonly message: string;
  readonly hint?: string;
}

function reportFailure(context: Context, start: Position, name: Name, position: Position, failure: Failure): void {
  const { recovery } = context;
  const { code, message } = failure;
  if (code === "undeclared" && recovery.excuses(name.text)) return;
  if (name.binding !== undefined && recovery.isStandIn(name.binding.symbol)) context.diagnostics.poison();
  for (const { parameters } of userOverloads(context, name) ?? []) {
    for (const { type } of parameters) recovery.noteType(type);
  }
  const hint = code === "undeclared" ? hintFor(context, name.text, "function") : failure.hint;
  context.diagnostics.error(position, code, message, { start, end: start + name.text.length, hint });
}

/** An exact match counts wherever it is. Otherwise the user's overloads hide the built-in ones. */
function resolve(context: Context, name: Name, args: readonly Expression[]): Callee | Failure {
  const own = userOverloads(context, name);
  if (own === undefined) return { code: "no-overload", message: `'${name.text}' is not a function` };
  return findExactOverload(own, args) ?? findLikelyOverload(context, name, args) ?? searchAll(context, name, own, args);
}

function searchAll(
  context: Context,
  name: Name,
  own: readonly UserFunction[],
  args: readonly Expression[],
): Callee | Failure {
  const builtIn = builtInFunctions(name.text, context.dialect) ?? NO_OVERLOADS;
  if (builtIn[0]?.isGeneric || args.some(isOfExtendedType)) {
    const generic = resolveExtended(context, builtIn, args);
    if (generic !== undefined) return generic;
    if (
      own.length === 0 &&
      builtIn.length > 0 &&
      (builtIn[0].isGeneric ||
        args.some(({ type }) => type.kind === TypeKind.Extended && !(isLongVector(type) && type.size <= 4)))
    ) {
      return { code: "no-overload", message: `no overload fits '${spellCall(name.text, args)}'` };
    }
  }
  if (builtIn[0]?.isVariadic && args[0]?.type === builtIn[0].parameters[0].type) return builtIn[0];
  const candidates: readonly Callee[] = own.length > 0 ? own : builtIn;
  return findExactOverload(builtIn, args) ?? resolveWithConversions(context, name.text, candidates, args);
}

function findLikelyOverload({ dialect }: Context, { text }: Name, args: readonly Expression[]): Callee | undefined {
  if (args.length === 0 || args.some(isOfExtendedType)) return undefined;
  return findExactOverload(likelyOverloads(text, dialect, args[0].type), args);
}

function isOfExtendedType({ type }: Expression): boolean {
  return type.kind === TypeKind.Extended;
}

/** The user's functions of this name. It gives undefined if a variable or a type hides them. */
export function userOverloads(context: Context, name: Name): readonly UserFunction[] | undefined {
  for (let binding = name.binding; binding !== undefined; binding = binding.shadowed) {
    if (binding.symbol.kind === SymbolKind.Functions) return binding.symbol.overloads;
    if (!hasSeparateFunctionNames(context)) return undefined;
  }
  return NO_OVERLOADS;
}

function resolveWithConversions(
  context: Context,
  name: string,
  candidates: readonly Callee[],
  args: readonly Expression[],
): Callee | Failure {
  if (candidates.length === 0) return { code: "undeclared", message: `there is no function '${name}'` };
  const choice = chooseOverload(context.conversions, candidates, args);
  if (choice !== undefined && choice.rival === undefined) return choice.best;
  const call = spellCall(name, args);
  if (choice?.rival === undefined) {
    return {
      code: "no-overload",
      message: `no overload fits '${call}'`,
      hint: listCandidates(candidates, args.length),
    };
  }
  return {
    code: "ambiguous-call",
    message: `'${call}' is ambiguous`,
    hint: listCandidates([choice.best, choice.rival], args.length),
  };
}

function spellCall(name: string, args: readonly Pick<Parameter, "type">[]): string {
  return `${name}(${args.map(({ type }) => typeName(type)).join(", ")})`;
}

function listCandidates(candidates: readonly Signature[], argumentCount: number): string {
  const sameCount = candidates.filter(({ parameters }) => parameters.length === argumentCount);
  const nearest = sameCount.length > 0 ? sameCount : candidates;
  const isUsual = ({ parameters }: Signature): boolean =>
    parameters.every(({ type }) => [0, 32].includes(traits[type.basic].bits));
  const shown = (nearest.some(isUsual) ? nearest.filter(isUsual) : nearest)
    .slice(0, CANDIDATES_SHOWN)
    .map(({ name, parameters }) => spellCall(name, parameters));
  const rest = candidates.length - shown.length;
  return `the candidates are ${shown.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}

/** An argument that is a sampler, an image or the like. */
function checkHandle(
  context: Context,
  position: Position,
  callee: Callee,
  parameter: Parameter,
  argument: Expression,
): void {
  const { memory, layout } = parameter.qualifier;
  const { diagnostics } = context;
  const droppable = callee.intrinsic === undefined ? Memory.Restrict : Memory.Restrict | Memory.NonPrivate;
  if ((argument.qualifier.memory & ~memory & ~droppable) !== 0) {
    const message = `the parameter of '${callee.name}' lacks a memory qualifier that the argument has`;
    diagnostics.error(position, "bad-argument", message);
  }
  const given = argument.qualifier.layout.format;
  const mayDiffer = (memory & Memory.WriteOnly) !== 0 && (given === undefined || layout.format === undefined);
  if (callee.intrinsic !== undefined || given === layout.format) return;
  // In SPIR-V the format is part of the type, so such a call is valid only once it is inlined.
  if (mayDiffer) context.module.needsLegalization = true;
  else {
    diagnostics.error(
      position,
      "bad-argument",
      `the image does not have the format of the parameter of '${callee.name}'`,
    );
  }
}

function callBuiltIn(context: Context, position: Position, callee: BuiltInSignature, args: Expression[]): Expression {
  if (callee.needs !== undefined) context.dialect.require(position, callee.needs, `'${callee.name}'`);
  return checkBuiltInCall(context, position, callee, args);
}

function callUserFunction(context: Context, position: Position, callee: UserFunction, args: Expression[]): Expression {
  const instruction = callee.returnQualifier.layout.raw?.instruction;
  if (instruction !== undefined) {
    const lowering = { form: "raw", ...instruction, parameters: callee.parameters } as const;
    const intrinsic = { name: callee.name, lowering, fold: undefined };
    return Object.assign(intrinsicNode(position, callee.returnType, intrinsic, args), {
      precision: callee.returnPrecision,
    });
  }
  for (let i = 0; i < args.length; i++)
    if (args[i].kind === NodeKind.Construct) checkNotSamplerConstructor(context, position, args[i]);
  const call = callNode(position, callee, args);
  if (context.function === undefined) {
    context.dialect.require(position, features.runTimeGlobalInitializer, "a call outside any function");
  }
  (context.function?.calls ?? context.module.initializerCalls).push(call);
  return call;
}
