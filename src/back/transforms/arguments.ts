// GLSL's compilers pass even an `in` argument as a pointer to a copy. This passes the value itself.

import { addTo } from "../../core/lists.ts";
import { applyEdits, remove } from "../../middle/ir/edit.ts";
import { forEachInstruction, type Instruction } from "../../middle/ir/module.ts";
import { storageOf } from "../../middle/ir/types.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import type { Stage } from "../structure/stage.ts";

export function passByValue({ module, graph, byValue, isLibrary }: Stage): void {
  // Its callers are not known.
  if (isLibrary) return;
  const mentions = new Int32Array(module.bound);
  /** The store to each variable, if one comes before the call in its block. */
  const fillers = new Map<Instruction, Instruction>();
  const calls = new Map<Instruction, Instruction[]>();
  for (const func of graph.bottomUp) {
    if (graph.calleesOf(func).length === 0) continue;
    forEachInstruction(func, (each) => {
      const { op, args } = each;
      if (op === Op.FunctionCall) addTo(calls, args[0], each);
      else if (op === Op.Store && mentions[args[0].id] === 0) fillers.set(args[0], each);
      for (let i = 0; i < args.length; i++) mentions[args[i].id]++;
    });
  }
  const isCopy = (variable: Instruction, { block }: Instruction): boolean =>
    variable.op === Op.Variable &&
    storageOf(variable.type) === StorageClass.Function &&
    mentions[variable.id] === 2 &&
    fillers.get(variable)?.block === block;

  for (const { definition, parameters } of graph.bottomUp) {
    const sites = calls.get(definition) ?? [];
    parameters.forEach((parameter, i) => {
      if (!sites.every((site) => isCopy(site.args[i + 1], site))) return;
      byValue.add(parameter);
      for (const { args } of sites) {
        const filler = fillers.get(args[i + 1]) as Instruction;
        args[i + 1] = filler.args[1];
        remove(filler);
      }
    });
  }
  for (const func of graph.bottomUp) if (graph.calleesOf(func).length > 0) applyEdits(func);
}
