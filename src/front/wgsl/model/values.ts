// The values of const-expressions.

import { Kind, Scalar, type Type } from "./types.ts";

/**
 * An abstract integer is a bigint, and any other scalar a number: a bool is 0 or 1, and a float is already rounded to
 * its type. A composite is the list of its parts, which values share freely.
 */
export type Value = ScalarValue | readonly Value[];

export type ScalarValue = number | bigint;

export function partsOf(value: Value): readonly Value[] {
  return value as readonly Value[];
}

/** The components of a vector, or a scalar alone. */
export function componentsOf(value: Value): readonly ScalarValue[] {
  return typeof value === "object" ? (value as readonly ScalarValue[]) : [value];
}

/** Types may hold one another many times over, so `known` keeps the cost in proportion to the source. */
export function zeroValue(type: Type, known?: Map<Type, Value>): Value {
  if (type.kind === Kind.Scalar) return type.scalar === Scalar.AbstractInt ? 0n : 0;
  if (type.kind !== Kind.Struct) return new Array<Value>(type.count).fill(zeroValue(type.element, known));
  const structs = known ?? new Map<Type, Value>();
  const value = structs.get(type) ?? type.members.map((member) => zeroValue(member.type, structs));
  structs.set(type, value);
  return value;
}
