// Bundles the command as one CommonJS file whose parts are functions, each run when it is first needed.
//
// V8 makes nothing for the inside of a function that has not been called. So a run pays, in loading and in the size of
// its code cache, only for the parts that it uses.
import { basename } from "node:path";
import { build } from "esbuild";
import { replacing } from "./replace.mjs";

const MAIN = "src/cli/main.ts";

/** A call of a function that one of these exports loads its part. */
const ON_DEMAND = [
  "src/api/optimizer.ts",
  "src/api/reflect.ts",
  "src/api/reflection.ts",
  "src/api/webgpu/wgsl.ts",
  "src/cli/batch/index.ts",
  "src/cli/glslang/index.ts",
  "src/cli/glslc/index.ts",
  "src/cli/own.ts",
  "src/compat/listing.ts",
  "src/compat/reflection/index.ts",
  "src/compat/tree.ts",
  "src/emit/debug/index.ts",
  "src/glsl/builtins/functions/extensions.ts",
  "src/glsl/builtins/functions/image-processing.ts",
  "src/glsl/builtins/functions/subgroups.ts",
  "src/glsl/index.ts",
  "src/glsl/source.ts",
  "src/hlsl/index.ts",
  "src/hlsl/source.ts",
  "src/lint/index.ts",
  "src/opt/join.ts",
  "src/spirv/disassemble.ts",
];

const partName = (module) => module.replace(/^src\/|\.ts$/g, "").replaceAll("/", "-");

/** Turns `a as b, c` into the fields of an object or, with `swap`, of a pattern. */
function fields(list, swap) {
  return list.replace(/([\w$]+)\s+as\s+([\w$]+)/g, swap ? "$2:$1" : "$1:$2");
}

/** esbuild splits only ES modules. Their imports and exports are plain lists, and none is of a variable that changes. */
function asFunction(code) {
  const loading = (path) => (path.startsWith("./") ? `loadPart("${basename(path, ".js")}")` : `require("${path}")`);
  const body = code
    .replace(
      /\bimport\s*\{([^}]*)\}\s*from\s*"([^"]+)";/g,
      (_, list, path) => `const{${fields(list)}}=${loading(path)};`,
    )
    .replace(/\bimport\s*"(\.\/chunk[^"]+|node:\w+)";/g, (_, path) => `${loading(path)};`)
    .replace(/\bexport\s*\{([^}]*)\};\s*$/, (_, list) => `return{${fields(list, true)}};`);
  return `function(){${body}}`;
}

/** Gives its text. */
export async function bundleCommand(options) {
  const forward = (module, name) => `loadPart("${partName(module)}").${name}(...args)`;
  const { outputFiles } = await build({
    ...options,
    entryPoints: Object.fromEntries([MAIN, ...ON_DEMAND].map((module) => [partName(module), module])),
    platform: "node",
    format: "esm",
    splitting: true,
    outdir: "parts",
    write: false,
    legalComments: "none",
    minifyWhitespace: true,
    external: ["./lsp.cjs"],
    plugins: [
      replacing(options.absWorkingDir, ON_DEMAND, forward),
      // The server is a file of its own.
      replacing(options.absWorkingDir, ["src/lsp/main.ts"], (_, name) => `require("./lsp.cjs").${name}(...args)`),
    ],
  });
  const parts = outputFiles.map(({ path, text }) => `"${basename(path, ".js")}":${asFunction(text)}`);
  // As a module it fills in its exports. As a script, which is how the launcher runs it, it gives the function.
  return `(run=>typeof exports==="object"?run(exports,require):run)(function(exports,require){"use strict";
const parts={${parts.join(",\n")}};
const loaded=new Map();
function loadPart(name){if(!loaded.has(name))loaded.set(name,parts[name]());return loaded.get(name)}
exports.main=loadPart("${partName(MAIN)}").main;
return exports});
`;
}
