// From the names of instructions and enumerants to their numbers, for what reads SPIR-V's assembly language.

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
  const unprefixed = written.startsWith(table.name) ? written.slice(table.name.length) : written;
  return table.rows.numberOf(written) ?? table.rows.numberOf(unprefixed);
}
