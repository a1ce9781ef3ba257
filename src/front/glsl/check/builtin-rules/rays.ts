// The rules on the arguments of ray tracing and ray queries.

import { hitObjectData } from "../../../../core/intrinsics/hit-objects.ts";
import { payloadAt } from "../../../../core/tree/module.ts";
import { Storage, storageNames } from "../../../../core/types/qualifier.ts";
import { BOOL } from "../../../../core/types/type.ts";
import type { Call, Rule } from "./call.ts";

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
