// The signatures of the functions of textures, which follow from the texture's type.

import { Access } from "../model/enumerants.ts";
import { coordinateCount, dimensionCount, hasLevels } from "../model/handles.ts";
import { F32, type Texture, type Type, typeName } from "../model/types.ts";

/** Empty if the function does not take such a texture. */
export function textureSignatures(name: string, type: Type): string[] {
  const texture = type.texture as Texture;
  const { form, dimension, isArrayed, isMultisampled } = texture;
  const isDepth = form === "depth";
  const shaped = (scalar: string, count = coordinateCount(texture)): string =>
    count === 1 ? scalar : `vec${count}<${scalar}>`;
  const texels = `vec4<${typeName(type.element)}>`;
  const texel = isDepth ? "f32" : texels;
  const t = `t: ${type.name}`;
  const layer = isArrayed ? ", array_index: I" : "";
  const when = (holds: boolean, ...signatures: string[]): string[] => (holds ? signatures : []);

  /** With and without an offset, where there can be one. */
  const lookup = (holds: boolean, rest: string, result = texel, before = ""): string[] => {
    const sampler = name.includes("Compare") ? "sampler_comparison" : "sampler";
    const head = `(${before}${t}, s: ${sampler}, coords: ${shaped("f32")}${layer}${rest}`;
    const withOffset = when(
      dimension === "2d" || dimension === "3d",
      `${head}, offset: ${shaped("i32")}) -> ${result}`,
    );
    return when(holds && hasLevels(texture), `${head}) -> ${result}`, ...withOffset);
  };
  const isFiltered = type.element === F32;
  const hasSlopes = isFiltered && !isDepth && dimension !== "1d";
  const address = `${t}, coords: ${shaped("I")}${layer}`;

  switch (name) {
    case "textureSample":
      return lookup(isFiltered, "");
    case "textureSampleBias":
      return lookup(hasSlopes, ", bias: f32");
    case "textureSampleGrad":
      return lookup(hasSlopes, `, ddx: ${shaped("f32")}, ddy: ${shaped("f32")}`);
    case "textureSampleLevel":
      return lookup(isFiltered, isDepth ? ", level: I" : ", level: f32");
    case "textureSampleCompare":
    case "textureSampleCompareLevel":
      return lookup(isDepth, ", depth_ref: f32");
    case "textureGather":
      return lookup(dimension === "2d" || dimension === "cube", "", texels, isDepth ? "" : "component: I, ");
    case "textureGatherCompare":
      return lookup(isDepth, ", depth_ref: f32", texels);
    case "textureSampleBaseClampToEdge":
      return when(
        form === "external" || type.name === "texture_2d<f32>",
        `(${t}, s: sampler, coords: vec2<f32>) -> ${texel}`,
      );
    case "textureLoad": {
      const last = isMultisampled ? ", sample_index: I" : hasLevels(texture) ? ", level: I" : "";
      return when(dimension !== "cube" && type.access !== Access.Write, `(${address}${last}) -> ${texel}`);
    }
    case "textureStore":
      return when(type.access !== Access.Read, `(${address}, value: ${texel})`);
    case "textureDimensions": {
      const size = shaped("u32", dimensionCount(texture));
      return [`(${t}) -> ${size}`, ...when(hasLevels(texture), `(${t}, level: I) -> ${size}`)];
    }
    case "textureNumLayers":
      return when(isArrayed, `(${t}) -> u32`);
    case "textureNumLevels":
      return when(hasLevels(texture), `(${t}) -> u32`);
    default:
      return when(isMultisampled, `(${t}) -> u32`);
  }
}
