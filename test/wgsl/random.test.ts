import { expect } from "vitest";
import { buffersFor, generate } from "../run/generator.mjs";
import { runSpirv } from "../run/harness.ts";
import { runWgsl, testOnDawn, translated, wgslOf } from "./support.ts";

/** SHADEWRIGHT_SEEDS=1-5000 makes a long run. */
const [FIRST, LAST = FIRST] = (process.env.SHADEWRIGHT_SEEDS ?? "1-20").split("-").map(Number);
const BATCH = 5;

/** The code as it was written, and one of the forms that have phis in place of variables. */
function waysFor(seed) {
  const other = [{ optimize: "performance" }, { optimize: "size" }, { language: "hlsl" }][seed % 3];
  return [{}, other].map((options) => ({ ...options, stage: "compute" }));
}

async function differencesFor(seed) {
  const { spirv } = translated(generate(seed), { stage: "compute", output: undefined });
  const expected = runSpirv(spirv, buffersFor(seed))[1].join();
  const differences = [];
  for (const options of waysFor(seed)) {
    try {
      const [, outputs] = await runWgsl(wgslOf(generate(seed, options.language), options), buffersFor(seed));
      if (outputs.join() !== expected) throw new Error("the results differ");
    } catch (error) {
      differences.push(`seed ${seed}, ${JSON.stringify(options)}: ${error.message}`);
    }
  }
  return differences;
}

for (let first = FIRST; first <= LAST; first += BATCH) {
  const last = Math.min(first + BATCH - 1, LAST);
  testOnDawn("vulkan", `random programs ${first} to ${last} give the same results as WGSL and as SPIR-V`, async () => {
    const differences = [];
    for (let seed = first; seed <= last; seed++) differences.push(...(await differencesFor(seed)));
    expect(differences).toEqual([]);
  });
}
