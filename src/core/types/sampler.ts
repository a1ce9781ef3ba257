// Textures, samplers and images.

import { Basic, traits } from "./basic.ts";
import { bareType, changeType, type Type, type TypeBase, TypeKind } from "./type.ts";

export enum SamplerForm {
  /** A texture with its sampler: `sampler2D`. */
  Combined,
  /** `texture2D` */
  Texture,
  /** `sampler` and `samplerShadow` */
  Sampler,
  /** `image2D` */
  Image,
  /** `subpassInput` */
  Subpass,
  /** `attachmentEXT` */
  Attachment,
}

export enum Dimension {
  /** For a sampler by itself, and for subpass inputs. */
  None,
  D1,
  D2,
  D3,
  Cube,
  Rect,
  Buffer,
}

export enum SamplerFlag {
  None = 0,
  Arrayed = 1 << 0,
  Shadow = 1 << 1,
  Multisample = 1 << 2,
  /** `samplerExternalOES` */
  External = 1 << 3,
  /** `__samplerExternal2DY2YEXT` */
  Yuv = 1 << 4,
}

export interface SamplerType extends TypeBase {
  readonly kind: TypeKind.Sampler;
  readonly form: SamplerForm;
  /** The type of a texel's components; `Void` for a sampler by itself. */
  readonly sampled: Basic;
  readonly dimension: Dimension;
  readonly flags: SamplerFlag;
  /** What HLSL declared a texel to be, where that is not a vector of four. */
  readonly texel: Type | undefined;
  /** Counts the structs that are texels in its unit. Mangled names have it. */
  readonly texelNumber?: number | undefined;
}

const interned = new Map<number, SamplerType>();

export function samplerType(form: SamplerForm, sampled: Basic, dimension: Dimension, flags: SamplerFlag): SamplerType {
  const key = form | (dimension << 3) | (sampled << 6) | (flags << 12);
  let type = interned.get(key);
  if (type === undefined) {
    type = Object.assign(bareType(TypeKind.Sampler, Basic.Sampler), {
      form,
      sampled,
      dimension,
      flags,
      texel: undefined,
    });
    interned.set(key, type);
  }
  return type;
}

const withTexels = new WeakMap<Type, Map<SamplerType, SamplerType>>();

export function withTexel(bare: SamplerType, texel: Type | undefined, texelNumber?: number): SamplerType {
  if (texel === undefined) return bare;
  const known = withTexels.get(texel) ?? new Map<SamplerType, SamplerType>();
  const type = known.get(bare) ?? changeType(bare, { texel, texelNumber });
  withTexels.set(texel, known.set(bare, type));
  return type;
}

export function isArrayed(type: SamplerType): boolean {
  return (type.flags & SamplerFlag.Arrayed) !== 0;
}

export function isShadow(type: SamplerType): boolean {
  return (type.flags & SamplerFlag.Shadow) !== 0;
}

export function isMultisample(type: SamplerType): boolean {
  return (type.flags & SamplerFlag.Multisample) !== 0;
}

const COORDINATE_COUNTS = [0, 1, 2, 3, 3, 2, 1];

/** How many coordinates address a texel within one layer. */
export function coordinateCount(type: SamplerType): number {
  return COORDINATE_COUNTS[type.dimension];
}

const FORM_WORDS = ["sampler", "texture", "sampler", "image", "subpassInput", "attachmentEXT"];
const DIMENSION_WORDS = ["", "1D", "2D", "3D", "Cube", "2DRect", "Buffer"];

/** The GLSL keyword. */
export function samplerName(type: SamplerType): string {
  if (type.flags & SamplerFlag.External) return "samplerExternalOES";
  if (type.flags & SamplerFlag.Yuv) return "__samplerExternal2DY2YEXT";
  return (
    traits[type.sampled].prefix +
    FORM_WORDS[type.form] +
    DIMENSION_WORDS[type.dimension] +
    (isMultisample(type) ? "MS" : "") +
    (isArrayed(type) ? "Array" : "") +
    (isShadow(type) ? "Shadow" : "")
  );
}

const DIMENSION_PATTERN = "(1D|2DRect|2D|3D|Cube|Buffer)?";
const SAMPLER_NAME = new RegExp(
  `^(i|u|f16|i64|u64)?(sampler|texture|image|subpassInput|attachmentEXT)${DIMENSION_PATTERN}(MS)?(Array)?(Shadow)?$`,
);
const SAMPLED_BY_PREFIX: Readonly<Record<string, Basic>> = {
  "": Basic.Float,
  i: Basic.Int,
  u: Basic.Uint,
  f16: Basic.Float16,
  i64: Basic.Int64,
  u64: Basic.Uint64,
};

/** The inverse of `samplerName`; undefined for a word that names no sampler type. */
export function samplerNamed(word: string): SamplerType | undefined {
  const external = (flag: SamplerFlag): SamplerType =>
    samplerType(SamplerForm.Combined, Basic.Float, Dimension.D2, flag);
  if (word === "samplerExternalOES") return external(SamplerFlag.External);
  if (word === "__samplerExternal2DY2YEXT") return external(SamplerFlag.Yuv);

  const match = SAMPLER_NAME.exec(word);
  if (match === null) return undefined;
  const [, prefix = "", formWord, dimensionWord = "", multisample, arrayed, shadow] = match;
  const flags =
    (multisample ? SamplerFlag.Multisample : 0) |
    (arrayed ? SamplerFlag.Arrayed : 0) |
    (shadow ? SamplerFlag.Shadow : 0);
  if (word === "sampler" || word === "samplerShadow") {
    return samplerType(SamplerForm.Sampler, Basic.Void, Dimension.None, flags);
  }
  const dimension = DIMENSION_WORDS.indexOf(dimensionWord);
  const type = samplerType(FORM_WORDS.indexOf(formWord), SAMPLED_BY_PREFIX[prefix], dimension, flags);
  return exists(type) ? type : undefined;
}

/** Whether the language has this combination of properties. */
function exists(type: SamplerType): boolean {
  const { form, dimension, sampled } = type;
  if ((sampled === Basic.Int64 || sampled === Basic.Uint64) && form !== SamplerForm.Image) return false;
  if (form === SamplerForm.Attachment)
    return dimension === Dimension.None && !type.flags && traits[sampled].bits === 32;
  if (form === SamplerForm.Subpass) return dimension === Dimension.None && !isArrayed(type) && !isShadow(type);
  if (dimension === Dimension.None) return false;
  if (isMultisample(type) && (dimension !== Dimension.D2 || isShadow(type))) return false;
  const isSolid = dimension === Dimension.D3 || dimension === Dimension.Buffer;
  if (isArrayed(type) && (isSolid || dimension === Dimension.Rect)) return false;
  const compares = form === SamplerForm.Combined && !isSolid && (sampled === Basic.Float || sampled === Basic.Float16);
  return compares || !isShadow(type);
}
