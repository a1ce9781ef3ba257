// Numbers the ids from 1, in the order of their definitions, without gaps.

import type { Instruction, IrModule } from "../../ir/module.ts";

export function compactIds(module: IrModule): void {
  let next = renumber(module.globals, renumber(module.debug, renumber(module.preamble, 1)));
  for (const { definition, parameters, variables, blocks } of module.functions) {
    definition.id = next;
    next = renumber(variables, renumber(parameters, next + 1));
    for (const block of blocks) block.id = next++;
    for (const block of blocks) next = renumber(block.body, renumber(block.phis, next));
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
