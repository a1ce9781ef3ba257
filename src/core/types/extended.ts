// The types that GLSL's extensions add, which take parameters in angle brackets: cooperative matrices and vectors, long
// vectors and tensors, and those that a shader spells out in SPIR-V.

import { Basic } from "./basic.ts";
import { sameLength, sameType, typeName } from "./queries.ts";
import type { RawType } from "./raw.ts";
import { type ArrayLength, arrayLength, scalarType, type Type, type TypeBase, TypeKind, VOID } from "./type.ts";

export type ExtendedFamily =
  "coopmat" | "coopmatNV" | "coopvecNV" | "vector" | "tensorARM" | "tensorLayoutNV" | "tensorViewNV" | "spirv_type";

/** The `basic` of a matrix or vector is that of its components. The `size` of a vector is its length, or a default. */
export interface ExtendedType extends TypeBase {
  readonly kind: TypeKind.Extended;
  readonly family: ExtendedFamily;
  /** Void where there is none. */
  readonly component: Type;
  /** The numbers among the parameters. In the signature of a built-in there are none, which stands for any. */
  readonly parameters: readonly ArrayLength[];
  readonly raw?: RawType;
}

/** Where each is among the parameters of a cooperative matrix. */
export enum MatrixParameter {
  Scope,
  Rows,
  Columns,
  Use,
}

export function extendedType(
  family: ExtendedFamily,
  component: Type,
  parameters: readonly ArrayLength[],
): ExtendedType {
  const isVector = family === "vector" || family === "coopvecNV";
  let basic = family === "tensorARM" ? Basic.Tensor : Basic.Abstract;
  if (isVector || family.startsWith("coopmat")) basic = component.basic;
  const size = isVector ? parameters[0]?.count || 1 : 0;
  return { kind: TypeKind.Extended, basic, size, columns: 0, family, component, parameters };
}

export function longVectorType(basic: Basic, length: ArrayLength): ExtendedType {
  return extendedType("vector", scalarType(basic), [length]);
}

export function withComponent({ family, parameters }: ExtendedType, basic: Basic): ExtendedType {
  return extendedType(family, scalarType(basic), parameters);
}

type Of<Family> = ExtendedType & { readonly family: Family };

export function isCooperativeMatrix(type: Type): type is Of<"coopmat" | "coopmatNV"> {
  return type.kind === TypeKind.Extended && type.family.startsWith("coopmat");
}

export function isLongVector(type: Type): type is Of<"vector"> {
  return type.kind === TypeKind.Extended && type.family === "vector";
}

/** A long vector or a cooperative one. */
export function isExtendedVector(type: Type): type is Of<"vector" | "coopvecNV"> {
  return type.kind === TypeKind.Extended && type.size > 0;
}

/** Whether it can be indexed, and has a `length()`. */
export function hasComponents(type: Type): type is Of<"coopmat" | "coopmatNV" | "vector" | "coopvecNV"> {
  return isExtendedVector(type) || isCooperativeMatrix(type);
}

/** Whether the two differ in their components at most. A long vector of 2 to 4 has the shape of an ordinary one. */
export function sameShape(a: Type, b: Type): boolean {
  if (a.kind !== TypeKind.Extended) {
    if (!isLongVector(b)) return a.kind === b.kind && a.size === b.size && a.columns === b.columns;
    return a.kind === TypeKind.Vector && sameLength(b.parameters[0], arrayLength(a.size));
  }
  if (b.kind !== TypeKind.Extended) return sameShape(b, a);
  return a.family === b.family && a.parameters.every((each, i) => sameLength(each, b.parameters[i] ?? each));
}

/** A type that lacks its parameters, as it does after an error, agrees with any of its family. */
export function sameExtended(a: ExtendedType, b: ExtendedType): boolean {
  if (a.parameters.length === 0 || b.parameters.length === 0) return a.family === b.family;
  return sameType(a.component, b.component) && sameShape(a, b) && a.raw?.key === b.raw?.key;
}

export function extendedName({ family, component, parameters }: ExtendedType): string {
  const parts = parameters.map(({ count, specialized }) => {
    if (specialized === undefined) return `${count}`;
    return specialized.variable?.name ?? "...";
  });
  if (component !== VOID) parts.unshift(typeName(component));
  return parameters.length === 0 ? family : `${family}<${parts.join(", ")}>`;
}
