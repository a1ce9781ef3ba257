// The calls that start other shaders or a search for hits: ray tracing, ray queries and mesh tasks.

import type { CoreLowering } from "../../../core/intrinsics/intrinsic.ts";
import { integerValue } from "../../../core/semantics/constness.ts";
import { variableNode } from "../../../core/tree/build.ts";
import { payloadAt } from "../../../core/tree/module.ts";
import { type Expression, type IntrinsicNode, NodeKind } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { isRayData, Storage } from "../../../core/types/qualifier.ts";
import { BOOL, VOID } from "../../../core/types/type.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Capability, Op } from "../../../spirv/generated/enums.ts";
import { store } from "../code/copies.ts";
import { emitPlace } from "../code/expressions.ts";
import { forDomain } from "../code/operators.ts";
import { pinned, pointerTo } from "../code/places.ts";
import { terminate } from "../code/statements.ts";
import { requireBuiltIn } from "../declare/decorations.ts";
import { valueType } from "../declare/types.ts";
import { variableId } from "../declare/variables.ts";
import type { Emitter } from "../state/emitter.ts";
import { mark, marksOf } from "../state/marks.ts";
import { emitArguments, noInstruction, type Rules, resultType } from "./rule.ts";

export const stageCallRules: Rules = {
  traceRay: (e, node) => callWithPayload(e, node, Op.TraceRayKHR, Storage.RayPayload),
  traceRayMotionNV: (e, node) => {
    requireBuiltIn(e, "CurrentRayTimeNV");
    return callWithPayload(e, node, Op.TraceRayMotionNV, Storage.RayPayload);
  },
  executeCallable: (e, node) => callWithPayload(e, node, Op.ExecuteCallableKHR, Storage.CallableData),
  EmitMeshTasksEXT: emitMeshTasks,
};

const FORCE_TWO_STATES = 0x400;

/** Where the flags of a ray are known, they may need a capability. */
function requireRayFlags(e: Emitter, flags: Expression): void {
  if (
    !e.module.extensions.has("GL_EXT_opacity_micromap") ||
    !((integerValue(flags) ?? FORCE_TWO_STATES) & FORCE_TWO_STATES)
  )
    return;
  e.require({ capabilities: [Capability.RayTracingOpacityMicromapEXT], extension: "SPV_EXT_opacity_micromap" });
}

/** The last argument is the variable that the instruction takes or, in GLSL, its location. */
function callWithPayload(e: Emitter, node: IntrinsicNode, op: Op, storage: Storage): Id {
  const last = node.args.length - 1;
  const given = node.args[last];
  const isNamed = given.kind === NodeKind.Variable && isRayData(given.qualifier);
  const args = emitArguments(e, node, 0, isNamed ? last : last + 1).slice(0, last);
  const payload = isNamed
    ? given.variable
    : (payloadAt(e.module, storage, integerValue(given) ?? UNSET) ?? noInstruction(e, node));
  if (storage === Storage.RayPayload) requireRayFlags(e, node.args[1]);
  e.code.effect(op, [...args, variableId(e, variableNode(node.position, payload))]);
  return NO_ID;
}

function emitMeshTasks(e: Emitter, node: IntrinsicNode): Id {
  const args = emitArguments(e, node, 0, 3);
  // HLSL names the payload.
  const given = node.args.at(3);
  const payload =
    given?.kind === NodeKind.Variable
      ? given.variable
      : e.module.globals.find(({ qualifier }) => qualifier.storage === Storage.TaskPayload);
  if (payload !== undefined) args.push(variableId(e, variableNode(node.position, payload)));
  terminate(e, Op.EmitMeshTasksEXT, args);
  return NO_ID;
}

export function emitRayQuery(e: Emitter, node: IntrinsicNode, lowering: CoreLowering): Id {
  const [query, second, output] = node.args;
  const op = forDomain(lowering.opcode, Basic.Void) ?? noInstruction(e, node);
  const operands = [pointerTo(e, emitPlace(e, query))];
  const choosesHit = second?.type === BOOL && second.kind === NodeKind.Constant;
  // Like glslang, this declares the bool although the instruction takes an integer.
  operands.push(...emitArguments(e, node, 1, choosesHit ? 2 : node.args.length));
  if (choosesHit) operands[1] = e.constants.int(Number(second.value[0]));
  e.require(lowering);
  if (op === Op.RayQueryInitializeKHR) requireRayFlags(e, node.args[2]);
  if (node.type !== VOID) return mark(e, e.code.value(op, resultType(e, node), operands), marksOf(node));
  if (choosesHit) {
    const place = pinned(e, emitPlace(e, output));
    store(e, place, e.code.value(op, valueType(e, output.type), operands));
  } else {
    e.code.effect(op, operands);
  }
  return NO_ID;
}
