// The functions that send a formatted message to the host: `abortEXT` and `debugPrintfEXT`.

import { type IntrinsicNode, NodeKind } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { stringValue } from "../../../core/types/constant.ts";
import { roundUp } from "../../../core/types/packing.ts";
import { isUnsizedArray } from "../../../core/types/queries.ts";
import { scalarOrVectorType, TypeKind } from "../../../core/types/type.ts";
import { type Id, NO_ID, stringWords } from "../../../spirv/builder/words.ts";
import { Capability, Decoration, Op } from "../../../spirv/generated/enums.ts";
import { adapt } from "../code/copies.ts";
import { emitValue } from "../code/expressions.ts";
import { terminate } from "../code/statements.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";
import { emitArguments, noInstruction, type Rules } from "./rule.ts";

export const abortRules: Rules = { abort };

/** The message is a struct of the text and the values, and is given with a second type that lays it out. */
function abort(e: Emitter, node: IntrinsicNode): Id {
  const { builder, types, constants, code } = e;
  const [format, ...rest] = node.args;
  if (rest.some(({ type }) => type.kind > TypeKind.Vector)) return noInstruction(e, node);
  const words = stringWords(format?.kind === NodeKind.Constant ? stringValue(format.value) : "");
  const byte = types.integer(8, true);
  let end = 4 * words.length;
  const length = constants.uint(end);
  const [text, laidOutText] = [types.array(byte, length, end), types.distinctArray(byte, length, end)];
  for (const { id } of [text, laidOutText]) builder.annotations.decorate(id, Decoration.UTFEncodedKHR);
  builder.annotations.decorate(laidOutText.id, Decoration.ArrayStride, 1);
  const data = constants.data(text, words);
  const values = rest.map((arg) => {
    const value = emitValue(e, arg);
    return arg.type.basic === Basic.Bool
      ? adapt(e, value, valueType(e, scalarOrVectorType(Basic.Uint, arg.type.size)))
      : value;
  });
  const valueTypes = values.map((value) => e.typeOf(value));
  const message = types.struct([text, ...valueTypes], "abortMessageValueType");
  const laidOut = types.struct([laidOutText, ...valueTypes], "abortMessageLoadType");
  builder.annotations.decorateMember(laidOut.id, 0, Decoration.Offset, 0);
  for (const [i, { element, count }] of valueTypes.entries()) {
    const offset = roundUp(end, element.width / 8);
    builder.annotations.decorateMember(laidOut.id, i + 1, Decoration.Offset, offset);
    end = offset + (count * element.width) / 8;
  }
  e.require({ capabilities: [Capability.AbortKHR, Capability.Int8], extension: "SPV_KHR_abort" });
  e.require({ capabilities: [Capability.ConstantDataKHR], extension: "SPV_KHR_constant_data" });
  terminate(e, Op.AbortKHR, [laidOut.id, code.construct(message, [data, ...values])]);
  return NO_ID;
}

const DEBUG_PRINTF = 1;

export const debugPrintfRules: Rules = { debugPrintf };

function debugPrintf(e: Emitter, node: IntrinsicNode): Id {
  const [format] = node.args;
  if (format.kind !== NodeKind.Constant) return noInstruction(e, node);
  if (node.args.some(({ type }) => isUnsizedArray(type))) e.unsupported("an array without a length cannot be printed");
  const operands = [e.builder.string(stringValue(format.value)), ...emitArguments(e, node, 1)];
  // glslang declares it even in SPIR-V 1.6, which has it built in.
  e.builder.requireExtension("SPV_KHR_non_semantic_info");
  e.code.extended("NonSemantic.DebugPrintf", DEBUG_PRINTF, e.types.void(), operands);
  return NO_ID;
}
