// The intrinsics of cooperative matrices and vectors, tensors and encoded floats.

import { Capability, Op } from "../../spirv/generated/enums.ts";
import { core, NO_LABEL, NO_UNARY_LABEL, type Row, type Rows, SPECIAL } from "./rows.ts";

export function cooperativeIntrinsics(): Rows {
  const addressing = (opcode: Op): Row => ({ lowering: core(opcode) });
  const extraction = { capabilities: [Capability.BitcastExtractEXT], extension: "SPV_EXT_ocp_microscaling_types" };
  const coordinates = {
    capabilities: [Capability.CooperativeMatrixGetCoordinateEXT],
    extension: "SPV_EXT_cooperative_matrix_maintenance1",
  };
  const rows: Record<string, Row> = {
    reinterpret: { label: NO_UNARY_LABEL, lowering: core(Op.Bitcast) },
    bitcastExtract: { label: NO_LABEL, lowering: core(Op.BitcastExtractEXT, extraction) },
    coopMatMulAddNV: { label: "MulAdd cooperative matrices NV", lowering: core(Op.CooperativeMatrixMulAddNV) },
    coopMatGetCoordinateEXT: {
      label: "Cooperative matrix get coordinate",
      lowering: core(Op.CooperativeMatrixGetCoordinateEXT, coordinates),
    },
    setTensorLayoutBlockSizeNV: addressing(Op.TensorLayoutSetBlockSizeNV),
    setTensorLayoutDimensionNV: addressing(Op.TensorLayoutSetDimensionNV),
    setTensorLayoutStrideNV: addressing(Op.TensorLayoutSetStrideNV),
    setTensorLayoutClampValueNV: addressing(Op.TensorLayoutSetClampValueNV),
    sliceTensorLayoutNV: addressing(Op.TensorLayoutSliceNV),
    setTensorViewDimensionsNV: addressing(Op.TensorViewSetDimensionNV),
    setTensorViewStrideNV: addressing(Op.TensorViewSetStrideNV),
    setTensorViewClipNV: addressing(Op.TensorViewSetClipNV),
    tensorSizeARM: { label: "Get tensor size", lowering: core(Op.TensorQuerySizeARM) },
  };
  for (const [name, label] of Object.entries(SPECIAL_LABELS)) rows[name] = { label: label || name, lowering: SPECIAL };
  return rows;
}

const SPECIAL_LABELS = {
  coopMatLoad: "Load cooperative matrix KHR",
  coopMatStore: "Store cooperative matrix KHR",
  coopMatMulAdd: "MulAdd cooperative matrices KHR",
  coopMatLoadNV: "Load cooperative matrix NV",
  coopMatStoreNV: "Store cooperative matrix NV",
  coopMatLoadTensorNV: "Load cooperative matrix tensor NV",
  coopMatStoreTensorNV: "Store cooperative matrix tensor NV",
  coopMatReduceNV: "Reduce cooperative matrices",
  coopMatReduceEXT: "Reduce cooperative matrices",
  coopMatPerElementNV: "cooperative matrix per element op",
  coopMatPerElementEXT: "cooperative matrix per element op",
  coopMatTransposeNV: "Transpose cooperative matrix",
  coopMatTransposeEXT: "Transpose cooperative matrix",
  createTensorLayoutNV: "",
  createTensorViewNV: "",
  coopVecLoadNV: "Load cooperative vector NV",
  coopVecStoreNV: "Store cooperative vector NV",
  coopVecMatMulNV: "Cooperative vector matrix multiply NV",
  coopVecMatMulAddNV: "Cooperative vector matrix multiply add NV",
  coopVecOuterProductAccumulateNV: "Cooperative vector outer product accumulate NV",
  coopVecReduceSumAccumulateNV: "Cooperative vector reduce sum accumulate NV",
  bitcastQCOM: "Bitcast To Array QCOM",
  extractSubArrayQCOM: "Extract Subarray QCOM",
  vectorToCoopmatQCOM: "Construct Cooperative Matrix QCOM",
  coopmatToVectorQCOM: "Extract Cooperative Matrix QCOM",
  tensorReadARM: "Read from tensor",
  tensorWriteARM: "Write to tensor",
  saturatedConvertEXT: "Construct saturated",
};
