// Checking constructors: GLSL 4.60, 5.4.

import { intrinsicNamed } from "../../../core/intrinsics/index.ts";
import { isConstant, markSpecConstant } from "../../../core/semantics/constness.ts";
import { constructFromParts, constructNumeric } from "../../../core/semantics/construct.ts";
import { convertImplicitly } from "../../../core/semantics/conversions.ts";
import type { Position } from "../../../core/source/sources.ts";
import { constructNode, intrinsicNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { Basic, isEncoded, isFloating } from "../../../core/types/basic.ts";
import { isExtendedVector } from "../../../core/types/extended.ts";
import { Flag, TEMPORARY, withFlags } from "../../../core/types/qualifier.ts";
import {
  componentCount,
  containsBasic,
  isNumeric,
  isOpaque,
  isUnsizedArray,
  typeName,
} from "../../../core/types/queries.ts";
import { SamplerFlag, SamplerForm, type SamplerType, samplerType } from "../../../core/types/sampler.ts";
import {
  type ArrayType,
  arrayLength,
  arrayType,
  type NumericType,
  type StructType,
  type Type,
  TypeKind,
  UNSIZED,
} from "../../../core/types/type.ts";
import * as features from "../language/features.ts";
import { adoptLengths } from "./arrays.ts";
import type { Context } from "./context.ts";
import { constructExtended, encodingFault } from "./extended-types.ts";
import { constructStorageOnly, isStorageOnly, requireArithmetic } from "./narrow-types.ts";
import { convertAddress } from "./references.ts";
import { errorValue, holdsHandle, quotedType, requireReadable } from "./values.ts";

export function checkConstructor(context: Context, position: Position, type: Type, args: Expression[]): Expression {
  return tryConstructor(context, position, type, args) ?? errorValue(position);
}

/** Checks a constructor such as `vec3(a, b)` and gives its node, or reports why it cannot. */
export function tryConstructor(
  context: Context,
  position: Position,
  type: Type,
  args: Expression[],
): Expression | undefined {
  let isUsual = args.length > 0 && isUsualComponent(type);
  for (let i = 0; i < args.length; i++) {
    requireReadable(context, position, args[i]);
    isUsual &&= isUsualComponent(args[i].type);
  }
  const outcome =
    isUsual && isNumeric(type)
      ? constructFromComponents(context, position, type, args)
      : construct(context, position, type, args);
  if (typeof outcome !== "string") {
    const isComposite = outcome.kind === NodeKind.Construct && type.kind !== TypeKind.Sampler;
    if (isComposite && outcome.args.every(isConstant) && context.dialect.isOn("GL_EXT_spec_constant_composites")) {
      markSpecConstant(outcome);
    }
    return outcome;
  }
  context.diagnostics.error(position, "bad-constructor", `cannot construct '${typeName(type)}': ${outcome}`);
  return undefined;
}

/** No address, handle or encoded float is made of these, or into them. */
function isUsualComponent({ basic }: Type): boolean {
  return basic === Basic.Float || basic === Basic.Int;
}

/** The node, or what is wrong. */
type Outcome = Expression | string;

function construct(context: Context, position: Position, type: Type, args: Expression[]): Outcome {
  if (args.length === 0) return "there are no arguments";
  if (type.kind !== TypeKind.Array && type.kind !== TypeKind.Struct) {
    for (const argument of args) {
      const fault =
        isEncoded(type.basic) || isEncoded(argument.type.basic) ? encodingFault(argument, type.basic) : undefined;
      if (fault !== undefined) return fault;
    }
  }
  const fromAddress = convertAddress(context, position, type, args) ?? convertBindless(context, type, args);
  if (fromAddress !== undefined) return fromAddress;
  if (isNumeric(type)) return constructFromComponents(context, position, type, args);
  requireArithmetic(context, position, type, "constructing an array or struct");
  if (args.some((argument) => isUnsizedArray(argument.type))) return "an argument is an array without a length";
  switch (type.kind) {
    case TypeKind.Array:
      return constructArray(context, position, type, args);
    case TypeKind.Struct:
      return constructStruct(context, position, type, args);
    case TypeKind.Extended:
      return constructExtended(context, position, type, args);
    case TypeKind.Sampler:
      return combineSampler(position, type, args);
    default:
      return "the type has no constructor";
  }
}

function constructFromComponents(context: Context, position: Position, type: NumericType, args: Expression[]): Outcome {
  const wanted = componentCount(type);
  let given = 0;
  for (let i = 0; i < args.length; i++) {
    const from = args[i].type;
    if (from.kind > TypeKind.Matrix && !isExtendedVector(from)) return `an argument is ${quotedType(args[i])}`;
    if (type.kind === TypeKind.Matrix && from.kind === TypeKind.Matrix) {
      context.dialect.require(position, features.matrixFromMatrix, "a matrix made from a matrix");
      return args.length > 1 ? "a matrix must be the only argument" : constructNumeric(position, type, args);
    }
    const changesDomain =
      (from.basic !== type.basic && isFloating(from.basic) !== isFloating(type.basic)) || type.basic === Basic.Bool;
    if (changesDomain && !isStorageOnly(context.dialect, type.basic)) {
      requireArithmetic(context, position, from, "a conversion that does more than widen");
    }
    if (given >= wanted) return "there are too many arguments";
    given += from.size * (from.columns || 1);
  }
  if (given < wanted && given !== 1) return `the arguments have ${given} of its ${wanted} components`;
  if (isStorageOnly(context.dialect, type.basic)) {
    if (args.length > 1) requireArithmetic(context, position, type, "constructing from several values");
    else if (args[0].type.basic !== type.basic) return constructStorageOnly(position, type, args[0]);
  }
  return constructNumeric(position, type, args);
}

function constructArray(context: Context, position: Position, written: ArrayType, args: Expression[]): Outcome {
  context.dialect.require(position, features.arrayObjects, "an array constructor");
  if ((isOpaque(written) && holdsHandle(context, written)) || written.basic === Basic.Void)
    return "the type has no constructor";
  const length = written.length.count === UNSIZED ? arrayLength(args.length) : written.length;
  if (length.count !== args.length) return `it has ${length.count} elements, not ${args.length}`;
  const type = arrayType(adoptLengths(written.element, args[0].type), length);
  return constructParts(context, position, type, args, () => type.element);
}

function constructStruct(context: Context, position: Position, type: StructType, args: Expression[]): Outcome {
  const { members } = type;
  if (members.length !== args.length) return `it has ${members.length} members, not ${args.length}`;
  return constructParts(context, position, type, args, (i) => members[i].type);
}

function constructParts(
  context: Context,
  position: Position,
  type: Type,
  args: Expression[],
  partType: (index: number) => Type,
): Outcome {
  const parts: Expression[] = [];
  for (const [i, argument] of args.entries()) {
    const part =
      isOpaque(argument.type) && holdsHandle(context, argument.type)
        ? undefined
        : convertImplicitly(context.conversions, argument, partType(i));
    if (part === undefined)
      return `argument ${i + 1} is ${quotedType(argument)}, where '${typeName(partType(i))}' is needed`;
    parts.push(part);
  }
  // A constant cannot hold a reference.
  return containsBasic(type, Basic.Reference)
    ? constructNode(position, type, parts)
    : constructFromParts(position, type, parts);
}

function combineSampler(position: Position, type: SamplerType, args: Expression[]): Outcome {
  if (type.form !== SamplerForm.Combined) return "the type has no constructor";
  const texture = samplerType(SamplerForm.Texture, type.sampled, type.dimension, type.flags & ~SamplerFlag.Shadow);
  const sampler = args[1]?.type;
  const isSampler = sampler?.kind === TypeKind.Sampler && sampler.form === SamplerForm.Sampler;
  if (args.length !== 2 || args[0].type !== texture || !isSampler)
    return `it takes a '${typeName(texture)}' and a 'sampler'`;
  // As in glslang, a comparing sampler makes this mention of the texture a depth texture.
  if (sampler.flags & SamplerFlag.Shadow) {
    args[0].type = samplerType(texture.form, texture.sampled, texture.dimension, texture.flags | SamplerFlag.Shadow);
  }
  return constructNode(position, type, args);
}

/** GL_ARB_bindless_texture makes a sampler or image from its handle, and the other way round. */
function convertBindless({ dialect }: Context, type: Type, args: Expression[]): Expression | undefined {
  const from = args[0].type;
  const handle = type.kind === TypeKind.Sampler ? from : from.kind === TypeKind.Sampler ? type : undefined;
  const isPair =
    handle?.kind === TypeKind.Vector &&
    handle.size === 2 &&
    (handle.basic === Basic.Uint || handle.basic === Basic.Int);
  if (!isPair || args.length > 1 || !dialect.has(features.bindless)) return undefined;
  const node = intrinsicNode(
    args[0].position,
    type,
    intrinsicNamed(handle === from ? "packUint2x32" : "unpackUint2x32"),
    args,
  );
  node.qualifier = TEMPORARY;
  return node;
}

/** `(type) value`, by GL_NV_explicit_typecast. */
export function checkCast(context: Context, position: Position, type: Type, operand: Expression): Expression {
  if (operand.kind === NodeKind.Binary && operand.operator === Operator.Comma) {
    context.diagnostics.warn(position, "bad-constructor", "a cast takes only the last value of a list", { facts: [] });
  }
  if (isNumeric(type) || type.kind === TypeKind.Reference) return checkConstructor(context, position, type, [operand]);
  context.diagnostics.error(position, "bad-constructor", `nothing can be cast to '${typeName(type)}'`);
  return operand;
}

/** `nonuniformEXT(value)` */
export function checkNonUniform(context: Context, position: Position, args: Expression[]): Expression {
  if (args.length !== 1) {
    context.diagnostics.error(position, "bad-constructor", "'nonuniformEXT' takes one value");
    return errorValue(position);
  }
  const [value] = args;
  requireReadable(context, position, value);
  const node = intrinsicNode(value.position, value.type, intrinsicNamed("nonuniform"), args);
  node.qualifier = withFlags(TEMPORARY, Flag.NonUniform);
  node.precision = value.precision;
  return node;
}
