import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { compileProgram } from "../../src/api/index.ts";
import { glsl } from "../../src/api/targets/glsl.ts";
import { openFiles, testInChromium } from "../chromium.ts";

const read = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
/** A browser may filter and round a little differently for each API. */
const TOLERANCE = 2;

testInChromium("a WGSL program draws the same pixels in WebGPU and, as GLSL, in WebGL 2", async (page) => {
  await openFiles(page, { "/draw.js": read("draw.js") });
  const source = read("shaders/tiles.wgsl");
  const draw = (how, shader) => page.evaluate(`import("/draw.js").then((m) => m.${how}(${JSON.stringify(shader)}))`);
  const expected: number[] = await draw("inWebGpu", source);
  const colours = new Set(expected.map((_, i) => (i % 4 === 0 ? `${expected.slice(i, i + 4)}` : "")));
  expect(colours.size).toBeGreaterThan(1000);

  for (const optimize of [false, true]) {
    const { stages, diagnostics } = compileProgram([{ source, language: "wgsl" }], {
      output: glsl({ version: "300es" }),
      optimize,
    });
    expect(diagnostics).toEqual([]);
    const found: number[] = await draw(
      "inWebGl",
      stages.map((stage) => stage.glsl),
    );
    expect(found.filter((value, i) => Math.abs(value - expected[i]) > TOLERANCE)).toEqual([]);
    expect(found).toHaveLength(expected.length);
  }
});
