// Checking a whole unit.

import { spreadPrecise } from "../../semantics/precise.ts";
import { Stage } from "../../source/stage.ts";
import { finishEntryPoint } from "../lower/entry-point.ts";
import type { DeclarationSyntax, NamespaceSyntax } from "../syntax.ts";
import { type Context, within } from "./context.ts";
import { checkFunction } from "./functions.ts";
import { declare } from "./names.ts";
import { Scope } from "./scope.ts";
import { declareBuffer } from "./uniforms.ts";
import { declareVariables } from "./variables.ts";

export function checkUnit(context: Context, declarations: readonly DeclarationSyntax[]): void {
  const { module, buffers, options } = context;
  if (options.stage === Stage.Fragment) module.modes.switches.add("origin_upper_left");
  for (const declaration of declarations) checkDeclaration(context, declaration);
  finishEntryPoint(context);
  const counters = new Set(buffers.counters.values());
  module.globals = module.globals.filter((global) => !counters.has(global) || buffers.usedCounters.has(global));
  if (module.hasPrecise) spreadPrecise(module);
}

function checkDeclaration(context: Context, syntax: DeclarationSyntax): void {
  if (syntax.kind === "function") checkFunction(context, syntax);
  else if (syntax.kind === "buffer") declareBuffer(context, syntax);
  else if (syntax.kind === "namespace") checkNamespace(context, syntax);
  else declareVariables(context, syntax);
}

/** A namespace may be opened any number of times. */
function checkNamespace(context: Context, syntax: NamespaceSyntax): void {
  const earlier = context.scope.symbols.get(syntax.name);
  const scope =
    earlier?.kind === "namespace" ? earlier.scope : new Scope(context.scope, `${context.scope.prefix}${syntax.name}::`);
  if (earlier?.kind !== "namespace") declare(context, syntax, { kind: "namespace", scope });
  within(context, scope, () => {
    for (const declaration of syntax.declarations) checkDeclaration(context, declaration);
  });
}
