// Reads the operands of an instruction one by one, by the grammar's rules. Few instructions need that.

import { Op } from "../../spirv/generated/enums.ts";
import { abridgedInstruction, bitsOf, OperandKind, type OperandRule, type Table } from "../../spirv/grammar.ts";
import { EMPTY, type Instruction, type Type } from "./module.ts";

/** Of a literal number of that type. */
export function wordCountOf({ op, literals }: Type): number {
  return op === Op.TypeInt || op === Op.TypeFloat ? Math.max(1, Math.ceil(literals[0] / 32)) : 1;
}

/**
 * Gives the instruction the operands in `words`, which follow its result. Says how many words the rules ask for: more
 * than there are, if they run out.
 */
export function operandsByRules(
  made: Instruction,
  words: Uint32Array,
  sets: ReadonlyMap<Instruction, Table> | undefined,
  operandOf: (id: number) => Instruction,
): number {
  const args: Instruction[] = [];
  const literals: number[] = [];
  const layout: number[] = [];
  let at = 0;

  const readLiteral = (): number => {
    const word = words[at++] ?? 0;
    literals.push(word);
    layout.push(args.length);
    return word;
  };
  const readEnumerant = (table: Table): void => {
    const value = readLiteral();
    for (const each of table.isMask ? bitsOf(value) : [value]) readAll(table.rows.get(each)?.operands);
  };
  const readPart = (part: OperandKind | Table): void => {
    const table = part === OperandKind.ExtendedInstruction ? sets?.get(args[0]) : part;
    if (part === OperandKind.ResultType || part === OperandKind.Result) return;
    if (at >= words.length) at++;
    else if (part === OperandKind.Id) args.push(operandOf(words[at++]));
    else if (typeof table === "object") readEnumerant(table);
    else if (part === OperandKind.String) while (readLiteral() >>> 24 !== 0);
    else if (part === OperandKind.Opcode) readAll(abridgedInstruction(readLiteral())?.operands);
    else readLiteral();
  };
  const readAll = (rules: readonly OperandRule[] = EMPTY): void => {
    for (const { parts, isOptional, isRepeated } of rules) {
      if (isOptional && at >= words.length) continue;
      do parts.forEach(readPart);
      while (isRepeated && at < words.length);
    }
  };

  readAll(abridgedInstruction(made.op)?.operands);
  if (args.length > 0) made.args = args;
  if (literals.length > 0) made.literals = literals;
  if (layout[0] < args.length) made.layout = layout;
  return at;
}
