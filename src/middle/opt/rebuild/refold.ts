// Once the stand-ins are resolved, looks again at just the instructions whose operands have changed.

import { Op } from "../../../spirv/generated/enums.ts";
import { latchOf } from "../../ir/branches.ts";
import { applyEdits, resolve } from "../../ir/edit.ts";
import { dominates, isAvailableAt } from "../../ir/flow.ts";
import { type Block, type Func, type Instruction, newMark } from "../../ir/module.ts";
import type { InstructionTable } from "../../ir/table.ts";
import { isConstant } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { Behavior, behaviorOf } from "../analysis/effects.ts";
import { simplify } from "../fold/index.ts";
import { isIdleStore } from "./builder.ts";
import { soleValue } from "./phis.ts";

/**
 * Also applies the replacements. The flow is analyzed, and `values` is the builder's table. Says whether it has found
 * what only rebuilding can use: a branch that is known, or a loop's phi that has one value.
 */
export function refold(func: Func, values: InstructionTable, context: Context): boolean {
  const { blocks } = func;
  // The marks of the instructions that the sweep has passed.
  const unchanged = newMark(context.module);
  const changed = newMark(context.module);
  let isUnsettled = false;
  for (const block of blocks) {
    if (block.phis.length > 0) settlePhis(block);
    sweep(block, unchanged, changed, values, context);
    const { args, blocks: targets } = block.exit;
    for (let j = 0; j < args.length; j++) {
      if (args[j].replacement === undefined) continue;
      args[j] = resolve(args[j]);
      isUnsettled ||= targets.length > 1 && isConstant(args[j]);
    }
  }
  // Now that the back edges are known, the phis of loops, the inner first.
  let hasReplaced = false;
  for (let i = blocks.length - 1; i > 0; i--) {
    const block = blocks[i];
    if (block.phis.length > 0 && latchOf(block).index >= i) hasReplaced = settlePhis(block) || hasReplaced;
  }
  if (hasReplaced) applyEdits(func);
  return hasReplaced || isUnsettled;
}

/** Takes out those that can have only one value, and says whether there were any. */
function settlePhis(block: Block): boolean {
  const { phis } = block;
  const count = phis.length;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const phi = phis[i];
    const { args } = phi;
    for (let j = 0; j < args.length; j++) args[j] = resolve(args[j]);
    phi.replacement = soleValue(phi, block, isAvailableAt);
    if (phi.replacement === undefined) phis[kept++] = phi;
  }
  if (kept < count) phis.length = kept;
  return kept < count;
}

function sweep(block: Block, unchanged: number, changed: number, values: InstructionTable, context: Context): void {
  const { body } = block;
  const count = body.length;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const each = body[i];
    if (each.replacement !== undefined) continue;
    const { op, args } = each;
    // These fold by what their operands are made of. A selection may have been a phi until now.
    const looksThrough = op <= Op.CompositeInsert && op >= Op.VectorShuffle;
    let hasChanged = op === Op.Select;
    for (let j = args.length - 1; j >= 0; j--) {
      const arg = args[j];
      if (arg.replacement !== undefined) args[j] = resolve(arg);
      else if (!looksThrough || arg.mark !== changed) continue;
      hasChanged = true;
    }
    if (hasChanged && !stays(each, block, unchanged, values, context)) continue;
    each.mark = hasChanged ? changed : unchanged;
    body[kept++] = each;
  }
  if (kept < count) body.length = kept;
}

/** An instruction that the sweep has passed has a mark of `passed` or more. */
function stays(each: Instruction, block: Block, passed: number, values: InstructionTable, context: Context): boolean {
  if (each.op === Op.Store) return !isIdleStore(each, context);
  const simpler = simplify(each, context);
  if (simpler !== undefined && simpler !== each) each.replacement = simpler;
  else if (behaviorOf(each, context.memory) === Behavior.Pure) {
    const other = values.find(each);
    if (other !== undefined && other !== each && other.replacement === undefined) {
      const isEarlier = other.mark >= passed;
      if (isEarlier && dominates(other.block as Block, block)) each.replacement = other;
      else if (!isEarlier && dominates(block, other.block as Block)) other.replacement = each;
    }
    if (each.replacement === undefined) values.put(each);
  }
  return each.replacement === undefined;
}
