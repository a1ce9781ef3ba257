// Splits a SPIR-V binary into instructions, and those into operands of known kinds. It checks the encoding, not the
// meaning, and keeps what a later version of SPIR-V may add as words of the kind `Unknown`.

import { Op } from "./generated/enums.ts";
import { bitsOf, INSTRUCTIONS, OperandKind, type OperandRule, type Table } from "./grammar.ts";
import { coreTable, extendedInstructions } from "./names.ts";

/** The input is not a whole SPIR-V module. The message says why, in words for the user. */
export class InvalidSpirvError extends Error {
  override readonly name = "InvalidSpirvError";
}

export interface DecodedModule {
  readonly version: number;
  readonly generator: number;
  readonly bound: number;
  readonly schema: number;
  readonly instructions: readonly Instruction[];
}

export interface Instruction {
  readonly opcode: Op;
  /** Without "Op". Undefined for an opcode that the grammar lacks. */
  readonly name: string | undefined;
  /** 0 where there is none. */
  readonly resultType: number;
  readonly result: number;
  /** All but the result and its type. */
  readonly operands: readonly Operand[];
}

export interface Operand {
  readonly kind: OperandKind;
  /** The first word. Only strings and numbers have more. */
  readonly value: number;
  readonly words: readonly number[];
  /** Names the value of an `Enumerant`. */
  readonly table: Table | undefined;
  /** Says how to read a `Number`. */
  readonly numberType: NumberType | undefined;
}

export interface NumberType {
  readonly form: "signed" | "unsigned" | "float";
  readonly bits: number;
  /** An `FPEncoding`, for a float that is not IEEE 754's. */
  readonly encoding: number | undefined;
}

const MAGIC = 0x07230203;
const HEADER_WORDS = 5;

/** The words of a module stored in either byte order. */
export function wordsOf(binary: Uint8Array | Uint32Array): Uint32Array {
  if (binary instanceof Uint32Array && binary[0] === MAGIC && binary.length >= HEADER_WORDS) return binary;
  const view = new DataView(binary.buffer, binary.byteOffset, binary.byteLength);
  if (view.byteLength === 0) throw new InvalidSpirvError("not SPIR-V: it is empty");
  const startsWithMagic = (isLittle: boolean): boolean => view.byteLength >= 4 && view.getUint32(0, isLittle) === MAGIC;
  const isLittleEndian = startsWithMagic(true);
  if (!isLittleEndian && !startsWithMagic(false)) {
    throw new InvalidSpirvError("not SPIR-V: it does not start with the magic number 0x07230203");
  }
  if (view.byteLength % 4 !== 0) throw truncated(`${view.byteLength} bytes are not a whole number of words`);
  if (view.byteLength < 4 * HEADER_WORDS) throw truncated("it ends within the header");
  const words = new Uint32Array(view.byteLength / 4);
  for (let i = 0; i < words.length; i++) words[i] = view.getUint32(4 * i, isLittleEndian);
  return words;
}

/** Throws `InvalidSpirvError`. */
export function decode(binary: Uint8Array | Uint32Array): DecodedModule {
  const words = wordsOf(binary);
  const [, version, generator, bound, schema] = words;
  const instructions = new Decoder(words).instructions();
  const count = (opcode: Op): number => instructions.filter((each) => each.opcode === opcode).length;
  if (count(Op.Function) > count(Op.FunctionEnd)) throw truncated("it ends within a function");
  return { version, generator, bound, schema, instructions };
}

/** The text of a `String` operand. */
export function stringOf({ words }: Pick<Operand, "words">): string {
  // Nearly all are ASCII, for which a decoder would take many times as long.
  const bytes: number[] = [];
  for (let i = 0; i < 4 * words.length; i++) {
    const byte = (words[i >> 2] >>> (8 * (i & 3))) & 0xff;
    if (byte === 0) break;
    if (byte > 0x7f || i > LONGEST_SPREAD) return unicodeOf(words);
    bytes.push(byte);
  }
  return String.fromCharCode(...bytes);
}

/** A call takes only so many arguments. */
const LONGEST_SPREAD = 1024;

function unicodeOf(words: readonly number[]): string {
  const bytes = Uint8Array.from({ length: 4 * words.length }, (_, i) => words[i >> 2] >>> (8 * (i & 3)));
  const end = bytes.indexOf(0);
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(end < 0 ? bytes : bytes.subarray(0, end));
}

export function truncated(reason: string): InvalidSpirvError {
  return new InvalidSpirvError(`truncated SPIR-V: ${reason}`);
}

function hasZeroByte(word: number): boolean {
  return (word & 0xff) === 0 || (word & 0xff00) === 0 || (word & 0xff0000) === 0 || word >>> 24 === 0;
}

class Decoder {
  private readonly opcodes = coreTable(INSTRUCTIONS);
  private readonly imports = new Map<number, Table | undefined>();
  /** For the ids of scalar types, and of values of those types. */
  private readonly numberTypes = new Map<number, NumberType>();

  // The instruction being read.
  private start = HEADER_WORDS;
  private at = HEADER_WORDS;
  private end = HEADER_WORDS;
  private resultType = 0;
  private result = 0;
  private operands: Operand[] = [];

  constructor(private readonly words: Uint32Array) {}

  instructions(): Instruction[] {
    const instructions = [];
    while (this.end < this.words.length) {
      const instruction = this.#next();
      this.#remember(instruction);
      instructions.push(instruction);
    }
    return instructions;
  }

  #next(): Instruction {
    this.start = this.end;
    const first = this.words[this.start];
    this.at = this.start + 1;
    this.end = this.start + (first >>> 16);
    this.resultType = this.result = 0;
    this.operands = [];
    if (this.end === this.start) throw this.#malformed("has a length of zero");
    if (this.end > this.words.length) throw truncated(`${this.#subject()} runs past the end`);
    const opcode = first & 0xffff;
    const row = this.opcodes.rows.get(opcode);
    this.#readAll(row?.operands ?? []);
    while (this.at < this.end) this.#take(OperandKind.Unknown, 1);
    return { opcode, name: row?.name, resultType: this.resultType, result: this.result, operands: this.operands };
  }

  #remember({ opcode, resultType, result, operands: [first, second] }: Instruction): void {
    if (opcode === Op.ExtInstImport) this.imports.set(result, extendedInstructions(stringOf(first)));
    else if (opcode === Op.TypeInt) {
      this.numberTypes.set(result, {
        form: second.value ? "signed" : "unsigned",
        bits: first.value,
        encoding: undefined,
      });
    } else if (opcode === Op.TypeFloat) {
      this.numberTypes.set(result, { form: "float", bits: first.value, encoding: second?.value });
    } else {
      const type = this.numberTypes.get(resultType);
      if (type !== undefined) this.numberTypes.set(result, type);
    }
  }

  #readAll(rules: readonly OperandRule[]): void {
    for (const { parts, isOptional, isRepeated } of rules) {
      if (isOptional && this.at === this.end) continue;
      do for (const part of parts) this.#read(part);
      while (isRepeated && this.at < this.end);
    }
  }

  #read(part: OperandKind | Table): void {
    if (this.at === this.end) throw this.#malformed("has too few operands");
    if (typeof part === "object") this.#readEnumerant(part);
    else if (part === OperandKind.ResultType) this.resultType = this.words[this.at++];
    else if (part === OperandKind.Result) this.result = this.words[this.at++];
    else if (part === OperandKind.String) this.#readString();
    else if (part === OperandKind.Number) this.#readNumber();
    else if (part === OperandKind.ExtendedInstruction) this.#readExtendedInstruction();
    else if (part === OperandKind.Opcode) this.#readOpcode();
    else this.#take(part, 1);
  }

  #readEnumerant(table: Table): void {
    const value = this.#take(OperandKind.Enumerant, 1, table);
    for (const each of table.isMask ? bitsOf(value) : [value]) {
      const row = table.rows.get(each);
      if (row !== undefined) this.#readAll(row.operands);
    }
  }

  #readString(): void {
    let last = this.at;
    while (last < this.end && !hasZeroByte(this.words[last])) last++;
    if (last === this.end) throw this.#malformed("has a string without an end");
    this.#take(OperandKind.String, last + 1 - this.at);
  }

  /** Reads a literal number, whose type is that of the result, or else of the first operand: a switch's selector. */
  #readNumber(): void {
    const type = this.numberTypes.get(this.resultType || this.operands[0]?.value);
    const count = Math.max(1, Math.ceil((type?.bits ?? 32) / 32));
    if (this.at + count > this.end) throw this.#malformed("has a number that is shorter than its type");
    this.#take(OperandKind.Number, count, undefined, type);
  }

  #readExtendedInstruction(): void {
    const table = this.imports.get(this.operands[0].value);
    if (table === undefined) this.#take(OperandKind.Integer, 1);
    else this.#readEnumerant(table);
  }

  #readOpcode(): void {
    const rules = this.opcodes.rows.get(this.#take(OperandKind.Enumerant, 1, this.opcodes))?.operands ?? [];
    this.#readAll(rules.filter(({ parts: [part] }) => part !== OperandKind.ResultType && part !== OperandKind.Result));
  }

  #take(kind: OperandKind, count: number, table?: Table, numberType?: NumberType): number {
    const value = this.words[this.at];
    const words = count === 1 ? [value] : Array.from(this.words.subarray(this.at, this.at + count));
    this.operands.push({ kind, value, words, table, numberType });
    this.at += count;
    return value;
  }

  #subject(): string {
    const name = this.opcodes.rows.get(this.words[this.start] & 0xffff)?.name;
    return `${name === undefined ? "the instruction" : `Op${name}`} at word ${this.start}`;
  }

  #malformed(complaint: string): InvalidSpirvError {
    return new InvalidSpirvError(`malformed SPIR-V: ${this.#subject()} ${complaint}`);
  }
}
