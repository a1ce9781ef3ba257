// The texture lookups that carry their sampler's type in their name: GLSL 4.60, 8.9.5, and GLSL ES 1.00.

import { Stages } from "../../../../core/source/stage.ts";
import type { Feature } from "../../language/dialect.ts";
import { desktopCore, extension } from "../versions.ts";
import type { Family, Overloads } from "./family.ts";

interface Lookup {
  readonly name: string;
  readonly sampler: string;
  /** The types that the coordinates may have. */
  readonly coordinates: readonly string[];
  /** The type of a gradient. */
  readonly gradient: string;
  readonly isInEs?: boolean;
}

const LOOKUPS: readonly Lookup[] = [
  { name: "texture1D", sampler: "sampler1D", coordinates: ["float"], gradient: "float" },
  { name: "texture1DProj", sampler: "sampler1D", coordinates: ["vec2", "vec4"], gradient: "float" },
  { name: "texture2D", sampler: "sampler2D", coordinates: ["vec2"], gradient: "vec2", isInEs: true },
  { name: "texture2DProj", sampler: "sampler2D", coordinates: ["vec3", "vec4"], gradient: "vec2", isInEs: true },
  { name: "texture3D", sampler: "sampler3D", coordinates: ["vec3"], gradient: "vec3", isInEs: true },
  { name: "texture3DProj", sampler: "sampler3D", coordinates: ["vec4"], gradient: "vec3", isInEs: true },
  { name: "textureCube", sampler: "samplerCube", coordinates: ["vec3"], gradient: "vec3", isInEs: true },
  { name: "shadow1D", sampler: "sampler1DShadow", coordinates: ["vec3"], gradient: "float" },
  { name: "shadow1DProj", sampler: "sampler1DShadow", coordinates: ["vec4"], gradient: "float" },
  { name: "shadow2D", sampler: "sampler2DShadow", coordinates: ["vec3"], gradient: "vec2" },
  { name: "shadow2DProj", sampler: "sampler2DShadow", coordinates: ["vec4"], gradient: "vec2" },
  { name: "texture2DRect", sampler: "sampler2DRect", coordinates: ["vec2"], gradient: "vec2" },
  { name: "texture2DRectProj", sampler: "sampler2DRect", coordinates: ["vec3", "vec4"], gradient: "vec2" },
  { name: "shadow2DRect", sampler: "sampler2DRectShadow", coordinates: ["vec3"], gradient: "vec2" },
  { name: "shadow2DRectProj", sampler: "sampler2DRectShadow", coordinates: ["vec4"], gradient: "vec2" },
];

const DESKTOP: Feature = { desktop: 110, removedFromCore: 420, target: "not-strict-spirv" };
const ES_100: Feature = { es: 100, removedFromEs: 300, target: "not-strict-spirv" };
/** glslang never takes these away. */
const ANY_ES: Feature = { es: 100, target: "not-strict-spirv" };
const DESKTOP_BIAS: Feature = { desktop: 110, stages: Stages.Fragment, target: "not-strict-spirv" };

export function legacyTextureFunctions(): Family {
  const family: Record<string, Overloads[]> = arrayLookups();
  for (const lookup of LOOKUPS) addForms(family, lookup);
  family.texture2D.push({ signatures: "vec4(samplerExternalOES, vec2)", where: ES_100, intrinsic: "texture" });
  family.texture2DProj.push({
    signatures: "vec4(samplerExternalOES, vec3) | vec4(samplerExternalOES, vec4)",
    where: ES_100,
    intrinsic: "textureProj",
  });
  const shadow = { where: ANY_ES, needs: extension("GL_EXT_shadow_samplers") };
  family.shadow2DEXT = [{ signatures: "float(sampler2DShadow, vec3)", ...shadow, intrinsic: "texture" }];
  family.shadow2DProjEXT = [{ signatures: "float(sampler2DShadow, vec4)", ...shadow, intrinsic: "textureProj" }];
  return family;
}

/** The plain lookup, and those with a bias, a level and gradients. */
function addForms(family: Record<string, Overloads[]>, { name, sampler, coordinates, gradient, isInEs }: Lookup): void {
  const base = name.endsWith("Proj") ? "textureProj" : "texture";
  const add = (suffix: string, form: "" | "Lod" | "Grad", rest: string, where: Feature, needs?: Feature): void => {
    const signatures = coordinates.map((type) => `vec4(${sampler}, ${type}${rest})`).join(" | ");
    family[name + form + suffix] ??= [];
    family[name + form + suffix].push({ signatures, where, needs, intrinsic: base + form });
  };
  const gradients = `, ${gradient}, ${gradient}`;
  add("", "", "", DESKTOP);
  add("ARB", "Grad", gradients, DESKTOP, extension("GL_ARB_shader_texture_lod"));
  if (sampler.includes("Rect")) return;
  add("", "", ", float", DESKTOP_BIAS);
  add("", "Lod", ", float", DESKTOP, desktopCore(130, "GL_ARB_shader_texture_lod"));
  if (!isInEs) return;
  add("", "", "", ES_100);
  add("", "", ", float", { ...ES_100, stages: Stages.Fragment });
  add("", "Lod", ", float", { ...ES_100, stages: Stages.Vertex });
  if (sampler === "sampler3D") return;
  const needs = extension("GL_EXT_shader_texture_lod");
  add("EXT", "Lod", ", float", { ...ANY_ES, stages: Stages.Fragment }, needs);
  add("EXT", "Grad", gradients, ANY_ES, needs);
}

function arrayLookups(): Record<string, Overloads[]> {
  const needs = extension("GL_EXT_texture_array");
  const row = (signatures: string, intrinsic: string): Overloads[] => [
    { signatures, where: DESKTOP, needs, intrinsic },
  ];
  return {
    texture1DArray: row("vec4(sampler1DArray, vec2) | vec4(sampler1DArray, vec2, float)", "texture"),
    texture2DArray: row("vec4(sampler2DArray, vec3) | vec4(sampler2DArray, vec3, float)", "texture"),
    shadow1DArray: row("vec4(sampler1DArrayShadow, vec3) | vec4(sampler1DArrayShadow, vec3, float)", "texture"),
    shadow2DArray: row("vec4(sampler2DArrayShadow, vec4)", "texture"),
    texture1DArrayLod: row("vec4(sampler1DArray, vec2, float)", "textureLod"),
    texture2DArrayLod: row("vec4(sampler2DArray, vec3, float)", "textureLod"),
    shadow1DArrayLod: row("vec4(sampler1DArrayShadow, vec3, float)", "textureLod"),
  };
}
