// Binds the names at module scope, where a declaration may be used before it stands, and orders the declarations so
// that each comes after all that it uses. A cycle, and so recursion too, is an error.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { type Declaration, DeclarationKind, type Identifier, type TranslationUnit } from "../model/syntax.ts";

export function indexModule({ declarations }: TranslationUnit, diagnostics: Diagnostics): Declaration[] {
  for (const declaration of declarations) {
    const { name, kind, position } = declaration;
    if (kind === DeclarationKind.Assertion) continue;
    if (name.declaration === undefined) name.declaration = declaration;
    else diagnostics.error(position, "redefinition", `'${name.text}' is already declared`);
  }
  for (const { uses } of declarations) for (const use of uses) use.declaration = use.name.declaration;
  return reachedFrom(declarations, (cycle, use) => refuseCycle(cycle, use, diagnostics));
}

/** Each walk takes two new marks, for the declarations that it is within and those that it has left. */
let lastMark = 0;

/** The roots and all that they use, directly or not, each after what it uses. */
export function reachedFrom(
  roots: readonly Declaration[],
  onCycle?: (cycle: readonly Declaration[], use: Identifier) => void,
): Declaration[] {
  const [open, done] = [++lastMark, ++lastMark];
  const ordered: Declaration[] = [];
  const path: Declaration[] = [];
  const nextUses: number[] = [];
  for (const root of roots) {
    if (root.mark === done) continue;
    root.mark = open;
    path.push(root);
    nextUses.push(0);
    while (path.length > 0) {
      const top = path.length - 1;
      const current = path[top];
      if (nextUses[top] === current.uses.length) {
        current.mark = done;
        ordered.push(current);
        path.pop();
        nextUses.pop();
        continue;
      }
      const use = current.uses[nextUses[top]++];
      const used = use.declaration;
      if (used === undefined || used.mark === done) continue;
      if (used.mark !== open) {
        used.mark = open;
        path.push(used);
        nextUses.push(0);
      } else if (!used.isDamaged) {
        onCycle?.(path.slice(path.lastIndexOf(used)), use);
      }
    }
  }
  return ordered;
}

function refuseCycle(cycle: readonly Declaration[], { position, name }: Identifier, diagnostics: Diagnostics): void {
  const isRecursion = cycle.every(({ kind }) => kind === DeclarationKind.Function);
  const others = cycle.slice(1, 9).map((each) => `'${each.name.text}'`);
  const way = others.length > 0 ? `, by way of ${others.join(", ")}` : "";
  const message = `'${name.text}' ${isRecursion ? "calls" : "depends on"} itself${way}`;
  diagnostics.error(position, "recursion", message, { hint: isRecursion ? "WGSL has no recursion" : undefined });
  for (const declaration of cycle) declaration.isDamaged = true;
}
