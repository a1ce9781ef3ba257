// The globals that running the entry point can touch.

import type { Module } from "../../core/tree/module.ts";
import {
  expressionOf,
  type FunctionNode,
  Jump,
  type Node,
  NodeKind,
  type SequenceNode,
  type Statement,
  type SwitchNode,
} from "../../core/tree/nodes.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { childrenOf, walk } from "../../core/tree/walk.ts";
import { UNSET } from "../../core/types/layout.ts";
import { Storage } from "../../core/types/qualifier.ts";
import { contains } from "../../core/types/queries.ts";
import { type Operand, TypeKind } from "../../core/types/type.ts";
import { definitionsOf, entryPointOf } from "./calls.ts";

/** The globals that the entry point mentions, but for those in branches that a constant rules out or in unused initializers. */
export function liveGlobals(module: Module): Set<Variable> {
  return liveInAny([module]);
}

/** The globals that any of the entry points can touch. Code that they share is gone through once. */
export function liveInAny(modules: readonly Module[]): Set<Variable> {
  const live = new Set<Variable>();
  const called = new Set<FunctionNode>();
  for (const module of modules) addLive(module, live, called);
  return live;
}

function addLive(module: Module, live: Set<Variable>, called: Set<FunctionNode>): void {
  const definitions = definitionsOf(module);
  const initializers = initializersOf(module);
  const pending: (Node | undefined)[] = [entryPointOf(module, definitions)];
  while (pending.length > 0) {
    const node = pending.pop();
    if (node === undefined) continue;
    if (node.kind === NodeKind.Variable) {
      const { variable } = node;
      if (variable.qualifier.storage === Storage.Temporary || live.has(variable)) continue;
      live.add(variable);
      pending.push(initializers.get(variable));
      continue;
    }
    const callee = node.kind === NodeKind.Call ? definitions.get(node.callee.mangledName) : undefined;
    if (callee !== undefined && !called.has(callee)) {
      called.add(callee);
      pending.push(callee);
    }
    for (const child of liveChildren(node)) pending.push(child);
  }
}

function initializersOf({ items }: Module): Map<Variable, Statement> {
  const initializers = new Map<Variable, Statement>();
  for (const item of items) {
    if (item.kind !== NodeKind.Sequence) continue;
    for (const each of item.statements) {
      if (each.kind === NodeKind.Assign && each.left.kind === NodeKind.Variable) {
        initializers.set(each.left.variable, each);
      }
    }
  }
  return initializers;
}

function liveChildren(node: Node): readonly (Node | undefined)[] {
  if ((node.kind === NodeKind.If || node.kind === NodeKind.Conditional) && node.condition.kind === NodeKind.Constant) {
    return [node.condition.value[0] ? node.whenTrue : node.whenFalse];
  }
  return node.kind === NodeKind.Switch ? liveCases(node) : childrenOf(node);
}

/** With a constant selector, what runs from its label to the first plain `break`. */
function liveCases({ selector, body }: SwitchNode): readonly Statement[] {
  if (selector.kind !== NodeKind.Constant) return [selector, body];
  const { statements } = body;
  const matching = statements.findIndex(
    (each) =>
      each.kind === NodeKind.Case &&
      each.label?.kind === NodeKind.Constant &&
      each.label.value[0] === selector.value[0],
  );
  const start = matching >= 0 ? matching : statements.findIndex((each) => each.kind === NodeKind.Case && !each.label);
  if (start < 0) return [];
  const end = statements.findIndex((each, i) => i > start && each.kind === NodeKind.Sequence && breaks(each));
  return statements.slice(start, end < 0 ? undefined : end + 1);
}

function breaks({ statements }: SequenceNode): boolean {
  return statements.some((each) => each.kind === NodeKind.Jump && each.jump === Jump.Break);
}

/** The live globals, and the specialization constants that they, and the workgroup's size, are made of. */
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
