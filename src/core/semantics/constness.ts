// What the result of an operation keeps of its operands' qualifiers: above all, whether it is still constant.

import { constantNode } from "../tree/build.ts";
import { type ConstantNode, type Expression, NodeKind } from "../tree/nodes.ts";
import { isIntegral } from "../types/basic.ts";
import type { Constant } from "../types/constant.ts";
import {
  Flag,
  isSpecConstant,
  type Qualifier,
  qualifier,
  Storage,
  TEMPORARY,
  withFlags,
  withStorage,
} from "../types/qualifier.ts";
import { TypeKind } from "../types/type.ts";

/** Known when compiling, or when specializing. */
export function isConstant(node: Expression): boolean {
  return node.qualifier.storage === Storage.Const;
}

export function isFolded(node: Expression): node is ConstantNode {
  return node.kind === NodeKind.Constant;
}

/** Whether an operation on these two could be a specialization constant: both are constant, and not both folded. */
export function specializes(left: Expression, right: Expression): boolean {
  return (isSpecConstant(left.qualifier) && isConstant(right)) || (isSpecConstant(right.qualifier) && isConstant(left));
}

export function markSpecConstant(node: Expression): void {
  node.qualifier = withFlags(withStorage(node.qualifier, Storage.Const), node.qualifier.flags | Flag.SpecConstant);
}

/** A value computed from a non-uniform one is non-uniform. */
export function inheritNonUniform(node: Expression, operand: Expression): void {
  if (operand.qualifier.flags & Flag.NonUniform) {
    node.qualifier = withFlags(node.qualifier, node.qualifier.flags | Flag.NonUniform);
  }
}

/** The qualifier of a value that is read from an object and passed on as it is. */
export function temporaryFrom(source: Qualifier): Qualifier {
  const kept = source.flags & (Flag.Invariant | Flag.Precise);
  return kept === Flag.None ? TEMPORARY : qualifier(Storage.Temporary, kept);
}

/** The constant that stands in for an operation once it is folded. */
export function foldedInto(node: Expression, value: Constant): ConstantNode {
  const constant = constantNode(node.position, node.type, value);
  constant.precision = node.precision;
  return constant;
}

/** The value of a folded scalar integer. */
export function integerValue(node: Expression): number | undefined {
  const isInteger = node.type.kind === TypeKind.Scalar && isIntegral(node.type.basic);
  if (!isInteger || node.kind !== NodeKind.Constant) return undefined;
  const value = Number(node.value[0]);
  // V8 may hold it as a float, and would then hold every length, offset and word that is made from it so.
  return value === (value | 0) ? value | 0 : value;
}
