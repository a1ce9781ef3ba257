import { expect, test } from "vitest";
import { printListing } from "../../src/compat/listing.ts";
import { typeName } from "../../src/core/types/queries.ts";
import { testWithValidator, validationError } from "../support.ts";
import { globalNamed, link, linkErrors, MAIN } from "./program.ts";

const twoUnits = (first, second, stage = "frag") => [
  [stage, `${first} ${MAIN}`],
  [stage, second],
];

test.each([
  ["uniform float a;", "uniform int a;", "the type: 'a' is both 'float' and 'int'"],
  ["uniform float a[2];", "uniform float a[3];", "array sizes"],
  ["uniform float a;", "float a;", "storage"],
  ["flat in float a;", "in float a;", "interpolation"],
  ["uniform float a = 1.0;", "uniform float a = 2.0;", "the initializer"],
  ["layout(location = 0) out float a;", "layout(location = 1) out float a;", "location"],
  ["uniform A { float x; };", "uniform A { int x; };", "'A' has 'float x' and 'int x'"],
  ["uniform A { float x; };", "uniform A { float x, y; };", "missing from one declaration: 'float y' of 'A'"],
  ["uniform A { layout(row_major) mat2 x; };", "uniform A { mat2 x; };", "the order of matrices"],
  ["uniform A { float x; } a;", "uniform A { float x; };", "an instance name everywhere or nowhere"],
  ["uniform float x;", "uniform A { float x; };", "has the name of another unit's global: 'x'"],
  ["uniform float a[2];", "uniform float a[]; float f() { return a[2]; }", "indexed past the size"],
  ["layout(origin_upper_left) in vec4 gl_FragCoord;", "void f() { gl_FragCoord; }", "layout of 'gl_FragCoord'"],
  ["void f() {}", "void f() {}", "defined in more than one unit: 'f'"],
  ["layout(depth_less) out float gl_FragDepth;", "layout(depth_any) out float gl_FragDepth;", "the depth layout"],
])("%s clashes with %s", (first, second, message) => {
  expect(linkErrors(twoUnits(first, second))).toEqual([expect.stringContaining(message)]);
});

test("a stage takes its modes, sizes and bindings from whichever unit gives them", () => {
  const { stages, errors } = link(
    twoUnits(
      "layout(points) in; uniform float a[]; uniform sampler2D s; float f() { return a[1]; }",
      "layout(points, max_vertices = 3) out; uniform float a[]; layout(binding = 5) uniform sampler2D s; float g() { return a[4]; }",
      "geom",
    ),
  );
  expect(errors).toEqual([]);
  expect(stages[0].modes).toMatchObject({ inputPrimitive: "points", outputPrimitive: "points", vertices: 3 });
  expect(typeName(globalNamed(stages[0], "a").type)).toBe("float[5]");
  expect(globalNamed(stages[0], "s").qualifier.layout.binding).toBe(5);
});

test("different instance names are only warned of", () => {
  const { errors, warnings } = link(twoUnits("uniform A { float x; } a;", "uniform A { float x; } b;"));
  expect(errors).toEqual([]);
  expect(warnings).toEqual(["a block has different instance names: 'A' is 'a' and 'b'"]);
});

test("an ES stage has one unit", () => {
  expect(linkErrors(twoUnits("#version 300 es\n", "#version 300 es\n", "vert"))).toEqual([
    "an ES shader cannot be linked with another unit of its stage",
  ]);
});

testWithValidator("units share one variable for each global, and one type for each struct that they pass", () => {
  const shared = "struct S { float x[2]; }; layout(binding = 0) uniform U { S s; } u; S g; S twice(S v);";
  const { compilation, stages } = link(
    [
      ["frag", `${shared} layout(location = 0) out float o; void main() { g = u.s; o = twice(g).x[0]; }`],
      ["frag", `${shared} S twice(S v) { S r = v; r.x[0] += g.x[0] + u.s.x[1]; return r; }`],
    ],
    { target: "vulkan1.0" },
  );
  const words = compilation.emit([stages[0]], { generator: 0 })?.words;
  expect(printListing(words).match(/Variable (Uniform|Private)/g)).toEqual(["Variable Private", "Variable Uniform"]);
  expect(validationError(words)).toBe("");
});
