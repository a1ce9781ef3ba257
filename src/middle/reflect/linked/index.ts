// The interface of linked stages, as their SPIR-V has it. It is read from the tree, once slots have been assigned.

import type { Module } from "../../../core/tree/module.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import type { ProgramLayout, Slot, VariableLayout } from "../model.ts";
import { usedGlobals } from "../usage.ts";
import { entryPointIn } from "./entry-point.ts";
import { globalsOf } from "./globals.ts";

/** A parameter that several stages have in the same place is listed once. */
export function describeModules(modules: readonly Module[], isListed = (_: Variable): boolean => true): ProgramLayout {
  const parameters = new Map<string, VariableLayout>();
  let buffer: Slot | undefined;
  const entryPoints = modules.flatMap((module) => {
    const globals = globalsOf(module);
    const variables = new Map<string, Variable[]>();
    buffer ??= globals.buffer;
    for (const { layout, variable } of globals.parameters.filter((each) => isListed(each.variable))) {
      const key = keyOf(layout);
      if (!parameters.has(key)) parameters.set(key, layout);
      variables.set(key, [...(variables.get(key) ?? []), variable]);
    }
    if (module.declared !== undefined && module.declared.entryPoint === undefined) return [];
    let live: ReadonlySet<Variable> | undefined;
    return entryPointIn(module, (parameter) => {
      live ??= usedGlobals(module);
      return variables.get(keyOf(parameter))?.some((variable) => live?.has(variable)) ?? false;
    });
  });
  return {
    transposesMatrices: modules[0].conventions.transposesMatrices,
    hasDescriptorSets: modules[0].target.client === "vulkan",
    origin: "module",
    parameters: [...parameters.values()],
    buffer,
    entryPoints,
    typeParameters: [],
    hashedStrings: modules.flatMap(({ declared }) => declared?.hashedStrings ?? []),
  };
}

function keyOf({ declared, slots }: VariableLayout): string {
  return [declared.name, ...slots.map(({ kind, index, space }) => `${kind} ${index} ${space}`)].join(" ");
}
