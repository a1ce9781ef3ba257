// Which globals the code of an entry point needs.

import { liveGlobals } from "../link/live.ts";
import type { Module } from "../tree/module.ts";
import type { Expression } from "../tree/nodes.ts";
import { NodeKind } from "../tree/nodes.ts";
import type { Variable } from "../tree/symbols.ts";
import { walk } from "../tree/walk.ts";
import { UNSET } from "../types/layout.ts";
import { contains } from "../types/queries.ts";
import { TypeKind } from "../types/type.ts";

/** Those that it can reach, and the specialization constants that they, and the workgroup's size, are made of. */
export function usedGlobals(module: Module): Set<Variable> {
  const used = liveGlobals(module);
  const addVariables = (root: Expression | undefined): void => {
    if (root === undefined) return;
    walk(root, (node) => {
      if (node.kind === NodeKind.Variable) used.add(node.variable);
    });
  };
  for (const { specialization, type } of used) {
    addVariables(specialization);
    contains(type, (part) => {
      if (part.kind === TypeKind.Array) addVariables(part.length.specialized);
      return false;
    });
  }
  for (const global of module.globals) {
    const { constantId } = global.qualifier.layout;
    if (constantId !== UNSET && module.modes.localSizeIds.includes(constantId)) used.add(global);
  }
  return used;
}
