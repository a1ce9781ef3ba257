// Small projects for the plugin, in real bundlers.

import { mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";
import { rollup } from "rollup";
import * as vite from "vite";

export const BUNDLERS = {
  vite: (root, plugin) =>
    vite.build({
      root,
      configFile: false,
      logLevel: "silent",
      plugins: [plugin],
      build: { lib: { entry: "main.js", formats: ["es"], fileName: () => "out.js" } },
    }),
  esbuild: (root, plugin) =>
    esbuild.build({
      absWorkingDir: root,
      entryPoints: ["main.js"],
      outfile: "dist/out.js",
      bundle: true,
      format: "esm",
      logLevel: "silent",
      plugins: [plugin],
    }),
  async rollup(root, plugin) {
    const bundle = await rollup({ input: join(root, "main.js"), plugins: [plugin] });
    await bundle.write({ file: join(root, "dist/out.js") });
  },
  webpack: (root, plugin, more = {}) =>
    new Promise((resolve, reject) => {
      const output = { path: join(root, "dist"), filename: "out.js", library: { type: "module" } };
      const config = { context: root, entry: "./main.js", mode: "none", experiments: { outputModule: true } };
      createRequire(import.meta.url)("webpack")({ ...config, ...more, output, plugins: [plugin] }, (error, stats) =>
        error || stats.hasErrors() ? reject(error ?? new Error(stats.toString("errors-only"))) : resolve(undefined),
      );
    }),
};

/** `cwd` is where the package is installed. */
export function pluginsIn(cwd: string) {
  return import(pathToFileURL(createRequire(join(cwd, "a.js")).resolve("shadewright/plugin")).href);
}

export function projectIn(cwd: string, files: Record<string, string>) {
  const root = realpathSync(mkdtempSync(join(cwd, "app-")));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return root;
}

export function exportsOf(root: string) {
  return import(`data:text/javascript;base64,${readFileSync(join(root, "dist/out.js"), "base64")}`);
}
