// What both APIs are given. Every value follows from a name, so that a test needs nothing but its shaders.

export const SIZE = 64;
export const TEXTURE_SIZE = 8;
export const LAYERS = { "2d": 1, cube: 6, "2d_array": 3, "3d": 4 };
export const DEPTH = 0.5;
export const BLOCK_FLOATS = 4096;

/**
 * Two triangles that overlap, face opposite ways, and pass through each other. No edge runs along the centres of
 * pixels, since each API gives those to the other side.
 */
const POSITIONS = [
  -1, -1, -0.8, 1, 1.53, -1, 0.6, 1, -1, 1.41, 0.1, 1, 1, 1, -0.7, 1, 1, -1.37, 0.7, 1, -1.29, 1, 0.3, 1,
];
export const VERTICES = 6;

/** Numbers from 0.125 to 1, which are exact in a byte and in a float. */
export function numbersFor(name, count) {
  let state = [...name].reduce((hash, letter) => Math.imul(hash, 31) + letter.charCodeAt(0), 7);
  return Array.from({ length: count }, () => {
    state = Math.imul(state, 1664525) + 1013904223;
    return (8 + ((state >>> 8) % 57)) / 64;
  });
}

/** Matrices are near the identity, so that the triangles stay in view. */
export function uniformFor(name, { scalar, columns, rows, given }) {
  if (given !== undefined) return given;
  const numbers = numbersFor(name, columns * rows);
  if (/resolution/i.test(name)) return numbers.map(() => SIZE);
  if (scalar !== "float") return numbers.map((number) => Math.floor(number * 3.9));
  return columns === 1 ? numbers : numbers.map((number, i) => number / 8 + (i % (rows + 1) === 0 ? 0.875 : -0.0625));
}

/** Four components for each vertex. */
export function attributeFor(name, column, scalar) {
  const numbers = /position$/i.test(name) ? POSITIONS : numbersFor(name + column, 4 * VERTICES);
  return scalar === "float" ? Float32Array.from(numbers) : Uint32Array.from(numbers, (number) => number * 3.9);
}

export function texelsFor(name, layers) {
  return Uint8Array.from(numbersFor(name, 4 * TEXTURE_SIZE ** 2 * layers), (number) => number * 255);
}

/** The rows in OpenGL's order, as text that is quick to pass to the test. */
export function encoded(pixels, isTopFirst = false) {
  const rows = Array.from({ length: SIZE }, (_, y) =>
    String.fromCharCode(...pixels.subarray(4 * SIZE * y, 4 * SIZE * (y + 1))),
  );
  return btoa((isTopFirst ? rows.reverse() : rows).join(""));
}
