// All that a user has made, and that a link keeps.

import type { StageName, TargetName } from "../../../src/api/index.ts";
import type { Language } from "../../../src/core/source/languages.ts";

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

/** The numbers of a uniform, or the name of a texture's pattern. */
export type Value = readonly number[] | string;

export interface Settings {
  /** The file that is compiled. It may include or import the others. */
  readonly main: string;
  readonly language: Language;
  readonly stage: StageName;
  /** While the source has no such function, the first of `stage` is taken. */
  readonly entry: string;
  readonly target: TargetName;
  readonly optimize: boolean;
  /** What the preview's controls have been set to, by name. */
  readonly values: Readonly<Record<string, Value>>;
}

export interface Project extends Settings {
  readonly files: readonly SourceFile[];
}

export const USUAL_SETTINGS = {
  stage: "fragment",
  entry: "",
  target: "vulkan1.1",
  optimize: false,
  values: {},
} as const;

export function textOf({ files, main }: Project, name = main): string {
  return files.find((file) => file.name === name)?.text ?? "";
}

/** Files are in no folders, so only the last part of a path counts. */
export function fileNamed({ files }: Project, path: string): SourceFile | undefined {
  return files.find(({ name }) => name === path.replace(/.*[\\/]/, ""));
}

/** With spaces for its comments, so that all else stays where it is. */
export function withoutComments(text: string): string {
  return text.replace(/\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g, (comment) => comment.replace(/./g, " "));
}
