// What a shader declares about its stage as a whole.

import { UNSET } from "../types/layout.ts";
import type { RawDeclaration } from "../types/raw.ts";
import type { Expression } from "./nodes.ts";

export type Primitive =
  | "points"
  | "lines"
  | "lines_adjacency"
  | "line_strip"
  | "triangles"
  | "triangles_adjacency"
  | "triangle_strip"
  | "quads"
  | "isolines";

/** The vertices of an input primitive of a geometry shader. */
export const vertexCounts: Readonly<Partial<Record<Primitive, number>>> = {
  points: 1,
  lines: 2,
  lines_adjacency: 4,
  triangles: 3,
  triangles_adjacency: 6,
};

/** A mode that is on or off. Where a layout qualifier or pragma turns it on, it has that name. */
export type ModeSwitch =
  | "point_mode"
  | "origin_upper_left"
  | "pixel_center_integer"
  | "early_fragment_tests"
  | "post_depth_coverage"
  | "early_and_late_fragment_tests_amd"
  | "non_coherent_attachment_readqcom"
  | "full_quads"
  | "quad_derivatives"
  | "primitive_culling"
  | "non_coherent_color_attachment_readext"
  | "non_coherent_depth_attachment_readext"
  | "non_coherent_stencil_attachment_readext"
  | "shader_64bit_indexing"
  | "promote_uint32_indices"
  | "subgroup_uniform_control_flow"
  | "maximally_reconverges"
  /** Some block is a `buffer_reference`. */
  | "physical_addresses"
  /** Some input of the geometry stage is `passthrough`. */
  | "passthrough"
  | "use_storage_buffer"
  | "use_vulkan_memory_model"
  | "use_variable_pointers"
  | "use_replicated_composites"
  | "glslang_binary_double_output"
  | "invariant_all"
  /** Some output has a transform feedback qualifier. */
  | "transform_feedback"
  /** Some output is in a stream other than 0, or a stream is emitted to by number. */
  | "multiple_streams"
  /** `gl_FragDepth` is assigned to. */
  | "depth_replacing"
  /** `gl_FragStencilRefARB` is. */
  | "stencil_replacing"
  /** The functions that begin and end the interlock are called. */
  | "begins_interlock"
  | "ends_interlock"
  /** `gl_FragCoord` is redeclared. */
  | "frag_coord_redeclared";

export const INTERLOCKS = [
  "pixel_interlock_ordered",
  "pixel_interlock_unordered",
  "sample_interlock_ordered",
  "sample_interlock_unordered",
  "shading_rate_interlock_ordered",
  "shading_rate_interlock_unordered",
] as const;

export type Interlock = (typeof INTERLOCKS)[number];

export const DERIVATIVE_GROUPS = [
  "derivative_group_quadsnv",
  "derivative_group_linearnv",
  "derivative_group_quadskhr",
  "derivative_group_linearkhr",
] as const;

export const STENCILS = [
  "stencil_ref_unchanged_front_amd",
  "stencil_ref_greater_front_amd",
  "stencil_ref_less_front_amd",
  "stencil_ref_unchanged_back_amd",
  "stencil_ref_greater_back_amd",
  "stencil_ref_less_back_amd",
] as const;

export interface Modes {
  readonly switches: Set<ModeSwitch>;
  /** The vertices of an output patch, or the most that a geometry or mesh shader emits. */
  vertices: number;
  /** The most that a mesh shader emits. */
  primitives: number;
  /** `num_views` */
  views: number;
  invocations: number;
  inputPrimitive: Primitive | undefined;
  outputPrimitive: Primitive | undefined;
  spacing: "equal_spacing" | "fractional_even_spacing" | "fractional_odd_spacing" | undefined;
  winding: "cw" | "ccw" | undefined;
  depth: "depth_any" | "depth_greater" | "depth_less" | "depth_unchanged" | undefined;
  interlock: Interlock | undefined;
  stencil: (typeof STENCILS)[number] | undefined;
  /** How the invocations of a workgroup form the quads that derivatives need. */
  derivativeGroup: (typeof DERIVATIVE_GROUPS)[number] | undefined;
  /** For x, y and z; `UNSET` counts as 1. */
  readonly localSize: number[];
  /** The specialization constants that replace `localSize`. */
  readonly localSizeIds: number[];
  /** For x, y and z, where the front end gives the specialization constants themselves, or expressions of them. */
  localSizeValues: readonly Expression[] | undefined;
  /** The `blend_support_...` qualifiers given. */
  readonly blendEquations: Set<string>;
  /** For x, y and z, where a compute shader runs once for each part of a tile. */
  readonly tileRate: number[];
  readonly raw: RawDeclaration[];
  /** By buffer number. */
  readonly xfbBuffers: Map<number, XfbBuffer>;
}

export interface XfbBuffer {
  /** As declared. Linking sets it to `usedBytes`, aligned, where it was not. */
  stride: number;
  /** The end of the last output captured. */
  usedBytes: number;
  /** The size of the widest component captured. */
  alignment: number;
}

export function hasSpecializedSize({ localSizeIds, localSizeValues }: Modes): boolean {
  return localSizeValues !== undefined || localSizeIds.some((id) => id !== UNSET);
}

export function defaultModes(): Modes {
  return {
    switches: new Set(),
    vertices: UNSET,
    primitives: UNSET,
    views: UNSET,
    invocations: UNSET,
    inputPrimitive: undefined,
    outputPrimitive: undefined,
    spacing: undefined,
    winding: undefined,
    depth: undefined,
    interlock: undefined,
    stencil: undefined,
    derivativeGroup: undefined,
    localSize: [UNSET, UNSET, UNSET],
    localSizeIds: [UNSET, UNSET, UNSET],
    localSizeValues: undefined,
    blendEquations: new Set(),
    tileRate: [UNSET, UNSET, UNSET],
    raw: [],
    xfbBuffers: new Map(),
  };
}
