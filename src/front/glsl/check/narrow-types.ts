// The storage extensions let 8-bit and 16-bit values be loaded, stored and converted, and nothing more.

import { markSpecConstant } from "../../../core/semantics/constness.ts";
import { constructNumeric } from "../../../core/semantics/construct.ts";
import type { Position } from "../../../core/source/sources.ts";
import { unaryNode } from "../../../core/tree/build.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, isFloating, isSigned, traits } from "../../../core/types/basic.ts";
import { isSpecConstant } from "../../../core/types/qualifier.ts";
import { contains } from "../../../core/types/queries.ts";
import { type NumericType, type Type, withBasic } from "../../../core/types/type.ts";
import type { BuiltInSignature } from "../builtins/functions/family.ts";
import type { Dialect, Feature } from "../language/dialect.ts";
import type { Extension } from "../language/extensions.ts";
import type { Context } from "./context.ts";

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
    const feature = basic === Basic.Float ? undefined : ARITHMETIC[basic];
    if (feature && !dialect.require(position, feature, `'${signature.name}' with '${traits[basic].name}'`)) return;
  }
}

/** Whether the shader may only move values of this basic type. */
export function isStorageOnly(dialect: Dialect, basic: Basic): boolean {
  const feature = ARITHMETIC[basic];
  return feature !== undefined && !dialect.has(feature);
}

/** For a use of the type, named by `what`, that is more than moving a scalar or vector. */
export function requireArithmetic({ dialect }: Context, position: Position, type: Type, what: string): void {
  if (type.basic !== Basic.Float && type.basic !== Basic.Int && dialect.behaviours.size > 0)
    requireOfParts(dialect, position, type, what);
}

function requireOfParts(dialect: Dialect, position: Position, type: Type, what: string): void {
  contains(type, ({ basic }) => {
    const feature = ARITHMETIC[basic];
    return feature !== undefined && !dialect.require(position, feature, `${what} with '${traits[basic].name}'`);
  });
}

/** Such a value is made as one of 32 bits, and narrowed at run time: the module may not hold a constant of its type. */
export function constructStorageOnly(position: Position, type: NumericType, argument: Expression): Expression {
  const wide = withBasic(type, isFloating(type.basic) ? Basic.Float : isSigned(type.basic) ? Basic.Int : Basic.Uint);
  const value = argument.type === wide ? argument : constructNumeric(position, wide, [argument]);
  const node = unaryNode(argument.position, type, Operator.Convert, value);
  if (isSpecConstant(value.qualifier)) markSpecConstant(node);
  return node;
}
