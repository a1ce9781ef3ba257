// From a checked program to the one that lowering reads.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { termValue } from "../check/constants.ts";
import type { Checker } from "../check/context.ts";
import { baseOf, fieldsOf, underlyingOf } from "../check/types.ts";
import { CONSTRUCTOR, DeclKind, Home, type VariableDecl } from "../program/declarations.ts";
import type { EntryPoint, Program } from "../program/program.ts";
import { LIBRARY_PATH, Scope } from "../program/scope.ts";
import { INT_TY, isExistential, Kind } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { NONE } from "../syntax/nodes.ts";
import { Specializer } from "./specializer.ts";

/** With `keepsUnreached`, every function and global of the source counts as reached. */
export function specialize(
  checker: Checker,
  root: Scope,
  entryPoints: readonly EntryPoint[],
  keepsUnreached: boolean,
  diagnostics: Diagnostics,
  differentiate: (specializer: Specializer) => void,
): Program {
  const units = [...checker.declarer.units.values()];
  const slang = units.find(({ syntax }) => syntax.dialect.isSlang);
  const specializer = new Specializer(
    checker,
    slang ? new Scope(undefined, slang) : root,
    diagnostics,
    entryPoints.length > 1,
  );
  const { reached, bodies, initializers, unions } = specializer;
  for (const { function: own, patchFunction } of entryPoints) {
    for (const each of [own, patchFunction]) if (each !== undefined) specializer.reach(each.first ?? each, undefined);
    for (const parameter of own?.parameters ?? NONE) unions.admitAllIn(parameter.type);
  }
  for (const each of checker.declarations) {
    if (
      each.kind === DeclKind.Function
        ? keepsUnreached
        : each.kind === DeclKind.Variable && (keepsUnreached || isAlwaysNeeded(each))
    ) {
      specializer.reach((each.kind === DeclKind.Function && each.first) || each, undefined);
    }
  }
  specializer.run();
  if (specializer.derivations.size > 0) differentiate(specializer);
  unions.finish();

  const entryReaders = new Set(specializer.entryReaders);
  for (const each of entryReaders) for (const user of specializer.users.get(each) ?? NONE) entryReaders.add(user);
  const cx = specializer.newContext();
  return {
    entryPoints,
    declarations: checker.declarations,
    isReached: (declared) => reached.has(declared),
    readsEntryPoint: (declared) => entryReaders.has(declared),
    bodyOf: (definition) => bodies.get(definition) ?? definition.body,
    initializerOf: (global) => initializers.get(global) ?? global.initializer,
    fieldsOf: (type) => (isExistential(type) ? unions.fieldsOf(type) : fieldsOf(checker, type)),
    baseOf: (type) => baseOf(cx, type),
    underlyingOf: (type) => underlyingOf(checker, type),
    valueOf: (length) => termValue(cx, NOWHERE, length.kind === Kind.Specialized ? length.head.type : INT_TY, length),
    shortCircuits: units.some(({ syntax }) => syntax.dialect.shortCircuits && syntax.path !== LIBRARY_PATH),
    usesCounters: checker.usesCounters,
    hasBitfields: checker.hasBitfields,
    texelStructs: checker.texelStructs,
    targets: checker.targets,
    globalsSlot: checker.globalsSlot,
  };
}

/** A specialization constant is a part of the interface, and an initializer that calls a function may have effects. */
function isAlwaysNeeded({ annotations, home, modifiers, code }: VariableDecl): boolean {
  if (annotations.layout.constantId !== UNSET || modifiers & Modifier.InOut) return true;
  return (
    home === Home.Static &&
    !(modifiers & Modifier.Const) &&
    code?.references.some((each) => each.kind === DeclKind.Function && each.name !== CONSTRUCTOR) === true
  );
}
