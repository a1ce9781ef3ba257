// Finding the declarations that a name stands for.

import { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position } from "../../../core/source/sources.ts";
import { didYouMean } from "../../../core/source/suggest.ts";
import { hlslNameOf } from "../library/glsl.ts";
import { intrinsicNames } from "../library/intrinsics.ts";
import { type Expr, errorExpr } from "../program/code.ts";
import {
  type Decl,
  DeclKind,
  dialectAt,
  Home,
  isCallable,
  isTypeDecl,
  Progress,
  type VariableDecl,
} from "../program/declarations.ts";
import { moduleOf, type Scope, type Symbols } from "../program/scope.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { NONE, pathOf, Syntax, type UsingSyntax } from "../syntax/nodes.ts";
import { commonTypeNames } from "../syntax/type-names.ts";
import type { Checker, Context, Found } from "./context.ts";
import { membersNamed } from "./facets.ts";
import { isInLibrary } from "./library.ts";
import { isError, Meant, meaningOf } from "./names.ts";
import { identityArguments } from "./substitution.ts";
import { selfTypeOf } from "./types.ts";

/** What the place of a name lets it be. A variable may have the name of a type, and leave the type usable. */
export enum Want {
  Any,
  Type,
  Callee,
}

/** The commonest case by far: the name is that of one variable, outside any struct. Undefined in any other. */
export function findPlainVariable(cx: Context, name: string): VariableDecl | undefined {
  for (
    let scope: Scope | undefined = cx.scope;
    scope !== undefined && scope.owner === undefined;
    scope = scope.parent
  ) {
    const all = scope.symbols?.get(name);
    if (all !== undefined) {
      const declared = all[0];
      if (all.length > 1 || declared.kind !== DeclKind.Variable) return undefined;
      if (declared.home <= Home.Self) return declared;
      const isPlain = declared.order <= cx.horizon && !(declared.modifiers & Modifier.Extern);
      return isPlain && declared.scope.unit === cx.scope.unit ? declared : undefined;
    }
    if (scope.used?.size) break;
  }
  return undefined;
}

/** From the current scope outwards. Empty if the source declares no such name. */
export function lookUp(cx: Context, name: string, want: Want): readonly Found[] {
  let functions: readonly Found[] = NONE;
  for (let scope: Scope | undefined = cx.scope; scope !== undefined; scope = scope.parent) {
    const { owner, symbols, used } = scope;
    if (owner === undefined && !used?.size && !symbols?.has(name)) continue;
    const found = owner
      ? wanted(membersNamed(cx, selfTypeOf(cx.checker, owner), name), want)
      : findIn(cx, symbols, used, name, want);
    if (found.length === 0) continue;
    if (!isCallable(found[0].declared)) return functions.length > 0 ? functions : found;
    // In Slang the functions of outer scopes are candidates too.
    if (!cx.dialect.isSlang) return found;
    functions = functions === NONE ? found : [...functions, ...found];
  }
  return functions;
}

/** In one namespace and in those that it uses. */
export function findIn(
  cx: Context,
  symbols: Symbols | undefined,
  used: ReadonlySet<Symbols> | undefined,
  name: string,
  want: Want,
): readonly Found[] {
  let all: readonly Decl[] = symbols?.get(name) ?? NONE;
  if (used?.size) {
    const holders = cx.checker.declarer.namespacesWith(name);
    const both = holders.size < used.size ? [...holders].filter((each) => used.has(each)) : used;
    for (const other of both) if (other !== symbols) all = all.concat(other.get(name) ?? NONE);
  }
  if (all.length === 1) {
    const declared = exportFor(all[0]) ?? all[0];
    return isVisible(cx, all[0]) && (want !== Want.Type || servesAsType(declared)) ? [foundAt(cx, declared)] : NONE;
  }
  const found: Found[] = [];
  for (const each of all) {
    if (!isVisible(cx, each)) continue;
    const declared = exportFor(each) ?? each;
    // A module's own names hide those that it imports.
    if (all.length > 1 && declared.scope.unit === cx.scope.unit && !isCallable(declared))
      found.unshift(foundAt(cx, declared));
    else found.push(foundAt(cx, declared));
  }
  return wanted(found, want);
}

/** What any module gives in the place of a constant or a type that is `extern`. */
export function exportFor({ modifiers, scope, name }: Decl): Decl | undefined {
  if (!(modifiers & Modifier.Extern)) return undefined;
  return scope.symbols?.get(name)?.findLast((other) => other.modifiers & Modifier.Export && !isCallable(other));
}

/** As code within the same generics sees it. */
export function foundAt({ terms }: Context, declared: Decl): Found {
  return { declared, typeArgs: identityArguments(terms, declared.scope.generics) };
}

/** In `typedef S S` the first is not the alias itself. */
function servesAsType(declared: Decl): boolean {
  const { kind, progress } = declared;
  return kind === DeclKind.Alias
    ? progress !== Progress.Resolving
    : kind === DeclKind.Namespace || isTypeDecl(declared);
}

function wanted(found: readonly Found[], want: Want): readonly Found[] {
  if (want === Want.Type) return found.filter(({ declared }) => servesAsType(declared));
  if (found.length < 2) return found;
  // A type gives way to anything else, and so does a case that its enumeration has spread around itself.
  // In `ConstantBuffer<S> S` the first is not the variable.
  const rank = ({ declared }: Found): number => {
    if (declared.kind !== DeclKind.Variable) return isTypeDecl(declared) ? 1 : 0;
    return declared.home === Home.Case || declared.progress === Progress.Resolving ? 2 : 0;
  };
  const best = found.reduce((least, each) => Math.min(least, rank(each)), 2);
  return found.filter((each) => rank(each) === best);
}

function isVisible(cx: Context, declared: Decl): boolean {
  const { unit } = declared.scope;
  if (unit === cx.scope.unit) return declared.order <= cx.horizon || declared.scope.function !== undefined;
  const [own, other] = [moduleOf(cx.scope.unit), moduleOf(unit)];
  if (own === other || declared.kind === DeclKind.Namespace || isInLibrary(declared) || cx.scope.depth > 0) return true;
  return own.imported.has(other) && isPublic(declared);
}

function isPublic(declared: Decl): boolean {
  const { syntax } = moduleOf(declared.scope.unit);
  const { owner } = declared.scope;
  if (!syntax.dialect.isSlang || !syntax.hasAccessControl) return true;
  if (
    declared.kind === DeclKind.Variable &&
    declared.buffer !== undefined &&
    declared.buffer.modifiers & Modifier.Public
  )
    return true;
  return owner?.kind === DeclKind.Enum
    ? isPublic(owner)
    : (declared.modifiers & (Modifier.Public | Modifier.Export)) !== 0;
}

/** Whether the code may name a member. One that says nothing is as open as its type. */
export function isAccessible(cx: Context, declared: Decl): boolean {
  const { modifiers, scope } = declared;
  if (!(modifiers & (Modifier.Private | Modifier.Internal)) || cx.ignoresAccess || !dialectAt(declared).isSlang)
    return true;
  if (modifiers & Modifier.Internal || scope.owner === undefined)
    return moduleOf(scope.unit) === moduleOf(cx.scope.unit);
  const { head } = selfTypeOf(cx.checker, scope.owner);
  for (let own: Scope | undefined = cx.scope; own !== undefined; own = own.parent) {
    if (own.owner !== undefined && selfTypeOf(cx.checker, own.owner).head === head) return true;
  }
  return false;
}

export function checkUsing(cx: Context, { target, isNamespace, position }: UsingSyntax): void {
  const { scope } = cx;
  const meaning = meaningOf(cx, target, isNamespace ? Want.Type : Want.Any);
  if (meaning.kind === Meant.Namespace) {
    scope.used ??= new Set();
    for (const symbols of [meaning.symbols, ...(meaning.used ?? NONE)])
      if (symbols !== undefined) scope.used.add(symbols);
  } else if (isNamespace || target.kind !== Syntax.Member) {
    if (!isError(meaning)) cx.error(position, "undeclared", `'${pathOf(target)}' is not a namespace`);
  } else {
    const outer = meaningOf(cx.fork(new Diagnostics()), target.base, Want.Type);
    const found = outer.kind === Meant.Namespace ? findIn(cx, outer.symbols, outer.used, target.name, Want.Any) : NONE;
    for (const { declared } of found) scope.add(target.name, declared);
  }
}

/** Reports a declaration whose name its scope has given to another already. */
export function refuseRedefinition({ diagnostics }: Checker, declared: Decl): void {
  const all = declared.scope.symbols?.get(declared.name) ?? NONE;
  if (all.length < 2 || (isCallable(declared) && isCallable(all[0])) || declared.kind === DeclKind.Property) return;
  for (const other of all) {
    if (other === declared) return;
    const isApart =
      moduleOf(other.scope.unit) !== moduleOf(declared.scope.unit) ||
      (isTypeDecl(other) && !isTypeDecl(declared)) ||
      (other.scope !== declared.scope && dialectAt(other).isSlang) ||
      ((other.modifiers | declared.modifiers) & Modifier.Extern) !== 0;
    if (isApart) continue;
    const message = declared.scope.owner
      ? `there is already a member '${declared.name}'`
      : `'${declared.name}' is already declared in this scope`;
    diagnostics.error(declared.position, "redefinition", message);
    return;
  }
}

/** Says nothing if the name has been reported, or may have been declared by what a syntax error made the parser skip. */
export function reportUndeclared(cx: Context, position: Position, name: string, want: Want): Expr {
  const { checker, scope } = cx;
  const { skippedNames } = checker.reader;
  if (skippedNames.has(name) && checker.diagnostics.errorCount > 0) return errorExpr(position);
  if (want !== Want.Callee && cx.diagnostics === checker.diagnostics) skippedNames.add(name);
  const message =
    want === Want.Callee
      ? `there is no function '${name}'`
      : `'${name}' is not ${want === Want.Type ? "a type" : "declared"}`;
  if (checker.options.onError !== "recover") return cx.error(position, "undeclared", message);

  const hidden = checker.declarer.globals.get(name)?.find((each) => each.scope.unit !== scope.unit);
  const own = name === "mod" ? "fmod" : hlslNameOf(name);
  let hint = own && `HLSL calls it '${own}'`;
  if (hidden !== undefined)
    hint = `'${hidden.scope.unit.syntax.path}' has it, but ${isPublic(hidden) ? "is not imported here" : "does not make it 'public'"}`;
  return cx.error(position, "undeclared", message, { hint: hint ?? didYouMean(name, namesInReach(cx, want)) });
}

function namesInReach(cx: Context, want: Want): string[] {
  const names: string[] = [];
  for (let scope: Scope | undefined = cx.scope; scope !== undefined; scope = scope.parent) {
    for (const symbols of [scope.symbols, ...(scope.used ?? NONE)])
      for (const [name, [first]] of symbols ?? NONE) if (isVisible(cx, first)) names.push(name);
  }
  return names.concat(want === Want.Type ? commonTypeNames() : want === Want.Callee ? intrinsicNames() : NONE);
}
