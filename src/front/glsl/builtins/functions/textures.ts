// Texture lookups and queries, and subpass inputs: GLSL 4.60, 8.9 and 8.18, with the extensions that vary them.

import { intrinsicNamed } from "../../../../core/intrinsics/index.ts";
import { Stages } from "../../../../core/source/stage.ts";
import { Basic } from "../../../../core/types/basic.ts";
import {
  coordinateCount,
  Dimension,
  isMultisample,
  SamplerFlag,
  SamplerForm,
  samplerType,
} from "../../../../core/types/sampler.ts";
import { INT, vectorType } from "../../../../core/types/type.ts";
import type { Dialect, Feature } from "../../language/dialect.ts";
import { desktopCore, esCore, extension, since } from "../versions.ts";
import { type Family, type Focus, type Overloads, type Prototype, WITH_INTEGERS } from "./family.ts";
import { lookupPrototypes } from "./lookups.ts";
import {
  coordinateBasics,
  extentType,
  hasLevels,
  highInEs,
  input,
  numbers,
  prototype,
  samplersIn,
  texelType,
  texturesIn,
} from "./samplers.ts";

/** Where there are samplers of external images. */
const EXTERNAL: Feature = { es: 300, target: "not-spirv" };

/** The overloads that follow from the flags of the intrinsic. */
function lookup(intrinsic: string, where = WITH_INTEGERS, needs?: Feature): Overloads {
  const signatures = (dialect: Dialect, focus: Focus): Prototype[] => {
    const { lowering } = intrinsicNamed(intrinsic);
    return lowering.form === "texture" ? lookupPrototypes(lowering.flags, dialect, focus) : [];
  };
  return { signatures, where, needs, intrinsic };
}

export function textureFunctions(): Family {
  return { ...coreLookups(), ...extensionLookups(), ...queries() };
}

function coreLookups(): Family {
  const external = (signatures: string): Overloads => ({ signatures, where: EXTERNAL });
  const yuv = "__samplerExternal2DY2YEXT";
  // GL_EXT_texture_shadow_lod, which the rules on arguments demand.
  const shadow = (signatures: string): Overloads => ({ signatures, where: WITH_INTEGERS });
  return {
    texture: [
      lookup("texture"),
      shadow("float(sampler2DArrayShadow, vec4, float) | float(samplerCubeArrayShadow, vec4, float, float)"),
      external("vec4(samplerExternalOES, vec2) | vec4(samplerExternalOES, vec2, float)"),
      external(`vec4(${yuv}, vec2) | vec4(${yuv}, vec2, float)`),
    ],
    textureProj: [
      lookup("textureProj"),
      ...["samplerExternalOES", yuv].flatMap((sampler) => [
        external(`vec4(${sampler}, vec3) | vec4(${sampler}, vec3, float)`),
        external(`vec4(${sampler}, vec4) | vec4(${sampler}, vec4, float)`),
      ]),
    ],
    textureLod: [
      lookup("textureLod"),
      shadow("float(sampler2DArrayShadow, vec4, float) | float(samplerCubeShadow, vec4, float)"),
      shadow("float(samplerCubeArrayShadow, vec4, float, float)"),
    ],
    textureOffset: [lookup("textureOffset"), shadow("float(sampler2DArrayShadow, vec4, ivec2, float)")],
    textureLodOffset: [lookup("textureLodOffset"), shadow("float(sampler2DArrayShadow, vec4, float, ivec2)")],
    textureProjOffset: lookup("textureProjOffset"),
    textureProjLod: lookup("textureProjLod"),
    textureProjLodOffset: lookup("textureProjLodOffset"),
    textureGrad: lookup("textureGrad"),
    textureGradOffset: lookup("textureGradOffset"),
    textureProjGrad: lookup("textureProjGrad"),
    textureProjGradOffset: lookup("textureProjGradOffset"),
    texelFetch: [lookup("texelFetch"), external(`vec4(samplerExternalOES, ivec2, int) | vec4(${yuv}, ivec2, int)`)],
    texelFetchOffset: lookup("texelFetchOffset"),
    textureGather: lookup("textureGather"),
    textureGatherOffset: lookup("textureGatherOffset"),
    textureGatherOffsets: lookup(
      "textureGatherOffsets",
      WITH_INTEGERS,
      esCore(320, "GL_EXT_gpu_shader5", "GL_OES_gpu_shader5"),
    ),
  };
}

/** Their intrinsics have the same names without the vendor's suffix. */
function extensionLookups(): Family {
  const family: Family = {};
  const where = since(450);
  const add = (suffix: string, needs: Feature, intrinsics: string): void => {
    for (const intrinsic of intrinsics.split(" ")) family[intrinsic + suffix] = lookup(intrinsic, where, needs);
  };
  const sparse = extension("GL_ARB_sparse_texture2");
  add("ARB", sparse, "sparseTexture sparseTextureLod sparseTextureOffset sparseTextureLodOffset sparseTextureGrad");
  add("ARB", sparse, "sparseTextureGradOffset sparseTexelFetch sparseTexelFetchOffset");
  add("ARB", sparse, "sparseTextureGather sparseTextureGatherOffset sparseTextureGatherOffsets");
  const clamp = extension("GL_ARB_sparse_texture_clamp");
  add("ARB", clamp, "textureClamp textureOffsetClamp textureGradClamp textureGradOffsetClamp");
  add("ARB", clamp, "sparseTextureClamp sparseTextureOffsetClamp sparseTextureGradClamp sparseTextureGradOffsetClamp");
  const gatherLod = extension("GL_AMD_texture_gather_bias_lod");
  add("AMD", gatherLod, "textureGatherLod textureGatherLodOffset textureGatherLodOffsets");
  add("AMD", gatherLod, "sparseTextureGatherLod sparseTextureGatherLodOffset sparseTextureGatherLodOffsets");
  family.sparseTexelsResidentARB = { signatures: "bool(int)", where, intrinsic: "sparseTexelsResident" };
  return family;
}

function queries(): Family {
  const withDerivatives = since(150, undefined, Stages.Fragment | Stages.Workgroup);
  return {
    textureSize: [
      { signatures: sizeQueries, where: WITH_INTEGERS },
      {
        signatures: "highp ivec2(samplerExternalOES, int) | highp ivec2(__samplerExternal2DY2YEXT, int)",
        where: EXTERNAL,
      },
    ],
    textureQueryLod: { signatures: lodQueries, where: withDerivatives },
    textureQueryLOD: {
      signatures: lodQueries,
      where: withDerivatives,
      needs: desktopCore(400, "GL_ARB_texture_query_lod"),
      intrinsic: "textureQueryLod",
    },
    textureQueryLevels: { signatures: (dialect) => countQueries(dialect, hasLevels), where: since(430) },
    textureSamples: { signatures: (dialect) => countQueries(dialect, isMultisample), where: since(430) },
    subpassLoad: { signatures: subpassLoads, where: { desktop: 0, es: 0, stages: Stages.Fragment, target: "vulkan" } },
  };
}

function sizeQueries(dialect: Dialect): Prototype[] {
  return texturesIn(dialect).map((sampler) => {
    const parameters = hasLevels(sampler) ? [input(sampler), input(INT)] : [input(sampler)];
    return prototype(extentType(sampler), parameters, highInEs(dialect));
  });
}

function lodQueries(dialect: Dialect): Prototype[] {
  return samplersIn(dialect, SamplerForm.Combined)
    .filter(hasLevels)
    .flatMap((sampler) =>
      coordinateBasics(sampler).map((basic) =>
        prototype(vectorType(Basic.Float, 2), [input(sampler), numbers(basic, coordinateCount(sampler))]),
      ),
    );
}

function countQueries(dialect: Dialect, applies: typeof hasLevels): Prototype[] {
  return texturesIn(dialect)
    .filter(applies)
    .map((sampler) => prototype(INT, [input(sampler)]));
}

function subpassLoads(dialect: Dialect): Prototype[] {
  const texels = [Basic.Float, Basic.Int, Basic.Uint, ...(dialect.has(since(450)) ? [Basic.Float16] : [])];
  return texels.flatMap((texel) => {
    const single = samplerType(SamplerForm.Subpass, texel, Dimension.None, SamplerFlag.None);
    const multiple = samplerType(SamplerForm.Subpass, texel, Dimension.None, SamplerFlag.Multisample);
    return [prototype(texelType(single), [input(single)]), prototype(texelType(single), [input(multiple), input(INT)])];
  });
}
