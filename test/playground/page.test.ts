import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect } from "vitest";
import { testInChromium } from "../chromium.ts";

const outDir = mkdtempSync(join(tmpdir(), "shadewright-playground-"));
const root = fileURLToPath(new URL("../../playground", import.meta.url));
const config = { root, logLevel: "silent" as const, build: { outDir } };
let server: Awaited<ReturnType<typeof preview>>;
let address: string;

beforeAll(async () => {
  await build(config);
  server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  address = server.resolvedUrls.local[0];
}, 180_000);

afterAll(async () => {
  await server?.close();
  rmSync(outDir, { recursive: true });
});

const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const textOf = (page, selector) => eventually(() => page.locator(selector).innerText());
const openTab = (page, name) => page.getByRole("tab", { name }).click();

async function replaceSource(page, text) {
  await page.getByLabel("Shader source").click();
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(text);
}

/** The pixel in the middle of the preview, as the screen has it. */
async function middlePixel(page) {
  const picture = await page.locator("#preview").screenshot();
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(image, -image.width >> 1, -image.height >> 1);
      return [...context.getImageData(0, 0, 1, 1).data];
    },
    [...picture],
  );
}

testInChromium("a mistake is marked, and once it is mended there is output and a link", async (page) => {
  const requests = [];
  await page.goto(address);
  await textOf(page, "#status").toMatch(/^\d+ bytes of SPIR-V in [\d.]+ ms$/);
  page.on("request", (request) => requests.push(request.url()));

  const head = "#version 450\nuniform F { float time; vec3 resolution; };\nin vec2 uv;\nout vec4 color;\n";
  await replaceSource(page, `${head}void main() { color = vec4(step(0.25, uv.y), 0.2, resolution.z, 1);\n`);
  await page.keyboard.type("colr.r -= 0.2; }");
  await textOf(page, "#problems").toMatch(/^6:\d+'colr' is not declareddid you mean 'color'\?$/);
  expect(await page.locator(".cm-lintRange-error").innerText()).toBe("colr");

  await page.locator("#problems button").click();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "o"]) await page.keyboard.press(key);
  await textOf(page, "#status").toContain("bytes of SPIR-V");
  expect(await page.locator(".cm-lintRange-error").count()).toBe(0);
  await eventually(() => middlePixel(page)).toEqual([204, 51, 255, 255]);
  const views = [
    ["WGSL", "#wgsl", "@fragment"],
    ["SPIR-V", "#spirv", "OpEntryPoint Fragment"],
    ["Tree", "#tree", "call step : float"],
    ["Reflection", "#blocks", "of padding"],
  ];
  for (const [tab, panel, text] of views) {
    await openTab(page, tab);
    await textOf(page, panel).toContain(text);
  }
  expect(await page.locator(".padding").first().getAttribute("title")).toBe("padding: offset 4, size 12");
  expect(requests).toEqual([]);

  await page.getByRole("button", { name: "Copy link" }).click();
  await textOf(page, "#share").not.toBe("Copy link");
  await page.reload();
  await textOf(page, "#source").toContain("color.r -= 0.2;");
  await page.goto(page.url().slice(0, -20));
  await textOf(page, "#status").toContain("The link is damaged");
});

testInChromium("every example compiles without a warning, and each fragment shader is drawn", async (page) => {
  await page.goto(address);
  await textOf(page, "#status").toContain("bytes");
  for (const name of (await page.locator("#example option").allInnerTexts()).reverse()) {
    const before = await page.locator("#json").textContent();
    await page.selectOption("#example", name);
    await eventually(() => page.locator("#json").textContent()).not.toBe(before);
    expect(await page.locator("#problems li").count()).toBe(0);
    const isFragment = (await page.inputValue("#stage")) === "fragment";
    await eventually(() => page.locator("#preview p").textContent()).toBe(
      isFragment ? "" : "Only a fragment shader has a preview.",
    );
  }
});
