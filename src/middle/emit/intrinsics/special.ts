// Finds the rule of a built-in function that is more than one instruction.

import { abortRules } from "./abort.ts";
import { arithmeticRules } from "./arithmetic.ts";
import { barrierRules } from "./barriers.ts";
import { cooperativeRules } from "./cooperative.ts";
import { debugPrintfRules } from "./debug-printf.ts";
import { dotProductRules } from "./dot-products.ts";
import { footprintRules } from "./footprints.ts";
import { imageProcessingRules } from "./image-processing.ts";
import { imageRules } from "./images.ts";
import { interpolationRules } from "./interpolation.ts";
import { queryRules } from "./queries.ts";
import type { Rule } from "./rule.ts";
import { scopeRules } from "./scopes.ts";
import { stageCallRules } from "./stage-calls.ts";
import { subgroupRules } from "./subgroups.ts";
import { twoResultRules } from "./two-results.ts";

/** Each family has a line here, the commonest first. */
export function specialRule(name: string): Rule | undefined {
  return (
    arithmeticRules[name] ??
    queryRules[name] ??
    imageRules[name] ??
    barrierRules[name] ??
    twoResultRules[name] ??
    interpolationRules[name] ??
    subgroupRules[name] ??
    scopeRules[name] ??
    debugPrintfRules[name] ??
    stageCallRules[name] ??
    abortRules[name] ??
    dotProductRules[name] ??
    footprintRules[name] ??
    imageProcessingRules[name] ??
    cooperativeRules[name]
  );
}
