// `#extension`: what turning an extension on needs, and what comes with it.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Stages } from "../../../core/source/stage.ts";
import { didYouMean } from "../../../core/source/suggest.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import type { Module } from "../../../core/tree/module.ts";
import type { LanguageDirective } from "../../preprocess/host.ts";
import { Token } from "../../preprocess/tokens.ts";
import { type Behaviour, type Dialect, EVERY_VERSION, type Feature } from "../language/dialect.ts";
import { type Extension, extensions, isExtension } from "../language/extensions.ts";
import { WEBGL_EXTENSIONS } from "../language/webgl.ts";

/** What the directives of one unit read and change. */
export interface Unit {
  readonly dialect: Dialect;
  readonly module: Module;
  readonly diagnostics: Diagnostics;
}

interface Rules {
  /** These get the same behaviour. */
  readonly implies?: readonly Extension[];
  readonly needs?: Feature;
  /** Unlike `Feature.spirv`, it is not met where no SPIR-V is made. */
  readonly spirv?: SpirvVersion;
  readonly excludes?: Extension;
}

const MESH: Feature = { desktop: 450, es: 320, stages: Stages.Task | Stages.Mesh | Stages.Fragment };
const SUBGROUP: Rules = { implies: ["GL_KHR_shader_subgroup_basic"] };

export const extensionRules: Readonly<Partial<Record<Extension, Rules>>> = {
  GL_ANDROID_extension_pack_es31a: {
    implies: [
      "GL_EXT_geometry_shader",
      "GL_EXT_gpu_shader5",
      "GL_EXT_primitive_bounding_box",
      "GL_EXT_shader_io_blocks",
      "GL_EXT_tessellation_shader",
      "GL_EXT_texture_buffer",
      "GL_EXT_texture_cube_map_array",
      "GL_KHR_blend_equation_advanced",
      "GL_OES_sample_variables",
      "GL_OES_shader_image_atomic",
      "GL_OES_shader_multisample_interpolation",
      "GL_OES_texture_storage_multisample_2d_array",
    ],
  },
  GL_ARB_bindless_texture: { needs: { ...EVERY_VERSION, target: "not-spirv" } },
  GL_ARB_shading_language_include: { implies: ["GL_GOOGLE_cpp_style_line_directive"] },
  GL_EXT_buffer_reference2: { implies: ["GL_EXT_buffer_reference"] },
  GL_EXT_buffer_reference_uvec2: { implies: ["GL_EXT_buffer_reference"] },
  GL_EXT_cooperative_matrix_maintenance1: { spirv: SpirvVersion.V1_3 },
  GL_EXT_geometry_shader: { implies: ["GL_EXT_shader_io_blocks"] },
  GL_EXT_mesh_shader: { needs: MESH, spirv: SpirvVersion.V1_4, excludes: "GL_NV_mesh_shader" },
  GL_EXT_ray_tracing: { spirv: SpirvVersion.V1_4 },
  GL_EXT_shader_subgroup_extended_types_float16: { implies: ["GL_EXT_shader_explicit_arithmetic_types_float16"] },
  GL_EXT_shader_subgroup_extended_types_int16: { implies: ["GL_EXT_shader_explicit_arithmetic_types_int16"] },
  GL_EXT_shader_subgroup_extended_types_int64: { implies: ["GL_EXT_shader_explicit_arithmetic_types_int64"] },
  GL_EXT_shader_subgroup_extended_types_int8: { implies: ["GL_EXT_shader_explicit_arithmetic_types_int8"] },
  GL_EXT_tessellation_shader: { implies: ["GL_EXT_shader_io_blocks"] },
  GL_GOOGLE_include_directive: { implies: ["GL_GOOGLE_cpp_style_line_directive"] },
  GL_KHR_shader_subgroup_arithmetic: SUBGROUP,
  GL_KHR_shader_subgroup_ballot: SUBGROUP,
  GL_KHR_shader_subgroup_clustered: SUBGROUP,
  GL_KHR_shader_subgroup_quad: SUBGROUP,
  GL_KHR_shader_subgroup_shuffle: SUBGROUP,
  GL_KHR_shader_subgroup_shuffle_relative: SUBGROUP,
  GL_KHR_shader_subgroup_vote: SUBGROUP,
  GL_NV_cooperative_matrix2: { implies: ["GL_KHR_cooperative_matrix"], spirv: SpirvVersion.V1_6 },
  GL_NV_cooperative_matrix_decode_vector: { spirv: SpirvVersion.V1_6 },
  GL_NV_integer_cooperative_matrix: { implies: ["GL_NV_cooperative_matrix"] },
  GL_NV_mesh_shader: { needs: MESH, excludes: "GL_EXT_mesh_shader" },
  GL_NV_ray_tracing_motion_blur: { spirv: SpirvVersion.V1_4 },
  GL_NV_shader_subgroup_partitioned: SUBGROUP,
  GL_OES_geometry_shader: { implies: ["GL_OES_shader_io_blocks"] },
  GL_OES_tessellation_shader: { implies: ["GL_OES_shader_io_blocks"] },
};

function isBehaviour(word: string): word is Behaviour {
  return word === "require" || word === "enable" || word === "warn" || word === "disable";
}

/** With `onlyPreprocesses`, an unknown extension may be required: some other compiler will read the text. */
export function carryOutExtension(unit: Unit, directive: LanguageDirective, onlyPreprocesses: boolean): void {
  const { diagnostics } = unit;
  const { position, operands, end, next } = directive;
  const [name, colon, word] = operands;
  if (operands.length < 3 || name.kind !== Token.Word || colon.kind !== Token.Colon || !isBehaviour(word.text)) {
    const message = "expected '#extension name : behaviour', with 'require', 'enable', 'warn' or 'disable'";
    diagnostics.error(operands.length < 3 ? next : position, "bad-directive", message, { start: position, end });
    return;
  }
  const behaviour = word.text;
  if (operands.length > 3) {
    diagnostics.error(operands[3].position, "bad-directive", `unexpected '${operands[3].text}' after '${behaviour}'`);
  }
  const { dialect } = unit;
  const inWebGl = WEBGL_EXTENSIONS.get(name.text);
  if (dialect.hasCode && !dialect.followsPrelude && dialect.version === 300)
    dialect.refuseInWebGl(position, "'#extension' after any code");
  if (isExtension(name.text)) {
    if (behaviour === "require" && !inWebGl?.versions.includes(dialect.version)) {
      dialect.refuseInWebGl(name.position, `the extension ${name.text}`);
    }
    setBehaviour(unit, name.position, name.text, behaviour);
  } else if (name.text === "all") {
    setEveryBehaviour(unit, word.position, behaviour);
  } else if (inWebGl && (dialect.takesOpenGl || (dialect.isWebGl && inWebGl.versions.includes(dialect.version)))) {
    if (dialect.isForWebGl && behaviour !== "disable") unit.module.extensions.add(name.text);
  } else if (behaviour !== "require" || !onlyPreprocesses) {
    const report = behaviour === "require" ? "error" : "warn";
    diagnostics[report](name.position, "unknown-extension", `extension not supported: ${name.text}`, {
      facts: [name.text],
      hint: didYouMean(name.text, Object.keys(extensions)),
    });
  }
}

function setBehaviour(unit: Unit, position: Position, extension: Extension, behaviour: Behaviour): void {
  if (behaviour === "disable") {
    unit.dialect.behaviours.delete(extension);
  } else {
    checkRules(unit, position, extension);
    unit.dialect.behaviours.set(extension, behaviour);
    unit.module.extensions.add(extension);
  }
  for (const implied of extensionRules[extension]?.implies ?? []) setBehaviour(unit, position, implied, behaviour);
}

function checkRules({ dialect, diagnostics }: Unit, position: Position, extension: Extension): void {
  const { needs, spirv = SpirvVersion.None, excludes } = extensionRules[extension] ?? {};
  if (needs !== undefined) dialect.require(position, needs, `'${extension}'`);
  if (dialect.target.spirv < spirv) {
    diagnostics.error(position, "wrong-target", `'${extension}' needs SPIR-V 1.${(spirv >> 8) & 0xff} or later`);
  }
  if (excludes !== undefined && dialect.isOn(excludes)) {
    diagnostics.error(position, "bad-directive", `'${extension}' cannot be used together with '${excludes}'`);
  }
}

function setEveryBehaviour({ dialect, diagnostics }: Unit, position: Position, behaviour: Behaviour): void {
  if (behaviour === "disable") {
    dialect.behaviours.clear();
  } else if (behaviour === "warn") {
    for (const extension of Object.keys(extensions).filter(isExtension)) dialect.behaviours.set(extension, behaviour);
  } else {
    diagnostics.error(position, "bad-directive", "'all' can only be given 'warn' or 'disable'");
  }
}
