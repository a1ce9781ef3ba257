// `reflect`: where the parameters of a program are.

import { Diagnostics } from "../core/source/diagnostics.ts";
import { NOWHERE } from "../core/source/sources.ts";
import type { Module } from "../core/tree/module.ts";
import type { Compilation } from "../driver/compilation.ts";
import type { Reflector, Unit } from "../driver/interfaces.ts";
import { link, parse } from "../driver/pipeline.ts";
import type { ProgramLayout } from "../middle/layout/model.ts";
import { isRecorded } from "../middle/layout/parameters.ts";
import { toJson } from "../middle/reflect/json.ts";
import { to2022 } from "../middle/reflect/json-2022.ts";
import type { Reflection, Reflection2022 } from "../middle/reflect/schema.ts";
import type { Diagnostic } from "./diagnostics.ts";
import { Call, checkRequest } from "./operations.ts";
import type { ProgramShader, Source } from "./options.ts";
import { checkReflectOptions, OWN_OPTION_NAMES, type ReflectOptions, reflectedUnit } from "./reflect-options.ts";
import { type Library, unitFor, unitsFor } from "./units.ts";

export type ReflectResult<Form = Reflection> = (
  | { readonly ok: true; readonly reflection: Form }
  | { readonly ok: false; readonly reflection: undefined }
) & {
  readonly diagnostics: readonly Diagnostic[];
  /** Present if `ok`, and the option `emit` asked for it. */
  readonly typescript?: string;
};

interface Written {
  readonly reflection: Reflection | Reflection2022;
  readonly typescript?: string;
}

export type Shaders = Source | readonly ProgramShader[];

export function reflectWith(
  library: Library,
  source: Shaders,
  options: ReflectOptions = {},
): ReflectResult<Reflection | Reflection2022> {
  checkReflectOptions(options);
  const call = new Call(library, options);
  const { compilation } = call;
  const common = Object.fromEntries(Object.entries(options).filter(([name]) => !OWN_OPTION_NAMES.includes(name)));
  const units = isList(source) ? unitsFor("check", source, common, call) : [unitFor("check", source, common, call)];
  const program = describe(
    compilation,
    units.map((unit) => reflectedUnit(unit, options)),
    options,
  );
  const written = program && compilation.diagnostics.attempt(() => write(program, options, compilation));
  const diagnostics = call.finish();
  return written && compilation.isOk
    ? { ok: true, ...written, diagnostics }
    : { ok: false, reflection: undefined, diagnostics };
}

function isList(source: Shaders): source is readonly ProgramShader[] {
  return Array.isArray(source);
}

function write(
  program: ProgramLayout,
  { usage = false, schema, emit }: ReflectOptions,
  { parts, diagnostics }: Compilation,
): Written {
  const present = toJson(program, usage, diagnostics);
  const reflection = schema === "slang-2022" ? to2022(present) : present;
  return emit === undefined
    ? { reflection }
    : { reflection, typescript: parts.reflector?.write(program, emit, undefined, new Diagnostics()).typescript };
}

/** Parses the units and gives the layout of their parameters, unless there is an error. */
function describe(
  compilation: Compilation,
  units: readonly Unit[],
  options: ReflectOptions,
): ProgramLayout | undefined {
  const { diagnostics } = compilation;
  const request = checkRequest(units, units.length > 1);
  const modules = parse(compilation, request);
  if (!compilation.hasErrors) checkEntryPoints(modules, options, diagnostics);
  if (compilation.hasErrors) return undefined;

  const reflector = compilation.parts.reflector as Reflector;
  const isOf2022 = options.schema === "slang-2022";
  const declared = diagnostics.attempt(() =>
    reflector.describeDeclared?.(modules, units[0], options.layout, isOf2022, diagnostics),
  );
  if (declared !== undefined || compilation.hasErrors) return declared;
  const linked = link(compilation, request, modules);
  return compilation.hasErrors ? undefined : diagnostics.attempt(() => reflector.describe(linked, compilation.layout));
}

/** HLSL needs no entry point to be reflected, but one that is asked for must be there. */
function checkEntryPoints(
  modules: readonly Module[],
  { entry, entryPoints }: ReflectOptions,
  diagnostics: Diagnostics,
): void {
  if (!modules.every(isRecorded)) return;
  const found = modules.map(({ declared }) => declared.entryPoint?.name);
  for (const name of entryPoints?.map((each) => each.name) ?? (entry === undefined ? [] : [entry])) {
    if (!found.includes(name.slice(name.lastIndexOf(":") + 1))) {
      diagnostics.error(NOWHERE, "entry-point", `there is no function '${name}' to be an entry point`);
    }
  }
}
