// Decides which functions to inline.

import { mapped } from "../../core/lists.ts";
import { FunctionControl } from "../../spirv/generated/enums.ts";
import type { CallGraph, CallNode } from "../ir/call-graph.ts";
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

/** A function, as the choice sees it. */
interface Candidate {
  readonly node: CallNode;
  callCount: number;
  /** A handle, a buffer or an interpolant may pass through it. */
  isNeeded: boolean;
  /** The root that reaches it, unless it `isShared` by several. */
  root: CallNode | undefined;
  isShared: boolean;
  /** Its instructions and its nested constructs, with what is inlined into it. */
  size: number;
  depth: number;
}

/** Answers for each of the graph's nodes. With `mustLegalize`, it also chooses whatever legalizing needs. */
export function chooseInlined(context: Context, graph: CallGraph, policy: Inlining, mustLegalize: boolean): boolean[] {
  const candidates = candidatesOf(graph);
  if (mustLegalize) {
    for (const each of candidates) {
      const { func, calls } = each.node;
      each.isNeeded = calls.some(({ callee }) => candidates[callee.index].isNeeded) || isSuspect(func, context.memory);
    }
  }
  const eager = policy === Inlining.Eager ? choose(candidates, true, context) : undefined;
  return eager ?? choose(candidates, false, context) ?? candidates.map(() => false);
}

function candidatesOf({ nodes }: CallGraph): Candidate[] {
  const candidates = mapped(nodes, (node): Candidate => {
    const root = node.isRoot ? node : undefined;
    return { node, callCount: 0, isNeeded: false, root, isShared: false, size: 0, depth: 0 };
  });
  for (const { node, root, isShared } of candidates.toReversed()) {
    for (const call of node.calls) {
      const callee = candidates[call.callee.index];
      callee.callCount++;
      callee.isShared ||= isShared || (callee.root ?? root) !== root;
      callee.root = root;
    }
  }
  return candidates;
}

/** Undefined if the choice would be past the budget. */
function choose(candidates: readonly Candidate[], isEager: boolean, context: Context): boolean[] | undefined {
  const isChosen: boolean[] = [];
  let total = 0;
  for (let i = 0; i < candidates.length; i++) {
    const each = candidates[i];
    const { func, calls } = each.node;
    const own = nestingOf(func);
    let size = sizeOf(func.blocks);
    let inner = 0;
    for (let j = 0; j < calls.length; j++) {
      const { index } = calls[j].callee;
      const callee = candidates[index];
      if (own + callee.depth > MAX_NESTING) isChosen[index] = false;
      if (!isChosen[index]) continue;
      size += callee.size;
      if (callee.depth > inner) inner = callee.depth;
    }
    each.size = size;
    each.depth = own === 0 ? inner : own + inner + 1;
    isChosen.push(func.blocks.length > 0 && each.callCount > 0 && isWorthInlining(each, isEager));
    if (!isChosen[i]) total += size;
  }
  if (total > context.growthLeft) return undefined;
  context.growthLeft -= total;
  return isChosen;
}

function isWorthInlining({ node, isNeeded, isShared, callCount, size }: Candidate, isEager: boolean): boolean {
  if (isNeeded) return true;
  if (node.isRoot || (node.func.definition.literals[0] & FunctionControl.DontInline) !== 0) return false;
  // What several entry points reach would be copied into each, and optimized again there.
  return (isEager && !isShared) || callCount === 1 || size <= TINY_FUNCTION;
}

function nestingOf({ blocks }: Func): number {
  const depths: number[] = [];
  let deepest = 0;
  for (const { construct } of blocks) {
    const depth = construct === undefined ? 0 : depths[construct.index] + 1;
    depths.push(depth);
    if (depth > deepest) deepest = depth;
  }
  return deepest;
}
