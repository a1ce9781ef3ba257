// Uses an earlier result in place of a pure instruction that repeats it.

import { applyEdits, resolveArgs } from "../../ir/edit.ts";
import { areAlike, areEqual, hashOf } from "../../ir/factory.ts";
import { dominates } from "../../ir/flow.ts";
import type { Func, Instruction } from "../../ir/module.ts";
import type { Context } from "../analysis/context.ts";
import { Behavior, behaviorOf } from "../analysis/effects.ts";

export function shareSubexpressions(func: Func, { memory }: Context): boolean {
  // The latest for each hash is enough: what it hides is in an arm that the walk has left.
  const latest = new Map<number, Instruction>();
  let hasChanged = false;
  for (const block of func.blocks) {
    for (const each of block.body) {
      resolveArgs(each);
      if (behaviorOf(each, memory) !== Behavior.Pure) continue;
      const hash = hashOf(each) ^ each.decorations.length;
      const earlier = latest.get(hash);
      if (
        earlier?.block &&
        dominates(earlier.block, block) &&
        areAlike(earlier, each) &&
        areDecoratedAlike(earlier, each)
      ) {
        each.replacement = earlier;
        hasChanged = true;
      } else latest.set(hash, each);
    }
  }
  if (hasChanged) applyEdits(func);
  return hasChanged;
}

/** This keeps `precise`, `NonUniform`, precision and rounding apart. */
function areDecoratedAlike({ decorations: a }: Instruction, { decorations: b }: Instruction): boolean {
  return (
    a.length === b.length &&
    a.every(
      ({ kind, literals, args }, i) =>
        kind === b[i].kind && areEqual(literals, b[i].literals) && areEqual(args, b[i].args),
    )
  );
}
