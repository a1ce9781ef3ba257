// From the names of instructions and enumerants to their numbers, for what reads SPIR-V's assembly language.

import { ALIASES } from "./generated/aliases.ts";
import { coreTable, extendedInstructions, type Table } from "./grammar.ts";

/** `INSTRUCTIONS`, or a kind of operand such as "Scope". */
export function tableNamed(name: string): Table {
  return coreTable(name);
}

export function setNamed(importName: string): Table | undefined {
  return extendedInstructions(importName);
}

/** The name may be an older one, and may start with that of the table, as `Dim2D` does. */
export function numberNamed(table: Table, written: string): number | undefined {
  const names = written.startsWith(table.name) ? [written, written.slice(table.name.length)] : [written];
  for (const name of names) {
    const key = `\n${table.name} ${name} `;
    const alias = ALIASES.indexOf(key);
    const number = alias < 0 ? table.rows.numberOf(name) : Number.parseInt(ALIASES.slice(alias + key.length), 10);
    if (number !== undefined) return number;
  }
  return undefined;
}
