// A hull shader's patch constant function. SPIR-V has no such thing, so the first invocation of each patch calls it.

import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { NOWHERE } from "../../../../core/source/sources.ts";
import { binaryNode, callNode, ifNode, sequenceNode } from "../../../../core/tree/build.ts";
import type { Expression, Statement } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import type { UserFunction } from "../../../../core/tree/symbols.ts";
import { Storage } from "../../../../core/types/qualifier.ts";
import { elementCount, sameType } from "../../../../core/types/queries.ts";
import { BOOL, TypeKind, VOID } from "../../../../core/types/type.ts";
import { isOutput } from "../../program/declarations.ts";
import { callIntrinsic, element, int, Steps, store, uint } from "../values/build.ts";
import type { Declaration, Lowering, Wrapper } from "../values/state.ts";
import { callEntryPoint, copy, invocationId, perPatch } from "./entry-point.ts";
import { systemValueOf } from "./semantics.ts";
import { declareVarying } from "./varyings.ts";

export function callPatchFunction(
  context: Lowering,
  entryPoint: Wrapper,
  signature: UserFunction,
  parameters: readonly Declaration[],
  result: Declaration,
): void {
  const before: Statement[] = [];
  const outputs: [Declaration, Expression][] = [];
  const args = parameters.map((parameter) => {
    if (!isOutput(parameter)) return patchInput(context, entryPoint, parameter, before);
    const direct = systemOutput(context, parameter);
    if (direct !== undefined) return direct;
    const argument = new Steps(NOWHERE).temporary(parameter.name, parameter.type);
    outputs.push([parameter, argument]);
    return argument;
  });
  const call = callNode(NOWHERE, signature, args);
  entryPoint.node.calls.push(call);
  const isFirst = binaryNode(NOWHERE, BOOL, Operator.Equal, invocationId(context), int(NOWHERE, 0));

  const value = result.type === VOID ? undefined : new Steps(NOWHERE).temporary("@patchConstantResult", result.type);
  if (value !== undefined) outputs.unshift([{ ...result, name: "@patchConstantOutput" }, value]);
  const after = outputs.flatMap(([declared, source]) =>
    copy(context, NOWHERE, declareVarying(context, perPatch(declared), Storage.Out), source),
  );
  const body = sequenceNode(NOWHERE, [...before, value ? store(NOWHERE, value, call) : call, ...after]);
  entryPoint.statements.push(callIntrinsic(NOWHERE, VOID, "barrier", []), ifNode(NOWHERE, isFirst, body, undefined));
}

function patchInput(context: Lowering, entryPoint: Wrapper, parameter: Declaration, before: Statement[]): Expression {
  const { signature, parameters, variables, args, node } = entryPoint;
  const shared = args.find((_, i) => parameters[i].role === "input-patch");
  if (parameter.role === "input-patch" && shared !== undefined) {
    if (!sameType(shared.type, parameter.type) && !context.quirks.keepsIllegalForms)
      context.diagnostics.error(parameter.position, "entry-point", "this must be the entry point's 'InputPatch'");
    return shared;
  }
  if (parameter.role === "input-patch" && context.quirks.keepsIllegalForms) {
    const message = "an 'InputPatch' that the entry point lacks is supported only in code that is legalized";
    context.diagnostics.error(NOWHERE, "unsupported", message);
  }
  if (parameter.role === undefined && parameter.type.kind !== TypeKind.Struct)
    return declareVarying(context, parameter, Storage.In);
  const patch = new Steps(NOWHERE).temporary(parameter.name, parameter.type);
  if (parameter.role !== "output-patch") {
    before.push(...copy(context, NOWHERE, patch, declareVarying(context, parameter, Storage.In)));
    return patch;
  }
  // As in glslang, the control points are computed again, and not read back from the outputs.
  const isPointNumber = ({ semantic }: Declaration): boolean =>
    semantic !== undefined && systemValueOf(context, semantic)?.builtIn === "InvocationID";
  for (let point = 0; point < elementCount(parameter.type); point++) {
    const passed = args.map((argument, i) =>
      isPointNumber(parameters[i]) ? convertBasic(uint(NOWHERE, point), argument.type.basic) : argument,
    );
    before.push(
      store(
        NOWHERE,
        element(NOWHERE, patch, point),
        callEntryPoint(
          context,
          NOWHERE,
          node,
          signature,
          passed.filter((_, i) => variables[i] !== undefined),
        ),
      ),
    );
  }
  return patch;
}

/** The tessellation levels themselves, where the parameter has their very type. */
function systemOutput(context: Lowering, parameter: Declaration): Expression | undefined {
  const retyped = parameter.semantic && systemValueOf(context, parameter.semantic)?.retype?.(parameter.type);
  return retyped && sameType(retyped, parameter.type)
    ? declareVarying(context, perPatch(parameter), Storage.Out)
    : undefined;
}
