// The option `warnings`: which are dropped, and which count as errors.

import { CODES } from "../core/source/codes.ts";
import type { WarningLevel, WarningLevels } from "../core/source/diagnostics.ts";
import { didYouMean } from "../core/source/suggest.ts";
import { isOneOf } from "./names.ts";
import { classOf, mustBe, OptionError } from "./validate.ts";

const LEVELS: readonly WarningLevel[] = ["off", "warning", "error"];

/** Throws a `TypeError` that names what is wrong. */
export function checkedLevels(levels: WarningLevels | undefined): WarningLevels {
  if (levels === undefined) return {};
  if (classOf(levels) !== "Object") throw mustBe("the option 'warnings'", "a plain object", levels);
  for (const [name, level] of Object.entries(levels)) {
    if (name !== "all" && !isOneOf(CODES, name)) {
      const hint = didYouMean(name, CODES);
      throw new OptionError(`there is no warning '${name}'${hint === undefined ? "" : `; ${hint}`}`);
    }
    if (level !== undefined && !isOneOf(LEVELS, level))
      throw mustBe(`in the option 'warnings', '${name}'`, "'off', 'warning' or 'error'", level);
  }
  return levels;
}
