// The rules on the functions of particular stages: where they may stand, and what they may be given.

import { hitObjectData } from "../../../../core/intrinsics/hit-objects.ts";
import { Stage } from "../../../../core/source/stage.ts";
import { payloadAt } from "../../../../core/tree/module.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { Flag, hasFlag, Storage, storageNames } from "../../../../core/types/qualifier.ts";
import { BOOL, TypeKind } from "../../../../core/types/type.ts";
import { accessPath, type Call, type Rule } from "./call.ts";
import { checkOrdering } from "./ordering.ts";

export const stageRules: Readonly<Record<string, Rule>> = {
  barrier: checkBarrierPlace,
  controlBarrier: (call) => {
    checkBarrierPlace(call);
    checkOrdering(call);
  },
  scopedMemoryBarrier: checkOrdering,
  controlBarrierArrive: checkSplitBarrier,
  controlBarrierWait: checkSplitBarrier,
  interpolateAtCentroid: checkInterpolant,
  interpolateAtSample: checkInterpolant,
  interpolateAtOffset: checkInterpolant,
  interpolateAtVertex: (call) => {
    if (!hasFlag(call.args[0].qualifier, Flag.ExplicitInterpolation))
      call.refuse("needs an input that is '__explicitInterpAMD'");
    call.constantAt(1, "its vertex");
  },
  beginInvocationInterlock: beginInterlock,
  endInvocationInterlock: endInterlock,
  EmitStreamVertex: noteStream,
  EndStreamPrimitive: noteStream,
};

function checkBarrierPlace(call: Call): void {
  if (call.context.dialect.stage === Stage.TessControl) checkAlwaysReached(call);
}

function checkSplitBarrier(call: Call): void {
  if (call.args.length > 0) checkOrdering(call);
}

function checkAlwaysReached(call: Call): void {
  const { controlFlowDepth, entryPointHasReturned, options, module } = call.context;
  const name = call.context.function?.signature.name;
  if (controlFlowDepth > 0) call.refuse("cannot stand in a branch, loop or switch", "bad-statement");
  if (name !== options.sourceEntryPoint && name !== module.entryPointName) {
    call.refuse("must stand in the entry point itself", "bad-statement");
  } else if (entryPointHasReturned) {
    call.refuse("cannot follow a 'return'", "bad-statement");
  }
}

function beginInterlock(call: Call): void {
  const { modes } = call.context.module;
  checkAlwaysReached(call);
  if (modes.switches.has("begins_interlock")) call.refuse("can be called only once", "bad-statement");
  else if (modes.switches.has("ends_interlock")) call.refuse("must come before the interlock's end", "bad-statement");
  modes.switches.add("begins_interlock");
  modes.interlock ??= "pixel_interlock_ordered";
}

function endInterlock(call: Call): void {
  const { switches } = call.context.module.modes;
  checkAlwaysReached(call);
  if (switches.has("ends_interlock")) call.refuse("can be called only once", "bad-statement");
  else if (!switches.has("begins_interlock")) call.refuse("must come after the interlock's beginning", "bad-statement");
  switches.add("ends_interlock");
}

function checkInterpolant(call: Call): void {
  const { isEs, version } = call.context.dialect;
  const path = accessPath(call.args[0]);
  const { kind, qualifier } = path[path.length - 1];
  if (kind !== NodeKind.Variable || qualifier.storage !== Storage.In || hasFlag(qualifier, Flag.OwnStorageName)) {
    call.refuse("needs an input of the stage, or a part of one, as its first argument");
  } else if ((isEs || version < 440) && path.some(selectsComponents)) {
    call.refuse("cannot interpolate some components of a vector in this version");
  } else if (isEs && path.some(({ type }) => type.basic === Basic.Struct)) {
    call.refuse("cannot interpolate a member of a struct in GLSL ES");
  }
}

function selectsComponents(node: Expression): boolean {
  return node.kind === NodeKind.Swizzle || (node.kind === NodeKind.Index && node.base.type.kind <= TypeKind.Vector);
}

function noteStream(call: Call): void {
  call.context.module.modes.switches.add("multiple_streams");
}

/** Outside the fragment stage, invocations form quads only as the shader says. */
export function checkDerivative(call: Call): void {
  const { dialect, module } = call.context;
  if (dialect.stage === Stage.Fragment || module.modes.derivativeGroup !== undefined) return;
  if (dialect.isOn("GL_KHR_compute_shader_derivatives"))
    call.refuse("needs a 'derivative_group' layout before it", "missing-layout");
}

export const rayRules: Readonly<Record<string, Rule>> = {
  traceRay: (call) => checkPayload(call, Storage.RayPayload),
  traceRayMotionNV: (call) => checkPayload(call, Storage.RayPayload),
  executeCallable: (call) => checkPayload(call, Storage.CallableData),
  traceNV: locationOf,
  executeCallableNV: locationOf,
};

function locationOf(call: Call, index = call.args.length - 1): number | undefined {
  return call.constantAt(index, "the location of its data");
}

function checkPayload(call: Call, storage: Storage, index?: number): void {
  const location = locationOf(call, index);
  if (location !== undefined && payloadAt(call.context.module, storage, location) === undefined) {
    call.refuse(`needs a '${storageNames[storage]}' with 'layout(location = ${location})'`);
  }
}

export function checkRayQuery(call: Call): void {
  if (call.args[1]?.type === BOOL) call.constantAt(1, "whether the hit is the committed one");
}

export function checkHitObjectData(call: Call): void {
  const [index, storage] = hitObjectData(call.operation, call.args.length) ?? [];
  if (storage !== undefined) checkPayload(call, storage, index);
}
