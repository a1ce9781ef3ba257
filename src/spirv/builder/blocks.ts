// Functions and their blocks, and the order in which blocks are written.

import { type FunctionControl, Op } from "../generated/enums.ts";
import { type Run, run } from "./positions.ts";
import { SpirvType } from "./types.ts";
import { head, type Id, NO_ID } from "./words.ts";

/** Its words start with its label, except in the first block of a function. */
export interface Block extends Run {
  readonly label: Id;
  /** Empty until the block ends, and for good if it leaves the function. */
  successors: readonly Block[];
  /** Where the selection or loop that it heads ends. */
  merge: Block | undefined;
  /** Where the next iteration of the loop that it heads is prepared. */
  continuation: Block | undefined;
  /** Whether a path leads here from the start of the function. `appendInOrder` works it out. */
  isReached: boolean;
  /** Whether `appendInOrder` has given the block its place, or is keeping it for a later one. */
  isClaimed: boolean;
}

export const LABEL = head(Op.Label, 2);

const NO_BLOCKS: readonly Block[] = [];

export function block(label: Id, words: number[]): Block {
  const positions: number[] = [];
  return {
    words,
    positions,
    label,
    successors: NO_BLOCKS,
    merge: undefined,
    continuation: undefined,
    isReached: false,
    isClaimed: false,
  };
}

export interface SpirvFunction {
  readonly id: Id;
  readonly resultType: SpirvType;
  readonly parameters: readonly Id[];
  /** What stands before it: its `OpLine`, if it has one. */
  preface: Run | undefined;
  /** From `OpFunction` to the first label, and then the variables. */
  readonly header: Run;
  /** The first is where it starts. */
  readonly blocks: Block[];
  /** Where its code went last, while another function is being written. */
  current: Block;
}

/** Stands for the current function before there is one. It is no part of the module. */
export function noFunction(): SpirvFunction {
  return spirvFunction(NO_ID, new SpirvType(NO_ID, Op.TypeVoid, [], undefined), [], [], NO_ID);
}

export function spirvFunction(
  id: Id,
  resultType: SpirvType,
  parameters: readonly Id[],
  words: number[],
  label: Id,
): SpirvFunction {
  const current = block(label, []);
  const blocks = [current];
  return { id, resultType, parameters, preface: undefined, header: run(words), blocks, current };
}

const FUNCTION_END = run([head(Op.FunctionEnd, 1)]);

/** A block, and if it is due as the merge or continuation of a construct, that construct's header. */
interface Visit {
  readonly block: Block;
  readonly header: Block | undefined;
}

/**
 * Appends the function's words to `runs`. Blocks go depth first, except that the continuation and then the merge of
 * a construct wait until its inside is done. Those two must exist even if nothing reaches them, and are then emptied.
 * Any other block that nothing reaches is left out.
 */
export function appendInOrder({ preface, header, blocks }: SpirvFunction, runs: Run[]): void {
  if (preface !== undefined) runs.push(preface);
  runs.push(header);
  const entry = blocks[0];
  if (entry.successors.length > 0) appendBlocks(entry, runs);
  else {
    entry.isReached = true;
    runs.push(entry);
  }
  runs.push(FUNCTION_END);
}

function appendBlocks(entry: Block, runs: Run[]): void {
  const pending: Visit[] = [{ block: entry, header: undefined }];
  for (let visit = pending.pop(); visit !== undefined; visit = pending.pop()) {
    const { block, header } = visit;
    if (header === undefined) {
      block.isReached = true;
      if (block.isClaimed) continue;
      block.isClaimed = true;
    } else if (!block.isReached) {
      const ending = block === header.merge ? [head(Op.Unreachable, 1)] : [head(Op.Branch, 2), header.label];
      runs.push(run([LABEL, block.label, ...ending]));
      continue;
    }
    runs.push(block);
    holdBack(block.merge, block, pending);
    holdBack(block.continuation, block, pending);
    for (let i = block.successors.length - 1; i >= 0; i--) {
      pending.push({ block: block.successors[i], header: undefined });
    }
  }
}

function holdBack(block: Block | undefined, header: Block, pending: Visit[]): void {
  if (block === undefined) return;
  block.isClaimed = true;
  pending.push({ block, header });
}

export function setControl({ header }: SpirvFunction, control: FunctionControl): void {
  header.words[3] = control;
}
