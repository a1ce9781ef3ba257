// Makes one module of the units of a stage.

import { Stage } from "../../core/source/stage.ts";
import { type Modes, vertexCounts } from "../../core/tree/modes.ts";
import { emptyModule, type Module } from "../../core/tree/module.ts";
import { NodeKind } from "../../core/tree/nodes.ts";
import { isAnonymous, type Variable } from "../../core/tree/symbols.ts";
import { Storage } from "../../core/types/qualifier.ts";
import { TypeKind } from "../../core/types/type.ts";
import { definitionsOf } from "./calls.ts";
import { reconcile } from "./compare.ts";
import { globalsIn, isBuiltIn, keyInStage, membersOf } from "./declarations.ts";
import { checkFragCoord, mergeModes } from "./merge-modes.ts";
import type { LinkReport } from "./report.ts";

/** From a global that an earlier unit also declares to that earlier declaration. */
export type Aliases = Map<Variable, Variable>;

export function mergeUnits(units: readonly Module[], aliases: Aliases, report: LinkReport): Module {
  const version = Math.max(...units.map((unit) => unit.version));
  const profile = (
    units.find((unit) => unit.profile === "compatibility") ?? units.find((unit) => unit.profile !== "none")
  )?.profile;
  const module = emptyModule({ ...units[0], version, profile: profile ?? "none" });
  module.quirks = units[0].quirks;
  module.shortCircuits = units[0].shortCircuits;
  module.hasHlslOffsets = units[0].hasHlslOffsets;
  module.coordinates = units.find((unit) => unit.coordinates !== "vulkan")?.coordinates ?? "vulkan";
  module.isValid = units.every((unit) => unit.isValid);
  module.needsLegalization = units.some((unit) => unit.needsLegalization);
  module.isComplete = units.every((unit) => unit.isComplete);
  for (const unit of units) mergeModes(module.modes, unit.modes, report);
  checkFragCoord(units, report);
  for (const unit of units) {
    if (module.stage === Stage.Geometry) checkGeometryInputs(unit, module.modes, report);
    mergeCode(module, unit, report);
    mergeGlobals(module, unit, aliases, report);
    for (const name of unit.extensions) module.extensions.add(name);
    for (const name of unit.accessedInterface) module.accessedInterface.add(name);
  }
  return module;
}

function mergeCode(module: Module, unit: Module, report: LinkReport): void {
  const defined = definitionsOf(module);
  for (const item of unit.items) {
    if (item.kind === NodeKind.Function && defined.has(item.signature.mangledName)) {
      const { name } = item.signature;
      if (name === module.entryPointName) report.error("entry-point", "a stage can have only one entry point");
      report.error("redefinition", "a function is defined in more than one unit", `'${name}'`, item.position);
    }
    module.items.push(item);
  }
  for (const call of unit.initializerCalls) module.initializerCalls.push(call);
}

function mergeGlobals(module: Module, unit: Module, aliases: Aliases, report: LinkReport): void {
  const { stage } = module;
  const known = new Map(module.globals.map((variable) => [keyInStage(variable), variable]));
  const takenNames = new Set(module.globals.flatMap(namesInScope));
  for (const variable of unit.globals) {
    const earlier = known.get(keyInStage(variable));
    if (earlier !== undefined) {
      reconcile({ variable: earlier, stage }, { variable, stage }, "units", report.between(stage, stage));
      aliases.set(variable, earlier);
      continue;
    }
    module.globals.push(variable);
    const clash = isAnonymous(variable) ? namesInScope(variable).find((name) => takenNames.has(name)) : undefined;
    if (clash !== undefined) {
      const rule = "a member of an unnamed block has the name of another unit's global";
      report.error("link-mismatch", rule, `'${clash}'`, variable.position);
    }
  }
}

function namesInScope(variable: Variable): string[] {
  return isAnonymous(variable) ? membersOf(variable.type).map(({ name }) => name) : [variable.name];
}

/** In a unit that does not declare the input primitive, an unsized input is as long as its uses make it. */
function checkGeometryInputs(unit: Module, { inputPrimitive }: Modes, report: LinkReport): void {
  const vertices = inputPrimitive && vertexCounts[inputPrimitive];
  if (vertices === undefined) return;
  for (const variable of globalsIn(unit, Storage.In)) {
    if (variable.type.kind !== TypeKind.Array || isBuiltIn(variable)) continue;
    const { count, implicitCount } = variable.type.length;
    if ((count || implicitCount || vertices) === vertices) continue;
    const particulars = `'${variable.name}' has ${count || implicitCount}, and '${inputPrimitive}' has ${vertices}`;
    report.error("link-mismatch", "an input must have one element for each vertex", particulars, variable.position);
  }
}
