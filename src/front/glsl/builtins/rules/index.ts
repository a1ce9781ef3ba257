// Finds the rule on the arguments of a built-in function. Most functions have none.

import type { Intrinsic } from "../../../../core/intrinsics/intrinsic.ts";
import type { Position } from "../../../../core/source/sources.ts";
import type { Expression, IntrinsicNode } from "../../../../core/tree/nodes.ts";
import type { BuiltInSignature } from "../functions/family.ts";
import { checkAtomic } from "./atomics.ts";
import { Call, type CallSite, type Rule } from "./call.ts";
import { cooperativeRules } from "./cooperative.ts";
import { checkDerivative, checkHitObjectData, checkRayQuery, rayRules, stageRules } from "./stages.ts";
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

const NOTHING_WRITTEN: readonly Expression[] = [];

/** Reports what is wrong with the arguments, and gives `Call.written`. */
export function checkArguments(
  context: CallSite,
  position: Position,
  signature: BuiltInSignature,
  node: IntrinsicNode,
): readonly Expression[] {
  const rule = ruleFor(node.intrinsic);
  if (rule === null) return NOTHING_WRITTEN;
  const call = new Call(context, position, signature, node);
  rule(call);
  return call.written;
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
