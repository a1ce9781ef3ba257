// Removes loops that never repeat and switches without cases, unless something breaks out of them early.

import { Op } from "../../../spirv/generated/enums.ts";
import { endsPlainly, jump, latchOf } from "../../ir/branches.ts";
import { analyzeFlow } from "../../ir/flow.ts";
import type { Block, Func } from "../../ir/module.ts";
import { booleanOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";

export function dissolveConstructs(func: Func, { factory }: Context): boolean {
  let hasChanged = false;
  for (const header of func.blocks) {
    const { merge, continuing, exit } = header;
    if (merge === undefined) continue;
    if (continuing?.isReachable) {
      if (!endsAfterOneTrip(header, merge, continuing)) continue;
      jump(latchOf(header), merge);
      header.continuing = factory.block();
      hasChanged = true;
    } else if (exit.blocks.length === 1 && merge.predecessors.length <= 1 && endsPlainly(header, merge)) {
      jump(header, exit.blocks[0]);
      hasChanged = true;
    }
  }
  if (hasChanged) analyzeFlow(func, factory);
  return hasChanged;
}

/** `do { ... } while (false)` without a `continue`: its continue construct can become a part of its body. */
function endsAfterOneTrip(header: Block, merge: Block, continuing: Block): boolean {
  const { exit } = latchOf(header);
  if (exit.op !== Op.BranchConditional || continuing === header) return false;
  const condition = booleanOf(exit.args[0]);
  if (condition === undefined || exit.blocks[condition ? 0 : 1] !== merge) return false;
  return continuing.predecessors.length === 1 && endsPlainly(header, continuing);
}
