// Writes the instructions of functions.

import { FunctionControl, type LoopControl, Op, type SelectionControl, StorageClass } from "../generated/enums.ts";
import { type Block, block, noFunction, type SpirvFunction } from "./blocks.ts";
import { isSpecializable } from "./constants.ts";
import type { ModuleBuilder } from "./module.ts";
import type { Position } from "./positions.ts";
import type { SpirvType } from "./types.ts";
import { holdsReferences } from "./types.ts";
import { appendAll, head, type Id, NO_ID, NO_WORDS } from "./words.ts";

/** Follows the writing of code, to say in it where each part comes from. */
export interface Tracer {
  moveTo(position: Position): void;
  /** An instruction that the source asks for is about to be added to the block. */
  mark(block: Block): void;
}

export class CodeWriter {
  /** While this is set, an operation becomes a specialization constant instead of code, if SPIR-V lets it. */
  isSpecializing = false;
  /** The function being written. */
  function: SpirvFunction;
  tracer: Tracer | undefined = undefined;

  private source: Position = 0;
  private readonly module: ModuleBuilder;

  /** Starts in a new function without parameters or result, as an entry point is, or else in no function. */
  constructor(module: ModuleBuilder, hasEntryPoint = true) {
    this.module = module;
    this.function = hasEntryPoint ? this.declareFunction(module.types.void(), []) : noFunction();
  }

  /** The source of the instructions being made. */
  get position(): Position {
    return this.source;
  }

  set position(position: Position) {
    this.source = position;
    this.tracer?.moveTo(position);
    this.module.positions?.note(this.function.current.words, position);
  }

  declareFunction(resultType: SpirvType, parameterTypes: readonly SpirvType[]): SpirvFunction {
    const { module } = this;
    const type = module.types.function(resultType, parameterTypes);
    const parameters = parameterTypes.map((parameterType) => module.newValue(parameterType));
    const id = module.newId();
    const header = [head(Op.Function, 5), resultType.id, id, FunctionControl.None, type.id];
    for (let i = 0; i < parameters.length; i++) {
      header.push(head(Op.FunctionParameter, 3), parameterTypes[i].id, parameters[i]);
    }
    const entry = block(module.newId());
    const declared = {
      id,
      resultType,
      parameters,
      preface: [],
      header,
      variables: [],
      blocks: [entry],
      current: entry,
    };
    module.functions.push(declared);
    return declared;
  }

  /** Declares a variable: of the current function if its storage says so, and otherwise of the module. */
  variable(storage: StorageClass, type: SpirvType, name?: string, initializer: Id = NO_ID): Id {
    const { module } = this;
    const pointer = module.types.pointer(storage, type);
    const id = module.newValue(pointer);
    const words = storage === StorageClass.Function ? this.function.variables : module.globals;
    module.positions?.note(words, this.source);
    if (initializer === NO_ID) words.push(head(Op.Variable, 4), pointer.id, id, storage);
    else words.push(head(Op.Variable, 5), pointer.id, id, storage, initializer);
    if (name !== undefined) module.annotations.name(id, name);
    if (holdsReferences(type, storage === StorageClass.Function)) module.referenceHolders.add(id);
    return id;
  }

  /** An instruction with a result. Its operands are `ids`, then `literals`, then `moreIds`. */
  value(op: Op, type: SpirvType, ids: readonly Id[], literals = NO_WORDS, moreIds = NO_WORDS): Id {
    const { module } = this;
    if (this.isSpecializing && isSpecializable(op) && module.constants.areConstant(ids)) {
      return module.constants.specOperation(op, type, ids.concat(literals));
    }
    const id = module.newValue(type);
    const words = this.open(op, 3 + ids.length + literals.length + moreIds.length);
    words.push(type.id, id);
    appendOperands(words, ids, literals, moreIds);
    if (module.narrowTypes.areDeclared) module.narrowTypes.observe(op, type, ids.concat(moreIds));
    return id;
  }

  /** An instruction without a result. */
  effect(op: Op, ids = NO_WORDS, literals = NO_WORDS, moreIds = NO_WORDS): void {
    const { narrowTypes } = this.module;
    appendOperands(this.open(op, 1 + ids.length + literals.length + moreIds.length), ids, literals, moreIds);
    if (narrowTypes.areDeclared) narrowTypes.observe(op, undefined, ids.concat(moreIds));
  }

  /** An instruction of which it is not known which operands are ids. */
  raw(op: Op, type: SpirvType | undefined, operands: readonly number[]): Id {
    const id = type === undefined ? NO_ID : this.module.newValue(type);
    const words = type === undefined ? operands : [type.id, id, ...operands];
    appendAll(this.open(op, 1 + words.length), words);
    return id;
  }

  unary(op: Op, type: SpirvType, operand: Id): Id {
    return this.value(op, type, [operand]);
  }

  binary(op: Op, type: SpirvType, left: Id, right: Id): Id {
    if (this.isWatching) return this.value(op, type, [left, right]);
    const id = this.module.newValue(type);
    this.function.current.words.push(head(op, 5), type.id, id, left, right);
    return id;
  }

  /** An instruction of the extended set of that name. */
  extended(set: string, instruction: number, type: SpirvType, operands: readonly Id[]): Id {
    return this.value(Op.ExtInst, type, [this.module.importSet(set)], [instruction], operands);
  }

  combine(type: SpirvType, texture: Id, sampler: Id): Id {
    const image = this.binary(Op.SampledImage, type, texture, sampler);
    this.module.sampledImages.noteCombination(image, this.block, texture, sampler);
    return image;
  }

  /** `value`, for an instruction whose first operand may be what `combine` gave. */
  imageValue(op: Op, type: SpirvType, ids: readonly Id[], literals = NO_WORDS, moreIds = NO_WORDS): Id {
    this.tracer?.mark(this.block);
    this.module.sampledImages.noteUse(ids[0], this.block);
    return this.value(op, type, ids, literals, moreIds);
  }

  load(pointer: Id): Id {
    const type = this.module.typeOf(pointer).element;
    if (this.isWatching) return this.value(Op.Load, type, [pointer]);
    const id = this.module.newValue(type);
    this.function.current.words.push(head(Op.Load, 4), type.id, id, pointer);
    return id;
  }

  /** `last` is one more index, or `NO_ID`. */
  accessChain(type: SpirvType, base: Id, indices: readonly Id[], last: Id): Id {
    const hasLast = last !== NO_ID;
    if (this.isWatching) return this.value(Op.AccessChain, type, [base, ...indices, ...(hasLast ? [last] : [])]);
    const id = this.module.newValue(type);
    const words = this.open(Op.AccessChain, indices.length + (hasLast ? 5 : 4));
    words.push(type.id, id, base);
    appendAll(words, indices);
    if (hasLast) words.push(last);
    return id;
  }

  /** A load with memory operands. As in glslang, it takes its id before they take theirs. */
  loadWith(pointer: Id, makeOperands: () => readonly number[]): Id {
    const { module } = this;
    const type = module.typeOf(pointer).element;
    const id = module.newValue(type);
    const operands = makeOperands();
    this.open(Op.Load, 4 + operands.length).push(type.id, id, pointer, ...operands);
    module.narrowTypes.observe(Op.Load, type, [pointer]);
    return id;
  }

  store(pointer: Id, value: Id): void {
    if (this.isWatching) this.effect(Op.Store, [pointer, value]);
    else this.function.current.words.push(head(Op.Store, 3), pointer, value);
  }

  construct(type: SpirvType, parts: readonly Id[]): Id {
    const { constants } = this.module;
    if (!this.isSpecializing || !constants.areConstant(parts)) {
      if (this.module.replicates(type, parts)) return this.unary(Op.CompositeConstructReplicateEXT, type, parts[0]);
      return this.value(Op.CompositeConstruct, type, parts);
    }
    const canChange = parts.some((part) => constants.isSpecConstant(part));
    return canChange ? constants.specComposite(type, parts) : constants.composite(type, parts);
  }

  /** The operands of the instruction of the current function that gave a value, if it is an `op`. */
  operandsOf(value: Id, op: Op): number[] | undefined {
    for (const { words } of this.function.blocks) {
      for (let at = 0; at < words.length; at += words[at] >>> 16) {
        if ((words[at] & 0xffff) === op && words[at + 2] === value) return words.slice(at + 3, at + (words[at] >>> 16));
      }
    }
    return undefined;
  }

  /** Takes the next id for a block that is written later. */
  newBlock(): Block {
    const created = block(this.module.newId());
    this.function.blocks.push(created);
    return created;
  }

  get block(): Block {
    return this.function.current;
  }

  /** Goes on at the end of a block of the current function. */
  enter(next: Block): void {
    this.function.current = next;
    this.module.positions?.note(next.words, this.source);
  }

  selectionMerge(merge: Block, control: SelectionControl): void {
    this.block.merge = merge;
    this.effect(Op.SelectionMerge, NO_WORDS, [merge.label, control]);
  }

  loopMerge(merge: Block, continuation: Block, control: LoopControl, parameters: readonly number[]): void {
    this.block.merge = merge;
    this.block.continuation = continuation;
    this.effect(Op.LoopMerge, NO_WORDS, [merge.label, continuation.label, control].concat(parameters));
  }

  /** A branch that only joins the parts of a construct, and so belongs to no line. */
  branch(target: Block): void {
    this.block.successors = [target];
    this.block.words.push(head(Op.Branch, 2), target.label);
  }

  /** A branch that the source spells out. */
  jump(target: Block): void {
    this.tracer?.mark(this.block);
    this.branch(target);
  }

  /** Writes code that belongs to no line. */
  untraced(write: () => void): void {
    const { tracer } = this;
    this.tracer = undefined;
    write();
    this.tracer = tracer;
  }

  /** Ends the block with a branch, which belongs to the line of its condition. */
  branchIf(condition: Id, whenTrue: Block, whenFalse: Block): void {
    this.block.successors = [whenTrue, whenFalse];
    this.block.words.push(head(Op.BranchConditional, 4), condition, whenTrue.label, whenFalse.label);
  }

  /** `targets` is the default and then one block for each of `values`, which are given as words. */
  branchOn(selector: Id, targets: readonly Block[], values: readonly (readonly number[])[]): void {
    const operands = [targets[0].label];
    for (let i = 0; i < values.length; i++) operands.push(...values[i], targets[i + 1].label);
    this.block.successors = targets;
    this.effect(Op.Switch, [selector], operands);
  }

  /** Whether anything looks at instructions as they are made. If not, the commonest are written straight to the block. */
  private get isWatching(): boolean {
    return this.tracer !== undefined || this.isSpecializing || this.module.narrowTypes.areDeclared;
  }

  /** Starts an instruction in the block. Returns the words to add its operands to. */
  private open(op: Op, length: number): number[] {
    // A phi must come before all else in its block.
    if (this.tracer !== undefined && op !== Op.Phi) this.tracer.mark(this.block);
    const { words } = this.function.current;
    words.push(this.module.checkedHead(op, length));
    return words;
  }
}

function appendOperands(
  words: number[],
  ids: readonly Id[],
  literals: readonly number[],
  moreIds: readonly Id[],
): void {
  appendAll(words, ids);
  if (literals.length > 0) appendAll(words, literals);
  if (moreIds.length > 0) appendAll(words, moreIds);
}
