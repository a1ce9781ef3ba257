// Bundles the command as one CommonJS file whose parts are functions, each run when it is first needed.
//
// V8 makes nothing for the inside of a function that has not been called. So a run pays, in loading and in the size of
// its code cache, only for the parts that it uses.
import { basename } from "node:path";
import { build } from "esbuild";
import { ITERATION_HELPERS, rewriteForBaseline } from "./baseline/index.mjs";
import { EXPORTS, exportsOf, pairsOf } from "./module-text.mjs";
import { ON_DEMAND } from "./on-demand.mjs";
import { replacing } from "./replace.mjs";

const MAIN = "src/tools/cli/main.ts";

const partName = (module) => module.replace(/^src\/|\.ts$/g, "").replaceAll("/", "-");

/**
 * esbuild splits only ES modules. Their imports and exports are plain lists, and none is of a variable that changes.
 * A chunk, which is what parts share, gives an array: that costs V8 no names and no new shape of object.
 */
function asFunction(name, texts) {
  const importing = (list, path) => {
    const part = path.startsWith("./") ? basename(path, ".js") : undefined;
    const keyOf = (exported) =>
      part ? exportsOf(texts.get(part)).findIndex(([, each]) => each === exported) : exported;
    const fields = pairsOf(list).map(([exported, local]) => `${keyOf(exported)}:${local}`);
    const loading = part ? `loadPart("${part}")` : `require("${path}")`;
    return fields.length > 0 ? `var{${fields}}=${loading};` : `${loading};`;
  };
  const exported = exportsOf(texts.get(name));
  const result = name.startsWith("chunk")
    ? `[${exported.map(([local]) => local)}]`
    : `{${exported.map(([local, outer]) => `${outer}:${local}`)}}`;
  const body = texts
    .get(name)
    .replace(/\bimport\s*\{([^}]*)\}\s*from\s*"([^"]+)";/g, (_, list, path) => importing(list, path))
    .replace(/\bimport\s*"(\.\/chunk[^"]+|node:\w+)";/g, (_, path) => importing("", path))
    .replace(EXPORTS, () => `return${result};`);
  return `function(){${body}}`;
}

/** Gives its text. */
export async function bundleCommand(options) {
  const forward = (module, name) => `/* @__PURE__ */ onDemand("${partName(module)}", "${name}")`;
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
      replacing(options.absWorkingDir, ["src/tools/lsp/main.ts"], (_, name) => `() => require("./lsp.cjs").${name}()`),
    ],
  });
  const texts = rewriteForBaseline(new Map(outputFiles.map(({ path, text }) => [basename(path, ".js"), text])));
  const parts = [...texts.keys()].map((name) => `"${name}":${asFunction(name, texts)}`);
  // As a module it fills in its exports. As a script, which is how the launcher runs it, it gives the function.
  return `(run=>typeof exports==="object"?run(exports,require):run)(function(exports,require){"use strict";
const parts={${parts.join(",\n")}};
${ITERATION_HELPERS}
const loaded=new Map();
function loadPart(name){if(!loaded.has(name))loaded.set(name,parts[name]());return loaded.get(name)}
function onDemand(part,name){let f;return function(...args){f??=loadPart(part)[name];return new.target?new f(...args):f(...args)}}
exports.main=loadPart("${partName(MAIN)}").main;
return exports});
`;
}
