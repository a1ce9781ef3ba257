// Resolves the stand-ins that rebuilding has left for loads, with phis where paths meet: the method of Cytron and others.
// It works on the visits of each place, and never looks at the code.

import { addTo } from "../../../core/lists.ts";
import { Decoration, Op } from "../../../spirv/generated/enums.ts";
import { decorate } from "../../ir/annotations.ts";
import { phiOf } from "../../ir/branches.ts";
import { resolve } from "../../ir/edit.ts";
import { type Factory, store } from "../../ir/factory.ts";
import { dominates } from "../../ir/flow.ts";
import { type Block, EMPTY, type Func, type Instruction, newMark } from "../../ir/module.ts";
import type { Context } from "../analysis/context.ts";
import type { Locals, Place, Visit } from "./locals.ts";

/** In a block, something asks what the place holds, or gives it a value, or does one and then the other. */
interface Step {
  readonly block: Block;
  /** A stand-in, or a phi that needs the value as that `operand`. */
  readonly asker: Instruction | undefined;
  readonly operand: number;
  readonly value: Instruction | undefined;
  /** The nearest step that gives a value and dominates this one. */
  above: Step | undefined;
}

/** The `operand` of a step that is a visit. */
const VISIT = -1;

/** The flow is analyzed. Once the budget is spent, a place that may need phis goes back to memory if it can. */
export function resolveStandIns(func: Func, locals: Locals, context: Context): void {
  const frontiers = dominanceFrontiers(func);
  const loads = new Map<Block, Instruction[]>();
  for (const place of locals.unresolved) {
    if (context.partsLeft > 0 || context.memory.holdsHandle(place.usage.type))
      answer(stepsOf(place, frontiers, context), place, context.factory);
    else keepInMemory(place, locals.variableFor(place), loads);
  }
  for (const [block, first] of loads) block.body = first.concat(block.body);
}

/** `loads` gains what each block must start with. */
function keepInMemory(place: Place, variable: Instruction, loads: Map<Block, Instruction[]>): void {
  for (let visit: Visit | undefined = place.visit; visit !== undefined; visit = visit.earlier) {
    const { block, load, value } = visit;
    if (value !== undefined && value !== load) block.body.push(store(variable, value));
    if (load === undefined) continue;
    load.args[0] = variable;
    addTo(loads, block, load);
  }
}

/**
 * For each block, the blocks where its dominance ends, less those that it reaches by way of a loop's header among them.
 * Phis beget phis, so that loses none, and nested `do` loops do not cost their square.
 */
function dominanceFrontiers({ blocks }: Func): (Block[] | undefined)[] {
  const frontiers = new Array<Block[] | undefined>(blocks.length);
  for (let i = blocks.length - 1; i > 0; i--) {
    const join = blocks[i];
    const { predecessors, dominator } = join;
    if (predecessors.length < 2) continue;
    for (let j = 0; j < predecessors.length; j++) {
      for (let at: Block | undefined = predecessors[j]; at?.isReachable && at !== dominator; ) {
        const frontier: Block[] | undefined = frontiers[at.index];
        const last: Block | undefined = frontier?.[frontier.length - 1];
        if (last === join) break;
        if (last !== undefined && last !== at && dominates(last, at)) at = last;
        else {
          if (frontier === undefined) frontiers[at.index] = [join];
          else frontier.push(join);
          at = at.dominator;
        }
      }
    }
  }
  return frontiers;
}

/** A block with a store that dominates all other visits, or else that of the declaration. No phi is needed outside it. */
function regionOf(visits: readonly Visit[]): Block {
  const declaration = visits[visits.length - 1];
  const { block, load } = visits[visits.length - 2];
  if (load !== undefined) return declaration.block;
  for (let i = visits.length - 3; i >= 0; i--) if (!dominates(block, visits[i].block)) return declaration.block;
  return block;
}

/** Places the phis. Within a block, the steps are in the order in which they happen. */
function stepsOf(place: Place, frontiers: readonly (Block[] | undefined)[], context: Context): Step[] {
  const visits: Visit[] = [];
  const writers: Block[] = [];
  for (let visit: Visit | undefined = place.visit; visit !== undefined; visit = visit.earlier) {
    visits.push(visit);
    if (visit.value !== visit.load) writers.push(visit.block);
  }
  const region = regionOf(visits);
  const hasPhi = newMark(context.module);
  const steps: Step[] = [];
  for (let i = 0; i < writers.length; i++) {
    const frontier = frontiers[writers[i].index] ?? EMPTY;
    for (let j = 0; j < frontier.length; j++) {
      const join = frontier[j];
      if (join.mark === hasPhi || join === region || !dominates(region, join)) continue;
      join.mark = hasPhi;
      context.partsLeft -= join.predecessors.length;
      steps.push(step(join, undefined, VISIT, addPhi(place, join, context.factory)));
      writers.push(join);
    }
  }
  const phiCount = steps.length;
  for (const visit of visits) steps.push(step(visit.block, visit.load, VISIT, visit.value));
  for (let i = 0; i < phiCount; i++) {
    const { block, value } = steps[i];
    const { predecessors } = block;
    for (let j = 0; j < predecessors.length; j++) steps.push(step(predecessors[j], value, j, undefined));
  }
  return steps;
}

function step(block: Block, asker: Instruction | undefined, operand: number, value: Instruction | undefined): Step {
  return { block, asker, operand, value, above: undefined };
}

/** Its operands are still to be filled in. */
function addPhi({ usage }: Place, block: Block, factory: Factory): Instruction {
  const phi = phiOf(usage.type, [], block.predecessors.slice(), factory);
  for (let i = block.predecessors.length; i > 0; i--) phi.args.push(phi);
  phi.block = block;
  if (usage.isRelaxed) decorate(phi, Decoration.RelaxedPrecision);
  block.phis.push(phi);
  return phi;
}

/** Goes down the dominator tree, and gives each asker the value of the nearest step above it. */
function answer(steps: Step[], { usage }: Place, factory: Factory): void {
  steps.sort(byDominatorTree);
  let nearest: Step | undefined;
  for (const each of steps) {
    const { block, asker, operand } = each;
    while (nearest !== undefined && !dominates(nearest.block, block)) nearest = nearest.above;
    if (asker !== undefined) {
      const value = nearest?.value ?? factory.undefinedValue(usage.type);
      if (operand === VISIT) asker.replacement = value;
      else asker.args[operand] = value;
    }
    if (each.value === undefined) continue;
    each.above = nearest;
    nearest = each;
  }
}

function byDominatorTree(a: Step, b: Step): number {
  return a.block.treeStart - b.block.treeStart;
}

/** The one value that a phi can have. An undefined operand may be taken for that value, if it is there to be had. */
export function soleValue(
  phi: Instruction,
  block: Block,
  isAvailable: (value: Instruction, block: Block) => boolean,
): Instruction | undefined {
  const { args, blocks } = phi;
  let sole: Instruction | undefined;
  let unset: Instruction | undefined;
  for (let i = 0; i < args.length; i++) {
    const value = resolve(args[i]);
    if (value === phi || value === sole || !blocks[i].isReachable) continue;
    if (value.op === Op.Undef) unset = value;
    else if (sole === undefined) sole = value;
    else return undefined;
  }
  if (sole === undefined) return unset;
  return unset === undefined || isAvailable(sole, block) ? sole : undefined;
}
