// Joins a block with the only block that it leads to, if nothing else leads there and no construct names it.

import { Op } from "../../../spirv/generated/enums.ts";
import { moveExit, renamePredecessors } from "../../ir/branches.ts";
import { applyEdits } from "../../ir/edit.ts";
import { analyzeFlow } from "../../ir/flow.ts";
import type { Block, Func } from "../../ir/module.ts";
import type { Context } from "../analysis/context.ts";

export function mergeBlocks(func: Func, { factory }: Context): boolean {
  const absorbers = new Map<Block, Block>();
  let hasReplaced = false;
  for (const block of func.blocks) {
    if (block.exit.op !== Op.Branch || !block.isReachable || absorbers.has(block)) continue;
    while (block.exit.op === Op.Branch && canAbsorb(block, block.exit.blocks[0])) {
      const next = block.exit.blocks[0];
      const { phis, body } = next;
      for (const phi of phis) phi.replacement = phi.args[0];
      hasReplaced ||= phis.length > 0;
      for (let j = 0; j < body.length; j++) block.body.push(body[j]);
      if (block.continuing === undefined) moveExit(next, block);
      else block.exit = next.exit;
      absorbers.set(next, block);
    }
  }
  if (absorbers.size === 0) return false;
  renamePredecessors(func.blocks, absorbers);
  analyzeFlow(func, factory);
  if (hasReplaced) applyEdits(func);
  return true;
}

function canAbsorb(block: Block, next: Block): boolean {
  if (next.predecessors.length !== 1 || next.mergeOf !== undefined || next.loop?.continuing === next) return false;
  // A loop's header has its own merge instruction, which a branch must follow.
  return block.continuing === undefined || (next.merge === undefined && next.exit.blocks.length > 0);
}
