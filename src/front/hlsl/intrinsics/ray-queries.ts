// `RayQuery` and its methods.

import { finishUnary } from "../../../core/semantics/operators.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import { constantNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import type { OpaqueType, Type } from "../../../core/types/type.ts";
import { BOOL, FLOAT, RAY_QUERY, UINT, VOID } from "../../../core/types/type.ts";
import type { MethodCall } from "../check/calls.ts";
import { requireType } from "../check/conversions.ts";
import { checkBinary } from "../check/operators.ts";
import { requireSpirv } from "../check/reach.ts";
import { callIntrinsic, Steps, uint } from "../lower/build.ts";
import { numericTypeNamed } from "../type-names.ts";
import { callBuiltIn } from "./index.ts";
import { rayFlags, rayParts, sceneOf } from "./rays.ts";

interface QueryType extends OpaqueType {
  /** What stands in its angle brackets, and joins the flags of each ray. */
  readonly rayFlags: number;
}

const queryTypes = new Map<number, QueryType>();

export function rayQueryType(rayFlags: number): Type {
  const type = queryTypes.get(rayFlags) ?? { ...RAY_QUERY, rayFlags };
  queryTypes.set(rayFlags, type);
  return type;
}

/** The shared intrinsic without its `rayQuery`, and the name of its result. */
type Question = readonly [intrinsic: string, result: string];

const OF_RAY = new Map<string, Question>([
  ["Proceed", ["ProceedEXT", "bool"]],
  ["Abort", ["TerminateEXT", "void"]],
  ["CommitNonOpaqueTriangleHit", ["ConfirmIntersectionEXT", "void"]],
  ["RayFlags", ["GetRayFlagsEXT", "uint"]],
  ["RayTMin", ["GetRayTMinEXT", "float"]],
  ["WorldRayOrigin", ["GetWorldRayOriginEXT", "float3"]],
  ["WorldRayDirection", ["GetWorldRayDirectionEXT", "float3"]],
]);

/** By what follows `Candidate` or `Committed`. The intrinsics start with `GetIntersection`. */
const OF_HIT = new Map<string, Question>([
  ["Status", ["Type", "uint"]],
  ["Type", ["Type", "uint"]],
  ["RayT", ["T", "float"]],
  ["TriangleRayT", ["T", "float"]],
  ["InstanceIndex", ["InstanceId", "uint"]],
  ["InstanceID", ["InstanceCustomIndex", "uint"]],
  ["InstanceContributionToHitGroupIndex", ["InstanceShaderBindingTableRecordOffset", "uint"]],
  ["GeometryIndex", ["GeometryIndex", "uint"]],
  ["PrimitiveIndex", ["PrimitiveIndex", "uint"]],
  ["TriangleBarycentrics", ["Barycentrics", "float2"]],
  ["TriangleFrontFace", ["FrontFace", "bool"]],
  ["ObjectRayOrigin", ["ObjectRayOrigin", "float3"]],
  ["ObjectRayDirection", ["ObjectRayDirection", "float3"]],
  ["ObjectToWorld4x3", ["ObjectToWorld", "float4x3"]],
  ["WorldToObject4x3", ["WorldToObject", "float4x3"]],
]);

export function callQueryMethod(call: MethodCall): Expression | undefined {
  const { context, position, name, object, args } = call;
  const ask = ([intrinsic, result]: Question, ...rest: Expression[]): Expression =>
    callIntrinsic(position, numericTypeNamed(result, false)?.type ?? VOID, `rayQuery${intrinsic}`, [object, ...rest]);
  if (name === "TraceRayInline") return args.length === 4 ? startQuery(call) : undefined;
  if (name === "CommitProceduralPrimitiveHit" && args.length === 1) {
    return ask(["GenerateIntersectionEXT", "void"], requireType(context, args[0], FLOAT));
  }
  if (args.length > 0) return undefined;
  if (name === "CandidateProceduralPrimitiveNonOpaque") {
    return finishUnary(position, Operator.LogicalNot, ask(["GetIntersectionCandidateAABBOpaqueEXT", "bool"]));
  }
  if (name.endsWith("3x4")) {
    const transposed = callQueryMethod({ ...call, name: name.replace("3x4", "4x3") });
    return transposed && callBuiltIn(context, position, "transpose", [transposed]);
  }
  const [, hit, subject = ""] = /^(Candidate|Committed)(.*)$/.exec(name) ?? [];
  const question = hit === undefined ? OF_RAY.get(name) : OF_HIT.get(subject);
  if (question === undefined || hit === undefined) return question && ask(question);
  return ask(
    [`GetIntersection${question[0]}EXT`, question[1]],
    constantNode(position, BOOL, [Number(hit === "Committed")]),
  );
}

function startQuery(call: MethodCall): Expression {
  const { context, position, object, args } = call;
  const [scene, given, mask, ray] = args;
  const own = [...queryTypes.values()].find((type) => type === object.type)?.rayFlags ?? 0;
  const flags = checkBinary(context, position, Operator.BitOr, requireType(context, given, UINT), uint(position, own));
  if (context.options.raisesTarget) requireSpirv(context, position, "a ray query", SpirvVersion.V1_4);
  const steps = new Steps(position);
  const operands = [object, sceneOf(context, scene), rayFlags(context, flags), requireType(context, mask, UINT)];
  steps.add(callIntrinsic(position, VOID, "rayQueryInitializeEXT", [...operands, ...rayParts(context, steps, ray)]));
  return steps.finish();
}
