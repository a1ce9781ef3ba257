// Writes out each trip of a loop whose count is known. The copies stand in a loop that never repeats, so that `break`
// keeps its meaning; propagating constants then decides their tests, and that loop is dissolved if it can be.

import { LoopControl, Op } from "../../../spirv/generated/enums.ts";
import { endsPlainly, jump, latchOf, openBreakable, retarget } from "../../ir/branches.ts";
import { cloneBlocks } from "../../ir/clone.ts";
import { branchTo, type Factory } from "../../ir/factory.ts";
import { analyzeFlow } from "../../ir/flow.ts";
import type { Block, Func, Instruction } from "../../ir/module.ts";
import { type Context, sizeOf } from "../analysis/context.ts";
import { spill } from "./spill.ts";
import { countHeaderVisits } from "./trip-count.ts";

interface Loop {
  readonly header: Block;
  readonly merge: Block;
  readonly continuing: Block;
  readonly blocks: readonly Block[];
  readonly visits: number;
}

export function asksToBeUnrolled({ control }: Block): boolean {
  return (control[0] & LoopControl.Unroll) !== 0;
}

/** "needed" loops stand in the way of legalizing. Those that have only "asked" are unrolled if that costs little. */
export type Reason = "needed" | "asked";

/** Of nested loops it takes the outermost, since the count of an inner one may depend on it. */
export function unrollLoops(func: Func, context: Context, reasonFor: (header: Block) => Reason | undefined): boolean {
  const loops: Loop[] = [];
  const owners = new Map<Block, Loop>();
  const sizesBefore = [0];
  for (const block of func.blocks) sizesBefore.push(sizesBefore[block.index] + sizeOf([block]));
  for (const header of func.blocks) {
    const reason = header.continuing && !owners.has(header) ? reasonFor(header) : undefined;
    const loop = reason && plan(func, header, sizesBefore, context, reason);
    if (loop === undefined) continue;
    loops.push(loop);
    for (const block of loop.blocks) owners.set(block, loop);
  }
  if (loops.length === 0) return false;
  spill(func, context.factory, (definer, user) => owners.has(definer) && owners.get(definer) !== owners.get(user));
  for (const loop of loops) unroll(loop, context.factory);
  analyzeFlow(func, context.factory);
  return true;
}

/** `sizesBefore` has, for each block, the size of those before it. */
function plan(
  func: Func,
  header: Block,
  sizesBefore: readonly number[],
  context: Context,
  reason: Reason,
): Loop | undefined {
  const { merge, continuing } = header;
  if (!merge?.isReachable || !continuing?.isReachable || header.isInContinuing) return undefined;
  if (header.predecessors.length !== 2 || continuesFromSwitch(header, continuing)) return undefined;
  if (header.exit.op !== Op.Branch && !header.exit.blocks.includes(merge)) return undefined;
  const size = sizesBefore[merge.index] - sizesBefore[header.index];
  // The last visit only leaves, and one trip takes the place of the loop.
  const affordable = reason === "asked" ? context.unrollingLeft / size + 2 : Infinity;
  const visits = countHeaderVisits(header, Math.min(affordable, context.growthLeft / size), context);
  if (visits === undefined) return undefined;
  if (reason === "asked") context.unrollingLeft -= Math.max(0, visits - 2) * size;
  context.growthLeft -= visits * size;
  return { header, merge, continuing, blocks: func.blocks.slice(header.index, merge.index), visits };
}

/** A `continue` becomes a break from a switch around the trip, which another switch would intercept. */
function continuesFromSwitch(header: Block, { predecessors }: Block): boolean {
  // A construct that starts before the previous `continue` is around that too, and has been looked at.
  let unseen = header.index + 1;
  for (const from of predecessors) {
    for (let at = from.construct; at !== undefined && at.index >= unseen; at = at.construct) {
      if (at.exit.op === Op.Switch) return true;
    }
    unseen = Math.max(unseen, from.index);
  }
  return false;
}

function unroll({ header, merge, continuing, blocks, visits }: Loop, factory: Factory): void {
  const latch = latchOf(header);
  const hasContinue = continuing !== header && (continuing.predecessors.length > 1 || !endsPlainly(header, continuing));
  const { phis } = header;
  header.phis = [];
  const exits = merge.phis.map(({ args, blocks: from }) => ({ args: args.slice(), from: from.slice() }));

  let carried = phis.map(({ args }) => args[0]);
  const first = factory.block();
  let start = first;
  for (let trip = 0; trip < visits; trip++) {
    const values = new Map(phis.map((phi, i) => [phi, carried[i]]));
    const copies = cloneBlocks(blocks, values, factory);
    const copyOf = (block: Block): Block => copies[block.index - header.index];
    const now = (value: Instruction): Instruction => values.get(value) ?? value;
    copies[0].merge = copies[0].continuing = undefined;
    if (hasContinue) openBreakable(start, copies[0], copyOf(continuing), factory);
    else jump(start, copies[0]);
    // After the last trip this stays unreachable.
    start = factory.block();
    retarget(copyOf(latch), copies[0], start);
    carried = phis.map(({ args }) => now(args[1]));
    merge.phis.forEach((phi, i) => {
      exits[i].from.forEach((from, j) => {
        if (from.index >= merge.index) return;
        phi.args.push(now(exits[i].args[j]));
        phi.blocks.push(copyOf(from));
      });
    });
  }
  header.body = [];
  header.exit = branchTo(first);
  header.continuing = factory.block();
  header.control = [LoopControl.None];
}
