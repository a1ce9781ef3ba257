// The macros that GLSL predefines, and the names that it keeps for them.

import type { Position } from "../../../core/source/sources.ts";
import type { Dialect } from "../language/dialect.ts";
import { extensions, isExtension } from "../language/extensions.ts";
import { WEBGL_EXTENSIONS } from "../language/webgl.ts";
import type { Unit } from "./extension.ts";

/** Indexed by `Stage`. Only desktop GLSL has them. */
const STAGE_MACROS = [
  "GL_VERTEX_SHADER",
  "GL_TESSELLATION_CONTROL_SHADER",
  "GL_TESSELLATION_EVALUATION_SHADER",
  "GL_GEOMETRY_SHADER",
  "GL_FRAGMENT_SHADER",
  "GL_COMPUTE_SHADER",
  "GL_RAY_GENERATION_SHADER_EXT",
  "GL_INTERSECTION_SHADER_EXT",
  "GL_ANY_HIT_SHADER_EXT",
  "GL_CLOSEST_HIT_SHADER_EXT",
  "GL_MISS_SHADER_EXT",
  "GL_CALLABLE_SHADER_EXT",
  "GL_TASK_SHADER_EXT",
  "GL_MESH_SHADER_EXT",
];

export function predefinedValue(name: string, dialect: Dialect): number | undefined {
  const { client, semanticsVersion } = dialect.target;
  if (name === "__VERSION__") return dialect.version;
  if (name === "VULKAN") return client === "vulkan" ? semanticsVersion : undefined;
  if (name === "GL_SPIRV") return client === "opengl" ? semanticsVersion : undefined;
  return name.startsWith("GL_") && isDefinedAsOne(name, dialect) ? 1 : undefined;
}

function isDefinedAsOne(name: string, { isEs, isWebGl, version, profile, stage, makesSpirv }: Dialect): boolean {
  const inWebGl = isWebGl ? WEBGL_EXTENSIONS.get(name) : undefined;
  if (inWebGl !== undefined) return inWebGl.versions.includes(version) && !(inWebGl.variables && makesSpirv);
  if (isExtension(name) && !isWebGl) {
    const { desktop, es, withoutSpirv } = extensions[name];
    return version >= ((isEs ? es : desktop) ?? Infinity) && !(withoutSpirv && makesSpirv);
  }
  switch (name) {
    case "GL_ES":
      return isEs;
    case "GL_FRAGMENT_PRECISION_HIGH":
      return isEs || version >= 130;
    case "GL_core_profile":
      return !isEs && version >= 150;
    case "GL_compatibility_profile":
      return profile === "compatibility";
    default:
      return !isEs && name === STAGE_MACROS[stage];
  }
}

export function checkMacroName({ dialect, diagnostics }: Unit, position: Position, name: string): void {
  if (name.startsWith("GL_") && !dialect.isOn("GL_EXT_spirv_intrinsics")) {
    diagnostics.error(position, "reserved-name", `'${name}' is reserved, as is every macro that starts with 'GL_'`);
  } else if (name === "defined") {
    diagnostics[dialect.isRelaxed ? "warn" : "error"](position, "reserved-name", "'defined' cannot be a macro");
  } else if (name.includes("__") && !dialect.isOn("GL_EXT_spirv_intrinsics")) {
    const isPredefined = name === "__LINE__" || name === "__FILE__" || name === "__VERSION__";
    const isError = dialect.isEs && (dialect.version >= 300 || dialect.isWebGl ? isPredefined : !dialect.isRelaxed);
    const message = `'${name}' is reserved, as is every name with two underscores in a row`;
    diagnostics[isError ? "error" : "warn"](position, "reserved-name", message, { facts: [name, "#define"] });
  }
}
