// Builds the graph from a SPIR-V binary. It reads the words in place, since every back end's time starts here.

import { NOWHERE, type Position } from "../../core/source/sources.ts";
import { InvalidSpirvError, stringOf, truncated, wordsOf } from "../../spirv/decode.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import {
  abridgedInstruction,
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
  EMPTY,
  type Func,
  functionsByDefinition,
  type Instruction,
  type IrModule,
  instruction,
  type Line,
  NONE,
  WHOLE,
} from "./module.ts";

const HEADER_WORDS = 5;
/** The universal limit of the specification. */
const MAX_BOUND = 0x40_0000;
/** Far past any vector or matrix that a device has. Passes work on each component. */
const MAX_COMPONENTS = 0xffff;

/** Any other instruction may refer ahead only to a function or a pointer type, so that values cannot form a cycle. */
const REFERS_AHEAD = [Op.Phi, Op.ExecutionMode, Op.ExecutionModeId, Op.ExtInstWithForwardRefsKHR];

/** The arguments of an instruction until it has been read. */
const UNREAD: Instruction[] = [];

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

function isTerminator(op: Op): boolean {
  return (
    (op >= Op.Branch && op <= Op.Unreachable) ||
    op === Op.TerminateInvocation ||
    op === Op.AbortKHR ||
    op === Op.IgnoreIntersectionKHR ||
    op === Op.TerminateRayKHR ||
    op === Op.EmitMeshTasksEXT
  );
}

/** An opcode's row of the grammar, with its result and the ids that it must start with set apart. */
interface Signature {
  readonly name: string;
  readonly hasType: boolean;
  readonly hasResult: boolean;
  readonly idCount: number;
  readonly rest: readonly OperandRule[];
}

const signatures = new Map<Op, Signature>();

function signatureOf(op: Op): Signature {
  const known = signatures.get(op);
  if (known !== undefined) return known;
  const row = abridgedInstruction(op);
  if (row === undefined) throw new InvalidSpirvError(`unsupported SPIR-V: the opcode ${op} is unknown`);
  const rest = row.operands.slice();
  const takes = (kind: OperandKind): boolean =>
    rest.length > 0 && !rest[0].isOptional && rest[0].parts[0] === kind && rest.shift() !== undefined;
  const [hasType, hasResult] = [takes(OperandKind.ResultType), takes(OperandKind.Result)];
  let idCount = 0;
  while (takes(OperandKind.Id)) idCount++;
  const signature = { name: nameIn(INSTRUCTIONS, op), hasType, hasResult, idCount, rest };
  signatures.set(op, signature);
  return signature;
}

class Reader {
  private readonly module: IrModule;
  /** An id that is used before its definition has an `OpNop` here, which is filled in later. */
  private readonly values: (Instruction | undefined)[];
  private readonly labels = new Map<number, Block>();
  private readonly sets = new Map<Instruction, Table | undefined>();
  /** The offsets of the instructions that come before what they are about, and are read last. */
  private readonly annotations: number[] = [];
  private readonly entryPoints: number[] = [];
  private readonly usedEarly: Instruction[] = [];
  private func: Func | undefined = undefined;
  private block: Block | undefined = undefined;
  private line: Line | undefined = undefined;
  private position: Position = NOWHERE;

  // The instruction being read.
  private op = Op.Nop;
  private start = 0;
  private at = 0;
  private end = HEADER_WORDS;
  private made = NONE;
  // Its operands gather here and are copied out, since a list that grows by `push` has room for many more.
  private readonly args: Instruction[] = [];
  private readonly literals: number[] = [];
  private readonly layout: number[] = [];
  private argCount = 0;
  private literalCount = 0;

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
    const { words, positions, module } = this;
    for (let start = HEADER_WORDS, mark = 0; start < words.length; start = this.end) {
      for (; mark < positions.length && positions[mark] <= start; mark += 2) this.position = positions[mark + 1];
      this.open(start);
      this.readOne();
    }
    if (this.func !== undefined) throw truncated("it ends within a function");
    for (const start of this.annotations) this.annotate(start);
    const functions = functionsByDefinition(module);
    for (const start of this.entryPoints) this.readEntryPoint(start, functions);
    const missing = this.values.findIndex((each) => each !== undefined && each.op === Op.Nop);
    if (missing >= 0) throw malformed(`the id ${missing} is used but not defined`);
    const early = this.usedEarly.find(
      ({ op, literals }) =>
        op !== Op.Function && !(op === Op.TypePointer && literals[0] === StorageClass.PhysicalStorageBuffer),
    );
    if (early !== undefined) throw malformed(`the id ${early.id} is used before it is defined`);
    return module;
  }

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
    if (this.at >= this.end) throw malformed(`${this.subject()} has too few operands`);
    return this.words[this.at++];
  }

  private rest(): readonly number[] {
    if (this.at === this.end) return EMPTY;
    this.literalCount = 0;
    while (this.at < this.end) this.literals[this.literalCount++] = this.words[this.at++];
    return copyOf(this.literals, this.literalCount);
  }

  private readOne(): void {
    const { op } = this;
    if (op === Op.Line) this.line = { file: this.value(this.next()), line: this.next(), column: this.next() };
    else if (op === Op.NoLine) this.line = undefined;
    else if (op === Op.Nop) return;
    else if (this.block !== undefined) this.readInBlock(this.block);
    else if (this.func !== undefined) this.readInFunction(this.func);
    else this.readInModule();
  }

  private readInModule(): void {
    const { module } = this;
    switch (this.op) {
      case Op.Name:
      case Op.MemberName:
      case Op.Decorate:
      case Op.DecorateId:
      case Op.DecorateString:
      case Op.MemberDecorate:
      case Op.MemberDecorateString:
      case Op.MemberDecorateIdEXT:
      case Op.GroupDecorate:
      case Op.GroupMemberDecorate:
        this.annotations.push(this.start);
        break;
      case Op.Capability:
      case Op.Extension:
      case Op.ExtInstImport:
      case Op.MemoryModel:
      case Op.SamplerImageAddressingModeNV:
        module.preamble.push(this.convert());
        if (this.op === Op.ExtInstImport) this.sets.set(this.made, abridgedSet(textOf(this.made)));
        break;
      case Op.EntryPoint:
        this.entryPoints.push(this.start);
        break;
      case Op.ExecutionMode:
      case Op.ExecutionModeId:
        module.modes.push(this.convert());
        break;
      case Op.String:
      case Op.Source:
      case Op.SourceContinued:
      case Op.SourceExtension:
      case Op.ModuleProcessed:
        module.debug.push(this.convert());
        break;
      case Op.DecorationGroup:
        this.convert();
        break;
      case Op.Function:
        this.func = { definition: this.convert(), parameters: [], variables: [], blocks: [] };
        module.functions.push(this.func);
        break;
      case Op.Label:
        throw malformed("a block is outside every function");
      default:
        (module.functions.length === 0 ? module.globals : module.trailer).push(this.convert());
    }
  }

  private readInFunction(func: Func): void {
    const { op } = this;
    if (op === Op.FunctionParameter) func.parameters.push(this.convert());
    else if (op === Op.Label) {
      this.block = this.label(this.next());
      if (this.block.index >= 0) throw malformed(`the id ${this.block.id} is defined twice`);
      this.block.index = func.blocks.push(this.block) - 1;
    } else if (op === Op.FunctionEnd) {
      if (this.labels.size > func.blocks.length) throw malformed("a label is used outside its function");
      this.labels.clear();
      this.func = this.line = undefined;
    } else throw malformed(`Op${signatureOf(op).name} is outside every block`);
  }

  private readInBlock(current: Block): void {
    const { op } = this;
    if (op === Op.SelectionMerge || op === Op.LoopMerge) {
      current.merge = this.label(this.next());
      if (op === Op.LoopMerge) current.continuing = this.label(this.next());
      current.control = [this.next(), ...this.rest()];
    } else if (op === Op.Label || op === Op.FunctionEnd) throw malformed("a block has no end");
    else if (op === Op.Phi) current.phis.push(this.convert());
    else if (op === Op.Variable || op === Op.UntypedVariableKHR) this.func?.variables.push(this.convert());
    else if (isTerminator(op)) {
      current.exit = this.convert();
      this.block = this.line = undefined;
    } else current.body.push(this.convert());
  }

  private convert(): Instruction {
    const { op } = this;
    const { name, hasType, hasResult, idCount, rest } = signatureOf(op);
    const type = hasType ? this.operand(this.next(), Op.Nop) : NONE;
    const made = hasResult ? this.value(this.next()) : instruction(Op.Nop, 0, NONE, UNREAD);
    if (made.op !== Op.Nop) throw malformed(`the id ${made.id} is defined twice`);
    made.type = type;
    made.line = this.line;
    made.position = this.position;
    this.made = made;
    this.argCount = this.literalCount = 0;
    for (let i = 0; i < idCount; i++) this.readId(i);
    if (this.at < this.end || (rest.length > 0 && !rest[0].isOptional)) {
      this.readAll(rest);
      if (this.at < this.end) throw new InvalidSpirvError(`unsupported SPIR-V: Op${name} has unknown operands`);
      this.takeLiterals(made);
    }
    made.args = copyOf(this.args, this.argCount);
    if ((op === Op.TypeVector || op === Op.TypeMatrix) && made.literals[0] > MAX_COMPONENTS)
      throw malformed(`the type ${made.id} has too many components`);
    made.op = op;
    return made;
  }

  private takeLiterals(made: Instruction): void {
    if (this.literalCount === 0) return;
    made.literals = copyOf(this.literals, this.literalCount);
    if (this.layout[0] < this.argCount) made.layout = copyOf(this.layout, this.literalCount);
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
    const { made } = this;
    if (part === OperandKind.Id) this.readId(this.argCount + made.blocks.length);
    else if (typeof part === "object") this.readEnumerant(part);
    else if (part === OperandKind.String) while (this.readLiteral() >>> 24 !== 0);
    else if (part === OperandKind.Number) {
      // Its type is that of the result, or else of the first operand: a switch's selector.
      const type = made.type === NONE ? this.args[0].type : made.type;
      const bits = type.op === Op.TypeInt || type.op === Op.TypeFloat ? type.literals[0] : 32;
      for (let read = 0; read === 0 || read < bits; read += 32) this.readLiteral();
    } else if (part === OperandKind.ExtendedInstruction) {
      const table = this.sets.get(this.args[0]);
      if (table === undefined) this.readLiteral();
      else this.readEnumerant(table);
    } else if (part === OperandKind.Opcode) {
      const { idCount, rest } = signatureOf(this.readLiteral());
      for (let i = 0; i < idCount; i++) this.readId(i);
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
    this.literals[this.literalCount] = word;
    this.layout[this.literalCount++] = this.argCount;
    return word;
  }

  /** `index` counts the ids before it. */
  private readId(index: number): void {
    const { op, made } = this;
    const isBranch = op >= Op.Branch && op <= Op.Switch;
    const isLabel = op === Op.Phi ? index % 2 === 1 : isBranch && (index > 0 || op === Op.Branch);
    if (!isLabel) this.args[this.argCount++] = this.operand(this.next(), op);
    else if (made.blocks.length === 0) made.blocks = [this.label(this.next())];
    else made.blocks.push(this.label(this.next()));
  }

  private readEntryPoint(start: number, functions: ReadonlyMap<Instruction, Func>): void {
    this.open(start);
    const model = this.next();
    const func = functions.get(this.value(this.next()));
    if (func === undefined) throw malformed("an entry point is not a function");
    const words = [this.next()];
    while (words[words.length - 1] >>> 24 !== 0) words.push(this.next());
    const variables = this.rest().map((id) => this.value(id));
    this.module.entryPoints.push({ model, func, name: stringOf({ words }), variables });
  }

  /** What is said of a label, or of an id that nothing defines, is dropped. */
  private annotate(start: number): void {
    this.open(start);
    const { op } = this;
    const target = this.values[this.next()];
    if (target === undefined) return;
    if (op === Op.GroupDecorate || op === Op.GroupMemberDecorate) {
      this.applyGroup(target);
      return;
    }
    const isOfWhole = op === Op.Name || op === Op.Decorate || op === Op.DecorateId || op === Op.DecorateString;
    const member = isOfWhole ? WHOLE : this.next();
    if (op === Op.Name || op === Op.MemberName) {
      target.names = appended(target.names, { member, words: this.rest() });
      return;
    }
    const kind = this.next();
    const hasIds = op === Op.DecorateId || op === Op.MemberDecorateIdEXT;
    const args = hasIds ? this.rest().map((id) => this.value(id)) : EMPTY;
    target.decorations = appended(target.decorations, { op, member, kind, literals: this.rest(), args });
  }

  private applyGroup(group: Instruction): void {
    const isOfMembers = this.op === Op.GroupMemberDecorate;
    while (this.at < this.end) {
      const target = this.value(this.next());
      const member = isOfMembers ? this.next() : WHOLE;
      for (const each of group.decorations.slice()) {
        const op = each.op === Op.DecorateString ? Op.MemberDecorateString : Op.MemberDecorate;
        target.decorations = appended(target.decorations, isOfMembers ? { ...each, op, member } : each);
      }
    }
  }

  private operand(id: number, user: Op): Instruction {
    const found = this.value(id);
    if (found.op === Op.Nop && !REFERS_AHEAD.includes(user)) this.usedEarly.push(found);
    return found;
  }

  private value(id: number): Instruction {
    const known = this.values[id];
    if (known !== undefined) return known;
    this.checkId(id);
    const made = instruction(Op.Nop, id, NONE, UNREAD);
    this.values[id] = made;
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

/** While the module is being read, no list but `EMPTY` is shared. */
function appended<Item>(list: readonly Item[], item: Item): readonly Item[] {
  if (list.length === 0) return [item];
  (list as Item[]).push(item);
  return list;
}

/** Most are short, and for those `slice` takes longer. */
function copyOf<Item>(list: readonly Item[], count: number): Item[] {
  if (count === 1) return [list[0]];
  return count === 2 ? [list[0], list[1]] : list.slice(0, count);
}
