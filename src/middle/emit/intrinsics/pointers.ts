// What is done with addresses.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { isRowMajor, measure } from "../../../core/types/memory-layout.ts";
import { roundUp } from "../../../core/types/packing.ts";
import type { ReferenceType } from "../../../core/types/type.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { referentTypeOf } from "../declare/references.ts";
import type { Emitter } from "../state/emitter.ts";
import { emitArguments, type Rules, resultType } from "./rule.ts";

export const pointerRules: Rules = { movePointer };

/** Nothing may step over blocks, so this steps over the block's only member, with a pointer type that has its stride. */
function movePointer(e: Emitter, node: IntrinsicNode): Id {
  const type = node.type as ReferenceType;
  const [pointer, count] = emitArguments(e, node);
  const [content] = type.referent.members;
  const { size, alignment } = measure(content.type, type.qualifier.layout.packing ?? "scalar", isRowMajor(content, false));
  const stride = Math.max(roundUp(size, alignment), 1);
  const stepping = e.types.steppingPointer(referentTypeOf(e, type).members[0], stride);
  e.builder.annotations.decorate(stepping.id, Decoration.ArrayStride, stride);
  const first = e.code.binary(Op.AccessChain, stepping, pointer, e.constants.int(0));
  return e.code.unary(Op.Bitcast, resultType(e, node), e.code.binary(Op.PtrAccessChain, stepping, first, count));
}
