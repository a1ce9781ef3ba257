// One checked shader, as the queries of an editor need it.

import type { Code } from "../../core/source/codes.ts";
import type { Diagnostic, Severity } from "../../core/source/diagnostics.ts";
import { NOWHERE, type Position } from "../../core/source/sources.ts";
import type { ProgramLayout } from "../../middle/layout/model.ts";
import type { Span } from "./entity.ts";
import { inactiveSpans, Names, type ShaderFiles } from "./names.ts";
import type { Findings } from "./recording.ts";

export interface Problem extends Span {
  readonly severity: Severity;
  readonly code: Code;
  readonly message: string;
  readonly related: readonly (Span & { readonly message: string })[];
  /** It is in another file, and is shown where this one leads there. */
  readonly isRelayed?: boolean;
}

/** Where a diagnostic has no end, it marks this much. */
const FIRST_TOKEN = /#\s*include.*|#?[\w.]+|"[^"\r\n]*"|[^\r\n]/y;

export class Analysis {
  private index: Names | undefined;

  /** `layOut` says where the parameters are, if that can be told. */
  constructor(
    readonly recording: Findings,
    readonly sources: ShaderFiles,
    readonly diagnostics: readonly Diagnostic[],
    readonly layOut: () => ProgramLayout | undefined,
  ) {}

  /** Made by the first query, so that typing pays for diagnostics alone. */
  get names(): Names {
    this.index ??= new Names(this.recording, this.sources);
    return this.index;
  }

  reads(path: string): boolean {
    return this.sources.files.some((file) => file.path === path);
  }

  inactiveIn(path: string): Span[] {
    return inactiveSpans(this.recording, this.sources, path);
  }

  /** An error in a file that this one includes or imports is shown where it does so. */
  problemsIn(path: string): Problem[] {
    const main = this.sources.files[0];
    return this.diagnostics.flatMap(
      ({ severity, code, message, hint, macros = [], position, start = position, end }) => {
        const text = hint === undefined ? message : `${message}\nhint: ${hint}`;
        const span = this.#spanOf(start === NOWHERE ? main.base : start, end);
        const related = macros.map(({ name, position }) => ({ ...this.#spanOf(position), message: `in '${name}'` }));
        if (span.path === path) return { ...span, severity, code, message: text, related };
        const link = severity === "error" ? this.#linkTo(start, path) : undefined;
        if (link === undefined) return [];
        const name = span.path.replace(/.*[\\/]/, "");
        return {
          ...link,
          severity,
          code,
          message: `in ${name}: ${text}`,
          related: [{ ...span, message }, ...related],
          isRelayed: true,
        };
      },
    );
  }

  /** The place in a file that leads to the position. */
  #linkTo(position: Position, path: string): Span | undefined {
    if (position === NOWHERE) return undefined;
    let file = this.sources.fileAt(position);
    for (; file.includedAt !== NOWHERE; file = this.sources.fileAt(file.includedAt)) {
      if (this.sources.fileAt(file.includedAt).path === path) return this.#spanOf(file.includedAt);
    }
    const [main] = this.sources.files;
    if (main.path !== path) return undefined;
    const stem = file.path.replace(/.*[\\/]|\..*/g, "").replaceAll("-", "_");
    const imports = [...main.text.matchAll(/\bimport\b[^;\n]*/g)];
    const match = imports.find(([line]) => line.includes(stem)) ?? imports[0];
    return match ? { path, start: match.index, end: match.index + match[0].length } : this.#spanOf(main.base);
  }

  #spanOf(first: Position, last: Position = NOWHERE): Span {
    const { path, text, base } = this.sources.fileAt(first);
    const start = first - base;
    if (last > first && last <= base + text.length) return { path, start, end: last - base };
    FIRST_TOKEN.lastIndex = start;
    return { path, start, end: start + (FIRST_TOKEN.exec(text)?.[0].length ?? 0) };
  }
}
