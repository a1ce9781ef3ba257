// Warnings about code that is legal, and probably a mistake. Each is raised only where it is certain.

import type { Diagnostics } from "../source/diagnostics.ts";
import type { Module } from "../tree/module.ts";
import { type FunctionNode, NodeKind } from "../tree/nodes.ts";
import { findMissingReturn } from "./missing-return.ts";
import { findUnsetReads } from "./unset-reads.ts";

/** The unit must have had no error. */
export function lint(unit: Module, diagnostics: Diagnostics): void {
  for (const item of unit.items) {
    if (item.kind !== NodeKind.Function) continue;
    findMissingReturn(item, diagnostics);
    findUnusedLocals(item, diagnostics);
    findUnsetReads(item, diagnostics);
  }
}

/** Globals and parameters belong to an interface, which others may use. */
function findUnusedLocals({ locals }: FunctionNode, diagnostics: Diagnostics): void {
  for (const { variable } of locals) {
    if (variable.isNamed || variable.name.startsWith("_")) continue;
    diagnostics.warn(variable.position, "unused-variable", `'${variable.name}' is never used`);
  }
}
