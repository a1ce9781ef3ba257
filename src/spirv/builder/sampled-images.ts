// A texture and a sampler must be combined in the very block that uses them. Where a later argument has branched in
// between, they are combined again. glslang gives such copies the last ids of the module, so they are added at the end.

import { Op } from "../generated/enums.ts";
import type { Block } from "./blocks.ts";
import type { ModuleBuilder } from "./module.ts";
import { head, type Id } from "./words.ts";

interface Combination {
  readonly block: Block;
  readonly texture: Id;
  readonly sampler: Id;
}

interface DistantUse extends Combination {
  /** Where the instruction that uses it starts, in the words of its block. */
  readonly at: number;
}

/** Where an instruction with a result has its first operand. */
const FIRST_OPERAND = 3;

export class SampledImages {
  private readonly combinations = new Map<Id, Combination>();
  readonly distantUses: DistantUse[] = [];

  noteCombination(image: Id, block: Block, texture: Id, sampler: Id): void {
    this.combinations.set(image, { block, texture, sampler });
  }

  /** The next instruction of the block has a result, and has the image as its first operand. */
  noteUse(image: Id, block: Block): void {
    const made = this.combinations.get(image);
    if (made !== undefined && made.block !== block) this.distantUses.push({ ...made, block, at: block.words.length });
  }

  finish(module: ModuleBuilder): void {
    const copies = this.distantUses.map(({ block, at }) =>
      module.newValue(module.typeOf(block.words[at + FIRST_OPERAND])),
    );
    // From the last, so that an insertion moves nothing that is still to be done.
    for (let i = copies.length - 1; i >= 0; i--) {
      const { block, at, texture, sampler } = this.distantUses[i];
      block.words[at + FIRST_OPERAND] = copies[i];
      block.words.splice(at, 0, head(Op.SampledImage, 5), module.typeOf(copies[i]).id, copies[i], texture, sampler);
      const { positions } = block;
      for (let k = 0; k < positions.length; k += 2) if (positions[k] > at) positions[k] += 5;
    }
  }
}
