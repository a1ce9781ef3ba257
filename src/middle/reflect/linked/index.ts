// The interface of linked stages, as their SPIR-V has it. It is read from the tree, once slots have been assigned.

import type { Module } from "../../../core/tree/module.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import type { ProgramLayout, Slot, VariableLayout } from "../../layout/model.ts";
import { distinctGlobals, isGathered } from "../../link/declarations.ts";
import { usedGlobals } from "../../link/live.ts";
import { entryPointIn } from "./entry-point.ts";
import { GlobalReader, placeOf } from "./globals.ts";

/** A parameter that several stages have in the same place is listed once. */
export function describeModules(modules: readonly Module[], isListed = (_: Variable): boolean => true): ProgramLayout {
  const parameters = new Map<string, VariableLayout>();
  let buffer: Slot | undefined;
  const variables = new Map<string, Variable[]>();
  const readers = new Map(modules.map((module) => [module, new GlobalReader(module)]));
  for (const [variable, module] of distinctGlobals(modules)) {
    if (isGathered(variable)) buffer ??= placeOf(variable.qualifier);
    for (const layout of (isListed(variable) && readers.get(module)?.read(variable)) || []) {
      const key = keyOf(layout);
      if (!parameters.has(key)) parameters.set(key, layout);
      variables.set(key, [...(variables.get(key) ?? []), variable]);
    }
  }
  const entryPoints = modules.flatMap((module) => {
    if (module.isLibrary || (module.declared !== undefined && module.declared.entryPoint === undefined)) return [];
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
