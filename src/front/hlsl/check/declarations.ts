// Checking a whole unit.

import { spreadPrecise } from "../../../core/semantics/precise.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { finishEntryPoint } from "../lower/entry-point.ts";
import { linkOrigins, Recorder } from "../record/recorder.ts";
import { declareTypeParameter, tolerate } from "../record/uncompiled.ts";
import type {
  BufferSyntax,
  DeclarationSyntax,
  MemberSyntax,
  NamespaceSyntax,
  TypeParameterSyntax,
  UnitSyntax,
} from "../syntax.ts";
import { type Context, onDetour, within } from "./context.ts";
import { checkFunction } from "./functions.ts";
import { finishHeaps } from "./heaps.ts";
import { checkUsing, declare } from "./names.ts";
import { finishParameterBlocks } from "./parameter-blocks.ts";
import { declareOrDoubt, doubt, recovering } from "./recovery.ts";
import { Scope } from "./scope.ts";
import { declareTemplate } from "./templates.ts";
import { declareBuffer } from "./uniforms.ts";
import { declareVariables } from "./variables.ts";

export function checkUnit(context: Context, unit: UnitSyntax): void {
  const { module, buffers, options } = context;
  if (options.stage === Stage.Fragment) module.modes.switches.add("origin_upper_left");
  doubt(context, [...unit.doubtful]);
  if (options.reflection || options.hasSlangLayout) context.recorder = new Recorder(context, unit);
  checkFile(context, unit, context.scope);
  for (const define of context.postponed) define();
  if (context.diagnostics.errorCount > 0 && (context.skipped > 0 || context.doubtful.size > 0)) return;
  tolerate(context, () => finishEntryPoint(context));
  const counters = new Set(buffers.counters.values());
  module.globals = module.globals.filter((global) => !counters.has(global) || buffers.usedCounters.has(global));
  finishParameterBlocks(context);
  finishHeaps(context);
  if (module.hasPrecise) spreadPrecise(module);
  if (context.recorder === undefined) return;
  module.declared = context.recorder.finish();
  linkOrigins(module, module.declared);
}

function checkFile(context: Context, unit: UnitSyntax, scope: Scope): void {
  context.units.set(unit, scope);
  onDetour(context, NOWHERE, scope, unit.isSlang ? "at the end" : "at once", () => {
    if (unit.isSlang) for (const check of announce(context, unit.declarations)) check();
    else for (const declaration of unit.declarations) checkDeclaration(context, declaration);
  });
}

/** In Slang a name may be used before it is declared. Gives the checks in order; each runs once, when first needed. */
function announce(context: Context, declarations: readonly DeclarationSyntax[]): (() => void)[] {
  const { scope } = context;
  return declarations.flatMap((syntax) => {
    if (syntax.kind === "namespace")
      return within(context, openNamespace(context, syntax), () => announce(context, syntax.declarations));
    if (syntax.kind === "import") {
      checkDeclaration(context, syntax);
      return [];
    }
    let isDone = false;
    const check = (): void => {
      if (isDone) return;
      isDone = true;
      onDetour(context, syntax.position, scope, "at the end", () => checkDeclaration(context, syntax));
    };
    for (const name of namesOf(syntax)) scope.pending.set(name, [...(scope.pending.get(name) ?? []), check]);
    return [check];
  });
}

export function namesOf(syntax: MemberSyntax | BufferSyntax | TypeParameterSyntax): string[] {
  if (syntax.kind === "buffer") return syntax.members.flatMap(namesOf);
  if (!("declarators" in syntax)) return [syntax.name];
  const { definition } = syntax.type;
  const values = definition?.kind === "enum" ? definition.values : [];
  return [...syntax.declarators, ...(definition ? [definition] : []), ...values].map(({ name }) => name);
}

export function checkDeclaration(context: Context, syntax: DeclarationSyntax): void {
  const isChecked = recovering(context, () => {
    checkByKind(context, syntax);
    return true;
  });
  if (!isChecked && syntax.kind !== "namespace" && syntax.kind !== "import") doubt(context, namesOf(syntax));
}

function checkByKind(context: Context, syntax: DeclarationSyntax): void {
  switch (syntax.kind) {
    case "function":
      checkFunction(context, syntax);
      break;
    case "buffer":
      declareBuffer(context, syntax);
      break;
    case "namespace":
      within(context, openNamespace(context, syntax), () => {
        for (const declaration of syntax.declarations) checkDeclaration(context, declaration);
      });
      break;
    case "template":
      declareTemplate(context, syntax, undefined);
      break;
    case "type-parameter":
      declareTypeParameter(context, syntax);
      break;
    case "using":
      checkUsing(context, syntax);
      break;
    case "import":
      context.scope.uses.push(scopeOfModule(context, syntax.unit));
      break;
    default:
      if (syntax.type.definition === undefined) declareOrDoubt(context, syntax);
      else declareVariables(context, syntax);
  }
}

function scopeOfModule(context: Context, unit: UnitSyntax): Scope {
  const known = context.units.get(unit);
  const scope = known ?? new Scope(undefined);
  if (known === undefined) checkFile(context, unit, scope);
  return scope;
}

/** A namespace may be opened any number of times. */
function openNamespace(context: Context, syntax: NamespaceSyntax): Scope {
  const earlier = context.scope.symbols.get(syntax.name);
  if (earlier?.kind === "namespace") return earlier.scope;
  const scope = new Scope(context.scope, `${context.scope.prefix}${syntax.name}::`);
  declare(context, syntax, { kind: "namespace", scope });
  return scope;
}
