// When each part of the language's syntax and rules is available. Keywords, layout qualifiers and built-ins have rows
// in their own tables.

import { Stages } from "../../../core/source/stage.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import { EVERY_VERSION, type Feature } from "./dialect.ts";
import * as esPack from "./es-pack.ts";
import type { Extension } from "./extensions.ts";

const PACK_420: readonly Extension[] = ["GL_ARB_shading_language_420pack"];
const ENHANCED_LAYOUTS: readonly Extension[] = ["GL_ARB_enhanced_layouts"];

export const desktopOnly: Feature = { desktop: 0 };

// Expressions
export const integerOperators: Feature = { desktop: 130, es: 300 };
export const arrayObjects: Feature = { desktop: 120, es: 300, desktopExtensions: ["GL_3DL_array_objects"] };
export const lengthAfterType: Feature = {
  desktop: 120,
  es: 300,
  webGl: 100,
  desktopExtensions: ["GL_3DL_array_objects"],
};
export const matrixFromMatrix: Feature = { desktop: 120, es: 100 };
export const scalarSwizzle: Feature = { desktop: 420, desktopExtensions: PACK_420 };
export const vectorLength: Feature = { desktop: 420, desktopExtensions: PACK_420 };
export const dynamicResourceIndex: Feature = { desktop: 0, es: 320, esExtensions: esPack.gpuShader5 };
export const dynamicSamplerIndex: Feature = {
  desktop: 400,
  es: 320,
  desktopExtensions: ["GL_ARB_gpu_shader5", "GL_NV_gpu_shader5"],
  esExtensions: esPack.gpuShader5,
};
export const unsizedResourceIndex: Feature = { extensions: ["GL_EXT_nonuniform_qualifier"] };

// Statements
export const switchStatement: Feature = { desktop: 130, es: 300 };
export const discard: Feature = { ...EVERY_VERSION, stages: Stages.Fragment };
export const controlFlowAttributes: Feature = {
  extensions: ["GL_EXT_control_flow_attributes", "GL_EXT_control_flow_attributes2", "GL_QCOM_multiple_wait_queues"],
};
export const emptyDeclaration: Feature = { desktop: 460, es: 0 };

// Declarations
export const arraysOfArrays: Feature = { desktop: 430, es: 310 };
export const initializerLists: Feature = { desktop: 420, desktopExtensions: PACK_420 };
export const runTimeConstInitializer: Feature = { desktop: 420, desktopExtensions: PACK_420 };
export const strings: Feature = { extensions: ["GL_EXT_debug_printf", "GL_EXT_spirv_intrinsics", "GL_EXT_abort"] };
export const runTimeGlobalInitializer: Feature = {
  desktop: 0,
  esExtensions: ["GL_EXT_shader_non_constant_global_initializers"],
};
export const uniformInitializer: Feature = { desktop: 120 };
export const anyQualifierOrder: Feature = { desktop: 420, es: 310, extensions: PACK_420 };
export const precision: Feature = { desktop: 130, es: 0 };
export const localPrototype: Feature = { desktop: 0 };
export const repeatedPrototype: Feature = { desktop: 0, es: 300 };
export const enhancedLayouts: Feature = { desktop: 440, desktopExtensions: ENHANCED_LAYOUTS };

// Inputs and outputs
export const inOutStorage: Feature = { desktop: 130, es: 300 };
export const integerInterface: Feature = { desktop: 130, es: 300 };
export const arrayAttributes: Feature = { desktop: 150 };
export const doubleAttributes: Feature = {
  desktop: 410,
  desktopExtensions: ["GL_ARB_vertex_attrib_64bit", "GL_NV_gpu_shader5"],
};
export const structInterface: Feature = { desktop: 150, es: 300 };
export const uniformBlocks: Feature = { desktop: 140, es: 300, desktopExtensions: ["GL_ARB_uniform_buffer_object"] };
export const bufferBlocks: Feature = {
  desktop: 430,
  es: 310,
  desktopExtensions: ["GL_ARB_shader_storage_buffer_object"],
};
export const interfaceBlocks: Feature = {
  desktop: 150,
  es: 320,
  desktopExtensions: ["GL_ARB_separate_shader_objects"],
  esExtensions: esPack.ioBlocks,
};
export const builtInBlockRedeclaration: Feature = {
  desktop: 410,
  es: 320,
  desktopExtensions: ["GL_ARB_separate_shader_objects"],
  esExtensions: esPack.ioBlocks,
};
export const attributeLocations: Feature = {
  desktop: 330,
  es: 300,
  desktopExtensions: ["GL_ARB_explicit_attrib_location", "GL_ARB_separate_shader_objects"],
};
export const varyingLocations: Feature = {
  desktop: 410,
  es: 310,
  desktopExtensions: ["GL_ARB_separate_shader_objects"],
};
/** What `uniformLocations` builds on. */
export const anyUniformLocation: Feature = {
  desktop: 330,
  es: 0,
  desktopExtensions: ["GL_ARB_explicit_attrib_location"],
};
export const uniformLocations: Feature = {
  desktop: 430,
  es: 310,
  desktopExtensions: ["GL_ARB_explicit_uniform_location"],
};
export const memberLocations: Feature = {
  desktop: 440,
  es: 320,
  desktopExtensions: ENHANCED_LAYOUTS,
  esExtensions: esPack.ioBlocks,
};
export const memberOffsets: Feature = { desktop: 440, desktopExtensions: ENHANCED_LAYOUTS };
export const std430Uniforms: Feature = { extensions: ["GL_EXT_scalar_block_layout"] };
export const unformattedImageLoads: Feature = { extensions: ["GL_EXT_shader_image_load_formatted"] };
export const implicitEsConversions: Feature = { esExtensions: ["GL_EXT_shader_implicit_conversions"] };

// Extensions
export const accelerationStructures: Feature = {
  extensions: ["GL_EXT_ray_tracing", "GL_EXT_ray_query", "GL_NV_displacement_micromap"],
};
export const meshStages: Feature = { extensions: ["GL_EXT_mesh_shader", "GL_NV_mesh_shader"] };
export const nullInitializers: Feature = { extensions: ["GL_EXT_null_initializer"] };
export const sharedBlocks: Feature = { extensions: ["GL_EXT_shared_memory_block"], spirv: SpirvVersion.V1_4 };
export const wideIndices: Feature = { extensions: ["GL_EXT_shader_64bit_indexing"] };
/** Samplers and images are values like any other. */
export const bindless: Feature = { extensions: ["GL_ARB_bindless_texture"] };
