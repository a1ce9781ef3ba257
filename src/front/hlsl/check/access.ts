// Checking `a[i]` and `a.b`.

import { buildIndex, buildMember, buildSwizzle } from "../../../core/semantics/access.ts";
import { integerValue } from "../../../core/semantics/constness.ts";
import { constructNumeric } from "../../../core/semantics/construct.ts";
import { convertBasic } from "../../../core/semantics/conversions.ts";
import { parseSwizzle } from "../../../core/semantics/swizzles.ts";
import type { Position } from "../../../core/source/sources.ts";
import { didYouMean } from "../../../core/source/suggest.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { Basic, isIntegral } from "../../../core/types/basic.ts";
import { CONST, isSpecConstant, withMemory } from "../../../core/types/qualifier.ts";
import { elementCount, isNumeric, isUnsizedArray } from "../../../core/types/queries.ts";
import type { Member } from "../../../core/types/type.ts";
import { INT, type StructType, scalarType, TypeKind, UNSIZED, vectorType } from "../../../core/types/type.ts";
import { bufferElement } from "../intrinsics/buffer-methods.ts";
import { indexTexture } from "../intrinsics/texel-loads.ts";
import { uint } from "../lower/build.ts";
import { elementOf, isFlattened, partOf } from "../lower/copies.ts";
import { swizzleMatrix } from "../lower/matrices.ts";
import { readBitfield } from "./bitfields.ts";
import { callOperator } from "./calls.ts";
import type { Context } from "./context.ts";
import { errorValue, isSingle, quotedType, reshape } from "./conversions.ts";
import { symbolValue } from "./names.ts";
import { dereference } from "./pointers.ts";
import { namesWithin, skipIfDoubtful } from "./recovery.ts";

/** Any number serves as an index. */
export function asInteger(index: Expression): Expression {
  return isIntegral(index.type.basic) ? index : convertBasic(index, Basic.Uint);
}

export function checkIndex(context: Context, position: Position, base: Expression, given: Expression): Expression {
  const { type } = base;
  const refuse = (fault: string): Expression => {
    context.diagnostics.error(position, "bad-index", fault);
    return errorValue(position);
  };
  const call = callOperator(context, position, "[]", [base, given]);
  if (call !== undefined) return call;
  if (!isNumeric(given.type)) return refuse(`${quotedType(given)} cannot be an index`);
  if (type.kind === TypeKind.Sampler) return indexTexture(context, position, base, type, given, undefined);
  const integer = asInteger(given);
  const index = isSingle(integer.type) ? integer : reshape(integer, { type: INT });
  if (type.kind === TypeKind.Struct && context.buffers.traitsOf(type)) return bufferElement(position, base, index);
  if (type.kind === TypeKind.Reference) return dereference(context, position, base, index);
  if (type.kind > TypeKind.Array) return refuse(`${quotedType(base)} cannot be indexed`);

  const value = integerValue(index);
  const count = elementCount(type);
  const isOpen = type.kind === TypeKind.Array && (count === UNSIZED || type.length.specialized !== undefined);
  if (value !== undefined && (value < 0 || (value >= count && !isOpen)))
    return refuse(`the index ${value} is out of range for ${quotedType(base)}`);
  if (isSingle(type)) return base;
  if (type.kind === TypeKind.Array && count === UNSIZED) {
    // As in glslang, an array within the element of a buffer does not show how it is indexed.
    if (value === undefined) type.length.isVariablyIndexed = base.kind === NodeKind.Variable;
    else type.length.implicitCount = Math.max(type.length.implicitCount, value + 1);
  }
  if (base.kind === NodeKind.Constant && isSpecConstant(index.qualifier)) {
    // SPIR-V cannot pick an element when it specializes.
    return Object.assign(buildIndex(position, base, index), { qualifier: CONST });
  }
  if (!isFlattened(context, base)) return buildIndex(position, base, index);
  return elementOf(context, position, base, index);
}

export function checkField(context: Context, position: Position, base: Expression, field: string): Expression {
  const { type } = base;
  if (type.kind === TypeKind.Reference)
    return checkField(context, position, dereference(context, position, base), field);
  if (type.kind === TypeKind.Array && field === "Length" && !isUnsizedArray(type))
    return uint(position, type.length.count);
  context.options.hlslObserver?.selected(position, field, type);
  const member = type.kind === TypeKind.Struct ? findMember(context, position, base, type, field) : undefined;
  if (member !== undefined) return member;
  const outcome = type.kind === TypeKind.Matrix ? swizzleMatrix(context, position, base, field) : undefined;
  if (outcome !== undefined) return outcome;
  if (type.kind > TypeKind.Vector) {
    skipIfDoubtful(context, field);
    const hint = didYouMean(field, namesWithin(context, type));
    context.diagnostics.error(position, "no-such-member", `${quotedType(base)} has no member '${field}'`, { hint });
    return base;
  }
  const components = parseSwizzle(context.diagnostics, position, field, type.size);
  if (type.size > 1 || (type.kind === TypeKind.Vector && components.length === 1))
    return buildSwizzle(position, base, components);
  if (components.length === 1) return base;
  return constructNumeric(position, vectorType(type.basic, components.length), [
    reshape(base, { type: scalarType(type.basic) }),
  ]);
}

function findMember(
  context: Context,
  position: Position,
  base: Expression,
  type: StructType,
  field: string,
): Expression | undefined {
  const info = context.structs.get(context.buffers.origins.get(type) ?? type);
  const bitfield = info?.bitfields.get(field);
  if (bitfield !== undefined) return readBitfield(context, position, base, bitfield);
  const index = type.members.findIndex(({ name }) => name === field);
  if (index !== type.members.findLastIndex(({ name }) => name === field)) {
    context.diagnostics.error(position, "redefinition", `${quotedType(base)} has two members named '${field}'`);
  }
  if (index >= 0)
    return isFlattened(context, base)
      ? partOf(context, position, base, index)
      : ownQualifiers(buildMember(position, base, type, index), type.members[index]);
  const shared = info?.scope.findWithin(field);
  return shared && symbolValue(position, shared);
}

/** In glslang's tree for HLSL, a member does not show that its buffer is read-only. */
function ownQualifiers(node: Expression, { qualifier }: Member): Expression {
  if (node.kind === NodeKind.Member) node.qualifier = withMemory(node.qualifier, qualifier.memory);
  return node;
}
