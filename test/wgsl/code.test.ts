// What the WGSL looks like. `codeOf` also has Dawn validate it.

import { describe, expect, test } from "vitest";
import { codeOf } from "./support.ts";

const IO = "layout(location = 0) in vec4 v; layout(location = 0) out vec4 color;";
const fragment = (body, globals = "") => `${IO} ${globals}\nvoid main() { ${body} }`;
const MAP = "layout(binding = 0) uniform sampler2D map;";

describe("expressions", () => {
  test.each([
    ["color = v * 2.0 + sin(v.yzwx);", "color = v * 2.0 + sin(v.yzwx);"],
    ["color = (v + 1.0) / v.x;", "color = (v + 1.0) / v.x;"],
    ["color = v - (v.yxzw - v.wzyx);", "color = v - (v.yxzw - v.wzyx);"],
    ["color = vec4(v.xy, 0, 1);", "color = vec4f(v.xy, 0.0, 1.0);"],
    ["color = v; color *= v.x + 1.0;", "color *= v.x + 1.0;"],
    ["color.wzyx = v;", "color = v.wzyx;"],
    ["float brightness = dot(v, v); color = vec4(brightness);", "let brightness = dot(v, v);"],
    ["color = vec4(v.x < v.y, v.z > v.w, 0, 0);", "select(0.0, 1.0, v.x < v.y)"],
    ["color = vec4(bvec2(v.x < v.y, v.z > v.w), 0, 0);", "vec2<bool>((v.x < v.y), v.z > v.w)"],
    ["if (v.x > 0.0 && sqrt(v.y) < 1.0) color = v;", "if v.x > 0.0 && sqrt(v.y) < 1.0 {"],
    ["color = vec4(int(v.x) << 2 | 1);", "(i32(v.x) << 2u) | 1"],
    ["color = v * 0.1;", "v * 0.1;"],
    ["color = mod(v, 2.0);", "modulo_vec4f(v, vec4f(2.0))"],
  ])("%s", async (body, expected) => {
    expect(await codeOf(fragment(body))).toContain(expected);
  });

  test.each([
    "color = smoothstep(1.0, 0.0, v) + smoothstep(0.5, 0.5, v);",
    "color = clamp(v, 1.0, 0.0);",
    "color = v * (1.0 / 0.0) + sqrt(-1.0) + 3.4028235e38 + 1e-45;",
    "int n = int(v.x); color = vec4(n / 0, n % 0, n << 40, -2147483648 - n);",
    "color = vec4(bitfieldExtract(int(v.x), 30, 9), ldexp(v.x, 300), 0, 0);",
    "color = texture(map, v.xy, -100.0) + texture(map, v.xy, 99.0) + textureLod(map, v.xy, -1.0);",
    "color = texelFetch(map, ivec2(-1), -1) + vec4(textureSize(map, 40), 0, 0);",
    "color = vec4(reflect(v.x, v.y), refract(v.x, v.y, v.z), normalize(v.x), faceforward(v.x, v.y, v.z));",
  ])("what WGSL would refuse as it is written waits until the shader runs: %s", async (body) => {
    expect(await codeOf(fragment(body, MAP))).toContain("color = ");
  });
});

describe("statements", () => {
  test.each([
    ["for (int i = 0; i < 4; i++) color[i] = v.x;", "for (var i = 0; i < 4; i++) {"],
    ["color = v; while (color.x < 9.0) color *= 2.0;", "while color.x < 9.0 {"],
    ["color = v; do color *= 2.0; while (color.x < 9.0);", "break if !(color.x < 9.0);"],
    ["if (v.x < 0.0) color = v; else if (v.y < 0.0) color = -v; else discard;", "} else if v.y < 0.0 {"],
    ["switch (int(v.x)) { case 1: case 2: color = v; break; default: color = -v; }", "case 1, 2: {"],
  ])("%s", async (body, expected) => {
    expect(await codeOf(fragment(body))).toContain(expected);
  });

  test("functions keep their names and parameters, and take pointers only for what they give back", async () => {
    const half = "void halve(vec4 given, out vec4 result) { result = given * 0.5; }";
    const code = await codeOf(fragment("halve(v, color);", half));
    expect(code).toContain("fn halve(given: vec4f, result: ptr<function, vec4f>) {\n  *result = given * 0.5;\n}");
  });

  test("a table of constants is declared once, and indexed in place", async () => {
    const code = await codeOf(
      fragment("color = vec4(K[int(v.x)], K[int(v.y)], 0, 0);", "const float K[] = {1, 2, 3};"),
    );
    expect(code.match(/array<f32, 3>/g)).toHaveLength(1);
  });
});

describe("names", () => {
  test("reserved words, and the names of built-ins that may be needed, get an underscore", async () => {
    const globals = "struct type { float ref; }; float select(float let) { return let; }";
    const code = await codeOf(
      fragment("type f32 = type(v.x); color = vec4(select(f32.ref), v.x > 0.0, 0, 0);", globals),
    );
    expect(code).toContain("struct type_ {\n  ref_: f32,");
    expect(code).toContain("fn select_(let_: f32)");
  });

  test("overloads and shadowed variables are numbered", async () => {
    const globals = "float f(float x) { return x; } float f(vec2 x) { return x.y; }";
    const code = await codeOf(fragment("float a = f(v.x); { float a = f(v.xy) + a; color = vec4(a); }", globals));
    expect(code).toContain("let a_1 = f_1(v.xy) + a;");
  });
});

describe("derivatives", () => {
  const OFF = "diagnostic(off, derivative_uniformity);";

  test.each([
    "if (v.x > 0.0) color = texture(map, v.xy);",
    "color = vec4(v.x > 0.0 && texture(map, v.xy).x > 0.0);",
    "if (v.x > 0.0) return; color = fwidth(v);",
  ])("may be taken in non-uniform control flow: %s", async (body) => {
    expect(await codeOf(fragment(body, MAP))).toContain(OFF);
  });

  test("leave WGSL's check on where there is no branch", async () => {
    expect(await codeOf(fragment("color = texture(map, v.xy);", MAP))).not.toContain(OFF);
  });

  test("are not skipped by a logical operator that takes both sides", async () => {
    const source = "float4 main(float2 p : P) : SV_Target { return (p.x > 0 && ddx(p.y) > 0) ? 1 : 0; }";
    expect(await codeOf(source, { language: "hlsl", hlsl: { version: 2018 } })).toMatch(/\) & \(dpdx\(/);
  });
});
