// Declarations as text, in either language: a variable with its value and its slots, a function, a struct.

import type { Parameter, Variable } from "../../core/tree/symbols.ts";
import { Basic, isFloating, traits } from "../../core/types/basic.ts";
import { type Constant, floatValue, type Scalar } from "../../core/types/constant.ts";
import { UNSET } from "../../core/types/layout.ts";
import { type Qualifier, Storage, storageNames } from "../../core/types/qualifier.ts";
import { componentCount, innermost, isNumeric, selectableMembers } from "../../core/types/queries.ts";
import { type Type, TypeKind } from "../../core/types/type.ts";
import { callable, type Description } from "./entity.ts";

/** Spells a type. */
export type Speller = (type: Type) => string;

export const PARTS_SHOWN = 16;
const DIRECTIONS: Partial<Record<Storage, string>> = {
  [Storage.ParameterOut]: "out ",
  [Storage.ParameterInOut]: "inout ",
};

export function declarationText(spell: Speller, type: Type, name: string): string {
  const element = spell(innermost(type));
  return name === "" ? spell(type) : `${element} ${name}${spell(type).slice(element.length)}`;
}

export function describeVariable(spell: Speller, name: string, { type, qualifier, value }: Variable): Description {
  const initializer = value === undefined ? "" : ` = ${valueText(spell, type, value)}`;
  return {
    code: storageText(qualifier) + declarationText(spell, type, name) + initializer,
    facts: slotFacts(qualifier),
  };
}

export function describeFunction(
  spell: Speller,
  name: string,
  result: Type,
  parameters: readonly (Parameter & { readonly name?: string })[],
): Description {
  const texts = parameters.map(
    (each) => (DIRECTIONS[each.qualifier.storage] ?? "") + declarationText(spell, each.type, each.name ?? ""),
  );
  return callable(`${spell(result)} ${name}`, texts);
}

/** A struct's `parameters` are those of its constructor. */
export function describeType(spell: Speller, name: string, type: Type): Description {
  if (type.kind !== TypeKind.Struct) return { code: spell(type) === name ? name : `typedef ${spell(type)} ${name}` };
  const parameters = selectableMembers(type).map((member) => declarationText(spell, member.type, member.name));
  return { code: `struct ${name} {\n${parameters.map((text) => `    ${text};\n`).join("")}}`, parameters };
}

export function slotFacts({ layout }: Qualifier): string[] {
  const { set, binding, location, constantId, isPushConstant } = layout;
  return [
    isPushConstant && "push constants",
    binding !== UNSET && `set ${Math.max(set, 0)}, binding ${binding}`,
    location !== UNSET && `location ${location}`,
    constantId !== UNSET && `specialization constant ${constantId}`,
  ].filter((fact) => fact !== false);
}

function storageText({ storage }: Qualifier): string {
  if (storage === Storage.ReadOnly) return "const ";
  if (storage >= Storage.ParameterIn) return DIRECTIONS[storage] ?? "";
  return storage <= Storage.Global ? "" : `${storageNames[storage]} `;
}

export function valueText(spell: Speller, type: Type, value: Constant): string {
  if (type.kind === TypeKind.Scalar) return scalarText(type.basic, value[0]);
  const parts: string[] = [];
  for (let start = 0; start < value.length && parts.length <= PARTS_SHOWN; ) {
    const part = type.kind === TypeKind.Array ? type.element : selectableMembers(type)[parts.length]?.type;
    const end = start + (part && !isNumeric(type) ? componentCount(part) : 1);
    parts.push(part ? valueText(spell, part, value.slice(start, end)) : scalarText(type.basic, value[start]));
    start = end;
  }
  if (parts.length > PARTS_SHOWN) parts[PARTS_SHOWN] = "…";
  return `${spell(type)}(${parts.join(", ")})`;
}

function scalarText(basic: Basic, scalar: Scalar): string {
  if (basic === Basic.Bool) return `${Boolean(scalar)}`;
  return isFloating(basic) ? floatText(floatValue(scalar), traits[basic].bits < 64) : `${scalar}`;
}

/** With the fewest digits that give it back. */
export function floatText(exact: number, isSingle: boolean): string {
  let shown = exact;
  for (let digits = 9; digits > 0 && isSingle; digits--) {
    const rounded = Number(exact.toPrecision(digits));
    if (Math.fround(rounded) === Math.fround(exact)) shown = rounded;
  }
  return /^-?\d+$/.test(`${shown}`) ? `${shown}.0` : `${shown}`;
}
