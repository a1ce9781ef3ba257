// Atomic operations and barriers: GLSL 4.60, 8.10 to 8.12, 8.16 and 8.17.

import { Op } from "../../spirv/generated/enums.ts";
import type { ByDomain } from "./intrinsic.ts";
import { type Row, type Rows, SPECIAL } from "./rows.ts";

function atomic(opcode: ByDomain<Op>, label?: string): Row {
  return { label, lowering: { form: "atomic", opcode } };
}

export function memoryIntrinsics(): Rows {
  const add = { float: Op.AtomicFAddEXT, signed: Op.AtomicIAdd, unsigned: Op.AtomicIAdd };
  const min = { float: Op.AtomicFMinEXT, signed: Op.AtomicSMin, unsigned: Op.AtomicUMin };
  const max = { float: Op.AtomicFMaxEXT, signed: Op.AtomicSMax, unsigned: Op.AtomicUMax };
  return {
    atomicAdd: atomic(add, "AtomicAdd"),
    atomicMin: atomic(min, "AtomicMin"),
    atomicMax: atomic(max, "AtomicMax"),
    atomicAnd: atomic(Op.AtomicAnd, "AtomicAnd"),
    atomicSubtract: atomic(Op.AtomicISub, "AtomicSubtract"),
    atomicOr: atomic(Op.AtomicOr, "AtomicOr"),
    atomicXor: atomic(Op.AtomicXor, "AtomicXor"),
    atomicExchange: atomic(Op.AtomicExchange, "AtomicExchange"),
    atomicCompSwap: atomic(Op.AtomicCompareExchange, "AtomicCompSwap"),
    atomicLoad: atomic(Op.AtomicLoad, "AtomicLoad"),
    atomicStore: atomic(Op.AtomicStore, "AtomicStore"),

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

    atomicCounter: atomic(Op.AtomicLoad, "AtomicCounter"),
    atomicCounterIncrement: atomic(Op.AtomicIIncrement, "AtomicCounterIncrement"),
    // Gives the value after the change, where the instruction gives the one before.
    atomicCounterDecrement: atomic(Op.AtomicIDecrement, "AtomicCounterDecrement"),
    atomicCounterAdd: atomic(Op.AtomicIAdd, "AtomicCounterAdd"),
    atomicCounterSubtract: atomic(Op.AtomicISub, "AtomicCounterSubtract"),
    atomicCounterMin: atomic(Op.AtomicUMin, "AtomicCounterMin"),
    atomicCounterMax: atomic(Op.AtomicUMax, "AtomicCounterMax"),
    atomicCounterAnd: atomic(Op.AtomicAnd, "AtomicCounterAnd"),
    atomicCounterOr: atomic(Op.AtomicOr, "AtomicCounterOr"),
    atomicCounterXor: atomic(Op.AtomicXor, "AtomicCounterXor"),
    atomicCounterExchange: atomic(Op.AtomicExchange, "AtomicCounterExchange"),
    atomicCounterCompSwap: atomic(Op.AtomicCompareExchange, "AtomicCounterCompSwap"),

    barrier: { label: "Barrier", lowering: SPECIAL },
    memoryBarrier: { label: "MemoryBarrier", lowering: SPECIAL },
    memoryBarrierAtomicCounter: { label: "MemoryBarrierAtomicCounter", lowering: SPECIAL },
    memoryBarrierBuffer: { label: "MemoryBarrierBuffer", lowering: SPECIAL },
    memoryBarrierImage: { label: "MemoryBarrierImage", lowering: SPECIAL },
    memoryBarrierShared: { label: "MemoryBarrierShared", lowering: SPECIAL },
    groupMemoryBarrier: { label: "GroupMemoryBarrier", lowering: SPECIAL },
    // These take their scopes, storage classes and orderings as arguments.
    controlBarrier: { label: "Barrier", lowering: SPECIAL },
    scopedMemoryBarrier: { label: "MemoryBarrier", lowering: SPECIAL },
  };
}
