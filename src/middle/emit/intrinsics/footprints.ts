// Asking which texels a lookup would touch: GL_NV_shader_texture_footprint.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { partOf } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Capability, ImageOperands, Op } from "../../../spirv/generated/enums.ts";
import { extract } from "../code/composites.ts";
import { emitPlace } from "../code/expressions.ts";
import { placeAt, pointerTo, pushPart, storeRaw } from "../code/places.ts";
import type { Emitter } from "../state/emitter.ts";
import { OptionalOperands, samplerOf } from "./image-operands.ts";
import { emitArguments, type Rules, resultType } from "./rule.ts";

export const footprintRules: Rules = {
  textureFootprintNV: (e, node) => footprint(e, node),
  textureFootprintClampNV: (e, node) => footprint(e, node, ImageOperands.MinLod),
  textureFootprintLodNV: (e, node) => footprint(e, node, ImageOperands.Lod),
  textureFootprintGradNV: (e, node) => footprint(e, node, ImageOperands.Grad),
  textureFootprintGradClampNV: (e, node) => footprint(e, node, ImageOperands.Grad, ImageOperands.MinLod),
};

/** `level` says what the arguments between the coordinates and the granularity are. */
function footprint(e: Emitter, node: IntrinsicNode, ...level: ImageOperands[]): Id {
  const outputAt = node.args.findIndex(({ type }) => type.basic === Basic.Struct);
  const inputs = emitArguments(e, node, 0, outputAt);
  const output = pointerTo(e, emitPlace(e, node.args[outputAt]));
  const optional = new OptionalOperands(e, samplerOf(e, node));
  for (const operand of level) optional.add(operand, ...inputs.splice(2, operand === ImageOperands.Grad ? 2 : 1));
  for (const bias of emitArguments(e, node, outputAt + 1)) optional.add(ImageOperands.Bias, bias);
  e.require({ capabilities: [Capability.ImageFootprintNV], extension: "SPV_NV_shader_image_footprint" });
  if (optional.has(ImageOperands.MinLod)) e.builder.require(Capability.MinLod);

  // The instruction gives one struct of the function's result and the footprint's members.
  const struct = e.typeOf(output).element;
  const members = Array.from({ length: struct.count }, (_, i) => partOf(struct, i));
  const type = e.types.struct([resultType(e, node), ...members], "ResType");
  const all = e.code.value(Op.ImageSampleFootprintNV, type, inputs, optional.literals, optional.ids);
  for (let i = 0; i < members.length; i++) storeRaw(e, pushPart(e, placeAt(e, output), i), extract(e, all, i + 1));
  return extract(e, all, 0);
}
