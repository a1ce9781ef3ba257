// The types that each instruction asks of its operands and its result. An instruction that is not listed passes.

import { Decoration, Dim, Op, Std450, StorageClass } from "../../spirv/generated/enums.ts";
import { isDecorated, std450Of } from "../ir/annotations.ts";
import type { Instruction, Type } from "../ir/module.ts";
import {
  bitsIn,
  elementOf,
  integerOf,
  isAccessChain,
  isLogicalPointer,
  isOpaque,
  isPointer,
  isScalar,
  isSigned,
  partCount,
  partType,
  pointeeOf,
  rootOf,
  scalarOf,
  storageOf,
  widthOf,
} from "../ir/types.ts";

/** What is wrong, as words that follow the instruction's name, or undefined. */
export type Complaint = string | undefined;

const BOOL = Op.TypeBool;
const INT = Op.TypeInt;
const FLOAT = Op.TypeFloat;

/** What the front end of HLSL may leave for legalizing to mend, besides all that is about textures and buffers. */
export const LEGALIZABLE = {
  choosesPointer: "cannot choose a pointer",
  writesReadOnly: "writes to memory that can only be read",
  changesStorage: "must keep the storage class of its base",
  passesPart: "can pass only a whole variable by reference",
  passesBuffer: "cannot pass a buffer or an input by reference",
  isAtomicOnLocal: "needs memory that is shared",
};

const KINDS: Readonly<Record<number, string>> = { [BOOL]: "booleans", [INT]: "integers", [FLOAT]: "floats" };

/** Whether it is a scalar or a vector of that kind. */
export function isOf(type: Type, kind: Op): boolean {
  return (type.op === Op.TypeVector ? type.args[0] : type).op === kind;
}

/** The types of extensions, such as cooperative matrices, bring rules of their own to the core's instructions. */
function isExotic({ op }: Type): boolean {
  return op > Op.TypeFunction && op !== Op.TypeAccelerationStructureKHR;
}

export function checkOperands(each: Instruction, hasVariablePointers: boolean): Complaint {
  const { op, type, args } = each;
  const first = op === Op.ExtInst ? 1 : 0;
  let isUniform = true;
  for (let i = args.length - 1; i >= first; i--) {
    const given = args[i].type;
    if (given === type) continue;
    isUniform = false;
    if (isExotic(given)) return undefined;
    if (given.op === Op.TypeVoid && op !== Op.FunctionCall && op !== Op.ExtInst) return "takes a void value";
  }
  // Half of all instructions compute floats from floats of the same type.
  if (isUniform && isOf(type, FLOAT) && isUniformOnFloats(each)) return undefined;
  if (isExotic(type)) return undefined;
  if (op === Op.ExtInst) return checkStandard(each);
  if (op === Op.FunctionCall) return checkCall(each, hasVariablePointers);
  if (op >= Op.ImageTexelPointer && op <= Op.ArrayLength) return checkMemory(each, hasVariablePointers);
  if (op >= Op.VectorExtractDynamic && op <= Op.Transpose) return checkComposite(each);
  if (op >= Op.SampledImage && op <= Op.ImageQuerySamples) return checkImage(each);
  if (op >= Op.ConvertFToU && op <= Op.Bitcast) return checkConversion(each);
  if (op >= Op.SNegate && op <= Op.FwidthCoarse) return checkArithmetic(each, hasVariablePointers);
  if (op >= Op.AtomicLoad && op <= Op.AtomicXor) return checkAtomic(each);
  if (op === Op.Phi) return checkChoice(each, args, hasVariablePointers);
  if (op === Op.BranchConditional) return args[0].type.op === BOOL ? undefined : "needs one boolean as its condition";
  if (op === Op.Switch) return args[0].type.op === INT ? undefined : "needs one integer as its selector";
  return undefined;
}

/** Whether all that the instruction asks is that its operands and its result have one type, of floats. */
function isUniformOnFloats(each: Instruction): boolean {
  const { op } = each;
  if (op !== Op.ExtInst) return op === Op.FMul || op === Op.FAdd || op === Op.FSub || op === Op.FDiv;
  const which = std450Of(each);
  return which !== undefined && kindOfStandard(which) === FLOAT;
}

/** The operands are all of the result's type, which is of that kind. */
function checkUniform({ type }: Instruction, kind: Op, operands: readonly Instruction[]): Complaint {
  if (!isOf(type, kind)) return `must give ${KINDS[kind]}`;
  for (const operand of operands) if (operand.type !== type) return "needs operands of its result's type";
  return undefined;
}

/** The operands are of one kind and the result of another, and all have as many components. */
function checkKinds({ type }: Instruction, result: Op, kind: Op, operands: readonly Instruction[]): Complaint {
  if (!isOf(type, result)) return `must give ${KINDS[result]}`;
  for (const operand of operands) {
    if (!isOf(operand.type, kind)) return `needs ${KINDS[kind]}`;
    if (widthOf(operand.type) !== widthOf(type)) return "needs operands with as many components as its result";
  }
  return undefined;
}

/** Integers may differ in their signedness. */
function checkIntegers(each: Instruction, result: Op, operands: readonly Instruction[]): Complaint {
  const complaint = checkKinds(each, result, INT, operands);
  if (complaint !== undefined) return complaint;
  const bits = bitsIn(scalarOf(result === INT ? each.type : operands[0].type));
  return operands.every(({ type }) => bitsIn(scalarOf(type)) === bits) ? undefined : "needs integers of one size";
}

function checkArithmetic(each: Instruction, hasVariablePointers: boolean): Complaint {
  const { op, type, args } = each;
  if (op >= Op.VectorTimesScalar && op <= Op.Dot)
    return isProduct(each) ? undefined : "has operands whose shapes do not make its result";
  switch (op) {
    case Op.FNegate:
    case Op.FAdd:
    case Op.FSub:
    case Op.FMul:
    case Op.FDiv:
    case Op.FRem:
    case Op.FMod:
      return checkUniform(each, FLOAT, args);
    case Op.UDiv:
    case Op.UMod:
      return isSigned(scalarOf(type)) ? "must give unsigned integers" : checkUniform(each, INT, args);
    case Op.Any:
    case Op.All:
      return type.op === BOOL && args[0].type.op === Op.TypeVector && isOf(args[0].type, BOOL)
        ? undefined
        : "needs a vector of booleans, and gives one";
    case Op.Select: {
      const condition = args[0].type;
      if (!isOf(condition, BOOL)) return "needs booleans as its condition";
      if (condition.op === Op.TypeVector && (type.op !== Op.TypeVector || widthOf(condition) !== widthOf(type)))
        return "needs a condition with as many components as its result";
      return checkChoice(each, args.slice(1), hasVariablePointers);
    }
    case Op.BitCount:
      return checkKinds(each, INT, INT, args);
  }
  if (op <= Op.SMod) return checkIntegers(each, INT, args);
  if (op <= Op.SMulExtended) {
    const fits = type.op === Op.TypeStruct && [...type.args, args[1].type].every((half) => half === args[0].type);
    return fits ? undefined : "must give a struct of two members of its operands' type";
  }
  if (op <= Op.Unordered) return checkKinds(each, BOOL, FLOAT, args);
  if (op <= Op.LogicalNot) return checkUniform(each, BOOL, args);
  if (op <= Op.SLessThanEqual) return checkIntegers(each, BOOL, args);
  if (op <= Op.FUnordGreaterThanEqual)
    return args[0].type === args[1].type ? checkKinds(each, BOOL, FLOAT, args) : "needs operands of one type";
  if (op <= Op.ShiftLeftLogical) return checkKinds(each, INT, INT, args) ?? checkIntegers(each, INT, [args[0]]);
  if (op <= Op.Not) return checkIntegers(each, INT, args);
  if (op <= Op.BitReverse) return checkUniform(each, INT, args.slice(0, op === Op.BitFieldInsert ? 2 : 1));
  return checkUniform(each, FLOAT, args);
}

function isProduct({ op, type, args }: Instruction): boolean {
  const left = args[0].type;
  const right = args[1].type;
  const scalar = scalarOf(type);
  if (scalar.op !== FLOAT || scalarOf(left) !== scalar || scalarOf(right) !== scalar) return false;
  const isMatrix = type.op === Op.TypeMatrix;
  const takesMatrix = right.op === Op.TypeMatrix;
  switch (op) {
    case Op.VectorTimesScalar:
      return type.op === Op.TypeVector && left === type && right === scalar;
    case Op.MatrixTimesScalar:
      return isMatrix && left === type && right === scalar;
    case Op.VectorTimesMatrix:
      return !isMatrix && takesMatrix && right.args[0] === left && partCount(right) === partCount(type);
    case Op.MatrixTimesVector:
      return !takesMatrix && left.op === Op.TypeMatrix && left.args[0] === type && partCount(left) === partCount(right);
    case Op.MatrixTimesMatrix:
      if (!isMatrix || !takesMatrix || left.args[0] !== type.args[0]) return false;
      return partCount(left) === partCount(right.args[0]) && partCount(right) === partCount(type);
    case Op.OuterProduct:
      return isMatrix && !takesMatrix && left === type.args[0] && partCount(right) === partCount(type);
    default:
      return type === scalar && left === right && left.op === Op.TypeVector;
  }
}

function checkChoice({ type }: Instruction, values: readonly Instruction[], hasVariablePointers: boolean): Complaint {
  if (values.some((value) => value.type !== type)) return "needs values of its result's type";
  return isLogicalPointer(type) && !hasVariablePointers ? LEGALIZABLE.choosesPointer : undefined;
}

function checkConversion(each: Instruction): Complaint {
  const { op, type, args } = each;
  const from = args[0].type;
  if (op === Op.Bitcast) {
    if (isPointer(type) || isPointer(from)) return undefined;
    if (![type, from].every((side) => isOf(side, INT) || isOf(side, FLOAT))) return "needs numbers on both sides";
    const [after, before] = [type, from].map((side) => widthOf(side) * bitsIn(scalarOf(side)));
    return after === before ? undefined : "must keep the number of bits";
  }
  if (op > Op.FConvert) return undefined;
  if ((op === Op.ConvertFToU || op === Op.UConvert) && isSigned(scalarOf(type))) return "must give unsigned integers";
  const givesFloats = op === Op.ConvertSToF || op === Op.ConvertUToF || op === Op.FConvert;
  const takesFloats = op <= Op.ConvertFToS || op === Op.FConvert;
  const complaint = checkKinds(each, givesFloats ? FLOAT : INT, takesFloats ? FLOAT : INT, args);
  if (complaint !== undefined || op < Op.UConvert) return complaint;
  const keepsSize = op === Op.FConvert ? type === from : bitsIn(scalarOf(type)) === bitsIn(scalarOf(from));
  return keepsSize ? "must change the size of its numbers" : undefined;
}

/** Undefined if the path leaves the type. */
function typeAt(whole: Type, path: readonly number[]): Type | undefined {
  let type = whole;
  for (let i = 0; i < path.length; i++) {
    const index = path[i];
    if (type.op > Op.TypeFunction) return type.args[0];
    const count = partCount(type);
    const isSpecialized = count === 0 && type.op === Op.TypeArray;
    if (index >= count && !isSpecialized) return undefined;
    type = partType(type, index);
  }
  return type;
}

/** For a composite constant too. */
export function checkConstruction({ type, args }: Instruction): Complaint {
  if (type.op > Op.TypeFunction) return undefined;
  if (type.op === Op.TypeVector) {
    const component = type.args[0];
    let count = 0;
    for (let i = 0; i < args.length; i++) {
      const part = args[i].type;
      count +=
        part === component ? 1 : part.op === Op.TypeVector && part.args[0] === component ? partCount(part) : Infinity;
    }
    const fits = (args.length > 1 || count === 1) && count === partCount(type);
    return fits ? undefined : "needs scalars or vectors that add up to its result";
  }
  if (type.op !== Op.TypeMatrix && type.op !== Op.TypeArray && type.op !== Op.TypeStruct)
    return "must give a composite";
  if (args.length !== partCount(type) && (type.op !== Op.TypeArray || partCount(type) > 0))
    return "has the wrong number of parts";
  return args.every((part, i) => part.type === partType(type, i)) ? undefined : "has a part of the wrong type";
}

function checkComposite(each: Instruction): Complaint {
  const { op, type, args, literals } = each;
  const first = args[0]?.type;
  let fits: boolean;
  if (op === Op.CompositeConstruct) return checkConstruction(each);
  if (op === Op.CompositeExtract) fits = literals.length > 0 && typeAt(first, literals) === type;
  else if (op === Op.CompositeInsert) fits = args[1].type === type && typeAt(type, literals) === first;
  else if (op === Op.CopyObject) fits = first === type;
  else if (op === Op.VectorExtractDynamic)
    fits = first.op === Op.TypeVector && first.args[0] === type && args[1].type.op === INT;
  else if (op === Op.VectorInsertDynamic)
    fits = first === type && args[1].type === type.args[0] && args[2].type.op === INT;
  else if (op === Op.Transpose)
    fits =
      type.op === Op.TypeMatrix &&
      first.op === Op.TypeMatrix &&
      partCount(type) === partCount(first.args[0]) &&
      partCount(first) === partCount(type.args[0]);
  else {
    const count = partCount(first) + partCount(args[1].type);
    fits =
      [type, first, args[1].type].every((each) => each.op === Op.TypeVector && each.args[0] === type.args[0]) &&
      literals.length === partCount(type) &&
      literals.every((component) => component < count || component === 0xffff_ffff);
  }
  return fits ? undefined : "has operands or indices that do not fit its result";
}

const READ_ONLY = [StorageClass.UniformConstant, StorageClass.Input, StorageClass.PushConstant];

function checkMemory(each: Instruction, hasVariablePointers: boolean): Complaint {
  const { op, type, args } = each;
  const pointer = args[0].type;
  if (!isPointer(pointer)) return "needs a pointer";
  const pointee = pointeeOf(pointer);
  if (op === Op.Load) {
    if (pointee !== type) return "must give what its pointer points to";
    const last = type.op === Op.TypeStruct ? type.args.at(-1) : type;
    return last?.op === Op.TypeRuntimeArray ? "cannot load an array without a length" : undefined;
  }
  if (op === Op.Store) {
    if (args[1].type !== pointee) return "needs a value of the type that its pointer points to";
    if (isLogicalPointer(pointee) && !hasVariablePointers) return "cannot keep a pointer in memory";
    if (isOpaque(pointee) && storageOf(pointer) !== StorageClass.Output) return "cannot store a texture or sampler";
    const root = rootOf(args[0]).type;
    const isUniform = storageOf(pointer) === StorageClass.Uniform && isPointer(root);
    const isReadOnly = isUniform
      ? isDecorated(elementOf(pointeeOf(root)), Decoration.Block)
      : READ_ONLY.includes(storageOf(pointer));
    return isReadOnly ? LEGALIZABLE.writesReadOnly : undefined;
  }
  if (op === Op.ArrayLength) {
    const isLast = pointee.op === Op.TypeStruct && each.literals[0] === pointee.args.length - 1;
    return isLast && pointee.args.at(-1)?.op === Op.TypeRuntimeArray ? undefined : "needs the last array of a buffer";
  }
  return isAccessChain(each) || op === Op.PtrAccessChain ? checkChain(each, pointer) : undefined;
}

function checkChain({ op, type, args }: Instruction, base: Type): Complaint {
  if (!isPointer(type)) return "must give a pointer";
  if (storageOf(type) !== storageOf(base)) return LEGALIZABLE.changesStorage;
  let reached = pointeeOf(base);
  for (let i = op === Op.PtrAccessChain ? 2 : 1; i < args.length; i++) {
    if (args[i].type.op !== INT) return "needs integers as its indices";
    const index = reached.op === Op.TypeStruct ? (integerOf(args[i]) ?? -1) : 0;
    if (reached.args[index] === undefined || isScalar(reached) || isPointer(reached) || isOpaque(reached))
      return "has an index that names no part";
    reached = reached.args[index];
  }
  return reached === pointeeOf(type) ? undefined : "must point to the part that its indices reach";
}

function checkCall({ type, args }: Instruction, hasVariablePointers: boolean): Complaint {
  const [callee] = args;
  if (callee.op !== Op.Function) return "needs a function";
  const signature = callee.args[0].args;
  if (type !== signature[0]) return "must give what its function returns";
  if (args.length !== signature.length) return "has the wrong number of arguments";
  for (let i = 1; i < args.length; i++) {
    const { op, type: given } = args[i];
    if (given !== signature[i]) return "has an argument of the wrong type";
    if (!isLogicalPointer(given) || hasVariablePointers) continue;
    const storage = storageOf(given);
    if (storage === StorageClass.UniformConstant) continue;
    if (op !== Op.Variable && op !== Op.FunctionParameter) return LEGALIZABLE.passesPart;
    if (storage === StorageClass.Uniform || storage === StorageClass.StorageBuffer || storage === StorageClass.Input)
      return LEGALIZABLE.passesBuffer;
  }
  return undefined;
}

function checkAtomic({ op, type, args }: Instruction): Complaint {
  const pointer = args[0].type;
  if (!isPointer(pointer)) return "needs a pointer";
  const storage = storageOf(pointer);
  if (storage === StorageClass.Function || storage === StorageClass.Private) return LEGALIZABLE.isAtomicOnLocal;
  const pointee = pointeeOf(pointer);
  if (op !== Op.AtomicStore && type !== pointee) return "must give what its pointer points to";
  if (op > Op.AtomicExchange && pointee.op !== INT) return "needs an integer";
  const values = args.slice(op === Op.AtomicCompareExchange || op === Op.AtomicCompareExchangeWeak ? 4 : 3);
  return values.every((value) => value.type === pointee) ? undefined : "needs values of its memory's type";
}

/** The kind of the operands and the result, for the functions that have them all of one. */
function kindOfStandard(which: Std450): Op | undefined {
  if (which >= Std450.FMin && which <= Std450.SClamp) return (which - Std450.FMin) % 3 === 0 ? FLOAT : INT;
  if (which <= Std450.InverseSqrt) return which === Std450.SAbs || which === Std450.SSign ? INT : FLOAT;
  if (which >= Std450.FindILsb && which <= Std450.FindUMsb) return INT;
  const isOfFloats =
    (which >= Std450.FMin && which <= Std450.Fma) ||
    (which >= Std450.Cross && which <= Std450.Reflect) ||
    which >= Std450.NMin;
  return isOfFloats ? FLOAT : undefined;
}

function checkStandard(each: Instruction): Complaint {
  const which = std450Of(each);
  if (which === undefined) return undefined;
  const operands = each.args.slice(1);
  const kind = kindOfStandard(which);
  if (kind !== undefined)
    return kind === INT ? checkIntegers(each, INT, operands) : checkUniform(each, FLOAT, operands);
  if (which !== Std450.Length && which !== Std450.Distance) return undefined;
  const fits =
    each.type.op === FLOAT && operands.every(({ type }) => isOf(type, FLOAT) && scalarOf(type) === each.type);
  return fits ? undefined : "must give the scalar of its operands";
}

/** Indexed by `Dim`. */
const COORDINATES = [1, 2, 3, 3, 2, 1, 2];

function checkImage({ op, type, args }: Instruction): Complaint {
  const given = args[0].type;
  if (op === Op.SampledImage) {
    const fits = type.op === Op.TypeSampledImage && given.op === Op.TypeImage && args[1].type.op === Op.TypeSampler;
    return fits ? undefined : "needs an image and a sampler";
  }
  const samples = (op <= Op.ImageDrefGather && op !== Op.ImageFetch) || op === Op.ImageQueryLod;
  if (given.op !== (samples || op === Op.Image ? Op.TypeSampledImage : Op.TypeImage))
    return samples ? "needs an image with a sampler" : "needs an image";
  if (op > Op.ImageWrite)
    return op === Op.Image && type !== given.args[0] ? "must give its operand's image" : undefined;
  const image = samples ? given.args[0] : given;
  const [dim, , arrayed, , sampled] = image.literals;
  if (op >= Op.ImageRead && sampled === 1) return "needs a storage image";
  if (op === Op.ImageFetch && sampled === 2) return "needs a sampled image";
  const texel = op === Op.ImageWrite ? args[2].type : type;
  if (scalarOf(texel).op !== image.args[0].op) return "has a texel that is not of its image's type";
  const coordinates = args[1].type;
  if (op !== Op.ImageSampleExplicitLod && !isOf(coordinates, samples ? FLOAT : INT))
    return `needs ${KINDS[samples ? FLOAT : INT]} as its coordinates`;
  const needed = dim === Dim.Cube && !samples ? 3 : (COORDINATES[dim] ?? 0) + arrayed;
  return widthOf(coordinates) < needed ? "has too few coordinates" : undefined;
}
