// The keywords that name types. They are recognised by their form, and their availability follows from the type.

import { Basic, isFloating, traits } from "../../../core/types/basic.ts";
import { type ExtendedFamily, extendedType } from "../../../core/types/extended.ts";
import {
  Dimension,
  isArrayed,
  isMultisample,
  isShadow,
  SamplerFlag,
  SamplerForm,
  type SamplerType,
  samplerNamed,
} from "../../../core/types/sampler.ts";
import {
  ATOMIC_UINT,
  FLOAT,
  INT,
  matrixType,
  scalarOrVectorType,
  scalarType,
  type Type,
  UINT,
  VOID,
  vectorType,
} from "../../../core/types/type.ts";
import { EVERY_VERSION, type Feature } from "./dialect.ts";
import * as esPack from "./es-pack.ts";
import type { Extension } from "./extensions.ts";

/** The fields mean what they do in `Keyword`. */
interface Gates {
  readonly available?: Feature;
  readonly reserved?: Feature;
  readonly needs?: Feature;
}

export interface TypeKeyword extends Gates {
  readonly type: Type;
}

/** ES 3.00 reserves most of the desktop's keywords. */
export const ES_300: Feature = { es: 300 };

export function typeKeyword(text: string): TypeKeyword | undefined {
  if (!mayNameType(text)) return undefined;
  if (text === "void") return { type: VOID };
  if (text === "atomic_uint") {
    const available: Feature = { desktop: 420, es: 310, desktopExtensions: ["GL_ARB_shader_atomic_counters"] };
    return { type: ATOMIC_UINT, available, reserved: ES_300, needs: { ...EVERY_VERSION, target: "not-strict-vulkan" } };
  }
  const sampler = samplerNamed(text);
  return sampler ? { type: sampler, ...samplerGates(sampler) } : (numericKeyword(text) ?? laterKeyword(text));
}

/** Turns nearly all other names away at little cost. */
export function mayNameType(text: string): boolean {
  return LIKE_A_TYPE.test(text);
}

const LIKE_A_TYPE =
  /^(?:(?:[a-z]\d*|__|do|at|bo)?(?:vec\d|mat\d|(?:int|float)(?:$|\w*_t$)|(?:uble|ol|oid)$|omic_|sampler|(?:texture|image)(?:\d|Cube|Buffer)|subpassI|attachmentEXT)|bf(?:16|loat)|f(?:e\d|ue8|mx)|vector$|tensor|spirv_t|[fiu]?coop)/;

const EXTENDED_TYPES: Readonly<Record<string, Extension>> = {
  coopmat: "GL_KHR_cooperative_matrix",
  fcoopmatNV: "GL_NV_cooperative_matrix",
  icoopmatNV: "GL_NV_integer_cooperative_matrix",
  ucoopmatNV: "GL_NV_integer_cooperative_matrix",
  coopvecNV: "GL_NV_cooperative_vector",
  vector: "GL_EXT_long_vector",
  spirv_type: "GL_EXT_spirv_intrinsics",
  tensorARM: "GL_ARM_tensors",
  tensorLayoutNV: "GL_NV_cooperative_matrix2",
  tensorViewNV: "GL_NV_cooperative_matrix2",
};

/** An extended type, as yet without parameters, or an encoded float. */
function laterKeyword(text: string): TypeKeyword | undefined {
  if (Object.hasOwn(EXTENDED_TYPES, text)) {
    const [, letter, family] = /^([fiu]?)(.*)/.exec(text) ?? [];
    const type = extendedType(family as ExtendedFamily, { f: FLOAT, i: INT, u: UINT }[letter] ?? VOID, []);
    return { type, available: { extensions: [EXTENDED_TYPES[text]] } };
  }
  for (let basic = Basic.BFloat16; basic <= Basic.FloatMxInt8; basic++) {
    const { name, prefix } = traits[basic];
    if (text !== name && !text.startsWith(prefix)) continue;
    const size = [name, `${prefix}vec2`, `${prefix}vec3`, `${prefix}vec4`].indexOf(text) + 1;
    if (size > 0)
      return { type: scalarOrVectorType(basic, size), available: { extensions: [encodingExtension(basic)] } };
  }
  return undefined;
}

export function encodingExtension(basic: Basic): Extension {
  return `GL_EXT_${traits[basic].name.slice(0, -2).replace(/^float/, "float_")}` as Extension;
}

interface NumericFamily extends Gates {
  readonly basic: Basic;
  readonly scalar: string;
  /** Before `vec` and `mat`. */
  readonly prefix: string;
}

function plain(basic: Basic, gates?: Gates): NumericFamily {
  return { basic, scalar: traits[basic].name, prefix: traits[basic].prefix, ...gates };
}

function sized(basic: Basic, ...extensions: Extension[]): NumericFamily {
  const { bits, name } = traits[basic];
  const kind = isFloating(basic) ? "float" : name.startsWith("u") ? "uint" : "int";
  const available = { extensions: [...extensions, ...SIZED_EVERYTHING] };
  return { basic, scalar: `${kind}${bits}_t`, prefix: `${kind[0]}${bits}`, available };
}

const SIZED_EVERYTHING: readonly Extension[] = ["GL_EXT_shader_explicit_arithmetic_types", "GL_NV_gpu_shader5"];
const INT_8: Extension[] = ["GL_EXT_shader_explicit_arithmetic_types_int8", "GL_EXT_shader_8bit_storage"];
const INT_16: Extension[] = [
  "GL_EXT_shader_explicit_arithmetic_types_int16",
  "GL_EXT_shader_16bit_storage",
  "GL_AMD_gpu_shader_int16",
];
const INT_64: Extension[] = ["GL_EXT_shader_explicit_arithmetic_types_int64", "GL_ARB_gpu_shader_int64"];
const FLOAT_16: Extension[] = [
  "GL_EXT_shader_explicit_arithmetic_types_float16",
  "GL_EXT_shader_16bit_storage",
  "GL_AMD_gpu_shader_half_float",
];
const DOUBLES: Feature = {
  desktop: 400,
  desktopExtensions: ["GL_ARB_gpu_shader_fp64", "GL_ARB_vertex_attrib_64bit", "GL_NV_gpu_shader5"],
};

const families: readonly NumericFamily[] = [
  plain(Basic.Float),
  plain(Basic.Int),
  plain(Basic.Bool),
  plain(Basic.Uint, { available: { desktop: 130, es: 300 } }),
  plain(Basic.Double, { available: DOUBLES, reserved: EVERY_VERSION }),
  sized(Basic.Int8, ...INT_8),
  sized(Basic.Uint8, ...INT_8),
  sized(Basic.Int16, ...INT_16),
  sized(Basic.Uint16, ...INT_16),
  sized(Basic.Int, "GL_EXT_shader_explicit_arithmetic_types_int32"),
  sized(Basic.Uint, "GL_EXT_shader_explicit_arithmetic_types_int32"),
  sized(Basic.Int64, ...INT_64),
  sized(Basic.Uint64, ...INT_64),
  sized(Basic.Float16, ...FLOAT_16),
  sized(Basic.Float, "GL_EXT_shader_explicit_arithmetic_types_float32"),
  sized(Basic.Double, "GL_EXT_shader_explicit_arithmetic_types_float64"),
];

const COMPOSITE_NAME = /^(\w*)(?:vec([2-4])|mat([2-4])(?:x([2-4]))?)$/;

function numericKeyword(text: string): TypeKeyword | undefined {
  const [, prefix, size, columns, rows] = COMPOSITE_NAME.exec(text) ?? [];
  const family = families.find((each) => each.scalar === text || each.prefix === prefix);
  if (family === undefined) return undefined;
  const { basic, available, reserved } = family;
  if (columns === undefined) {
    return { type: size === undefined ? scalarType(basic) : vectorType(basic, Number(size)), available, reserved };
  }
  if (!isFloating(basic)) return undefined;
  const type = matrixType(basic, Number(columns), Number(rows ?? columns));
  if (prefix === "" && rows !== undefined) return { type, available: { desktop: 120, es: 300 } };
  return { type, available, reserved: reserved && ES_300 };
}

const VULKAN: Feature = { ...EVERY_VERSION, target: "vulkan" };

function samplerGates(type: SamplerType): Gates {
  if (type.sampled === Basic.Float16) return { available: { extensions: ["GL_AMD_gpu_shader_half_float_fetch"] } };
  if (traits[type.sampled].bits === 64) return { available: { extensions: ["GL_EXT_shader_image_int64"] } };
  if (type.flags & SamplerFlag.Yuv) return { available: { extensions: ["GL_EXT_YUV_target"] } };
  if (type.flags & SamplerFlag.External) {
    return { available: { extensions: ["GL_OES_EGL_image_external", "GL_OES_EGL_image_external_essl3"] } };
  }
  if (type.form === SamplerForm.Attachment) return { available: { extensions: ["GL_EXT_shader_tile_image"] } };
  if (type.form === SamplerForm.Image) return imageGates(type);
  return type.form === SamplerForm.Combined ? combinedGates(type) : { available: VULKAN };
}

function imageGates(type: SamplerType): Gates {
  const desktop: Feature = { desktop: 420, desktopExtensions: ["GL_ARB_shader_image_load_store"] };
  if (isMultisample(type)) return { available: desktop, reserved: { es: 310 } };
  if (type.dimension === Dimension.Cube && isArrayed(type)) {
    return { available: { ...desktop, es: 320, esExtensions: esPack.cubeMapArray }, reserved: { es: 310 } };
  }
  const reserved: Feature = { desktop: 130, es: 300 };
  if (type.dimension === Dimension.Buffer) {
    return { available: { ...desktop, es: 320, esExtensions: esPack.textureBuffer }, reserved };
  }
  const isInEs = type.dimension !== Dimension.D1 && type.dimension !== Dimension.Rect;
  return { available: isInEs ? { ...desktop, es: 310 } : desktop, reserved };
}

function combinedGates(type: SamplerType): Gates {
  const isFloat = type.sampled === Basic.Float;
  if (isMultisample(type)) {
    const desktop: Feature = { desktop: 150, desktopExtensions: ["GL_ARB_texture_multisample"] };
    const es: Feature = isArrayed(type)
      ? { es: 320, esExtensions: ["GL_OES_texture_storage_multisample_2d_array"] }
      : { es: 310 };
    return { available: { ...desktop, ...es }, reserved: ES_300 };
  }
  const arrays: readonly Extension[] = isFloat && isArrayed(type) ? ["GL_EXT_texture_array"] : [];
  switch (type.dimension) {
    case Dimension.D1:
      if (isFloat && !isArrayed(type)) return { available: { desktop: 0 }, reserved: EVERY_VERSION };
      return { available: { desktop: 130, desktopExtensions: arrays }, reserved: ES_300 };
    case Dimension.Rect:
      if (!isFloat) return { available: { desktop: 140 }, reserved: ES_300 };
      return { available: { desktop: 140, desktopExtensions: ["GL_ARB_texture_rectangle"] }, reserved: EVERY_VERSION };
    case Dimension.Buffer:
      return {
        available: { desktop: isFloat ? 130 : 140, es: 320, esExtensions: esPack.textureBuffer },
        reserved: ES_300,
      };
  }
  if (type.dimension === Dimension.Cube && isArrayed(type)) {
    const desktopExtensions: readonly Extension[] = [
      "GL_ARB_texture_cube_map_array",
      "GL_ARB_gpu_shader5",
      "GL_NV_gpu_shader5",
    ];
    return {
      available: { desktop: 400, es: 320, desktopExtensions, esExtensions: esPack.cubeMapArray },
      reserved: EVERY_VERSION,
    };
  }
  if (!isFloat || isArrayed(type) || (type.dimension === Dimension.Cube && isShadow(type))) {
    return { available: { desktop: 130, es: 300, desktopExtensions: arrays } };
  }
  if (type.dimension !== Dimension.D3 && !isShadow(type)) return {};
  const extension: Extension = isShadow(type) ? "GL_EXT_shadow_samplers" : "GL_OES_texture_3D";
  return { available: { desktop: 0, es: 300, esExtensions: [extension] }, reserved: EVERY_VERSION };
}
