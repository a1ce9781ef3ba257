// The SPIR-V types of matrices. See code/plain-matrices.ts for those that SPIR-V lacks.

import { isFloating, traits } from "../../../core/types/basic.ts";
import { isRowMajor, measure } from "../../../core/types/memory-layout.ts";
import { PACKINGS, type Packing } from "../../../core/types/packing.ts";
import type { Qualifier } from "../../../core/types/qualifier.ts";
import { Flag, hasFlag, TEMPORARY, withFlags } from "../../../core/types/qualifier.ts";
import { innermost } from "../../../core/types/queries.ts";
import type { Member, NumericType, Type } from "../../../core/types/type.ts";
import { matrixType, TypeKind } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import { Contents } from "../../../spirv/builder/types.ts";
import { Decoration } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { scalarTypeOf, shaped } from "./types.ts";

/** In a buffer, a SPIR-V matrix owns the padding after its last column, and an array of the columns does not. */
export function isPlainMatrix({ module }: Emitter, type: Type, flags = Flag.None): boolean {
  if (type.kind !== TypeKind.Matrix || module.quirks.keepsAllMatrices) return false;
  return type.size === 1 || type.columns === 1 || !isFloating(type.basic) || (flags & Flag.Unpadded) !== 0;
}

export function plainMatrixType(
  e: Emitter,
  type: NumericType,
  { layout }: Qualifier,
  packing: Packing | undefined,
): SpirvType {
  const { types } = e;
  const column = shaped(e, scalarTypeOf(e, type.basic), type.size);
  const isByRows = packing !== undefined && layout.matrixOrder === "row_major";
  // One row in memory is a vector, whose components are indexed as the columns would be.
  if (isByRows && type.size === 1 && type.columns > 1) return types.vector(column, type.columns);
  if (isByRows && type.size > 1) {
    const rows = plainMatrixType(e, matrixType(type.basic, type.size, type.columns), TEMPORARY, packing);
    rows.contents |= Contents.Transposed;
    return rows;
  }
  const result = types.distinctArray(column, e.constants.uint(type.columns), type.columns);
  result.isMatrix = true;
  if (!isPlainMatrix(e, type)) result.contents |= Contents.Unpadded;
  if (packing !== undefined)
    e.builder.annotations.decorate(result.id, Decoration.ArrayStride, measure(type, packing, false).stride);
  return result;
}

export function isTransposed({ isMatrix, contents }: SpirvType): boolean {
  return isMatrix && (contents & Contents.Transposed) !== 0;
}

/** Direct3D fills the rest of a matrix's last register with the next member, even from outside the matrix's struct. */
export function markUnpadded(
  members: readonly Member[],
  qualifiers: Qualifier[],
  offsets: number[],
  packing: Packing,
  outer: Qualifier,
): void {
  let starts: Set<number> | undefined;
  members.forEach(({ type }, i) => {
    if (type.kind < TypeKind.Matrix) return;
    const own = qualifiers[i];
    const isByRows = own.layout.matrixOrder === "row_major";
    const padding = matrixPadding(type, packing, isByRows);
    if (padding === 0) return;
    const end = offsets[i] + measure(type, packing, isByRows).size + (PACKINGS[packing].padsEnds ? 0 : padding);
    starts ??= new Set(offsets);
    let isFilled = false;
    for (let offset = end - padding; offset < end; offset++) isFilled ||= starts.has(offset);
    if (isFilled || (hasFlag(outer, Flag.Unpadded) && i === members.length - 1))
      qualifiers[i] = withFlags(own, own.flags | Flag.Unpadded);
  });
}

/** The bytes after the last column, if the type ends in a matrix that is stored by columns. */
function matrixPadding(type: Type, packing: Packing, isByRows: boolean): number {
  const one = innermost(type);
  const last = one.kind === TypeKind.Struct ? one.members.findLast(({ isHidden }) => !isHidden) : undefined;
  if (last !== undefined) return matrixPadding(last.type, packing, isRowMajor(last, isByRows));
  if (one.kind !== TypeKind.Matrix || isByRows) return 0;
  return measure(one, packing, false).stride - (one.size * traits[one.basic].bits) / 8;
}
