import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { compileProgram, minify } from "../../src/api/index.ts";
import { wgsl } from "../../src/api/webgpu/wgsl.ts";
import { openFiles, testInChromium } from "../chromium.ts";
import { comparePixels, drawingFiles } from "./pixels.mjs";

const folder = new URL("shaders/", import.meta.url);
const names = readdirSync(folder).flatMap((file) => /^(.*)\.vert$/.exec(file)?.[1] ?? []);

/** Of 4,096. A pixel on an edge may fall to either side. */
const MOST_DIFFERING = 8;

const SETTINGS = [{}, { optimize: true, flipY: true, minifies: true }];

testInChromium("WebGL 2 draws the same pixels with the shaders as WebGPU does with their WGSL", async (page) => {
  await openFiles(page, drawingFiles());
  expect(names.length).toBeGreaterThan(3);
  for (const name of names) {
    const sources = ["vert", "frag"].map((suffix) => readFileSync(new URL(`${name}.${suffix}`, folder), "utf8"));
    for (const settings of SETTINGS) {
      const found = await comparePixels(page, { compileProgram, minify, wgsl }, sources, settings);
      expect.soft(found.colours, `the colours of ${name}`).toBeGreaterThan(200);
      expect
        .soft(Math.min(found.inWebGpu, found.fromMirror), `${name}, ${JSON.stringify(settings)}`)
        .toBeLessThanOrEqual(MOST_DIFFERING);
      expect.soft(found.inMinifiedGlsl, `${name}, minified`).toBe(0);
    }
  }
});
