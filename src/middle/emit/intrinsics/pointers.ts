// What is done with addresses.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { isRowMajor, measure } from "../../../core/types/memory-layout.ts";
import { roundUp } from "../../../core/types/packing.ts";
import type { ReferenceType } from "../../../core/types/type.ts";
import { Contents } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Capability, Decoration, Op } from "../../../spirv/generated/enums.ts";
import { emitPlace } from "../code/expressions.ts";
import { pointerTo } from "../code/places.ts";
import { referentTypeOf } from "../declare/references.ts";
import type { Emitter } from "../state/emitter.ts";
import { emitArguments, type Rules, resultType } from "./rule.ts";

export const pointerRules: Rules = {
  movePointer,
  addressOf: (e, node) => asReference(e, node, pointerTo(e, emitPlace(e, node.args[0]))),
};

const NARROW = [
  [Contents.Int8, Capability.Int8],
  [Contents.Int16, Capability.Int16],
  [Contents.Float16, Capability.Float16],
] as const;

function asReference(e: Emitter, node: IntrinsicNode, pointer: Id): Id {
  // To the validator this is a conversion of whatever is pointed to, which storage alone does not allow.
  for (const [contents, capability] of NARROW) if (e.typeOf(pointer).contents & contents) e.builder.require(capability);
  return e.code.unary(Op.Bitcast, resultType(e, node), pointer);
}

/** Nothing may step over blocks, so this steps over the block's only member, with a pointer type that has its stride. */
function movePointer(e: Emitter, node: IntrinsicNode): Id {
  const type = node.type as ReferenceType;
  const [pointer, count] = emitArguments(e, node);
  const [content] = type.referent.members;
  const { size, alignment } = measure(
    content.type,
    type.qualifier.layout.packing ?? "scalar",
    isRowMajor(content, false),
  );
  const stride = Math.max(roundUp(size, alignment), 1);
  const stepping = e.types.steppingPointer(referentTypeOf(e, type).members[0], stride);
  e.builder.annotations.decorate(stepping.id, Decoration.ArrayStride, stride);
  const first = e.code.binary(Op.AccessChain, stepping, pointer, e.constants.int(0));
  return asReference(e, node, e.code.binary(Op.PtrAccessChain, stepping, first, count));
}
