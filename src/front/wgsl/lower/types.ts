// WGSL's types and constants in the shared tree. A struct keeps WGSL's own offsets, size and alignment.

import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { constantNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { ImageFormatName } from "../../../core/types/image-format.ts";
import { extent } from "../../../core/types/packing.ts";
import { Precision, TEMPORARY, withLayout } from "../../../core/types/qualifier.ts";
import { Dimension, SamplerFlag, SamplerForm, type SamplerType, samplerType } from "../../../core/types/sampler.ts";
import * as tree from "../../../core/types/type.ts";
import { changeType } from "../../../core/types/type.ts";
import { concreteType } from "../model/conversions.ts";
import { COMPARISON_SAMPLER } from "../model/handles.ts";
import { Kind, type Texture, type Type } from "../model/types.ts";
import type { Value } from "../model/values.ts";
import type { Lowering } from "./lowering.ts";
import { lowerCount } from "./overrides.ts";

/** Indexed by `Scalar`. An abstract number that nothing has converted gets its usual type. */
export const BASICS = [
  Basic.Void,
  Basic.Bool,
  Basic.Int,
  Basic.Int,
  Basic.Uint,
  Basic.Float,
  Basic.Float,
  Basic.Float16,
];

export function lowerType(l: Lowering, type: Type): tree.Type {
  switch (type.kind) {
    case Kind.Scalar:
    case Kind.Vector:
      return tree.scalarOrVectorType(BASICS[type.scalar], type.count);
    case Kind.Matrix:
      return tree.matrixType(BASICS[type.scalar], type.count, type.element.count);
    case Kind.Atomic:
      return lowerType(l, type.element);
    case Kind.Array:
      return tree.arrayType(lowerType(l, type.element), lengthOf(l, type, 1));
    case Kind.Buffer:
      return tree.arrayType(tree.UINT, lengthOf(l, type, 4));
    case Kind.Struct:
      return lowerStruct(l, concreteType(type));
    case Kind.Texture:
      return textureType(type, type.texture?.form === "storage" ? SamplerForm.Image : SamplerForm.Texture);
    case Kind.Sampler: {
      const flags = type === COMPARISON_SAMPLER ? SamplerFlag.Shadow : SamplerFlag.None;
      return samplerType(SamplerForm.Sampler, Basic.Void, Dimension.None, flags);
    }
    default:
      return tree.VOID;
  }
}

/** The count in units of `unit`, rounded up. */
function lengthOf(l: Lowering, { count, overrideCount }: Type, unit: number): tree.ArrayLength {
  return overrideCount === undefined ? tree.arrayLength(Math.ceil(count / unit)) : lowerCount(l, overrideCount, unit);
}

function lowerStruct(l: Lowering, type: Type): tree.Type {
  let lowered = l.types.get(type);
  if (lowered === undefined) {
    // The names of the predeclared ones start with two underscores, which the languages that are written reserve.
    const struct = tree.structType(type.name.replace(/^__/, ""), lowerMembers(l, type), Basic.Struct);
    lowered = changeType(struct, { extent: extent(type.alignment, type.size) });
    l.types.set(type, lowered);
  }
  return lowered;
}

export function lowerMembers(l: Lowering, { members }: Type): tree.Member[] {
  return members.map(({ name, type, offset, position }) =>
    tree.member(name, lowerType(l, type), withLayout(TEMPORARY, { offset }), Precision.None, position),
  );
}

const DIMENSIONS = { "1d": Dimension.D1, "2d": Dimension.D2, "3d": Dimension.D3, cube: Dimension.Cube };

export function textureType(type: Type, form: SamplerForm): SamplerType {
  const texture = type.texture as Texture;
  const flags =
    (texture.isArrayed ? SamplerFlag.Arrayed : 0) |
    (texture.isMultisampled ? SamplerFlag.Multisample : 0) |
    (texture.form === "depth" ? SamplerFlag.Shadow : 0);
  return samplerType(form, BASICS[type.element.scalar], DIMENSIONS[texture.dimension], flags);
}

const FORMAT_SUFFIXES = { unorm: "", snorm: "_snorm", uint: "ui", sint: "i", float: "f" };
const PACKED_FORMATS: Readonly<Record<string, ImageFormatName>> = {
  rgb10a2unorm: "rgb10_a2",
  rgb10a2uint: "rgb10_a2ui",
  rg11b10ufloat: "r11f_g11f_b10f",
};

/** SPIR-V has no `bgra8unorm`, so such an image is declared without a format. */
export function imageFormatOf(format: string): ImageFormatName | undefined {
  if (format === "bgra8unorm") return undefined;
  const suffixed = format.replace(/[a-z]+$/, (kind) => FORMAT_SUFFIXES[kind as keyof typeof FORMAT_SUFFIXES]);
  return PACKED_FORMATS[format] ?? (suffixed as ImageFormatName);
}

export function lowerConstant(l: Lowering, position: Position, type: Type, value: Value): Expression {
  let scalars = l.tables.get(value);
  if (scalars === undefined) {
    if (type.size > 4 * Limit.FilledComponents)
      l.diagnostics.fatal(position, "limit", "a constant may take at most 4 MiB");
    scalars = flatten(value, []);
    // So that a large table is spelt out once, however often it is read.
    if (type.kind > Kind.Matrix) l.tables.set(value, scalars);
  }
  return constantNode(position, lowerType(l, type), scalars);
}

function flatten(value: Value, scalars: number[]): number[] {
  if (typeof value !== "object") scalars.push(Number(value));
  else for (const part of value) flatten(part, scalars);
  return scalars;
}
