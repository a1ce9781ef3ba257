// Collects the new code of a function. It folds each instruction as it comes, and reuses an earlier result if it can.
// Blocks come in structured order, so it knows all the time which of them dominate the one that it is filling.

import { Op } from "../../../spirv/generated/enums.ts";
import { meetPredecessors } from "../../ir/flow.ts";
import { type Block, type Instruction, NONE, newMark } from "../../ir/module.ts";
import { InstructionTable } from "../../ir/table.ts";
import type { Context } from "../analysis/context.ts";
import { Behavior, behaviorOf } from "../analysis/effects.ts";
import { Nature } from "../analysis/memory.ts";
import { simplify } from "../fold/index.ts";

export class Builder {
  readonly entry: Block;
  /** The one that is being filled. */
  block: Block;
  /** The `mark` of that block, and of those that dominate it. */
  readonly dominating: number;
  /** The `index` of the header of the innermost loop around it. What came before may change further on in the loop. */
  loopStart = 0;
  private blockCount = 1;
  /** The latest of each kind is enough: what it hides is in an arm that the walk has left. */
  readonly values = new InstructionTable();

  constructor(private readonly context: Context) {
    this.dominating = newMark(context.module);
    this.entry = this.block = context.factory.block(NONE);
    this.entry.index = 0;
    this.entry.isReachable = true;
    this.entry.mark = this.dominating;
  }

  /** Goes on in a block, whose `predecessors` are all those that come before it. */
  open(block: Block, dominator?: Block): void {
    const { dominating } = this;
    block.index = this.blockCount++;
    block.isReachable = true;
    block.dominator = dominator ?? meetPredecessors(block);
    let common = block;
    for (; common.mark !== dominating; common = common.dominator as Block) common.mark = dominating;
    for (let left = this.block; left !== common; left = left.dominator as Block) left.mark = 0;
    this.block = block;
  }

  /** Whether the value is sure to have been computed by now. */
  isAvailable({ block }: Instruction): boolean {
    return block === undefined || block.mark === this.dominating;
  }

  /** Gives the value that stands for the instruction: itself, or an earlier or a simpler one. */
  add(each: Instruction): Instruction {
    const { context, block } = this;
    if (each.op === Op.Store) {
      if (isIdleStore(each, context)) return each;
    } else {
      const simpler = simplify(each, context);
      if (simpler !== undefined && simpler !== each) return simpler;
      if (behaviorOf(each, context.memory) === Behavior.Pure) {
        const { values } = this;
        const earlier = values.find(each);
        if (earlier !== undefined && this.isAvailable(earlier)) return earlier;
        values.put(each);
      }
    }
    each.block = block;
    block.body.push(each);
    return each;
  }
}

/** Leaving the old content is one way of storing an undefined value. */
export function isIdleStore({ args, literals }: Instruction, { memory }: Context): boolean {
  return args[1].op === Op.Undef && literals.length === 0 && memory.natureOf(args[0]) !== Nature.Volatile;
}
