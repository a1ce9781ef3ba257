// The intrinsics of the ray tracing stages.

import { integerValue } from "../../../../core/semantics/constness.ts";
import { compoundNode, jumpNode, variableNode } from "../../../../core/tree/build.ts";
import { type Expression, Jump, NodeKind } from "../../../../core/tree/nodes.ts";
import { Operator } from "../../../../core/tree/operators.ts";
import { variable } from "../../../../core/tree/symbols.ts";
import { Basic } from "../../../../core/types/basic.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import { Precision, qualifier, Storage } from "../../../../core/types/qualifier.ts";
import { sameType, selectableMembers } from "../../../../core/types/queries.ts";
import { arrayLength, arrayType, BOOL, FLOAT, matrixType, UINT, VOID } from "../../../../core/types/type.ts";
import { indexInto } from "../values/access.ts";
import { assign } from "../values/assignments.ts";
import { Steps } from "../values/build.ts";
import { toType } from "../values/conversions.ts";
import { foldedPart } from "../values/flattened.ts";
import type { Lowering } from "../values/state.ts";
import { builtInInput } from "../values/system-values.ts";
import { laidOut } from "../values/types.ts";
import { apply, type Call, type Lowerings, transposed } from "./calls.ts";

/** By the function that reads it. */
const INPUTS: Readonly<Record<string, BuiltInName>> = {
  DispatchRaysIndex: "LaunchIdNV",
  DispatchRaysDimensions: "LaunchSizeNV",
  WorldRayOrigin: "WorldRayOriginNV",
  WorldRayDirection: "WorldRayDirectionNV",
  RayTMin: "ObjectRayTminNV",
  RayTCurrent: "ObjectRayTmaxNV",
  RayFlags: "IncomingRayFlagsNV",
  InstanceIndex: "InstanceId",
  InstanceID: "InstanceCustomIndexNV",
  GeometryIndex: "GeometryIndexEXT",
  PrimitiveIndex: "PrimitiveID",
  ObjectRayOrigin: "ObjectRayOriginNV",
  ObjectRayDirection: "ObjectRayDirectionNV",
  HitKind: "HitKindNV",
  RayCurrentTime: "CurrentRayTimeNV",
  GetClusterID: "ClusterIDNV",
  IsSphereHit: "HitIsSphereNV",
  IsLssHit: "HitIsLSSNV",
};

function readTransform({ context, position, name }: Call): Expression {
  const matrix = builtInInput(
    context,
    position,
    name.startsWith("Object") ? "ObjectToWorldNV" : "WorldToObjectNV",
    matrixType(Basic.Float, 4, 3),
  );
  return name.endsWith("4x3") ? matrix : transposed(position, matrix);
}

export function rayLowerings(): Lowerings {
  const ending =
    (jump: Jump): Lowerings[string] =>
    ({ position }) =>
      compoundNode(position, VOID, [jumpNode(position, jump, undefined)]);
  const rows: Record<string, Lowerings[string]> = {
    HitTriangleVertexPosition: vertexPosition,
    IgnoreHit: ending(Jump.IgnoreIntersection),
    AcceptHitAndEndSearch: ending(Jump.TerminateRay),
    TraceRay: traceRay,
    CallShader: callShader,
    ReportHit: reportHit,
  };
  for (const name in INPUTS)
    rows[name] = ({ context, position, result }) => builtInInput(context, position, INPUTS[name], result);
  for (const shape of ["", "3x4", "4x3"]) rows[`ObjectToWorld${shape}`] = rows[`WorldToObject${shape}`] = readTransform;
  return rows;
}

function vertexPosition({ context, position, args, result }: Call): Expression {
  const all = builtInInput(context, position, "HitTriangleVertexPositions", arrayType(result, arrayLength(3)));
  return indexInto(context, position, all, args[0]);
}

const SKIPS_PRIMITIVES = 0x300;

/** Two of the flags need a capability, and flags that are not constant may have them. */
export function rayFlags(context: Lowering, given: Expression): Expression {
  const flags = toType(context, given, UINT);
  if ((integerValue(flags) ?? SKIPS_PRIMITIVES) & SKIPS_PRIMITIVES) {
    context.whenReached(() => context.module.modes.switches.add("primitive_culling"));
  }
  return flags;
}

/** The origin, the least distance, the direction and the greatest distance. */
export function rayParts(context: Lowering, steps: Steps, given: Expression): Expression[] {
  const { type, position } = given;
  const ray = steps.stable(given);
  return selectableMembers(type).map((_, i) => foldedPart(context, position, ray, i));
}

/** What is passed between shaders lies in a variable of its own storage, one for each type. */
export function passedVariable(
  context: Lowering,
  name: string,
  storage: Storage,
  { type, position }: Expression,
): Expression {
  const key = `passed ${storage} ${context.numberOf(laidOut(context, type))}`;
  const made = context.keyed.get(key) ?? variable(name, type, qualifier(storage), Precision.None, position);
  context.keyed.set(key, made);
  return variableNode(position, made);
}

/** Copies the last argument to where the other shader finds it, and back. */
export function callWithData(
  call: Call,
  steps: Steps,
  name: string,
  storage: Storage,
  operands: Expression[],
): Expression {
  const { context, position, args } = call;
  const own = steps.stablePlace(args[args.length - 1]);
  // The other shader may only write it.
  const local = context.frame.node?.locals.find(
    (each) => own.kind === NodeKind.Variable && own.variable === each.variable,
  );
  if (local !== undefined) local.isInitialized = true;
  const isIncoming = own.kind === NodeKind.Variable && own.qualifier.storage === storage + 1;
  const shared = isIncoming ? own : passedVariable(context, "@payload", storage, own);
  if (!isIncoming) steps.add(assign(context, position, Operator.Assign, shared, own));
  steps.add(apply(call, name, [...operands, shared], VOID));
  if (!isIncoming) steps.add(assign(context, position, Operator.Assign, own, shared));
  return steps.finish();
}

function traceRay(call: Call): Expression {
  const { context, position, args } = call;
  const steps = new Steps(position);
  const numbers = args.slice(2, 6).map((each) => steps.stable(toType(context, each, UINT)));
  const operands = [args[0], rayFlags(context, args[1]), ...numbers, ...rayParts(context, steps, args[6])];
  return callWithData(call, steps, "traceRay", Storage.RayPayload, operands);
}

function callShader(call: Call): Expression {
  const steps = new Steps(call.position);
  const index = steps.stable(toType(call.context, call.args[0], UINT));
  return callWithData(call, steps, "executeCallable", Storage.CallableData, [index]);
}

function reportHit(call: Call): Expression {
  const { context, position, args } = call;
  const steps = new Steps(position);
  const attributes = passedVariable(context, "@attributes", Storage.HitAttribute, args[2]);
  context.whenReached(() => {
    context.stage.attributesType ??= attributes.type;
    if (sameType(context.stage.attributesType, attributes.type)) return;
    context.diagnostics.error(position, "unsupported", "a shader can report hits with only one type of attributes");
  });
  steps.add(assign(context, position, Operator.Assign, attributes, args[2]));
  const operands = [toType(context, args[0], FLOAT), toType(context, args[1], UINT)];
  return steps.yielding(apply(call, "reportIntersection", operands, BOOL));
}
