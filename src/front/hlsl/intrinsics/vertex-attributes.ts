// `GetAttributeAtVertex`. In SPIR-V an input is either one value or one for each vertex, so such an input becomes an
// array, and its plain value is that of the first vertex.

import type { Position } from "../../../core/source/sources.ts";
import { variableNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { variable } from "../../../core/tree/symbols.ts";
import { Flag, GLOBAL, withFlags } from "../../../core/types/qualifier.ts";
import { arrayLength, arrayType, VOID } from "../../../core/types/type.ts";
import { checkIndex } from "../check/access.ts";
import type { Context } from "../check/context.ts";
import { whenReached } from "../check/reach.ts";
import { element, store } from "../lower/build.ts";
import { isFlattened, partOf } from "../lower/copies.ts";
import type { Call } from "./rows.ts";

export function attributeAtVertex({ context, position, name, args }: Call): Expression {
  const input = inputBehind(context, args[0]);
  if (input?.kind === NodeKind.Variable && !isFlattened(context, input) && input.qualifier.builtIn === undefined) {
    return checkIndex(context, position, variableNode(position, byVertex(context, position, input.variable)), args[1]);
  }
  if (args[0].kind === NodeKind.Swizzle) {
    return {
      ...args[0],
      base: attributeAtVertex({ context, position, name, args: [args[0].base, args[1]], result: VOID }),
    };
  }
  const message = `'${name}' can be given only an input of the entry point, within the entry point`;
  whenReached(context, () => context.diagnostics.error(position, "unsupported", message));
  return args[0];
}

function inputBehind(context: Context, node: Expression): Expression | undefined {
  const { entryPoint } = context.stage;
  if (node.kind === NodeKind.Variable) return entryPoint?.inputs[entryPoint.declared.variables.indexOf(node.variable)];
  const base = node.kind === NodeKind.Member ? inputBehind(context, node.base) : undefined;
  return base && node.kind === NodeKind.Member ? partOf(context, node.position, base, node.index) : undefined;
}

function byVertex({ stage, module }: Context, position: Position, input: Variable): Variable {
  const known = stage.byVertex.get(input);
  if (known !== undefined) return known;
  const { name, type, qualifier, precision } = input;
  const array = variable(
    name,
    arrayType(type, arrayLength(3)),
    withFlags(qualifier, Flag.PerVertexEXT),
    precision,
    position,
  );
  stage.byVertex.set(input, array);
  input.qualifier = GLOBAL;
  module.globals.push(array);
  stage.entryPoint?.statements.unshift(
    store(position, variableNode(position, input), element(position, variableNode(position, array), 0)),
  );
  return array;
}
