// Which functions call which.

import { InvalidSpirvError } from "../../spirv/decode.ts";
import { Decoration, Op } from "../../spirv/generated/enums.ts";
import { isDecorated } from "./annotations.ts";
import { type Func, forEachInstruction, functionsByDefinition, type Instruction, type IrModule } from "./module.ts";

export class CallGraph {
  /** Entry points, and functions that are exported or named by anything but a call. */
  readonly roots = new Set<Func>();
  /** All that can run, each after those that it calls. */
  readonly bottomUp: Func[] = [];
  private readonly functions: Map<Instruction, Func>;
  /** One for each call. */
  private readonly callees = new Map<Func, Func[]>();
  private readonly nonReturning = new Set<Func>();

  /** The flow of each function has been analyzed. */
  constructor(module: IrModule) {
    this.functions = functionsByDefinition(module);
    for (const { func } of module.entryPoints) this.roots.add(func);
    for (const { args } of module.globals.concat(module.trailer)) this.noteMentions(args);
    for (const func of module.functions) this.scan(func);
    this.sort();
  }

  calleeOf(call: Instruction): Func | undefined {
    return this.functions.get(call.args[0]);
  }

  calleesOf(caller: Func): readonly Func[] {
    return this.callees.get(caller) ?? [];
  }

  /** Whether some path through it discards, or otherwise ends without returning. */
  mayNotReturn(func: Func): boolean {
    return this.nonReturning.has(func);
  }

  private noteMentions(args: readonly Instruction[]): void {
    for (let i = 0; i < args.length; i++) {
      const mentioned = args[i].op === Op.Function ? this.functions.get(args[i]) : undefined;
      if (mentioned !== undefined) this.roots.add(mentioned);
    }
  }

  private scan(func: Func): void {
    const callees: Func[] = [];
    forEachInstruction(func, (each) => {
      const callee = each.op === Op.FunctionCall ? this.calleeOf(each) : undefined;
      if (callee !== undefined) callees.push(callee);
      else if (each.op !== Op.ExtInst) this.noteMentions(each.args);
    });
    this.callees.set(func, callees);
    if (isDecorated(func.definition, Decoration.LinkageAttributes)) this.roots.add(func);
    const ends = func.blocks.filter(({ exit, isReachable }) => isReachable && exit.blocks.length === 0);
    if (ends.length === 0 || ends.some(({ exit }) => exit.op !== Op.Return && exit.op !== Op.ReturnValue)) {
      this.nonReturning.add(func);
    }
  }

  private sort(): void {
    const isDone = new Map<Func, boolean>();
    const stack = [...this.roots];
    for (let func = stack.at(-1); func !== undefined; func = stack.at(-1)) {
      if (isDone.has(func)) {
        if (!isDone.get(func)) this.bottomUp.push(func);
        isDone.set(func, true);
        stack.pop();
        continue;
      }
      isDone.set(func, false);
      for (const callee of this.calleesOf(func)) {
        if (isDone.get(callee) === false) throw new InvalidSpirvError("unsupported SPIR-V: a function calls itself");
        stack.push(callee);
      }
    }
  }
}
