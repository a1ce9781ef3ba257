// Where a lowered variable comes from. Lowering splits and renames what the source declares, so each part points back.

import type { Declared, Register } from "./interface.ts";

export interface Semantic {
  /** In upper case, and without its number. */
  readonly name: string;
  readonly index: number;
}

/**
 * For `lights[2].shadow`, a texture that was split off an array of structs, `root` is the declaration of `lights`,
 * `fields` is `["shadow"]` and `elements` is `[2]`.
 */
export interface Origin {
  /** A global or a `cbuffer`, or a parameter or the result of the entry point. Only if the module keeps `declared`. */
  readonly root?: Declared | undefined;
  /** The names of the fields on the way from the root. */
  readonly fields?: readonly string[] | undefined;
  /** The indices on the way, in the arrays that were split into their elements. */
  readonly elements?: readonly number[] | undefined;
  /** Of an input or output that has a location: the semantic of that location, by which linked stages meet. */
  readonly semantic?: Semantic | undefined;
  /** Whether the source gave that location, which then stays. */
  readonly isLocationGiven?: boolean | undefined;
  /** Of a resource whose binding is only its register's number. It moves if a register of another kind has that too. */
  readonly register?: Register | undefined;
  /** Of a resource in a `ParameterBlock` that names no set: the block's number in the file. It gets a set of its own. */
  readonly parameterBlock?: number | undefined;
  /** Of a view of a descriptor heap that was not told where to be. The views of one heap get one binding. */
  readonly heap?: "resources" | "samplers" | "counters" | "handles" | undefined;
  /** The heap of Slang's handles has its bindings already, and takes the first free set from this one on. */
  readonly leastSet?: number | undefined;
}

/** Every origin is made here, so that all have one shape. */
export function changeOrigin(base: Origin | undefined, changes: Origin): Origin {
  const { root, fields, elements, semantic, isLocationGiven, register, parameterBlock, heap, leastSet } =
    base ?? changes;
  const copy = { root, fields, elements, semantic, isLocationGiven, register, parameterBlock, heap, leastSet };
  return Object.assign(copy, changes);
}

export function parseSemantic(text: string): Semantic {
  let end = text.length;
  while (end > 0 && text[end - 1] >= "0" && text[end - 1] <= "9") end--;
  return { name: text.slice(0, end).toUpperCase(), index: Number(text.slice(end)) };
}
