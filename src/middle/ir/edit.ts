// Removes and replaces instructions. There are no lists of users: a pass marks what it retires, and sweeps once.

import { Op } from "../../spirv/generated/enums.ts";
import { type Block, EMPTY, type Func, type Instruction } from "./module.ts";

/** What the value has become, through any number of replacements. */
export function resolve(value: Instruction): Instruction {
  let last = value;
  while (last.replacement !== undefined) last = last.replacement;
  for (let each = value; each.replacement !== undefined && each.replacement !== last; ) {
    const next = each.replacement;
    each.replacement = last;
    each = next;
  }
  return last;
}

/** Retires an instruction that nothing uses. */
export function remove(retired: Instruction): void {
  retired.op = Op.Nop;
}

/** Makes it another operation with the same result, so that its users need no change. */
export function rewrite(target: Instruction, op: Op, args: Instruction[], literals: readonly number[] = EMPTY): void {
  target.op = op;
  target.args = args;
  target.literals = literals;
  target.layout = EMPTY;
}

/** Takes out all that was removed or given a `replacement`, and points the users at the replacements. */
export function applyEdits(func: Func): void {
  sweep(func.variables, undefined);
  const { blocks } = func;
  for (const block of blocks) {
    if (block.phis.length > 0) sweep(block.phis, block);
    sweep(block.body, block);
    const { args } = block.exit;
    for (let j = 0; j < args.length; j++) args[j] = resolve(args[j]);
  }
}

function sweep(instructions: Instruction[], block: Block | undefined): void {
  let kept = 0;
  const count = instructions.length;
  for (let i = 0; i < count; i++) {
    const each = instructions[i];
    if (each.op === Op.Nop || each.replacement !== undefined) continue;
    const { args } = each;
    for (let j = args.length - 1; j >= 0; j--) if (args[j].replacement !== undefined) args[j] = resolve(args[j]);
    each.block = block;
    instructions[kept++] = each;
  }
  if (kept < count) instructions.length = kept;
}
