// What the rules for built-in functions have in common.

import type { SpirvType } from "../../spirv/builder/types.ts";
import type { Id } from "../../spirv/builder/words.ts";
import type { IntrinsicNode } from "../../tree/nodes.ts";
import { emitValues } from "../code/expressions.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../emitter.ts";

/** Emits one call, arguments included. For a void function the result is `NO_ID`. */
export type Rule = (e: Emitter, node: IntrinsicNode) => Id;

/** By the name of the intrinsic. */
export type Rules = Readonly<Record<string, Rule | undefined>>;

/** The values of the arguments, from `first` up to `end`. */
export function emitArguments(e: Emitter, node: IntrinsicNode, first = 0, end = node.args.length): Id[] {
  const values = emitValues(e, end - first === node.args.length ? node.args : node.args.slice(first, end));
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
