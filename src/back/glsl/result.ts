// What a translation to GLSL takes and gives. It is all plain data.

import type { Resource, Translated } from "../c-family/result.ts";

export const GLSL_VERSIONS = ["100", "300es", "310es", "330", "410", "430", "460", "vulkan"] as const;
export type GlslVersion = (typeof GLSL_VERSIONS)[number];

export interface Glsl extends Translated {
  readonly version: GlslVersion;
  /** The resources that the code uses. */
  readonly bindings: readonly GlslBinding[];
  /** Those that the code asks for, such as "GL_OES_standard_derivatives". */
  readonly extensions: readonly string[];
}

export interface GlslBinding extends Resource {
  /**
   * For OpenGL, the binding point of a block, or the unit of a texture or an image. Before 430 and 310es the code cannot
   * say it, and the host sets it by the name in `variable`. Undefined for uniforms that are in no block, and for Vulkan.
   */
  readonly slot: number | undefined;
  /** For OpenGL, the sampler whose state a texture's unit needs, if the source kept the two apart. */
  readonly sampler: { readonly name: string; readonly set: number; readonly binding: number } | undefined;
}
