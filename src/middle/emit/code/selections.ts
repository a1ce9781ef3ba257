// The blocks of a two-way branch, which `if`, `?:`, `&&` and `||` all need.

import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { BranchHint } from "../../../core/tree/nodes.ts";
import type { Block } from "../../../spirv/builder/blocks.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { SelectionControl } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";

export interface Selection {
  readonly condition: Id;
  readonly hint: BranchHint | undefined;
  readonly header: Block;
  readonly whenTrue: Block;
  readonly merge: Block;
  whenFalse: Block;
}

/** The code that follows runs if the condition holds. */
export function openSelection(e: Emitter, position: Position, condition: Id, hint?: BranchHint): Selection {
  const { code } = e;
  nest(e, position);
  const header = code.block;
  code.tracer?.mark(header);
  const whenTrue = code.newBlock();
  const merge = code.newBlock();
  code.enter(whenTrue);
  return { condition, hint, header, whenTrue, merge, whenFalse: merge };
}

/** The code that follows runs if it does not. */
export function openElse({ code }: Emitter, selection: Selection): void {
  code.branch(selection.merge);
  selection.whenFalse = code.newBlock();
  code.enter(selection.whenFalse);
}

/** The header ends only now, since the block for `else` takes its id after all the code before it. */
export function closeSelection(e: Emitter, selection: Selection): void {
  const { code } = e;
  const { merge } = selection;
  code.branch(merge);
  code.enter(selection.header);
  code.untraced(() => code.selectionMerge(merge, selectionControl(selection.hint)));
  code.branchIf(selection.condition, selection.whenTrue, selection.whenFalse);
  code.enter(merge);
  e.depth--;
}

export function selectionControl(hint: BranchHint | undefined): SelectionControl {
  if (hint === undefined) return SelectionControl.None;
  return hint === "flatten" ? SelectionControl.Flatten : SelectionControl.DontFlatten;
}

/** Counts one more open construct. Whoever closes it takes one from `e.depth`. */
export function nest(e: Emitter, position: Position): void {
  if (++e.depth > Limit.ControlFlowDepth) {
    e.code.position = position;
    e.exceed(`SPIR-V allows control flow to nest ${Limit.ControlFlowDepth} deep, and each 'else if' counts as a level`);
  }
}
