// Building the parts of a value: elements, members and swizzles. The callers have checked that the part exists.

import type { Position } from "../source/sources.ts";
import { constantNode, indexNode, memberNode, swizzleNode } from "../tree/build.ts";
import { type ConstantNode, type Expression, NodeKind } from "../tree/nodes.ts";
import {
  Flag,
  isSpecConstant,
  type Qualifier,
  qualifier,
  Storage,
  TEMPORARY,
  withFlags,
  withMemory,
} from "../types/qualifier.ts";
import { componentCount, elementType } from "../types/queries.ts";
import { INT, type StructType, scalarOrVectorType, type Type, TypeKind } from "../types/type.ts";
import { inheritNonUniform, markSpecConstant, specializes } from "./constness.ts";

export function buildIndex(position: Position, base: Expression, index: Expression): Expression {
  const type = elementType(base.type);
  if (base.kind === NodeKind.Constant && index.kind === NodeKind.Constant) {
    // A constant of a length that is not known may have one value for all its components.
    const number = Math.min(Number(index.value[0]), base.value.length - 1);
    const part = constantPart(position, type, base, number * componentCount(type));
    part.precision = base.precision;
    return part;
  }
  const node = indexNode(position, type, base, index);
  node.qualifier = elementQualifier(base.qualifier);
  node.precision = base.precision;
  if (specializes(base, index) && isCounted(base.type)) markSpecConstant(node);
  inheritNonUniform(node, index);
  return node;
}

/** Whether the number of elements is known when compiling. */
export function isCounted(type: Type): boolean {
  return type.kind !== TypeKind.Extended || (type.size > 0 && type.parameters[0].specialized === undefined);
}

/** An element keeps all that is said of its array, but for the storage. */
function elementQualifier(array: Qualifier): Qualifier {
  if (array === TEMPORARY) return array;
  const flags = array.flags & ~(Flag.SpecConstant | Flag.OwnStorageName);
  return qualifier(Storage.Temporary, flags, array.memory, array.builtIn, array.layout);
}

export function buildMember(position: Position, base: Expression, { members }: StructType, index: number): Expression {
  const member = members[index];
  if (base.kind === NodeKind.Constant) {
    const offset = members.slice(0, index).reduce((sum, earlier) => sum + componentCount(earlier.type), 0);
    const part = constantPart(position, member.type, base, offset);
    part.precision = member.precision;
    return part;
  }
  const node = memberNode(position, member.type, base, index);
  const inherited = base.qualifier.flags & (Flag.Precise | Flag.NonUniform);
  const own = member.qualifier;
  const { memory } = base.qualifier;
  node.qualifier =
    (memory | inherited) === 0 ? own : withFlags(withMemory(own, own.memory | memory), own.flags | inherited);
  node.precision = member.precision;
  return node;
}

/** One or more components of a vector. */
export function buildSwizzle(position: Position, base: Expression, components: readonly number[]): Expression {
  const type = scalarOrVectorType(base.type.basic, components.length);
  if (base.kind === NodeKind.Constant)
    return constantNode(
      position,
      type,
      components.map((i) => base.value[i]),
    );
  const node =
    components.length === 1
      ? indexNode(position, type, base, constantNode(position, INT, components))
      : swizzleNode(position, type, base, components);
  node.precision = base.precision;
  if (base.qualifier.flags === Flag.None) return node;
  if (isSpecConstant(base.qualifier)) markSpecConstant(node);
  inheritNonUniform(node, base);
  return node;
}

function constantPart(position: Position, type: Type, whole: ConstantNode, offset: number): ConstantNode {
  return constantNode(position, type, whole.value.slice(offset, offset + componentCount(type)));
}

/** The variable or value that a chain of elements, members and swizzles starts from. */
export function accessRoot(access: Expression): Expression {
  let node = access;
  while (node.kind === NodeKind.Index || node.kind === NodeKind.Member || node.kind === NodeKind.Swizzle) {
    node = node.base;
  }
  return node;
}
