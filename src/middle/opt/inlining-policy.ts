// Decides which functions to inline.

import { FunctionControl } from "../../spirv/generated/enums.ts";
import type { CallGraph } from "../ir/call-graph.ts";
import type { Func } from "../ir/module.ts";
import { type Context, sizeOf } from "./analysis/context.ts";
import { isSuspect } from "./legalize/violations.ts";

/** With its parameters and the copying of arguments, a call of a function this small is no shorter than its body. */
const TINY_FUNCTION = 16;

/** SPIR-V's limit on nested constructs, less one that merging returns adds. */
const MAX_NESTING = 1022;

export enum Inlining {
  /** Whatever the budget for growth allows. */
  Eager,
  /** Whatever makes the module no larger. */
  Frugal,
}

/** With `mustLegalize`, also each function through which a handle, a buffer or an interpolant may pass. */
export function chooseInlined(context: Context, graph: CallGraph, policy: Inlining, mustLegalize: boolean): Set<Func> {
  const needed = mustLegalize ? findNeeded(context, graph) : new Set<Func>();
  const allowed = (func: Func): boolean =>
    needed.has(func) || (!graph.roots.has(func) && (func.definition.literals[0] & FunctionControl.DontInline) === 0);
  const callCounts = new Map<Func, number>();
  for (const caller of graph.bottomUp) {
    for (const callee of graph.calleesOf(caller)) callCounts.set(callee, (callCounts.get(callee) ?? 0) + 1);
  }
  const isFree = (func: Func, size: number): boolean => callCounts.get(func) === 1 || size <= TINY_FUNCTION;
  const isFrugal = (func: Func, size: number): boolean => needed.has(func) || (allowed(func) && isFree(func, size));
  // What several entry points reach would be copied into each, and optimized again there.
  const shared = findShared(graph);
  const isEager = (func: Func, size: number): boolean => (shared.has(func) ? isFrugal(func, size) : allowed(func));
  const rules = [isEager, isFrugal];
  for (const rule of rules.slice(policy === Inlining.Eager ? 0 : 1)) {
    const chosen = new Set<Func>();
    const sizes = new Map<Func, number>();
    const depths = new Map<Func, number>();
    let total = 0;
    for (const func of graph.bottomUp) {
      let size = sizeOf(func.blocks);
      let inner = 0;
      const own = nestingOf(func);
      for (const callee of graph.calleesOf(func)) {
        const depth = depths.get(callee) ?? 0;
        if (own + depth > MAX_NESTING) chosen.delete(callee);
        if (!chosen.has(callee)) continue;
        size += sizes.get(callee) ?? 0;
        inner = Math.max(inner, depth);
      }
      sizes.set(func, size);
      depths.set(func, own + inner + Math.min(own, 1));
      if (func.blocks.length > 0 && callCounts.has(func) && rule(func, size)) chosen.add(func);
      else total += size;
    }
    if (total > context.growthLeft) continue;
    context.growthLeft -= total;
    return chosen;
  }
  return new Set();
}

function nestingOf({ blocks }: Func): number {
  const depths: number[] = [];
  for (const { construct } of blocks) depths.push(construct === undefined ? 0 : depths[construct.index] + 1);
  return depths.reduce((a, b) => Math.max(a, b), 0);
}

/** The functions that more than one root reaches. */
function findShared(graph: CallGraph): Set<Func> {
  const shared = new Set<Func>();
  if (graph.roots.size < 2) return shared;
  const roots = new Map([...graph.roots].map((root) => [root, root]));
  for (const caller of graph.bottomUp.toReversed()) {
    const root = roots.get(caller) ?? caller;
    for (const callee of graph.calleesOf(caller)) {
      if (shared.has(caller) || (roots.get(callee) ?? root) !== root) shared.add(callee);
      roots.set(callee, root);
    }
  }
  return shared;
}

function findNeeded({ memory }: Context, graph: CallGraph): Set<Func> {
  const needed = new Set<Func>();
  for (const func of graph.bottomUp) {
    if (isSuspect(func, memory) || graph.calleesOf(func).some((callee) => needed.has(callee))) needed.add(func);
  }
  return needed;
}
