// Draws the scene with WebGPU and the translated shaders.

import * as scene from "./scene.mjs";

const { SIZE, TEXTURE_SIZE, LAYERS } = scene;
const adapter = await navigator.gpu.requestAdapter();
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });
const { TEXTURE_BINDING, RENDER_ATTACHMENT, COPY_SRC, COPY_DST } = GPUTextureUsage;

function bufferOf(data, usage) {
  const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

function looseUniforms(uniforms) {
  const { buffer } = new Float32Array(16384);
  const views = { float: new Float32Array(buffer), int: new Int32Array(buffer), uint: new Uint32Array(buffer) };
  for (const { name, offset, ...shape } of uniforms) {
    for (const [i, value] of scene.uniformFor(name, shape).entries()) {
      views[shape.scalar][offset / 4 + 4 * Math.floor(i / shape.rows) + (i % shape.rows)] = value;
    }
  }
  return buffer;
}

function depthAttachment(view, depthClearValue) {
  return { view, depthClearValue, depthLoadOp: "clear", depthStoreOp: "store" };
}

function textureOf({ name, shape, texel }, encoder) {
  const size = [TEXTURE_SIZE, TEXTURE_SIZE, LAYERS[shape]];
  const format = { f32: "rgba8unorm", u32: "rgba8uint", i32: "rgba8sint", depth: "depth32float" }[texel];
  const usage = TEXTURE_BINDING | (texel === "depth" ? RENDER_ATTACHMENT : COPY_DST);
  const texture = device.createTexture({ size, format, usage, dimension: shape === "3d" ? "3d" : "2d" });
  if (texel === "depth") {
    for (let baseArrayLayer = 0; baseArrayLayer < LAYERS[shape]; baseArrayLayer++) {
      const view = texture.createView({ dimension: "2d", baseArrayLayer });
      encoder
        .beginRenderPass({ colorAttachments: [], depthStencilAttachment: depthAttachment(view, scene.DEPTH) })
        .end();
    }
  } else {
    const layout = { bytesPerRow: 4 * TEXTURE_SIZE, rowsPerImage: TEXTURE_SIZE };
    device.queue.writeTexture({ texture }, scene.texelsFor(name, LAYERS[shape]), layout, size);
  }
  return texture.createView({ dimension: shape.replace("_", "-") });
}

function samplerOf({ texel }) {
  const filter = texel === "f32" ? "linear" : "nearest";
  const wrapping = { addressModeU: "repeat", addressModeV: "repeat", addressModeW: "repeat" };
  const compare = texel === "depth" ? "less-equal" : undefined;
  return device.createSampler({ ...wrapping, minFilter: filter, magFilter: filter, compare });
}

function entriesOf({ bindings, uniforms, blocks, textures }, encoder) {
  const resourceOf = ({ name, kind, isTargetSize }) => {
    const texture = textures.find((each) => each.name === name);
    if (texture !== undefined) return kind === "sampler" ? samplerOf(texture) : textureOf(texture, encoder);
    const numbers = isTargetSize ? [SIZE, SIZE] : blocks.includes(name) && scene.numbersFor(name, scene.BLOCK_FLOATS);
    return { buffer: bufferOf(numbers ? Float32Array.from(numbers) : looseUniforms(uniforms), GPUBufferUsage.UNIFORM) };
  };
  return bindings.map((each) => ({ binding: each.binding, resource: resourceOf(each) }));
}

function pipelineOf({ stages: [vertex, fragment], attributes: columns, flipY }, layout) {
  const stage = ({ code, entryPoint }) => ({ module: device.createShaderModule({ code }), entryPoint });
  const format = (scalar) => `${scalar === "int" ? "sint" : scalar}32x4`;
  const attributes = columns.map(({ location, scalar }, i) => ({
    shaderLocation: location,
    offset: 16 * i,
    format: format(scalar),
  }));
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    vertex: { ...stage(vertex), buffers: [{ arrayStride: 16 * columns.length, attributes }] },
    fragment: { ...stage(fragment), targets: [{ format: "rgba8unorm" }] },
    // Flipping Y puts the rows in OpenGL's order, and turns each triangle over.
    primitive: { frontFace: flipY ? "cw" : "ccw" },
    depthStencil: { format: "depth24plus", depthWriteEnabled: true, depthCompare: "less" },
  });
}

function interleaved(columns) {
  const words = new Uint32Array(4 * scene.VERTICES * Math.max(columns.length, 1));
  for (const [i, { name, column, scalar }] of columns.entries()) {
    const own = new Uint32Array(scene.attributeFor(name, column, scalar).buffer);
    for (let v = 0; v < scene.VERTICES; v++) words.set(own.subarray(4 * v, 4 * v + 4), 4 * (v * columns.length + i));
  }
  return words;
}

/** Gives the pixels. */
export async function draw(program) {
  device.pushErrorScope("validation");
  const encoder = device.createCommandEncoder();
  const entries = entriesOf(program, encoder);
  const layout = device.createBindGroupLayout(program.layout);
  const [color, depth] = ["rgba8unorm", "depth24plus"].map((format) =>
    device.createTexture({ size: [SIZE, SIZE], format, usage: RENDER_ATTACHMENT | COPY_SRC }),
  );
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: color.createView(), loadOp: "clear", storeOp: "store" }],
    depthStencilAttachment: depthAttachment(depth.createView(), 1),
  });
  pass.setPipeline(pipelineOf(program, layout));
  pass.setBindGroup(0, device.createBindGroup({ layout, entries }));
  pass.setVertexBuffer(0, bufferOf(interleaved(program.attributes), GPUBufferUsage.VERTEX));
  pass.draw(scene.VERTICES);
  pass.end();
  const buffer = bufferOf(new Uint8Array(4 * SIZE * SIZE), GPUBufferUsage.MAP_READ);
  encoder.copyTextureToBuffer({ texture: color }, { buffer, bytesPerRow: 4 * SIZE }, [SIZE, SIZE]);
  device.queue.submit([encoder.finish()]);
  const error = await device.popErrorScope();
  if (error !== null) throw new Error(error.message);
  await buffer.mapAsync(GPUMapMode.READ);
  return scene.encoded(new Uint8Array(buffer.getMappedRange()), !program.flipY);
}
