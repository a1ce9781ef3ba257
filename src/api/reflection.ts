// The steps of the pipeline that reflection adds: Slang's layout before linking, and the description after it.

import type { HlslSettings } from "../hlsl/options.ts";
import { describeModules } from "../reflect/binary/index.ts";
import { toJson } from "../reflect/json.ts";
import type { ProgramLayout } from "../reflect/model.ts";
import type { Reflection } from "../reflect/schema.ts";
import { applyLayout, describeApplied } from "../reflect/slang/apply.ts";
import { isRecorded } from "../reflect/slang/index.ts";
import type { LayoutName, LayoutRules } from "../reflect/slang/rules.ts";
import { toTypeScript } from "../reflect/typescript/index.ts";
import type { Module } from "../tree/module.ts";
import type { Compilation, Unit } from "./compilation.ts";

/** What the option `reflect` adds to a result that is `ok`. */
export interface Reflected {
  readonly reflection?: Reflection;
  readonly typescript?: string;
}

export function rulesOf({ shifts = [], globals, packing }: HlslSettings, name: LayoutName = "vulkan"): LayoutRules {
  return { name, shifts, globals, isScalar: packing === "scalar" };
}

/** Does nothing unless all the units have Slang's layout, nor once there is an error. */
export function layOut(
  { diagnostics, hasErrors }: Compilation,
  modules: readonly Module[],
  units: readonly Unit[],
): void {
  const rules = sharedRules(units);
  if (rules === undefined || hasErrors || !modules.every(isRecorded)) return;
  diagnostics.attempt(() => applyLayout(modules, rules, diagnostics));
}

/** Of linked modules that have their slots. */
export function describeLinked(modules: readonly Module[], units: readonly Unit[]): ProgramLayout {
  const rules = sharedRules(units);
  return rules !== undefined && modules.every(isRecorded) ? describeApplied(modules, rules) : describeModules(modules);
}

/** Empty unless all has gone well. */
export function reflected(
  { diagnostics, hasErrors }: Compilation,
  modules: readonly Module[],
  units: readonly Unit[],
  reflect: true | "ts",
): Reflected {
  if (hasErrors) return {};
  const write = (): Reflected => {
    const program = describeLinked(modules, units);
    const reflection = toJson(program, false, diagnostics);
    return reflect === "ts" ? { reflection, typescript: toTypeScript(program) } : { reflection };
  };
  return diagnostics.attempt(write) ?? {};
}

function sharedRules(units: readonly Unit[]): LayoutRules | undefined {
  const [{ hlsl }] = units;
  return hlsl !== undefined && units.every((unit) => unit.hlsl?.hasSlangLayout) ? rulesOf(hlsl) : undefined;
}
