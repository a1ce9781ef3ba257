// The rules on the members of a struct or block, as a list.

import type { Diagnostics } from "../source/diagnostics.ts";
import { Limit } from "../source/limits.ts";
import type { Position } from "../source/sources.ts";
import { innermost } from "../types/queries.ts";
import { type Member, TypeKind } from "../types/type.ts";

export function checkMemberList(diagnostics: Diagnostics, position: Position, members: readonly Member[]): void {
  if (members.length > Limit.Members) {
    diagnostics.fatal(position, "limit", `a struct or block has more than ${Limit.Members} members`);
  }
  const { depth, count } = measureNesting(members);
  if (count > Limit.NestedMembers) {
    diagnostics.fatal(
      position,
      "limit",
      `a struct or block has more than ${Limit.NestedMembers} members at all depths`,
    );
  }
  if (depth > Limit.StructDepth) {
    diagnostics.fatal(position, "limit", `structs are nested more than ${Limit.StructDepth} deep`);
  }
  const names = new Set<string>();
  members.forEach(({ name, position: at }) => {
    if (names.size === names.add(name).size)
      diagnostics.error(at, "redefinition", `there is already a member '${name}'`);
  });
}

interface Nesting {
  depth: number;
  /** The members at all depths. An array counts as one element. */
  count: number;
}

/** Of the structs that lie in others. */
const nestings = new WeakMap<readonly Member[], Nesting>();

function measureNesting(members: readonly Member[]): Nesting {
  const nesting = { depth: 1, count: members.length };
  for (let i = 0; i < members.length; i++) {
    const element = innermost(members[i].type);
    if (element.kind !== TypeKind.Struct) continue;
    const inner = nestings.get(element.members) ?? measureNesting(element.members);
    nestings.set(element.members, inner);
    nesting.depth = Math.max(nesting.depth, 1 + inner.depth);
    nesting.count += inner.count;
  }
  return nesting;
}

/** Past this many members, a table is quicker than a search. */
const SEARCHED_MEMBERS = 32;
const indices = new WeakMap<readonly Member[], Map<string, number>>();

/** -1 if there is none of that name. */
export function indexOfMember(members: readonly Member[], name: string): number {
  if (members.length > SEARCHED_MEMBERS) {
    const table = indices.get(members) ?? new Map(members.map((member, i) => [member.name, i]));
    indices.set(members, table);
    // Members can be added and renamed after the table is made.
    const index = table.get(name) ?? 0;
    if (members[index]?.name === name) return index;
  }
  for (let i = 0; i < members.length; i++) if (members[i].name === name) return i;
  return -1;
}
