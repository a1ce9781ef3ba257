// What belongs to one of the classic stages, and what the old versions left behind: GLSL 4.60, 8.13 to 8.15.

import { Capability, Op } from "../../spirv/generated/enums.ts";
import { byComponent } from "./folding.ts";
import { core, type Rows, SPECIAL } from "./rows.ts";

export function stageIntrinsics(): Rows {
  const fold = byComponent(() => 0);
  const control = { capabilities: [Capability.DerivativeControl] };
  return {
    dFdx: { lowering: core(Op.DPdx), fold },
    dFdy: { lowering: core(Op.DPdy), fold },
    fwidth: { lowering: core(Op.Fwidth), fold },
    dFdxFine: { lowering: core(Op.DPdxFine, control), fold },
    dFdyFine: { lowering: core(Op.DPdyFine, control), fold },
    fwidthFine: { lowering: core(Op.FwidthFine, control), fold },
    dFdxCoarse: { lowering: core(Op.DPdxCoarse, control), fold },
    dFdyCoarse: { lowering: core(Op.DPdyCoarse, control), fold },
    fwidthCoarse: { lowering: core(Op.FwidthCoarse, control), fold },
    interpolateAtCentroid: SPECIAL,
    interpolateAtSample: SPECIAL,
    interpolateAtOffset: SPECIAL,

    EmitVertex: core(Op.EmitVertex),
    EndPrimitive: core(Op.EndPrimitive),
    EmitStreamVertex: core(Op.EmitStreamVertex),
    EndStreamPrimitive: core(Op.EndStreamPrimitive),

    // SPIR-V has neither.
    noise: SPECIAL,
    ftransform: SPECIAL,
  };
}
