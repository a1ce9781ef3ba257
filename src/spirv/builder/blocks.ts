// Functions and their blocks, and the order in which blocks are written.

import { type FunctionControl, Op } from "../generated/enums.ts";
import { SpirvType } from "./types.ts";
import { head, type Id, NO_ID } from "./words.ts";

export interface Block {
  readonly label: Id;
  /** The instructions after the label. */
  readonly words: number[];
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

const NO_BLOCKS: readonly Block[] = [];

export function block(label: Id): Block {
  return {
    label,
    words: [],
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
  readonly preface: number[];
  /** From `OpFunction` to the last parameter. */
  readonly header: number[];
  /** The declarations that open the first block. */
  readonly variables: number[];
  /** The first is where it starts. */
  readonly blocks: Block[];
  /** Where its code went last. */
  current: Block;
}

/** Stands for the current function before there is one. It is no part of the module. */
export function noFunction(): SpirvFunction {
  const current = block(NO_ID);
  const resultType = new SpirvType(NO_ID, Op.TypeVoid, [], undefined);
  return { id: NO_ID, resultType, parameters: [], preface: [], header: [], variables: [], blocks: [current], current };
}

/** A block, and if it is due as the merge or continuation of a construct, that construct's header. */
interface Visit {
  readonly block: Block;
  readonly header: Block | undefined;
}

/**
 * Appends the function's words to `chunks`. Blocks go depth first, except that the continuation and then the merge of
 * a construct wait until its inside is done. Those two must exist even if nothing reaches them, and are then emptied.
 * Any other block that nothing reaches is left out.
 */
export function appendInOrder(definition: SpirvFunction, chunks: (readonly number[])[]): void {
  const [entry] = definition.blocks;
  const pending: Visit[] = [{ block: entry, header: undefined }];
  chunks.push(definition.preface, definition.header);
  for (let visit = pending.pop(); visit !== undefined; visit = pending.pop()) {
    const { block, header } = visit;
    if (header === undefined) {
      block.isReached = true;
      if (block.isClaimed) continue;
      block.isClaimed = true;
    }
    chunks.push([head(Op.Label, 2), block.label]);
    if (block === entry) chunks.push(definition.variables);
    if (header !== undefined && !block.isReached) {
      chunks.push(block === header.merge ? [head(Op.Unreachable, 1)] : [head(Op.Branch, 2), header.label]);
      continue;
    }
    chunks.push(block.words);
    holdBack(block.merge, block, pending);
    holdBack(block.continuation, block, pending);
    for (let i = block.successors.length - 1; i >= 0; i--) {
      pending.push({ block: block.successors[i], header: undefined });
    }
  }
  chunks.push([head(Op.FunctionEnd, 1)]);
}

function holdBack(block: Block | undefined, header: Block, pending: Visit[]): void {
  if (block === undefined) return;
  block.isClaimed = true;
  pending.push({ block, header });
}

export function setControl({ header }: SpirvFunction, control: FunctionControl): void {
  header[3] = control;
}
