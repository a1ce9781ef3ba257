// Compiling by Slang's layout for Vulkan: giving the variables of modules the slots that the model has for them.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { hasReportedLocations } from "../../../core/tree/interface.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { takesDescriptor, UNSET } from "../../../core/types/layout.ts";
import { interfaceLocationCount } from "../../../core/types/locations.ts";
import { isUniformOrBuffer, Storage, withLayout } from "../../../core/types/qualifier.ts";
import { globalsIn, isBlock, membersOf } from "../../link/declarations.ts";
import { SlotPool } from "../../link/slot-pool.ts";
import { isGathered, pathOf } from "../linked/globals.ts";
import { describeModules } from "../linked/index.ts";
import type { EntryPointLayout, ProgramLayout, Slot } from "../model.ts";
import { allResources, leavesOf, ResourceFinder, resourcesOf } from "../resources.ts";
import type { RecordedModule } from "./index.ts";
import { layOutProgram } from "./index.ts";
import { warnOfOverlaps } from "./overlaps.ts";
import type { LayoutRules } from "./rules.ts";
import { RESULT } from "./varyings.ts";

/** Comes before linking. The counters of buffers and the heaps are no parameters, and get their slots there. */
export function applyLayout(modules: readonly RecordedModule[], rules: LayoutRules, diagnostics: Diagnostics): void {
  const program = layOutProgram(modules, rules);
  warnOfOverlaps(program, diagnostics);
  const globals = resourcesOf(program);
  const withEntryPoints = modules.filter(({ declared }) => declared.entryPoint !== undefined);
  for (const module of modules) {
    const entryPoint: EntryPointLayout | undefined = program.entryPoints[withEntryPoints.indexOf(module)];
    const finder = new ResourceFinder([...globals, ...(entryPoint ? resourcesOf(entryPoint) : [])]);
    // A buffer without bytes has no slot.
    module.globals = module.globals.filter((each) => !isBlock(each) || membersOf(each.type).length > 0);
    for (const variable of module.globals.filter(isBound)) {
      const own = isGathered(variable) ? program.buffer : finder.find(variable).at(0)?.slot;
      if (own !== undefined) bind(variable, own, diagnostics);
    }
    for (const storage of [Storage.In, Storage.Out]) {
      if (entryPoint && hasReportedLocations(module.stage, storage)) relocate(module, entryPoint, storage);
    }
  }
}

/** The model of modules that have been through `applyLayout` and linking. */
export function describeApplied(modules: readonly RecordedModule[], rules: LayoutRules): ProgramLayout {
  const program = layOutProgram(modules, rules, true);
  const finder = new ResourceFinder(allResources(program));
  const isUnlisted = (each: Variable): boolean => isBound(each) && !isGathered(each) && finder.find(each).length === 0;
  const rest = describeModules(modules, isUnlisted);
  const isExtra = new Set(rest.parameters);
  const stages = rest.entryPoints.values();
  const entryPoints = program.entryPoints.map((entryPoint): EntryPointLayout => {
    const { uses } = stages.next().value ?? entryPoint;
    return { ...entryPoint, uses: (each, kind) => (isExtra.has(each) ? uses : entryPoint.uses)(each, kind) };
  });
  return { ...program, parameters: [...program.parameters, ...rest.parameters], entryPoints };
}

function isBound({ qualifier }: Variable): boolean {
  return isUniformOrBuffer(qualifier) && takesDescriptor(qualifier.layout);
}

function bind(variable: Variable, { index, space }: Slot, diagnostics: Diagnostics): void {
  const { name, position } = variable;
  if (index < 0)
    diagnostics.error(position, "bad-layout", `the shift makes the binding of '${pathOf(variable)}' negative`);
  else if (name.includes("[")) {
    const message = `'${pathOf(variable)}' lies within several arrays; that can be reflected, but not compiled`;
    if (!/\[[1-9]/.test(name)) diagnostics.error(position, "unsupported", message);
  }
  variable.qualifier = withLayout(variable.qualifier, { binding: index, set: space });
}

/** What lowering has split further than the model, or has and the model lacks, takes the next locations that are free. */
function relocate(module: Module, { parameters, result }: EntryPointLayout, storage: Storage): void {
  const kind = storage === Storage.In ? "varyingInput" : "varyingOutput";
  const results = result ? [{ ...result, declared: { ...result.declared, name: RESULT } }] : [];
  const wanted = new Map([...parameters, ...results].flatMap((each) => leavesOf(each, kind)));
  const rank = ({ name }: Variable): number => (wanted.has(name) ? 0 : wanted.has(name.split("[")[0]) ? 1 : 2);
  const located = globalsIn(module, storage).filter(({ qualifier }) => qualifier.layout.location !== UNSET);
  const pool = new SlotPool();
  for (const variable of located.sort((a, b) => rank(a) - rank(b))) {
    const { name, type, qualifier } = variable;
    const count = interfaceLocationCount(type, qualifier, module.stage, true);
    const lowest = wanted.get(name.split("[")[0]) ?? 0;
    const location = wanted.has(name) ? pool.reserve(lowest, count) : pool.take(lowest, count);
    variable.qualifier = withLayout(qualifier, { location });
  }
}
