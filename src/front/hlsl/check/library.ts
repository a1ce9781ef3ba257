// Reading the built-in declarations that are written in HLSL and Slang, each when one of its names is first used.

import { dialectOf } from "../dialect/dialect.ts";
import { slangTemplates, slangTexts } from "../library/slang-texts.ts";
import { hlslTexts, type LibraryText } from "../library/texts.ts";
import { type Decl, DeclKind } from "../program/declarations.ts";
import { LIBRARY_PATH, type Symbols } from "../program/scope.ts";
import { ERROR_TY, Kind, type Term, type Ty } from "../program/terms.ts";
import { NONE } from "../syntax/nodes.ts";
import type { Checker, Context, Found } from "./context.ts";
import { foundAt } from "./lookup.ts";

interface Entry {
  readonly text: LibraryText;
  readonly isSlang: boolean;
}

/** What HLSL has, and what Slang has besides. */
const indices: (Map<string, Entry> | undefined)[] = [];

function indexOf(forSlang: boolean): Map<string, Entry> {
  const entries = (texts: readonly LibraryText[], isSlang: boolean): [string, Entry][] =>
    texts.flatMap((text) => text.names.split(" ").map((name): [string, Entry] => [name, { text, isSlang }]));
  indices[Number(forSlang)] ??= new Map(
    forSlang ? [...entries(slangTexts(), true), ...entries(slangTemplates(), false)] : entries(hlslTexts(), false),
  );
  return indices[Number(forSlang)] as Map<string, Entry>;
}

/** Empty if the library has no such name. The name may start with `vk::`. */
export function findInLibrary({ checker, dialect, scope }: Context, name: string): readonly Decl[] {
  const seesSlang = dialect.isSlang || scope.unit.syntax.path === LIBRARY_PATH;
  const entry = indexOf(false).get(name) ?? (seesSlang ? indexOf(true).get(name) : undefined);
  if (entry === undefined) return NONE;
  const { libraryTexts, librarySymbols } = checker;
  if (!libraryTexts.has(entry.text)) {
    libraryTexts.add(entry.text);
    declareLibraryText(checker, entry.text.text, entry.isSlang, librarySymbols);
  }
  const [space] = name.startsWith("vk::") ? (librarySymbols.get("vk") ?? NONE) : NONE;
  return (
    (space?.kind === DeclKind.Namespace ? space.symbols.get(name.slice("vk::".length)) : librarySymbols.get(name)) ??
    NONE
  );
}

export function declareLibraryText(checker: Checker, text: string, isSlang: boolean, symbols: Symbols): Decl[] {
  const { stage, target, entryPoint, onError, has16BitTypes, quirks } = checker.options;
  const own = { stage, target, entryPoint, sourceEntryPoint: "", onError, has16BitTypes, quirks };
  const unit = checker.reader.read({ path: LIBRARY_PATH, text }, dialectOf(own, isSlang), own);
  const declarations: Decl[] = [];
  unit.hasAccessControl = false;
  checker.declarer.declareUnit(unit, declarations, symbols);
  return declarations;
}

export function foundInLibrary(cx: Context, name: string): Found[] {
  return findInLibrary(cx, name).map((each) => foundAt(cx, each));
}

/** A struct or an interface of Slang's library, which the checker itself has use for. */
export function libraryType(cx: Context, name: string, args: readonly Term[] = NONE): Ty {
  const [declared] = findInLibrary(cx, name);
  return declared?.kind === DeclKind.Struct
    ? cx.terms.make(declared.isInterface ? Kind.Interface : Kind.Struct, declared, args)
    : ERROR_TY;
}

export function isInLibrary({ scope }: Decl): boolean {
  return scope.unit.syntax.path === LIBRARY_PATH;
}

export function isLibraryType(type: Ty, name: string): boolean {
  return (
    (type.kind === Kind.Struct || type.kind === Kind.Interface) && type.head.name === name && isInLibrary(type.head)
  );
}
