// What the preview puts in a shader's textures.

import type { Value } from "../project/project.ts";

export const PATTERN_SIZE = 256;
/** Of a volume, in each direction. */
export const VOLUME_SIZE = 32;

/** Each gives red, green, blue and alpha, from 0 to 1, for a place from 0 to 1. */
const PATTERNS = {
  checkerboard(u: number, v: number): number[] {
    const grey = (Math.floor(8 * u) + Math.floor(8 * v)) % 2 === 0 ? 1 : 80 / 255;
    return [grey, grey, grey, 1];
  },
  noise: (_u: number, _v: number, random: () => number): number[] => [random(), random(), random(), random()],
  gradient: (u: number, v: number): number[] => [u, v, 1 - u, 1],
};

export type Pattern = keyof typeof PATTERNS;

export const PATTERN_NAMES = Object.keys(PATTERNS) as Pattern[];

/** Most shaders from Shadertoy want noise. */
export function patternFor(texture: string, values: Readonly<Record<string, Value>>): Pattern {
  return (
    PATTERN_NAMES.find((name) => name === values[texture]) ?? (/^iChannel/.test(texture) ? "noise" : "checkerboard")
  );
}

/** Four bytes for each texel. It is the same in every browser, so that a link shows one picture. */
export function texelsOf(pattern: Pattern, [width, height, layers]: readonly number[]): Uint8Array<ArrayBuffer> {
  let state = 1;
  const random = (): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 24) / 255;
  };
  const texels = new Uint8Array(4 * width * height * layers);
  for (let i = 0; 4 * i < texels.length; i++) {
    const colour = PATTERNS[pattern]((i % width) / width, (Math.floor(i / width) % height) / height, random);
    for (let channel = 0; channel < 4; channel++) texels[4 * i + channel] = Math.round(255 * colour[channel]);
  }
  return texels;
}
