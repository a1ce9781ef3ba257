// What becomes of each function: which of its calls are inlined, how often it is copied, and whether it stays.

import { mapped } from "../../../core/lists.ts";
import { Op } from "../../../spirv/generated/enums.ts";
import type { Call, CallGraph } from "../../ir/call-graph.ts";
import { EMPTY, type Func, type Instruction } from "../../ir/module.ts";

export interface Routine {
  readonly func: Func;
  readonly calls: readonly Call[];
  /** Those of the calls that are inlined. */
  inlined: Map<Instruction, Routine> | undefined;
  /** How often its code will be in the module. */
  copies: number;
  isKept: boolean;
  /** Whether some copy is in a function that is no entry point. */
  isBeyondEntries: boolean;
  /** Whether some copy is in a continue construct or a loop's header. */
  isInContinuing: boolean;
  /** The private variables that its own code names. The survey finds them. */
  readonly privates: Instruction[];
}

/** By default, a function that stays and has nothing inlined. */
export function routineFor(func: Func, calls: readonly Call[] = EMPTY, isKept = true): Routine {
  const copies = isKept ? 1 : 0;
  return {
    func,
    calls,
    inlined: undefined,
    copies,
    isKept,
    isBeyondEntries: false,
    isInContinuing: false,
    privates: [],
  };
}

/** One for each of the graph's nodes. A call of a function that `isChosen` is inlined if it can be where it stands. */
export function planRoutines(
  { nodes }: CallGraph,
  isChosen: readonly boolean[],
  entries: ReadonlySet<Func>,
): Routine[] {
  const routines = mapped(nodes, ({ func, calls, isRoot }) => routineFor(func, calls, isRoot));
  for (const caller of routines.toReversed()) {
    caller.isBeyondEntries ||= caller.isKept && !entries.has(caller.func);
    for (const call of caller.calls) {
      const { block } = call;
      const { index } = call.callee;
      const callee = routines[index];
      const isInContinuing = caller.isInContinuing || block.isInContinuing || block.continuing !== undefined;
      if (isChosen[index] && (!isInContinuing || fitsInLoop(call))) {
        caller.inlined ??= new Map();
        caller.inlined.set(call.instruction, callee);
        callee.copies += caller.copies;
        callee.isBeyondEntries ||= caller.isBeyondEntries;
        callee.isInContinuing ||= isInContinuing;
      } else if (!callee.isKept) {
        callee.isKept = true;
        callee.copies++;
      }
    }
  }
  return routines;
}

/** For a call in a loop's header or continue construct. */
function fitsInLoop({ block: { continuing, merge, exit }, callee }: Call): boolean {
  // Every path through a continue construct must come to the back edge.
  const ends = callee.func.blocks.filter(({ exit, isReachable }) => isReachable && exit.blocks.length === 0);
  if (ends.length === 0 || ends.some(({ exit }) => exit.op !== Op.Return && exit.op !== Op.ReturnValue)) return false;
  if (continuing === undefined || exit.op === Op.Branch) return true;
  if (callee.func.blocks.length === 1 && callee.calls.length === 0) return true;
  // Only a loop's header may choose between two blocks of its body without a merge block.
  return exit.blocks.some((to) => to === merge || to === continuing);
}
