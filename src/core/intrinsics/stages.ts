// What belongs to one of the classic stages, and what the old versions left behind: GLSL 4.60, 8.13 to 8.15.

import { Capability, Op } from "../../spirv/generated/enums.ts";
import { byComponent } from "./folding.ts";
import { core, NO_LABEL, type Rows, SPECIAL } from "./rows.ts";

export function stageIntrinsics(): Rows {
  const fold = byComponent(() => 0);
  const control = { capabilities: [Capability.DerivativeControl] };
  return {
    dFdx: { label: "dPdx", lowering: core(Op.DPdx), fold },
    dFdy: { label: "dPdy", lowering: core(Op.DPdy), fold },
    fwidth: { lowering: core(Op.Fwidth), fold },
    dFdxFine: { label: "dPdxFine", lowering: core(Op.DPdxFine, control), fold },
    dFdyFine: { label: "dPdyFine", lowering: core(Op.DPdyFine, control), fold },
    fwidthFine: { lowering: core(Op.FwidthFine, control), fold },
    dFdxCoarse: { label: "dPdxCoarse", lowering: core(Op.DPdxCoarse, control), fold },
    dFdyCoarse: { label: "dPdyCoarse", lowering: core(Op.DPdyCoarse, control), fold },
    fwidthCoarse: { lowering: core(Op.FwidthCoarse, control), fold },
    interpolateAtCentroid: { lowering: SPECIAL },
    interpolateAtSample: { lowering: SPECIAL },
    interpolateAtOffset: { lowering: SPECIAL },

    EmitVertex: { lowering: core(Op.EmitVertex) },
    EndPrimitive: { lowering: core(Op.EndPrimitive) },
    EmitStreamVertex: { lowering: core(Op.EmitStreamVertex) },
    EndStreamPrimitive: { lowering: core(Op.EndStreamPrimitive) },

    // SPIR-V has neither.
    noise: { lowering: SPECIAL },
    ftransform: { label: NO_LABEL, lowering: SPECIAL },
  };
}
