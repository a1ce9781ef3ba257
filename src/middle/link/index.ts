// The linker: from checked units to whole stages, ready to emit.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE } from "../../core/source/sources.ts";
import { Stage } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";
import { checkGrownLocations, settleSizes } from "./array-sizes.ts";
import { assignBindings } from "./bindings.ts";
import { linkCalls, linkLibrary, SharedCalls } from "./calls.ts";
import { mergeGatheredBlocks } from "./gathered-blocks.ts";
import { checkInputsAreFed, demoteUnusedInterface, linkBoundary, linkUniforms } from "./interfaces.ts";
import { matchLocations, numberLocations } from "./locations.ts";
import { type Aliases, mergeUnits } from "./merge-units.ts";
import type { LinkObserver, LinkOptions, SlotOptions } from "./options.ts";
import { LinkReport } from "./report.ts";
import { matchSemantics } from "./semantics.ts";
import { applyStageRules } from "./stage-rules.ts";
import { unifyUnits } from "./unify.ts";

export type { BindingShift, LinkObserver, LinkOptions, ResourceKind, SlotOptions } from "./options.ts";

/** Links units of any stages, and gives one module for each stage, in the order of `Stage`. */
export function linkProgram(
  units: readonly Module[],
  options: LinkOptions,
  diagnostics: Diagnostics,
  observer?: LinkObserver,
): Module[] {
  const errorsBefore = diagnostics.errorCount;
  const groups = groupByStage(units);
  if (units.length > 1) mergeGatheredBlocks(groups.flat(), diagnostics);
  const linked = groups
    .map((group) => joinUnits(group, options, diagnostics, observer))
    .filter((each) => each !== undefined);
  const stages = linked.map(({ module }) => module);
  if (stages.length > 1 && diagnostics.errorCount === errorsBefore) {
    linkUniforms(stages, diagnostics);
    matchSemantics(stages, true, diagnostics);
    linkBoundaries(stages, options, diagnostics);
  }
  for (const { module, aliases } of linked) {
    for (const variable of module.globals) settleSizes(variable);
    for (const variable of aliases?.keys() ?? []) settleSizes(variable);
    if (module.target.client === "vulkan") checkGrownLocations(module, diagnostics);
  }
  for (const unit of units) for (const variable of unit.unlistedGlobals) settleSizes(variable);
  observer?.checked(stages);
  if (diagnostics.errorCount === errorsBefore) {
    for (const { module, aliases } of linked) if (aliases !== undefined) unifyUnits(module, aliases);
  }
  return stages;
}

/**
 * Links the entry points of one file, which are to share a SPIR-V module, each by itself. With `assignEntryPointSlots`,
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

interface JoinedStage {
  readonly module: Module;
  /** Undefined for a stage of one unit. */
  readonly aliases: Aliases | undefined;
}

function groupByStage(units: readonly Module[]): Module[][] {
  if (units.length === 1) return [[units[0]]];
  const stages = [...new Set(units.map(({ stage }) => stage))].sort((a, b) => a - b);
  return stages.map((stage) => units.filter((unit) => unit.stage === stage));
}

function joinUnits(
  units: Module[],
  options: LinkOptions,
  diagnostics: Diagnostics,
  observer?: LinkObserver,
): JoinedStage | undefined {
  const [first] = units;
  if (units.length > 1 && units.some(({ profile }) => profile === "es")) {
    const facts = [units.every(({ profile }) => profile === "es") ? "es" : "desktop"];
    diagnostics.error(NOWHERE, "es-units", "an ES shader cannot be linked with another unit of its stage", { facts });
    return undefined;
  }
  observer?.beginStage(first.stage);
  const report = new LinkReport(diagnostics, first.stage);
  const aliases: Aliases | undefined = units.length > 1 ? new Map() : undefined;
  const module = aliases === undefined ? first : mergeUnits(units, aliases, report);
  if (options.makesLibrary || module.isLibrary) linkLibrary(module, report);
  else {
    linkCalls(module, options.keepUncalled, report);
    applyStageRules(module, options.resources, report);
  }
  return { module, aliases };
}

function linkBoundaries(stages: readonly Module[], options: LinkOptions, diagnostics: Diagnostics): void {
  const pipeline = stages.filter(({ stage }) => stage <= Stage.Fragment);
  for (let i = 1; i < pipeline.length; i++) {
    linkBoundary(pipeline[i - 1], pipeline[i], diagnostics);
    if (options.validatesInterfaces) checkInputsAreFed(pipeline[i - 1], pipeline[i], diagnostics);
  }
  if (!options.optimizesInterfaces) return;
  for (let i = 1; i < pipeline.length; i++) demoteUnusedInterface(pipeline[i - 1], pipeline[i]);
}

/** Gives sets, bindings and locations to the globals of linked stages, by changing their qualifiers. */
export function assignSlots(stages: readonly Module[], options: SlotOptions, diagnostics: Diagnostics): void {
  if (options.acrossStages) {
    if (options.assignsLocations) matchLocations(stages, options);
    assignBindings(stages, options, diagnostics);
    return;
  }
  for (const module of stages) {
    if (!asksForSlots(module, options)) continue;
    if (options.assignsLocations) numberLocations(module, options);
    assignBindings([module], options, diagnostics);
  }
}

/** `assignSlots` for the entry points of one file. A resource gets one binding, whichever of them use it. */
export function assignEntryPointSlots(
  modules: readonly Module[],
  options: SlotOptions,
  diagnostics: Diagnostics,
): void {
  if (options.assignsLocations) for (const module of modules) matchLocations([module], options);
  assignBindings(modules, options, diagnostics);
}

function asksForSlots({ stage, globals }: Module, options: SlotOptions): boolean {
  if (globals.some(({ origin }) => origin?.heap !== undefined || origin?.parameterBlock !== undefined)) return true;
  const { assignsBindings, assignsLocations, shifts = [], defaultSets } = options;
  const isShifted = shifts.some((shift) => shift.amount !== 0 && (shift.stage ?? stage) === stage);
  return assignsBindings || assignsLocations || isShifted || defaultSets?.has(stage) === true;
}
