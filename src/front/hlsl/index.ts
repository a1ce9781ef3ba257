// The front end of HLSL and Slang: parse, declare, check, specialize, lower.

import { Diagnostics } from "../../core/source/diagnostics.ts";
import { NOWHERE, type Sources } from "../../core/source/sources.ts";
import type { Module } from "../../core/tree/module.ts";
import { evaluate } from "./check/constants.ts";
import { Checker, Context } from "./check/context.ts";
import { checkProgram } from "./check/declarations.ts";
import { membersOf } from "./check/facets.ts";
import { dialectOf } from "./dialect/dialect.ts";
import type { HlslOptions } from "./dialect/options.ts";
import { differentiate } from "./differentiate/index.ts";
import { emptyStage, lowerProgram } from "./lower/index.ts";
import { ModuleReader } from "./parse/modules.ts";
import { type HlslSource, openSource } from "./parse/source.ts";
import { variableExpr } from "./program/code.ts";
import { emptyCode } from "./program/declarations.ts";
import type { HlslObserver } from "./program/observer.ts";
import type { EntryPoint } from "./program/program.ts";
import { Scope, type Unit } from "./program/scope.ts";
import { InterfaceRecord, namesReached } from "./reflect/interface.ts";
import { chooseEntryPoints } from "./specialize/entry-points.ts";
import { specialize } from "./specialize/index.ts";
import { NONE, type UnitSyntax } from "./syntax/nodes.ts";

/** What `parseHlsl` takes. */
export interface HlslInput extends HlslOptions {
  readonly hlslObserver?: HlslObserver;
}

/**
 * Gives a module for each entry point, and at least one. Never throws. After an error the modules hold what could be
 * made out, and are not valid.
 */
export function parseHlsl(
  path: string,
  text: string,
  options: HlslInput,
  sources: Sources,
  diagnostics: Diagnostics,
): Module[] {
  const earlierErrors = diagnostics.errorCount;
  const modules = diagnostics.attempt(() => {
    const reader = new ModuleReader(options, sources, diagnostics);
    const unit = reader.read({ path, text }, dialectOf(options, options.isSlang ?? false));
    const checker = new Checker(options, diagnostics, reader, options.hlslObserver);
    let entryPoints: readonly EntryPoint[] = NONE;
    options.hlslObserver?.opened({
      membersOf: (type) => membersOf(quietly(checker, unit), type),
      valueOf: (variable) => evaluate(quietly(checker, unit), variableExpr(NOWHERE, variable)),
      stages: () => entryPoints.filter((each) => each.function !== undefined).map(({ stage }) => stage),
    });
    const root = checkProgram(checker, unit);
    entryPoints = chooseEntryPoints(checker, root);
    return compileChecked(checker, root, entryPoints, earlierErrors, sources);
  }) ?? [emptyStage(options, options.stage, options.entryPoint, sources)];
  for (const module of modules) module.isValid = diagnostics.errorCount === earlierErrors;
  return modules;
}

/** At the end of the file, where errors go nowhere. */
function quietly(checker: Checker, syntax: UnitSyntax): Context {
  const scope = new Scope(undefined, checker.declarer.units.get(syntax) as Unit);
  return new Context(checker, scope, Infinity, emptyCode(), new Diagnostics());
}

function compileChecked(
  checker: Checker,
  root: Scope,
  entryPoints: readonly EntryPoint[],
  earlierErrors: number,
  sources: Sources,
): Module[] {
  const { options, observer } = checker;
  const { needsNoCode = false, keepsInterface = false, hasSlangLayout = false } = options;
  const isChecked = checker.diagnostics.errorCount === earlierErrors;
  const isMissing = entryPoints[0].function === undefined && !options.needsNoEntryPoint;
  // Without an entry point, the linker lists the functions that there are, and so does a tree. Reflection needs none.
  const hasOnlyFunctions = entryPoints[0].function === undefined && !(options.needsNoEntryPoint && keepsInterface);
  const keepsUnreached =
    options.keepsUnreached || root.unit.syntax.dialect.quirks.keepsUnreachedCode || hasOnlyFunctions;
  // After an error only a tree is wanted, and only by some. For reflection alone, what cannot be compiled is no error.
  const diagnostics = isChecked && !needsNoCode ? checker.diagnostics : new Diagnostics();
  const program =
    isChecked || keepsUnreached
      ? diagnostics.attempt(() => specialize(checker, root, entryPoints, keepsUnreached, diagnostics, differentiate))
      : undefined;

  const record =
    isChecked && !isMissing && (needsNoCode || keepsInterface || hasSlangLayout)
      ? new InterfaceRecord(checker, root, entryPoints, needsNoCode ? undefined : program)
      : undefined;
  const isSpecialized = diagnostics.errorCount === (diagnostics === checker.diagnostics ? earlierErrors : 0);
  const lowered =
    program && (isSpecialized || !isChecked)
      ? diagnostics.attempt(() =>
          lowerProgram(program, { options, sources, diagnostics, observer, roots: record?.roots, keepsUnreached }),
        )
      : undefined;
  const modules = lowered ?? entryPoints.map(({ stage, name }) => emptyStage(options, stage, name, sources));
  if (hasOnlyFunctions && options.needsNoEntryPoint) modules[0].isLibrary = true;
  if (record === undefined) return modules;

  const isCompiled = !needsNoCode || !diagnostics.all.some(({ code }) => code === "unsupported");
  if (needsNoCode && isCompiled) checker.diagnostics.adopt(diagnostics);
  for (const [i, module] of modules.entries()) {
    module.declared = {
      unit: record.unit,
      entryPoint: record.entryPoints[i],
      hashedStrings: i === 0 ? [...checker.hashedStrings] : NONE,
      canBeCompiled: isCompiled && !record.shapes.hasAbstract,
      mentions: isCompiled ? undefined : namesReached(entryPoints[i].function),
    };
  }
  return modules;
}

/** Sets up the preprocessor alone. */
export function openHlsl(
  path: string,
  text: string,
  options: HlslOptions,
  sources: Sources,
  diagnostics: Diagnostics,
): HlslSource {
  return openSource(path, text, options, dialectOf(options, options.isSlang ?? false), sources, diagnostics);
}
