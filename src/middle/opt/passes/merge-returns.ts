// Leaves a function with one return, at its end and outside every construct, so that its body can stand in for a call.
// The body goes into a switch that each return breaks from. A return inside a loop or another switch can only break
// from that, so it sets a flag, and a guard after the construct breaks again.

import { Op } from "../../../spirv/generated/enums.ts";
import { jump, openBreakable, phiOf, retarget } from "../../ir/branches.ts";
import { type Factory, store } from "../../ir/factory.ts";
import { analyzeFlow, dominates } from "../../ir/flow.ts";
import { type Block, type Func, instruction, NONE } from "../../ir/module.ts";
import type { Context } from "../analysis/context.ts";
import { spill } from "./spill.ts";

function isReturn({ exit }: Block): boolean {
  return exit.op === Op.Return || exit.op === Op.ReturnValue;
}

export function mergeReturns(func: Func, { factory }: Context): boolean {
  const { blocks } = func;
  if (blocks.length === 1) return false;
  const returns = blocks.filter(isReturn);
  if (returns.length === 0 || (returns[0] === blocks[blocks.length - 1] && returns[0].construct === undefined))
    return false;

  const [entry, last] = [factory.block(), factory.block()];
  const hasReturned = factory.variable(factory.boolType());
  const breakables = findBreakables(func);
  const guards = new Map<Block, Block>();
  const wayOutOf = (block: Block): Block => {
    const header = breakables[block.index];
    if (header === undefined) return last;
    const guard = guards.get(header) ?? factory.block();
    guards.set(header, guard);
    return guard;
  };

  const { type } = func.definition;
  const result = type.op === Op.TypeVoid ? undefined : factory.variable(type);
  for (const block of returns) {
    const target = wayOutOf(block);
    if (result !== undefined) block.body.push(store(result, block.exit.args[0]));
    if (target !== last) block.body.push(store(hasReturned, factory.boolean(true)));
    jump(block, target);
  }
  // This also meets the guards that it adds.
  for (const [header, guard] of guards) {
    const after = interpose(header, guard, factory);
    if (after === undefined) jump(guard, wayOutOf(header));
    else {
      guard.body.push(factory.value(Op.Load, factory.boolType(), [hasReturned]));
      guard.exit = instruction(Op.BranchConditional, 0, NONE, guard.body.slice());
      guard.exit.blocks = [wayOutOf(header), after];
    }
  }

  entry.body.push(store(hasReturned, factory.boolean(false)));
  openBreakable(entry, func.blocks[0], last, factory);
  if (result !== undefined) last.body.push(factory.value(Op.Load, type, [result]));
  last.exit = instruction(result === undefined ? Op.Return : Op.ReturnValue, 0, NONE, last.body.slice());
  func.variables.push(hasReturned, ...(result === undefined ? [] : [result]));
  func.blocks[0] = entry;
  analyzeFlow(func, factory);
  if (guards.size > 0) spill(func, factory, (definer, user) => !dominates(definer, user));
  return true;
}

/** For each block, the outermost construct that one branch can leave: its loop, or else its switch. */
function findBreakables({ blocks }: Func): (Block | undefined)[] {
  const found: (Block | undefined)[] = [];
  for (const { loop, construct } of blocks) {
    found.push(loop ?? (construct && (construct.exit.op === Op.Switch ? construct : found[construct.index])));
  }
  return found;
}

/** Makes the guard the header's merge block. Gives the old one, if anything reached it. */
function interpose(header: Block, guard: Block, factory: Factory): Block | undefined {
  const { merge } = header;
  header.merge = guard;
  if (merge === undefined || !merge.isReachable) return undefined;
  const entering = merge.predecessors.filter(({ index }) => index < merge.index);
  for (const from of entering) retarget(from, merge, guard);
  for (const phi of merge.phis) {
    const gathered = phiOf(phi.type, phi.args.slice(0, entering.length), entering.slice(), factory);
    guard.phis.push(gathered);
    phi.args.splice(0, entering.length, gathered);
    phi.blocks.splice(0, entering.length, guard);
  }
  return merge;
}
