// The shapes of values. Where a value lives and how it is laid out is its qualifier's business, not its type's.
//
// Numeric, sampler and opaque types are interned, and a struct is its declaration, so `===` compares all but arrays.

import type { Position } from "../source/sources.ts";
import { Basic } from "./basic.ts";
import type { ExtendedType } from "./extended.ts";
import type { Extent } from "./packing.ts";
import type { Precision, Qualifier } from "./qualifier.ts";
import type { SamplerType } from "./sampler.ts";

export enum TypeKind {
  Scalar,
  Vector,
  Matrix,
  Array,
  Struct,
  Sampler,
  /** Has no parts and no parameters: void, `atomic_uint` and the like. */
  Opaque,
  Reference,
  /** See extended.ts. */
  Extended,
}

export type Type = NumericType | ArrayType | StructType | SamplerType | OpaqueType | ReferenceType | ExtendedType;

/** Every type has these, so that the commonest questions need no test of `kind` first. */
export interface TypeBase {
  /** For an array, that of its elements. */
  readonly basic: Basic;
  /** 1 for a scalar, the components of a vector, the rows of a matrix; otherwise 0. */
  readonly size: number;
  /** The columns of a matrix; otherwise 0. */
  readonly columns: number;
}

export interface NumericType extends TypeBase {
  readonly kind: TypeKind.Scalar | TypeKind.Vector | TypeKind.Matrix;
}

export interface OpaqueType extends TypeBase {
  readonly kind: TypeKind.Opaque;
}

/**
 * An expression that a type or a layout depends on, as far as types need to know it. The tree is built on types, so they
 * cannot name its nodes: `expressionOf` gives the whole node back.
 */
export interface Operand {
  readonly position: Position;
  readonly type: Type;
  /** Present if the expression is one variable. */
  readonly variable?: { readonly name: string } | undefined;
}

/**
 * The length of one dimension. It is a mutable cell, shared by every node that has the array's type, since later
 * text can size an array: `a[7]` changes the type shown at an earlier `a[2]`.
 */
export interface ArrayLength {
  /** `UNSIZED` until it is known, and for good in an array sized at run time. */
  count: number;
  /** One more than the largest constant index so far; 0 while there is none. */
  implicitCount: number;
  isVariablyIndexed: boolean;
  /** The specialization constant that gives the length; `count` is then its default, or 1 if that is not known. */
  readonly specialized: Operand | undefined;
}

export const UNSIZED = 0;

export interface ArrayType extends TypeBase {
  readonly kind: TypeKind.Array;
  /** `float a[2][3]` is an array of 2 whose element is an array of 3. */
  readonly element: Type;
  readonly length: ArrayLength;
}

export interface Member {
  readonly name: string;
  type: Type;
  qualifier: Qualifier;
  precision: Precision;
  readonly position: Position;
  /** An empty struct, or left out when a built-in block was redeclared. It keeps its index in the tree, and is not emitted. */
  isHidden: boolean;
}

/** A struct, or with `basic` of `Block` an interface block. */
export interface StructType extends TypeBase {
  readonly kind: TypeKind.Struct;
  /** Empty for a struct without a name. */
  readonly name: string;
  readonly members: Member[];
  /** Of a `buffer_type`, which can be a member of a heap, and of HLSL's buffers, which can be values: how the block was declared. */
  readonly asBuffer?: Qualifier;
  /** The size and alignment in a buffer, if the front end has worked them out. The members then all have offsets. */
  readonly extent?: Extent;
}

/** The address of a buffer block. The block is no part of it, so a block may hold references to its own type. */
export interface ReferenceType extends TypeBase {
  readonly kind: TypeKind.Reference;
  /** Has no members while it is only declared ahead. */
  readonly referent: StructType;
  /** That of the block. */
  qualifier: Qualifier;
}

/** It has the fields of all the common kinds, so that V8 meets one shape wherever a type is read. */
export function bareType<Kind extends TypeKind>(
  kind: Kind,
  basic: Basic,
  size = 0,
  columns = 0,
): TypeBase & { readonly kind: Kind } {
  const type = {
    kind,
    basic,
    size,
    columns,
    element: undefined,
    length: undefined,
    name: undefined,
    members: undefined,
    asBuffer: undefined,
    extent: undefined,
    form: undefined,
    sampled: undefined,
    dimension: undefined,
    flags: undefined,
    texel: undefined,
    texelNumber: undefined,
  };
  return type;
}

/** A copy with some fields changed. A spread would give it another shape. */
export function changeType<Of extends Type>(type: Of, changes: Partial<Of>): Of {
  return Object.assign(bareType(type.kind, type.basic), type, changes);
}

const numericTypes: (NumericType | undefined)[] = new Array(40 * 32);

function numericType(kind: NumericType["kind"], basic: Basic, size: number, columns: number): NumericType {
  const key = basic * 32 + (kind === TypeKind.Scalar ? 0 : columns * 5 + size);
  numericTypes[key] ??= bareType(kind, basic, size, columns);
  return numericTypes[key];
}

export function scalarType(basic: Basic): NumericType {
  return numericTypes[basic * 32] ?? numericType(TypeKind.Scalar, basic, 1, 0);
}

/** A vector, even of one component, as HLSL has them. */
export function vectorType(basic: Basic, size: number): NumericType {
  return numericType(TypeKind.Vector, basic, size, 0);
}

export function scalarOrVectorType(basic: Basic, size: number): NumericType {
  return size === 1 ? scalarType(basic) : vectorType(basic, size);
}

export function matrixType(basic: Basic, columns: number, rows: number): NumericType {
  return numericType(TypeKind.Matrix, basic, rows, columns);
}

/** The same shape with other components. */
export function withBasic(type: NumericType, basic: Basic): NumericType {
  return numericType(type.kind, basic, type.size, type.columns);
}

export function arrayLength(count: number, specialized?: Operand): ArrayLength {
  // A count from a constant may be held as a double, and would turn every size, offset and word after it into one.
  return { count: Math.trunc(count), implicitCount: 0, isVariablyIndexed: false, specialized };
}

export function arrayType(element: Type, length: ArrayLength): ArrayType {
  return Object.assign(bareType(TypeKind.Array, element.basic), { element, length });
}

export function structType(name: string, members: Member[], basic: Basic.Struct | Basic.Block): StructType {
  return Object.assign(bareType(TypeKind.Struct, basic), { name, members });
}

export function member(
  name: string,
  type: Type,
  qualifier: Qualifier,
  precision: Precision,
  position: Position,
): Member {
  return { name, type, qualifier, precision, position, isHidden: false };
}

export function referenceType(referent: StructType, qualifier: Qualifier): ReferenceType {
  return { kind: TypeKind.Reference, basic: Basic.Reference, size: 0, columns: 0, referent, qualifier };
}

function opaqueType(basic: Basic): OpaqueType {
  return bareType(TypeKind.Opaque, basic);
}

export const VOID = opaqueType(Basic.Void);
export const ATOMIC_UINT = opaqueType(Basic.AtomicUint);
export const STRING = opaqueType(Basic.String);
export const ACCELERATION_STRUCTURE = opaqueType(Basic.AccelerationStructure);
export const RAY_QUERY = opaqueType(Basic.RayQuery);
export const HIT_OBJECT_NV = opaqueType(Basic.HitObjectNV);
export const HIT_OBJECT_EXT = opaqueType(Basic.HitObjectEXT);
export const FUNCTION = opaqueType(Basic.Function);
export const BOOL = scalarType(Basic.Bool);
export const INT = scalarType(Basic.Int);
export const UINT = scalarType(Basic.Uint);
export const FLOAT = scalarType(Basic.Float);
export const DOUBLE = scalarType(Basic.Double);
