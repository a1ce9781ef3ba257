// Draws the scene with WebGL 2 and the shaders as they are.

import * as scene from "./scene.mjs";

const { SIZE, TEXTURE_SIZE, LAYERS } = scene;
const gl = new OffscreenCanvas(SIZE, SIZE).getContext("webgl2", { antialias: false, premultipliedAlpha: false });
const TARGETS = {
  "2d": gl.TEXTURE_2D,
  cube: gl.TEXTURE_CUBE_MAP,
  "2d_array": gl.TEXTURE_2D_ARRAY,
  "3d": gl.TEXTURE_3D,
};

function link(sources) {
  const program = gl.createProgram();
  const logs = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((kind, i) => {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, sources[i]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return gl.getShaderInfoLog(shader);
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(logs.join("") + gl.getProgramInfoLog(program));
  return program;
}

function setUniform(program, { name, ...shape }) {
  const { scalar, columns, rows } = shape;
  const [location, values] = [gl.getUniformLocation(program, name), scene.uniformFor(name, shape)];
  if (columns > 1) gl[`uniformMatrix${columns}${columns === rows ? "" : `x${rows}`}fv`](location, false, values);
  else gl[`uniform${rows}${{ float: "f", int: "i", uint: "ui" }[scalar]}v`](location, values);
}

function setBlock(program, name, unit) {
  const index = gl.getUniformBlockIndex(program, name);
  if (index === gl.INVALID_INDEX) return;
  gl.uniformBlockBinding(program, index, unit);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, unit, gl.createBuffer());
  gl.bufferData(gl.UNIFORM_BUFFER, Float32Array.from(scene.numbersFor(name, scene.BLOCK_FLOATS)), gl.STATIC_DRAW);
}

function setTexture(program, { name, shape, texel }, unit) {
  const [target, layers] = [TARGETS[shape], LAYERS[shape]];
  gl.uniform1i(gl.getUniformLocation(program, name), unit);
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(target, gl.createTexture());
  const bytes = scene.texelsFor(name, layers);
  const [internal, format, type, data] = {
    f32: [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bytes],
    u32: [gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE, bytes],
    i32: [gl.RGBA8I, gl.RGBA_INTEGER, gl.BYTE, new Int8Array(bytes.buffer)],
    depth: [gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT, gl.FLOAT, new Float32Array(bytes.length).fill(scene.DEPTH)],
  }[texel];
  if (shape === "2d_array" || shape === "3d") {
    gl.texImage3D(target, 0, internal, TEXTURE_SIZE, TEXTURE_SIZE, layers, 0, format, type, data);
  } else {
    for (let layer = 0; layer < layers; layer++) {
      const face = shape === "cube" ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + layer : target;
      gl.texImage2D(
        face,
        0,
        internal,
        TEXTURE_SIZE,
        TEXTURE_SIZE,
        0,
        format,
        type,
        data,
        (layer * data.length) / layers,
      );
    }
  }
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
    gl.texParameteri(target, filter, texel === "f32" ? gl.LINEAR : gl.NEAREST);
  }
  if (texel === "depth") gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
}

function setAttribute(program, { name, scalar, column }) {
  const first = gl.getAttribLocation(program, name);
  if (first < 0) return;
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, scene.attributeFor(name, column, scalar), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(first + column);
  if (scalar === "float") gl.vertexAttribPointer(first + column, 4, gl.FLOAT, false, 0, 0);
  else gl.vertexAttribIPointer(first + column, 4, scalar === "int" ? gl.INT : gl.UNSIGNED_INT, 0, 0);
}

/** Gives the pixels. */
export function draw({ sources, uniforms, blocks, textures, attributes, isMirrored }) {
  const program = link(sources);
  gl.useProgram(program);
  gl.bindVertexArray(gl.createVertexArray());
  for (const uniform of uniforms) setUniform(program, uniform);
  for (const [unit, name] of blocks.entries()) setBlock(program, name, unit);
  for (const [unit, texture] of textures.entries()) setTexture(program, texture, unit);
  for (const attribute of attributes) setAttribute(program, attribute);
  gl.frontFace(isMirrored ? gl.CW : gl.CCW);
  gl.enable(gl.DEPTH_TEST);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  gl.drawArrays(gl.TRIANGLES, 0, scene.VERTICES);
  const pixels = new Uint8Array(4 * SIZE * SIZE);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const error = gl.getError();
  if (error !== gl.NO_ERROR) throw new Error(`WebGL's error 0x${error.toString(16)}`);
  return scene.encoded(pixels, isMirrored);
}
