// The ids that `layout(...)` takes: GLSL 4.60, 4.4.

import { integerValue } from "../../../core/semantics/constness.ts";
import type { Position } from "../../../core/source/sources.ts";
import { isAmong, Stage, Stages, stageNames } from "../../../core/source/stage.ts";
import { didYouMean } from "../../../core/source/suggest.ts";
import { DERIVATIVE_GROUPS, STENCILS } from "../../../core/tree/modes.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { type ImageFormatName, imageFormats } from "../../../core/types/image-format.ts";
import { copyLayout, type Layout } from "../../../core/types/layout.ts";
import { Flag, replaceLayout, withFlags, withLayout } from "../../../core/types/qualifier.ts";
import { EVERY_VERSION, type Feature } from "../language/dialect.ts";
import type { Extension } from "../language/extensions.ts";
import * as features from "../language/features.ts";
import type { Context } from "./context.ts";
import type { Qualifiers } from "./declared.ts";
import { checkHeapOffset } from "./heaps.ts";
import { requireInteger } from "./values.ts";

type NumberField = { [Field in keyof Layout]: Layout[Field] extends number ? Field : never }[keyof Layout];

/** An id with neither `sets` nor `field` is a setting for the whole stage. */
interface LayoutId {
  /** Outside these, the id does not exist. */
  readonly stages?: Stages;
  readonly needs?: Feature;
  /** Every version has it, when compiling to SPIR-V. */
  readonly comesWithSpirv?: boolean;
  readonly sets?: Partial<Layout>;
}

interface ValuedId extends LayoutId {
  readonly field?: NumberField;
  readonly least?: number;
  readonly most?: number | ((context: Context) => number);
  /** Any further rule or effect. It gives what is wrong with the value, which is kept all the same. */
  readonly apply?: (context: Context, value: number, gathered: Qualifiers) => string | undefined;
}

const VULKAN: Feature = { ...EVERY_VERSION, target: "vulkan" };
const SPIRV: Feature = { ...EVERY_VERSION, target: "spirv" };
const NOT_SPIRV: Feature = { ...EVERY_VERSION, target: "not-spirv" };
const IMAGES: Feature = { desktop: 420, es: 310, desktopExtensions: ["GL_ARB_shader_image_load_store"] };
const BLENDING: Feature = { es: 320, extensions: ["GL_KHR_blend_equation_advanced"] };
const BEFORE_RASTER = Stages.Vertex | Stages.Tessellation | Stages.Geometry;
const CAPTURE: Feature = { ...features.enhancedLayouts, stages: BEFORE_RASTER };

const BLEND_EQUATIONS =
  "multiply screen overlay darken lighten colordodge colorburn hardlight softlight difference exclusion " +
  "hsl_hue hsl_saturation hsl_color hsl_luminosity all_equations";

const GEOMETRY: LayoutId = { stages: Stages.Geometry };
const EVALUATION: LayoutId = { stages: Stages.TessEvaluation };
const COORDINATES: LayoutId = { stages: Stages.Fragment, needs: features.desktopOnly };
const INTERLOCK: LayoutId = { stages: Stages.Fragment, needs: { extensions: ["GL_ARB_fragment_shader_interlock"] } };
const DEPTH: LayoutId = {
  stages: Stages.Fragment,
  needs: {
    desktop: 420,
    desktopExtensions: ["GL_ARB_conservative_depth"],
    esExtensions: ["GL_EXT_conservative_depth"],
  },
};

const OF_MESHES: LayoutId = { stages: Stages.Geometry | Stages.Mesh };
const TILES = fragmentId("GL_EXT_shader_tile_image");
const HEAPS: Feature = { extensions: ["GL_EXT_descriptor_heap"], target: "vulkan" };
const STRUCTURED_HEAPS = needing("GL_EXT_structured_descriptor_heap");
const TILE_SHADING = needing("GL_QCOM_tile_shading");
const EARLY_AND_LATE = fragmentId("GL_AMD_shader_early_and_late_fragment_tests");

function needing(...extensions: Extension[]): Feature {
  return { extensions };
}

function fragmentId(extension: Extension): LayoutId {
  return { stages: Stages.Fragment, needs: needing(extension) };
}

function shaderRecord(extension: Extension): LayoutId {
  return { stages: Stages.RayTracing, sets: { isShaderRecord: true }, needs: needing(extension) };
}

const plainIds: Readonly<Record<string, LayoutId>> = {
  column_major: { sets: { matrixOrder: "column_major" } },
  row_major: { sets: { matrixOrder: "row_major" } },
  shared: { sets: { packing: "shared" }, needs: NOT_SPIRV },
  packed: { sets: { packing: "packed" }, needs: NOT_SPIRV },
  std140: { sets: { packing: "std140" } },
  std430: {
    sets: { packing: "std430" },
    needs: { ...features.bufferBlocks, extensions: ["GL_EXT_scalar_block_layout"] },
  },
  scalar: { sets: { packing: "scalar" }, needs: { extensions: ["GL_EXT_scalar_block_layout"], target: "vulkan" } },
  push_constant: { sets: { isPushConstant: true }, needs: VULKAN },

  points: OF_MESHES,
  lines: OF_MESHES,
  lines_adjacency: GEOMETRY,
  line_strip: GEOMETRY,
  triangles: { stages: Stages.Mesh | Stages.Geometry | Stages.TessEvaluation },
  triangles_adjacency: GEOMETRY,
  triangle_strip: GEOMETRY,
  quads: EVALUATION,
  isolines: EVALUATION,
  equal_spacing: EVALUATION,
  fractional_even_spacing: EVALUATION,
  fractional_odd_spacing: EVALUATION,
  cw: EVALUATION,
  ccw: EVALUATION,
  point_mode: EVALUATION,

  origin_upper_left: COORDINATES,
  pixel_center_integer: COORDINATES,
  early_fragment_tests: { stages: Stages.Fragment, needs: IMAGES },
  post_depth_coverage: {
    stages: Stages.Fragment,
    needs: { extensions: ["GL_ARB_post_depth_coverage", "GL_EXT_post_depth_coverage"] },
  },
  pixel_interlock_ordered: INTERLOCK,
  pixel_interlock_unordered: INTERLOCK,
  sample_interlock_ordered: INTERLOCK,
  sample_interlock_unordered: INTERLOCK,
  shading_rate_interlock_ordered: INTERLOCK,
  shading_rate_interlock_unordered: INTERLOCK,
  depth_any: DEPTH,
  depth_greater: DEPTH,
  depth_less: DEPTH,
  depth_unchanged: DEPTH,
  buffer_reference: {
    sets: { isReference: true },
    needs: { extensions: ["GL_EXT_buffer_reference"], target: "vulkan" },
  },
  shaderrecordext: shaderRecord("GL_EXT_ray_tracing"),
  shaderrecordnv: shaderRecord("GL_NV_ray_tracing"),
  primitive_culling: { needs: needing("GL_EXT_ray_flags_primitive_culling") },
  passthrough: { ...GEOMETRY, sets: { isPassthrough: true }, needs: needing("GL_NV_geometry_shader_passthrough") },
  viewport_relative: {
    stages: BEFORE_RASTER,
    sets: { isViewportRelative: true },
    needs: needing("GL_NV_viewport_array2"),
  },
  override_coverage: { ...fragmentId("GL_NV_sample_mask_override_coverage"), sets: { overridesCoverage: true } },
  early_and_late_fragment_tests_amd: EARLY_AND_LATE,
  non_coherent_color_attachment_readext: TILES,
  non_coherent_depth_attachment_readext: TILES,
  non_coherent_stencil_attachment_readext: TILES,
  tile_attachmentqcom: {
    stages: Stages.Fragment | Stages.Compute,
    sets: { isTileAttachment: true },
    needs: TILE_SHADING,
  },
  non_coherent_attachment_readqcom: { stages: Stages.Fragment, needs: TILE_SHADING },
  descriptor_heap: { sets: { heap: "descriptors" }, needs: HEAPS },
  buffer_type: { sets: { isBufferType: true }, needs: STRUCTURED_HEAPS },
  full_quads: fragmentId("GL_EXT_shader_quad_control"),
  quad_derivatives: { needs: needing("GL_EXT_shader_quad_control") },
};

const BINDLESS_IDS = ["bindless_sampler", "bindless_image", "bound_sampler", "bound_image"] as const;

export function isOneOf<Id extends string>(id: string, ids: readonly Id[]): id is Id {
  return ids.some((each) => each === id);
}

function findPlainId(id: string): LayoutId | undefined {
  if (Object.hasOwn(plainIds, id)) return plainIds[id];
  if (isImageFormat(id)) {
    return { sets: { format: id }, needs: imageFormats[id].isBasic ? IMAGES : { ...IMAGES, es: undefined } };
  }
  if (isOneOf(id, STENCILS)) return EARLY_AND_LATE;
  if (isOneOf(id, BINDLESS_IDS)) return { sets: { binds: id }, needs: features.bindless };
  if (isOneOf(id, DERIVATIVE_GROUPS)) {
    if (id.endsWith("nv")) return { stages: Stages.Compute, needs: needing("GL_NV_compute_shader_derivatives") };
    return { stages: Stages.Workgroup, needs: needing("GL_KHR_compute_shader_derivatives") };
  }
  const isBlending = BLEND_EQUATIONS.split(" ").some((equation) => id === `blend_support_${equation}`);
  return isBlending ? { stages: Stages.Fragment, needs: BLENDING } : undefined;
}

function isImageFormat(id: string): id is ImageFormatName {
  return Object.hasOwn(imageFormats, id);
}

function captures({ module }: Context, value: number, limit: number): string | undefined {
  module.modes.switches.add("transform_feedback");
  return value > limit ? `must be at most ${limit}` : undefined;
}

function powerOfTwo(_: Context, value: number): string | undefined {
  return value > 0 && (value & (value - 1)) === 0 ? undefined : "must be a power of 2";
}

/** The suffix of the resource limits that hold for the task and mesh stages. */
export function meshVendor({ dialect }: Context): "EXT" | "NV" {
  return dialect.isOn("GL_EXT_mesh_shader") ? "EXT" : "NV";
}

function mostVertices(context: Context): number {
  const { resources } = context.options;
  return context.dialect.stage === Stage.Mesh
    ? resources[`MaxMeshOutputVertices${meshVendor(context)}`]
    : resources.MaxGeometryOutputVertices;
}

const WORKGROUPS: Feature = { desktop: 430, es: 310, desktopExtensions: ["GL_ARB_compute_shader"] };
const TILE_RATE: ValuedId = { stages: Stages.Compute, needs: TILE_SHADING, least: 1 };
const LOCAL_SIZE: ValuedId = { stages: Stages.Workgroup, needs: WORKGROUPS, least: 1 };
const LOCAL_SIZE_ID: ValuedId = { stages: Stages.Workgroup, needs: { ...WORKGROUPS, target: "spirv" } };

const valuedIds: Readonly<Record<string, ValuedId>> = {
  location: { field: "location", needs: features.attributeLocations, most: 4094 },
  component: { field: "component", needs: features.enhancedLayouts, most: 3 },
  index: {
    field: "index",
    stages: Stages.Fragment,
    needs: { ...features.attributeLocations, es: undefined, esExtensions: ["GL_EXT_blend_func_extended"] },
    most: 1,
  },
  set: {
    field: "set",
    most: ({ options }) => (options.relaxedBindingLimits ? Infinity : 62),
    apply: ({ dialect }, set) => (set === 0 || dialect.isVulkan ? undefined : "must be 0, except for Vulkan"),
  },
  binding: {
    field: "binding",
    needs: { desktop: 420, es: 310, desktopExtensions: ["GL_ARB_shading_language_420pack"] },
    most: ({ options }) => (options.relaxedBindingLimits ? Infinity : 65534),
  },
  offset: {
    field: "offset",
    needs: { desktop: 420, es: 310, desktopExtensions: ["GL_ARB_enhanced_layouts", "GL_ARB_shader_atomic_counters"] },
    comesWithSpirv: true,
  },
  align: {
    field: "align",
    needs: features.enhancedLayouts,
    comesWithSpirv: true,
    apply: powerOfTwo,
  },
  buffer_reference_align: { field: "referenceAlign", needs: needing("GL_EXT_buffer_reference"), apply: powerOfTwo },
  bank: { field: "bank", needs: needing("GL_NV_push_constant_bank"), most: 254 },
  member_offset: { field: "bankOffset", needs: needing("GL_NV_push_constant_bank") },
  secondary_view_offset: {
    field: "secondaryViewOffset",
    stages: BEFORE_RASTER,
    needs: needing("GL_NV_stereo_view_rendering"),
  },
  num_views: { needs: needing("GL_OVR_multiview", "GL_OVR_multiview2") },
  constant_id: {
    field: "constantId",
    needs: SPIRV,
    most: 2046,
    apply: ({ slots }, id, gathered) => {
      gathered.qualifier = withFlags(gathered.qualifier, gathered.qualifier.flags | Flag.SpecConstant);
      const isTaken = slots.constantIds.has(id);
      slots.constantIds.add(id);
      return isTaken ? `${id} is used twice` : undefined;
    },
  },
  input_attachment_index: { field: "attachmentIndex", needs: VULKAN, most: 254 },
  xfb_buffer: {
    field: "xfbBuffer",
    needs: CAPTURE,
    most: 14,
    apply: (context, buffer) => captures(context, buffer, context.options.resources.MaxTransformFeedbackBuffers - 1),
  },
  xfb_offset: {
    field: "xfbOffset",
    needs: CAPTURE,
    apply: (context, offset) => captures(context, offset, Infinity),
    most: 8190,
  },
  xfb_stride: {
    field: "xfbStride",
    needs: CAPTURE,
    most: 16382,
    apply: (context, stride) =>
      captures(context, stride, 4 * context.options.resources.MaxTransformFeedbackInterleavedComponents),
  },
  stream: {
    field: "stream",
    stages: Stages.Geometry,
    needs: features.desktopOnly,
    apply: ({ module }, stream) => {
      if (stream > 0) module.modes.switches.add("multiple_streams");
      return undefined;
    },
  },

  vertices: { stages: Stages.TessControl, least: 1 },
  max_vertices: { ...OF_MESHES, most: mostVertices },
  max_primitives: {
    stages: Stages.Mesh,
    needs: features.meshStages,
    most: (context) => context.options.resources[`MaxMeshOutputPrimitives${meshVendor(context)}`],
  },
  invocations: {
    stages: Stages.Geometry,
    least: 1,
    needs: { desktop: 400, es: 0, desktopExtensions: ["GL_ARB_gpu_shader5", "GL_NV_gpu_shader5"] },
  },
  shading_rate_xqcom: { ...TILE_RATE, apply: powerOfTwo },
  shading_rate_yqcom: { ...TILE_RATE, apply: powerOfTwo },
  shading_rate_zqcom: TILE_RATE,
  descriptor_stride: { field: "heapStride", needs: HEAPS, apply: powerOfTwo },
  descriptor_size: { field: "descriptorSize", needs: STRUCTURED_HEAPS, least: 1 },
  heap_offset: { needs: HEAPS },
  local_size_x: LOCAL_SIZE,
  local_size_y: LOCAL_SIZE,
  local_size_z: LOCAL_SIZE,
  local_size_x_id: LOCAL_SIZE_ID,
  local_size_y_id: LOCAL_SIZE_ID,
  local_size_z_id: LOCAL_SIZE_ID,
};

const valuedRows = new Map(Object.entries(valuedIds));

export function addLayoutId(
  context: Context,
  gathered: Qualifiers,
  position: Position,
  written: string,
  argument: Expression | undefined,
): void {
  const { dialect } = context;
  const id = written.toLowerCase();
  if (id === "shared" || id === "packed") {
    if (context.relaxed !== undefined) return;
    dialect.refuseInWebGl(position, `the layout '${id}': it has only 'std140'`);
  }
  const valued = valuedRows.get(id);
  const plain = argument !== undefined && valued !== undefined ? undefined : findPlainId(id);
  const row = argument === undefined ? plain : valued;
  if (row === undefined || !isAmong(dialect.stage, row.stages ?? Stages.All)) {
    let fault = "is not a layout qualifier";
    if (row !== undefined) fault += ` of a ${stageNames[dialect.stage].prose} shader`;
    else if (plain ?? valued) fault = valued ? "needs a value" : "takes no value";
    context.diagnostics.error(position, "unknown-layout", `'${written}' ${fault}`, {
      facts: [id, argument ? "=" : ""],
      hint: (plain ?? valued) ? undefined : didYouMean(id, Object.keys(argument ? valuedIds : plainIds)),
    });
    return;
  }
  if (row.needs !== undefined && !(row.comesWithSpirv && dialect.makesSpirv))
    dialect.require(position, row.needs, `'${id}'`);

  if (id === "heap_offset" && argument !== undefined) {
    gathered.qualifier = withLayout(gathered.qualifier, { heapOffset: checkHeapOffset(context, argument) });
    return;
  }
  const value = argument && valued ? checkValue(context, gathered, position, id, valued, argument) : 0;
  if (value === undefined) return;
  if (argument !== undefined && valued?.field !== undefined) {
    const layout = copyLayout(gathered.qualifier.layout);
    layout[valued.field] = value;
    gathered.qualifier = replaceLayout(gathered.qualifier, layout);
  } else if (row.sets === undefined) gathered.settings = [...gathered.settings, { id, value }];
  else gathered.qualifier = withLayout(gathered.qualifier, row.sets);
}

function checkValue(
  context: Context,
  gathered: Qualifiers,
  position: Position,
  id: string,
  row: ValuedId,
  argument: Expression,
): number | undefined {
  const refuse = (fault: string): undefined => {
    context.diagnostics.error(position, "bad-layout", `'${id}' ${fault}`);
    return undefined;
  };
  if (!requireInteger(context, argument, `the value of '${id}'`)) return undefined;
  const value = integerValue(argument);
  if (value === undefined) return refuse("needs a value that is known when compiling");
  if (argument.kind === NodeKind.Constant && !argument.isLiteral) {
    context.dialect.require(position, features.enhancedLayouts, "a layout value that is not a plain number");
  }
  const { least = 0, most = 2 ** 31 - 1 } = row;
  const bound = typeof most === "number" ? most : most(context);
  if (value < least) return refuse(`must be at least ${least}`);
  if (value > bound) return refuse(`must be at most ${bound}`);
  const fault = row.apply?.(context, value, gathered);
  if (fault !== undefined) refuse(fault);
  return value;
}
