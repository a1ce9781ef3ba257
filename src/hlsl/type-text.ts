// Types as HLSL spells them, for messages.

import { Basic, traits } from "../types/basic.ts";
import { SamplerFlag, SamplerForm, type SamplerType } from "../types/sampler.ts";
import { type Type, TypeKind } from "../types/type.ts";

const DIMENSIONS = ["", "Texture1D", "Texture2D", "Texture3D", "TextureCube", "", "Buffer"];

export function spellType(type: Type, lengths = ""): string {
  const { name } = traits[type.basic];
  switch (type.kind) {
    case TypeKind.Vector:
      return `${name}${type.size}${lengths}`;
    case TypeKind.Matrix:
      return `${name}${type.columns}x${type.size}${lengths}`;
    case TypeKind.Array:
      return spellType(type.element, `${lengths}[${type.length.count || ""}]`);
    case TypeKind.Struct:
      return (type.name || (type.basic === Basic.Block ? "buffer" : "struct")) + lengths;
    case TypeKind.Sampler:
      return spellResource(type) + lengths;
    default:
      return name + lengths;
  }
}

function spellResource({ form, dimension, flags }: SamplerType): string {
  if (form === SamplerForm.Sampler) return flags & SamplerFlag.Shadow ? "SamplerComparisonState" : "SamplerState";
  if (form === SamplerForm.Combined) return "sampler";
  const base =
    form === SamplerForm.Subpass ? "SubpassInput" : (form === SamplerForm.Image ? "RW" : "") + DIMENSIONS[dimension];
  return base + (flags & SamplerFlag.Multisample ? "MS" : "") + (flags & SamplerFlag.Arrayed ? "Array" : "");
}
