// Bundles the command as one CommonJS file whose parts are functions, each run when it is first needed.
//
// V8 makes nothing for the inside of a function that has not been called. So a run pays, in loading and in the size of
// its code cache, only for the parts that it uses.
import { basename } from "node:path";
import { Script } from "node:vm";
import { build } from "esbuild";
import { EXPORTS, exportsOf, pairsOf } from "./module-text.mjs";
import { forwarding, ON_DEMAND } from "./on-demand.mjs";

const MAIN = "src/tools/cli/main.ts";
/** The server is a file of its own. */
const SERVER = "src/tools/lsp/main.ts";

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
  const forward = (module, name) =>
    module === SERVER
      ? `() => require("./lsp.cjs").${name}()`
      : `/* @__PURE__ */ onDemand("${partName(module)}", "${name}")`;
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
    plugins: [forwarding(options.absWorkingDir, [...ON_DEMAND, SERVER], forward)],
  });
  const texts = new Map(outputFiles.map(({ path, text }) => [basename(path, ".js"), text]));
  const parts = [...texts.keys()].map((name) => `"${name}":${asFunction(name, texts)}`);
  // As a module it fills in its exports. As a script, which is how the launcher runs it, it gives the function.
  const bundle = `(run=>typeof exports==="object"?run(exports,require):run)(function(exports,require){"use strict";
const parts={${parts.join(",\n")}};
const loaded=new Map();
function loadPart(name){if(!loaded.has(name))loaded.set(name,parts[name]());return loaded.get(name)}
function onDemand(part,name){let f;return(...args)=>(f??=loadPart(part)[name])(...args)}
exports.main=loadPart("${partName(MAIN)}").main;
return exports});
`;
  // This throws if an import or an export has been left in, in a form that `asFunction` does not know.
  new Script(bundle);
  // The launcher reads it as ASCII, and esbuild escapes other characters everywhere but in regular expressions.
  return bundle.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
