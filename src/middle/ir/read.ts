// Builds the graph from a SPIR-V binary. It reads the words in place, since every back end's time starts here.

import { NOWHERE, type Position } from "../../core/source/sources.ts";
import { InvalidSpirvError, stringOf, truncated, wordsOf } from "../../spirv/decode.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import { abridgedSet, INSTRUCTIONS, nameIn, type Table } from "../../spirv/grammar.ts";
import { textOf } from "./annotations.ts";
import {
  type Block,
  block,
  copyLocation,
  type Decoration,
  EMPTY,
  type Func,
  functionsByDefinition,
  type Instruction,
  type IrModule,
  instruction,
  type Line,
  type Name,
  NO_ARGS,
  NONE,
  WHOLE,
} from "./module.ts";
import { operandsByRules, wordCountOf } from "./operand-rules.ts";
import { commonSignatures, Role, type Signature, signatureOf, Tail } from "./signatures.ts";

const HEADER_WORDS = 5;
/** The universal limit of the specification. */
const MAX_BOUND = 0x40_0000;
/** Far past any vector or matrix that a device has. Passes work on each component. */
const MAX_COMPONENTS = 0xffff;

/** Any other instruction may refer ahead only to a function or a pointer type, so that values cannot form a cycle. */
const REFERS_AHEAD = [Op.Phi, Op.ExecutionMode, Op.ExecutionModeId, Op.ExtInstWithForwardRefsKHR];

/** Stands for the place of a literal, among operands that have none. */
const NO_GAP = 0x1_0000;

/**
 * Throws `InvalidSpirvError` for what is not a whole module, or has an instruction that the grammar lacks: there is
 * no telling which of its words are ids. It does not validate. The flow of the functions is not analyzed.
 * `positions` is the table of a `Binary`.
 */
export function readModule(binary: Uint32Array | Uint8Array, positions: readonly number[] = EMPTY): IrModule {
  const words = wordsOf(binary);
  if (words[3] > MAX_BOUND) throw malformed(`its bound of ${words[3]} ids is past the limit`);
  return new Reader(words, positions).read();
}

function malformed(complaint: string): InvalidSpirvError {
  return new InvalidSpirvError(`malformed SPIR-V: ${complaint}`);
}

class Reader {
  private readonly module: IrModule;
  /** By id. Null for what has been used before its definition. */
  private readonly values: (Instruction | null | undefined)[];
  /** For each of those an `OpNop`, which the definition fills in. */
  private readonly awaited = new Map<number, Instruction>();
  private readonly usedEarly: Instruction[] = [];
  private readonly labels = new Map<number, Block>();
  /** The imported sets that have instructions with other operands than ids. */
  private sets: Map<Instruction, Table> | undefined = undefined;
  /** The offsets of the instructions that come before what they are about, and are read last. */
  private readonly annotations: number[] = [];
  private readonly entryPoints: number[] = [];
  private func: Func | undefined = undefined;
  private block: Block | undefined = undefined;
  private line: Line | undefined = undefined;
  private position: Position = NOWHERE;

  constructor(
    private readonly words: Uint32Array,
    private readonly positions: readonly number[],
  ) {
    this.values = new Array(words[3]);
    this.module = {
      version: words[1],
      generator: words[2],
      bound: words[3],
      mark: 0,
      preamble: [],
      entryPoints: [],
      modes: [],
      debug: [],
      globals: [],
      functions: [],
      trailer: [],
    };
  }

  read(): IrModule {
    const { module, annotations } = this;
    this.#readInstructions();
    if (this.func !== undefined) throw truncated("it ends within a function");
    for (let i = 0; i < annotations.length; i++) this.#annotate(annotations[i]);
    const functions = functionsByDefinition(module);
    for (const start of this.entryPoints) this.#readEntryPoint(start, functions);
    for (const id of this.awaited.keys()) throw malformed(`the id ${id} is used but not defined`);
    const early = this.usedEarly.find(
      ({ op, literals }) =>
        op !== Op.Function && !(op === Op.TypePointer && literals[0] === StorageClass.PhysicalStorageBuffer),
    );
    if (early !== undefined) throw malformed(`the id ${early.id} is used before it is defined`);
    return module;
  }

  #readInstructions(): void {
    const { words, positions, annotations } = this;
    const { length } = words;
    let mark = 0;
    let marked = positions.length > 0 ? positions[0] : length;
    for (let start = HEADER_WORDS, end = 0; start < length; start = end) {
      const first = words[start];
      const op = first & 0xffff;
      end = start + (first >>> 16);
      if (end === start) throw malformed(`${this.#subject(start)} has a length of zero`);
      if (end > length) throw truncated(`${this.#subject(start)} runs past the end`);
      const signature = commonSignatures[op] ?? signatureOf(op);
      if (end - start < signature.shortest) throw this.#tooShort(start);
      const { role } = signature;
      if (role === Role.Annotation) {
        annotations.push(start);
        continue;
      }
      for (; marked <= start; marked = mark < positions.length ? positions[mark] : length) {
        this.position = positions[mark + 1];
        mark += 2;
      }
      const { block } = this;
      if (role === Role.Plain && block !== undefined) block.body.push(this.#convert(op, signature, start, end));
      else if (op === Op.Line)
        this.line = { file: this.#value(words[start + 1]), line: words[start + 2], column: words[start + 3] };
      else if (op === Op.NoLine) this.line = undefined;
      else if (op === Op.Nop) continue;
      else if (block !== undefined) this.#readInBlock(block, op, signature, start, end);
      else if (this.func !== undefined) this.#readInFunction(this.func, op, signature, start, end);
      else this.#readInModule(op, signature, start, end);
    }
  }

  #subject(start: number): string {
    return `Op${nameIn(INSTRUCTIONS, this.words[start] & 0xffff)} at word ${start}`;
  }

  #tooShort(start: number): InvalidSpirvError {
    return malformed(`${this.#subject(start)} has too few operands`);
  }

  #readInModule(op: Op, signature: Signature, start: number, end: number): void {
    const { module } = this;
    if (op === Op.Label) throw malformed("a block is outside every function");
    if (op === Op.EntryPoint) {
      this.entryPoints.push(start);
      return;
    }
    const made = this.#convert(op, signature, start, end);
    if (op === Op.Function) {
      this.func = { definition: made, parameters: [], variables: [], blocks: [] };
      module.functions.push(this.func);
    } else if (op !== Op.DecorationGroup) this.#sectionFor(op, signature).push(made);
    const set = op === Op.ExtInstImport ? abridgedSet(textOf(made)) : undefined;
    if (set !== undefined) this.sets = (this.sets ?? new Map()).set(made, set);
  }

  #sectionFor(op: Op, { role }: Signature): Instruction[] {
    const { module } = this;
    if (role === Role.Plain || op === Op.Variable || op === Op.UntypedVariableKHR)
      return module.functions.length === 0 ? module.globals : module.trailer;
    if (op === Op.ExecutionMode || op === Op.ExecutionModeId) return module.modes;
    if (op <= Op.String || op === Op.ModuleProcessed) return module.debug;
    if (op <= Op.Capability || op === Op.SamplerImageAddressingModeNV) return module.preamble;
    throw malformed(`Op${nameIn(INSTRUCTIONS, op)} is outside every function`);
  }

  #readInFunction(func: Func, op: Op, signature: Signature, start: number, end: number): void {
    if (op === Op.FunctionParameter) func.parameters.push(this.#convert(op, signature, start, end));
    else if (op === Op.Label) {
      const opened = this.#label(this.words[start + 1]);
      if (opened.index >= 0) throw malformed(`the id ${opened.id} is defined twice`);
      opened.index = func.blocks.push(opened) - 1;
      this.block = opened;
    } else if (op === Op.FunctionEnd) {
      if (this.labels.size > func.blocks.length) throw malformed("a label is used outside its function");
      this.labels.clear();
      this.func = this.line = undefined;
    } else throw malformed(`Op${nameIn(INSTRUCTIONS, op)} is outside every block`);
  }

  #readInBlock(current: Block, op: Op, signature: Signature, start: number, end: number): void {
    if (op === Op.SelectionMerge || op === Op.LoopMerge) {
      let at = start + 1;
      current.merge = this.#label(this.words[at++]);
      if (op === Op.LoopMerge) current.continuing = this.#label(this.words[at++]);
      current.control = this.#wordsIn(at, end);
      return;
    }
    if (op === Op.Label || op === Op.FunctionEnd) throw malformed("a block has no end");
    const made = this.#convert(op, signature, start, end);
    if (op === Op.Variable || op === Op.UntypedVariableKHR) this.func?.variables.push(made);
    else if (signature.role === Role.Terminator) {
      current.exit = made;
      this.block = this.line = undefined;
    } else (op === Op.Phi ? current.phis : current.body).push(made);
  }

  #convert(op: Op, signature: Signature, start: number, end: number): Instruction {
    const { words, values } = this;
    const { hasResult, tail } = signature;
    let at = start + 1;
    const type = signature.hasType ? (values[words[at++]] ?? this.#operand(words[at - 1], Op.Nop)) : NONE;
    const id = hasResult ? words[at++] : 0;
    const made = instruction(op, id, type, NO_ARGS, EMPTY);
    const tailStart = at + signature.idCount;
    if (end - start > signature.longest || (op === Op.ExtInst && this.sets !== undefined))
      this.#readByRules(made, start, at, end);
    else if (tail === Tail.Ids) made.args = this.#operands(at, end - at, NO_GAP, op);
    else if (tail === Tail.Labels) this.#readWithLabels(made, start, at, end);
    else if (tail === Tail.Literals || tailStart + 1 >= end) {
      made.args = this.#operands(at, tailStart - at, NO_GAP, op);
      made.literals = this.#wordsIn(tailStart, end);
      if ((op === Op.TypeVector || op === Op.TypeMatrix) && made.literals[0] > MAX_COMPONENTS)
        throw malformed(`the type ${id} has too many components`);
    } else {
      made.args = this.#operands(at, end - at - 1, tailStart - at, op);
      made.literals = this.#wordsIn(tailStart, tailStart + 1);
      made.layout = signature.layout;
    }
    made.line = this.line;
    made.position = this.position;
    if (!hasResult) return made;
    if (values[id] !== undefined) return this.#fillIn(made);
    if (id === 0 || id >= values.length) this.#checkId(id);
    values[id] = made;
    return made;
  }

  #fillIn(made: Instruction): Instruction {
    const awaited = this.awaited.get(made.id);
    if (awaited === undefined) throw malformed(`the id ${made.id} is defined twice`);
    this.awaited.delete(made.id);
    this.values[made.id] = awaited;
    awaited.op = made.op;
    awaited.type = made.type;
    awaited.args = made.args;
    awaited.literals = made.literals;
    awaited.layout = made.layout;
    awaited.blocks = made.blocks;
    copyLocation(awaited, made);
    return awaited;
  }

  /** `count` ids from that offset on, with a literal in place of the one at `gap`. A list that grew would have room for many more. */
  #operands(at: number, count: number, gap: number, user: Op): Instruction[] {
    if (count === 0) return NO_ARGS;
    const { words, values } = this;
    const first = words[gap > 0 ? at : at + 1];
    const a = values[first] ?? this.#operand(first, user);
    if (count === 1) return [a];
    const args = count === 2 ? [a, a] : [a, a, a];
    for (let i = 1; i < count; i++) {
      const id = words[gap > i ? at + i : at + i + 1];
      args[i] = values[id] ?? this.#operand(id, user);
    }
    return args;
  }

  #wordsIn(start: number, end: number): readonly number[] {
    if (start >= end) return EMPTY;
    const { words } = this;
    const first = words[start];
    // A word past 31 bits would make the engine keep as floats this list, and every later one that its line makes.
    if (end - start === 1 && first <= 0x7fff_ffff) return [first | 0];
    const list: number[] = [];
    for (let at = start; at < end; at++) {
      if (words[at] > 0x7fff_ffff) return Array.from(words.subarray(start, end));
      list.push(words[at] | 0);
    }
    return list;
  }

  /** A phi has a value before each label. A branch has its labels after its operand, and a switch a case before each but the first. */
  #readWithLabels(made: Instruction, start: number, first: number, end: number): void {
    const { words } = this;
    const { op } = made;
    let at = first;
    if (op === Op.Phi) {
      if ((end - at) % 2 !== 0) throw this.#tooShort(start);
      made.args = [];
      made.blocks = [];
      for (; at < end; at += 2) {
        made.args.push(this.#operand(words[at], op));
        made.blocks.push(this.#label(words[at + 1]));
      }
      return;
    }
    if (op !== Op.Branch) made.args = [this.#operand(words[at++], op)];
    const target = this.#label(words[at++]);
    made.blocks = op === Op.BranchConditional ? [target, this.#label(words[at++])] : [target];
    if (op === Op.BranchConditional) made.literals = this.#wordsIn(at, end);
    else if (op === Op.Switch) {
      const width = wordCountOf(made.args[0].type);
      if ((end - at) % (width + 1) !== 0) throw this.#tooShort(start);
      const cases: number[] = [];
      while (at < end) {
        for (let i = 0; i < width; i++) cases.push(words[at++]);
        made.blocks.push(this.#label(words[at++]));
      }
      made.literals = cases;
    }
  }

  #readByRules(made: Instruction, start: number, at: number, end: number): void {
    const taken = operandsByRules(made, this.words.subarray(at, end), this.sets, (id) => this.#operand(id, made.op));
    if (taken > end - at) throw this.#tooShort(start);
    if (taken < end - at)
      throw new InvalidSpirvError(`unsupported SPIR-V: Op${nameIn(INSTRUCTIONS, made.op)} has unknown operands`);
  }

  #readEntryPoint(start: number, functions: ReadonlyMap<Instruction, Func>): void {
    const { words } = this;
    const end = start + (words[start] >>> 16);
    const func = functions.get(this.#value(words[start + 2]));
    if (func === undefined) throw malformed("an entry point is not a function");
    let at = start + 3;
    while (words[at++] >>> 24 !== 0) if (at >= end) throw this.#tooShort(start);
    const name = stringOf({ words: this.#wordsIn(start + 3, at) });
    const variables = this.#operands(at, end - at, NO_GAP, Op.ExecutionMode).slice();
    this.module.entryPoints.push({ model: words[start + 1], func, name, variables });
  }

  /** What is said of a label, or of an id that nothing defines, is dropped. */
  #annotate(start: number): void {
    const { words } = this;
    const op = words[start] & 0xffff;
    const end = start + (words[start] >>> 16);
    const isOfMember =
      op === Op.MemberName ||
      op === Op.MemberDecorate ||
      op === Op.MemberDecorateString ||
      op === Op.MemberDecorateIdEXT;
    const at = isOfMember ? start + 3 : start + 2;
    const target = this.values[words[start + 1]];
    if (!target) return;
    const member = isOfMember ? words[start + 2] : WHOLE;
    if (op <= Op.MemberName) {
      const name = { member, words, start: at, end };
      // While the module is being read, no list but `EMPTY` is shared.
      if (target.names === EMPTY) target.names = [name];
      else (target.names as Name[]).push(name);
    } else if (op === Op.GroupDecorate || op === Op.GroupMemberDecorate)
      this.#applyGroup(target, op === Op.GroupMemberDecorate, at, end);
    else {
      const hasIds = op === Op.DecorateId || op === Op.MemberDecorateIdEXT;
      const args = hasIds ? this.#operands(at + 1, end - at - 1, NO_GAP, Op.ExecutionMode) : EMPTY;
      addDecoration(target, {
        op,
        member,
        kind: words[at],
        literals: hasIds ? EMPTY : this.#wordsIn(at + 1, end),
        args,
      });
    }
  }

  #applyGroup(group: Instruction, isOfMembers: boolean, start: number, end: number): void {
    for (let at = start; at < end; ) {
      const target = this.#value(this.words[at++]);
      const member = isOfMembers ? this.words[at++] : WHOLE;
      for (const each of group.decorations.slice()) {
        const op = each.op === Op.DecorateString ? Op.MemberDecorateString : Op.MemberDecorate;
        addDecoration(target, isOfMembers ? { ...each, op, member } : each);
      }
    }
  }

  #operand(id: number, user: Op): Instruction {
    const found = this.#value(id);
    if (found.op === Op.Nop && !REFERS_AHEAD.includes(user)) this.usedEarly.push(found);
    return found;
  }

  #value(id: number): Instruction {
    const known = this.values[id] ?? this.awaited.get(id);
    if (known !== undefined) return known;
    this.#checkId(id);
    const made = instruction(Op.Nop, id, NONE, NO_ARGS);
    this.awaited.set(id, made);
    this.values[id] = null;
    return made;
  }

  #label(id: number): Block {
    const known = this.labels.get(id);
    if (known !== undefined) return known;
    this.#checkId(id);
    const made = block(id, NONE);
    this.labels.set(id, made);
    return made;
  }

  #checkId(id: number): void {
    if (id === 0 || id >= this.module.bound) throw malformed(`the id ${id} is out of bounds`);
  }
}

function addDecoration(target: Instruction, decoration: Decoration): void {
  if (target.decorations === EMPTY) target.decorations = [decoration];
  else (target.decorations as Decoration[]).push(decoration);
}
