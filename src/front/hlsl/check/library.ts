// Reading the built-in declarations that are written in HLSL and Slang, each when one of its names is first used.

import { dialectOf } from "../dialect/dialect.ts";
import { descriptorTexts } from "../library/descriptors.ts";
import { glslTexts } from "../library/glsl.ts";
import { slangFunctions, slangTemplates } from "../library/slang-functions.ts";
import { slangTexts } from "../library/slang-texts.ts";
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

/** Texts, and whether they are written in Slang. */
type Shelf = readonly (readonly [() => readonly LibraryText[], boolean])[];

/** What HLSL has, and then what Slang has besides. A shelf is indexed when a search first reaches it. */
const SHELVES: readonly Shelf[] = [
  [[hlslTexts, false]],
  [[slangTexts, true]],
  [
    [slangTemplates, false],
    [slangFunctions, true],
    [descriptorTexts, true],
  ],
];
const GLSL_SHELF: Shelf = [[glslTexts, true]];
const indices = new Map<Shelf, Map<string, Entry>>();

function entryOn(shelf: Shelf, name: string): Entry | undefined {
  const index =
    indices.get(shelf) ??
    new Map(
      shelf.flatMap(([texts, isSlang]) =>
        texts().flatMap((text) => text.names.split(" ").map((each) => [each, { text, isSlang }])),
      ),
    );
  indices.set(shelf, index);
  return index.get(name);
}

/** Empty if the library has no such name. The name may start with `vk::`. */
export function findInLibrary({ checker, dialect, scope }: Context, name: string): readonly Decl[] {
  const seesSlang = dialect.isSlang || scope.unit.syntax.path === LIBRARY_PATH;
  let entry: Entry | undefined;
  for (let i = 0; i < (seesSlang ? SHELVES.length : 1); i++) entry ??= entryOn(SHELVES[i], name);
  if (scope.unit.syntax.hasGlslNames) entry ??= entryOn(GLSL_SHELF, name);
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
