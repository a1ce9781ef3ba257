// Reads the operands of an instruction that samples, gathers, loads or stores texels.

import type { Instruction, Type } from "../../middle/ir/module.ts";
import { widthOf } from "../../middle/ir/types.ts";
import { Dim, ImageOperands, Op } from "../../spirv/generated/enums.ts";
import { isComparison } from "./survey.ts";
import { type Expression, range, swizzle } from "./tree.ts";
import { repeatable } from "./values.ts";
import type { Writer } from "./writer.ts";

/** What an `OpTypeImage` says. */
export interface Image {
  readonly scalar: Type;
  readonly dim: Dim;
  /** How many coordinates there are, without the layer. */
  readonly width: number;
  readonly isDepth: boolean;
  readonly isArrayed: boolean;
  readonly isMultisampled: boolean;
  /** It is read and written without a sampler. */
  readonly isStorage: boolean;
  readonly format: number;
}

export interface ImageAccess {
  readonly each: Instruction;
  readonly image: Image;
  readonly compares: boolean;
  readonly gathers: boolean;
  readonly isProjective: boolean;
  readonly bias: Instruction | undefined;
  readonly level: Instruction | undefined;
  /** Empty, or the two. */
  readonly gradients: readonly Instruction[];
  readonly offset: Instruction | undefined;
  /** The four of a gather, as an array. */
  readonly offsets: Instruction | undefined;
  readonly sample: Instruction | undefined;
  readonly minLevel: Instruction | undefined;
}

/** Indexed by `Dim`. */
const WIDTHS = [1, 2, 3, 3, 2, 1, 2];

/** Of an image, or of the one in a combined sampler. */
export function imageOf(type: Type): Image {
  const { args, literals } = type.op === Op.TypeSampledImage ? type.args[0] : type;
  const [dim, depth, arrayed, multisampled, sampled, format] = literals;
  return {
    scalar: args[0],
    dim,
    width: WIDTHS[dim] ?? 2,
    isDepth: depth === 1,
    isArrayed: arrayed === 1,
    isMultisampled: multisampled === 1,
    isStorage: sampled === 2 && dim !== Dim.SubpassData,
    format,
  };
}

export function isImageOperation({ op }: Instruction): boolean {
  return op >= Op.ImageSampleImplicitLod && op <= Op.ImageQuerySamples;
}

export function accessOf(each: Instruction): ImageAccess {
  const { op, args, literals } = each;
  const mask = literals[0] ?? 0;
  const compares = isComparison(each);
  let next = compares || op === Op.ImageGather || op === Op.ImageWrite ? 3 : 2;
  const take = (bits: number): Instruction | undefined => (mask & bits ? args[next++] : undefined);
  return {
    each,
    image: imageOf(args[0].type),
    compares,
    gathers: op === Op.ImageGather || op === Op.ImageDrefGather,
    isProjective: op >= Op.ImageSampleProjImplicitLod && op <= Op.ImageSampleProjDrefExplicitLod,
    // These follow in the order of their bits.
    bias: take(ImageOperands.Bias),
    level: take(ImageOperands.Lod),
    gradients: mask & ImageOperands.Grad ? [args[next++], args[next++]] : [],
    offset: take(ImageOperands.ConstOffset | ImageOperands.Offset),
    offsets: take(ImageOperands.ConstOffsets) ?? (mask & ImageOperands.Offsets ? args.at(-1) : undefined),
    sample: take(ImageOperands.Sample),
    minLevel: take(ImageOperands.MinLod),
  };
}

/** The first `width` components of coordinates of that type, and the component after them if there is one. */
export function splitCoordinates(w: Writer, given: Expression, type: Type, width: number): [Expression, Expression] {
  if (widthOf(type) === width) return [given, given];
  const all = repeatable(w, given, type);
  return [swizzle(all, range(width)), swizzle(all, [width])];
}
