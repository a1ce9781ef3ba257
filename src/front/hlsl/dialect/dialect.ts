// What one file's text means, resolved once from the options. A module keeps its dialect whoever imports it.

import { NO_QUIRKS, type Quirks } from "../../../core/tree/quirks.ts";
import type { LanguageSettings, LayoutSettings } from "./options.ts";

export interface Dialect {
  /** Slang's grammar and library, on top of HLSL's. */
  readonly isSlang: boolean;
  /** A name may be used before its declaration. */
  readonly looksAhead: boolean;
  /** `&&`, `||` and `?:` skip the operand that does not count. */
  readonly shortCircuits: boolean;
  /** When the variable of a `for` outlives its loop. "unhiding" is where its name would otherwise mean nothing. */
  readonly leaksLoopVariables: "always" | "unhiding" | "never";
  readonly hasNarrowHalf: boolean;
  /** The same for `min16float` and its kin. */
  readonly hasNarrowMinimumTypes: boolean;
  /** A literal without a suffix takes the width of the other operand, so that `h * 0.5` is a `half`. */
  readonly adaptsFloatLiterals: boolean;
  readonly adaptsIntegerLiterals: boolean;
  /** A decimal literal too large for an `int` is an `int64_t`, and not a `uint`. */
  readonly widensLargeLiterals: boolean;
  /** Members have defaults, and structs have constructors. */
  readonly hasConstructors: boolean;
  /** Only a `[mutating]` method may change its object. */
  readonly marksMutation: boolean;
  /** `sqrt`, `floor` and their kin compute doubles as doubles. */
  readonly hasDoubleIntrinsics: boolean;
  /** An `RW` texture has no format unless it says so, or is of the integers that atomics need. */
  readonly leavesFormatsOpen: boolean;
  readonly quirks: Quirks;
}

export function dialectOf(options: LanguageSettings & LayoutSettings, isSlang: boolean): Dialect {
  const { version, has16BitTypes = false, hasSlangLayout = false, quirks = NO_QUIRKS } = options;
  const isModern = isSlang || version === 2021;
  return {
    isSlang,
    looksAhead: isSlang,
    shortCircuits: isModern || (version === undefined && !quirks.evaluatesBothOperands),
    leaksLoopVariables: isModern ? "never" : version === undefined ? "unhiding" : "always",
    hasNarrowHalf: has16BitTypes || isSlang || hasSlangLayout,
    hasNarrowMinimumTypes: has16BitTypes,
    adaptsFloatLiterals: !isSlang && !quirks.fixesLiteralTypes,
    adaptsIntegerLiterals: !quirks.fixesLiteralTypes,
    widensLargeLiterals: isSlang,
    hasConstructors: isSlang,
    marksMutation: isSlang,
    hasDoubleIntrinsics: isSlang,
    leavesFormatsOpen: isSlang,
    quirks,
  };
}
