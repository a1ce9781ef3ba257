// Which types convert to which by themselves. Only abstract numbers do, alone or as the parts of a composite.

import { NOWHERE } from "../../../core/source/sources.ts";
import { roundUp } from "../../../core/types/packing.ts";
import {
  arrayType,
  BOOL,
  isAbstract,
  isSameType,
  Kind,
  matrixType,
  Scalar,
  scalarNames,
  structType,
  type Type,
  typeName,
  vectorType,
} from "./types.ts";

export function scalarConverts(from: Scalar, to: Scalar): boolean {
  return from === to || (isAbstract(from) && to > from);
}

/** What both can become; `None` if there is no such type. */
export function commonScalar(a: Scalar, b: Scalar): Scalar {
  return scalarConverts(a, b) ? b : scalarConverts(b, a) ? a : Scalar.None;
}

export function concreteScalar(scalar: Scalar): Scalar {
  return scalar === Scalar.AbstractInt ? Scalar.I32 : scalar === Scalar.AbstractFloat ? Scalar.F32 : scalar;
}

/** The same shape, made of other numbers. */
export function withScalar(type: Type, scalar: Scalar): Type {
  if (type.scalar === scalar) return type;
  switch (type.kind) {
    case Kind.Scalar:
    case Kind.Vector:
      return vectorType(scalar, type.count);
    case Kind.Matrix:
      return matrixType(scalar, type.count, type.element.count);
    case Kind.Array:
      return arrayType(withScalar(type.element, scalar), type.count);
    default:
      return splitResultType(
        type.members[1].name === "exp" ? "frexp" : "modf",
        withScalar(type.members[0].type, scalar),
      );
  }
}

export function converts(from: Type, to: Type): boolean {
  if (isSameType(from, to)) return true;
  return (
    scalarConverts(from.scalar, to.scalar) && isAbstract(from.scalar) && isSameType(withScalar(from, to.scalar), to)
  );
}

/** What both can become, if anything. */
export function commonType(a: Type, b: Type): Type | undefined {
  return converts(b, a) ? a : converts(a, b) ? b : undefined;
}

export function concreteType(type: Type): Type {
  return isAbstract(type.scalar) ? withScalar(type, concreteScalar(type.scalar)) : type;
}

const resultTypes = new Map<string, Type>();

/** The struct that `frexp` or `modf` gives for an argument of a type. */
export function splitResultType(builtIn: "frexp" | "modf", fraction: Type): Type {
  const { scalar, count } = fraction;
  const name = `__${builtIn}_result_${count > 1 ? `vec${count}_` : ""}${isAbstract(scalar) ? "abstract" : scalarNames[scalar]}`;
  if (builtIn === "modf") return pairType(name, ["fract", "whole"], fraction, fraction, scalar);
  const exponent = vectorType(isAbstract(scalar) ? Scalar.AbstractInt : Scalar.I32, count);
  return pairType(name, ["fract", "exp"], fraction, exponent, scalar);
}

export function exchangeResultType(value: Type): Type {
  const name = `__atomic_compare_exchange_result_${typeName(value)}`;
  return pairType(name, ["old_value", "exchanged"], value, BOOL, Scalar.None);
}

function pairType(name: string, names: readonly string[], first: Type, second: Type, scalar: Scalar): Type {
  let type = resultTypes.get(name);
  if (type === undefined) {
    const offset = roundUp(first.size, second.alignment);
    const members = [
      { name: names[0], position: NOWHERE, type: first, offset: 0, io: undefined },
      { name: names[1], position: NOWHERE, type: second, offset, io: undefined },
    ];
    type = structType(name, members, offset + second.size, Math.max(first.alignment, second.alignment), scalar);
    resultTypes.set(name, type);
  }
  return type;
}
