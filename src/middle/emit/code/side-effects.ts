// Whether evaluating one expression may change what another one reads.

import { mayHaveEffect, writtenBy } from "../../../core/tree/effects.ts";
import { type Expression, type Node, NodeKind } from "../../../core/tree/nodes.ts";
import { anyNode, walk } from "../../../core/tree/walk.ts";
import { Storage } from "../../../core/types/qualifier.ts";
import type { DeclaredFunction, Emitter, Region } from "../state/emitter.ts";

/** In the path of a `Region`, an index that is not constant. */
const ANY = -1;

const UNCHANGING: readonly Storage[] = [Storage.Const, Storage.ReadOnly, Storage.In, Storage.Uniform];
const SEEN_BY_CALLEES: readonly Storage[] = [Storage.Global, Storage.Out, Storage.Buffer, Storage.Shared];

/** Whether a later argument may write to the variable, or the part of one, that `args[index]` names. */
export function isOverwrittenLater(e: Emitter, args: readonly Expression[], index: number): boolean {
  let read: Region | undefined;
  for (let i = index + 1; i < args.length; i++) {
    if (!mayWrite(args[i])) continue;
    read ??= regionOf(args[index]);
    if (read === undefined || UNCHANGING.includes(read.variable.qualifier.storage)) return false;
    for (const written of writesOf(e, args[i], isSeenByCallees(read))) if (overlap(read, written)) return true;
  }
  return false;
}

/** Whether evaluating it a second time changes nothing. A call of a user's function is not looked into. */
export function isRepeatable(root: Expression): boolean {
  return !anyNode(root, (node) =>
    node.kind === NodeKind.Intrinsic
      ? !["core", "extended"].includes(node.intrinsic.lowering.form)
      : mayHaveEffect(node),
  );
}

/** False for a constant, a variable, and their members and components. */
export function mayWrite(node: Expression): boolean {
  let part = node;
  while (
    part.kind === NodeKind.Member ||
    part.kind === NodeKind.Swizzle ||
    (part.kind === NodeKind.Index && part.index.kind === NodeKind.Constant)
  )
    part = part.base;
  return part.kind > NodeKind.Variable;
}

function isSeenByCallees({ variable }: Region): boolean {
  return SEEN_BY_CALLEES.includes(variable.qualifier.storage);
}

function regionOf(node: Expression): Region | undefined {
  const path: number[] = [];
  let part = node;
  for (; "base" in part; part = part.base) {
    if (part.kind === NodeKind.Swizzle) path.length = 0;
    else if (part.kind === NodeKind.Member) path.push(part.index);
    else path.push(part.index.kind === NodeKind.Constant ? Number(part.index.value[0]) : ANY);
  }
  return part.kind === NodeKind.Variable ? { variable: part.variable, path: path.reverse() } : undefined;
}

function overlap(a: Region, b: Region): boolean {
  if (a.variable !== b.variable) return false;
  return a.path.every((step, i) => i >= b.path.length || step === b.path[i] || step === ANY || b.path[i] === ANY);
}

function writesOf(e: Emitter, root: Node, followsCalls: boolean): Set<Region> {
  const regions = new Set<Region>();
  const add = (target: Expression): void => {
    const region = regionOf(target);
    if (region !== undefined) regions.add(region);
  };
  walk(root, (node) => {
    writtenBy(node).forEach(add);
    if (node.kind === NodeKind.Intrinsic && node.intrinsic.lowering.form === "atomic") add(node.args[0]);
    else if (node.kind === NodeKind.Call) {
      const callee = followsCalls ? e.functions.get(node.callee.mangledName) : undefined;
      if (callee !== undefined) for (const region of globalWritesOf(e, callee)) regions.add(region);
    }
  });
  return regions;
}

function globalWritesOf(e: Emitter, declared: DeclaredFunction): readonly Region[] {
  declared.globalWrites ??= [...writesOf(e, declared.node, true)].filter(isSeenByCallees);
  return declared.globalWrites;
}
