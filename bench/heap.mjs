// Shows that many compiles leave the heap flat. No two shaders share their names, sizes or constants.
// usage: node --expose-gc --no-opt --no-flush-bytecode bench/heap.mjs [COMPILES]
// The last two flags keep the code that the engine makes and drops out of the count.
import { compile } from "../dist/index.js";
import { wgsl } from "../dist/wgsl.js";

const COMPILES = Number(process.argv[2] ?? 10_000);
const SAMPLES = 5;
/** A leak of one small object a compile is more than this. */
const MOST_BYTES_A_COMPILE = 16;

const glsl = (i) => `#version 450
#define M${i}(x) (x * ${i}.5)
struct S${i} { vec4 a${i}[${i + 1}]; mat3 m; };
layout(binding = ${i % 50}) buffer B${i} { S${i} s${i}; };
layout(binding = 60) uniform sampler2D t${i};
layout(location = 0) out vec4 color${i};
vec4 f${i}(vec4 v) { return M${i}(v) + texture(t${i}, v.xy); }
void main() { color${i} = f${i}(s${i}.a${i}[${i}]); }`;

const hlsl = (i) => `struct S${i} { float4 a${i}[${i + 1}]; };
StructuredBuffer<S${i}> b${i}; Texture2D<float4> t${i};
template <typename T> T f${i}(T v) { return v * ${i}; }
float4 main() : SV_Target { return f${i}(b${i}[0].a${i}[${i}]) + t${i}.Load(0); }`;

const KINDS = [
  (i) => compile(glsl(i), { stage: "fragment", path: `${i}.frag`, reflect: true }).ok,
  (i) => compile(glsl(i), { stage: "fragment", optimize: true, output: wgsl() }).ok,
  (i) => compile(hlsl(i), { stage: "fragment", language: "hlsl" }).ok,
  (i) => !compile(glsl(i).replace("texture(", `lost${i}(`), { stage: "fragment" }).ok,
];

const heap = [];
for (let i = 1; i <= COMPILES; i++) {
  if (!KINDS[i % KINDS.length](i)) throw new Error(`compile ${i} did not end as it should`);
  if (i % (COMPILES / SAMPLES) !== 0) continue;
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  heap.push(heapUsed + arrayBuffers);
  console.log(`after ${i} compiles: ${(heap.at(-1) / 2 ** 20).toFixed(2)} MB`);
}
const growth = (heap.at(-1) - heap.at(-3)) / ((2 * COMPILES) / SAMPLES);
console.log(`${growth.toFixed(0)} bytes a compile over the last two fifths`);
if (growth > MOST_BYTES_A_COMPILE) process.exitCode = 1;
