// Puts a function's blocks in order, drops those that cannot run, and works out dominators and constructs.

import { Op } from "../../spirv/generated/enums.ts";
import { branchTo, type Factory } from "./factory.ts";
import { type Block, type Func, type Instruction, instruction, NO_ARGS, NONE, newMark } from "./module.ts";

/**
 * Brings the derived fields of blocks, and the `block` of instructions, up to date. Blocks need not be in `blocks`
 * to be found, but for the entry, which is the first.
 *
 * Afterwards the order is that of the source: a header, its arms or its body, its continue construct, its merge block.
 * A merge block that cannot be reached is empty, and such a continue target only branches to its header. Each phi has
 * exactly one operand for each predecessor, in their order; where it had none, the value is undefined.
 */
export function analyzeFlow(func: Func, factory: Factory): void {
  if (func.blocks.length === 0) return;
  const entry = func.blocks[0];
  if (entry.exit.blocks.length === 0 && entry.merge === undefined) {
    // Most functions are this one block.
    if (func.blocks.length > 1) func.blocks = [entry];
    reset(entry, true);
    entry.index = entry.treeStart = 0;
    return;
  }
  const reached = newMark(factory.module);
  markReachable(entry, reached);
  const blocks = structuredOrder(entry, reached, newMark(factory.module));
  func.blocks = blocks;
  let hasBareCycle = false;
  for (let i = 0; i < blocks.length; i++) hasBareCycle = linkSuccessors(blocks[i], i) || hasBareCycle;
  // The iterative algorithm of Cooper, Harvey and Kennedy. One round does, unless a cycle is no declared loop.
  while (findDominators(blocks) && hasBareCycle);
  numberDominatorTree(blocks);
  for (let i = 1; i < blocks.length; i++) {
    const block = blocks[i];
    placeInConstruct(block);
    const { phis } = block;
    for (let j = 0; j < phis.length; j++) alignPhi(phis[j], block, factory);
  }
}

/** Every block dominates itself. */
export function dominates(a: Block, b: Block): boolean {
  const { treeStart } = b;
  return a.treeStart <= treeStart && treeStart <= a.treeEnd;
}

/** Whether the value is sure to have been computed before the block starts. */
export function isAvailableAt(value: Instruction, block: Block): boolean {
  return value.block === undefined || (value.block !== block && dominates(value.block, block));
}

function markReachable(entry: Block, mark: number): void {
  entry.mark = mark;
  const reached = [entry];
  for (let i = 0; i < reached.length; i++) {
    const targets = reached[i].exit.blocks;
    for (let j = targets.length - 1; j >= 0; j--) {
      const target = targets[j];
      if (target.mark === mark) continue;
      target.mark = mark;
      reached.push(target);
    }
  }
}

/** A reverse postorder in which a header's merge block is visited first, and so comes last. It resets the blocks. */
function structuredOrder(entry: Block, reached: number, seen: number): Block[] {
  const order: Block[] = [];
  // A block stays here while what it leads to is visited. It may be here twice, so its `index` tells which place counts.
  const stack = [entry];
  for (let top = 0; top >= 0; ) {
    const block = stack[top];
    if (block.mark === seen) {
      if (block.index === ~top) block.index = order.push(block);
      top--;
      continue;
    }
    const isReachable = block.mark === reached;
    // What is not reachable is here only because its header, which is being visited, names it.
    if (!isReachable) empty(block, block.construct);
    reset(block, isReachable);
    block.mark = seen;
    block.index = ~top;
    const { merge, continuing } = block;
    const targets = block.exit.blocks;
    for (let i = 0; i < targets.length; i++) if (targets[i].mark !== seen) stack[++top] = targets[i];
    if (continuing !== undefined && continuing.mark !== seen) {
      continuing.construct = block;
      stack[++top] = continuing;
    }
    if (merge !== undefined && merge.mark !== seen) {
      merge.construct = undefined;
      stack[++top] = merge;
    }
  }
  return order.reverse();
}

/** `loop` is the header whose continue target it is, if any. */
function empty(block: Block, loop: Block | undefined): void {
  block.phis = [];
  block.body = [];
  block.exit = loop === undefined ? instruction(Op.Unreachable, 0, NONE, NO_ARGS) : branchTo(loop);
  block.merge = block.continuing = undefined;
}

function reset(block: Block, isReachable: boolean): void {
  block.isReachable = isReachable;
  block.predecessors = [];
  block.dominator = block.construct = block.loop = block.mergeOf = undefined;
  block.isInContinuing = false;
  block.treeEnd = 0;
  block.exit.block = block;
  const { phis, body } = block;
  for (let i = phis.length - 1; i >= 0; i--) phis[i].block = block;
  for (let i = body.length - 1; i >= 0; i--) body[i].block = block;
}

/** The blocks before it have been linked. Says whether it branches back to one that heads no loop. */
function linkSuccessors(block: Block, index: number): boolean {
  const { merge, continuing } = block;
  const targets = block.exit.blocks;
  // From here on the mark tells the blocks that have their index.
  block.mark = 0;
  block.index = index;
  let closesBareCycle = false;
  for (let i = 0; i < targets.length; i++) {
    const target = targets[i];
    const { predecessors } = target;
    const count = predecessors.length;
    if (count === 0) target.predecessors = [block];
    else if (predecessors[count - 1] !== block) predecessors.push(block);
    if (target.mark === 0 && target.continuing === undefined) closesBareCycle = true;
  }
  if (merge !== undefined) merge.mergeOf = block;
  if (continuing !== undefined && continuing !== block) continuing.construct = block;
  return closesBareCycle;
}

/** One round. Says whether anything changed. */
function findDominators(blocks: readonly Block[]): boolean {
  let hasChanged = false;
  for (let i = 1; i < blocks.length; i++) {
    const block = blocks[i];
    const dominator = meetPredecessors(block);
    hasChanged ||= dominator !== block.dominator;
    block.dominator = dominator;
  }
  return hasChanged;
}

/**
 * The block's immediate dominator, from those of its predecessors. It is the highest meeting of two neighbours: taking
 * them in pairs climbs no chain of blocks more than twice.
 */
export function meetPredecessors({ predecessors, continuing, index }: Block): Block | undefined {
  let highest: Block | undefined;
  let previous: Block | undefined;
  for (let i = 0; i < predecessors.length; i++) {
    const from = predecessors[i];
    const isBackEdge = continuing !== undefined && from.index >= index;
    if (isBackEdge || (from.dominator === undefined && from.index > 0)) continue;
    const common = previous === undefined ? from : commonDominator(previous, from);
    if (highest === undefined || common.index < highest.index) highest = common;
    previous = from;
  }
  return highest;
}

function commonDominator(first: Block, second: Block): Block {
  let a = first;
  let b = second;
  while (a !== b) {
    if (a.index > b.index) a = a.dominator ?? b;
    else b = b.dominator ?? a;
  }
  return a;
}

function numberDominatorTree(blocks: readonly Block[]): void {
  // First `treeEnd` counts the blocks below each, and then `free` hands out their numbers.
  for (let i = blocks.length - 1; i > 0; i--) {
    const { dominator, treeEnd } = blocks[i];
    if (dominator !== undefined) dominator.treeEnd += treeEnd + 1;
  }
  const free = new Array<number>(blocks.length);
  for (let i = 0; i < blocks.length; i++) {
    const block = blocks[i];
    const { dominator, treeEnd } = block;
    const start = dominator !== undefined ? free[dominator.index] : i === 0 ? 0 : blocks.length + i;
    if (dominator !== undefined) free[dominator.index] = start + treeEnd + 1;
    block.treeStart = start;
    block.treeEnd = start + treeEnd;
    free[i] = start + 1;
  }
}

function placeInConstruct(block: Block): void {
  const { mergeOf, dominator } = block;
  const continued = block.construct;
  if (continued !== undefined) {
    block.loop = continued;
    block.isInContinuing = true;
    return;
  }
  const before = mergeOf ?? dominator;
  if (before === undefined) return;
  const isInside = mergeOf === undefined && before.merge !== undefined;
  block.construct = isInside ? before : before.construct;
  block.loop = isInside && before.continuing !== undefined ? before : before.loop;
  block.isInContinuing = before.isInContinuing;
}

function alignPhi(phi: Instruction, { predecessors }: Block, factory: Factory): void {
  const { args, blocks } = phi;
  let aligned = 0;
  while (aligned < blocks.length && blocks[aligned] === predecessors[aligned] && blocks[aligned].isReachable) aligned++;
  if (aligned === blocks.length && aligned === predecessors.length) return;
  const values = new Map(blocks.map((from, i) => [from, args[i]]));
  phi.args = [];
  for (const from of predecessors)
    phi.args.push((from.isReachable && values.get(from)) || factory.undefinedValue(phi.type));
  phi.blocks = predecessors.slice();
}
