// Checks value constructors: `vec3f(...)`, `S(...)`, and `array(...)` or `vec3(...)` with the element type inferred.

import { commonScalar, commonType, scalarConverts, withScalar } from "../model/conversions.ts";
import { type Call, type Expression, Phase } from "../model/syntax.ts";
import {
  arrayType,
  has,
  INVALID,
  isAbstract,
  isFloat,
  isScalarOrVector,
  Kind,
  partType,
  Scalar,
  Trait,
  type Type,
  typeName,
} from "../model/types.ts";
import { type Checker, plural } from "./checker.ts";
import { convert, materialize, settle } from "./constants.ts";
import { MOST_ELEMENTS, withinLimits } from "./types.ts";

export function latestPhase(args: readonly Expression[]): Phase {
  let phase = Phase.Const;
  for (let i = 0; i < args.length; i++) phase = Math.max(phase, args[i].phase);
  return phase;
}

export function argumentTypes({ args }: Call): string {
  return args.map(({ type }) => typeName(type)).join(", ");
}

/** `shape` is undefined for an array. */
export function inferConstructor(c: Checker, node: Call, shape: Type | undefined): Type {
  const { args } = node;
  if (shape === undefined) {
    let element = args.length > 0 ? args[0].type : undefined;
    for (const { type } of args) element &&= commonType(element, type);
    const type = element && withinLimits(c, node, arrayType(element, args.length));
    return type === undefined ? refuse(c, node, "array") : type === INVALID ? type : checkConstructor(c, node, type);
  }
  let scalar = args.length > 0 ? args[0].type.scalar : Scalar.AbstractInt;
  for (let i = 1; i < args.length && scalar !== Scalar.None; i++) scalar = commonScalar(scalar, args[i].type.scalar);
  if (shape.kind === Kind.Matrix && args.length > 0 && scalar === Scalar.AbstractInt) scalar = Scalar.AbstractFloat;
  const isValid = shape.kind === Kind.Matrix ? isFloat(scalar) : scalar !== Scalar.None;
  return isValid ? checkConstructor(c, node, withScalar(shape, scalar)) : refuse(c, node, node.left.name.text);
}

/** The arguments are checked and valid. */
export function checkConstructor(c: Checker, node: Call, type: Type): Type {
  const { args } = node;
  if (!has(type, Trait.Constructible)) {
    return c.errorIn(node, "bad-constructor", `a value of type '${typeName(type)}' cannot be constructed`);
  }
  if (type.kind > Kind.Matrix) {
    if (largestArray(type) > MOST_ELEMENTS) {
      return c.errorIn(node, "limit", `an array that is constructed may have at most ${MOST_ELEMENTS} elements`);
    }
    if (args.length > 0 && !convertParts(c, node, type)) return INVALID;
  } else if (args.length === 1 && args[0].type.kind === type.kind) {
    // A conversion, which takes any scalar type.
    const from = args[0].type;
    if (withScalar(from, type.scalar) !== type) return refuse(c, node, typeName(type));
    if (scalarConverts(from.scalar, type.scalar) && !materialize(c, args[0], type)) return INVALID;
  } else if (args.length > 0) {
    if (!fills(args, type)) return refuse(c, node, typeName(type));
    for (let i = 0; i < args.length; i++) {
      const arg = args[i];
      if (isAbstract(arg.type.scalar) && !materialize(c, arg, withScalar(arg.type, type.scalar))) return INVALID;
    }
  }
  return settle(c, node, type, latestPhase(args));
}

/** The most elements of any array in it, with those of the arrays around that one multiplied in. */
function largestArray(type: Type): number {
  if (type.size <= MOST_ELEMENTS || type.kind < Kind.Array) return 1;
  if (type.kind === Kind.Array) return type.count * largestArray(type.element);
  return Math.max(...type.members.map((member) => largestArray(member.type)));
}

function convertParts(c: Checker, node: Call, type: Type): boolean {
  const { args } = node;
  if (args.length !== type.count) {
    const parts = plural(type.count, type.kind === Kind.Struct ? "member" : "element");
    c.errorIn(node, "bad-constructor", `'${typeName(type)}' has ${parts}, but is given ${args.length}`);
    return false;
  }
  let isValid = true;
  for (let i = 0; i < args.length; i++) {
    const subject = type.kind === Kind.Struct ? `the member '${type.members[i].name}'` : "an element";
    isValid = convert(c, args[i], partType(type, i), subject) && isValid;
  }
  return isValid;
}

/** Whether the arguments give a vector its components or one for all, or a matrix its columns or its components. */
function fills(args: readonly Expression[], { kind, count, scalar, element }: Type): boolean {
  const first = args[0].type;
  let components = 0;
  for (let i = 0; i < args.length; i++) {
    const { type } = args[i];
    if (!isScalarOrVector(type) || !scalarConverts(type.scalar, scalar)) return false;
    if (kind === Kind.Matrix && type.count !== first.count) return false;
    components += type.count;
  }
  if (kind !== Kind.Matrix) return components === count || components === 1;
  return components === count * element.count && (first.count === 1 || first.count === element.count);
}

function refuse(c: Checker, node: Call, name: string): Type {
  const scalars = new Set(node.args.map(({ type }) => type.scalar).filter((scalar) => !isAbstract(scalar)));
  const hint = scalars.size > 1 ? "the arguments must have one scalar type, so convert the others" : undefined;
  return c.errorIn(node, "bad-constructor", `'${name}' cannot be constructed from (${argumentTypes(node)})`, hint);
}
