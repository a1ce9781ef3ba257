// The letters of a swizzle.

import type { Diagnostics } from "../source/diagnostics.ts";
import type { Position } from "../source/sources.ts";

const SWIZZLE_LETTERS = "xyzwrgbastpq";

/** After an error, the components before the bad one, or else the first. */
export function parseSwizzle(diagnostics: Diagnostics, position: Position, field: string, size: number): number[] {
  const first = SWIZZLE_LETTERS.indexOf(field[0]);
  if (field.length === 1 && first >= 0 && (first & 3) < size) return [first & 3];
  const components: number[] = [];
  const set = first >> 2;
  for (let i = 0; i < field.length; i++) {
    const letter = SWIZZLE_LETTERS.indexOf(field[i]);
    let fault: string | undefined;
    if (letter < 0 || letter % 4 >= size) fault = `there is no component '${field[i]}' among ${size}`;
    else if (letter >> 2 !== set) fault = "it mixes the sets 'xyzw', 'rgba' and 'stpq'";
    else if (i === 4) fault = "it has more than four components";
    if (fault !== undefined) {
      diagnostics.error(position, "bad-swizzle", `'${field}' is not a valid swizzle: ${fault}`);
      return i === 0 ? [0] : components;
    }
    components.push(letter % 4);
  }
  return components;
}
