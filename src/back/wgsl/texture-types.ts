// The WGSL types of textures and images.

import { isDecorated } from "../../middle/ir/annotations.ts";
import type { Instruction, Type } from "../../middle/ir/module.ts";
import { Decoration, Dim, ExecutionModel, Op, SourceLanguage } from "../../spirv/generated/enums.ts";
import { Mark } from "../structure/survey.ts";
import type { WgslWriter } from "./writer.ts";

/** Indexed by `Dim`. */
const DIMENSIONS = ["1d", "2d", "3d", "cube"];
const LACKING = ["rectangle textures", "texel buffers", "subpass inputs"];

/** Indexed by `ImageFormat`, from 1. */
const FORMATS = `rgba32float rgba16float r32float rgba8unorm rgba8snorm rg32float rg16float rg11b10ufloat r16float
rgba16unorm rgb10a2unorm rg16unorm rg8unorm r16unorm r8unorm rgba16snorm rg16snorm rg8snorm r16snorm r8snorm rgba32sint
rgba16sint rgba8sint r32sint rg32sint rg16sint rg8sint r16sint r8sint rgba32uint rgba16uint rgba8uint r32uint rgb10a2uint
rg32uint rg16uint rg8uint r16uint r8uint`;

/** A texture is a depth texture if its type says so, or if the shader compares with it anywhere. */
export function textureTypeName(w: WgslWriter, image: Type, variable: Instruction): string {
  const [dim, depth, isArrayed, isMultisampled, sampled, format] = image.literals;
  const scalar = w.typeName(image.args[0]);
  if (dim > Dim.Cube) w.refuse(`WGSL has no ${LACKING[dim - Dim.Rect] ?? "such textures"}`);
  if (isArrayed && (dim === Dim._1D || isMultisampled)) w.refuse("WGSL has no arrays of 1D or multisampled textures");
  if (scalar === "f16") w.refuse("WGSL has no textures of 16-bit floats");
  const shape = `${isMultisampled ? "multisampled_" : ""}${DIMENSIONS[dim]}${isArrayed ? "_array" : ""}`;
  if (sampled === 2) {
    if (dim === Dim.Cube || isMultisampled) w.refuse("WGSL has no cube or multisampled images");
    const name =
      FORMATS.split(/\s/)[format - 1] ??
      formatOfWgslSource(w) ??
      w.refuse("WGSL needs to know an image's format", "give one, as in 'layout(rgba8)'");
    return `texture_storage_${shape}<${name}, ${accessMode(w, variable)}>`;
  }
  if (depth !== 1 && !w.survey.has(variable, Mark.Compared)) return `texture_${shape}<${scalar}>`;
  if (dim === Dim._1D || dim === Dim._3D || scalar !== "f32")
    w.refuse("WGSL has depth textures only as 2D and cube textures of floats");
  return `texture_depth_${shape}`;
}

/** The one format of WGSL's that SPIR-V has no name for. */
function formatOfWgslSource({ survey }: WgslWriter): string | undefined {
  const isFromWgsl = survey.stage.module.debug.some(
    ({ op, literals }) => op === Op.Source && literals[0] === SourceLanguage.WGSL,
  );
  return isFromWgsl ? "bgra8unorm" : undefined;
}

/** The least that will do, since few formats can be both read and written. */
function accessMode(w: WgslWriter, variable: Instruction): string {
  const { survey, entry } = w;
  const isRead = survey.has(variable, Mark.Read);
  const isVertex = entry.model === ExecutionModel.Vertex;
  if (!survey.has(variable, Mark.Written))
    return isRead || isVertex || isDecorated(variable, Decoration.NonWritable) ? "read" : "write";
  if (isVertex) w.refuse("in WGSL a vertex shader cannot write to an image");
  return isRead ? "read_write" : "write";
}
