// Kinds of fault that users have met in other compilers, each with its relatives and their right values.

import { describe, expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { testOnDevice } from "../run/harness.ts";
import { testWithValidator } from "../support.ts";
import { assemblyOf, outputOf } from "./support.ts";

const MATRIX = "float2x3 m = float2x3(x[1], x[2], x[3], x[4], x[5], x[6]);";
const BYTES = "[[vk::binding(3)]] RWByteAddressBuffer b; groupshared uint u; groupshared int i;";

/** The body, what it puts, and declarations. */
const VALUES = {
  "a matrix swizzle takes any elements": [
    [`${MATRIX} put3(m._m12_m00_m12); put2(m._21_13); put2((m * 2)._m01_m10.yx);`, [6, 1, 6, 4, 3, 8, 4]],
    [`${MATRIX} m._m00_m11 = m._m11_m00; m._13_21 += 10; put3(m[0]); put3(m[1]);`, [5, 2, 13, 14, 1, 6]],
    [
      `${MATRIX} f(m._m02_m10); m._m00_m11++; put(m._m01_m12[n[1]]); put3(m[0]);`,
      [6, 2, 2, 30],
      "void f(inout float2 v) { v *= 10; }",
    ],
    [`${MATRIX} put2(m._m00_m11 += 1); put2(m._m01_m10 = 9); put2(--m._m00_m11);`, [2, 6, 9, 9, 1, 5]],
    ["put2(M._m10_m01);", [3, 2], "static const float2x2 M = { 1, 2, 3, 4 };"],
  ],
  "an atomic converts its value": [
    [
      "uint o; b.InterlockedOr(0, 6, o); b.InterlockedAdd(0, n[1]); b.InterlockedXor(0, true); put(b.Load(0));",
      [6],
      BYTES,
    ],
    [
      "int o; b.Store(0, 5); b.InterlockedCompareExchange(0, 5, 7, o); b.InterlockedCompareStore(0, 7, 2.0); put(o); put(b.Load(0));",
      [5, 2],
      BYTES,
    ],
    ["u = 5; i = 5; InterlockedMin(u, n[1] - 2); InterlockedMin(i, n[1] - 2); put(u); put(i);", [5, -1], BYTES],
    ["i = 3; float o; InterlockedExchange(i, 4u, o); put(o); put(i);", [3, 4], BYTES],
  ],
  "a byte address counts bytes": [
    [
      "b.Store3(20, uint3(1, 2, 3)); put(b.Load(24)); put2(b.Load2(n[6] * 4)); put(b.Load<uint>(28));",
      [2, 2, 3, 3],
      BYTES,
    ],
    ["uint size; b.GetDimensions(size); put(size);", [64], BYTES],
  ],
  "a prefix leaves out its own lane": [
    ["put(WavePrefixSum(x[3])); put(WavePrefixProduct(n[3])); put(WavePrefixCountBits(n[1] > 0));", [0, 1, 0]],
  ],
  "intrinsics are HLSL's, and not their namesakes": [
    [
      "put(fmod(-x[7], x[4])); put(fmod(x[7], -x[4])); put(-x[7] % x[4]); put(fmod(-7.0, 4.0)); put(-7.0 % 4.0);",
      [-3, 3, -3, -3, -3],
    ],
    [
      "float a = -x[7]; a %= 4; put(a); put(-n[7] % n[4]); put(-7 % 4); put2(fmod(float2x2(a, a, 1, 1), 2)[0]);",
      [-3, -3, -3, -1, -1],
    ],
    ["put(R); put(-n[7] % K);", [-3, 0], "[[vk::constant_id(0)]] const int K = -7; static const int R = K % 4;"],
    [
      "put(frac(-x[1] / 4)); put(round(x[5] / 2)); put(round(2.5)); put(ldexp(x[3], x[2])); put(sign(-x[2]));",
      [0.75, 2, 2, 12, -1],
    ],
    ["float e, w; put(frexp(x[12], e)); put(e); put(modf(-x[7] / 2, w)); put(w);", [0.75, 4, -0.5, -3]],
    [
      "put(firstbithigh(n[5])); put(firstbitlow(n[12])); put(step(x[2], x[2])); put(any(float2(0, x[1])));",
      [2, 2, 1, 1],
    ],
    ["put4(dst(x[2], x[3])); put4(lit(x[1], -x[1], 2)); put(mad(n[2], n[3], n[4]));", [1, 6, 2, 3, 1, 1, 0, 1, 10]],
  ],
  "a uniform parameter takes its argument": [
    [
      "put(f(x[2], n[1] > 0)); put(f(3, false)); put(g());",
      [4, 3, 7],
      "float f(uniform float a, uniform bool b) { return b ? a * 2 : a; } int g(uniform int a = 7) { return a; }",
    ],
  ],
  "a static member is no field": [
    [
      "S s = { 1 }; float a[S::N]; put(S::N * s.K + s.v); put(S::L[n[1]]); put(s.f());",
      [7, 5, 3],
      "struct S { static const int N = 3; float v; static const float K = N - 1; static const int L[2] = { 4, 5 }; int f() { return N; } };",
    ],
  ],
  "a scope ends with its statement": [
    [
      "for (int g = 0; g < 2; g++) if (g == 5) put(0); put(g); float a = 1, T = 2; put(T);",
      [9, 2],
      "static int g = 9; struct T { int a; };",
    ],
  ],
};

describe.each(Object.entries(VALUES))("%s", (_, rows) => {
  for (const [body, values, declarations] of rows) {
    const more = declarations === BYTES ? [new Uint32Array(16)] : [];
    testOnDevice(body, () => expect(outputOf(body, declarations, more)).toEqual(values));
  }
});

const pixel = (input, value) => `${input} float4 main(I i) : SV_Target { return ${value}; }`;
const NESTED = "struct A { float4 v : V; float2 w[2] : W; }; struct I { A a; };";

for (const [source, pattern] of [
  [pixel("struct A { uint2 n : N; }; struct B { A a; }; struct I { B b; };", "i.b.a.n.x"), /Flat/],
  [pixel("struct A { int n : N; }; struct I { A a[2]; };", "i.a[1].n"), /Flat/],
  [pixel("struct A { bool n : N; }; struct I : A { float f : F; };", "i.n"), /Flat/],
  [pixel("struct I { int2x2 n : N; };", "i.n._m11"), /Flat/],
  [
    pixel("struct A { uint n : SV_PrimitiveID; uint s : SV_SampleIndex; }; struct I { A a; };", "i.a.n + i.a.s"),
    /Flat/,
  ],
  [pixel(NESTED, "EvaluateAttributeCentroid(i.a.v)"), /InterpolateAtCentroid/],
  [pixel(NESTED, "EvaluateAttributeSnapped(i.a.w[1].yx, int2(1, 2)).xyxy"), /InterpolateAtOffset/],
  [pixel(`${NESTED} float4 f(A a) { return EvaluateAttributeAtSample(a.v, 1); }`, "f(i.a)"), /InterpolateAtSample/],
  [
    pixel("Texture2D t[]; SamplerState s; struct I { uint n : N; };", "t[NonUniformResourceIndex(i.n)].Sample(s, 0)"),
    /OpDecorate (%\w+) NonUniform.*ImplicitLod %\w+ \1\b/s,
  ],
]) {
  testWithValidator(source, () => expect(assemblyOf(source, { stage: "fragment" })).toMatch(pattern));
}

test.each([
  [
    "layout-conflict",
    "vertex",
    "struct O { [[vk::location(0)]] float2x2 a : A; [[vk::location(1)]] float b : B; }; O main() { return (O)0; }",
  ],
  [
    "layout-conflict",
    "vertex",
    "void main([[vk::location(2)]] out float a[2] : A, [[vk::location(3)]] out float b : B) { a[0] = a[1] = b = 0; }",
  ],
  [
    "layout-conflict",
    "vertex",
    "float4 main([[vk::location(1)]] float a : A, [[vk::location(1)]] float b : B) : SV_Position { return a + b; }",
  ],
  ["layout-conflict", "fragment", "float4 main(out float4 a : SV_Target0) : SV_Target { a = 1; return 0; }"],
  ["redefinition", "fragment", "struct S { float a, a; }; void main() {}"],
  ["redefinition", "fragment", "struct S { static const int a = 1; float a; }; void main() {}"],
  ["redefinition", "fragment", "cbuffer B { float a; int a; }; void main() {}"],
  ["redefinition", "fragment", "void f(int a, int a) {} void main() {}"],
  [
    "layout-conflict",
    "fragment",
    "cbuffer B { float4 a : packoffset(c0); float b : packoffset(c0.z); }; float4 main() : SV_Target { return a + b; }",
  ],
  [
    "layout-conflict",
    "fragment",
    "struct S { float4 a; [[vk::offset(8)]] float b; }; StructuredBuffer<S> s; float4 main() : SV_Target { return s[0].b; }",
  ],
  ["not-assignable", "fragment", "void main() { float2x2 m = 0; m._m00_m00 = 1; }"],
  ["no-such-member", "fragment", "void main() { float2x2 m = 0; m._m02; }"],
])("%s in a %s shader: %s", (code, stage, source) => {
  expect(
    compile(source, { language: "hlsl", stage }).diagnostics.find(({ severity }) => severity === "error")?.code,
  ).toBe(code);
});

describe("a member in the padding of a matrix", () => {
  const floats = () => [Float32Array.from(Array(32).keys())];
  const TAIL = "struct Tail { float first; row_major float2x2 m; };";
  const CASES = [
    ["hlsl", "row_major float2x3 m; float a;", "put(a); put3(m[n[1]]); put2(mul(m, x[1].xxx));", [7, 4, 5, 6, 3, 15]],
    ["hlsl", "row_major float2x2 m[2]; float2 a;", "float2x2 c[2] = m; put2(a); put2(c[n[1]][1]);", [14, 15, 12, 13]],
    ["hlsl", "float a : packoffset(c1.w); row_major float2x3 m : packoffset(c0);", "put(a); put(m._m12);", [7, 6]],
    [
      "direct3d",
      "Tail t; float a; Tail u;",
      "Tail c = t, d = u; put(a); put2(c.m[1]); put2(d.m[1]);",
      [10, 8, 9, 20, 21],
    ],
  ] as const;
  for (const [packing, members, body, values] of CASES) {
    testOnDevice(`keeps Direct3D's offset: ${members}`, () => {
      const declarations = `${TAIL} [[vk::binding(3)]] cbuffer C { ${members} };`;
      for (const target of ["vulkan1.1", "vulkan1.2"] as const)
        expect(
          outputOf(body, declarations, floats(), {
            target,
            hlsl: { packing },
            validatorFlags: ["--scalar-block-layout"],
          }),
        ).toEqual(values);
    });
  }
});

testOnDevice("a static that starts from a local is set when it is first reached", () => {
  const functions = `float sum(float a) { float b = a * 2; static float total = a + b; return total += 1; }
    float first(float a) { static const float kept = a; return kept; }`;
  expect(outputOf("put(sum(x[2])); put(sum(x[5])); put(first(x[3])); put(first(x[4]));", functions)).toEqual([
    7, 8, 3, 3,
  ]);
});
