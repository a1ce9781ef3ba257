// Textures, samplers and images: their declarations, and the functions that read and write them.
//
// OpenGL has no samplers of their own, so each pair of a texture and a sampler that the code uses is one uniform.

import { decorationValue, nameOf } from "../../middle/ir/annotations.ts";
import { EMPTY, type Instruction } from "../../middle/ir/module.ts";
import { bitsIn, isScalar } from "../../middle/ir/types.ts";
import { Decoration, Dim, ExecutionModel, Op } from "../../spirv/generated/enums.ts";
import {
  asTexel,
  comparesDepths,
  coordinatesOf,
  elementNamed,
  formatOf,
  type HandlePath,
  handlePathOf,
  handleTypeOf,
  integerWidth,
  leading,
  texelAs,
} from "../c-family/handles.ts";
import { derivative } from "../c-family/operations.ts";
import { bindingOf } from "../c-family/resources.ts";
import type { ResourceKind } from "../c-family/result.ts";
import { isZero } from "../structure/constants.ts";
import { accessOf, type Image, type ImageAccess, imageOf } from "../structure/images.ts";
import { Mark, resourceName } from "../structure/survey.ts";
import { binary, call, type Expression, Form, literal, Region, range, swizzle, varying } from "../structure/tree.ts";
import { bind, resultAs, use, useAs } from "../structure/values.ts";
import { bindResource, coherenceOf, layoutText, resourceDimensions } from "./buffers.ts";
import { type GlslWriter, NEVER } from "./writer.ts";

export interface Combination {
  readonly name: string;
  readonly compares: boolean;
  /** Undefined while the texture has only been fetched from or measured. */
  sampler: string | undefined;
  /** The number of its entry among the bindings. */
  readonly entry: number;
}

/** Indexed by `Dim`. */
const DIMENSIONS = ["1D", "2D", "3D", "Cube", "2DRect", "Buffer"];

/** `base` is "sampler", "texture" or "image". */
function imageName(w: GlslWriter, image: Image, base: string, compares: boolean): string {
  const { scalar, dim, isArrayed, isMultisampled } = image;
  if (bitsIn(scalar) === 64) w.needsVulkan("images of 64-bit integers", "GL_EXT_shader_image_int64");
  else if (bitsIn(scalar) !== 32) w.lacks(`textures of ${bitsIn(scalar)}-bit numbers`);
  const prefix = w.prefixOf(scalar);
  const samples = isMultisampled ? "MS" : "";
  if (dim === Dim.SubpassData) {
    w.needsVulkan("subpass inputs");
    return `${prefix}subpassInput${samples}`;
  }
  const isPlain = (dim === Dim._2D || dim === Dim.Cube) && !isArrayed && !compares && prefix === "";
  if (!isPlain) w.needs("textures but 2D and cube textures of colors", [330, 300]);
  if (dim === Dim._1D || dim === Dim.Rect) w.needs("1D or rectangle textures", [330, NEVER]);
  if (dim === Dim.Buffer) w.needs("texel buffers", [330, NEVER, "", w.version > 300 ? "GL_EXT_texture_buffer" : ""]);
  if (dim === Dim.Cube && isArrayed)
    w.needs("arrays of cube textures", [400, NEVER, "", w.version > 300 ? "GL_EXT_texture_cube_map_array" : ""]);
  if (isMultisampled) w.needs("such multisampled textures", [330, isArrayed || base === "image" ? NEVER : 310]);
  if (base === "image") w.needs("images", [420, 310]);
  const shape = DIMENSIONS[dim] ?? w.lacks("such textures");
  return `${prefix}${base}${shape}${samples}${isArrayed ? "Array" : ""}${compares ? "Shadow" : ""}`;
}

/** Of a variable or a parameter, without any array. */
export function handleTypeName(w: GlslWriter, root: Instruction): string {
  const type = handleTypeOf(root);
  if (type.op === Op.TypeSampler) return comparesDepths(w, root) ? "samplerShadow" : "sampler";
  if (type.op === Op.TypeAccelerationStructureKHR) w.omits("ray queries");
  const image = imageOf(type);
  if (type.op === Op.TypeSampledImage) return imageName(w, image, "sampler", comparesDepths(w, root));
  return imageName(w, image, image.isStorage ? "image" : "texture", false);
}

export function declareHandle(w: GlslWriter, variable: Instruction): void {
  const type = handleTypeOf(variable);
  const image = type.op === Op.TypeImage ? imageOf(type) : undefined;
  if (type.op === Op.TypeSampler && !w.isVulkan) return;
  const key = `texture ${resourceName(variable)} ${bindingOf(variable)}`;
  const name = w.sharedName(key, nameOf(variable) || "resource");
  w.handleNames.set(variable, name);
  if (image !== undefined && !image.isStorage && image.dim !== Dim.SubpassData && !w.isVulkan)
    w.combinations.set(variable, []);
  else if (image?.isStorage) declareImage(w, variable, image, key, name);
  else
    declareUniform(
      w,
      variable,
      handleTypeName(w, variable),
      key,
      name,
      type.op === Op.TypeSampler ? "sampler" : "texture",
    );
}

function declareUniform(
  w: GlslWriter,
  variable: Instruction,
  typeName: string,
  key: string,
  name: string,
  kind: ResourceKind,
  layout: readonly string[] = EMPTY,
  qualifiers = "",
): void {
  const attachment =
    decorationValue(variable, Decoration.InputAttachmentIndex) ?? (typeName.includes("subpass") ? 0 : undefined);
  const own = attachment === undefined ? layout : [`input_attachment_index = ${attachment}`];
  const head = layoutText([...own, ...bindResource(w, variable, key, name, kind)]);
  w.globals.push(
    `${head}uniform ${qualifiers}${w.isEs ? "highp " : ""}${typeName} ${name}${resourceDimensions(w, variable)};\n`,
  );
}

function declareImage(w: GlslWriter, variable: Instruction, image: Image, key: string, name: string): void {
  const format = formatOf(image);
  const [isRead, isWritten] = [w.survey.has(variable, Mark.Read), w.survey.has(variable, Mark.Written)];
  const typeName = handleTypeName(w, variable);
  if (format === undefined && (isRead || w.isEs))
    w.needs("images without a format", [NEVER, NEVER, "GL_EXT_shader_image_load_formatted"]);
  if (w.isEs && format !== undefined) {
    if (!/^r32|^rgba(8|16[fiu]|32)/.test(format)) w.needs(`images of the format ${format}`, [420, NEVER]);
    if (isRead && isWritten && !format.startsWith("r32"))
      w.needs("way to both read and write such an image", [420, NEVER]);
  }
  const access = isWritten === isRead && isRead ? "" : isRead ? "readonly " : "writeonly ";
  declareUniform(
    w,
    variable,
    typeName,
    key,
    name,
    "storage-texture",
    format ? [format] : [],
    coherenceOf(variable) + access,
  );
}

/** The uniform for a texture with that sampler, which is declared if there is none yet. */
function combined(w: GlslWriter, { root, sampler }: HandlePath, compares: boolean | undefined): string {
  const known = w.combinations.get(root) as Combination[];
  if (sampler?.indices.some(({ form }) => form !== Form.Literal))
    w.refuse(`${w.title} cannot choose a sampler as the shader runs`);
  const samplerName = sampler && resourceName(sampler.root) + sampler.indices.map(({ text }) => `[${text}]`).join("");
  const suits = (each: Combination): boolean => each.compares === (compares ?? each.compares);
  let found =
    known.find((each) => suits(each) && each.sampler === samplerName) ??
    known.find((each) => suits(each) && (samplerName === undefined || each.sampler === undefined));
  if (found === undefined) {
    const own = w.handleNames.get(root) as string;
    // A stage that pairs a texture with another sampler needs another uniform.
    const firstKey = `first ${own}`;
    const pair = `${samplerName} ${compares ?? false}`;
    if (!w.program.qualifiers.has(firstKey)) w.program.qualifiers.set(firstKey, pair);
    const key = `texture ${own} ${pair}`;
    const name =
      w.program.qualifiers.get(firstKey) === pair ? own : w.sharedName(key, `${own}_${samplerName ?? "texels"}`);
    found = { name, compares: compares ?? false, sampler: undefined, entry: w.bindings.length };
    known.push(found);
    declareUniform(w, root, imageName(w, imageOf(handleTypeOf(root)), "sampler", found.compares), key, name, "texture");
  }
  if (sampler !== undefined && found.sampler === undefined) {
    found.sampler = samplerName;
    const [set, binding] = bindingOf(sampler.root) ?? [0, 0];
    w.bindings[found.entry] = { ...w.bindings[found.entry], sampler: { name: samplerName as string, set, binding } };
  }
  return found.name;
}

/** What a function takes first. `compares` is undefined if either kind of sampler will do. */
export function textureCode(w: GlslWriter, handle: Instruction, compares: boolean | undefined): Expression {
  const path = handlePathOf(w, handle);
  const { root, sampler } = path;
  if (w.combinations.has(root)) return elementNamed(combined(w, path, compares), path);
  const texture = elementNamed(w.handleNames.get(root) as string, path);
  const type = handleTypeOf(root);
  if (sampler !== undefined && type.op === Op.TypeImage) {
    const own = elementNamed(w.handleNames.get(sampler.root) as string, sampler);
    return call(imageName(w, imageOf(type), "sampler", compares ?? false), [texture, own]);
  }
  if (type.op === Op.TypeSampledImage) {
    if (compares !== undefined && compares !== comparesDepths(w, root))
      w.refuse("in GLSL one combined sampler cannot both compare and read depths");
  } else if (!imageOf(type).isStorage) w.extensions.add("GL_EXT_samplerless_texture_functions");
  return texture;
}

export function imageCode(w: GlslWriter, each: Instruction): Expression {
  const { op, args, type } = each;
  const access = accessOf(each);
  const { image } = access;
  if (op <= Op.ImageDrefGather && op !== Op.ImageFetch) return sampleCode(w, access);
  w.needs("way to fetch a texel or to ask for a texture's size", [330, 300]);
  if (op <= Op.ImageWrite) return texelCode(w, access);
  const texture = textureCode(w, args[0], undefined);
  const base = image.isStorage ? "image" : "texture";
  if (op === Op.ImageQueryLod) {
    w.needs("way to ask which level a sample would use", [400, NEVER]);
    return derivative(w, call("textureQueryLod", [texture, leading(w, args[1], image.width)]));
  }
  if (op === Op.ImageQueryLevels && !w.has([430, NEVER]))
    return resultAs(w, levelsBySize(w, image, texture), true, type);
  if (op === Op.ImageQuerySamples) w.needs("way to ask how many samples a texture has", [450, NEVER]);
  else if (op < Op.ImageQuerySizeLod) w.lacks(op);
  const name = op === Op.ImageQueryLevels ? "QueryLevels" : op === Op.ImageQuerySamples ? "Samples" : "Size";
  const level = args.slice(1).map((operand) => useAs(w, operand, true));
  return resultAs(w, call(base + name, [texture, ...level]), true, type);
}

/** WGSL's source asks for this wherever it keeps a level in range, so it is not refused. */
function levelsBySize(w: GlslWriter, { dim, width, isArrayed }: Image, texture: Expression): Expression {
  w.warn(`${w.title} cannot ask how many levels a texture has, so this counts those of a whole chain`);
  const count = dim === Dim.Cube ? 2 : width;
  const type = w.int(count + (isArrayed ? 1 : 0));
  const size = bind(w, call("textureSize", [texture, literal(0)]), type);
  const sides = range(count).map((i) => (isScalar(type) ? size : swizzle(size, [i])));
  const longest = w.convert(
    w.float(),
    sides.reduce((most, side) => call("max", [most, side])),
  );
  return binary(w.convert(w.int(), call("log2", [binary(longest, "+", literal("0.5"))])), "+", literal(1));
}

/** The image, the coordinates and any sample of an `OpImageTexelPointer`. */
export function texelOperands(w: GlslWriter, { args }: Instruction): Expression[] {
  const image = imageOf(handleTypeOf(args[0]));
  const sample = image.isMultisampled ? [useAs(w, args[2], true)] : [];
  return [textureCode(w, args[0], false), leading(w, args[1], integerWidth(image)), ...sample];
}

function texelCode(w: GlslWriter, { each, image, level, sample, offset }: ImageAccess): Expression {
  const { op, args, type } = each;
  const operands = [textureCode(w, args[0], false)];
  if (image.dim !== Dim.SubpassData) operands.push(leading(w, args[1], integerWidth(image)));
  if (sample !== undefined) operands.push(useAs(w, sample, true));
  if (op === Op.ImageFetch) {
    if (sample === undefined && image.dim < Dim.Rect) operands.push(level ? useAs(w, level, true) : literal(0));
    if (offset !== undefined) operands.push(offsetCode(w, offset));
    return texelAs(w, call(offset ? "texelFetchOffset" : "texelFetch", operands), image.scalar, type);
  }
  if (level !== undefined) w.refuse("GLSL cannot choose the level of an image");
  if (op === Op.ImageWrite) return call("imageStore", [...operands, asTexel(w, args[2], image.scalar, 4)]);
  const texel = varying(call(image.dim === Dim.SubpassData ? "subpassLoad" : "imageLoad", operands), Region.Shared);
  return texelAs(w, texel, image.scalar, type);
}

function offsetCode(w: GlslWriter, offset: Instruction): Expression {
  const value = useAs(w, offset, true);
  return value.isConstant ? value : w.refuse("in GLSL a texel offset must be a constant, except in a gather");
}

/** The coordinates, with the depth to compare as their last component where GLSL wants it there. */
function positionOf(w: GlslWriter, access: ImageAccess): Expression[] {
  const { each, image, compares, gathers, isProjective } = access;
  const width = image.width + (image.isArrayed ? 1 : 0);
  if (!compares && !isProjective) return [leading(w, each.args[1], width)];
  const { position, layer, reference } = coordinatesOf(w, access);
  const parts = layer ? [position, layer] : [position];
  if (reference === undefined) return parts;
  if (gathers || width === 4) return [layer ? w.construct(w.float(width), parts) : position, reference];
  return [
    w.construct(w.float(Math.max(3, width + 1)), [...parts, ...(width === 1 ? [literal("0.0")] : []), reference]),
  ];
}

function sampleCode(w: GlslWriter, access: ImageAccess): Expression {
  const { each, image, compares, gathers, level, gradients, offset } = access;
  let { bias } = access;
  if (access.minLevel !== undefined) w.refuse("GLSL cannot clamp the level of a sample");
  const operands = [textureCode(w, each.args[0], compares), ...positionOf(w, access)];
  if (gathers) return gatherCode(w, access, operands);
  let form = level ? "Lod" : gradients.length > 0 ? "Grad" : "";
  let given = (level ? [level] : gradients).map((operand) => use(w, operand));
  const isLayered = image.dim === Dim.Cube || (image.dim === Dim._2D && image.isArrayed);
  if (compares && isLayered) {
    const isCubeArray = image.dim === Dim.Cube && image.isArrayed;
    if (level !== undefined && isZero(level) && !isCubeArray) {
      // These have no function that takes a level, and gradients of zero choose the first.
      form = "Grad";
      given = range(2).map(() => use(w, w.factory.zero(w.float(image.width))));
    } else if (level !== undefined || (image.isArrayed && (bias !== undefined || (w.isEs && offset && form === "")))) {
      // Before GLSL ES 3.20, glslang has only those of the extension's functions that take an offset and a last number.
      if (offset === undefined) w.needs("way to choose the level when comparing with layers or a cube", [330, NEVER]);
      if (form === "") bias ??= w.factory.zero(w.float());
      w.extensions.add("GL_EXT_texture_shadow_lod");
    } else if (isCubeArray && form === "Grad")
      w.refuse("GLSL cannot compare with an array of cube textures by gradients");
  }
  if (offset !== undefined) w.needs("texel offsets", [330, 300]);
  const name = w.version === 100 ? es100Name(w, image, form) : `texture${form}${offset ? "Offset" : ""}`;
  const value = call(name, [
    ...operands,
    ...given,
    ...(offset ? [offsetCode(w, offset)] : []),
    ...(bias ? [use(w, bias)] : []),
  ]);
  const texel = form === "" ? derivative(w, value) : value;
  return compares ? texel : texelAs(w, texel, image.scalar, each.type);
}

function es100Name(w: GlslWriter, { dim }: Image, form: string): string {
  const isExtended = form === "Grad" || (form === "Lod" && w.entry.model === ExecutionModel.Fragment);
  if (isExtended) w.extensions.add("GL_EXT_shader_texture_lod");
  return `texture${DIMENSIONS[dim]}${form}${isExtended ? "EXT" : ""}`;
}

function gatherCode(w: GlslWriter, access: ImageAccess, operands: Expression[]): Expression {
  const { each, image, compares, bias, level, offset, offsets } = access;
  w.needs("gathering", [400, 310]);
  if (bias !== undefined || level !== undefined) w.refuse("GLSL can only gather from level 0");
  const shift = offset ?? offsets;
  if (shift !== undefined) operands.push(useAs(w, shift, true));
  if (offsets !== undefined || (operands.at(-1)?.isConstant === false && shift))
    w.needs("gathering with such offsets", [400, NEVER, "", "GL_EXT_gpu_shader5"]);
  if (offsets !== undefined && !use(w, offsets).isConstant)
    w.refuse("in GLSL the four offsets of a gather must be constants");
  if (!compares && !isZero(each.args[2])) operands.push(useAs(w, each.args[2], true));
  return texelAs(
    w,
    call(`textureGather${offsets ? "Offsets" : offset ? "Offset" : ""}`, operands),
    image.scalar,
    each.type,
  );
}
