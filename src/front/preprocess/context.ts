// The state that the parts of the preprocessor share, and their common ways of reporting.

import type { Code } from "../../core/source/codes.ts";
import type { Position, Sources } from "../../core/source/sources.ts";
import type { PreprocessOptions } from "./host.ts";
import { describe, endsLine } from "./lexeme.ts";
import type { ScanContext, Scanner } from "./scanner.ts";

export interface Context extends ScanContext {
  readonly options: PreprocessOptions;
  readonly sources: Sources;
  /** Of the file being read. */
  scanner: Scanner;
}

/** An error that the relaxed rules turn into a warning. */
export function objectTo({ host, diagnostics }: Context, position: Position, code: Code, message: string): void {
  if (host.isRelaxed) diagnostics.warn(position, code, message);
  else diagnostics.error(position, code, message);
}

export function reportExpected({ token, diagnostics }: Context, code: Code, wanted: string): void {
  diagnostics.error(token.position, code, `expected ${wanted}, but found ${describe(token)}`);
}

/** The current token should be the end of the line. */
export function expectLineEnd(context: Context, directive: string): void {
  const { token } = context;
  if (endsLine(token.kind)) return;
  objectTo(context, token.position, "bad-directive", `unexpected ${describe(token)} at the end of '#${directive}'`);
}
