// What the passes share while they work on one module.

import { ExecutionMode } from "../../../spirv/generated/enums.ts";
import { Factory } from "../../ir/factory.ts";
import type { Block, Func, IrModule } from "../../ir/module.ts";
import { Memory } from "./memory.ts";

/** Takes a function whose flow is analyzed, leaves it so, and says whether it changed anything. */
export type Pass = (func: Func, context: Context) => boolean;

/** Inlining and unrolling may add this many instructions, and this many more for each that the module had. */
const FIXED_GROWTH = 200_000;
const GROWTH_FACTOR = 8;

/** The same for unrolling on request. A loop that stays keeps its hint for the driver, so this spends little size. */
const FIXED_UNROLLING = 128;
const UNROLLING_FACTOR = 0.1;

/** Under these a float operation differs from JavaScript's. */
const FLOAT_MODES: readonly ExecutionMode[] = [ExecutionMode.RoundingModeRTZ, ExecutionMode.DenormFlushToZero];

export class Context {
  readonly factory: Factory;
  readonly memory: Memory;
  readonly mayFoldFloats: boolean;
  /** How many instructions may still be added. It keeps the time linear where copying would be exponential. */
  growthLeft: number;
  /** Likewise the operands of new phis and the parts of split copies, of which there can be the module's square. */
  partsLeft: number;
  /** How many instructions may still be added for loops that only ask to be unrolled. */
  unrollingLeft: number;

  constructor(readonly module: IrModule) {
    this.factory = new Factory(module);
    this.memory = new Memory(module);
    this.mayFoldFloats = !module.modes.some(({ literals }) => FLOAT_MODES.includes(literals[0]));
    const size = module.functions.reduce((sum, { blocks }) => sum + sizeOf(blocks), 0);
    this.growthLeft = FIXED_GROWTH + GROWTH_FACTOR * size;
    this.unrollingLeft = FIXED_UNROLLING + UNROLLING_FACTOR * size;
    this.partsLeft = 2 * this.growthLeft;
  }
}

/** In instructions. */
export function sizeOf(blocks: readonly Block[]): number {
  let size = 0;
  for (let i = 0; i < blocks.length; i++) size += blocks[i].phis.length + blocks[i].body.length + 2;
  return size;
}
