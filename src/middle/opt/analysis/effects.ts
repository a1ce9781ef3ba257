// What an instruction does besides giving its result. Whatever is not listed here has effects.

import { DebugOp, ImageOperands, Op, Std450 } from "../../../spirv/generated/enums.ts";
import { isOfSet, std450Of, textOf } from "../../ir/annotations.ts";
import type { Instruction, IrModule } from "../../ir/module.ts";
import { isPlainAccess, type Memory, Nature } from "./memory.ts";

export enum Behavior {
  /** Its result depends on its operands alone. */
  Pure,
  /** It changes nothing, but depends on memory or on which neighbours run it: it can go, but not move or be shared. */
  Observes,
  HasEffects,
}

/** The first and last opcode of each run that behaves alike, but for arithmetic, which is asked about first. */
const RUNS: readonly (readonly [Op, Op, Behavior])[] = [
  [Op.Undef, Op.Undef, Behavior.Pure],
  [Op.ImageTexelPointer, Op.ImageTexelPointer, Behavior.Pure],
  [Op.AccessChain, Op.ArrayLength, Behavior.Pure],
  [Op.VectorExtractDynamic, Op.Transpose, Behavior.Pure],
  // The combination of a texture and a sampler must stay in the block that uses it.
  [Op.SampledImage, Op.ImageDrefGather, Behavior.Observes],
  [Op.Image, Op.ImageQuerySamples, Behavior.Observes],
  [Op.DPdx, Op.FwidthCoarse, Behavior.Observes],
  [Op.Phi, Op.Phi, Behavior.Observes],
  [Op.ImageSparseSampleImplicitLod, Op.ImageSparseTexelsResident, Behavior.Observes],
  [Op.CopyLogical, Op.CopyLogical, Behavior.Pure],
];

let behaviors: Uint8Array | undefined;

function tabulate(): Uint8Array {
  const table = new Uint8Array(Op.CopyLogical + 1).fill(Behavior.HasEffects);
  for (const [first, last, behavior] of RUNS) table.fill(behavior, first, last + 1);
  return table;
}

export function behaviorOf(each: Instruction, memory: Memory): Behavior {
  const { op } = each;
  if (op >= Op.ConvertFToU && op <= Op.BitCount) return Behavior.Pure;
  if (op === Op.ExtInst) return ofExtended(std450Of(each));
  if (op === Op.Load) return isPlainAccess(each) ? ofLoad(memory.natureOf(each.args[0])) : Behavior.HasEffects;
  if (op === Op.ImageRead) return isVolatileRead(each, memory) ? Behavior.HasEffects : Behavior.Observes;
  behaviors ??= tabulate();
  return op <= Op.CopyLogical ? behaviors[op] : Behavior.HasEffects;
}

function ofLoad(nature: Nature): Behavior {
  if (nature === Nature.ReadOnly) return Behavior.Pure;
  return nature === Nature.Writable ? Behavior.Observes : Behavior.HasEffects;
}

function ofExtended(which: Std450 | undefined): Behavior {
  if (which === undefined || which === Std450.Modf || which === Std450.Frexp) return Behavior.HasEffects;
  return which >= Std450.InterpolateAtCentroid && which <= Std450.InterpolateAtOffset
    ? Behavior.Observes
    : Behavior.Pure;
}

export function isInterpolation(which: Std450 | undefined): boolean {
  return which !== undefined && which >= Std450.InterpolateAtCentroid && which <= Std450.InterpolateAtOffset;
}

function isVolatileRead({ args: [image], literals: [mask = 0] }: Instruction, memory: Memory): boolean {
  if ((mask & (ImageOperands.VolatileTexel | ImageOperands.MakeTexelVisible)) !== 0) return true;
  return image.op !== Op.Load || memory.natureOf(image.args[0]) === Nature.Volatile;
}

const DEBUG_SETS = ["NonSemantic.Shader.DebugInfo.", "OpenCL.DebugInfo."];

export function hasDebugInfo({ preamble }: IrModule): boolean {
  return preamble.some(
    (each) => each.op === Op.ExtInstImport && DEBUG_SETS.some((set) => textOf(each).startsWith(set)),
  );
}

/** Within a function, such an instruction marks a scope or a line. It keeps nothing alive, and stays if its block does. */
export function isDebugMarker(each: Instruction): boolean {
  return isOfSet(each, DEBUG_SETS[0]) || isOfSet(each, DEBUG_SETS[1]);
}

/** Ties a variable of the source to its memory or its value, which it keeps alive. */
export function isDebugVariable(each: Instruction): boolean {
  return (each.literals[0] === DebugOp.Declare || each.literals[0] === DebugOp.Value) && isDebugMarker(each);
}
