// Checks one shader of the workspace: with its project's settings, its engine's prelude and its other stages.

import { dirname, join } from "node:path";
import { STAGE_NAMES, type StageName } from "../../api/names.ts";
import type { IncludeResolver } from "../../api/options.ts";
import type { Code } from "../../core/source/codes.ts";
import { isShaderPath, type Language, languageOfPath, stageOfPath } from "../../core/source/languages.ts";
import type { Analysis, Problem } from "../ide/analysis.ts";
import { type AnalysisOptions, analyze, guessedStage, isHeader } from "../ide/analyze.ts";
import { analyzeStage, type Staged, type StageSource } from "../ide/program.ts";
import { canonicalPath, type Disk, hasPackage, upwardsFrom } from "../project/disk.ts";
import { IncludeSearch } from "../project/includes.ts";
import { findProject, NO_SETTINGS, ProjectError, readSettings, type Settings } from "../project/settings.ts";
import { programOf, stageInName } from "../project/stages.ts";
import type { Files } from "./files.ts";

/** A file, checked by itself or as a part of a shader that includes it. */
export interface View {
  readonly analysis: Analysis;
  /** Present for a shader that may be one stage of a program. */
  readonly staged: Staged | undefined;
  /** The shader that was checked. */
  readonly root: string;
  /** The other stages of its program. */
  readonly partners: readonly string[];
  /** Where included files are sought. */
  readonly folders: readonly string[];
  /** The paths that were found, by the file that asked and then by the name that it gave. */
  readonly links: ReadonlyMap<string, ReadonlyMap<string, string>>;
  /** Every file that was tried, by its real path. A change to another cannot matter. */
  readonly inputs: ReadonlySet<string>;
  /** What is wrong with the project file, which was then done without. */
  readonly projectFault: string | undefined;
}

interface Shader extends StageSource {
  readonly options: AnalysisOptions;
  readonly folders: readonly string[];
  readonly projectFault: string | undefined;
  /** GLSL that is no header, or HLSL whose name or project gives it a stage. */
  readonly isStage: boolean;
}

/** What may be no mistake in a shader of which a script supplies a part. */
const NEEDS_THE_REST: readonly Code[] = [
  "undeclared",
  "no-overload",
  "missing-body",
  "entry-point",
  "needs-extension",
  "include",
  "precision",
  "unused-variable",
  "uninitialized",
  "missing-return",
];

/** Of a stage that is all in another file. */
const ONLY_AN_INCLUDE = /^\s*#\s*include.*\s*$/;

export class ViewMaker {
  private readonly inputs = new Set<string>();
  private readonly links = new Map<string, Map<string, string>>();
  private readonly disk: Disk;

  /** `replaced` has other text for some files. */
  constructor(
    private readonly files: Files,
    private readonly replaced?: ReadonlyMap<string, string>,
  ) {
    this.disk = files.disk(this.inputs, replaced);
  }

  isHeader(path: string): boolean {
    const { text, options } = this.#open(path);
    return isHeader(text, options);
  }

  languageOf(path: string): Language {
    return this.#open(path).options.language ?? languageOfPath(path);
  }

  /** Unless `links`, the other stages are named and not read. */
  make(root: string, links: boolean): View {
    const own = this.#open(root);
    const others = own.isStage ? this.#partnersOf(own) : [];
    const isApart = !links || [own, ...others].some((each) => this.#staysApart(each));
    const staged = own.isStage ? this.#withPrelude(own, isApart ? [] : others) : undefined;
    const { folders, projectFault } = own;
    const analysis = staged?.analysis ?? analyze(own.text, own.options);
    const partners = others.map(({ options }) => options.path);
    return { analysis, staged, root, partners, folders, links: this.links, inputs: this.inputs, projectFault };
  }

  #staysApart({ options: { path, warnings } }: Shader): boolean {
    return warnings?.["link-mismatch"] === "off" || (this.files.embeddingOf(path)?.holes.length ?? 0) > 0;
  }

  /** Where three.js is used, a shader may be for a `ShaderMaterial` or a raw one, and is taken for what suits it better. */
  #withPrelude(own: Shader, others: readonly Shader[]): Staged {
    const plain = analyzeStage(own, others);
    const { path, prelude } = own.options;
    if (plain.analysis.recording.language !== "glsl") return plain;
    if (errorCount(plain) === 0 || prelude !== undefined || /^\s*#\s*version/.test(own.text)) return plain;
    const script = this.files.embeddingOf(path) && this.files.textOf(this.files.hostOf(path));
    if (!hasPackage("three", path, this.disk) && !script?.includes("ShaderMaterial")) return plain;
    const [first, ...rest] = [own, ...others].map(({ text, options }) => ({
      text,
      options: { ...options, target: "none", prelude: "three" } as const,
    }));
    const forThree = analyzeStage(first, rest);
    return errorCount(forThree) <= errorCount(plain) ? forThree : plain;
  }

  #partnersOf(own: Shader): Shader[] {
    const { path } = own.options;
    const host = this.files.hostOf(path);
    const paths = host === path ? programOf(path, this.disk) : this.#pairIn(host, path);
    const others = paths.filter((each) => each !== path).map((each) => this.#open(each));
    const stages = new Set([own, ...others].map(({ options }) => options.stage));
    return stages.size > others.length && others.every(({ isStage }) => isStage) ? others : [];
  }

  /** In a script whose shaders take turns, the first two are a pair, and so on. */
  #pairIn(script: string, path: string): string[] {
    const whole = this.files
      .shadersIn(script)
      .map((each) => this.#open(each))
      .filter(({ isStage }) => isStage);
    const paths = whole.map(({ options }) => options.path);
    const takeTurns = whole.every(({ options }, i) => options.stage !== (whole[i ^ 1] ?? whole[i]).options.stage);
    return takeTurns ? [paths[paths.indexOf(path) ^ 1]] : [];
  }

  #open(path: string): Shader {
    const { files } = this;
    this.inputs.add(canonicalPath(files.hostOf(path)));
    const { settings, projectFault } = this.#settingsFor(path);
    const text = this.replaced?.get(path) ?? files.textOf(path);
    // An editor knows the language of a `.h` file, or of one that has no name yet.
    const told = isShaderPath(path) ? undefined : files.languageIdOf(path);
    const given: AnalysisOptions = {
      path,
      ...((told === "hlsl" || told === "slang" || told === "wgsl") && { language: told }),
      ...(this.#isForWebGl(path, text, settings) && { target: "none" }),
      ...settings.options,
      include: this.#resolverFor(path, settings),
    };
    const isWhole = !isHeader(text, given) || (ONLY_AN_INCLUDE.test(text) && stageInName(path) !== undefined);
    const language = given.language ?? languageOfPath(path);
    const hasStage = (given.stage ?? stageOfPath(path)) !== undefined;
    const isStage = isWhole && (language === "glsl" || (language !== "wgsl" && hasStage));
    const options = isStage ? { ...given, stage: given.stage ?? this.#stageOf(path, text) } : given;
    return { text, options, folders: settings.folders, projectFault, isStage };
  }

  #isForWebGl(path: string, text: string, { options }: Settings): boolean {
    const isInPage = this.files.embeddingOf(path)?.language === "glsl" && !/#\s*version\s+(?!100|300)/.test(text);
    return (isInPage || options.prelude === "three") && options.spirvVersion === undefined;
  }

  #stageOf(path: string, text: string): StageName {
    const shown = stageOfPath(path);
    if (shown !== undefined) return STAGE_NAMES[shown];
    const guessed = guessedStage(text);
    // Fragment is also the guess for a text without any sign.
    return guessed === "fragment" ? (stageInName(this.files.embeddingOf(path)?.label ?? path) ?? guessed) : guessed;
  }

  #resolverFor(root: string, { folders }: Settings): IncludeResolver {
    const { links } = this;
    // As with the plugin, a name that starts with a slash may be from the folder of the package.
    const roots = upwardsFrom(dirname(root)).filter((folder) => this.disk.isFile(join(folder, "package.json")));
    const search = new IncludeSearch(this.disk, root, folders, "tidy", { roots });
    return (name, from, isSystem) => {
      const found = search.find(name, from, isSystem);
      if (found !== undefined) links.set(from, (links.get(from) ?? new Map()).set(name, found.path));
      return found && { path: found.path, id: found.id, source: found.text };
    };
  }

  #settingsFor(path: string): { settings: Settings; projectFault?: string } {
    try {
      return { settings: readSettings(findProject(path, this.disk), path, this.disk) };
    } catch (error) {
      if (!(error instanceof ProjectError)) throw error;
      return { settings: NO_SETTINGS, projectFault: error.message };
    }
  }
}

/** In a script, a shader with holes or without an entry point is not judged by what the rest of it may supply. */
export function problemsOf({ analysis }: View, path: string, files: Files): Problem[] {
  const embedded = files.embeddingOf(path);
  const problems = analysis.problemsIn(path);
  if (embedded === undefined) return problems;
  const text = files.textOf(path);
  const first = text.search(/\S|$/);
  const isPart = embedded.holes.length > 0 || isHeader(text, { path });
  const lineOf = (offset: number): number => text.lastIndexOf("\n", offset);
  const withHoles = new Set(embedded.holes.map(([start]) => lineOf(start)));
  return problems
    .filter(({ code, start }) => !isPart || !(NEEDS_THE_REST.includes(code) || withHoles.has(lineOf(start))))
    .map((problem) => (problem.start < first ? { ...problem, start: first, end: first } : problem));
}

function errorCount({ analysis }: Staged): number {
  return analysis.diagnostics.filter(({ severity }) => severity === "error").length;
}
