// Finds how often a loop runs, by running the few instructions that its test depends on.

import { Op } from "../../../spirv/generated/enums.ts";
import { latchOf } from "../../ir/branches.ts";
import { type Block, type Instruction, instruction } from "../../ir/module.ts";
import { booleanOf, isConstant } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { foldConstants } from "../fold/constants.ts";

const MAX_VISITS = 1025;
/** Of the expressions that test and step the counter. */
const MAX_DEPTH = 8;

/** At most how many times the header is entered, if that is known and no more than `most`. It has one entry and one back edge. */
export function countHeaderVisits(header: Block, most: number, context: Context): number | undefined {
  const test = findTest(header);
  if (test === undefined) return undefined;
  const leavesWhen = test.blocks[0] === header.merge;
  const counters = header.phis.filter(({ args }) => isConstant(args[0]));
  let known = new Map<Instruction, Instruction | undefined>(counters.map((phi) => [phi, phi.args[0]]));

  const evaluate = (value: Instruction, depth: number): Instruction | undefined => {
    if (isConstant(value)) return value;
    if (known.has(value) || value.op === Op.Phi || value.block === undefined || depth > MAX_DEPTH)
      return known.get(value);
    const args = value.args.map((arg) => evaluate(arg, depth + 1) ?? arg);
    const folded = foldConstants(instruction(value.op, 0, value.type, args, value.literals), context);
    known.set(value, folded);
    return folded;
  };

  for (let visits = 1; visits <= Math.min(most, MAX_VISITS); visits++) {
    const condition = evaluate(test.args[0], 0);
    if (condition === undefined) return undefined;
    if (booleanOf(condition) === leavesWhen) return visits;
    known = new Map(counters.map((phi) => [phi, evaluate(phi.args[1], 0)]));
  }
  return undefined;
}

/** A branch out of the loop that each trip passes: at its top, or at its very end. */
function findTest(header: Block): Instruction | undefined {
  let top = header;
  while (top.exit.op === Op.Branch && top.exit.blocks[0].dominator === top && top.exit.blocks[0].loop === header) {
    top = top.exit.blocks[0];
  }
  const { merge } = header;
  return [top.exit, latchOf(header).exit].find(
    ({ op, blocks }) => op === Op.BranchConditional && (blocks[0] === merge || blocks[1] === merge),
  );
}
