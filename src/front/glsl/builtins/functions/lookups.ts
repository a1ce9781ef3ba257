// Derives the signatures of a texture lookup from its flags and each sampler's properties: GLSL 4.60, 8.9.2 and 8.9.4.

import { TextureFlag } from "../../../../core/intrinsics/intrinsic.ts";
import { Stages } from "../../../../core/source/stage.ts";
import type { Parameter } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import {
  coordinateCount,
  Dimension,
  isArrayed,
  isMultisample,
  isShadow,
  SamplerForm,
  type SamplerType,
} from "../../../../core/types/sampler.ts";
import { arrayLength, arrayType, INT, type Type, vectorType } from "../../../../core/types/type.ts";
import type { Dialect } from "../../language/dialect.ts";
import { onlyIn, since } from "../versions.ts";
import type { Focus, Prototype } from "./family.ts";
import {
  addressSize,
  coordinateBasics,
  filteredType,
  hasLevels,
  input,
  numbers,
  output,
  prototype,
  samplersIn,
  texelType,
  texturesIn,
} from "./samplers.ts";

/** Where the level of detail can come from derivatives, so that it can be biased and clamped. */
const WITH_DERIVATIVES = onlyIn(Stages.Fragment | Stages.Compute);
const WITH_GATHER_BIAS = since(450, undefined, Stages.Fragment | Stages.Workgroup);

export function lookupPrototypes(flags: TextureFlag, dialect: Dialect, focus: Focus): Prototype[] {
  const prototypes: Prototype[] = [];
  const samplers = flags & TextureFlag.Fetch ? texturesIn(dialect) : samplersIn(dialect, SamplerForm.Combined);
  for (const sampler of samplers) {
    if ((focus !== undefined && sampler !== focus) || !suitsShape(flags, sampler)) continue;
    if (flags & TextureFlag.Fetch) addFetch(prototypes, flags, sampler);
    else if (flags & TextureFlag.Gather) addGathers(prototypes, flags, sampler, dialect);
    else addSamplings(prototypes, flags, sampler, dialect);
  }
  return prototypes;
}

function suitsShape(flags: TextureFlag, sampler: SamplerType): boolean {
  const { dimension } = sampler;
  const isUnfiltered = dimension === Dimension.Buffer || isMultisample(sampler);
  let refused = TextureFlag.None;
  if (isUnfiltered && !(flags & TextureFlag.Fetch)) return false;
  if (isUnfiltered || dimension === Dimension.Cube) refused |= TextureFlag.Offset | TextureFlag.Offsets;
  if (isArrayed(sampler) || dimension === Dimension.Cube) refused |= TextureFlag.Projective;
  if (isShadow(sampler) || dimension === Dimension.Cube) refused |= TextureFlag.Fetch;
  if (dimension === Dimension.D1 || dimension === Dimension.Buffer) refused |= TextureFlag.Sparse;
  if (dimension === Dimension.D1 || dimension === Dimension.D3) refused |= TextureFlag.Gather;
  if (!hasLevels(sampler)) refused |= TextureFlag.Lod;
  return (flags & refused) === 0;
}

/** A sparse lookup gives its texel through a parameter, and returns a code. */
function finish(flags: TextureFlag, texel: Type, parameters: Parameter[]): Type {
  if (!(flags & TextureFlag.Sparse)) return texel;
  parameters.push(output(texel));
  return INT;
}

function addFetch(prototypes: Prototype[], flags: TextureFlag, sampler: SamplerType): void {
  const parameters = [input(sampler), numbers(Basic.Int, addressSize(sampler))];
  if (hasLevels(sampler) || isMultisample(sampler)) parameters.push(input(INT));
  if (flags & TextureFlag.Offset) parameters.push(numbers(Basic.Int, coordinateCount(sampler)));
  prototypes.push(prototype(finish(flags, texelType(sampler), parameters), parameters));
}

function addSamplings(prototypes: Prototype[], flags: TextureFlag, sampler: SamplerType, dialect: Dialect): void {
  const hasDerivatives = dialect.has(WITH_DERIVATIVES);
  if (flags & TextureFlag.LodClamp && !(flags & TextureFlag.Gradient) && !hasDerivatives) return;
  // Where the coordinates and the reference fill a vec4, only GL_EXT_texture_shadow_lod goes further.
  const isCrowded = isShadow(sampler) && addressSize(sampler) >= 3;
  if (isCrowded && flags & TextureFlag.Lod) return;
  const isImplicit = !(flags & (TextureFlag.Lod | TextureFlag.Gradient));
  const takesBias = isImplicit && hasDerivatives && hasLevels(sampler) && !(isCrowded && isArrayed(sampler));
  const size = coordinateCount(sampler);

  for (const basic of coordinateBasics(sampler)) {
    for (const address of addresses(flags, sampler, basic)) {
      const parameters = [input(sampler), ...address];
      if (flags & TextureFlag.Lod) parameters.push(numbers(basic));
      if (flags & TextureFlag.Gradient) parameters.push(numbers(basic, size), numbers(basic, size));
      if (flags & TextureFlag.Offset) parameters.push(numbers(Basic.Int, size));
      if (flags & TextureFlag.LodClamp) parameters.push(numbers(basic));
      const result = finish(flags, filteredType(sampler), parameters);
      prototypes.push(prototype(result, parameters));
      if (takesBias) prototypes.push(prototype(result, [...parameters, numbers(basic)]));
    }
  }
}

/** The ways to give the coordinates, the layer, the reference and the divisor. */
function addresses(flags: TextureFlag, sampler: SamplerType, basic: Basic): Parameter[][] {
  const divisor = flags & TextureFlag.Projective ? 1 : 0;
  if (!isShadow(sampler)) {
    const size = addressSize(sampler) + divisor;
    return divisor && size < 4 ? [[numbers(basic, size)], [numbers(basic, 4)]] : [[numbers(basic, size)]];
  }
  // The reference is never before the third component, and is apart if there is no room or it would lose precision.
  const size = Math.max(addressSize(sampler), 2) + divisor;
  const isApart = size === 4 || basic === Basic.Float16;
  return [isApart ? [numbers(basic, size), numbers(Basic.Float)] : [numbers(basic, size + 1)]];
}

function addGathers(prototypes: Prototype[], flags: TextureFlag, sampler: SamplerType, dialect: Dialect): void {
  if (flags & TextureFlag.Lod && isShadow(sampler)) return;
  const takesBias = !(flags & TextureFlag.Lod) && hasLevels(sampler) && dialect.has(WITH_GATHER_BIAS);
  const offset = vectorType(Basic.Int, 2);
  for (const basic of coordinateBasics(sampler)) {
    const parameters = [input(sampler), numbers(basic, addressSize(sampler))];
    if (isShadow(sampler)) parameters.push(numbers(Basic.Float));
    if (flags & TextureFlag.Lod) parameters.push(numbers(basic));
    if (flags & TextureFlag.Offset) parameters.push(input(offset));
    if (flags & TextureFlag.Offsets) parameters.push(input(arrayType(offset, arrayLength(4))));
    const result = finish(flags, texelType(sampler), parameters);
    prototypes.push(prototype(result, parameters));
    if (isShadow(sampler)) continue;
    const withComponent = [...parameters, input(INT)];
    prototypes.push(prototype(result, withComponent));
    if (takesBias) prototypes.push(prototype(result, [...withComponent, numbers(basic)]));
  }
}
