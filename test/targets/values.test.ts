// Runs small compute shaders through each target. The input holds 0, 1, 2 and so on, so a value tells its own offset.

import { expect } from "vitest";
import { testOnDevice } from "../run/harness.ts";
import { ROUTES, TARGETS } from "./support.ts";

const HEAD = `#version 450
#extension GL_EXT_scalar_block_layout : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(binding = 1) buffer Out { float o[]; };`;
const COUNTING = "layout(binding = 0) buffer In { float a[]; };";

function check(name, globals, body, expected, threads = 1) {
  const source = `${HEAD}\nlayout(local_size_x = ${threads}) in;\n${globals}\nvoid main() { ${body} }`;
  testOnDevice(name, () => {
    for (const target of TARGETS) {
      for (const optimize of [false, true]) {
        const buffers = [Float32Array.from({ length: 256 }, (_, i) => i), new Float32Array(expected.length)];
        const [, found] = ROUTES[target](source, { stage: "compute", target: "vulkan1.1", optimize }, buffers);
        expect([...found], `${target}${optimize ? ", optimized" : ""}`).toEqual(expected);
      }
    }
  });
}

const listing = (...values) => values.map((value, i) => `o[${i}] = float(${value});`).join(" ");

for (const storage of ["uniform", "buffer"]) {
  check(
    `std140 in a ${storage} block`,
    `struct S { vec3 p; float q; vec2 r; };
    layout(binding = 0, std140) ${storage} In { float f[2]; mat2 m; vec3 v; float w; S s[2]; layout(row_major) mat3x2 t; };`,
    `int one = int(v.y) - 16; S copy = s[one]; ${listing("f[one]", "m[1].y", "w", "copy.q", "copy.r.y", "t[2].y", "(t * vec3(1, 0, 0))[one]")}`,
    [4, 13, 19, 31, 33, 42, 40],
  );
  check(
    `scalar layout in a ${storage} block`,
    `struct S { vec4 p; float q; };
    layout(binding = 0, scalar) ${storage} In { float f; vec3 v[2]; mat3 m; S s; float after; layout(row_major) mat2x3 r[2]; };`,
    `int one = int(v[0].x); ${listing("v[one].z", "v[0][one]", "m[2][one]", "s.q", "after", "r[one][1].z", "(r[0] * vec2(0, 1)).y")}`,
    [6, 2, 14, 20, 21, 33, 25],
  );
  check(
    `given offsets in a ${storage} block`,
    `layout(binding = 0) ${storage} In { layout(offset = 20) float f; layout(offset = 64) vec2 v; layout(offset = 400) float last; } b;`,
    listing("b.f", "b.v.y", "b.last"),
    [5, 17, 100],
  );
}

check(
  "whole structs, arrays and row-major matrices are written in their layout",
  "struct S { float f[5]; mat2 m; }; layout(binding = 0, std140, row_major) buffer In { S s[2]; };",
  `S copy = s[0]; copy.m[0] = vec2(-1, -2); s[1] = copy; s[1].m[1][int(s[0].f[1]) - 3] = -3.0;
  ${listing("s[1].f[4]", "s[1].m[0].y", "s[1].m[1].x", "s[1].m[1].y")}`,
  [16, -2, 21, -3],
);

check(
  "a buffer knows its length",
  "layout(binding = 0) buffer In { vec4 head; vec2 a[]; };",
  listing("a.length()", "o.length()"),
  [126, 2],
);

check(
  "a switch falls through, and continues or leaves its loop",
  COUNTING,
  `float sum = 0.0;
  for (int i = 0; i < 9; i++) {
    switch (int(a[i])) { case 1: sum += 1.0; case 2: sum += 10.0; break; case 3: continue; default: sum += 100.0; }
    if (i == 4) break;
    sum += 1000.0;
  } o[0] = sum;`,
  [3221],
);

check(
  "`continue` reaches the test of a do loop, and a step with a call",
  `${COUNTING} int next(inout int calls, int i) { calls++; return i + 1; }`,
  `int i = 0, odd = 0, calls = 0;
  do { if (i % 2 == 0) continue; odd++; } while (++i < int(a[7]));
  for (int j = 0; j < int(a[5]); j = next(calls, j)) { if (j > 1) continue; odd += 10; }
  ${listing("i", "odd", "calls")}`,
  [7, 23, 5],
);

check(
  "variables that swap in a loop all change at once",
  COUNTING,
  `float x = a[1], y = a[2], z = a[3]; for (int i = 0; i < int(a[4]); i++) { float t = x; x = y; y = z; z = t + x; } ${listing("x", "y", "z")}`,
  [5, 6, 8],
);

check(
  "functions reach buffers, shared memory and private variables",
  `${COUNTING} shared float total[4]; shared uint count; float scale = 2.0; uint me;
  void put(out float before) { before = a[me]; total[me] = before * scale; atomicAdd(count, me); }`,
  `me = gl_LocalInvocationIndex; if (me == 0u) count = 0u; barrier();
  float before; put(before); barrier(); o[me] = total[3u - me] + before + 10.0 * float(count);`,
  [66, 65, 64, 63],
  4,
);

check(
  "atomics give the old value",
  "layout(binding = 0) buffer In { uint u; ivec2 v; }; shared int i;",
  `i = -5; u = 7u; v = ivec2(1, 2);
  ${listing("atomicMin(i, 3)", "atomicMax(i, 3)", "atomicCompSwap(u, 6u, 9u)", "atomicCompSwap(u, 7u, 9u)", "atomicExchange(u, 1u)", "atomicAdd(v.y, -4)", "v.y", "i")}`,
  [-5, -5, 7, 7, 9, 2, -2, 3],
);

check(
  "functions that a target lacks",
  COUNTING,
  `int n = int(a[13]); uint hi, lo; umulExtended(uint(n) << 28, 32u, hi, lo); int e; float m = frexp(-a[12], e);
  mat2 inverted = inverse(mat2(a[2], 0, a[4], a[1]));
  ${listing("mod(-a[7], 4.0)", "bitfieldExtract(-n, 1, 4)", "bitfieldInsert(n, 2, 1, 2)", "findMSB(-n)", "findLSB(n - 13)", "bitCount(-n)", "hi", "m", "e", "ldexp(a[3], n - 11)", "inverted[1].x", "packUnorm4x8(vec4(a[1], 0, 0, 0))", "unpackHalf2x16(packHalf2x16(vec2(0, a[5]))).y", "roundEven(a[5] / 2.0)", "sign(-n)", "reflect(a[3], 1.0)", "outerProduct(vec2(1, a[2]), vec3(a[3]))[2].y")}`,
  [1, -7, 13, 3, -1, 30, 26, -0.75, 4, 12, -2, 255, 5, 2, -1, -3, 6],
);

check(
  "vectors of booleans",
  COUNTING,
  `bvec2 less = lessThan(vec2(a[1], a[3]), vec2(2)); ivec2 chosen = mix(ivec2(1, 2), ivec2(3, 4), not(less));
  ${listing("chosen.x", "chosen.y", "any(less)", "less == bvec2(true, false)")}`,
  [1, 4, 1, 1],
);

check(
  "subgroups",
  COUNTING,
  `uint me = gl_LocalInvocationIndex; uvec4 odd = subgroupBallot(me % 2u == 1u);
  o[me] = subgroupInclusiveAdd(a[me]) + 10.0 * float(subgroupBallotExclusiveBitCount(odd)) + 100.0 * subgroupMax(a[me]);`,
  [300, 301, 313, 316],
  4,
);

testOnDevice("an array whose length is a specialization constant is copied", () => {
  const source = `[vk::constant_id(0)] const int N = 3;
    [vk::binding(0)] RWStructuredBuffer<float> o;
    [numthreads(1, 1, 1)] void main() {
      float first[N];
      for (int i = 0; i < N; i++) first[i] = o[i];
      float second[N] = first;
      first[int(o[0])] = 0;
      for (int i = 0; i < N; i++) o[i] = 10 * second[i] + first[i];
    }`;
  for (const target of TARGETS) {
    const options = { language: "slang", stage: "compute", target: "vulkan1.1" };
    const [found] = ROUTES[target](source, options, [Float32Array.of(1, 2, 3)]);
    expect([...found], target).toEqual([11, 20, 33]);
  }
});
