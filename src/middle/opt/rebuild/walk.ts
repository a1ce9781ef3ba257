// Walks the old code of a function in order, going into each call that is inlined, and hands what it meets to the builder.
// While it does, the `replacement` of an old instruction is what stands for it in the new code. No function calls itself,
// so one copy of a function is finished before the next starts. The last or only copy reuses the old instructions.

import { DebugOp, Op } from "../../../spirv/generated/enums.ts";
import { latchOf } from "../../ir/branches.ts";
import { branchTo, type Factory } from "../../ir/factory.ts";
import { type Block, copyLocation, EMPTY, type Instruction, NONE } from "../../ir/module.ts";
import { isConstant } from "../../ir/types.ts";
import { isDebugMarker } from "../analysis/effects.ts";
import { followStorage } from "../analysis/origins.ts";
import type { Builder } from "./builder.ts";
import { takenTarget } from "./exits.ts";
import type { Locals, Pointers } from "./locals.ts";
import { soleValue } from "./phis.ts";
import type { Routine } from "./routines.ts";

/** A phi whose back edge is still to be walked. `block` is the old one. */
interface WaitingPhi {
  readonly old: Instruction;
  readonly phi: Instruction;
  readonly block: Block;
}

/** One copy of a function, while it is being made. Calls nest too deeply for the engine's own stack. */
class Frame {
  /** The old block that is being walked, and the next instruction of its body. */
  block: Block;
  next = 0;
  /** By the index of an old block: the new blocks in which it starts and ends. Undefined while nothing leads there. */
  readonly starts: (Block | undefined)[];
  readonly ends: (Block | undefined)[];
  /** For each old block whose branch is known, where it goes. */
  taken: Map<Block, Block> | undefined = undefined;
  waiting: WaitingPhi[] | undefined = undefined;
  /** It has a cycle that is no declared loop, as a kernel may. Then only its first block is known to dominate others. */
  readonly isUnstructured: boolean;

  constructor(
    readonly routine: Routine,
    readonly reuses: boolean,
    readonly caller: Frame | undefined,
    readonly call: Instruction | undefined,
    readonly isInContinuing: boolean,
    /** Those of the builder, as the copy starts. */
    readonly first: Block,
    readonly loopStart: number,
  ) {
    const { blocks } = routine.func;
    this.block = blocks[0];
    this.starts = new Array(blocks.length);
    this.ends = new Array(blocks.length);
    this.isUnstructured = blocks.length > 1 && blocks.some(closesBareCycle);
  }
}

function hasBackEdge(block: Block): boolean {
  return block.predecessors.length > 0 && latchOf(block).index >= block.index;
}

function closesBareCycle(block: Block): boolean {
  return block.continuing === undefined && hasBackEdge(block);
}

/** It says which function the debug information around it stands in, and so is not to be inlined. */
function isFunctionDefinition(each: Instruction): boolean {
  return each.literals[0] === DebugOp.FunctionDefinition && isDebugMarker(each);
}

export class Walk {
  /** Whether a branch was taken, and whether one could not be, which may be possible after that. */
  hasTaken = false;
  hasRefused = false;
  private readonly places: Pointers["places"];

  constructor(
    private readonly builder: Builder,
    private readonly locals: Locals,
    { places }: Pointers,
    private readonly factory: Factory,
  ) {
    this.places = places;
  }

  /** All other copies of the function have been made. */
  run(routine: Routine): void {
    const { parameters, variables } = routine.func;
    for (const parameter of parameters) parameter.replacement = this.places[parameter.id] = undefined;
    for (let i = 0; i < variables.length; i++) this.locals.declare(variables[i], true);
    let frame: Frame | undefined = new Frame(routine, true, undefined, undefined, false, this.builder.block, 0);
    while (frame !== undefined) frame = this.#walkBody(frame) ?? this.#leaveBlock(frame);
  }

  /** Stops at a call that is inlined, and gives its frame. */
  #walkBody(frame: Frame): Frame | undefined {
    const { places, builder, locals } = this;
    const { reuses } = frame;
    const { body } = frame.block;
    for (let i = frame.next, count = body.length; i < count; i++) {
      const each = body[i];
      const { op } = each;
      // The opcodes of calls, loads, stores and chains are all below those of arithmetic.
      if (op <= Op.InBoundsAccessChain) {
        if (op >= Op.Load) {
          const place = places[each.args[0].id];
          if (place !== undefined) {
            locals.access(each, place);
            continue;
          }
          places[each.id] = undefined;
        } else if (op === Op.FunctionCall) {
          const callee = frame.routine.inlined?.get(each);
          if (callee !== undefined) {
            frame.next = i + 1;
            return this.#enter(callee, each, frame);
          }
        } else if (op === Op.ExtInst && frame.caller !== undefined && isFunctionDefinition(each)) continue;
      }
      const made = this.#carryOver(each, reuses);
      if (op === Op.AccessChain || op === Op.InBoundsAccessChain) followStorage(made, this.factory);
      const value = builder.add(made);
      each.replacement = value === each ? undefined : value;
    }
    return undefined;
  }

  /** The instruction, or a copy, on the operands of the new code. */
  #carryOver(each: Instruction, reuses: boolean): Instruction {
    const made = reuses ? each : this.factory.copy(each);
    const { args } = made;
    for (let i = args.length - 1; i >= 0; i--) {
      const { replacement } = args[i];
      if (replacement !== undefined) args[i] = replacement;
    }
    return made;
  }

  #enter(callee: Routine, call: Instruction, caller: Frame): Frame {
    const { builder, locals } = this;
    const { parameters, variables, blocks } = callee.func;
    if (blocks.length > 1 && builder.block.continuing !== undefined) this.#leaveHeader();
    for (let i = 0; i < parameters.length; i++) locals.bind(parameters[i], call.args[i + 1]);
    for (let i = 0; i < variables.length; i++) locals.declare(variables[i], false);
    const { block } = caller;
    const isInContinuing = caller.isInContinuing || block.isInContinuing || block.continuing !== undefined;
    return new Frame(callee, callee.copies === 1, caller, call, isInContinuing, builder.block, builder.loopStart);
  }

  /** A loop's header must keep its merge instruction, so its code goes on in a new block. */
  #leaveHeader(): void {
    const header = this.builder.block;
    const rest = this.factory.block();
    header.exit = branchTo(rest);
    if (header.continuing === header) header.continuing = rest;
    rest.predecessors = [header];
    this.builder.open(rest);
  }

  /** Ends the block, and gives the frame that goes on: in its next block, or after a call. */
  #leaveBlock(frame: Frame): Frame | undefined {
    const { call } = frame;
    const { op, args } = frame.block.exit;
    // An inlined function has at most one return, which is its end.
    if (call !== undefined && (op === Op.Return || op === Op.ReturnValue)) {
      if (op === Op.ReturnValue) call.replacement = args[0].replacement ?? args[0];
      if (frame.waiting !== undefined) this.#finishPhis(frame.waiting, frame);
      this.builder.loopStart = frame.loopStart;
      return frame.caller;
    }
    this.#addExit(frame);
    // If no block is left, a callee does not return, and the rest of its caller's block cannot run.
    for (let at: Frame | undefined = frame; at !== undefined; at = at.caller) {
      const { blocks } = at.routine.func;
      for (let i = at.block.index + 1; i < blocks.length; i++) {
        const start = at.starts[i];
        if (start === undefined || start.predecessors.length === 0) continue;
        this.#enterBlock(blocks[i], start, at);
        return at;
      }
      if (at.waiting !== undefined) this.#finishPhis(at.waiting, at);
    }
    return undefined;
  }

  #addExit(frame: Frame): void {
    const { block } = frame;
    const { merge, continuing } = block;
    const from = this.builder.block;
    const exit = this.#carryOver(block.exit, frame.reuses);
    from.exit = exit;
    if (exit.blocks.length === 0) return;
    if (exit.blocks.length > 1 && isConstant(exit.args[0]) && !frame.isUnstructured) {
      const taken = takenTarget(block, exit.args[0], frame.isInContinuing);
      if (taken === undefined) this.hasRefused = true;
      else {
        this.hasTaken = true;
        frame.taken ??= new Map();
        frame.taken.set(block, taken);
        from.exit = exit.op === Op.Switch ? exit : branchTo(taken);
        from.exit.blocks = [taken];
        from.exit.literals = EMPTY;
        copyLocation(from.exit, exit);
      }
    }
    if (merge !== undefined && continuing === undefined && from.exit.op !== Op.Branch) {
      from.merge = this.#endOfConstruct(merge, frame);
      from.control = block.control;
    }
    frame.ends[block.index] = from;
    const targets = from.exit.blocks;
    for (let i = 0; i < targets.length; i++) {
      const target = this.#startOf(targets[i], frame);
      const { predecessors } = target;
      if (predecessors.length === 0) target.predecessors = [from];
      else if (predecessors[predecessors.length - 1] !== from) predecessors.push(from);
      targets[i] = target;
    }
  }

  #startOf({ index }: Block, { starts }: Frame): Block {
    starts[index] ??= this.factory.block(NONE);
    return starts[index];
  }

  /** The start of a block that the one being filled names as its merge block or its continue target. */
  #endOfConstruct(block: Block, frame: Frame): Block {
    const start = this.#startOf(block, frame);
    start.mergeOf = this.builder.block;
    return start;
  }

  #enterBlock(block: Block, start: Block, frame: Frame): void {
    const { builder } = this;
    const { merge, continuing, phis } = block;
    const last = builder.block;
    const { predecessors } = start;
    const repeats = hasBackEdge(block);
    frame.block = block;
    frame.next = 0;
    // A block that only the last one leads to, and that no construct names, is the rest of that.
    const follows = predecessors.length === 1 && predecessors[0] === last && last.exit.op === Op.Branch;
    if (!follows || repeats || last.merge !== undefined || start.mergeOf !== undefined)
      builder.open(start, frame.isUnstructured ? frame.first : undefined);
    const loop = continuing === undefined ? block.loop : block;
    if (frame.isUnstructured) builder.loopStart = builder.block.index;
    else builder.loopStart = loop === undefined ? frame.loopStart : (frame.starts[loop.index] as Block).index;
    if (merge !== undefined && continuing !== undefined) {
      start.merge = this.#endOfConstruct(merge, frame);
      start.continuing = this.#endOfConstruct(continuing, frame);
      start.control = block.control;
    }
    for (let i = 0; i < phis.length; i++) this.#addPhi(phis[i], repeats, frame);
  }

  #addPhi(old: Instruction, repeats: boolean, frame: Frame): void {
    const { block } = this.builder;
    const phi = frame.reuses ? old : this.factory.copy(old);
    let value: Instruction | undefined;
    old.replacement = undefined;
    if (repeats) {
      frame.waiting ??= [];
      frame.waiting.push({ old, phi, block: frame.block });
    } else {
      this.#fillPhi(old, phi, frame.block, frame);
      value = soleValue(phi, block, (each) => this.builder.isAvailable(each));
    }
    if (value === undefined) {
      phi.block = block;
      block.phis.push(phi);
    }
    if (value !== undefined || phi !== old) old.replacement = value ?? phi;
  }

  #finishPhis(waiting: readonly WaitingPhi[], frame: Frame): void {
    for (const { old, phi, block } of waiting) this.#fillPhi(old, phi, block, frame);
  }

  /** Gives the new phi an operand for each edge that is still there. */
  #fillPhi({ args, blocks }: Instruction, phi: Instruction, block: Block, { ends, taken }: Frame): void {
    phi.args = [];
    phi.blocks = [];
    for (let i = 0; i < args.length; i++) {
      const from = ends[blocks[i].index];
      if (from === undefined || (taken?.get(blocks[i]) ?? block) !== block) continue;
      phi.args.push(args[i].replacement ?? args[i]);
      phi.blocks.push(from);
    }
  }
}
