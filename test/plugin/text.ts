// Shaders imported as text, as vite-plugin-glsl's users do. The test of the packed package calls this.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import * as vite from "vite";
import { describe, expect, test } from "vitest";
import { BUNDLERS, exportsOf, pluginsIn, projectIn } from "./support.ts";

const THREE = { "node_modules/three/package.json": "{}" };
const MATERIAL = "void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }";

export function describeTextImports(cwd: string) {
  /** The text of the first file. */
  async function textOf(files, options = () => ({})) {
    const root = projectIn(cwd, { ...files, "main.js": `export { default } from "./${Object.keys(files)[0]}";` });
    await BUNDLERS.esbuild(root, (await pluginsIn(cwd)).esbuild(options(root)));
    return (await exportsOf(root)).default;
  }
  const words = (text) => text.trim().split(/\s+/).join(" ");

  describe("text from the plugin", () => {
    test("has the files of each spelling of #include, and of npm packages", async () => {
      const text = await textOf(
        {
          "src/a.frag": `// A comment may come first.
            #version 300 es
            #include parts/one;
            #include './parts/two.glsl'
            @use "/three";
            #include noise/four
            void main() { one + two + three + four; }`,
          "src/parts/one.glsl": "int one;",
          "src/parts/two.glsl": "int two;",
          "shared/three.glsl": "int three;",
          "node_modules/noise/four.glsl": "int four;",
        },
        (root) => ({ importKeywords: ["@use"], root: relative(".", join(root, "shared")) }),
      );
      expect(words(text)).toBe(
        "#version 300 es int one; int two; int three; int four; void main() { one + two + three + four; }",
      );
    });

    test("drops repeats, and goes through the minifier and onComplete", async () => {
      const files = {
        "a.vert": "#include b\n#include b\nvoid main() { gl_Position = vec4(half_of(1.0)); }",
        "b.glsl": "float half_of(float whole) { return whole / 2.0; }",
      };
      await expect(textOf(files)).rejects.toThrow("already has a body");
      const options = { removeDuplicatedImports: true, minify: true, onComplete: async (text) => `${text}//` };
      expect(await textOf(files, () => options)).toBe(
        "float a(float b){return b/2.;}void main(){gl_Position=vec4(a(1.));}//",
      );
    });

    test("takes WGSL, and the files that `include` and `exclude` choose", async () => {
      expect(words(await textOf({ "a.wgsl": "#include b.wgsl;\nfn a() {}", "b.wgsl": "fn b() {}" }))).toBe(
        "fn b() {} fn a() {}",
      );
      expect(await textOf({ "a.shader": "int a;" }, () => ({ include: "**/*.{shader,fx}" }))).toBe("int a;");
      await expect(textOf({ "a.glsl": "int a;" }, () => ({ exclude: [/a\.glsl$/] }))).rejects.toThrow("No loader");
    });

    test("has WGSL's macros and conditionals carried out, and its mistakes found", async () => {
      const files = {
        "a.wgsl": '#if TAPS > 4\n#include "wide.wgsl"\n#else\n#include "missing.wgsl"\n#endif\nconst taps = TAPS;',
        "wide.wgsl": "fn wide() -> f32 { return from_another_piece(); }",
      };
      expect(words(await textOf(files, () => ({ defines: { TAPS: 9 } })))).toBe(
        `${files["wide.wgsl"]} const taps = 9 ;`,
      );
      await expect(textOf({ "a.wgsl": "@fragment fn f() { g(); }" })).rejects.toThrow("'g' is not declared");
      await expect(textOf({ "a.wgsl": "fn f() -> u32 { return 1i; }" })).rejects.toThrow("must be of type 'u32'");
    });

    test("is checked for three.js in a project that has it, and keeps its chunks", async () => {
      await expect(textOf({ "a.vert": MATERIAL })).rejects.toThrow("'projectionMatrix' is not declared");
      expect(await textOf({ "a.vert": MATERIAL }, () => ({ prelude: "three" }))).toBe(MATERIAL);
      expect(await textOf({ "a.vert": `#include <common>\n${MATERIAL}`, ...THREE })).toBe(
        `#include <common>\n${MATERIAL}`,
      );
      await expect(textOf({ "a.vert": MATERIAL.replace("position", "positon"), ...THREE })).rejects.toThrow(
        /'positon' is not declared[\s\S]*1 error/,
      );
    });

    test("comes with only a warning from the default export, in a worker too", async () => {
      const root = projectIn(cwd, {
        "a.vert": MATERIAL,
        "worker.js": 'import text from "./a.vert"; postMessage(text);',
        "main.js": 'new Worker(new URL("./worker.js", import.meta.url), { type: "module" });',
      });
      const plugins = [(await pluginsIn(cwd)).default()];
      await vite.build({
        root,
        configFile: false,
        logLevel: "silent",
        plugins,
        build: { rollupOptions: { input: join(root, "main.js") } },
      });
      const worker = readdirSync(join(root, "dist/assets")).find((name) => name.startsWith("worker"));
      expect(readFileSync(join(root, "dist/assets", worker), "utf8")).toContain(MATERIAL);
    });

    test("leaves `new URL` to webpack", async () => {
      const root = projectIn(cwd, {
        "a.glsl": "int a;",
        "main.js": 'export default new URL("./a.glsl", import.meta.url);',
      });
      await BUNDLERS.webpack(root, (await pluginsIn(cwd)).webpack());
      expect(readdirSync(join(root, "dist")).filter((name) => name.endsWith(".glsl"))).toHaveLength(1);
    });
  });
}
