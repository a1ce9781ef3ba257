// A shader as one text. Only includes are resolved: macros and conditionals are left to the driver, which knows its own
// extensions, and to engines that define more.

import type { CheckOptions } from "../../api/index.ts";
import { Limit } from "../../core/source/limits.ts";
import type { IncludeSearch } from "./includes.ts";

export interface Inlining {
  readonly defines?: CheckOptions["defines"];
  /** Leaves out a file that has been included before. */
  readonly dropsRepeats?: boolean | undefined;
  /** Is given each file's text first. */
  readonly prepare?: (text: string) => string;
}

export interface Inlined {
  readonly text: string;
  /** The files that are in it more than once, though they have no guard. */
  readonly repeated: readonly string[];
  /** The names that no file has. Each has become an `#error`, which a conditional may leave out. */
  readonly missing: readonly string[];
  /** Whether an `#include <name>` that names no file has been left for an engine. */
  readonly hasChunks: boolean;
}

/** Comments are matched so that the directives in them are not. */
const DIRECTIVE =
  /\/\*[\s\S]*?(?:\*\/|(?![\s\S]))|\/\/.*|^[ \t]*#[ \t]*(?:include\b[ \t]*(?:<([^>\r\n]*)>|(?:"([^"\r\n]*)"|'([^'\r\n]*)'|((?:[^\s"'<>;/]|\/(?![/*]))+))(?:[ \t]*;)?)|(pragma[ \t]+once\b))/gm;
const INCLUDE_EXTENSION =
  /^[ \t]*#[ \t]*extension[ \t]+(?:GL_GOOGLE_include_directive|GL_ARB_shading_language_include)[ \t]*:[ \t]*\w+/gm;
const VERSION_LINE = /^((?:\s|\/\/.*[\r\n]|\/\*(?:(?!\*\/)[\s\S])*\*\/)*)(#[ \t]*version\b[\w \t]*)/;
const GUARD = /^[ \t]*#[ \t]*(?:ifndef\b|if[ \t]*!|pragma[ \t]+once\b)/m;

/** Throws an `Error` if the text grows past the limit. */
export function inlineIncludes(text: string, path: string, search: IncludeSearch, inlining: Inlining = {}): Inlined {
  const { defines = {}, dropsRepeats = false, prepare = (given) => given } = inlining;
  const guards = new Map<string, string>();
  const [seen, repeated, missing] = [new Set<string>(), new Set<string>(), new Set<string>()];
  let [hasChunks, length] = [false, 0];

  const include = (name: string, isSystem: boolean, from: string, chain: readonly string[]): string | undefined => {
    const found = search.find(name, from, isSystem);
    if (found === undefined && isSystem && !/[./]/.test(name)) return undefined;
    if (found === undefined) {
      missing.add(name);
      return `#error cannot include ${name.replace(/[^\w./-]/g, "_")}`;
    }
    if (chain.includes(found.id) || (dropsRepeats && seen.has(found.id))) return "";
    if (seen.has(found.id) && !GUARD.test(found.text)) repeated.add(found.path);
    seen.add(found.id);
    return `${expand(found.text, found.path, [...chain, found.id]).trimEnd()}\n`;
  };

  const expand = (content: string, from: string, chain: readonly string[]): string => {
    length += content.length + 1;
    if (length > Limit.SourceLength)
      throw new Error(`with its includes, '${path}' is larger than ${Limit.SourceLength >> 20} MiB`);
    let isOnce = false;
    const body = prepare(withoutIncludeExtension(content)).replace(
      DIRECTIVE,
      (match, system?: string, ...groups: (string | undefined)[]) => {
        const [double, single, bare, once] = groups;
        const name = system ?? double ?? single ?? bare;
        isOnce ||= once !== undefined;
        if (name === undefined) return once ? "" : match;
        const included = include(name, system !== undefined, from, chain);
        hasChunks ||= included === undefined;
        return included ?? match;
      },
    );
    if (!isOnce || dropsRepeats) return body;
    // A guard, unlike leaving the text out, is right whichever conditionals are taken.
    const own = chain[chain.length - 1];
    const guard = guards.get(own) ?? `SHADEWRIGHT_ONCE_${guards.size}`;
    guards.set(own, guard);
    return `#ifndef ${guard}\n#define ${guard}\n${body}\n#endif\n`;
  };

  const whole = expand(text, path, [path]);
  const definitions = Object.entries(defines)
    .filter(([, value]) => value !== false && value !== undefined)
    .map(([name, value]) => `#define ${name} ${value === true ? 1 : value}`);
  // WebGL wants `#version` on the first line.
  const [head = "", , version] = VERSION_LINE.exec(whole) ?? [];
  const rest = version === undefined ? whole : whole.slice(head.length).replace(/^\r?\n/, "");
  const lines = [...(version === undefined ? [] : [version]), ...definitions, rest];
  return { text: lines.join("\n"), repeated: [...repeated], missing: [...missing], hasChunks };
}

/** A file as it should be checked, if it is to be inlined: every line is where it was, but for `#version`. */
export function asInlined(text: string): string {
  return withoutIncludeExtension(text).replace(
    VERSION_LINE,
    (_, before: string, version: string) => version + before.replace(/[^\r\n]/g, ""),
  );
}

function withoutIncludeExtension(text: string): string {
  return text.replace(INCLUDE_EXTENSION, "");
}
