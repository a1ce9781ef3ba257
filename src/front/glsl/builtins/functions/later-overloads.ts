// The overloads that the functions of other families have for cooperative vectors and for `bfloat16_t`.

import { since } from "../versions.ts";
import { type Overloads, WITH_SIZED_TYPES } from "./family.ts";

const VECTOR_OPERANDS: Readonly<Partial<Record<string, number>>> = {
  atan: 1,
  exp: 1,
  log: 1,
  tanh: 1,
  max: 2,
  min: 2,
  step: 2,
  clamp: 3,
  fma: 3,
};

export function laterOverloads(name: string): Overloads[] {
  if (name === "dot") return [{ signatures: "bfloat16_t(gen<bfloat16_t>, gen<bfloat16_t>)", where: WITH_SIZED_TYPES }];
  const count = VECTOR_OPERANDS[name];
  if (count === undefined) return [];
  const signatures = `coopvecNV(coopvecNV${", coopvecNV".repeat(count - 1)})`;
  return [{ signatures, where: since(450), isGeneric: true }];
}
