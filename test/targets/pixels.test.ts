// HLSL and Slang, drawn by WebGL 2 as GLSL ES 3.00 and by WebGPU as WGSL.

import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { compileProgram } from "../../src/api/index.ts";
import { glsl } from "../../src/api/targets/glsl.ts";
import { wgsl } from "../../src/api/webgpu/wgsl.ts";
import { openFiles, testInChromium } from "../chromium.ts";
import { SIZE } from "../wgsl/pages/scene.mjs";
import { differing, drawingFiles } from "../wgsl/pixels.mjs";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const include = (name) => read(`../../examples/${name}`);

/** Of 4,096. A pixel on an edge may fall to either side. */
const MOST_DIFFERING = 8;

function stagesOf(path, output) {
  const shaders = ["vertex", "fragment"].map((stage) => ({
    source: read(path),
    path,
    stage,
    entry: `${stage}Main`,
    include,
  }));
  const result = compileProgram(shaders, { output, reflect: true });
  expect(result.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return result;
}

/** Both pages fill a resource by its name, which here is the one that it has in the GLSL. */
function describe(path) {
  const texts = stagesOf(path, glsl({ version: "300es" })).stages.map((stage) => stage.glsl);
  const { pipeline, stages } = stagesOf(path, wgsl());
  const own = texts.flatMap(({ bindings }) => bindings);
  const nameOf = ({ name, isPushConstant }) =>
    own.find((each) => (isPushConstant ? each.isPushConstant : each.name === name || each.sampler?.name === name))
      .variable;
  // The page has one group.
  const keyOf = ({ group, binding }) => `@group(${group}) @binding(${binding})`;
  const bindings = [
    ...new Map(stages.flatMap((stage) => stage.wgsl.bindings.map((each) => [keyOf(each), each]))).values(),
  ];
  const numberOf = (key) => bindings.findIndex((each) => keyOf(each) === key);
  const regrouped = (code) =>
    code.replace(/@group\(\d+\) @binding\(\d+\)/g, (key) => `@group(0) @binding(${numberOf(key)})`);
  const entries = pipeline.bindGroupLayouts.flatMap((layout, group) =>
    layout.entries.map((entry) => ({ ...entry, binding: numberOf(keyOf({ ...entry, group })) })),
  );
  const variablesOf = (kind) => [
    ...new Set(own.filter((each) => each.kind === kind && each.slot !== undefined).map(({ variable }) => variable)),
  ];
  return {
    sources: texts.map(({ code }) => code),
    stages: [pipeline.vertex, pipeline.fragment].map((stage) => ({ ...stage, code: regrouped(stage.code) })),
    layout: { entries },
    bindings: bindings.map((each, binding) => ({ name: nameOf(each), kind: each.kind, binding })),
    uniforms: [{ name: "target_size", offset: 0, scalar: "float", columns: 1, rows: 2, given: [SIZE, SIZE] }],
    blocks: variablesOf("uniform"),
    textures: variablesOf("texture").map((name) => ({ name, shape: "2d", texel: "f32" })),
    attributes: texts[0].inputs.map(({ name, location }) => ({ name, location, column: 0, scalar: "float" })),
  };
}

testInChromium("WebGL 2 draws the same pixels as WebGPU", async (page) => {
  await openFiles(page, drawingFiles());
  for (const path of ["shaders/lit.hlsl", "../../examples/scene.slang"]) {
    const program = JSON.stringify(describe(path));
    const draw = async (api) =>
      Buffer.from(await page.evaluate(`import("/${api}.mjs").then((api) => api.draw(${program}))`), "base64");
    const [expected, found] = [await draw("webgpu"), await draw("webgl")];
    expect
      .soft(new Set(new Uint32Array(Uint8Array.from(expected).buffer)).size, `the colours of ${path}`)
      .toBeGreaterThan(20);
    expect.soft(differing(expected, found), path).toBeLessThanOrEqual(MOST_DIFFERING);
  }
});
