// Which imports are the plugin's, and what their queries ask for: `./mesh.vert?program&FOG&LIGHTS=4`.

import { isAbsolute, normalize, resolve, sep } from "node:path";
import picomatch from "picomatch/posix.js";
import { isOneOf } from "../../api/names.ts";
import { isShaderPath } from "../../core/source/languages.ts";
import { OUTPUTS, type Output, type Patterns, type PluginOptions } from "./options.ts";

export interface ShaderImport {
  readonly path: string;
  /** As it was written, with its `?`, or empty. */
  readonly query: string;
  /** Undefined if the query does not say. */
  readonly output: Output | undefined;
  /** Of the language that is written, as in `?glsl=300es`. */
  readonly version: string | undefined;
  /** By stage: the other file of a pair, or the name of an entry point. */
  readonly stages: Partial<Record<(typeof STAGE_KEYS)[number], string>>;
  /** The stage is to be numbered by itself. */
  readonly isAlone: boolean;
  readonly defines: Record<string, string | true>;
}

const STAGE_KEYS = ["vertex", "fragment", "compute"] as const;
/** Vite adds these to an address. */
const OF_VITE = /^(?:import|used|[tv]=.*)$/;

/** Undefined for any other file or query, such as Vite's `?raw`, which is left to whoever knows it. */
export function importReader({ include, exclude }: PluginOptions): (id: string) => ShaderImport | undefined {
  const isIncluded = include === undefined ? isShaderPath : matcher(include);
  const isExcluded = matcher(exclude ?? []);
  return (id) => {
    const [, written = id, query = ""] = /^(.*?)\?(.*)$/s.exec(id) ?? [];
    if (id.startsWith("\0") || !isIncluded(written) || isExcluded(written)) return undefined;
    const parts = query.split("&").filter((part) => part !== "" && !OF_VITE.test(part));
    const [first, ...rest] = parts.map((part) => part.replace(/=$/, ""));
    const [, output = first, version] = /^(glsl|hlsl|metal)=(.+)$/.exec(first ?? "") ?? [];
    if (output !== undefined && !isOneOf(OUTPUTS, output)) return undefined;
    const pairs = rest.map((part): [string, string | true] => {
      const [, name = part, value] = /^(.*?)=(.*)$/s.exec(part) ?? [];
      return [name, value === undefined ? true : decodeURIComponent(value)];
    });
    const isStage = ([name]: [string, unknown]): boolean => isOneOf(STAGE_KEYS, name);
    return {
      path: normalize(written),
      query: parts.length > 0 ? `?${[first, ...rest].join("&")}` : "",
      output,
      version,
      stages: Object.fromEntries(pairs.filter(isStage).map(([name, value]) => [name, `${value}`])),
      isAlone: rest.includes("alone"),
      defines: Object.fromEntries(pairs.filter((pair) => !isStage(pair) && pair[0] !== "alone")),
    };
  };
}

function matcher(patterns: Patterns): (path: string) => boolean {
  const slashed = (path: string): string => path.replaceAll(sep, "/");
  const base = slashed(resolve()).replace(/[-^$*+?.()|[\]{}!@]/g, "\\$&");
  const tests = [patterns].flat().map((pattern): ((path: string) => boolean) => {
    if (pattern instanceof RegExp) return (path) => path.search(pattern) >= 0;
    const isWhole = pattern.startsWith("**") || isAbsolute(pattern);
    return picomatch(isWhole ? slashed(pattern) : `${base}/${pattern.replace(/^\.\//, "")}`, { dot: true });
  });
  return (path) => tests.some((test) => test(slashed(path)));
}
