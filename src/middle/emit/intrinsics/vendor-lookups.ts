// The vendors' lookups: Qualcomm's image processing, and NVIDIA's footprints.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { SamplerForm } from "../../../core/types/sampler.ts";
import { partOf } from "../../../spirv/builder/types.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { NO_ID } from "../../../spirv/builder/words.ts";
import { Capability, Decoration, ImageOperands, Op } from "../../../spirv/generated/enums.ts";
import { extract } from "../code/composites.ts";
import { emitPlace } from "../code/expressions.ts";
import { placeAt, pointerTo, pushPart, storeRaw } from "../code/places.ts";
import type { Emitter } from "../state/emitter.ts";
import { markPrecision, marksOf } from "../state/marks.ts";
import { bareImage, OptionalOperands, samplerOf } from "./image-operands.ts";
import { emitArguments, type Rule, type Rules, resultType } from "./rule.ts";

const FILTERS = "SPV_QCOM_image_processing";

export const imageProcessingRules: Rules = {
  fragmentMaskFetch: (e, node) => fetchFragment(e, node, Op.FragmentMaskFetchAMD),
  fragmentFetch: (e, node) => fetchFragment(e, node, Op.FragmentFetchAMD),
  textureWeightedQCOM: weighted,
  textureBoxFilterQCOM: (e, node) => filter(e, node, Op.ImageBoxFilterQCOM, Capability.TextureBoxFilterQCOM),
  textureBlockMatchSADQCOM: blockMatch(Op.ImageBlockMatchSADQCOM, "block"),
  textureBlockMatchSSDQCOM: blockMatch(Op.ImageBlockMatchSSDQCOM, "block"),
  textureBlockMatchWindowSADQCOM: blockMatch(Op.ImageBlockMatchWindowSADQCOM, "window"),
  textureBlockMatchWindowSSDQCOM: blockMatch(Op.ImageBlockMatchWindowSSDQCOM, "window"),
  textureBlockMatchGatherSADQCOM: blockMatch(Op.ImageBlockMatchGatherSADQCOM, "gather"),
  textureBlockMatchGatherSSDQCOM: blockMatch(Op.ImageBlockMatchGatherSSDQCOM, "gather"),
  textureGather4x1QCOM: gather(0, false),
  textureGatherDQCOM: gather(1, false),
  textureGatherH2QCOM: gather(2, false),
  textureGatherV2QCOM: gather(3, false),
  textureGather4x1OffsetQCOM: gather(0, true),
  textureGatherDOffsetQCOM: gather(1, true),
  textureGatherH2OffsetQCOM: gather(2, true),
  textureGatherV2OffsetQCOM: gather(3, true),
};

function fetchFragment(e: Emitter, node: IntrinsicNode, op: Op): Id {
  const [image, ...rest] = emitArguments(e, node);
  const operands = [bareImage(e, image, node), ...rest];
  // The coordinates of a subpass input are relative to the fragment.
  if (samplerOf(e, node).form === SamplerForm.Subpass)
    operands.splice(1, 0, e.constants.repeated(e.constants.int(0), 2));
  e.require({ capabilities: [Capability.FragmentMaskAMD], extension: "SPV_AMD_shader_fragment_mask" });
  return e.code.value(op, resultType(e, node), operands);
}

function filter(e: Emitter, node: IntrinsicNode, op: Op, capability: Capability): Id {
  const args = emitArguments(e, node);
  e.require({ capabilities: [capability], extension: FILTERS });
  return markPrecision(e, e.code.value(op, resultType(e, node), args), marksOf(node));
}

function weighted(e: Emitter, node: IntrinsicNode): Id {
  const result = filter(e, node, Op.ImageSampleWeightedQCOM, Capability.TextureSampleWeightedQCOM);
  decorateSource(
    e,
    e.code.operandsOf(result, Op.ImageSampleWeightedQCOM)?.[2] ?? NO_ID,
    0,
    Decoration.WeightTextureQCOM,
  );
  return result;
}

function blockMatch(op: Op, kind: "block" | "window" | "gather"): Rule {
  return (e, node) => {
    const result = filter(e, node, op, Capability.TextureBlockMatchQCOM);
    if (kind !== "block") e.require({ capabilities: [Capability.TextureBlockMatch2QCOM], extension: `${FILTERS}2` });
    const operands = e.code.operandsOf(result, op) ?? [];
    for (const sampler of [operands[0], operands[2]]) {
      decorateSource(e, sampler, 0, Decoration.BlockMatchTextureQCOM);
      if (kind === "window") decorateSource(e, sampler, 1, Decoration.BlockMatchSamplerQCOM);
    }
    return result;
  };
}

/** Decorates the pointer that a combined sampler was loaded through; if it is constructed, that of one `part`. */
function decorateSource(e: Emitter, sampler: Id, part: number, decoration: Decoration): void {
  const source = e.code.operandsOf(sampler, Op.SampledImage)?.[part] ?? sampler;
  const [pointer] = e.code.operandsOf(source, Op.Load) ?? [];
  if (pointer !== undefined) e.builder.annotations.decorate(pointer, decoration);
}

function gather(mode: number, hasOffset: boolean): Rule {
  return (e, node) => {
    const [image, coordinates, ...rest] = emitArguments(e, node);
    const optional = new OptionalOperands(e, samplerOf(e, node));
    for (const offset of rest.splice(0, hasOffset ? 1 : 0)) {
      const isConstant = e.constants.isConstant(offset);
      if (!isConstant) e.builder.require(Capability.ImageGatherExtended);
      optional.add(isConstant ? ImageOperands.ConstOffset : ImageOperands.Offset, offset);
    }
    const capability = mode === 0 ? Capability.ImageGatherLinearQCOM : Capability.ImageGatherExtendedModesQCOM;
    e.require({ capabilities: [capability], extension: `${FILTERS}3` });
    const operands = [image, coordinates, rest[0] ?? e.constants.int(0), e.constants.int(mode)];
    const texels = e.code.value(Op.ImageGatherQCOM, resultType(e, node), operands, optional.literals, optional.ids);
    return markPrecision(e, texels, marksOf(node));
  };
}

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
