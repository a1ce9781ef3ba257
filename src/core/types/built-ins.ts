// What the built-in variables mean, whichever language named them.

import { BuiltIn, Capability } from "../../spirv/generated/enums.ts";
import type { Needs } from "../../spirv/needs.ts";
import { isAmong, Stage, Stages } from "../source/stage.ts";
import { SpirvVersion } from "../source/target.ts";

export interface BuiltInVariable {
  /** The decoration. */
  readonly spirv: BuiltIn;
  readonly needs?: Needs | NeedsRule;
  /** As a member of a block, it has its needs only if it is accessed. */
  readonly needsOnlyWhenUsed?: boolean;
}

type NeedsRule = (stage: Stage, version: SpirvVersion) => Needs | undefined;

function needs(extension: string | undefined, ...capabilities: Capability[]): Needs {
  return { capabilities, extension };
}

/** For an extension that a later version of SPIR-V took in. */
function coreSince(first: SpirvVersion, extension: string, capability: Capability): NeedsRule {
  return (_, version) => needs(version < first ? extension : undefined, capability);
}

function pointSizeNeeds(stage: Stage): Needs | undefined {
  if (stage === Stage.Geometry) return needs(undefined, Capability.GeometryPointSize);
  return isAmong(stage, Stages.Tessellation) ? needs(undefined, Capability.TessellationPointSize) : undefined;
}

/** The layer and the viewport belong to the geometry stage; the stages before it came by them later. */
function routingNeeds(inGeometry: Capability, beforeGeometry: Capability): NeedsRule {
  return (stage, version) => {
    if (stage === Stage.Geometry || stage === Stage.Fragment) return needs(undefined, inGeometry);
    if (!isAmong(stage, Stages.Vertex | Stages.Tessellation)) return undefined;
    return version < SpirvVersion.V1_5
      ? needs("SPV_EXT_shader_viewport_index_layer", Capability.ShaderViewportIndexLayerEXT)
      : needs(undefined, beforeGeometry);
  };
}

const PER_SAMPLE = needs(undefined, Capability.SampleRateShading);
const DRAW_PARAMETERS = coreSince(SpirvVersion.V1_3, "SPV_KHR_shader_draw_parameters", Capability.DrawParameters);
const SUBGROUP = needs(undefined, Capability.GroupNonUniform);
const SUBGROUP_MASK = needs(undefined, Capability.GroupNonUniform, Capability.GroupNonUniformBallot);
const ARB_BALLOT = needs("SPV_KHR_shader_ballot", Capability.SubgroupBallotKHR);
const SHADING_RATE = needs("SPV_KHR_fragment_shading_rate", Capability.FragmentShadingRateKHR);
const NV_SHADING_RATE = needs("SPV_NV_shading_rate", Capability.ShadingRateNV);
const DENSITY = needs("SPV_EXT_fragment_invocation_density", Capability.FragmentDensityEXT);
const BARYCENTRIC = needs("SPV_KHR_fragment_shader_barycentric", Capability.FragmentBarycentricKHR);
const NV_BARYCENTRIC = needs("SPV_NV_fragment_shader_barycentric", Capability.FragmentBarycentricNV);
const AMD_BARYCENTRIC = needs("SPV_AMD_shader_explicit_vertex_parameter");
const STEREO = needs("SPV_NV_stereo_view_rendering", Capability.ShaderStereoViewNV);
const PER_VIEW = needs("SPV_NVX_multiview_per_view_attributes", Capability.PerViewAttributesNV);
const NV_PROCESSORS = needs("SPV_NV_shader_sm_builtins", Capability.ShaderSMBuiltinsNV);
const ARM_CORES = needs("SPV_ARM_core_builtins", Capability.CoreBuiltinsARM);
const TILES = needs("SPV_QCOM_tile_shading", Capability.TileShadingQCOM);
const MICROMAP = needs("SPV_NV_displacement_micromap", Capability.RayTracingDisplacementMicromapNV);
const SPHERES = needs("SPV_NV_linear_swept_spheres", Capability.RayTracingLinearSweptSpheresGeometryNV);

/** Keyed by what glslang's tree calls them, except where it gives two the same name or has none. */
const table = {
  // The vertex stages
  VertexId: { spirv: BuiltIn.VertexId },
  InstanceId: { spirv: BuiltIn.InstanceId },
  VertexIndex: { spirv: BuiltIn.VertexIndex },
  InstanceIndex: { spirv: BuiltIn.InstanceIndex },
  BaseVertex: { spirv: BuiltIn.BaseVertex, needs: DRAW_PARAMETERS },
  BaseInstance: { spirv: BuiltIn.BaseInstance, needs: DRAW_PARAMETERS },
  DrawId: { spirv: BuiltIn.DrawIndex, needs: DRAW_PARAMETERS },
  Position: { spirv: BuiltIn.Position },
  PointSize: { spirv: BuiltIn.PointSize, needs: pointSizeNeeds, needsOnlyWhenUsed: true },
  ClipDistance: {
    spirv: BuiltIn.ClipDistance,
    needs: needs(undefined, Capability.ClipDistance),
    needsOnlyWhenUsed: true,
  },
  CullDistance: {
    spirv: BuiltIn.CullDistance,
    needs: needs(undefined, Capability.CullDistance),
    needsOnlyWhenUsed: true,
  },
  InvocationID: { spirv: BuiltIn.InvocationId },
  PrimitiveID: {
    spirv: BuiltIn.PrimitiveId,
    needs: (stage) => (stage === Stage.Fragment ? needs(undefined, Capability.Geometry) : undefined),
  },
  Layer: { spirv: BuiltIn.Layer, needs: routingNeeds(Capability.Geometry, Capability.ShaderLayer) },
  ViewportIndex: {
    spirv: BuiltIn.ViewportIndex,
    needs: routingNeeds(Capability.MultiViewport, Capability.ShaderViewportIndex),
  },
  PatchVertices: { spirv: BuiltIn.PatchVertices },
  TessLevelOuter: { spirv: BuiltIn.TessLevelOuter },
  TessLevelInner: { spirv: BuiltIn.TessLevelInner },
  TessCoord: { spirv: BuiltIn.TessCoord },

  // The fragment stage
  FragCoord: { spirv: BuiltIn.FragCoord },
  PointCoord: { spirv: BuiltIn.PointCoord },
  Face: { spirv: BuiltIn.FrontFacing },
  FragDepth: { spirv: BuiltIn.FragDepth },
  HelperInvocation: { spirv: BuiltIn.HelperInvocation },
  SampleId: { spirv: BuiltIn.SampleId, needs: PER_SAMPLE },
  SamplePosition: { spirv: BuiltIn.SamplePosition, needs: PER_SAMPLE },
  /** Both the input and the output. */
  SampleMaskIn: { spirv: BuiltIn.SampleMask },
  FragStencilRef: {
    spirv: BuiltIn.FragStencilRefEXT,
    needs: needs("SPV_EXT_shader_stencil_export", Capability.StencilExportEXT),
  },
  FragFullyCoveredNV: {
    spirv: BuiltIn.FullyCoveredEXT,
    needs: needs("SPV_EXT_fragment_fully_covered", Capability.FragmentFullyCoveredEXT),
  },
  ShadingRateKHR: { spirv: BuiltIn.ShadingRateKHR, needs: SHADING_RATE },
  PrimitiveShadingRateKHR: { spirv: BuiltIn.PrimitiveShadingRateKHR, needs: SHADING_RATE },
  FragSizeEXT: { spirv: BuiltIn.FragSizeEXT, needs: DENSITY },
  FragInvocationCountEXT: { spirv: BuiltIn.FragInvocationCountEXT, needs: DENSITY },
  FragmentSizeNV: { spirv: BuiltIn.FragmentSizeNV, needs: NV_SHADING_RATE },
  InvocationsPerPixelNV: { spirv: BuiltIn.InvocationsPerPixelNV, needs: NV_SHADING_RATE },
  BaryCoordKHR: { spirv: BuiltIn.BaryCoordKHR, needs: BARYCENTRIC },
  BaryCoordNoPerspKHR: { spirv: BuiltIn.BaryCoordNoPerspKHR, needs: BARYCENTRIC },
  BaryCoordNV: { spirv: BuiltIn.BaryCoordNV, needs: NV_BARYCENTRIC },
  BaryCoordNoPerspNV: { spirv: BuiltIn.BaryCoordNoPerspNV, needs: NV_BARYCENTRIC },
  BaryCoordNoPersp: { spirv: BuiltIn.BaryCoordNoPerspAMD, needs: AMD_BARYCENTRIC },
  BaryCoordNoPerspCentroid: { spirv: BuiltIn.BaryCoordNoPerspCentroidAMD, needs: AMD_BARYCENTRIC },
  BaryCoordNoPerspSample: { spirv: BuiltIn.BaryCoordNoPerspSampleAMD, needs: AMD_BARYCENTRIC },
  BaryCoordSmooth: { spirv: BuiltIn.BaryCoordSmoothAMD, needs: AMD_BARYCENTRIC },
  BaryCoordSmoothCentroid: { spirv: BuiltIn.BaryCoordSmoothCentroidAMD, needs: AMD_BARYCENTRIC },
  BaryCoordSmoothSample: { spirv: BuiltIn.BaryCoordSmoothSampleAMD, needs: AMD_BARYCENTRIC },
  BaryCoordPullModel: { spirv: BuiltIn.BaryCoordPullModelAMD, needs: AMD_BARYCENTRIC },

  // Workgroups and subgroups
  NumWorkGroups: { spirv: BuiltIn.NumWorkgroups },
  WorkGroupSize: { spirv: BuiltIn.WorkgroupSize },
  WorkGroupID: { spirv: BuiltIn.WorkgroupId },
  LocalInvocationID: { spirv: BuiltIn.LocalInvocationId },
  GlobalInvocationID: { spirv: BuiltIn.GlobalInvocationId },
  LocalInvocationIndex: { spirv: BuiltIn.LocalInvocationIndex },
  NumSubgroups: { spirv: BuiltIn.NumSubgroups, needs: SUBGROUP },
  SubgroupID: { spirv: BuiltIn.SubgroupId, needs: SUBGROUP },
  SubgroupSize: { spirv: BuiltIn.SubgroupSize, needs: SUBGROUP },
  SubgroupInvocationID: { spirv: BuiltIn.SubgroupLocalInvocationId, needs: SUBGROUP },
  SubgroupEqMask: { spirv: BuiltIn.SubgroupEqMask, needs: SUBGROUP_MASK },
  SubgroupGeMask: { spirv: BuiltIn.SubgroupGeMask, needs: SUBGROUP_MASK },
  SubgroupGtMask: { spirv: BuiltIn.SubgroupGtMask, needs: SUBGROUP_MASK },
  SubgroupLeMask: { spirv: BuiltIn.SubgroupLeMask, needs: SUBGROUP_MASK },
  SubgroupLtMask: { spirv: BuiltIn.SubgroupLtMask, needs: SUBGROUP_MASK },
  SubGroupSize: { spirv: BuiltIn.SubgroupSize, needs: ARB_BALLOT },
  SubGroupInvocation: { spirv: BuiltIn.SubgroupLocalInvocationId, needs: ARB_BALLOT },
  // These five are 64-bit integers in the tree, and vectors of four words in SPIR-V.
  SubGroupEqMask: { spirv: BuiltIn.SubgroupEqMask, needs: ARB_BALLOT },
  SubGroupGeMask: { spirv: BuiltIn.SubgroupGeMask, needs: ARB_BALLOT },
  SubGroupGtMask: { spirv: BuiltIn.SubgroupGtMask, needs: ARB_BALLOT },
  SubGroupLeMask: { spirv: BuiltIn.SubgroupLeMask, needs: ARB_BALLOT },
  SubGroupLtMask: { spirv: BuiltIn.SubgroupLtMask, needs: ARB_BALLOT },
  WarpsPerSMNV: { spirv: BuiltIn.WarpsPerSMNV, needs: NV_PROCESSORS },
  SMCountNV: { spirv: BuiltIn.SMCountNV, needs: NV_PROCESSORS },
  WarpIDNV: { spirv: BuiltIn.WarpIDNV, needs: NV_PROCESSORS },
  SMIDNV: { spirv: BuiltIn.SMIDNV, needs: NV_PROCESSORS },
  CoreCountARM: { spirv: BuiltIn.CoreCountARM, needs: ARM_CORES },
  CoreIDARM: { spirv: BuiltIn.CoreIDARM, needs: ARM_CORES },
  CoreMaxIDARM: { spirv: BuiltIn.CoreMaxIDARM, needs: ARM_CORES },
  WarpIDARM: { spirv: BuiltIn.WarpIDARM, needs: ARM_CORES },
  WarpMaxIDARM: { spirv: BuiltIn.WarpMaxIDARM, needs: ARM_CORES },
  TileOffsetQCOM: { spirv: BuiltIn.TileOffsetQCOM, needs: TILES },
  TileDimensionQCOM: { spirv: BuiltIn.TileDimensionQCOM, needs: TILES },
  TileApronSizeQCOM: { spirv: BuiltIn.TileApronSizeQCOM, needs: TILES },

  // Devices and views
  DeviceIndex: {
    spirv: BuiltIn.DeviceIndex,
    needs: coreSince(SpirvVersion.V1_3, "SPV_KHR_device_group", Capability.DeviceGroup),
  },
  ViewIndex: {
    spirv: BuiltIn.ViewIndex,
    needs: coreSince(SpirvVersion.V1_3, "SPV_KHR_multiview", Capability.MultiView),
  },
  ViewportMaskNV: {
    spirv: BuiltIn.ViewportMaskNV,
    needs: needs("SPV_NV_viewport_array2", Capability.ShaderViewportMaskNV),
    needsOnlyWhenUsed: true,
  },
  SecondaryPositionNV: { spirv: BuiltIn.SecondaryPositionNV, needs: STEREO, needsOnlyWhenUsed: true },
  SecondaryViewportMaskNV: { spirv: BuiltIn.SecondaryViewportMaskNV, needs: STEREO, needsOnlyWhenUsed: true },
  PositionPerViewNV: { spirv: BuiltIn.PositionPerViewNV, needs: PER_VIEW, needsOnlyWhenUsed: true },
  ViewportMaskPerViewNV: { spirv: BuiltIn.ViewportMaskPerViewNV, needs: PER_VIEW, needsOnlyWhenUsed: true },

  // Task and mesh stages
  TaskCountNV: { spirv: BuiltIn.TaskCountNV },
  PrimitiveCountNV: { spirv: BuiltIn.PrimitiveCountNV },
  PrimitiveIndicesNV: { spirv: BuiltIn.PrimitiveIndicesNV },
  ClipDistancePerViewNV: { spirv: BuiltIn.ClipDistancePerViewNV },
  CullDistancePerViewNV: { spirv: BuiltIn.CullDistancePerViewNV },
  LayerPerViewNV: { spirv: BuiltIn.LayerPerViewNV },
  MeshViewCountNV: { spirv: BuiltIn.MeshViewCountNV },
  MeshViewIndicesNV: { spirv: BuiltIn.MeshViewIndicesNV },
  PrimitivePointIndicesEXT: { spirv: BuiltIn.PrimitivePointIndicesEXT },
  PrimitiveLineIndicesEXT: { spirv: BuiltIn.PrimitiveLineIndicesEXT },
  PrimitiveTriangleIndicesEXT: { spirv: BuiltIn.PrimitiveTriangleIndicesEXT },
  CullPrimitiveEXT: { spirv: BuiltIn.CullPrimitiveEXT },

  // Ray tracing. Those that end in NV serve GL_EXT_ray_tracing too.
  LaunchIdNV: { spirv: BuiltIn.LaunchIdKHR },
  LaunchSizeNV: { spirv: BuiltIn.LaunchSizeKHR },
  WorldRayOriginNV: { spirv: BuiltIn.WorldRayOriginKHR },
  WorldRayDirectionNV: { spirv: BuiltIn.WorldRayDirectionKHR },
  ObjectRayOriginNV: { spirv: BuiltIn.ObjectRayOriginKHR },
  ObjectRayDirectionNV: { spirv: BuiltIn.ObjectRayDirectionKHR },
  ObjectRayTminNV: { spirv: BuiltIn.RayTminKHR },
  ObjectRayTmaxNV: { spirv: BuiltIn.RayTmaxKHR },
  InstanceCustomIndexNV: { spirv: BuiltIn.InstanceCustomIndexKHR },
  GeometryIndexEXT: { spirv: BuiltIn.RayGeometryIndexKHR },
  HitKindNV: { spirv: BuiltIn.HitKindKHR },
  IncomingRayFlagsNV: { spirv: BuiltIn.IncomingRayFlagsKHR },
  ObjectToWorldNV: { spirv: BuiltIn.ObjectToWorldKHR },
  WorldToObjectNV: { spirv: BuiltIn.WorldToObjectKHR },
  // These two are the transposes of what SPIR-V has.
  ObjectToWorld3x4: { spirv: BuiltIn.ObjectToWorldKHR },
  WorldToObject3x4: { spirv: BuiltIn.WorldToObjectKHR },
  CullMask: { spirv: BuiltIn.CullMaskKHR, needs: needs("SPV_KHR_ray_cull_mask", Capability.RayCullMaskKHR) },
  HitTriangleVertexPositions: {
    spirv: BuiltIn.HitTriangleVertexPositionsKHR,
    needs: needs("SPV_KHR_ray_tracing_position_fetch", Capability.RayTracingPositionFetchKHR),
  },
  CurrentRayTimeNV: {
    spirv: BuiltIn.CurrentRayTimeNV,
    needs: needs("SPV_NV_ray_tracing_motion_blur", Capability.RayTracingMotionBlurNV),
  },
  ClusterIDNV: {
    spirv: BuiltIn.ClusterIDNV,
    needs: needs("SPV_NV_cluster_acceleration_structure", Capability.RayTracingClusterAccelerationStructureNV),
  },
  HitMicroTriangleVertexPositionsNV: { spirv: BuiltIn.HitMicroTriangleVertexPositionsNV, needs: MICROMAP },
  HitMicroTriangleVertexBarycentricsNV: { spirv: BuiltIn.HitMicroTriangleVertexBarycentricsNV, needs: MICROMAP },
  HitKindFrontFacingMicroTriangleNV: { spirv: BuiltIn.HitKindFrontFacingMicroTriangleNV, needs: MICROMAP },
  HitKindBackFacingMicroTriangleNV: { spirv: BuiltIn.HitKindBackFacingMicroTriangleNV, needs: MICROMAP },
  HitIsSphereNV: { spirv: BuiltIn.HitIsSphereNV, needs: SPHERES },
  HitIsLSSNV: { spirv: BuiltIn.HitIsLSSNV, needs: SPHERES },
  HitSpherePositionNV: { spirv: BuiltIn.HitSpherePositionNV, needs: SPHERES },
  HitSphereRadiusNV: { spirv: BuiltIn.HitSphereRadiusNV, needs: SPHERES },
  HitLSSPositionsNV: { spirv: BuiltIn.HitLSSPositionsNV, needs: SPHERES },
  HitLSSRadiiNV: { spirv: BuiltIn.HitLSSRadiiNV, needs: SPHERES },
} satisfies Record<string, BuiltInVariable>;

/** These have no decoration, and so no row. Most are of the fixed-function pipeline. */
type Undecorated =
  | "BoundingBox"
  | "FragColor"
  | "FragData"
  | "SecondaryFragColorEXT"
  | "SecondaryFragDataEXT"
  | "Vertex"
  | "Normal"
  | "Color"
  | "SecondaryColor"
  | "ClipVertex"
  | "FrontColor"
  | "BackColor"
  | "FrontSecondaryColor"
  | "BackSecondaryColor"
  | "TexCoord"
  | "FogFragCoord"
  | `MultiTexCoord${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7}`;

export type BuiltInName = keyof typeof table | Undecorated;

export const builtInVariables: Readonly<Partial<Record<BuiltInName, BuiltInVariable>>> = table;
