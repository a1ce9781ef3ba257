// WGSL that makes a pipeline, and the generated module that makes it.

import { expect, test } from "vitest";
import { compile, compileProgram } from "../../src/api/index.ts";
import { spirvToWgsl, wgsl } from "../../src/api/webgpu/wgsl.ts";
import { run } from "../support.ts";
import { complaintAbout } from "./dawn.mjs";
import { runWgsl, testOnDawn, wgslOf } from "./support.ts";

function programOf(files, options = {}) {
  const shaders = Object.entries(files).map(([path, source]) => ({ path, source }));
  const result = compileProgram(shaders, { output: wgsl(options), reflect: "js" });
  expect(result.diagnostics).toEqual([]);
  return result;
}

const moduleOf = (files) =>
  import(`data:text/javascript;base64,${Buffer.from(programOf(files).javascript).toString("base64")}`);

async function withoutFault(device, work) {
  device.pushErrorScope("validation");
  const result = work();
  expect((await device.popErrorScope())?.message).toBeUndefined();
  return result;
}

const CORNER = "#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID); }";
const fragmentOf = (body, globals = "") =>
  `#version 300 es\nprecision highp float; ${globals} out vec4 c; void main() { ${body} }`;

testOnDawn("null", "stages fit together, whatever their widths and however many their varyings", async (device) => {
  const programs = [
    {
      "a.vert.hlsl": "void main(out float4 p : SV_Position, out float4 a : A, out float b : B) { p = a = b = 1; }",
      "a.frag.hlsl": "float3 main(float2 a : A, float3 b : B) : SV_Target { return a.xyx + b; }",
    },
    {
      "a.vert":
        "#version 300 es\nout vec2 v[20]; flat out int n[3]; out vec4 spare; void main() { v[19] = vec2(n[2] = 1); }",
      "a.frag": fragmentOf("c = v[19].xyxy * float(n[2]) * float(gl_FrontFacing);", "in vec2 v[20]; flat in int n[3];"),
    },
    {
      "a.vert": CORNER,
      "a.frag": "#version 300 es\nout mediump vec4 c[gl_MaxDrawBuffers]; void main() { c[0] = vec4(1); }",
    },
  ];
  for (const files of programs) {
    const { createPipeline } = await moduleOf(files);
    await withoutFault(device, () => createPipeline(device, { targets: [{ format: "rgba8unorm" }] }));
  }
});

testOnDawn("vulkan", "the generated module sets constants, fills buffers and binds them", async (device) => {
  const program = await moduleOf({
    "a.comp": `#version 450
      layout(constant_id = 7) const int LIGHTS = 1; layout(constant_id = 8) const uint SEED = 1; layout(constant_id = 9) const bool SPARE = true;
      layout(push_constant) uniform Push { vec2 scale; } push;
      layout(set = 1, binding = 3) buffer Sums { int count; vec2 sums[]; };
      void main() { count = LIGHTS > 0 ? 256 / LIGHTS : int(SEED << 4) + sums.length(); sums[1] *= push.scale; }`,
  });
  const read = device.createBuffer({ size: 24, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  await withoutFault(device, () => {
    const pipeline = program.createPipeline(device, { constants: { LIGHTS: 0, SEED: 0x90000001, SPARE: false } });
    const Sums = program.upload.Sums(device, {
      count: 0,
      sums: [
        [1, 2],
        [3, 4],
      ],
    });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(
      0,
      program.createBindGroup(device, pipeline, 0, { push: program.upload.push(device, { scale: [10, 100] }) }),
    );
    pass.setBindGroup(1, program.createBindGroup(device, pipeline, 1, { Sums }));
    pass.dispatchWorkgroups(1);
    pass.end();
    encoder.copyBufferToBuffer(Sums, 0, read, 0, 24);
    device.queue.submit([encoder.finish()]);
  });
  await read.mapAsync(GPUMapMode.READ);
  const bytes = read.getMappedRange();
  expect([new Int32Array(bytes)[0], ...new Float32Array(bytes, 8)]).toEqual([18, 1, 2, 30, 400]);
  expect(program.compute.overrides).toEqual([7, 8, 9]);
});

testOnDawn("vulkan", "NaN equals nothing", async () => {
  const source =
    "layout(binding = 0) buffer B { float v[]; }; void main() { float x = v[0], y = v[1]; v[0] = float(x != x); v[1] = float(x == x); v[2] = float(x != y); }";
  const [results] = await runWgsl(wgslOf(source, { stage: "compute" }), [Float32Array.of(Number.NaN, 1, 0)]);
  expect([...results]).toEqual([1, 0, 1]);
});

test("layouts say how each stage uses a resource, and features what its format needs", () => {
  const { pipeline } = programOf({
    "a.vert":
      "#version 300 es\nuniform sampler2D both; in mat2 m; in uint unused; void main() { gl_Position = texelFetch(both, ivec2(m[0]), 0); }",
    "a.frag": fragmentOf(
      "c = texture(both, vec2(0)) + texelFetch(data, ivec3(0), 0) + texture(shade, vec4(0));",
      "uniform sampler2D both; uniform highp sampler3D data; uniform highp samplerCubeShadow shade;",
    ),
  });
  expect(pipeline.resources.map(({ name }) => name)).toEqual([
    "both",
    "data",
    "shade",
    "both.sampler",
    "shade.sampler",
  ]);
  expect(pipeline.bindGroupLayouts[0].entries).toMatchObject([
    { visibility: 3, texture: { sampleType: "float", viewDimension: "2d" } },
    { visibility: 2, texture: { sampleType: "unfilterable-float", viewDimension: "3d" } },
    { visibility: 2, texture: { sampleType: "depth", viewDimension: "cube" } },
    { sampler: { type: "filtering" } },
    { sampler: { type: "comparison" } },
  ]);
  expect(pipeline.attributes.map(Object.values)).toEqual([
    ["m[0]", 0, "float32x2"],
    ["m[1]", 1, "float32x2"],
    ["unused", 2, "uint32"],
  ]);
  const features = (format, texel) =>
    wgslOf(`layout(binding = 0, ${format}) uniform image2D i; void main() { imageStore(i, ivec2(0), ${texel}); }`, {
      stage: "compute",
    }).features;
  const [plain, loaded] = ["vec4(1)", "imageLoad(i, ivec2(1))"];
  expect([
    features("rgba8", plain),
    features("r32f", loaded),
    features("r8", plain),
    features("rgba32f", loaded),
  ]).toEqual([[], [], ["texture-formats-tier1"], ["texture-formats-tier2"]]);
});

test("only source that must be OpenGL's gets its coordinates, and the size only if it reads the row", () => {
  const corrects = (source, options) =>
    compile(source, { stage: "vertex", output: wgsl(options) }).wgsl.code.split("* 0.5").length - 1;
  const vulkan = "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }";
  expect(
    [CORNER, CORNER.replace("300 es", "450"), vulkan, vulkan.replace("450", "330")].map((each) => corrects(each)),
  ).toEqual([1, 1, 0, 0]);
  expect([corrects(CORNER, { correctDepth: true }), corrects(CORNER, { correctDepth: false })]).toEqual([1, 0]);
  expect(spirvToWgsl(compile(CORNER, { stage: "vertex" }).spirv).wgsl.code).toContain("* 0.5");

  const sizes = (body, options) =>
    compile(fragmentOf(body), { stage: "fragment", output: wgsl(options) }).wgsl.bindings;
  expect(sizes("c = gl_FragCoord;")).toMatchObject([{ group: 0, binding: 254, kind: "uniform", isTargetSize: true }]);
  expect([
    sizes("c = gl_FragCoord.xzwx;"),
    sizes("c = gl_FragCoord;", { flipY: true }),
    sizes("c = gl_FragCoord;", { upperLeftOrigin: true }),
  ]).toEqual([[], [], []]);
});

testOnDawn("null", "functions without main are a library that begins with the last", async () => {
  const source = `float wave(float x) { x *= 2.0; return sin(x); }
    void halve(inout vec2 v) { v /= 2.0; }
    vec4 wave(sampler2D map, vec2 at) { halve(at); return texture2D(map, at) * wave(at.x); }`;
  const { code, entryPoint } = compile(source, { output: wgsl() }).wgsl;
  expect([entryPoint, code.split("\n")[0]]).toEqual([
    "wave",
    "fn wave(map: texture_2d<f32>, map_sampler: sampler, at: vec2f) -> vec4f {",
  ]);
  expect(await complaintAbout(code)).toBe("");
  expect(String(run("compile lib.glsl -o lib.wgsl", { "lib.glsl": source }).written["lib.wgsl"])).toBe(code);
  expect(compile("float row() { return gl_FragCoord.x; }", { output: wgsl() }).diagnostics[0].message).toContain(
    "a library has no entry point",
  );
});

test("the command writes the module that the library does", () => {
  const files = { "a.vert": CORNER, "a.frag": fragmentOf("c = texture(photo, vec2(0));", "uniform sampler2D photo;") };
  const shaders = Object.entries(files).map(([path, source]) => ({ path, source }));
  const { typescript } = compileProgram(shaders, { output: wgsl(), reflect: "ts", minify: true });
  expect(run("compile a.vert a.frag --emit ts --minify -o -", files).stdout).toBe(typescript);
  expect(typescript).toContain('"photo.sampler": { set: 0, binding: 256 }');
});

test("buffers that share a type keep their own names", () => {
  const source = "RWStructuredBuffer<float> a, b; [numthreads(1, 1, 1)] void main() { a[0] = b[0]; }";
  expect(programOf({ "a.hlsl": source }).stages[0].wgsl.bindings.map(({ name }) => name)).toEqual(["a", "b"]);
});
