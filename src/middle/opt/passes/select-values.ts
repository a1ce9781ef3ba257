// Turns an `if` whose arms only choose between values into `OpSelect`.

import { Op, SelectionControl } from "../../../spirv/generated/enums.ts";
import { jump } from "../../ir/branches.ts";
import { rewrite } from "../../ir/edit.ts";
import { analyzeFlow } from "../../ir/flow.ts";
import type { Block, Func, Type } from "../../ir/module.ts";
import { isScalar } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";

/** From this version on, one condition can choose between vectors. */
const SPIRV_1_4 = 0x1_0400;

export function selectValues(func: Func, { module, factory }: Context): boolean {
  const canSelect = (type: Type): boolean =>
    isScalar(type) || (type.op === Op.TypeVector && module.version >= SPIRV_1_4);
  let hasChanged = false;
  for (const header of func.blocks) {
    const { merge, exit } = header;
    if (merge === undefined || !isEmptyChoice(header, merge) || !merge.phis.every(({ type }) => canSelect(type)))
      continue;
    const whenTrue = merge.predecessors.indexOf(exit.blocks[0] === merge ? header : exit.blocks[0]);
    for (const phi of merge.phis) {
      rewrite(phi, Op.Select, [exit.args[0], phi.args[whenTrue], phi.args[1 - whenTrue]]);
      phi.blocks = [];
      header.body.push(phi);
    }
    merge.phis = [];
    jump(header, merge);
    hasChanged = true;
  }
  if (hasChanged) analyzeFlow(func, factory);
  return hasChanged;
}

function isEmptyChoice({ exit, continuing, control }: Block, merge: Block): boolean {
  if (exit.op !== Op.BranchConditional || continuing !== undefined || control[0] & SelectionControl.DontFlatten)
    return false;
  const isEmptyArm = ({ phis, body, exit: end }: Block): boolean =>
    phis.length + body.length === 0 && end.op === Op.Branch && end.blocks[0] === merge;
  return (
    merge.predecessors.length === 2 &&
    merge.continuing === undefined &&
    exit.blocks.every((arm) => arm === merge || isEmptyArm(arm))
  );
}
