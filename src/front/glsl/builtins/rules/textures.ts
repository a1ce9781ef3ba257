// The rules on the arguments of texture lookups and queries.

import { TextureFlag } from "../../../../core/intrinsics/intrinsic.ts";
import { NodeKind } from "../../../../core/tree/nodes.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { isOutputParameter, Storage } from "../../../../core/types/qualifier.ts";
import { Dimension, isArrayed, isShadow, SamplerForm, type SamplerType } from "../../../../core/types/sampler.ts";
import { TypeKind } from "../../../../core/types/type.ts";
import type { Feature } from "../../language/dialect.ts";
import type { Call, Rule } from "./call.ts";

const SHADER_5 = ["GL_ARB_gpu_shader5", "GL_NV_gpu_shader5"] as const;
export const SIMPLE_GATHER: Feature = {
  desktop: 400,
  es: 310,
  desktopExtensions: ["GL_ARB_texture_gather", ...SHADER_5],
};
const GENERAL_GATHER: Feature = { desktop: 400, es: 310, desktopExtensions: SHADER_5 };
const VARIABLE_OFFSET: Feature = { extensions: ["GL_EXT_texture_offset_non_const", "GL_NV_gpu_shader5"] };
const VARIABLE_GATHER_OFFSET: Feature = {
  desktop: 0,
  es: 320,
  esExtensions: ["GL_EXT_gpu_shader5", "GL_OES_gpu_shader5"],
};
const SAMPLE_COUNTS: Feature = { desktop: 450, desktopExtensions: ["GL_ARB_shader_texture_image_samples"] };
const SHADOW_LOD: Feature = { extensions: ["GL_EXT_texture_shadow_lod"] };
const LAYERED_SHADOW_OFFSET: Feature = { desktop: 430 };

export const queryRules: Readonly<Record<string, Rule>> = {
  textureSize: checkSamplerless,
  textureQueryLevels: checkSamplerless,
  textureSamples: (call) => {
    call.require(SAMPLE_COUNTS);
    checkSamplerless(call);
  },
  imageSamples: (call) => call.require(SAMPLE_COUNTS),
};

export function checkLookup(call: Call): void {
  const { lowering } = call.signature.intrinsic;
  const sampler = call.args[0].type;
  if (lowering.form !== "texture" || sampler.kind !== TypeKind.Sampler) return;
  const { flags } = lowering;
  if (flags & TextureFlag.Gather) {
    checkGather(call, flags, sampler);
    return;
  }
  if (flags & TextureFlag.Offset) checkOffset(call);
  if (flags & TextureFlag.Fetch && !(flags & TextureFlag.Sparse)) checkSamplerless(call);
  if (isShadow(sampler)) checkShadowLevel(call, flags, sampler);
}

/** Vulkan's GLSL reads a texture without a sampler only to fetch from a buffer. */
function checkSamplerless(call: Call): void {
  const sampler = call.args[0].type;
  if (sampler.kind !== TypeKind.Sampler || sampler.form !== SamplerForm.Texture) return;
  if (sampler.dimension === Dimension.Buffer && call.operation === "texelFetch") return;
  call.requireExtension("GL_EXT_samplerless_texture_functions", "on a texture without a sampler");
}

function checkOffset(call: Call): void {
  const { parameters } = call.signature;
  const offset = call.args.findLast(
    ({ type }, i) => type.basic === Basic.Int && !isOutputParameter(parameters[i].qualifier),
  );
  if (offset?.kind === NodeKind.Constant) {
    const { MinProgramTexelOffset: least, MaxProgramTexelOffset: most } = call.context.options.resources;
    if (offset.value.some((component) => component < least || component > most)) {
      call.refuse(`needs each component of its offset to be from ${least} to ${most}`);
    }
  } else if (offset?.qualifier.storage !== Storage.Const && !call.context.dialect.has(VARIABLE_OFFSET)) {
    call.refuse("needs a constant expression for its offset", "not-constant");
  }
}

/** Comparing lookups in cubes and in layers came by levels, biases and offsets late. */
function checkShadowLevel(call: Call, flags: TextureFlag, sampler: SamplerType): void {
  const { args } = call;
  if (flags & ~(TextureFlag.Lod | TextureFlag.Offset) || args[1].type.size !== 4) return;
  const plainCount =
    (sampler.dimension === Dimension.Cube && isArrayed(sampler) ? 3 : 2) + (flags & TextureFlag.Offset ? 1 : 0);
  const hasBias = args.length > plainCount && sampler.sampled === Basic.Float && isArrayed(sampler);
  if (flags & TextureFlag.Lod) call.require(SHADOW_LOD, "with this shadow sampler");
  else if (hasBias) call.require(SHADOW_LOD, "with a bias for this shadow sampler");
  else if (flags & TextureFlag.Offset) call.require(LAYERED_SHADOW_OFFSET, "with a 'sampler2DArrayShadow'");
}

function checkGather(call: Call, flags: TextureFlag, sampler: SamplerType): void {
  const { args, context } = call;
  // The arguments are: sampler, coordinates, reference or level, offsets, texel, component, bias.
  const offsetAt = isShadow(sampler) || flags & TextureFlag.Lod ? 3 : 2;
  const hasOffset = (flags & (TextureFlag.Offset | TextureFlag.Offsets)) !== 0;
  const componentAt = offsetAt + (hasOffset ? 1 : 0) + (flags & TextureFlag.Sparse ? 1 : 0);
  const isSimple =
    args.length === componentAt &&
    !isShadow(sampler) &&
    sampler.dimension !== Dimension.Rect &&
    !(flags & TextureFlag.Offsets);
  call.require(isSimple ? SIMPLE_GATHER : GENERAL_GATHER);

  if (hasOffset && args[offsetAt].kind !== NodeKind.Constant) {
    if (flags & TextureFlag.Offset) call.require(VARIABLE_GATHER_OFFSET, "with an offset that is not constant");
    else if (!context.dialect.isOn("GL_NV_gpu_shader5")) {
      call.refuse("needs a constant expression for its offsets", "not-constant");
    }
  }
  if (args.length > componentAt) {
    const component = call.constantAt(componentAt, "its component") ?? 0;
    if (component < 0 || component > 3) call.refuse("needs its component to be 0, 1, 2 or 3");
  }
  if (args.length > componentAt + 1) call.requireExtension("GL_AMD_texture_gather_bias_lod", "with a bias");
}
