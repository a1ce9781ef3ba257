// Kinds of fault that users have met in other compilers, each with its relatives and their right values.

import { describe, expect, test } from "vitest";
import { compile, disassemble } from "../../src/api/index.ts";
import { testOnDevice } from "../run/harness.ts";
import { testWithValidator, validationError } from "../support.ts";
import { outputOf } from "./support.ts";

const CONSTANTS = `layout(constant_id = 0) const bool T = true; layout(constant_id = 1) const bool F = false;
  layout(constant_id = 2) const int N = 3; layout(constant_id = 3) const uint U = 2u;`;
const FLAGS = `struct In { bool a; bvec2 b[2]; }; struct S { In i[2]; float f; mat2 m; };
  layout(binding = 3, std140) buffer A { S first; }; layout(binding = 4, std430, row_major) buffer B { S second; S list[2]; };
  S make() { In i = In(n[1] > 0, bvec2[](bvec2(false), bvec2(false, true))); return S(In[](i, i), 5.0, mat2(1, 2, 3, 4)); }
  void show(S s) { put(s.i[1].a); put(s.i[1].b[1].x); put(s.i[0].b[1].y); put(s.f); put(s.m[0][1]); }
  void bump(inout S s) { s.f++; }`;
const SHOWN = [1, 0, 1, 5, 2];

/** The body, what it puts, and declarations. */
const VALUES = {
  "a scope ends with its statement": [
    ["for (int g = 0; g < 2; g++) if (g == 5) put(0.); g = 3; put(read());", [3]],
    ["for (int g = 0; g < 2; g++) for (int j = 0; j < 1; j++) if (g == 5) put(0.); g = 3; put(read());", [3]],
    ["int i = 0; while (bool g = i++ < 2) if (!g) put(0.); g = 3; put(read());", [3]],
    ["if (n[1] > 0) int g = 1; g = 3; put(read());", [3]],
    ["if (n[1] > 0) int g = 1; else g = 4; put(read());", [9]],
    ["do { int g = 0; } while (g++ < 9); put(read());", [10]],
    ["switch (n[1]) { case 1: int g = 0; break; } g = 3; put(read());", [3]],
    ["for (int T = 0; T < 1; T++) if (T > 0) put(0.); T t = T(2); put(t.a);", [2]],
    ["{ struct g { int a; }; } g = 3; put(read());", [3]],
    ["int g = g + 1; put(g);", [10]],
  ].map((row) => [...row, "int g = 9; int read() { return g; } struct T { int a; };"]),
  "a type's name may be declared again": [
    ["float a = 1., T = 2.; put(a + T);", [3]],
    ["T a = T(1), T = T(2); put(a.a + T.a);", [3]],
    ["T T[2] = T[](T(1), T(2)); put(T[1].a);", [2]],
    ["put(f(4) + W(1, 2).T);", [6]],
    ["for (int a = 0, T = 5; a < 1; a++) put(T);", [5]],
    ["{ int T = 1; } T t = T(7); put(t.a);", [7]],
  ].map((row) => [...row, "struct T { int a; }; struct W { int a, T; }; int f(int T) { return T; }"]),
  "operators on specialization constants give one": [
    ["put(A); put(B); put(C);", [1, 0, 1], `${CONSTANTS} const bool A = F || T, B = T && F, C = T ^^ !T;`],
    ["float a[F || N > 2 ? N * 2 : 1]; put(a.length());", [6], CONSTANTS],
    ["float a[V.zx[0] + V[1]]; put(a.length());", [8], `${CONSTANTS} const ivec3 V = ivec3(1, N, N + 2);`],
    ["put(A); put(B); put(C);", [6, 1, -4], `${CONSTANTS} const uint A = N * U; const int B = int(T), C = ~N;`],
    ["put(A.y); put(B);", [12, 1], `${CONSTANTS} const ivec2 A = ivec2(N, 4) * N; const bool B = bool(N) == T;`],
  ],
  "pasted tokens are read again": [
    ["\n#if CAT3(O, N, E) == 1 && CAT(CAT_, 2) == 2\nput(1.);\n#endif\n", [1]],
    ["put(CAT3(1, 2, 3)); put(CAT3(, 4, )); put(CAT(0x1, F));", [123, 4, 31]],
    ["int a = 1; a CAT(<<, =) 2; a CAT(+, +); put(a);", [5]],
    ["int ONE1 = 7; put(CAT(ONE, 1)); put(CAT(C, AT_2));", [7, 2]],
    ["\n#if 0\n# ## ' \"\n#nonsense\n#else\nput(1.);\n#endif\n", [1]],
  ].map((row) => [...row, "\n#define CAT(a, b) a##b\n#define CAT3(a, b, c) a##b##c\n#define ONE 1\n#define CAT_2 2\n"]),
  "a struct is copied between layouts": [
    ["first = make(); second = first; show(second);", SHOWN],
    ["second = make(); first = second; show(first);", SHOWN],
    ["first = make(); list = S[](first, first); show(list[n[1]]);", SHOWN],
    ["first = make(); second = n[1] > 0 ? first : list[0]; show(second);", SHOWN],
    ["list[0] = first = second = make(); show(list[0]);", SHOWN],
    [
      "first = make(); second = make(); put(first == second); bump(second); put(first != second); put(second.f);",
      [1, 1, 6],
    ],
    ["first = make(); second.i = first.i; put(second.i[1].b[1].y);", [1]],
  ].map((row) => [...row, FLAGS]),
};

describe.each(Object.entries(VALUES))("%s", (_, rows) => {
  for (const [body, values, declarations] of rows) {
    const more = declarations === FLAGS ? [new Uint32Array(256), new Uint32Array(256)] : [];
    testOnDevice(body.trim(), () => expect(outputOf(body, declarations, more)).toEqual(values));
  }
});

function compiled(stage, text, target = "vulkan1.1") {
  const extensions = [
    "EXT_buffer_reference",
    "EXT_nonuniform_qualifier",
    "EXT_samplerless_texture_functions",
    "ARB_shader_viewport_layer_array",
  ];
  const head = extensions.map((name) => `#extension GL_${name} : enable\n`).join("");
  return compile(`#version 460\n${head}${text}${text.includes("main()") ? "" : " void main() {}"}`, {
    path: `a.${stage}`,
    target,
  });
}

const RUNTIME = "buffer A { float a[]; }; buffer B { float b[]; };";

test.each([
  ["bad-layout", "comp", `${CONSTANTS} layout(constant_id = 9) const int M = N;`],
  ["bad-layout", "comp", `${CONSTANTS} layout(constant_id = 9) const bool M = !T;`],
  ["bad-layout", "comp", `${CONSTANTS} layout(constant_id = 9) const uint M = N;`],
  ["bad-layout", "comp", `${CONSTANTS} layout(constant_id = 2) const int M = 1;`],
  ["bad-layout", "comp", "layout(buffer_reference, buffer_reference_align = 4) buffer P { double d; };"],
  [
    "bad-layout",
    "comp",
    "struct S { dvec2 d[2]; }; layout(buffer_reference, buffer_reference_align = 4) buffer P { S s; };",
  ],
  ["not-readable", "comp", "shared float s[gl_WorkGroupSize.x]; layout(local_size_x = 4) in;"],
  ["not-readable", "comp", "uint f() { return gl_WorkGroupSize.y; } layout(local_size_x_id = 4) in;"],
  ["bad-operands", "comp", `${RUNTIME} void main() { a = b; }`],
  ["bad-operands", "comp", `${RUNTIME} void main() { a[0] = float(a == b); }`],
  ["bad-array", "comp", `${RUNTIME} void main() { float c[] = a; }`],
  ["bad-operands", "comp", `${RUNTIME} void main() { a[0] = (a[1] > 0. ? a : b)[0]; }`],
  ["no-overload", "comp", `${RUNTIME} void f(float c[1]) {} void main() { f(a); }`],
  ["layout-conflict", "frag", "uniform B { layout(offset = 16) vec4 a; layout(offset = 0) mat2 b; };"],
  ["layout-conflict", "frag", "uniform B { layout(offset = 16) float a; layout(offset = 0) vec4 b; float c; };"],
  ["layout-conflict", "frag", "buffer B { float a[4]; layout(offset = 12) float b; };"],
  ["layout-conflict", "frag", "buffer B { layout(offset = 16) float a; layout(offset = 0) float b[]; };"],
  ["layout-conflict", "frag", "layout(push_constant) uniform B { vec3 a; layout(offset = 8) float b; };"],
  ["location-overlap", "vert", "layout(location = 0) out dvec3 a; layout(location = 1, component = 1) out float b;"],
  ["location-overlap", "vert", "layout(location = 0) out dvec4 a; layout(location = 1, component = 2) out double b;"],
  ["location-overlap", "vert", "layout(location = 0) out dvec3 a[2]; layout(location = 3) out float b;"],
  ["location-overlap", "vert", "out B { layout(location = 1) vec4 a; }; layout(location = 0) out mat2 b;"],
  ["bad-interface", "frag", "struct S { int a; }; struct T { S s[2]; }; layout(location = 0) in T t;"],
  ["no-such-member", "frag", "struct S { float a; }; void main() { S s; vec2(s.b, max(s.c.d, 1.)); }"],
])("refuses with %s in %s: %s", (wanted, stage, text) => {
  const errors = compiled(stage, text).diagnostics.filter(({ severity }) => severity === "error");
  expect([...new Set(errors.map(({ code }) => code))]).toEqual([wanted]);
});

const HANDLES = `uniform texture2D t[]; uniform sampler2D c[]; uniform sampler s; layout(r32ui) uniform uimage2D im[];
  flat in int i; out vec4 o;`;
const POINTERS = `layout(buffer_reference, buffer_reference_align = 4) buffer P { uint v; };
  layout(buffer_reference) buffer Q { uint pad; P p; P list[2]; }; layout(push_constant) uniform C { Q q; };`;
/** The pattern captures an operand, which must be decorated. */
const nonUniform = (use) => new RegExp(`OpDecorate (%\\w+) NonUniform\n.*${use} \\1\\b`, "s");

describe.each([
  [
    "frag",
    `${HANDLES} void main() { o = texelFetch(c[nonuniformEXT(i)], ivec2(0), 0); }`,
    nonUniform("OpImageFetch %\\w+"),
  ],
  [
    "frag",
    `${HANDLES} void main() { o = texelFetch(t[nonuniformEXT(i)], ivec2(0), 0); }`,
    nonUniform("OpImageFetch %\\w+"),
  ],
  ["frag", `${HANDLES} void main() { o.xy = textureSize(c[nonuniformEXT(i)], 0); }`, nonUniform("QuerySizeLod %\\w+")],
  [
    "frag",
    `${HANDLES} void main() { o = texture(nonuniformEXT(sampler2D(t[i], s)), o.xy); }`,
    nonUniform("ImplicitLod %\\w+"),
  ],
  [
    "frag",
    `${HANDLES} void main() { imageAtomicAdd(im[nonuniformEXT(i)], ivec2(0), 1u); }`,
    nonUniform("OpAtomicIAdd %\\w+"),
  ],
  ["comp", `${POINTERS} void main() { q.p.v = 1u; }`, /OpLoad %_ptr_PhysicalStorageBuffer_P %\w+ Aligned 8/],
  ["comp", `${POINTERS} void main() { q.list[q.pad].v = 1u; }`, /OpLoad %_ptr_PhysicalStorageBuffer_P %\w+ Aligned 8/],
  ["comp", `${POINTERS} void main() { q.list[1] = q.p; }`, /OpStore %\w+ %\w+ Aligned (8|16)/],
  [
    "frag",
    "in vec4 v; out vec2 o; void main() { o = interpolateAtCentroid(v.wy); }",
    /InterpolateAtCentroid %v\n.*Shuffle.* 3 1/s,
  ],
  [
    "frag",
    "in vec4 v[2]; out vec2 o; void main() { o = interpolateAtOffset(v[1].zyx.xy, o); }",
    /InterpolateAtOffset.*Shuffle.* 2 1/s,
  ],
  [
    "frag",
    "in vec4 v; flat in int i; out float o; void main() { o = interpolateAtSample(v.zy[i], i); }",
    /InterpolateAtSample/,
  ],
  ["vert", "layout(location = 0) out dvec3 a; layout(location = 1, component = 2) out double b;", /%b Component 2/],
  ["frag", "uniform B { layout(offset = 32) float a; layout(offset = 0) vec3 b; float c; };", /%B 2 Offset 12/],
  ["vert", "void main() { gl_Layer = 1; gl_ViewportIndex = 1; }", /^(?!.*Capability Geometry).*ViewportIndexLayerEXT/s],
])("in %s: %s", (stage, text, pattern) => {
  test("has what it needs", () => {
    const { spirv, diagnostics } = compiled(stage, text);
    expect(spirv ? disassemble(spirv) : diagnostics[0].message).toMatch(pattern);
  });
  testWithValidator("is valid", () => {
    for (const target of ["vulkan1.1", "vulkan1.3"])
      expect(validationError(compiled(stage, text, target).spirv, target)).toBe("");
  });
});
