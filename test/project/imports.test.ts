import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { dirname, join } from "node:path/posix";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

/** A folder may import only from earlier rows, and so not from the others of its own. */
const LAYERS = [
  ["spirv"],
  ["core"],
  ["front/preprocess"],
  ["front/shared"],
  ["front/glsl", "front/hlsl", "front/wgsl"],
  ["middle", "minify"],
  ["back"],
  ["compat"],
  ["driver"],
  ["api"],
  ["tools"],
];

const root = fileURLToPath(new URL("../../src", import.meta.url));
const folderOf = (path) => LAYERS.flat().find((folder) => path.startsWith(`${folder}/`));
const layerOf = (path) => LAYERS.findIndex((layer) => layer.includes(folderOf(path)));
const files = readdirSync(root, { recursive: true, encoding: "utf8" })
  .filter((path) => path.endsWith(".ts"))
  .map((path) => ({ path: path.replaceAll(sep, "/"), text: readFileSync(join(root, path), "utf8") }));
const imports = files.flatMap(({ path, text }) =>
  [...text.matchAll(/(?:^(?:import|export|\})[^"\n]*\bfrom |^import |(?<![.\w])(?:import|require)\()"([^"]+)"/gm)].map(
    ([, name]) => ({ path, name, target: name.startsWith(".") ? join(dirname(path), name) : undefined }),
  ),
);
// The playground uses the editor's features in a browser.
const mayTouchNode = ({ path }) => path.startsWith("tools/") && !path.startsWith("tools/ide/");
const shown = (list) => list.map(({ path, name }) => `${path} imports ${name}`);

test("every folder has a place in the order", () => {
  expect(files.filter(({ path }) => layerOf(path) < 0).map(({ path }) => path)).toEqual([]);
  expect(imports.length).toBeGreaterThan(files.length);
});

test("imports point only up the order", () => {
  const isBackward = ({ path, target }) =>
    target && folderOf(target) !== folderOf(path) && layerOf(target) >= layerOf(path);
  expect(shown(imports.filter(isBackward))).toEqual([]);
});

/**
 * The circles among the children of each folder, as `parent: a -> b -> a`. A child stands for all that is below it, and
 * the parent's own files are the child ".". Imports of types count.
 */
function circlesIn(edges) {
  const graphs = new Map();
  for (const { path, target } of edges) {
    const [from, to] = [path, target].map((each) => [...each.split("/").slice(0, -1), "."]);
    const depth = from.findIndex((name, i) => name !== to[i]);
    if (depth < 0) continue;
    const parent = from.slice(0, depth).join("/");
    const graph = graphs.get(parent) ?? graphs.set(parent, new Map()).get(parent);
    graph.set(from[depth], (graph.get(from[depth]) ?? new Set()).add(to[depth]));
  }
  return [...graphs].flatMap(([parent, graph]) => {
    const visited = new Set();
    const search = (node, trail) => {
      if (trail.includes(node)) return [`${parent}: ${[...trail.slice(trail.indexOf(node)), node].join(" -> ")}`];
      if (visited.has(node)) return [];
      visited.add(node);
      return [...(graph.get(node) ?? [])].flatMap((next) => search(next, [...trail, node]));
    };
    return [...graph.keys()].flatMap((node) => search(node, []));
  });
}

test("a circle is found between siblings, and between a parent and its child", () => {
  const edges = (...pairs) => pairs.map(([path, target]) => ({ path, target }));
  expect(circlesIn(edges(["a/b/c/1.ts", "a/d/1.ts"], ["a/d/2.ts", "a/b/1.ts"]))).toEqual(["a: b -> d -> b"]);
  expect(circlesIn(edges(["a/1.ts", "a/b/1.ts"], ["a/b/2.ts", "a/2.ts"]))).toEqual(["a: . -> b -> ."]);
  expect(circlesIn(edges(["a/1.ts", "a/2.ts"], ["a/2.ts", "a/1.ts"], ["a/1.ts", "a/b/1.ts"]))).toEqual([]);
});

test("no folders import each other, at any depth", () => {
  expect(circlesIn(imports.filter(({ target }) => target && layerOf(target) >= 0))).toEqual([]);
});

test("only glslang's drop-ins turn its quirks on", () => {
  const callers = files.filter(
    ({ path }) => /^(driver|api|tools)\//.test(path) && !/^tools\/cli\/gls(lang|lc)\//.test(path),
  );
  expect(callers.filter(({ text }) => /\b(mimicsGlslang|quirks):/.test(text)).map(({ path }) => path)).toEqual([]);
});

test("the compiler imports no package, and uses nothing of Node", () => {
  const leaves = ({ target }) => target === undefined || layerOf(target) < 0;
  expect(shown(imports.filter((each) => leaves(each) && !mayTouchNode(each)))).toEqual([]);
  const usesGlobal = ({ text }) =>
    /\b(process\.(env|std|argv|exit|cwd)|Buffer\.(from|alloc|concat)|__dirname)/.test(text);
  expect(files.filter((file) => usesGlobal(file) && !mayTouchNode(file)).map(({ path }) => path)).toEqual([]);
});
