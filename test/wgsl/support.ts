// What the tests of WGSL share: translating a tiny shader, and having Dawn judge it or run it.

import { expect, test } from "vitest";
import { type CompileOptions, compile } from "../../src/api/index.ts";
import { type Wgsl, wgsl } from "../../src/api/webgpu/wgsl.ts";
import { complaintAbout, openDawn } from "./dawn.mjs";

/** A GLSL source without `#version` is read as 450, and its first line is still line 1. */
export function translated(source: string, options: CompileOptions = {}) {
  const isBare = options.language !== "hlsl" && options.language !== "slang" && !source.includes("#version");
  return compile(isBare ? `#version 450\n#line 1\n${source}` : source, {
    stage: "fragment",
    output: wgsl(),
    ...options,
  });
}

/** Throws if the shader has an error. */
export function wgslOf(source: string, options?: CompileOptions): Wgsl {
  const { wgsl, diagnostics } = translated(source, options);
  if (wgsl === undefined) throw new Error(diagnostics.map(({ line, message }) => `${line}: ${message}`).join("\n"));
  return wgsl;
}

/** The code, which Dawn has accepted if it is there to ask. */
export async function codeOf(source: string, options?: CompileOptions) {
  const { code } = wgslOf(source, options);
  const { device } = await openDawn("null");
  if (device !== undefined || process.env.SHADEWRIGHT_REQUIRE_TOOLS) expect(await complaintAbout(code), code).toBe("");
  return code;
}

/** A test that needs Dawn: "null" to validate, "vulkan" to run. It skips without, unless SHADEWRIGHT_REQUIRE_TOOLS is set. */
export function testOnDawn(backend: "null" | "vulkan", name: string, body: (device) => Promise<void>) {
  test(name, async ({ skip }) => {
    const { device, reason } = await openDawn(backend);
    if (device === undefined) process.env.SHADEWRIGHT_REQUIRE_TOOLS ? expect.fail(reason) : skip(reason);
    await body(device);
  });
}

/** Runs one workgroup, so many `times`. Gives copies of the buffers, whose places in the list are their bindings in group 0. */
export async function runWgsl({ code, entryPoint, bindings }: Wgsl, buffers, constants = {}, times = 1) {
  const { device } = await openDawn("vulkan");
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  device.pushErrorScope("validation");
  const module = device.createShaderModule({ code });
  const pipeline = device.createComputePipeline({ layout: "auto", compute: { module, entryPoint, constants } });
  const bound = bindings.map(({ binding }) => {
    const data = buffers[binding];
    const buffer = device.createBuffer({ size: data.byteLength, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
    device.queue.writeBuffer(buffer, 0, data);
    return { binding, buffer, copy: device.createBuffer({ size: data.byteLength, usage: MAP_READ | COPY_DST }) };
  });
  const entries = bound.map(({ binding, buffer }) => ({ binding, resource: { buffer } }));

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  if (entries.length > 0)
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  for (let i = 0; i < times; i++) pass.dispatchWorkgroups(1);
  pass.end();
  for (const { buffer, copy } of bound) encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error !== null) throw new Error(error.message);

  const results = buffers.slice();
  for (const { binding, buffer, copy } of bound) {
    await copy.mapAsync(GPUMapMode.READ);
    results[binding] = new buffers[binding].constructor(copy.getMappedRange().slice(0));
    buffer.destroy();
    copy.destroy();
  }
  return results;
}
