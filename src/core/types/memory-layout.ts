// Sizes, alignments and offsets of the tree's types in buffers, by the rules of packing.ts.

import { Basic, traits } from "./basic.ts";
import { UNSET } from "./layout.ts";
import {
  arrayExtent,
  type Extent,
  GLSLANG_140,
  GLSLANG_430,
  MemberPlacer,
  matrixExtent,
  PACKINGS,
  type Packing,
  type PackingRule,
  roundUp,
  vectorExtent,
} from "./packing.ts";
import { innermost } from "./queries.ts";
import { type Member, type ReferenceType, type Type, TypeKind } from "./type.ts";

/** The name of the block that HLSL's loose uniforms are gathered in. */
export const LOOSE_UNIFORMS = "$Global";

/** A member's own matrix order overrides that of what holds it. */
export function isRowMajor({ qualifier }: Member, inherited: boolean): boolean {
  const order = qualifier.layout.matrixOrder;
  return order === undefined ? inherited : order === "row_major";
}

/** An array sized at run time counts as one element. */
export function measure(type: Type, packing: Packing, rowMajor: boolean): Extent {
  return measureBy(type, PACKINGS[packing], rowMajor);
}

function measureBy(type: Type, rule: PackingRule, rowMajor: boolean): Extent {
  const componentSize = type.basic === Basic.Bool && rule.hasByteBools ? 1 : traits[type.basic].bits / 8 || 4;
  switch (type.kind) {
    case TypeKind.Array:
      return arrayExtent(measureBy(type.element, rule, rowMajor), type.length.count || 1, rule);
    case TypeKind.Matrix: {
      const vector = vectorExtent(componentSize, rowMajor ? type.columns : type.size, rule);
      return matrixExtent(vector, rowMajor ? type.size : type.columns, rule);
    }
    case TypeKind.Struct:
      return type.extent ?? measureStruct(type.members, rule.sizedAs ?? rule, rowMajor);
    default:
      return vectorExtent(componentSize, type.size || 1, rule);
  }
}

function measureStruct(members: readonly Member[], rule: PackingRule, rowMajor: boolean): Extent {
  const placer = new MemberPlacer(rule);
  for (const member of members) place(placer, member, rule, rowMajor);
  return placer.extent;
}

/** A hidden member takes no room, and has no offset. */
function place(placer: MemberPlacer, member: Member, rule: PackingRule, rowMajor: boolean): number {
  if (member.isHidden) return UNSET;
  return placer.place(measureBy(member.type, rule, isRowMajor(member, rowMajor)), member.qualifier.layout.offset);
}

function offsetsBy(members: readonly Member[], rule: PackingRule, rowMajor: boolean): number[] {
  const placer = new MemberPlacer(rule);
  const offsets: number[] = [];
  for (let i = 0; i < members.length; i++) offsets.push(place(placer, members[i], rule, rowMajor));
  return offsets;
}

/** Where each member starts: at the offset that it was given, or else at the first that suits it. */
export function memberOffsets(members: readonly Member[], packing: Packing, rowMajor: boolean): number[] {
  return offsetsBy(members, PACKINGS[packing], rowMajor);
}

/** The offsets that SPIR-V gets for the members of the struct or block `name`. */
export function offsetsIn(
  { hasHlslOffsets }: { readonly hasHlslOffsets: boolean },
  name: string,
  members: readonly Member[],
  packing: Packing,
  rowMajor: boolean,
): number[] {
  const given: number[] = [];
  for (let i = 0; i < members.length; i++) given.push(members[i].qualifier.layout.offset);
  // glslang aligns what `packoffset` gives. The front end has placed the members of most other blocks already.
  if (!given.includes(UNSET) && !(hasHlslOffsets && packing === "std140")) return given;
  // glslang leaves loose uniforms in the standard layout.
  const isAsGlslang = hasHlslOffsets && name !== LOOSE_UNIFORMS && (packing === "std140" || packing === "std430");
  const rule = isAsGlslang ? (packing === "std140" ? GLSLANG_140 : GLSLANG_430) : PACKINGS[packing];
  return offsetsBy(members, rule, rowMajor);
}

/** Two members that share a byte, which only offsets that the source gives can bring about. */
export function overlappingMembers(
  members: readonly Member[],
  offsets: readonly number[],
  packing: Packing,
  rowMajor: boolean,
): [Member, Member] | undefined {
  if (members.every(({ qualifier }) => qualifier.layout.offset === UNSET)) return undefined;
  const order: number[] = [];
  let isSorted = true;
  for (let i = 0; i < members.length; i++) {
    order.push(i);
    isSorted &&= i === 0 || offsets[i - 1] <= offsets[i];
  }
  if (!isSorted) order.sort((a, b) => offsets[a] - offsets[b]);
  for (let i = 1; i < order.length; i++) {
    const member = members[order[i - 1]];
    // Direct3D lets a member lie in the padding at the end of a struct.
    const own = innermost(member.type).kind === TypeKind.Struct ? "scalar" : packing;
    const { size, padding } = measure(member.type, own, isRowMajor(member, rowMajor));
    if (offsets[order[i - 1]] + size - padding > offsets[order[i]]) return [member, members[order[i]]];
  }
  return undefined;
}

const DEFAULT_REFERENCE_ALIGNMENT = 16;

/** What the address in a reference is promised to be a multiple of. */
export function referenceAlignment({ qualifier: { layout } }: ReferenceType): number {
  return layout.referenceAlign === UNSET ? DEFAULT_REFERENCE_ALIGNMENT : layout.referenceAlign;
}

/** How far adding 1 moves a reference. */
export function referenceStride(type: ReferenceType): number {
  const { members } = type.referent;
  const { packing = "std430" } = type.qualifier.layout;
  const ends = memberOffsets(members, packing, false).map(
    (offset, i) => offset + measure(members[i].type, packing, isRowMajor(members[i], false)).size,
  );
  return roundUp(Math.max(...ends), referenceAlignment(type));
}
