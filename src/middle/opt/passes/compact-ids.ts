// Numbers the ids from 1, in the order of their definitions, without gaps.

import { forEachInstruction, type Instruction, type IrModule } from "../../ir/module.ts";

export function compactIds(module: IrModule): void {
  let next = 1;
  const renumber = (each: Instruction): void => {
    if (each.id !== 0) each.id = next++;
  };
  for (const section of [module.preamble, module.debug, module.globals]) section.forEach(renumber);
  for (const func of module.functions) {
    [func.definition, ...func.parameters, ...func.variables].forEach(renumber);
    for (const block of func.blocks) block.id = next++;
    forEachInstruction(func, renumber);
  }
  module.trailer.forEach(renumber);
  module.bound = next;
}
