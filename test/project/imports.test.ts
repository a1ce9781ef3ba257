import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

/** A folder may import from earlier rows and, unless it is a front end, from its own row. */
const LAYERS = [
  ["core/source"],
  ["spirv"],
  ["core/types", "core/tree", "core/intrinsics"],
  ["core/semantics"],
  ["front/preprocess"],
  ["front/shared"],
  ["front/glsl", "front/hlsl"],
  ["middle/link"],
  ["middle/lint", "middle/reflect"],
  ["middle/emit"],
  ["middle/ir"],
  ["middle/opt"],
  ["back/wgsl"],
  ["compat"],
  ["driver"],
  ["api"],
  ["tools/ide"],
  ["tools/shared", "tools/project", "tools/cli", "tools/lsp", "tools/plugin"],
];
const FRONT_ENDS = ["front/glsl", "front/hlsl"];

const root = fileURLToPath(new URL("../../src", import.meta.url));
const folderOf = (path) => LAYERS.flat().find((folder) => path.replaceAll(sep, "/").startsWith(`${folder}/`));
const layerOf = (path) => LAYERS.findIndex((layer) => layer.includes(folderOf(path)));
const files = readdirSync(root, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => ({ path, text: readFileSync(join(root, path), "utf8") }));
const imports = files.flatMap(({ path, text }) =>
  [...text.matchAll(/(?:^(?:import|export|\})[^"\n]*\bfrom |^import |\b(?:import|require)\()"([^"]+)"/gm)].map(
    ([, name]) => ({ path, name, target: name.startsWith(".") ? join(dirname(path), name) : undefined }),
  ),
);
const mayTouchNode = ({ path }) => layerOf(path) === LAYERS.length - 1;
const shown = (list) => list.map(({ path, name }) => `${path} imports ${name}`);

test("every folder has a place in the order", () => {
  expect(files.filter(({ path }) => layerOf(path) < 0).map(({ path }) => path)).toEqual([]);
  expect(imports.length).toBeGreaterThan(files.length);
});

test("imports point only up the order", () => {
  expect(shown(imports.filter(({ path, target }) => target && layerOf(target) > layerOf(path)))).toEqual([]);
});

test("the front ends do not import each other", () => {
  const crosses = ({ path, target }) =>
    target &&
    folderOf(path) !== folderOf(target) &&
    [path, target].every((each) => FRONT_ENDS.includes(folderOf(each)));
  expect(shown(imports.filter(crosses))).toEqual([]);
});

test("the compiler imports no package, and uses nothing of Node", () => {
  const leaves = ({ target }) => target === undefined || layerOf(target) < 0;
  expect(shown(imports.filter((each) => leaves(each) && !mayTouchNode(each)))).toEqual([]);
  const usesGlobal = ({ text }) =>
    /\b(process\.(env|std|argv|exit|cwd)|Buffer\.(from|alloc|concat)|__dirname)/.test(text);
  expect(files.filter((file) => usesGlobal(file) && !mayTouchNode(file)).map(({ path }) => path)).toEqual([]);
});
