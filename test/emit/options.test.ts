import { expect, test } from "vitest";
import { type EmitOptions, emitSpirv } from "../../src/middle/emit/index.ts";
import { printAssembly } from "../../src/spirv/disassemble.ts";
import { type Options, parse } from "../support.ts";

function assemblyOf(target: Options["target"], options: Omit<EmitOptions, "generator">) {
  const { module, compilation } = parse("float x; void main() { x = min(x, 1.0); }", "frag", { target });
  return printAssembly(
    emitSpirv([module], { generator: 0, ...options }, compilation.parts.emitter, compilation.diagnostics).words,
  );
}

test("min can be made to pass over a NaN", () => {
  expect(assemblyOf("vulkan1.0", {})).toContain(" FMin ");
  expect(assemblyOf("vulkan1.0", { nanClamp: true })).toContain(" NMin ");
});
