// Numbers the ids from 1, in the order of their definitions, without gaps.

import type { Instruction, IrModule } from "../../ir/module.ts";

export function compactIds(module: IrModule): void {
  let next = renumber(module.globals, renumber(module.debug, renumber(module.preamble, 1)));
  for (const { definition, parameters, variables, blocks } of module.functions) {
    definition.id = next;
    next = renumber(variables, renumber(parameters, next + 1));
    for (let i = 0; i < blocks.length; i++) blocks[i].id = next++;
    for (let i = 0; i < blocks.length; i++) next = renumber(blocks[i].body, renumber(blocks[i].phis, next));
  }
  module.bound = renumber(module.trailer, next);
}

/** Gives the next free id. */
function renumber(instructions: readonly Instruction[], first: number): number {
  let next = first;
  for (let i = 0, count = instructions.length; i < count; i++) {
    const each = instructions[i];
    if (each.id !== 0) each.id = next++;
  }
  return next;
}
