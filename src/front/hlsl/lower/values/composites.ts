// Taking values apart into their components, and putting values together from components.

import { constructFromParts, constructNumeric } from "../../../../core/semantics/construct.ts";
import { convertBasic } from "../../../../core/semantics/conversions.ts";
import { Limit } from "../../../../core/source/limits.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { constantNode, loopNode, unaryNode } from "../../../../core/tree/build.ts";
import { type Expression, expressionOf, NodeKind } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { componentCount, contains, elementCount, elementType, isNumeric } from "../../../../core/types/queries.ts";
import {
  type ArrayType,
  INT,
  type NumericType,
  scalarOrVectorType,
  type Type,
  TypeKind,
} from "../../../../core/types/type.ts";
import { isSingle } from "../../program/numerics.ts";
import { bitfieldsIn, readBitfield, withBitfield } from "./bitfields.ts";
import { element, int, Steps, store } from "./build.ts";
import { loneComponent, quotedType, reshape, toType } from "./conversions.ts";
import { foldedPart } from "./flattened.ts";
import { applyBinary } from "./operators.ts";
import { convertPointer } from "./pointers.ts";
import type { Bitfield, Lowering } from "./state.ts";

export function partTypes(type: Type): Type[] {
  return type.kind === TypeKind.Struct
    ? type.members.map((each) => each.type)
    : new Array(elementCount(type)).fill(elementType(type));
}

/** Whether a list goes into it, and does not take it whole. */
function hasParts(type: Type): boolean {
  return (
    type.kind !== TypeKind.Scalar && type.kind <= TypeKind.Struct && !(type.kind === TypeKind.Struct && type.asBuffer)
  );
}

/** A value is spelt out component by component, so its size has a bound. */
export function requireSpellable({ diagnostics }: Lowering, position: Position, type: Type): void {
  // An empty struct has no component, and takes a step all the same.
  const leafCount = (part: Type): number => {
    if (part.kind === TypeKind.Array) return part.length.count * leafCount(part.element);
    return part.kind === TypeKind.Struct
      ? part.members.reduce((sum, each) => sum + leafCount(each.type), 0) || 1
      : componentCount(part);
  };
  if (leafCount(type) > Limit.FilledComponents)
    diagnostics.fatal(
      position,
      "limit",
      `${quotedType({ type })} has more than ${Limit.FilledComponents} components to fill`,
    );
}

/** From exactly its parts. A struct may have none. */
export function fromParts(position: Position, type: Type, parts: Expression[]): Expression {
  return parts.length === 0 ? constantNode(position, type, []) : constructFromParts(position, type, parts);
}

/** A value whose every component is the scalar, which must be free of side effects. */
export function filledWith(context: Lowering, position: Position, type: Type, scalar: Expression): Expression {
  if (type.kind === TypeKind.Scalar) return convertBasic(scalar, type.basic);
  if (isNumeric(type) && scalar.kind === NodeKind.Constant)
    return reshape(convertBasic(constantNode(position, scalar.type, scalar.value), type.basic), { type });
  if (type.kind === TypeKind.Reference) return convertPointer(context, position, scalar, type) ?? scalar;
  if (!hasParts(type)) return unset(context, position, type);
  if (type.kind === TypeKind.Array && type.length.specialized !== undefined)
    return filledByLoop(context, position, type, scalar);
  const parts = partTypes(type).map((part, i) => {
    const bitfields = bitfieldsIn(context, type, i);
    return bitfields
      ? wordOf(context, position, part, bitfields, () => scalar)
      : filledWith(context, position, part, scalar);
  });
  return fromParts(position, type, parts);
}

/** The length of the array is not known until it is specialized. */
function filledByLoop(context: Lowering, position: Position, type: ArrayType, scalar: Expression): Expression {
  const steps = new Steps(position);
  const array = steps.temporary("@filled", type);
  const index = steps.save("@index", int(position, 0));
  const goesOn = applyBinary(context, position, Operator.Less, index, expressionOf(type.length.specialized ?? index));
  const fill = store(position, element(position, array, index), filledWith(context, position, type.element, scalar));
  steps.add(loopNode(position, goesOn, fill, unaryNode(position, INT, Operator.PreIncrement, index), true));
  return steps.yielding(array);
}

/** The member that holds some bitfields, from a value for each. */
export function wordOf(
  context: Lowering,
  position: Position,
  type: Type,
  bitfields: readonly Bitfield[],
  valueFor: (field: Bitfield) => Expression,
): Expression {
  return bitfields.reduce(
    (word, field) => withBitfield(context, position, word, field, valueFor(field)),
    convertBasic(int(position, 0), type.basic),
  );
}

/** A handle has no zero. It is left unset, and legalizing removes it unless it is used. */
export function unset(context: Lowering, position: Position, type: Type): Expression {
  context.needsLegalization = true;
  return new Steps(position).temporary("@unset", type);
}

/** The scalars and handles of a value that is free of side effects. With `byWords`, bitfields stay in their words. */
export function componentsOf(context: Lowering, position: Position, node: Expression, byWords = false): Expression[] {
  const { type } = node;
  if (!hasParts(type)) return [node];
  if (type.kind === TypeKind.Array) requireSpellable(context, position, type);
  return partTypes(type).flatMap((_, i) => {
    const part = foldedPart(context, position, node, i);
    const bitfields = byWords ? undefined : bitfieldsIn(context, type, i);
    return (
      bitfields?.map((field) => readBitfield(context, position, part, field)) ??
      componentsOf(context, position, part, byWords)
    );
  });
}

/** A value of the type, from as many of the components as it takes. */
export function assemble(
  context: Lowering,
  position: Position,
  type: Type,
  components: Iterator<Expression>,
  byWords = false,
): Expression {
  const next = (): Expression => components.next().value ?? int(position, 0);
  if (!hasParts(type)) return toType(context, next(), type);
  const parts = partTypes(type).map((part, i) => {
    const bitfields = byWords ? undefined : bitfieldsIn(context, type, i);
    return bitfields
      ? wordOf(context, position, part, bitfields, next)
      : assemble(context, position, part, components, byWords);
  });
  return fromParts(position, type, parts);
}

/** Anything from the components of anything. As in DXC, a cast to or from a struct of bitfields goes by their words. */
export function fromComponents(
  context: Lowering,
  position: Position,
  type: Type,
  args: readonly Expression[],
): Expression {
  const steps = new Steps(position);
  const values = args.map((each) => steps.stable(each));
  const [first] = values;
  const isVectorArray = (own: Type): boolean => own.kind === TypeKind.Array && own.element.kind <= TypeKind.Vector;
  if (values.length === 1 && isVectorArray(type) && isVectorArray(first.type))
    return steps.yielding(castArray(context, position, type, first));
  const hasBitfields = (own: Type): boolean =>
    contains(own, (part) => context.structs.get(part)?.bitfields !== undefined);
  const byWords = values.length === 1 && hasBitfields(type) !== hasBitfields(first.type);
  return steps.yielding(
    assemble(
      context,
      position,
      type,
      values.flatMap((each) => componentsOf(context, position, each, byWords)).values(),
      byWords,
    ),
  );
}

/** Elements that have the right shape are taken whole. */
function castArray(context: Lowering, position: Position, type: Type, source: Expression): Expression {
  const shape = elementType(type);
  const components = componentsOf(context, position, source).values();
  const parts = partTypes(type).map((_, i) =>
    shape.size === elementType(source.type).size
      ? foldedPart(context, position, source, i)
      : assemble(context, position, scalarOrVectorType(source.type.basic, shape.size), components),
  );
  const node = constructFromParts(
    position,
    type,
    parts.map((part) => convertBasic(part, type.basic)),
  );
  if (node.kind === NodeKind.Construct) node.isCast = true;
  return node;
}

/** A scalar, a vector or a matrix, from numbers. */
export function fromNumbers(position: Position, type: NumericType, args: readonly Expression[]): Expression {
  if (args.length === 1 && args[0].type === type) return args[0];
  const parts = args.some((each) => each.type.columns === 1) ? args.map((each) => loneComponent(each, { type })) : args;
  const isSpread = args.length === 1 && type.kind === TypeKind.Matrix && isSingle(parts[0].type);
  return isSpread ? reshape(convertBasic(parts[0], type.basic), { type }) : constructNumeric(position, type, parts);
}
