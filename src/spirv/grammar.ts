// What the operands of each instruction are, expanded from the generated text on first use.
//
// The grammar is two texts, so that the IR and the back ends need carry only the first. Each is tables with blank lines
// between them. A table has its name as a heading, and rows that count up from 0. `=5` skips five. Under `Name bits`
// the rows are 0, 1, 2, 3, 4, 8, 16 and so on.
// - The operands have rows of `Name operand...`, for every core instruction and for the enumerants that take operands or
//   that `nameIn` names. Any other name is `-`. An operand is a letter of `KIND_BY_LETTER` or the name of a table; `+`
//   joins a pair, and a final `?` or `*` makes it optional or repeated. A row that lists none has those of the row
//   before it, and `.` stands for none.
// - The names have the rest, with `/` between them: the name, if the operands lack it, and then the older names.
// Each name is abbreviated by the one before it: after `ImageSampleLodNV`, `2Grad~` is `ImageSampleGradNV`.

import { CORE_OPERANDS, SET_OPERANDS } from "./generated/operands.ts";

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

const NO_NAME = "-";

export type Tables = ReadonlyMap<string, Table>;

/** By the text of the names or, without one, of the operands. */
const expanded = new Map<string, Tables>();

// The abridged grammar is the operands alone, and names.ts has the whole.

export function abridgedInstruction(op: number): Row | undefined {
  return abridgedCore().get(INSTRUCTIONS)?.rows.get(op);
}

/** Most modules have no later opcode. */
const LAST_COMMON = 255;
let commonLines: Map<number, string> | undefined;
let instructionLines: Map<number, string> | undefined;

/** The text of its row, with the name abbreviated, which takes far less time to find than the row. */
export function instructionLine(op: number): string | undefined {
  if (op <= LAST_COMMON) {
    commonLines ??= linesByNumber(CORE_OPERANDS, LAST_COMMON + 2);
    return commonLines.get(op);
  }
  instructionLines ??= linesByNumber(CORE_OPERANDS.slice(0, CORE_OPERANDS.indexOf("\n\n")));
  return instructionLines.get(op);
}

/** Undefined for a set whose instructions all take only ids. */
export function abridgedSet(importName: string): Table | undefined {
  return tablesOf(setIn(SET_OPERANDS, importName), "", abridgedCore).get(INSTRUCTIONS);
}

/** What SPIR-V calls an instruction, a built-in, a decoration, an execution mode or a storage class, or its number. */
export function nameIn(table: string, value: number): string {
  const name = abridgedCore().get(table)?.rows.get(value)?.name ?? NO_NAME;
  return name === NO_NAME ? `${value}` : name;
}

/** The bits of a mask, lowest first. */
export function bitsOf(mask: number): number[] {
  const bits = [];
  for (let rest = mask | 0; rest !== 0; rest &= rest - 1) bits.push((rest & -rest) >>> 0);
  return bits;
}

function abridgedCore(): Tables {
  return tablesOf(CORE_OPERANDS, "", abridgedCore);
}

export function setIn(sets: Readonly<Record<string, string>>, importName: string): string {
  const key = Object.keys(sets).find((name) =>
    name.endsWith(".") ? importName.startsWith(name) : importName === name,
  );
  return key === undefined ? "" : sets[key];
}

/** `core` gives the tables that an extended set may name beside its own. */
export function tablesOf(operands: string, names: string, core: () => Tables): Tables {
  let tables = expanded.get(names || operands);
  if (tables === undefined) {
    tables = expand(sectionsOf(operands), sectionsOf(names), core);
    expanded.set(names || operands, tables);
  }
  return tables;
}

/** By their headings. */
function sectionsOf(text: string): Map<string, string> {
  const sections = text === "" ? [] : text.split("\n\n");
  return new Map(sections.map((section) => [section.slice(0, section.indexOf("\n")), section]));
}

function expand(operands: Map<string, string>, names: Map<string, string>, core: () => Tables): Tables {
  const tables = new Map<string, Table>();
  const part = (name: string): OperandKind | Table =>
    KIND_BY_LETTER[name] ?? tables.get(name) ?? core().get(name) ?? OperandKind.Integer;
  const rule = (word: string): OperandRule => {
    const [isOptional, isRepeated] = [word.endsWith("?") || word.endsWith("*"), word.endsWith("*")];
    return { parts: (isOptional ? word.slice(0, -1) : word).split("+").map(part), isOptional, isRepeated };
  };
  for (const heading of new Set([...operands.keys(), ...names.keys()])) {
    const [name, category] = heading.split(" ");
    const rows = new Rows(operands.get(heading) ?? "", names.get(heading) ?? "", rule);
    tables.set(name, { name, isMask: category === "bits", rows });
  }
  return tables;
}

function spelledOut(section: string): string {
  let before: string[] = [];
  return section.replace(/(?<=[\n/])(?=[\w~])(\d?)(\w*)(~?)/g, (_, same, rest, endsAlike) => {
    const name = before.slice(0, Number(same)).join("") + rest + (endsAlike && before.at(-1));
    before = name.split(/(?<=[a-z])(?=[A-Z])/);
    return name;
  });
}

function linesByNumber(section: string, mostLines?: number): Map<number, string> {
  const byNumber = new Map<number, string>();
  const lines = section.split("\n", mostLines);
  const isMask = lines[0].endsWith(" bits");
  for (let i = 1, row = 0, operands = ""; i < lines.length; i++) {
    const line = lines[i];
    if (line[0] === "=") {
      row += Number(line.slice(1));
      continue;
    }
    const space = line.indexOf(" ");
    if (space > 0) operands = line.endsWith(".") ? "" : line.slice(space);
    byNumber.set(isMask && row > 4 ? 2 ** (row - 2) : row, (space > 0 ? line.slice(0, space) : line) + operands);
    row++;
  }
  return byNumber;
}

class Rows {
  private readonly known = new Map<number, Row>();
  private lines: readonly Map<number, string>[] | undefined;
  private numbers: Map<string, number> | undefined;

  constructor(
    private readonly operands: string,
    private readonly names: string,
    private readonly rule: (word: string) => OperandRule,
  ) {}

  get(number: number): Row | undefined {
    return this.known.get(number) ?? this.#find(number);
  }

  /** The name may be an older one. */
  numberOf(name: string): number | undefined {
    if (this.numbers === undefined) {
      const [operands, names] = this.#split();
      this.numbers = new Map();
      for (const [number, line] of operands) this.numbers.set(line.split(" ")[0], number);
      for (const [number, line] of names) for (const each of line.split("/")) this.numbers.set(each, number);
      this.numbers.delete(NO_NAME);
    }
    return this.numbers.get(name);
  }

  #split(): readonly Map<number, string>[] {
    this.lines ??= [this.operands, this.names].map((section) => linesByNumber(spelledOut(section)));
    return this.lines;
  }

  #find(number: number): Row | undefined {
    const [line, names] = this.#split().map((lines) => lines.get(number));
    if (line === undefined && names === undefined) return undefined;
    const [name, ...operands] = (line ?? NO_NAME).split(" ");
    const row = { name: name === NO_NAME && names ? names.split("/")[0] : name, operands: operands.map(this.rule) };
    this.known.set(number, row);
    return row;
  }
}
