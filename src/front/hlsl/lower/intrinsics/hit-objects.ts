// Hit objects, and the reordering of threads by them.

import { constructNode } from "../../../../core/tree/build.ts";
import type { Expression } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { Storage } from "../../../../core/types/qualifier.ts";
import { isNumeric } from "../../../../core/types/queries.ts";
import {
  FLOAT,
  HIT_OBJECT_NV,
  matrixType,
  type Type,
  TypeKind,
  UINT,
  VOID,
  vectorType,
} from "../../../../core/types/type.ts";
import { Capability } from "../../../../spirv/generated/enums.ts";
import { assign } from "../values/assignments.ts";
import { callIntrinsic, Steps, store } from "../values/build.ts";
import { fromParts } from "../values/composites.ts";
import { toType } from "../values/conversions.ts";
import { apply, type Call, type Lowerings, type MethodCall, transposed } from "./calls.ts";
import { callWithData, passedVariable, rayFlags, rayParts } from "./rays.ts";

/** The shared intrinsic, between `hitObject` and `NV`, where that is not the name of the method. */
const SHARED_NAMES: Readonly<Record<string, string>> = {
  IsNop: "IsEmpty",
  IsLssHit: "IsLSSHit",
  GetInstanceIndex: "GetInstanceId",
  GetInstanceID: "GetInstanceCustomIndex",
  GetClusterID: "GetClusterId",
  GetShaderTableIndex: "GetShaderBindingTableRecordIndex",
  GetRayTCurrent: "GetRayTMax",
  GetObjectToWorld4x3: "GetObjectToWorld",
  GetWorldToObject4x3: "GetWorldToObject",
};

export function callHitMethod(call: MethodCall): Expression {
  const { context, position, name, object, result } = call;
  const ask = (what: string, type: Type, ...rest: Expression[]): Expression =>
    callIntrinsic(position, type, `hitObject${SHARED_NAMES[what] ?? what}NV`, [object, ...rest]);
  const point = vectorType(Basic.Float, 3);
  if (name.endsWith("3x4")) return transposed(position, ask(name.slice(0, -3), matrixType(Basic.Float, 4, 3)));
  if (name === "GetRayDesc")
    return fromParts(position, result, [
      ask("GetWorldRayOrigin", point),
      ask("GetRayTMin", FLOAT),
      ask("GetWorldRayDirection", point),
      ask("GetRayTMax", FLOAT),
    ]);
  if (name === "GetSpherePositionAndRadius")
    return constructNode(position, result, [ask("GetSpherePosition", point), ask("GetSphereRadius", FLOAT)]);
  if (name !== "GetAttributes") return ask(name, result);
  const steps = new Steps(position);
  const copy = steps.temporary("@attributes", result);
  const attributes = passedVariable(context, "@attributes", Storage.HitObjectAttributeNV, copy);
  steps.add(ask(name, VOID, attributes));
  steps.add(store(position, copy, attributes));
  return steps.yielding(copy);
}

/** Numbers are as the instruction wants them, and a ray is its four parts. */
function operandsOf({ context }: Call, steps: Steps, args: readonly Expression[]): Expression[] {
  const isTime = (i: number): boolean => args[i - 1]?.type.kind === TypeKind.Struct;
  return args.flatMap((each, i) => {
    if (each.type.kind === TypeKind.Struct) return rayParts(context, steps, each);
    return isNumeric(each.type) ? steps.stable(toType(context, each, isTime(i) ? FLOAT : UINT)) : each;
  });
}

/** SPIR-V cannot copy a hit object, so what makes one is lowered only once it is known where that is to go. */
function making(record: (call: Call, target: Expression) => Expression): Lowerings[string] {
  return (call) => {
    const { context, position, name } = call;
    const node = new Steps(position).temporary("@hit", HIT_OBJECT_NV);
    context.unplaced.set(node, (target) => record(call, target));
    context.whenReached(() => {
      if (name.includes("Motion"))
        context.module.modes.raw.push("SPV_NV_ray_tracing_motion_blur", Capability.RayTracingMotionBlurNV);
      if (context.unplaced.has(node))
        context.diagnostics.error(
          position,
          "unsupported",
          `the result of '${name}' must be assigned to a variable at once`,
        );
    });
    return node;
  };
}

function trace(intrinsic: string): Lowerings[string] {
  return making((call, target) => {
    const steps = new Steps(call.position);
    const [scene, flags, ...rest] = call.args.slice(0, -1);
    return callWithData(call, steps, intrinsic, Storage.RayPayload, [
      target,
      scene,
      rayFlags(call.context, flags),
      ...operandsOf(call, steps, rest),
    ]);
  });
}

function record(intrinsic: string): Lowerings[string] {
  return making((call, target) => {
    const steps = new Steps(call.position);
    steps.add(apply(call, intrinsic, [target, ...operandsOf(call, steps, call.args)], VOID));
    return steps.finish();
  });
}

/** With the index of its record first, or else with what computes that after the kind of the hit. */
function recordHit(motion: string): Lowerings[string] {
  return making((call, target) => {
    const { context, position, args } = call;
    const steps = new Steps(position);
    const hasIndex = isNumeric(args[0].type);
    const operands = operandsOf(call, steps, args.slice(0, -1));
    if (hasIndex) operands.splice(5, 0, ...operands.splice(0, 1));
    // The instruction has the primitive before the geometry.
    operands.splice(2, 2, operands[3], operands[2]);
    const attributes = passedVariable(context, "@attributes", Storage.HitObjectAttributeNV, args[args.length - 1]);
    steps.add(assign(context, position, Operator.Assign, attributes, args[args.length - 1]));
    steps.add(
      apply(
        call,
        `hitObjectRecordHit${hasIndex ? "WithIndex" : ""}${motion}NV`,
        [target, ...operands, attributes],
        VOID,
      ),
    );
    return steps.finish();
  });
}

export function hitObjectLowerings(): Lowerings {
  const reorder: Lowerings[string] = (call) => {
    const steps = new Steps(call.position);
    steps.add(apply(call, "reorderThreadNV", operandsOf(call, steps, call.args), VOID));
    return steps.finish();
  };
  return {
    "HitObject::TraceRay": trace("hitObjectTraceRayNV"),
    "HitObject::TraceMotionRay": trace("hitObjectTraceRayMotionNV"),
    "HitObject::MakeHit": recordHit(""),
    "HitObject::MakeMotionHit": recordHit("Motion"),
    "HitObject::MakeMiss": record("hitObjectRecordMissNV"),
    "HitObject::MakeMotionMiss": record("hitObjectRecordMissMotionNV"),
    "HitObject::MakeNop": record("hitObjectRecordEmptyNV"),
    "HitObject::Invoke": (call) =>
      callWithData(
        call,
        new Steps(call.position),
        "hitObjectExecuteShaderNV",
        Storage.RayPayload,
        call.args.slice(-2, -1),
      ),
    ReorderThread: reorder,
    MaybeReorderThread: reorder,
    TraceMotionRay: (call) => {
      const steps = new Steps(call.position);
      const [scene, flags, ...rest] = call.args.slice(0, -1);
      return callWithData(call, steps, "traceRayMotionNV", Storage.RayPayload, [
        scene,
        rayFlags(call.context, flags),
        ...operandsOf(call, steps, rest),
      ]);
    },
  };
}
