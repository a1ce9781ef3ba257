// A module that has been checked: what the analyses, lowering and the editor start from.

import type { Extension } from "./enumerants.ts";
import type { Call, Declaration, Expression, FunctionDeclaration, TranslationUnit } from "./syntax.ts";
import type { OverrideCount } from "./types.ts";

export type Severity = "error" | "warning" | "info" | "off";

export interface Program {
  readonly unit: TranslationUnit;
  /** Each after all that it uses. */
  readonly ordered: readonly Declaration[];
  /** In the order of the source. */
  readonly entryPoints: FunctionDeclaration[];
  readonly extensions: Set<Extension>;
  /** What gives each count that is not a constant. */
  readonly overrideCounts: Map<OverrideCount, Expression>;
  /** The calls of built-ins that need uniform control flow, with what the diagnostic filters make of its lack. */
  readonly collectiveCalls: Map<Call, Severity>;
  /** The calls of user's functions that pass a pointer. */
  readonly pointerCalls: Call[];
}
