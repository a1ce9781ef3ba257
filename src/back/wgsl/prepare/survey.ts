// Finds out how each value, variable and function is used, before any of it is written.

import { decorationValue, std450Of } from "../../../middle/ir/annotations.ts";
import type { CallGraph } from "../../../middle/ir/call-graph.ts";
import type { Func, Instruction, IrModule, Type } from "../../../middle/ir/module.ts";
import {
  integerOf,
  isAccessChain,
  isOpaque,
  isPointer,
  partType,
  pointeeOf,
  storageOf,
} from "../../../middle/ir/types.ts";
import { BuiltIn, Decoration, Op, Std450, StorageClass } from "../../../spirv/generated/enums.ts";
import { elementOf } from "../bindings.ts";

export enum Mark {
  /** Of a texture or sampler: it takes part in a depth comparison. */
  Compared = 1,
  /** Of an image. */
  Read = 2,
  Written = 4,
  /** Of a variable: some of it is accessed by atomics. */
  Atomic = 8,
  /** Of a function, with all that it calls. */
  HasEffects = 16,
  ReadsGroupId = 32,
}

export function holdsHandle(type: Type): boolean {
  return isOpaque(elementOf(isPointer(type) ? pointeeOf(type) : type));
}

/** WGSL has no values for pointers and handles, so such an instruction is spelled out wherever it is used. */
export function isPath({ op, type }: Instruction): boolean {
  if (op === Op.Load || op === Op.CompositeExtract) return holdsHandle(type);
  if (op === Op.CopyObject) return isPointer(type) || holdsHandle(type);
  return op === Op.AccessChain || op === Op.InBoundsAccessChain || op === Op.SampledImage || op === Op.Image;
}

export function originOf(path: Instruction): Instruction {
  let origin = path;
  while (isPath(origin)) origin = origin.args[0];
  return origin;
}

/** It only gives a result. What is not known here is not pure, so that it is refused and never dropped. */
export function isPure(each: Instruction): boolean {
  const { op } = each;
  if (op >= Op.VectorExtractDynamic && op <= Op.FwidthCoarse) return op !== Op.ImageWrite;
  if (op === Op.ExtInst) return std450Of(each) !== undefined && !hasOutput(each);
  return op === Op.Load || op === Op.ArrayLength || op === Op.Undef || op === Op.CopyLogical || isAccessChain(each);
}

/** Whether it is `modf` or `frexp`, which write through their last operand. */
export function hasOutput(each: Instruction): boolean {
  const which = std450Of(each);
  return which === Std450.Modf || which === Std450.Frexp;
}

export function isAtomic({ op }: Instruction): boolean {
  return op >= Op.AtomicLoad && op <= Op.AtomicXor;
}

export function isSubgroupOperation({ op }: Instruction): boolean {
  return op >= Op.GroupNonUniformElect && op <= Op.GroupNonUniformQuadSwap;
}

export function isComparison({ op }: Instruction): boolean {
  const isSample = op >= Op.ImageSampleImplicitLod && op <= Op.ImageSampleProjDrefExplicitLod;
  return isSample ? ((op - Op.ImageSampleImplicitLod) & 2) !== 0 : op === Op.ImageDrefGather;
}

/** These two are the same for a whole workgroup, which WGSL would forget if they went through a variable. */
export function isGroupId(variable: Instruction): boolean {
  const builtIn = decorationValue(variable, Decoration.BuiltIn);
  return builtIn === BuiltIn.WorkgroupId || builtIn === BuiltIn.NumWorkgroups;
}

/** The tables are by id. A use through a path counts where the path is used, and one by a phi on the way to it. */
export class Survey {
  /** The instructions of each function are numbered in order, from 1. This has each block's first number. */
  readonly starts: Int32Array;
  readonly uses: Int32Array;
  readonly lastUse: Int32Array;
  readonly firstUser: (Instruction | undefined)[];
  readonly writes: Int32Array;
  readonly marks: Uint8Array;
  /** The keys of `atomicKey`. */
  readonly atomics = new Set<string>();
  readonly groupIds = new Set<Instruction>();
  /** Filled in by the check of uniformity. */
  readonly uniformLoads = new Set<Instruction>();
  hasBarrier = false;
  hasBranch = false;

  constructor(
    { bound }: IrModule,
    readonly graph: CallGraph,
    readonly byValue: ReadonlySet<Instruction>,
  ) {
    this.starts = new Int32Array(bound);
    this.uses = new Int32Array(bound);
    this.lastUse = new Int32Array(bound);
    this.firstUser = new Array(bound);
    this.writes = new Int32Array(bound);
    this.marks = new Uint8Array(bound);
    for (const func of graph.bottomUp) this.scan(func);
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

  /** Backwards, so that what only feeds unused values is unused too. */
  private scan(func: Func): void {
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
        for (const phi of phis) this.noteUse(phi.args[phi.blocks.indexOf(block)], phi, start + body.length, func);
      }
      for (const operand of exit.args) this.noteUse(operand, exit, start + body.length, func);
      this.hasBranch ||= exit.blocks.length > 1;
      if (exit.op === Op.Kill || exit.op > Op.Unreachable) this.marks[func.definition.id] |= Mark.HasEffects;
      for (let i = body.length - 1; i >= 0; i--) {
        const each = body[i];
        if (!this.isNeeded(each)) continue;
        for (let j = 0; j < each.args.length; j++) this.noteUse(each.args[j], each, start + i, func);
        this.noteOperation(each, func);
      }
    }
  }

  private noteUse(value: Instruction, user: Instruction, at: number, func: Func): void {
    if (isPath(value)) {
      for (let i = 0; i < value.args.length; i++) this.noteUse(value.args[i], user, at, func);
      return;
    }
    const { id } = value;
    if (this.uses[id]++ === 0) this.lastUse[id] = at;
    this.firstUser[id] = user;
    if (value.op === Op.Variable && storageOf(value.type) === StorageClass.Input && isGroupId(value)) {
      this.groupIds.add(value);
      this.marks[func.definition.id] |= Mark.ReadsGroupId;
    }
  }

  private noteOperation(each: Instruction, func: Func): void {
    const { op, args } = each;
    this.hasBranch ||= op === Op.LogicalAnd || op === Op.LogicalOr;
    if (op === Op.Store || op === Op.CopyMemory) this.noteWrite(args[0], func);
    else if (op === Op.FunctionCall) this.noteCall(each, func);
    else if (isComparison(each)) this.markHandle(args[0], Mark.Compared);
    else if (op === Op.ImageRead) this.markHandle(args[0], Mark.Read);
    else if (hasOutput(each)) this.noteWrite(args[2], func);
    else if (!isPure(each)) {
      this.marks[func.definition.id] |= Mark.HasEffects;
      this.hasBarrier ||= op === Op.ControlBarrier || op === Op.MemoryBarrier;
      if (op === Op.ImageWrite) this.markHandle(args[0], Mark.Written);
      if (isAtomic(each)) this.noteAtomic(args[0], func);
    }
  }

  private noteWrite(pointer: Instruction, func: Func): void {
    const root = originOf(pointer);
    this.writes[root.id]++;
    const isOwn = root.op === Op.Variable ? storageOf(root.type) === StorageClass.Function : this.byValue.has(root);
    if (!isOwn) this.marks[func.definition.id] |= Mark.HasEffects;
  }

  private noteCall(site: Instruction, func: Func): void {
    this.marks[func.definition.id] |= this.marks[site.args[0].id];
    this.graph.calleeOf(site)?.parameters.forEach((parameter, i) => {
      const argument = site.args[i + 1];
      if (holdsHandle(argument.type)) this.markHandle(argument, this.marks[parameter.id]);
      else if (isPointer(argument.type)) this.noteWrite(argument, func);
    });
  }

  private markHandle(handle: Instruction, mark: Mark): void {
    if (handle.op === Op.SampledImage) this.markHandle(handle.args[1], mark);
    if (isPath(handle)) this.markHandle(handle.args[0], mark);
    else this.marks[handle.id] |= mark;
  }

  private noteAtomic(pointer: Instruction, func: Func): void {
    const root = originOf(pointer);
    this.noteWrite(pointer, func);
    this.marks[root.id] |= Mark.Atomic;
    let key = atomicKey(root);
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

/** Names the member of a struct within a variable, or the variable itself, whose integers must be declared atomic. */
export function atomicKey(variable: Instruction, struct?: Type, member?: number): string {
  return `${variable.id} ${struct?.id} ${member}`;
}
