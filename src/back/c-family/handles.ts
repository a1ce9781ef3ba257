// Follows textures and samplers back to their variables and parameters.

import { EMPTY, type Instruction, type Type } from "../../middle/ir/module.ts";
import {
  bitsIn,
  elementOf,
  integerOf,
  isAccessChain,
  isPointer,
  pointeeOf,
  scalarOf,
  storageOf,
  widthOf,
} from "../../middle/ir/types.ts";
import { Dim, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { type Image, type ImageAccess, imageOf, splitCoordinates } from "../structure/images.ts";
import { holdsHandle, isPath, Mark } from "../structure/survey.ts";
import { binary, type Expression, indexed, literal, named, range, swizzle } from "../structure/tree.ts";
import { use, useAs } from "../structure/values.ts";
import { numberLiteral } from "./constants.ts";
import type { CWriter } from "./writer.ts";

export interface HandlePath {
  /** A global variable, or a parameter. */
  readonly root: Instruction;
  /** One for each dimension, if that is an array. */
  readonly indices: readonly Expression[];
  /** The sampler, if it was put together with this texture by the code. */
  readonly sampler: HandlePath | undefined;
}

export function handlePathOf(w: CWriter, value: Instruction): HandlePath {
  const { op, args } = value;
  const isGlobal = op === Op.Variable && storageOf(value.type) === StorageClass.UniformConstant;
  if (isGlobal || op === Op.FunctionParameter) return { root: value, indices: EMPTY, sampler: undefined };
  if (!isPath(value) || !holdsHandle(args[0].type))
    w.refuse(`${w.language} cannot keep a texture or sampler in a variable or a struct, or choose one with '?:'`);
  const path = handlePathOf(w, args[0]);
  const { root, indices } = path;
  if (op === Op.SampledImage) return { root, indices, sampler: handlePathOf(w, args[1]) };
  if (op === Op.CompositeExtract)
    return { root, indices: [...indices, ...value.literals.map(literal)], sampler: undefined };
  if (!isAccessChain(value)) return path;
  const more = args.slice(1).map((index) => {
    const fixed = integerOf(index);
    return fixed === undefined ? w.resourceIndex(use(w, index)) : literal(fixed);
  });
  return { root, indices: [...indices, ...more], sampler: undefined };
}

/** The element of the array with that name. */
export function elementNamed(name: string, { indices }: HandlePath): Expression {
  return indices.reduce(indexed, named(name));
}

/** The image, sampler or combined sampler of a variable or a parameter, without any array. */
export function handleTypeOf({ type }: Instruction): Type {
  return elementOf(isPointer(type) ? pointeeOf(type) : type);
}

/** Whether a texture holds depths, or a sampler compares. */
export function comparesDepths(w: CWriter, root: Instruction): boolean {
  const type = handleTypeOf(root);
  return w.survey.has(root, Mark.Compared) || (type.op === Op.TypeSampledImage && imageOf(type).isDepth);
}

/** The names of a texture and of a sampler, in a target that keeps them apart. */
export interface Halves {
  readonly texture: string;
  readonly sampler: string;
}

/** 2 for a combined sampler, unless its texture is of a kind that is never sampled, and otherwise 1. */
export function halfCount(handle: Instruction): number {
  const type = handleTypeOf(handle);
  return type.op === Op.TypeSampledImage && imageOf(type).dim !== Dim.Buffer && !imageOf(type).isMultisampled ? 2 : 1;
}

/** The texture and the sampler that an instruction takes, in such a target. */
export function halvesOf(
  w: CWriter,
  declared: ReadonlyMap<Instruction, Halves>,
  handle: Instruction,
): [texture: Expression, sampler: Expression] {
  const path = handlePathOf(w, handle);
  const { sampler = path } = path;
  const [first, second] = [path, sampler].map(({ root }) => declared.get(root) as Halves);
  return [elementNamed(first.texture, path), elementNamed(second.sampler, sampler)];
}

export interface Coordinates {
  /** Divided already, if the access is projective. */
  readonly position: Expression;
  readonly layer: Expression | undefined;
  /** What a depth is compared with. */
  readonly reference: Expression | undefined;
}

/** Takes the coordinates of a sample or a gather apart. */
export function coordinatesOf(w: CWriter, { each, image, compares, isProjective }: ImageAccess): Coordinates {
  const [, given, depth] = each.args;
  if (bitsIn(scalarOf(given.type)) !== 32) w.refuse(`${w.language}'s texture coordinates are 32-bit floats`);
  const [plain, last] = splitCoordinates(w, use(w, given), given.type, image.width);
  const projected = (value: Expression): Expression => (isProjective ? binary(value, "/", last) : value);
  const reference = compares ? projected(use(w, depth)) : undefined;
  return { position: projected(plain), layer: image.isArrayed ? last : undefined, reference };
}

/** The first `width` components of an operand that may have more. */
export function leading(w: CWriter, operand: Instruction, width: number, signed = true): Expression {
  const value = useAs(w, operand, signed);
  return widthOf(operand.type) === width ? value : swizzle(value, range(width));
}

/** A texel of four components of the image's scalar, as the type that the instruction gives. */
export function texelAs(w: CWriter, texel: Expression, scalar: Type, type: Type): Expression {
  const part = widthOf(type) === 4 ? texel : swizzle(texel, range(widthOf(type)));
  return scalarOf(type) === scalar ? part : w.convert(type, part);
}

/** A value that is to be written, as a texel of that many components of the image's scalar. */
export function asTexel(w: CWriter, value: Instruction, scalar: Type, width: number): Expression {
  const given = widthOf(value.type);
  const whole = scalarOf(value.type) === scalar ? use(w, value) : w.convert(w.vectorOf(scalar, given), use(w, value));
  if (given >= width) return given === width ? whole : swizzle(whole, range(width));
  return w.construct(w.vectorOf(scalar, width), [
    whole,
    ...range(width - given).map(() => numberLiteral(w, scalar, 0)),
  ]);
}

/** One of the four offsets of a gather. */
export function offsetAt(w: CWriter, offsets: Instruction, index: number): Expression {
  return offsets.op === Op.ConstantComposite ? useAs(w, offsets.args[index], true) : indexed(use(w, offsets), index);
}

/** How many integers name a texel. The third of a cube counts both faces and layers. */
export function integerWidth({ dim, width, isArrayed }: Image): number {
  return dim === Dim.Cube || !isArrayed ? width : width + 1;
}

/** Indexed by `ImageFormat`: GLSL's names. */
const FORMATS = `- rgba32f rgba16f r32f rgba8 rgba8_snorm rg32f rg16f r11f_g11f_b10f r16f rgba16 rgb10_a2 rg16 rg8 r16 r8
rgba16_snorm rg16_snorm rg8_snorm r16_snorm r8_snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i r16i r8i rgba32ui rgba16ui
rgba8ui r32ui rgb10_a2ui rg32ui rg16ui rg8ui r16ui r8ui r64ui r64i`;

/** Undefined if the format is left to the host. */
export function formatOf({ format }: Image): string | undefined {
  return format === 0 ? undefined : FORMATS.split(/\s/)[format];
}
