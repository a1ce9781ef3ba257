// Sets memory to zero, as WGSL promises of every variable that has no initializer.

import { ifNode, loopNode, sequenceNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { UINT, VOID } from "../../../core/types/type.ts";
import { arrayType, has, Kind, Trait, type Type, U32 } from "../model/types.ts";
import { zeroValue } from "../model/values.ts";
import { apply, assign, compare, element, filled, intrinsic, member, uint } from "./build.ts";
import type { Lowering } from "./lowering.ts";
import { lowerConstant } from "./types.ts";
import { countOf } from "./views.ts";

/** An array of more bytes than this is gone through in a loop. */
const LARGEST_CONSTANT = 256;

/** The invocations that share the work: the number of this one, and how many there are. */
export interface Team {
  readonly index: Expression;
  readonly size: Expression;
}

export function zero(l: Lowering, type: Type, place: Expression, team?: Team): void {
  const hasLoop = has(type, Trait.HasArray) && (team !== undefined || type.size > LARGEST_CONSTANT);
  if (type.kind === Kind.Buffer) {
    zeroElements(l, arrayType(U32, 0), place, team);
  } else if (type.kind === Kind.Array && (hasLoop || has(type, Trait.HasAtomic))) {
    zeroElements(l, type, place, team);
  } else if (type.kind === Kind.Struct && (hasLoop || has(type, Trait.HasAtomic))) {
    type.members.forEach((part, i) => void zero(l, part.type, member(place, i), team));
  } else {
    const step =
      type.kind === Kind.Atomic
        ? intrinsic("atomicStore", VOID, place, filled(place, 0))
        : assign(place, lowerConstant(l, place.position, type, zeroValue(type)));
    l.add(team ? ifNode(place.position, compare(team.index, Operator.Equal, 0), step, undefined) : step);
  }
}

function zeroElements(l: Lowering, type: Type, array: Expression, team: Team | undefined): void {
  const { position } = array;
  const index = l.local("index", UINT, position);
  l.add(assign(index, team?.index ?? uint(0)));
  const body = l.statementsOf(() => zero(l, type.element, element(array, index)));
  const goesOn = compare(index, Operator.Less, countOf({ type, place: array, bytes: undefined }));
  const step = assign(index, apply(index, Operator.Add, team?.size ?? 1));
  l.add(loopNode(position, goesOn, sequenceNode(position, body), step, true));
}
