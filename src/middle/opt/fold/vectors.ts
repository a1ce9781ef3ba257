// Finds where each component of a vector comes from, and builds it from there in one instruction.
// A store to `v.xy` comes as two extractions and two insertions, and leaves as one shuffle.

import { Op } from "../../../spirv/generated/enums.ts";
import { rewrite } from "../../ir/edit.ts";
import type { Factory } from "../../ir/factory.ts";
import type { Instruction } from "../../ir/module.ts";
import { areEqual } from "../../ir/table.ts";
import { bitsIn, isConstant } from "../../ir/types.ts";
import { SCALAR, traceComponent } from "./composites.ts";

/** The pick of a component that is undefined, until it is known what the shuffle takes from. */
const ANY = -1;

export function simplifyVector(built: Instruction, factory: Factory): Instruction | undefined {
  const { op, type } = built;
  const component = type.args[0];
  // Narrow types may be allowed for storage alone, without constants or shuffles.
  if (component.op !== Op.TypeBool && bitsIn(component) < 32) return undefined;
  const count = type.literals[0];
  /** The components so far, while each is a value of its own. */
  let scalars: Instruction[] | undefined = [];
  /** Their places in `first` and `second` laid end to end, while those two vectors have them all. */
  let picks: number[] | undefined = [];
  let first: Instruction | undefined;
  let second: Instruction | undefined;
  for (let i = 0; i < count; i++) {
    let { whole, index } = traceComponent(built, i);
    // Scalars that are not all constant are already put together in the best way by a construction.
    if (index !== SCALAR || (op === Op.CompositeConstruct && !isConstant(whole))) scalars = undefined;
    else scalars?.push(whole);
    if (whole.op === Op.Undef) picks?.push(ANY);
    else {
      if (index === SCALAR && whole.op === Op.CompositeExtract && whole.args[0].type.op === Op.TypeVector) {
        index = whole.literals[0];
        whole = whole.args[0];
      }
      first ??= whole;
      if (whole !== first) second ??= whole;
      if (index === SCALAR || whole === built || (whole !== first && whole !== second)) picks = undefined;
      else picks?.push(whole === first ? index : first.type.literals[0] + index);
    }
    if (scalars === undefined && picks === undefined) return undefined;
  }
  if (first === undefined) return factory.undefinedValue(type);
  if (picks !== undefined) return shuffleOf(built, picks, first, second ?? first);
  if (scalars === undefined) return undefined;
  if (scalars.every(isConstant)) return factory.composite(type, scalars);
  rewrite(built, Op.CompositeConstruct, scalars);
  return built;
}

function shuffleOf(
  built: Instruction,
  picks: number[],
  first: Instruction,
  second: Instruction,
): Instruction | undefined {
  let isSame = first.type === built.type;
  for (let i = 0; i < picks.length; i++) {
    if (picks[i] === ANY) picks[i] = Math.min(i, first.type.literals[0] - 1);
    isSame &&= picks[i] === i;
  }
  if (isSame) return first;
  const { op, args, literals } = built;
  if (op === Op.VectorShuffle && args[0] === first && args[1] === second && areEqual(literals, picks)) return undefined;
  rewrite(built, Op.VectorShuffle, [first, second], picks);
  return built;
}
