// A texture and a sampler must be combined in the block that uses them. Inlining and promoting may have parted the two.

import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { decorate, isDecorated } from "../../ir/annotations.ts";
import { type Func, type Instruction, NONE, type Type } from "../../ir/module.ts";
import type { Context } from "../analysis/context.ts";

export function recombineSampledImages({ blocks }: Func, { factory }: Context): boolean {
  let hasChanged = false;
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i];
    const { body } = block;
    /** The new body, once it differs. */
    let code: Instruction[] | undefined;
    for (let j = 0; j < body.length; j++) {
      const each = body[j];
      const { op, args } = each;
      const image = op >= Op.SNegate && op <= Op.BitCount ? undefined : args[0];
      if (image?.op === Op.SampledImage && image.block !== block) {
        args[0] = factory.copy(image);
        args[0].block = block;
        code ??= body.slice(0, j);
        code.push(args[0]);
      } else if (op === Op.SampledImage && formatOf(args[0].type) !== formatOf(each.type.args[0])) {
        each.type = factory.global(Op.TypeSampledImage, NONE, [args[0].type]);
      }
      // What counts is the mark on the very operand that is sampled.
      if ((op === Op.SampledImage || op === Op.Image) && args.some(isNonUniform)) decorate(each, Decoration.NonUniform);
      code?.push(each);
    }
    if (code === undefined) continue;
    block.body = code;
    hasChanged = true;
  }
  return hasChanged;
}

function isNonUniform(value: Instruction): boolean {
  return isDecorated(value, Decoration.NonUniform);
}

/** HLSL may have passed the image on as one of another format. */
function formatOf({ literals }: Type): number {
  return literals[5];
}
