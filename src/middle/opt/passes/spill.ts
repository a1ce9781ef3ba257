// Carries values through variables where a change of control flow would leave a use without its definition.
// Promoting the variables later makes the phis that are needed.

import { Op } from "../../../spirv/generated/enums.ts";
import { type Factory, store } from "../../ir/factory.ts";
import type { Block, Func, Instruction } from "../../ir/module.ts";
import { isAccessChain, isOpaque } from "../../ir/types.ts";

/** Whether a value of the first block may not be used directly in the second. */
type Separation = (definer: Block, user: Block) => boolean;

export function spill(func: Func, factory: Factory, areApart: Separation): void {
  const homes = new Map<Instruction, Instruction>();

  /** Pointers and handles cannot be stored, so they are worked out again. */
  const fetch = (value: Instruction, user: Block, code: Instruction[]): Instruction => {
    if (value.block === undefined || !areApart(value.block, user)) return value;
    let fetched: Instruction;
    if (isAccessChain(value) || (isOpaque(value.type) && value.op !== Op.Phi && value.op !== Op.FunctionCall)) {
      fetched = factory.copy(value);
      fetched.args = value.args.map((arg) => fetch(arg, user, code));
    } else {
      const home = homes.get(value) ?? factory.variable(value.type);
      homes.set(value, home);
      fetched = factory.value(Op.Load, value.type, [home]);
    }
    code.push(fetched);
    return fetched;
  };
  const mend = ({ args }: Instruction, user: Block, code: Instruction[]): void => {
    for (let i = 0; i < args.length; i++) args[i] = fetch(args[i], user, code);
  };

  for (const block of func.blocks) {
    const code: Instruction[] = [];
    for (const each of block.body) {
      mend(each, block, code);
      code.push(each);
    }
    mend(block.exit, block, code);
    block.body = code;
  }
  for (const { phis } of func.blocks) {
    for (const phi of phis) phi.args = phi.args.map((arg, i) => fetch(arg, phi.blocks[i], phi.blocks[i].body));
  }
  if (homes.size > 0) storeAtDefinitions(func, homes);
}

function storeAtDefinitions(func: Func, homes: ReadonlyMap<Instruction, Instruction>): void {
  for (const block of func.blocks) {
    const code: Instruction[] = [];
    for (const each of block.phis.concat(block.body)) {
      if (each.op !== Op.Phi) code.push(each);
      const home = homes.get(each);
      if (home !== undefined) code.push(store(home, each));
    }
    for (const each of code) each.block = block;
    block.body = code;
  }
  for (const home of homes.values()) func.variables.push(home);
}
