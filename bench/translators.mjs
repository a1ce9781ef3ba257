// The two ways from GLSL to WGSL that are timed. Each loads its modules, and gives a function that translates a shader.
// As a program it prints the milliseconds from loading to the first result: translators.mjs NAME STAGE FILE
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

/** Runs a script of Babylon.js's as a page would, but that its WebAssembly comes from the disk. */
function loadAsset(name) {
  const path = createRequire(import.meta.url).resolve(`@babylonjs/core/assets/${name}/${name}.js`);
  const headers = { "Content-Type": "application/wasm" };
  const page = {
    self: {},
    window: {},
    document: {},
    process: undefined,
    // Node takes a while to set up `Response`, which a page has already, so the module is compiled from its bytes.
    WebAssembly: Object.create(WebAssembly, { instantiateStreaming: { value: undefined } }),
    fetch: async (file) => ({ ok: true, headers, arrayBuffer: () => readFileSync(file) }),
    console: { log() {}, warn() {}, error() {} },
  };
  new Function(...Object.keys(page), readFileSync(path, "utf8"))(...Object.values(page));
  return page.self[name](path.replace(/js$/, "wasm"));
}

function joined([glslang, twgsl]) {
  return (source, stage) => twgsl.convertSpirV2WGSL(glslang.compileGLSL(source, stage, false));
}

export const TRANSLATORS = {
  Shadewright: async () => {
    const load = async (name) => (await import(`../dist/${name}.js`)).default();
    return joined(await Promise.all(["webgpu-glslang", "twgsl"].map(load)));
  },
  "glslang + twgsl": async () => joined(await Promise.all(["glslang", "twgsl"].map(loadAsset))),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [name, stage, file] = process.argv.slice(2);
  const source = readFileSync(file, "utf8");
  const start = performance.now();
  const translate = await TRANSLATORS[name]();
  const loaded = performance.now();
  translate(source, stage);
  const end = performance.now();
  console.log(JSON.stringify({ load: loaded - start, call: end - loaded }));
}
