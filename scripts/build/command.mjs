// Bundles the command as one CommonJS file whose parts are functions, each run when it is first needed.
//
// The launcher reads only the parts that a run uses, so the run pays for no other, in loading or in its code cache.
import { basename } from "node:path";
import { Script } from "node:vm";
import { build } from "esbuild";
import { EXPORTS, exportsOf, pairsOf } from "./module-text.mjs";
import { forwarding, ON_DEMAND } from "./on-demand.mjs";

const MAIN = "src/tools/cli/process.ts";
/** The server is a file of its own. */
const SERVER = "src/tools/lsp/main.ts";
const LOADER = "src/tools/cli/launch/parts.ts";

/** They are the first parts, in this order. The chunks that they share come after them, in `inOrderOfUse`. */
const ENTRIES = [MAIN, ...ON_DEMAND];

/**
 * esbuild splits only ES modules. Their imports and exports are plain lists, and none is of a variable that changes.
 * A chunk gives an array: that costs V8 no names and no new shape of object.
 */
function asFunction(name, texts) {
  const importing = (list, path) => {
    const part = path.startsWith("./") ? basename(path, ".js") : undefined;
    const keyOf = (exported) =>
      part ? exportsOf(texts.get(part)).findIndex(([, each]) => each === exported) : exported;
    const fields = pairsOf(list).map(([exported, local]) => `${keyOf(exported)}:${local}`);
    const loading = part ? `loadPart(${[...texts.keys()].indexOf(part)})` : `require("${path}")`;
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
    .replace(EXPORTS, "");
  // The parentheses have V8 compile it at once, and not read it twice.
  return `(function(loadPart,onDemand,require){${body}return${result}})`;
}

/** The chunks that one part needs are then side by side, and are read at once. */
function inOrderOfUse(texts) {
  const names = new Set(Object.keys(ENTRIES));
  const addImports = (name) => {
    for (const [, chunk] of texts.get(name).matchAll(/"\.\/(chunk-\w+)\.js"/g))
      if (!names.has(chunk)) addImports(chunk);
    names.add(name);
  };
  for (const name of Object.keys(ENTRIES)) addImports(name);
  return new Map([...names].map((name) => [name, texts.get(name)]));
}

/** The launcher reads the parts as ASCII, and esbuild escapes other characters everywhere but in regular expressions. */
function inAscii(text) {
  return text.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Gives its text, and where in that each part starts and the last one ends. */
export async function bundleCommand(options) {
  const forward = (module, name) =>
    module === SERVER
      ? `() => require("./lsp.cjs").${name}()`
      : `/* @__PURE__ */ onDemand(${ENTRIES.indexOf(module)}, "${name}")`;
  const forNode = { ...options, platform: "node", write: false, legalComments: "none", minifyWhitespace: true };
  const { outputFiles } = await build({
    ...forNode,
    entryPoints: { ...ENTRIES },
    format: "esm",
    splitting: true,
    outdir: "parts",
    external: ["./lsp.cjs"],
    plugins: [forwarding(options.absWorkingDir, [...ON_DEMAND, SERVER], forward)],
  });
  const texts = inOrderOfUse(new Map(outputFiles.map(({ path, text }) => [basename(path, ".js"), text])));

  let text = '"use strict";const commandParts=[\n';
  const offsets = [text.length];
  for (const name of texts.keys()) {
    text += `${inAscii(asFunction(name, texts))},\n`;
    offsets.push(text.length);
  }
  const contents = `import { loadCommand } from "./${LOADER}"; exports.main = loadCommand((i) => commandParts[i]).main;`;
  const loader = await build({ ...forNode, stdin: { contents, resolveDir: options.absWorkingDir } });
  text += `];\n${loader.outputFiles[0].text}`;
  // This throws if an import or an export has been left in, in a form that `asFunction` does not know.
  new Script(text);
  return { text, offsets };
}
