// Takes the branches whose conditions are known, where the function stays structured.

import { Op } from "../../../spirv/generated/enums.ts";
import { endsPlainly, latchOf } from "../../ir/branches.ts";
import type { Block, Instruction } from "../../ir/module.ts";
import { areEqual } from "../../ir/table.ts";
import { booleanOf } from "../../ir/types.ts";

/**
 * The only target that the block's exit keeps, given the constant that it tests. Undefined if it must keep them all.
 * `isInContinuing` if the function is being inlined into a continue construct.
 */
export function takenTarget(block: Block, tested: Instruction, isInContinuing: boolean): Block | undefined {
  const { exit, merge, continuing, loop } = block;
  const header = continuing === undefined ? loop : block;
  // Were a loop within a continue construct never to end, the outer loop would lose its back edge.
  if (header !== undefined && (isInContinuing || header.isInContinuing)) return undefined;
  if (exit.op === Op.Switch) return chosenCase(exit, tested);
  const taken = exit.blocks[booleanOf(tested) ? 0 : 1];
  // A loop must keep its back edge.
  if (header !== undefined && latchOf(header) === block && taken !== header) return undefined;
  return continuing !== undefined || merge === undefined || endsPlainly(block, merge) ? taken : undefined;
}

function chosenCase({ literals, blocks }: Instruction, selector: Instruction): Block {
  const width = literals.length / (blocks.length - 1);
  const wanted = selector.op === Op.Constant ? selector.literals : new Array<number>(width).fill(0);
  return blocks.find((_, i) => i > 0 && areEqual(literals.slice((i - 1) * width, i * width), wanted)) ?? blocks[0];
}
