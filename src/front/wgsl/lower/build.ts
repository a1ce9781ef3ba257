// Short ways to make nodes of the shared tree. Each takes its position from its first operand.

import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import {
  assignNode,
  binaryNode,
  constantNode,
  constructNode,
  indexNode,
  intrinsicNode,
  memberNode,
  swizzleNode,
  unaryNode,
} from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic } from "../../../core/types/basic.ts";
import { elementType } from "../../../core/types/queries.ts";
import {
  BOOL,
  type NumericType,
  type StructType,
  scalarOrVectorType,
  type Type,
  UINT,
  withBasic,
} from "../../../core/types/type.ts";
import { INTRINSICS } from "./intrinsics.ts";

/** A scalar, or a vector whose components are all the same. */
export function constant(type: Type, value: number, position: Position = NOWHERE): Expression {
  return constantNode(position, type, new Array<number>(type.size).fill(value));
}

export function uint(value: number): Expression {
  return constant(UINT, value);
}

/** A constant of the type of `like`. */
export function filled(like: Expression, value: number): Expression {
  return constant(like.type, value, like.position);
}

/** The components of a constant; undefined for anything else. */
export function numbersOf(node: Expression): readonly number[] | undefined {
  return node.kind === NodeKind.Constant ? (node.value as readonly number[]) : undefined;
}

/** An operation whose result has the type of its left side. A number on the right gets that type too. */
export function apply(left: Expression, operator: Operator, right: Expression | number): Expression {
  return binaryNode(left.position, left.type, operator, left, typeof right === "number" ? filled(left, right) : right);
}

const VECTOR_COMPARISONS: Readonly<Partial<Record<Operator, string>>> = {
  [Operator.Equal]: "equal",
  [Operator.NotEqual]: "notEqual",
  [Operator.Less]: "lessThan",
  [Operator.Greater]: "greaterThan",
  [Operator.LessOrEqual]: "lessThanEqual",
  [Operator.GreaterOrEqual]: "greaterThanEqual",
};

/** By component, as WGSL compares. */
export function compare(left: Expression, operator: Operator, right: Expression | number): Expression {
  const other = typeof right === "number" ? filled(left, right) : right;
  if (left.type.size === 1) return binaryNode(left.position, BOOL, operator, left, other);
  return intrinsic(VECTOR_COMPARISONS[operator] as string, shapedLike(left, Basic.Bool), left, other);
}

export function shapedLike({ type }: Expression, basic: Basic): Type {
  return withBasic(type as NumericType, basic);
}

export function intrinsic(name: string, type: Type, ...args: Expression[]): Expression {
  return intrinsicNode(args[0]?.position ?? NOWHERE, type, INTRINSICS.named(name), args);
}

/** A function whose result has the type of its first argument. A number among the others gets that type too. */
export function math(name: string, first: Expression, ...others: (Expression | number)[]): Expression {
  return intrinsic(
    name,
    first.type,
    first,
    ...others.map((arg) => (typeof arg === "number" ? filled(first, arg) : arg)),
  );
}

/** Evaluates both sides. */
export function select(ifFalse: Expression, ifTrue: Expression | number, condition: Expression): Expression {
  return math("mix", ifFalse, ifTrue, condition);
}

/** Between integers, this keeps the bits. */
export function convert(value: Expression, basic: Basic): Expression {
  if (value.type.basic === basic) return value;
  const type = shapedLike(value, basic);
  const numbers = numbersOf(value);
  if (
    value.type.basic !== Basic.Float &&
    numbers?.every((x) => Number.isInteger(x) && x > -1 && x < 2 ** 11 && basic !== Basic.Bool)
  ) {
    return constantNode(value.position, type, numbers);
  }
  return unaryNode(value.position, type, Operator.Convert, value);
}

export function bitcast(value: Expression, type: Type): Expression {
  return value.type === type ? value : intrinsic("bitCast", type, value);
}

export function construct(type: Type, ...parts: Expression[]): Expression {
  return constructNode(parts[0].position, type, parts);
}

/** The vector of all the components of scalars and vectors of one basic type. */
export function vector(...parts: Expression[]): Expression {
  if (parts.length === 1) return parts[0];
  const size = parts.reduce((sum, { type }) => sum + type.size, 0);
  return construct(scalarOrVectorType(parts[0].type.basic, size), ...parts);
}

/** A scalar as a vector of `size` components. A vector stays as it is. */
export function splat(value: Expression, size: number): Expression {
  if (value.type.size === size) return value;
  const type = scalarOrVectorType(value.type.basic, size);
  const number = numbersOf(value)?.[0];
  return number === undefined ? construct(type, value) : constant(type, number, value.position);
}

/** An element, a column or a component. */
export function element(base: Expression, index: Expression | number): Expression {
  return indexNode(base.position, elementType(base.type), base, typeof index === "number" ? uint(index) : index);
}

export function member(base: Expression, index: number): Expression {
  return memberNode(base.position, (base.type as StructType).members[index].type, base, index);
}

export function swizzle(base: Expression, components: readonly number[]): Expression {
  if (base.type.size === 1) return base;
  if (components.length === 1) return element(base, components[0]);
  return swizzleNode(base.position, scalarOrVectorType(base.type.basic, components.length), base, components);
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

export function assign(target: Expression, value: Expression): Expression {
  return assignNode(target.position, target.type, Operator.Assign, target, value);
}
