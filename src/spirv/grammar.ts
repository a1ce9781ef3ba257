// What the operands of each instruction are, expanded from the generated text on first use.
//
// The text is tables with blank lines between them. A table has a heading, `Name values` or `Name bits`, and rows of
// `number Name operand...`. An operand is a letter of `KIND_BY_LETTER` or the name of a table; `+` joins a pair, and
// a final `?` or `*` makes it optional or repeated.

import { CORE_GRAMMAR, EXTENDED_GRAMMARS } from "./generated/grammar.ts";

export enum OperandKind {
  ResultType,
  Result,
  Id,
  Integer,
  Float,
  String,
  /** A literal whose width and meaning come from a type: a constant's value, or a case of a switch. */
  Number,
  /** An enumerant, a mask, or the number of an instruction. Its parameters are the operands that follow it. */
  Enumerant,
  /** Stands in the grammar for an instruction of the set that the operand before it imports. */
  ExtendedInstruction,
  /** Stands in the grammar for the core instruction that a specialization constant applies. */
  Opcode,
  /** A word that the grammar does not explain. */
  Unknown,
}

/** Names for numbers: the instructions of one set, or the enumerants of one kind of operand. */
export interface Table {
  readonly name: string;
  readonly isMask: boolean;
  readonly rows: ReadonlyMap<number, Row>;
}

export interface Row {
  readonly name: string;
  readonly operands: readonly OperandRule[];
}

export interface OperandRule {
  /** One, or the two of a pair. */
  readonly parts: readonly (OperandKind | Table)[];
  readonly isOptional: boolean;
  readonly isRepeated: boolean;
}

const KIND_BY_LETTER: Readonly<Record<string, OperandKind | undefined>> = {
  T: OperandKind.ResultType,
  R: OperandKind.Result,
  I: OperandKind.Id,
  L: OperandKind.Integer,
  F: OperandKind.Float,
  S: OperandKind.String,
  N: OperandKind.Number,
  X: OperandKind.ExtendedInstruction,
  O: OperandKind.Opcode,
};

/** The name of every table of instructions. */
export const INSTRUCTIONS = "Instructions";

type Tables = ReadonlyMap<string, Table>;

const expanded = new Map<string, Tables>();

/** `INSTRUCTIONS`, or a kind of operand such as "BuiltIn". */
export function coreTable(name: string): Table {
  const table = tablesOf(CORE_GRAMMAR).get(name);
  if (table === undefined) throw new Error(`SPIR-V has no kind of operand named ${name}`);
  return table;
}

/** The instructions of an imported set. One that takes only ids lists no operands. */
export function extendedInstructions(importName: string): Table | undefined {
  const key = Object.keys(EXTENDED_GRAMMARS).find((name) =>
    name.endsWith(".") ? importName.startsWith(name) : importName === name,
  );
  return key === undefined ? undefined : tablesOf(EXTENDED_GRAMMARS[key]).get(INSTRUCTIONS);
}

/** The bits of a mask, lowest first. */
export function bitsOf(mask: number): number[] {
  const bits = [];
  for (let rest = mask | 0; rest !== 0; rest &= rest - 1) bits.push((rest & -rest) >>> 0);
  return bits;
}

function tablesOf(text: string): Tables {
  const tables = expanded.get(text) ?? expand(text);
  expanded.set(text, tables);
  return tables;
}

function expand(text: string): Tables {
  const sections = text.split("\n\n").map((section) => {
    const [heading, ...lines] = section.split("\n");
    const [name, category] = heading.split(" ");
    return { lines, table: { name, isMask: category === "bits", rows: new Map<number, Row>() } };
  });
  const tables = new Map(sections.map(({ table }) => [table.name, table]));
  const rules = new Map<string, OperandRule>();
  const part = (name: string): OperandKind | Table =>
    KIND_BY_LETTER[name] ?? tables.get(name) ?? (text === CORE_GRAMMAR ? OperandKind.Integer : coreTable(name));
  const rule = (word: string): OperandRule => {
    const known = rules.get(word) ?? {
      parts: word.replace(/[?*]$/, "").split("+").map(part),
      isOptional: /[?*]$/.test(word),
      isRepeated: word.endsWith("*"),
    };
    rules.set(word, known);
    return known;
  };
  for (const { lines, table } of sections) {
    for (const line of lines) {
      const [number, name, ...operands] = line.split(" ");
      if (!table.rows.has(Number(number))) table.rows.set(Number(number), { name, operands: operands.map(rule) });
    }
  }
  return tables;
}
