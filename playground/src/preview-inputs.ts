// What the preview feeds a fragment shader: its varyings, its uniforms and its textures.

import type { ReflectedVariable, Reflection } from "../../src/api/index.ts";
import { type Block, BYTES_SHOWN, bindingOf } from "./blocks.ts";

export type Values = Readonly<Record<"time" | "resolution" | "mouse", readonly number[]>>;

const TEXTURE_SIZE = 64;
const SQUARE = 8;

/** A triangle over the whole canvas. Each varying gets `(u, v, 0, 1)`, or as much of it as it has room for. */
export function vertexShaderFor({ entryPoints }: Reflection): string {
  const varyings = (entryPoints?.[0].parameters ?? []).flatMap((each) => varyingsOf(each, 0));
  const fields = varyings.map(
    ([location, size]) => `@location(${location}) at${location}: ${size > 1 ? `vec${size}f` : "f32"},`,
  );
  const values = varyings.map(([, size]) => `, vec4f(uv, 0, 1).${"xyzw".slice(0, size)}`);
  return `struct Out { @builtin(position) position: vec4f, ${fields.join(" ")} }
    @vertex fn main(@builtin(vertex_index) i: u32) -> Out {
      let uv = vec2f(f32(i & 1) * 2, f32(i & 2));
      return Out(vec4f(uv * 2 - 1, 0, 1)${values.join("")});
    }`;
}

function varyingsOf(variable: ReflectedVariable, base: number): [location: number, size: number][] {
  const binding = bindingOf(variable, "varyingInput");
  if (binding?.kind !== "varyingInput") return [];
  const { type } = variable;
  if (type.kind === "struct") return type.fields.flatMap((field) => varyingsOf(field, base + binding.index));
  return [[base + binding.index, type.kind === "vector" ? type.elementCount : 1]];
}

/** `time` may be spelt `iTime`, `uTime` or `u_time`, and so may the others. All else is zero. */
export function uniformsFor(block: Block | undefined, values: Values): Float32Array<ArrayBuffer> {
  const floats = new Float32Array(BYTES_SHOWN / 4 + 4);
  for (const { path, offset, size, scalarType } of block?.runs ?? []) {
    const known = Object.entries(values).find(([name]) => new RegExp(`(^|\\.)([iu]_?)?${name}$`, "i").test(path));
    if (known && scalarType === "float32") floats.set(known[1].slice(0, size / 4), offset / 4);
  }
  return floats;
}

export function checkerboard(device: GPUDevice): GPUTextureView {
  const size = [TEXTURE_SIZE, TEXTURE_SIZE];
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size, usage, format: "rgba8unorm" });
  const isLight = (i: number): boolean => (Math.floor(i / SQUARE) + Math.floor(i / SQUARE / TEXTURE_SIZE)) % 2 === 0;
  const texels = Uint32Array.from({ length: TEXTURE_SIZE ** 2 }, (_, i) => (isLight(i) ? 0xffffffff : 0xff505050));
  device.queue.writeTexture({ texture }, texels, { bytesPerRow: TEXTURE_SIZE * 4 }, size);
  return texture.createView();
}
