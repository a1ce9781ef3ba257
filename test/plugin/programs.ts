// Pairs and programs from the plugin, and the example that draws with one. The test of the packed package calls this.

import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as vite from "vite";
import { describe, expect, test } from "vitest";
import { openFiles, testInChromium } from "../chromium.ts";
import { BUNDLERS, exportsOf, pluginsIn, projectIn } from "./support.ts";

const VERTEX = `#version 300 es
uniform vec4 shift; out vec3 warm; out vec3 cold;
void main() { warm = vec3(1, 0, 0); cold = vec3(0, 0, 1); gl_Position = shift; }`;
const FRAGMENT = `#version 300 es
precision highp float; uniform vec4 paint; in vec3 cold; in vec3 warm; out vec4 color;
void main() { color = paint + vec4(warm + 0.1 * cold, 1); }`;
const HLSL = `float4 VSMain(float3 at : POSITION) : SV_Position { return float4(at, 1); }
float4 PSMain() : SV_Target { return 1; }`;

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export function describePrograms(cwd: string) {
  async function imported(files, ...specifiers) {
    const lines = specifiers.map((each, i) => `export { default as _${i} } from "./${each}";`);
    const root = projectIn(cwd, { ...files, "main.js": lines.join("\n") });
    await BUNDLERS.esbuild(root, (await pluginsIn(cwd)).esbuild());
    return Object.values(await exportsOf(root));
  }

  /** A copy of the example, built. */
  async function builtExample() {
    const root = projectIn(cwd, {});
    cpSync(fromRoot("examples/webgpu"), root, { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
    await vite.build({ root, logLevel: "silent" });
    return root;
  }

  describe("stages from the plugin", () => {
    test("can be GLSL of another version, HLSL or Metal", async () => {
      const files = { "a.vert": VERTEX, "a.frag": FRAGMENT };
      const [es, hlsl, metal] = await imported(files, "a.frag?glsl=100", "a.vert?hlsl=6.0", "a.frag?metal");
      expect(es).toMatch(/^#version 100.*varying vec3 warm;/s);
      expect(hlsl).toContain("float3 warm : TEXCOORD0");
      expect(metal).toContain("float3 warm [[user(locn0)]]");
    });

    test.each([
      ["a.vert", "a.frag"],
      ["water/vertex.glsl", "water/fragment.glsl"],
      ["skyVS.glsl", "skyFS.glsl"],
    ])("%s and %s are linked", async (vertex, fragment) => {
      const codes = await imported({ [vertex]: VERTEX, [fragment]: FRAGMENT }, `${vertex}?wgsl`, `${fragment}?wgsl`);
      for (const code of codes)
        expect(code).toMatch(/^(?=[\s\S]*@location\(0\) warm)[\s\S]*shift: vec4f,\s+paint: vec4f/);
    });

    test("a file of WGSL is a program, whose entry points may be chosen", async () => {
      const source = `#include "scene.wgsl"
        @vertex fn place(@location(0) at: vec4f) -> @builtin(position) vec4f { return scene.transform * at; }
        @fragment fn paint() -> @location(0) vec4f { return scene.color * GAIN; }`;
      const files = {
        "a.wgsl": source,
        "b.wgsl": `${source}\n@fragment fn black() -> @location(0) vec4f { return vec4f(); }`,
        "scene.wgsl":
          "struct Scene { transform: mat4x4f, color: vec4f }\n@group(1) @binding(3) var<uniform> scene: Scene;",
      };
      const [whole, chosen] = await imported(
        files,
        "a.wgsl?program&GAIN=2",
        "b.wgsl?program&vertex=place&fragment=black&GAIN=1",
      );
      expect([whole.vertex.entryPoint, whole.fragment.entryPoint, chosen.fragment.entryPoint]).toEqual([
        "place",
        "paint",
        "black",
      ]);
      expect(whole.bindGroupLayouts[1].entries).toMatchObject([
        { binding: 3, visibility: 3, buffer: { type: "uniform" } },
      ]);
      await expect(imported(files, "b.wgsl?program&GAIN=1")).rejects.toThrow("'paint' and 'black'");
    });

    test("one whose numbers would be a guess is an error, unless it is asked for alone", async () => {
      const files = { "quad.vert": VERTEX, "blur.frag": FRAGMENT };
      await expect(imported(files, "blur.frag?wgsl")).rejects.toThrow(
        /'cold' is a guess[\s\S]*blur\.frag\?program&vertex=/,
      );
      await expect(imported(files, "quad.vert?spirv")).rejects.toThrow("is a guess");
      await expect(imported(files, "blur.frag?program")).rejects.toThrow("has inputs, and no vertex shader");
      expect((await imported(files, "blur.frag?wgsl&alone"))[0]).toContain("@location(0) cold");
      const [program] = await imported(files, "blur.frag?program&vertex=./quad.vert");
      expect(program.fragment.code).toContain("@location(0) warm");
    });

    test("one file of HLSL is a program, and so is a picture from Shadertoy", async () => {
      const files = { "a.hlsl": HLSL, "b.glsl": "void mainImage(out vec4 c, vec2 at) { c = vec4(at.y * iTime); }" };
      const [mesh, image] = await imported(files, "a.hlsl?program&vertex=VSMain&fragment=PSMain", "b.glsl?program");
      expect([mesh.vertex.entryPoint, mesh.fragment.entryPoint]).toEqual(["VSMain", "PSMain"]);
      expect(mesh.attributes).toEqual({ at: { shaderLocation: 0, format: "float32x3" } });
      expect([Object.keys(image.upload), image.attributes]).toEqual([["$globals", "$targetSize"], {}]);
    });
  });

  describe("the example for WebGPU", () => {
    test("has types for its very shaders", async () => {
      const root = await builtExample();
      const types = readdirSync(root).find((name) => name.endsWith(".d.ts"));
      expect(readFileSync(join(root, types), "utf8")).toBe(readFileSync(fromRoot(`examples/webgpu/${types}`), "utf8"));
      const mistakes = `import mesh from "./mesh.vert?program&AMBIENT=0.25";
        declare const device: GPUDevice, pipeline: GPURenderPipeline, $globals: GPUBuffer;
        // @ts-expect-error
        mesh.upload.$globals(device, { turn: [1], sun: [0, 1, 0] });
        // @ts-expect-error
        mesh.vertexBuffer(["tangent"]);
        // @ts-expect-error
        mesh.createBindGroup(device, pipeline, 0, { $globals });`;
      writeFileSync(join(root, "mistakes.ts"), mistakes);
      rmSync(join(root, "dist"), { recursive: true });
      const { status, stdout } = spawnSync(process.execPath, [fromRoot("node_modules/typescript/bin/tsc")], {
        cwd: root,
      });
      expect([status, String(stdout)]).toEqual([0, ""]);
    });

    testInChromium("draws a textured, lit cube", async (page) => {
      const dist = join(await builtExample(), "dist");
      const assets = readdirSync(join(dist, "assets")).map((name) => [
        `/assets/${name}`,
        readFileSync(join(dist, "assets", name)),
      ]);
      // A canvas can be read only in the task that draws it.
      await page.addInitScript(() => {
        const { submit } = GPUQueue.prototype;
        GPUQueue.prototype.submit = function (commands) {
          submit.call(this, commands);
          const copy = new OffscreenCanvas(256, 256).getContext("2d");
          copy.drawImage(document.querySelector("canvas"), 0, 0);
          globalThis.pixelAt = (x, y) => [...copy.getImageData(x, y, 1, 1).data.subarray(0, 3)];
        };
      });
      await openFiles(page, { "/": readFileSync(join(dist, "index.html")), ...Object.fromEntries(assets) });
      await page.waitForFunction("globalThis.pixelAt");
      const pixelAt = (x, y) => page.evaluate(`pixelAt(${x}, ${y})`);
      const lit = (colour, light) => colour.map((each) => expect.closeTo(each * light, -0.5));
      const [orange, blue] = [
        [255, 128, 0],
        [0, 64, 255],
      ];
      // The top's normal is (0, 0.8, 0.6), and the front's (sin 0.5, -0.6 cos 0.5, 0.8 cos 0.5).
      const [top, front] = [0.96, 0.28 * Math.cos(0.5)].map((cosine) => 0.25 + 0.75 * cosine);
      expect(await pixelAt(2, 2)).toEqual([0, 0, 0]);
      expect([await pixelAt(141, 51), await pixelAt(171, 85)]).toEqual(
        expect.arrayContaining([lit(orange, top), lit(blue, top)]),
      );
      expect([await pixelAt(131, 196), await pixelAt(131, 145)]).toEqual([lit(orange, front), lit(blue, front)]);
    });
  });
}
