// Shorthands for the feature rows of built-ins.
//
// A built-in has two rows. Outside its `where` it does not exist, and the name is free. Inside, it is found, and then
// its `needs` is demanded. So `where` never names an extension, and what a dialect sees can be cached.

import { Stages } from "../../../core/source/stage.ts";
import type { Feature } from "../language/dialect.ts";
import type { Extension } from "../language/extensions.ts";

/** From a desktop version on, and from an ES version on if one is given. */
export function since(desktop: number, es?: number, stages?: Stages): Feature {
  return { desktop, es, stages };
}

export function sinceEs(es: number, stages?: Stages): Feature {
  return { es, stages };
}

export function onlyIn(stages: Stages): Feature {
  return { desktop: 0, es: 0, stages };
}

/** Any one of the extensions. */
export function extension(...extensions: Extension[]): Feature {
  return { extensions };
}

/** Part of desktop GLSL from a version on, and before it by extension. ES asks for nothing. */
export function desktopCore(desktop: number, ...desktopExtensions: Extension[]): Feature {
  return { desktop, es: 0, desktopExtensions };
}

/** Part of ES from a version on, and before it by extension. Desktop GLSL asks for nothing. */
export function esCore(es: number, ...esExtensions: Extension[]): Feature {
  return { desktop: 0, es, esExtensions };
}

export const ALWAYS = since(0, 0);

/** The rows of what the stages with workgroups share. */
export const WORKGROUP_STAGES: readonly { readonly where: Feature; readonly needs: Feature }[] = [
  { where: onlyIn(Stages.Compute), needs: desktopCore(430, "GL_ARB_compute_shader") },
  { where: onlyIn(Stages.Task | Stages.Mesh), needs: extension("GL_NV_mesh_shader", "GL_EXT_mesh_shader") },
];
