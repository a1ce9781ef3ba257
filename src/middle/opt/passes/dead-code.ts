// Removes whatever no effect depends on: instructions, local variables with their stores, and whole constructs.
// A loop without effects is taken to end.

import { Op } from "../../../spirv/generated/enums.ts";
import { jump } from "../../ir/branches.ts";
import { addTo, applyEdits, remove } from "../../ir/edit.ts";
import { analyzeFlow } from "../../ir/flow.ts";
import { type Block, EMPTY, type Func, type Instruction } from "../../ir/module.ts";
import { rootOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { Behavior, behaviorOf, isDebugMarker, isDebugVariable } from "../analysis/effects.ts";
import { isLocalVariable, isPlainAccess, type Memory } from "../analysis/memory.ts";

export function removeDeadCode(func: Func, { factory, memory }: Context): boolean {
  const { live, liveHeaders } = new Liveness(func, memory);
  let hasRemoved = false;
  let hasPruned = false;
  const sweep = (instructions: readonly Instruction[]): void => {
    for (const each of instructions) {
      if (live.has(each) || isDebugMarker(each)) continue;
      remove(each);
      hasRemoved = true;
    }
  };
  sweep(func.variables);
  for (const block of func.blocks) {
    sweep(block.phis);
    sweep(block.body);
    if (block.merge === undefined || liveHeaders.has(block)) continue;
    jump(block, block.merge);
    hasPruned = true;
  }
  if (hasRemoved) applyEdits(func);
  if (hasPruned) analyzeFlow(func, factory);
  return hasRemoved || hasPruned;
}

class Liveness {
  readonly live = new Set<Instruction>();
  readonly liveHeaders = new Set<Block>();
  /** What is live once its key is: the stores to a variable, and the loose conditional branches in a construct. */
  private readonly followers = new Map<Instruction | Block, Instruction[]>();

  constructor(func: Func, memory: Memory) {
    for (const block of func.blocks) this.seed(block, memory);
    // A set is walked to its end, including what is added on the way.
    for (const each of this.live) this.follow(each);
  }

  private seed(block: Block, memory: Memory): void {
    const { exit, merge, construct } = block;
    for (const each of block.body) {
      const root = each.op === Op.Store && isPlainAccess(each) ? rootOf(each.args[0]) : undefined;
      if (root !== undefined && isLocalVariable(root)) addTo(this.followers, root, each);
      else if (behaviorOf(each, memory) === Behavior.HasEffects && (!isDebugMarker(each) || isDebugVariable(each)))
        this.live.add(each);
    }
    if (!block.isReachable) return;
    const isEndless = block.continuing !== undefined && !merge?.isReachable;
    if (exit.blocks.length === 0 || isEndless) this.live.add(exit);
    else if (merge === undefined && exit.op !== Op.Branch) {
      if (construct === undefined) this.live.add(exit);
      else addTo(this.followers, construct, exit);
    }
  }

  private follow(each: Instruction): void {
    const { args, block } = each;
    for (let i = 0; i < args.length; i++) {
      if (args[i].block !== undefined || args[i].op === Op.Variable || args[i].op === Op.UntypedVariableKHR) {
        this.live.add(args[i]);
      }
    }
    if (block === undefined) {
      this.needAll(this.followers.get(each));
      return;
    }
    if (each.op === Op.Phi) this.needEdgesInto(block);
    // A loop's header runs on each trip.
    if (block.continuing !== undefined || (each === block.exit && block.merge !== undefined)) this.needHeader(block);
    if (block.construct !== undefined) this.needHeader(block.construct);
  }

  private needHeader(header: Block): void {
    if (this.liveHeaders.has(header)) return;
    this.liveHeaders.add(header);
    this.live.add(header.exit);
    this.needAll(this.followers.get(header));
    // Each `break` and `continue` decides what else runs.
    if (header.merge !== undefined) this.needEdgesInto(header.merge);
    if (header.continuing !== undefined) this.needEdgesInto(header.continuing);
  }

  private needEdgesInto({ predecessors }: Block): void {
    for (const { exit } of predecessors) this.live.add(exit);
  }

  private needAll(instructions: readonly Instruction[] = EMPTY): void {
    for (const each of instructions) this.live.add(each);
  }
}
