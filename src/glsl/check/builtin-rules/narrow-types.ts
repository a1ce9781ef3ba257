// The storage extensions let 8-bit and 16-bit values be loaded, stored and converted, but given to no function.

import type { Position } from "../../../source/sources.ts";
import { Basic, traits } from "../../../types/basic.ts";
import type { BuiltInSignature } from "../../builtins/index.ts";
import type { Dialect, Feature } from "../../dialect.ts";
import type { Extension } from "../../extensions.ts";

function arithmetic(...extensions: Extension[]): Feature {
  return { extensions: [...extensions, "GL_EXT_shader_explicit_arithmetic_types", "GL_NV_gpu_shader5"] };
}

const BYTES = arithmetic("GL_EXT_shader_explicit_arithmetic_types_int8");
const SHORTS = arithmetic("GL_EXT_shader_explicit_arithmetic_types_int16", "GL_AMD_gpu_shader_int16");
const HALVES = arithmetic("GL_EXT_shader_explicit_arithmetic_types_float16", "GL_AMD_gpu_shader_half_float");

const ARITHMETIC: Readonly<Partial<Record<Basic, Feature>>> = {
  [Basic.Int8]: BYTES,
  [Basic.Uint8]: BYTES,
  [Basic.Int16]: SHORTS,
  [Basic.Uint16]: SHORTS,
  [Basic.Float16]: HALVES,
};

/** Reports the first type in the signature that the shader may not compute with. */
export function checkNarrowTypes(dialect: Dialect, position: Position, signature: BuiltInSignature): void {
  const { parameters, returnType } = signature;
  if (signature.isGeneric) return;
  for (let i = 0; i <= parameters.length; i++) {
    const { basic } = i < parameters.length ? parameters[i].type : returnType;
    const feature = ARITHMETIC[basic];
    if (feature && !dialect.require(position, feature, `'${signature.name}' with '${traits[basic].name}'`)) return;
  }
}
