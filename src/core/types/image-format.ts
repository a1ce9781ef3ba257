// The formats of storage images.

import { ImageFormat } from "../../spirv/generated/enums.ts";
import { Domain } from "./basic.ts";

interface FormatTraits {
  readonly spirv: ImageFormat;
  readonly domain: Domain;
  /** One of the thirteen that ES has, and that SPIR-V allows without a further capability. */
  readonly isBasic: boolean;
}

export const imageFormats = {
  rgba32f: { spirv: ImageFormat.Rgba32f, domain: Domain.Float, isBasic: true },
  rgba16f: { spirv: ImageFormat.Rgba16f, domain: Domain.Float, isBasic: true },
  r32f: { spirv: ImageFormat.R32f, domain: Domain.Float, isBasic: true },
  rgba8: { spirv: ImageFormat.Rgba8, domain: Domain.Float, isBasic: true },
  rgba8_snorm: { spirv: ImageFormat.Rgba8Snorm, domain: Domain.Float, isBasic: true },
  rg32f: { spirv: ImageFormat.Rg32f, domain: Domain.Float, isBasic: false },
  rg16f: { spirv: ImageFormat.Rg16f, domain: Domain.Float, isBasic: false },
  r11f_g11f_b10f: { spirv: ImageFormat.R11fG11fB10f, domain: Domain.Float, isBasic: false },
  r16f: { spirv: ImageFormat.R16f, domain: Domain.Float, isBasic: false },
  rgba16: { spirv: ImageFormat.Rgba16, domain: Domain.Float, isBasic: false },
  rgb10_a2: { spirv: ImageFormat.Rgb10A2, domain: Domain.Float, isBasic: false },
  rg16: { spirv: ImageFormat.Rg16, domain: Domain.Float, isBasic: false },
  rg8: { spirv: ImageFormat.Rg8, domain: Domain.Float, isBasic: false },
  r16: { spirv: ImageFormat.R16, domain: Domain.Float, isBasic: false },
  r8: { spirv: ImageFormat.R8, domain: Domain.Float, isBasic: false },
  rgba16_snorm: { spirv: ImageFormat.Rgba16Snorm, domain: Domain.Float, isBasic: false },
  rg16_snorm: { spirv: ImageFormat.Rg16Snorm, domain: Domain.Float, isBasic: false },
  rg8_snorm: { spirv: ImageFormat.Rg8Snorm, domain: Domain.Float, isBasic: false },
  r16_snorm: { spirv: ImageFormat.R16Snorm, domain: Domain.Float, isBasic: false },
  r8_snorm: { spirv: ImageFormat.R8Snorm, domain: Domain.Float, isBasic: false },
  rgba32i: { spirv: ImageFormat.Rgba32i, domain: Domain.Signed, isBasic: true },
  rgba16i: { spirv: ImageFormat.Rgba16i, domain: Domain.Signed, isBasic: true },
  rgba8i: { spirv: ImageFormat.Rgba8i, domain: Domain.Signed, isBasic: true },
  r32i: { spirv: ImageFormat.R32i, domain: Domain.Signed, isBasic: true },
  rg32i: { spirv: ImageFormat.Rg32i, domain: Domain.Signed, isBasic: false },
  rg16i: { spirv: ImageFormat.Rg16i, domain: Domain.Signed, isBasic: false },
  rg8i: { spirv: ImageFormat.Rg8i, domain: Domain.Signed, isBasic: false },
  r16i: { spirv: ImageFormat.R16i, domain: Domain.Signed, isBasic: false },
  r8i: { spirv: ImageFormat.R8i, domain: Domain.Signed, isBasic: false },
  r64i: { spirv: ImageFormat.R64i, domain: Domain.Signed, isBasic: false },
  rgba32ui: { spirv: ImageFormat.Rgba32ui, domain: Domain.Unsigned, isBasic: true },
  rgba16ui: { spirv: ImageFormat.Rgba16ui, domain: Domain.Unsigned, isBasic: true },
  rgba8ui: { spirv: ImageFormat.Rgba8ui, domain: Domain.Unsigned, isBasic: true },
  r32ui: { spirv: ImageFormat.R32ui, domain: Domain.Unsigned, isBasic: true },
  rg32ui: { spirv: ImageFormat.Rg32ui, domain: Domain.Unsigned, isBasic: false },
  rg16ui: { spirv: ImageFormat.Rg16ui, domain: Domain.Unsigned, isBasic: false },
  rgb10_a2ui: { spirv: ImageFormat.Rgb10a2ui, domain: Domain.Unsigned, isBasic: false },
  rg8ui: { spirv: ImageFormat.Rg8ui, domain: Domain.Unsigned, isBasic: false },
  r16ui: { spirv: ImageFormat.R16ui, domain: Domain.Unsigned, isBasic: false },
  r8ui: { spirv: ImageFormat.R8ui, domain: Domain.Unsigned, isBasic: false },
  r64ui: { spirv: ImageFormat.R64ui, domain: Domain.Unsigned, isBasic: false },
} as const satisfies Record<string, FormatTraits>;

export type ImageFormatName = keyof typeof imageFormats;
