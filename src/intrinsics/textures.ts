// Textures, images and subpass inputs: GLSL 4.60, 8.9, 8.12 and 8.18.

import { TextureFlag } from "./intrinsic.ts";
import { type Row, type Rows, SPECIAL } from "./rows.ts";

export function lookup(flags: TextureFlag, label?: string): Row {
  return { label, lowering: { form: "texture", flags } };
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
    texelFetch: lookup(TextureFlag.Fetch, "textureFetch"),
    texelFetchOffset: lookup(TextureFlag.Fetch | TextureFlag.Offset, "textureFetchOffset"),
    textureGather: lookup(TextureFlag.Gather),
    textureGatherOffset: lookup(TextureFlag.Gather | TextureFlag.Offset),
    textureGatherOffsets: lookup(TextureFlag.Gather | TextureFlag.Offsets),

    textureSize: { lowering: SPECIAL },
    textureQueryLod: { lowering: SPECIAL },
    textureQueryLevels: { lowering: SPECIAL },
    textureSamples: { lowering: SPECIAL },
    imageSize: { label: "imageQuerySize", lowering: SPECIAL },
    imageSamples: { label: "imageQuerySamples", lowering: SPECIAL },
    imageLoad: { lowering: SPECIAL },
    imageStore: { lowering: SPECIAL },
    subpassLoad: { lowering: SPECIAL },
  };
}
