// Draws tiles.wgsl in a page, with either API. Both give the bytes of the picture from its top row down.

const SIZE = 64;
const STRIPES = 7;
/** The second triangle faces away. */
const CORNERS = new Float32Array([-0.9, -0.8, 0.85, -0.7, -0.75, 0.9, 0.95, 0.85, 0.9, -0.6, -0.6, 0.95]);
// biome-ignore format: a row for each member
const SCENE = new Float32Array([
  0.95, 0.1, 0.2, 0.15, -0.1, 0.9, 0.1, 0.1, 0, 0, 1, 0, 0.02, -0.03, 0.2, 1,
  0.9, 0.7, 0.5, 0.8,
  0.3, 0, 0, 0, 0.6, 0, 0, 0,
  0.8, 0.3, -0.2, 0.9,
]);
const TEXELS = Uint8Array.from({ length: 8 * 8 * 4 }, (_, i) => (i * 97 + (i >> 5) * 41) % 256);

export async function inWebGpu(code) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  device.pushErrorScope("validation");
  const bufferOf = (data, usage) => {
    const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  };
  const format = "rgba8unorm";
  const { TEXTURE_BINDING, COPY_DST, RENDER_ATTACHMENT, COPY_SRC } = GPUTextureUsage;
  const picture = device.createTexture({ size: [8, 8], format, usage: TEXTURE_BINDING | COPY_DST });
  device.queue.writeTexture({ texture: picture }, TEXELS, { bytesPerRow: 32 }, [8, 8]);
  const target = device.createTexture({ size: [SIZE, SIZE], format, usage: RENDER_ATTACHMENT | COPY_SRC });
  const module = device.createShaderModule({ code });
  const pipeline = device.createRenderPipeline({
    layout: "auto",
    vertex: {
      module,
      buffers: [{ arrayStride: 8, attributes: [{ shaderLocation: 0, offset: 0, format: "float32x2" }] }],
    },
    fragment: { module, targets: [{ format }], constants: { stripes: STRIPES } },
  });
  const resources = [
    { buffer: bufferOf(SCENE, GPUBufferUsage.UNIFORM) },
    picture.createView(),
    device.createSampler({ magFilter: "linear", minFilter: "linear" }),
  ];
  const entries = resources.map((resource, binding) => ({ binding, resource }));

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: target.createView(), loadOp: "clear", storeOp: "store" }],
  });
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.setVertexBuffer(0, bufferOf(CORNERS, GPUBufferUsage.VERTEX));
  pass.draw(6);
  pass.end();
  const result = bufferOf(new Uint8Array(SIZE * SIZE * 4), GPUBufferUsage.MAP_READ);
  encoder.copyTextureToBuffer({ texture: target }, { buffer: result, bytesPerRow: SIZE * 4 }, [SIZE, SIZE]);
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  await result.mapAsync(GPUMapMode.READ);
  return [...new Uint8Array(result.getMappedRange())];
}

/** It binds by what the translation says of itself, as a host would. */
export function inWebGl(stages) {
  const gl = new OffscreenCanvas(SIZE, SIZE).getContext("webgl2", { antialias: false, premultipliedAlpha: false });
  const program = gl.createProgram();
  stages.forEach(({ code, constants }, i) => {
    const shader = gl.createShader([gl.VERTEX_SHADER, gl.FRAGMENT_SHADER][i]);
    gl.shaderSource(
      shader,
      code.replace("\n", `\n${constants.map(({ macro }) => `#define ${macro} ${STRIPES}\n`).join("")}`),
    );
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);

  for (const { name, variable, kind, slot } of stages.flatMap(({ bindings }) => bindings)) {
    if (name === "gl_TargetSize") {
      gl.uniform2f(gl.getUniformLocation(program, variable), SIZE, SIZE);
    } else if (kind === "uniform") {
      gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, variable), slot);
      gl.bindBufferBase(gl.UNIFORM_BUFFER, slot, gl.createBuffer());
      gl.bufferData(gl.UNIFORM_BUFFER, SCENE, gl.STATIC_DRAW);
    } else {
      gl.uniform1i(gl.getUniformLocation(program, variable), slot);
      gl.activeTexture(gl.TEXTURE0 + slot);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA8, 8, 8, 0, gl.RGBA, gl.UNSIGNED_BYTE, TEXELS);
      gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
      for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
        gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
    }
  }
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, CORNERS, gl.STATIC_DRAW);
  gl.enableVertexAttribArray(stages[0].inputs[0].location);
  gl.vertexAttribPointer(stages[0].inputs[0].location, 2, gl.FLOAT, false, 0, 0);
  gl.drawArrays(gl.TRIANGLES, 0, 6);

  const bytes = new Uint8Array(SIZE * SIZE * 4);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  return Array.from({ length: SIZE }, (_, y) => [
    ...bytes.subarray((SIZE - 1 - y) * SIZE * 4, (SIZE - y) * SIZE * 4),
  ]).flat();
}
