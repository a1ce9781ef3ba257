// What HLSL has and GLSL lacks.

import { Op } from "../../spirv/generated/enums.ts";
import { core, type Rows, SPECIAL } from "./rows.ts";

export function hlslIntrinsics(): Rows {
  return {
    // The sign is that of the dividend, where GLSL's `mod` has that of the divisor.
    remainder: core(Op.FRem),
    // These take any type of 32 bits.
    asInt: core(Op.Bitcast),
    asUint: core(Op.Bitcast),
    asFloat: core(Op.Bitcast),
    bitCast: core(Op.Bitcast),
    addressOf: SPECIAL,
    movePointer: SPECIAL,
    subpassLoadMS: SPECIAL,
    AllMemoryBarrier: SPECIAL,
    AllMemoryBarrierWithGroupSync: SPECIAL,
    DeviceMemoryBarrier: SPECIAL,
    DeviceMemoryBarrierWithGroupSync: SPECIAL,
    GroupMemoryBarrier: SPECIAL,
    GroupMemoryBarrierWithGroupSync: SPECIAL,
  };
}
