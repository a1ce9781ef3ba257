// Removes whatever no effect depends on: instructions, local variables with their stores, and whole constructs.
// A loop without effects is taken to end.

import { addTo } from "../../../core/lists.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import { jump } from "../../ir/branches.ts";
import { analyzeFlow } from "../../ir/flow.ts";
import { type Block, EMPTY, type Func, type Instruction, newMark } from "../../ir/module.ts";
import { rootOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { Behavior, behaviorOf, isDebugMarker, isDebugVariable } from "../analysis/effects.ts";
import { isLocalVariable, isPlainAccess, type Memory } from "../analysis/memory.ts";

export function removeDeadCode(func: Func, { module, factory, memory }: Context): boolean {
  const { blocks } = func;
  const live = newMark(module);
  new Liveness(live, memory).mark(blocks);
  let hasRemoved = sweep(func.variables, live);
  let hasPruned = false;
  for (const block of blocks) {
    if (block.phis.length > 0) hasRemoved = sweep(block.phis, live) || hasRemoved;
    hasRemoved = sweep(block.body, live) || hasRemoved;
    if (block.merge === undefined || block.mark === live) continue;
    jump(block, block.merge);
    hasPruned = true;
  }
  if (hasPruned) analyzeFlow(func, factory);
  return hasRemoved || hasPruned;
}

function sweep(instructions: Instruction[], live: number): boolean {
  const count = instructions.length;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const each = instructions[i];
    if (each.mark === live || (each.op === Op.ExtInst && isDebugMarker(each))) instructions[kept++] = each;
  }
  if (kept < count) instructions.length = kept;
  return kept < count;
}

/** Gives the mark `live` to the instructions that are needed, and to the headers of the constructs that are. */
class Liveness {
  /** What is live, and is still to be followed. */
  private readonly pending: Instruction[] = [];
  /** What is live once its key is: the stores to a variable, and the loose conditional branches in a construct. */
  private readonly followers = new Map<Instruction | Block, Instruction[]>();

  constructor(
    private readonly live: number,
    private readonly memory: Memory,
  ) {}

  mark(blocks: readonly Block[]): void {
    const { live, pending } = this;
    for (const block of blocks) this.#seed(block);
    let lastBlock: Block | undefined;
    for (let each = pending.pop(); each !== undefined; each = pending.pop()) {
      const { op, args, block } = each;
      for (let i = args.length - 1; i >= 0; i--) {
        const arg = args[i];
        if (arg.mark === live) continue;
        arg.mark = live;
        if (arg.block !== undefined) pending.push(arg);
        else if (arg.op === Op.Variable) {
          pending.push(arg);
          this.#needAll(this.followers.get(arg));
        }
      }
      if (block === undefined) continue;
      if (op >= Op.Phi) {
        if (op === Op.Phi) this.#needEdgesInto(block);
        else if (each === block.exit && block.merge !== undefined) this.#needHeader(block);
      }
      if (block === lastBlock) continue;
      lastBlock = block;
      // A loop's header runs on each trip.
      if (block.continuing !== undefined) this.#needHeader(block);
      if (block.construct !== undefined) this.#needHeader(block.construct);
    }
  }

  #seed(block: Block): void {
    const { memory } = this;
    const { body, exit, merge, construct } = block;
    for (let i = body.length - 1; i >= 0; i--) {
      const each = body[i];
      if (behaviorOf(each, memory) !== Behavior.HasEffects) continue;
      const root = each.op === Op.Store && isPlainAccess(each) ? rootOf(each.args[0]) : undefined;
      if (root !== undefined && isLocalVariable(root)) addTo(this.followers, root, each);
      else if (!isDebugMarker(each) || isDebugVariable(each)) this.#need(each);
    }
    if (!block.isReachable) return;
    const isEndless = block.continuing !== undefined && !merge?.isReachable;
    if (exit.blocks.length === 0 || isEndless) this.#need(exit);
    else if (merge === undefined && exit.op !== Op.Branch) {
      if (construct === undefined) this.#need(exit);
      else addTo(this.followers, construct, exit);
    }
  }

  #need(each: Instruction): void {
    if (each.mark === this.live) return;
    each.mark = this.live;
    this.pending.push(each);
  }

  #needHeader(header: Block): void {
    if (header.mark === this.live) return;
    header.mark = this.live;
    this.#need(header.exit);
    this.#needAll(this.followers.get(header));
    // Each `break` and `continue` decides what else runs.
    if (header.merge !== undefined) this.#needEdgesInto(header.merge);
    if (header.continuing !== undefined) this.#needEdgesInto(header.continuing);
  }

  #needEdgesInto({ predecessors }: Block): void {
    for (let i = 0; i < predecessors.length; i++) this.#need(predecessors[i].exit);
  }

  #needAll(instructions: readonly Instruction[] = EMPTY): void {
    for (const each of instructions) this.#need(each);
  }
}
