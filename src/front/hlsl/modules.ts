// Reading a file and the modules that it imports. Each is read once, and has macros of its own.

import type { Diagnostics } from "../../core/source/diagnostics.ts";
import { Limit } from "../../core/source/limits.ts";
import type { Sources } from "../../core/source/sources.ts";
import type { IncludedFile } from "../preprocess/host.ts";
import { codeOfMarkdown } from "./literate.ts";
import type { HlslOptions } from "./options.ts";
import { parseUnit } from "./parse/declarations.ts";
import type { Vocabulary } from "./parse/parser.ts";
import { Parser } from "./parse/parser.ts";
import { openHlsl } from "./source.ts";
import type { NameSyntax, UnitSyntax } from "./syntax.ts";

export function parseWithImports(
  path: string,
  text: string,
  options: HlslOptions,
  sources: Sources,
  diagnostics: Diagnostics,
): UnitSyntax {
  const units = new Map<string, UnitSyntax>();
  const doubtful = new Set<string>();
  const passed = options.reflection === "only" ? new Set<string>() : undefined;
  /** The files being read, each imported by the one before. */
  const chain: string[] = [];
  const parse = (file: IncludedFile, isSlang: boolean): UnitSyntax => {
    chain.push(file.path);
    const source = openHlsl(file.path, file.text, { ...options, isSlang }, sources, diagnostics);
    const unit = {
      path: file.path,
      isSlang,
      doubtful,
      passed,
      declarations: parseUnit(new Parser(source, isSlang, vocabulary, diagnostics, options.onError === "recover")),
    };
    chain.pop();
    units.set(file.path, unit);
    return unit;
  };
  const load = (named: NameSyntax, isPath: boolean): UnitSyntax => {
    const file = findModule(named, isPath, options, sources, diagnostics);
    if (chain.includes(file.path)) {
      const cycle = [...chain.slice(chain.indexOf(file.path)), file.path];
      diagnostics.fatal(named.position, "import", `modules import each other: ${cycle.join(" -> ")}`);
    }
    if (chain.length > Limit.IncludeDepth) {
      diagnostics.fatal(named.position, "limit", `imports are nested more than ${Limit.IncludeDepth} deep`);
    }
    return units.get(file.path) ?? parse(file, !/\.hlsli?$/i.test(file.path));
  };
  const vocabulary: Vocabulary = {
    typeNames: new Set(),
    templateNames: new Set(BUILT_IN_TEMPLATES),
    doubtful,
    passed,
    sources,
    load,
  };
  return parse({ path, text }, options.isSlang ?? false);
}

const BUILT_IN_TEMPLATES = ["Load", "Store", "RawBufferLoad", "RawBufferStore", "bit_cast"];

/** `a_b.c` is `a_b/c.slang` or `a-b/c.slang`, or else either in Markdown. */
function findModule(
  { name, position }: NameSyntax,
  isPath: boolean,
  { includer }: HlslOptions,
  sources: Sources,
  diagnostics: Diagnostics,
): IncludedFile {
  const path = isPath ? name : name.replaceAll(".", "/");
  const suffix = /\.(slang|hlsli?)$/i.test(path) ? "" : ".slang";
  const plain = [...new Set([path + suffix, path.replaceAll("_", "-") + suffix])];
  const candidates = [...plain, ...plain.map((each) => `${each}.md`)];
  const { file: importer } = sources.locate(position);
  for (const candidate of candidates) {
    const found = includer?.(candidate, importer, false);
    if (found !== undefined) return plain.includes(candidate) ? found : { ...found, text: codeOfMarkdown(found.text) };
  }
  const hint = `looked for ${candidates.map((each) => `'${each}'`).join(", ")} beside '${importer.path}' and in the include folders`;
  return diagnostics.fatal(position, "import", `cannot find the module '${name}'`, { hint });
}
