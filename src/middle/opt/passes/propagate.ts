// Simplifies each instruction in turn, and takes the branches whose conditions are known.
// Both happen in one walk, so that a phi ignores the edges that have just died, and constants flow on through it.

import { Op } from "../../../spirv/generated/enums.ts";
import { endsPlainly, jump, latchOf } from "../../ir/branches.ts";
import { applyEdits, remove, resolve, resolveArgs } from "../../ir/edit.ts";
import { areEqual, branchTo } from "../../ir/factory.ts";
import { analyzeFlow, isAvailableAt } from "../../ir/flow.ts";
import { type Block, EMPTY, type Func, type Instruction } from "../../ir/module.ts";
import { booleanOf, isConstant } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { Nature } from "../analysis/memory.ts";
import { simplify } from "../fold/index.ts";

export function propagate(func: Func, context: Context): boolean {
  const { blocks } = func;
  /** For each block, the earlier blocks that still lead to it. */
  const entries = blocks.map((): Block[] => []);
  let hasChanged = false;
  let hasPruned = false;
  for (const block of blocks) {
    if (block.index > 0 && entries[block.index].length === 0) continue;
    hasChanged = simplifyPhis(block, entries[block.index]) || hasChanged;
    for (const each of block.body) {
      resolveArgs(each);
      const simpler = simplify(each, context);
      if (simpler !== undefined && simpler !== each) each.replacement = simpler;
      if (each.op === Op.Store && isIdleStore(each, context)) remove(each);
      hasChanged ||= simpler !== undefined || each.op === Op.Nop;
    }
    resolveArgs(block.exit);
    hasPruned = foldExit(block) || hasPruned;
    for (const target of block.exit.blocks) entries[target.index].push(block);
  }
  // Now that the back edges are known, the phis of inner loops first.
  for (let i = blocks.length - 1; i > 0; i--) {
    if (blocks[i].continuing !== undefined) hasChanged = simplifyPhis(blocks[i], entries[i]) || hasChanged;
  }
  if (hasPruned) analyzeFlow(func, context.factory);
  if (hasChanged) applyEdits(func);
  return hasChanged || hasPruned;
}

/** Leaving the old content is one way of storing an undefined value. */
function isIdleStore({ args, literals }: Instruction, { memory }: Context): boolean {
  return args[1].op === Op.Undef && literals.length === 0 && memory.natureOf(args[0]) !== Nature.Volatile;
}

function simplifyPhis(block: Block, entries: readonly Block[]): boolean {
  if (block.phis.length === 0 || entries.length === 0) return false;
  const entering = new Set(entries);
  const isLive = block.predecessors.map(
    (from) => entering.has(from) || (from.index >= block.index && from.isReachable),
  );
  let hasChanged = false;
  for (const phi of block.phis) {
    if (phi.replacement !== undefined) continue;
    phi.replacement = soleValue(phi, block, isLive);
    hasChanged ||= phi.replacement !== undefined;
  }
  return hasChanged;
}

/** The one value that a phi can have. An undefined operand may be taken for that value, if it is there to be had. */
function soleValue(phi: Instruction, block: Block, isLive: readonly boolean[]): Instruction | undefined {
  let sole: Instruction | undefined;
  let unset: Instruction | undefined;
  for (let i = 0; i < phi.args.length; i++) {
    const value = resolve(phi.args[i]);
    if (!isLive[i] || value === phi || value === sole) continue;
    if (value.op === Op.Undef && value.block === undefined) unset = value;
    else if (sole === undefined) sole = value;
    else return undefined;
  }
  if (sole === undefined) return unset;
  return unset === undefined || isAvailableAt(sole, block) ? sole : undefined;
}

function foldExit(block: Block): boolean {
  const { exit, merge, loop } = block;
  if (exit.blocks.length < 2 || !isConstant(exit.args[0])) return false;
  // Were a loop within a continue construct never to end, the outer loop would lose its back edge.
  if (loop?.isInContinuing || (block.isInContinuing && block.continuing !== undefined)) return false;
  if (exit.op === Op.Switch) {
    exit.blocks = [chosenCase(exit)];
    exit.literals = EMPTY;
    return true;
  }
  const taken = exit.blocks[booleanOf(exit.args[0]) ? 0 : 1];
  // A loop must keep its back edge.
  const header = block.continuing === undefined ? loop : block;
  if (header !== undefined && latchOf(header) === block && taken !== header) return false;
  if (block.continuing !== undefined) block.exit = branchTo(taken);
  else if (merge === undefined || endsPlainly(block, merge)) jump(block, taken);
  return block.exit !== exit;
}

function chosenCase({ args: [selector], literals, blocks }: Instruction): Block {
  const width = literals.length / (blocks.length - 1);
  const wanted = selector.op === Op.Constant ? selector.literals : new Array<number>(width).fill(0);
  return blocks.find((_, i) => i > 0 && areEqual(literals.slice((i - 1) * width, i * width), wanted)) ?? blocks[0];
}
