// The types that take parameters in angle brackets: cooperative matrices and vectors, long vectors and tensors, and
// those that a shader spells out in SPIR-V.

import { NodeKind } from "../tree/nodes.ts";
import { Basic } from "./basic.ts";
import { sameLength, sameType, typeName } from "./queries.ts";
import type { RawType } from "./raw.ts";
import { type ArrayLength, arrayLength, scalarType, type Type, type TypeBase, TypeKind, VOID } from "./type.ts";

export type GenericFamily =
  "coopmat" | "coopmatNV" | "coopvecNV" | "vector" | "tensorARM" | "tensorLayoutNV" | "tensorViewNV" | "spirv_type";

/** The `basic` of a matrix or vector is that of its components. The `size` of a vector is its length, or a default. */
export interface GenericType extends TypeBase {
  readonly kind: TypeKind.Generic;
  readonly family: GenericFamily;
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

export function genericType(family: GenericFamily, component: Type, parameters: readonly ArrayLength[]): GenericType {
  const isVector = family === "vector" || family === "coopvecNV";
  let basic = family === "tensorARM" ? Basic.Tensor : Basic.Abstract;
  if (isVector || family.startsWith("coopmat")) basic = component.basic;
  const size = isVector ? parameters[0]?.count || 1 : 0;
  return { kind: TypeKind.Generic, basic, size, columns: 0, family, component, parameters };
}

export function longVectorType(basic: Basic, length: ArrayLength): GenericType {
  return genericType("vector", scalarType(basic), [length]);
}

export function withComponent({ family, parameters }: GenericType, basic: Basic): GenericType {
  return genericType(family, scalarType(basic), parameters);
}

type Of<Family> = GenericType & { readonly family: Family };

export function isCooperativeMatrix(type: Type): type is Of<"coopmat" | "coopmatNV"> {
  return type.kind === TypeKind.Generic && type.family.startsWith("coopmat");
}

export function isLongVector(type: Type): type is Of<"vector"> {
  return type.kind === TypeKind.Generic && type.family === "vector";
}

/** A long vector or a cooperative one. */
export function isGenericVector(type: Type): type is Of<"vector" | "coopvecNV"> {
  return type.kind === TypeKind.Generic && type.size > 0;
}

/** Whether it can be indexed, and has a `length()`. */
export function hasComponents(type: Type): type is Of<"coopmat" | "coopmatNV" | "vector" | "coopvecNV"> {
  return isGenericVector(type) || isCooperativeMatrix(type);
}

/** Whether the two differ in their components at most. A long vector of 2 to 4 has the shape of an ordinary one. */
export function sameShape(a: Type, b: Type): boolean {
  if (a.kind !== TypeKind.Generic) {
    if (!isLongVector(b)) return a.kind === b.kind && a.size === b.size && a.columns === b.columns;
    return a.kind === TypeKind.Vector && sameLength(b.parameters[0], arrayLength(a.size));
  }
  if (b.kind !== TypeKind.Generic) return sameShape(b, a);
  return a.family === b.family && a.parameters.every((each, i) => sameLength(each, b.parameters[i] ?? each));
}

/** A type that lacks its parameters, as it does after an error, agrees with any of its family. */
export function sameGeneric(a: GenericType, b: GenericType): boolean {
  if (a.parameters.length === 0 || b.parameters.length === 0) return a.family === b.family;
  return sameType(a.component, b.component) && sameShape(a, b) && a.raw?.key === b.raw?.key;
}

export function genericName({ family, component, parameters }: GenericType): string {
  const parts = parameters.map(({ count, specialized }) => {
    if (specialized === undefined) return `${count}`;
    return specialized.kind === NodeKind.Variable ? specialized.variable.name : "...";
  });
  if (component !== VOID) parts.unshift(typeName(component));
  return parameters.length === 0 ? family : `${family}<${parts.join(", ")}>`;
}
