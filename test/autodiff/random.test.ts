// On random programs, forward mode, reverse mode and finite differences must agree.

import { expect, test } from "vitest";
import { run, testOnDevice } from "../run/harness.ts";
import { differencesFor } from "./compare.mjs";
import { generate } from "./generator.mjs";

/** SHADEWRIGHT_SEEDS=1-1000 makes a long run. */
const [FIRST, LAST = FIRST] = (process.env.SHADEWRIGHT_SEEDS ?? "1-20").split("-").map(Number);
const BATCH = 5;

test("a seed always gives the same program, and another seed another", () => {
  expect(generate(7).slang).toBe(generate(7).slang);
  expect(generate(7).slang).not.toBe(generate(8).slang);
});

for (let first = FIRST; first <= LAST; first += BATCH) {
  const seeds = Array.from({ length: Math.min(BATCH, LAST + 1 - first) }, (_, i) => first + i);
  testOnDevice(`the derivatives of random programs ${first} to ${seeds.at(-1)} are their finite differences`, () => {
    const compared = seeds.map((seed) => differencesFor(seed, run));
    expect(compared.flat(2)).toEqual([]);
    // Now and then a program has a corner wherever it is run.
    expect(compared.flat().length).toBeGreaterThanOrEqual(2 * seeds.length);
  });
}
