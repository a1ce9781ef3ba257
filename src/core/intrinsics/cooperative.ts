// The intrinsics of cooperative matrices and vectors, tensors and encoded floats.

import { Capability, Op } from "../../spirv/generated/enums.ts";
import { core, type Rows, SPECIAL } from "./rows.ts";

export function cooperativeIntrinsics(): Rows {
  const extraction = { capabilities: [Capability.BitcastExtractEXT], extension: "SPV_EXT_ocp_microscaling_types" };
  const coordinates = {
    capabilities: [Capability.CooperativeMatrixGetCoordinateEXT],
    extension: "SPV_EXT_cooperative_matrix_maintenance1",
  };
  return {
    reinterpret: core(Op.Bitcast),
    bitcastExtract: core(Op.BitcastExtractEXT, extraction),
    coopMatMulAddNV: core(Op.CooperativeMatrixMulAddNV),
    coopMatGetCoordinateEXT: core(Op.CooperativeMatrixGetCoordinateEXT, coordinates),
    setTensorLayoutBlockSizeNV: core(Op.TensorLayoutSetBlockSizeNV),
    setTensorLayoutDimensionNV: core(Op.TensorLayoutSetDimensionNV),
    setTensorLayoutStrideNV: core(Op.TensorLayoutSetStrideNV),
    setTensorLayoutClampValueNV: core(Op.TensorLayoutSetClampValueNV),
    sliceTensorLayoutNV: core(Op.TensorLayoutSliceNV),
    setTensorViewDimensionsNV: core(Op.TensorViewSetDimensionNV),
    setTensorViewStrideNV: core(Op.TensorViewSetStrideNV),
    setTensorViewClipNV: core(Op.TensorViewSetClipNV),
    tensorSizeARM: core(Op.TensorQuerySizeARM),
    coopMatLoad: SPECIAL,
    coopMatStore: SPECIAL,
    coopMatMulAdd: SPECIAL,
    coopMatLoadNV: SPECIAL,
    coopMatStoreNV: SPECIAL,
    coopMatLoadTensorNV: SPECIAL,
    coopMatStoreTensorNV: SPECIAL,
    coopMatReduceNV: SPECIAL,
    coopMatReduceEXT: SPECIAL,
    coopMatPerElementNV: SPECIAL,
    coopMatPerElementEXT: SPECIAL,
    coopMatTransposeNV: SPECIAL,
    coopMatTransposeEXT: SPECIAL,
    createTensorLayoutNV: SPECIAL,
    createTensorViewNV: SPECIAL,
    coopVecLoadNV: SPECIAL,
    coopVecStoreNV: SPECIAL,
    coopVecMatMulNV: SPECIAL,
    coopVecMatMulAddNV: SPECIAL,
    coopVecOuterProductAccumulateNV: SPECIAL,
    coopVecReduceSumAccumulateNV: SPECIAL,
    bitcastQCOM: SPECIAL,
    extractSubArrayQCOM: SPECIAL,
    vectorToCoopmatQCOM: SPECIAL,
    coopmatToVectorQCOM: SPECIAL,
    tensorReadARM: SPECIAL,
    tensorWriteARM: SPECIAL,
    saturatedConvertEXT: SPECIAL,
  };
}
