// The intrinsics of ray tracing and ray queries.

import { Capability, Op } from "../../spirv/generated/enums.ts";
import type { Needs } from "../../spirv/needs.ts";
import { core, type Row, type Rows, SPECIAL } from "./rows.ts";

type Query = readonly [result: string, Op, Needs?];

const SPHERES = "SPV_NV_linear_swept_spheres";
const SPHERE: Needs = {
  capabilities: [Capability.RayQueryKHR, Capability.RayTracingSpheresGeometryNV],
  extension: SPHERES,
};
const SWEPT: Needs = {
  capabilities: [Capability.RayQueryKHR, Capability.RayTracingLinearSweptSpheresGeometryNV],
  extension: SPHERES,
};

/** What a ray query tells of its candidate or its committed hit, by the name that follows `rayQuery`. */
export function hitQueries(): Readonly<Record<string, Query>> {
  return {
    GetIntersectionTypeEXT: ["uint", Op.RayQueryGetIntersectionTypeKHR],
    GetIntersectionTEXT: ["float", Op.RayQueryGetIntersectionTKHR],
    GetIntersectionInstanceCustomIndexEXT: ["int", Op.RayQueryGetIntersectionInstanceCustomIndexKHR],
    GetIntersectionInstanceIdEXT: ["int", Op.RayQueryGetIntersectionInstanceIdKHR],
    GetIntersectionInstanceShaderBindingTableRecordOffsetEXT: [
      "uint",
      Op.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
    ],
    GetIntersectionGeometryIndexEXT: ["int", Op.RayQueryGetIntersectionGeometryIndexKHR],
    GetIntersectionPrimitiveIndexEXT: ["int", Op.RayQueryGetIntersectionPrimitiveIndexKHR],
    GetIntersectionBarycentricsEXT: ["vec2", Op.RayQueryGetIntersectionBarycentricsKHR],
    GetIntersectionFrontFaceEXT: ["bool", Op.RayQueryGetIntersectionFrontFaceKHR],
    GetIntersectionObjectRayDirectionEXT: ["vec3", Op.RayQueryGetIntersectionObjectRayDirectionKHR],
    GetIntersectionObjectRayOriginEXT: ["vec3", Op.RayQueryGetIntersectionObjectRayOriginKHR],
    GetIntersectionObjectToWorldEXT: ["mat4x3", Op.RayQueryGetIntersectionObjectToWorldKHR],
    GetIntersectionWorldToObjectEXT: ["mat4x3", Op.RayQueryGetIntersectionWorldToObjectKHR],
    GetIntersectionTriangleVertexPositionsEXT: [
      "vec3[3]",
      Op.RayQueryGetIntersectionTriangleVertexPositionsKHR,
      { capabilities: [Capability.RayQueryPositionFetchKHR], extension: "SPV_KHR_ray_tracing_position_fetch" },
    ],
    GetIntersectionClusterIdNV: [
      "int",
      Op.RayQueryGetIntersectionClusterIdNV,
      {
        capabilities: [Capability.RayTracingClusterAccelerationStructureNV],
        extension: "SPV_NV_cluster_acceleration_structure",
      },
    ],
    GetIntersectionSpherePositionNV: ["vec3", Op.RayQueryGetIntersectionSpherePositionNV, SPHERE],
    GetIntersectionSphereRadiusNV: ["float", Op.RayQueryGetIntersectionSphereRadiusNV, SPHERE],
    IsSphereHitNV: ["bool", Op.RayQueryIsSphereHitNV, SPHERE],
    GetIntersectionLSSHitValueNV: ["float", Op.RayQueryGetIntersectionLSSHitValueNV, SWEPT],
    GetIntersectionLSSPositionsNV: ["vec3[2]", Op.RayQueryGetIntersectionLSSPositionsNV, SWEPT],
    GetIntersectionLSSRadiiNV: ["float[2]", Op.RayQueryGetIntersectionLSSRadiiNV, SWEPT],
    IsLSSHitNV: ["bool", Op.RayQueryIsLSSHitNV, SWEPT],
  };
}

/** The other operations on a ray query, with their signatures. */
export function queryOperations(): Readonly<Record<string, readonly [signature: string, Op]>> {
  return {
    InitializeEXT: [
      "void(rayQuery, accelerationStructure, uint, uint, vec3, float, vec3, float)",
      Op.RayQueryInitializeKHR,
    ],
    TerminateEXT: ["void(rayQuery)", Op.RayQueryTerminateKHR],
    GenerateIntersectionEXT: ["void(rayQuery, float)", Op.RayQueryGenerateIntersectionKHR],
    ConfirmIntersectionEXT: ["void(rayQuery)", Op.RayQueryConfirmIntersectionKHR],
    ProceedEXT: ["bool(rayQuery)", Op.RayQueryProceedKHR],
    GetRayTMinEXT: ["float(rayQuery)", Op.RayQueryGetRayTMinKHR],
    GetRayFlagsEXT: ["uint(rayQuery)", Op.RayQueryGetRayFlagsKHR],
    GetWorldRayDirectionEXT: ["vec3(rayQuery)", Op.RayQueryGetWorldRayDirectionKHR],
    GetWorldRayOriginEXT: ["vec3(rayQuery)", Op.RayQueryGetWorldRayOriginKHR],
    GetIntersectionCandidateAABBOpaqueEXT: ["bool(rayQuery)", Op.RayQueryGetIntersectionCandidateAABBOpaqueKHR],
  };
}

export function rayIntrinsics(): Rows {
  const micromap = { capabilities: [Capability.DisplacementMicromapNV], extension: "SPV_NV_displacement_micromap" };
  const rows: Record<string, Row> = {
    traceNV: core(Op.TraceNV),
    traceRay: SPECIAL,
    traceRayMotionNV: SPECIAL,
    reportIntersection: core(Op.ReportIntersectionKHR),
    ignoreIntersectionNV: core(Op.IgnoreIntersectionNV),
    terminateRayNV: core(Op.TerminateRayNV),
    executeCallable: SPECIAL,
    executeCallableNV: core(Op.ExecuteCallableNV),
    fetchMicroTriangleVertexPositionNV: core(Op.FetchMicroTriangleVertexPositionNV, micromap),
    fetchMicroTriangleVertexBarycentricNV: core(Op.FetchMicroTriangleVertexBarycentricNV, micromap),
  };
  for (const [name, [, op, needs]] of Object.entries<Query>({ ...hitQueries(), ...queryOperations() })) {
    rows[`rayQuery${name}`] = core(op, needs);
  }
  return rows;
}
