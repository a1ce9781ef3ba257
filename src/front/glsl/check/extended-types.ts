// Giving an extended type its parameters, constructing it, and where it and the encoded floats may be kept.

import { constructFromParts } from "../../../core/semantics/construct.ts";
import { convertComponents } from "../../../core/semantics/conversions.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { constructNode } from "../../../core/tree/build.ts";
import { type Expression, NodeKind } from "../../../core/tree/nodes.ts";
import { Basic, isEncoded, isMicroscaling, traits } from "../../../core/types/basic.ts";
import {
  type ExtendedFamily,
  type ExtendedType,
  extendedType,
  hasComponents,
  isCooperativeMatrix,
  isExtendedVector,
  isLongVector,
  MatrixParameter,
} from "../../../core/types/extended.ts";
import { isSpecConstant, Storage, storageNames } from "../../../core/types/qualifier.ts";
import { componentCount, contains, isNumeric, sameType, typeName } from "../../../core/types/queries.ts";
import {
  type ArrayLength,
  arrayLength,
  BOOL,
  FLOAT,
  INT,
  scalarType,
  type Type,
  TypeKind,
  UINT,
  VOID,
} from "../../../core/types/type.ts";
import { CooperativeMatrixUse, TensorClampMode } from "../../../spirv/generated/enums.ts";
import { convertsByComponent } from "../builtins/rules/cooperative.ts";
import type { Extension } from "../language/extensions.ts";
import { defaultOf } from "./arrays.ts";
import type { Context } from "./context.ts";
import { quotedType } from "./values.ts";

/** What stands in angle brackets. */
export interface TypeArguments {
  readonly component: Type | undefined;
  readonly values: readonly Expression[];
}

/** The least number of numeric parameters, and the defaults of those that may follow. */
const PARAMETERS: Readonly<Partial<Record<ExtendedFamily, readonly [least: number, ...defaults: number[]]>>> = {
  coopmat: [4],
  coopmatNV: [3],
  tensorLayoutNV: [1, TensorClampMode.Undefined],
  tensorViewNV: [1, 0, 0, 1, 2, 3, 4],
};

const TENSOR_EXTENSIONS: Readonly<Partial<Record<Basic, Extension>>> = {
  [Basic.BFloat16]: "GL_ARM_tensors_bfloat16",
  [Basic.FloatE5M2]: "GL_ARM_tensors_float_e5m2",
  [Basic.FloatE4M3]: "GL_ARM_tensors_float_e4m3",
};

/** `keyword` is the type as its keyword alone gives it. After an error the result is as near as can be. */
export function instantiate(context: Context, position: Position, keyword: Type, given: TypeArguments): Type {
  const refuse = (fault: string): void =>
    context.diagnostics.error(position, "bad-type", `'${typeName(keyword)}' ${fault}`);
  if (keyword.kind !== TypeKind.Extended || keyword.parameters.length > 0) {
    refuse("takes no parameters");
    return keyword;
  }
  const { family } = keyword;
  const { switches } = context.module.modes;
  if (family.startsWith("coop")) switches.add("use_vulkan_memory_model");
  if (family.startsWith("coop") || family === "tensorARM") switches.add("use_storage_buffer");
  const parameters = given.values.map((value) => checkTypeParameter(context, value));
  let component = given.component ?? VOID;
  if (family === "coopmatNV") component = sizedLike(keyword.basic, parameters.shift()?.count);
  if (!suits(family, component)) {
    refuse(component === VOID ? "needs a type of component" : `cannot have components of '${typeName(component)}'`);
    if (component === VOID && parameters.length === 0) return family === "vector" ? FLOAT : keyword;
    component = FLOAT;
  }
  const needed = family === "tensorARM" ? TENSOR_EXTENSIONS[component.basic] : undefined;
  if (needed) context.dialect.require(position, { extensions: [needed] }, `a tensor of '${typeName(component)}'`);

  const [least, ...defaults] = PARAMETERS[family] ?? [1];
  const most = least + defaults.length;
  if (parameters.length < least || parameters.length > most) {
    refuse(`has ${parameters.length} numbers as parameters, and takes ${least}${most > least ? ` to ${most}` : ""}`);
  } else if (least === 1 && parameters[0].count === 0 && parameters[0].specialized === undefined) {
    refuse("cannot have 0 as its first number");
  } else if (
    family === "coopmat" &&
    parameters[MatrixParameter.Use].count > CooperativeMatrixUse.MatrixAccumulatorKHR
  ) {
    refuse("must end in 'gl_MatrixUseA', 'gl_MatrixUseB' or 'gl_MatrixUseAccumulator'");
  } else if (family !== "tensorARM" && least === 1 && parameters[0].count > (component === VOID ? 5 : MAX_LENGTH)) {
    refuse(`cannot have ${parameters[0].count} as its first number`);
    parameters.length = 0;
  }
  const complete = Array.from({ length: most }, (_, i) => parameters[i] ?? arrayLength(defaults[i - least] ?? 1));
  return extendedType(family, component, complete);
}

/** A longer vector could not be constructed in one instruction. */
const MAX_LENGTH = Limit.InstructionWords - 3;

function suits(family: ExtendedFamily, component: Type): boolean {
  if (family === "tensorLayoutNV" || family === "tensorViewNV") return component === VOID;
  if (component.kind === TypeKind.Extended) return component.family === "spirv_type";
  if (component.kind !== TypeKind.Scalar) return false;
  return component !== BOOL || family === "vector" || family === "tensorARM";
}

/** The matrices of NV give their components by a keyword and a width. */
function sizedLike(like: Basic, bits: number | undefined): Type {
  for (let basic = Basic.Int8; basic <= Basic.Double; basic++) {
    if (traits[basic].domain === traits[like].domain && traits[basic].bits === bits) return scalarType(basic);
  }
  return VOID;
}

function checkTypeParameter({ diagnostics }: Context, value: Expression): ArrayLength {
  const isWhole = value.type === INT || value.type === UINT || value.type === BOOL;
  if (isWhole && isSpecConstant(value.qualifier)) return arrayLength(defaultOf(value), value);
  if (isWhole && value.kind === NodeKind.Constant && value.value[0] >= 0) return arrayLength(Number(value.value[0]));
  diagnostics.error(value.position, "not-constant", "the parameter of a type must be a constant integer, 0 or more");
  return arrayLength(1);
}

/** The node, or what is wrong. */
export function constructExtended(
  context: Context,
  position: Position,
  type: ExtendedType,
  args: Expression[],
): Expression | string {
  if (!hasComponents(type)) return "the type has no constructor";
  const [first] = args;
  if (isExtendedVector(type)) {
    let given = 0;
    for (const { type: part } of args) {
      if (!isNumeric(part) && !isExtendedVector(part)) return `an argument is '${typeName(part)}'`;
      if (given >= type.size && !type.parameters[0].specialized) return "there are too many arguments";
      given += componentCount(part);
    }
    const isScalar = args.length === 1 && first.type.kind === TypeKind.Scalar;
    if (given < type.size && !isScalar) return `the arguments have ${given} of its ${type.size} components`;
  } else if (args.length > 1 || (first.type.kind !== TypeKind.Scalar && !isCooperativeMatrix(first.type))) {
    return "it takes one scalar or one cooperative matrix";
  } else if (first.type.kind !== TypeKind.Scalar) {
    if (!convertsByComponent(context, first.type, type)) return `it has another shape than ${quotedType(first)}`;
    if (first.kind !== NodeKind.Constant)
      return sameType(first.type, type) ? first : constructNode(position, type, args);
  }
  if (type.basic === Basic.Abstract)
    return first.type === type.component ? constructNode(position, type, args) : "the type has no constructor";
  const parts = args.map((argument) => convertComponents(argument, type.basic));
  return parts.length === 1 && sameType(parts[0].type, type) ? parts[0] : constructFromParts(position, type, parts);
}

/** What is wrong with converting the argument of a constructor, if an encoded float is on either side. */
export function encodingFault(argument: Expression, to: Basic): string | undefined {
  const from = argument.type.basic;
  if (from === to || argument.kind === NodeKind.Constant) return undefined;
  if (isMicroscaling(to)) return `only a constant can be converted to '${traits[to].name}'`;
  const hasBool = from === Basic.Bool || to === Basic.Bool;
  return hasBool && (isEncoded(from) || isEncoded(to)) ? `'${traits[from].name}' cannot be converted to it` : undefined;
}

/** For a variable, or a member of a block, with this storage. */
export function checkRepresentable({ diagnostics }: Context, position: Position, type: Type, storage: Storage): void {
  const isInterface = storage === Storage.In || storage === Storage.Out;
  if (!isInterface && storage !== Storage.Shared && storage !== Storage.Buffer && storage !== Storage.Uniform) return;
  const isUnfit = (part: Type): boolean => {
    if (isEncoded(part.basic) && (isInterface || traits[part.basic].bits < 8)) return true;
    if (part.kind !== TypeKind.Extended) return false;
    // What a buffer holds must have a known size.
    if (isLongVector(part)) return isInterface || (storage !== Storage.Shared && !!part.parameters[0].specialized);
    return part.family !== "spirv_type" && part.family !== "tensorARM";
  };
  if (contains(type, isUnfit)) {
    diagnostics.error(position, "bad-type", `'${typeName(type)}' cannot be kept in '${storageNames[storage]}' storage`);
  }
}
