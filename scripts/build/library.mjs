// Bundles the library's modules. Each is whole in itself, so that a page can import it by its URL.
import { basename } from "node:path";
import { build } from "esbuild";
import { minifySync } from "oxc-minify";
import { insideFunction } from "./module-text.mjs";
import { inListedOrder } from "./order.mjs";

export const TARGET = "es2022";

/** They are the `.js` files of package.json's `exports`. Each one's types name its source. */
export function libraryModules(manifest) {
  return Object.values(manifest.exports)
    .filter((each) => each.default?.endsWith(".js"))
    .map(({ types, default: file }) => ({
      name: basename(file, ".js"),
      source: types.replace("dist/types", "src").replace(".d.ts", ".ts"),
      file,
    }));
}

/** With its names and a comment before each file. */
export async function bundled(root, { source }, minifySyntax) {
  const options = { absWorkingDir: root, bundle: true, target: TARGET, logLevel: "warning", platform: "neutral" };
  const { outputFiles } = await build({ ...options, entryPoints: [source], minifySyntax, write: false });
  return outputFiles[0].text;
}

export async function moduleText(root, module, minifies) {
  const text = await bundled(root, module, minifies);
  if (!minifies) return insideFunction(text);
  // Oxc's names compress 2% better than esbuild's.
  const options = { module: true, compress: { target: TARGET }, mangle: { reserved: unwantedNames(text) } };
  return minifySync("module.js", insideFunction(inListedOrder(text, module.name)), options).code;
}

/**
 * Gzip has short codes for common letters, so three of them cost less than two rare ones. Gives the other names that Oxc
 * could choose, but for those in the text, which it would then leave as they are.
 */
function unwantedNames(text) {
  const common = [..."etnriaoscludfpmhg"];
  const all = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$"];
  const pairs = all.flatMap((first) => all.map((second) => first + second));
  const written = new Set(text.match(/\b\w{2,3}\b/g));
  const isUnwanted = (name) => !written.has(name) && [...name].some((letter) => !common.includes(letter));
  return [...pairs, ...pairs.flatMap((pair) => common.map((third) => pair + third))].filter(isUnwanted);
}
