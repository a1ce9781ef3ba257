// Rebuilds a function in one walk. That inlines calls, splits local structs and arrays, turns variables into values,
// folds, takes known branches, reuses earlier results and joins blocks. Most of what a front end writes is loads, stores
// and variables that these would remove one after the other; together they never build it.

import { Op } from "../../../spirv/generated/enums.ts";
import type { CallGraph } from "../../ir/call-graph.ts";
import { analyzeFlow } from "../../ir/flow.ts";
import type { Func, Instruction } from "../../ir/module.ts";
import { pointeeOf } from "../../ir/types.ts";
import type { Context } from "../analysis/context.ts";
import { mergeReturns } from "../passes/merge-returns.ts";
import { selectValues } from "../passes/select-values.ts";
import { Builder } from "./builder.ts";
import { Locals, type Pointers } from "./locals.ts";
import { resolveStandIns } from "./phis.ts";
import { refold } from "./refold.ts";
import { planRoutines, type Routine, routineFor } from "./routines.ts";
import { Fate, Survey } from "./survey.ts";
import { Walk } from "./walk.ts";

/** The tables by id, which serve for all the functions of a module. */
export interface Rebuilder extends Pointers {
  readonly context: Context;
  readonly survey: Survey;
}

export function rebuilderFor(context: Context): Rebuilder {
  return { context, survey: new Survey(context), places: [], paths: [] };
}

/** For all the ids that there are now. An array that is written far past its end becomes slow. */
function makeRoom({ context, survey, places, paths }: Rebuilder): void {
  survey.usages.length = places.length = paths.length = context.module.bound;
}

/**
 * Rebuilds each function that stays, with the chosen ones inlined, and drops the rest. A private variable that only entry
 * points use becomes a local one of each. Gives the functions that would gain by being rebuilt again.
 */
export function rebuildModule(graph: CallGraph, isChosen: readonly boolean[], rebuilder: Rebuilder): Set<Func> {
  const { context, survey } = rebuilder;
  const { module } = context;
  const routines = planRoutines(graph, isChosen, new Set(module.entryPoints.map(({ func }) => func)));
  for (let i = 0; i < routines.length; i++) if (isChosen[i]) mergeReturns(routines[i].func, context);
  makeRoom(rebuilder);
  const localized = survey.surveyModule(routines);
  const kept = new Set<Func>();
  const unsettled = new Set<Func>();
  // Callers first, since they copy from the old code of their callees.
  for (const routine of routines.toReversed()) {
    const { func } = routine;
    if (!routine.isKept) continue;
    kept.add(func);
    const privates = routine.isBeyondEntries || localized.size === 0 ? [] : privatesOf(routine, localized);
    if (func.blocks.length > 0 && rebuildRoutine(routine, privates, rebuilder)) unsettled.add(func);
  }
  module.functions = module.functions.filter((func) => kept.has(func));
  if (localized.size > 0) {
    const staysGlobal = (global: Instruction): boolean => global.op !== Op.Variable || !localized.has(global);
    module.globals = module.globals.filter(staysGlobal);
    for (const entry of module.entryPoints) entry.variables = entry.variables.filter(staysGlobal);
  }
  return unsettled;
}

/** Those among `localized` that an entry point names, itself or in what is inlined into it. */
function privatesOf(entry: Routine, localized: ReadonlySet<Instruction>): Instruction[] {
  const found = new Set<Instruction>();
  const reached = new Set([entry]);
  for (const { privates, inlined } of reached) {
    for (const each of privates) if (localized.has(each)) found.add(each);
    inlined?.forEach((callee) => void reached.add(callee));
  }
  return [...found];
}

/** Inlines nothing. Says whether the function would gain by being rebuilt again. */
export function rebuild(func: Func, rebuilder: Rebuilder): boolean {
  const routine = routineFor(func);
  makeRoom(rebuilder);
  if (func.variables.length > 0) rebuilder.survey.surveyFunction(routine);
  return rebuildRoutine(routine, [], rebuilder);
}

/** Whether some variable could now leave memory, as when its index has become known. */
export function hasPromotable(func: Func, rebuilder: Rebuilder): boolean {
  if (func.variables.length === 0) return false;
  makeRoom(rebuilder);
  const { context, survey } = rebuilder;
  const { partsLeft, memory } = context;
  survey.surveyFunction(routineFor(func));
  context.partsLeft = partsLeft;
  return func.variables.some(
    (each) =>
      each.op === Op.Variable &&
      survey.usageOf(each).fate !== Fate.Memory &&
      (partsLeft > 0 || memory.holdsHandle(pointeeOf(each.type))),
  );
}

function rebuildRoutine(routine: Routine, privates: readonly Instruction[], rebuilder: Rebuilder): boolean {
  const { context, survey } = rebuilder;
  const { factory } = context;
  const { func } = routine;
  const builder = new Builder(context);
  const locals = new Locals(builder, survey, rebuilder, factory);
  for (const each of privates) locals.declare(each, true);
  const walk = new Walk(builder, locals, rebuilder, factory);
  walk.run(routine);
  func.variables = locals.variables;
  func.blocks = [builder.entry];
  analyzeFlow(func, factory);
  const { unresolved } = locals;
  if (unresolved.length > 0) {
    resolveStandIns(func, locals, context);
    // Most phis are new only now.
    selectValues(func, context);
  }
  // What a handle turns out to be can change the types of what comes of it.
  const hasHandles = unresolved.some(({ usage }) => context.memory.holdsHandle(usage.type));
  return (
    (func.blocks.length > 1 && refold(func, builder.values, context)) ||
    hasHandles ||
    (walk.hasRefused && walk.hasTaken)
  );
}
