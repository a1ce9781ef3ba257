// Loads each texture and sampler straight from its variable, where it has come by way of an array's value or a phi.

import { Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { applyEdits, resolve } from "../../ir/edit.ts";
import type { Factory } from "../../ir/factory.ts";
import { isAvailableAt } from "../../ir/flow.ts";
import { type Block, copyLocation, type Func, forEachButArithmetic, type Instruction, NONE } from "../../ir/module.ts";
import {
  isAccessChain,
  isLogicalPointer,
  isOpaque,
  isPointer,
  pointeeOf,
  storageOf,
  typeReached,
} from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { Nature } from "../analysis/memory.ts";
import { addressOf, loadBehind } from "../analysis/origins.ts";

export function reloadHandles(func: Func, { factory, memory }: Context): boolean {
  const traced = new Map<Instruction, Instruction | undefined>();
  let hasChanged = false;
  const blocks = new Set<Block>();
  forEachButArithmetic(func, ({ op, type }, block) => {
    if ((op === Op.Phi || op === Op.CompositeExtract) && (isOpaque(type) || isLogicalPointer(type))) blocks.add(block);
  });
  for (const block of blocks) {
    const code: Instruction[] = [];
    for (const phi of block.phis) {
      if (!isOpaque(phi.type) && !isLogicalPointer(phi.type)) continue;
      const sole = soleHandle(phi, traced);
      traced.set(phi, sole);
      if (sole === undefined || sole === NONE || !canRepeat(sole, block)) continue;
      phi.replacement = repeat(sole, block, code, factory);
      hasChanged = true;
    }
    for (const each of block.body) {
      const load = each.op === Op.CompositeExtract && isOpaque(each.type) ? loadBehind(each) : undefined;
      if (load !== undefined && memory.natureOf(load.args[0]) === Nature.ReadOnly) {
        each.replacement = factory.value(Op.Load, each.type, [addressOf(each, code, factory)]);
        copyLocation(each.replacement, each);
        hasChanged = true;
      }
      code.push(each.replacement ?? each);
    }
    block.body = code;
  }
  if (hasChanged) applyEdits(func);
  return hasChanged;
}

/**
 * The handle that reaches the phi on every path that brings one, through any other phis, or `NONE` if they differ.
 * `traced` has the answers for earlier phis.
 */
function soleHandle(
  phi: Instruction,
  traced: ReadonlyMap<Instruction, Instruction | undefined>,
): Instruction | undefined {
  const reached = new Set([phi]);
  let sole: Instruction | undefined;
  for (const each of reached) {
    const known = traced.get(each);
    if (known !== undefined) reached.add(known);
    else if (each.op === Op.Phi) for (const arg of each.args) reached.add(resolve(arg));
    else if (each.op === Op.Undef) continue;
    else if (sole === undefined) sole = each;
    else if (!isSameHandle(sole, each)) return NONE;
  }
  return sole;
}

function isRepeatable(value: Instruction): boolean {
  if (value.op === Op.Load)
    return isOpaque(value.type) && storageOf(value.args[0].type) === StorageClass.UniformConstant;
  return isAccessChain(value) || value.op === Op.SampledImage;
}

function isSameHandle(a: Instruction, b: Instruction): boolean {
  if (a === b) return true;
  return (
    a.op === b.op &&
    a.args.length === b.args.length &&
    isRepeatable(a) &&
    a.args.every((arg, i) => isSameHandle(arg, b.args[i]))
  );
}

/** An index that is computed within a loop may have changed since the handle was loaded. */
function canRepeat(value: Instruction, block: Block): boolean {
  if (isRepeatable(value)) return value.args.every((arg) => canRepeat(arg, block));
  return isAvailableAt(value, block) && value.block?.loop === undefined && value.block?.continuing === undefined;
}

function repeat(value: Instruction, block: Block, code: Instruction[], factory: Factory): Instruction {
  if (!isRepeatable(value)) return value;
  const copy = factory.copy(value);
  copy.args = value.args.map((arg) => repeat(arg, block, code, factory));
  code.push(copy);
  return copy;
}

/** An image that was passed to a parameter of another format has its own type again, once the call is inlined. */
export function retypeHandles(func: Func, { factory }: Context): boolean {
  let hasChanged = false;
  forEachButArithmetic(func, (each) => {
    if (each.op !== Op.Load && !isAccessChain(each)) return;
    const base = each.args[0];
    if (!isPointer(base.type) || storageOf(base.type) !== StorageClass.UniformConstant) return;
    const target = typeReached(each.args);
    if (target === (each.op === Op.Load ? each.type : pointeeOf(each.type))) return;
    each.type = each.op === Op.Load ? target : factory.pointerType(StorageClass.UniformConstant, target);
    hasChanged = true;
  });
  return hasChanged;
}
