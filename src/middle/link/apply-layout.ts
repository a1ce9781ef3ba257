// Compiling by Slang's layout for Vulkan: giving the variables of modules the slots that the layout has for them.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { hasReportedLocations } from "../../core/tree/interface.ts";
import type { Module } from "../../core/tree/module.ts";
import { changeOrigin } from "../../core/tree/origin.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { UNSET } from "../../core/types/layout.ts";
import { interfaceLocationCount } from "../../core/types/locations.ts";
import { LOOSE_UNIFORMS } from "../../core/types/memory-layout.ts";
import { Storage, withLayout } from "../../core/types/qualifier.ts";
import { type BindingKind, type Slot, slotOf, type VariableLayout } from "../layout/model.ts";
import { ParameterLayout, type RecordedModule } from "../layout/parameters.ts";
import type { LayoutRules } from "../layout/rules.ts";
import { SlotPool } from "../layout/slots.ts";
import { layOutVaryings, type Varyings } from "../layout/varyings.ts";
import { distinctGlobals, globalsIn, isBlock, isBound, isGathered, membersOf } from "./declarations.ts";
import { liveInAny } from "./live.ts";

/** Comes before linking. The counters of buffers and the heaps are no parameters, and get their slots there. */
export function applyLayout(
  modules: readonly RecordedModule[],
  rules: LayoutRules,
  diagnostics: Diagnostics,
): ParameterLayout {
  const layout = new ParameterLayout(modules, rules, () => liveInAny(modules), diagnostics);
  for (const variable of distinctGlobals(modules).keys()) {
    if (!isBound(variable)) continue;
    const resource = layout.find(variable).at(0);
    const own = isGathered(variable) ? layout.globals.buffer : resource?.slot;
    if (own !== undefined) bind(variable, resource?.path ?? LOOSE_UNIFORMS, own, diagnostics);
  }
  const filtered = new Map<readonly Variable[], Variable[]>();
  for (const module of modules) {
    const { sharedResources, declared, stage } = module;
    module.globals = module.globals.filter(needsSlot);
    if (sharedResources !== undefined) {
      const kept = filtered.get(sharedResources) ?? sharedResources.filter(needsSlot);
      filtered.set(sharedResources, kept);
      module.sharedResources = kept;
    }
    if (declared.entryPoint === undefined) continue;
    const varyings = layOutVaryings(declared.entryPoint, rules);
    for (const storage of [Storage.In, Storage.Out]) {
      if (hasReportedLocations(stage, storage)) relocate(module, varyings, storage);
    }
  }
  return layout;
}

/** A buffer without bytes takes no slot, and is not declared. */
function needsSlot(variable: Variable): boolean {
  return !isBlock(variable) || membersOf(variable.type).some(({ isHidden }) => !isHidden);
}

function bind(variable: Variable, path: string, { index, space }: Slot, diagnostics: Diagnostics): void {
  const { position, origin: { elements = [] } = {} } = variable;
  if (index < 0) diagnostics.error(position, "bad-layout", `the shift makes the binding of '${path}' negative`);
  else if (elements.length > 0 && elements.every((each) => each === 0)) {
    diagnostics.error(
      position,
      "unsupported",
      `'${path}' lies within several arrays; that can be reflected, but not compiled`,
    );
  }
  const { qualifier } = variable;
  if (qualifier.layout.binding !== index || qualifier.layout.set !== space)
    variable.qualifier = withLayout(qualifier, { binding: index, set: space });
  // The layout has seen to registers that collide.
  variable.origin &&= changeOrigin(variable.origin, { register: undefined });
}

/** What lowering has split further than the layout, or has and the layout lacks, takes the next locations that are free. */
function relocate(module: Module, { parameters, result }: Varyings, storage: Storage): void {
  const kind = storage === Storage.In ? "varyingInput" : "varyingOutput";

  const roots = new Map([...parameters, result].map((each) => [each?.declared, each]));
  const located = globalsIn(module, storage).filter(({ qualifier }) => qualifier.layout.location !== UNSET);
  const wishes = located.map((variable) => {
    const { root, fields = [], elements = [] } = variable.origin ?? {};
    const lowest = firstIndex(root && roots.get(root), fields, kind);
    return { variable, lowest, rank: lowest === undefined ? 2 : Math.min(elements.length, 1) };
  });
  const pool = new SlotPool();
  for (const { variable, lowest = 0, rank } of wishes.sort((a, b) => a.rank - b.rank)) {
    const { type, qualifier } = variable;
    const count = interfaceLocationCount(type, qualifier, module.stage, true);
    const location = rank === 0 ? pool.reserve(lowest, count) : pool.take(lowest, count);
    if (location !== qualifier.layout.location) variable.qualifier = withLayout(qualifier, { location });
  }
}

/** Where the part that the fields lead to starts, or the first array on the way. */
function firstIndex(
  variable: VariableLayout | undefined,
  path: readonly string[],
  kind: BindingKind,
): number | undefined {
  const index = variable && slotOf(variable, kind)?.index;
  const fields = variable?.type.fields;
  if (index === undefined || fields === undefined) return index;
  const within = firstIndex(
    fields.find(({ declared }) => declared.name === path[0]),
    path.slice(1),
    kind,
  );
  return within === undefined ? undefined : index + within;
}
