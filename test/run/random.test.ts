import { expect, test } from "vitest";
import { differencesFor } from "./differential.ts";
import { generate } from "./generator.mjs";
import { testOnDevice } from "./harness.ts";

/** SHADEWRIGHT_SEEDS=1-5000 makes a long run. */
const [FIRST, LAST] = (process.env.SHADEWRIGHT_SEEDS ?? "1-40").split("-").map(Number);
const BATCH = 20;

test("a seed always gives the same program, and another seed another", () => {
  expect(generate(7)).toBe(generate(7));
  expect(generate(7)).not.toBe(generate(8));
});

for (let first = FIRST; first <= (LAST ?? FIRST); first += BATCH) {
  const seeds = Array.from({ length: Math.min(BATCH, (LAST ?? FIRST) + 1 - first) }, (_, i) => first + i);
  testOnDevice(`random programs ${first} to ${seeds.at(-1)} give the same results however they are compiled`, () => {
    expect(seeds.flatMap(differencesFor)).toEqual([]);
  });
}
