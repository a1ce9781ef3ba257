// The extensions that ES has under two names, in its Android extension pack.

import type { Extension } from "./extensions.ts";

export const geometry: readonly Extension[] = ["GL_EXT_geometry_shader", "GL_OES_geometry_shader"];
export const tessellation: readonly Extension[] = ["GL_EXT_tessellation_shader", "GL_OES_tessellation_shader"];
export const gpuShader5: readonly Extension[] = ["GL_EXT_gpu_shader5", "GL_OES_gpu_shader5"];
export const ioBlocks: readonly Extension[] = ["GL_EXT_shader_io_blocks", "GL_OES_shader_io_blocks"];
export const textureBuffer: readonly Extension[] = ["GL_EXT_texture_buffer", "GL_OES_texture_buffer"];
export const cubeMapArray: readonly Extension[] = ["GL_EXT_texture_cube_map_array", "GL_OES_texture_cube_map_array"];
