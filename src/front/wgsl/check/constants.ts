// Converts abstract numbers to the types that their places ask for, and evaluates const-expressions.

import { evaluate } from "../evaluate/expressions.ts";
import { convertValue, EvaluationFault } from "../evaluate/numbers.ts";
import { concreteType, converts, withScalar } from "../model/conversions.ts";
import { type Expression, Phase } from "../model/syntax.ts";
import {
  INVALID,
  isAbstract,
  isInteger,
  isSameType,
  isScalarOrVector,
  Kind,
  Scalar,
  type Type,
  typeName,
} from "../model/types.ts";
import { componentsOf, type Value, zeroValue } from "../model/values.ts";
import type { Checker } from "./checker.ts";

function storedValue(node: Expression): Value {
  return node.value as Value;
}

/** Gives an expression its type and phase, and its value if that is `Const`. The operands must be converted. */
export function settle(c: Checker, node: Expression, type: Type, phase: Phase): Type {
  node.type = type;
  node.phase = phase;
  if (phase !== Phase.Const) return type;
  try {
    node.value = evaluate(node, storedValue);
  } catch (thrown) {
    recover(c, node, thrown);
  }
  return node.type;
}

function recover(c: Checker, node: Expression, thrown: unknown): void {
  if (!(thrown instanceof EvaluationFault)) throw thrown;
  node.value = zeroValue(node.type);
  if (!c.isSkipped) node.type = c.errorIn(node, "not-constant", thrown.message);
}

/** The type must be one that the expression converts to. False if its value does not fit. */
export function materialize(c: Checker, node: Expression, type: Type): boolean {
  const from = node.type;
  if (from === type || !isAbstract(from.scalar)) return from !== INVALID;
  node.type = type;
  try {
    node.value = convertValue(storedValue(node), from, type);
  } catch (thrown) {
    recover(c, node, thrown);
  }
  return node.type !== INVALID;
}

/** An abstract integer that is read as a `u32` may be any value of an `i32` or of a `u32`. */
export function materializeAsBits(c: Checker, node: Expression): void {
  const bits = componentsOf(storedValue(node)).map((x) =>
    x < 0 && x >= -(2 ** 31) ? BigInt.asUintN(32, BigInt(x)) : x,
  );
  node.value = node.type.kind === Kind.Scalar ? bits[0] : bits;
  materialize(c, node, withScalar(node.type, Scalar.U32));
}

/** Makes an abstract number an `i32` or an `f32`. */
export function concretize(c: Checker, node: Expression): Type {
  if (isAbstract(node.type.scalar)) materialize(c, node, concreteType(node.type));
  return node.type;
}

/** Converts a checked value, or reports that `subject`, such as "the condition", has the wrong type. */
export function convert(c: Checker, node: Expression, wanted: Type, subject: string): boolean {
  const { type } = node;
  if (type === wanted || converts(type, wanted)) return materialize(c, node, wanted);
  if (type === INVALID || wanted === INVALID) return false;
  const message = `${subject} must be of type '${typeName(wanted)}', but is of type '${typeName(type)}'`;
  c.errorIn(node, "type-mismatch", message, conversionHint(type, wanted));
  return false;
}

export function conversionHint(from: Type, to: Type): string | undefined {
  if (to.kind === Kind.Pointer && isSameType(to.element, from)) return "take its address with '&'";
  if (from.kind === Kind.Pointer && isSameType(from.element, to)) return "read through the pointer with '*'";
  const isConstructed = isScalarOrVector(from) && isScalarOrVector(to) && (from.count === to.count || from.count === 1);
  return isConstructed ? `convert it with '${typeName(to)}(...)'` : undefined;
}

/** The value of a checked expression that must be a constant integer of at least `least`. Undefined after an error. */
export function constantInteger(c: Checker, node: Expression, subject: string, least = 0): number | undefined {
  const type = concretize(c, node);
  if (type === INVALID) return undefined;
  if (type.kind !== Kind.Scalar || !isInteger(type.scalar)) {
    c.errorIn(node, "type-mismatch", `${subject} must be an integer, but is of type '${typeName(type)}'`);
  } else if (node.phase !== Phase.Const) {
    c.errorIn(node, "not-constant", `${subject} must be a const-expression`);
  } else if ((node.value as number) < least) {
    c.errorIn(node, "bad-argument", `${subject} must be at least ${least}, but is ${node.value}`);
  } else {
    return node.value as number;
  }
  return undefined;
}
