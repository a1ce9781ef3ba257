// The stack of files being read: `#include`, `#pragma once` and `#line`.

import { Limit } from "../../core/source/limits.ts";
import { NOWHERE, type Position, type SourceFile } from "../../core/source/sources.ts";
import type { Evaluator } from "./condition.ts";
import { type Context, expectLineEnd, reportExpected } from "./context.ts";
import type { Expander } from "./expander.ts";
import type { IncludedFile } from "./host.ts";
import { endsLine } from "./lexeme.ts";
import { type HeaderName, Scanner } from "./scanner.ts";
import { Token } from "./tokens.ts";

export class Files {
  /** The scanners that wait for the current file to end. */
  private readonly waiting: Scanner[] = [];
  private readonly readOnce = new Set<string>();
  /** By path, where a file has another. */
  private readonly ids = new Map<string, string>();
  private charactersIncluded = 0;

  constructor(
    private readonly context: Context,
    private readonly expander: Expander,
    private readonly evaluator: Evaluator,
  ) {}

  enter(file: SourceFile): void {
    const { context } = this;
    this.waiting.push(context.scanner);
    context.scanner = new Scanner(file, context);
    if (file.includedAt !== NOWHERE) context.options.listener?.enterFile(file, context.host.numbersNextLine);
  }

  /** Goes back to the file that waits for this one. False if there is none. */
  leave(): boolean {
    const { context } = this;
    const outer = this.waiting.pop();
    if (outer === undefined) return false;
    if (context.scanner.file.includedAt !== NOWHERE)
      context.options.listener?.leaveFile(context.scanner.file, outer.position, context.host.numbersNextLine);
    context.scanner = outer;
    return true;
  }

  /** Makes this the end of all the files. */
  stop(): void {
    this.waiting.length = 0;
    this.context.scanner.stop();
  }

  neverIncludeAgain(): void {
    const { path } = this.context.scanner.file;
    this.readOnce.add(this.ids.get(path) ?? path);
  }

  /** Reads an `#include` line, and gives the file to enter once the line has been left. */
  include(directive: Position): SourceFile | undefined {
    const { scanner, token, host, sources, diagnostics } = this.context;
    host.require(directive, "include");
    const header = scanner.scanHeaderName(host.takesLooseIncludes === true);
    if (header === undefined) {
      scanner.scan();
      reportExpected(this.context, "include", "the name of a file, in quotes or angle brackets");
      return undefined;
    }
    const span = { start: token.position, end: token.end };
    scanner.scan();
    expectLineEnd(this.context, "include");
    const found = this.#find(header);
    if (typeof found === "string") {
      diagnostics[host.stopsAtMissingFile ? "fatal" : "error"](
        directive,
        "include",
        `cannot include '${header.name}': ${found}`,
        span,
      );
      return undefined;
    }
    if (differsInCase(header.name, found.path)) {
      diagnostics.warn(directive, "include", `'${header.name}' differs in case from the file '${found.path}'`, span);
    }
    const { path, id = path } = found;
    if (this.readOnce.has(id)) return undefined;
    if (id !== path) this.ids.set(path, id);
    this.#checkLimits(directive, found.text);
    return sources.add(found.path, found.text, directive);
  }

  line(directive: Position): void {
    const { scanner, token, host, options } = this.context;
    this.expander.wasCutShort = false;
    this.expander.next();
    const number = this.evaluator.evaluate();
    if (number === undefined) return;
    const given = endsLine(token.kind) ? undefined : this.#readLabel();
    const { marks } = scanner.file;
    // The mark lies on the line of the directive, so it has the number before that of the next line.
    const line = host.numbersNextLine ? number - 1 : number;
    marks.push({ position: token.position, line, label: given ?? marks.at(-1)?.label });
    expectLineEnd(this.context, "line");
    const label = typeof given === "string" ? ` "${given}"` : ` ${given}`;
    options.listener?.line(directive, given === undefined ? `${number}` : number + label);
  }

  /** The file, or the reason why there is none. */
  #find({ name, isSystem }: HeaderName): IncludedFile | string {
    const { options, scanner } = this.context;
    if (options.includer === undefined) return "no way to find files was given";
    try {
      return options.includer(name, scanner.file, isSystem) ?? "there is no such file";
    } catch (thrown) {
      return thrown instanceof Error ? thrown.message : String(thrown);
    }
  }

  #readLabel(): string | number | undefined {
    const { token, host } = this.context;
    if (token.kind !== Token.String) return this.evaluator.evaluate();
    const { text, position } = token;
    host.require(position, "file-name");
    this.expander.next();
    return text;
  }

  #checkLimits(directive: Position, text: string): void {
    const { diagnostics } = this.context;
    if (this.waiting.length >= Limit.IncludeDepth) {
      const hint = "a file that includes itself needs a guard made with '#ifndef'";
      diagnostics.fatal(directive, "limit", `files are included more than ${Limit.IncludeDepth} deep`, { hint });
    }
    // Files that each include the next one twice make exponentially much text.
    this.charactersIncluded += text.length;
    if (this.context.sources.files.length > Limit.Includes || this.charactersIncluded > Limit.IncludedCharacters) {
      diagnostics.fatal(directive, "limit", "the included files come to too much text");
    }
  }
}

function differsInCase(written: string, path: string): boolean {
  const name = written.replaceAll("\\", "/").replace(/^.*\.\//, "");
  const end = path.replaceAll("\\", "/").slice(-name.length);
  return end !== name && end.toLowerCase() === name.toLowerCase();
}
