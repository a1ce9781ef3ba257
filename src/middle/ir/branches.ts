// Small edits of the control-flow graph: new branches, moved exits, and the phis that must follow them.

import { Op, SelectionControl } from "../../spirv/generated/enums.ts";
import { branchTo, type Factory } from "./factory.ts";
import { type Block, copyLocation, type Instruction, instruction, NONE } from "./module.ts";

/** Ends the block with a plain branch, so that it heads no construct. */
export function jump(block: Block, target: Block): void {
  const { exit } = block;
  block.exit = branchTo(target);
  copyLocation(block.exit, exit);
  block.merge = block.continuing = undefined;
}

/** Makes `header` start a switch with only a default: a construct that can be left early, by branching to `merge`. */
export function openBreakable(header: Block, body: Block, merge: Block, factory: Factory): void {
  header.exit = instruction(Op.Switch, 0, NONE, [factory.integer(factory.intType(false), 0)]);
  header.exit.blocks = [body];
  header.merge = merge;
  header.continuing = undefined;
  header.control = [SelectionControl.None];
}

/** Hands the exit of one block, and the construct that it heads, to another. */
export function moveExit(from: Block, to: Block): void {
  to.exit = from.exit;
  to.merge = from.merge;
  to.continuing = from.continuing;
  to.control = from.control;
}

export function retarget({ exit }: Block, from: Block, to: Block): void {
  exit.blocks = exit.blocks.map((target) => (target === from ? to : target));
}

/** Renames the predecessors that phis name, after exits have moved from each key to its value. */
export function renamePredecessors(blocks: Iterable<Block>, moved: ReadonlyMap<Block, Block>): void {
  for (const { phis } of blocks) {
    for (const { blocks: sources } of phis) {
      for (let i = 0; i < sources.length; i++) sources[i] = moved.get(sources[i]) ?? sources[i];
    }
  }
}

export function phiOf(type: Instruction, args: Instruction[], from: Block[], factory: Factory): Instruction {
  const phi = factory.value(Op.Phi, type, args);
  phi.blocks = from;
  return phi;
}

/** The block that branches back to a loop's header. */
export function latchOf({ predecessors }: Block): Block {
  return predecessors[predecessors.length - 1];
}

/** Whether control leaves the construct only by running off its end, from its own level. */
export function endsPlainly(header: Block, target: Block): boolean {
  return target.predecessors.every(
    (from) => from === header || (from.exit.op === Op.Branch && from.construct === header && from.merge === undefined),
  );
}
