// Constants as glslang's tree shows them: one line for each scalar.

import { Basic, isFloating, traits } from "../core/types/basic.ts";
import { type Constant, floatValue, type Scalar, stringValue } from "../core/types/constant.ts";
import { componentCount } from "../core/types/queries.ts";
import { type Type, TypeKind } from "../core/types/type.ts";
import { formatExponential, formatFixed } from "../spirv/c-numbers.ts";

/** With `showsBits`, each finite float is followed by the bits of its double. */
export function constantLines(type: Type, value: Constant, showsBits: boolean): string[] {
  if (type.basic === Basic.String) return [`"${stringValue(value)}"`];
  const lines: string[] = [];
  const append = (part: Type): void => {
    if (part.kind === TypeKind.Array) {
      for (let i = 0; i < part.length.count; i++) append(part.element);
    } else if (part.kind === TypeKind.Struct) {
      for (const member of part.members) append(member.type);
    } else {
      const end = Math.min(lines.length + componentCount(part), value.length);
      while (lines.length < end) lines.push(scalarText(value[lines.length], part.basic, showsBits));
    }
  };
  append(type);
  return lines;
}

function scalarText(scalar: Scalar, basic: Basic, showsBits: boolean): string {
  if (isFloating(basic)) {
    const value = floatValue(scalar);
    return showsBits && Number.isFinite(value) ? `${floatText(value)} : ${bitsOf(value)}` : floatText(value);
  }
  if (basic === Basic.Bool) return `${scalar !== 0} (const bool)`;
  return `${scalar} (const ${traits[basic].name})`;
}

/** Infinities and NaNs are spelled as Microsoft's C library once did. */
export function floatText(value: number): string {
  if (Number.isNaN(value)) return "1.#IND";
  if (!Number.isFinite(value)) return value < 0 ? "-1.#INF" : "+1.#INF";
  const magnitude = Math.abs(value);
  const isExtreme = magnitude > 1e12 || (magnitude > 0 && magnitude < 1e-5);
  return isExtreme ? formatExponential(value, 13) : formatFixed(value, 6);
}

function bitsOf(value: number): string {
  return new BigUint64Array(Float64Array.of(value).buffer)[0].toString(2).padStart(64, "0");
}
