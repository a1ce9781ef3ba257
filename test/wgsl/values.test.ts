// Runs compute shaders as WGSL on Dawn, and as SPIR-V on Vulkan for the answers.

import { expect } from "vitest";
import { runSpirv } from "../run/harness.ts";
import { runWgsl, testOnDawn, translated, wgslOf } from "./support.ts";

const WORDS = 512;
const compute = { stage: "compute" };

/** Binding 0 holds the floats 1, 2, 3 and so on, and binding 1 starts as zeros. */
function agrees(name, source, options = {}) {
  testOnDawn("vulkan", name, async () => {
    const buffers = [
      new Uint32Array(Float32Array.from({ length: WORDS }, (_, i) => i + 1).buffer),
      new Uint32Array(WORDS),
    ];
    for (const optimize of [false, true]) {
      const settings = { ...compute, ...options, optimize };
      const translation = wgslOf(source, settings);
      const expected = runSpirv(translated(source, settings).spirv, buffers);
      expect(expected[1].some((word) => word !== 0)).toBe(true);
      expect((await runWgsl(translation, buffers)).map(String), translation.code).toEqual(expected.map(String));
    }
  });
}

const MEMBERS = `float a; vec3 b; float c[3]; mat2 d; Inner e; vec2 f[2]; layout(row_major) mat3x2 g; mat3 h[2];
  layout(row_major) Inner i[2]; bool j; float k;`;
const NAMES = [..."abcdefghijk"];
const INNER = "struct Inner { float x; mat2x3 y; vec2 z[5]; };";

for (const [from, to] of [
  ["std140) uniform", "std430"],
  ["std430) readonly buffer", "std140"],
]) {
  const blocks = `${INNER} layout(binding = 0, ${from} In { ${MEMBERS} } s; layout(binding = 1, ${to}) buffer Out { ${MEMBERS} } t;`;
  agrees(
    `every byte of a block is in its place, from ${from.slice(0, 6)} to ${to}`,
    `${blocks} void main() { ${NAMES.map((name) => `t.${name} = s.${name};`).join(" ")} }`,
  );
  agrees(
    `parts of a block are chosen as the shader runs, from ${from.slice(0, 6)} to ${to}`,
    `${blocks} void main() { int n = int(s.a);
      t.c[n] = s.g[n][n] + s.d[n][n]; t.g[n] = s.i[n].y[n].zx; t.i[n].y[n][n] = s.h[n][2][n]; t.d[n] = s.i[n].z[n + 2]; }`,
  );
}

agrees(
  "HLSL's packing is kept, with vectors off their alignment",
  `cbuffer In : register(b0) { float a; float3 b; float c; float2 d; float e[2]; row_major float2x3 f; float3x2 g; };
  struct Item { float x; float3 y; float2x2 z; }; RWStructuredBuffer<Item> items : register(u1);
  [numthreads(1, 1, 1)] void main() { Item item = { c + e[1] + b[int(a)], b + d.xyy, mul(f, g) }; items[int(a)] = item; }`,
  { language: "hlsl" },
);

const BUFFERS = `layout(binding = 0) readonly buffer In { float f[]; };
  layout(binding = 1) buffer Out { uint u[8]; int i[8]; float r[]; };`;

agrees(
  "cases fall through, into and out of the default, and leave loops",
  `${BUFFERS} void main() { for (int n = 0; n < 8; n++) {
    switch (n * int(f[0])) { case 1: u[n] += 1u; case 2: u[n] += 2u; if (n == 1) continue; default: u[n] += 4u;
      case 5: u[n] += 8u; break; case 6: return; } i[n] = n; } }`,
);

agrees(
  "the integer functions that WGSL lacks or spells otherwise",
  `${BUFFERS} void main() { uint big = 0xfffffff0u + uint(f[2]); int small = -int(f[6]);
    u[0] = uaddCarry(big, 99u, u[1]); u[2] = usubBorrow(3u, big, u[3]); umulExtended(big, big, u[4], u[5]);
    imulExtended(small, 0x7fffffff, i[0], i[1]); i[2] = findMSB(small); i[3] = findLSB(big); i[4] = bitCount(small);
    i[5] = bitfieldExtract(small, 1, 4); i[6] = small % 4; i[7] = small >> 1u; u[6] = bitfieldInsert(big, 2u, 8, 3);
    u[7] = uint(f.length()); }`,
);

agrees(
  "the float functions that WGSL lacks or spells otherwise",
  `${BUFFERS} void main() { r[0] = mod(-f[4], f[3]); r[1] = modf(f[4] / -4.0, r[2]); r[3] = frexp(f[5], i[0]);
    u[0] = uint(isnan(uintBitsToFloat(0x7fc00000u + uint(f[0])))); u[1] = uint(isinf(f[0] / (f[0] - 1.0)));
    mat4 m = mat4(f[0], 0, 0, 0, f[2], f[1], 0, 0, f[4], f[5], f[3], 0, f[6], f[7], f[8], f[0]);
    mat4 m4 = inverse(m); mat3 m3 = inverse(mat3(m)); mat2 m2 = inverse(mat2(m));
    for (int n = 0; n < 16; n++) r[4 + n] = m4[n / 4][n % 4] + m3[n % 3][n / 6] + m2[n % 2][n / 8] + 100.0; }`,
);

agrees(
  "atomics, on buffers and shared memory, with barriers",
  `${BUFFERS} layout(local_size_x = 8) in; shared uint total; shared int winner;
  void main() { uint n = gl_LocalInvocationIndex; if (n == 0u) { total = 0u; winner = 0; } barrier();
    atomicAdd(total, n); atomicMin(i[0], -int(n)); atomicOr(u[0], 1u << n);
    if (atomicCompSwap(winner, 0, 1) == 0) atomicAdd(u[1], 1u);
    barrier(); r[n] = float(total); }`,
);

agrees(
  "a barrier may depend on the workgroup's id, or on a shared variable",
  `${BUFFERS} layout(local_size_x = 4) in; shared int count; shared float cells[4];
  void pass() { if (gl_WorkGroupID.x == 0u) barrier(); }
  void main() { uint n = gl_LocalInvocationID.x; cells[n] = f[n]; if (n == 0u) count = 3; pass();
    for (int k = 0; k < count; k++) { float next = cells[(n + 1u) % 4u]; barrier(); cells[n] += next; barrier(); }
    r[n] = cells[n]; }`,
);

testOnDawn("vulkan", "a pipeline sets a specialization constant by its id", async () => {
  const source = `layout(constant_id = 4) const int N = 1; const int M = -N % 3; layout(binding = 0) buffer B { int i[2]; };
    void main() { i[0] = N; i[1] = M; }`;
  const [result] = await runWgsl(wgslOf(source, compute), [new Int32Array(2)], { 4: 7 });
  expect([...result]).toEqual([7, 2]);
});

const SUBGROUPS = ["vote", "arithmetic", "ballot", "shuffle", "shuffle_relative", "quad"]
  .map((name) => `#extension GL_KHR_shader_subgroup_${name} : require\n`)
  .join("");

agrees(
  "subgroup operations, under a condition too",
  `${SUBGROUPS}${BUFFERS} layout(local_size_x = 4) in;
  void main() { uint n = gl_SubgroupInvocationID; float x = f[n]; bool isOdd = n % 2u == 1u;
    r[n] = subgroupAdd(x) + 100.0 * subgroupExclusiveMul(x) + 1000.0 * subgroupShuffleXor(x, 1u);
    r[n + 4u] = subgroupBroadcast(x, 2u) + 10.0 * subgroupQuadSwapDiagonal(x) + 100.0 * subgroupQuadBroadcast(x, 1u);
    uvec4 votes = subgroupBallot(isOdd);
    u[n] = votes.x + 16u * subgroupBallotBitCount(votes) + 256u * uint(subgroupBallotBitExtract(votes, 3u - n));
    u[n + 4u] = uint(subgroupAllEqual(ivec2(1, n))) + 2u * uint(subgroupXor(n < 3u)) + 4u * uint(subgroupAny(isOdd));
    if (isOdd) i[n] = subgroupMin(-int(n)) + int(subgroupElect()); }`,
  { target: "vulkan1.1" },
);
