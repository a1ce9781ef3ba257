// A SPIR-V module in the standard assembly language, as spirv-dis writes it and spirv-as reads it.

import { decode, type Instruction, type Operand, stringOf } from "./decode.ts";
import { FriendlyNames } from "./friendly-names.ts";
import { GENERATOR_NAMES } from "./generated/names.ts";
import { bitsOf, OperandKind, type Table } from "./grammar.ts";
import { FLOAT32, numberText } from "./number-text.ts";

const OPCODE_COLUMN = 15;

/** Throws `InvalidSpirvError` for what is not a whole module. */
export function printAssembly(binary: Uint8Array | Uint32Array): string {
  const { version, generator, bound, schema, instructions } = decode(binary);
  const tool = generator >>> 16;
  const lines = [
    "; SPIR-V",
    `; Version: ${(version >> 16) & 0xff}.${(version >> 8) & 0xff}`,
    `; Generator: ${GENERATOR_NAMES[tool] ?? `Unknown(${tool})`}; ${generator & 0xffff}`,
    `; Bound: ${bound}`,
    `; Schema: ${schema}`,
  ];
  const names = new FriendlyNames(instructions);
  for (const instruction of instructions) lines.push(instructionText(instruction, names));
  return `${lines.join("\n")}\n`;
}

function instructionText({ opcode, name, result, resultType, operands }: Instruction, names: FriendlyNames): string {
  const words = [name === undefined ? `!${(operands.length + 1) * 0x10000 + opcode}` : `Op${name}`];
  if (resultType !== 0) words.push(`%${names.of(resultType)}`);
  for (const operand of operands) words.push(operandText(operand, names));
  return (result === 0 ? "" : `%${names.of(result)} = `).padStart(OPCODE_COLUMN) + words.join(" ");
}

function operandText(operand: Operand, names: FriendlyNames): string {
  const { kind, value, table } = operand;
  if (table !== undefined) return enumerantText(table, value);
  switch (kind) {
    case OperandKind.Id:
      return `%${names.of(value)}`;
    case OperandKind.String:
      return `"${stringOf(operand).replace(/["\\]/g, "\\$&")}"`;
    case OperandKind.Float:
      return numberText(operand, FLOAT32);
    case OperandKind.Number:
      return numberText(operand, operand.numberType);
    case OperandKind.Integer:
      return `${value}`;
    default:
      return `!${value}`;
  }
}

function enumerantText({ isMask, rows }: Table, value: number): string {
  const names = (isMask && value !== 0 ? bitsOf(value) : [value]).map((each) => rows.get(each)?.name);
  // spirv-as knows this one instruction only by its number.
  if (names[0] === "DebugBreak") return `${value}`;
  return names.includes(undefined) ? `!${value}` : names.join("|");
}
