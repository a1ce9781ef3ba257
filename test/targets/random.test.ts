import { expect } from "vitest";
import { buffersFor, generate } from "../run/generator.mjs";
import { testOnDevice } from "../run/harness.ts";
import { ROUTES, TARGETS } from "./support.ts";

/** SHADEWRIGHT_SEEDS=1-5000 makes a long run. */
const [FIRST, LAST = FIRST] = (process.env.SHADEWRIGHT_SEEDS ?? "1-8").split("-").map(Number);
const BATCH = 4;

/** The code as it was written, and the forms that have phis in place of variables. */
const WAYS = [{}, { optimize: "performance" }, { optimize: "size" }, { language: "hlsl" }];

function differencesFor(seed) {
  const expected = ROUTES.spirv(generate(seed), { stage: "compute" }, buffersFor(seed))[1].join();
  const options = { ...WAYS[seed % WAYS.length], stage: "compute" };
  return TARGETS.flatMap((target) => {
    try {
      const [, outputs] = ROUTES[target](generate(seed, options.language), options, buffersFor(seed));
      return outputs.join() === expected ? [] : `seed ${seed}, ${target}: the results differ`;
    } catch (error) {
      return `seed ${seed}, ${target}: ${error.message.slice(0, 400)}`;
    }
  });
}

for (let first = FIRST; first <= LAST; first += BATCH) {
  const seeds = Array.from({ length: Math.min(BATCH, LAST + 1 - first) }, (_, i) => first + i);
  testOnDevice(`random programs ${first} to ${seeds.at(-1)} give the same results in ${TARGETS.join(", ")}`, () => {
    expect(seeds.flatMap(differencesFor)).toEqual([]);
  });
}
