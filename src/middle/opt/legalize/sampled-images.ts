// A texture and a sampler must be combined in the block that uses them. Inlining and promoting may have parted the two.

import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { decorate, isDecorated } from "../../ir/annotations.ts";
import { type Func, forEachButArithmetic, type Instruction, NONE, type Type } from "../../ir/module.ts";
import type { Context } from "../analysis/context.ts";

export function recombineSampledImages(func: Func, { factory }: Context): boolean {
  /** Those that have been given a combination of their own, which must come before them. */
  const users = new Set<Instruction>();
  forEachButArithmetic(func, (each, block) => {
    const { op, args } = each;
    if (op === Op.Phi || args.length === 0) return;
    const image = args[0];
    if (image.op === Op.SampledImage && image.block !== block && each !== block.exit) {
      args[0] = factory.copy(image);
      args[0].block = block;
      users.add(each);
    } else if (op === Op.SampledImage && formatOf(image.type) !== formatOf(each.type.args[0])) {
      each.type = factory.global(Op.TypeSampledImage, NONE, [image.type]);
    }
    // What counts is the mark on the very operand that is sampled.
    if ((op === Op.SampledImage || op === Op.Image) && args.some(isNonUniform)) decorate(each, Decoration.NonUniform);
  });
  if (users.size === 0) return false;
  for (const block of func.blocks)
    block.body = block.body.flatMap((each) => (users.has(each) ? [each.args[0], each] : each));
  return true;
}

function isNonUniform(value: Instruction): boolean {
  return isDecorated(value, Decoration.NonUniform);
}

/** HLSL may have passed the image on as one of another format. */
function formatOf({ literals }: Type): number {
  return literals[5];
}
