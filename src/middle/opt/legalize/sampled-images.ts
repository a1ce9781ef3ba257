// A texture and a sampler must be combined in the block that uses them. Inlining and promoting may have parted the two.

import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { decorate, isDecorated } from "../../ir/annotations.ts";
import { type Func, type Instruction, NONE, type Type } from "../../ir/module.ts";
import type { Context } from "../analysis/context.ts";

export function recombineSampledImages(func: Func, { factory }: Context): boolean {
  let hasChanged = false;
  for (const block of func.blocks) {
    const code: Instruction[] = [];
    for (const each of block.body) {
      const [image] = each.args;
      if (each.op === Op.SampledImage && formatOf(image.type) !== formatOf(each.type.args[0])) {
        each.type = factory.global(Op.TypeSampledImage, NONE, [image.type]);
      }
      if (image?.op === Op.SampledImage && image.block !== block) {
        each.args[0] = factory.copy(image);
        each.args[0].block = block;
        code.push(each.args[0]);
        hasChanged = true;
      }
      // What counts is the mark on the very operand that is sampled.
      const isOfHandles = each.op === Op.SampledImage || each.op === Op.Image;
      if (isOfHandles && each.args.some((arg) => isDecorated(arg, Decoration.NonUniform)))
        decorate(each, Decoration.NonUniform);
      code.push(each);
    }
    block.body = code;
  }
  return hasChanged;
}

/** HLSL may have passed the image on as one of another format. */
function formatOf({ literals }: Type): number {
  return literals[5];
}
