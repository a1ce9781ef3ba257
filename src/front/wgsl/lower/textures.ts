// Lowers the functions of textures. A texel, layer, level or sample that is read by its number is kept within bounds.

import type { Expression } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic } from "../../../core/types/basic.ts";
import { SamplerForm } from "../../../core/types/sampler.ts";
import { FLOAT, INT, scalarOrVectorType, type Type as TreeType } from "../../../core/types/type.ts";
import { dimensionCount, hasLevels } from "../model/handles.ts";
import type { Overload } from "../model/signatures.ts";
import type { Call } from "../model/syntax.ts";
import { isHandle, type Texture, type Type } from "../model/types.ts";
import {
  apply,
  constant,
  construct,
  convert,
  element,
  filled,
  intrinsic,
  math,
  numbersOf,
  range,
  swizzle,
  vector,
} from "./build.ts";
import { lowerValue, lowerView } from "./expressions.ts";
import type { Lowering } from "./lowering.ts";
import { textureType } from "./types.ts";

/** By the names of the parameters. One that the overload lacks is undefined. */
type Arguments = Record<string, Expression>;

export function lowerTextureCall(
  l: Lowering,
  node: Call,
  { builtIn, parameters }: Overload,
  result: TreeType,
): Expression {
  const { effects } = l;
  let values = node.args.map((arg) => (isHandle(arg.type) ? lowerView(l, arg, true).place : lowerValue(l, arg)));
  // The intrinsics take some arguments in another order.
  if (l.effects !== effects) values = values.map((value, i) => (isHandle(node.args[i].type) ? value : l.hold(value)));
  const args: Arguments = Object.fromEntries(parameters.map(({ name }, i) => [name, values[i]]));
  const { type } = node.args[parameters.findIndex(({ name }) => name === "t")];
  const texture = type.texture as Texture;
  const { t, level } = args;
  const count = dimensionCount(texture);
  switch (builtIn.name) {
    case "textureDimensions":
      return convert(swizzle(sizeOf(t, texture, level && boundedLevel(t, level)), range(count)), Basic.Uint);
    case "textureNumLayers":
      return convert(element(sizeOf(t, texture), count), Basic.Uint);
    case "textureNumLevels":
      return convert(intrinsic("textureQueryLevels", INT, t), Basic.Uint);
    case "textureNumSamples":
      return convert(intrinsic("textureSamples", INT, t), Basic.Uint);
    case "textureStore":
      // A write outside an image does nothing, in Vulkan as in WGSL.
      return intrinsic("imageStore", result, t, texelAddress(args, Basic.Int), args.value);
    case "textureLoad":
      return lowerLoad(l, texture, args, result);
    default:
      return lowerLookup(l, builtIn.name, type, args, result);
  }
}

/** As signed integers, with the count of layers last. */
function sizeOf(image: Expression, texture: Texture, level: Expression = constant(INT, 0)): Expression {
  const type = scalarOrVectorType(Basic.Int, dimensionCount(texture) + Number(texture.isArrayed));
  if (texture.form === "storage") return intrinsic("imageSize", type, image);
  return texture.isMultisampled ? intrinsic("textureSize", type, image) : intrinsic("textureSize", type, image, level);
}

/** As signed integers. */
function below(index: Expression, count: Expression): Expression {
  if (numbersOf(index)?.every((x) => x === 0)) return convert(index, Basic.Int);
  return convert(
    math("min", convert(index, Basic.Uint), convert(apply(count, Operator.Subtract, 1), Basic.Uint)),
    Basic.Int,
  );
}

function boundedLevel(image: Expression, level: Expression): Expression {
  return below(level, intrinsic("textureQueryLevels", INT, image));
}

function texelAddress({ coords, array_index: layer }: Arguments, basic: Basic): Expression {
  return vector(...(layer ? [coords, layer] : [coords]).map((part) => convert(part, basic)));
}

function lowerLoad(l: Lowering, texture: Texture, args: Arguments, result: TreeType): Expression {
  const { t } = args;
  const level = hasLevels(texture) ? l.hold(boundedLevel(t, args.level), "level") : constant(INT, 0);
  const address = below(texelAddress(args, Basic.Uint), sizeOf(t, texture, level));
  if (texture.form === "storage") return intrinsic("imageLoad", result, t, address);
  const last = texture.isMultisampled ? below(args.sample_index, intrinsic("textureSamples", INT, t)) : level;
  return intrinsic(texture.form === "depth" ? "texelFetchDepth" : "texelFetch", result, t, address, last);
}

function lowerLookup(l: Lowering, name: string, type: Type, args: Arguments, result: TreeType): Expression {
  const { t, s, array_index: layer, depth_ref: reference, offset, bias, ddx, ddy } = args;
  const texture = type.texture as Texture;
  let { coords, level } = args;
  if (name === "textureSampleBaseClampToEdge") {
    const size = convert(sizeOf(t, texture), Basic.Float);
    const half = l.hold(apply(filled(size, 0.5), Operator.Divide, size));
    coords = math("clamp", coords, half, apply(filled(half, 1), Operator.Subtract, half));
  }
  if (name === "textureSampleBaseClampToEdge" || name === "textureSampleCompareLevel") level = constant(FLOAT, 0);
  const gathers = name.startsWith("textureGather");
  const parts = layer ? [coords, convert(layer, Basic.Float)] : [coords];
  // The tree has the reference as the last coordinate, where there is room for it.
  const isApart = gathers || (layer !== undefined && texture.dimension === "cube");
  const operands = [
    construct(textureType(type, SamplerForm.Combined), t, s),
    ...(reference === undefined
      ? [vector(...parts)]
      : isApart
        ? [vector(...parts), reference]
        : [vector(...parts, reference)]),
    level && convert(level, Basic.Float),
    ddx,
    ddy,
    offset,
    args.component && convert(args.component, Basic.Int),
    bias && math("clamp", bias, -16, 15.99),
  ];
  const family = gathers ? "textureGather" : level ? "textureLod" : ddx ? "textureGrad" : "texture";
  const suffix = (offset ? "Offset" : "") + (texture.form === "depth" && reference === undefined ? "Depth" : "");
  return intrinsic(family + suffix, result, ...operands.filter((operand) => operand !== undefined));
}
