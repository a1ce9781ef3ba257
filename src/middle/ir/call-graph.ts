// Which functions call which.

import { InvalidSpirvError } from "../../spirv/decode.ts";
import { Decoration, Op } from "../../spirv/generated/enums.ts";
import { isDecorated } from "./annotations.ts";
import type { Block, Func, Instruction, IrModule } from "./module.ts";

export interface Call {
  readonly instruction: Instruction;
  readonly block: Block;
  readonly callee: CallNode;
}

export interface CallNode {
  readonly func: Func;
  readonly calls: Call[];
  /** An entry point, or a function that is exported or named by anything but a call. */
  isRoot: boolean;
  /** Its place in the graph's `nodes`. */
  index: number;
}

/** The `index` of a node before its turn, and while its callees have theirs. */
const UNSEEN = -1;
const OPEN = -2;

export class CallGraph {
  /** All that can run, each after those that it calls. */
  readonly nodes: CallNode[] = [];
  /** The functions of those. */
  readonly bottomUp: Func[] = [];
  private readonly byDefinition = new Map<Instruction, CallNode>();
  private readonly roots: CallNode[] = [];

  constructor({ functions, entryPoints, globals, trailer }: IrModule) {
    const all: CallNode[] = [];
    for (let i = 0; i < functions.length; i++) {
      all.push({ func: functions[i], calls: [], isRoot: false, index: UNSEEN });
      this.byDefinition.set(functions[i].definition, all[i]);
    }
    for (const { func } of entryPoints) this.#addRoot(func.definition);
    for (const section of [globals, trailer]) {
      for (let i = 0; i < section.length; i++) {
        const { op, args } = section[i];
        if (op === Op.ExtInst || op > Op.Unreachable) this.#noteMentions(args);
      }
    }
    for (const node of all) this.#scan(node);
    this.#sort();
  }

  calleeOf(call: Instruction): Func | undefined {
    return this.byDefinition.get(call.args[0])?.func;
  }

  /** One for each call. */
  calleesOf({ definition }: Func): readonly Func[] {
    return this.byDefinition.get(definition)?.calls.map(({ callee }) => callee.func) ?? [];
  }

  #addRoot(definition: Instruction): void {
    const node = this.byDefinition.get(definition);
    if (node === undefined || node.isRoot) return;
    node.isRoot = true;
    this.roots.push(node);
  }

  #noteMentions(args: readonly Instruction[]): void {
    for (const arg of args) if (arg.op === Op.Function) this.#addRoot(arg);
  }

  #scan({ func: { blocks, definition }, calls }: CallNode): void {
    for (let i = 0; i < blocks.length; i++) {
      const block = blocks[i];
      const { body } = block;
      for (let j = 0, count = body.length; j < count; j++) {
        const instruction = body[j];
        const { op } = instruction;
        // Only kernels and extensions have other instructions that take a function.
        if (op > Op.Unreachable) this.#noteMentions(instruction.args);
        else if (op === Op.FunctionCall) {
          const callee = this.byDefinition.get(instruction.args[0]);
          if (callee !== undefined) calls.push({ instruction, block, callee });
        }
      }
    }
    if (isDecorated(definition, Decoration.LinkageAttributes)) this.#addRoot(definition);
  }

  #sort(): void {
    const stack = this.roots.slice();
    while (stack.length > 0) {
      const node = stack[stack.length - 1];
      if (node.index !== UNSEEN) {
        if (node.index === OPEN) {
          node.index = this.nodes.push(node) - 1;
          this.bottomUp.push(node.func);
        }
        stack.pop();
        continue;
      }
      node.index = OPEN;
      const { calls } = node;
      for (let i = 0; i < calls.length; i++) {
        const { callee } = calls[i];
        if (callee.index === OPEN) throw new InvalidSpirvError("unsupported SPIR-V: a function calls itself");
        if (callee.index === UNSEEN) stack.push(callee);
      }
    }
  }
}
