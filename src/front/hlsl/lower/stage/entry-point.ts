// The wrapper around the entry point. SPIR-V's entry point has no parameters, so the wrapper copies the inputs into
// arguments, calls the function as it was written, and copies what comes back into the outputs.

import { mangleFunction } from "../../../../core/semantics/mangle.ts";
import { NOWHERE, type Position } from "../../../../core/source/sources.ts";
import { Stage } from "../../../../core/source/stage.ts";
import { callNode, functionNode, sequenceNode, variableNode } from "../../../../core/tree/build.ts";
import type { Expression, FunctionNode, Statement } from "../../../../core/tree/nodes.ts";
import { type UserFunction, type Variable, variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { Flag, hasFlag, Precision, Storage, TEMPORARY, withFlags } from "../../../../core/types/qualifier.ts";
import { componentCount, containsOpaque, sameType } from "../../../../core/types/queries.ts";
import { arrayLength, arrayType, TypeKind, UINT, VOID } from "../../../../core/types/type.ts";
import { type FunctionDecl, isInput, isOutput } from "../../program/declarations.ts";
import { isUniformParameter } from "../../program/parameters.ts";
import type { EntryPoint } from "../../program/program.ts";
import { NONE } from "../../syntax/nodes.ts";
import { isBound } from "../resources/parameter-blocks.ts";
import { declareEntryConstants, declareUniform } from "../resources/uniforms.ts";
import { callIntrinsic, element, implicitMember, loweredValue, Steps, store } from "../values/build.ts";
import { counterOf } from "../values/counters.ts";
import { copyParts, isFlattened, vertexOf } from "../values/flattened.ts";
import { type Declaration, type Lowering, plainDeclaration, type Wrapper } from "../values/state.ts";
import { builtInKey, copyAcrossInterface } from "../values/system-values.ts";
import { applyStageAttributes } from "./attributes.ts";
import { noteTarget } from "./semantics.ts";
import { declareVarying } from "./varyings.ts";

/** Settles the modes of the stage, and declares the parameters that are uniforms. Gives those, by parameter. */
export function beginWrapper(
  context: Lowering,
  { attributes, stage }: EntryPoint,
  declared: FunctionDecl,
  parameters: readonly Declaration[],
): (Expression | undefined)[] {
  const { options, program } = context;
  const position = program.bodyOf(declared)?.position ?? declared.position;
  applyStageAttributes(context, declared.position, parameters, attributes);
  for (const each of stage === Stage.Fragment ? program.targets : NONE)
    if (each.position < position) noteTarget(context, each);

  // A `uniform` parameter, and any resource, is a global like any other. In Slang the plain ones form a block.
  const uniforms = parameters.filter((_, i) =>
    isUniformParameter(declared.parameters[i], stage, options, program.fieldsOf),
  );
  const pushed = options.isSlang || options.hasSlangLayout ? uniforms.filter((each) => !isBound(context, each)) : [];
  const block = pushed.length > 0 ? declareEntryConstants(context, position, pushed) : undefined;
  return parameters.map((each) => {
    if (block && pushed.includes(each))
      return implicitMember(position, variableNode(position, block), pushed.indexOf(each));
    return uniforms.includes(each) ? loweredValue(position, declareUniform(context, each)) : undefined;
  });
}

/** `variables` has those that the function is passed. For any other parameter, its body names a global. */
export function wrapEntryPoint(
  context: Lowering,
  position: Position,
  signature: UserFunction,
  parameters: readonly Declaration[],
  variables: readonly (Variable | undefined)[],
  declared: Declaration,
  uniforms: readonly (Expression | undefined)[],
): FunctionNode {
  const isVarying = parameters.map((_, i) => uniforms[i] === undefined && variables[i] !== undefined);
  const result = declareResult(context, declared);
  const inputs = declareInputs(context, parameters, isVarying);
  const outputs = parameters.map((each, i) =>
    isVarying[i] && isOutput(each) ? declareVarying(context, each, Storage.Out) : undefined,
  );

  const statements: Statement[] = [];
  const args = parameters.map(({ name, type, precision }, i) => {
    const source = uniforms[i] ?? inputs[i];
    if (source !== undefined && context.buffers.traitsOf(source.type)) return source;
    const argument = variableNode(NOWHERE, variable(name, type, TEMPORARY, precision, NOWHERE));
    if (source !== undefined && variables[i] !== undefined)
      statements.push(...copy(context, position, argument, source));
    return argument;
  });
  const wrapper = wrapperNode(context, position, statements);
  const call = callEntryPoint(
    context,
    position,
    wrapper,
    signature,
    args.filter((_, i) => variables[i] !== undefined),
  );
  const isHull = context.module.stage === Stage.TessControl;
  const target = result && isHull ? vertexOf(context, position, result, invocationId(context)) : result;
  statements.push(...(target ? copy(context, position, target, call) : [call]));
  outputs.forEach((output, i) => {
    if (output !== undefined && parameters[i].role !== "stream")
      statements.push(...copy(context, position, output, args[i]));
  });
  const stream = outputs.find((_, i) => parameters[i].role === "stream");
  context.stage.wrapper = {
    node: wrapper,
    statements,
    signature,
    parameters,
    variables: variables.map((each) => each as Variable),
    args,
    inputs,
    stream,
  };
  return wrapper;
}

/** What can be done only when all the functions of the entry point have been lowered. */
export function finishWrapper(context: Lowering, { stream, statements }: Wrapper): void {
  const { stage, module } = context;
  // The copy to the outputs comes before each vertex is emitted. Appends to the streams of other shaders are never run.
  for (const [{ position, steps }, vertex] of stage.appends) {
    if (stream !== undefined && sameType(stream.type, vertex.type))
      steps.unshift(...copy(context, position, stream, vertex));
  }
  if (!context.hasOrderedViews || module.stage !== Stage.Fragment) return;
  const isPerSample =
    stage.builtIns.has(builtInKey(Storage.In, "SampleId")) ||
    module.globals.some(({ qualifier }) => qualifier.storage === Storage.In && hasFlag(qualifier, Flag.Sample));
  module.modes.interlock = isPerSample
    ? "sample_interlock_ordered"
    : stage.builtIns.has(builtInKey(Storage.In, "ShadingRateKHR"))
      ? "shading_rate_interlock_ordered"
      : "pixel_interlock_ordered";
  statements.unshift(callIntrinsic(NOWHERE, VOID, "beginInvocationInterlock", []));
  statements.push(callIntrinsic(NOWHERE, VOID, "endInvocationInterlock", []));
}

export function copy(context: Lowering, position: Position, left: Expression, right: Expression): Expression[] {
  const isSplit = isFlattened(context, left) || isFlattened(context, right) || right.type.basic === Basic.Block;
  if (!isSplit && componentCount(left.type) === 0) return [copyEmpty(position, left, right)];
  if (isSplit && containsOpaque(left.type)) context.needsLegalization = true;
  return isSplit ? [copyParts(context, position, left, right)] : copyAcrossInterface(context, position, left, right);
}

export function callEntryPoint(
  context: Lowering,
  position: Position,
  wrapper: FunctionNode,
  signature: UserFunction,
  args: readonly Expression[],
): Expression {
  const all = args.flatMap((each) =>
    context.buffers.hasCounter(each.type) ? [each, counterOf(context, position, each)] : [each],
  );
  const call = callNode(position, signature, all);
  wrapper.calls.push(call);
  return call;
}

function wrapperNode({ module }: Lowering, position: Position, statements: Statement[]): FunctionNode {
  const name = module.entryPointName;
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

function declareResult(context: Lowering, result: Declaration): Expression | undefined {
  if (result.type === VOID) return undefined;
  const { vertices } = context.module.modes;
  const type =
    context.module.stage === Stage.TessControl
      ? arrayType(result.type, arrayLength(Math.max(vertices, 1)))
      : result.type;
  return declareVarying(context, { ...result, name: "@entryPointOutput", type }, Storage.Out);
}

/** A domain shader's inputs for the whole patch come after its control points, as the hull shader's outputs do. */
function declareInputs(
  context: Lowering,
  parameters: readonly Declaration[],
  isVarying: readonly boolean[],
): (Expression | undefined)[] {
  const inputs: (Expression | undefined)[] = [];
  const isPerPatch = ({ type }: Declaration): boolean =>
    context.module.stage === Stage.TessEvaluation && type.kind !== TypeKind.Array;
  const isLate = (each: Declaration): boolean => isPerPatch(each) && each.type.kind === TypeKind.Struct;
  for (const late of [false, true]) {
    for (const [i, each] of parameters.entries()) {
      if (isLate(each) !== late || !isVarying[i] || !isInput(each)) continue;
      inputs[i] = declareVarying(context, isPerPatch(each) ? perPatch(each) : each, Storage.In);
    }
  }
  return inputs;
}

export function perPatch(declaration: Declaration): Declaration {
  return { ...declaration, qualifier: withFlags(declaration.qualifier, declaration.qualifier.flags | Flag.Patch) };
}

/** The number of a hull shader's control point, whether or not the source asks for it. */
export function invocationId(context: Lowering): Expression {
  const semantic = { name: "SV_OutputControlPointID", position: NOWHERE };
  return declareVarying(context, { ...plainDeclaration("InvocationId", NOWHERE, UINT), semantic }, Storage.In);
}

function copyEmpty(position: Position, left: Expression, right: Expression): Expression {
  const steps = new Steps(position);
  if (left.type.kind !== TypeKind.Array) steps.add(store(position, left, right));
  for (let i = 0; left.type.kind === TypeKind.Array && i < left.type.length.count; i++) {
    steps.add(store(position, element(position, left, i), element(position, right, i)));
  }
  return steps.finish();
}
