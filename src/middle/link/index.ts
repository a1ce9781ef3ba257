// The linker: from checked units to whole stages, ready to emit.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE } from "../../core/source/sources.ts";
import { Stage } from "../../core/source/stage.ts";
import type { Module } from "../../core/tree/module.ts";
import type { Variable } from "../../core/tree/symbols.ts";
import { TypeKind } from "../../core/types/type.ts";
import { checkGrownLocations, settleSizes } from "./array-sizes.ts";
import { Binder, lacksBindings, resourcesIn } from "./bindings.ts";
import { linkCalls, linkLibrary } from "./calls.ts";
import { mergeGatheredBlocks } from "./gathered-blocks.ts";
import { checkInputsAreFed, demoteUnusedInterface, linkBoundary, linkUniforms } from "./interfaces.ts";
import { lacksLocations, matchLocations } from "./locations.ts";
import { type Aliases, mergeUnits } from "./merge-units.ts";
import type { LinkObserver, LinkOptions, SlotOptions } from "./options.ts";
import { LinkReport } from "./report.ts";
import { applyStageRules } from "./stage-rules.ts";
import { unifyUnits } from "./unify.ts";

export type { LinkObserver, LinkOptions, SlotOptions } from "./options.ts";

/**
 * Links units of any stages, and gives one module for each stage, in the order of `Stage`.
 * `matchStages` is for a language whose inputs and outputs do not meet by name.
 */
export function linkProgram(
  units: readonly Module[],
  options: LinkOptions,
  diagnostics: Diagnostics,
  observer?: LinkObserver,
  matchStages?: (stages: readonly Module[]) => void,
): Module[] {
  const errorsBefore = diagnostics.errorCount;
  const groups = groupByStage(units);
  if (units.length > 1) mergeGatheredBlocks(groups.flat(), diagnostics);
  const stages: Module[] = [];
  /** For the stages of several units. */
  const aliases = new Map<Module, Aliases>();
  for (let i = 0; i < groups.length; i++) {
    const stage = joinUnits(groups[i], aliases, options, diagnostics, observer);
    if (stage !== undefined) stages.push(stage);
  }
  if (stages.length > 1 && diagnostics.errorCount === errorsBefore) {
    linkUniforms(stages, diagnostics);
    matchStages?.(stages);
    linkBoundaries(stages, options, diagnostics);
  }
  for (let i = 0; i < stages.length; i++) {
    const module = stages[i];
    const arrays = module.globals.filter(mayHoldArrays);
    arrays.forEach(settleSizes);
    aliases.get(module)?.forEach((_, variable) => {
      settleSizes(variable);
    });
    if (arrays.length > 0 && module.target.client === "vulkan") checkGrownLocations(module, diagnostics);
  }
  for (let i = 0; i < units.length; i++) units[i].unlistedGlobals.forEach(settleSizes);
  observer?.checked(stages);
  if (aliases.size > 0 && diagnostics.errorCount === errorsBefore)
    for (const [module, own] of aliases) unifyUnits(module, own);
  return stages;
}

function mayHoldArrays({ type }: Variable): boolean {
  return type.kind === TypeKind.Array || type.kind === TypeKind.Struct;
}

function groupByStage(units: readonly Module[]): Module[][] {
  if (units.length === 1) return [[units[0]]];
  const stages = [...new Set(units.map(({ stage }) => stage))].sort((a, b) => a - b);
  return stages.map((stage) => units.filter((unit) => unit.stage === stage));
}

function joinUnits(
  units: Module[],
  aliases: Map<Module, Aliases>,
  options: LinkOptions,
  diagnostics: Diagnostics,
  observer?: LinkObserver,
): Module | undefined {
  const first = units[0];
  if (units.length > 1 && units.some(({ profile }) => profile === "es")) {
    const facts = [units.every(({ profile }) => profile === "es") ? "es" : "desktop"];
    diagnostics.error(NOWHERE, "es-units", "an ES shader cannot be linked with another unit of its stage", { facts });
    return undefined;
  }
  observer?.beginStage(first.stage);
  const report = new LinkReport(diagnostics, first.stage);
  let module = first;
  if (units.length > 1) {
    const own: Aliases = new Map();
    module = mergeUnits(units, own, report);
    aliases.set(module, own);
  }
  if (options.makesLibrary || module.isLibrary) linkLibrary(module, report);
  else {
    linkCalls(module, options.keepUncalled, report);
    applyStageRules(module, options.resources, report);
  }
  return module;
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

/**
 * Gives sets, bindings and locations to the globals of linked stages, by changing their qualifiers. One name gets the same
 * slot in every stage, and nothing overlaps.
 */
export function assignSlots(stages: readonly Module[], options: SlotOptions, diagnostics: Diagnostics): void {
  if (options.assignsLocations && stages.some(lacksLocations)) matchLocations(stages);
  if (stages.some(lacksBindings)) new Binder(options, diagnostics).bindInTurn(resourcesIn(stages));
}
