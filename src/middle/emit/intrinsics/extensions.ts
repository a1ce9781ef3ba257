// The rules of the built-in functions that WGSL has no counterpart of.

import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import type { Emitter } from "../state/emitter.ts";
import { cooperativeRules } from "./cooperative.ts";
import { emitHitObjectOperation } from "./hit-objects.ts";
import { interpolationRules } from "./interpolation.ts";
import { abortRules, debugPrintfRules } from "./messages.ts";
import { noInstruction } from "./rule.ts";
import { emitRayQuery, stageCallRules } from "./stage-calls.ts";
import { footprintRules, imageProcessingRules } from "./vendor-lookups.ts";

export function emitExtension(e: Emitter, node: IntrinsicNode): Id {
  const { lowering, name } = node.intrinsic;
  if (lowering.form === "core") return emitRayQuery(e, node, lowering);
  if (lowering.form === "hit-object") return emitHitObjectOperation(e, node, lowering.opcode);
  const rule =
    interpolationRules[name] ??
    debugPrintfRules[name] ??
    stageCallRules[name] ??
    abortRules[name] ??
    footprintRules[name] ??
    imageProcessingRules[name] ??
    cooperativeRules[name];
  return (rule ?? noInstruction)(e, node);
}
