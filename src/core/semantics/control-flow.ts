// Where a jump may stand, and how deep control flow may nest.

import type { Diagnostics } from "../source/diagnostics.ts";
import { Limit } from "../source/limits.ts";
import type { Position } from "../source/sources.ts";
import { jumpNode } from "../tree/build.ts";
import { Jump, type JumpNode } from "../tree/nodes.ts";

/** What encloses the statement being checked. */
export interface Nesting {
  readonly diagnostics: Diagnostics;
  /** Loops, switches and branches together. */
  controlFlowDepth: number;
  loopDepth: number;
  switchDepth: number;
}

export function enterControlFlow(nesting: Nesting, position: Position): void {
  if (++nesting.controlFlowDepth > Limit.ControlFlowDepth) {
    const message = `branches and loops are nested more than ${Limit.ControlFlowDepth} deep`;
    nesting.diagnostics.fatal(position, "limit", message, { hint: "each 'else if' counts as one level" });
  }
}

/** Any jump but `return`. */
export function checkJump({ diagnostics, loopDepth, switchDepth }: Nesting, position: Position, jump: Jump): JumpNode {
  if (jump === Jump.Continue && loopDepth === 0) {
    diagnostics.error(position, "bad-statement", "'continue' is only allowed in a loop");
  } else if (jump === Jump.Break && loopDepth + switchDepth === 0) {
    diagnostics.error(position, "bad-statement", "'break' is only allowed in a loop or a switch");
  }
  return jumpNode(position, jump, undefined);
}
