// Bundles the language server and the bundler plugin, each with the packages that it uses and their licences.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

/** The plugin has no compiler of its own. */
const LIBRARY_MODULES = {
  "api/index.ts": "../index.js",
  "wgsl.ts": "../wgsl.js",
  "glsl.ts": "../to-glsl.js",
  "hlsl.ts": "../to-hlsl.js",
  "metal.ts": "../to-metal.js",
};
const usingLibrary = {
  name: "using-library",
  setup({ onResolve }) {
    onResolve({ filter: /api\/(index|webgpu\/wgsl|targets\/\w+)\.ts$/ }, ({ path }) => {
      const [, module] = Object.entries(LIBRARY_MODULES).find(([ending]) => path.endsWith(ending));
      return { path: module, external: true };
    });
  },
};

/** unplugin loads this package by a call that esbuild does not follow. */
const withVirtualModules = {
  name: "with-virtual-modules",
  setup({ onLoad }) {
    onLoad({ filter: /unplugin[\\/]dist[\\/]index\.mjs$/ }, ({ path }) => {
      const text = readFileSync(path, "utf8");
      const call = '__require("webpack-virtual-modules")';
      if (!text.includes(call)) throw new Error(`unplugin no longer has ${call}`);
      return { contents: text.replace(call, 'require("webpack-virtual-modules")') };
    });
  },
};

export async function buildTools(shared) {
  const root = shared.absWorkingDir;
  const forNode = { ...shared, platform: "node", metafile: true, legalComments: "none" };
  const results = await Promise.all([
    build({
      ...forNode,
      entryPoints: ["src/tools/lsp/main.ts"],
      outfile: "dist/lsp.cjs",
    }),
    build({
      ...forNode,
      // webpack takes a loader by its path, which unplugin expects to be this.
      entryPoints: { index: "src/tools/plugin/index.ts", "webpack/loaders/load": "unplugin/webpack/loaders/load" },
      outdir: "dist/plugin",
      outExtension: { ".js": ".mjs" },
      format: "esm",
      banner: {
        js: 'import{createRequire as __requireFor}from"node:module";const require=__requireFor(import.meta.url);',
      },
      external: ["webpack"],
      plugins: [usingLibrary, withVirtualModules],
    }),
  ]);
  mkdirSync(join(root, "dist"), { recursive: true });
  writeFileSync(join(root, "dist/THIRD-PARTY-LICENSES.txt"), noticesFor(root, results));
  writeFileSync(join(root, "dist/shaders.d.ts"), await shaderTypes(shared));
}

function noticesFor(root, results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
    const file = readdirSync(join(root, folder)).find((each) => /^licen[cs]e/i.test(each));
    if (file === undefined) throw new Error(`${name} has no licence file`);
    return `${name} ${version}\n\n${readFileSync(join(root, folder, file), "utf8").trim()}\n`;
  });
  return ["cli.cjs, lsp.cjs and plugin/ hold code from these packages.\n", ...notices].join(`\n${"-".repeat(80)}\n`);
}

/** TypeScript's patterns have one `*` and no alternatives, so each suffix needs a declaration of its own. */
async function shaderTypes(shared) {
  const { outputFiles } = await build({
    ...shared,
    entryPoints: ["src/core/source/languages.ts"],
    format: "esm",
    write: false,
  });
  const { shaderSuffixes } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const reflection = 'export const reflection: import("shadewright").Reflection;';
  const facts = ["entryPoint", "bindings", "features", "overrides"].map(
    (name) => `export const ${name}: import("shadewright/wgsl").Wgsl["${name}"];`,
  );
  const factsOf = (language, ...own) =>
    ["entryPoint", "bindings", "workgroupSize", "constants", "inputs", ...own].map(
      (name) => `export const ${name}: import("shadewright/to-${language.toLowerCase()}").${language}["${name}"];`,
    );
  const declare = (pattern, type, more) =>
    [`declare module "${pattern}" {`, `const shader: ${type};`, "export default shader;", ...more].join("\n  ") +
    "\n}\n";
  return [
    '// What importing a shader gives with "shadewright/plugin".\n',
    declare("*?glsl", "string", [reflection]),
    declare("*?spirv", "Uint32Array", [reflection]),
    declare("*?wgsl", "string", [reflection, ...facts]),
    declare("*?wgsl&alone", "string", [reflection, ...facts]),
    ...["100", "300es", "310es", "330", "410", "430", "460", "vulkan"].map((version) =>
      declare(`*?glsl=${version}`, "string", [reflection, ...factsOf("Glsl", "version", "extensions")]),
    ),
    declare("*?hlsl", "string", [reflection, ...factsOf("Hlsl", "profile", "uses16BitTypes")]),
    declare("*?metal", "string", [reflection, ...factsOf("Metal", "version", "bufferSizesIndex")]),
    ...shaderSuffixes().map((suffix) => declare(`*.${suffix}`, "string", [reflection])),
  ].join("");
}
