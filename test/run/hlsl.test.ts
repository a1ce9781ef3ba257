import { expect } from "vitest";
import { outputOf } from "../hlsl/support.ts";
import { runEveryWay, testOnDevice } from "./harness.ts";

testOnDevice("integer and float arithmetic", () => {
  const body = `put(-n[7] / n[2]); put(n[7] % n[4]); put(-n[8] >> 1); put(uint(-n[1]) >> 28);
    put(x[7] / x[2]); put(int(-x[7] / 2)); put(n[3] > 2 ? 1.5 : 2); put((n[2] == 2) + true);`;
  expect(outputOf(body)).toEqual([-3, 3, -4, 15, 3.5, -3, 1.5, 2]);
});

testOnDevice("a matrix is built and indexed by rows, and mul is the product", () => {
  const body = `float2x3 m = float2x3(x[1], x[2], x[3], x[4], x[5], x[6]);
    put3(m[1]); put(m._m01); put2(mul(m, float3(1, 10, 100))); put3(mul(float2(1, 10), m));
    put2(mul(m, transpose(m))[0]); put3((m * m)[0]);`;
  expect(outputOf(body)).toEqual([4, 5, 6, 2, 321, 654, 41, 52, 63, 14, 32, 1, 4, 9]);
});

testOnDevice("a constant buffer packs vectors into rows of four, and matrices by columns unless told otherwise", () => {
  const block = `cbuffer Block : register(b3) {
    float a; float2 b; float2 c; float list[2]; float2x2 columns; row_major float2x2 rows; }`;
  const body = "put(a); put2(b); put2(c); put(list[n[1]]); put2(columns[0]); put2(rows[0]);";
  expect(outputOf(body, block, [Float32Array.from(Array(32).keys())])).toEqual([0, 1, 2, 4, 5, 12, 16, 20, 24, 25]);
});

testOnDevice("loops, switches and early returns", () => {
  const find = `int find(int limit) {
    for (int i = 0; ; i++) { switch (i % 3) { case 0: continue; case 1: if (i > limit) return i; break; } }
    return -1; }`;
  const body = `put(find(n[5])); int sum = 0;
    [unroll] for (int i = 0; i < 6; i++) { if (i == n[1]) continue; if (i == n[4]) break; sum += i; } put(sum);`;
  expect(outputOf(body, find)).toEqual([7, 5]);
});

testOnDevice("out and inout parameters are copied back", () => {
  const split = "void split(float v, out float whole, inout float2 sum) { whole = floor(v); sum += v - whole; v = 0; }";
  const body = "float v = x[5] / 2, w; float3 s = 1; split(v, w, s.zx); put(v); put(w); put3(s);";
  expect(outputOf(body, split)).toEqual([2.5, 2, 1.5, 1, 1.5]);
});

testOnDevice("intrinsics", () => {
  const body = `put(saturate(x[3])); put(lerp(x[2], x[6], 0.25)); put(frac(-x[5] / 4)); put(countbits(uint(n[7])));
    put(firstbithigh(uint(n[12]))); put(mad(x[2], x[3], x[4])); put3(cross(float3(x[1], 0, 0), float3(0, x[2], 0)));
    put(asuint(x[1]) >> 23); put(step(x[2], x[1])); put(dot(float2(x[2], x[3]), float2(4, 5)));`;
  expect(outputOf(body)).toEqual([1, 3, 0.75, 3, 3, 10, 0, 0, 2, 127, 0, 23]);
});

testOnDevice("atomics and shared memory across a group", () => {
  const source = `RWStructuredBuffer<uint> totals : register(u0);
    groupshared uint values[8];
    [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) {
      values[i] = i * i;
      GroupMemoryBarrierWithGroupSync();
      InterlockedAdd(totals[0], values[7 - i] * i);
      InterlockedMax(totals[1], values[i]);
      uint before;
      InterlockedOr(totals[2], 1u << i, before);
    }`;
  const [totals] = runEveryWay(source, { language: "hlsl", groups: [2] }, [new Uint32Array(3)]);
  expect([...totals]).toEqual([2 * (36 + 50 + 48 + 36 + 20 + 6), 49, 255]);
});

testOnDevice("a handle that passes through structs, arrays and calls reads the right resource", () => {
  const declarations = `Buffer<float4> first : register(t3); Buffer<float4> second : register(t4);
    struct Source { float scale; Buffer<float4> texels; };
    Source pick(bool isFirst) { Source s; s.scale = x[2]; if (isFirst) { s.texels = first; return s; } s.texels = second; return s; }
    float read(Source s) { return s.scale * s.texels[0].y; }`;
  const body = "for (int i = 0; i < 2; i++) put(read(pick(i == 1)));";
  expect(outputOf(body, declarations, [Float32Array.of(0, 3, 0, 0), Float32Array.of(0, 5, 0, 0)])).toEqual([10, 6]);
});

testOnDevice("a buffer that is passed to a function is written through", () => {
  const declarations = `RWStructuredBuffer<float> other : register(u3);
    void bump(RWStructuredBuffer<float> target, int i) { target[i] += 1; }`;
  expect(outputOf("bump(other, n[1]); bump(other, 1); put(other[1]);", declarations, [Float32Array.of(0, 7)])).toEqual([
    9,
  ]);
});
