// The words that stand in template lists and directives: address spaces, access modes, texel formats and extensions.

export enum AddressSpace {
  /** Of an expression that is a value, and not a reference to memory. */
  None,
  Function,
  Private,
  Workgroup,
  Uniform,
  Storage,
  Immediate,
  /** Of textures and samplers. No source spells it. */
  Handle,
}

/** Indexed by `AddressSpace`. */
export const addressSpaceNames: readonly string[] = [
  "",
  "function",
  "private",
  "workgroup",
  "uniform",
  "storage",
  "immediate",
  "handle",
];

export enum Access {
  None = 0,
  Read = 1,
  Write = 2,
  ReadWrite = Read | Write,
}

/** Indexed by `Access`. */
export const accessNames: readonly string[] = ["", "read", "write", "read_write"];

export function defaultAccess(space: AddressSpace): Access {
  return space <= AddressSpace.Workgroup ? Access.ReadWrite : Access.Read;
}

export function texelFormats(): string[] {
  const channels = {
    8: ["unorm", "snorm", "uint", "sint"],
    16: ["unorm", "snorm", "uint", "sint", "float"],
    32: ["uint", "sint", "float"],
  };
  const regular = ["r", "rg", "rgba"].flatMap((colors) =>
    Object.entries(channels).flatMap(([bits, kinds]) => kinds.map((kind) => colors + bits + kind)),
  );
  return [...regular, "bgra8unorm", "rgb10a2unorm", "rgb10a2uint", "rg11b10ufloat"];
}

/** What `enable` turns on. */
export const EXTENSIONS = ["f16", "clip_distances", "dual_source_blending", "subgroups", "primitive_index"] as const;

export type Extension = (typeof EXTENSIONS)[number];

/** What `requires` may name. All of them are always on. */
export const LANGUAGE_FEATURES: readonly string[] = [
  "buffer_view",
  "fragment_depth",
  "immediate_address_space",
  "linear_indexing",
  "packed_4x8_integer_dot_product",
  "pointer_composite_access",
  "readonly_and_readwrite_storage_textures",
  "subgroup_id",
  "subgroup_uniformity",
  "swizzle_assignment",
  "texture_and_sampler_let",
  "texture_formats_tier1",
  "uniform_buffer_standard_layout",
  "unrestricted_pointer_parameters",
];
