// Textures, samplers and images: their declarations, and their methods.

import { nameOf } from "../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../middle/ir/module.ts";
import { bitsIn, integerOf, widthOf } from "../../middle/ir/types.ts";
import { Dim, Op } from "../../spirv/generated/enums.ts";
import { numberLiteral } from "../c-family/constants.ts";
import {
  asTexel,
  comparesDepths,
  coordinatesOf,
  formatOf,
  halfCount,
  halvesOf,
  handlePathOf,
  handleTypeOf,
  integerWidth,
  leading,
  offsetAt,
  texelAs,
} from "../c-family/handles.ts";
import { derivative } from "../c-family/operations.ts";
import { isCoherent } from "../c-family/resources.ts";
import { isZero } from "../structure/constants.ts";
import { accessOf, type Image, type ImageAccess, imageOf } from "../structure/images.ts";
import { Mark, originOf } from "../structure/survey.ts";
import {
  assignment,
  type Expression,
  evaluation,
  indexed,
  literal,
  method,
  NOTHING,
  Region,
  range,
  swizzle,
  varying,
} from "../structure/tree.ts";
import { repeatable, resultAs, scratch, use, useAs } from "../structure/values.ts";
import { declareResource } from "./registers.ts";
import type { HlslWriter } from "./writer.ts";

/** Indexed by `Dim`. */
const DIMENSIONS = ["Texture1D", "Texture2D", "Texture3D", "TextureCube", "", "Buffer"];

/** An image has as many components as its format, or the one that atomics need. */
function texelWidth(w: HlslWriter, root: Instruction): number {
  const image = imageOf(handleTypeOf(root));
  if (!image.isStorage) return 4;
  if (w.survey.has(root, Mark.Atomic)) return 1;
  const format = formatOf(image);
  return format === undefined ? 4 : format.replace(/\d.*?(?=_[gba]|$)|_/g, "").length;
}

export function textureTypeName(w: HlslWriter, root: Instruction): string {
  const image = imageOf(handleTypeOf(root));
  const { scalar, dim, isArrayed, isMultisampled, isStorage } = image;
  const shape = DIMENSIONS[dim] || w.omits(dim === Dim.SubpassData ? "subpass inputs" : "such textures");
  if (isStorage && isMultisampled) w.lacks("multisampled images");
  if (bitsIn(scalar) === 64) w.needs("images of 64-bit integers", "6.6");
  const format = isStorage ? formatOf(image) : undefined;
  const range = format?.endsWith("snorm") ? "snorm " : format !== undefined && /\d$/.test(format) ? "unorm " : "";
  const texel = range + w.typeName(w.vectorOf(scalar, texelWidth(w, root)));
  if (!isStorage) return `${shape}${isMultisampled ? "MS" : ""}${isArrayed ? "Array" : ""}<${texel}>`;
  const own = dim === Dim.Cube ? "Texture2DArray" : shape + (isArrayed ? "Array" : "");
  return `${isCoherent(root) ? "globallycoherent " : ""}RW${own}<${texel}>`;
}

export function samplerTypeName(w: HlslWriter, root: Instruction): string {
  return comparesDepths(w, root) ? "SamplerComparisonState" : "SamplerState";
}

export function declareHandle(w: HlslWriter, variable: Instruction): void {
  const type = handleTypeOf(variable);
  if (type.op === Op.TypeAccelerationStructureKHR) w.omits("ray queries");
  const written = nameOf(variable) || "resource";
  const declareSampler = (name: string): string =>
    declareResource(w, variable, name, samplerTypeName(w, variable), "sampler", "s");
  if (type.op === Op.TypeSampler) {
    w.handles.set(variable, { texture: "", sampler: declareSampler(written) });
    return;
  }
  const { isStorage } = imageOf(type);
  const texture = declareResource(
    w,
    variable,
    written,
    textureTypeName(w, variable),
    isStorage ? "storage-texture" : "texture",
    isStorage ? "u" : "t",
  );
  w.handles.set(variable, { texture, sampler: halfCount(variable) === 2 ? declareSampler(`${written}_sampler`) : "" });
}

export function imageCode(w: HlslWriter, each: Instruction): Expression {
  const { op, args, type } = each;
  const access = accessOf(each);
  const { image } = access;
  if (op === Op.ImageRead || op === Op.ImageWrite) {
    if (access.level !== undefined) w.refuse("HLSL cannot choose the level of an image");
    const texel = texelAt(w, args[0], args[1]);
    const width = texelWidth(w, originOf(args[0]));
    if (op === Op.ImageRead) return widened(w, varying(texel, Region.Shared), image.scalar, width, type);
    w.add(assignment(texel, asTexel(w, args[2], image.scalar, width)));
    return NOTHING;
  }
  const [texture, sampler] = halvesOf(w, w.handles, args[0]);
  if (op === Op.ImageFetch) return texelAs(w, method(texture, "Load", fetchOperands(w, access)), image.scalar, type);
  if (op <= Op.ImageDrefGather) return sampleCode(w, access, texture, sampler);
  if (op === Op.ImageQueryLod) {
    const operands = [sampler, repeatable(w, leading(w, args[1], image.width), w.float(image.width))];
    const levels = ["", "Unclamped"].map((form) => method(texture, `CalculateLevelOfDetail${form}`, operands));
    return derivative(w, w.construct(type, levels));
  }
  return op < Op.ImageQuerySizeLod ? w.lacks(op) : sizeCode(w, each, image, texture);
}

/** An image gives 0 for the colors that it lacks, and 1 for alpha. */
function widened(w: HlslWriter, texel: Expression, scalar: Type, width: number, type: Type): Expression {
  const wanted = widthOf(type);
  const missing = range(Math.max(0, wanted - width), width).map((i) => numberLiteral(w, scalar, i === 3 ? 1 : 0));
  const own = w.vectorOf(scalar, wanted);
  const value =
    wanted < width ? swizzle(texel, range(wanted)) : wanted > width ? w.construct(own, [texel, ...missing]) : texel;
  return own === type ? value : w.convert(type, value);
}

export function texelAt(w: HlslWriter, handle: Instruction, coordinates: Instruction): Expression {
  const [texture] = halvesOf(w, w.handles, handle);
  return indexed(texture, leading(w, coordinates, integerWidth(imageOf(handleTypeOf(handle))), false));
}

function fetchOperands(w: HlslWriter, { each, image, level, sample, offset }: ImageAccess): Expression[] {
  const width = integerWidth(image);
  const position = leading(w, each.args[1], width);
  if (image.dim === Dim.Buffer) return [position];
  const shift = offset ? [constantOffset(w, offset)] : [];
  if (sample !== undefined) return [position, useAs(w, sample, true), ...shift];
  return [w.construct(w.int(width + 1), [position, level ? useAs(w, level, true) : literal(0)]), ...shift];
}

function constantOffset(w: HlslWriter, offset: Instruction): Expression {
  const value = useAs(w, offset, true);
  if (!value.isConstant) w.needs("texel offsets that are not constant, except in a gather", "6.7");
  return value;
}

/** `GetDimensions` gives all that there is to know, each through a parameter. */
function sizeCode(w: HlslWriter, { op, args, type }: Instruction, image: Image, texture: Expression): Expression {
  const { dim, width, isArrayed, isMultisampled, isStorage } = image;
  const sizes = (dim === Dim.Cube ? 2 : width) + (isArrayed || (isStorage && dim === Dim.Cube) ? 1 : 0);
  const hasLevels = !isStorage && !isMultisampled && dim !== Dim.Buffer;
  const count = sizes + (hasLevels || isMultisampled ? 1 : 0);
  const all = scratch(w, w.uint(count));
  const parts = range(count).map((i) => (count === 1 ? all : swizzle(all, [i])));
  const level = hasLevels ? [op === Op.ImageQuerySizeLod ? useAs(w, args[1], false) : literal("0u")] : [];
  w.add(evaluation(method(texture, "GetDimensions", [...level, ...parts])));
  if (op > Op.ImageQuerySize) return resultAs(w, parts[count - 1], false, type);
  if (isStorage && dim === Dim.Cube && isArrayed) w.add(assignment(parts[2], literal("6u"), "/="));
  return resultAs(w, widthOf(type) === count ? all : swizzle(all, range(widthOf(type))), false, type);
}

function sampleCode(w: HlslWriter, access: ImageAccess, texture: Expression, sampler: Expression): Expression {
  const { each, image, compares, gathers, bias, level, gradients, offset, offsets, minLevel } = access;
  const { args, type } = each;
  const path = handlePathOf(w, args[0]);
  if (compares !== comparesDepths(w, (path.sampler ?? path).root))
    w.refuse("in HLSL one sampler cannot both compare and filter");
  const operands = [sampler];
  if (access.isProjective) {
    const { position, reference } = coordinatesOf(w, access);
    operands.push(position, ...(reference ? [reference] : []));
  } else
    operands.push(leading(w, args[1], image.width + (image.isArrayed ? 1 : 0)), ...(compares ? [use(w, args[2])] : []));

  if (gathers) {
    if (bias !== undefined || level !== undefined) w.refuse("HLSL can only gather from level 0");
    const component = compares ? 0 : (integerOf(args[2]) ?? w.refuse("HLSL can only gather a constant component"));
    const shifts = offsets ? range(4).map((i) => offsetAt(w, offsets, i)) : offset ? [useAs(w, offset, true)] : [];
    const name = `Gather${compares ? "Cmp" : ""}${["Red", "Green", "Blue", "Alpha"][component]}`;
    return texelAs(w, method(texture, name, [...operands, ...shifts]), image.scalar, type);
  }
  if (image.scalar.op === Op.TypeInt) w.needs("way to sample integers", "6.7");
  const isLevelZero = compares && (level ? isZero(level) : gradients.length > 0 && gradients.every(isZero));
  const form = isLevelZero ? "LevelZero" : bias ? "Bias" : level ? "Level" : gradients.length > 0 ? "Grad" : "";
  if (compares && form !== "" && !isLevelZero)
    w.needs("way to choose the level of a comparison", form === "Level" ? "6.7" : "6.8");
  if (!isLevelZero) operands.push(...(bias ? [bias] : level ? [level] : gradients).map((operand) => use(w, operand)));
  if (offset !== undefined) operands.push(constantOffset(w, offset));
  else if (minLevel !== undefined && image.dim !== Dim.Cube) operands.push(use(w, w.factory.zero(w.int(image.width))));
  if (minLevel !== undefined) operands.push(use(w, minLevel));
  const value = method(texture, `Sample${compares ? "Cmp" : ""}${form}`, operands);
  const texel = form === "" || form === "Bias" ? derivative(w, value) : value;
  return compares ? texel : texelAs(w, texel, image.scalar, type);
}
