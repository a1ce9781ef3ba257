// The intrinsics of mesh and amplification shaders.

import { Stages } from "../../../core/source/stage.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Storage, withStorage } from "../../../core/types/qualifier.ts";
import { UINT, VOID } from "../../../core/types/type.ts";
import { assign } from "../check/assignments.ts";
import { requireType } from "../check/conversions.ts";
import { whenReached } from "../check/reach.ts";
import { Steps } from "../lower/build.ts";
import { passedVariable } from "./rays.ts";
import type { Call, Rows } from "./rows.ts";
import { apply } from "./rows.ts";

export function meshFunctions(): Rows {
  return {
    SetMeshOutputCounts: { signature: "S U void(T, T)", stages: Stages.Mesh, lower: "SetMeshOutputsEXT" },
    DispatchMesh: { count: 4, stages: Stages.Task, lower: dispatchMesh },
  };
}

/** A `groupshared` payload becomes the variable that the mesh shaders read, and any other is copied there. */
function dispatchMesh(call: Call): Expression {
  const { context, position, args } = call;
  const steps = new Steps(position);
  const counts = args.slice(0, 3).map((each) => requireType(context, each, UINT));
  let payload = args[3];
  if (payload.kind === NodeKind.Variable && payload.qualifier.storage === Storage.Shared) {
    const shared = payload.variable;
    whenReached(context, () => {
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
