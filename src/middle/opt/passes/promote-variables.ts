// Turns local variables into values, with phis where paths meet: the method of Cytron and others.
// A component of a vector or a matrix is read by extracting it, and written by inserting it.

import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { decorate, isDecorated } from "../../ir/annotations.ts";
import { phiOf } from "../../ir/branches.ts";
import { applyEdits, remove, resolve, rewrite } from "../../ir/edit.ts";
import type { Factory } from "../../ir/factory.ts";
import { dominates } from "../../ir/flow.ts";
import { type Block, EMPTY, type Func, forEachInstruction, type Instruction, type Type } from "../../ir/module.ts";
import { integerOf, isAccessChain, isPointer, partCount, pointeeOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { isBuffer, isPlainAccess } from "../analysis/memory.ts";

interface Slot {
  readonly variable: Instruction;
  readonly type: Type;
  isPromotable: boolean;
  isRead: boolean;
  readonly writers: Block[];
  /** The block of the first access, while that is a store that dominates all the others. No phi is needed elsewhere. */
  region: Block | undefined;
  isAccessed: boolean;
  /** Whether every access is in `region` itself. */
  isInOneBlock: boolean;
  /** During renaming: what it holds. */
  value: Instruction | undefined;
}

interface Access {
  readonly slot: Slot;
  readonly path: readonly number[];
}

export function promoteVariables(func: Func, context: Context): boolean {
  const slots = func.variables.filter(({ op }) => op === Op.Variable).map(slotFor);
  if (slots.length === 0) return false;
  const accesses = new Map<Instruction, Access>();
  for (const slot of slots) {
    if (isBuffer(slot.type) || isDecorated(slot.variable, Decoration.Volatile)) slot.isPromotable = false;
    accesses.set(slot.variable, { slot, path: EMPTY });
  }
  forEachInstruction(func, (each, block) => survey(each, block, accesses));
  for (const block of func.blocks) for (const phi of block.phis) survey(phi, block, accesses);

  const candidates = slots.filter(({ isPromotable }) => isPromotable);
  if (candidates.length === 0) return false;
  const owners = placePhis(func, candidates, context);
  const promoted = candidates.filter(({ isPromotable }) => isPromotable);
  if (promoted.length === 0) return false;
  new Renamer(context.factory, accesses, owners).run(func);
  for (const { variable } of promoted) remove(variable);
  applyEdits(func);
  return true;
}

function slotFor(variable: Instruction): Slot {
  return {
    variable,
    type: pointeeOf(variable.type),
    isPromotable: true,
    isRead: false,
    writers: [],
    region: undefined,
    isAccessed: false,
    isInOneBlock: true,
    value: variable.args[0],
  };
}

function survey(user: Instruction, block: Block, accesses: Map<Instruction, Access>): void {
  for (let i = 0; i < user.args.length; i++) {
    const access = isPointer(user.args[i].type) ? accesses.get(user.args[i]) : undefined;
    if (access === undefined) continue;
    const path = i === 0 && isAccessChain(user) ? componentPath(user) : undefined;
    if (path !== undefined) accesses.set(user, { slot: access.slot, path: access.path.concat(path) });
    else if (i === 0 && (user.op === Op.Load || user.op === Op.Store) && isPlainAccess(user))
      note(access, user.op, block);
    else access.slot.isPromotable = false;
  }
}

/** The indices of a chain that picks a fixed part of a vector or a matrix. */
function componentPath({ args }: Instruction): number[] | undefined {
  const path = [];
  let type = pointeeOf(args[0].type);
  for (let i = 1; i < args.length; i++) {
    const index = integerOf(args[i]) ?? -1;
    if ((type.op !== Op.TypeVector && type.op !== Op.TypeMatrix) || index < 0 || index >= partCount(type))
      return undefined;
    path.push(index);
    type = type.args[0];
  }
  return path;
}

function note({ slot, path }: Access, op: Op, block: Block): void {
  if (!slot.isAccessed && op === Op.Store && path.length === 0) slot.region = block;
  slot.isAccessed = true;
  if (slot.region !== block) {
    slot.isInOneBlock = false;
    if (slot.region !== undefined && !dominates(slot.region, block)) slot.region = undefined;
  }
  if (op === Op.Load) slot.isRead = true;
  else if (slot.writers.at(-1) !== block) slot.writers.push(block);
}

/**
 * For each block, the blocks where its dominance ends, less those that it reaches by way of a loop's header among them.
 * Phis beget phis, so that loses none, and nested `do` loops do not cost their square.
 */
function dominanceFrontiers({ blocks }: Func): Block[][] {
  const frontiers = blocks.map((): Block[] => []);
  for (const join of blocks.filter(({ predecessors }) => predecessors.length > 1).reverse()) {
    for (const from of join.predecessors) {
      for (let at: Block | undefined = from; at?.isReachable && at !== join.dominator; ) {
        const last: Block | undefined = frontiers[at.index].at(-1);
        if (last === join) break;
        if (last !== undefined && last !== at && dominates(last, at)) at = last;
        else {
          frontiers[at.index].push(join);
          at = at.dominator;
        }
      }
    }
  }
  return frontiers;
}

/** Gives the slot of each new phi. Once the budget is spent, a slot that may need one stays in memory if it can. */
function placePhis(func: Func, slots: readonly Slot[], context: Context): Map<Instruction, Slot> {
  const owners = new Map<Instruction, Slot>();
  const frontiers = dominanceFrontiers(func);
  const lastPlaced = new Array<Slot | undefined>(func.blocks.length);
  for (const slot of slots) {
    if (slot.isInOneBlock || !slot.isRead) continue;
    slot.isPromotable = context.partsLeft > 0 || context.memory.holdsHandle(slot.type);
    if (!slot.isPromotable) continue;
    const { region, writers } = slot;
    for (let i = 0; i < writers.length; i++) {
      for (const join of frontiers[writers[i].index]) {
        if (lastPlaced[join.index] === slot || (region && (join === region || !dominates(region, join)))) continue;
        lastPlaced[join.index] = slot;
        context.partsLeft -= join.predecessors.length;
        owners.set(addPhi(slot, join, context.factory), slot);
        writers.push(join);
      }
    }
  }
  return owners;
}

function addPhi({ type, variable }: Slot, { predecessors, phis }: Block, factory: Factory): Instruction {
  const unset = factory.undefinedValue(type);
  const args = predecessors.map(() => unset);
  const phi = phiOf(type, args, predecessors.slice(), factory);
  if (isDecorated(variable, Decoration.RelaxedPrecision)) decorate(phi, Decoration.RelaxedPrecision);
  phis.push(phi);
  return phi;
}

/** Walks the dominator tree, keeping the value of each slot, and undoing a block's stores on leaving it. */
class Renamer {
  private readonly undoSlots: Slot[] = [];
  private readonly undoValues: (Instruction | undefined)[] = [];

  constructor(
    private readonly factory: Factory,
    private readonly accesses: ReadonlyMap<Instruction, Access>,
    private readonly owners: ReadonlyMap<Instruction, Slot>,
  ) {}

  run({ blocks }: Func): void {
    const edges = blocks.map((): [Block, number][] => []);
    const preorder: Block[] = [];
    for (const block of blocks) {
      if (block.isReachable) preorder[block.treeStart] = block;
      if (block.phis.length > 0) block.predecessors.forEach((from, i) => void edges[from.index].push([block, i]));
    }
    const undoLengths = new Array<number>(blocks.length);
    for (const block of preorder) {
      this.undoTo(block.dominator === undefined ? 0 : undoLengths[block.dominator.index]);
      for (const phi of block.phis) {
        const slot = this.owners.get(phi);
        if (slot !== undefined) this.assign(slot, phi);
      }
      for (const each of block.body) this.rename(each);
      for (const [{ phis }, operand] of edges[block.index]) {
        for (const phi of phis) phi.args[operand] = this.owners.get(phi)?.value ?? phi.args[operand];
      }
      undoLengths[block.index] = this.undoSlots.length;
    }
  }

  private rename(each: Instruction): void {
    const access = each.args.length > 0 && isPointer(each.args[0].type) ? this.accesses.get(each.args[0]) : undefined;
    if (access === undefined || !access.slot.isPromotable) return;
    const { slot, path } = access;
    if (each.op === Op.Load) {
      if (path.length > 0) rewrite(each, Op.CompositeExtract, [this.valueOf(slot)], path);
      else if (isDecorated(each, Decoration.NonUniform)) rewrite(each, Op.CopyObject, [this.valueOf(slot)]);
      else each.replacement = this.valueOf(slot);
    } else if (each.op === Op.Store && path.length > 0) {
      rewrite(each, Op.CompositeInsert, [each.args[1], this.valueOf(slot)], path);
      each.id = this.factory.module.bound++;
      each.type = slot.type;
      if (isDecorated(slot.variable, Decoration.RelaxedPrecision)) decorate(each, Decoration.RelaxedPrecision);
      this.assign(slot, each);
    } else {
      if (each.op === Op.Store) this.assign(slot, resolve(each.args[1]));
      remove(each);
    }
  }

  private valueOf(slot: Slot): Instruction {
    return slot.value ?? this.factory.undefinedValue(slot.type);
  }

  private assign(slot: Slot, value: Instruction): void {
    this.undoSlots.push(slot);
    this.undoValues.push(slot.value);
    slot.value = value;
  }

  private undoTo(length: number): void {
    while (this.undoSlots.length > length) {
      const slot = this.undoSlots.pop();
      if (slot !== undefined) slot.value = this.undoValues.pop();
    }
  }
}
