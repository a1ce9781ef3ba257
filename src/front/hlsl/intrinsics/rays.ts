// The intrinsics of the ray tracing stages.

import { integerValue } from "../../../core/semantics/constness.ts";
import { Stages } from "../../../core/source/stage.ts";
import { compoundNode, jumpNode, variableNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Jump, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { variable } from "../../../core/tree/symbols.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { BuiltInName } from "../../../core/types/built-ins.ts";
import { Precision, qualifier, Storage } from "../../../core/types/qualifier.ts";
import { sameType } from "../../../core/types/queries.ts";
import {
  ACCELERATION_STRUCTURE,
  arrayLength,
  arrayType,
  BOOL,
  FLOAT,
  matrixType,
  TypeKind,
  UINT,
  VOID,
} from "../../../core/types/type.ts";
import { checkIndex } from "../check/access.ts";
import { assign, checkAssignment } from "../check/assignments.ts";
import { holdsResource } from "../check/buffers.ts";
import type { Context } from "../check/context.ts";
import { convertTo, quotedType, reportMismatch, requireType } from "../check/conversions.ts";
import { plainType } from "../check/declared.ts";
import { whenReached } from "../check/reach.ts";
import { keyOf } from "../check/templates.ts";
import { Steps } from "../lower/build.ts";
import { foldedPart } from "../lower/copies.ts";
import { builtInInput } from "../lower/interface.ts";
import { callBuiltIn } from "./index.ts";
import type { Call, Row, Rows } from "./rows.ts";
import { apply } from "./rows.ts";

const { RayGeneration, Intersection, AnyHit, ClosestHit, Miss, Callable, RayTracing } = Stages;
const AT_HIT = Intersection | AnyHit | ClosestHit;
const ON_RAY = AT_HIT | Miss;

/** A function that reads a built-in input. */
function input(builtIn: BuiltInName, signature: string, stages: Stages): Row {
  return { signature, stages, lower: (call) => builtInInput(call.context, call.position, builtIn, call.result) };
}

function transform(builtIn: BuiltInName, isTransposed: boolean): Row {
  const lower = ({ context, position }: Call): Expression => {
    const matrix = builtInInput(context, position, builtIn, matrixType(Basic.Float, 4, 3));
    return isTransposed ? callBuiltIn(context, position, "transpose", [matrix]) : matrix;
  };
  return { signature: "S F void()", stages: AT_HIT, lower };
}

function ending(jump: Jump): Row {
  const lower = ({ position }: Call): Expression => compoundNode(position, VOID, [jumpNode(position, jump, undefined)]);
  return { signature: "S F void()", stages: AnyHit, lower };
}

export function rayFunctions(): Rows {
  return {
    DispatchRaysIndex: input("LaunchIdNV", "3 U T()", RayTracing),
    DispatchRaysDimensions: input("LaunchSizeNV", "3 U T()", RayTracing),
    WorldRayOrigin: input("WorldRayOriginNV", "3 F T()", ON_RAY),
    WorldRayDirection: input("WorldRayDirectionNV", "3 F T()", ON_RAY),
    RayTMin: input("ObjectRayTminNV", "S F T()", ON_RAY),
    RayTCurrent: input("ObjectRayTmaxNV", "S F T()", ON_RAY),
    RayFlags: input("IncomingRayFlagsNV", "S U T()", ON_RAY),
    InstanceIndex: input("InstanceId", "S U T()", AT_HIT),
    InstanceID: input("InstanceCustomIndexNV", "S U T()", AT_HIT),
    GeometryIndex: input("GeometryIndexEXT", "S U T()", AT_HIT),
    PrimitiveIndex: input("PrimitiveID", "S U T()", AT_HIT),
    ObjectRayOrigin: input("ObjectRayOriginNV", "3 F T()", AT_HIT),
    ObjectRayDirection: input("ObjectRayDirectionNV", "3 F T()", AT_HIT),
    HitKind: input("HitKindNV", "S U T()", AnyHit | ClosestHit),
    HitTriangleVertexPosition: { signature: "3 F T(SU)", stages: AnyHit | ClosestHit, lower: vertexPosition },
    ObjectToWorld: transform("ObjectToWorldNV", true),
    ObjectToWorld3x4: transform("ObjectToWorldNV", true),
    ObjectToWorld4x3: transform("ObjectToWorldNV", false),
    WorldToObject: transform("WorldToObjectNV", true),
    WorldToObject3x4: transform("WorldToObjectNV", true),
    WorldToObject4x3: transform("WorldToObjectNV", false),
    IgnoreHit: ending(Jump.IgnoreIntersection),
    AcceptHitAndEndSearch: ending(Jump.TerminateRay),
    TraceRay: { count: 8, stages: RayGeneration | ClosestHit | Miss, lower: traceRay },
    CallShader: { count: 2, stages: RayGeneration | ClosestHit | Miss | Callable, lower: callShader },
    ReportHit: { count: 3, stages: Intersection, lower: reportHit },
  };
}

function vertexPosition({ context, position, args, result }: Call): Expression {
  const all = builtInInput(context, position, "HitTriangleVertexPositions", arrayType(result, arrayLength(3)));
  return checkIndex(context, position, all, args[0]);
}

export function sceneOf(context: Context, given: Expression): Expression {
  const wanted = { type: ACCELERATION_STRUCTURE };
  const scene = convertTo(context, given, wanted);
  if (scene === undefined) reportMismatch(context, given.position, wanted, given);
  return scene ?? given;
}

const SKIPS_PRIMITIVES = 0x300;

/** Two of the flags need a capability, and flags that are not constant may have them. */
export function rayFlags(context: Context, given: Expression): Expression {
  const flags = requireType(context, given, UINT);
  if ((integerValue(flags) ?? SKIPS_PRIMITIVES) & SKIPS_PRIMITIVES) {
    whenReached(context, () => context.module.modes.switches.add("primitive_culling"));
  }
  return flags;
}

/** The origin, the least distance, the direction and the greatest distance. */
export function rayParts(context: Context, steps: Steps, given: Expression): Expression[] {
  const { type, position } = given;
  if (type.kind !== TypeKind.Struct || type.name !== "RayDesc" || type.members.length !== 4) {
    context.diagnostics.error(position, "bad-argument", `a ray must be a 'RayDesc', and not ${quotedType(given)}`);
    return [];
  }
  const ray = steps.stable(given);
  return type.members.map((_, i) => foldedPart(context, position, ray, i));
}

/** What is passed between shaders lies in a variable of its own storage, one for each type. */
export function passedVariable(
  context: Context,
  name: string,
  storage: Storage,
  { type, position }: Expression,
): Expression {
  const { passed } = context.stage;
  if (holdsResource(context, type) || type === VOID) {
    context.diagnostics.error(position, "bad-argument", `${quotedType({ type })} cannot be passed to another shader`);
  }
  const key = `${storage} ${keyOf(context, plainType(type))}`;
  const made = passed.get(key) ?? variable(name, type, qualifier(storage), Precision.None, position);
  passed.set(key, made);
  return variableNode(position, made);
}

/** Copies the last argument to where the other shader finds it, and back. */
function callWithData(call: Call, steps: Steps, name: string, storage: Storage, operands: Expression[]): Expression {
  const { context, position, args } = call;
  const own = steps.stablePlace(args[args.length - 1]);
  // The other shader may only write it.
  const local = context.function?.locals.find(
    (each) => own.kind === NodeKind.Variable && own.variable === each.variable,
  );
  if (local !== undefined) local.isInitialized = true;
  const isIncoming = own.kind === NodeKind.Variable && own.qualifier.storage === storage + 1;
  const shared = isIncoming ? own : passedVariable(context, "@payload", storage, own);
  if (!isIncoming) steps.add(assign(context, position, Operator.Assign, shared, own));
  steps.add(apply(call, name, [...operands, shared], VOID));
  if (!isIncoming) steps.add(checkAssignment(context, position, Operator.Assign, own, shared));
  return steps.finish();
}

function traceRay(call: Call): Expression {
  const { context, position, args } = call;
  const steps = new Steps(position);
  const numbers = args.slice(2, 6).map((each) => steps.stable(requireType(context, each, UINT)));
  const operands = [
    sceneOf(context, args[0]),
    rayFlags(context, args[1]),
    ...numbers,
    ...rayParts(context, steps, args[6]),
  ];
  return callWithData(call, steps, "traceRay", Storage.RayPayload, operands);
}

function callShader(call: Call): Expression {
  const steps = new Steps(call.position);
  const index = steps.stable(requireType(call.context, call.args[0], UINT));
  return callWithData(call, steps, "executeCallable", Storage.CallableData, [index]);
}

function reportHit(call: Call): Expression {
  const { context, position, args } = call;
  const steps = new Steps(position);
  const attributes = passedVariable(context, "@attributes", Storage.HitAttribute, args[2]);
  whenReached(context, () => {
    context.stage.attributesType ??= attributes.type;
    if (sameType(context.stage.attributesType, attributes.type)) return;
    context.diagnostics.error(position, "unsupported", "a shader can report hits with only one type of attributes");
  });
  steps.add(assign(context, position, Operator.Assign, attributes, args[2]));
  const operands = [requireType(context, args[0], FLOAT), requireType(context, args[1], UINT)];
  return steps.yielding(apply(call, "reportIntersection", operands, BOOL));
}
