// The pipelines: legalizing, and optimizing for speed or for size.

import type { Binary } from "../../spirv/builder/positions.ts";
import { InvalidSpirvError } from "../../spirv/decode.ts";
import { Op, SourceLanguage, StorageClass } from "../../spirv/generated/enums.ts";
import { textOf } from "../ir/annotations.ts";
import { CallGraph } from "../ir/call-graph.ts";
import { analyzeFlow } from "../ir/flow.ts";
import { type Block, type Func, forEachInstruction, type Instruction, type IrModule } from "../ir/module.ts";
import { readModule } from "../ir/read.ts";
import { isPointer, pointeeOf, storageOf } from "../ir/types.ts";
import { writeModule } from "../ir/write.ts";
import { Context, type Pass } from "./analysis/context.ts";
import { Memory } from "./analysis/memory.ts";
import { chooseInlined, Inlining } from "./inlining-policy.ts";
import { reloadHandles, retypeHandles } from "./legalize/handles.ts";
import { interpolateInputs, loadInterpolants } from "./legalize/interpolants.ts";
import { privatizeHandles } from "./legalize/local-handles.ts";
import { spreadNonUniform } from "./legalize/non-uniform.ts";
import { recombineSampledImages } from "./legalize/sampled-images.ts";
import { findViolations, isSuspect, type Violation } from "./legalize/violations.ts";
import { shareSubexpressions } from "./passes/common-subexpressions.ts";
import { compactIds } from "./passes/compact-ids.ts";
import { connectMerges } from "./passes/connect-merges.ts";
import { removeDeadCode } from "./passes/dead-code.ts";
import { removeDeadGlobals } from "./passes/dead-globals.ts";
import { dissolveConstructs } from "./passes/dissolve-constructs.ts";
import { forwardCopies } from "./passes/forward-copies.ts";
import { inlineCalls } from "./passes/inline.ts";
import { localizePrivates } from "./passes/localize-privates.ts";
import { mergeBlocks } from "./passes/merge-blocks.ts";
import { promoteVariables } from "./passes/promote-variables.ts";
import { propagate } from "./passes/propagate.ts";
import { selectValues } from "./passes/select-values.ts";
import { splitAggregates } from "./passes/split-aggregates.ts";
import { forgetDebugVariables, stripDebug } from "./passes/strip-debug.ts";
import { asksToBeUnrolled, type Reason, unrollLoops } from "./passes/unroll.ts";

export type { Violation };

export interface Plan {
  /** "tidy" is "performance" but for unrolling on request. With "none" the code is left alone, if it is legal. */
  readonly goal: "none" | "tidy" | "performance" | "size";
  /** Whether the module may pass handles and inputs around as HLSL does. */
  readonly legalize: boolean;
  readonly stripDebug?: boolean | undefined;
  /** Keeps the variables that debug information describes, unless they stand in the way of legalizing. */
  readonly keepsVariables?: boolean | undefined;
  /** Keeps the resources that no code uses. */
  readonly keepsBindings?: boolean | undefined;
  /** Keeps the inputs that no code uses. */
  readonly keepsInputs?: boolean | undefined;
  /** Keeps the specialization constants that no code uses. */
  readonly keepsConstants?: boolean | undefined;
  /** Is shown each function that a pass has changed. Tests give the verifier. */
  readonly afterPass?: ((module: IrModule, func: Func, pass: string) => void) | undefined;
}

export interface Optimized {
  readonly binary: Binary;
  /** What was written. */
  readonly module: IrModule;
  /** What could not be legalized. If any is fatal, the SPIR-V is not valid. */
  readonly violations: readonly Violation[];
}

/** One round. Each pass opens the way for others, so rounds are repeated. */
const CLEAN_UP: readonly Pass[] = [
  splitAggregates,
  promoteVariables,
  propagate,
  forwardCopies,
  shareSubexpressions,
  removeDeadCode,
  dissolveConstructs,
  mergeBlocks,
  selectValues,
];

const LEGALIZE: readonly Pass[] = [retypeHandles, reloadHandles, interpolateInputs];

/** The passes that can gain by the joining of blocks, which changes no value. */
const OF_BLOCKS: readonly Pass[] = [dissolveConstructs, mergeBlocks, selectValues, ...LEGALIZE];

interface Step {
  readonly pass: Pass;
  /** The same, as the plan has it watched. */
  readonly run: Pass;
}

/** These limits keep the time linear. Real shaders settle in three or four rounds. */
const MAX_ROUNDS = 12;
const MAX_UNROLLED_DEPTH = 8;

/** The result is valid if the input is, or if legalizing was all that it lacked and met no violation. */
export function optimizeSpirv(binary: Binary, plan: Plan): Optimized {
  const module = readModule(binary.words, binary.positions);
  const violations = optimizeModule(module, plan);
  if (plan.keepsVariables && violations.length > 0) return optimizeSpirv(binary, { ...plan, keepsVariables: false });
  return { binary: finish(module), module, violations };
}

/** Legalizes what says that it was HLSL. Throws `InvalidSpirvError` for what cannot be read or legalized. */
export function optimizeForeign(binary: Uint32Array | Uint8Array, plan: Omit<Plan, "legalize">): Uint32Array {
  const module = readModule(binary);
  const legalize = module.debug.some(({ op, literals }) => op === Op.Source && literals[0] === SourceLanguage.HLSL);
  let violations: readonly Violation[];
  try {
    violations = optimizeModule(module, { ...plan, legalize }).filter(({ isFatal }) => isFatal);
    if (violations.length === 0) return finish(module).words;
  } catch (cause) {
    if (cause instanceof InvalidSpirvError) throw cause;
    throw new InvalidSpirvError("invalid SPIR-V: its instructions do not fit together; spirv-val can say why", {
      cause,
    });
  }
  const [{ culprit, message }] = violations;
  const place = culprit.line === undefined ? "" : ` at ${textOf(culprit.line.file)}:${culprit.line.line}`;
  throw new InvalidSpirvError(`illegal SPIR-V${place}: ${message}`);
}

/** Leaves the flow of the functions analyzed, unless the goal is "none". */
function optimizeModule(module: IrModule, plan: Plan): Violation[] {
  if (plan.legalize) privatizeHandles(module);
  const rewrites = plan.goal !== "none" || (plan.legalize && needsLegalizing(module));
  const violations = rewrites ? optimizeFunctions(module, plan) : [];
  if (plan.legalize) spreadNonUniform(module);
  if (plan.stripDebug) stripDebug(module);
  if (rewrites) {
    removeDeadGlobals(module, plan);
    compactIds(module);
  }
  return violations;
}

function finish(module: IrModule): Binary {
  connectMerges(module);
  return writeModule(module);
}

function needsLegalizing(module: IrModule): boolean {
  const memory = new Memory(module);
  return module.functions.some((func) => isSuspect(func, memory) || findViolations(func, memory).length > 0);
}

function optimizeFunctions(module: IrModule, plan: Plan): Violation[] {
  if (!plan.keepsVariables) forgetDebugVariables(module);
  const context = new Context(module);
  for (const func of module.functions) analyzeFlow(func, context.factory);
  const graph = new CallGraph(module);
  const policy = plan.goal === "size" ? Inlining.Frugal : Inlining.Eager;
  inlineCalls(context, graph, chooseInlined(context, graph, policy, plan.legalize));
  if (plan.keepsVariables) forgetDebugVariables(module, (held) => isPlainLocal(held, context.memory));
  if (plan.legalize) for (const func of module.functions) loadInterpolants(func, context);
  localizePrivates(context);
  for (const func of module.functions) plan.afterPass?.(module, func, inlineCalls.name);
  return module.functions.flatMap((func) => (func.blocks.length > 0 ? optimizeFunction(func, context, plan) : []));
}

/** A value or a whole local variable, with no handle in it. */
function isPlainLocal({ op, type }: Instruction, memory: Memory): boolean {
  if (!isPointer(type)) return !memory.holdsHandle(type);
  return op === Op.Variable && storageOf(type) === StorageClass.Function && !memory.holdsHandle(pointeeOf(type));
}

function optimizeFunction(func: Func, context: Context, { goal, legalize, afterPass }: Plan): Violation[] {
  const watched =
    (pass: Pass): Pass =>
    () => {
      const hasChanged = pass(func, context);
      if (hasChanged) afterPass?.(context.module, func, pass.name);
      return hasChanged;
    };
  const passes = (legalize ? [...CLEAN_UP, ...LEGALIZE] : CLEAN_UP).map((pass): Step => ({ run: watched(pass), pass }));
  settle(func, context, passes);
  for (let depth = 0; depth < MAX_UNROLLED_DEPTH; depth++) {
    const needed = legalize ? loopsInTheWay(func, context) : undefined;
    const reasonFor = (header: Block): Reason | undefined =>
      needed?.has(header) ? "needed" : goal === "performance" && asksToBeUnrolled(header) ? "asked" : undefined;
    if (!unrollLoops(func, context, reasonFor)) break;
    afterPass?.(context.module, func, unrollLoops.name);
    settle(func, context, passes);
  }
  if (watched(recombineSampledImages)(func, context)) watched(removeDeadCode)(func, context);
  return legalize ? findViolations(func, context.memory) : [];
}

/** Runs the passes in turn until none of them finds anything to do. */
function settle(func: Func, context: Context, steps: readonly Step[]): void {
  const due = new Set(steps);
  for (let round = 0; due.size > 0 && round < MAX_ROUNDS; round++) {
    for (const step of steps) {
      if (!due.delete(step) || !step.run(func, context)) continue;
      for (const other of steps) if (step.pass !== mergeBlocks || OF_BLOCKS.includes(other.pass)) due.add(other);
    }
  }
}

/** The loops whose counters may be all that keeps a handle or a texel offset from being known. */
function loopsInTheWay(func: Func, context: Context): Set<Block> {
  const culprits = new Set(findViolations(func, context.memory).map(({ culprit }) => culprit));
  const loops = new Set<Block>();
  forEachInstruction(func, (each, block) => {
    const choosesHandle = each.op === Op.Phi && context.memory.holdsHandle(each.type);
    if (!choosesHandle && !culprits.has(each)) return;
    for (let at = block.continuing ? block : block.loop; at !== undefined && !loops.has(at); at = at.loop)
      loops.add(at);
  });
  return loops;
}
