// The wrapper around the entry point. SPIR-V's entry point has no parameters, so the wrapper copies the inputs into
// arguments, calls the function as it was written, and copies what comes back into the outputs.

import { mangleFunction } from "../../../core/semantics/mangle.ts";
import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { callNode, functionNode, sequenceNode, variableNode } from "../../../core/tree/build.ts";
import type { Expression, FunctionNode, Statement } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Flag, Precision, Storage, TEMPORARY, withFlags } from "../../../core/types/qualifier.ts";
import { componentCount, contains, containsOpaque, selectableMembers } from "../../../core/types/queries.ts";
import { arrayLength, arrayType, TypeKind, UINT, VOID } from "../../../core/types/type.ts";
import { directionOf } from "../check/arguments.ts";
import { holdsResource } from "../check/buffers.ts";
import type { Context } from "../check/context.ts";
import { type Declaration, plainType } from "../check/declared.ts";
import { symbolValue } from "../check/names.ts";
import { finishReached } from "../check/reach.ts";
import type { HlslFunction } from "../check/scope.ts";
import { declareEntryConstants, declareUniform } from "../check/uniforms.ts";
import type { AttributeSyntax, NameSyntax } from "../syntax.ts";
import { callIntrinsic, element, implicitMember, Steps, store } from "./build.ts";
import { copyParts, isFlattened, vertexOf } from "./copies.ts";
import { counterOf } from "./counters.ts";
import { declareVarying } from "./interface.ts";
import { callPatchFunction } from "./patch-function.ts";
import { declareShared } from "./shared-parameters.ts";
import { applyStageAttributes } from "./stage-attributes.ts";
import { fillAppends } from "./streams.ts";
import { copyAcrossInterface } from "./system-values.ts";

export interface EntryPoint {
  readonly declared: HlslFunction;
  readonly wrapper: FunctionNode;
  readonly statements: Statement[];
  /** The wrapper's variable for each parameter. */
  readonly args: readonly Expression[];
  /** By parameter, what it is copied from. */
  readonly inputs: readonly (Expression | undefined)[];
  /** By parameter, the global that the body uses in its place. Such a parameter is not passed. */
  readonly aliases: readonly (Variable | undefined)[];
  /** The outputs of a geometry shader. */
  readonly stream: Expression | undefined;
  readonly patchFunction: NameSyntax | undefined;
}

export function wrapEntryPoint(
  context: Context,
  declared: HlslFunction,
  attributes: readonly AttributeSyntax[],
  position: Position,
): FunctionNode {
  const { parameters, variables } = declared;
  context.recorder?.noteEntryPoint(declared);
  const patchFunction = applyStageAttributes(context, declared, attributes);
  const uniforms = declareUniformParameters(context, position, declared);
  const aliases = declareShared(
    context,
    parameters.map((each, i) => (uniforms[i] ? undefined : each)),
  );
  const isVarying = parameters.map((_, i) => uniforms[i] === undefined && aliases[i] === undefined);
  const result = declareResult(context, declared.result);
  const inputs = declareInputs(context, declared, isVarying);
  const outputs = parameters.map((each, i) =>
    isVarying[i] && directionOf(variables[i].qualifier).isOutput
      ? declareVarying(context, each, Storage.Out)
      : undefined,
  );
  const statements: Statement[] = [];
  const args = variables.map(({ name, type, precision }, i) => {
    const source = uniforms[i] ?? inputs[i];
    if (source !== undefined && context.buffers.traitsOf(source.type)) return source;
    const argument = variableNode(NOWHERE, variable(name, type, TEMPORARY, precision, NOWHERE));
    if (source !== undefined) statements.push(...copy(context, position, argument, source));
    return argument;
  });
  const wrapper = wrapperNode(context, position, statements);
  const call = callEntryPoint(
    context,
    position,
    wrapper,
    declared,
    args.filter((_, i) => aliases[i] === undefined),
  );
  const isHull = context.options.stage === Stage.TessControl;
  const target = result && isHull ? vertexOf(context, position, result, invocationId(context)) : result;
  statements.push(...(target ? copy(context, position, target, call) : [call]));
  outputs.forEach((output, i) => {
    if (output !== undefined && parameters[i].role !== "stream")
      statements.push(...copy(context, position, output, args[i]));
  });
  const stream = outputs.find((_, i) => parameters[i].role === "stream");
  context.stage.entryPoint = { declared, wrapper, statements, args, inputs, aliases, stream, patchFunction };
  return wrapper;
}

/** What can be done only when all the functions are known. */
export function finishEntryPoint(context: Context): void {
  const { entryPoint } = context.stage;
  if (entryPoint?.patchFunction !== undefined) callPatchFunction(context, entryPoint, entryPoint.patchFunction);
  fillAppends(context, entryPoint?.stream);
  if (context.stage.isOrdered && context.options.stage === Stage.Fragment) {
    context.module.modes.interlock = "pixel_interlock_ordered";
    entryPoint?.statements.unshift(callIntrinsic(NOWHERE, VOID, "beginInvocationInterlock", []));
    entryPoint?.statements.push(callIntrinsic(NOWHERE, VOID, "endInvocationInterlock", []));
  }
  finishReached(context);
}

export function copy(context: Context, position: Position, left: Expression, right: Expression): Expression[] {
  const isSplit = isFlattened(context, left) || isFlattened(context, right) || right.type.basic === Basic.Block;
  if (!isSplit && componentCount(left.type) === 0) return [copyEmpty(position, left, right)];
  if (isSplit && containsOpaque(left.type)) context.module.needsLegalization = true;
  return isSplit ? [copyParts(context, position, left, right)] : copyAcrossInterface(context, position, left, right);
}

export function callEntryPoint(
  context: Context,
  position: Position,
  wrapper: FunctionNode,
  { signature }: HlslFunction,
  args: readonly Expression[],
): Expression {
  const all = args.flatMap((each) =>
    context.buffers.hasCounter(each.type) ? [each, counterOf(context, position, each)] : [each],
  );
  const call = callNode(position, signature, all);
  wrapper.calls.push(call);
  return call;
}

function wrapperNode({ options }: Context, position: Position, statements: Statement[]): FunctionNode {
  const name = options.entryPoint;
  const result = { returnType: VOID, returnQualifier: TEMPORARY, returnPrecision: Precision.None };
  const signature = {
    name,
    mangledName: mangleFunction(name, []),
    position,
    parameters: [],
    ...result,
    intrinsic: undefined,
    isPrototyped: false,
    isDefined: true,
  };
  const wrapper = functionNode(position, signature, []);
  wrapper.body = sequenceNode(NOWHERE, statements);
  return wrapper;
}

/** A `uniform` parameter, and any resource, is a global like any other. In Slang the plain ones form a block. */
function declareUniformParameters(
  context: Context,
  position: Position,
  { parameters }: HlslFunction,
): (Expression | undefined)[] {
  const { isSlang, hasSlangLayout } = context.options;
  const uniforms = parameters.filter((each) => isUniformParameter(context, each));
  const pushed = isSlang || hasSlangLayout ? uniforms.filter((each) => !isResource(context, each)) : [];
  const block = pushed.length > 0 ? declareEntryConstants(context, position, pushed) : undefined;
  return parameters.map((each) => {
    if (block && pushed.includes(each))
      return implicitMember(position, variableNode(position, block), pushed.indexOf(each));
    return uniforms.includes(each) ? symbolValue(position, declareUniform(context, each)) : undefined;
  });
}

function declareResult(context: Context, result: Declaration): Expression | undefined {
  if (result.type === VOID) return undefined;
  const { vertices } = context.module.modes;
  const type =
    context.options.stage === Stage.TessControl
      ? arrayType(result.type, arrayLength(Math.max(vertices, 1)))
      : result.type;
  return declareVarying(context, { ...result, name: "@entryPointOutput", type }, Storage.Out);
}

/** A domain shader's inputs for the whole patch come after its control points, as the hull shader's outputs do. */
function declareInputs(
  context: Context,
  { parameters, variables }: HlslFunction,
  isVarying: readonly boolean[],
): (Expression | undefined)[] {
  const inputs: (Expression | undefined)[] = [];
  const isPerPatch = ({ type }: Declaration): boolean =>
    context.options.stage === Stage.TessEvaluation && type.kind !== TypeKind.Array;
  const isLate = (each: Declaration): boolean => isPerPatch(each) && each.type.kind === TypeKind.Struct;
  for (const late of [false, true]) {
    for (const [i, each] of parameters.entries()) {
      if (isLate(each) !== late || !isVarying[i] || !directionOf(variables[i].qualifier).isInput) continue;
      inputs[i] = declareVarying(context, isPerPatch(each) ? perPatch(each) : each, Storage.In);
    }
  }
  return inputs;
}

export function perPatch(declaration: Declaration): Declaration {
  return { ...declaration, qualifier: withFlags(declaration.qualifier, declaration.qualifier.flags | Flag.Patch) };
}

/** The number of a hull shader's control point, whether or not the source asks for it. */
export function invocationId(context: Context): Expression {
  const semantic = { name: "SV_OutputControlPointID", position: NOWHERE };
  return declareVarying(
    context,
    { ...plainType(UINT), name: "InvocationId", position: NOWHERE, semantic, register: undefined },
    Storage.In,
  );
}

function copyEmpty(position: Position, left: Expression, right: Expression): Expression {
  const steps = new Steps(position);
  if (left.type.kind !== TypeKind.Array) steps.add(store(position, left, right));
  for (let i = 0; left.type.kind === TypeKind.Array && i < left.type.length.count; i++) {
    steps.add(store(position, element(position, left, i), element(position, right, i)));
  }
  return steps.finish();
}

/** In Slang so is whatever a compute shader takes without a semantic. */
export function isUniformParameter(context: Context, parameter: Declaration): boolean {
  const { stage, isSlang, hasSlangLayout } = context.options;
  const { words, type, semantic, qualifier } = parameter;
  if (isResource(context, parameter)) return true;
  if (words.includes("out") || words.includes("inout")) return false;
  if (words.includes("uniform")) return true;
  if (stage !== Stage.Compute || !(isSlang || hasSlangLayout) || semantic || qualifier.builtIn) return false;
  return !contains(type, (part) => selectableMembers(part).some((each) => context.members.get(each)?.semantic));
}

function isResource(context: Context, { type, role }: Declaration): boolean {
  return holdsResource(context, type) || role === "constant-buffer" || role === "parameter-block";
}
