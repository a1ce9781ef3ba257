// Types as glslang's tree shows them: ` uniform 2-element array of highp 3-component vector of float`.

import { Basic, traits } from "../core/types/basic.ts";
import type { ExtendedType } from "../core/types/extended.ts";
import { Precision, type Qualifier } from "../core/types/qualifier.ts";
import { SamplerForm, samplerName } from "../core/types/sampler.ts";
import {
  type ArrayLength,
  type ArrayType,
  type StructType,
  type Type,
  TypeKind,
  UNSIZED,
  VOID,
} from "../core/types/type.ts";
import { precisionWords, qualifierText } from "./qualifier-text.ts";
import { builtInLabel } from "./vocabulary.ts";

/** A node, variable, parameter or member. */
export interface Described {
  readonly type: Type;
  readonly qualifier: Qualifier;
  readonly precision: Precision;
}

/** Remembers the text of each struct, so it lasts only as long as the tree does not change. */
export class TypeText {
  private readonly memberLists = new Map<StructType, string>();

  of({ type, qualifier, precision }: Described): string {
    let text = qualifierText(qualifier);
    let inner = type;
    for (; inner.kind === TypeKind.Array; inner = inner.element) text += lengthText(inner.length, inner === type);
    if (inner.kind === TypeKind.Extended) text += parameterText(inner);
    if (precision !== Precision.None) text += ` ${precisionWords[precision]}`;
    text += ` ${shapeText(inner)}`;
    if (qualifier.builtIn !== undefined) text += ` ${builtInLabel(qualifier.builtIn)}`;
    return inner.kind === TypeKind.Struct ? text + this.#memberList(inner) : text;
  }

  #memberList(type: StructType): string {
    let text = this.memberLists.get(type);
    if (text === undefined) {
      const shown = type.members.filter((member) => !member.isHidden);
      text = `{${shown.map((member) => `${this.of(member)} ${member.name}`).join(", ")}}`;
      this.memberLists.set(type, text);
    }
    return text;
  }
}

function lengthText({ count, implicitCount, isVariablyIndexed }: ArrayLength, isOutermost: boolean): string {
  if (count !== UNSIZED) return ` ${count}-element array of`;
  if (!isOutermost) return " unsized-element array of";
  return isVariablyIndexed ? " runtime-sized array of" : ` unsized ${implicitCount || 1}-element array of`;
}

function parameterText({ family, component, parameters }: ExtendedType): string {
  if (parameters.length === 0 || family === "spirv_type") return "";
  const numbers = parameters.map(({ count }) => count);
  if (family === "coopmatNV") numbers.unshift(traits[component.basic].bits);
  return `${family === "coopmatNV" || family === "tensorARM" ? "" : ` ${family}`}<${numbers.join(", ")}>`;
}

function shapeText(type: Exclude<Type, ArrayType>): string {
  const { name } = traits[type.basic];
  switch (type.kind) {
    case TypeKind.Vector:
      return `${type.size}-component vector of ${name}`;
    case TypeKind.Matrix:
      return `${type.columns}X${type.size} matrix of ${name}`;
    case TypeKind.Extended:
      return type.component === VOID ? type.family : traits[type.component.basic].name;
    case TypeKind.Sampler:
      return type.form === SamplerForm.Sampler ? "sampler" : samplerName(type);
    default:
      return OPAQUE_WORDS[type.basic] ?? name;
  }
}

const OPAQUE_WORDS: Readonly<Partial<Record<Basic, string>>> = {
  [Basic.AccelerationStructure]: "accelerationStructureNV",
  [Basic.Function]: "unknown type",
  [Basic.HitObjectNV]: "unknown type",
  [Basic.HitObjectEXT]: "unknown type",
};
