import { expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { testAgainst } from "../cli/reference.ts";
import { glslang, run, testWithValidator } from "../support.ts";
import { assemblyOf, errorsOf } from "./support.ts";

const diagnosticsOf = (source) => compile(source, { language: "hlsl", stage: "fragment" }).diagnostics;

test("an unknown member or method gets a suggestion", () => {
  const hintFor = (value) =>
    diagnosticsOf(`struct Light { float power; float shine() { return power; } };
      ConstantBuffer<Light> light; Texture2D t; SamplerState s;
      float4 main() : SV_Target { return ${value}; }`)[0].hint;
  expect(hintFor("light.powr")).toContain("'power'");
  expect(hintFor("light.shien()")).toContain("'shine'");
  expect(hintFor("t.SampleLevl(s, 0, 0)")).toContain("'SampleLevel'");
  expect(hintFor("t.SampleLevel(s)")).toContain("it takes (sampler, location, level");
});

test("locals that are unused or unset, and missing returns, get one warning each", () => {
  const found = diagnosticsOf(`template <typename T> T same(T x) { T spare; return x; }
    float4 main(float x : X) : SV_Target {
      float sum;
      sum += same(x) + same(1);
      if (x > 0) return sum;
    }`);
  expect(found.map(({ code, line }) => `${code}@${line}`).sort()).toEqual([
    "missing-return@2",
    "uninitialized@4",
    "unused-variable@1",
  ]);
  expect(found.map(({ message }) => message).join()).not.toContain("@");
});

test("what HLSL sets in its own ways gets no warning", () => {
  const source = `struct Sum { float total; uint flag : 1; void clear() { total = 0; } };
    Texture2D t; RWByteAddressBuffer b;
    void get(out int i) { i = 1; }
    float4 main(float x : X) : SV_Target {
      static float calls; const int N = 2; float list[N];
      Sum sum; sum.clear(); sum.flag = 1;
      float s, c, whole, exponent, converted; uint w, h, old, status; float2x2 m;
      sincos(x, s, c); modf(x, whole); frexp(x, exponent); get(converted); list[0] = t.Load(0, 0, status).x;
      t.GetDimensions(w, h); b.InterlockedAdd(0, 1, old); m._m00_m11 = x;
      if (float y = x) calls++;
      return sum.total + s + c + whole + exponent + converted + w + h + old + status + m._m00 + list[0];
    }`;
  expect(diagnosticsOf(source)).toEqual([]);
});

test("only floats can be compared in a texture", () => {
  const source = `Texture2D<uint> t; SamplerComparisonState s;
    float main() : SV_Target { return t.SampleCmp(s, 0, 0); }`;
  expect(errorsOf(source)).toEqual(["bad-argument@2"]);
});

test.each(["float4x4 p : SV_Position", "float4 p[2] : SV_Position", "uint2 p : SV_SampleIndex"])(
  "'%s' is refused",
  (input) => expect(errorsOf(`float main(${input}) : SV_Target { return 0; }`)).toEqual(["bad-interface@1"]),
);

testWithValidator("a system value may be declared with another kind of number", () => {
  const pixel = "half main(float i : SV_SampleIndex, int2 p : SV_Position) : SV_Depth { return i + p.x; }";
  expect(assemblyOf(pixel, { stage: "fragment" })).toContain("OpConvertUToF");
  const kernel = "RWBuffer<float> b; [numthreads(1, 1, 1)] void main(float2 i : SV_GroupID) { b[0] = i.y; }";
  expect(assemblyOf(kernel)).toContain("OpConvertUToF");
});

testWithValidator("constant buffers may be an array of arrays", () => {
  const source = `struct T { float4 v; }; ConstantBuffer<T> a[2][4];
    float4 main(uint i : I) : SV_Target { T whole = a[1][i]; return a[i][3].v + whole.v; }`;
  expect(assemblyOf(source)).toMatch(/OpTypeArray %\w+ %uint_8/);
});

test.each(["glsl", "hlsl"] as const)("structs that double are past a limit in %s", (language) => {
  const structs = Array.from({ length: 28 }, (_, i) => `struct S${i + 1} { S${i} a; S${i} b; };`).join("");
  const source = `${language === "glsl" ? "#version 450" : ""}\nstruct S0 { float a; }; ${structs}\nvoid main() {}`;
  expect(errorsOf(source, { language, stage: "fragment" })).toEqual(["limit@2"]);
});

test("DXC's macros are defined, except in the drop-ins", () => {
  const source = `#if __spirv__ && __hlsl_dx_compiler && __HLSL_VERSION == 2021 && __SHADER_TARGET_MAJOR == 6
    #if __SHADER_TARGET_STAGE == __SHADER_STAGE_VERTEX
    #error a vertex shader for DXC
    #endif
    #endif
    void main() {}`;
  expect(errorsOf(source, { stage: "vertex" })).toEqual(["error-directive@3"]);
  expect(errorsOf(source, { stage: "fragment" })).toEqual([]);
  expect(glslang("-D -V -e main a.vert", { "a.vert": source }).status).toBe(0);
});

test("an included file may differ in case from its name", () => {
  const files = {
    "a.hlsl": '#include "common\\Math.HLSLI"\nfloat main() : SV_Target { return PI; }',
    "Common/math.hlsli": "#define PI 3",
  };
  expect(run("compile a.hlsl -o a.spv", files).status).toBe(0);
  expect(run("glslc -fshader-stage=frag a.hlsl", files).status).toBe(0);
  if (process.platform === "linux") expect(run("compile a.hlsl -o a.spv", files).stderr).toContain("differs in case");
});

const unlegalized = {
  "counter.frag": `RWStructuredBuffer<float> list;
    uint next(RWStructuredBuffer<float> given, uint by) { return given.IncrementCounter() + by; }
    float main() : SV_Target { return next(list, 1) + next(list, 2); }`,
  "texel.frag": `struct Texel { uint a; uint2 b; }; Texture2D<Texel> t; SamplerState s;
    Texel at(Texture2D<Texel> given) { return given.Sample(s, float2(0, 0)); }
    float main() : SV_Target { return at(t).b.y; }`,
  "array.frag": `struct In { float4 p : SV_Position; float x : X; };
    float main(In both[2]) : SV_Target { return both[1].p.x; }`,
};
for (const name of Object.keys(unlegalized)) testAgainst("glslang", `-D -V -Od -e main ${name}`, unlegalized);

test("a mesh shader cannot read its outputs", () => {
  const source = `struct V { float4 p : SV_Position; };
    [numthreads(1, 1, 1)] [outputtopology("triangle")] void main(out vertices V v[3], out indices uint3 t[1]) {
      SetMeshOutputCounts(3, 1); v[0].p = 1;
      v[0].p.y *= -1; }`;
  expect(errorsOf(source, { stage: "mesh" })).toEqual(["unsupported@4"]);
});

test("an atomic through a parameter needs memory that is shared", () => {
  const source = `void add(inout uint x) { InterlockedAdd(x, 1); }
    [numthreads(1, 1, 1)] void main() { uint own = 0; add(own); }`;
  expect(errorsOf(source)).toEqual(["bad-argument@1"]);
});

test("a misspelt system value gets a warning", () => {
  const found = diagnosticsOf("float4 main(float4 p : SV_Postion) : SV_Target1 { return p; }");
  expect(found.map(({ hint }) => hint)).toEqual(["did you mean 'SV_POSITION'?"]);
});

test.each([
  ["compute", "[numthreads(1, 1, 1)] float main() : X { return 1; }", "bad-interface@1"],
  ["vertex", "float3 main() : SV_Position { return 1; }", "bad-interface@1"],
  ["vertex", "Buffer<double> b; void main() {}", "unsupported@1"],
] as const)("a %s shader cannot be '%s'", (stage, source, error) => {
  expect(errorsOf(source, { stage })).toEqual([error]);
});

test.each([
  "struct M { Texture2D t; float4 tint; }; M m[2147483647]; void main() {}",
  "struct V { float4 p : P; }; void main(V v[2147483647]) {}",
])("'%s' is past a limit", (source) => {
  expect(errorsOf(source, { stage: "vertex" })).toEqual(["limit@1"]);
});

testWithValidator("a system value on a struct goes to its only member, or else gets a warning", () => {
  const shader = (members) => `struct S { ${members} }; float4 main(S s : SV_Position) : SV_Target { return s.p; }`;
  expect(assemblyOf(shader("float4 p;"))).toContain("BuiltIn FragCoord");
  expect(diagnosticsOf(shader("float4 p;"))).toEqual([]);
  for (const members of ["float4 p, q;", "float4 p : COLOR;"])
    expect(diagnosticsOf(shader(members)).map(({ code }) => code)).toEqual(["ignored"]);
});

test("an input with more elements than any device has locations is refused", () => {
  const shader = (lengths) => `struct V { float2 a${lengths}; }; float4 main(V v) : SV_Target { return 0; }`;
  for (const lengths of ["[65536]", "[100][100]"]) expect(errorsOf(shader(lengths))).toEqual(["limit@1"]);
});

test("an offset cannot split a scalar", () => {
  const source =
    "struct S { [[vk::offset(2)]] float a; }; StructuredBuffer<S> s; float main() : SV_Target { return s[0].a; }";
  expect(errorsOf(source, { hlsl: { packing: "scalar" } })).toEqual(["layout-conflict@1"]);
});

testWithValidator("a buffer's negative index is unsigned", () => {
  const source = `RWStructuredBuffer<uint> words; RWByteAddressBuffer bytes;
    [numthreads(1, 1, 1)] void main() { words[-1] = words.Load(-2); bytes.Store(-4, 1); }`;
  expect(assemblyOf(source)).toContain("%uint_4294967295");
});

test.each([
  ["no-overload", "RWTexture2D<uint2> t;", "InterlockedAdd(t[int2(0, 0)], 1);"],
  ["no-overload", "RWStructuredBuffer<int3> b;", "InterlockedOr(b[0], 1);"],
  ["wrong-stage", "", "groupshared float a = 1;"],
  ["wrong-stage", "groupshared float a = 1;", "a++;"],
])("a pixel shader gets %s for %s %s", (code, declarations, body) => {
  expect(errorsOf(`${declarations} float main() : SV_Target { ${body} return 0; }`)).toEqual([`${code}@1`]);
});

testWithValidator("an input or output that is an array of bools is one of integers", () => {
  const source = "void main(bool a[2] : A, out bool2 b[2][1] : B) { b[0][0] = b[1][0] = a[1]; }";
  expect(assemblyOf(source, { stage: "vertex" })).toMatch(/%a = OpVariable %_ptr_Input__arr_uint/);
});

test("a patch constant function takes the entry point's own InputPatch", () => {
  const source = `struct V { float a : A; }; float constants(InputPatch<V, 1> p) : C { return p[0].a; }
    [domain("tri")] [outputcontrolpoints(3)] [patchconstantfunc("constants")] V main(InputPatch<V, 3> p) { return p[0]; }`;
  expect(errorsOf(source)).toEqual(["entry-point@1"]);
});

test.each(["rgba8", "r32i", "r64ui"])("the format %s does not suit texels of uint", (format) => {
  const source = `[[vk::image_format("${format}")]] RWTexture2D<uint> t; float main() : SV_Target { return t[int2(0, 0)]; }`;
  expect(errorsOf(source)).toEqual(["wrong-target@1"]);
});

testWithValidator("only a target has an index", () => {
  const source = "void main([[vk::location(0), vk::index(1)]] inout float4 c : SV_Target0) {}";
  expect(assemblyOf(source, { stage: "fragment" }).match(/ Index 1/g)).toHaveLength(1);
});
