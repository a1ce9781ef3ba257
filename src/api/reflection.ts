// The steps of the pipeline that reflection adds: Slang's layout before linking, and the description after it.

import type { Module } from "../core/tree/module.ts";
import type { HlslSettings } from "../front/hlsl/options.ts";
import { toJson } from "../middle/reflect/json.ts";
import { describeModules } from "../middle/reflect/linked/index.ts";
import type { ProgramLayout } from "../middle/reflect/model.ts";
import type { Reflection } from "../middle/reflect/schema.ts";
import { applyLayout, describeApplied } from "../middle/reflect/slang/apply.ts";
import { isRecorded } from "../middle/reflect/slang/index.ts";
import type { LayoutName, LayoutRules } from "../middle/reflect/slang/rules.ts";
import { toTypeScript } from "../middle/reflect/typescript/index.ts";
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
