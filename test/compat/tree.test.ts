import { expect, test } from "vitest";
import { printTree } from "../../src/compat/tree.ts";
import { parse, treeOf } from "../support.ts";

/** Without the positions and the indentation. */
const linesOf = (...args) =>
  treeOf(...args)
    .split("\n")
    .map((line) => line.replace(/^\d+:(\d+|\?) +/, ""));

test("a whole tree, with the nodes that only glslang has", () => {
  expect(treeOf("uniform U { vec3 v; };\nout vec2 o;\nvoid main() {\n  o = v.zx;\n}")).toBe(
    `Shader version: 450
0:? Sequence
0:3  Function Definition: main( ( global void)
0:3    Function Parameters: 
0:4    Sequence
0:4      move second child to first child ( temp 2-component vector of float)
0:4        'o' ( out 2-component vector of float)
0:4        vector swizzle ( temp 2-component vector of float)
0:4          v: direct index for structure (layout( column_major shared) uniform 3-component vector of float)
0:4            'anon@0' (layout( column_major shared) uniform block{layout( column_major shared) uniform 3-component vector of float v})
0:4            Constant:
0:4              0 (const uint)
0:4          Sequence
0:4            Constant:
0:4              2 (const int)
0:4            Constant:
0:4              0 (const int)
0:?   Linker Objects
0:?     'anon@0' (layout( column_major shared) uniform block{layout( column_major shared) uniform 3-component vector of float v})
0:?     'o' ( out 2-component vector of float)
`,
  );
});

test("the header gives the modes of the stage", () => {
  expect(linesOf("layout(lines) in; layout(max_vertices = 4) out;", "geom").slice(1, 5)).toEqual([
    "invocations = -1",
    "max_vertices = 4",
    "input primitive = lines",
    "output primitive = none",
  ]);
  expect(linesOf("layout(local_size_y = 8) in;", "comp")[1]).toBe("local_size = (1, 8, 1)");
});

test.each([
  ["uniform float a[]; void f() { a[4]; }", "'a' ( uniform unsized 5-element array of float)"],
  ["void f(int i) { float(i); }", "Convert int to float ( temp float)"],
  ["void f(float x) { float[2](x, x); }", "Construct float ( temp 2-element array of float)"],
  ["void f(float x) { float[1](x); }", "Construct structure ( temp 1-element array of float)"],
  ["void f() { gl_FrontFacing; }", "'gl_FrontFacing' ( gl_FrontFacing bool Face)"],
  ["void f(const int i) {}", "'i' ( const (read only) int)"],
  ["void f() { for (;;); }", "No loop condition"],
  ["void f(bool b) { if (b); else discard; }", "true case is null"],
])("%s shows %s", (source, line) => {
  expect(linesOf(source)).toContain(line);
});

test("#line changes the positions, and an error the root", () => {
  expect(treeOf("#line 20 3\nvoid f() {}")).toContain("\n3:20  Function Definition");
  expect(printTree(parse("float x = y;").module)).toContain("\nERROR: node is still EOpNull!\n");
});

test("a long chain of operators needs no deep stack", () => {
  expect(treeOf(`float f(float x) { return x${" + x".repeat(6000)}; }`).split(" add ")).toHaveLength(6001);
});
