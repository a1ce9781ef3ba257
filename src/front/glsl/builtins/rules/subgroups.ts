// The rules on the arguments of subgroup operations.

import { SpirvVersion } from "../../../../core/source/target.ts";
import { Basic } from "../../../../core/types/basic.ts";
import { EVERY_VERSION, type Feature } from "../../language/dialect.ts";
import type { Extension } from "../../language/extensions.ts";
import type { Call } from "./call.ts";

const SUBGROUPS: Feature = { ...EVERY_VERSION, spirv: SpirvVersion.V1_3 };

const EXTENDED_TYPES: Readonly<Partial<Record<Basic, Extension>>> = {
  [Basic.Int8]: "GL_EXT_shader_subgroup_extended_types_int8",
  [Basic.Uint8]: "GL_EXT_shader_subgroup_extended_types_int8",
  [Basic.Int16]: "GL_EXT_shader_subgroup_extended_types_int16",
  [Basic.Uint16]: "GL_EXT_shader_subgroup_extended_types_int16",
  [Basic.Int64]: "GL_EXT_shader_subgroup_extended_types_int64",
  [Basic.Uint64]: "GL_EXT_shader_subgroup_extended_types_int64",
  [Basic.Float16]: "GL_EXT_shader_subgroup_extended_types_float16",
};

export function checkSubgroupOperation(call: Call): void {
  const { operation, args } = call;
  call.require(SUBGROUPS);
  const extension = args.length > 0 ? EXTENDED_TYPES[args[0].type.basic] : undefined;
  if (extension !== undefined) call.requireExtension(extension, "on this type");
  if (operation.startsWith("subgroupQuadA")) call.requireExtension("GL_EXT_shader_quad_control");
  if (operation.startsWith("subgroupClustered")) {
    const size = call.constantAt(args.length - 1, "its cluster size") ?? 1;
    if (size < 1 || size & (size - 1)) call.refuse("needs a cluster size that is a power of two");
  } else if (operation.endsWith("Broadcast") && call.context.dialect.target.spirv < SpirvVersion.V1_5) {
    call.constantAt(1, "the invocation before SPIR-V 1.5");
  }
}
