// The intrinsics of the smaller extensions.

import { Capability, Op } from "../../spirv/generated/enums.ts";
import { core, NO_LABEL, NO_UNARY_LABEL, type Row, type Rows, SPECIAL, vendor } from "./rows.ts";

export function extensionIntrinsics(): Rows {
  return { ...arithmetic(), ...execution(), ...imageProcessing() };
}

function arithmetic(): Rows {
  const trinary = (first: number): Row => ({
    lowering: vendor("SPV_AMD_shader_trinary_minmax", { float: first, unsigned: first + 1, signed: first + 2 }),
  });
  const intel = { capabilities: [Capability.IntegerFunctions2INTEL], extension: "SPV_INTEL_shader_integer_functions2" };
  const bySign = (signed: Op, unsigned: Op): Row => ({ label: NO_LABEL, lowering: core({ signed, unsigned }, intel) });
  return {
    min3: trinary(1),
    max3: trinary(4),
    mid3: trinary(7),
    cubeFaceIndex: { lowering: vendor("SPV_AMD_gcn_shader", 1) },
    cubeFaceCoord: { lowering: vendor("SPV_AMD_gcn_shader", 2) },
    countLeadingZeros: { lowering: core(Op.UCountLeadingZerosINTEL, intel) },
    countTrailingZeros: { lowering: core(Op.UCountTrailingZerosINTEL, intel) },
    absoluteDifference: bySign(Op.AbsISubINTEL, Op.AbsUSubINTEL),
    addSaturate: bySign(Op.IAddSatINTEL, Op.UAddSatINTEL),
    subtractSaturate: bySign(Op.ISubSatINTEL, Op.USubSatINTEL),
    average: bySign(Op.IAverageINTEL, Op.UAverageINTEL),
    averageRounded: bySign(Op.IAverageRoundedINTEL, Op.UAverageRoundedINTEL),
    multiply32x16: bySign(Op.IMul32x16INTEL, Op.UMul32x16INTEL),
    integerDot: { label: "dot-product", lowering: SPECIAL },
    dotAccSat: { label: "dot-product-accumulate-saturate", lowering: SPECIAL },
    dotPacked4x8: { label: "dot-product-packed", lowering: SPECIAL },
    dotPacked4x8AccSat: { label: "dot-product-packed-accumulate-saturate", lowering: SPECIAL },
  };
}

function tileRead(op: Op, capability: Capability): Row {
  return { lowering: core(op, { capabilities: [capability], extension: "SPV_EXT_shader_tile_image" }) };
}

function execution(): Rows {
  const hints = { capabilities: [Capability.ExpectAssumeKHR], extension: "SPV_KHR_expect_assume" };
  const demotion = {
    capabilities: [Capability.DemoteToHelperInvocation],
    extension: "SPV_EXT_demote_to_helper_invocation",
  };
  return {
    time: { lowering: vendor("SPV_AMD_gcn_shader", 3) },
    clock: { label: NO_LABEL, lowering: SPECIAL },
    clockRealtime: { label: NO_LABEL, lowering: SPECIAL },
    assume: { label: NO_UNARY_LABEL, lowering: core(Op.AssumeTrueKHR, hints) },
    expect: { label: NO_LABEL, lowering: core(Op.ExpectKHR, hints) },
    debugPrintf: { label: "Debug printf", lowering: SPECIAL },
    controlBarrierArrive: { label: NO_LABEL, lowering: SPECIAL },
    controlBarrierWait: { label: NO_LABEL, lowering: SPECIAL },

    helperInvocation: { label: "IsHelperInvocation", lowering: core(Op.IsHelperInvocationEXT, demotion) },
    beginInvocationInterlock: { label: NO_LABEL, lowering: core(Op.BeginInvocationInterlockEXT) },
    endInvocationInterlock: { label: NO_LABEL, lowering: core(Op.EndInvocationInterlockEXT) },
    interpolateAtVertex: { lowering: SPECIAL },

    SetMeshOutputsEXT: { lowering: core(Op.SetMeshOutputsEXT) },
    EmitMeshTasksEXT: { lowering: SPECIAL },
    writePackedPrimitiveIndices4x8NV: { lowering: core(Op.WritePackedPrimitiveIndices4x8NV) },
    nonuniform: { label: "copy object", lowering: core(Op.CopyObject) },
    abort: { label: "Abort", lowering: SPECIAL },
    colorAttachmentReadEXT: tileRead(Op.ColorAttachmentReadEXT, Capability.TileImageColorReadAccessEXT),
    depthAttachmentReadEXT: tileRead(Op.DepthAttachmentReadEXT, Capability.TileImageDepthReadAccessEXT),
    stencilAttachmentReadEXT: tileRead(Op.StencilAttachmentReadEXT, Capability.TileImageStencilReadAccessEXT),
  };
}

function imageProcessing(): Rows {
  const unlabelled = { label: NO_LABEL, lowering: SPECIAL };
  const rows: Record<string, Row> = {
    fragmentFetch: unlabelled,
    fragmentMaskFetch: unlabelled,
    textureWeightedQCOM: unlabelled,
    textureBoxFilterQCOM: unlabelled,
  };
  for (const kind of ["", "Window", "Gather"]) {
    rows[`textureBlockMatch${kind}SADQCOM`] = unlabelled;
    rows[`textureBlockMatch${kind}SSDQCOM`] = unlabelled;
  }
  for (const pattern of ["4x1", "D", "H2", "V2"]) {
    rows[`textureGather${pattern}QCOM`] = { lowering: SPECIAL };
    rows[`textureGather${pattern}OffsetQCOM`] = { lowering: SPECIAL };
  }
  for (const form of ["", "Clamp", "Lod", "Grad"]) {
    rows[`textureFootprint${form}NV`] = { label: `imageSampleFootprint${form}NV`, lowering: SPECIAL };
  }
  // glslang's label lacks its first letter.
  rows.textureFootprintGradClampNV = { label: "mageSampleFootprintGradClampNV", lowering: SPECIAL };
  return rows;
}
