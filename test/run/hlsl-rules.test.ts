// What HLSL means by things that the steps after its front end carry out.

import { expect, test } from "vitest";
import { compile, disassemble } from "../../src/api/index.ts";
import { assemblyOf, outputOf } from "../hlsl/support.ts";
import { testWithValidator } from "../support.ts";
import { codeOf } from "../wgsl/support.ts";
import { testOnDevice } from "./harness.ts";

testOnDevice("min, max, clamp and saturate give the operand that is not NaN, and so do their folds", () => {
  const calls =
    "put(min(bad, 2.0)); put(min(2.0, bad)); put(max(bad, 3.0)); put(max(3.0, bad)); put(clamp(bad, 4.0, 5.0)); put(saturate(bad));";
  const given = "[[vk::binding(3)]] StructuredBuffer<float> given;";
  expect(outputOf(`float bad = given[0]; ${calls}`, given, [Float32Array.of(Number.NaN)])).toEqual([2, 2, 3, 3, 4, 0]);
  expect(outputOf(`const float bad = 0.0 / 0.0; ${calls}`)).toEqual([2, 2, 3, 3, 4, 0]);
});

testOnDevice("a struct has the size that its members' places give it", () => {
  const buffer = "struct Particle { float age; float3 at; }; [[vk::binding(3)]] StructuredBuffer<Particle> all;";
  const body = "uint count, stride; all.GetDimensions(count, stride); put(stride); put(all[1].age); put3(all[1].at);";
  expect(outputOf(body, buffer, [Float32Array.from(Array(8).keys())])).toEqual([16, 4, 5, 6, 7]);
});

testOnDevice("an empty struct takes no room, and can still be copied and passed", () => {
  const declarations = `struct Nothing { float one() { return 1; } }; struct S { float a; Nothing none; Nothing more[2]; float c; };
    [[vk::binding(3)]] ConstantBuffer<S> given; float two(Nothing unused) { return 2; }`;
  const body =
    "S s = given; s.none = s.more[n[1]]; put(s.c); put(s.none.one()); put(two(given.none)); S t = { x[7], s.none, s.more, x[8] }; put(t.c);";
  for (const language of ["hlsl", "slang"] as const) {
    expect(outputOf(body, declarations, [Float32Array.from(Array(8).keys())], { language })).toEqual([1, 1, 2, 8]);
  }
});

/** The operations that may not be contracted, without their types. */
function preciseIn(source) {
  const text = disassemble(compile(source, { language: "hlsl", stage: "vertex" }).spirv);
  const ids = [...text.matchAll(/OpDecorate (%\w+) NoContraction/g)].map(([, id]) => id);
  return ids.map((id) => text.match(new RegExp(`${id} = Op(\\w+)`))[1]).sort();
}

const main = (body) => `float4 main(float4 p : P, float4 q : Q) : SV_Position { ${body} }`;

test.each([
  ["a result", `float4 f(float4 a) { return a * a + a; } ${main("precise float4 r = f(p); return r / q;")}`],
  ["an argument", `float4 f(float4 a) { return a + a; } ${main("precise float4 r = f(p * q); return r / q;")}`],
  [
    "an output",
    `void f(float4 a, out float4 b, out float4 c) { b = a * a + a; c = a - 1; } ${main("precise float4 r; float4 s; f(p, r, s); return r / s;")}`,
  ],
  [
    "a member",
    `struct S { precise float4 a; float4 b; }; ${main("S s; s.a = p * q + p; s.b = p - q; return s.a / s.b;")}`,
  ],
  [
    "a member of a whole",
    `struct S { precise float4 a; float4 b; }; ${main("S s = { p * q + p, p - q }; return s.a / s.b;")}`,
  ],
  [
    "a method",
    `struct S { float4 a; void grow(float4 by) { a = a * by + by; } }; ${main("S s = { p }; s.grow(q); precise float4 r = s.a; return r / q;")}`,
  ],
])("precise reaches what feeds it through %s, and no further", (_, source) => {
  expect(preciseIn(source)).toEqual(["FAdd", "FMul"]);
});

const SHADOWS = "Texture2D<float> depths : register(t0); SamplerComparisonState nearer : register(s1);";
const LOOKUPS = ["depths.SampleCmpLevelZero(nearer, p.xy, p.z)", "depths.Load(int3(p.xy, 0))", "depths[uint2(p.xy)]"];

testWithValidator("a texture may be both compared with and loaded from, in either order", async () => {
  for (const lookups of [LOOKUPS, LOOKUPS.toReversed()]) {
    const source = `${SHADOWS} float4 main(float4 p : SV_Position) : SV_Target { return ${lookups.join(" + ")}; }`;
    expect(
      assemblyOf(source)
        .match(/OpImage(Fetch|SampleDref)/g)
        .sort(),
    ).toEqual(["OpImageFetch", "OpImageFetch", "OpImageSampleDref"]);
    expect((await codeOf(source, { language: "hlsl" })).match(/: texture_\w+/g)).toEqual([": texture_depth_2d"]);
  }
});

testWithValidator("the register of push constants is for Direct3D alone", () => {
  const source =
    "struct D { float4 at; }; [[vk::push_constant]] ConstantBuffer<D> d : register(b2, space1); float4 main() : SV_Target { return d.at; }";
  expect(assemblyOf(source)).not.toMatch(/Binding|DescriptorSet/);
});

testOnDevice("a list of matrices gives their components in order", () => {
  const body =
    "float2x2 a = { x[1], x[2], x[3], x[4] }; float3x3 m = { a, x[5], a }; put3(m[0]); put3(m[1]); put3(m[2]);";
  expect(outputOf(body)).toEqual([1, 2, 3, 4, 5, 1, 2, 3, 4]);
});

testOnDevice("a dot product of integers is folded exactly", () => {
  const body = "put(dot(int2(65536, 3), int2(65536, -5))); put(dot(int64_t2(100, -52), int64_t2(25, 43)));";
  expect(outputOf(body)).toEqual([-15, 264]);
});

testOnDevice("isnormal is false for zero and for infinity", () => {
  expect(outputOf("put3(isnormal(float3(-x[1], x[0], asfloat(n[0] + 0x7f800000))));")).toEqual([1, 0, 0]);
});

testOnDevice("a buffer may have the name of its content", () => {
  const buffer = "struct Sizes { float a; }; [[vk::binding(3)]] ConstantBuffer<Sizes> Sizes;";
  expect(outputOf("put(Sizes.a);", buffer, [Float32Array.of(4, 0, 0, 0)])).toEqual([4]);
});

testWithValidator("an input that is a COLOR does not move a result without a semantic", () => {
  const source = `[shader("fragment")] float4 shade(float4 c : COLOR0) { return c; }`;
  expect(assemblyOf(source, { language: "slang" })).not.toMatch(/Location 1/);
});

test("precise covers mad", () => {
  expect(preciseIn(main("precise float4 r = mad(p, q, q); return r;"))).toEqual(["ExtInst"]);
});

testOnDevice("the least and the greatest of a byte address buffer's words go by the sign of the value", () => {
  const body = `int was; words.InterlockedMax(0, 3, was); words.InterlockedMin(4, -n[2]); words.InterlockedMax(8, (uint)n[3]);
    put(was); put3(asint(words.Load3(0)));`;
  const buffer = "[[vk::binding(3)]] RWByteAddressBuffer words;";
  expect(outputOf(body, buffer, [Int32Array.of(-5, 1, -5)])).toEqual([-5, 3, -2, -5]);
});

testOnDevice("loose uniforms without a register follow all that have one", () => {
  const uniforms = "float a; float b : register(c2); float c; float d : register(c1); float2 e;";
  const options = { hlsl: { globals: { binding: 3, set: 0 } } };
  const body = "put(a); put(b); put(c); put(d); put2(e);";
  expect(outputOf(body, uniforms, [Float32Array.from(Array(16).keys())], options)).toEqual([9, 8, 10, 4, 12, 13]);
});

test("a struct of vectors that is never written has no variable", () => {
  const source = `struct Light { float3 color; float range; }; StructuredBuffer<Light> all;
    float3 shade(Light light) { return light.color * light.range; }
    float3 main() : SV_Target { Light copy = all[0]; return shade(copy); }`;
  const { spirv } = compile(source, { language: "hlsl", stage: "fragment", optimize: "none" });
  expect(disassemble(spirv)).not.toMatch(/OpVariable \S+ Function/);
});

testOnDevice("a copy of a struct keeps its value when the original changes, and changes by its own methods", () => {
  const declarations = `struct Inner { float2 at; bool on; }; struct Pair { float a; Inner inner; void grow() { a += 10; } };
    [[vk::binding(3)]] StructuredBuffer<Pair> given;
    float sum(Pair pair) { return pair.a + pair.inner.at[n[1]]; }
    float grown(Pair pair) { pair.grow(); return pair.a; }`;
  const body = `Pair first = given[0]; Pair kept = first; first.a = 100; Pair changed = kept; changed.grow();
    put(sum(first)); put(sum(kept)); put(changed.a); put(grown(kept)); put(kept.a); put(kept.inner.on);`;
  expect(outputOf(body, declarations, [Float32Array.of(1, 0, 2, 3, 1, 0)])).toEqual([103, 4, 11, 11, 1, 1]);
});

testOnDevice("a Slang struct changes by a getter that is mutating", () => {
  const declarations = `struct Counter { int count; property int next { [mutating] get { return ++count; } } };`;
  const body = "Counter counter = { n[4] }; put(counter.next); put(counter.next); put(counter.count);";
  expect(outputOf(body, declarations, [], { language: "slang" })).toEqual([5, 6, 6]);
});
