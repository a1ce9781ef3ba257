// Printing from a shader: GL_EXT_debug_printf.

import { SpirvVersion } from "../../../core/source/target.ts";
import { type IntrinsicNode, NodeKind } from "../../../core/tree/nodes.ts";
import { stringValue } from "../../../core/types/constant.ts";
import { isUnsizedArray } from "../../../core/types/queries.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import type { Emitter } from "../state/emitter.ts";
import { emitArguments, noInstruction, type Rules } from "./rule.ts";

const DEBUG_PRINTF = 1;

export const debugPrintfRules: Rules = { debugPrintf };

function debugPrintf(e: Emitter, node: IntrinsicNode): Id {
  const [format] = node.args;
  if (format.kind !== NodeKind.Constant) return noInstruction(e, node);
  if (node.args.some(({ type }) => isUnsizedArray(type))) e.unsupported("an array without a length cannot be printed");
  const operands = [e.builder.string(stringValue(format.value)), ...emitArguments(e, node, 1)];
  e.builder.requireExtension("SPV_KHR_non_semantic_info", SpirvVersion.V1_6);
  e.code.extended("NonSemantic.DebugPrintf", DEBUG_PRINTF, e.types.void(), operands);
  return NO_ID;
}
