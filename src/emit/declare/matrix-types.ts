// The SPIR-V types of matrices. See code/plain-matrices.ts for those that SPIR-V lacks.

import type { SpirvType } from "../../spirv/builder/types.ts";
import { Contents } from "../../spirv/builder/types.ts";
import { Decoration } from "../../spirv/generated/enums.ts";
import { isFloating } from "../../types/basic.ts";
import type { Packing } from "../../types/layout.ts";
import { measure } from "../../types/memory-layout.ts";
import type { Qualifier } from "../../types/qualifier.ts";
import { Flag, TEMPORARY } from "../../types/qualifier.ts";
import type { NumericType, Type } from "../../types/type.ts";
import { matrixType, TypeKind } from "../../types/type.ts";
import { shaped } from "../code/composites.ts";
import type { Emitter } from "../emitter.ts";
import { scalarTypeOf } from "./types.ts";

/** In a buffer, a SPIR-V matrix owns the padding after its last column, and an array of the columns does not. */
export function isPlainMatrix({ module }: Emitter, type: Type, flags = Flag.None): boolean {
  if (type.kind !== TypeKind.Matrix || module.mimicsGlslang) return false;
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
