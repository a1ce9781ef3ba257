// A texture for each type of sampler that WebGL 2 has.

import { PATTERN_SIZE, type Pattern, texelsOf, VOLUME_SIZE } from "./patterns.ts";

type Gl = WebGL2RenderingContext;

const SHAPES = {
  "2D": "TEXTURE_2D",
  CUBE: "TEXTURE_CUBE_MAP",
  "2D_ARRAY": "TEXTURE_2D_ARRAY",
  "3D": "TEXTURE_3D",
} as const;

/** By what stands around the shape in the type's name: its internal format, its format and the type of its bytes. */
const KINDS = [
  ["", "", "RGBA8", "RGBA", "UNSIGNED_BYTE"],
  ["INT_", "", "RGBA8I", "RGBA_INTEGER", "BYTE"],
  ["UNSIGNED_INT_", "", "RGBA8UI", "RGBA_INTEGER", "UNSIGNED_BYTE"],
  ["", "_SHADOW", "DEPTH_COMPONENT16", "DEPTH_COMPONENT", "UNSIGNED_SHORT"],
] as const;

/** `type` is that of the uniform. */
export function textureFor(gl: Gl, type: number, pattern: Pattern): { texture: WebGLTexture; target: number } {
  const all = Object.entries(SHAPES).flatMap(([shape, target]) =>
    KINDS.map((kind) => ({ shape, target: gl[target], kind })),
  );
  const isIt = ({ shape, kind: [before, after] }: (typeof all)[number]): boolean =>
    Reflect.get(gl, `${before}SAMPLER_${shape}${after}`) === type;
  const { shape, target, kind } = all.find(isIt) ?? all[0];
  const [prefix, shadow, ...names] = kind;
  const [internal, format, bytes] = names.map((name) => gl[name]);
  const [side, layers] = shape === "3D" ? [VOLUME_SIZE, VOLUME_SIZE] : [PATTERN_SIZE, 1];
  const colours = texelsOf(pattern, [side, side, layers]);
  const depths = (): Uint16Array => Uint16Array.from({ length: colours.length / 4 }, (_, i) => 257 * colours[4 * i]);
  const texels = shadow ? depths() : prefix === "INT_" ? new Int8Array(colours.buffer) : colours;

  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  const faces = shape === "CUBE" ? Array.from({ length: 6 }, (_, i) => gl.TEXTURE_CUBE_MAP_POSITIVE_X + i) : [target];
  if (shape === "3D" || shape === "2D_ARRAY")
    gl.texImage3D(target, 0, internal, side, side, layers, 0, format, bytes, texels);
  else for (const face of faces) gl.texImage2D(face, 0, internal, side, side, 0, format, bytes, texels);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER]) {
    gl.texParameteri(target, filter, prefix === "" ? gl.LINEAR : gl.NEAREST);
  }
  if (shadow) gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  return { texture, target };
}
