// The functions of cooperative matrices, cooperative vectors and tensors. Most write their result to an argument.

import { integerValue } from "../../../core/semantics/constness.ts";
import { type IntrinsicNode, NodeKind } from "../../../core/tree/nodes.ts";
import { isSigned } from "../../../core/types/basic.ts";
import { FUNCTION, type Type, TypeKind } from "../../../core/types/type.ts";
import type { SpirvType } from "../../../spirv/builder/types.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import {
  Capability,
  CooperativeMatrixLayout,
  Decoration,
  MemoryAccess,
  Op,
  TensorAddressingOperands,
  TensorOperands,
} from "../../../spirv/generated/enums.ts";
import { definitionOf } from "../code/calls.ts";
import { load, store } from "../code/copies.ts";
import { emitPlace, emitValue } from "../code/expressions.ts";
import { convertMatrix, MAINTENANCE, MATRIX_2 } from "../code/extended-values.ts";
import { memoryOperands } from "../code/memory-access.ts";
import { type Place, pinned, pointerTo, pushIndex } from "../code/places.ts";
import { isRepeatable } from "../code/side-effects.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";
import { emitArguments, type Rules, resultType } from "./rule.ts";

export const cooperativeRules: Rules = {
  coopMatLoad: (e, node) => loadMatrix(e, node, Op.CooperativeMatrixLoadKHR),
  coopMatLoadNV: (e, node) => loadMatrix(e, node, Op.CooperativeMatrixLoadNV),
  coopMatStore: (e, node) => storeMatrix(e, node, Op.CooperativeMatrixStoreKHR),
  coopMatStoreNV: (e, node) => storeMatrix(e, node, Op.CooperativeMatrixStoreNV),
  coopMatLoadTensorNV: loadTensor,
  coopMatStoreTensorNV: storeTensor,
  coopMatMulAdd: multiplyAdd,
  coopMatReduceNV: reduce,
  coopMatReduceEXT: reduce,
  coopMatPerElementNV: perElement,
  coopMatPerElementEXT: perElement,
  coopMatTransposeNV: transpose,
  coopMatTransposeEXT: transpose,
  createTensorLayoutNV: (e, node) => create(e, node, Op.CreateTensorLayoutNV),
  createTensorViewNV: (e, node) => create(e, node, Op.CreateTensorViewNV),
  coopVecLoadNV: loadVector,
  coopVecStoreNV: storeVector,
  coopVecMatMulNV: (e, node) => multiplyVector(e, node, Op.CooperativeVectorMatrixMulNV),
  coopVecMatMulAddNV: (e, node) => multiplyVector(e, node, Op.CooperativeVectorMatrixMulAddNV),
  coopVecOuterProductAccumulateNV: (e, node) =>
    accumulate(e, node, Op.CooperativeVectorOuterProductAccumulateNV, [2, 3, 0, 1, 5, 6, 4]),
  coopVecReduceSumAccumulateNV: (e, node) => accumulate(e, node, Op.CooperativeVectorReduceSumAccumulateNV, [1, 2, 0]),
  bitcastQCOM: (e, node) => rearrange(e, node, Op.BitCastArrayQCOM),
  extractSubArrayQCOM: (e, node) => rearrange(e, node, Op.ExtractSubArrayQCOM),
  vectorToCoopmatQCOM: (e, node) => rearrange(e, node, Op.CompositeConstructCoopMatQCOM),
  coopmatToVectorQCOM: (e, node) => rearrange(e, node, Op.CompositeExtractCoopMatQCOM),
  tensorReadARM: readTensor,
  tensorWriteARM: writeTensor,
  saturatedConvertEXT: saturate,
};

/** Stores what `compute` makes of the other arguments in the one at `index`. */
function into(e: Emitter, node: IntrinsicNode, index: number, compute: (type: SpirvType, target: Place) => Id): Id {
  const target = emitPlace(e, node.args[index]);
  store(e, target, compute(valueType(e, node.args[index].type), target));
  return NO_ID;
}

/** The arguments from `first` on. An array gives a pointer, and a function its id. */
function operandsOf(e: Emitter, node: IntrinsicNode, first: number): Id[] {
  const ids = node.args.slice(first).map((arg) => {
    if (arg.kind === NodeKind.Call && arg.type === FUNCTION) return definitionOf(e, arg).spirv.id;
    const isBuffer = arg.type.kind === TypeKind.Array && node.intrinsic.name.startsWith("coopVec");
    return isBuffer ? pointerTo(e, emitPlace(e, arg)) : emitValue(e, arg);
  });
  e.code.position = node.position;
  return ids;
}

/** A pointer into the array that is the second argument, and the operands of an access through it. */
function bufferOf(e: Emitter, { args }: IntrinsicNode, isStore: boolean, isIndexed = true): [Id, number[]] {
  const place = emitPlace(e, args[1]);
  // The element must be as well aligned as the array is.
  const { alignment, slack } = place;
  if (isIndexed) Object.assign(pushIndex(place, emitValue(e, args[2])), { alignment, slack });
  const access = memoryOperands(
    e,
    place,
    isStore ? MemoryAccess.MakePointerAvailable : MemoryAccess.MakePointerVisible,
  );
  const pointer = pointerTo(e, place);
  // glslang evaluates the element again, short of loading it. That is followed only where it does no harm.
  if (isIndexed && isRepeatable(args[2])) emitPlace(e, args[2]);
  return [pointer, access.length > 0 ? access : [MemoryAccess.None]];
}

/** The stride and the layout, in the order of the instruction. */
function layoutOf(e: Emitter, node: IntrinsicNode): Id[] {
  const [stride, layout] = operandsOf(e, node, 3);
  if (node.intrinsic.name.endsWith("NV")) return [stride, layout];
  if ((e.constants.literalOf(layout) ?? 0) >= CooperativeMatrixLayout.RowBlockedInterleavedARM) {
    e.require({
      extension: "SPV_ARM_cooperative_matrix_layouts",
      capabilities: [Capability.CooperativeMatrixLayoutsARM],
    });
  }
  return [layout, stride];
}

function loadMatrix(e: Emitter, node: IntrinsicNode, op: Op): Id {
  return into(e, node, 0, (type) => {
    const [pointer, access] = bufferOf(e, node, false);
    return e.code.value(op, type, [pointer, ...layoutOf(e, node)], access);
  });
}

function storeMatrix(e: Emitter, node: IntrinsicNode, op: Op): Id {
  const matrix = emitValue(e, node.args[0]);
  const [pointer, access] = bufferOf(e, node, true);
  e.code.effect(op, [pointer, matrix, ...layoutOf(e, node)], access);
  return NO_ID;
}

/** The layout, and then the words that give the view and the functions that decode. */
function addressingOf(e: Emitter, node: IntrinsicNode): number[] {
  const [layout, ...rest] = operandsOf(e, node, 3);
  const decoders = node.args.filter(({ type }) => type === FUNCTION).length;
  let mask = rest.length > decoders ? TensorAddressingOperands.TensorView : TensorAddressingOperands.None;
  e.require({ extension: MATRIX_2, capabilities: [Capability.CooperativeMatrixTensorAddressingNV] });
  if (decoders > 0) {
    mask |= TensorAddressingOperands.DecodeFunc;
    e.builder.require(Capability.CooperativeMatrixBlockLoadsNV);
  }
  if (decoders > 1) {
    mask |= TensorAddressingOperands.DecodeVectorFunc;
    e.builder.requireExtension("SPV_NV_cooperative_matrix_decode_vector");
    e.builder.require(Capability.CooperativeMatrixDecodeVectorNV);
  }
  return [layout, mask, ...rest];
}

function loadTensor(e: Emitter, node: IntrinsicNode): Id {
  const target = pinned(e, emitPlace(e, node.args[0]));
  const [pointer, access] = bufferOf(e, node, false);
  const [layout, ...addressing] = addressingOf(e, node);
  const before = load(e, target, node.args[0]);
  const operands = [pointer, before, layout];
  store(e, target, e.code.value(Op.CooperativeMatrixLoadTensorNV, target.type, operands, [...access, ...addressing]));
  return NO_ID;
}

function storeTensor(e: Emitter, node: IntrinsicNode): Id {
  const matrix = emitValue(e, node.args[0]);
  const [pointer, access] = bufferOf(e, node, true);
  const [layout, ...addressing] = addressingOf(e, node);
  e.code.effect(Op.CooperativeMatrixStoreTensorNV, [pointer, matrix, layout], [...access, ...addressing]);
  return NO_ID;
}

/** The bits that say which of A, B, C and the result are signed, in that order; none if that leaves no bit. */
function signs(types: readonly (Type | undefined)[], others = 0): number[] {
  const mask = types.reduce((bits, type, i) => bits | (type && isSigned(type.basic) ? 1 << i : 0), others);
  return mask === 0 ? [] : [mask];
}

function multiplyAdd(e: Emitter, node: IntrinsicNode): Id {
  const matrices = emitArguments(e, node).slice(0, 3);
  const [a, b, c, given] = node.args;
  const operands = signs([a.type, b.type, c.type, node.type], given && integerValue(given));
  return e.code.value(Op.CooperativeMatrixMulAddKHR, resultType(e, node), matrices, operands);
}

/** Two extensions have these functions, under their own suffixes. */
function requireShared(e: Emitter, { intrinsic }: IntrinsicNode, capability: Capability): void {
  e.require({ extension: intrinsic.name.endsWith("NV") ? MATRIX_2 : MAINTENANCE, capabilities: [capability] });
}

function reduce(e: Emitter, node: IntrinsicNode): Id {
  requireShared(e, node, Capability.CooperativeMatrixReductionsNV);
  return into(e, node, 0, (type) => {
    const [matrix, , combine] = operandsOf(e, node, 1);
    return e.code.value(Op.CooperativeMatrixReduceNV, type, [matrix], [integerValue(node.args[2]) ?? 0], [combine]);
  });
}

function perElement(e: Emitter, node: IntrinsicNode): Id {
  requireShared(e, node, Capability.CooperativeMatrixPerElementOperationsNV);
  return into(e, node, 0, (type) => e.code.value(Op.CooperativeMatrixPerElementOpNV, type, operandsOf(e, node, 1)));
}

function transpose(e: Emitter, node: IntrinsicNode): Id {
  return into(e, node, 0, (type) => {
    const [matrix] = operandsOf(e, node, 1);
    if (!e.module.extensions.has("GL_EXT_cooperative_matrix_maintenance1")) {
      requireShared(e, node, Capability.CooperativeMatrixConversionsNV);
      return e.code.unary(Op.CooperativeMatrixTransposeNV, type, matrix);
    }
    const result = convertMatrix(e, matrix, node.args[1].type, node.args[0].type, type, true);
    e.builder.annotations.decorate(result, Decoration.CooperativeMatrixTransposeEXT);
    return result;
  });
}

/** The arguments are in the type. */
function create(e: Emitter, node: IntrinsicNode, op: Op): Id {
  emitArguments(e, node);
  return e.code.value(op, resultType(e, node), []);
}

function loadVector(e: Emitter, node: IntrinsicNode): Id {
  return into(e, node, 0, (type) => {
    const [pointer, access] = bufferOf(e, node, false, false);
    return e.code.value(Op.CooperativeVectorLoadNV, type, [pointer, ...operandsOf(e, node, 2)], access);
  });
}

function storeVector(e: Emitter, node: IntrinsicNode): Id {
  const vector = emitValue(e, node.args[0]);
  const [pointer, access] = bufferOf(e, node, true, false);
  e.code.effect(Op.CooperativeVectorStoreNV, [pointer, ...operandsOf(e, node, 2), vector], access);
  return NO_ID;
}

function multiplyVector(e: Emitter, node: IntrinsicNode, op: Op): Id {
  const operands = signs([undefined, node.args[1].type, undefined, node.args[0].type]);
  return into(e, node, 0, (type) => e.code.value(op, type, operandsOf(e, node, 1), operands));
}

function accumulate(e: Emitter, node: IntrinsicNode, op: Op, order: readonly number[]): Id {
  const ids = operandsOf(e, node, 0);
  e.builder.require(Capability.CooperativeVectorTrainingNV);
  e.code.effect(
    op,
    order.map((i) => ids[i]),
  );
  return NO_ID;
}

/** The last argument takes the result. */
function rearrange(e: Emitter, node: IntrinsicNode, op: Op): Id {
  const last = node.args.length - 1;
  const target = emitPlace(e, node.args[last]);
  const ids = emitArguments(e, node, 0, last);
  e.builder.requireExtension("SPV_QCOM_cooperative_matrix_conversion");
  e.builder.require(Capability.CooperativeMatrixConversionQCOM);
  store(e, target, e.code.value(op, target.type, ids));
  return NO_ID;
}

function tensorOperands(e: Emitter, node: IntrinsicNode): number[] {
  const [, ...rest] = operandsOf(e, node, 3);
  const mask = node.args.length > 3 ? (integerValue(node.args[3]) ?? 0) : 0;
  // glslang declares the default of the argument.
  if (node.args.length === 3) e.constants.uint(0);
  if (mask === 0) return [];
  return mask & TensorOperands.OutOfBoundsValueARM ? [mask, rest[0]] : [mask];
}

function readTensor(e: Emitter, node: IntrinsicNode): Id {
  const ids = emitArguments(e, node, 0, 2);
  return into(e, node, 2, (type) => e.code.value(Op.TensorReadARM, type, ids, tensorOperands(e, node)));
}

function writeTensor(e: Emitter, node: IntrinsicNode): Id {
  e.code.effect(Op.TensorWriteARM, emitArguments(e, node, 0, 3), tensorOperands(e, node));
  return NO_ID;
}

function saturate(e: Emitter, node: IntrinsicNode): Id {
  return into(e, node, 0, (type) => {
    const [to, from] = node.args.map((arg) => arg.type);
    const result = convertMatrix(e, emitValue(e, node.args[1]), from, to, type);
    e.builder.annotations.decorate(result, Decoration.SaturatedToLargestFloat8NormalConversionEXT);
    return result;
  });
}
