import { expect, test } from "vitest";
import { NodeKind } from "../../src/core/tree/nodes.ts";
import { typeName } from "../../src/core/types/queries.ts";
import { glslang } from "../support.ts";
import { globalNamed, link, linkErrors, MAIN } from "./program.ts";

const functionsOf = (source, options) =>
  link([["vert", source]], options)
    .stages[0].items.filter(({ kind }) => kind === NodeKind.Function)
    .map(({ signature }) => signature.name);

test("uncalled functions are dropped unless they are to be kept", () => {
  const source = `void a() {} void b() { a(); } void c() {} float d() { return 1.0; } float x = d(); void main() { c(); }`;
  expect(functionsOf(source)).toEqual(["c", "d", "main"]);
  expect(functionsOf(source, { keepUncalled: true })).toEqual(["a", "b", "c", "d", "main"]);
});

test("a long chain of calls needs no deep stack", () => {
  const chain = Array.from({ length: 20000 }, (_, i) => `void f${i + 1}() { f${i}(); }`).join("\n");
  expect(functionsOf(`void f0() {}\n${chain}\nvoid main() { f20000(); }`)).toHaveLength(20002);
});

test.each([
  ["vert", "void f() {}", "the stage has no entry point: no function is named 'main'"],
  ["vert", "void f(); void main() { f(); f(); }", "a function is called but never defined: 'f'"],
  ["vert", `void f() { f(); } ${MAIN}`, "recursion is not allowed: 'f' calls itself"],
  ["vert", "void g(); void f() { g(); } void g() { f(); } void main() { f(); }", "'g' calls 'f', which leads back"],
  ["tesc", MAIN, "does not declare the size of its output patch"],
  ["tese", MAIN, "does not declare its input primitive"],
  ["geom", `layout(points) in; layout(points) out; ${MAIN}`, "does not declare how many vertices it can emit"],
  ["frag", "#version 120\nvoid main() { gl_FragColor = gl_FragData[0]; }", "both 'gl_FragColor' and 'gl_FragData'"],
  ["frag", "#version 130\nout vec4 o; void main() { o = gl_FragColor; }", "cannot use outputs of its own: 'o'"],
  ["frag", `#version 300 es\nout lowp vec4 a, b; ${MAIN}`, "each needs a location: 'a' has none"],
  ["vert", `layout(xfb_stride = 8, xfb_offset = 0) out vec4 o; ${MAIN}`, "a stride of 8, and needs 16"],
  ["vert", `layout(xfb_stride = 12, xfb_offset = 0) out double o; ${MAIN}`, "must be a multiple of 8"],
])("%s: %s", (stage, source, message) => {
  expect(linkErrors([[stage, source]])).toEqual([expect.stringContaining(message)]);
});

test("a missing body matters only in code that is kept", () => {
  const units = [["vert", `void f(); void g() { f(); } ${MAIN}`]];
  expect(linkErrors(units, { target: "vulkan1.0" })).toEqual([]);
  expect(linkErrors(units, { target: "vulkan1.0", keepUncalled: true })).toHaveLength(1);
});

test("modes that are left out get their defaults", () => {
  const { modes } = link([["tese", `layout(quads) in; ${MAIN}`]]).stages[0];
  expect(modes).toMatchObject({ spacing: "equal_spacing", winding: "ccw" });
  const captured = `layout(xfb_offset = 0) out double a; layout(xfb_offset = 8) out float b; ${MAIN}`;
  expect(link([["vert", captured]]).stages[0].modes.xfbBuffers.get(0).stride).toBe(16);
});

test("an unsized array is sized by its largest index, unless it ends a buffer", () => {
  const [stage] = link([
    ["frag", "uniform float a[], b[]; buffer B { float c[]; }; void main() { c[3] = a[2] + a[6]; }"],
  ]).stages;
  expect(typeName(globalNamed(stage, "a").type)).toBe("float[7]");
  expect(typeName(globalNamed(stage, "b").type)).toBe("float[1]");
  expect(typeName(globalNamed(stage, "B").type.members[0].type)).toBe("float[]");
});

test("a library exports its functions and has no entry point", () => {
  const { stdout, status } = glslang("-H --no-link a.comp", { "a.comp": "#version 450\nint one() { return 1; }" });
  expect(status).toBe(0);
  expect(stdout).toContain("Capability Linkage");
  expect(stdout).toContain("(one() Linkage Attributes 6647407 0");
  expect(stdout).not.toContain("EntryPoint");
  expect(linkErrors([["comp", MAIN]], { makesLibrary: true })).toEqual([
    "a library cannot have an entry point: 'main'",
  ]);
});
