// Reads the original in place of a local copy of read-only memory. That is what lets an array of textures be passed
// on and then indexed at run time. A local "copy" of a storage buffer is a second name for it, and is written through.

import { Op } from "../../../spirv/generated/enums.ts";
import { applyEdits, resolve } from "../../ir/edit.ts";
import { dominates } from "../../ir/flow.ts";
import { type Block, type Func, forEachButArithmetic, type Instruction } from "../../ir/module.ts";
import { isAccessChain, isOpaque, pointeeOf, rootOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { isBuffer, isLocalVariable, Nature } from "../analysis/memory.ts";
import { addressOf, followStorage, loadBehind } from "../analysis/origins.ts";

export function forwardCopies(func: Func, { factory, memory }: Context): boolean {
  if (func.variables.length === 0) return false;
  /** The one store that fills each variable. Undefined for a variable that is no mere copy. */
  const fillers = new Map<Instruction, Instruction | undefined>();
  const isOriginal = (value: Instruction): boolean => {
    const load = loadBehind(value);
    if (load === undefined) return false;
    return isBuffer(value.type)
      ? !isLocalVariable(rootOf(load.args[0]))
      : memory.natureOf(load.args[0]) === Nature.ReadOnly;
  };
  forEachButArithmetic(func, (user, block) => {
    const { args } = user;
    for (let i = 0; i < args.length; i++) {
      const root = args[i].type.op === Op.TypePointer ? rootOf(args[i]) : undefined;
      if (root === undefined || !isLocalVariable(root)) continue;
      if (!fillers.has(root) && user.op === Op.Store && user.args[0] === root) {
        fillers.set(root, isOriginal(user.args[1]) ? user : undefined);
      } else if (!canUseOriginal(user, block, root, fillers.get(root))) fillers.set(root, undefined);
    }
  });

  const forwarded = new Set([...fillers.values()].filter((filler) => filler !== undefined));
  if (forwarded.size === 0) return false;
  for (const block of func.blocks) {
    const code: Instruction[] = [];
    for (const each of block.body) {
      if (forwarded.has(each)) each.args[0].replacement = addressOf(each.args[1], code, factory);
      else code.push(each);
      if (isAccessChain(each)) followStorage(each, factory);
      else if (each.op === Op.Load && isOpaque(each.type)) each.type = pointeeOf(resolve(each.args[0]).type);
    }
    block.body = code;
  }
  applyEdits(func);
  return true;
}

function canUseOriginal(
  user: Instruction,
  block: Block,
  variable: Instruction,
  filler: Instruction | undefined,
): boolean {
  if (filler?.block === undefined || !dominates(filler.block, block)) return false;
  if (user.op === Op.Load || user.op === Op.ImageTexelPointer || isAccessChain(user)) return true;
  return isBuffer(pointeeOf(variable.type)) && !(user.op === Op.Store && user.args[0] === variable);
}
