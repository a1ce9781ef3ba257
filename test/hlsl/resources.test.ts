import { expect, test } from "vitest";
import { runEveryWay, testOnDevice } from "../run/harness.ts";
import { testWithValidator } from "../support.ts";
import { assemblyOf, errorsOf, outputOf, slotsIn } from "./support.ts";

const HLSL = { language: "hlsl", target: "vulkan1.1" } as const;
const counting = (length) => Float32Array.from(Array(length).keys());

testOnDevice("a buffer is a value in locals, statics, structs and results", () => {
  const declarations = `[[vk::binding(3)]] StructuredBuffer<float> other;
    static StructuredBuffer<float> kept = other;
    struct View { StructuredBuffer<float> data; uint start; float at(uint i) { return data[start + i]; } };
    StructuredBuffer<float> pick(bool first) { if (first) return x; return other; }`;
  const body = `StructuredBuffer<float> local = x; put(local[3]); local = kept; put(local[1]);
    View view = { x, n[4] }; put(view.at(2)); put(pick(false)[0]); put(pick(true)[9]);
    uint length, stride; local.GetDimensions(length, stride); put(length);`;
  expect(outputOf(body, declarations, [Float32Array.of(50, 60)])).toEqual([3, 60, 6, 50, 9, 2]);
});

testOnDevice("a counter goes with its buffer", () => {
  const source = `[[vk::binding(0), vk::counter_binding(1)]] AppendStructuredBuffer<uint> list;
    void add(AppendStructuredBuffer<uint> to, uint value) { to.Append(value); }
    [numthreads(1, 1, 1)] void main() { AppendStructuredBuffer<uint> local = list; add(local, 7); local.Append(8); }`;
  const [list, counter] = runEveryWay(source, HLSL, [new Uint32Array(3), Uint32Array.of(1)]);
  expect([...list, ...counter]).toEqual([0, 7, 8, 3]);
});

test("a buffer that is chosen at run time is an error", () => {
  const source = `RWStructuredBuffer<uint> a, b;
    [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
      RWStructuredBuffer<uint> chosen = a; if (i > 0) chosen = b;
      chosen[0] = 1;
    }`;
  expect(errorsOf(source)).toEqual(["cannot-legalize@4"]);
});

testOnDevice("Load<T> packs as C does, with matrices by columns", () => {
  const declarations = `[[vk::binding(3)]] ByteAddressBuffer bytes;
    struct Item { float a; float3 b; float2x2 m; row_major float2x2 r; float rest[2]; };`;
  const body = `Item item = bytes.Load<Item>(4 * n[1]);
    put(item.a); put3(item.b); put2(item.m[0]); put2(item.r[0]); put(item.rest[1]); put(sizeof(Item));`;
  expect(outputOf(body, declarations, [counting(16)])).toEqual([1, 2, 3, 4, 5, 7, 9, 10, 14, 56]);
});

testOnDevice("Store<T> writes narrow and wide scalars without touching their neighbours", () => {
  const source = `RWByteAddressBuffer bytes : register(u0);
    struct Item { uint16_t a; int16_t b; bool c; uint64_t d; };
    [numthreads(1, 1, 1)] void main() {
      Item item = { 1, -2, true, 0x500000006 };
      bytes.Store(0, item);
      bytes.Store<float16_t>(18, 1);
      bytes.Store<int>(20, bytes.Load<int16_t>(2) + int(bytes.Load<uint64_t>(8) >> 32));
    }`;
  const [words] = runEveryWay(source, HLSL, [new Uint32Array(6).fill(0xaaaaaaaa)]);
  expect([...words]).toEqual([0xfffe0001, 1, 6, 5, 0x3c00aaaa, 3]);
});

testOnDevice("a matrix of integers, or of one row, is read from a buffer by columns", () => {
  const declarations = "cbuffer C : register(b3) { int2x3 m; int1x2 row; };";
  const body = "put3(m[1]); put(m[n[0]][2]); put2(row[0]); put2(mul(m, int3(1, 0, 1)));";
  const buffer = Int32Array.from(Array(20).keys());
  expect(outputOf(body, declarations, [buffer])).toEqual([1, 5, 9, 8, 12, 16, 8, 10]);
});

testOnDevice("64-bit atomics", () => {
  const source = `RWStructuredBuffer<uint64_t> totals : register(u0);
    [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
      InterlockedAdd(totals[0], 0x80000000); InterlockedMax(totals[1], uint64_t(i) << 32);
    }`;
  expect([...runEveryWay(source, HLSL, [new Uint32Array(4)])[0]]).toEqual([0, 2, 0, 3]);
});

testOnDevice("waves and quads", () => {
  const source = `RWStructuredBuffer<uint4> results : register(u0);
    [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex) {
      uint4 peers = WaveMatch(i % 2);
      results[i] = uint4(peers.x, WaveMultiPrefixSum(i + 1, peers), WavePrefixSum(i), QuadAny(i == 2) + 2 * QuadAll(i < 3));
    }`;
  const [results] = runEveryWay(source, HLSL, [new Uint32Array(16)]);
  expect([...results]).toEqual([5, 0, 0, 1, 10, 0, 0, 1, 5, 1, 1, 1, 10, 2, 3, 1]);
});

const OFFSETS = `struct Inner { float a; float3 b; float c; };
  cbuffer C { float first; float2 second; Inner inner; float list[2]; float last; };
  float4 main() : SV_Target { return last; }`;

test.each([
  ["hlsl", [0, 4, 16, 48, 68]],
  ["standard", [0, 8, 16, 48, 80]],
  ["direct3d", [0, 4, 16, 48, 68]],
  ["scalar", [0, 4, 12, 32, 40]],
] as const)("the packing %s", (packing, expected) => {
  const assembly = assemblyOf(OFFSETS, { hlsl: { packing } }, false);
  expect([...assembly.matchAll(/OpMemberDecorate %C \d Offset (\d+)/g)].map(([, n]) => Number(n))).toEqual(expected);
});

test("Direct3D's packing fills the register that a struct ends in", () => {
  const source = "struct S { float2 a; }; cbuffer C { S s; float b; }; float4 main() : SV_Target { return b; }";
  expect(assemblyOf(source, { hlsl: { packing: "direct3d" } }, false)).toContain("OpMemberDecorate %C 1 Offset 8");
});

testWithValidator("registers are shifted by kind and space, and attributes win", () => {
  const source = `Texture2D a : register(t1); Texture2D b : register(t1, space2); SamplerState s : register(s1);
    [[vk::binding(7, 3)]] Texture2D c : register(t2); float4 loose;
    float4 main() : SV_Target { return a.Sample(s, 0) + b.Sample(s, 0) + c.Sample(s, 0) + loose; }`;
  const shifts = [
    { register: "t", by: 10 },
    { register: "t", by: 20, space: 2 },
  ] as const;
  const slots = slotsIn(assemblyOf(source, { hlsl: { shifts, globals: { binding: 5, set: 4 } } }));
  expect(slots).toEqual({ a: "0.11", b: "2.21", c: "3.7", s: "0.1", _: "4.5" });
});

testWithValidator("the views of a heap share the first binding that is left", () => {
  const source = `Texture2D own; struct Data { float4 tint; };
    float4 main(uint i : INDEX) : SV_Target {
      Texture2D texture = ResourceDescriptorHeap[i];
      ConstantBuffer<Data> data = ResourceDescriptorHeap[i + 1];
      return texture.Sample(SamplerDescriptorHeap[0], 0) * data.tint + own[uint2(0, 0)];
    }`;
  expect(Object.values(slotsIn(assemblyOf(source))).sort()).toEqual(["0.0", "0.1", "0.1", "0.2"]);
  const placed = assemblyOf(source, { hlsl: { resourceHeap: { binding: 4, set: 1 } } });
  expect(Object.values(slotsIn(placed)).sort()).toEqual(["0.0", "0.1", "1.4", "1.4"]);
});

testWithValidator("a heap has a view for each kind of buffer, and its counters come after it", () => {
  const assembly = assemblyOf(`[numthreads(1, 1, 1)] void main() {
    RWByteAddressBuffer bytes = ResourceDescriptorHeap[0]; RWStructuredBuffer<uint> words = ResourceDescriptorHeap[1];
    bytes.Store(0, 1); words[words.IncrementCounter()] = 2;
  }`);
  expect(Object.values(slotsIn(assembly)).sort()).toEqual(["0.0", "0.0", "0.1"]);
});

testWithValidator("a non-uniform index marks what is sampled, however it gets there", () => {
  const assembly = assemblyOf(`Texture2D all[]; SamplerState s;
    float4 fetch(uint i) { Texture2D one = all[i]; return one.Sample(s, 0); }
    float4 main(uint i : INDEX) : SV_Target { uint index = NonUniformResourceIndex(i); return fetch(index + 1); }`);
  expect(assembly).toContain(`OpDecorate ${/(%\w+) = OpSampledImage/.exec(assembly)[1]} NonUniform`);
  expect(assembly).toContain("OpCapability SampledImageArrayNonUniformIndexing");
});

testWithValidator("an array of resources has one dimension", () => {
  const assembly = assemblyOf("Texture2D grid[3][4]; float4 main() : SV_Target { return grid[2][1][uint2(0, 0)]; }");
  expect(assembly).toMatch(/OpTypeArray %\w+ %uint_12\n/);
  expect(assembly).toMatch(/OpAccessChain %\w+ %grid %int_9\n/);
});

for (const [call, instruction] of [
  ["t.Sample(s, uv, 1, 2)", /OpImageSampleImplicitLod .* ConstOffset\|MinLod/],
  ["t.SampleBias(s, uv, 1, 1, 2, status)", /OpImageSparseSampleImplicitLod .* Bias\|ConstOffset\|MinLod/],
  ["t.SampleLevel(s, uv, 1, 1, status)", /OpImageSparseSampleExplicitLod .* Lod\|ConstOffset/],
  ["t.SampleGrad(s, uv, 1, 2, 1, 3)", /OpImageSampleExplicitLod .* Grad\|ConstOffset\|MinLod/],
  ["t.SampleCmpLevel(c, uv, 0.5, 2)", /OpImageSampleDrefExplicitLod .* %float_0_5 Lod %float_2/],
  ["t.SampleCmpBias(c, uv, 0.5, 2)", /OpImageSampleDrefImplicitLod .* %float_0_5 Bias %float_2/],
  ["t.SampleCmpGrad(c, uv, 0.5, 1, 2)", /OpImageSampleDrefExplicitLod .* Grad/],
  ["t.GatherBlue(s, uv, 1, status)", /OpImageSparseGather .* %int_2 ConstOffset/],
  ["t.GatherCmp(c, uv, 0.5, 1, 2, 3, 4, status)", /OpImageSparseDrefGather .* ConstOffsets/],
  ["t.Load(0, 1, status)", /OpImageSparseFetch .* Lod\|ConstOffset/],
  ["cube.Sample(s, uv.xyy, 2, status)", /OpImageSparseSampleImplicitLod .* MinLod %float_2/],
  ["image.Load(uv, status)", /OpImageSparseRead/],
] as const) {
  testWithValidator(call, () => {
    const source = `Texture2D t; TextureCube cube; RWTexture2D<float4> image; SamplerState s; SamplerComparisonState c;
      float4 main(float2 uv : UV) : SV_Target {
        uint status = 0; float4 texel = ${call}; return texel * CheckAccessFullyMapped(status);
      }`;
    expect(assemblyOf(source)).toMatch(instruction);
  });
}

testWithValidator("the attributes of Vulkan", () => {
  const assembly = assemblyOf(
    `struct Push { [[vk::offset(16)]] uint64_t address; }; [[vk::push_constant]] Push push;
    [[vk::constant_id(3)]] const float gain = 2; [[vk::image_format("rgba8")]] RWTexture2D<float3> image;
    void main([[vk::builtin("HelperInvocation")]] bool isHelper : H, [[vk::location(0), vk::index(1)]] out float4 o : SV_Target1) {
      o = vk::RawBufferLoad<float4>(push.address, 16) * gain + isHelper; image[uint2(0, 0)] = o.xyz;
    }`,
    { stage: "fragment" },
  );
  for (const part of ["PushConstant", "Offset 16", "SpecId 3", "Rgba8", "HelperInvocation", "Index 1", "Aligned 16"]) {
    expect(assembly).toContain(part);
  }
});
