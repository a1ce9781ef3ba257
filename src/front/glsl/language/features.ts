// When each part of the language's syntax and rules is available. Keywords, layout qualifiers and built-ins have rows
// in their own tables.

import { Stages } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import { EVERY_VERSION, type Feature } from "./dialect.ts";
import type { Extension } from "./extensions.ts";

/** The extensions that ES has under two names, in its Android extension pack. */
export const esPack = {
  geometry: ["GL_EXT_geometry_shader", "GL_OES_geometry_shader"],
  tessellation: ["GL_EXT_tessellation_shader", "GL_OES_tessellation_shader"],
  gpuShader5: ["GL_EXT_gpu_shader5", "GL_OES_gpu_shader5"],
  ioBlocks: ["GL_EXT_shader_io_blocks", "GL_OES_shader_io_blocks"],
  textureBuffer: ["GL_EXT_texture_buffer", "GL_OES_texture_buffer"],
  cubeMapArray: ["GL_EXT_texture_cube_map_array", "GL_OES_texture_cube_map_array"],
} as const satisfies Record<string, readonly Extension[]>;

const PACK_420: readonly Extension[] = ["GL_ARB_shading_language_420pack"];
const ENHANCED_LAYOUTS: readonly Extension[] = ["GL_ARB_enhanced_layouts"];

export const features = {
  desktopOnly: { desktop: 0 },

  // Expressions
  integerOperators: { desktop: 130, es: 300 },
  arrayObjects: { desktop: 120, es: 300, desktopExtensions: ["GL_3DL_array_objects"] },
  lengthAfterType: { desktop: 120, es: 300, webGl: 100, desktopExtensions: ["GL_3DL_array_objects"] },
  matrixFromMatrix: { desktop: 120, es: 100 },
  scalarSwizzle: { desktop: 420, desktopExtensions: PACK_420 },
  vectorLength: { desktop: 420, desktopExtensions: PACK_420 },
  dynamicResourceIndex: { desktop: 0, es: 320, esExtensions: esPack.gpuShader5 },
  dynamicSamplerIndex: {
    desktop: 400,
    es: 320,
    desktopExtensions: ["GL_ARB_gpu_shader5", "GL_NV_gpu_shader5"],
    esExtensions: esPack.gpuShader5,
  },
  unsizedResourceIndex: { extensions: ["GL_EXT_nonuniform_qualifier"] },

  // Statements
  switchStatement: { desktop: 130, es: 300 },
  discard: { ...EVERY_VERSION, stages: Stages.Fragment },
  controlFlowAttributes: {
    extensions: ["GL_EXT_control_flow_attributes", "GL_EXT_control_flow_attributes2", "GL_QCOM_multiple_wait_queues"],
  },
  emptyDeclaration: { desktop: 460, es: 0 },

  // Declarations
  arraysOfArrays: { desktop: 430, es: 310 },
  initializerLists: { desktop: 420, desktopExtensions: PACK_420 },
  runTimeConstInitializer: { desktop: 420, desktopExtensions: PACK_420 },
  strings: { extensions: ["GL_EXT_debug_printf", "GL_EXT_spirv_intrinsics", "GL_EXT_abort"] },
  runTimeGlobalInitializer: { desktop: 0, esExtensions: ["GL_EXT_shader_non_constant_global_initializers"] },
  uniformInitializer: { desktop: 120 },
  anyQualifierOrder: { desktop: 420, es: 310, extensions: PACK_420 },
  precision: { desktop: 130, es: 0 },
  localPrototype: { desktop: 0 },
  repeatedPrototype: { desktop: 0, es: 300 },
  enhancedLayouts: { desktop: 440, desktopExtensions: ENHANCED_LAYOUTS },

  // Inputs and outputs
  inOutStorage: { desktop: 130, es: 300 },
  integerInterface: { desktop: 130, es: 300 },
  arrayAttributes: { desktop: 150 },
  doubleAttributes: { desktop: 410, desktopExtensions: ["GL_ARB_vertex_attrib_64bit", "GL_NV_gpu_shader5"] },
  structInterface: { desktop: 150, es: 300 },
  uniformBlocks: { desktop: 140, es: 300, desktopExtensions: ["GL_ARB_uniform_buffer_object"] },
  bufferBlocks: { desktop: 430, es: 310, desktopExtensions: ["GL_ARB_shader_storage_buffer_object"] },
  interfaceBlocks: {
    desktop: 150,
    es: 320,
    desktopExtensions: ["GL_ARB_separate_shader_objects"],
    esExtensions: esPack.ioBlocks,
  },
  builtInBlockRedeclaration: {
    desktop: 410,
    es: 320,
    desktopExtensions: ["GL_ARB_separate_shader_objects"],
    esExtensions: esPack.ioBlocks,
  },
  attributeLocations: {
    desktop: 330,
    es: 300,
    desktopExtensions: ["GL_ARB_explicit_attrib_location", "GL_ARB_separate_shader_objects"],
  },
  varyingLocations: { desktop: 410, es: 310, desktopExtensions: ["GL_ARB_separate_shader_objects"] },
  /** What `uniformLocations` builds on. */
  anyUniformLocation: { desktop: 330, es: 0, desktopExtensions: ["GL_ARB_explicit_attrib_location"] },
  uniformLocations: { desktop: 430, es: 310, desktopExtensions: ["GL_ARB_explicit_uniform_location"] },
  memberLocations: { desktop: 440, es: 320, desktopExtensions: ENHANCED_LAYOUTS, esExtensions: esPack.ioBlocks },
  memberOffsets: { desktop: 440, desktopExtensions: ENHANCED_LAYOUTS },
  std430Uniforms: { extensions: ["GL_EXT_scalar_block_layout"] },
  unformattedImageLoads: { extensions: ["GL_EXT_shader_image_load_formatted"] },
  implicitEsConversions: { esExtensions: ["GL_EXT_shader_implicit_conversions"] },

  // Extensions
  accelerationStructures: { extensions: ["GL_EXT_ray_tracing", "GL_EXT_ray_query", "GL_NV_displacement_micromap"] },
  meshStages: { extensions: ["GL_EXT_mesh_shader", "GL_NV_mesh_shader"] },
  nullInitializers: { extensions: ["GL_EXT_null_initializer"] },
  sharedBlocks: { extensions: ["GL_EXT_shared_memory_block"], spirv: SpirvVersion.V1_4 },
  wideIndices: { extensions: ["GL_EXT_shader_64bit_indexing"] },
  /** Samplers and images are values like any other. */
  bindless: { extensions: ["GL_ARB_bindless_texture"] },
} satisfies Record<string, Feature>;
