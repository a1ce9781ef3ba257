import { expect, test } from "vitest";
import { testWithValidator } from "../support.ts";
import { corpus } from "./corpus.mjs";
import { Fuzzer } from "./fuzzer.mjs";

/** `npm run fuzz` makes a long run. The examples alone are mutated here, so that a new test changes no input. */
const SEEDS = Array.from({ length: 2500 }, (_, i) => i + 1);
const newFuzzer = () => new Fuzzer(corpus(["examples"]));
const shown = (findings) => findings.map(({ seed, fault }) => `${seed}: ${fault}`);

test("no mutant throws or gives an internal error", () => {
  const fuzzer = newFuzzer();
  expect(shown(SEEDS.flatMap((seed) => fuzzer.run(seed)))).toEqual([]);
  expect(fuzzer.compiled.length).toBeGreaterThan(50);
});

testWithValidator("every mutant that compiles is valid", () => {
  const fuzzer = newFuzzer();
  for (const seed of SEEDS) fuzzer.run(seed);
  expect(shown(fuzzer.validate())).toEqual([]);
});
