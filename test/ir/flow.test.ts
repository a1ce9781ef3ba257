// Dominators, against their definition, on flow without structure: kernels may have any cycle.

import { expect, test } from "vitest";
import { Factory } from "../../src/middle/ir/factory.ts";
import { analyzeFlow, dominates } from "../../src/middle/ir/flow.ts";

/** Each block has up to two successors, and none is the entry. */
function randomFunction(seed, factory) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 0x7fff_ffff;
    return state % limit;
  };
  const blocks = Array.from({ length: 10 }, () => factory.block());
  for (const { exit } of blocks) exit.blocks = Array.from({ length: 1 + below(2) }, () => blocks[1 + below(9)]);
  return { blocks };
}

function reachedWithout(entry, avoided) {
  const reached = new Set(entry === avoided ? [] : [entry]);
  for (const { exit } of reached) for (const target of exit.blocks) if (target !== avoided) reached.add(target);
  return reached;
}

test("a block dominates just those that cannot be reached without it", () => {
  const factory = new Factory({ bound: 1, mark: 0, globals: [] });
  for (let seed = 1; seed <= 500; seed++) {
    const func = randomFunction(seed, factory);
    analyzeFlow(func, factory);
    for (const block of func.blocks) {
      const reached = reachedWithout(func.blocks[0], block);
      const found = func.blocks.map((other) => dominates(block, other));
      expect(found, `seed ${seed}`).toEqual(func.blocks.map((other) => !reached.has(other)));
    }
  }
});
