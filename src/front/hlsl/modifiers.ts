// The words that may stand before a type.

import type { Primitive } from "../../core/tree/modes.ts";
import type { MatrixOrder } from "../../core/types/layout.ts";
import { Flag, Memory } from "../../core/types/qualifier.ts";

/** A word with no row's field is accepted, and is read by name or means nothing in SPIR-V. */
export interface Modifier {
  readonly flag?: Flag;
  readonly memory?: Memory;
  /** In the tree's terms, where a row of HLSL is a column. */
  readonly matrixOrder?: MatrixOrder;
  readonly inputPrimitive?: Primitive;
}

export const modifiers: Readonly<Record<string, Modifier>> = {
  static: {},
  extern: {},
  uniform: {},
  const: {},
  shared: {},
  groupshared: {},
  inline: {},
  export: {},
  public: {},
  internal: {},
  private: {},
  typename: {},
  vertices: {},
  indices: {},
  primitives: {},
  payload: {},
  reordercoherent: { memory: Memory.Coherent },
  in: {},
  out: {},
  inout: {},
  snorm: {},
  unorm: {},
  unsigned: {},
  volatile: { memory: Memory.Volatile },
  globallycoherent: { memory: Memory.Coherent },
  precise: { flag: Flag.Precise },
  linear: { flag: Flag.Smooth },
  centroid: { flag: Flag.Centroid },
  nointerpolation: { flag: Flag.Flat },
  noperspective: { flag: Flag.NoPerspective },
  sample: { flag: Flag.Sample },
  row_major: { matrixOrder: "column_major" },
  column_major: { matrixOrder: "row_major" },
  point: { inputPrimitive: "points" },
  line: { inputPrimitive: "lines" },
  triangle: { inputPrimitive: "triangles" },
  lineadj: { inputPrimitive: "lines_adjacency" },
  triangleadj: { inputPrimitive: "triangles_adjacency" },
};

export function isModifier(word: string): boolean {
  return Object.hasOwn(modifiers, word);
}
