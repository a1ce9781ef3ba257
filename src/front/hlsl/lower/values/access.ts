// The elements and swizzles of values, and the operations that SPIR-V has only for the columns of a matrix.

import { buildIndex, buildMember, buildSwizzle } from "../../../../core/semantics/access.ts";
import { integerValue } from "../../../../core/semantics/constness.ts";
import { constructFromParts, constructNumeric } from "../../../../core/semantics/construct.ts";
import { convertBasic } from "../../../../core/semantics/conversions.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Basic, isIntegral } from "../../../../core/types/basic.ts";
import { CONST, isSpecConstant, withMemory } from "../../../../core/types/qualifier.ts";
import { elementCount } from "../../../../core/types/queries.ts";
import { INT, matrixType, scalarType, TypeKind, UNSIZED, vectorType } from "../../../../core/types/type.ts";
import { isSingle } from "../../program/numerics.ts";
import { element, implicitMember, int, Steps } from "./build.ts";
import { quotedType, reshape } from "./conversions.ts";
import { elementOf, isFlattened, partOf } from "./flattened.ts";
import { dereference } from "./pointers.ts";
import type { Lowering } from "./state.ts";

/** Any number serves as an index. */
export function asInteger(index: Expression): Expression {
  return isIntegral(index.type.basic) ? index : convertBasic(index, Basic.Uint);
}

export function bufferElement(position: Position, buffer: Expression, index: Expression): Expression {
  return element(position, implicitMember(position, buffer, 0), index);
}

/** Of anything but a texture. */
export function indexInto(context: Lowering, position: Position, base: Expression, given: Expression): Expression {
  const { type } = base;
  const integer = asInteger(given);
  const index =
    integer.type.kind === TypeKind.Scalar || isSingle(integer.type) ? integer : reshape(integer, { type: INT });
  if (type.kind === TypeKind.Struct) return bufferElement(position, base, index);
  if (type.kind === TypeKind.Reference) return dereference(position, base, index);
  if (isSingle(type)) return base;
  const value = integerValue(index);
  if (type.kind === TypeKind.Array && type.length.count === UNSIZED) {
    // As in glslang, an array within the element of a buffer does not show how it is indexed.
    if (value === undefined) type.length.isVariablyIndexed = base.kind === NodeKind.Variable;
    else type.length.implicitCount = Math.max(type.length.implicitCount, value + 1);
  } else if (
    value !== undefined &&
    (value < 0 || value >= elementCount(type)) &&
    !(type.kind === TypeKind.Array && type.length.specialized)
  ) {
    // In an instance of a generic, or by a fold that the checker does not know.
    context.diagnostics.error(position, "bad-index", `the index ${value} is out of range for ${quotedType(base)}`);
    return buildIndex(position, base, int(position, 0));
  }
  // SPIR-V cannot pick an element when it specializes.
  if (base.kind === NodeKind.Constant && isSpecConstant(index.qualifier))
    return Object.assign(buildIndex(position, base, index), { qualifier: CONST });
  return isFlattened(context, base) ? elementOf(context, position, base, index) : buildIndex(position, base, index);
}

export function memberAt(context: Lowering, position: Position, base: Expression, index: number): Expression {
  const { type } = base;
  if (type.kind !== TypeKind.Struct) return base;
  if (isFlattened(context, base)) return partOf(context, position, base, index);
  const node = buildMember(position, base, type, index);
  // In glslang's tree for HLSL, a member does not show that its buffer is read-only.
  if (node.kind === NodeKind.Member) node.qualifier = withMemory(node.qualifier, type.members[index].qualifier.memory);
  return node;
}

/** Of a scalar or a vector. */
export function swizzle(position: Position, base: Expression, components: readonly number[]): Expression {
  const { type } = base;
  if (type.size > 1 || (type.kind === TypeKind.Vector && components.length === 1))
    return buildSwizzle(position, base, components);
  if (components.length === 1) return base;
  return constructNumeric(position, vectorType(type.basic, components.length), [
    reshape(base, { type: scalarType(type.basic) }),
  ]);
}

function part(position: Position, base: Expression, index: number): Expression {
  return base.kind === NodeKind.Constant
    ? buildIndex(position, base, int(position, index))
    : element(position, base, index);
}

/** Whether the swizzle of a matrix is one element or one whole row, which the tree can name. */
export function isPlainSwizzle(components: readonly number[], rowLength: number): boolean {
  return (
    components.length === 1 ||
    (components.length === rowLength && components.every((each, i) => each === (components[0] & ~3) + i))
  );
}

/** The elements that a swizzle picks from a matrix that is free of side effects. */
export function matrixElements(position: Position, matrix: Expression, components: readonly number[]): Expression[] {
  return components.map((each) => part(position, part(position, matrix, each >> 2), each & 3));
}

export function swizzleMatrix(position: Position, base: Expression, components: readonly number[]): Expression {
  if (components.length === 1) return matrixElements(position, base, components)[0];
  if (isPlainSwizzle(components, base.type.size)) return part(position, base, components[0] >> 2);
  const steps = new Steps(position);
  return steps.yielding(
    constructFromParts(
      position,
      vectorType(base.type.basic, components.length),
      matrixElements(position, steps.stable(base), components),
    ),
  );
}

/** Applies an operation to each column. An operand that is no matrix is passed whole each time. */
export function byColumn(
  position: Position,
  operands: readonly Expression[],
  operate: (columns: Expression[]) => Expression,
): Expression {
  const steps = new Steps(position);
  const saved = operands.map((operand) => steps.named("@matrix", operand));
  const count = Math.max(...operands.map(({ type }) => type.columns));
  const columns = Array.from({ length: count }, (_, i) =>
    operate(saved.map((each) => (each.type.kind === TypeKind.Matrix ? part(position, each, i) : each))),
  );
  const { basic, size } = columns[0].type;
  return steps.yielding(constructFromParts(position, matrixType(basic, count, size), columns));
}
