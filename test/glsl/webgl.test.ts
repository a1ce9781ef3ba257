// WebGL's language. Each verdict is Chromium's, and the last test asks it again.

import { expect, test } from "vitest";
import { check, compile, disassemble, walk } from "../../src/api/index.ts";
import { testInChromium } from "../chromium.ts";
import { testWithValidator, validationError } from "../support.ts";

const shader = (version, globals, body = "", head = "") =>
  `${version === 2 ? "#version 300 es\n" : ""}${head}\nprecision highp float;\n${globals}\nvoid main() {\n${body}\n}`;
const UNIFORMS = "uniform int n; uniform float u[2]; struct S { float a; }; void f() {}";

const ACCEPTED = [
  shader(1, "float filter, common, active;"),
  shader(2, "float shared, dmat2;"),
  shader(2, "uniform float step; uniform sampler2D texture; struct distance { float a; };"),
  shader(2, "float mix(bool a) { return 1.; }", "mix(true) + mix(1., 2., .5);"),
  shader(2, "float f(mediump float a); float f(highp float a) { return a; }"),
  shader(1, "struct S { float[2] a; }; float f(float[3] a) { return a[0]; }"),
  shader(1, "uniform float u; float h = 1.; float g = sin(u) + h;"),
  shader(1, "const float g = (1., 2.);"),
  shader(1, "#define __TINT__ \\\n 1\n#define JOIN(a, b) a##b"),
  shader(2, "#if defined GL_EXT_gpu_shader5 || defined GL_OES_standard_derivatives\n#error\n#endif"),
  shader(1, "", "for (int i = 0; i < 4; i++) gl_FragData[i] = vec4(1);", "#extension GL_EXT_draw_buffers : require"),
  shader(1, UNIFORMS, "for (int i = 0; i < 1; i++) gl_FragColor = vec4(u[i * 2 + 1], gl_DepthRange.far, 0, 0);"),
  shader(2, "out vec4 c;", "c = vec4(gl_SampleID);", "#extension GL_OES_sample_variables : require"),
  shader(2, UNIFORMS, "switch (n) { case 0: ; } for (;;) { if (n > 0) break; }"),
  shader(2, "const mat2 m = inverse(transpose(mat2(2))); const uint h = packHalf2x16(vec2(determinant(m)));"),
  "/* first */ #version 300 es\nvoid main() {}",
];

const REFUSED = [
  shader(1, "", "while (false) {}"),
  shader(1, UNIFORMS, "for (int i = 0; i < n; i++) {}"),
  shader(1, UNIFORMS, "for (int i = 0; i < 2; i++) i++;"),
  shader(1, UNIFORMS, "gl_FragColor = vec4(u[n]);"),
  shader(1, "", "gl_FragData[1] = vec4(1);"),
  shader(1, "float f(float a) { float a = 1.; return a; }"),
  shader(1, "uniform vec4 webgl_paint;"),
  shader(2, "struct S { float a__b; };"),
  shader(2, "float image2DShadow;"),
  shader(2, "void f() {};"),
  shader(2, "float step(bool a) { return 1.; }"),
  shader(2, "void g(); void f() { g(); }"),
  shader(2, "struct A { int a; }; struct B { A a; }; struct C { B a; }; struct D { C a; }; struct E { D a; };"),
  shader(2, "layout(packed) uniform B { float x; };"),
  shader(2, "vec4 large[4096];"),
  shader(2, UNIFORMS, "S a, b; n > 0 ? a : b;"),
  shader(2, UNIFORMS, "f(), n;"),
  shader(2, UNIFORMS, "switch (n) { case 0u: break; }"),
  shader(2, UNIFORMS, "while (true) { switch (n) { default: break; } }"),
  shader(2, "#define JOIN(a, b) a##b\nfloat JOIN(x, y);"),
  shader(2, "#define ALL(...) 1"),
  shader(2, "#extension GL_OES_sample_variables : enable"),
  shader(2, "", "", "#extension GL_OES_standard_derivatives : require"),
];

const forWebGl = (source, warnings = {}) => check(source, { stage: "fragment", target: "none", warnings });

test.each(ACCEPTED)("WebGL takes %j", (source) => {
  expect(forWebGl(source).diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
});

testWithValidator("what WebGL takes is valid for Vulkan", () => {
  for (const source of ACCEPTED) expect(validationError(compile(source, { stage: "fragment" }).spirv), source).toBe("");
});

test.each(REFUSED)("WebGL refuses %j", (source) => {
  const errors = forWebGl(source).diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.map(({ code }) => code)).toEqual(["not-in-webgl"]);
});

test("what only WebGL refuses can be let through by name, and compiles for Vulkan", () => {
  expect(forWebGl(REFUSED[0], { all: "off" }).ok).toBe(false);
  expect(forWebGl(REFUSED[0], { "not-in-webgl": "off" }).ok).toBe(true);
  expect(compile(REFUSED[0], { stage: "fragment" }).ok).toBe(true);
});

test.each([
  ["transpose(mat2x3(1, 2, 3, 4, 5, 6))", [1, 4, 2, 5, 3, 6]],
  ["inverse(mat2(1, 2, 3, 4))", [-2, 1, 1.5, -0.5]],
  ["determinant(mat3(2, 0, 1, 1, 3, 2, 1, 1, 4))", [18]],
  ["packHalf2x16(vec2(1, -0.1))", [0xae663c00]],
  ["packSnorm2x16(vec2(-1, 0.5))", [0x40008001]],
  ["packUnorm2x16(vec2(2, 0.25))", [0x4000ffff]],
  ["unpackHalf2x16(0xc1003800u)", [0.5, -2.5]],
  ["unpackSnorm2x16(0x7fff8000u)", [-1, 1]],
])("%s is a constant", (expression, values) => {
  const found = [];
  walk(
    forWebGl(shader(2, "", `${expression};`)).tree,
    (node) => void (node.kind === "constant" && found.push(node.values)),
  );
  expect(found).toEqual([values]);
});

test("an index is clamped unless a loop keeps it in range", () => {
  const clamps = (body) =>
    disassemble(compile(shader(2, UNIFORMS, body), { stage: "fragment" }).spirv).split("SClamp").length - 1;
  expect(clamps("for (int i = 1; i <= 2; i++) u[i - 1] + 1.;")).toBe(0);
  expect(clamps("for (int i = 0; i <= 2; i++) u[i] + u[n];")).toBe(2);
  expect(clamps("for (int i = 0; i < 2; i++) { i += n; u[i] + 1.; }")).toBe(1);
});

testInChromium("Chromium gives the same verdicts", async (page) => {
  const verdicts = await page.evaluate(
    (sources) => {
      const contexts = ["webgl", "webgl2"].map((kind) => document.createElement("canvas").getContext(kind));
      for (const gl of contexts) for (const name of gl.getSupportedExtensions()) gl.getExtension(name);
      return sources.map((source) => {
        const gl = contexts[Number(source.includes("300 es"))];
        const made = gl.createShader(gl.FRAGMENT_SHADER);
        gl.shaderSource(made, source);
        gl.compileShader(made);
        return [source, gl.getShaderParameter(made, gl.COMPILE_STATUS)];
      });
    },
    [...ACCEPTED, ...REFUSED],
  );
  expect(verdicts).toEqual([...ACCEPTED.map((each) => [each, true]), ...REFUSED.map((each) => [each, false])]);
});
