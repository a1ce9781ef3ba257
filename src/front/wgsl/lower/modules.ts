// Lowers a checked program to a module for each entry point. The modules share their functions and variables.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Stage } from "../../../core/source/stage.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { AddressSpace } from "../model/enumerants.ts";
import type { Program } from "../model/program.ts";
import { DeclarationKind, type FunctionDeclaration } from "../model/syntax.ts";
import { lowerEntryPoint } from "./entry-points.ts";
import { functionItem, isBoundParameter } from "./functions.ts";
import { computedItem, globalItem } from "./globals.ts";
import { type Item, Lowering } from "./lowering.ts";
import { isDerived } from "./overrides.ts";

export function stageOf({ stage }: FunctionDeclaration): Stage {
  return Math.log2(stage);
}

/**
 * Gives a module for each of the entry points, or one library if there is none. Unless it `makesCode`, the first also
 * has every variable and function of the file, for the tree and for reflection to show.
 */
export function lowerProgram(
  program: Program,
  entryPoints: readonly FunctionDeclaration[],
  makesCode: boolean,
  newModule: (stage: Stage, entryPointName: string) => Module,
  diagnostics: Diagnostics,
): Module[] {
  const l = new Lowering(program, diagnostics, makesCode);
  // In this order, lowering one never has to wait for a long chain of others.
  for (const each of program.ordered) {
    if (each.kind !== DeclarationKind.Override) continue;
    globalItem(l, each);
    if (isDerived(each)) computedItem(l, each);
  }
  const modules = entryPoints.map((entry) => newModule(stageOf(entry), entry.name.text));
  const roots = entryPoints.map((entry, i) => [lowerEntryPoint(l, entry, modules[i])]);
  if (modules.length === 0) {
    modules.push(Object.assign(newModule(Stage.Compute, ""), { isLibrary: true }));
    roots.push([]);
  }
  if (!makesCode) roots[0] = [...roots[0], ...everything(l)];
  for (const lowerBody of l.pending) lowerBody();
  modules.forEach((module, i) => void gather(module, roots[i]));
  if (modules.length > 1) {
    const used = new Set(modules.flatMap(({ globals }) => globals));
    const resources = [...l.globals]
      .filter(([{ kind, space }]) => kind === DeclarationKind.Override || space > AddressSpace.Workgroup)
      .map(([, { global }]) => global as Variable);
    const shared = resources.filter((each) => used.has(each)).sort(byPosition);
    for (const module of modules) module.sharedResources = shared;
  }
  return modules;
}

function everything(l: Lowering): Item[] {
  return l.program.ordered.flatMap((each) => {
    if (each.kind === DeclarationKind.Override && isDerived(each)) return computedItem(l, each);
    if (each.kind === DeclarationKind.Var || each.kind === DeclarationKind.Override) return globalItem(l, each);
    return each.kind === DeclarationKind.Function && !each.parameters.some(isBoundParameter)
      ? functionItem(l, each)
      : [];
  });
}

function byPosition(a: Variable, b: Variable): number {
  return a.position - b.position;
}

/** Gives the module all that its roots reach. */
function gather(module: Module, roots: readonly Item[]): void {
  const reached = new Set(roots);
  for (const { uses } of reached) for (const used of uses) reached.add(used);
  const items = [...reached].sort((a, b) => a.rank - b.rank);
  module.items = items.flatMap(({ node }) => node ?? []);
  module.globals = [...items.flatMap(({ global }) => global ?? []).sort(byPosition), ...module.globals];
}
