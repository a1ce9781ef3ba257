// Turns the graph back into a SPIR-V binary.

import { NOWHERE } from "../../core/source/sources.ts";
import type { Binary } from "../../spirv/builder/positions.ts";
import { appendString, head } from "../../spirv/builder/words.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { EMPTY, type Func, type Instruction, type IrModule, type Line, NONE, WHOLE } from "./module.ts";

const MAGIC = 0x07230203;

/** Ids are written as they are. Names and decorations go with their instruction, so none is left dangling. */
export function writeModule(module: IrModule): Binary {
  // The names and decorations are found while the code is written, so the front comes last and is then moved.
  const out = new Writer(8 * module.bound);
  out.writeAll(module.globals);
  for (const func of module.functions) out.writeFunction(func);
  out.writeAll(module.trailer);
  const codeLength = out.length;
  const positions = out.endCode();

  out.writeWords([MAGIC, module.version, module.generator, module.bound, 0]);
  out.writeAll(module.preamble);
  for (const { model, func, name, variables } of module.entryPoints) {
    const operands = [0, model, func.definition.id];
    appendString(operands, name);
    for (const variable of variables) operands.push(variable.id);
    operands[0] = head(Op.EntryPoint, operands.length);
    out.writeWords(operands);
  }
  out.writeAll(module.modes);
  out.writeAll(module.debug.filter(({ op }) => op !== Op.ModuleProcessed));
  const { annotated } = out;
  for (let i = 0; i < annotated.length; i++) out.writeNames(annotated[i]);
  out.writeAll(module.debug.filter(({ op }) => op === Op.ModuleProcessed));
  for (let i = 0; i < annotated.length; i++) out.writeDecorations(annotated[i]);

  const frontLength = out.length - codeLength;
  const words = new Uint32Array(out.length);
  words.set(out.words.subarray(codeLength, out.length));
  words.set(out.words.subarray(0, codeLength), frontLength);
  for (let i = 0; i < positions.length; i += 2) positions[i] += frontLength;
  return { words, positions };
}

class Writer {
  /** It has room for more than the `length` that have been written. */
  words: Uint32Array;
  length = 0;
  /** The instructions so far that have names or decorations. */
  readonly annotated: Instruction[] = [];
  /** As in a `Binary`, for these words. */
  private positions: number[] = [];
  private line: Line | undefined = undefined;
  private position = NOWHERE;

  constructor(expectedLength: number) {
    this.words = new Uint32Array(expectedLength);
  }

  /** Gives the positions so far. What is written from now on has none, nor any line. */
  endCode(): number[] {
    const { positions } = this;
    this.positions = [];
    this.line = undefined;
    return positions;
  }

  writeWords(more: readonly number[]): void {
    const words = this.#reserve(more.length);
    for (let i = 0; i < more.length; i++) words[this.length++] = more[i];
  }

  writeAll(instructions: readonly Instruction[]): void {
    for (let i = 0, count = instructions.length; i < count; i++) {
      const each = instructions[i];
      if (each.line !== this.line) this.#moveTo(each.line);
      this.#write(each);
    }
  }

  writeFunction({ definition, parameters, variables, blocks }: Func): void {
    this.writeAll([definition]);
    for (const parameter of parameters) this.#write(parameter);
    for (let i = 0; i < blocks.length; i++) {
      const { id, phis, body, merge, continuing, control, exit } = blocks[i];
      this.writeWords([head(Op.Label, 2), id]);
      if (i === 0) this.writeAll(variables);
      this.writeAll(phis);
      this.writeAll(body);
      // Nothing may come between the merge instruction and the branch.
      if (exit.line !== this.line) this.#moveTo(exit.line);
      if (merge !== undefined) {
        if (continuing === undefined) this.writeWords([head(Op.SelectionMerge, 2 + control.length), merge.id]);
        else this.writeWords([head(Op.LoopMerge, 3 + control.length), merge.id, continuing.id]);
        this.writeWords(control);
      }
      this.#write(exit);
      this.line = undefined;
    }
    this.writeWords([head(Op.FunctionEnd, 1)]);
  }

  writeNames({ id, names }: Instruction): void {
    for (let i = 0; i < names.length; i++) {
      const { member, words: text, start, end } = names[i];
      const words = this.#reserve(3 + end - start);
      const first = this.length;
      let at = first + 1;
      words[at++] = id;
      if (member !== WHOLE) words[at++] = member;
      for (let from = start; from < end; from++) words[at++] = text[from];
      words[first] = ((at - first) << 16) | (member === WHOLE ? Op.Name : Op.MemberName);
      this.length = at;
    }
  }

  writeDecorations({ id, decorations }: Instruction): void {
    for (let i = 0; i < decorations.length; i++) {
      const { op, member, kind, literals, args } = decorations[i];
      const words = this.#reserve(4 + literals.length + args.length);
      const first = this.length;
      let at = first + 1;
      words[at++] = id;
      if (member !== WHOLE) words[at++] = member;
      words[at++] = kind;
      for (let j = 0; j < literals.length; j++) words[at++] = literals[j];
      for (let j = 0; j < args.length; j++) words[at++] = args[j].id;
      words[first] = ((at - first) << 16) | op;
      this.length = at;
    }
  }

  #reserve(count: number): Uint32Array {
    const { words, length } = this;
    if (length + count <= words.length) return words;
    this.words = new Uint32Array(2 * (length + count));
    this.words.set(words);
    return this.words;
  }

  #moveTo(line: Line | undefined): void {
    this.writeWords(
      line === undefined ? [head(Op.NoLine, 1)] : [head(Op.Line, 4), line.file.id, line.line, line.column],
    );
    this.line = line;
  }

  #write(each: Instruction): void {
    const { op, id, type, args, literals, position } = each;
    const argCount = args.length;
    const literalCount = literals.length;
    const labelCount = each.blocks.length;
    const first = this.length;
    const most = 3 + argCount + literalCount + labelCount;
    const words = first + most <= this.words.length ? this.words : this.#reserve(most);
    let at = first + 1;
    if (position !== this.position && position !== NOWHERE) {
      this.position = position;
      this.positions.push(first, position);
    }
    if (type !== NONE) words[at++] = type.id;
    if (id !== 0) words[at++] = id;
    if (labelCount > 0) at = writeWithLabels(each, words, at);
    else if (literalCount === 0) for (let i = 0; i < argCount; i++) words[at++] = args[i].id;
    else {
      const { layout } = each;
      let next = 0;
      for (let i = 0; i < argCount; i++) {
        while (next < layout.length && layout[next] === i) words[at++] = literals[next++];
        words[at++] = args[i].id;
      }
      while (next < literalCount) words[at++] = literals[next++];
    }
    words[first] = ((at - first) << 16) | op;
    this.length = at;
    if (each.names !== EMPTY || each.decorations !== EMPTY) this.annotated.push(each);
  }
}

/** The operands of a phi or a branch, from that offset on. Gives the offset after them. */
function writeWithLabels({ op, args, literals, blocks }: Instruction, words: Uint32Array, start: number): number {
  let at = start;
  // A phi has a value before each label, and a switch has a case's before each but the first.
  const width = op === Op.Switch && blocks.length > 1 ? literals.length / (blocks.length - 1) : 0;
  let next = 0;
  for (let i = 0; i < blocks.length; i++) {
    if (i < args.length) words[at++] = args[i].id;
    while (next < i * width) words[at++] = literals[next++];
    words[at++] = blocks[i].id;
  }
  while (next < literals.length) words[at++] = literals[next++];
  return at;
}
