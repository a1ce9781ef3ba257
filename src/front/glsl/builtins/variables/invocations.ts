// The variables that place an invocation: in its workgroup (GLSL 4.60, 7.1.6), subgroup, processor, device and view.

import { Stages } from "../../../../core/source/stage.ts";
import type { BuiltInName } from "../../../../core/types/built-ins.ts";
import type { Feature } from "../../language/dialect.ts";
import { extension, onlyIn, since, WORKGROUP_STAGES } from "../versions.ts";
import { type Declaration, declared, type Family } from "./family.ts";

export function invocationVariables(): Family {
  return { ...workgroupVariables(), ...subgroupVariables(), ...hardwareVariables(), ...meshVariables() };
}

function workgroupVariables(): Family {
  const input = (type: string, builtIn: BuiltInName): Declaration[] =>
    WORKGROUP_STAGES.map((gate) => ({ text: `in highp ${type}`, builtIn, ...gate }));
  const [inCompute, inMesh] = input("uvec3", "NumWorkGroups");
  return {
    NumWorkGroups: [inCompute, { ...inMesh, needs: extension("GL_EXT_mesh_shader") }],
    // The checker keeps its value up to date with the `local_size` qualifiers.
    WorkGroupSize: WORKGROUP_STAGES.map((gate) => ({
      text: "const highp uvec3",
      builtIn: "WorkGroupSize",
      value: () => [1, 1, 1],
      ...gate,
    })),
    WorkGroupID: input("uvec3", "WorkGroupID"),
    LocalInvocationID: input("uvec3", "LocalInvocationID"),
    GlobalInvocationID: input("uvec3", "GlobalInvocationID"),
    LocalInvocationIndex: input("uint", "LocalInvocationIndex"),
  };
}

/** In the stages that can trace rays or call shaders, an invocation may come back in another subgroup. */
function movable(type: string, builtIn: BuiltInName, where: Feature, needs: Feature): Declaration[] {
  return [
    declared(`volatile in ${type}`, builtIn, { ...where, stages: Stages.RayTracing & ~Stages.AnyHit }, needs),
    declared(`varying in ${type}`, builtIn, where, needs),
  ];
}

function subgroupVariables(): Family {
  const where = since(140, 310);
  const inWorkgroup = since(140, 310, Stages.Workgroup);
  const basic = extension("GL_KHR_shader_subgroup_basic");
  const ballot = extension("GL_KHR_shader_subgroup_ballot");
  const arb = extension("GL_ARB_shader_ballot");
  const family: Family = {
    NumSubgroups: declared("in highp uint", "NumSubgroups", inWorkgroup, basic),
    SubgroupID: declared("in highp uint", "SubgroupID", inWorkgroup, basic),
    SubgroupSize: movable("mediump uint", "SubgroupSize", where, basic),
    SubgroupInvocationID: movable("mediump uint", "SubgroupInvocationID", where, basic),
    SubGroupSizeARB: [
      declared("uniform uint", "SubGroupSize", { desktop: 450, target: "not-vulkan" }, arb),
      ...movable("uint", "SubGroupSize", since(450), arb),
    ],
    SubGroupInvocationARB: movable("uint", "SubGroupInvocation", since(450), arb),
    SIMDGroupSizeAMD: declared("in int", "SubGroupSize", since(440), extension("GL_AMD_gcn_shader")),
  };
  for (const relation of ["Eq", "Ge", "Gt", "Le", "Lt"] as const) {
    family[`Subgroup${relation}Mask`] = movable("highp uvec4", `Subgroup${relation}Mask`, where, ballot);
    family[`SubGroup${relation}MaskARB`] = movable("uint64_t", `SubGroup${relation}Mask`, since(450), arb);
  }
  return family;
}

function hardwareVariables(): Family {
  const where = since(140, 310);
  const input = (builtIn: BuiltInName, needs: Feature, stages = Stages.All): Declaration =>
    declared("varying in highp int", builtIn, { ...where, stages }, needs);
  const count = (builtIn: BuiltInName, needs: Feature): Declaration =>
    declared("varying in highp uint", builtIn, where, needs);
  const tile = (type: string, builtIn: BuiltInName): Declaration =>
    declared(
      `varying in highp ${type}`,
      builtIn,
      since(460, 310, Stages.Fragment | Stages.Compute),
      extension("GL_QCOM_tile_shading"),
    );
  const processors = extension("GL_NV_shader_sm_builtins");
  const cores = extension("GL_ARM_shader_core_builtins");
  const rasterizing = Stages.Vertex | Stages.Tessellation | Stages.Geometry | Stages.Fragment;
  const multiview = extension("GL_EXT_multiview");
  return {
    DeviceIndex: input("DeviceIndex", extension("GL_EXT_device_group"), Stages.All & ~Stages.Callable),
    ViewIndex: [
      input("ViewIndex", multiview, rasterizing),
      declared("in int", "ViewIndex", onlyIn(Stages.Mesh), multiview),
    ],
    ViewID_OVR: declared(
      "varying in highp uint",
      "ViewIndex",
      since(330, 300, Stages.Vertex | Stages.Fragment),
      extension("GL_OVR_multiview", "GL_OVR_multiview2"),
    ),
    WarpsPerSMNV: count("WarpsPerSMNV", processors),
    SMCountNV: count("SMCountNV", processors),
    WarpIDNV: movable("highp uint", "WarpIDNV", where, processors),
    SMIDNV: movable("highp uint", "SMIDNV", where, processors),
    CoreCountARM: count("CoreCountARM", cores),
    CoreIDARM: count("CoreIDARM", cores),
    CoreMaxIDARM: count("CoreMaxIDARM", cores),
    WarpIDARM: count("WarpIDARM", cores),
    WarpMaxIDARM: count("WarpMaxIDARM", cores),
    TileOffsetQCOM: tile("uvec2", "TileOffsetQCOM"),
    TileDimensionQCOM: tile("uvec3", "TileDimensionQCOM"),
    TileApronSizeQCOM: tile("uvec2", "TileApronSizeQCOM"),
  };
}

function meshVariables(): Family {
  const mesh = onlyIn(Stages.Mesh);
  const both = onlyIn(Stages.Task | Stages.Mesh);
  const nv = extension("GL_NV_mesh_shader");
  const ext = extension("GL_EXT_mesh_shader");
  return {
    TaskCountNV: declared("out uint", "TaskCountNV", onlyIn(Stages.Task), nv),
    PrimitiveCountNV: declared("out uint", "PrimitiveCountNV", mesh, nv),
    PrimitiveIndicesNV: declared("out uint[]", "PrimitiveIndicesNV", mesh, nv),
    MeshViewCountNV: declared("in uint", "MeshViewCountNV", both, nv),
    MeshViewIndicesNV: declared("in uint[4]", "MeshViewIndicesNV", both, nv),
    PrimitivePointIndicesEXT: declared("out uint[]", "PrimitivePointIndicesEXT", mesh, ext),
    PrimitiveLineIndicesEXT: declared("out uvec2[]", "PrimitiveLineIndicesEXT", mesh, ext),
    PrimitiveTriangleIndicesEXT: declared("out uvec3[]", "PrimitiveTriangleIndicesEXT", mesh, ext),
  };
}
