// The source languages, and what a file's name says of its language and its stage.

import { type Stage, stageNames } from "./stage.ts";

interface LanguageRow {
  /** As messages name it. */
  readonly title: string;
  /** Those of its shaders, without the dot. A stage's suffix may stand before one, as in `blur.frag.hlsl`. */
  readonly suffixes: readonly string[];
  /** Those of files that are only ever included. */
  readonly headerSuffixes: readonly string[];
  /** Whether the source can mark its own entry points with their stages, so that nothing else need give one. */
  readonly namesStages: boolean;
}

export const LANGUAGE_TABLE = {
  glsl: { title: "GLSL", suffixes: ["glsl"], headerSuffixes: [], namesStages: false },
  hlsl: { title: "HLSL", suffixes: ["hlsl", "fx"], headerSuffixes: ["hlsli"], namesStages: true },
  slang: { title: "Slang", suffixes: ["slang"], headerSuffixes: [], namesStages: true },
  wgsl: { title: "WGSL", suffixes: ["wgsl"], headerSuffixes: [], namesStages: true },
} satisfies Record<string, LanguageRow>;

export type Language = keyof typeof LANGUAGE_TABLE;

export const LANGUAGES = Object.keys(LANGUAGE_TABLE) as readonly Language[];

/** Other spellings of the stages' suffixes. */
const SHORT_SUFFIXES: Readonly<Record<string, string>> = {
  vs: "vert",
  vsh: "vert",
  fs: "frag",
  fsh: "frag",
  gs: "geom",
  gsh: "geom",
  tcs: "tesc",
  tes: "tese",
  cs: "comp",
  csh: "comp",
};

/** The suffixes that tell a shader from the other files of a project. `cs` and `gs` more often mean something else. */
export function shaderSuffixes(): string[] {
  const ofLanguages = LANGUAGES.flatMap(suffixesOf);
  return [...ofLanguages, ...stageNames.map(({ suffix }) => suffix), "vs", "fs", "vsh", "fsh"];
}

export function isShaderPath(path: string): boolean {
  return shaderSuffixes().includes(suffixOf(path));
}

export function isHeaderPath(path: string): boolean {
  return LANGUAGES.some((language) => rowOf(language).headerSuffixes.includes(suffixOf(path)));
}

/** The language whose own suffix the path has: none for `blur.frag`. */
export function languageOfSuffix(path: string): Language | undefined {
  const suffix = suffixOf(path);
  return suffix === "" ? undefined : LANGUAGES.find((language) => suffixesOf(language).includes(suffix));
}

/** A name that shows no language is GLSL's. */
export function languageOfPath(path: string): Language {
  return languageOfSuffix(path) ?? "glsl";
}

/** `blur.frag.hlsl` gives `blur.frag`, and `blur.frag` stays as it is. */
export function withoutLanguageSuffix(path: string): string {
  return languageOfSuffix(path) === undefined ? path : path.slice(0, path.lastIndexOf("."));
}

/** The suffix is without its dot, in any case. */
export function stageOfSuffix(written: string): Stage | undefined {
  const lower = written.toLowerCase();
  const usual = Object.hasOwn(SHORT_SUFFIXES, lower) ? SHORT_SUFFIXES[lower] : lower;
  const stage = stageNames.findIndex(({ suffix }) => suffix === usual);
  return stage < 0 ? undefined : stage;
}

/** From names such as `a.frag`, `a.frag.glsl` and `A.FS`. */
export function stageOfPath(path: string): Stage | undefined {
  return isHeaderPath(path) ? undefined : stageOfSuffix(suffixOf(withoutLanguageSuffix(path)));
}

/** In lower case and without its dot. Empty if there is none. */
export function suffixOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot < 0 ? "" : path.slice(dot + 1).toLowerCase();
}

function rowOf(language: Language): LanguageRow {
  return LANGUAGE_TABLE[language];
}

function suffixesOf(language: Language): string[] {
  return [...rowOf(language).suffixes, ...rowOf(language).headerSuffixes];
}
