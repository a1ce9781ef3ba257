// What the rules for built-in functions have in common.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { TypeKind } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { emitSharedValues, emitValueFor, emitValues } from "../code/expressions.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";

/** Emits one call, arguments included. For a void function the result is `NO_ID`. */
export type Rule = (e: Emitter, node: IntrinsicNode) => Id;

/** By the name of the intrinsic. */
export type Rules = Readonly<Record<string, Rule | undefined>>;

/** The calls whose arguments glslang loads on their own lines. */
const OPERATORS_IN_DISGUISE = /^(dot|mod|mul|matrixCompMult|outerProduct|equal|notEqual|(less|greater)Than(Equal)?)$/;

/** The values of the arguments, from `first` up to `end`. */
export function emitArguments(e: Emitter, node: IntrinsicNode, first = 0, end = node.args.length): Id[] {
  const { args } = node;
  const chosen = end - first === args.length ? args : args.slice(first, end);
  if (end > 0 && args[0].type.kind === TypeKind.Sampler) return emitSharedValues(e, chosen);
  // glslang puts a call of several arguments on its own line, and any other operation on that of its last operand.
  if (e.debug === undefined || args.length === 1) return emitValues(e, chosen);
  if (!OPERATORS_IN_DISGUISE.test(node.intrinsic.name)) return chosen.map((arg) => emitValueFor(e, arg, node.position));
  const values = emitValues(e, chosen);
  e.code.position = node.position;
  return values;
}

export function resultType(e: Emitter, node: IntrinsicNode): SpirvType {
  return valueType(e, node.type);
}

export function noInstruction(e: Emitter, node: IntrinsicNode): never {
  e.code.position = node.position;
  return e.unsupported(`this use of '${node.intrinsic.name}' cannot be compiled to SPIR-V`);
}
