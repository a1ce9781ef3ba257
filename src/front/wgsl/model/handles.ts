// The types of textures and samplers, whose names say all about them.

import { Access, accessNames } from "./enumerants.ts";
import { type Dimension, F32, I32, Kind, Scalar, type Texture, Trait, Type, typeName, U32 } from "./types.ts";

export const TEXTURE_NAMES: readonly string[] = [
  ...["1d", "2d", "2d_array", "3d", "cube", "cube_array", "multisampled_2d", "external"],
  ...["2d", "2d_array", "cube", "cube_array", "multisampled_2d"].map((shape) => `depth_${shape}`),
  ...["1d", "2d", "2d_array", "3d"].map((shape) => `storage_${shape}`),
].map((suffix) => `texture_${suffix}`);

export function textureForm(name: string): Texture["form"] {
  const word = name.split("_")[1];
  return word === "depth" || word === "storage" || word === "external" ? word : "sampled";
}

const interned = new Map<string, Type>();

function textureType(word: string, template: string, element: Type, format?: string, access = Access.Read): Type {
  const name = word + template;
  let type = interned.get(name);
  if (type === undefined) {
    type = new Type(Kind.Texture, Scalar.None, Trait.None);
    type.name = name;
    type.element = element;
    type.access = access;
    type.texture = {
      form: textureForm(word),
      dimension: (/[123]d|cube/.exec(word)?.[0] ?? "2d") as Dimension,
      isArrayed: word.endsWith("array"),
      isMultisampled: word.includes("multisampled"),
      format,
    };
    interned.set(name, type);
  }
  return type;
}

/** A depth or external texture, which has no template list. */
export function plainTextureType(word: string): Type {
  return textureType(word, "", F32);
}

export function sampledTextureType(word: string, component: Type): Type {
  return textureType(word, `<${typeName(component)}>`, component);
}

export function storageTextureType(word: string, format: string, access: Access): Type {
  const component = format.endsWith("uint") ? U32 : format.endsWith("sint") ? I32 : F32;
  return textureType(word, `<${format}, ${accessNames[access]}>`, component, format, access);
}

function samplerType(name: string): Type {
  const type = new Type(Kind.Sampler, Scalar.None, Trait.None);
  type.name = name;
  return type;
}

export const SAMPLER = samplerType("sampler");
export const COMPARISON_SAMPLER = samplerType("sampler_comparison");

/** How many coordinates address a texel within one layer. */
export function coordinateCount({ dimension }: Texture): number {
  return dimension === "cube" ? 3 : Number(dimension[0]);
}

/** How many numbers `textureDimensions` gives. */
export function dimensionCount({ dimension }: Texture): number {
  return dimension === "cube" ? 2 : Number(dimension[0]);
}

export function hasLevels({ form, isMultisampled }: Texture): boolean {
  return (form === "sampled" || form === "depth") && !isMultisampled;
}
