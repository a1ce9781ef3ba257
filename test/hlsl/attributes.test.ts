// An attribute works, or is reported: none is dropped in silence.

import { expect, test } from "vitest";
import { compile } from "../../src/api/index.ts";
import { testOnDevice } from "../run/harness.ts";
import { testWithValidator } from "../support.ts";
import { assemblyOf, errorsOf, outputOf, slotsIn } from "./support.ts";

const pixel = (body = "return p;") => `float4 main(float4 p : SV_Position) : SV_Target { ${body} }`;

testOnDevice("a function may be an instruction of SPIR-V, with its operands by value, by reference or literal", () => {
  const declarations = `[[vk::ext_instruction(8, "GLSL.std.450")]] float down(float x);
    [[vk::ext_instruction(81)]] float part(float3 whole, [[vk::ext_literal]] uint index);
    [[vk::ext_instruction(234)]] uint add([[vk::ext_reference]] uint to, uint scope, uint semantics, uint amount);
    [[vk::binding(3)]] RWStructuredBuffer<uint> sums;`;
  const body = "put(down(x[5] / 2)); put(part(float3(x[1], x[2], x[3]), 2)); put(add(sums[1], 1, 0, 4)); put(sums[1]);";
  expect(outputOf(body, declarations, [Uint32Array.of(0, 7)])).toEqual([2, 3, 7, 11]);
});

testWithValidator("an instruction brings its capability and its extension only where it is called", () => {
  const clock = `[[vk::ext_capability(5055)]] [[vk::ext_extension("SPV_KHR_shader_clock")]]
    [[vk::ext_instruction(5056)]] uint2 now(uint scope);`;
  expect(assemblyOf(clock + pixel("return now(3).x;"))).toMatch(/ShaderClockKHR.*SPV_KHR_shader_clock/s);
  expect(assemblyOf(clock + pixel())).not.toMatch(/clock/i);
});

for (const [what, source, wanted] of [
  ["a mode", pixel("vk::ext_execution_mode(9); return p;"), /EarlyFragmentTests/],
  ["a built-in", `[[vk::ext_builtin_input(17)]] static const bool f; ${pixel("return f;")}`, /%f BuiltIn FrontFacing/],
  ["a decorated input", "float4 main([[vk::ext_decorate(16)]] float4 c : C) : SV_Target { return c; }", /Centroid/],
  ["a decorated buffer", `[[vk::ext_decorate(20)]] RWBuffer<float> b; ${pixel("return b[0];")}`, /%b Aliased/],
  ["helper lanes", `[WaveOpsIncludeHelperLanes] ${pixel()}`, /RequireFullQuadsKHR/],
  ["an offset", `cbuffer C { [[vk::offset(32)]] float4 a : packoffset(c1); }; ${pixel("return a;")}`, /Offset 32/],
  ["a loop", pixel("[fastopt] while (p.x > 1) p.x /= p.y; return p;"), /DontUnroll/],
  [
    "both faces of the stencil",
    `[[vk::early_and_late_tests]] [[vk::stencil_ref_less_equal_front]] [[vk::stencil_ref_unchanged_back]]
    uint main() : SV_StencilRef { return 1; }`,
    /StencilRefLessFrontAMD.*StencilRefUnchangedBackAMD/s,
  ],
] as const) {
  testWithValidator(`it reaches the module: ${what}`, () => {
    expect(assemblyOf(source, { stage: "fragment" })).toMatch(wanted);
  });
}

test.each([
  ["[[vk::constant_id(0)]] const float2 v = 1;", "bad-attribute"],
  ["[[vk::input_attachment_index(0)]] Texture2D t;", "bad-attribute"],
  ["[[vk::push_constant]] Texture2D t;", "bad-attribute"],
  ["[[vk::ext_type_def(1, 21)]] void f();", "bad-attribute"],
])("%s is an error", (declaration, code) => {
  expect(errorsOf(declaration + pixel())).toEqual([`${code}@1`]);
});

test.each([
  `[earlydepthstencel] ${pixel()}`,
  `[[vk::binding(1)]] static float a = 1; ${pixel("return a;")}`,
  `[[vk::location(1)]] float a; ${pixel("return a;")}`,
  "[WaveSize(32)] [numthreads(1, 1, 1)] void main() {}",
  "[earlydepthstencil] [numthreads(1, 1, 1)] void main() {}",
])("%s gets a warning", (source) => {
  expect(compile(source, { language: "hlsl" }).diagnostics).toMatchObject([{ severity: "warning", code: "ignored" }]);
});

testWithValidator("a sampler that is combined with a texture is shifted as the texture is", () => {
  const source = `[[vk::combinedImageSampler]] Texture2D t : register(t1);
    [[vk::combinedImageSampler]] SamplerState s : register(s1); ${pixel("return t.Sample(s, p.xy);")}`;
  const shifts = [{ register: "t", by: 10 } as const, { register: "s", by: 20 } as const];
  expect(slotsIn(assemblyOf(source, { hlsl: { shifts } }))).toEqual({ t: "0.11", s: "0.11" });
});

testWithValidator("only the push constants that are used count", () => {
  const blocks = "struct S { float4 v; }; [[vk::push_constant]] S a; [[vk::push_constant]] S b;";
  expect(assemblyOf(blocks + pixel("return b.v;"))).toMatch(/%b_0 = OpVariable \S+ PushConstant/);
  expect(errorsOf(blocks + pixel("return a.v + b.v;"))).toEqual(["bad-block@1"]);
});

test("a second stream is refused", () => {
  const source = `struct V { float4 p : P; }; [maxvertexcount(2)]
    void main(point V v[1], inout PointStream<V> a, inout PointStream<V> b) { a.Append(v[0]); b.Append(v[0]); }`;
  expect(errorsOf(source)).toEqual(["unsupported@2"]);
});

testWithValidator("a local that is globallycoherent makes its view of the heap so", () => {
  const body = "globallycoherent RWByteAddressBuffer b = ResourceDescriptorHeap[0]; return b.Load(0);";
  expect(assemblyOf(pixel(body))).toMatch(/Coherent/);
});
