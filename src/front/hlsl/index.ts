// The HLSL front end: text in, typed tree out, by way of a syntax tree.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import type { Sources } from "../../core/source/sources.ts";
import { usesGlslangOffsets } from "../../core/tree/hlsl-layout.ts";
import { emptyModule, type HlslNotes, type Module } from "../../core/tree/module.ts";
import { NO_QUIRKS } from "../../core/tree/quirks.ts";
import { type Context, newContext } from "./check/context.ts";
import { checkUnit } from "./check/declarations.ts";
import { chooseEntryPoints, reflectedEntryPoints } from "./entry-points.ts";
import { parseWithImports } from "./modules.ts";
import { type HlslInput, type HlslOptions, resolveOptions } from "./options.ts";

/** The shader model, as glslang numbers it. */
const VERSION = 500;

/**
 * Gives a module for each entry point, and at least one. Never throws. After an error the last module holds what could
 * be made out, and is not valid.
 */
export function parseHlsl(
  path: string,
  text: string,
  input: HlslInput,
  sources: Sources,
  diagnostics: Diagnostics,
): Module[] {
  const options = resolveOptions(input);
  const earlierErrors = diagnostics.errorCount;
  const unit = diagnostics.attempt(() => parseWithImports(path, text, options, sources, diagnostics));
  const entryPoints =
    unit &&
    diagnostics.attempt(() =>
      (options.needsNoEntryPoint ? reflectedEntryPoints : chooseEntryPoints)(unit, options, diagnostics),
    );
  const modules: Module[] = [];
  for (const own of entryPoints ?? [options]) {
    const module = moduleFor(own, sources);
    const start = diagnostics.all.length;
    diagnostics.attempt(() => {
      if (unit === undefined || entryPoints === undefined) return;
      const context = newContext(own, diagnostics, module);
      options.hlslObserver?.opened(context);
      checkUnit(context, unit);
      if (module.hlslNotes !== undefined) completeNotes(context, module.hlslNotes);
      module.isComplete = true;
    });
    if (modules.length > 0) dropRepeatedWarnings(diagnostics, start);
    module.isValid = diagnostics.errorCount === earlierErrors;
    modules.push(module);
    if (!module.isValid) break;
  }
  // They may go into one binary, which has one version.
  const newest = modules.map(({ target }) => target).reduce((a, b) => (b.spirv > a.spirv ? b : a));
  for (const module of modules) module.target = newest;
  return modules;
}

function moduleFor(options: HlslOptions, sources: Sources): Module {
  const {
    stage,
    target,
    entryPoint: entryPointName,
    isSlang = false,
    hasSlangLayout,
    packing = isSlang || hasSlangLayout ? "standard" : "hlsl",
  } = options;
  const module = emptyModule({
    language: "hlsl",
    stage,
    version: VERSION,
    profile: "core",
    target,
    sources,
    entryPointName,
  });
  module.quirks = options.quirks ?? NO_QUIRKS;
  if (options.recordsSemantics) module.hlslNotes = { semantics: new Map(), counters: new Map() };
  module.shortCircuits = isSlang || options.version === 2021;
  module.hasHlslOffsets = usesGlslangOffsets(packing, module.quirks);
  return module;
}

/** The inputs and outputs have been noted as they were made. */
function completeNotes({ members, buffers, module }: Context, { semantics, counters }: HlslNotes): void {
  for (const [member, { semantic }] of members) if (semantic !== undefined) semantics.set(member, semantic.name);
  for (const [buffer, counter] of buffers.counters) if (module.globals.includes(counter)) counters.set(buffer, counter);
}

/** Each entry point has the whole file checked anew. */
function dropRepeatedWarnings({ all }: Diagnostics, start: number): void {
  for (const each of all.splice(start)) {
    const isRepeated = all.some(({ position, message }) => position === each.position && message === each.message);
    if (each.severity === "error" || !isRepeated) all.push(each);
  }
}
