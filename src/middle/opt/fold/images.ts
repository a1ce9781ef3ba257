// Turns a texel offset that has become constant into the constant kind, which is all that Vulkan allows in sampling.

import { ImageOperands, Op } from "../../../spirv/generated/enums.ts";
import type { Instruction } from "../../ir/module.ts";
import { isConstant } from "../../ir/types.ts";

const GATHERS: readonly Op[] = [Op.ImageGather, Op.ImageDrefGather, Op.ImageSparseGather, Op.ImageSparseDrefGather];

export function isSampling({ op }: Instruction): boolean {
  return (
    (op >= Op.ImageSampleImplicitLod && op <= Op.ImageDrefGather) ||
    (op >= Op.ImageSparseSampleImplicitLod && op <= Op.ImageSparseDrefGather)
  );
}

/** The operand of a sampling instruction that is an offset of the variable kind. */
function variableOffsetOf({ args, literals, layout }: Instruction): Instruction | undefined {
  const mask = literals.length > 0 ? literals[0] : 0;
  if ((mask & ImageOperands.Offset) === 0) return undefined;
  const count = (bit: ImageOperands, operands: number): number => (mask & bit ? operands : 0);
  return args[layout[0] + count(ImageOperands.Bias, 1) + count(ImageOperands.Lod, 1) + count(ImageOperands.Grad, 2)];
}

export function needsConstantOffset(each: Instruction): boolean {
  return isSampling(each) && !GATHERS.includes(each.op) && variableOffsetOf(each) !== undefined;
}

export function fixOffset(sample: Instruction): Instruction | undefined {
  const offset = variableOffsetOf(sample);
  if (offset === undefined || !isConstant(offset)) return undefined;
  sample.literals = [(sample.literals[0] & ~ImageOperands.Offset) | ImageOperands.ConstOffset];
  return sample;
}
