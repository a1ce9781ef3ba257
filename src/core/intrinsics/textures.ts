// Textures, images and subpass inputs: GLSL 4.60, 8.9, 8.12 and 8.18.

import { Capability, Op } from "../../spirv/generated/enums.ts";
import { TextureFlag } from "./intrinsic.ts";
import { core, type Row, type Rows, SPECIAL } from "./rows.ts";

function lookup(flags: TextureFlag): Row {
  return { form: "texture", flags };
}

export function textureIntrinsics(): Rows {
  return {
    texture: lookup(TextureFlag.None),
    textureProj: lookup(TextureFlag.Projective),
    textureLod: lookup(TextureFlag.Lod),
    textureOffset: lookup(TextureFlag.Offset),
    textureProjOffset: lookup(TextureFlag.Projective | TextureFlag.Offset),
    textureLodOffset: lookup(TextureFlag.Lod | TextureFlag.Offset),
    textureProjLod: lookup(TextureFlag.Projective | TextureFlag.Lod),
    textureProjLodOffset: lookup(TextureFlag.Projective | TextureFlag.Lod | TextureFlag.Offset),
    textureGrad: lookup(TextureFlag.Gradient),
    textureGradOffset: lookup(TextureFlag.Gradient | TextureFlag.Offset),
    textureProjGrad: lookup(TextureFlag.Projective | TextureFlag.Gradient),
    textureProjGradOffset: lookup(TextureFlag.Projective | TextureFlag.Gradient | TextureFlag.Offset),
    // A fetch has a level or a sample number if its sampler's type calls for one.
    texelFetch: lookup(TextureFlag.Fetch),
    texelFetchOffset: lookup(TextureFlag.Fetch | TextureFlag.Offset),
    textureGather: lookup(TextureFlag.Gather),
    textureGatherOffset: lookup(TextureFlag.Gather | TextureFlag.Offset),
    textureGatherOffsets: lookup(TextureFlag.Gather | TextureFlag.Offsets),

    textureSize: SPECIAL,
    textureQueryLod: SPECIAL,
    textureQueryLevels: SPECIAL,
    textureSamples: SPECIAL,
    imageSize: SPECIAL,
    imageSamples: SPECIAL,
    imageLoad: SPECIAL,
    imageStore: SPECIAL,
    subpassLoad: SPECIAL,
  };
}

/** GL_ARB_sparse_texture2, GL_ARB_sparse_texture_clamp, and AMD's gathers and images with levels. */
export function extendedTextureIntrinsics(): Rows {
  const sparse = (flags: TextureFlag): Row => lookup(flags | TextureFlag.Sparse);
  const gatherLod = TextureFlag.Gather | TextureFlag.Lod;
  const gradientClamp = TextureFlag.Gradient | TextureFlag.LodClamp;
  return {
    textureClamp: lookup(TextureFlag.LodClamp),
    textureOffsetClamp: lookup(TextureFlag.Offset | TextureFlag.LodClamp),
    textureGradClamp: lookup(gradientClamp),
    textureGradOffsetClamp: lookup(gradientClamp | TextureFlag.Offset),
    textureGatherLod: lookup(gatherLod),
    textureGatherLodOffset: lookup(gatherLod | TextureFlag.Offset),
    textureGatherLodOffsets: lookup(gatherLod | TextureFlag.Offsets),

    sparseTexture: sparse(TextureFlag.None),
    sparseTextureLod: sparse(TextureFlag.Lod),
    sparseTextureOffset: sparse(TextureFlag.Offset),
    sparseTextureLodOffset: sparse(TextureFlag.Lod | TextureFlag.Offset),
    sparseTextureGrad: sparse(TextureFlag.Gradient),
    sparseTextureGradOffset: sparse(TextureFlag.Gradient | TextureFlag.Offset),
    sparseTexelFetch: sparse(TextureFlag.Fetch),
    sparseTexelFetchOffset: sparse(TextureFlag.Fetch | TextureFlag.Offset),
    sparseTextureGather: sparse(TextureFlag.Gather),
    sparseTextureGatherOffset: sparse(TextureFlag.Gather | TextureFlag.Offset),
    sparseTextureGatherOffsets: sparse(TextureFlag.Gather | TextureFlag.Offsets),
    sparseTextureClamp: sparse(TextureFlag.LodClamp),
    sparseTextureOffsetClamp: sparse(TextureFlag.Offset | TextureFlag.LodClamp),
    sparseTextureGradClamp: sparse(gradientClamp),
    sparseTextureGradOffsetClamp: sparse(gradientClamp | TextureFlag.Offset),
    sparseTextureGatherLod: sparse(gatherLod),
    sparseTextureGatherLodOffset: sparse(gatherLod | TextureFlag.Offset),
    sparseTextureGatherLodOffsets: sparse(gatherLod | TextureFlag.Offsets),
    sparseTexelsResident: core(Op.ImageSparseTexelsResident, { capabilities: [Capability.SparseResidency] }),

    sparseImageLoad: SPECIAL,
    imageLoadLod: SPECIAL,
    imageStoreLod: SPECIAL,
    sparseImageLoadLod: SPECIAL,
  };
}

/** WGSL can read a depth texture without comparing. */
export function depthIntrinsics(): Rows {
  return {
    textureDepth: lookup(TextureFlag.Depth),
    textureOffsetDepth: lookup(TextureFlag.Depth | TextureFlag.Offset),
    textureLodDepth: lookup(TextureFlag.Depth | TextureFlag.Lod),
    textureLodOffsetDepth: lookup(TextureFlag.Depth | TextureFlag.Lod | TextureFlag.Offset),
    textureGatherDepth: lookup(TextureFlag.Depth | TextureFlag.Gather),
    textureGatherOffsetDepth: lookup(TextureFlag.Depth | TextureFlag.Gather | TextureFlag.Offset),
    texelFetchDepth: lookup(TextureFlag.Depth | TextureFlag.Fetch),
  };
}
