// The blocks that a front end gathers loose uniforms into. Each unit has gathered only its own, and one buffer must
// serve the whole program, so every block of one name gets the members of all, in the order first met.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Module } from "../../core/tree/module.ts";
import { NodeKind } from "../../core/tree/nodes.ts";
import { walk } from "../../core/tree/walk.ts";
import { Flag, hasFlag } from "../../core/types/qualifier.ts";
import { sameType, typeName } from "../../core/types/queries.ts";
import { type Member, type StructType, type Type, TypeKind } from "../../core/types/type.ts";
import { learnSizes } from "./array-sizes.ts";
import { LinkReport } from "./report.ts";

export function mergeGatheredBlocks(units: readonly Module[], diagnostics: Diagnostics): void {
  const unions = new Map<string, Map<string, Member>>();
  for (const unit of units) {
    for (const block of gatheredBlocksOf(unit)) {
      const union = unions.get(block.name) ?? new Map<string, Member>();
      unions.set(block.name, union);
      for (const member of block.members) addMember(union, member, new LinkReport(diagnostics, unit.stage));
    }
  }
  for (const unit of units) {
    const moves = new Map<Type, number[]>();
    for (const block of gatheredBlocksOf(unit)) moves.set(block, widen(block, unions.get(block.name)?.values() ?? []));
    if (moves.size > 0) renumberMembers(unit, moves);
  }
}

function gatheredBlocksOf({ globals }: Module): StructType[] {
  return globals.flatMap(({ type, qualifier }) =>
    type.kind === TypeKind.Struct && hasFlag(qualifier, Flag.Gathered) ? [type] : [],
  );
}

function addMember(union: Map<string, Member>, member: Member, report: LinkReport): void {
  const known = union.get(member.name);
  if (known === undefined) {
    union.set(member.name, member);
    return;
  }
  learnSizes(known.type, member.type);
  learnSizes(member.type, known.type);
  if (sameType(known.type, member.type)) return;
  const particulars = `'${member.name}' is both '${typeName(known.type)}' and '${typeName(member.type)}'`;
  report.error("link-mismatch", "declarations disagree on the type", particulars, member.position);
}

/** Gives the block all of `members`, and returns the new index of each one that it had. */
function widen(block: StructType, members: Iterable<Member>): number[] {
  const own = new Map(block.members.splice(0).map((member, index) => [member.name, { member, index }]));
  const moves: number[] = new Array(own.size);
  for (const shared of members) {
    const known = own.get(shared.name);
    if (known !== undefined) moves[known.index] = block.members.length;
    block.members.push(known?.member ?? { ...shared });
  }
  return moves;
}

function renumberMembers({ items }: Module, moves: ReadonlyMap<Type, readonly number[]>): void {
  for (const item of items) {
    walk(item, (node) => {
      if (node.kind === NodeKind.Member) node.index = moves.get(node.base.type)?.[node.index] ?? node.index;
    });
  }
}
