// Warnings about code that is legal, and probably a mistake. Each is raised only where it is certain.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Position } from "../../core/source/sources.ts";
import type { Module } from "../../core/tree/module.ts";
import { type FunctionNode, NodeKind } from "../../core/tree/nodes.ts";
import { findMissingReturn } from "./missing-return.ts";
import { findUnsetReads } from "./unset-reads.ts";

/** The modules of one unit. They must have had no error. */
export function lint(modules: readonly Module[], diagnostics: Diagnostics): void {
  // The instances of a template have one text.
  const seen = new Set<Position>();
  for (const { items } of modules)
    for (const item of items) {
      if (item.kind !== NodeKind.Function || seen.has(item.position)) continue;
      seen.add(item.position);
      findMissingReturn(item, diagnostics);
      if (item.locals.length === 0) continue;
      findUnusedLocals(item, diagnostics);
      findUnsetReads(item, diagnostics);
    }
}

/** Globals and parameters belong to an interface, which others may use. */
function findUnusedLocals({ locals }: FunctionNode, diagnostics: Diagnostics): void {
  for (let i = 0; i < locals.length; i++) {
    const { variable } = locals[i];
    if (variable.isNamed || variable.name.startsWith("_")) continue;
    diagnostics.warn(variable.position, "unused-variable", `'${variable.name}' is never used`);
  }
}
