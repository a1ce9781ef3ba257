// Puts the bodies of functions in place of their calls.
// It works down from the functions that stay, so that each instruction of the result is copied just once.

import { DebugOp, Op } from "../../../spirv/generated/enums.ts";
import { jump, moveExit, renamePredecessors } from "../../ir/branches.ts";
import type { CallGraph } from "../../ir/call-graph.ts";
import { cloneBlocks, cloneCode } from "../../ir/clone.ts";
import { applyEdits } from "../../ir/edit.ts";
import { branchTo, store } from "../../ir/factory.ts";
import { analyzeFlow } from "../../ir/flow.ts";
import type { Block, Func, Instruction } from "../../ir/module.ts";
import type { Context } from "../analysis/context.ts";
import { isDebugMarker } from "../analysis/effects.ts";
import { isReturn, mergeReturns } from "./merge-returns.ts";

/** It says which function the debug information around it stands in, and so is not to be copied. */
function isFunctionDefinition(each: Instruction): boolean {
  return each.literals[0] === DebugOp.FunctionDefinition && isDebugMarker(each);
}

/** Inlines the calls of the chosen functions, and drops the functions that are then not called. */
export function inlineCalls(context: Context, graph: CallGraph, chosen: ReadonlySet<Func>): void {
  for (const callee of chosen) mergeReturns(callee, context);
  const kept = new Set(graph.roots);
  for (const func of kept) {
    if (func.blocks.length > 0) new Inliner(func, context, graph, chosen, kept).run();
  }
  context.module.functions = context.module.functions.filter((func) => kept.has(func));
}

function isCall({ op }: Instruction): boolean {
  return op === Op.FunctionCall;
}

class Inliner {
  /** Those still to be searched for calls are at the end. */
  private readonly blocks: Block[];
  /** For each block that was split, the part that now has its exit. */
  private readonly tails = new Map<Block, Block>();
  private hasInlined = false;

  constructor(
    private readonly caller: Func,
    private readonly context: Context,
    private readonly graph: CallGraph,
    private readonly chosen: ReadonlySet<Func>,
    private readonly kept: Set<Func>,
  ) {
    this.blocks = caller.blocks.slice();
  }

  run(): void {
    for (let i = 0; i < this.blocks.length; i++) this.expand(this.blocks[i]);
    if (this.tails.size > 0) {
      renamePredecessors(this.blocks, this.tails);
      analyzeFlow(this.caller, this.context.factory);
    }
    if (this.hasInlined || this.tails.size > 0) applyEdits(this.caller);
  }

  private expand(block: Block): void {
    const body = block.body.some(isCall) ? this.withStraightCallees(block.body) : undefined;
    if (body === undefined) return;
    block.body = body;
    let current = block;
    let start = 0;
    for (let i = 0; i < body.length; i++) {
      const callee = body[i].op === Op.FunctionCall ? this.graph.calleeOf(body[i]) : undefined;
      if (callee === undefined) continue;
      if (!this.chosen.has(callee) || !this.fitsIn(block, callee)) {
        this.kept.add(callee);
        continue;
      }
      if (current === block && block.continuing !== undefined) current = this.leaveHeader(block);
      current.body = body.slice(start, i);
      start = i + 1;
      current = this.splice(current, body[i], callee, block.isInContinuing || block.continuing !== undefined);
    }
    if (current === block) return;
    current.body = body.slice(start);
    this.tails.set(block, current);
  }

  /** Most callees are one block, whose code can stand in the caller's own.  */
  private withStraightCallees(code: readonly Instruction[]): Instruction[] {
    const into: Instruction[] = [];
    const { factory } = this.context;
    // What is still to be looked at, last first. The callees may nest deeply.
    const waiting = code.toReversed();
    for (let each = waiting.pop(); each !== undefined; each = waiting.pop()) {
      const callee = isCall(each) ? this.graph.calleeOf(each) : undefined;
      if (callee === undefined || callee.blocks.length > 1 || !this.chosen.has(callee) || !isReturn(callee.blocks[0])) {
        into.push(each);
        continue;
      }
      const [{ body, exit }] = callee.blocks;
      const values = this.bind(each, callee, into);
      const copies = cloneCode(body, values, factory);
      for (let i = copies.length - 1; i >= 0; i--) if (!isFunctionDefinition(copies[i])) waiting.push(copies[i]);
      if (exit.args.length > 0) each.replacement = values.get(exit.args[0]) ?? exit.args[0];
      this.hasInlined = true;
    }
    return into;
  }

  /** Gives what stands for the callee's parameters and variables. `code` gets what initializes those. */
  private bind(call: Instruction, callee: Func, code: Instruction[]): Map<Instruction, Instruction> {
    const values = new Map<Instruction, Instruction>();
    for (let i = 0; i < callee.parameters.length; i++) values.set(callee.parameters[i], call.args[i + 1]);
    for (const variable of callee.variables) {
      const copy = this.context.factory.copy(variable);
      // An initializer holds for each call.
      const initializer = copy.op === Op.Variable ? copy.args.pop() : undefined;
      if (initializer !== undefined) code.push(store(copy, initializer));
      values.set(variable, copy);
      this.caller.variables.push(copy);
    }
    return values;
  }

  private fitsIn(block: Block, callee: Func): boolean {
    const { continuing, merge, exit } = block;
    // Every path through a continue construct must come to the back edge.
    if ((block.isInContinuing || continuing !== undefined) && this.graph.mayNotReturn(callee)) return false;
    // Only a loop's header may choose between two blocks of its body without a merge block.
    return (
      continuing === undefined || exit.op === Op.Branch || exit.blocks.some((to) => to === merge || to === continuing)
    );
  }

  /** A header must keep its merge instruction, so its code moves to a new block. */
  private leaveHeader(header: Block): Block {
    const rest = this.context.factory.block();
    rest.exit = header.exit;
    header.exit = branchTo(rest);
    header.body = [];
    if (header.continuing === header) header.continuing = rest;
    return rest;
  }

  /** Gives the block that goes on after the call, and has the exit that `before` had. */
  private splice(before: Block, call: Instruction, callee: Func, isInContinuing: boolean): Block {
    const { factory } = this.context;
    const copies = cloneBlocks(callee.blocks, this.bind(call, callee, before.body), factory);
    for (const copy of copies) copy.body = copy.body.filter((each) => !isFunctionDefinition(each));
    const after = factory.block();
    moveExit(before, after);
    jump(before, copies[0]);
    call.replacement = copies.find(isReturn)?.exit.args[0];
    if (call.type.op !== Op.TypeVoid) call.replacement ??= factory.undefinedValue(call.type);
    copies.forEach((copy, i) => {
      copy.isInContinuing = isInContinuing || callee.blocks[i].isInContinuing;
      if (isReturn(copy)) jump(copy, after);
      this.blocks.push(copy);
    });
    return after;
  }
}
