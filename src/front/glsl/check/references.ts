// Buffer references, and the other values that are made from addresses: GL_EXT_buffer_reference and its sequels.

import { convertBasic } from "../../../core/semantics/conversions.ts";
import { buildAssignment, finishBinary } from "../../../core/semantics/operators.ts";
import type { Position } from "../../../core/source/sources.ts";
import { constantNode, constructNode, unaryNode } from "../../../core/tree/build.ts";
import { mayHaveEffect } from "../../../core/tree/effects.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { SymbolKind } from "../../../core/tree/symbols.ts";
import { walk } from "../../../core/tree/walk.ts";
import { Basic, isIntegral, traits } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { referenceStride } from "../../../core/types/memory-layout.ts";
import type { Qualifier } from "../../../core/types/qualifier.ts";
import { contains, isNumeric, isUnsizedArray, sameType } from "../../../core/types/queries.ts";
import {
  ACCELERATION_STRUCTURE,
  arrayType,
  type Member,
  type ReferenceType,
  referenceType,
  scalarType,
  structType,
  type Type,
  TypeKind,
  vectorType,
} from "../../../core/types/type.ts";
import type { Feature } from "../language/dialect.ts";
import type { Context } from "./context.ts";
import type { Named } from "./declared.ts";
import { declare } from "./names.ts";
import { errorValue, quotedType } from "./values.ts";

const ARITHMETIC: Feature = { extensions: ["GL_EXT_buffer_reference2"] };
const AS_PAIRS: Feature = { extensions: ["GL_EXT_buffer_reference_uvec2"] };

/** `layout(buffer_reference) buffer Name;` */
export function declareReferenceAhead(context: Context, named: Named, qualifier: Qualifier): ReferenceType {
  const earlier = context.scopes.declaredHere(named.name);
  if (earlier?.kind === SymbolKind.Type && earlier.type.kind === TypeKind.Reference) return earlier.type;
  const type = referenceType(structType(named.name.text, [], Basic.Block), qualifier);
  declare(context, named, { kind: SymbolKind.Type, type });
  context.module.modes.switches.add("physical_addresses").add("use_storage_buffer");
  return type;
}

/** Makes the name of a block that has been laid out the type of references to it. */
export function defineReference(
  context: Context,
  named: Named,
  qualifier: Qualifier,
  members: readonly Member[],
): void {
  const type = declareReferenceAhead(context, named, qualifier);
  if (type.referent.members.length > 0) {
    context.diagnostics.error(named.position, "redefinition", `'${named.name.text}' is already defined`);
    return;
  }
  checkAlignment(context, named, qualifier, members);
  type.qualifier = qualifier;
  const copies = new Map<Type, Type>();
  for (const member of members) type.referent.members.push({ ...member, type: copyOf(member.type, copies) });
}

function checkAlignment(context: Context, named: Named, { layout }: Qualifier, members: readonly Member[]): void {
  if (layout.referenceAlign === UNSET) return;
  const isTooWide = (part: Type): boolean => isNumeric(part) && traits[part.basic].bits > 8 * layout.referenceAlign;
  const member = members.find(({ type }) => contains(type, isTooWide));
  if (member === undefined) return;
  const message = `'buffer_reference_align' is ${layout.referenceAlign}, less than the size of a scalar of '${member.name}'`;
  context.diagnostics.error(named.position, "bad-layout", message);
}

/** In glslang's SPIR-V, the structs within a referent are types of their own. */
function copyOf(type: Type, copies: Map<Type, Type>): Type {
  if (type.kind === TypeKind.Array) return arrayType(copyOf(type.element, copies), type.length);
  if (type.kind !== TypeKind.Struct) return type;
  const copy = copies.get(type) ?? {
    ...type,
    members: type.members.map((member) => ({ ...member, type: copyOf(member.type, copies) })),
  };
  copies.set(type, copy);
  return copy;
}

function converted(position: Position, type: Type, value: Expression): Expression {
  const isFolded =
    value.kind === NodeKind.Constant && type.size < 2 && value.type.size < 2 && type !== ACCELERATION_STRUCTURE;
  return isFolded ? constantNode(position, type, value.value) : unaryNode(position, type, Operator.Convert, value);
}

function isAddress(type: Type): boolean {
  return type === scalarType(Basic.Uint64) || type === vectorType(Basic.Uint, 2);
}

/** A constructor from or to an address. Undefined if it is none. */
export function convertAddress(
  { dialect }: Context,
  position: Position,
  type: Type,
  args: Expression[],
): Expression | undefined {
  if (args.length !== 1) return undefined;
  const from = args[0].type;
  if (type.kind === TypeKind.Reference && from.kind === TypeKind.Reference)
    return args[0].kind === NodeKind.Constant
      ? converted(position, type, args[0])
      : constructNode(position, type, args);
  const [handle, address] = isAddress(from) ? [type, from] : [from, type];
  if (handle.kind === TypeKind.Reference && isAddress(address)) {
    if (address.size === 2) dialect.require(position, AS_PAIRS, "a 'uvec2' as an address");
  } else if (type !== ACCELERATION_STRUCTURE || !isAddress(from)) {
    return undefined;
  }
  return converted(position, type, args[0]);
}

/** The bytes by which `p + 1` moves a reference. A block that is empty or open-ended has no such size. */
function strideOf(type: Type): bigint | undefined {
  if (type.kind !== TypeKind.Reference || type.referent.members.length === 0) return undefined;
  return contains(type.referent, isUnsizedArray) ? undefined : BigInt(referenceStride(type));
}

/** `reference + count`, `count + reference`, `reference - count` and `reference - reference`; otherwise undefined. */
export function buildAddressArithmetic(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression | undefined {
  const [signed, unsigned] = [scalarType(Basic.Int64), scalarType(Basic.Uint64)];
  const isSwapped = left.type.kind !== TypeKind.Reference;
  const [reference, other] = isSwapped ? [right, left] : [left, right];
  const stride = strideOf(reference.type);
  const isAllowed = operator === Operator.Add || (operator === Operator.Subtract && !isSwapped);
  if (stride === undefined || !isAllowed) return undefined;
  context.dialect.require(position, ARITHMETIC, "arithmetic on a reference");
  const address = converted(position, unsigned, reference);
  if (operator === Operator.Subtract && sameType(left.type, right.type)) {
    const [end, start] = [address, converted(position, unsigned, right)].map((each) => convertBasic(each, Basic.Int64));
    const bytes = finishBinary(position, signed, operator, end, start);
    return finishBinary(position, signed, Operator.Divide, bytes, constantNode(position, signed, [stride]));
  }
  if (other.type.kind !== TypeKind.Scalar || !isIntegral(other.type.basic)) return undefined;
  const count = convertBasic(convertBasic(other, Basic.Int64), Basic.Uint64);
  const bytes = finishBinary(position, unsigned, Operator.Multiply, count, constantNode(position, unsigned, [stride]));
  const moved = finishBinary(position, unsigned, operator, isSwapped ? bytes : address, isSwapped ? address : bytes);
  return converted(position, reference.type, moved);
}

/** `reference += count` and `reference -= count`. */
export function buildAddressStep(
  context: Context,
  position: Position,
  operator: Operator,
  left: Expression,
  right: Expression,
): Expression | undefined {
  // The left side is evaluated twice.
  walk(left, (node) => {
    if (mayHaveEffect(node)) {
      context.diagnostics.error(
        position,
        "unsupported",
        "a reference that is moved in place must be found without side effects",
      );
    }
  });
  const moved = buildAddressArithmetic(context, position, operator, left, right);
  return moved && buildAssignment(context.conversions, position, Operator.Assign, left, moved);
}

export function checkReferenceIndex(
  context: Context,
  position: Position,
  base: Expression,
  index: Expression,
): Expression {
  const moved = buildAddressArithmetic(context, position, Operator.Add, base, index);
  if (moved === undefined)
    context.diagnostics.error(position, "bad-index", `${quotedType(base)} has no fixed size, and cannot be indexed`);
  return moved ?? errorValue(position);
}
