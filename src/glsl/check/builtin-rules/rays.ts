// The rules on the arguments of ray tracing and ray queries.

import { payloadAt } from "../../../tree/module.ts";
import { Storage, storageNames } from "../../../types/qualifier.ts";
import { BOOL } from "../../../types/type.ts";
import type { Call, Rule } from "./call.ts";

export const rayRules: Readonly<Record<string, Rule>> = {
  traceRay: (call) => checkPayload(call, Storage.RayPayload),
  traceRayMotionNV: (call) => checkPayload(call, Storage.RayPayload),
  executeCallable: (call) => checkPayload(call, Storage.CallableData),
  traceNV: locationOf,
  executeCallableNV: locationOf,
};

function locationOf(call: Call): number | undefined {
  return call.constantAt(call.args.length - 1, "the location of its data");
}

function checkPayload(call: Call, storage: Storage): void {
  const location = locationOf(call);
  if (location !== undefined && payloadAt(call.context.module, storage, location) === undefined) {
    call.refuse(`needs a '${storageNames[storage]}' with 'layout(location = ${location})'`);
  }
}

export function checkRayQuery(call: Call): void {
  if (call.args[1]?.type === BOOL) call.constantAt(1, "whether the hit is the committed one");
}
