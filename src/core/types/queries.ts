// Questions about types.

import { Basic, traits } from "./basic.ts";
import { extendedName, sameExtended } from "./extended.ts";
import { SamplerForm, samplerName } from "./sampler.ts";
import type { Member } from "./type.ts";
import {
  type ArrayLength,
  type ArrayType,
  type NumericType,
  scalarType,
  type Type,
  TypeKind,
  UNSIZED,
  vectorType,
} from "./type.ts";

/** A scalar, vector or matrix, of bools too. */
export function isNumeric(type: Type): type is NumericType {
  return type.kind <= TypeKind.Matrix;
}

/** The type under all array dimensions. */
export function innermost(type: Type): Exclude<Type, ArrayType> {
  let inner = type;
  while (inner.kind === TypeKind.Array) inner = inner.element;
  return inner;
}

/** What indexing an array, matrix or vector gives. */
export function elementType(type: Type): Type {
  if (type.kind === TypeKind.Array) return type.element;
  if (type.kind === TypeKind.Extended) return type.component;
  return type.kind === TypeKind.Matrix ? vectorType(type.basic, type.size) : scalarType(type.basic);
}

/** How many indices an array, matrix or vector takes; `UNSIZED` if that is not known. */
export function elementCount(type: Type): number {
  return type.kind === TypeKind.Array ? type.length.count : type.columns || type.size;
}

export function isUnsizedArray(type: Type): boolean {
  return type.kind === TypeKind.Array && type.length.count === UNSIZED;
}

/** The elements of all dimensions together; 1 for what is not an array. */
export function flatLength(type: Type): number {
  return type.kind === TypeKind.Array ? type.length.count * flatLength(type.element) : 1;
}

/** How many scalars a constant of this type has. */
export function componentCount(type: Type): number {
  switch (type.kind) {
    case TypeKind.Array:
      return type.length.count * componentCount(type.element);
    case TypeKind.Struct:
      return type.members.reduce((sum, member) => sum + componentCount(member.type), 0);
    default:
      return (type.size || 1) * (type.columns || 1);
  }
}

/** Whether the type, or an element or member at any depth, passes the test. */
export function contains(type: Type, test: (part: Type) => boolean): boolean {
  return test(type) || (type.kind > TypeKind.Matrix && holds(type, test, undefined));
}

/** A struct can be reached by exponentially many paths, so each inner one is looked into once. */
function holds(type: Type, test: (part: Type) => boolean, outerSeen: Set<Type> | undefined): boolean {
  if (type.kind === TypeKind.Array) return test(type.element) || holds(type.element, test, outerSeen);
  if (type.kind !== TypeKind.Struct || outerSeen?.has(type)) return false;
  let seen = outerSeen?.add(type);
  const { members } = type;
  for (let i = 0; i < members.length; i++) {
    const part = members[i].type;
    if (test(part)) return true;
    if (part.kind !== TypeKind.Struct && part.kind !== TypeKind.Array) continue;
    seen ??= new Set([type]);
    if (holds(part, test, seen)) return true;
  }
  return false;
}

export function containsArray(type: Type): boolean {
  return type.kind > TypeKind.Matrix && contains(type, (part) => part.kind === TypeKind.Array);
}

export function containsBasic(type: Type, basic: Basic): boolean {
  return contains(type, (part) => part.basic === basic);
}

/** Whether it is a handle to a resource, or an array of them. */
export function isOpaque(type: Type): boolean {
  const { basic } = type;
  if (basic < Basic.Sampler) return false;
  const isResource = basic === Basic.Sampler || basic === Basic.AtomicUint || basic === Basic.Tensor;
  return isResource || basic === Basic.AccelerationStructure || isRayState(type);
}

/** Whether it is a ray query or a hit object, or an array of them. They are opaque, but belong to the invocation. */
export function isRayState({ basic }: Type): boolean {
  return basic >= Basic.RayQuery && basic <= Basic.HitObjectEXT;
}

/** What `.` can select from a value of the type. */
export function selectableMembers(type: Type): readonly Member[] {
  if (type.kind === TypeKind.Reference) return type.referent.members;
  return type.kind === TypeKind.Struct ? type.members : [];
}

export function containsOpaque(type: Type): boolean {
  return type.kind > TypeKind.Matrix && contains(type, isOpaque);
}

export function containsSpecializedLength(type: Type): boolean {
  return contains(type, (part) => part.kind === TypeKind.Array && part.length.specialized !== undefined);
}

export function sameLength(a: ArrayLength, b: ArrayLength): boolean {
  const [left, right] = [a.specialized, b.specialized];
  if (a.count !== b.count) return false;
  if (left === right) return true;
  return left?.variable !== undefined && left.variable === right?.variable;
}

/** Structs of one name and the same members count as one type: separate units declare them separately. */
export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === TypeKind.Extended) return b.kind === TypeKind.Extended && sameExtended(a, b);
  if (a.kind === TypeKind.Reference) return b.kind === TypeKind.Reference && a.referent.name === b.referent.name;
  if (a.kind === TypeKind.Array) {
    return b.kind === TypeKind.Array && sameLength(a.length, b.length) && sameType(a.element, b.element);
  }
  return (
    a.kind === TypeKind.Struct &&
    b.kind === TypeKind.Struct &&
    a.name === b.name &&
    a.members.length === b.members.length &&
    a.members.every((member, i) => member.name === b.members[i].name && sameType(member.type, b.members[i].type))
  );
}

/** The type as GLSL spells it. */
export function typeName(type: Type): string {
  const { name, prefix } = traits[type.basic];
  switch (type.kind) {
    case TypeKind.Vector:
      return `${prefix}vec${type.size}`;
    case TypeKind.Matrix:
      return `${prefix}mat${type.columns}${type.columns === type.size ? "" : `x${type.size}`}`;
    case TypeKind.Array: {
      let lengths = "";
      for (let part: Type = type; part.kind === TypeKind.Array; part = part.element) {
        lengths += `[${part.length.count || ""}]`;
      }
      return typeName(innermost(type)) + lengths;
    }
    case TypeKind.Struct:
      return type.name || name;
    case TypeKind.Reference:
      return type.referent.name;
    case TypeKind.Extended:
      return extendedName(type);
    case TypeKind.Sampler:
      return samplerName(type);
    default:
      return name;
  }
}

export function isPlainSampler(type: Type): boolean {
  return type.kind === TypeKind.Sampler && type.form === SamplerForm.Sampler;
}

/** Whether a heap holds it as one descriptor. */
export function isHeapDescriptor(type: Type): boolean {
  return type.kind !== TypeKind.Array && (type.basic === Basic.Block || isOpaque(type));
}

/** Whether it is a struct that holds nothing, or an array of such. A member of this type is hidden. */
export function isEmptyStruct(type: Type): boolean {
  if (type.kind === TypeKind.Array) return type.length.count !== UNSIZED && isEmptyStruct(type.element);
  return type.kind === TypeKind.Struct && type.members.every((member) => member.isHidden || isEmptyStruct(member.type));
}
