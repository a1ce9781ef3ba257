// HLSL's implicit conversions: between any two scalar types, from a scalar to any shape, and to fewer components.

import { constructFromParts } from "../../../../core/semantics/construct.ts";
import { convertBasic } from "../../../../core/semantics/conversions.ts";
import type { Position } from "../../../../core/source/sources.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { type Qualifier, Storage, TEMPORARY } from "../../../../core/types/qualifier.ts";
import { componentCount, isNumeric, sameLength, sameType, typeName } from "../../../../core/types/queries.ts";
import { SamplerFlag, SamplerForm } from "../../../../core/types/sampler.ts";
import { scalarType, type Type, TypeKind, withBasic } from "../../../../core/types/type.ts";
import { canReshape, isSingle } from "../../program/numerics.ts";
import { spell } from "../../program/spelling.ts";
import { tyOfNumeric } from "../../program/terms.ts";
import { Steps } from "./build.ts";
import { gather } from "./flattened.ts";
import type { Lowering } from "./state.ts";
import { derivesFrom } from "./types.ts";

/** A variable, a parameter or an expression: what a value is converted for. */
export interface Destination {
  readonly type: Type;
  readonly qualifier?: Qualifier;
}

export function quotedType({ type }: Destination): string {
  return `'${spellType(type)}'`;
}

export function reportMismatch(
  { diagnostics }: Lowering,
  position: Position,
  to: Destination,
  value: Expression,
): void {
  diagnostics.error(position, "type-mismatch", `cannot convert ${quotedType(value)} to ${quotedType(to)}`);
}

/** Whether two types that are not numeric are the same, as far as HLSL can tell. */
export function isSameObject(a: Type, b: Type): boolean {
  if (a.kind === TypeKind.Array && b.kind === TypeKind.Array)
    return sameLength(a.length, b.length) && isSameObject(a.element, b.element);
  if (a.kind === TypeKind.Struct && b.kind === TypeKind.Struct && (a.basic === Basic.Block || b.basic === Basic.Block))
    return a.members === b.members;
  if (a.kind !== TypeKind.Sampler || b.kind !== TypeKind.Sampler) return sameType(a, b);
  // A texture becomes a depth texture by how it is used.
  const ignored = a.form === SamplerForm.Texture ? SamplerFlag.Shadow : SamplerFlag.None;
  const isAlike = a.form === b.form && a.sampled === b.sampled && a.dimension === b.dimension;
  return isAlike && a.texel === b.texel && ((a.flags ^ b.flags) & ~ignored) === 0;
}

/** The value in another shape, with the basic type that it has; as it is, if it cannot take that shape. */
export function reshape(node: Expression, { type: wanted, qualifier = TEMPORARY }: Destination): Expression {
  const { type: from, position } = node;
  if (!isNumeric(from) || !isNumeric(wanted) || !canReshape(from, wanted)) return node;
  const type = withBasic(wanted, from.basic);
  if (type === from) return node;
  const steps = new Steps(position);
  // One argument would make a diagonal matrix.
  const fills = type.kind === TypeKind.Matrix && isSingle(from);
  const result = constructFromParts(
    position,
    type,
    fills ? new Array(componentCount(type)).fill(steps.stable(node)) : [node],
  );
  // In glslang's tree the new value has the qualifiers of what it is made for.
  if (result.kind !== NodeKind.Constant && qualifier.storage !== Storage.Const) result.qualifier = qualifier;
  return steps.yielding(result);
}

/** A matrix of one component is a scalar beside anything larger. */
export function loneComponent(node: Expression, { type: other }: Destination): Expression {
  const { type } = node;
  const isLone = type.columns === 1 && type.size === 1 && componentCount(other) > 1;
  return isLone ? reshape(node, { type: scalarType(type.basic) }) : node;
}

/** Undefined if there is no such conversion. */
export function convertTo(context: Lowering, node: Expression, to: Destination): Expression | undefined {
  const { type } = node;
  if (type === to.type) return node;
  if (isNumeric(type) && isNumeric(to.type)) {
    const lone = loneComponent(node, to);
    if (lone !== node) return convertTo(context, lone, to);
    return canReshape(type, to.type) ? reshape(convertBasic(node, to.type.basic), to) : undefined;
  }

  if (isSameObject(type, to.type)) return node;
  // A constant buffer is a value of its struct, and a struct is one of its base.
  return derivesFrom(context, context.buffers.origins.get(type) ?? type, to.type)
    ? gather(context, node, to.type)
    : undefined;
}

/** The checker has seen that it converts, but for what a quirk lets through. */
export function toType(context: Lowering, node: Expression, type: Type): Expression {
  const converted = node.type === type ? node : convertTo(context, node, { type });
  if (converted !== undefined) return converted;
  reportMismatch(context, node.position, { type }, node);
  return new Steps(node.position).temporary("@error", type);
}

/** As HLSL spells it, for the few messages of lowering's own. */
export function spellType(type: Type): string {
  if (isNumeric(type)) return spell(tyOfNumeric(type));
  return type.kind === TypeKind.Array ? `${spellType(type.element)}[${type.length.count || ""}]` : typeName(type);
}

/** Gives two operands one shape: a single component is spread, and otherwise the larger is cut down. */
export function unifyShapes(left: Expression, right: Expression): [Expression, Expression] {
  if (isSingle(left.type)) return [reshape(left, right), right];
  if (isSingle(right.type)) return [left, reshape(right, left)];
  const cut = reshape(left, right);
  return [cut, reshape(right, cut)];
}
