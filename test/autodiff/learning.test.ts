import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { runWgsl, testOnDawn, translated } from "../wgsl/support.ts";

const source = readFileSync(new URL("../../examples/learning.slang", import.meta.url), "utf8");

testOnDawn("vulkan", "examples/learning.slang lowers its loss on WebGPU", async () => {
  const options = { language: "slang", stage: "compute", entry: "learn" } as const;
  const { wgsl, diagnostics } = translated(source, options);
  expect(diagnostics).toEqual([]);
  const [first] = await runWgsl(wgsl, [new Float32Array(1024)]);
  const [last] = await runWgsl(wgsl, [first], {}, 100);
  expect(first[0]).toBeGreaterThan(0.2);
  expect(last[0]).toBeLessThan(first[0] / 10);
});
