// What becomes of each function: which of its calls are inlined, how often it is copied, and whether it stays.

import { Op } from "../../../spirv/generated/enums.ts";
import type { Call, CallGraph } from "../../ir/call-graph.ts";
import type { Func, Instruction } from "../../ir/module.ts";

export interface Routine {
  readonly func: Func;
  /** The calls that it has and that are inlined. */
  readonly inlined: Map<Instruction, Routine>;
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

const NO_CALLS = /* @__PURE__ */ new Map<Instruction, Routine>();

/** Nothing is yet known to call it. */
function routineFor(func: Func, inlined: Routine["inlined"], isKept: boolean): Routine {
  return { func, inlined, copies: 0, isKept, isBeyondEntries: false, isInContinuing: false, privates: [] };
}

/** A function that stays, with nothing inlined. */
export function alone(func: Func): Routine {
  const routine = routineFor(func, NO_CALLS, true);
  routine.copies = 1;
  return routine;
}

/** One for each of the graph's nodes. A call of a function that `isChosen` is inlined if it can be where it stands. */
export function planRoutines(
  { nodes }: CallGraph,
  isChosen: readonly boolean[],
  entries: ReadonlySet<Func>,
): Routine[] {
  const routines: Routine[] = [];
  for (let i = 0; i < nodes.length; i++) {
    const { func, calls, isRoot } = nodes[i];
    routines.push(routineFor(func, calls.length === 0 ? NO_CALLS : new Map(), isRoot));
  }
  for (let i = nodes.length - 1; i >= 0; i--) {
    const caller = routines[i];
    if (caller.isKept) {
      caller.copies++;
      caller.isBeyondEntries ||= !entries.has(caller.func);
    }
    const { calls } = nodes[i];
    for (let j = 0; j < calls.length; j++) {
      const call = calls[j];
      const { block } = call;
      const { index } = call.callee;
      const callee = routines[index];
      const isInContinuing = caller.isInContinuing || block.isInContinuing || block.continuing !== undefined;
      if (isChosen[index] && (!isInContinuing || fitsInLoop(call))) {
        caller.inlined.set(call.instruction, callee);
        callee.copies += caller.copies;
        callee.isBeyondEntries ||= caller.isBeyondEntries;
        callee.isInContinuing ||= isInContinuing;
      } else callee.isKept = true;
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
