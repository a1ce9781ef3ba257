// Passing an `out` argument whose type is not the parameter's.

import { assignNode, compoundNode, variableNode } from "../tree/build.ts";
import type { Expression } from "../tree/nodes.ts";
import { Operator } from "../tree/operators.ts";
import { type Parameter, type Signature, variable } from "../tree/symbols.ts";
import { isExtendedVector } from "../types/extended.ts";
import { isOutputParameter, type Qualifier, TEMPORARY } from "../types/qualifier.ts";
import { VOID } from "../types/type.ts";
import { convertBasic } from "./conversions.ts";
import { sharePrecision } from "./precision.ts";

/**
 * Turns `f(x)` into `(tempReturn = f(tempArg), x = convert(tempArg), tempReturn)`. `args` is the call's own list, which
 * this changes.
 */
export function convertOutputs(call: Expression, callee: Signature, args: Expression[]): Expression {
  const { position } = call;
  const temporary = (name: string, { type, precision }: Parameter, qualifier: Qualifier): (() => Expression) => {
    const declared = variable(name, type, qualifier, precision, position);
    return () => variableNode(position, declared);
  };
  const result =
    call.type === VOID
      ? undefined
      : temporary("tempReturn", call, isExtendedVector(call.type) ? TEMPORARY : call.qualifier);
  const steps = [result === undefined ? call : assignment(result(), call)];
  callee.parameters.forEach((parameter, i) => {
    const target = args[i];
    if (
      !isOutputParameter(parameter.qualifier) ||
      !((callee.intrinsic && isExtendedVector(target.type)) || target.type.basic !== parameter.type.basic)
    )
      return;
    const passed = temporary("tempArg", parameter, TEMPORARY);
    args[i] = passed();
    steps.push(assignment(target, convertBasic(passed(), target.type.basic)));
  });
  if (result !== undefined) steps.push(result());

  const { qualifier, precision } = call;
  return Object.assign(compoundNode(position, call.type, steps), { qualifier, precision, isComma: true });
}

function assignment(left: Expression, right: Expression): Expression {
  const node = assignNode(left.position, left.type, Operator.Assign, left, right);
  sharePrecision(node, left, right);
  return node;
}
