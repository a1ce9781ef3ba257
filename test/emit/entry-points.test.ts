// Several entry points in one module. WGSL and HLSL both give modules that share their functions and variables.

import { expect } from "vitest";
import { compile, disassemble } from "../../src/api/index.ts";
import { testOnDevice } from "../run/harness.ts";
import { DescriptorType, openDevice } from "../run/vulkan.mjs";
import { testWithValidator, validationError } from "../support.ts";

function compiled(source, options) {
  const { spirv, diagnostics, reflection } = compile(source, { target: "vulkan1.2", reflect: true, ...options });
  expect(diagnostics).toEqual([]);
  expect(validationError(spirv, "vulkan1.2")).toBe("");
  return { spirv, reflection, text: disassemble(spirv).replace(/ +/g, " ") };
}

const SOURCES = {
  wgsl: `@group(0) @binding(0) var<storage, read_write> results: array<i32>;
    @group(0) @binding(2) var<storage, read_write> extra: array<i32>;
    var<private> total: i32 = 5;
    fn grow(by: i32) -> i32 { var step = by * 2; total += step; return total; }
    @compute @workgroup_size(1) fn first() { results[0] = grow(1); }
    @compute @workgroup_size(2) fn second(@builtin(local_invocation_index) id: u32) { grow(10); results[id] = grow(extra[0]); }`,
  hlsl: `RWStructuredBuffer<int> results : register(u0);
    RWStructuredBuffer<int> extra : register(u2);
    static int total = 5;
    int grow(int by) { int step = by * 2; total += step; return total; }
    [shader("compute")] [numthreads(1, 1, 1)] void first() { results[0] = grow(1); }
    [shader("compute")] [numthreads(2, 1, 1)] void second(uint id : SV_GroupIndex) { grow(10); results[id] = grow(extra[0]); }`,
};

for (const [language, source] of Object.entries(SOURCES)) {
  testWithValidator(`${language}: what is shared is there once, and each entry point lists what it uses`, () => {
    const { text, reflection } = compiled(source, { language, optimize: "none" });
    expect(text.match(/%grow\w* = OpFunction /g)).toHaveLength(1);
    expect(text.match(/Binding \d/g).sort()).toEqual(["Binding 0", "Binding 2"]);
    const lists = text
      .match(/OpEntryPoint.*/g)
      .map((line) => ["results", "extra", "total"].filter((name) => line.includes(`%${name}`)));
    expect(lists).toEqual([
      ["results", "total"],
      ["results", "extra", "total"],
    ]);
    expect(text.match(/LocalSize \d/g)).toEqual(["LocalSize 1", "LocalSize 2"]);
    expect(reflection.parameters.map(({ name, binding }) => `${name} ${binding.index}`)).toEqual([
      "results 0",
      "extra 2",
    ]);
  });

  testOnDevice(`${language}: each entry point runs with its own start of the globals`, () => {
    for (const optimize of ["none", "performance", "size"]) {
      const { spirv } = compiled(source, { language, optimize });
      const bindings = [0, 2].map((binding) => ({ binding, data: Int32Array.of(3, 0), type: DescriptorType.Storage }));
      const resultsOf = (name) => [
        ...new Int32Array(openDevice().device.dispatch(spirv, name, bindings, [1])[0].buffer),
      ];
      expect([resultsOf("first"), resultsOf("second")], optimize).toEqual([
        [7, 0],
        [31, 31],
      ]);
    }
  });
}
