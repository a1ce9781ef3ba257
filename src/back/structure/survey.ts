// Finds out how each value, variable and function is used, before any of it is written.

import { isDecorated, nameOf, std450Of } from "../../middle/ir/annotations.ts";
import { type Func, type Instruction, NONE, type Type, WHOLE } from "../../middle/ir/module.ts";
import {
  elementOf,
  integerOf,
  isAccessChain,
  isOpaque,
  isPointer,
  isScalar,
  partCount,
  partType,
  pointeeOf,
  scalarOf,
  storageOf,
} from "../../middle/ir/types.ts";
import { Decoration, Op, Std450, StorageClass } from "../../spirv/generated/enums.ts";
import type { Stage } from "./stage.ts";

export enum Mark {
  /** Of a texture or sampler: it takes part in a depth comparison. */
  Compared = 1,
  /** Of an image. */
  Read = 2,
  Written = 4,
  /** Of a variable or an image: some of it is accessed by atomics. */
  Atomic = 8,
  /** Of a function, with all that it calls. */
  HasEffects = 16,
  /** Of a buffer: the length of its last array is asked for. */
  Measured = 32,
  /** Of a texture or sampler: it takes part in sampling floats, which a sampler may filter. */
  Filtered = 1024,
}

export function holdsHandle(type: Type): boolean {
  return isOpaque(elementOf(isPointer(type) ? pointeeOf(type) : type));
}

export function isStorageBuffer({ type }: Instruction): boolean {
  const storage = storageOf(type);
  if (storage !== StorageClass.Uniform) return storage === StorageClass.StorageBuffer;
  return isDecorated(elementOf(pointeeOf(type)), Decoration.BufferBlock);
}

/** A block goes by the name of its type, which is the same in every stage. */
export function resourceName(variable: Instruction): string {
  return nameOf(elementOf(pointeeOf(variable.type))) || nameOf(variable) || `resource${variable.id}`;
}

/** Whether a buffer or an image has the decoration, itself or on every member of its block. */
export function isQualified(variable: Instruction, kind: Decoration): boolean {
  if (isDecorated(variable, kind)) return true;
  const block = elementOf(pointeeOf(variable.type));
  return (
    block.op === Op.TypeStruct && block.decorations.filter((each) => each.kind === kind).length >= block.args.length
  );
}

/** The targets have no values for pointers and handles, so such an instruction is spelled out wherever it is used. */
export function isPath({ op, type }: Instruction): boolean {
  if (op === Op.Load || op === Op.CompositeExtract) return type.op >= Op.TypeImage && holdsHandle(type);
  if (op === Op.CopyObject) return isPointer(type) || holdsHandle(type);
  if (op === Op.AccessChain || op === Op.InBoundsAccessChain) return true;
  return op === Op.SampledImage || op === Op.Image || op === Op.ImageTexelPointer;
}

export function originOf(path: Instruction): Instruction {
  let origin = path;
  while (isPath(origin)) origin = origin.args[0];
  return origin;
}

/** The one value that a splat is built from, or that a shuffle takes all its components from. It is named once. */
export function soleOperandOf({ op, type, args, literals }: Instruction): Instruction | undefined {
  const first = args[0];
  if (op === Op.CompositeConstruct) {
    return type.op === Op.TypeVector && isScalar(first.type) && args.every((each) => each === first)
      ? first
      : undefined;
  }
  if (op !== Op.VectorShuffle) return undefined;
  const count = partCount(first.type);
  if (first === args[1] || literals.every((i) => i < count)) return first;
  return literals.every((i) => i >= count) ? args[1] : undefined;
}

/** It only gives a result. What is not known here is not pure, so that it is refused and never dropped. */
export function isPure(each: Instruction): boolean {
  const { op } = each;
  if (op >= Op.VectorExtractDynamic && op <= Op.FwidthCoarse) return op !== Op.ImageWrite;
  if (op === Op.ExtInst) return std450Of(each) !== undefined && !hasOutput(each);
  if (op === Op.Load || op === Op.ArrayLength || op === Op.Undef || op === Op.CopyLogical) return true;
  return isAccessChain(each) || (op >= Op.SDot && op <= Op.SUDot);
}

/** Whether it is `modf` or `frexp`, which write through their last operand. */
export function hasOutput(each: Instruction): boolean {
  const which = each.literals[0];
  return (which === Std450.Modf || which === Std450.Frexp) && std450Of(each) !== undefined;
}

export function isAtomic({ op }: Instruction): boolean {
  if (op >= Op.AtomicLoad && op <= Op.AtomicXor) return true;
  return op === Op.AtomicFAddEXT || op === Op.AtomicFMinEXT || op === Op.AtomicFMaxEXT;
}

export function isBarrier({ op }: Instruction): boolean {
  return op === Op.ControlBarrier || op === Op.MemoryBarrier;
}

export function isSubgroupOperation({ op }: Instruction): boolean {
  return op >= Op.GroupNonUniformElect && op <= Op.GroupNonUniformQuadSwap;
}

export function isComparison({ op }: Instruction): boolean {
  const isSample = op >= Op.ImageSampleImplicitLod && op <= Op.ImageSampleProjDrefExplicitLod;
  return isSample ? ((op - Op.ImageSampleImplicitLod) & 2) !== 0 : op === Op.ImageDrefGather;
}

/** The tables are by id. A use through a path counts where the path is used, and one by a phi on the way to it. */
export class Survey {
  /** The instructions of each function are numbered in order, from 1. This has each block's first number. */
  readonly starts: Int32Array;
  readonly uses: Int32Array;
  readonly lastUse: Int32Array;
  readonly firstUser: (Instruction | undefined)[];
  readonly writes: Int32Array;
  hasBarrier = false;
  hasBranch = false;

  private readonly marks: Int32Array;
  /** The keys of `atomicKey`. */
  private readonly atomics = new Set<string>();
  /** The global variables that each function names itself. */
  private readonly named = new Map<Func, Set<Instruction>>();
  // Of the function being scanned.
  private definition = NONE;
  private globals = new Set<Instruction>();

  constructor(readonly stage: Stage) {
    const { bound } = stage.module;
    const all = new Int32Array(5 * bound);
    const table = (i: number): Int32Array => all.subarray(i * bound, (i + 1) * bound);
    this.starts = table(0);
    this.uses = table(1);
    this.lastUse = table(2);
    this.writes = table(3);
    this.marks = table(4);
    this.firstUser = new Array(bound);
    for (const func of stage.graph.bottomUp) this.#scan(func);
  }

  has({ id }: Instruction, mark: Mark): boolean {
    return (this.marks[id] & mark) !== 0;
  }

  hasEffects(each: Instruction): boolean {
    return each.op === Op.FunctionCall ? this.has(each.args[0], Mark.HasEffects) : !isPure(each);
  }

  /** Whether it has to be written where it stands. */
  isNeeded(each: Instruction): boolean {
    return this.uses[each.id] > 0 || (this.hasEffects(each) && !isPath(each) && !isSubgroupOperation(each));
  }

  /** Whether atomics access that member of a struct within the variable or, without a struct, the variable itself. */
  isAtomicPart(variable: Instruction, struct = NONE, member = WHOLE): boolean {
    return this.has(variable, Mark.Atomic) && this.atomics.has(atomicKey(variable, struct, member));
  }

  /** For each function, the global variables of some kind that it names, itself or through its calls, by id. */
  globalsByFunction(isWanted: (variable: Instruction) => boolean): Map<Func, Instruction[]> {
    const { graph } = this.stage;
    const found = new Map<Func, Instruction[]>();
    for (const func of graph.bottomUp) {
      const all = new Set([...(this.named.get(func) ?? [])].filter(isWanted));
      for (const callee of new Set(graph.calleesOf(func))) for (const each of found.get(callee) ?? []) all.add(each);
      found.set(
        func,
        [...all].sort((a, b) => a.id - b.id),
      );
    }
    return found;
  }

  /** Backwards, so that what only feeds unused values is unused too. */
  #scan(func: Func): void {
    this.definition = func.definition;
    this.globals = new Set();
    this.named.set(func, this.globals);
    let next = 1;
    for (const { id, body } of func.blocks) {
      this.starts[id] = next;
      next += body.length + 1;
    }
    for (let b = func.blocks.length - 1; b >= 0; b--) {
      const block = func.blocks[b];
      const { body, exit } = block;
      const start = this.starts[block.id];
      for (const { phis } of exit.blocks) {
        for (const phi of phis) this.#noteUse(phi.args[phi.blocks.indexOf(block)], phi, start + body.length);
      }
      for (const operand of exit.args) this.#noteUse(operand, exit, start + body.length);
      this.hasBranch ||= exit.blocks.length > 1;
      if (exit.op === Op.Kill || exit.op > Op.Unreachable) this.marks[func.definition.id] |= Mark.HasEffects;
      for (let i = body.length - 1; i >= 0; i--) {
        const each = body[i];
        if (!this.isNeeded(each)) continue;
        const sole = soleOperandOf(each);
        if (sole !== undefined) this.#noteUse(sole, each, start + i);
        else for (let j = 0; j < each.args.length; j++) this.#noteUse(each.args[j], each, start + i);
        this.#noteOperation(each);
      }
    }
  }

  #noteUse(value: Instruction, user: Instruction, at: number): void {
    if (isPath(value)) {
      for (let i = 0; i < value.args.length; i++) this.#noteUse(value.args[i], user, at);
      return;
    }
    const { id } = value;
    if (this.uses[id]++ === 0) this.lastUse[id] = at;
    this.firstUser[id] = user;
    if (value.op === Op.Variable && value.literals[0] !== StorageClass.Function) this.globals.add(value);
  }

  #noteOperation(each: Instruction): void {
    const { op, args } = each;
    this.hasBranch ||= op === Op.LogicalAnd || op === Op.LogicalOr;
    if (op === Op.Store || op === Op.CopyMemory) this.#noteWrite(args[0]);
    else if (op === Op.FunctionCall) this.#noteCall(each);
    else if (isComparison(each)) this.#markHandle(args[0], Mark.Compared);
    else if (op >= Op.ImageSampleImplicitLod && op <= Op.ImageGather && op !== Op.ImageFetch) {
      if (scalarOf(each.type).op === Op.TypeFloat) this.#markHandle(args[0], Mark.Filtered);
    } else if (op === Op.ImageRead) this.#markHandle(args[0], Mark.Read);
    else if (op === Op.ArrayLength) this.marks[originOf(args[0]).id] |= Mark.Measured;
    else if (op === Op.ExtInst && hasOutput(each)) this.#noteWrite(args[2]);
    else if (!isPure(each)) {
      this.marks[this.definition.id] |= Mark.HasEffects;
      this.hasBarrier ||= isBarrier(each);
      if (op === Op.ImageWrite) this.#markHandle(args[0], Mark.Written);
      if (isAtomic(each)) this.#noteAtomic(args[0]);
    }
  }

  #noteWrite(pointer: Instruction): void {
    const root = originOf(pointer);
    this.writes[root.id]++;
    const isOwn =
      root.op === Op.Variable ? storageOf(root.type) === StorageClass.Function : this.stage.byValue.has(root);
    if (!isOwn) this.marks[this.definition.id] |= Mark.HasEffects;
  }

  #noteCall(site: Instruction): void {
    this.marks[this.definition.id] |= this.marks[site.args[0].id];
    this.stage.graph.calleeOf(site)?.parameters.forEach((parameter, i) => {
      const argument = site.args[i + 1];
      if (holdsHandle(argument.type)) this.#markHandle(argument, this.marks[parameter.id]);
      else if (isPointer(argument.type)) this.#noteWrite(argument);
    });
  }

  #markHandle(handle: Instruction, mark: Mark): void {
    if (handle.op === Op.SampledImage) this.#markHandle(handle.args[1], mark);
    if (isPath(handle)) this.#markHandle(handle.args[0], mark);
    else this.marks[handle.id] |= mark;
  }

  #noteAtomic(pointer: Instruction): void {
    const root = originOf(pointer);
    this.#noteWrite(pointer);
    this.marks[root.id] |= Mark.Atomic;
    if (pointer.op === Op.ImageTexelPointer) {
      this.marks[root.id] |= Mark.Read | Mark.Written;
      return;
    }
    let key = atomicKey(root, NONE, WHOLE);
    const follow = (path: Instruction): Type => {
      if (!isPath(path)) return pointeeOf(path.type);
      return path.args.slice(1).reduce((type, index) => {
        const member = integerOf(index) ?? 0;
        if (type.op === Op.TypeStruct) key = atomicKey(root, type, member);
        return partType(type, member);
      }, follow(path.args[0]));
    };
    follow(pointer);
    this.atomics.add(key);
  }
}

function atomicKey(variable: Instruction, struct: Type, member: number): string {
  return `${variable.id} ${struct.id} ${member}`;
}
