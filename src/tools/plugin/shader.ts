// One file of a shader, with the options that the project file, the plugin and the import give it.

import { resolve } from "node:path";
import type { CheckOptions, Diagnostic } from "../../api/index.ts";
import { sourceText } from "../../core/source/decode.ts";
import type { Disk } from "../project/disk.ts";
import { IncludeSearch } from "../project/includes.ts";
import { findProject, overlay, readPrelude, readSettings } from "../project/settings.ts";
import type { ShaderImport } from "./imports.ts";
import type { PluginOptions } from "./options.ts";

/** What one import is built from. */
export interface Job {
  readonly request: ShaderImport;
  readonly given: PluginOptions;
  readonly disk: Disk;
  /** The bundler's own, if it has one besides the working folder. */
  readonly root: string | undefined;
}

export interface Built {
  /** The text of a JavaScript module. Undefined after an error. */
  readonly code: string | undefined;
  readonly diagnostics: readonly Diagnostic[];
  /** Warnings that have no line. */
  readonly remarks?: readonly string[];
  /** The module's types, if they are this shader's own. */
  readonly declarations?: string;
}

export interface Shader {
  readonly text: string;
  readonly options: CheckOptions & { readonly path: string };
  readonly search: IncludeSearch;
  /** Makes `#include` of the other words that include a file. */
  respell(text: string): string;
}

/** Throws an `Error` for a file that cannot be read. `prepare` is given the text of each file first. */
export function openShader(
  { request, given, disk, root }: Job,
  path: string,
  prepare = (text: string) => text,
): Shader {
  const prelude = given.prelude === undefined ? undefined : readPrelude(given.prelude, resolve(root ?? "."), disk);
  const own = { folders: [], options: { prelude, defines: { ...given.defines, ...request.defines } } };
  const { folders, options } = overlay(readSettings(findProject(path, disk), path, disk), own);
  const roots = [".", root ?? "."].map((base) => resolve(base, `./${given.root ?? ""}`));
  const search = new IncludeSearch(disk, path, folders, "tidy", { suffix: given.defaultExtension, roots });
  const respell = respelling([...(given.importKeywords ?? []), given.importKeyword ?? "#include"]);
  const include: CheckOptions["include"] = (name, from, isSystem) => {
    const found = search.find(name, from, isSystem);
    const ending = given.removeDuplicatedImports ? "\n#pragma once\n" : "";
    return found && { path: found.path, id: found.id, source: prepare(respell(found.text)) + ending };
  };
  return {
    text: prepare(respell(sourceText(disk.read(path)))),
    options: { ...options, path, include },
    search,
    respell,
  };
}

function respelling(keywords: readonly string[]): (text: string) => string {
  const others = keywords.filter((word) => word !== "#include").map((word) => word.replace(/\W/g, "\\$&"));
  const pattern = new RegExp(`^([ \\t]*)(?:${others.join("|")})(?=[ \\t"'<])`, "gm");
  return (text) => (others.length === 0 ? text : text.replace(pattern, "$1#include"));
}

/** Each export is a plain value, so a bundler drops those that are not used. */
export function moduleOf(exported: Readonly<Record<string, unknown>>): string {
  const lines = Object.entries(exported).map(([name, value]) => {
    const text = value instanceof Uint32Array ? `/* @__PURE__ */ new Uint32Array([${value}])` : JSON.stringify(value);
    return `export ${name === "default" ? name : `const ${name} =`} ${text};\n`;
  });
  return lines.join("");
}
