// Where HLSL puts the members of a buffer. It packs vectors more tightly than the standard layouts, as long as none
// crosses from one 16-byte register into the next, and lets a member follow straight on from an array or a matrix.

import { traits } from "./basic.ts";
import { type Packing, UNSET } from "./layout.ts";
import { isRowMajor, measure, memberOffsets, roundUp } from "./memory-layout.ts";
import { innermost } from "./queries.ts";
import { type Member, type Type, TypeKind } from "./type.ts";

const REGISTER_BYTES = 16;

/** As in glslang, a struct among the members has the size and alignment of the standard layout. */
export function hlslOffsets(members: readonly Member[], packing: Packing, rowMajor: boolean): number[] {
  let end = 0;
  return members.map((member) => {
    const { type, qualifier } = member;
    const isByRows = isRowMajor(member, rowMajor);
    const size = packing === "std140" ? unpaddedSize(type, isByRows) : measure(type, packing, isByRows).size;
    const bytes = traits[type.basic].bits / 8;
    const isPacked = vectorCount(type, isByRows) === 1 && bytes <= 4;
    const start = qualifier.layout.offset === UNSET ? end : qualifier.layout.offset;
    let offset = roundUp(start, isPacked ? bytes : measure(type, packing, isByRows).alignment);
    if (isPacked && (offset % REGISTER_BYTES) + size > REGISTER_BYTES) offset = roundUp(offset, REGISTER_BYTES);
    end = offset + size;
    return offset;
  });
}

/** 0 for what is not numeric. */
function vectorCount({ kind, size, columns }: Type, isByRows: boolean): number {
  if (kind === TypeKind.Matrix) return isByRows ? size : columns;
  return Number(kind <= TypeKind.Vector);
}

/** The size in a constant buffer, without the padding after the last vector. */
function unpaddedSize(type: Type, isByRows: boolean): number {
  const { size, stride } = measure(type, "std140", isByRows);
  if (type.kind === TypeKind.Array) return size - stride + unpaddedSize(type.element, isByRows);
  if (type.kind !== TypeKind.Matrix) return size;
  return size - stride + ((isByRows ? type.columns : type.size) * traits[type.basic].bits) / 8;
}

/** What places the members of a struct or block. glslang leaves loose uniforms in the standard layout. */
export function offsetRule(
  { hasHlslOffsets }: { hasHlslOffsets: boolean },
  name: string,
  packing: Packing,
): typeof memberOffsets {
  return hasHlslOffsets && name !== "$Global" && packing !== "scalar" ? hlslOffsets : memberOffsets;
}

/** The offsets that SPIR-V gets. The front end has placed the members of most blocks already. */
export function offsetsIn(
  module: Parameters<typeof offsetRule>[0],
  name: string,
  members: readonly Member[],
  packing: Packing,
  rowMajor: boolean,
): number[] {
  const given = members.map((member) => member.qualifier.layout.offset);
  // HLSL's `packoffset` may ask for less alignment than the member needs.
  const isPlaced = !given.includes(UNSET) && !(module.hasHlslOffsets && packing === "std140");
  return isPlaced ? given : offsetRule(module, name, packing)(members, packing, rowMajor);
}

/** Two members that share a byte, which only offsets that the source gives can bring about. */
export function overlappingMembers(
  members: readonly Member[],
  offsets: readonly number[],
  packing: Packing,
  rowMajor: boolean,
): [Member, Member] | undefined {
  if (members.every(({ qualifier }) => qualifier.layout.offset === UNSET)) return undefined;
  const order = [...members.keys()].sort((a, b) => offsets[a] - offsets[b]);
  for (let i = 1; i < order.length; i++) {
    const member = members[order[i - 1]];
    const isByRows = isRowMajor(member, rowMajor);
    // Direct3D lets a member lie in the padding at the end of a struct.
    const hasRegisters = packing === "std140" && innermost(member.type).kind !== TypeKind.Struct;
    const size = hasRegisters ? unpaddedSize(member.type, isByRows) : measure(member.type, "scalar", isByRows).size;
    if (offsets[order[i - 1]] + size > offsets[order[i]]) return [member, members[order[i]]];
  }
  return undefined;
}
