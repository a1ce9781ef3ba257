import { expect, test } from "vitest";
import { Storage } from "../../src/core/types/qualifier.ts";
import { typeName } from "../../src/core/types/queries.ts";
import { globalNamed, link, linkErrors, MAIN } from "./program.ts";

const withMain = (source) => (source.includes("main") ? source : `${source} ${MAIN}`);
const program = (vertex, fragment) => [
  ["frag", withMain(fragment)],
  ["vert", withMain(vertex)],
];

test.each([
  ["out float a;", "in vec2 a;", "the type"],
  ["out float a[2];", "in float a[3];", "array sizes"],
  ["layout(location = 0) out float a;", "layout(location = 1) in float a;", "location"],
  ["out A { float x; } one;", "in A { float y; } other;", "a member"],
  ["uniform float a;", "uniform int a;", "the type"],
  ["layout(binding = 0) uniform sampler2D s;", "layout(binding = 1) uniform sampler2D s;", "binding"],
  ["readonly buffer B { float x; };", "buffer B { float x; };", "memory qualifiers"],
])("%s clashes with %s", (vertex, fragment, message) => {
  expect(linkErrors(program(vertex, fragment))).toEqual([expect.stringContaining(message)]);
});

test.each([
  ["flat out float a;", "in float a;"],
  ["out A { float x; } one;", "in A { float x; };"],
  ["uniform A { float x; };", "buffer A { int y; };"],
  ["out float a[]; void main() { a[1] = 0.0; }", "in float a[3];"],
  ["", "in float a; void main() { a; }"],
])("%s goes with %s", (vertex, fragment) => {
  expect(linkErrors(program(vertex, fragment))).toEqual([]);
});

test("the dimension that counts vertices is not compared", () => {
  const geometry = `layout(lines) in; layout(points, max_vertices = 1) out; in vec2 a[]; ${MAIN}`;
  const linked = (output) =>
    linkErrors([
      ["vert", `${output} ${MAIN}`],
      ["geom", geometry],
    ]);
  expect(linked("out vec2 a;")).toEqual([]);
  expect(linked("out vec2 a[2];")).toHaveLength(1);
});

test("an unsized uniform has one size in the whole program", () => {
  const { stages } = link(
    program("uniform float a[]; void main() { a[1]; }", "uniform float a[]; void main() { a[8]; }"),
  );
  expect(stages.map((stage) => typeName(globalNamed(stage, "a").type))).toEqual(["float[9]", "float[9]"]);
});

test("on request, an input that is read must meet an output by name or location", () => {
  const fragment = "in float a, b, unread; layout(location = 3) in float c; void main() { a + b + c; }";
  const units = program("out float a; layout(location = 2) out float pair[2];", fragment);
  expect(linkErrors(units, { validatesInterfaces: true })).toEqual([
    "an input is read that the stage before does not declare: 'b'",
  ]);
});

test("on request, what is never read leaves the interface, unless it is captured", () => {
  const units = program("out float a, b; layout(xfb_offset = 0) out float c;", "in float a, b; void main() { a; }");
  const [vertex, fragment] = link(units, { optimizesInterfaces: true }).stages;
  const storages = (stage, ...names) => names.map((name) => Storage[globalNamed(stage, name).qualifier.storage]);
  expect(storages(vertex, "a", "b", "c")).toEqual(["Out", "Global", "Out"]);
  expect(storages(fragment, "a", "b")).toEqual(["In", "Global"]);
});
