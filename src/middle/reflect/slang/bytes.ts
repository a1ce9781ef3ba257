// Sizes and offsets in buffers, by the packings of Slang's layouts.

import type { NumericShape } from "../../../core/tree/interface.ts";
import { traits } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import type { Extent } from "../../../core/types/memory-layout.ts";
import { roundUp } from "../../../core/types/memory-layout.ts";
import type { TypeLayout } from "../model.ts";
import { byteSize } from "../model.ts";
import type { BytePacking } from "./rules.ts";

export function measureNumeric({ kind, basic, rows, columns, isRowMajor }: NumericShape, packing: BytePacking): Extent {
  const bytes = traits[basic].bits / 8;
  const [vectors, components] = kind === "matrix" && !isRowMajor ? [columns, rows] : [rows, columns];
  const alignment = packing.alignsVectors ? bytes * (components > 2 ? 4 : components) : bytes;
  const size = bytes * components;
  return kind === "matrix" ? repeat(size, alignment, vectors, packing) : { size, alignment, stride: 0 };
}

export function repeat(size: number, elementAlignment: number, count: number, packing: BytePacking): Extent {
  if (size === 0) return { size, alignment: 1, stride: 0 };
  const alignment = Math.max(elementAlignment, packing.aggregateAlignment);
  const stride = roundUp(size, alignment);
  return { size: packing.padsEnds ? stride * count : stride * (count - 1) + size, alignment, stride };
}

/** Places the fields of one struct or scope in turn. */
export class BytePlacer {
  alignment: number;
  private end = 0;

  constructor(private readonly packing: BytePacking) {
    this.alignment = packing.aggregateAlignment;
  }

  get size(): number {
    return this.packing.padsEnds ? roundUp(this.end, this.alignment) : this.end;
  }

  /** `given` is the offset that the source asks for, or `UNSET`. */
  place(type: TypeLayout, given: number): number {
    const offset = given === UNSET ? this.nextOffset(type) : given;
    this.end = Math.max(this.end, offset + byteSize(type));
    this.alignment = Math.max(this.alignment, type.alignment);
    return offset;
  }

  private nextOffset(type: TypeLayout): number {
    const { registerBytes } = this.packing;
    const offset = roundUp(this.end, type.alignment);
    if (registerBytes === undefined || (offset % registerBytes) + byteSize(type) <= registerBytes) return offset;
    return roundUp(offset, registerBytes);
  }
}
