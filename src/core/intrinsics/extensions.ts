// The intrinsics of the smaller extensions.

import { Capability, Op } from "../../spirv/generated/enums.ts";
import { core, type Row, type Rows, SPECIAL, vendor } from "./rows.ts";

export function extensionIntrinsics(): Rows {
  return { ...arithmetic(), ...execution(), ...imageProcessing() };
}

function arithmetic(): Rows {
  const trinary = (first: number): Row =>
    vendor("SPV_AMD_shader_trinary_minmax", { float: first, unsigned: first + 1, signed: first + 2 });
  const intel = { capabilities: [Capability.IntegerFunctions2INTEL], extension: "SPV_INTEL_shader_integer_functions2" };
  const bySign = (signed: Op, unsigned: Op): Row => core({ signed, unsigned }, intel);
  return {
    min3: trinary(1),
    max3: trinary(4),
    mid3: trinary(7),
    cubeFaceIndex: vendor("SPV_AMD_gcn_shader", 1),
    cubeFaceCoord: vendor("SPV_AMD_gcn_shader", 2),
    countLeadingZeros: core(Op.UCountLeadingZerosINTEL, intel),
    countTrailingZeros: core(Op.UCountTrailingZerosINTEL, intel),
    absoluteDifference: bySign(Op.AbsISubINTEL, Op.AbsUSubINTEL),
    addSaturate: bySign(Op.IAddSatINTEL, Op.UAddSatINTEL),
    subtractSaturate: bySign(Op.ISubSatINTEL, Op.USubSatINTEL),
    average: bySign(Op.IAverageINTEL, Op.UAverageINTEL),
    averageRounded: bySign(Op.IAverageRoundedINTEL, Op.UAverageRoundedINTEL),
    multiply32x16: bySign(Op.IMul32x16INTEL, Op.UMul32x16INTEL),
    integerDot: SPECIAL,
    dotAccSat: SPECIAL,
    dotPacked4x8: SPECIAL,
    dotPacked4x8AccSat: SPECIAL,
  };
}

function tileRead(op: Op, capability: Capability): Row {
  return core(op, { capabilities: [capability], extension: "SPV_EXT_shader_tile_image" });
}

function execution(): Rows {
  const hints = { capabilities: [Capability.ExpectAssumeKHR], extension: "SPV_KHR_expect_assume" };
  const demotion = {
    capabilities: [Capability.DemoteToHelperInvocation],
    extension: "SPV_EXT_demote_to_helper_invocation",
  };
  return {
    time: vendor("SPV_AMD_gcn_shader", 3),
    clock: SPECIAL,
    clockRealtime: SPECIAL,
    assume: core(Op.AssumeTrueKHR, hints),
    expect: core(Op.ExpectKHR, hints),
    debugPrintf: SPECIAL,
    controlBarrierArrive: SPECIAL,
    controlBarrierWait: SPECIAL,

    helperInvocation: core(Op.IsHelperInvocationEXT, demotion),
    beginInvocationInterlock: core(Op.BeginInvocationInterlockEXT),
    endInvocationInterlock: core(Op.EndInvocationInterlockEXT),
    interpolateAtVertex: SPECIAL,

    SetMeshOutputsEXT: core(Op.SetMeshOutputsEXT),
    EmitMeshTasksEXT: SPECIAL,
    writePackedPrimitiveIndices4x8NV: core(Op.WritePackedPrimitiveIndices4x8NV),
    nonuniform: core(Op.CopyObject),
    abort: SPECIAL,
    colorAttachmentReadEXT: tileRead(Op.ColorAttachmentReadEXT, Capability.TileImageColorReadAccessEXT),
    depthAttachmentReadEXT: tileRead(Op.DepthAttachmentReadEXT, Capability.TileImageDepthReadAccessEXT),
    stencilAttachmentReadEXT: tileRead(Op.StencilAttachmentReadEXT, Capability.TileImageStencilReadAccessEXT),
  };
}

function imageProcessing(): Rows {
  const rows: Record<string, Row> = {
    fragmentFetch: SPECIAL,
    fragmentMaskFetch: SPECIAL,
    textureWeightedQCOM: SPECIAL,
    textureBoxFilterQCOM: SPECIAL,
  };
  for (const kind of ["", "Window", "Gather"]) {
    rows[`textureBlockMatch${kind}SADQCOM`] = SPECIAL;
    rows[`textureBlockMatch${kind}SSDQCOM`] = SPECIAL;
  }
  for (const pattern of ["4x1", "D", "H2", "V2"]) {
    rows[`textureGather${pattern}QCOM`] = SPECIAL;
    rows[`textureGather${pattern}OffsetQCOM`] = SPECIAL;
  }
  for (const form of ["", "Clamp", "Lod", "Grad", "GradClamp"]) rows[`textureFootprint${form}NV`] = SPECIAL;
  return rows;
}
