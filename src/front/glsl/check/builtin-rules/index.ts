// Finds the rule on the arguments of a built-in function. Most functions have none.

import type { Intrinsic } from "../../../../core/intrinsics/intrinsic.ts";
import type { Position } from "../../../../core/source/sources.ts";
import type { IntrinsicNode } from "../../../../core/tree/nodes.ts";
import type { BuiltInSignature } from "../../builtins/index.ts";
import type { Context } from "../context.ts";
import { checkAtomic } from "./atomics.ts";
import { Call, type Rule } from "./call.ts";
import { cooperativeRules } from "./cooperative.ts";
import { checkHitObjectData, checkRayQuery, rayRules } from "./rays.ts";
import { checkDerivative, stageRules } from "./stages.ts";
import { checkSubgroupOperation } from "./subgroups.ts";
import { checkLookup, queryRules } from "./textures.ts";

const BY_FORM: Readonly<Partial<Record<Intrinsic["lowering"]["form"], Rule>>> = {
  texture: checkLookup,
  atomic: checkAtomic,
  "hit-object": checkHitObjectData,
};

const BY_NAME: Readonly<Partial<Record<string, Rule>>> = {
  ...queryRules,
  ...stageRules,
  ...rayRules,
  ...cooperativeRules,
};

export function checkArguments(
  context: Context,
  position: Position,
  signature: BuiltInSignature,
  node: IntrinsicNode,
): void {
  ruleFor(node.intrinsic)?.(new Call(context, position, signature, node));
}

/** Null where there is none. */
const found = new Map<Intrinsic, Rule | null>();

function ruleFor(intrinsic: Intrinsic): Rule | null {
  let rule = found.get(intrinsic);
  if (rule === undefined) {
    const { name, lowering } = intrinsic;
    rule = familyRule(name) ?? BY_NAME[name] ?? BY_FORM[lowering.form] ?? null;
    found.set(intrinsic, rule);
  }
  return rule;
}

function familyRule(name: string): Rule | undefined {
  if (name.startsWith("subgroup")) return checkSubgroupOperation;
  if (name.startsWith("dFd") || name.startsWith("fwidth")) return checkDerivative;
  return name.startsWith("rayQuery") ? checkRayQuery : undefined;
}
