// Diagnostics as the library gives them: plain data, with lines and columns in place of positions.

import type { Code } from "../core/source/codes.ts";
import type { Diagnostic as Reported, Severity } from "../core/source/diagnostics.ts";
import { type Location, NOWHERE, type Position, type Sources } from "../core/source/sources.ts";

/** File and line follow `#line`. Lines and columns count from 1, and columns in UTF-16 code units. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Where a macro is defined. */
export interface MacroPlace extends Place {
  readonly name: string;
}

/** One that concerns the whole shader has an empty span at its start, and no `sourceLine`. */
export interface Diagnostic extends Place {
  /** A code keeps its meaning, and later releases add more. The wording of a message may change. */
  readonly code: Code;
  readonly severity: Severity;
  readonly message: string;
  /** Just past the text that it concerns. */
  readonly end: { readonly line: number; readonly column: number };
  /** What the author might do about it. */
  readonly hint?: string;
  /** The line on which the span starts. */
  readonly sourceLine?: string;
  /** The `#include` directives that led to the file, the nearest first. */
  readonly includedFrom: readonly Place[];
  /** Present if macros made the text: those macros, the innermost first. */
  readonly expandedFrom?: readonly MacroPlace[];
}

const TOKEN = /\.?\d[\w.]*|#?\w+|"[^"\r\n]*"|([-+&|^<>])\1=?|[-+*/%&|^<>=!]=|[^\r\n]/uy;

export function placeOf({ file, label, line, column }: Location): Place {
  return { file: typeof label === "string" ? label : file.path, line, column };
}

export function publicDiagnostics(all: readonly Reported[], sources: Sources): Diagnostic[] {
  // A minified shader is one long line, which is cut out only once.
  const lines = new Map<Position, string>();
  return all.map(({ code, severity, message, hint, macros, position, start = position, end }) => {
    const words = hint === undefined ? { code, severity, message } : { code, severity, message, hint };
    if (start === NOWHERE) {
      const origin = { line: 1, column: 1 };
      return { ...words, file: sources.files[0].path, ...origin, end: origin, includedFrom: [] };
    }
    const location = sources.locate(start);
    const lineStart = start - location.column;
    const sourceLine = lines.get(lineStart) ?? sources.lineText(location.file, location.physicalLine);
    lines.set(lineStart, sourceLine);
    const includedFrom = includeChain(location, sources);
    const expandedFrom = macros?.map((macro) => ({ name: macro.name, ...placeOf(sources.locate(macro.position)) }));
    const rest = { end: endOf(location, start, end, sources), sourceLine, includedFrom };
    // A spread with fields after it takes many times as long.
    return Object.assign(words, placeOf(location), rest, expandedFrom && { expandedFrom });
  });
}

/** A span that leaves its file, or has no end, is cut to its first token. */
function endOf(first: Location, start: Position, end: Position | undefined, sources: Sources): Diagnostic["end"] {
  const last = end === undefined || end < start ? undefined : sources.locate(end);
  if (last?.file === first.file)
    return { line: first.line + last.physicalLine - first.physicalLine, column: last.column };
  TOKEN.lastIndex = start - first.file.base;
  return { line: first.line, column: first.column + (TOKEN.exec(first.file.text)?.[0].length ?? 0) };
}

function includeChain(location: Location, sources: Sources): Place[] {
  const chain: Place[] = [];
  for (let at = location; at.file.includedAt !== NOWHERE; ) {
    at = sources.locate(at.file.includedAt);
    chain.push(placeOf(at));
  }
  return chain;
}
