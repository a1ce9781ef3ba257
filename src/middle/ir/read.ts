// Builds the graph from a SPIR-V binary. It reads the words in place, since every back end's time starts here.

import { NOWHERE, type Position } from "../../core/source/sources.ts";
import { InvalidSpirvError, stringOf, truncated, wordsOf } from "../../spirv/decode.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import {
  abridgedSet,
  bitsOf,
  INSTRUCTIONS,
  nameIn,
  OperandKind,
  type OperandRule,
  type Table,
} from "../../spirv/grammar.ts";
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
  NONE,
  WHOLE,
} from "./module.ts";
import { commonSignatures, Role, type Signature, signatureOf, Tail } from "./signatures.ts";

const HEADER_WORDS = 5;
/** The universal limit of the specification. */
const MAX_BOUND = 0x40_0000;
/** Far past any vector or matrix that a device has. Passes work on each component. */
const MAX_COMPONENTS = 0xffff;

/** Any other instruction may refer ahead only to a function or a pointer type, so that values cannot form a cycle. */
const REFERS_AHEAD = [Op.Phi, Op.ExecutionMode, Op.ExecutionModeId, Op.ExtInstWithForwardRefsKHR];

/** The `layout` of an instruction whose one literal comes before its ids, or after the first. */
const LAYOUTS: readonly (readonly number[])[] = [[0], [1]];

/** The arguments of an instruction until they have been read. */
const NO_ARGS: Instruction[] = [];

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
  /** By id, what has been defined. */
  private readonly values: (Instruction | undefined)[];
  /** By id, an `OpNop` for what has been used before its definition, which fills it in. */
  private readonly awaited: (Instruction | undefined)[];
  private awaitedCount = 0;
  private readonly usedEarly: Instruction[] = [];
  private readonly labels = new Map<number, Block>();
  /** The imported sets that have instructions with other operands than ids. */
  private readonly sets = new Map<Instruction, Table>();
  /** The offsets of the instructions that come before what they are about, and are read last. */
  private readonly annotations: number[] = [];
  private readonly entryPoints: number[] = [];
  private functions: Map<Instruction, Func> | undefined = undefined;
  private func: Func | undefined = undefined;
  private block: Block | undefined = undefined;
  private line: Line | undefined = undefined;
  private position: Position = NOWHERE;

  // For the instructions that are read one operand at a time, by the grammar's rules.
  private op = Op.Nop;
  private start = 0;
  private at = 0;
  private end = 0;
  private type = NONE;
  private args: Instruction[] = [];
  private literals: number[] = [];
  private layout: number[] = [];
  private targets: Block[] = [];

  constructor(
    private readonly words: Uint32Array,
    private readonly positions: readonly number[],
  ) {
    this.values = new Array(words[3]);
    this.awaited = new Array(words[3]);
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
    this.readInstructions();
    if (this.func !== undefined) throw truncated("it ends within a function");
    for (let i = 0; i < annotations.length; i++) this.annotate(annotations[i]);
    for (const start of this.entryPoints) this.readEntryPoint(start);
    const missing = this.awaitedCount === 0 ? -1 : this.awaited.findIndex((each) => each?.op === Op.Nop);
    if (missing >= 0) throw malformed(`the id ${missing} is used but not defined`);
    const early = this.usedEarly.find(
      ({ op, literals }) =>
        op !== Op.Function && !(op === Op.TypePointer && literals[0] === StorageClass.PhysicalStorageBuffer),
    );
    if (early !== undefined) throw malformed(`the id ${early.id} is used before it is defined`);
    return module;
  }

  private readInstructions(): void {
    const { words, positions, annotations } = this;
    const { length } = words;
    let mark = 0;
    let marked = positions.length > 0 ? positions[0] : length;
    for (let start = HEADER_WORDS, end = 0; start < length; start = end) {
      const first = words[start];
      const op = first & 0xffff;
      end = start + (first >>> 16);
      if (end === start || end > length) this.open(start);
      for (; marked <= start; marked = mark < positions.length ? positions[mark] : length) {
        this.position = positions[mark + 1];
        mark += 2;
      }
      const signature = commonSignatures[op] ?? signatureOf(op);
      const { role } = signature;
      const { block } = this;
      if (role === Role.Plain && block !== undefined) block.body.push(this.convert(op, signature, start, end));
      else if (role === Role.Annotation)
        annotations.push(end - start < signature.shortest ? this.refuseAsShort(start) : start);
      else if (op === Op.Line || op === Op.NoLine || op === Op.Nop) this.readLine(start);
      else if (block !== undefined) this.readInBlock(block, op, signature, start, end);
      else if (this.func !== undefined) this.readInFunction(this.func, op, signature, start, end);
      else this.readInModule(op, signature, start, end);
    }
  }

  /** Starts to read an instruction word by word. */
  private open(start: number): void {
    const first = this.words[start];
    this.op = first & 0xffff;
    this.start = start;
    this.at = start + 1;
    this.end = start + (first >>> 16);
    if (this.end === start) throw malformed(`${this.subject()} has a length of zero`);
    if (this.end > this.words.length) throw truncated(`${this.subject()} runs past the end`);
  }

  private subject(): string {
    return `Op${nameIn(INSTRUCTIONS, this.op)} at word ${this.start}`;
  }

  private next(): number {
    if (this.at >= this.end) this.refuseAsShort(this.start);
    return this.words[this.at++];
  }

  private readLine(start: number): void {
    this.open(start);
    if (this.op === Op.Line) this.line = { file: this.value(this.next()), line: this.next(), column: this.next() };
    else if (this.op === Op.NoLine) this.line = undefined;
  }

  private readInModule(op: Op, signature: Signature, start: number, end: number): void {
    const { module } = this;
    if (op === Op.Label) throw malformed("a block is outside every function");
    if (op === Op.EntryPoint) {
      this.entryPoints.push(start);
      return;
    }
    const made = this.convert(op, signature, start, end);
    if (op === Op.Function) {
      this.func = { definition: made, parameters: [], variables: [], blocks: [] };
      module.functions.push(this.func);
    } else if (signature.role !== Role.Special || op === Op.Variable || op === Op.UntypedVariableKHR)
      (module.functions.length === 0 ? module.globals : module.trailer).push(made);
    else if (op === Op.ExecutionMode || op === Op.ExecutionModeId) module.modes.push(made);
    else if (op <= Op.String || op === Op.ModuleProcessed) module.debug.push(made);
    else if (op <= Op.Capability || op === Op.SamplerImageAddressingModeNV) {
      module.preamble.push(made);
      const set = op === Op.ExtInstImport ? abridgedSet(textOf(made)) : undefined;
      if (set !== undefined) this.sets.set(made, set);
    } else if (op !== Op.DecorationGroup) throw malformed(`Op${nameIn(INSTRUCTIONS, op)} is outside every function`);
  }

  private readInFunction(func: Func, op: Op, signature: Signature, start: number, end: number): void {
    if (op === Op.FunctionParameter) func.parameters.push(this.convert(op, signature, start, end));
    else if (op === Op.Label) {
      this.open(start);
      const opened = this.label(this.next());
      if (opened.index >= 0) throw malformed(`the id ${opened.id} is defined twice`);
      opened.index = func.blocks.push(opened) - 1;
      this.block = opened;
    } else if (op === Op.FunctionEnd) {
      if (this.labels.size > func.blocks.length) throw malformed("a label is used outside its function");
      this.labels.clear();
      this.func = this.line = undefined;
    } else throw malformed(`Op${nameIn(INSTRUCTIONS, op)} is outside every block`);
  }

  private readInBlock(current: Block, op: Op, signature: Signature, start: number, end: number): void {
    if (op === Op.SelectionMerge || op === Op.LoopMerge) {
      this.open(start);
      current.merge = this.label(this.next());
      if (op === Op.LoopMerge) current.continuing = this.label(this.next());
      this.next();
      current.control = this.wordsIn(this.at - 1, end);
      return;
    }
    if (op === Op.Label || op === Op.FunctionEnd) throw malformed("a block has no end");
    const made = this.convert(op, signature, start, end);
    if (op === Op.Variable || op === Op.UntypedVariableKHR) this.func?.variables.push(made);
    else if (signature.role === Role.Terminator) {
      current.exit = made;
      this.block = this.line = undefined;
    } else (op === Op.Phi ? current.phis : current.body).push(made);
  }

  private convert(op: Op, signature: Signature, start: number, end: number): Instruction {
    const { words, values } = this;
    if (end - start < signature.shortest) this.refuseAsShort(start);
    let at = start + 1;
    const type = signature.hasType ? (values[words[at++]] ?? this.operand(words[at - 1], Op.Nop)) : NONE;
    const id = signature.hasResult ? words[at++] : 0;
    const made = instruction(op, id, type, NO_ARGS);
    const { tail, idCount } = signature;
    const restStart = at + idCount;
    // Most instructions have only ids, or have their literals in one run.
    if (tail === Tail.Mixed ? restStart < end || op >= Op.Phi : end - start > signature.longest)
      this.readByRules(made, signature, start, at);
    else if (tail === Tail.LiteralAndIds) {
      if (op === Op.ExtInst && this.sets.size > 0) this.readByRules(made, signature, start, at);
      else {
        // The literal is the first operand or the second.
        made.args = this.operands(idCount === 0 ? at + 1 : at, end - at - 1, at + 2, op);
        made.literals = [words[restStart]];
        if (restStart + 1 < end) made.layout = LAYOUTS[idCount];
      }
    } else if (tail === Tail.Literals) {
      made.args = this.operands(at, idCount, at + 1, op);
      made.literals = this.wordsIn(restStart, end);
      if ((op === Op.TypeVector || op === Op.TypeMatrix) && made.literals[0] > MAX_COMPONENTS)
        throw malformed(`the type ${id} has too many components`);
    } else made.args = this.operands(at, end - at, at + 1, op);
    made.line = this.line;
    made.position = this.position;
    if (!signature.hasResult) return made;
    if (values[id] !== undefined) throw malformed(`the id ${id} is defined twice`);
    if (id === 0 || id >= values.length) this.checkId(id);
    const awaited = this.awaited[id];
    values[id] = awaited ?? made;
    return awaited === undefined ? made : this.fillIn(awaited, made);
  }

  private fillIn(awaited: Instruction, made: Instruction): Instruction {
    this.awaitedCount--;
    awaited.op = made.op;
    awaited.type = made.type;
    awaited.args = made.args;
    awaited.literals = made.literals;
    awaited.layout = made.layout;
    awaited.blocks = made.blocks;
    copyLocation(awaited, made);
    return awaited;
  }

  /** `count` ids: the first at one offset, and the others from a second on. A list that grew would have room for many more. */
  private operands(first: number, count: number, second: number, user: Op): Instruction[] {
    if (count === 0) return [];
    const { words, values } = this;
    const a = values[words[first]] ?? this.operand(words[first], user);
    if (count === 1) return [a];
    const b = values[words[second]] ?? this.operand(words[second], user);
    if (count === 2) return [a, b];
    const args = [a, b, values[words[second + 1]] ?? this.operand(words[second + 1], user)];
    for (let at = second + 2, end = second + count - 1; at < end; at++)
      args.push(values[words[at]] ?? this.operand(words[at], user));
    return args;
  }

  private wordsIn(start: number, end: number): readonly number[] {
    if (start >= end) return EMPTY;
    const { words } = this;
    const list = [words[start]];
    for (let at = start + 1; at < end; at++) list.push(words[at]);
    return list;
  }

  private readByRules(made: Instruction, { idCount, rest }: Signature, start: number, at: number): void {
    this.open(start);
    this.at = at;
    this.type = made.type;
    this.args = made.args = [];
    this.literals = [];
    this.layout = [];
    this.targets = [];
    for (let i = 0; i < idCount; i++) this.readId();
    this.readAll(rest);
    if (this.at < this.end)
      throw new InvalidSpirvError(`unsupported SPIR-V: Op${nameIn(INSTRUCTIONS, made.op)} has unknown operands`);
    if (this.targets.length > 0) made.blocks = this.targets;
    if (this.literals.length === 0) return;
    made.literals = this.literals;
    if (this.layout[0] < this.args.length) made.layout = this.layout;
  }

  private readAll(rules: readonly OperandRule[]): void {
    for (let i = 0; i < rules.length; i++) {
      const { parts, isOptional, isRepeated } = rules[i];
      if (isOptional && this.at === this.end) continue;
      do for (let j = 0; j < parts.length; j++) this.readPart(parts[j]);
      while (isRepeated && this.at < this.end);
    }
  }

  private readPart(part: OperandKind | Table): void {
    if (part === OperandKind.Id) this.readId();
    else if (typeof part === "object") this.readEnumerant(part);
    else if (part === OperandKind.String) while (this.readLiteral() >>> 24 !== 0);
    else if (part === OperandKind.Number) {
      // Its type is that of the result, or else of the first operand: a switch's selector.
      const type = this.type === NONE ? this.args[0].type : this.type;
      const bits = type.op === Op.TypeInt || type.op === Op.TypeFloat ? type.literals[0] : 32;
      for (let read = 0; read === 0 || read < bits; read += 32) this.readLiteral();
    } else if (part === OperandKind.ExtendedInstruction) {
      const table = this.sets.get(this.args[0]);
      if (table === undefined) this.readLiteral();
      else this.readEnumerant(table);
    } else if (part === OperandKind.Opcode) {
      const { idCount, rest } = signatureOf(this.readLiteral());
      for (let i = 0; i < idCount; i++) this.readId();
      this.readAll(rest);
    } else this.readLiteral();
  }

  private readEnumerant(table: Table): void {
    const value = this.readLiteral();
    if (!table.isMask) this.readAll(table.rows.get(value)?.operands ?? EMPTY);
    else if (value !== 0) for (const bit of bitsOf(value)) this.readAll(table.rows.get(bit)?.operands ?? EMPTY);
  }

  private readLiteral(): number {
    const word = this.next();
    this.literals.push(word);
    this.layout.push(this.args.length);
    return word;
  }

  private readId(): void {
    const { op, args, targets } = this;
    const isLabel =
      op === Op.Phi
        ? args.length > targets.length
        : op >= Op.Branch && op <= Op.Switch && (args.length > 0 || op === Op.Branch);
    if (isLabel) targets.push(this.label(this.next()));
    else args.push(this.operand(this.next(), op));
  }

  private readEntryPoint(start: number): void {
    this.open(start);
    const model = this.next();
    this.functions ??= functionsByDefinition(this.module);
    const func = this.functions.get(this.value(this.next()));
    if (func === undefined) throw malformed("an entry point is not a function");
    const words = [this.next()];
    while (words[words.length - 1] >>> 24 !== 0) words.push(this.next());
    const variables = this.operands(this.at, this.end - this.at, this.at + 1, Op.ExecutionMode);
    this.module.entryPoints.push({ model, func, name: stringOf({ words }), variables });
  }

  /** What is said of a label, or of an id that nothing defines, is dropped. */
  private annotate(start: number): void {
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
    if (target === undefined) return;
    const member = isOfMember ? words[start + 2] : WHOLE;
    if (op <= Op.MemberName) {
      const name = { member, words, start: at, end };
      // While the module is being read, no list but `EMPTY` is shared.
      if (target.names === EMPTY) target.names = [name];
      else (target.names as Name[]).push(name);
    } else if (op === Op.GroupDecorate || op === Op.GroupMemberDecorate) this.applyGroup(target, start);
    else {
      const hasIds = op === Op.DecorateId || op === Op.MemberDecorateIdEXT;
      const args = hasIds ? this.operands(at + 1, end - at - 1, at + 2, Op.ExecutionMode) : EMPTY;
      addDecoration(target, {
        op,
        member,
        kind: words[at],
        literals: hasIds ? EMPTY : this.wordsIn(at + 1, end),
        args,
      });
    }
  }

  private refuseAsShort(start: number): never {
    this.open(start);
    throw malformed(`${this.subject()} has too few operands`);
  }

  private applyGroup(group: Instruction, start: number): void {
    this.open(start);
    this.at++;
    const isOfMembers = this.op === Op.GroupMemberDecorate;
    while (this.at < this.end) {
      const target = this.value(this.next());
      const member = isOfMembers ? this.next() : WHOLE;
      for (const each of group.decorations.slice()) {
        const op = each.op === Op.DecorateString ? Op.MemberDecorateString : Op.MemberDecorate;
        addDecoration(target, isOfMembers ? { ...each, op, member } : each);
      }
    }
  }

  private operand(id: number, user: Op): Instruction {
    const found = this.value(id);
    if (found.op === Op.Nop && !REFERS_AHEAD.includes(user)) this.usedEarly.push(found);
    return found;
  }

  private value(id: number): Instruction {
    const known = this.values[id] ?? this.awaited[id];
    if (known !== undefined) return known;
    this.checkId(id);
    const made = instruction(Op.Nop, id, NONE, NO_ARGS);
    this.awaited[id] = made;
    this.awaitedCount++;
    return made;
  }

  private label(id: number): Block {
    this.checkId(id);
    const found = this.labels.get(id) ?? block(id);
    this.labels.set(id, found);
    return found;
  }

  private checkId(id: number): void {
    if (id === 0 || id >= this.module.bound) throw malformed(`the id ${id} is out of bounds`);
  }
}

function addDecoration(target: Instruction, decoration: Decoration): void {
  if (target.decorations === EMPTY) target.decorations = [decoration];
  else (target.decorations as Decoration[]).push(decoration);
}
