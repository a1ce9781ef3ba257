// Writes the instructions of functions.

import { FunctionControl, type LoopControl, Op, type SelectionControl, StorageClass } from "../generated/enums.ts";
import { type Block, block, LABEL, noFunction, type SpirvFunction, spirvFunction } from "./blocks.ts";
import { isSpecializable } from "./constants.ts";
import type { ModuleBuilder } from "./module.ts";
import type { Position, Run } from "./positions.ts";
import type { SpirvType } from "./types.ts";
import { holdsReferences } from "./types.ts";
import { appendAll, head, type Id, NO_ID, NO_WORDS } from "./words.ts";

/** Follows the writing of code, to say in it where each part comes from. */
export interface Tracer {
  moveTo(position: Position): void;
  /** An instruction that the source asks for is about to be added to the block. */
  mark(block: Block): void;
}

const LOAD = head(Op.Load, 4);
const STORE = head(Op.Store, 3);
const VARIABLE = head(Op.Variable, 4);

export class CodeWriter {
  /** While this is set, an operation becomes a specialization constant instead of code, if SPIR-V lets it. */
  isSpecializing = false;
  /** The function and the block being written. `resume` and `enter` change them. */
  function: SpirvFunction;
  block: Block;

  private source: Position = 0;
  /** Whether the tracer or the table of positions must hear of each move. */
  private readonly isFollowed: boolean;

  /** Starts in a new function without parameters or result, as an entry point is, or else in no function. */
  constructor(
    private readonly module: ModuleBuilder,
    hasEntryPoint: boolean,
    public tracer: Tracer | undefined,
  ) {
    this.isFollowed = tracer !== undefined || module.keepsPositions;
    module.isWatched ||= tracer !== undefined;
    this.function = hasEntryPoint ? this.declareFunction(module.types.void(), []) : noFunction();
    this.block = this.function.current;
  }

  /** The source of the instructions being made. */
  get position(): Position {
    return this.source;
  }

  set position(position: Position) {
    this.source = position;
    if (!this.isFollowed) return;
    this.tracer?.moveTo(position);
    if (this.module.keepsPositions) this.#note(this.block);
  }

  /** What is added to the run from now on comes from the current position. */
  #note({ words, positions }: Run): void {
    const last = positions.length - 1;
    if (last > 0 && positions[last - 1] === words.length) positions[last] = this.source;
    else positions.push(words.length, this.source);
  }

  declareFunction(resultType: SpirvType, parameterTypes: readonly SpirvType[]): SpirvFunction {
    const { module } = this;
    const type = module.types.function(resultType, parameterTypes);
    const parameters: Id[] = [];
    for (let i = 0; i < parameterTypes.length; i++) parameters.push(module.newValue(parameterTypes[i]));
    const id = module.newId();
    const header = [head(Op.Function, 5), resultType.id, id, FunctionControl.None, type.id];
    for (let i = 0; i < parameters.length; i++) {
      header.push(head(Op.FunctionParameter, 3), parameterTypes[i].id, parameters[i]);
    }
    const label = module.newId();
    header.push(LABEL, label);
    const declared = spirvFunction(id, resultType, parameters, header, label);
    module.functions.push(declared);
    return declared;
  }

  /** Goes on with a function where its code went last. */
  resume(next: SpirvFunction): void {
    this.function.current = this.block;
    this.function = next;
    this.block = next.current;
  }

  /** Declares a variable: of the current function if its storage says so, and otherwise of the module. */
  variable(storage: StorageClass, type: SpirvType, name?: string, initializer: Id = NO_ID): Id {
    const { module } = this;
    const pointer = module.types.pointer(storage, type);
    const id = module.newValue(pointer);
    const run = storage === StorageClass.Function ? this.function.header : module.globals;
    if (module.keepsPositions) this.#note(run);
    if (initializer === NO_ID) run.words.push(VARIABLE, pointer.id, id, storage);
    else run.words.push(head(Op.Variable, 5), pointer.id, id, storage, initializer);
    if (name !== undefined) module.annotations.name(id, name);
    if (type.op > Op.TypeMatrix && holdsReferences(type, storage === StorageClass.Function))
      module.referenceHolders.add(id);
    return id;
  }

  /** An instruction with a result. Its operands are `ids`, then `literals`, then `moreIds`. */
  value(op: Op, type: SpirvType, ids: readonly Id[], literals = NO_WORDS, moreIds = NO_WORDS): Id {
    const { module } = this;
    if (this.isSpecializing && isSpecializable(op) && module.constants.areConstant(ids)) {
      return module.constants.specOperation(op, type, ids.concat(literals));
    }
    const id = module.newValue(type);
    if (module.isWatched) this.#show(op, type, ids.concat(moreIds));
    const { words } = this.block;
    words.push(module.checkedHead(op, 3 + ids.length + literals.length + moreIds.length), type.id, id);
    appendOperands(words, ids, literals, moreIds);
    return id;
  }

  /** An instruction without a result. */
  effect(op: Op, ids = NO_WORDS, literals = NO_WORDS, moreIds = NO_WORDS): void {
    const { module } = this;
    if (module.isWatched) this.#show(op, undefined, ids.concat(moreIds));
    const { words } = this.block;
    words.push(module.checkedHead(op, 1 + ids.length + literals.length + moreIds.length));
    appendOperands(words, ids, literals, moreIds);
  }

  /** An instruction of which it is not known which operands are ids. */
  raw(op: Op, type: SpirvType | undefined, operands: readonly number[]): Id {
    const id = type === undefined ? NO_ID : this.module.newValue(type);
    if (op !== Op.Phi) this.tracer?.mark(this.block);
    this.module.append(this.block.words, op, type === undefined ? NO_WORDS : [type.id, id], operands);
    return id;
  }

  unary(op: Op, type: SpirvType, operand: Id): Id {
    return this.value(op, type, [operand]);
  }

  binary(op: Op, type: SpirvType, left: Id, right: Id): Id {
    const { module } = this;
    if (module.isWatched || this.isSpecializing) return this.value(op, type, [left, right]);
    const id = module.newValue(type);
    this.block.words.push(head(op, 5), type.id, id, left, right);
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
    const { module } = this;
    const type = module.typeOf(pointer).element;
    const id = module.newValue(type);
    if (module.isWatched) this.#show(Op.Load, type, [pointer]);
    this.block.words.push(LOAD, type.id, id, pointer);
    return id;
  }

  /** `last` is one more index, or `NO_ID`. */
  accessChain(type: SpirvType, base: Id, indices: readonly Id[], last: Id): Id {
    const count = indices.length + (last === NO_ID ? 0 : 1);
    if (count === 1) return this.binary(Op.AccessChain, type, base, last || indices[0]);
    return this.value(Op.AccessChain, type, [base], NO_WORDS, last === NO_ID ? indices : indices.concat([last]));
  }

  /** A load with memory operands. As in glslang, it takes its id before they take theirs. */
  loadWith(pointer: Id, makeOperands: () => readonly number[]): Id {
    const { module } = this;
    const type = module.typeOf(pointer).element;
    const id = module.newValue(type);
    const operands = makeOperands();
    this.#show(Op.Load, type, [pointer]);
    module.append(this.block.words, Op.Load, [type.id, id, pointer], operands);
    return id;
  }

  store(pointer: Id, value: Id): void {
    if (this.module.isWatched) this.#show(Op.Store, undefined, [pointer, value]);
    this.block.words.push(STORE, pointer, value);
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
    const label = this.module.newId();
    const created = block(label, [LABEL, label]);
    this.function.blocks.push(created);
    return created;
  }

  /** Goes on at the end of a block of the current function. */
  enter(next: Block): void {
    this.block = next;
    if (this.module.keepsPositions) this.#note(next);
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

  /** Shows an instruction that is about to be written to those who watch. */
  #show(op: Op, type: SpirvType | undefined, ids: readonly Id[]): void {
    // A phi must come before all else in its block.
    if (op !== Op.Phi) this.tracer?.mark(this.block);
    const { narrowTypes } = this.module;
    if (narrowTypes.areDeclared) narrowTypes.observe(op, type, ids);
  }
}

function appendOperands(
  words: number[],
  ids: readonly Id[],
  literals: readonly number[],
  moreIds: readonly Id[],
): void {
  for (let i = 0; i < ids.length; i++) words.push(ids[i]);
  if (literals.length > 0) appendAll(words, literals);
  if (moreIds.length > 0) appendAll(words, moreIds);
}
