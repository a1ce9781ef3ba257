// Sampling, gathering, loading and storing texels, and asking for sizes.

import type { Instruction, Type } from "../../../middle/ir/module.ts";
import { integerOf, scalarOf } from "../../../middle/ir/types.ts";
import { Dim, ExecutionModel, ImageOperands, Op } from "../../../spirv/generated/enums.ts";
import { isZero, numbersOf } from "../declare/constants.ts";
import { typeName, vectorName, widthOf } from "../declare/types.ts";
import { lacking } from "../lacking.ts";
import { isComparison } from "../prepare/survey.ts";
import { atom, binary, type Code, call, range, swizzle } from "../syntax.ts";
import type { Writer } from "../writer.ts";
import { type Half, handleOf } from "./handles.ts";
import { Region } from "./places.ts";
import { repeatable, resultAs, use, useAs } from "./values.ts";

interface Access {
  readonly each: Instruction;
  readonly image: Type;
  readonly texture: Code;
  readonly sampler: Half | undefined;
  readonly isDepth: boolean;
  /** How many coordinates there are, without the layer. */
  readonly width: number;
  readonly isArrayed: boolean;
  /** The operands of each bit of `ImageOperands` that is set. */
  readonly extras: ReadonlyMap<ImageOperands, readonly Instruction[]>;
}

const SINGLE_LEVEL = "that makes no difference to a texture without mipmaps";

export function imageCode(w: Writer, each: Instruction): Code {
  const { op, args, type } = each;
  const [{ texture: half, sampler }] = handleOf(w, args[0]);
  const image = args[0].type.op === Op.TypeSampledImage ? args[0].type.args[0] : args[0].type;
  const [dim, , arrayed] = image.literals;
  const hasThird = isComparison(each) || op === Op.ImageGather || op === Op.ImageWrite;
  const access: Access = {
    each,
    image,
    texture: atom((half as Half).name()),
    sampler,
    isDepth: (half as Half).type.includes("depth"),
    width: Math.min(dim + 1, 3),
    isArrayed: arrayed === 1,
    extras: extrasOf(w, each, hasThird ? 3 : 2),
  };
  w.isConstant = false;
  switch (op) {
    case Op.ImageFetch:
    case Op.ImageRead:
    case Op.ImageWrite:
      return texelCode(w, access);
    case Op.ImageQuerySize:
    case Op.ImageQuerySizeLod: {
      const parts = [call("textureDimensions", [access.texture, ...args.slice(1).map((level) => use(w, level))])];
      if (access.isArrayed) parts.push(call("textureNumLayers", [access.texture]));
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
      return op <= Op.ImageDrefGather ? sampleCode(w, access) : lacking(w, op);
  }
}

export function noteDerivative(w: Writer): void {
  if (w.entry.model !== ExecutionModel.Fragment) w.refuse("WGSL has derivatives only in fragment shaders");
  w.usesDerivatives = true;
  w.reads |= Region.Neighbours;
}

function extrasOf(w: Writer, { args, literals: [mask = 0] }: Instruction, first: number): Access["extras"] {
  if (mask & (ImageOperands.ConstOffsets | ImageOperands.Offsets)) w.refuse("WGSL cannot gather with four offsets");
  if (mask & ImageOperands.MinLod) w.refuse("WGSL cannot clamp the level of a sample");
  const extras = new Map<ImageOperands, Instruction[]>();
  for (let bit = 1, next = first; bit <= ImageOperands.Sample; bit *= 2) {
    const count = mask & bit ? (bit === ImageOperands.Grad ? 2 : 1) : 0;
    if (count > 0)
      extras.set(bit === ImageOperands.Offset ? ImageOperands.ConstOffset : bit, args.slice(next, next + count));
    next += count;
  }
  return extras;
}

/** The coordinates proper, and the component after them if there is one. */
function splitCoordinates(w: Writer, { each, width }: Access, given: Code): [Code, Code] {
  if (widthOf(each.args[1].type) === width) return [given, given];
  const all = repeatable(w, given);
  return [swizzle(all, range(width)), swizzle(all, [width])];
}

/** WGSL gives a depth as a scalar, and anything else as four components. */
function asTexel(code: Code, isDepth: boolean, type: Type): Code {
  const count = widthOf(type);
  if (isDepth)
    return count === 1
      ? code
      : call(`vec${count}f`, [code, ...["0.0", "0.0", "1.0"].slice(0, count - 1).map((text) => atom(text))]);
  return count === 4 ? code : swizzle(code, range(count));
}

function texelCode(w: Writer, access: Access): Code {
  const { each, extras, image } = access;
  const { op, args } = each;
  const [offset] = extras.get(ImageOperands.ConstOffset) ?? [];
  const [plain, layer] = splitCoordinates(w, access, offset ? useAs(w, args[1], true) : use(w, args[1]));
  const operands = [access.texture, offset ? binary(plain, "+", useAs(w, offset, true)) : plain];
  if (access.isArrayed) operands.push(layer);
  const [level] = extras.get(ImageOperands.Lod) ?? extras.get(ImageOperands.Sample) ?? [];
  if (op === Op.ImageFetch) operands.push(level ? use(w, level) : atom("0"));
  else if (level !== undefined) w.refuse("WGSL cannot choose the level of an image");
  else w.reads |= Region.Shared;
  if (op !== Op.ImageWrite) return asTexel(call("textureLoad", operands), access.isDepth, each.type);
  const missing = range(4 - widthOf(args[2].type)).map(() => atom("0"));
  const texel = use(w, args[2]);
  return call("textureStore", [
    ...operands,
    missing.length > 0 ? call(vectorName(typeName(w, image.args[0]), 4), [texel, ...missing]) : texel,
  ]);
}

function sampleCode(w: Writer, access: Access): Code {
  const { each, extras, image, isDepth } = access;
  const { op, args, type } = each;
  const sampler = access.sampler as Half;
  const compares = isComparison(each);
  const gathers = op >= Op.ImageGather;
  if (compares !== (sampler.type === "sampler_comparison"))
    w.refuse("in WGSL one sampler cannot both compare and filter");
  if (typeName(w, scalarOf(args[1].type)) !== "f32") w.refuse("WGSL's texture coordinates are 32-bit floats");

  const isProjective = !gathers && op >= Op.ImageSampleProjImplicitLod;
  const [plain, last] = splitCoordinates(w, access, use(w, args[1]));
  const projected = (code: Code): Code => (isProjective ? binary(code, "/", last) : code);
  const operands = [access.texture, atom(sampler.name()), projected(plain)];
  if (access.isArrayed) operands.push(call("i32", [call("round", [last])]));
  if (!gathers && scalarOf(type).op === Op.TypeInt) return nearestTexel(w, access, operands);
  if (compares) operands.push(projected(use(w, args[2])));
  else if (gathers && !isDepth)
    operands.unshift(atom(`${integerOf(args[2]) ?? w.refuse("WGSL can only gather a constant component")}`));

  const [form, more] = levelOf(w, access, compares, gathers);
  const [offset] = extras.get(ImageOperands.ConstOffset) ?? [];
  if (offset !== undefined && !numbersOf(offset)?.every((each) => each >= -8 && each <= 7))
    w.refuse("in WGSL a texel offset must be a constant from -8 to 7");
  if (image.literals[0] === Dim._1D && (offset !== undefined || form === "Bias" || form === "Grad"))
    w.refuse("WGSL cannot sample a 1D texture with an offset, a bias or gradients");
  if (!gathers && (form === "" || form === "Bias")) noteDerivative(w);
  const name = `texture${gathers ? "Gather" : "Sample"}${compares ? "Compare" : ""}${form}`;
  return asTexel(
    call(name, [...operands, ...more, ...(offset ? [useAs(w, offset, true)] : [])]),
    isDepth && !gathers,
    type,
  );
}

/** The end of the function's name, and the operands that go with it. */
function levelOf(w: Writer, { extras, isDepth }: Access, compares: boolean, gathers: boolean): [string, Code[]] {
  const form = extras.has(ImageOperands.Bias)
    ? "Bias"
    : extras.has(ImageOperands.Lod)
      ? "Level"
      : extras.has(ImageOperands.Grad)
        ? "Grad"
        : "";
  const given = extras.get(ImageOperands.Bias) ?? extras.get(ImageOperands.Lod) ?? extras.get(ImageOperands.Grad) ?? [];
  if (form === "") return [form, []];
  if (gathers) w.refuse("WGSL can only gather from level 0");
  if (!isDepth) return [form, given.map((operand) => use(w, operand))];
  if (form === "Level" && !compares) return [form, [call("i32", [call("round", [use(w, given[0])])])]];
  if (!given.every(isZero)) {
    if (form === "Level") w.refuse("WGSL cannot compare with a depth texture at a level other than 0");
    const lacked = form === "Bias" ? "a bias, so it is ignored" : "gradients, so this reads level 0";
    w.warn(`WGSL cannot sample a depth texture with ${lacked}`, SINGLE_LEVEL);
  }
  return form === "Bias" ? ["", []] : ["Level", compares ? [] : [atom("0")]];
}

/** Integers are never filtered, and WGSL does not sample them. A gather finds the texel, and wraps as the sampler says. */
function nearestTexel(w: Writer, { image, extras, isArrayed }: Access, operands: readonly Code[]): Code {
  const [level] = extras.get(ImageOperands.Lod) ?? [];
  if (image.literals[0] !== Dim._2D || (level !== undefined && !isZero(level))) {
    w.refuse("WGSL can sample integers only from level 0 of a 2D texture", "read it with 'texelFetch' or 'Load'");
  }
  if (level === undefined) w.warn("WGSL can sample integers only from level 0, so this reads that", SINGLE_LEVEL);
  const [offset] = extras.get(ImageOperands.ConstOffset) ?? [];
  const scalar = typeName(w, image.args[0]);
  const texel = vectorName(scalar, 4);
  const [texture, parameter, layer] = isArrayed ? ["2d_array", ", layer: i32", ", layer"] : ["2d", "", ""];
  const components = range(4).map((i) => `    textureGather(${i}, t, s, corner${layer}).w,\n`);
  const rest = `(t: texture_${texture}<${scalar}>, s: sampler, at: vec2f${parameter}, offset: vec2i) -> ${texel} {
  let size = vec2f(textureDimensions(t));
  let corner = (floor(at * size) + vec2f(offset) + 1.0) / size;
  return ${texel}(\n${components.join("")}  );
}`;
  return call(w.share("fn", "nearest_texel", rest), [...operands, offset ? useAs(w, offset, true) : atom("vec2i()")]);
}
