// Where WebGL's language differs from the GLSL ES 1.00 and 3.00 that it is based on, as Chromium reads it.
//
// What WebGL adds is in the feature rows, as `webGl`. What it forbids is in check/webgl-restrictions.ts, and is reported
// only for text that goes to WebGL. What it defines and GLSL ES leaves open is in check/webgl-guarantees.ts.

import { DEFAULT_RESOURCES, type Resources } from "../../../core/source/resources.ts";

interface WebGlExtension {
  readonly versions: readonly number[];
  /**
   * The built-ins of one that only WebGL has. For Vulkan they are there anyway, and its macro is left undefined, so
   * that a shader with a fallback takes that.
   */
  readonly variables?: readonly string[];
}

const FIRST: WebGlExtension = { versions: [100] };
const SECOND: WebGlExtension = { versions: [300] };

export const WEBGL_EXTENSIONS: ReadonlyMap<string, WebGlExtension> = new Map([
  ["GL_ANGLE_base_vertex_base_instance", { versions: [300], variables: ["gl_BaseVertex", "gl_BaseInstance"] }],
  ["GL_ANGLE_clip_cull_distance", { versions: [300], variables: ["gl_ClipDistance", "gl_CullDistance"] }],
  ["GL_ANGLE_multi_draw", { versions: [100, 300], variables: ["gl_DrawID"] }],
  ["GL_EXT_blend_func_extended", { versions: [100, 300] }],
  ["GL_EXT_conservative_depth", SECOND],
  ["GL_EXT_draw_buffers", { versions: [100], variables: [] }],
  ["GL_EXT_frag_depth", FIRST],
  ["GL_EXT_shader_texture_lod", FIRST],
  ["GL_NV_shader_noperspective_interpolation", SECOND],
  ["GL_OES_EGL_image_external", { versions: [100, 300] }],
  ["GL_OES_sample_variables", SECOND],
  ["GL_OES_shader_multisample_interpolation", SECOND],
  ["GL_OES_standard_derivatives", FIRST],
  ["GL_OVR_multiview", SECOND],
  ["GL_OVR_multiview2", SECOND],
]);

/** The words that GLSL ES keeps and WebGL does not, by version. */
const FREE_WORDS: Readonly<Record<number, RegExp>> = {
  100: /^(?:common|partition|active|filter|case|[iu]?samplerCubeArray\w*)$/,
  300: /^(?:shared|dmat\w+|[iu]?image2DRect|[iu]?samplerCubeArray\w*)$/,
};

export function isFreeInWebGl(word: string, version: number): boolean {
  return FREE_WORDS[version].test(word);
}

let resources: Resources | undefined;

/** The limits that both WebGL's usual devices and WebGPU have. */
export function webGlResources(): Resources {
  resources ??= { ...DEFAULT_RESOURCES, MaxDrawBuffers: 8, MaxVertexAttribs: 16, MaxTextureImageUnits: 16 };
  return resources;
}
