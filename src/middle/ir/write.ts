// Turns the graph back into a SPIR-V binary.

import { NOWHERE } from "../../core/source/sources.ts";
import type { Binary } from "../../spirv/builder/positions.ts";
import { appendAll, appendString, head } from "../../spirv/builder/words.ts";
import { Op } from "../../spirv/generated/enums.ts";
import { type Block, type Func, type Instruction, type IrModule, type Line, NONE, WHOLE } from "./module.ts";

const MAGIC = 0x07230203;

/** Ids are written as they are. Names and decorations go with their instruction, so none is left dangling. */
export function writeModule(module: IrModule): Binary {
  const names: number[] = [];
  const decorations: number[] = [];
  const front = new Writer(names, decorations);
  front.words.push(MAGIC, module.version, module.generator, module.bound, 0);
  front.writeAll(module.preamble);
  for (const { model, func, name, variables } of module.entryPoints) {
    const start = front.words.push(0, model, func.definition.id) - 3;
    appendString(front.words, name);
    for (const { id } of variables) front.words.push(id);
    front.words[start] = head(Op.EntryPoint, front.words.length - start);
  }
  front.writeAll(module.modes);
  front.writeAll(module.debug.filter(({ op }) => op !== Op.ModuleProcessed));

  const processes = new Writer(names, decorations);
  processes.writeAll(module.debug.filter(({ op }) => op === Op.ModuleProcessed));

  const back = new Writer(names, decorations);
  back.writeAll(module.globals);
  for (const func of module.functions) back.writeFunction(func);
  back.writeAll(module.trailer);
  const words = joined([front.words, names, processes.words, decorations, back.words]);
  const { positions } = back;
  for (let i = 0; i < positions.length; i += 2) positions[i] += words.length - back.words.length;
  return { words, positions };
}

function joined(sections: readonly number[][]): Uint32Array {
  const binary = new Uint32Array(sections.reduce((total, { length }) => total + length, 0));
  let at = 0;
  for (const section of sections) {
    binary.set(section, at);
    at += section.length;
  }
  return binary;
}

class Writer {
  readonly words: number[] = [];
  /** As in a `Binary`, for these words. */
  readonly positions: number[] = [];
  private line: Line | undefined;
  private position = NOWHERE;

  constructor(
    private readonly names: number[],
    private readonly decorations: number[],
  ) {}

  writeAll(instructions: readonly Instruction[]): void {
    for (let i = 0; i < instructions.length; i++) {
      this.moveTo(instructions[i].line);
      this.write(instructions[i]);
    }
  }

  writeFunction({ definition, parameters, variables, blocks }: Func): void {
    this.writeAll([definition]);
    for (const parameter of parameters) this.write(parameter);
    for (const block of blocks) {
      this.words.push(head(Op.Label, 2), block.id);
      if (block === blocks[0]) this.writeAll(variables);
      this.writeAll(block.phis);
      this.writeAll(block.body);
      // Nothing may come between the merge instruction and the branch.
      this.moveTo(block.exit.line);
      this.writeMerge(block);
      this.write(block.exit);
      this.line = undefined;
    }
    this.words.push(head(Op.FunctionEnd, 1));
  }

  private writeMerge({ merge, continuing, control }: Block): void {
    if (merge === undefined) return;
    if (continuing === undefined) this.words.push(head(Op.SelectionMerge, 2 + control.length), merge.id);
    else this.words.push(head(Op.LoopMerge, 3 + control.length), merge.id, continuing.id);
    appendAll(this.words, control);
  }

  private moveTo(line: Line | undefined): void {
    if (line === this.line) return;
    if (line === undefined) this.words.push(head(Op.NoLine, 1));
    else this.words.push(head(Op.Line, 4), line.file.id, line.line, line.column);
    this.line = line;
  }

  private write(each: Instruction): void {
    const { words } = this;
    const start = words.push(0) - 1;
    if (each.position !== this.position && each.position !== NOWHERE) {
      this.position = each.position;
      this.positions.push(start, each.position);
    }
    if (each.type !== NONE) words.push(each.type.id);
    if (each.id !== 0) words.push(each.id);
    if (each.blocks.length === 0) this.writeOperands(each);
    else this.writeOperandsWithLabels(each);
    words[start] = head(each.op, words.length - start);
    if (each.names.length + each.decorations.length > 0) this.annotate(each);
  }

  private writeOperands({ args, literals, layout }: Instruction): void {
    const { words } = this;
    let next = 0;
    for (let i = 0; i < args.length; i++) {
      while (next < layout.length && layout[next] === i) words.push(literals[next++]);
      words.push(args[i].id);
    }
    while (next < literals.length) words.push(literals[next++]);
  }

  private writeOperandsWithLabels({ op, args, literals, blocks }: Instruction): void {
    const { words } = this;
    if (op === Op.Phi) {
      for (let i = 0; i < args.length; i++) words.push(args[i].id, blocks[i].id);
    } else if (op === Op.Switch) {
      words.push(args[0].id, blocks[0].id);
      const width = literals.length / (blocks.length - 1);
      for (let i = 0; i < literals.length; i++) {
        words.push(literals[i]);
        if ((i + 1) % width === 0) words.push(blocks[(i + 1) / width].id);
      }
    } else {
      if (args.length > 0) words.push(args[0].id);
      for (const { id } of blocks) words.push(id);
      appendAll(words, literals);
    }
  }

  private annotate({ id, names, decorations }: Instruction): void {
    for (const { member, words } of names) {
      if (member === WHOLE) this.names.push(head(Op.Name, 2 + words.length), id);
      else this.names.push(head(Op.MemberName, 3 + words.length), id, member);
      appendAll(this.names, words);
    }
    for (const { op, member, kind, literals, args } of decorations) {
      const length = 3 + literals.length + args.length;
      if (member === WHOLE) this.decorations.push(head(op, length), id, kind);
      else this.decorations.push(head(op, length + 1), id, member, kind);
      appendAll(this.decorations, literals);
      for (const arg of args) this.decorations.push(arg.id);
    }
  }
}
