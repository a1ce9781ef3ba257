// The variables and constants of the ray tracing stages.

import { Stages } from "../../../../core/source/stage.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import type { Feature } from "../../language/dialect.ts";
import { extension, since } from "../versions.ts";
import { constant } from "./constants.ts";
import { type Declaration, declared, type Family } from "./family.ts";

const HIT = Stages.AnyHit | Stages.ClosestHit;
const IN_OBJECT = HIT | Stages.Intersection;
const ON_RAY = IN_OBJECT | Stages.Miss;

const EXT = extension("GL_EXT_ray_tracing");
const NV = extension("GL_NV_ray_tracing");

function input(type: string, builtIn: BuiltInName, stages: Stages, needs?: Feature): Declaration {
  return declared(`in ${type}`, builtIn, since(460, undefined, stages), needs);
}

/** Other names for variables, in the stages that have a hit. */
export const ALIASES: ReadonlyMap<string, string> = new Map([
  ["HitTEXT", "RayTmaxEXT"],
  ["HitTNV", "RayTmaxNV"],
]);
export const WITH_ALIASES = since(460, undefined, HIT);

export function rayVariables(): Family {
  return { ...sharedVariables(), ...laterVariables(), ...rayConstants() };
}

/** What both GL_EXT_ray_tracing and GL_NV_ray_tracing have. */
function sharedVariables(): Family {
  const family: Family = {};
  const add = (name: string, type: string, builtIn: BuiltInName, stages: Stages, nvStages = stages): void => {
    family[`${name}EXT`] = input(type, builtIn, stages, EXT);
    family[`${name}NV`] = input(type, builtIn, nvStages, NV);
  };
  add("LaunchID", "uvec3", "LaunchIdNV", Stages.RayTracing);
  add("LaunchSize", "uvec3", "LaunchSizeNV", Stages.RayTracing);
  add("WorldRayOrigin", "vec3", "WorldRayOriginNV", ON_RAY);
  add("WorldRayDirection", "vec3", "WorldRayDirectionNV", ON_RAY);
  add("ObjectRayOrigin", "vec3", "ObjectRayOriginNV", IN_OBJECT, ON_RAY);
  add("ObjectRayDirection", "vec3", "ObjectRayDirectionNV", IN_OBJECT, ON_RAY);
  add("RayTmin", "float", "ObjectRayTminNV", ON_RAY);
  add("IncomingRayFlags", "uint", "IncomingRayFlagsNV", ON_RAY);
  add("InstanceCustomIndex", "int", "InstanceCustomIndexNV", IN_OBJECT);
  add("ObjectToWorld", "mat4x3", "ObjectToWorldNV", IN_OBJECT);
  add("WorldToObject", "mat4x3", "WorldToObjectNV", IN_OBJECT);
  add("HitKind", "uint", "HitKindNV", HIT);
  add("RayTmax", "float", "ObjectRayTmaxNV", ON_RAY);
  // Reporting an intersection changes it.
  family.RayTmaxEXT = [
    declared("volatile in float", "ObjectRayTmaxNV", since(460, undefined, Stages.Intersection), EXT),
    input("float", "ObjectRayTmaxNV", ON_RAY, EXT),
  ];
  const either = extension("GL_NV_ray_tracing", "GL_EXT_ray_tracing");
  family.PrimitiveID = input("int", "PrimitiveID", IN_OBJECT, either);
  family.InstanceID = input("int", "InstanceId", IN_OBJECT, either);
  return family;
}

function laterVariables(): Family {
  const micromap = extension("GL_NV_displacement_micromap");
  const spheres = extension("GL_NV_linear_swept_spheres");
  return {
    GeometryIndexEXT: input("int", "GeometryIndexEXT", IN_OBJECT, EXT),
    ObjectToWorld3x4EXT: input("mat3x4", "ObjectToWorld3x4", IN_OBJECT, EXT),
    WorldToObject3x4EXT: input("mat3x4", "WorldToObject3x4", IN_OBJECT, EXT),
    CullMaskEXT: input("uint", "CullMask", ON_RAY, extension("GL_EXT_ray_cull_mask")),
    CurrentRayTimeNV: input("float", "CurrentRayTimeNV", ON_RAY, extension("GL_NV_ray_tracing_motion_blur")),
    HitTriangleVertexPositionsEXT: input(
      "vec3[3]",
      "HitTriangleVertexPositions",
      HIT,
      extension("GL_EXT_ray_tracing_position_fetch"),
    ),
    ClusterIDNV: input("int", "ClusterIDNV", HIT, extension("GL_NV_cluster_acceleration_structure")),
    HitMicroTriangleVertexPositionsNV: input("vec3[3]", "HitMicroTriangleVertexPositionsNV", HIT, micromap),
    HitMicroTriangleVertexBarycentricsNV: input("vec2[3]", "HitMicroTriangleVertexBarycentricsNV", HIT, micromap),
    HitKindFrontFacingMicroTriangleNV: input("uint", "HitKindFrontFacingMicroTriangleNV", Stages.All),
    HitKindBackFacingMicroTriangleNV: input("uint", "HitKindBackFacingMicroTriangleNV", Stages.All),
    HitIsSphereNV: input("bool", "HitIsSphereNV", HIT),
    HitIsLSSNV: input("bool", "HitIsLSSNV", HIT),
    HitLSSPositionsNV: input("vec3[2]", "HitLSSPositionsNV", HIT),
    HitLSSRadiiNV: input("float[2]", "HitLSSRadiiNV", HIT, spheres),
    HitSpherePositionNV: input("vec3", "HitSpherePositionNV", HIT, spheres),
    HitSphereRadiusNV: input("float", "HitSphereRadiusNV", HIT, spheres),
  };
}

/** The flag with each bit, from the lowest up. */
const RAY_FLAGS = [
  "Opaque",
  "NoOpaque",
  "TerminateOnFirstHit",
  "SkipClosestHitShader",
  "CullBackFacingTriangles",
  "CullFrontFacingTriangles",
  "CullOpaque",
  "CullNoOpaque",
];

function rayConstants(): Family {
  const uint = (value: number, needs?: Feature): Declaration => constant("uint", value, since(460), needs);
  const culling = extension("GL_EXT_ray_flags_primitive_culling");
  const family: Family = {
    RayFlagsSkipTrianglesEXT: uint(0x100, culling),
    RayFlagsSkipBuiltinPrimitivesNV: uint(0x100),
    RayFlagsSkipAABBEXT: uint(0x200, culling),
    RayFlagsForceOpacityMicromap2StateEXT: uint(0x400, extension("GL_EXT_opacity_micromap")),
    EnableOpacityMicromapEXT: constant("bool", 0, since(460), extension("GL_EXT_opacity_micromap_ray_query_mode")),
    HitKindFrontFacingTriangleEXT: uint(0xfe),
    HitKindBackFacingTriangleEXT: uint(0xff),
    ClusterIDNoneNV: constant("int", -1, since(460)),
    RayQueryCandidateIntersectionEXT: uint(0),
    RayQueryCommittedIntersectionEXT: uint(1),
    RayQueryCommittedIntersectionNoneEXT: uint(0),
    RayQueryCommittedIntersectionTriangleEXT: uint(1),
    RayQueryCommittedIntersectionGeneratedEXT: uint(2),
    RayQueryCandidateIntersectionTriangleEXT: uint(0),
    RayQueryCandidateIntersectionAABBEXT: uint(1),
  };
  for (const vendor of ["EXT", "NV"]) {
    family[`RayFlagsNone${vendor}`] = uint(0);
    for (const [bit, flag] of RAY_FLAGS.entries()) family[`RayFlags${flag}${vendor}`] = uint(1 << bit);
  }
  return family;
}
