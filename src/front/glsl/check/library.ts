// A library's callers are not compiled with it, so its functions take their `in` parameters as plain values.

import { accessRoot } from "../../../core/semantics/access.ts";
import { assignNode, variableNode } from "../../../core/tree/build.ts";
import { writtenBy } from "../../../core/tree/effects.ts";
import type { Module } from "../../../core/tree/module.ts";
import { type FunctionNode, type Node, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { type Variable, variable } from "../../../core/tree/symbols.ts";
import { anyNode, walk } from "../../../core/tree/walk.ts";
import { Storage, TEMPORARY, withStorage } from "../../../core/types/qualifier.ts";
import { containsOpaque } from "../../../core/types/queries.ts";

export function makeLibrary(module: Module): void {
  module.isLibrary = true;
  for (const item of module.items) if (item.kind === NodeKind.Function) passValues(item);
}

/** A parameter that the body assigns to is copied to a variable. */
function passValues({ parameters, signature, body }: FunctionNode): void {
  for (const [i, parameter] of parameters.entries()) {
    const { name, type, qualifier, precision, position } = parameter;
    if (qualifier.storage !== Storage.ParameterIn || containsOpaque(type)) continue;
    parameter.qualifier = withStorage(qualifier, Storage.ReadOnly);
    Object.assign(signature.parameters[i], { qualifier: parameter.qualifier });
    if (body === undefined) continue;
    const holder = mayChange(body, parameter) ? variable(name, type, TEMPORARY, precision, position) : parameter;
    walk(body, (node) => {
      if (node.kind === NodeKind.Variable && node.variable === parameter)
        Object.assign(node, { variable: holder, qualifier: holder.qualifier });
    });
    if (holder === parameter) continue;
    body.statements.unshift(
      assignNode(position, type, Operator.Assign, variableNode(position, holder), variableNode(position, parameter)),
    );
  }
}

const WITH_OUTPUTS = /^(?:modf|frexp|uaddCarry|usubBorrow|[iu]mulExtended)$/;

function mayChange(body: Node, parameter: Variable): boolean {
  return anyNode(body, (node) => {
    const hasOutputs = node.kind === NodeKind.Intrinsic && WITH_OUTPUTS.test(node.intrinsic.name);
    const targets = hasOutputs ? node.args.slice(1) : writtenBy(node);
    return targets.map(accessRoot).some((root) => root.kind === NodeKind.Variable && root.variable === parameter);
  });
}
