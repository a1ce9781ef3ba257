// What may follow in the name of an included file.

import { dirname } from "node:path";
import { isShaderPath, suffixOf } from "../../core/source/languages.ts";
import { kindOf, pathIn } from "../project/disk.ts";
import { entriesOf } from "../project/walk.ts";
import { NEUTRAL_SUFFIXES } from "./workspace.ts";

export interface PathChoices {
  /** Where the last part of the name starts. */
  readonly start: number;
  /** A folder's ends in a slash. */
  readonly names: readonly string[];
}

const UP_TO_CURSOR = /^\s*(?:#\s*include|__include|import)\s*(["<])((?:[^"<>]*\/)?)([^"<>/]*)$/;

/** Undefined unless the offset is in the name on an `#include` line. */
export function includePaths(
  path: string,
  text: string,
  offset: number,
  folders: readonly string[],
): PathChoices | undefined {
  const found = UP_TO_CURSOR.exec(text.slice(text.lastIndexOf("\n", offset - 1) + 1, offset));
  if (found === null) return undefined;
  const [, quote, inner, typed] = found;
  const names = (quote === "<" ? folders : [dirname(path), ...folders]).flatMap((root) => {
    const folder = pathIn(root, inner);
    return entriesOf(folder).flatMap(({ name }) => {
      if (name.startsWith(".") || pathIn(folder, name) === path) return [];
      if (kindOf(pathIn(folder, name)) === "folder") return `${name}/`;
      return isShaderPath(name) || NEUTRAL_SUFFIXES.includes(suffixOf(name)) ? name : [];
    });
  });
  return { start: offset - typed.length, names: [...new Set(names)] };
}
