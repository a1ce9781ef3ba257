// The SPIR-V types of cooperative matrices and vectors, long vectors, tensors and encoded floats.

import { Basic, traits } from "../../../core/types/basic.ts";
import { type ExtendedFamily, type ExtendedType, hasComponents } from "../../../core/types/extended.ts";
import type { RawType } from "../../../core/types/raw.ts";
import { VOID } from "../../../core/types/type.ts";
import { Contents, type SpirvType } from "../../../spirv/builder/types.ts";
import { Capability, FPEncoding, Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { rawTypeOf } from "./raw.ts";
import { valueType } from "./types.ts";

const MICROSCALING = "SPV_EXT_ocp_microscaling_types";

/** With the capability that a cooperative matrix of it needs. */
type Encoding = readonly [FPEncoding, extension: string, Capability, inMatrix?: Capability];

const encodings: Readonly<Partial<Record<Basic, Encoding>>> = {
  [Basic.BFloat16]: [
    FPEncoding.BFloat16KHR,
    "SPV_KHR_bfloat16",
    Capability.BFloat16TypeKHR,
    Capability.BFloat16CooperativeMatrixKHR,
  ],
  [Basic.FloatE5M2]: [
    FPEncoding.Float8E5M2EXT,
    "SPV_EXT_float8",
    Capability.Float8EXT,
    Capability.Float8CooperativeMatrixEXT,
  ],
  [Basic.FloatE4M3]: [
    FPEncoding.Float8E4M3EXT,
    "SPV_EXT_float8",
    Capability.Float8EXT,
    Capability.Float8CooperativeMatrixEXT,
  ],
  [Basic.FloatE2M1]: [FPEncoding.Float4E2M1EXT, MICROSCALING, Capability.Float4EXT],
  [Basic.FloatE2M3]: [FPEncoding.Float6E2M3EXT, MICROSCALING, Capability.Float6EXT],
  [Basic.FloatE3M2]: [FPEncoding.Float6E3M2EXT, MICROSCALING, Capability.Float6EXT],
  [Basic.FloatUE8M0]: [FPEncoding.Float8UnsignedE8M0EXT, MICROSCALING, Capability.Float8UnsignedE8M0EXT],
  [Basic.FloatMxInt8]: [FPEncoding.MXInt8EXT, MICROSCALING, Capability.MXInt8EXT],
};

/** The SPIR-V type of a float that has an encoding of its own, such as `bfloat16_t`. */
export function encodedTypeOf(e: Emitter, basic: Basic): SpirvType | undefined {
  const row = encodings[basic];
  if (row === undefined) return undefined;
  e.require({ extension: row[1], capabilities: [row[2]] });
  return e.types.encodedFloat(traits[basic].bits, row[0]);
}

const families: Readonly<Record<Exclude<ExtendedFamily, "spirv_type">, readonly [Op, extension: string, Capability]>> =
  {
    coopmat: [Op.TypeCooperativeMatrixKHR, "SPV_KHR_cooperative_matrix", Capability.CooperativeMatrixKHR],
    coopmatNV: [Op.TypeCooperativeMatrixNV, "SPV_NV_cooperative_matrix", Capability.CooperativeMatrixNV],
    coopvecNV: [Op.TypeVectorIdEXT, "SPV_NV_cooperative_vector", Capability.CooperativeVectorNV],
    vector: [Op.TypeVectorIdEXT, "SPV_EXT_long_vector", Capability.LongVectorEXT],
    tensorARM: [Op.TypeTensorARM, "SPV_ARM_tensors", Capability.TensorsARM],
    tensorLayoutNV: [Op.TypeTensorLayoutNV, "SPV_NV_tensor_addressing", Capability.TensorAddressingNV],
    tensorViewNV: [Op.TypeTensorViewNV, "SPV_NV_tensor_addressing", Capability.TensorAddressingNV],
  };

export function extendedTypeOf(e: Emitter, type: ExtendedType): SpirvType {
  const { family, basic, size, parameters } = type;
  if (family === "spirv_type") return rawTypeOf(e, type.raw as RawType);
  const [op, extension, capability] = families[family];
  const component = type.component === VOID ? undefined : valueType(e, type.component);
  const isFixed = family === "vector" && parameters[0].specialized === undefined;
  if (!isFixed || size < 2 || size > 4) e.require({ extension, capabilities: [capability] });
  if (isFixed && component !== undefined) return e.types.vector(component, size);

  if (component !== undefined && hasComponents(type) && family !== "vector") {
    e.builder.narrowTypes.requireArithmetic(component.contents & (Contents.Float16 | Contents.Int8));
    const inMatrix = encodings[basic]?.[3];
    if (inMatrix !== undefined && family === "coopmat") e.builder.require(inMatrix);
  }
  // A view has a flag and then one number for each of its dimensions.
  const isView = family === "tensorViewNV";
  const operands = (isView ? parameters.slice(0, 2 + parameters[0].count) : parameters).map(
    ({ count, specialized }, i) => {
      if (specialized !== undefined) return e.specialized(specialized);
      return isView && i === 1 ? e.constants.scalar(e.types.bool(), count) : e.constants.uint(count);
    },
  );
  if (component !== undefined) operands.unshift(component.id);
  const result = e.types.other(op, operands, hasComponents(type) ? component : undefined);
  result.count = size || 1;
  return result;
}
