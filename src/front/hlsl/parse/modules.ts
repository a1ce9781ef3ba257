// Reading a file and the modules that it imports. Each is read once, and has macros and a dialect of its own.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Sources } from "../../../core/source/sources.ts";
import type { IncludedFile } from "../../preprocess/host.ts";
import { Token } from "../../preprocess/tokens.ts";
import { type Dialect, dialectOf } from "../dialect/dialect.ts";
import type { HlslOptions } from "../dialect/options.ts";
import { type ExpressionSyntax, type Named, NONE, type UnitSyntax } from "../syntax/nodes.ts";
import { parseUnit } from "./declarations.ts";
import { codeOfMarkdown } from "./literate.ts";
import { Parser, type Vocabulary } from "./parser.ts";
import { openSource } from "./source.ts";
import { readTokens } from "./tokens.ts";
import { parseArgument } from "./types.ts";

const BUILT_IN_GENERICS =
  "Load Store RawBufferLoad RawBufferStore bit_cast reinterpret Optional Conditional createDynamicObject".split(" ");

export class ModuleReader implements Vocabulary {
  readonly typeNames = new Set(["This"]);
  readonly genericNames = new Set(BUILT_IN_GENERICS);
  readonly skippedNames = new Set<string>();

  private readonly units = new Map<string, UnitSyntax>();
  /** The files being read, each imported by the one before. */
  private readonly chain: string[] = [];

  constructor(
    private readonly options: HlslOptions,
    readonly sources: Sources,
    private readonly diagnostics: Diagnostics,
  ) {}

  read({ path, text, id = path }: IncludedFile, dialect: Dialect, options = this.options): UnitSyntax {
    this.chain.push(path);
    const parser = this.#open({ path, text, id }, dialect, options);
    const { unit } = parser;
    unit.declarations = parseUnit(parser);
    this.chain.pop();
    return unit;
  }

  /** A module that nothing need import. */
  link(file: IncludedFile): UnitSyntax {
    return (
      this.units.get(file.id ?? file.path) ?? this.read(file, dialectOf(this.options, !/\.hlsli?$/i.test(file.path)))
    );
  }

  /** A type or a constant that an option gives. `path` names it in messages. */
  readArgument(path: string, text: string): ExpressionSyntax {
    const parser = this.#open({ path, text }, dialectOf(this.options, true), this.options);
    const argument = parseArgument(parser);
    if (!parser.at(Token.End)) parser.fail("nothing more");
    return argument;
  }

  #open({ path, text, id = path }: IncludedFile, dialect: Dialect, options: HlslOptions): Parser {
    const { sources, diagnostics } = this;
    const source = openSource(path, text, options, dialect, sources, diagnostics);
    const tokens = readTokens(source, text.length, dialect.isSlang, this.typeNames);
    const { hasVersion: hasGlslNames, edition } = source.host;
    const unit: UnitSyntax = { path, dialect, declarations: NONE, hasAccessControl: false, hasGlslNames, edition };
    this.units.set(id, unit);
    return new Parser(tokens, unit, this, diagnostics, options.onError === "recover");
  }

  load(named: Named, isPath: boolean, isPart: boolean): UnitSyntax {
    const { chain, diagnostics } = this;
    const file = this.#find(named, isPath);
    const { path } = file;
    // The parts of one module may include each other.
    if (chain.includes(path) && !isPart) {
      diagnostics.fatal(
        named.position,
        "import",
        `modules import each other: ${[...chain.slice(chain.indexOf(path)), path].join(" -> ")}`,
      );
    }
    if (chain.length > Limit.IncludeDepth)
      diagnostics.fatal(named.position, "limit", `imports are nested more than ${Limit.IncludeDepth} deep`);
    return this.link(file);
  }

  /** `a_b.c` is `a_b/c.slang` or `a-b/c.slang`, or else either in Markdown. */
  #find({ name, position }: Named, isPath: boolean): IncludedFile {
    const path = isPath ? name : name.replaceAll(".", "/");
    const suffix = /\.(slang|hlsli?)$/i.test(path) ? "" : ".slang";
    const plain = [...new Set([path + suffix, path.replaceAll("_", "-") + suffix])];
    const candidates = [...plain, ...plain.map((each) => `${each}.md`)];
    const importer = this.sources.fileAt(position);
    for (const candidate of candidates) {
      const found = this.options.includer?.(candidate, importer, false);
      if (found !== undefined)
        return plain.includes(candidate) ? found : { ...found, text: codeOfMarkdown(found.text) };
    }
    const hint = `looked for ${candidates.map((each) => `'${each}'`).join(", ")} beside '${importer.path}' and in the include folders`;
    return this.diagnostics.fatal(position, "import", `cannot find the module '${name}'`, { hint });
  }
}
