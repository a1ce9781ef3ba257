// The pipelines: legalizing, and optimizing for speed or for size.

import type { Binary } from "../../spirv/builder/positions.ts";
import { InvalidSpirvError } from "../../spirv/decode.ts";
import { Capability, Op, SourceLanguage, StorageClass } from "../../spirv/generated/enums.ts";
import { hasCapability, textOf } from "../ir/annotations.ts";
import { CallGraph } from "../ir/call-graph.ts";
import { analyzeFlow } from "../ir/flow.ts";
import type { Block, Func, Instruction, IrModule } from "../ir/module.ts";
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
import { compactIds } from "./passes/compact-ids.ts";
import { connectMerges } from "./passes/connect-merges.ts";
import { removeDeadCode } from "./passes/dead-code.ts";
import { removeDeadGlobals } from "./passes/dead-globals.ts";
import { dissolveConstructs } from "./passes/dissolve-constructs.ts";
import { forwardCopies } from "./passes/forward-copies.ts";
import { mergeBlocks } from "./passes/merge-blocks.ts";
import { selectValues } from "./passes/select-values.ts";
import { forgetDebugHandles, forgetDebugVariables, stripDebug } from "./passes/strip-debug.ts";
import { asksToBeUnrolled, type Reason, unrollLoops } from "./passes/unroll.ts";
import { hasPromotable, type Rebuilder, rebuild, rebuilderFor, rebuildModule } from "./rebuild/index.ts";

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

/** What may open the way for rebuilding again. */
const CLEAN_UP: readonly Pass[] = [forwardCopies, dissolveConstructs, mergeBlocks, selectValues];

const LEGALIZE: readonly Pass[] = [retypeHandles, reloadHandles, interpolateInputs];

/** These limits keep the time linear. Real shaders settle in one round or two. */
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
  forgetDebugHandles(context);
  for (const func of module.functions) analyzeFlow(func, context.factory);
  const graph = new CallGraph(module);
  const policy = plan.goal === "size" ? Inlining.Frugal : Inlining.Eager;
  const isChosen = chooseInlined(context, graph, policy, plan.legalize);
  if (plan.legalize && hasCapability(module, Capability.InterpolationFunction))
    for (const func of graph.bottomUp) loadInterpolants(func, context);
  const rebuilder = rebuilderFor(context);
  const unsettled = rebuildModule(graph, isChosen, rebuilder);
  if (plan.keepsVariables) forgetDebugVariables(module, (held) => isPlainLocal(held, context.memory));
  for (const func of module.functions) plan.afterPass?.(module, func, rebuildModule.name);
  return module.functions.flatMap((func) =>
    func.blocks.length > 0 ? optimizeFunction(func, unsettled.has(func), rebuilder, plan) : [],
  );
}

/** A value or a whole local variable, with no handle in it. */
function isPlainLocal({ op, type }: Instruction, memory: Memory): boolean {
  if (!isPointer(type)) return !memory.holdsHandle(type);
  return op === Op.Variable && storageOf(type) === StorageClass.Function && !memory.holdsHandle(pointeeOf(type));
}

/** It has been rebuilt once. */
function optimizeFunction(func: Func, isUnsettled: boolean, rebuilder: Rebuilder, plan: Plan): Violation[] {
  const { context } = rebuilder;
  const { goal, legalize, afterPass } = plan;
  settle(func, isUnsettled, rebuilder, plan);
  const findAll = (): Violation[] => (legalize ? findViolations(func, context.memory) : []);
  let violations = findAll();
  for (let depth = 0; depth < MAX_UNROLLED_DEPTH && func.blocks.length > 1; depth++) {
    const needed = legalize ? loopsInTheWay(func, violations, context) : undefined;
    const reasonFor = (header: Block): Reason | undefined =>
      needed?.has(header) ? "needed" : goal === "performance" && asksToBeUnrolled(header) ? "asked" : undefined;
    if ((!needed?.size && goal !== "performance") || !unrollLoops(func, context, reasonFor)) break;
    afterPass?.(context.module, func, unrollLoops.name);
    settle(func, rebuildAgain(func, rebuilder, plan), rebuilder, plan);
    violations = findAll();
  }
  if (!run(recombineSampledImages, func, context, plan)) return violations;
  run(removeDeadCode, func, context, plan);
  return findAll();
}

/** Cleans up after rebuilding, and rebuilds again until there is nothing to be gained. */
function settle(func: Func, isUnsettled: boolean, rebuilder: Rebuilder, plan: Plan): void {
  const { context } = rebuilder;
  const passes = plan.legalize ? [...CLEAN_UP, ...LEGALIZE] : CLEAN_UP;
  for (let round = 1, isDue = isUnsettled; ; round++) {
    run(removeDeadCode, func, context, plan);
    if (round === MAX_ROUNDS) return;
    for (const pass of passes) if (run(pass, func, context, plan) && pass !== mergeBlocks) isDue = true;
    if (!isDue && !hasPromotable(func, rebuilder)) return;
    isDue = rebuildAgain(func, rebuilder, plan);
  }
}

function rebuildAgain(func: Func, rebuilder: Rebuilder, { afterPass }: Plan): boolean {
  const isUnsettled = rebuild(func, rebuilder);
  afterPass?.(rebuilder.context.module, func, rebuild.name);
  return isUnsettled;
}

function run(pass: Pass, func: Func, context: Context, { afterPass }: Plan): boolean {
  const hasChanged = pass(func, context);
  if (hasChanged) afterPass?.(context.module, func, pass.name);
  return hasChanged;
}

/** The loops whose counters may be all that keeps a handle or a texel offset from being known. */
function loopsInTheWay({ blocks }: Func, violations: readonly Violation[], { memory }: Context): Set<Block> {
  const loops = new Set<Block>();
  const addAround = ({ block }: Instruction): void => {
    for (let at = block?.continuing ? block : block?.loop; at !== undefined && !loops.has(at); at = at.loop)
      loops.add(at);
  };
  for (const { culprit } of violations) addAround(culprit);
  for (const { phis } of blocks) for (const phi of phis) if (memory.holdsHandle(phi.type)) addAround(phi);
  return loops;
}
