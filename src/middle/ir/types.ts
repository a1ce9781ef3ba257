// Reads types, and the constants that have them.

import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import type { Instruction, Type } from "./module.ts";

export function isPointer(type: Type): boolean {
  return type.op === Op.TypePointer;
}

export function pointeeOf(pointer: Type): Type {
  return pointer.args[0];
}

export function storageOf(pointer: Type): StorageClass {
  return pointer.literals[0];
}

export function isScalar({ op }: Type): boolean {
  return op === Op.TypeBool || op === Op.TypeInt || op === Op.TypeFloat;
}

/** The scalar of a vector or a matrix. Any other type is returned as it is. */
export function scalarOf(type: Type): Type {
  const column = type.op === Op.TypeMatrix ? type.args[0] : type;
  return column.op === Op.TypeVector ? column.args[0] : column;
}

/** Of an integer or a float. */
export function bitsIn(scalar: Type): number {
  return scalar.literals[0];
}

export function isSigned(scalar: Type): boolean {
  return scalar.op === Op.TypeInt && scalar.literals[1] === 1;
}

/** How many components, columns, elements or members. 0 if it is no composite, or if its length is not yet fixed. */
export function partCount(type: Type): number {
  if (type.op === Op.TypeVector || type.op === Op.TypeMatrix) return type.literals[0];
  if (type.op === Op.TypeArray) return integerOf(type.args[1]) ?? 0;
  return type.op === Op.TypeStruct ? type.args.length : 0;
}

/** The type of that component, column, element or member. */
export function partType(type: Type, index: number): Type {
  return type.args[type.op === Op.TypeStruct ? index : 0];
}

/** An image, a sampler or another handle, which Vulkan lets a shader load and use but not store or choose. */
export function isOpaque({ op }: Type): boolean {
  return (
    op === Op.TypeImage || op === Op.TypeSampler || op === Op.TypeSampledImage || op === Op.TypeAccelerationStructureKHR
  );
}

/** Specialization constants are not: their values are not known yet. */
export function isConstant({ op }: Instruction): boolean {
  return (op >= Op.ConstantTrue && op <= Op.ConstantComposite) || op === Op.ConstantNull;
}

/** The value of an integer constant, if a number holds it exactly. */
export function integerOf({ op, type, literals }: Instruction): number | undefined {
  if (type.op !== Op.TypeInt) return undefined;
  if (op !== Op.Constant) return op === Op.ConstantNull ? 0 : undefined;
  if (literals.length === 1) return literals[0] > 0x7fff_ffff && !isSigned(type) ? literals[0] : literals[0] | 0;
  const value = (isSigned(type) ? literals[1] | 0 : literals[1]) * 2 ** 32 + literals[0];
  return Number.isSafeInteger(value) ? value : undefined;
}

export function booleanOf({ op, type }: Instruction): boolean | undefined {
  if (op === Op.ConstantTrue) return true;
  return op === Op.ConstantFalse || (op === Op.ConstantNull && type.op === Op.TypeBool) ? false : undefined;
}

const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** The value of a constant that is an IEEE float of 32 or 64 bits. */
export function floatOf({ op, type, literals }: Instruction): number | undefined {
  if (type.op !== Op.TypeFloat || bitsIn(type) < 32) return undefined;
  if (op !== Op.Constant) return op === Op.ConstantNull ? 0 : undefined;
  scratch.setUint32(0, literals[0], true);
  if (literals.length === 1) return scratch.getFloat32(0, true);
  scratch.setUint32(4, literals[1], true);
  return scratch.getFloat64(0, true);
}

export function isAccessChain({ op }: Instruction): boolean {
  return op === Op.AccessChain || op === Op.InBoundsAccessChain;
}

/** What the operands of an access chain, up to `end`, lead to: a pointer, and then indices. */
export function typeReached(args: readonly Instruction[], end = args.length): Type {
  let type = pointeeOf(args[0].type);
  for (let i = 1; i < end; i++) type = partType(type, integerOf(args[i]) ?? 0);
  return type;
}

/** Whether it is the address of one component of a vector. */
export function pointsToComponent(pointer: Instruction): boolean {
  if (!isAccessChain(pointer)) return false;
  const { args } = pointer;
  return args.length === 1 ? pointsToComponent(args[0]) : typeReached(args, args.length - 1).op === Op.TypeVector;
}

/** The variable, parameter or other pointer that a run of access chains starts from. */
export function rootOf(pointer: Instruction): Instruction {
  let root = pointer;
  while (isAccessChain(root)) root = root.args[0];
  return root;
}

/** Whether it is a pointer that is no number, and so cannot be kept in memory or chosen at run time. */
export function isLogicalPointer(type: Type): boolean {
  return isPointer(type) && storageOf(type) !== StorageClass.PhysicalStorageBuffer;
}

export function isArray({ op }: Type): boolean {
  return op === Op.TypeArray || op === Op.TypeRuntimeArray;
}

/** The type without any of its array dimensions. */
export function elementOf(type: Type): Type {
  let element = type;
  while (isArray(element)) element = element.args[0];
  return element;
}

/** Through all dimensions. 1 if it is no array, and 0 if a length is not fixed. */
export function elementCount(type: Type): number {
  return isArray(type) ? partCount(type) * elementCount(type.args[0]) : 1;
}

/** How many components a vector has, or columns a matrix. 1 for a scalar. */
export function widthOf(type: Type): number {
  return partCount(type) || 1;
}
