// SPIR-V spells `a && b` as a branch around `b`, and a phi. This makes it one operation again.

import { moveExit } from "../../middle/ir/branches.ts";
import { rewrite } from "../../middle/ir/edit.ts";
import { analyzeFlow } from "../../middle/ir/flow.ts";
import type { Block, Instruction } from "../../middle/ir/module.ts";
import { integerOf, isAccessChain, isScalar, storageOf } from "../../middle/ir/types.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import type { Stage, Transform } from "../structure/stage.ts";
import { isPure } from "../structure/survey.ts";

/** A longer right side reads better as an `if`. */
const MAX_GUARDED = 48;

/**
 * A part of the right side that gets a name is computed before the operator, whatever the left side is. That does no
 * harm where nothing can fault, as in WGSL. Elsewhere `i < n && a[i] > 0` is joined only if it stays in one piece.
 */
export function joinShortCircuits(canFault: boolean): Transform {
  return (stage) => {
    for (const func of stage.module.functions) {
      let hasJoined = false;
      for (let i = func.blocks.length - 1; i >= 0; i--) hasJoined = join(func.blocks[i], stage, canFault) || hasJoined;
      if (hasJoined) analyzeFlow(func, stage.factory);
    }
  };
}

function join(header: Block, { shortCircuits, guarded }: Stage, canFault: boolean): boolean {
  const { exit, merge } = header;
  if (exit.op !== Op.BranchConditional || merge?.phis.length !== 1 || exit.blocks[1] !== merge) return false;
  if (header.continuing !== undefined || merge.continuing !== undefined || merge.loop?.continuing === merge)
    return false;
  const [arm] = exit.blocks;
  if (arm.exit.op !== Op.Branch || arm.exit.blocks[0] !== merge || arm.phis.length > 0 || !arm.body.every(isPure))
    return false;
  const [phi] = merge.phis;
  const [condition] = exit.args;
  const [left, right] = [header, arm].map((from) => phi.args[phi.blocks.indexOf(from)]);
  const isOr = condition.op === Op.LogicalNot && condition.args[0] === left;
  if (phi.args.length !== 2 || (condition !== left && !isOr)) return false;
  if (canFault && arm.body.some(mayFault)) {
    if (!isOneExpression(arm.body, right)) return false;
    for (const each of arm.body) guarded.add(each);
  }

  rewrite(phi, isOr ? Op.LogicalOr : Op.LogicalAnd, [left, right]);
  shortCircuits.add(phi);
  phi.blocks = [];
  header.body = header.body.concat(arm.body, phi, merge.body);
  moveExit(merge, header);
  for (const { phis } of merge.exit.blocks) {
    for (const each of phis) each.blocks = each.blocks.map((from) => (from === merge ? header : from));
  }
  return true;
}

function mayFault(each: Instruction): boolean {
  const { op, args } = each;
  if (op === Op.Load) return isShared(args[0]);
  if (isAccessChain(each)) return args.some((index, i) => i > 0 && integerOf(index) === undefined);
  if (op === Op.ImageFetch || op === Op.ImageRead || op === Op.VectorExtractDynamic) return true;
  return op >= Op.UDiv && op <= Op.SMod && op !== Op.FDiv;
}

/** A buffer may be shorter than its type, and reading what others write may be a race. */
function isShared({ type }: Instruction): boolean {
  const storage = storageOf(type);
  return storage === StorageClass.StorageBuffer || storage === StorageClass.Workgroup;
}

/** Whether each value is used once, by an operation that every target writes without naming its operands. */
function isOneExpression(body: readonly Instruction[], result: Instruction): boolean {
  if (body.length > MAX_GUARDED) return false;
  const uses = new Map([[result, 1]]);
  for (let i = body.length - 1; i >= 0; i--) {
    const each = body[i];
    const count = uses.get(each) ?? 0;
    if (count === 0) continue;
    if (count > 1 || each.decorations.length > 0 || !isPlainOperation(each)) return false;
    for (const operand of each.args) uses.set(operand, (uses.get(operand) ?? 0) + 1);
  }
  return true;
}

function isPlainOperation(each: Instruction): boolean {
  const { op } = each;
  if (isAccessChain(each)) return true;
  if (!isScalar(each.type)) return false;
  if (op === Op.Load || op === Op.CompositeExtract || (op >= Op.ConvertFToU && op <= Op.SRem)) return true;
  return op >= Op.LogicalEqual && op <= Op.Not && op !== Op.Select;
}
