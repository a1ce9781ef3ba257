// Takes WebGL's and OpenGL's shaders for Vulkan as they are. Whatever is valid for Vulkan keeps its meaning.
//
// On top of the relaxed rules (relaxed-vulkan.ts), every version is allowed, and so are the feature rows whose
// target is "not-strict-spirv". What is left is the clash of words: Vulkan made types of `texture2D` and `sampler`.

import type { Coordinates } from "../../../core/tree/module.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { UNSET } from "../../../core/types/layout.ts";
import { Flag } from "../../../core/types/qualifier.ts";
import type { Name } from "../../preprocess/tokens.ts";
import { type Keyword, Word } from "../language/keywords.ts";
import type { Context } from "./context.ts";

/** Whether one of Vulkan's type words is used as the plain name that it is in OpenGL. */
export function isOpenGlName(
  context: Context,
  name: Name,
  keyword: Keyword,
  before: Keyword | undefined,
  openBraces: number,
): boolean {
  if (keyword.word !== Word.Type || keyword.available?.target !== "vulkan") return false;
  const { dialect } = context;
  if (dialect.version < (dialect.isEs ? 310 : 140) || name.binding !== undefined) return true;
  // After a type it is being declared, and after `else` or `return` it starts an expression.
  if (before !== undefined) return before.word < Word.Precision;
  // A function's body has no use for these types, but may call `texture2D` or select a member named `sampler`.
  return context.function !== undefined && openBraces > 0;
}

/** From 450 on a shader may well be meant for Vulkan, and its author may have forgotten the block. */
export function noteFirstLooseUniform({ dialect, diagnostics }: Context, { name, position }: Variable): void {
  if (!dialect.takesOpenGl || dialect.version < 450) return;
  const message = `Vulkan has no loose uniforms, so '${name}' and any others are gathered into a block`;
  diagnostics.warn(position, "wrong-target", message);
}

/**
 * OpenGL's, for a version that Vulkan lacks, for one too old to number its resources, and for source that has what only
 * OpenGL has. The words of Vulkan's own show that an older version is meant for it after all.
 */
export function coordinatesOf({ dialect, module, spelledBuiltIns }: Context): Coordinates {
  const { isEs, version } = dialect;
  const uses = (...names: string[]): boolean =>
    spelledBuiltIns.size > 0 && names.some((name) => spelledBuiltIns.has(name));
  const isOld = isEs ? version < 310 : version < 420 && !dialect.isOn("GL_ARB_shading_language_420pack");
  const isGathered = ({ qualifier }: Variable): boolean => (qualifier.flags & Flag.Gathered) !== 0;
  if (
    !isOld &&
    !uses("gl_VertexID", "gl_InstanceID", "gl_FragColor", "gl_FragData") &&
    !module.globals.some(isGathered)
  )
    return "vulkan";
  const namesSet = ({ qualifier: { layout } }: Variable): boolean => layout.set !== UNSET || layout.isPushConstant;
  if (uses("gl_VertexIndex", "gl_InstanceIndex") || module.globals.some((each) => !isGathered(each) && namesSet(each)))
    return "vulkan";
  return module.modes.switches.has("origin_upper_left") ? "opengl-upper-left" : "opengl";
}
