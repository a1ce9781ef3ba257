import { expect, test } from "vitest";
import { runWgsl, testOnDawn, wgslOf } from "../wgsl/support.ts";
import { run, testOnDevice } from "./harness.ts";
import { generate } from "./hlsl-programs/index.mjs";

/** SHADEWRIGHT_SEEDS=1-2000 makes a long run. */
const [FIRST, LAST = FIRST] = (process.env.SHADEWRIGHT_SEEDS ?? "1-10").split("-").map(Number);
const BATCH = 5;

function optionsFor(seed, optimize) {
  const packing = ["hlsl", "hlsl", "standard", "direct3d"][seed % 4];
  const target = seed % 3 === 0 ? "vulkan1.3" : "vulkan1.1";
  return { language: "hlsl", stage: "compute", target, optimize, hlsl: { version: 2021, packing } } as const;
}

/** A line for each seed and goal with which `results` does not give what the generator has worked out. */
async function differences(seeds, goalsOf, results) {
  const lines = [];
  for (const seed of seeds) {
    const { source, buffers, expected } = generate(seed);
    for (const optimize of goalsOf(seed)) {
      try {
        const [given] = await results(source, optionsFor(seed, optimize), buffers);
        if (given.join() !== expected.join()) throw new Error("the results differ");
      } catch (error) {
        lines.push(`seed ${seed}, ${optimize}: ${error.message}`);
      }
    }
  }
  return lines;
}

test("a seed always gives the same program, and another seed another", () => {
  expect(generate(7)).toEqual(generate(7));
  expect(generate(7).source).not.toBe(generate(8).source);
});

for (let first = FIRST; first <= LAST; first += BATCH) {
  const seeds = Array.from({ length: Math.min(BATCH, LAST + 1 - first) }, (_, i) => first + i);
  const name = `random HLSL programs ${first} to ${seeds.at(-1)} give the values that were worked out for them`;

  testOnDevice(`${name}, plain and optimized`, async () => {
    const onVulkan = (source, options, buffers) =>
      run(source, { ...options, validatorFlags: ["--scalar-block-layout"] }, buffers);
    expect(await differences(seeds, (seed) => ["none", seed % 5 ? "performance" : "size"], onVulkan)).toEqual([]);
  });

  testOnDawn("vulkan", `${name}, as WGSL`, async () => {
    const onDawn = (source, options, buffers) => runWgsl(wgslOf(source, options), buffers);
    expect(await differences(seeds, (seed) => [seed % 2 ? undefined : "performance"], onDawn)).toEqual([]);
  });
}
