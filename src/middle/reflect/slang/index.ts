// The interface that HLSL declares, laid out by Slang's rules.

import { isAmong, Stages } from "../../../core/source/stage.ts";
import type { Declared, DeclaredEntryPoint, DeclaredInterface, DeclaredUnit } from "../../../core/tree/interface.ts";
import { inOrder, isBufferBody } from "../../../core/tree/interface.ts";
import type { Module } from "../../../core/tree/module.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { isUniformOrBuffer, Storage } from "../../../core/types/qualifier.ts";
import { locatorFor, otherOutputs } from "../linked/entry-point.ts";
import type { EntryPointLayout, ProgramLayout, ScopeLayout, VariableLayout } from "../model.ts";
import { SPACES, slot } from "../model.ts";
import { ResourceFinder, resourcesOf } from "../resources.ts";
import type { BindingKind } from "../schema.ts";
import { usedGlobals } from "../usage.ts";
import type { UniformScope } from "./allocate.ts";
import { allocate } from "./allocate.ts";
import type { LayoutRules } from "./rules.ts";
import { kindFor, packingFor } from "./rules.ts";
import { layOutVaryings } from "./varyings.ts";

/** A module of HLSL that has kept its declarations. Without an entry point it has only those. */
export type RecordedModule = Module & { readonly declared: DeclaredInterface };

export function isRecorded(module: Module): module is RecordedModule {
  return module.declared !== undefined;
}

/** With `isCompiled`, the inputs and outputs are where the modules have them. */
export function layOutProgram(
  modules: readonly RecordedModule[],
  rules: LayoutRules,
  isCompiled = false,
): ProgramLayout {
  const units = inOrder(modules.map(({ declared }) => declared.unit));
  const stages = modules.flatMap((module) => {
    const { entryPoint } = module.declared;
    const locate = isCompiled ? locatorFor(module) : undefined;
    return entryPoint ? { module, entryPoint, varyings: layOutVaryings(entryPoint, rules, locate) } : [];
  });
  // Direct3D 11 counts render targets and unordered views together.
  const targets = rules.name === "d3d11" ? stages.flatMap(({ varyings }) => varyings.targets) : [];
  const [globals, ...uniforms] = allocate(
    rules,
    [globalScope(modules, units, rules), ...stages.map(({ entryPoint }) => entryScope(entryPoint, rules))],
    targets.map((index) => slot("unorderedAccess", index)),
  );
  const entryPoints = stages.map(({ module, entryPoint, varyings }, i) => {
    const own = [...uniforms[i].parameters];
    const parameters = varyings.parameters.flatMap((each) => each ?? own.splice(0, 1));
    if (isCompiled) parameters.push(...otherOutputs(module));
    return { ...entryPoint, ...varyings, parameters, buffer: uniforms[i].buffer, uses: usageIn(module, globals) };
  });
  return {
    ...globals,
    transposesMatrices: true,
    hasDescriptorSets: rules.name === "vulkan",
    origin: isCompiled ? "applied rules" : "rules",
    entryPoints,
    typeParameters: distinct(
      units.flatMap(({ typeParameters }) => typeParameters),
      ({ name }) => name,
    ),
    hashedStrings: modules.flatMap(({ declared }) => declared.hashedStrings),
  };
}

function distinct<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const firsts = new Map<unknown, Item>();
  for (const item of items) if (!firsts.has(keyOf(item))) firsts.set(keyOf(item), item);
  return [...firsts.values()];
}

/** The files that were given share a global of one name, as linked stages do. An imported module has its own. */
function globalScope(
  modules: readonly RecordedModule[],
  units: readonly DeclaredUnit[],
  rules: LayoutRules,
): UniformScope {
  const given = new Set(modules.map(({ declared }) => declared.unit));
  const keyed = units.flatMap((unit) =>
    unit.parameters.map((each) => {
      const name = each.name === "" ? each.position : `${each.prefix}${each.name} ${each.shape.kind}`;
      return { each, key: `${given.has(unit) ? "" : unit.path} ${name}` };
    }),
  );
  const bufferKind = kindFor(rules, "b");
  const place = rules.name === "vulkan" ? rules.globals : undefined;
  return {
    parameters: distinct(keyed, ({ key }) => key).map(({ each }) => each),
    bufferKind,
    packing: packingFor(rules, "constants"),
    givenBuffer: place && slot(bufferKind, place.binding, place.set),
  };
}

function entryScope({ parameters, stage }: DeclaredEntryPoint, rules: LayoutRules): UniformScope {
  const pushed = isAmong(stage, Stages.RayTracing) ? "shaderRecord" : "pushConstantBuffer";
  return {
    parameters: parameters.filter(({ direction }) => direction === "uniform"),
    bufferKind: rules.name === "vulkan" ? pushed : "constantBuffer",
    packing: packingFor(rules, "pushed"),
  };
}

function usageIn(module: RecordedModule, globals: ScopeLayout): EntryPointLayout["uses"] {
  const { mentions } = module.declared;
  if (mentions !== undefined) return ({ declared }) => namesOf(declared).some((name) => mentions.has(name));
  let used: Map<VariableLayout, Set<BindingKind>> | undefined;
  return (parameter, kind) => {
    used ??= usedSlots(module, globals);
    return used.get(parameter)?.has(kind) ?? false;
  };
}

/** Code names the members of a `cbuffer`, and never the buffer. */
function namesOf({ name, shape }: Declared): string[] {
  return isBufferBody(shape) ? shape.element.fields.map((field) => field.name) : [name];
}

function usedSlots(module: Module, globals: ScopeLayout): Map<VariableLayout, Set<BindingKind>> {
  const finder = new ResourceFinder(resourcesOf(globals));
  const variables = [...usedGlobals(module)].filter(({ qualifier }) => qualifier.storage !== Storage.ParameterIn);
  const used = new Map(globals.parameters.map((each) => [each, new Set<BindingKind>()]));
  for (const variable of variables.filter(({ qualifier }) => isUniformOrBuffer(qualifier))) {
    for (const { root, slot: own } of finder.find(variable)) used.get(root)?.add(own.kind).add(SPACES);
  }
  const ids = new Set(variables.map(({ qualifier }) => qualifier.layout.constantId));
  for (const [{ declared }, kinds] of used) {
    if (declared.layout.constantId !== UNSET && ids.has(declared.layout.constantId))
      kinds.add("specializationConstant");
  }
  return used;
}
