// Copies a run of blocks, for unrolling.

import type { Factory } from "./factory.ts";
import type { Block, Instruction } from "./module.ts";

/**
 * Gives the copies in the same order. `values` says what stands for values from outside, and gains the copy of each
 * instruction. Labels outside the run stay as they are.
 */
export function cloneBlocks(
  blocks: readonly Block[],
  values: Map<Instruction, Instruction>,
  factory: Factory,
): Block[] {
  const first = blocks[0].index;
  const copies = blocks.map(() => factory.block());
  const labelFor = (label: Block): Block =>
    blocks[label.index - first] === label ? copies[label.index - first] : label;
  const copy = (original: Instruction): Instruction => {
    const made = factory.copy(original);
    if (made.id !== 0) values.set(original, made);
    return made;
  };
  const rewire = ({ args, blocks: labels }: Instruction): void => {
    for (let i = 0; i < args.length; i++) args[i] = values.get(args[i]) ?? args[i];
    for (let i = 0; i < labels.length; i++) labels[i] = labelFor(labels[i]);
  };
  blocks.forEach((block, i) => {
    const made = copies[i];
    made.phis = block.phis.map(copy);
    made.body = block.body.map(copy);
    made.exit = copy(block.exit);
    made.merge = block.merge && labelFor(block.merge);
    made.continuing = block.continuing && labelFor(block.continuing);
    made.control = block.control;
  });
  for (const made of copies) {
    made.phis.forEach(rewire);
    made.body.forEach(rewire);
    rewire(made.exit);
  }
  return copies;
}
