// Draws a scene's fragment shader with WebGL 2.

import type { Value } from "../project/project.ts";
import type { Block, Run } from "../worker/blocks.ts";
import type { Pass, Resource } from "../worker/scene.ts";
import { bytesOf, type Moment, numbersFor } from "./inputs.ts";
import { patternFor } from "./patterns.ts";
import type { Drawing, Opener } from "./renderer.ts";
import { textureFor } from "./webgl-textures.ts";

type Gl = WebGL2RenderingContext;
type Filler = (moment: Moment) => void;

export const openWebGl: Opener = async (canvas, onLost) => {
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false });
  if (gl === null) return undefined;
  for (const name of gl.getSupportedExtensions() ?? []) if (!name.includes("debug")) gl.getExtension(name);
  const loser = gl.getExtension("WEBGL_lose_context");
  canvas.addEventListener("webglcontextlost", onLost);
  return {
    api: "WebGL 2",
    load: async ({ passes }, values) => drawingOf(gl, passes[0], values),
    close: () => loser?.loseContext(),
  };
};

function drawingOf(gl: Gl, pass: Pass, values: Readonly<Record<string, Value>>): Drawing {
  const program = link(gl, "vertexCode" in pass ? pass.vertexCode : "", pass.code);
  const use = gl.useProgram.bind(gl);
  use(program);
  const buffers: WebGLBuffer[] = [];
  const textures: WebGLTexture[] = [];
  const fillers: Filler[] = [];
  /** `name` is WebGL's, with a subscript if it is an element. */
  const resourceOf = (name: string | null): Resource | undefined =>
    pass.resources.find(({ variable }) => variable === name?.replace(/[[.].*/, ""));

  for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS); index++) {
    const block = resourceOf(gl.getActiveUniformBlockName(program, index))?.block;
    const size: number = gl.getActiveUniformBlockParameter(program, index, gl.UNIFORM_BLOCK_DATA_SIZE);
    const buffer = gl.createBuffer();
    buffers.push(buffer);
    gl.uniformBlockBinding(program, index, index);
    gl.bindBuffer(gl.UNIFORM_BUFFER, buffer);
    gl.bufferData(gl.UNIFORM_BUFFER, Math.max(size, 16 + (block?.size ?? 0)), gl.DYNAMIC_DRAW);
    fillers.push((moment) => {
      gl.bindBufferBase(gl.UNIFORM_BUFFER, index, buffer);
      if (block) gl.bufferSubData(gl.UNIFORM_BUFFER, 0, bytesOf(block, moment));
    });
  }

  for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
    const { name = "", type = 0, size = 0 } = gl.getActiveUniform(program, index) ?? {};
    const [location, resource] = [gl.getUniformLocation(program, name), resourceOf(name)];
    if (resource?.isTexture) {
      const { texture, target } = textureFor(gl, type, patternFor(resource.name, values));
      const unit = textures.push(texture) - 1;
      gl.uniform1iv(location, Array(size).fill(unit));
      fillers.push(() => {
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(target, texture);
      });
    } else if (location !== null) setIdentity(gl, location, type);
  }
  const loose = pass.resources.find(({ name }) => name === "gl_DefaultUniformBlock")?.block;
  fillers.push(...(loose?.runs ?? []).flatMap((run) => (loose && looseFiller(gl, program, loose, run)) ?? []));

  return {
    draw(moment) {
      use(program);
      for (const fill of fillers) fill(moment);
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      return finished(gl);
    },
    read: async () => [],
    dispose() {
      gl.deleteProgram(program);
      for (const buffer of buffers) gl.deleteBuffer(buffer);
      for (const texture of textures) gl.deleteTexture(texture);
    },
  };
}

function link(gl: Gl, vertexCode: string, fragmentCode: string): WebGLProgram {
  const program = gl.createProgram();
  const logs = [vertexCode, fragmentCode].map((code, i) => {
    const shader = gl.createShader(i === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER) as WebGLShader;
    gl.shaderSource(shader, code);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    const log = gl.getShaderInfoLog(shader);
    gl.deleteShader(shader);
    return log;
  });
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program;
  const message = [...logs, gl.getProgramInfoLog(program)].join("");
  gl.deleteProgram(program);
  throw new Error(message);
}

/** WebGL's own source keeps its uniforms out of blocks. */
function looseFiller(gl: Gl, program: WebGLProgram, block: Block, run: Run): Filler | undefined {
  const location = gl.getUniformLocation(program, run.path);
  if (location === null || run.isInMatrix) return undefined;
  const kind = run.scalarType === "float32" ? "f" : run.scalarType === "int32" ? "i" : "ui";
  const method = `uniform${run.initial.length as 1 | 2 | 3 | 4}${kind}v` as const;
  return (moment) => gl[method](location, numbersFor(block, run, moment));
}

function setIdentity(gl: Gl, location: WebGLUniformLocation, type: number): void {
  const side = ([2, 3, 4] as const).find((each) => type === gl[`FLOAT_MAT${each}`]);
  if (side === undefined) return;
  const identity = Array.from({ length: side * side }, (_, i) => (i % (side + 1) === 0 ? 1 : 0));
  gl[`uniformMatrix${side}fv`](location, false, identity);
}

async function finished(gl: Gl): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  gl.flush();
  while (fence !== null && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) {
    await new Promise((resume) => setTimeout(resume, 2));
  }
  gl.deleteSync(fence);
}
