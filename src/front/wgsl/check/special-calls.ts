// Checks the built-in functions that no signature can describe: those that take a pointer or a template list.

import { exchangeResultType, withScalar } from "../model/conversions.ts";
import { Access, AddressSpace } from "../model/enumerants.ts";
import { rootOf } from "../model/memory.ts";
import type { BuiltIn } from "../model/signatures.ts";
import type { Call, Expression } from "../model/syntax.ts";
import {
  has,
  INVALID,
  isAbstract,
  isInteger,
  isScalarOrVector,
  Kind,
  leastSize,
  pointerType,
  runtimeArrayOf,
  Scalar,
  strideOf,
  Trait,
  type Type,
  typeName,
  U32,
  VOID,
} from "../model/types.ts";
import { refuseArguments } from "./builtin-calls.ts";
import type { Checker } from "./checker.ts";
import { concretize, convert, materialize, materializeAsBits } from "./constants.ts";
import { noteAccess } from "./expressions.ts";
import { refuseTemplate } from "./names.ts";
import { resolveType } from "./types.ts";

export function checkByOwnRule(c: Checker, node: Call, builtIn: BuiltIn): Type {
  const { name } = builtIn;
  const { args, left: callee } = node;
  const overloads = builtIn.overloads(undefined);
  node.overload = overloads[0];
  const isGeneric = name === "bitcast" || name.endsWith("View");
  if (callee.args.length !== Number(isGeneric)) {
    if (!isGeneric) return refuseTemplate(c, callee);
    return c.errorIn(callee, "bad-type", `'${name}' takes one template argument`, `write '${name}<type>(...)'`);
  }
  const target = isGeneric ? resolveType(c, callee.args[0]) : VOID;
  if (target === INVALID) return INVALID;
  let type: Type | undefined;
  if (args.length !== overloads[0].parameters.length) type = undefined;
  else if (name === "bitcast") type = checkBitcast(c, node, target);
  else if (args[0].type.kind === Kind.Pointer) type = checkPointerCall(c, node, name, target);
  return type ?? refuseArguments(c, node, overloads);
}

function checkBitcast(c: Checker, node: Call, target: Type): Type {
  const [arg] = node.args;
  const isNumber = (type: Type): boolean => isScalarOrVector(type) && type.scalar !== Scalar.Bool;
  if (isNumber(arg.type) && isNumber(target)) {
    // Twice as many abstract numbers as fit are halves.
    const { scalar, count } = arg.type;
    const isHalves = isAbstract(scalar) && count * 2 === target.size && c.program.extensions.has("f16");
    if (isHalves) materialize(c, arg, withScalar(arg.type, Scalar.F16));
    else if (scalar === Scalar.AbstractInt && target.scalar === Scalar.U32) materializeAsBits(c, arg);
    const from = concretize(c, arg);
    if (from === INVALID || from.size === target.size) return from === INVALID ? from : target;
  }
  const message = `'${typeName(arg.type)}' cannot be read as '${typeName(target)}'`;
  return c.errorIn(node, "no-overload", message, "'bitcast' is between numbers or vectors of the same size in bytes");
}

/** Undefined if the function does not take such arguments. */
function checkPointerCall(c: Checker, node: Call, name: string, target: Type): Type | undefined {
  const [pointer, ...rest] = node.args;
  const { space, element: stored } = pointer.type;
  switch (name) {
    case "arrayLength":
      return stored.kind === Kind.Array && has(stored, Trait.RuntimeSized) ? U32 : undefined;
    case "bufferLength":
      return stored.kind === Kind.Buffer ? U32 : undefined;
    case "bufferView":
    case "bufferArrayView":
      return stored.kind === Kind.Buffer ? checkView(c, node, target) : undefined;
    case "workgroupUniformLoad":
      if (space !== AddressSpace.Workgroup) return undefined;
      noteAccess(c, pointer, space, Access.Read);
      return stored.kind === Kind.Atomic ? stored.element : has(stored, Trait.Constructible) ? stored : undefined;
    default: {
      if (stored.kind !== Kind.Atomic) return undefined;
      const { element } = stored;
      if (!rest.every((arg) => convert(c, arg, element, `the value for '${name}'`))) return INVALID;
      const isStore = name === "atomicStore";
      noteAccess(c, pointer, space, name === "atomicLoad" ? Access.Read : isStore ? Access.Write : Access.ReadWrite);
      return isStore ? VOID : rest.length === 2 ? exchangeResultType(element) : element;
    }
  }
}

function checkView(c: Checker, node: Call, viewed: Type): Type | undefined {
  const [pointer, ...numbers] = node.args;
  if (!numbers.every(({ type }) => type.kind === Kind.Scalar && isInteger(type.scalar))) return undefined;
  if (numbers.some((number) => concretize(c, number) === INVALID)) return INVALID;
  const { space, access } = pointer.type;
  const [offset, size] = numbers.map(({ value }) => value as number | undefined);
  const fault = viewFault(viewed, numbers.length > 1, offset ?? 0, size);
  if (fault !== undefined) return c.errorIn(node, "bad-argument", fault);
  requireBytes(c, pointer, (offset ?? 0) + (size ?? leastSize(viewed)));
  return pointerType(space, viewed, access);
}

/** Of a pointer to a buffer. If it is a parameter, the callers must see to it too. */
export function requireBytes(c: Checker, pointer: Expression, bytes: number): void {
  const root = rootOf(pointer);
  const { count } = pointer.type.element;
  if (count === 0 || bytes <= count) root.viewedBytes = Math.max(root.viewedBytes, bytes);
  else c.errorIn(pointer, "bad-argument", `this buffer has ${count} bytes, and a view of it needs ${bytes}`);
}

/** An offset that is not a constant counts as 0. */
function viewFault(type: Type, isSized: boolean, offset: number, size: number | undefined): string | undefined {
  const name = `'${typeName(type)}'`;
  const tail = runtimeArrayOf(type);
  if (
    !has(type, Trait.HostShareable) ||
    has(type, Trait.HasAtomic) ||
    type.kind === Kind.Buffer ||
    type.overrideCount
  ) {
    return `a buffer cannot be viewed as ${name}`;
  }
  if (isSized && tail === undefined) return `${name} has no array that is sized at run time`;
  if (offset < 0 || offset % type.alignment !== 0)
    return `the offset must be 0 or more, and a multiple of ${type.alignment}`;
  if (
    tail !== undefined &&
    size !== undefined &&
    (size < leastSize(type) || (size - tail.offset) % strideOf(tail.type) !== 0)
  ) {
    return `${size} bytes do not hold ${name} with one or more whole elements`;
  }
  return undefined;
}
