// `GetAttributeAtVertex`. In SPIR-V an input is either one value or one for each vertex, so such an input becomes an
// array, and its plain value is that of the first vertex.

import type { Position } from "../../../../core/source/sources.ts";
import { variableNode } from "../../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { type Variable, variable } from "../../../../core/tree/symbols.ts";
import { Flag, GLOBAL, withFlags } from "../../../../core/types/qualifier.ts";
import { arrayLength, arrayType } from "../../../../core/types/type.ts";
import { indexInto } from "../values/access.ts";
import { element, store } from "../values/build.ts";
import { isFlattened, partOf } from "../values/flattened.ts";
import type { Lowering } from "../values/state.ts";
import type { Call } from "./calls.ts";

export function attributeAtVertex(call: Call): Expression {
  const { context, position, name, args } = call;
  const input = inputBehind(context, args[0]);
  if (input?.kind === NodeKind.Variable && !isFlattened(context, input) && input.qualifier.builtIn === undefined) {
    return indexInto(context, position, variableNode(position, byVertex(context, position, input.variable)), args[1]);
  }
  if (args[0].kind === NodeKind.Swizzle) {
    return {
      ...args[0],
      base: attributeAtVertex({ ...call, args: [args[0].base, args[1]] }),
    };
  }
  const message = `'${name}' can be given only an input of the entry point, within the entry point`;
  context.errorWhenReached(position, "unsupported", message);
  return args[0];
}

function inputBehind(context: Lowering, node: Expression): Expression | undefined {
  const { wrapper } = context.stage;
  if (node.kind === NodeKind.Variable) return wrapper?.inputs[wrapper.variables.indexOf(node.variable)];
  const base = node.kind === NodeKind.Member ? inputBehind(context, node.base) : undefined;
  return base && node.kind === NodeKind.Member ? partOf(context, node.position, base, node.index) : undefined;
}

function byVertex({ stage, module }: Lowering, position: Position, input: Variable): Variable {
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
  stage.wrapper?.statements.unshift(
    store(position, variableNode(position, input), element(position, variableNode(position, array), 0)),
  );
  return array;
}
