// GLSL as one text, for WebGL. Only includes are resolved: macros and conditionals are left to the driver, which knows
// its own extensions, and to engines that define more.

import type { CheckOptions } from "../../api/index.ts";
import type { IncludeSearch } from "../project/includes.ts";

/** Comments are matched so that the directives in them are not. */
const DIRECTIVE =
  /\/\*[\s\S]*?\*\/|\/\/.*|^[ \t]*#[ \t]*(?:include[ \t]*(["<])([^">\r\n]*)[">]|(pragma[ \t]+once\b)|(extension[ \t]+(?:GL_GOOGLE_include_directive|GL_ARB_shading_language_include)[ \t]*:[ \t]*\w+))/gm;
const VERSION_LINE = /^(?:\s|\/\/.*\n|\/\*(?:(?!\*\/)[\s\S])*\*\/)*(#[ \t]*version\b[\w \t]*)/;

export function inlineIncludes(
  text: string,
  path: string,
  search: IncludeSearch,
  defines: CheckOptions["defines"] = {},
): string {
  const guards = new Map<string, string>();
  const expand = (content: string, from: string, chain: readonly string[]): string => {
    const own = chain[chain.length - 1];
    let isOnce = false;
    const body = content.replace(DIRECTIVE, (match, opener?: string, name = "", once?: string, extension?: string) => {
      isOnce ||= once !== undefined;
      if (opener === undefined) return once || extension ? "" : match;
      const found = search.find(name, from, opener === "<");
      // The shader has been checked, so such a line is one that its macros leave out.
      if (found === undefined) return `#error cannot include ${name.replace(/[^\w./-]/g, "_")}`;
      return chain.includes(found.id) ? "" : `${expand(found.text, found.path, [...chain, found.id]).trimEnd()}\n`;
    });
    if (!isOnce) return body;
    // A guard, unlike leaving the text out, is right whichever conditionals are taken.
    const guard = guards.get(own) ?? `SHADEWRIGHT_ONCE_${guards.size}`;
    guards.set(own, guard);
    return `#ifndef ${guard}\n#define ${guard}\n${body}\n#endif\n`;
  };

  const whole = expand(text, path, [path]);
  const definitions = Object.entries(defines)
    .filter(([, value]) => value !== false && value !== undefined)
    .map(([name, value]) => `#define ${name} ${value === true ? 1 : value}`);
  // WebGL wants `#version` on the first line.
  const [head = "", version] = VERSION_LINE.exec(whole) ?? [];
  const rest = version === undefined ? whole : whole.slice(head.length).replace(/^\r?\n/, "");
  return [...(version === undefined ? [] : [version]), ...definitions, rest].join("\n");
}
