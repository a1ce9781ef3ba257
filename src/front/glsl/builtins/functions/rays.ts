// The functions of ray tracing and ray queries.

import { hitQueries, queryOperations } from "../../../../core/intrinsics/rays.ts";
import { Stages } from "../../../../core/source/stage.ts";
import type { Extension } from "../../language/extensions.ts";
import { extension, since } from "../versions.ts";
import type { Family, Overloads } from "./family.ts";

const RAY = "accelerationStructure, uint, uint, uint, uint, uint, vec3, float, vec3, float";

export function rayFunctions(): Family {
  const row = (signatures: string, stages: Stages, needs: Extension, intrinsic?: string): Overloads => ({
    signatures,
    where: since(460, undefined, stages),
    needs: extension(needs),
    intrinsic,
  });
  const tracing = Stages.RayGeneration | Stages.ClosestHit | Stages.Miss;
  const calling = tracing | Stages.Callable;
  const fetch = (result: string): Overloads =>
    row(
      `${result}(accelerationStructure, int, int, int, ivec2)`,
      Stages.RayGeneration | Stages.Compute | Stages.Mesh,
      "GL_NV_displacement_micromap",
    );
  const family: Family = {
    traceRayEXT: row(`void(${RAY}, int)`, tracing, "GL_EXT_ray_tracing", "traceRay"),
    traceNV: row(`void(${RAY}, int)`, tracing, "GL_NV_ray_tracing"),
    traceRayMotionNV: row(`void(${RAY}, float, int)`, tracing, "GL_NV_ray_tracing_motion_blur"),
    reportIntersectionEXT: row("bool(float, uint)", Stages.Intersection, "GL_EXT_ray_tracing", "reportIntersection"),
    reportIntersectionNV: row("bool(float, uint)", Stages.Intersection, "GL_NV_ray_tracing", "reportIntersection"),
    ignoreIntersectionNV: row("void()", Stages.AnyHit, "GL_NV_ray_tracing"),
    terminateRayNV: row("void()", Stages.AnyHit, "GL_NV_ray_tracing"),
    executeCallableEXT: row("void(uint, int)", calling, "GL_EXT_ray_tracing", "executeCallable"),
    executeCallableNV: row("void(uint, int)", calling, "GL_NV_ray_tracing"),
    fetchMicroTriangleVertexPositionNV: fetch("vec3"),
    fetchMicroTriangleVertexBarycentricNV: fetch("vec2"),
  };
  for (const [name, [signature]] of Object.entries(queryOperations()))
    family[`rayQuery${name}`] = row(signature, Stages.All, "GL_EXT_ray_query");
  for (const [name, [result]] of Object.entries(hitQueries())) {
    const signature = result.endsWith("]") ? `void(rayQuery, bool, out ${result})` : `${result}(rayQuery, bool)`;
    family[`rayQuery${name}`] = row(signature, Stages.All, queryExtension(name));
  }
  return family;
}

function queryExtension(name: string): Extension {
  if (name.includes("Cluster")) return "GL_NV_cluster_acceleration_structure";
  if (name.endsWith("NV")) return "GL_NV_linear_swept_spheres";
  return name.includes("Positions") ? "GL_EXT_ray_tracing_position_fetch" : "GL_EXT_ray_query";
}
