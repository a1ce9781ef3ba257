// What the operands of each instruction are, expanded from the generated text on first use.
//
// The text is tables with blank lines between them. A table has a heading, `Name values` or `Name bits`, and rows of
// `number Name operand...`. An operand is a letter of `KIND_BY_LETTER` or the name of a table; `+` joins a pair, and
// a final `?` or `*` makes it optional or repeated.

import { ABRIDGED_GRAMMAR, ABRIDGED_SETS } from "./generated/abridged-grammar.ts";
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
  /** A row is made when it is first asked for. */
  readonly rows: { get(number: number): Row | undefined; numberOf(name: string): number | undefined };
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
  const table = tablesOf(CORE_GRAMMAR, CORE_GRAMMAR).get(name);
  if (table === undefined) throw new Error(`SPIR-V has no kind of operand named ${name}`);
  return table;
}

/** The instructions of an imported set. One that takes only ids lists no operands. */
export function extendedInstructions(importName: string): Table | undefined {
  return instructionsIn(EXTENDED_GRAMMARS, importName, CORE_GRAMMAR);
}

// The abridged grammar is all that the IR and the back ends carry, at less than half the size. It has every instruction,
// but of the enumerants only those that take operands or that `nameIn` names.

export function abridgedInstruction(op: number): Row | undefined {
  return tablesOf(ABRIDGED_GRAMMAR, ABRIDGED_GRAMMAR).get(INSTRUCTIONS)?.rows.get(op);
}

/** Undefined for a set whose instructions all take only ids. */
export function abridgedSet(importName: string): Table | undefined {
  return instructionsIn(ABRIDGED_SETS, importName, ABRIDGED_GRAMMAR);
}

/** What SPIR-V calls an instruction, a built-in, a decoration, an execution mode or a storage class, or its number. */
export function nameIn(table: string, value: number): string {
  const name = tablesOf(ABRIDGED_GRAMMAR, ABRIDGED_GRAMMAR).get(table)?.rows.get(value)?.name ?? "-";
  return name === "-" ? `${value}` : name;
}

function instructionsIn(sets: Readonly<Record<string, string>>, importName: string, core: string): Table | undefined {
  const key = Object.keys(sets).find((name) =>
    name.endsWith(".") ? importName.startsWith(name) : importName === name,
  );
  return key === undefined ? undefined : tablesOf(sets[key], core).get(INSTRUCTIONS);
}

/** The bits of a mask, lowest first. */
export function bitsOf(mask: number): number[] {
  const bits = [];
  for (let rest = mask | 0; rest !== 0; rest &= rest - 1) bits.push((rest & -rest) >>> 0);
  return bits;
}

/** `core` is the grammar whose tables an extended set may name. */
function tablesOf(text: string, core: string): Tables {
  const tables = expanded.get(text) ?? expand(text, core);
  expanded.set(text, tables);
  return tables;
}

function expand(text: string, core: string): Tables {
  const tables = new Map<string, Table>();
  const part = (name: string): OperandKind | Table =>
    KIND_BY_LETTER[name] ?? tables.get(name) ?? tablesOf(core, core).get(name) ?? OperandKind.Integer;
  const rule = (word: string): OperandRule => {
    const [isOptional, isRepeated] = [word.endsWith("?") || word.endsWith("*"), word.endsWith("*")];
    return { parts: (isOptional ? word.slice(0, -1) : word).split("+").map(part), isOptional, isRepeated };
  };
  for (const section of text.split("\n\n")) {
    const [name, category] = lineAt(section, 0).split(" ");
    tables.set(name, { name, isMask: category === "bits", rows: new Rows(section, rule) });
  }
  return tables;
}

function lineAt(text: string, start: number): string {
  const end = text.indexOf("\n", start);
  return text.slice(start, end < 0 ? undefined : end);
}

class Rows {
  private readonly known = new Map<number, Row>();

  constructor(
    private readonly section: string,
    private readonly rule: (word: string) => OperandRule,
  ) {}

  get(number: number): Row | undefined {
    return this.known.get(number) ?? this.find(number);
  }

  /** The name must be a word. */
  numberOf(name: string): number | undefined {
    const number = new RegExp(`^(\\d+) ${name}(?: |$)`, "m").exec(this.section)?.[1];
    return number === undefined ? undefined : Number(number);
  }

  private find(number: number): Row | undefined {
    const start = this.section.indexOf(`\n${number} `);
    if (start < 0) return undefined;
    const [, name, ...operands] = lineAt(this.section, start + 1).split(" ");
    const row = { name, operands: operands.map(this.rule) };
    this.known.set(number, row);
    return row;
  }
}
