// Atomic operations and barriers: GLSL 4.60, 8.10 to 8.12, 8.16 and 8.17.

import { Op } from "../../spirv/generated/enums.ts";
import type { ByDomain } from "./intrinsic.ts";
import { type Row, type Rows, SPECIAL } from "./rows.ts";

function atomic(opcode: ByDomain<Op>): Row {
  return { form: "atomic", opcode };
}

export function memoryIntrinsics(): Rows {
  const add = { float: Op.AtomicFAddEXT, signed: Op.AtomicIAdd, unsigned: Op.AtomicIAdd };
  const min = { float: Op.AtomicFMinEXT, signed: Op.AtomicSMin, unsigned: Op.AtomicUMin };
  const max = { float: Op.AtomicFMaxEXT, signed: Op.AtomicSMax, unsigned: Op.AtomicUMax };
  return {
    atomicAdd: atomic(add),
    atomicMin: atomic(min),
    atomicMax: atomic(max),
    atomicAnd: atomic(Op.AtomicAnd),
    atomicSubtract: atomic(Op.AtomicISub),
    atomicOr: atomic(Op.AtomicOr),
    atomicXor: atomic(Op.AtomicXor),
    atomicExchange: atomic(Op.AtomicExchange),
    atomicCompSwap: atomic(Op.AtomicCompareExchange),
    atomicLoad: atomic(Op.AtomicLoad),
    atomicStore: atomic(Op.AtomicStore),

    imageAtomicAdd: atomic(add),
    imageAtomicMin: atomic(min),
    imageAtomicMax: atomic(max),
    imageAtomicAnd: atomic(Op.AtomicAnd),
    imageAtomicOr: atomic(Op.AtomicOr),
    imageAtomicXor: atomic(Op.AtomicXor),
    imageAtomicExchange: atomic(Op.AtomicExchange),
    imageAtomicCompSwap: atomic(Op.AtomicCompareExchange),
    imageAtomicLoad: atomic(Op.AtomicLoad),
    imageAtomicStore: atomic(Op.AtomicStore),

    atomicCounter: atomic(Op.AtomicLoad),
    atomicCounterIncrement: atomic(Op.AtomicIIncrement),
    // Gives the value after the change, where the instruction gives the one before.
    atomicCounterDecrement: atomic(Op.AtomicIDecrement),
    atomicCounterAdd: atomic(Op.AtomicIAdd),
    atomicCounterSubtract: atomic(Op.AtomicISub),
    atomicCounterMin: atomic(Op.AtomicUMin),
    atomicCounterMax: atomic(Op.AtomicUMax),
    atomicCounterAnd: atomic(Op.AtomicAnd),
    atomicCounterOr: atomic(Op.AtomicOr),
    atomicCounterXor: atomic(Op.AtomicXor),
    atomicCounterExchange: atomic(Op.AtomicExchange),
    atomicCounterCompSwap: atomic(Op.AtomicCompareExchange),

    barrier: SPECIAL,
    memoryBarrier: SPECIAL,
    memoryBarrierAtomicCounter: SPECIAL,
    memoryBarrierBuffer: SPECIAL,
    memoryBarrierImage: SPECIAL,
    memoryBarrierShared: SPECIAL,
    groupMemoryBarrier: SPECIAL,
    // These take their scopes, storage classes and orderings as arguments.
    controlBarrier: SPECIAL,
    scopedMemoryBarrier: SPECIAL,
  };
}
