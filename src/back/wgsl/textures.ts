// Sampling, gathering, loading and storing texels, and asking for sizes.

import type { Instruction, Type } from "../../middle/ir/module.ts";
import { integerOf, scalarOf, widthOf } from "../../middle/ir/types.ts";
import { Dim, ExecutionModel, Op } from "../../spirv/generated/enums.ts";
import { isZero, numbersOf } from "../structure/constants.ts";
import { accessOf, type ImageAccess, splitCoordinates } from "../structure/images.ts";
import { binary, call, type Expression, literal, named, Region, range, swizzle, varying } from "../structure/tree.ts";
import { resultAs, use, useAs } from "../structure/values.ts";
import { type Half, handleOf } from "./handles.ts";
import { vectorName } from "./types.ts";
import type { WgslWriter } from "./writer.ts";

interface Access extends ImageAccess {
  readonly texture: Expression;
  readonly sampler: Half | undefined;
  /** Whether WGSL has it as a depth texture. */
  readonly isDepth: boolean;
}

const SINGLE_LEVEL = "that makes no difference to a texture without mipmaps";

export function imageCode(w: WgslWriter, each: Instruction): Expression {
  const { op, args, type } = each;
  const [{ texture: half, sampler }] = handleOf(w, args[0]);
  const texture = named((half as Half).name());
  const access: Access = { ...accessOf(each), texture, sampler, isDepth: (half as Half).type.includes("depth") };
  if (access.offsets !== undefined) w.refuse("WGSL cannot gather with four offsets");
  if (access.minLevel !== undefined) w.refuse("WGSL cannot clamp the level of a sample");
  switch (op) {
    case Op.ImageFetch:
    case Op.ImageRead:
    case Op.ImageWrite:
      return texelCode(w, access);
    case Op.ImageQuerySize:
    case Op.ImageQuerySizeLod: {
      const parts = [call("textureDimensions", [access.texture, ...args.slice(1).map((level) => use(w, level))])];
      if (access.image.isArrayed) parts.push(call("textureNumLayers", [access.texture]));
      return resultAs(w, parts.length > 1 ? call("vec3u", parts) : parts[0], false, type);
    }
    case Op.ImageQueryLevels:
    case Op.ImageQuerySamples:
      return resultAs(
        w,
        call(op === Op.ImageQueryLevels ? "textureNumLevels" : "textureNumSamples", [access.texture]),
        false,
        type,
      );
    default:
      return op <= Op.ImageDrefGather ? sampleCode(w, access) : w.lacks(op);
  }
}

/** Marks an expression that takes a derivative. */
export function derivative(w: WgslWriter, code: Expression): Expression {
  if (w.entry.model !== ExecutionModel.Fragment) w.refuse("WGSL has derivatives only in fragment shaders");
  w.usesDerivatives = true;
  return varying(code, Region.Neighbours);
}

/** WGSL gives a depth as a scalar, and anything else as four components. */
function asTexel(code: Expression, isDepth: boolean, type: Type): Expression {
  const count = widthOf(type);
  if (isDepth)
    return count === 1
      ? code
      : call(`vec${count}f`, [code, ...["0.0", "0.0", "1.0"].slice(0, count - 1).map((text) => literal(text))]);
  return count === 4 ? code : swizzle(code, range(count));
}

function texelCode(w: WgslWriter, access: Access): Expression {
  const { each, image, offset } = access;
  const { op, args } = each;
  const [plain, layer] = splitCoordinates(
    w,
    offset ? useAs(w, args[1], true) : use(w, args[1]),
    args[1].type,
    image.width,
  );
  const operands = [access.texture, offset ? binary(plain, "+", useAs(w, offset, true)) : plain];
  if (access.image.isArrayed) operands.push(layer);
  const level = access.level ?? access.sample;
  if (op === Op.ImageFetch) operands.push(level ? use(w, level) : literal(0));
  else if (level !== undefined) w.refuse("WGSL cannot choose the level of an image");
  else operands[0] = varying(operands[0], Region.Shared);
  if (op !== Op.ImageWrite) return asTexel(call("textureLoad", operands), access.isDepth, each.type);
  const missing = range(4 - widthOf(args[2].type)).map(() => literal(0));
  const texel = use(w, args[2]);
  return call("textureStore", [
    ...operands,
    missing.length > 0 ? call(vectorName(w.typeName(image.scalar), 4), [texel, ...missing]) : texel,
  ]);
}

function sampleCode(w: WgslWriter, access: Access): Expression {
  const { each, image, isDepth, compares, gathers, isProjective, offset } = access;
  const { args, type } = each;
  const sampler = access.sampler as Half;
  if (compares !== (sampler.type === "sampler_comparison"))
    w.refuse("in WGSL one sampler cannot both compare and filter");
  if (w.typeName(scalarOf(args[1].type)) !== "f32") w.refuse("WGSL's texture coordinates are 32-bit floats");

  const [plain, last] = splitCoordinates(w, use(w, args[1]), args[1].type, image.width);
  const projected = (code: Expression): Expression => (isProjective ? binary(code, "/", last) : code);
  const operands = [access.texture, named(sampler.name()), projected(plain)];
  if (access.image.isArrayed) operands.push(call("i32", [call("round", [last])]));
  if (!gathers && scalarOf(type).op === Op.TypeInt) return nearestTexel(w, access, operands);
  if (compares) operands.push(projected(use(w, args[2])));
  else if (gathers && !isDepth)
    operands.unshift(literal(integerOf(args[2]) ?? w.refuse("WGSL can only gather a constant component")));

  const [form, more] = levelOf(w, access);
  if (offset !== undefined && !numbersOf(offset)?.every((each) => each >= -8 && each <= 7))
    w.refuse("in WGSL a texel offset must be a constant from -8 to 7");
  if (image.dim === Dim._1D && (offset !== undefined || form === "Bias" || form === "Grad"))
    w.refuse("WGSL cannot sample a 1D texture with an offset, a bias or gradients");
  const name = `texture${gathers ? "Gather" : "Sample"}${compares ? "Compare" : ""}${form}`;
  const code = call(name, [...operands, ...more, ...(offset ? [useAs(w, offset, true)] : [])]);
  return asTexel(!gathers && (form === "" || form === "Bias") ? derivative(w, code) : code, isDepth && !gathers, type);
}

/** The end of the function's name, and the operands that go with it. */
function levelOf(
  w: WgslWriter,
  { bias, level, gradients, isDepth, compares, gathers }: Access,
): [string, Expression[]] {
  const form = bias ? "Bias" : level ? "Level" : gradients.length > 0 ? "Grad" : "";
  const given = bias ? [bias] : level ? [level] : gradients;
  if (form === "") return [form, []];
  if (gathers) w.refuse("WGSL can only gather from level 0");
  if (!isDepth) return [form, given.map((operand) => use(w, operand))];
  if (form === "Level" && !compares) return [form, [call("i32", [call("round", [use(w, given[0])])])]];
  if (!given.every(isZero)) {
    if (form === "Level") w.refuse("WGSL cannot compare with a depth texture at a level other than 0");
    const lacked = form === "Bias" ? "a bias, so it is ignored" : "gradients, so this reads level 0";
    w.warn(`WGSL cannot sample a depth texture with ${lacked}`, SINGLE_LEVEL);
  }
  return form === "Bias" ? ["", []] : ["Level", compares ? [] : [literal(0)]];
}

/** Integers are never filtered, and WGSL does not sample them. A gather finds the texel, and wraps as the sampler says. */
function nearestTexel(w: WgslWriter, { image, level, offset }: Access, operands: readonly Expression[]): Expression {
  if (image.dim !== Dim._2D || (level !== undefined && !isZero(level))) {
    w.refuse("WGSL can sample integers only from level 0 of a 2D texture", "read it with 'texelFetch' or 'Load'");
  }
  if (level === undefined) w.warn("WGSL can sample integers only from level 0, so this reads that", SINGLE_LEVEL);
  const scalar = w.typeName(image.scalar);
  const texel = vectorName(scalar, 4);
  const [texture, parameter, layer] = image.isArrayed ? ["2d_array", ", layer: i32", ", layer"] : ["2d", "", ""];
  const components = range(4).map((i) => `    textureGather(${i}, t, s, corner${layer}).w,\n`);
  const rest = `(t: texture_${texture}<${scalar}>, s: sampler, at: vec2f${parameter}, offset: vec2i) -> ${texel} {
  let size = vec2f(textureDimensions(t));
  let corner = (floor(at * size) + vec2f(offset) + 1.0) / size;
  return ${texel}(\n${components.join("")}  );
}`;
  return w.callShared("nearest_texel", rest, [...operands, offset ? useAs(w, offset, true) : call("vec2i", [])]);
}
