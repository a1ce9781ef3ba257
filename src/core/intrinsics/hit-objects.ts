// Hit objects and the reordering of invocations, in NV's extension and in EXT's.

import { Op } from "../../spirv/generated/enums.ts";
import { Storage } from "../types/qualifier.ts";
import type { Rows } from "./rows.ts";

/** `H` is the hit object. The last `int` of a function without a result is the location of its data. */
type Operation = readonly [signatures: string, nv: Op | undefined, ext?: Op];

const RAY = "vec3, float, vec3, float";
const TRACE = `H, accelerationStructure, uint, uint, uint, uint, uint, ${RAY}`;
const HIT = "H, accelerationStructure, int, int, int, uint, uint";

/** By the name between `hitObject` and the vendor's suffix. */
function operations(): Readonly<Record<string, Operation>> {
  const reordered = (start: string): string => `void(${start}, int) | void(${start}, uint, uint, int)`;
  return {
    TraceRay: [`void(${TRACE}, int)`, Op.HitObjectTraceRayNV, Op.HitObjectTraceRayEXT],
    TraceRayMotion: [`void(${TRACE}, float, int)`, Op.HitObjectTraceRayMotionNV, Op.HitObjectTraceRayMotionEXT],
    TraceReorderExecute: [reordered(TRACE), undefined, Op.HitObjectTraceReorderExecuteEXT],
    TraceMotionReorderExecute: [reordered(`${TRACE}, float`), undefined, Op.HitObjectTraceMotionReorderExecuteEXT],
    ReorderExecute: [reordered("H"), undefined, Op.HitObjectReorderExecuteShaderEXT],
    ExecuteShader: ["void(H, int)", Op.HitObjectExecuteShaderNV, Op.HitObjectExecuteShaderEXT],
    RecordHit: [`void(${HIT}, uint, ${RAY}, int)`, Op.HitObjectRecordHitNV],
    RecordHitMotion: [`void(${HIT}, uint, ${RAY}, float, int)`, Op.HitObjectRecordHitMotionNV],
    RecordHitWithIndex: [`void(${HIT}, ${RAY}, int)`, Op.HitObjectRecordHitWithIndexNV],
    RecordHitWithIndexMotion: [`void(${HIT}, ${RAY}, float, int)`, Op.HitObjectRecordHitWithIndexMotionNV],
    RecordMiss: [`void(H, FLAGS uint, ${RAY})`, Op.HitObjectRecordMissNV, Op.HitObjectRecordMissEXT],
    RecordMissMotion: [
      `void(H, FLAGS uint, ${RAY}, float)`,
      Op.HitObjectRecordMissMotionNV,
      Op.HitObjectRecordMissMotionEXT,
    ],
    RecordEmpty: ["void(H)", Op.HitObjectRecordEmptyNV, Op.HitObjectRecordEmptyEXT],
    RecordFromQuery: [
      "void(H, rayQuery, uint, int) | void(H, rayQuery, uint, int, uint)",
      undefined,
      Op.HitObjectRecordFromQueryEXT,
    ],
    SetShaderBindingTableRecordIndex: ["void(H, uint)", undefined, Op.HitObjectSetShaderBindingTableRecordIndexEXT],
    GetAttributes: ["void(H, int)", Op.HitObjectGetAttributesNV, Op.HitObjectGetAttributesEXT],
    IsEmpty: ["bool(H)", Op.HitObjectIsEmptyNV, Op.HitObjectIsEmptyEXT],
    IsHit: ["bool(H)", Op.HitObjectIsHitNV, Op.HitObjectIsHitEXT],
    IsMiss: ["bool(H)", Op.HitObjectIsMissNV, Op.HitObjectIsMissEXT],
    GetRayTMin: ["float(H)", Op.HitObjectGetRayTMinNV, Op.HitObjectGetRayTMinEXT],
    GetRayTMax: ["float(H)", Op.HitObjectGetRayTMaxNV, Op.HitObjectGetRayTMaxEXT],
    GetRayFlags: ["uint(H)", undefined, Op.HitObjectGetRayFlagsEXT],
    GetCurrentTime: ["float(H)", Op.HitObjectGetCurrentTimeNV, Op.HitObjectGetCurrentTimeEXT],
    GetObjectRayOrigin: ["vec3(H)", Op.HitObjectGetObjectRayOriginNV, Op.HitObjectGetObjectRayOriginEXT],
    GetObjectRayDirection: ["vec3(H)", Op.HitObjectGetObjectRayDirectionNV, Op.HitObjectGetObjectRayDirectionEXT],
    GetWorldRayOrigin: ["vec3(H)", Op.HitObjectGetWorldRayOriginNV, Op.HitObjectGetWorldRayOriginEXT],
    GetWorldRayDirection: ["vec3(H)", Op.HitObjectGetWorldRayDirectionNV, Op.HitObjectGetWorldRayDirectionEXT],
    GetObjectToWorld: ["mat4x3(H)", Op.HitObjectGetObjectToWorldNV, Op.HitObjectGetObjectToWorldEXT],
    GetWorldToObject: ["mat4x3(H)", Op.HitObjectGetWorldToObjectNV, Op.HitObjectGetWorldToObjectEXT],
    GetInstanceCustomIndex: ["int(H)", Op.HitObjectGetInstanceCustomIndexNV, Op.HitObjectGetInstanceCustomIndexEXT],
    GetInstanceId: ["int(H)", Op.HitObjectGetInstanceIdNV, Op.HitObjectGetInstanceIdEXT],
    GetGeometryIndex: ["int(H)", Op.HitObjectGetGeometryIndexNV, Op.HitObjectGetGeometryIndexEXT],
    GetPrimitiveIndex: ["int(H)", Op.HitObjectGetPrimitiveIndexNV, Op.HitObjectGetPrimitiveIndexEXT],
    GetHitKind: ["uint(H)", Op.HitObjectGetHitKindNV, Op.HitObjectGetHitKindEXT],
    GetShaderBindingTableRecordIndex: [
      "uint(H)",
      Op.HitObjectGetShaderBindingTableRecordIndexNV,
      Op.HitObjectGetShaderBindingTableRecordIndexEXT,
    ],
    GetShaderRecordBufferHandle: [
      "uvec2(H)",
      Op.HitObjectGetShaderRecordBufferHandleNV,
      Op.HitObjectGetShaderRecordBufferHandleEXT,
    ],
    GetIntersectionTriangleVertexPositions: [
      "void(H, out vec3[3])",
      undefined,
      Op.HitObjectGetIntersectionTriangleVertexPositionsEXT,
    ],
    GetClusterId: ["int(H)", Op.HitObjectGetClusterIdNV],
    IsSphereHit: ["bool(H)", Op.HitObjectIsSphereHitNV],
    GetSpherePosition: ["vec3(H)", Op.HitObjectGetSpherePositionNV],
    GetSphereRadius: ["float(H)", Op.HitObjectGetSphereRadiusNV],
    IsLSSHit: ["bool(H)", Op.HitObjectIsLSSHitNV],
    GetLSSPositions: ["void(H, out vec3[2])", Op.HitObjectGetLSSPositionsNV],
    GetLSSRadii: ["void(H, out float[2])", Op.HitObjectGetLSSRadiiNV],
  };
}

/** The name, the signatures and the instruction of each function. */
export function hitObjectOperations(): [string, string, Op][] {
  const rows: [string, string, Op][] = [];
  ["NV", "EXT"].forEach((vendor, i) => {
    const spell = (text: string): string =>
      text.replaceAll("H", `hitObject${vendor}`).replace("FLAGS ", i ? "uint, " : "");
    for (const [name, [signatures, ...ops]] of Object.entries(operations())) {
      const op = ops[i];
      if (op !== undefined) rows.push([`hitObject${name}${vendor}`, spell(signatures), op]);
    }
    const reorder = i ? Op.ReorderThreadWithHitObjectEXT : Op.ReorderThreadWithHitObjectNV;
    rows.push([`reorderThread${vendor}`, spell("void(uint, uint) | void(H) | void(H, uint, uint)"), reorder]);
  });
  return rows;
}

export function hitObjectIntrinsics(): Rows {
  return Object.fromEntries(hitObjectOperations().map(([name, , opcode]) => [name, { form: "hit-object", opcode }]));
}

/** Which argument of a call is the location of a payload or of attributes, and the storage of what is there. */
export function hitObjectData(name: string, count: number): [index: number, Storage] | undefined {
  if (/Trace|Execute/.test(name)) return [count - 1, Storage.RayPayload];
  const storage = name.endsWith("NV") ? Storage.HitObjectAttributeNV : Storage.HitObjectAttributeEXT;
  if (name.includes("FromQuery")) return [3, storage];
  return /RecordHit|Attributes/.test(name) ? [count - 1, storage] : undefined;
}
