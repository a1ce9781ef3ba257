// The linker with what HLSL and Slang add: semantics, registers, and files with several entry points.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Module } from "../../core/tree/module.ts";
import { settleSizes } from "./array-sizes.ts";
import { Binder, lacksBindings } from "./bindings.ts";
import { SharedCalls } from "./calls.ts";
import { linkProgram } from "./index.ts";
import { lacksLocations, matchLocations } from "./locations.ts";
import type { LinkObserver, LinkOptions, SlotOptions } from "./options.ts";
import { assignRegisters } from "./registers.ts";
import { LinkReport } from "./report.ts";
import { matchSemantics } from "./semantics.ts";
import { applyStageRules } from "./stage-rules.ts";

export function linkAnyProgram(
  units: readonly Module[],
  options: LinkOptions,
  diagnostics: Diagnostics,
  observer?: LinkObserver,
): Module[] {
  return linkProgram(units, options, diagnostics, observer, (stages) => matchSemantics(stages, true, diagnostics));
}

/**
 * Links the entry points of one file, which are to share a SPIR-V module, each by itself. With `assignAnySlots`,
 * it costs each no more than a walk of its calls.
 */
export function linkEntryPoints(modules: readonly Module[], options: LinkOptions, diagnostics: Diagnostics): Module[] {
  const errorsBefore = diagnostics.errorCount;
  matchSemantics(modules, false, diagnostics);
  const calls = new SharedCalls();
  return modules.map((module) => {
    // A mistake in code that they share would be reported for each.
    if (diagnostics.errorCount > errorsBefore) return module;
    if (module.sharedResources === undefined) return linkProgram([module], options, diagnostics)[0] ?? module;
    const report = new LinkReport(diagnostics, module.stage);
    calls.link(module, report);
    applyStageRules(module, options.resources, report);
    for (const variable of module.globals) settleSizes(variable);
    return module;
  });
}

/** Of the entry points of one file, each has locations of its own. A resource gets one binding, whichever of them use it. */
export function assignAnySlots(
  modules: readonly Module[],
  options: SlotOptions,
  diagnostics: Diagnostics,
  areEntryPoints: boolean,
): void {
  if (options.assignsLocations)
    for (const stages of areEntryPoints ? modules.map((each) => [each]) : [modules])
      if (stages.some(lacksLocations)) matchLocations(stages);
  if (modules.some(lacksBindings)) assignRegisters(modules, new Binder(options, diagnostics));
}
