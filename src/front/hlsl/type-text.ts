// Types as HLSL spells them, for messages.

import { Basic, traits } from "../../core/types/basic.ts";
import { SamplerFlag, SamplerForm, type SamplerType } from "../../core/types/sampler.ts";
import { type Type, TypeKind } from "../../core/types/type.ts";

const DIMENSIONS = ["", "Texture1D", "Texture2D", "Texture3D", "TextureCube", "", "Buffer"];

const OPAQUE_NAMES: Partial<Record<Basic, string>> = {
  [Basic.AccelerationStructure]: "RaytracingAccelerationStructure",
  [Basic.RayQuery]: "RayQuery",
  [Basic.Abstract]: "element of a heap",
};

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
    case TypeKind.Reference:
      return `${spellType(type.referent.members[0].type)}*${lengths}`;
    default:
      return (OPAQUE_NAMES[type.basic] ?? name) + lengths;
  }
}

function spellResource({ form, dimension, flags }: SamplerType): string {
  if (form === SamplerForm.Sampler) return flags & SamplerFlag.Shadow ? "SamplerComparisonState" : "SamplerState";
  if (form === SamplerForm.Combined)
    return DIMENSIONS[dimension].replace("Texture", "Sampler") + (flags & SamplerFlag.Arrayed ? "Array" : "");
  const base =
    form === SamplerForm.Subpass ? "SubpassInput" : (form === SamplerForm.Image ? "RW" : "") + DIMENSIONS[dimension];
  return base + (flags & SamplerFlag.Multisample ? "MS" : "") + (flags & SamplerFlag.Arrayed ? "Array" : "");
}
