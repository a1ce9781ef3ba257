import { expect } from "vitest";
import { counting, outputOf } from "../glsl/support.ts";
import { runEveryWay, testOnDevice } from "./harness.ts";

testOnDevice("integers divide toward zero, shift by their sign, and wrap", () => {
  const body = `put(-n[7] / n[2]); put(n[7] % n[4]); put(-n[8] >> 1); put(uint(-n[1]) >> 28);
    put(n[2] * 0x7fffffff); put(uint(-n[1]) > 5u); put(~n[5] & 15 ^ 3); put(int(-x[7] / 2.0));`;
  expect(outputOf(body)).toEqual([-3, 3, -4, 15, -2, 1, 9, -3]);
});

testOnDevice("what the optimizer folds has the value that the device gives", () => {
  const body = `int a = -7, b = 2; uint u = 0xfffffff0u; float f = 16777216.0;
    put(a / b); put(a >> b); put(u >> 28); put(u / 0x10000000u); put(u < 3u); put(f + 1.0 - f); put(min(a, b));
    put(int(u)); put(floor(float(a) / 2.0)); put(clamp(u, 1u, 9u)); put(floatBitsToInt(f) >> 23);`;
  expect(outputOf(body)).toEqual([-3, -2, 15, 15, 0, 0, -7, -16, -4, 9, 151]);
});

testOnDevice("matrices are built by columns, and multiply as in linear algebra", () => {
  const body = `mat2x3 m = mat2x3(x[1], x[2], x[3], x[4], x[5], x[6]);
    put(m[1]); put(m * vec2(1, 10)); put(vec3(1, 10, 100) * m); put((transpose(m) * m)[0]);
    mat2 s = mat2(m); put(determinant(s)); s[n[1]][0] = 9.0; put(s[1]); put(outerProduct(s[0], vec2(2, 3))[1]);`;
  expect(outputOf(body)).toEqual([4, 5, 6, 41, 52, 63, 321, 654, 14, 32, -3, 9, 5, 3, 6]);
});

testOnDevice("std140 rounds arrays and columns up to 16 bytes, and std430 does not", () => {
  const members = "{ float a; vec3 b; float c; float list[2]; mat2 m; layout(row_major) mat2 r; }";
  const blocks = `layout(binding = 3, std140) uniform U ${members} u; layout(binding = 4, std430) buffer S ${members} s;`;
  const show = (name) =>
    `put(${name}.b.x); put(${name}.c); put(${name}.list[n[1]]); put(${name}.m[1]); put(${name}.r[1]);`;
  expect(outputOf(show("u") + show("s"), blocks, [counting(Float32Array), counting(Float32Array)])).toEqual([
    ...[4, 7, 12, 20, 21, 25, 29],
    ...[4, 7, 9, 12, 13, 15, 17],
  ]);
});

testOnDevice("a struct is copied between layouts member by member", () => {
  const blocks = `struct T { float list[2]; bool flag; mat2 m; };
    layout(binding = 3, std140, row_major) uniform U { T from; }; layout(binding = 4, std430) buffer S { T to; float rest[]; };`;
  const body = "T t = from; to = t; put(to.list[1]); put(to.flag); put(to.m[0]); put(rest.length());";
  expect(outputOf(body, blocks, [counting(Float32Array), new Float32Array(11)])).toEqual([4, 1, 12, 16, 3]);
});

testOnDevice("switches fall through, and returns leave any depth of loops", () => {
  const functions = `int steps(int k) { int s = 0; switch (k) { case 0: s += 1; default: s += 2; case 5: s += 4; break; case 6: return -1; } return s; }
    int find(int p) { for (int i = 1; i < 9; i++) { int j = 0; do { if (j == 2) continue; if (i * j == p) return 10 * i + j; } while (++j < i); } return 0; }`;
  const body =
    "put(steps(n[0])); put(steps(n[3])); put(steps(5)); put(steps(n[6])); put(find(n[12])); put(find(n[11]));";
  expect(outputOf(body, functions)).toEqual([7, 6, 4, -1, 43, 0]);
});

testOnDevice("an unrolled loop keeps its breaks and continues", () => {
  const body = `int sum = 0, i;
    [[unroll]] for (i = 0; i < 6; i++) { if (i == n[1]) continue; if (i == n[4]) break; [[unroll]] for (int j = 0; j < i; j++) sum += 10 + j; }
    put(sum); put(i);`;
  expect(outputOf(body)).toEqual([54, 4]);
});

testOnDevice("values that swap in a loop swap at once", () => {
  const body = "int a = 1, b = 2; for (int i = 0; i < n[3]; i++) { int t = a; a = b; b = t; } put(a); put(b);";
  expect(outputOf(body)).toEqual([2, 1]);
});

testOnDevice("&&, || and ?: run only what they need", () => {
  const body = "bool b = n[0] > 0 && say(1) || say(2) || say(3); b = b ? say(4) : say(5);";
  expect(outputOf(body, "bool say(int k) { put(k); return true; }")).toEqual([2, 4]);
});

testOnDevice("out and inout parameters are copied back, and others are not", () => {
  const split = "void split(float v, out float whole, inout vec2 sum) { whole = floor(v); sum += v - whole; v = 0.0; }";
  const body = `float v = x[5] / 2.0, list[2] = float[](0, 0); vec3 s = vec3(1); int i = 0;
    split(v, list[i++], s.zx); put(v); put(list[0]); put(i); put(s);`;
  expect(outputOf(body, split)).toEqual([2.5, 2, 1, 1.5, 1, 1.5]);
});

testOnDevice("built-in functions", () => {
  const body = `put(mod(-x[7], x[3])); put(mix(x[2], x[6], 0.25)); put(smoothstep(0.0, x[4], x[2])); put(bitCount(n[7]));
    put(findMSB(n[12])); put(bitfieldExtract(n[44], 2, 3)); put(cross(vec3(x[1], 0, 0), vec3(0, x[2], 0)));
    float whole; put(modf(x[7] / 2.0, whole)); put(whole); int power; put(frexp(x[12], power)); put(power);
    uint carry; put(uaddCarry(uint(-n[1]), 3u, carry)); put(carry); put(packUnorm4x8(vec4(0, x[1], 0, 0)));`;
  expect(outputOf(body)).toEqual([2, 3, 0.5, 3, 3, 3, 0, 0, 2, 0.5, 3, 0.75, 4, 2, 1, 0xff00]);
});

testOnDevice("atomics and barriers across a group", () => {
  const source = `#version 450
    layout(local_size_x = 8) in;
    layout(binding = 0) buffer B { uint totals[]; };
    shared uint values[8];
    void main() {
      uint i = gl_LocalInvocationIndex;
      values[i] = i;
      barrier();
      uint seen = values[7u - i];
      barrier();
      values[i] = i * i;
      barrier();
      atomicAdd(totals[0], values[7u - i] - seen);
      atomicMax(totals[1], values[i]);
      atomicCompSwap(totals[2], 0u, 5u);
    }`;
  const [totals] = runEveryWay(source, { groups: [2] }, [new Uint32Array(3)]);
  expect([...totals]).toEqual([2 * (140 - 28), 49, 5]);
});
