// Sizes, alignments and offsets in buffers: OpenGL 4.6, 7.6.2.2, and scalar block layout.

import { traits } from "./basic.ts";
import { type Packing, UNSET } from "./layout.ts";
import type { ReferenceType } from "./type.ts";
import { type Member, type Type, TypeKind } from "./type.ts";

/** In bytes. */
export interface Extent {
  readonly alignment: number;
  readonly size: number;
  /** From one element of an array, or one vector of a matrix, to the next; otherwise 0. */
  readonly stride: number;
}

const VEC4_ALIGNMENT = 16;

/** The infinite size of an array without a length stays infinite. */
export function roundUp(value: number, multiple: number): number {
  // Dividing would make V8 keep every offset as a float.
  const excess = value % multiple;
  return excess > 0 ? value - excess + multiple : value;
}

/** A member's own matrix order overrides that of what holds it. */
export function isRowMajor({ qualifier }: Member, inherited: boolean): boolean {
  const order = qualifier.layout.matrixOrder;
  return order === undefined ? inherited : order === "row_major";
}

/** An array sized at run time counts as one element. */
export function measure(type: Type, packing: Packing, rowMajor: boolean): Extent {
  switch (type.kind) {
    case TypeKind.Array:
      return repeated(measure(type.element, packing, rowMajor), type.length.count || 1, packing);
    case TypeKind.Matrix: {
      const vectors = rowMajor ? type.size : type.columns;
      const vector = measureVector(type, rowMajor ? type.columns : type.size, packing);
      // Direct3D takes a matrix of one vector for that vector.
      return packing === "direct3d" && vectors === 1
        ? { ...vector, stride: vector.alignment }
        : repeated(vector, vectors, packing);
    }
    case TypeKind.Struct:
      return measureStruct(type.members, packing, rowMajor);
    default:
      return measureVector(type, type.size || 1, packing);
  }
}

/** Whether vectors are aligned as their scalars, and nothing is padded at its end. */
function isTight(packing: Packing): boolean {
  return packing === "scalar" || packing === "direct3d";
}

function leastAggregateAlignment(packing: Packing): number {
  return packing === "std140" || packing === "direct3d" ? VEC4_ALIGNMENT : 1;
}

/** In Direct3D, what does not fit in the rest of a register starts the next. */
function nextOffset(end: number, { alignment, size }: Extent, packing: Packing): number {
  const offset = roundUp(end, alignment);
  const straddles = packing === "direct3d" && (offset % VEC4_ALIGNMENT) + size > VEC4_ALIGNMENT;
  return straddles ? roundUp(offset, VEC4_ALIGNMENT) : offset;
}

function measureVector(type: Type, components: number, packing: Packing): Extent {
  const bytes = traits[type.basic].bits / 8 || 4;
  const alignment = isTight(packing) ? bytes : bytes * (components > 2 ? 4 : components);
  return { alignment, size: bytes * components, stride: 0 };
}

function repeated(element: Extent, count: number, packing: Packing): Extent {
  const alignment = Math.max(element.alignment, leastAggregateAlignment(packing));
  const stride = roundUp(element.size, alignment);
  return { alignment, size: isTight(packing) ? stride * (count - 1) + element.size : stride * count, stride };
}

function measureStruct(members: readonly Member[], packing: Packing, rowMajor: boolean): Extent {
  let alignment = leastAggregateAlignment(packing);
  let size = 0;
  for (const member of members) {
    const extent = measure(member.type, packing, isRowMajor(member, rowMajor));
    alignment = Math.max(alignment, extent.alignment);
    size = nextOffset(Math.max(size, member.qualifier.layout.offset), extent, packing) + extent.size;
  }
  return { alignment, size: isTight(packing) ? size : roundUp(size, alignment), stride: 0 };
}

/** Where each member starts: at the offset that it was given, or else at the first that suits it. */
export function memberOffsets(members: readonly Member[], packing: Packing, rowMajor: boolean): number[] {
  let end = 0;
  return members.map((member) => {
    const extent = measure(member.type, packing, isRowMajor(member, rowMajor));
    const given = member.qualifier.layout.offset;
    const offset = given === UNSET ? nextOffset(end, extent, packing) : given;
    end = offset + extent.size;
    return offset;
  });
}

const DEFAULT_REFERENCE_ALIGNMENT = 16;

/** What the address in a reference is promised to be a multiple of. */
export function referenceAlignment({ qualifier: { layout } }: ReferenceType): number {
  return layout.referenceAlign === UNSET ? DEFAULT_REFERENCE_ALIGNMENT : layout.referenceAlign;
}

/** How far adding 1 moves a reference. */
export function referenceStride(type: ReferenceType): number {
  const { members } = type.referent;
  const { packing = "std430" } = type.qualifier.layout;
  const ends = memberOffsets(members, packing, false).map(
    (offset, i) => offset + measure(members[i].type, packing, isRowMajor(members[i], false)).size,
  );
  return roundUp(Math.max(...ends), referenceAlignment(type));
}
