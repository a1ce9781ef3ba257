// What HLSL has and GLSL lacks.

import { Op } from "../../spirv/generated/enums.ts";
import { core, type Rows, SPECIAL } from "./rows.ts";

export function hlslIntrinsics(): Rows {
  return {
    // The sign is that of the dividend, where GLSL's `mod` has that of the divisor.
    remainder: { label: "mod", lowering: core(Op.FRem) },
    // These take any type of 32 bits.
    asInt: { label: "floatBitsToInt", lowering: core(Op.Bitcast) },
    asUint: { label: "floatBitsToUint", lowering: core(Op.Bitcast) },
    asFloat: { label: "intBitsToFloat", lowering: core(Op.Bitcast) },
    bitCast: { lowering: core(Op.Bitcast) },
    addressOf: { lowering: SPECIAL },
    movePointer: { lowering: SPECIAL },
    subpassLoadMS: { lowering: SPECIAL },
    AllMemoryBarrier: { label: "MemoryBarrier", lowering: SPECIAL },
    AllMemoryBarrierWithGroupSync: { lowering: SPECIAL },
    DeviceMemoryBarrier: { lowering: SPECIAL },
    DeviceMemoryBarrierWithGroupSync: { lowering: SPECIAL },
    GroupMemoryBarrier: { label: "WorkgroupMemoryBarrier", lowering: SPECIAL },
    GroupMemoryBarrierWithGroupSync: { label: "WorkgroupMemoryBarrierWithGroupSync", lowering: SPECIAL },
  };
}
