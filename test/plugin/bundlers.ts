// The plugin in real bundlers. The test of the packed package calls this, so that the package is packed once.

import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as vite from "vite";
import { describe, expect, onTestFinished, test } from "vitest";
import { testInChromium } from "../chromium.ts";
import { BUNDLERS, exportsOf, pluginsIn, projectIn } from "./support.ts";

const TINT = "#pragma once\nvec3 tint() { return vec3(0.25, GAIN, 1); }\n";
const FILES = {
  "shadewright.json": '{ "include": ["lib"], "defines": { "GAIN": "0.5" } }',
  "lib/tint.glsl": TINT,
  "glow.frag": `#version 300 es
precision highp float;
#include <tint.glsl>
#include "lib/tint.glsl"
uniform Frame { vec3 sun; float time; };
out vec4 color;
void main() { color = vec4(tint() * sun, time); }
`,
  "fill.hlsl":
    "RWStructuredBuffer<uint> cells;\n[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { cells[i] = i; }",
  "main.js": `export { default as text } from "./glow.frag";
export { default as wgsl, reflection, bindings } from "./glow.frag?wgsl";
export { default as spirv } from "./fill.hlsl?spirv";
export { default as program } from "./glow.frag?program&GAIN=0.625";
`,
};

/** `cwd` is where the package is installed. */
export function describePlugin(cwd: string) {
  const plugins = () => pluginsIn(cwd);
  const projectWith = (changes = {}) => projectIn(cwd, { ...FILES, ...changes });

  describe.each(Object.keys(BUNDLERS))("the plugin in %s", (name) => {
    test("gives GLSL, WGSL, SPIR-V, reflection and a program", async () => {
      const root = projectWith();
      await BUNDLERS[name](root, (await plugins())[name]());
      const made = await exportsOf(root);
      expect(made.text).toMatch(/^#version 300 es\n#define GAIN 0.5\n[\s\S]*vec3 tint\(\)/);
      expect(made.text).not.toMatch(/#include|#pragma|#line/);
      expect(made.wgsl).toContain("@fragment");
      expect(made.bindings).toMatchObject([{ kind: "uniform", group: 0, binding: 0 }]);
      expect(made.reflection.parameters[0].type.elementType.fields[1].binding.offset).toBe(12);
      expect(made.program.fragment.code).toContain("0.625");
      expect([made.spirv.constructor, made.spirv[0]]).toEqual([Uint32Array, 0x07230203]);
    });

    test("fails with the line of a mistake", async () => {
      const root = projectWith({ "lib/tint.glsl": TINT.replace("GAIN", "GIAN") });
      await expect(BUNDLERS[name](root, (await plugins())[name]())).rejects.toThrow(
        /tint\.glsl:2:33: error: 'GIAN' is not declared\s+2 \| vec3 tint\(\)/,
      );
    });
  });

  describe("the plugin", () => {
    test("takes options, and refuses what it cannot do", async () => {
      const { esbuild: plugin } = await plugins();
      const root = projectWith();
      await BUNDLERS.esbuild(root, plugin({ output: "wgsl", defines: { GAIN: 0.75 } }));
      expect(readFileSync(join(root, "dist/out.js"), "utf8")).toMatch(/^(?![\s\S]*#version)[\s\S]*0\.75/);
      expect(() => plugin({ minfy: true })).toThrow("no option 'minfy'; did you mean 'minify'");
      const asText = projectWith({ "main.js": 'import "./fill.hlsl";' });
      await expect(BUNDLERS.esbuild(asText, plugin())).rejects.toThrow("import it with ?wgsl or ?spirv");
    });

    test("has types for itself and for shaders", () => {
      const program = `/// <reference types="shadewright/shaders" />
        import { vite } from "shadewright/plugin";
        import text from "./glow.frag";
        import code, { bindings, reflection } from "./glow.frag?wgsl";
        import words from "./fill.hlsl?spirv";
        export const all: [string, string, Uint32Array, number, string | undefined] =
          [text, code, words, bindings[0].group, reflection.parameters[0].name];
        // @ts-expect-error
        vite({ output: "dxil" });`;
      const tsc = fileURLToPath(new URL("../../node_modules/typescript/bin/tsc", import.meta.url));
      const args = [tsc, "--noEmit", "--strict", "--module", "preserve", "--lib", "es2022", "use.ts"];
      const { status, stdout } = spawnSync(process.execPath, args, { cwd: projectWith({ "use.ts": program }) });
      expect([status, String(stdout)]).toEqual([0, ""]);
    });

    testInChromium("shows a mistake in Vite's overlay, and reloads when an included file changes", async (page) => {
      const root = projectWith({
        "lib/tint.glsl": TINT.replace("GAIN", "GIAN"),
        "index.html": '<body><script type="module" src="./page.js"></script>',
        "page.js": `import { text, wgsl } from "./main.js";
          const gl = document.createElement("canvas").getContext("webgl2");
          const shader = gl.createShader(gl.FRAGMENT_SHADER);
          gl.shaderSource(shader, text);
          gl.compileShader(shader);
          document.title = [gl.getShaderParameter(shader, gl.COMPILE_STATUS), /0\\.\\d25|0\\.25/.exec(wgsl)].join(" ");`,
      });
      const server = await vite.createServer({
        root,
        configFile: false,
        logLevel: "silent",
        plugins: [(await plugins()).vite()],
        server: { host: "127.0.0.1", port: 0 },
      });
      onTestFinished(() => server.close());
      await page.goto((await server.listen()).resolvedUrls.local[0]);
      const overlay = page.locator("vite-error-overlay .window");
      const title = () => expect.poll(() => page.title().catch(() => ""), { timeout: 30_000 });
      expect(await overlay.textContent()).toContain("vec3 tint() { return vec3(0.25, GIAN, 1); }");
      writeFileSync(join(root, "lib/tint.glsl"), TINT);
      await title().toBe("true 0.25");
      writeFileSync(join(root, "lib/tint.glsl"), TINT.replace("0.25", "0.125"));
      await title().toBe("true 0.125");
      writeFileSync(join(root, "lib/tint.glsl"), TINT.replace(";", ""));
      expect(await overlay.textContent()).toContain("tint.glsl:2:");
    });
  });
}
