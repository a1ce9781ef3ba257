import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect } from "vitest";
import { openFiles, testInChromium } from "../chromium.ts";

testInChromium(
  "Babylon.js draws GLSL materials on WebGPU through our two modules, without WebAssembly",
  async (page) => {
    const entryPoints = [fileURLToPath(new URL("pages/babylon.mjs", import.meta.url))];
    const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
    const complaints = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && complaints.push(message.text()));
    await page.addInitScript("delete globalThis.WebAssembly");
    const requests = await openFiles(page, { "/scene.mjs": outputFiles[0].text });

    const { colours, translations } = await page.evaluate(`import("/scene.mjs").then((scene) => scene.draw())`);
    const [own, standard, [red, green, blue]] = colours;
    expect(complaints).toEqual([]);
    expect(own).toEqual([64, 100, 191, 255]);
    expect(standard).toEqual([0, expect.closeTo(127.5, -0.5), 0, 255]);
    expect([red > 200, green < 60, blue < 60]).toEqual([true, true, true]);
    expect(translations).toBeGreaterThanOrEqual(6);
    expect(requests).toEqual(["http://localhost/", "http://localhost/scene.mjs"]);
  },
);
