// Builds the graph from a SPIR-V binary.

import { type Instruction as Decoded, decode, InvalidSpirvError, stringOf } from "../../spirv/decode.ts";
import { Op, StorageClass } from "../../spirv/generated/enums.ts";
import { OperandKind } from "../../spirv/grammar.ts";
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

/** The universal limit of the specification. */
const MAX_BOUND = 0x40_0000;
/** Far past any vector or matrix that a device has. Passes work on each component. */
const MAX_COMPONENTS = 0xffff;

/** Any other instruction may refer ahead only to a function or a pointer type, so that values cannot form a cycle. */
const REFERS_AHEAD = [Op.Phi, Op.ExecutionMode, Op.ExecutionModeId, Op.ExtInstWithForwardRefsKHR];

const OF_MEMBERS = [Op.MemberName, Op.MemberDecorate, Op.MemberDecorateString, Op.MemberDecorateIdEXT];

/**
 * Throws `InvalidSpirvError` for what is not a whole module, or has an instruction that the grammar lacks: there is
 * no telling which of its words are ids. It does not validate. The flow of the functions is not analyzed.
 */
export function readModule(binary: Uint32Array | Uint8Array): IrModule {
  const { version, generator, bound, instructions } = decode(binary);
  if (bound > MAX_BOUND) throw malformed(`its bound of ${bound} ids is past the limit`);
  return new Reader(version, generator, bound).read(instructions);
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

/** Whether that operand is a label. */
function isLabel(op: Op, operand: number): boolean {
  if (op === Op.Phi) return operand % 2 === 1;
  return op === Op.Branch || ((op === Op.BranchConditional || op === Op.Switch) && operand > 0);
}

function wordsFrom({ operands }: Decoded, first: number): readonly number[] {
  if (operands.length <= first + 1) return operands[first]?.words ?? EMPTY;
  return operands.slice(first).flatMap(({ words }) => words);
}

class Reader {
  private readonly module: IrModule;
  /** An id that is used before its definition has an `OpNop` here, which is filled in later. */
  private readonly values: (Instruction | undefined)[];
  private readonly labels = new Map<number, Block>();
  /** These come before what they are about, and are read last. */
  private readonly annotations: Decoded[] = [];
  private readonly entryPoints: Decoded[] = [];
  private readonly usedEarly: Instruction[] = [];
  private func: Func | undefined;
  private block: Block | undefined;
  private line: Line | undefined;

  constructor(version: number, generator: number, bound: number) {
    this.values = new Array(bound);
    this.module = {
      version,
      generator,
      bound,
      preamble: [],
      entryPoints: [],
      modes: [],
      debug: [],
      globals: [],
      functions: [],
      trailer: [],
    };
  }

  read(instructions: readonly Decoded[]): IrModule {
    for (const each of instructions) this.readOne(each);
    for (const each of this.annotations) this.annotate(each);
    const functions = functionsByDefinition(this.module);
    for (const { operands } of this.entryPoints) {
      const func = functions.get(this.value(operands[1].value));
      if (func === undefined) throw malformed("an entry point is not a function");
      const variables = operands.slice(3).map(({ value }) => this.value(value));
      this.module.entryPoints.push({ model: operands[0].value, func, name: stringOf(operands[2]), variables });
    }
    const missing = this.values.findIndex((each) => each?.op === Op.Nop);
    if (missing >= 0) throw malformed(`the id ${missing} is used but not defined`);
    const early = this.usedEarly.find(
      ({ op, literals }) =>
        op !== Op.Function && !(op === Op.TypePointer && literals[0] === StorageClass.PhysicalStorageBuffer),
    );
    if (early !== undefined) throw malformed(`the id ${early.id} is used before it is defined`);
    return this.module;
  }

  private readOne(decoded: Decoded): void {
    const { opcode, operands } = decoded;
    if (decoded.name === undefined) throw new InvalidSpirvError(`unsupported SPIR-V: the opcode ${opcode} is unknown`);
    if (opcode === Op.Line) {
      this.line = { file: this.value(operands[0].value), line: operands[1].value, column: operands[2].value };
    } else if (opcode === Op.NoLine) this.line = undefined;
    else if (opcode === Op.Nop) return;
    else if (this.block !== undefined) this.readInBlock(decoded, this.block);
    else if (this.func !== undefined) this.readInFunction(decoded, this.func);
    else this.readInModule(decoded);
  }

  private readInModule(decoded: Decoded): void {
    const { module } = this;
    switch (decoded.opcode) {
      case Op.Capability:
      case Op.Extension:
      case Op.ExtInstImport:
      case Op.MemoryModel:
      case Op.SamplerImageAddressingModeNV:
        module.preamble.push(this.convert(decoded));
        break;
      case Op.EntryPoint:
        this.entryPoints.push(decoded);
        break;
      case Op.ExecutionMode:
      case Op.ExecutionModeId:
        module.modes.push(this.convert(decoded));
        break;
      case Op.String:
      case Op.Source:
      case Op.SourceContinued:
      case Op.SourceExtension:
      case Op.ModuleProcessed:
        module.debug.push(this.convert(decoded));
        break;
      case Op.DecorationGroup:
        this.convert(decoded);
        break;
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
        this.annotations.push(decoded);
        break;
      case Op.Function:
        this.func = { definition: this.convert(decoded), parameters: [], variables: [], blocks: [] };
        module.functions.push(this.func);
        break;
      case Op.Label:
        throw malformed("a block is outside every function");
      default:
        (module.functions.length === 0 ? module.globals : module.trailer).push(this.convert(decoded));
    }
  }

  private readInFunction(decoded: Decoded, func: Func): void {
    if (decoded.opcode === Op.FunctionParameter) func.parameters.push(this.convert(decoded));
    else if (decoded.opcode === Op.Label) {
      this.block = this.label(decoded.result);
      if (this.block.index >= 0) throw malformed(`the id ${decoded.result} is defined twice`);
      this.block.index = func.blocks.push(this.block) - 1;
    } else if (decoded.opcode === Op.FunctionEnd) {
      if (this.labels.size > func.blocks.length) throw malformed("a label is used outside its function");
      this.labels.clear();
      this.func = this.line = undefined;
    } else throw malformed(`Op${decoded.name} is outside every block`);
  }

  private readInBlock(decoded: Decoded, current: Block): void {
    const { opcode, operands } = decoded;
    if (opcode === Op.SelectionMerge || opcode === Op.LoopMerge) {
      current.merge = this.label(operands[0].value);
      if (opcode === Op.LoopMerge) current.continuing = this.label(operands[1].value);
      current.control = wordsFrom(decoded, opcode === Op.LoopMerge ? 2 : 1);
    } else if (opcode === Op.Label || opcode === Op.FunctionEnd) throw malformed("a block has no end");
    else if (opcode === Op.Phi) current.phis.push(this.convert(decoded));
    else if (opcode === Op.Variable || opcode === Op.UntypedVariableKHR)
      this.func?.variables.push(this.convert(decoded));
    else if (isTerminator(opcode)) {
      current.exit = this.convert(decoded);
      this.block = this.line = undefined;
    } else current.body.push(this.convert(decoded));
  }

  private convert({ opcode, name, result, resultType, operands }: Decoded): Instruction {
    const made = result === 0 ? instruction(opcode, 0, NONE, []) : this.value(result);
    if (result !== 0 && made.op !== Op.Nop) throw malformed(`the id ${result} is defined twice`);
    if ((opcode === Op.TypeVector || opcode === Op.TypeMatrix) && operands[1].value > MAX_COMPONENTS)
      throw malformed(`the type ${result} has too many components`);
    made.line = this.line;
    if (resultType !== 0) made.type = this.operand(Op.Nop, resultType);
    let literals: number[] | undefined;
    let layout: number[] | undefined;
    for (let i = 0; i < operands.length; i++) {
      const { kind, value, words } = operands[i];
      if (kind === OperandKind.Unknown)
        throw new InvalidSpirvError(`unsupported SPIR-V: Op${name} has unknown operands`);
      if (kind !== OperandKind.Id) {
        literals ??= [];
        layout ??= [];
        for (const word of words) {
          literals.push(word);
          layout.push(made.args.length);
        }
      } else if (!isLabel(opcode, i)) made.args.push(this.operand(opcode, value));
      else if (made.blocks.length === 0) made.blocks = [this.label(value)];
      else made.blocks.push(this.label(value));
    }
    made.op = opcode;
    if (literals !== undefined) made.literals = literals;
    if (layout !== undefined && layout[0] < made.args.length) made.layout = layout;
    return made;
  }

  /** What is said of a label, or of an id that nothing defines, is dropped. */
  private annotate(decoded: Decoded): void {
    const { opcode: op, operands } = decoded;
    const target = this.values[operands[0].value];
    if (target === undefined) return;
    if (op === Op.GroupDecorate || op === Op.GroupMemberDecorate) {
      this.applyGroup(target, decoded);
      return;
    }
    const isOfMember = OF_MEMBERS.includes(op);
    const member = isOfMember ? operands[1].value : WHOLE;
    const first = isOfMember ? 2 : 1;
    if (op === Op.Name || op === Op.MemberName) {
      target.names = appended(target.names, { member, words: operands[first].words });
      return;
    }
    const hasIds = op === Op.DecorateId || op === Op.MemberDecorateIdEXT;
    const args = hasIds ? operands.slice(first + 1).map(({ value }) => this.value(value)) : EMPTY;
    const literals = hasIds ? EMPTY : wordsFrom(decoded, first + 1);
    target.decorations = appended(target.decorations, { op, member, kind: operands[first].value, literals, args });
  }

  private applyGroup(group: Instruction, { opcode, operands }: Decoded): void {
    const isOfMembers = opcode === Op.GroupMemberDecorate;
    for (let i = 1; i < operands.length; i += isOfMembers ? 2 : 1) {
      const target = this.value(operands[i].value);
      for (const each of group.decorations.slice()) {
        const op = each.op === Op.DecorateString ? Op.MemberDecorateString : Op.MemberDecorate;
        const applied = isOfMembers ? { ...each, op, member: operands[i + 1].value } : each;
        target.decorations = appended(target.decorations, applied);
      }
    }
  }

  private operand(user: Op, id: number): Instruction {
    const found = this.value(id);
    if (found.op === Op.Nop && !REFERS_AHEAD.includes(user)) this.usedEarly.push(found);
    return found;
  }

  private value(id: number): Instruction {
    this.checkId(id);
    this.values[id] ??= instruction(Op.Nop, id, NONE, []);
    return this.values[id];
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
