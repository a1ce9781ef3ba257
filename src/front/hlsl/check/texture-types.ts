// The types of textures, and the formats that their texels imply.

import { Basic, isArithmetic, isFloating, isSigned, traits } from "../../../core/types/basic.ts";
import type { ImageFormatName } from "../../../core/types/image-format.ts";
import type { Qualifier } from "../../../core/types/qualifier.ts";
import { withLayout } from "../../../core/types/qualifier.ts";
import { componentCount, isNumeric } from "../../../core/types/queries.ts";
import { Dimension, SamplerForm, samplerType, withTexel } from "../../../core/types/sampler.ts";
import type { Type } from "../../../core/types/type.ts";
import { TypeKind, withBasic } from "../../../core/types/type.ts";
import type { TypeSyntax } from "../syntax.ts";
import type { ObjectRow } from "../type-names.ts";
import type { Context } from "./context.ts";
import type { DeclaredType } from "./declared.ts";
import { plainType } from "./declared.ts";

export function resolveTexture(
  context: Context,
  row: ObjectRow & { kind: "texture" },
  syntax: TypeSyntax,
  { type: given, precision }: DeclaredType,
): DeclaredType {
  const texel = context.module.quirks.keepsIllegalForms ? given : widened(given);
  const parts = texel.kind === TypeKind.Struct ? texel.members.map((member) => member.type) : [texel];
  const basic = parts[0]?.basic ?? Basic.Void;
  const isUniform = parts.every((part) => part.kind <= TypeKind.Vector && part.basic === basic);
  if (!isUniform || !isArithmetic(basic) || componentCount(texel) > 4) {
    const message = `the texel of a '${syntax.name}' must have up to four components of one numeric type`;
    context.diagnostics.fatal(syntax.position, "bad-type", message);
  }
  if (basic === Basic.Double && !context.module.quirks.keepsIllegalForms) {
    context.diagnostics.error(syntax.position, "unsupported", "Vulkan has no texels of doubles");
  }
  const bare = samplerType(row.form, basic, row.dimension, row.flags);
  const { texelStructs } = context;
  if (texel.kind === TypeKind.Struct && !texelStructs.includes(texel)) texelStructs.push(texel);
  const declared = plainType(texel.size === 4 ? bare : withTexel(bare, texel, texelStructs.indexOf(texel)), precision);
  const hasFormat = row.form === SamplerForm.Image || row.dimension === Dimension.Buffer;
  return hasFormat
    ? { ...declared, qualifier: withFormat(context, declared.qualifier, basic, componentCount(texel)) }
    : declared;
}

/** Vulkan reads and writes texels in 32 bits or more. */
function widened(type: Type): Type {
  if (!isNumeric(type) || traits[type.basic].bits >= 32) return type;
  return withBasic(type, isFloating(type.basic) ? Basic.Float : isSigned(type.basic) ? Basic.Int : Basic.Uint);
}

/** By the number of components. */
const FORMATS: Partial<Record<Basic, readonly ImageFormatName[]>> = {
  [Basic.Float]: ["r32f", "rg32f", "rgba32f", "rgba32f"],
  [Basic.Int]: ["r32i", "rg32i", "rgba32i", "rgba32i"],
  [Basic.Uint]: ["r32ui", "rg32ui", "rgba32ui", "rgba32ui"],
  [Basic.Int64]: ["r64i"],
  [Basic.Uint64]: ["r64ui"],
};

function withFormat({ options }: Context, base: Qualifier, basic: Basic, count: number): Qualifier {
  // Slang leaves the format open, but for those that atomic operations need.
  const isOpen = options.isSlang && (count > 1 || isFloating(basic));
  return options.omitsImageFormats || isOpen ? base : withLayout(base, { format: FORMATS[basic]?.[count - 1] });
}
