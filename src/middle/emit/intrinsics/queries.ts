// Questions about textures and images.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Capability, Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { bareImage } from "./image-operands.ts";
import { emitArguments, type Rules, resultType } from "./rule.ts";

export const queryRules: Rules = {
  textureSize: (e, node) => query(e, node, node.args.length > 1 ? Op.ImageQuerySizeLod : Op.ImageQuerySize),
  imageSize: (e, node) => query(e, node, Op.ImageQuerySize),
  textureSamples: (e, node) => query(e, node, Op.ImageQuerySamples),
  imageSamples: (e, node) => query(e, node, Op.ImageQuerySamples),
  textureQueryLevels: (e, node) => query(e, node, Op.ImageQueryLevels),
  textureQueryLod: (e, node) => query(e, node, Op.ImageQueryLod),
};

function query(e: Emitter, node: IntrinsicNode, op: Op): Id {
  const args = emitArguments(e, node);
  // Only the level that would be sampled depends on the sampler.
  if (op !== Op.ImageQueryLod) args[0] = bareImage(e, args[0], node);
  e.builder.require(Capability.ImageQuery);
  return e.code.imageValue(op, resultType(e, node), args);
}
