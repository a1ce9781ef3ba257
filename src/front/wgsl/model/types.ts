// WGSL's types. They differ from the shared tree's in having abstract numbers, pointers and atomics.
//
// Scalars, vectors, matrices, atomics, textures and samplers are interned, and a struct is its declaration. Arrays,
// pointers and buffers are made anew each time, so compare with `isSameType`.

import type { Position } from "../../../core/source/sources.ts";
import { roundUp } from "../../../core/types/packing.ts";
import { Access, AddressSpace, accessNames, addressSpaceNames } from "./enumerants.ts";

export enum Kind {
  /** Of an expression or declaration that had an error. Whatever uses it is not checked. */
  Invalid,
  Void,
  Scalar,
  Vector,
  Matrix,
  Array,
  Struct,
  Atomic,
  Buffer,
  Pointer,
  Texture,
  Sampler,
}

/** In order of conversion rank: an abstract number prefers the first that it can become. */
export enum Scalar {
  None,
  Bool,
  AbstractInt,
  I32,
  U32,
  AbstractFloat,
  F32,
  F16,
}

export enum Trait {
  None = 0,
  /** Its values can be made, loaded, stored, passed and returned. */
  Constructible = 1 << 0,
  HostShareable = 1 << 1,
  /** Its size is known when the shader is created. */
  FixedSize = 1 << 2,
  RuntimeSized = 1 << 3,
  HasAtomic = 1 << 4,
  HasArray = 1 << 5,
  Plain = Constructible | HostShareable | FixedSize,
}

/** The count of an array or buffer that an override-expression gives. Two counts are equal only as one object. */
export interface OverrideCount {
  readonly text: string;
}

export type Interpolation = "perspective" | "linear" | "flat";
export type Sampling = "center" | "centroid" | "sample" | "first" | "either";

/** What the attributes of a member, parameter or result say of its place between stages. */
export interface Io {
  readonly position: Position;
  builtIn: string | undefined;
  depthMode: "less" | "greater" | undefined;
  location: number | undefined;
  blendSource: number | undefined;
  interpolation: Interpolation | undefined;
  sampling: Sampling | undefined;
  isInvariant: boolean;
}

export interface Member {
  readonly name: string;
  readonly position: Position;
  readonly type: Type;
  readonly offset: number;
  readonly io: Io | undefined;
}

export type Dimension = "1d" | "2d" | "3d" | "cube";

export interface Texture {
  readonly form: "sampled" | "depth" | "storage" | "external";
  readonly dimension: Dimension;
  readonly isArrayed: boolean;
  readonly isMultisampled: boolean;
  /** Of a storage texture. */
  readonly format: string | undefined;
}

const NO_MEMBERS: readonly Member[] = [];

/** One class for every kind, so that reading a field is as quick as V8 can make it. */
export class Type {
  /** What indexing gives; for a pointer or an atomic, what it holds; for a texture, a texel's component. */
  element: Type = this;
  /** Of components, columns, elements or a buffer's bytes: 1 for a scalar, and 0 if it is not a constant. */
  count = 0;
  overrideCount: OverrideCount | undefined = undefined;
  /** Of a struct, texture or sampler. */
  name = "";
  members = NO_MEMBERS;
  memberIndices: ReadonlyMap<string, number> | undefined = undefined;
  texture: Texture | undefined = undefined;
  /** Of a pointer. */
  space = AddressSpace.None;
  /** Of a pointer or a storage texture. */
  access = Access.Read;
  /** In bytes. An array whose count is not a constant counts as one element. */
  size = 0;
  alignment = 1;
  /** How deeply composites are nested in it. */
  depth = 0;

  constructor(
    readonly kind: Kind,
    /** What it is made of, for a scalar, vector, matrix, an array of them, or the result of `frexp` or `modf`. */
    readonly scalar: Scalar,
    readonly traits: Trait,
  ) {}
}

export const INVALID = new Type(Kind.Invalid, Scalar.None, Trait.Plain);
export const VOID = new Type(Kind.Void, Scalar.None, Trait.None);

const numericTypes: (Type | undefined)[] = new Array(8 * 32).fill(undefined);

export function scalarType(scalar: Scalar): Type {
  return numericTypes[scalar * 32] ?? numericType(scalar, 0, Kind.Scalar, undefined, 1);
}

/** With a count of 1, the scalar itself. */
export function vectorType(scalar: Scalar, count: number): Type {
  if (count === 1) return scalarType(scalar);
  return numericTypes[scalar * 32 + count] ?? numericType(scalar, count, Kind.Vector, scalarType(scalar), count);
}

export function matrixType(scalar: Scalar, columns: number, rows: number): Type {
  const shape = columns * 5 + rows;
  return (
    numericTypes[scalar * 32 + shape] ?? numericType(scalar, shape, Kind.Matrix, vectorType(scalar, rows), columns)
  );
}

function numericType(scalar: Scalar, shape: number, kind: Kind, element: Type | undefined, count: number): Type {
  const type = new Type(kind, scalar, scalar === Scalar.Bool ? Trait.Plain & ~Trait.HostShareable : Trait.Plain);
  type.count = count;
  if (element === undefined) {
    type.size = type.alignment = scalar === Scalar.F16 ? 2 : 4;
  } else {
    type.element = element;
    type.depth = element.depth + 1;
    type.size = element.alignment * count;
    type.alignment = element.alignment * (kind === Kind.Matrix ? 1 : count === 2 ? 2 : 4);
  }
  numericTypes[scalar * 32 + shape] = type;
  return type;
}

export const BOOL = scalarType(Scalar.Bool);
export const I32 = scalarType(Scalar.I32);
export const U32 = scalarType(Scalar.U32);
export const F32 = scalarType(Scalar.F32);

export function atomicType(element: Type): Type {
  const shape = element.scalar * 32 + 1;
  let type = numericTypes[shape];
  if (type === undefined) {
    type = numericTypes[shape] = new Type(
      Kind.Atomic,
      Scalar.None,
      Trait.HostShareable | Trait.FixedSize | Trait.HasAtomic,
    );
    type.element = element;
    type.size = type.alignment = 4;
  }
  return type;
}

/** Without a count of either kind, it is sized at run time. */
export function arrayType(element: Type, count: number, overrideCount?: OverrideCount): Type {
  const traits = count > 0 ? element.traits : element.traits & ~(Trait.Constructible | Trait.FixedSize);
  const isRuntimeSized = count === 0 && overrideCount === undefined;
  const type = new Type(
    Kind.Array,
    element.scalar,
    traits | Trait.HasArray | (isRuntimeSized ? Trait.RuntimeSized : 0),
  );
  type.element = element;
  type.count = count;
  type.overrideCount = overrideCount;
  type.depth = element.depth + 1;
  type.alignment = element.alignment;
  type.size = strideOf(type) * (count || 1);
  return type;
}

/** From one element of an array, column of a matrix or component of a vector to the next. */
export function strideOf({ element }: Type): number {
  return roundUp(element.size, element.alignment);
}

export function bufferType(bytes: number, overrideCount?: OverrideCount): Type {
  const sizing = bytes > 0 ? Trait.FixedSize : overrideCount === undefined ? Trait.RuntimeSized : Trait.None;
  const type = new Type(Kind.Buffer, Scalar.None, Trait.HostShareable | sizing);
  type.count = type.size = bytes;
  type.overrideCount = overrideCount;
  return type;
}

/** `end` is where the last member's bytes end. */
export function structType(
  name: string,
  members: readonly Member[],
  end: number,
  alignment: number,
  scalar = Scalar.None,
): Type {
  let inAll: Trait = Trait.Plain;
  let inAny: Trait = Trait.None;
  let depth = 0;
  const indices = new Map<string, number>();
  for (const { name: memberName, type } of members) {
    indices.set(memberName, indices.size);
    inAll &= type.traits;
    inAny |= type.traits & ~Trait.Plain;
    depth = Math.max(depth, type.depth);
  }
  const type = new Type(Kind.Struct, scalar, inAll | inAny);
  type.name = name;
  type.members = members;
  type.memberIndices = indices;
  type.count = members.length;
  type.depth = depth + 1;
  type.alignment = alignment;
  type.size = roundUp(end, alignment);
  return type;
}

export function pointerType(space: AddressSpace, element: Type, access: Access): Type {
  const type = new Type(Kind.Pointer, Scalar.None, Trait.None);
  type.element = element;
  type.space = space;
  type.access = access;
  return type;
}

export function isSameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind || a.count !== b.count || a.overrideCount !== b.overrideCount) return false;
  if (a.kind === Kind.Pointer) return a.space === b.space && a.access === b.access && isSameType(a.element, b.element);
  return a.kind === Kind.Buffer || (a.kind === Kind.Array && isSameType(a.element, b.element));
}

/** The type of the member, element, column or component at `index`. */
export function partType(type: Type, index: number): Type {
  return type.kind === Kind.Struct ? type.members[index].type : type.element;
}

/** The array sized at run time that a type is or ends in, and where that starts. */
export function runtimeArrayOf(type: Type): Pick<Member, "type" | "offset"> | undefined {
  if (!has(type, Trait.RuntimeSized)) return undefined;
  return type.kind === Kind.Struct ? type.members.at(-1) : { type, offset: 0 };
}

/** Its size or, if it ends in an array that is sized at run time, that with one element. */
export function leastSize(type: Type): number {
  const tail = runtimeArrayOf(type);
  return tail === undefined ? type.size : tail.offset + strideOf(tail.type);
}

export function has({ traits }: Type, anyOf: Trait): boolean {
  return (traits & anyOf) !== 0;
}

export function isScalarOrVector({ kind }: Type): boolean {
  return kind === Kind.Scalar || kind === Kind.Vector;
}

export function isHandle({ kind }: Type): boolean {
  return kind >= Kind.Texture;
}

export function isAbstract(scalar: Scalar): boolean {
  return scalar === Scalar.AbstractInt || scalar === Scalar.AbstractFloat;
}

export function isInteger(scalar: Scalar): boolean {
  return scalar >= Scalar.AbstractInt && scalar <= Scalar.U32;
}

export function isFloat(scalar: Scalar): boolean {
  return scalar >= Scalar.AbstractFloat;
}

/** Indexed by `Scalar`. */
export const scalarNames = ["", "bool", "abstract-int", "i32", "u32", "abstract-float", "f32", "f16"] as const;

/** As the source would spell it. */
export function typeName(type: Type): string {
  const { element, count } = type;
  const length = type.overrideCount?.text ?? (count > 0 ? String(count) : undefined);
  switch (type.kind) {
    case Kind.Invalid:
      return "?";
    case Kind.Void:
      return "void";
    case Kind.Scalar:
      return scalarNames[type.scalar];
    case Kind.Vector:
      return `vec${count}<${typeName(element)}>`;
    case Kind.Matrix:
      return `mat${count}x${element.count}<${scalarNames[type.scalar]}>`;
    case Kind.Array:
      return `array<${typeName(element)}${length ? `, ${length}` : ""}>`;
    case Kind.Atomic:
      return `atomic<${typeName(element)}>`;
    case Kind.Buffer:
      return length ? `buffer<${length}>` : "buffer";
    case Kind.Pointer: {
      const access = type.space === AddressSpace.Storage ? `, ${accessNames[type.access]}` : "";
      return `ptr<${addressSpaceNames[type.space]}, ${typeName(element)}${access}>`;
    }
    default:
      return type.name;
  }
}
