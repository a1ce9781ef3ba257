// The project file, `shadewright.json`: the options that the command, the language server and the plugin share.

import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { isOneOf } from "../../api/names.ts";
import type { CheckOptions } from "../../api/options.ts";
import { sourceText } from "../../core/source/decode.ts";
import { PRELUDE_NAMES } from "../../front/glsl/preludes.ts";
import { type Disk, pathIn, realPath, tidyPath } from "./disk.ts";
import { type Section, sectionsFor } from "./project-file.ts";

export const PROJECT_FILE = "shadewright.json";

/** What holds for one shader. */
export interface Settings {
  /** Where included files are sought. */
  readonly folders: readonly string[];
  readonly options: Section["options"];
  /** A pattern that has its suffix, such as `*.ps`, gives it a stage, an entry point or a language. */
  readonly isNamed?: boolean | undefined;
}

export const NO_SETTINGS: Settings = { folders: [], options: {} };

/** The project file cannot be read or makes no sense. The message names it. */
export class ProjectError extends Error {}

const MERGED_KEYS = ["defines", "warnings", "hlsl"] as const;

/** The nearest one, from the shader's folder upwards. A relative path gives a relative one. */
export function findProject(shader: string, disk: Disk): string | undefined {
  const cwd = realPath(disk.cwd);
  for (let folder = dirname(absolute(shader, cwd)); ; folder = dirname(folder)) {
    const path = join(folder, PROJECT_FILE);
    if (disk.isFile(path)) return isAbsolute(shader) ? path : relative(cwd, path);
    if (dirname(folder) === folder) return undefined;
  }
}

/** What the project file says of a shader. Throws a `ProjectError`. */
export function readSettings(project: string | undefined, shader: string, disk: Disk): Settings {
  if (project === undefined) return NO_SETTINGS;
  try {
    const folder = dirname(project);
    const sections = sectionsFor(sourceText(disk.read(project)), nameIn(folder, shader, realPath(disk.cwd)));
    const each = sections.map(({ pattern = "*", include, prelude, options }) => ({
      folders: include.map((written) => tidyPath(pathIn(folder, written), disk.cwd)),
      options: prelude === undefined ? options : { ...options, prelude: readPrelude(prelude, folder, disk) },
      isNamed: !/[*/]$/.test(pattern) && (options.stage ?? options.entry ?? options.language) !== undefined,
    }));
    return each.reduce(overlay, NO_SETTINGS);
  } catch (error) {
    throw new ProjectError(`${project}: ${error instanceof Error ? error.message : error}`);
  }
}

/** A shader's path from a folder, as patterns see it. If it seems to be outside, a link may yet lead it in. */
function nameIn(folder: string, shader: string, cwd: string): string {
  const [from, to] = [absolute(folder, cwd), absolute(shader, cwd)];
  const names = [relative(from, to), relative(realPath(from), join(realPath(dirname(to)), basename(to)))];
  return (names.find((name) => !name.startsWith(`..${sep}`)) ?? names[0]).replaceAll(sep, "/");
}

function absolute(path: string, cwd: string): string {
  return resolve(cwd, tidyPath(path, cwd));
}

/** What `over` gives wins, macro by macro and warning by warning, and its folders are searched first. */
export function overlay(base: Settings, over: Settings): Settings {
  const given = Object.entries(over.options).filter(([, value]) => value !== undefined);
  const merged = MERGED_KEYS.filter((key) => base.options[key] && over.options[key]).map((key) => [
    key,
    { ...base.options[key], ...over.options[key] },
  ]);
  return {
    isNamed: base.isNamed || over.isNamed,
    folders: [...over.folders, ...base.folders],
    options: { ...base.options, ...Object.fromEntries([...given, ...merged]) },
  };
}

/** One that is built in, or else the file of that path from the folder. Throws a `ProjectError` if there is none. */
export function readPrelude(name: string, folder: string, disk: Disk): CheckOptions["prelude"] {
  if (isOneOf(PRELUDE_NAMES, name)) return name;
  const path = tidyPath(pathIn(folder, name), disk.cwd);
  if (disk.isFile(path)) return { path, source: disk.read(path) };
  throw new ProjectError(`the prelude '${name}' is no file, and none of ${PRELUDE_NAMES.join(", ")}`);
}
