// The sampler types that a dialect has functions for, and the parts that their signatures are made of.

import type { Parameter } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { PARAMETER_IN, Precision, qualifier, Storage } from "../../../../core/types/qualifier.ts";
import {
  coordinateCount,
  Dimension,
  isArrayed,
  isMultisample,
  isShadow,
  SamplerFlag,
  SamplerForm,
  type SamplerType,
  samplerType,
} from "../../../../core/types/sampler.ts";
import { scalarOrVectorType, type Type, vectorType } from "../../../../core/types/type.ts";
import type { Dialect, Feature } from "../../language/dialect.ts";
import { ALWAYS, since } from "../versions.ts";
import type { Prototype } from "./family.ts";

const DESKTOP = since(0);
const LATER = since(130, 310);
const LATEST = since(140, 310);
const HALF_TEXELS = since(450);
const WIDE_TEXELS = since(420, 310);

const SHAPES: readonly (readonly [Dimension, SamplerFlag, where: Feature])[] = [
  [Dimension.D2, SamplerFlag.None, ALWAYS],
  [Dimension.Cube, SamplerFlag.None, ALWAYS],
  [Dimension.D3, SamplerFlag.None, ALWAYS],
  [Dimension.D2, SamplerFlag.Arrayed, ALWAYS],
  [Dimension.Cube, SamplerFlag.Arrayed, LATER],
  [Dimension.D1, SamplerFlag.None, DESKTOP],
  [Dimension.D1, SamplerFlag.Arrayed, DESKTOP],
  [Dimension.Rect, SamplerFlag.None, DESKTOP],
  [Dimension.Buffer, SamplerFlag.None, LATEST],
  [Dimension.D2, SamplerFlag.Multisample, LATEST],
  [Dimension.D2, SamplerFlag.Multisample | SamplerFlag.Arrayed, LATEST],
];

/** Those of one form; for combined samplers, the shadow ones too. */
export function samplersIn(dialect: Dialect, form: SamplerForm): SamplerType[] {
  const texels = [Basic.Float, Basic.Int, Basic.Uint];
  if (dialect.has(HALF_TEXELS)) texels.push(Basic.Float16);
  if (form === SamplerForm.Image && dialect.has(WIDE_TEXELS)) texels.push(Basic.Int64, Basic.Uint64);
  const samplers: SamplerType[] = [];
  for (const [dimension, flags, where] of SHAPES) {
    const hasSamples = (flags & SamplerFlag.Multisample) !== 0;
    if (!dialect.has(where) || (hasSamples && form === SamplerForm.Image && dialect.isEs)) continue;
    const isFlat = dimension !== Dimension.D3 && dimension !== Dimension.Buffer;
    for (const texel of texels) {
      if (dimension === Dimension.Rect && texel !== Basic.Float && dialect.version < 140) continue;
      samplers.push(samplerType(form, texel, dimension, flags));
      if (
        form === SamplerForm.Combined &&
        isFlat &&
        !hasSamples &&
        (texel === Basic.Float || texel === Basic.Float16)
      ) {
        samplers.push(samplerType(form, texel, dimension, flags | SamplerFlag.Shadow));
      }
    }
  }
  return samplers;
}

/** Combined samplers and, for Vulkan, textures by themselves: all that can be read without filtering. */
export function texturesIn(dialect: Dialect): SamplerType[] {
  const combined = samplersIn(dialect, SamplerForm.Combined);
  return dialect.isVulkan ? combined.concat(samplersIn(dialect, SamplerForm.Texture)) : combined;
}

export function hasLevels(sampler: SamplerType): boolean {
  return sampler.dimension !== Dimension.Rect && sampler.dimension !== Dimension.Buffer && !isMultisample(sampler);
}

/** The coordinates with the layer's number. */
export function addressSize(sampler: SamplerType): number {
  return coordinateCount(sampler) + (isArrayed(sampler) ? 1 : 0);
}

/** What a query of the size gives. */
export function extentType(sampler: SamplerType): Type {
  return scalarOrVectorType(Basic.Int, addressSize(sampler) - (sampler.dimension === Dimension.Cube ? 1 : 0));
}

export function texelType(sampler: SamplerType): Type {
  return vectorType(sampler.sampled, 4);
}

/** What a filtered lookup gives. */
export function filteredType(sampler: SamplerType): Type {
  return scalarOrVectorType(sampler.sampled, isShadow(sampler) ? 1 : 4);
}

/** A sampler of half floats takes coordinates of either width. */
export function coordinateBasics(sampler: SamplerType): readonly Basic[] {
  return sampler.sampled === Basic.Float16 ? [Basic.Float, Basic.Float16] : [Basic.Float];
}

export function input(type: Type, precision = Precision.None): Parameter {
  return { type, qualifier: PARAMETER_IN, precision };
}

export function numbers(basic: Basic, size = 1): Parameter {
  return input(scalarOrVectorType(basic, size));
}

export function output(type: Type): Parameter {
  return { type, qualifier: qualifier(Storage.ParameterOut), precision: Precision.None };
}

export function prototype(returnType: Type, parameters: Parameter[], returnPrecision = Precision.None): Prototype {
  return { parameters, returnType, returnPrecision };
}

export function highInEs(dialect: Dialect): Precision {
  return dialect.isEs ? Precision.High : Precision.None;
}
