// Mangled function names, spelt as glslang spells them: they show in the tree and in SPIR-V's debug names.

import type { Parameter } from "../tree/symbols.ts";
import { Basic, traits } from "../types/basic.ts";
import type { ExtendedFamily, ExtendedType } from "../types/extended.ts";
import { innermost, isNumeric } from "../types/queries.ts";
import { isArrayed, isMultisample, isShadow, SamplerFlag, SamplerForm, type SamplerType } from "../types/sampler.ts";
import { type Type, TypeKind, VOID } from "../types/type.ts";

export function mangleFunction(name: string, parameters: readonly Parameter[]): string {
  let mangled = `${name}(`;
  for (let i = 0; i < parameters.length; i++)
    mangled += numericParameters.get(parameters[i].type) ?? mangleParameter(parameters[i].type);
  return mangled;
}

const numericParameters = new Map<Type, string>();

function mangleParameter(type: Type): string {
  const mangled = `${mangleType(type)};`;
  if (isNumeric(type)) numericParameters.set(type, mangled);
  return mangled;
}

function mangleType(type: Type): string {
  let mangled = mangleElement(innermost(type));
  for (let part = type; part.kind === TypeKind.Array; part = part.element) mangled += `[${part.length.count}]`;
  return mangled;
}

function mangleElement(type: Type): string {
  const letters = traits[type.basic].prefix || "f";
  switch (type.kind) {
    case TypeKind.Scalar:
      return `${letters}1`;
    case TypeKind.Vector:
      return `v${letters}${type.size}`;
    case TypeKind.Matrix:
      return `m${letters}${type.columns}${type.size}`;
    case TypeKind.Struct: {
      let members = "";
      for (const member of type.members) members += `-${mangleType(member.type)}`;
      return `${type.basic === Basic.Block ? "block" : "struct"}-${type.name}${members}1`;
    }
    case TypeKind.Extended:
      return mangleExtended(type);
    case TypeKind.Sampler:
      return `${mangleSampler(type)}1`;
    default:
      return `${OPAQUE_LETTERS[type.basic] ?? ""}1`;
  }
}

const OPAQUE_LETTERS: Readonly<Partial<Record<Basic, string>>> = {
  [Basic.AtomicUint]: "au",
  [Basic.AccelerationStructure]: "as",
  [Basic.RayQuery]: "rq",
  [Basic.HitObjectNV]: "ho",
  [Basic.HitObjectEXT]: "ho",
};

/** By `SamplerForm` and by `Dimension`. */
const FORM_LETTERS = "stpIII";
const DIMENSION_LETTERS = ["", "1", "2", "3", "C", "R2", "B"];

function mangleSampler(type: SamplerType): string {
  return (
    traits[type.sampled].prefix +
    FORM_LETTERS[type.form] +
    (isArrayed(type) ? "A" : "") +
    (isShadow(type) ? "S" : "") +
    (type.flags & SamplerFlag.External ? "E" : "") +
    (type.flags & SamplerFlag.Yuv ? "Y" : "") +
    (type.form === SamplerForm.Subpass ? "P" : DIMENSION_LETTERS[type.dimension]) +
    mangleTexel(type) +
    (isMultisample(type) ? "M" : "")
  );
}

function mangleTexel({ texel, texelNumber }: SamplerType): string {
  if (texel === undefined) return "";
  return texel.kind === TypeKind.Struct ? `-tx-struct${texelNumber}-` : `${texel.size}`;
}

const FAMILY_LETTERS: Readonly<Partial<Record<ExtendedFamily, string>>> = {
  coopvecNV: "coopvec",
  tensorARM: "T",
  tensorLayoutNV: "tl",
  tensorViewNV: "tv",
};

/** What glslang prints for any specialization constant: the first digits of its number for a global. */
const SPECIALIZED = "s216172782";

function mangleExtended({ family, component, parameters }: ExtendedType): string {
  if (family === "spirv_type") return "spv-t1";
  const numbers = parameters.map(({ count, specialized }) => `<${specialized ? SPECIALIZED : count}>`);
  if (family === "coopmatNV") numbers.unshift(`<${traits[component.basic].bits}>`);
  return (FAMILY_LETTERS[family] ?? "") + (component === VOID ? "1" : mangleElement(component)) + numbers.join("");
}
