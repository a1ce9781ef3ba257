// The types and precisions that the declarations of built-ins are written with.

import { Basic, traits } from "../../../core/types/basic.ts";
import { Precision } from "../../../core/types/qualifier.ts";
import { samplerNamed } from "../../../core/types/sampler.ts";
import {
  ACCELERATION_STRUCTURE,
  ATOMIC_UINT,
  arrayLength,
  arrayType,
  FUNCTION,
  HIT_OBJECT_EXT,
  HIT_OBJECT_NV,
  matrixType,
  RAY_QUERY,
  STRING,
  scalarType,
  type Type,
  VOID,
  vectorType,
} from "../../../core/types/type.ts";
import type { Dialect } from "../language/dialect.ts";
import { typeKeyword } from "../language/type-keywords.ts";

const PRECISIONS: Readonly<Partial<Record<string, Precision>>> = {
  lowp: Precision.Low,
  mediump: Precision.Medium,
  highp: Precision.High,
};

/** What a precision comes to in a dialect. `es-highp` and the like hold in ES, but not in desktop GLSL for Vulkan. */
export function precisionNamed(word: string | undefined, dialect: Dialect): Precision {
  if (word === undefined || !(dialect.isEs || dialect.isVulkan)) return Precision.None;
  return PRECISIONS[dialect.isEs ? word.replace("es-", "") : word] ?? Precision.None;
}

const known = new Map<string, Type>([
  ["void", VOID],
  ["string", STRING],
  ["hitObjectNV", HIT_OBJECT_NV],
  ["hitObjectEXT", HIT_OBJECT_EXT],
  ["function", FUNCTION],
  ["atomic_uint", ATOMIC_UINT],
  ["accelerationStructure", ACCELERATION_STRUCTURE],
  ["rayQuery", RAY_QUERY],
]);

/** The type that a keyword of GLSL names. */
export function typeNamed(word: string): Type {
  let type = known.get(word);
  if (type === undefined) {
    const [, element, count] = (word.endsWith("]") && /^(.*)\[(\d)]$/.exec(word)) || [];
    type = element
      ? arrayType(typeNamed(element), arrayLength(Number(count)))
      : (numericTypeNamed(word) ?? samplerNamed(word) ?? typeKeyword(word)?.type);
    if (type === undefined) throw new Error(`a built-in is declared with the unknown type '${word}'`);
    known.set(word, type);
  }
  return type;
}

function numericTypeNamed(word: string): Type | undefined {
  const [, prefix, shape, first, second = first] = /^(\w*?)(vec|mat)(\d)(?:x(\d))?$/.exec(word) ?? [];
  for (let basic = Basic.Bool; basic <= Basic.Double; basic++) {
    if (traits[basic].name === word) return scalarType(basic);
    if (traits[basic].prefix !== prefix) continue;
    return shape === "vec" ? vectorType(basic, Number(first)) : matrixType(basic, Number(first), Number(second));
  }
  return undefined;
}
