// What the rules for built-in functions have in common.

import type { SpirvType } from "../../spirv/builder/types.ts";
import type { Id } from "../../spirv/builder/words.ts";
import type { IntrinsicNode } from "../../tree/nodes.ts";
import { TypeKind } from "../../types/type.ts";
import { emitSharedValues, emitValues } from "../code/expressions.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../emitter.ts";

/** Emits one call, arguments included. For a void function the result is `NO_ID`. */
export type Rule = (e: Emitter, node: IntrinsicNode) => Id;

/** By the name of the intrinsic. */
export type Rules = Readonly<Record<string, Rule | undefined>>;

/** The values of the arguments, from `first` up to `end`. */
export function emitArguments(e: Emitter, node: IntrinsicNode, first = 0, end = node.args.length): Id[] {
  const { args } = node;
  const emit = end > 0 && args[0].type.kind === TypeKind.Sampler ? emitSharedValues : emitValues;
  const values = emit(e, end - first === args.length ? args : args.slice(first, end));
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
