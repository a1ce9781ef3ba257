// Checks a whole module: its directives, and then each declaration after those that it uses.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Stages } from "../../../core/source/stage.ts";
import { didYouMean } from "../../../core/source/suggest.ts";
import { EXTENSIONS, type Extension, LANGUAGE_FEATURES } from "../model/enumerants.ts";
import type { Program } from "../model/program.ts";
import { type Declaration, DeclarationKind, type Directive, type TranslationUnit } from "../model/syntax.ts";
import { applyFilters, Site, validAttributes } from "./attributes.ts";
import { Checker } from "./checker.ts";
import { checkAssertion, checkStruct, checkValueDeclaration } from "./declarations.ts";
import { checkEntryPoint } from "./entry-points.ts";
import { checkFunction } from "./functions.ts";
import { resolveType } from "./types.ts";

export function checkModule(unit: TranslationUnit, ordered: readonly Declaration[], diagnostics: Diagnostics): Program {
  const program: Program = {
    unit,
    ordered,
    entryPoints: [],
    extensions: new Set(),
    overrideCounts: new Map(),
    collectiveCalls: new Map(),
    pointerCalls: [],
  };
  const c = new Checker(program, diagnostics);
  if (unit.directives.length > 0) checkDirectives(c, unit.directives);
  for (const declaration of ordered) checkDeclaration(c, declaration);
  for (const declaration of unit.declarations) {
    if (declaration.kind !== DeclarationKind.Function || declaration.stage === Stages.None) continue;
    program.entryPoints.push(declaration);
    checkEntryPoint(c, declaration);
  }
  return program;
}

function checkDirectives(c: Checker, directives: readonly Directive[]): void {
  const controls = [];
  for (const { text: keyword, position, words } of directives) {
    if (keyword === "diagnostic") {
      if (words.length === 2) controls.push(words);
      else c.error(position, "bad-directive", "'diagnostic' takes a severity and a rule");
      continue;
    }
    const [known, what] = keyword === "enable" ? [EXTENSIONS, "extension"] : [LANGUAGE_FEATURES, "language feature"];
    for (const { text, position: at } of words) {
      if (!known.includes(text as Extension)) {
        c.error(at, "unknown-extension", `there is no ${what} '${text}'`, didYouMean(text, known));
      } else if (keyword === "enable") {
        c.program.extensions.add(text as Extension);
      }
    }
  }
  applyFilters(c, controls, true);
}

function checkDeclaration(c: Checker, declaration: Declaration): void {
  switch (declaration.kind) {
    case DeclarationKind.Function:
      checkFunction(c, declaration);
      return;
    case DeclarationKind.Struct:
      checkStruct(c, declaration);
      break;
    case DeclarationKind.Alias:
      if (!declaration.isDamaged && declaration.declaredType)
        declaration.type = resolveType(c, declaration.declaredType);
      break;
    case DeclarationKind.Assertion:
      checkAssertion(c, declaration);
      break;
    default:
      checkValueDeclaration(c, declaration);
      return;
  }
  validAttributes(c, declaration.attributes, Site.Other);
}
