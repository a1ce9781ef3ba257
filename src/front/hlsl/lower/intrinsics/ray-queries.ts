// `RayQuery` and its methods.

import { finishUnary } from "../../../../core/semantics/operators.ts";
import { constantNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { BOOL, FLOAT, matrixType, type Type, TypeKind, UINT, VOID } from "../../../../core/types/type.ts";
import { SpirvVersion } from "../../../../spirv/version.ts";
import { countOf } from "../../program/terms.ts";
import { callIntrinsic, Steps, uint } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import { applyBinary } from "../values/operators.ts";
import { requireSpirv } from "../values/state.ts";
import { type MethodCall, transposed } from "./calls.ts";
import { rayFlags, rayParts } from "./rays.ts";

/** The shared intrinsic without its `rayQuery`. */
const OF_RAY: Readonly<Record<string, string>> = {
  Proceed: "Proceed",
  Abort: "Terminate",
  CommitNonOpaqueTriangleHit: "ConfirmIntersection",
  CommitProceduralPrimitiveHit: "GenerateIntersection",
  RayFlags: "GetRayFlags",
  RayTMin: "GetRayTMin",
  WorldRayOrigin: "GetWorldRayOrigin",
  WorldRayDirection: "GetWorldRayDirection",
};

/** By what follows `Candidate` or `Committed`, where that is not what follows `GetIntersection`. */
const OF_HIT: Readonly<Record<string, string>> = {
  Status: "Type",
  RayT: "T",
  TriangleRayT: "T",
  InstanceIndex: "InstanceId",
  InstanceID: "InstanceCustomIndex",
  InstanceContributionToHitGroupIndex: "InstanceShaderBindingTableRecordOffset",
  TriangleBarycentrics: "Barycentrics",
  TriangleFrontFace: "FrontFace",
  ObjectToWorld4x3: "ObjectToWorld",
  WorldToObject4x3: "WorldToObject",
};

export function callQueryMethod(call: MethodCall): Expression {
  const { context, position, name, object, args, result } = call;
  const ask = (intrinsic: string, type: Type, ...rest: Expression[]): Expression =>
    callIntrinsic(position, type, `rayQuery${intrinsic}EXT`, [object, ...rest]);
  if (name === "TraceRayInline") return startQuery(call);
  if (name === "CandidateProceduralPrimitiveNonOpaque")
    return finishUnary(position, Operator.LogicalNot, ask("GetIntersectionCandidateAABBOpaque", BOOL));
  if (name.endsWith("3x4"))
    return transposed(
      position,
      callQueryMethod({ ...call, name: name.replace("3x4", "4x3"), result: matrixType(Basic.Float, 4, 3) }),
    );
  const [, hit, subject] = /^(Candidate|Committed)(.*)$/.exec(name) ?? [];
  if (hit === undefined) return ask(OF_RAY[name], result, ...args.map((each) => toType(context, each, FLOAT)));
  const isCommitted = constantNode(position, BOOL, [Number(hit === "Committed")]);
  if (result.kind !== TypeKind.Array) return ask(`GetIntersection${OF_HIT[subject] ?? subject}`, result, isCommitted);
  const steps = new Steps(position);
  const corners = steps.temporary("@corners", result);
  steps.add(ask(subject, VOID, isCommitted, corners));
  return steps.yielding(corners);
}

function startQuery(call: MethodCall): Expression {
  const { context, position, object, args } = call;
  const [scene, given, mask, ray] = args;
  // What stands in its angle brackets joins the flags of each ray.
  const own = countOf(call.source.args[0].type.args[0]) ?? 0;
  const flags = applyBinary(context, position, Operator.BitOr, toType(context, given, UINT), uint(position, own));
  if (context.options.raisesTarget) requireSpirv(context, position, "a ray query", SpirvVersion.V1_4);
  const steps = new Steps(position);
  const operands = [object, scene, rayFlags(context, flags), toType(context, mask, UINT)];
  steps.add(callIntrinsic(position, VOID, "rayQueryInitializeEXT", [...operands, ...rayParts(context, steps, ray)]));
  return steps.finish();
}
