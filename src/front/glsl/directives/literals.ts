// The numbers that a dialect has: their suffixes and their range.

import { Basic, isEncoded } from "../../../core/types/basic.ts";
import type { CurrentToken } from "../../preprocess/lexeme.ts";
import type { Dialect, Feature } from "../language/dialect.ts";
import { encodingExtension } from "../language/type-keywords.ts";

const FLOAT_SUFFIX: Feature = { desktop: 120, es: 300 };
const INT64: Feature = {
  desktopExtensions: [
    "GL_ARB_gpu_shader_int64",
    "GL_EXT_shader_explicit_arithmetic_types",
    "GL_EXT_shader_explicit_arithmetic_types_int64",
    "GL_NV_gpu_shader5",
  ],
};
const INT16: Feature = {
  desktopExtensions: [
    "GL_AMD_gpu_shader_int16",
    "GL_EXT_shader_explicit_arithmetic_types",
    "GL_EXT_shader_explicit_arithmetic_types_int16",
  ],
};

const SUFFIXES: Readonly<Partial<Record<Basic, Feature>>> = {
  [Basic.Uint]: { desktop: 130, es: 300 },
  [Basic.Int64]: INT64,
  [Basic.Uint64]: INT64,
  [Basic.Int16]: INT16,
  [Basic.Uint16]: INT16,
  [Basic.Double]: {
    desktop: 400,
    desktopExtensions: ["GL_ARB_gpu_shader_fp64", "GL_ARB_vertex_attrib_64bit", "GL_NV_gpu_shader5"],
  },
  [Basic.Float16]: {
    extensions: [
      "GL_AMD_gpu_shader_half_float",
      "GL_EXT_shader_explicit_arithmetic_types",
      "GL_EXT_shader_explicit_arithmetic_types_float16",
    ],
  },
};

/** GLSL ES makes a literal that is out of the range of a float infinite, or 0. */
export function limitRange({ isEs }: Dialect, token: CurrentToken): void {
  if (!isEs || token.basic !== Basic.Float) return;
  const value = Number(token.value);
  if (Math.fround(value) === Infinity) token.value = Infinity;
  else if (value < 2 ** -127) token.value = 0;
}

export function checkSuffix(dialect: Dialect, { basic, text, position }: CurrentToken): void {
  if (basic === Basic.Float && (!hasFloatSuffix(text) || dialect.has(FLOAT_SUFFIX) || dialect.isRelaxed)) return;
  const feature = isEncoded(basic) ? { extensions: [encodingExtension(basic)] } : SUFFIXES[basic];
  dialect.require(position, feature ?? FLOAT_SUFFIX, `the suffix of '${text}'`);
}

function hasFloatSuffix(text: string): boolean {
  return text.endsWith("f") || text.endsWith("F");
}
