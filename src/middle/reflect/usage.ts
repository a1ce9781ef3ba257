// Which globals the code of an entry point needs.

import type { Module } from "../../core/tree/module.ts";
import { expressionOf, NodeKind } from "../../core/tree/nodes.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { walk } from "../../core/tree/walk.ts";
import { UNSET } from "../../core/types/layout.ts";
import { contains } from "../../core/types/queries.ts";
import { type Operand, TypeKind } from "../../core/types/type.ts";
import { liveGlobals } from "../link/live.ts";

/** Those that it can reach, and the specialization constants that they, and the workgroup's size, are made of. */
export function usedGlobals(module: Module): Set<Variable> {
  const used = liveGlobals(module);
  const addVariables = (root: Operand | undefined): void => {
    if (root === undefined) return;
    walk(expressionOf(root), (node) => {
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
