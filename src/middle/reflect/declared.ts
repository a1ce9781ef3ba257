// The interface that HLSL declares, as Slang's rules have laid it out.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { type Declared, isBufferBody } from "../../core/tree/interface.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { UNSET } from "../../core/types/layout.ts";
import { isUniformOrBuffer, Storage } from "../../core/types/qualifier.ts";
import {
  type BindingKind,
  type EntryPointLayout,
  type ProgramLayout,
  SPACES,
  type VariableLayout,
} from "../layout/model.ts";
import { ParameterLayout, type RecordedModule } from "../layout/parameters.ts";
import type { LayoutRules } from "../layout/rules.ts";
import { layOutVaryings } from "../layout/varyings.ts";
import { isBound, isGathered } from "../link/declarations.ts";
import { liveInAny, usedGlobals } from "../link/live.ts";
import { locatorFor, otherOutputs } from "./linked/entry-point.ts";
import { describeModules } from "./linked/index.ts";

/** By the rules alone, for any API. Nothing is linked. */
export function describeDeclared(
  modules: readonly RecordedModule[],
  rules: LayoutRules,
  diagnostics: Diagnostics,
): ProgramLayout {
  return describe(modules, new ParameterLayout(modules, rules, () => liveInAny(modules), diagnostics), false);
}

/** Of modules that have been through `applyLayout`, which gave `layout`, and then through linking. */
export function describeApplied(modules: readonly RecordedModule[], layout: ParameterLayout): ProgramLayout {
  const program = describe(modules, layout, true);
  const isUnlisted = (each: Variable): boolean => isBound(each) && !isGathered(each) && layout.find(each).length === 0;
  const rest = describeModules(modules, isUnlisted);
  const isExtra = new Set(rest.parameters);
  const entryPoints = program.entryPoints.map((entryPoint, i): EntryPointLayout => {
    const { uses } = rest.entryPoints[i] ?? entryPoint;
    return { ...entryPoint, uses: (each, kind) => (isExtra.has(each) ? uses : entryPoint.uses)(each, kind) };
  });
  return { ...program, parameters: [...program.parameters, ...rest.parameters], entryPoints };
}

/** With `isCompiled`, the inputs and outputs are where the modules have them. */
function describe(modules: readonly RecordedModule[], layout: ParameterLayout, isCompiled: boolean): ProgramLayout {
  const { rules, globals, units } = layout;
  const entryPoints = modules.flatMap((module) => {
    const { entryPoint } = module.declared;
    const uniforms = entryPoint && layout.entryPoints.get(entryPoint);
    if (entryPoint === undefined || uniforms === undefined) return [];
    const varyings = layOutVaryings(entryPoint, rules, isCompiled ? locatorFor(module) : undefined);
    const own = [...uniforms.parameters];
    const parameters = varyings.parameters.flatMap((each) => each ?? own.splice(0, 1));
    if (isCompiled) parameters.push(...otherOutputs(module));
    return { ...entryPoint, ...varyings, parameters, buffer: uniforms.buffer, uses: usageIn(module, layout) };
  });
  const typeParameters = units.flatMap((unit) => unit.typeParameters);
  return {
    ...globals,
    transposesMatrices: true,
    hasDescriptorSets: rules.name === "vulkan",
    bindlessSet: rules.bindlessSet,
    origin: isCompiled ? "applied rules" : "rules",
    entryPoints,
    typeParameters: typeParameters.filter((each) => each === typeParameters.find(({ name }) => name === each.name)),
    hashedStrings: modules.flatMap(({ declared }) => declared.hashedStrings),
  };
}

function usageIn(module: RecordedModule, layout: ParameterLayout): EntryPointLayout["uses"] {
  const { mentions } = module.declared;
  if (mentions !== undefined) return ({ declared }) => namesOf(declared).some((name) => mentions.has(name));
  let used: Map<VariableLayout, Set<BindingKind>> | undefined;
  return (parameter, kind) => {
    used ??= usedSlots(module, layout);
    return used.get(parameter)?.has(kind) ?? false;
  };
}

/** Code names the members of a `cbuffer`, and never the buffer. */
function namesOf({ name, shape }: Declared): string[] {
  return isBufferBody(shape) ? shape.element.fields.map((field) => field.name) : [name];
}

function usedSlots(module: Module, layout: ParameterLayout): Map<VariableLayout, Set<BindingKind>> {
  const variables = [...usedGlobals(module)].filter(({ qualifier }) => qualifier.storage !== Storage.ParameterIn);
  const used = new Map(layout.globals.parameters.map((each) => [each, new Set<BindingKind>()]));
  for (const variable of variables.filter(({ qualifier }) => isUniformOrBuffer(qualifier))) {
    for (const { root, slot: own } of layout.find(variable)) used.get(root)?.add(own.kind).add(SPACES);
  }
  const ids = new Set(variables.map(({ qualifier }) => qualifier.layout.constantId));
  for (const [{ declared }, kinds] of used) {
    if (declared.layout.constantId !== UNSET && ids.has(declared.layout.constantId))
      kinds.add("specializationConstant");
  }
  return used;
}
