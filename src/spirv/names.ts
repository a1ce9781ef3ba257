// The whole grammar, with every name, for what reads or prints SPIR-V's assembly language.

import { CORE_NAMES, SET_NAMES } from "./generated/names.ts";
import { CORE_OPERANDS, SET_OPERANDS } from "./generated/operands.ts";
import { INSTRUCTIONS, setIn, type Table, type Tables, tablesOf } from "./grammar.ts";

/** `INSTRUCTIONS`, or a kind of operand such as "BuiltIn". */
export function coreTable(name: string): Table {
  const table = wholeCore().get(name);
  if (table === undefined) throw new Error(`SPIR-V has no kind of operand named ${name}`);
  return table;
}

/** The instructions of an imported set. One that takes only ids lists no operands. */
export function extendedInstructions(importName: string): Table | undefined {
  return tablesOf(setIn(SET_OPERANDS, importName), setIn(SET_NAMES, importName), wholeCore).get(INSTRUCTIONS);
}

/** The name may be an older one, and may start with that of the table, as `Dim2D` does. */
export function numberNamed(table: Table, written: string): number | undefined {
  const unprefixed = written.startsWith(table.name) ? written.slice(table.name.length) : written;
  const numberOf = (name: string): number | undefined =>
    table.rows.numberOf(name) ?? table.rows.numberOf(name.replace(/INTEL$/, "ALTERA"));
  return numberOf(written) ?? numberOf(unprefixed);
}

function wholeCore(): Tables {
  return tablesOf(CORE_OPERANDS, CORE_NAMES, wholeCore);
}
