import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { testInChromium } from "../chromium.ts";
import { comparePixels, openDrawingPage } from "./pixels.ts";

const folder = new URL("shaders/", import.meta.url);
const names = readdirSync(folder).flatMap((file) => /^(.*)\.vert$/.exec(file)?.[1] ?? []);

/** Of 4,096. A pixel on an edge may fall to either side. */
const MOST_DIFFERING = 8;

testInChromium("WebGL 2 draws the same pixels with the shaders as WebGPU does with their WGSL", async (page) => {
  await openDrawingPage(page);
  expect(names.length).toBeGreaterThan(3);
  for (const name of names) {
    const sources = ["vert", "frag"].map((suffix) => readFileSync(new URL(`${name}.${suffix}`, folder), "utf8"));
    for (const optimize of [false, true]) {
      const { differing, colours } = await comparePixels(page, sources, optimize);
      expect.soft(colours, `the colours of ${name}`).toBeGreaterThan(200);
      expect.soft(differing, `${name}, ${optimize ? "optimized" : "plain"}`).toBeLessThanOrEqual(MOST_DIFFERING);
    }
  }
});
