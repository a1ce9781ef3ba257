// A block goes by the name of its type. But HLSL's buffers of one kind share a type, which is named for the first.

import { isDecorated, nameOf } from "../../middle/ir/annotations.ts";
import { type Instruction, type IrModule, WHOLE } from "../../middle/ir/module.ts";
import { elementOf, pointeeOf } from "../../middle/ir/types.ts";
import { Decoration, Op } from "../../spirv/generated/enums.ts";

/** Takes the name from such a type, so that each buffer goes by its own. */
export function unnameSharedBlocks({ globals }: IrModule): void {
  const seen = new Set<Instruction>();
  for (const variable of globals) {
    if (variable.op !== Op.Variable || !isDecorated(variable, Decoration.Binding) || !nameOf(variable)) continue;
    const block = elementOf(pointeeOf(variable.type));
    if (seen.has(block)) block.names = block.names.filter(({ member }) => member !== WHOLE);
    seen.add(block);
  }
}
