// WGSL takes a barrier only where it can prove that the whole workgroup gets there, and that check cannot be turned
// off. This one is a little stricter (a variable that varies anywhere varies everywhere), so what it passes WGSL does.

import { decorationValue } from "../../middle/ir/annotations.ts";
import type { Block, Func, Instruction } from "../../middle/ir/module.ts";
import { isPointer, storageOf } from "../../middle/ir/types.ts";
import { BuiltIn, Decoration, Op, StorageClass } from "../../spirv/generated/enums.ts";
import { refuse } from "../structure/problems.ts";
import { hasOutput, holdsHandle, isAtomic, isPath, isSubgroupOperation, Mark, originOf } from "../structure/survey.ts";
import { isWritableBuffer } from "./variables.ts";
import type { WgslWriter } from "./writer.ts";

interface Outcome {
  /** The values that may differ within a workgroup, and the variables and parameters whose contents may. */
  readonly varying: Set<Instruction>;
  resultVaries: boolean;
  /** A barrier that only some invocations may reach. */
  culprit: Instruction | undefined;
}

/** These two are the same for a whole workgroup, which WGSL would forget if they went through a variable. */
export function isGroupId(variable: Instruction): boolean {
  const builtIn = decorationValue(variable, Decoration.BuiltIn);
  return builtIn === BuiltIn.WorkgroupId || builtIn === BuiltIn.NumWorkgroups;
}

export function checkUniformity(w: WgslWriter): void {
  const { func } = w.entry;
  if (new Analysis(w, new Set()).of(func, false, []).culprit === undefined) return;
  // `workgroupUniformLoad` makes a shared variable uniform, for the price of a barrier.
  const loads = new Set(func.blocks.flatMap(({ body }) => body.filter((each) => loadsSharedScalar(w, each))));
  const { culprit, varying } = new Analysis(w, loads).of(func, false, []);
  if (culprit !== undefined) {
    refuse(
      culprit,
      "WGSL allows a barrier only where the whole workgroup is sure to reach it",
      "let the branches, loops and returns before it depend only on constants, uniforms, 'readonly' buffers and the workgroup's id",
    );
  }
  for (const load of loads) if (!varying.has(load)) w.uniformLoads.add(load);
}

function loadsSharedScalar({ survey }: WgslWriter, { op, args: [pointer], type }: Instruction): boolean {
  if (op !== Op.Load || pointer.op !== Op.Variable || storageOf(pointer.type) !== StorageClass.Workgroup) return false;
  return type.op <= Op.TypeVector && !survey.has(pointer, Mark.Atomic);
}

class Analysis {
  private readonly outcomes = new Map<string, Outcome>();

  constructor(
    private readonly w: WgslWriter,
    private readonly uniformLoads: ReadonlySet<Instruction>,
  ) {}

  of(func: Func, isCallDivergent: boolean, argumentsVary: readonly boolean[]): Outcome {
    const key = `${func.definition.id} ${isCallDivergent} ${argumentsVary}`;
    const known = this.outcomes.get(key);
    if (known !== undefined) return known;
    const varying = new Set(func.parameters.filter((_, i) => argumentsVary[i]));
    const outcome: Outcome = { varying, resultVaries: false, culprit: undefined };
    const divergent = new Set(isCallDivergent ? func.blocks : []);
    const splits = (block: Block): boolean =>
      divergent.has(block) || (block.exit.blocks.length > 0 && varying.has(block.exit.args[0]));
    for (let size = -1; size < varying.size + divergent.size; ) {
      size = varying.size + divergent.size;
      for (const block of func.blocks) {
        if (deciders(func, block).some(splits) || (block.mergeOf && opensDivergent(block.mergeOf, divergent)))
          divergent.add(block);
        const isDivergent = divergent.has(block);
        for (const phi of block.phis) {
          if (phi.blocks.some(splits) || phi.args.some((value) => varying.has(value))) varying.add(phi);
        }
        for (const each of block.body) if (this.#varies(each, isDivergent, outcome)) varying.add(each);
        if (block.exit.op === Op.ReturnValue) outcome.resultVaries ||= isDivergent || varying.has(block.exit.args[0]);
      }
    }
    this.outcomes.set(key, outcome);
    return outcome;
  }

  /** It also notes what the instruction writes. A path varies if its indices or its variable do. */
  #varies(each: Instruction, isDivergent: boolean, outcome: Outcome): boolean {
    const { op, args } = each;
    const { varying } = outcome;
    if (this.uniformLoads.has(each)) return isDivergent;
    const isVarying = (value: Instruction): boolean => varying.has(value) || this.#isSharedState(value);
    if (op === Op.FunctionCall) {
      const callee = this.w.stage.graph.calleeOf(each) as Func;
      const called = this.of(callee, isDivergent, args.slice(1).map(isVarying));
      outcome.culprit ??= called.culprit;
      callee.parameters.forEach((parameter, i) => {
        const isReference = isPointer(args[i + 1].type) && !holdsHandle(parameter.type);
        if (isReference && (isDivergent || called.varying.has(parameter))) varying.add(originOf(args[i + 1]));
      });
      return isDivergent || called.resultVaries;
    }
    if (op === Op.ControlBarrier || op === Op.MemoryBarrier) outcome.culprit ??= isDivergent ? each : undefined;
    if (op === Op.ArrayLength) return isDivergent;
    const result =
      (isDivergent && !isPath(each)) ||
      isAtomic(each) ||
      isSubgroupOperation(each) ||
      op === Op.ImageRead ||
      args.some(isVarying);
    if (result && (op === Op.Store || op === Op.CopyMemory)) varying.add(originOf(args[0]));
    if (result && hasOutput(each)) varying.add(originOf(args[2]));
    return result;
  }

  #isSharedState(value: Instruction): boolean {
    if (value.op !== Op.Variable) return false;
    const storage = storageOf(value.type);
    if (storage === StorageClass.Input) return !isGroupId(value);
    return storage === StorageClass.Private || storage === StorageClass.Workgroup || isWritableBuffer(this.w, value);
  }
}

/** The blocks whose branches decide who gets to this one. Invocations meet again after a construct with one way out. */
function deciders({ blocks }: Func, block: Block): readonly Block[] {
  const header = block.mergeOf;
  if (header === undefined) return block.predecessors;
  const inside = blocks.slice(header.index, block.index);
  const escapes = ({ exit, isReachable }: Block): boolean =>
    isReachable &&
    (exit.blocks.length === 0 || exit.blocks.some(({ index }) => index > block.index || index < header.index));
  if (inside.some(escapes)) return inside;
  return header.continuing === undefined ? [] : header.predecessors.filter(({ index }) => index < header.index);
}

/** A loop's header also diverges on later trips, which is over once the loop is. */
function opensDivergent(header: Block, divergent: ReadonlySet<Block>): boolean {
  return header.continuing === undefined && divergent.has(header);
}
