// The SPIR-V types of textures, samplers and images, and the capabilities that they need.

import { SpirvVersion } from "../../../core/source/target.ts";
import { Basic, traits } from "../../../core/types/basic.ts";
import { type ImageFormatName, imageFormats } from "../../../core/types/image-format.ts";
import {
  Dimension,
  isArrayed,
  isMultisample,
  isShadow,
  SamplerForm,
  type SamplerType,
} from "../../../core/types/sampler.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import { NO_WORDS } from "../../../spirv/builder/words.ts";
import { Capability, Dim, ImageFormat, Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { scalarTypeOf } from "./types.ts";

interface DimensionRule {
  readonly dim: Dim;
  /** What a sampled image of this dimension needs, and what a storage image does. */
  readonly needs?: readonly [Capability, Capability];
}

const dimensionRules: Readonly<Record<Dimension, DimensionRule>> = {
  [Dimension.None]: { dim: Dim.SubpassData, needs: [Capability.InputAttachment, Capability.InputAttachment] },
  [Dimension.D1]: { dim: Dim._1D, needs: [Capability.Sampled1D, Capability.Image1D] },
  [Dimension.D2]: { dim: Dim._2D },
  [Dimension.D3]: { dim: Dim._3D },
  [Dimension.Cube]: { dim: Dim.Cube },
  [Dimension.Rect]: { dim: Dim.Rect, needs: [Capability.SampledRect, Capability.ImageRect] },
  [Dimension.Buffer]: { dim: Dim.Buffer, needs: [Capability.SampledBuffer, Capability.ImageBuffer] },
};

export function samplerTypeOf(e: Emitter, type: SamplerType, format: ImageFormatName | undefined): SpirvType {
  if (type.form === SamplerForm.Sampler) return e.types.other(Op.TypeSampler, NO_WORDS);
  const image = imageTypeOf(e, type, format);
  // From SPIR-V 1.6 on, a buffer cannot be combined with a sampler.
  const isBare = type.dimension === Dimension.Buffer && e.version >= SpirvVersion.V1_6;
  return type.form === SamplerForm.Combined && !isBare ? e.types.other(Op.TypeSampledImage, [image.id], image) : image;
}

/** Whether the type of a storage image says what its texels are. */
export function hasFormat(image: SpirvType): boolean {
  return image.operands[6] !== ImageFormat.Unknown;
}

function imageTypeOf(e: Emitter, type: SamplerType, format: ImageFormatName | undefined): SpirvType {
  const isStorage = type.form >= SamplerForm.Image;
  const isTile = type.form === SamplerForm.Attachment;
  if (isTile)
    e.require({ capabilities: [Capability.TileImageColorReadAccessEXT], extension: "SPV_EXT_shader_tile_image" });
  else requireShape(e, type, isStorage);
  requireTexels(e, type, format);
  return e.types.other(Op.TypeImage, [
    scalarTypeOf(e, type.sampled).id,
    isTile ? Dim.TileImageDataEXT : dimensionRules[type.dimension].dim,
    Number(isShadow(type)),
    Number(isArrayed(type)),
    Number(isMultisample(type)),
    isStorage ? 2 : 1,
    format === undefined ? ImageFormat.Unknown : imageFormats[format].spirv,
  ]);
}

function requireShape({ builder }: Emitter, type: SamplerType, isStorage: boolean): void {
  const { needs } = dimensionRules[type.dimension];
  if (needs !== undefined) builder.require(needs[Number(isStorage)]);
  if (type.dimension === Dimension.Cube && isArrayed(type)) {
    builder.require(isStorage ? Capability.ImageCubeArray : Capability.SampledCubeArray);
  }
  if (type.form === SamplerForm.Image && isMultisample(type)) {
    builder.require(Capability.StorageImageMultisample);
    if (isArrayed(type)) builder.require(Capability.ImageMSArray);
  }
}

function requireTexels(e: Emitter, { sampled }: SamplerType, format: ImageFormatName | undefined): void {
  if (sampled === Basic.Float16) {
    e.require({ capabilities: [Capability.Float16ImageAMD], extension: "SPV_AMD_gpu_shader_half_float_fetch" });
  } else if (traits[sampled].bits === 64) {
    e.require({ capabilities: [Capability.Int64ImageEXT], extension: "SPV_EXT_shader_image_int64" });
    return;
  }
  if (format !== undefined && !imageFormats[format].isBasic) e.builder.require(Capability.StorageImageExtendedFormats);
}
