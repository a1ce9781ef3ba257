// The functions of hit objects, and those that reorder invocations.

import { hitObjectOperations } from "../../../../core/intrinsics/hit-objects.ts";
import { Stages } from "../../../../core/source/stage.ts";
import type { Extension } from "../../language/extensions.ts";
import { since } from "../versions.ts";
import type { Family } from "./family.ts";

export function hitObjectFunctions(): Family {
  const family: Family = {};
  for (const [name, signatures] of hitObjectOperations()) {
    let needs: Extension = name.endsWith("NV") ? "GL_NV_shader_invocation_reorder" : "GL_EXT_shader_invocation_reorder";
    if (name.includes("Cluster")) needs = "GL_NV_cluster_acceleration_structure";
    if (/Sphere|LSS/.test(name)) needs = "GL_NV_linear_swept_spheres";
    const stages = /reorder/i.test(name)
      ? Stages.RayGeneration
      : Stages.RayGeneration | Stages.ClosestHit | Stages.Miss;
    family[name] = { signatures, where: since(460, undefined, stages), needs: { extensions: [needs] } };
  }
  return family;
}
