// The project file, `shadewright.json`: the options that the command, the language server and the plugin share.

import { dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { preprocess } from "../../api/index.ts";
import { isOneOf } from "../../api/names.ts";
import { type CheckOptions, optionNames } from "../../api/options.ts";
import { classOf } from "../../api/validate.ts";
import { sourceText } from "../../core/source/decode.ts";
import { didYouMean } from "../../core/source/suggest.ts";
import { PRELUDE_NAMES } from "../../front/glsl/preludes.ts";
import type { Disk } from "./disk.ts";

export const PROJECT_FILE = "shadewright.json";

/** What holds for one shader. */
export interface Settings {
  /** Where included files are sought. */
  readonly folders: readonly string[];
  readonly options: Omit<CheckOptions, "path" | "include">;
}

export const NO_SETTINGS: Settings = { folders: [], options: {} };

/** The project file cannot be read or makes no sense. The message names it. */
export class ProjectError extends Error {}

const KEYS = optionNames("shader", "source").filter((name) => name !== "path");
const MERGED_KEYS = ["defines", "warnings", "hlsl"] as const;

/** The nearest one, from the shader's folder upwards. Relative paths are taken from `cwd`, and give a relative one. */
export function findProject(shader: string, disk: Disk, cwd = "."): string | undefined {
  for (let folder = dirname(resolve(cwd, shader)); ; folder = dirname(folder)) {
    const path = join(folder, PROJECT_FILE);
    if (disk.isFile(path)) return isAbsolute(shader) ? path : relative(cwd, path);
    if (dirname(folder) === folder) return undefined;
  }
}

/** What the project file says of a shader. Throws a `ProjectError`. */
export function readSettings(project: string | undefined, shader: string, disk: Disk, cwd = "."): Settings {
  if (project === undefined) return NO_SETTINGS;
  try {
    const { $schema, files = {}, ...common } = objectOf(parseJson(sourceText(disk.read(project))), "its content");
    const folder = dirname(project);
    const name = relative(resolve(cwd, folder), resolve(cwd, shader)).replaceAll(sep, "/");
    let settings = sectionOf(common, folder, disk, [...KEYS, "files"]);
    for (const [pattern, written] of Object.entries(objectOf(files, "'files'"))) {
      const section = sectionOf(objectOf(written, `the value of '${pattern}'`), folder, disk, KEYS);
      if (expressionFor(pattern).test(name)) settings = overlay(settings, section);
    }
    return settings;
  } catch (error) {
    throw new ProjectError(`${project}: ${error instanceof Error ? error.message : error}`);
  }
}

/** What `over` gives wins, macro by macro and warning by warning, and its folders are searched first. */
export function overlay(base: Settings, over: Settings): Settings {
  const given = Object.entries(over.options).filter(([, value]) => value !== undefined);
  const merged = MERGED_KEYS.filter((key) => base.options[key] && over.options[key]).map((key) => [
    key,
    { ...base.options[key], ...over.options[key] },
  ]);
  return {
    folders: [...over.folders, ...base.folders],
    options: { ...base.options, ...Object.fromEntries([...given, ...merged]) },
  };
}

/** One that is built in, or else the file of that path from the folder. Throws a `ProjectError` if there is none. */
export function readPrelude(name: string, folder: string, disk: Disk): CheckOptions["prelude"] {
  if (isOneOf(PRELUDE_NAMES, name)) return name;
  const path = isAbsolute(name) ? name : join(folder, name);
  if (disk.isFile(path)) return { path, source: disk.read(path) };
  throw new ProjectError(`the prelude '${name}' is no file, and none of ${PRELUDE_NAMES.join(", ")}`);
}

/** Comments and trailing commas become spaces, so that a message's position still holds. */
function parseJson(text: string): unknown {
  const blank = (match: string): string => (match.startsWith('"') ? match : match.replace(/[^\n]/g, " "));
  const bare = text.replace(/"(?:\\.|[^"\\])*"|\/\/.*|\/\*[\s\S]*?\*\//g, blank);
  return JSON.parse(bare.replace(/"(?:\\.|[^"\\])*"|,(?=\s*[\]}])/g, blank));
}

function objectOf(value: unknown, subject: string): Record<string, unknown> {
  if (classOf(value) !== "Object") throw new Error(`${subject} must be an object`);
  return value as Record<string, unknown>;
}

function sectionOf(written: Record<string, unknown>, folder: string, disk: Disk, keys: readonly string[]): Settings {
  const unknown = Object.keys(written).find((key) => !keys.includes(key));
  if (unknown !== undefined) {
    throw new Error(`there is no setting '${unknown}'; ${didYouMean(unknown, keys) ?? `there are ${keys.join(", ")}`}`);
  }
  const { include = [], prelude, ...rest } = written;
  if (prelude !== undefined && typeof prelude !== "string") throw new Error("'prelude' must be a name or a path");
  const options = prelude === undefined ? rest : { ...rest, prelude: readPrelude(prelude, folder, disk) };
  if (!Array.isArray(include) || include.some((each) => typeof each !== "string")) {
    throw new Error("'include' must be an array of folders");
  }
  // The library checks its own options.
  preprocess("", options);
  return { folders: include.map((each) => (isAbsolute(each) ? each : join(folder, each))), options };
}

const WILDCARDS: Readonly<Record<string, string>> = { "**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };

/** A pattern without a slash matches in any folder. */
function expressionFor(pattern: string): RegExp {
  const whole = pattern.includes("/") ? pattern.replace(/^\.\//, "") : `**/${pattern}`;
  return new RegExp(`^${whole.replace(/\*\*\/?|[^\w/]/g, (part) => WILDCARDS[part] ?? `\\${part}`)}$`);
}
