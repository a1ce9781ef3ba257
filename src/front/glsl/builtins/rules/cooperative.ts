// The rules on the arguments of the functions of cooperative matrices, cooperative vectors and tensors.

import { isConstant } from "../../../../core/semantics/constness.ts";
import { type Expression, NodeKind } from "../../../../core/tree/nodes.ts";
import { Basic, isArithmetic, traits } from "../../../../core/types/basic.ts";
import { isCooperativeMatrix, MatrixParameter, sameShape } from "../../../../core/types/extended.ts";
import { Storage } from "../../../../core/types/qualifier.ts";
import {
  componentCount,
  containsSpecializedLength,
  elementCount,
  elementType,
  sameLength,
  sameType,
  typeName,
} from "../../../../core/types/queries.ts";
import {
  type ArrayLength,
  arrayLength,
  arrayType,
  FUNCTION,
  type Type,
  TypeKind,
  UINT,
  UNSIZED,
} from "../../../../core/types/type.ts";
import { TensorOperands } from "../../../../spirv/generated/enums.ts";
import type { Feature } from "../../language/dialect.ts";
import { accessPath, type Call, type CallSite, type Rule } from "./call.ts";

export const cooperativeRules: Readonly<Record<string, Rule>> = {
  coopMatLoad: requireMemory,
  coopMatStore: requireMemory,
  coopMatLoadNV: requireMemory,
  coopMatStoreNV: requireMemory,
  coopMatStoreTensorNV: requireMemory,
  coopVecLoadNV: requireMemory,
  coopVecStoreNV: requireMemory,
  coopMatLoadTensorNV: checkTensorLoad,
  coopMatMulAdd: checkMultiplyAdd,
  coopMatReduceNV: checkReduction,
  coopMatReduceEXT: checkReduction,
  coopMatPerElementNV: checkPerElement,
  coopMatPerElementEXT: checkPerElement,
  coopVecMatMulNV: (call) => requireConstants(call, 2, 5, 6, 7, 8, 9),
  coopVecMatMulAddNV: (call) => requireConstants(call, 2, 5, 8, 9, 10, 11, 12),
  coopVecOuterProductAccumulateNV: (call) => requireConstants(call, 5, 6),
  saturatedConvertEXT: checkSaturation,
  bitcastQCOM: checkArrayCast,
  extractSubArrayQCOM: (call) => requireOutput(call, 2),
  vectorToCoopmatQCOM: (call) => requireOutput(call, 1),
  coopmatToVectorQCOM: (call) => requireOutput(call, 1),
  setTensorLayoutBlockSizeNV: checkRank,
  setTensorLayoutDimensionNV: checkRank,
  setTensorLayoutStrideNV: checkRank,
  setTensorViewDimensionsNV: checkRank,
  setTensorViewStrideNV: checkRank,
  sliceTensorLayoutNV: checkRank,
  tensorReadARM: checkTensorAccess,
  tensorWriteARM: checkTensorAccess,
  tensorSizeARM: checkTensorSize,
};

function requireOutput({ written, args }: Call, index: number): void {
  written.push(args[index]);
}

function requireConstants(call: Call, ...indices: number[]): void {
  for (const i of indices) {
    if (!isConstant(call.args[i])) call.refuse(`needs a constant expression for argument ${i + 1}`, "not-constant");
  }
}

function requireMemory(call: Call): void {
  const isMemory = ({ qualifier: { storage }, type }: Expression): boolean =>
    storage === Storage.Buffer || storage === Storage.Shared || type.basic === Basic.Reference;
  if (!accessPath(call.args[1]).some(isMemory)) call.refuse("needs an array in a buffer or in shared memory");
}

function parameterOf({ args }: Call, index: number, which: number): ArrayLength {
  const { type } = args[index];
  return (type.kind === TypeKind.Extended && type.parameters[which]) || arrayLength(UNSIZED);
}

function checkRank(call: Call): void {
  const { count, specialized } = parameterOf(call, 0, 0);
  const wanted = call.operation === "sliceTensorLayoutNV" ? 2 * count : count;
  if (count > 0 && !specialized && call.args.length !== wanted + 1)
    call.refuse(`needs ${wanted} numbers for this tensor`);
}

function checkMultiplyAdd(call: Call): void {
  const agree = (a: number, first: number, b: number, second: number): boolean => {
    const [left, right] = [parameterOf(call, a, first), parameterOf(call, b, second)];
    // Two computed sizes may well be equal.
    const areComputed = [left, right].every(({ specialized }) => specialized && specialized.variable === undefined);
    return areComputed || sameLength(left, right);
  };
  ["A", "B", "Accumulator"].forEach((use, i) => {
    if (parameterOf(call, i, MatrixParameter.Use).count !== i)
      call.refuse(`needs a matrix of 'gl_MatrixUse${use}' as argument ${i + 1}`);
  });
  if (!agree(0, MatrixParameter.Columns, 1, MatrixParameter.Rows))
    call.refuse("needs as many columns in the first matrix as rows in the second");
  if (
    !agree(0, MatrixParameter.Rows, 2, MatrixParameter.Rows) ||
    !agree(1, MatrixParameter.Columns, 2, MatrixParameter.Columns)
  )
    call.refuse("adds a matrix of another size than the product");
  if (call.args.length > 3) call.constantAt(3, "its operands");
}

/** The function that is an argument must have these types, or where one is left out any type. */
function checkCallback(call: Call, argument: Expression, result: Type | undefined, wanted: (Type | undefined)[]): void {
  if (argument.kind !== NodeKind.Call) return;
  const { name, parameters, returnType } = argument.callee;
  if (parameters.some(({ qualifier }) => qualifier.storage !== Storage.ReadOnly)) {
    call.refuse(`needs every parameter of '${name}' to be 'const in'`);
  }
  if (parameters.length !== wanted.length || wanted.some((type, i) => type && !sameType(type, parameters[i].type))) {
    call.refuse(
      `needs '${name}' to take (${wanted.map((type) => (type ? typeName(type) : "a reference")).join(", ")})`,
    );
  }
  if (result !== undefined && returnType !== result) call.refuse(`needs '${name}' to return '${typeName(result)}'`);
}

function checkTensorLoad(call: Call): void {
  requireMemory(call);
  const component = elementType(call.args[0].type);
  call.args
    .filter(({ type }) => type === FUNCTION)
    .forEach((decoder, i) => {
      if (decoder.kind !== NodeKind.Call) return;
      const { name, parameters, returnType } = decoder.callee;
      const coordinates = arrayType(UINT, arrayLength(parameterOf(call, 3, 0).count));
      checkCallback(call, decoder, i === 0 ? component : undefined, [undefined, coordinates, coordinates]);
      if (parameters[0]?.type.kind !== TypeKind.Reference)
        call.refuse(`needs '${name}' to take a buffer reference first`);
      if (i === 0) return;
      call.requireExtension("GL_NV_cooperative_matrix_decode_vector", "with two functions");
      if (returnType.basic !== component.basic || returnType.columns > 0 || ![2, 4, 8].includes(returnType.size)) {
        call.refuse(`needs '${name}' to return 2, 4 or 8 of '${typeName(component)}'`);
      }
    });
}

function checkReduction(call: Call): void {
  const component = elementType(call.args[1].type);
  call.constantAt(2, "the kind of reduction");
  checkCallback(call, call.args[3], component, [component, component]);
}

function checkPerElement(call: Call): void {
  const [result, matrix, callback, ...rest] = call.args;
  if (callback?.type !== FUNCTION || !isCooperativeMatrix(matrix.type) || !sameType(result.type, matrix.type)) {
    call.refuse("needs two cooperative matrices of one type, and a function");
    return;
  }
  requireOutput(call, 0);
  const { component } = matrix.type;
  const passed = rest.map(({ type }) => (sameType(type, matrix.type) ? component : type));
  checkCallback(call, callback, component, [UINT, UINT, component, ...passed]);
}

function checkSaturation(call: Call): void {
  const [to, from] = call.args.map(({ type }) => type);
  const isByte = ({ basic }: Type): boolean => basic === Basic.FloatE4M3 || basic === Basic.FloatE5M2;
  if (call.args.length !== 2 || !isByte(to) || isByte(from) || !isArithmetic(from.basic)) {
    call.refuse("needs an 8-bit float to write to, and a number of another type");
  } else if (to.kind === TypeKind.Array || !convertsByComponent(call.context, from, to)) {
    call.refuse("needs two arguments of one shape");
  } else {
    requireOutput(call, 0);
  }
}

function checkArrayCast(call: Call): void {
  requireOutput(call, 1);
  const types = call.args.map(({ type }) => type);
  const [from, to] = types.map((type) => componentCount(type) * traits[type.basic].bits);
  if (from !== to && !types.some(containsSpecializedLength))
    call.refuse("needs two arrays of the same number of bytes");
}

function checkTensorAccess(call: Call): void {
  const [{ type: tensor }, coordinates, data, , outside] = call.args;
  if (tensor.kind !== TypeKind.Extended || tensor.parameters.length === 0) return;
  const isRead = call.operation === "tensorReadARM";
  const [rank] = tensor.parameters;
  const component = `'${typeName(tensor.component)}'`;
  if (elementCount(coordinates.type) !== rank.count) call.refuse(`needs ${rank.count} coordinates for this tensor`);
  if (data.type.basic !== tensor.component.basic) call.refuse(`needs data of ${component} for this tensor`);
  if (isRead) requireOutput(call, 2);
  const operands = call.args.length > 3 ? (call.constantAt(3, "its operands") ?? 0) : 0;
  if (!(operands & TensorOperands.OutOfBoundsValueARM)) return;
  if (!isRead) call.refuse("takes no value for what is out of bounds");
  else if (outside?.type !== tensor.component || !isConstant(outside)) {
    call.refuse(`needs a constant ${component} as the value of what is out of bounds`);
  }
}

function checkTensorSize(call: Call): void {
  requireConstants(call, 1);
  const rank = parameterOf(call, 0, 0).count || Infinity;
  if ((call.integerAt(1) ?? 0) >= rank) call.refuse(`needs a dimension below ${rank} for this tensor`);
}

/** Lets a constructor or `saturatedConvertEXT` change the use of a matrix. */
const USE_CONVERSIONS: Feature = {
  extensions: ["GL_NV_cooperative_matrix2", "GL_EXT_cooperative_matrix_maintenance1"],
};

/** Whether a value of one type can be converted to the other, component by component. */
export function convertsByComponent({ dialect }: CallSite, from: Type, to: Type): boolean {
  if (!isCooperativeMatrix(from) || !isCooperativeMatrix(to) || !dialect.has(USE_CONVERSIONS)) {
    return sameShape(from, to);
  }
  return sameShape({ ...from, parameters: from.parameters.slice(0, MatrixParameter.Use) }, to);
}
