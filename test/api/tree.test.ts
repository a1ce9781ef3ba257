import { expect, test } from "vitest";
import { check, walk } from "../../src/api/index.ts";

const treeOf = (source) => check(`#version 450\n${source}`, { path: "a.frag" }).tree;

function nodesOf(root, kind) {
  const nodes = [];
  walk(root, (node) => void (node.kind === kind && nodes.push(node)));
  return nodes;
}

const EVERYTHING = `struct S { float f; bool b; };
layout(set = 1, binding = 2) uniform Block { mat2x3 m; S list[2]; };
in vec4 v;
out vec4 color;
float twice(inout float x) { return x *= 2; }
void main() {
  float a = v.x;
  for (int i = 0; i < 2; i++) { if (list[i].b) continue; else a += i; }
  switch (int(a)) { case 1: discard; default: break; }
  color = a > 0.0 ? v.wzyx : vec4(atan(twice(a), a));
}`;

test("globals have their types and layouts", () => {
  const { globals, ...shader } = treeOf(EVERYTHING);
  expect(shader).toMatchObject({ kind: "shader", stage: "fragment", version: 450, profile: "core" });
  const matrix = { kind: "matrix", name: "mat2x3", scalar: "float", columns: 2, rows: 3 };
  const array = { kind: "array", name: "S[2]", length: 2, element: { kind: "struct", name: "S" } };
  const type = {
    kind: "block",
    name: "Block",
    members: [{ name: "m", type: matrix }, { type: array }],
  };
  expect(globals).toMatchObject([
    { name: "", storage: "uniform", layout: { set: 1, binding: 2 }, type },
    { name: "v", storage: "in", layout: { location: 0 }, at: { file: "a.frag", line: 4 } },
    { name: "color", storage: "out", type: { kind: "vector", size: 4 } },
  ]);
});

test("walk reaches every kind of node", () => {
  const kinds = new Set();
  walk(treeOf(EVERYTHING), ({ kind }) => kinds.add(kind));
  expect([...kinds].sort().join(" ")).toBe(
    "assign binary block break call case conditional constant construct continue convert discard function if index " +
      "loop member return shader switch swizzle unary variable",
  );
});

test("calls name what they call, and references hold their variable", () => {
  const tree = treeOf(EVERYTHING);
  const calls = nodesOf(tree, "call").map(({ name, signature }) => [name, signature]);
  expect(calls).toEqual([
    ["atan", null],
    ["twice", "twice(float)"],
  ]);
  expect(tree.body[0]).toMatchObject({ signature: "twice(float)", parameters: [{ name: "x", storage: "inout" }] });
  expect(nodesOf(tree, "variable").find(({ name }) => name === "v").variable).toBe(tree.globals[1]);
  expect(nodesOf(tree, "assign").map(({ operator }) => operator)).toEqual(["*=", "=", "=", "+=", "="]);
});

test("walk gives the parent, and skips the children when told to", () => {
  const seen = [];
  walk(treeOf(EVERYTHING), (node, parent) => seen.push(`${parent?.kind}>${node.kind}`) && node.kind !== "function");
  expect(seen).toEqual(["undefined>shader", "shader>function", "shader>function"]);
});

test("the tree survives JSON, with the numbers that JSON lacks", () => {
  const tree = treeOf(`struct S { float f; bool b; }; void main() { S s = S(1.0 / 0.0, true); }`);
  expect(nodesOf(tree, "constant")[0].values).toEqual(["Infinity", true]);
  for (const each of [tree, treeOf(EVERYTHING)]) expect(JSON.parse(JSON.stringify(each))).toStrictEqual(each);
});

test("a shader with errors still has a tree", () => {
  expect(treeOf("void a() { lost; } void b() {}").body.map(({ name }) => name)).toEqual(["a", "b"]);
});

test("a long chain of operators needs no stack", () => {
  expect(nodesOf(treeOf(`in float x; void main() { x${" + x".repeat(50_000)}; }`), "binary")).toHaveLength(50_000);
});
