// The built playground in Chromium, and the steps that a user takes in it.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Page } from "playwright-core";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect } from "vitest";
import { testInChromium } from "../chromium.ts";

const root = fileURLToPath(new URL("../../playground", import.meta.url));

/** Serves it for one file of tests. Gives their `test`, whose body gets a page and the address. */
export function servePlayground() {
  const outDir = mkdtempSync(join(tmpdir(), "shadewright-playground-"));
  const config = { root, logLevel: "silent" as const, build: { outDir } };
  let server: Awaited<ReturnType<typeof preview>>;
  beforeAll(async () => {
    await build(config);
    server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  }, 180_000);
  afterAll(async () => {
    await server?.close();
    rmSync(outDir, { recursive: true });
  });
  return (name: string, body: (page: Page, address: string) => Promise<void>) =>
    testInChromium(name, async (page) => {
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      // A small picture that starts paused is quick to draw.
      await page.setViewportSize({ width: 840, height: 420 });
      await page.emulateMedia({ reducedMotion: "reduce" });
      await body(page, server.resolvedUrls.local[0]);
      expect(faults).toEqual([]);
    });
}

export const eventually = (read) => expect.poll(read, { timeout: 30_000 });
export const textOf = (page, selector) => eventually(() => page.locator(selector).innerText());
export const openTab = (page, name) => page.getByRole("tab", { name, exact: true }).click();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function start(page, address) {
  await page.goto(address);
  await textOf(page, "#status").toContain("bytes of SPIR-V");
}

export async function paste(page, text) {
  await page.getByLabel("Shader source").focus();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(text);
}

/** As the screen has them, at places from 0 to 1 from the preview's top left. Each is a word such as "f80". */
export async function pixels(page, ...places: number[][]): Promise<string> {
  const clip = await page.locator("#screen").boundingBox();
  if (!clip?.height) return "";
  const picture = await page.screenshot({ clip });
  return page.evaluate(
    async ([base64, places]) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (each) => each.charCodeAt(0))]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const colours = places.map(([x, y]) => context.getImageData(x * image.width, y * image.height, 1, 1).data);
      return colours.map((rgb) => [0, 1, 2].map((i) => Math.round(rgb[i] / 17).toString(16)).join("")).join(" ");
    },
    [picture.toString("base64"), places.length > 0 ? places : [[0.5, 0.5]]],
  );
}

export async function pointAt(page, [x, y]: number[]) {
  const box = await page.locator("#screen").boundingBox();
  await page.mouse.move(box.x + x * box.width, box.y + y * box.height);
}
