// Reading and writing storage images, and reading subpass inputs.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { isMultisample } from "../../../core/types/sampler.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Capability, ImageOperands, Op } from "../../../spirv/generated/enums.ts";
import { narrow } from "../code/composites.ts";
import { hasFormat } from "../declare/sampler-types.ts";
import type { Emitter } from "../state/emitter.ts";
import { Marks, markPrecision, precisionMarks } from "../state/marks.ts";
import { OptionalOperands, samplerOf } from "./image-operands.ts";
import { emitArguments, type Rules, resultType } from "./rule.ts";
import { emitOutput, unpair } from "./two-results.ts";

export const imageRules: Rules = {
  imageLoad,
  imageStore,
  subpassLoad,
  subpassLoadMS: subpassLoad,
  imageLoadLod: imageLoad,
  imageStoreLod: imageStore,
  sparseImageLoad,
  sparseImageLoadLod: sparseImageLoad,
};

function imageLoad(e: Emitter, node: IntrinsicNode): Id {
  const [image, coordinates, sample] = emitArguments(e, node);
  if (!hasFormat(e.typeOf(image))) e.builder.require(Capability.StorageImageReadWithoutFormat);
  return read(e, node, image, coordinates, sample);
}

function sparseImageLoad(e: Emitter, node: IntrinsicNode): Id {
  const last = node.args.length - 1;
  const [image, coordinates, sample] = emitArguments(e, node, 0, last);
  const texel = emitOutput(e, node.args[last]);
  e.builder.require(Capability.SparseResidency);
  if (!hasFormat(e.typeOf(image))) e.builder.require(Capability.StorageImageReadWithoutFormat);
  const { literals, ids } = accessOperands(e, node, sample);
  const pair = e.types.pair(resultType(e, node), e.typeOf(texel.pointer).element);
  return unpair(e, e.code.value(Op.ImageSparseRead, pair, [image, coordinates], literals, ids), texel, Marks.None);
}

function subpassLoad(e: Emitter, node: IntrinsicNode): Id {
  const [image, sample] = emitArguments(e, node);
  // The coordinates are relative to the fragment.
  return read(e, node, image, e.constants.repeated(e.constants.int(0), 2), sample);
}

function imageStore(e: Emitter, node: IntrinsicNode): Id {
  const args = emitArguments(e, node);
  const [image, coordinates, sample] = args;
  if (!hasFormat(e.typeOf(image))) e.builder.require(Capability.StorageImageWriteWithoutFormat);
  const { literals, ids } = accessOperands(e, node, sample);
  e.code.effect(Op.ImageWrite, [image, coordinates, args[args.length - 1]], literals, ids);
  return NO_ID;
}

function read(e: Emitter, node: IntrinsicNode, image: Id, coordinates: Id, sample: Id): Id {
  const { literals, ids } = accessOperands(e, node, sample);
  const type = resultType(e, node);
  const texel = e.code.value(Op.ImageRead, e.types.vector(type.element, 4), [image, coordinates], literals, ids);
  return narrow(e, markPrecision(e, texel, precisionMarks(node.precision)), type);
}

/** `sample` counts only if the image has several, or as the level for the functions that take one. */
function accessOperands(e: Emitter, node: IntrinsicNode, sample: Id): OptionalOperands {
  const type = samplerOf(e, node);
  const optional = new OptionalOperands(e, type);
  if (isMultisample(type)) optional.add(ImageOperands.Sample, sample);
  if (node.intrinsic.name.endsWith("Lod")) {
    e.require({ capabilities: [Capability.ImageReadWriteLodAMD], extension: "SPV_AMD_shader_image_load_store_lod" });
    optional.add(ImageOperands.Lod, sample);
  }
  optional.addMemory(
    e,
    node.args[0],
    node.type.basic === Basic.Void ? ImageOperands.MakeTexelAvailable : ImageOperands.MakeTexelVisible,
  );
  return optional;
}
