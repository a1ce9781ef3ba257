// Puts a function's blocks in order, drops those that cannot run, and works out dominators and constructs.

import { Op } from "../../spirv/generated/enums.ts";
import { branchTo, type Factory } from "./factory.ts";
import { type Block, type Func, type Instruction, instruction, NONE } from "./module.ts";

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
  const blocks = structuredOrder(func.blocks[0], markReachable(func.blocks[0]));
  func.blocks = blocks;
  for (let i = 0; i < blocks.length; i++) reset(blocks[i], i);
  for (const block of blocks) linkSuccessors(block);
  findDominators(blocks);
  numberDominatorTree(blocks);
  for (const block of blocks) {
    placeInConstruct(block);
    for (const phi of block.phis) alignPhi(phi, block, factory);
  }
}

/** Every block dominates itself. */
export function dominates(a: Block, b: Block): boolean {
  return a.treeStart <= b.treeStart && b.treeStart <= a.treeEnd;
}

/** Whether the value is sure to have been computed before the block starts. */
export function isAvailableAt(value: Instruction, block: Block): boolean {
  return value.block === undefined || (value.block !== block && dominates(value.block, block));
}

function markReachable(entry: Block): Set<Block> {
  const reachable = new Set([entry]);
  for (const block of reachable) for (const target of block.exit.blocks) reachable.add(target);
  return reachable;
}

/** A reverse postorder in which a header's merge block is visited first, and so comes last. */
function structuredOrder(entry: Block, reachable: Set<Block>): Block[] {
  const order: Block[] = [];
  const seen = new Set([entry]);
  const path = [entry];
  const steps = [0];
  entry.isReachable = true;
  while (path.length > 0) {
    const block = path[path.length - 1];
    const step = steps[steps.length - 1]++;
    const targets = block.exit.blocks;
    if (step === targets.length + 2) {
      order.push(block);
      path.pop();
      steps.pop();
      continue;
    }
    const next = step === 0 ? block.merge : step === 1 ? block.continuing : targets[targets.length + 1 - step];
    if (next === undefined || seen.has(next)) continue;
    seen.add(next);
    next.isReachable = reachable.has(next);
    if (!next.isReachable) empty(next, step === 1 ? branchTo(block) : instruction(Op.Unreachable, 0, NONE, []));
    path.push(next);
    steps.push(0);
  }
  return order.reverse();
}

function empty(block: Block, exit: Instruction): void {
  block.phis = [];
  block.body = [];
  block.exit = exit;
  block.merge = block.continuing = undefined;
}

function reset(block: Block, index: number): void {
  const { phis, body } = block;
  block.index = index;
  block.predecessors = [];
  block.dominator = block.construct = block.loop = block.mergeOf = undefined;
  block.isInContinuing = false;
  for (let i = 0; i < phis.length; i++) phis[i].block = block;
  for (let i = 0; i < body.length; i++) body[i].block = block;
  block.exit.block = block;
}

function linkSuccessors(block: Block): void {
  for (const { predecessors } of block.exit.blocks) {
    if (predecessors.length === 0 || predecessors[predecessors.length - 1] !== block) predecessors.push(block);
  }
  if (block.merge !== undefined) block.merge.mergeOf = block;
  if (block.continuing !== undefined && block.continuing !== block) block.continuing.construct = block;
}

/** The iterative algorithm of Cooper, Harvey and Kennedy. One round does, unless a cycle is no declared loop. */
function findDominators(blocks: readonly Block[]): void {
  for (let isSettled = false; !isSettled; ) {
    let hasChanged = false;
    let hasBareCycle = false;
    for (let i = 1; i < blocks.length; i++) {
      const block = blocks[i];
      const dominator = meetPredecessors(block);
      hasChanged ||= dominator !== block.dominator;
      hasBareCycle ||= block.continuing === undefined && block.predecessors.some(({ index }) => index >= i);
      block.dominator = dominator;
    }
    isSettled = !hasChanged || !hasBareCycle;
  }
}

/** It is the highest meeting of two neighbours. Taking them in pairs climbs no chain of blocks more than twice. */
function meetPredecessors({ predecessors, continuing, index }: Block): Block | undefined {
  let highest: Block | undefined;
  let previous: Block | undefined;
  for (const from of predecessors) {
    const isBackEdge = continuing !== undefined && from.index >= index;
    if (isBackEdge || (from.index > 0 && from.dominator === undefined)) continue;
    const common = commonDominator(previous ?? from, from);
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
  for (const block of blocks) block.treeEnd = 0;
  for (let i = blocks.length - 1; i > 0; i--) {
    const { dominator, treeEnd } = blocks[i];
    if (dominator !== undefined) dominator.treeEnd += treeEnd + 1;
  }
  const free: number[] = [];
  for (const block of blocks) {
    const { dominator, index } = block;
    if (dominator === undefined) block.treeStart = index === 0 ? 0 : blocks.length + index;
    else {
      block.treeStart = free[dominator.index];
      free[dominator.index] += block.treeEnd + 1;
    }
    block.treeEnd += block.treeStart;
    free.push(block.treeStart + 1);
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
  const isAligned = blocks.length === predecessors.length && predecessors.every((from, i) => from === blocks[i]);
  if (isAligned && predecessors.every(({ isReachable }) => isReachable)) return;
  const values = new Map(blocks.map((from, i) => [from, args[i]]));
  phi.args = predecessors.map((from) => (from.isReachable && values.get(from)) || factory.undefinedValue(phi.type));
  phi.blocks = predecessors.slice();
}
