// The steps that reflection adds to the driver: Slang's layout before linking, and the description after it.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Module } from "../../core/tree/module.ts";
import type { HlslSettings } from "../../front/hlsl/dialect/options.ts";
import type { ProgramLayout } from "../../middle/layout/model.ts";
import { isRecorded, type ParameterLayout } from "../../middle/layout/parameters.ts";
import { type LayoutName, type LayoutRules, RULES_OF_2022 } from "../../middle/layout/rules.ts";
import { applyLayout } from "../../middle/link/apply-layout.ts";
import { describeApplied, describeDeclared } from "../../middle/reflect/declared.ts";
import { toJson } from "../../middle/reflect/json.ts";
import { describeModules } from "../../middle/reflect/linked/index.ts";
import { moduleParts } from "../../middle/reflect/typescript/index.ts";
import { asDeclarations, asJavaScript, asTypeScript } from "../../middle/reflect/typescript/script.ts";
import {
  type HostFacts,
  hasSlangLayout,
  isHlslUnit,
  type Reflected,
  type ReflectForm,
  type Unit,
} from "../interfaces.ts";

function rulesOf(
  { shifts = [], globals, packing, bindlessSet }: HlslSettings,
  name: LayoutName = "vulkan",
): LayoutRules {
  return { name, shifts, globals, bindlessSet, isScalar: packing === "scalar" };
}

export function layOut(
  modules: readonly Module[],
  units: readonly Unit[],
  diagnostics: Diagnostics,
): ParameterLayout | undefined {
  const rules = sharedRules(units);
  return rules !== undefined && modules.every(isRecorded) ? applyLayout(modules, rules, diagnostics) : undefined;
}

export function describeLinked(modules: readonly Module[], layout: ParameterLayout | undefined): ProgramLayout {
  return layout !== undefined && modules.every(isRecorded)
    ? describeApplied(modules, layout)
    : describeModules(modules);
}

export function describeUnlinked(
  modules: readonly Module[],
  unit: Unit,
  layout: LayoutName | undefined,
  isOf2022: boolean,
  diagnostics: Diagnostics,
): ProgramLayout | undefined {
  if (!isHlslUnit(unit) || !unit.options.hasSlangLayout || !modules.every(isRecorded)) return undefined;
  if (layout === undefined && modules.every(({ declared }) => declared.canBeCompiled)) return undefined;
  return describeDeclared(modules, { ...rulesOf(unit.options, layout), ...(isOf2022 && RULES_OF_2022) }, diagnostics);
}

export function writeReflection(
  program: ProgramLayout,
  form: ReflectForm,
  host: HostFacts | undefined,
  diagnostics: Diagnostics,
): Reflected {
  const data = { reflection: toJson(program, false, diagnostics), ...(host && { pipeline: host.pipeline }) };
  if (form === true) return data;
  const parts = moduleParts(program, host?.additions());
  if (form === "ts") return { ...data, typescript: asTypeScript(parts) };
  return { ...data, javascript: asJavaScript(parts), declarations: asDeclarations(parts) };
}

/** Slang's rules, if all the units ask for them. */
function sharedRules(units: readonly Unit[]): LayoutRules | undefined {
  return units.every(isHlslUnit) && units.every(hasSlangLayout) ? rulesOf(units[0].options) : undefined;
}
