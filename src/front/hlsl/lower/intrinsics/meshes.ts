// The intrinsics of mesh and amplification shaders.

import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Storage, withStorage } from "../../../../core/types/qualifier.ts";
import { UINT, VOID } from "../../../../core/types/type.ts";
import { assign } from "../values/assignments.ts";
import { Steps } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import { apply, type Call } from "./calls.ts";
import { passedVariable } from "./rays.ts";

/** A `groupshared` payload becomes the variable that the mesh shaders read, and any other is copied there. */
export function dispatchMesh(call: Call): Expression {
  const { context, position, args } = call;
  const steps = new Steps(position);
  const counts = args.slice(0, 3).map((each) => toType(context, each, UINT));
  let payload = args[3];
  if (payload.kind === NodeKind.Variable && payload.qualifier.storage === Storage.Shared) {
    const shared = payload.variable;
    context.whenReached(() => {
      shared.qualifier = withStorage(shared.qualifier, Storage.TaskPayload);
    });
  } else {
    payload = passedVariable(context, "@payload", Storage.TaskPayload, payload);
    steps.add(assign(context, position, Operator.Assign, payload, args[3]));
  }
  // Unlike SPIR-V's instruction, it waits for the whole group.
  steps.add(apply(call, "GroupMemoryBarrierWithGroupSync", [], VOID));
  steps.add(apply(call, "EmitMeshTasksEXT", [...counts, payload], VOID));
  return steps.finish();
}
