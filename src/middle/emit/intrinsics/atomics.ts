// Atomic operations on memory, texels and counters.

import type { AtomicLowering } from "../../../core/intrinsics/intrinsic.ts";
import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { Basic, isFloating, traits } from "../../../core/types/basic.ts";
import { isMultisample, type SamplerType } from "../../../core/types/sampler.ts";
import { scalarType, type Type, TypeKind } from "../../../core/types/type.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Capability, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { emitPlace } from "../code/expressions.ts";
import { isUntyped } from "../code/heaps.ts";
import { forDomain } from "../code/operators.ts";
import { pointerTo } from "../code/places.ts";
import { valueType } from "../declare/types.ts";
import type { Emitter } from "../state/emitter.ts";
import { mark, uniformityMarks } from "../state/marks.ts";
import { emitArguments, noInstruction, resultType } from "./rule.ts";
import { orderingOperands } from "./scopes.ts";

/** How many values each instruction takes, where that is not one. */
const valueCounts: Readonly<Partial<Record<Op, number>>> = {
  [Op.AtomicLoad]: 0,
  [Op.AtomicIIncrement]: 0,
  [Op.AtomicIDecrement]: 0,
  [Op.AtomicCompareExchange]: 2,
};

export function emitAtomic(e: Emitter, node: IntrinsicNode, lowering: AtomicLowering): Id {
  const { code, constants } = e;
  const [target] = node.args;
  const op = forDomain(lowering.opcode, storedType(node).basic) ?? noInstruction(e, node);
  const place = emitPlace(e, target);
  let pointer = mark(e, pointerTo(e, place), place.marks);
  const values = emitArguments(e, node, 1);
  if (target.type.kind === TypeKind.Sampler)
    pointer = mark(e, texelPointer(e, node, target.type, pointer, values), uniformityMarks(target));
  const compares = op === Op.AtomicCompareExchange;
  const given = values.splice(valueCounts[op] ?? 1);
  requireAtomic(e, node, op, values.length);
  if (op === Op.AtomicStore) {
    code.effect(op, [pointer, ...orderingOperands(e, target, given, 1), ...values]);
    return NO_ID;
  }

  const type = resultType(e, node);
  // The comparison has semantics for either outcome, and takes the new value before the one to compare with.
  const before = code.value(op, type, [
    pointer,
    ...orderingOperands(e, target, given, compares ? 2 : 1),
    ...values.reverse(),
  ]);
  return op === Op.AtomicIDecrement ? code.binary(Op.ISub, type, before, constants.int(1)) : before;
}

/** What is in the memory. A store has no result to tell it by. */
function storedType({ type, args }: IntrinsicNode): Type {
  if (type.basic !== Basic.Void) return type;
  return args[0].type.kind === TypeKind.Sampler ? scalarType(args[0].type.sampled) : args[0].type;
}

/** Takes the coordinates, and the sample if there is one, out of `values`. */
function texelPointer(e: Emitter, node: IntrinsicNode, type: SamplerType, image: Id, values: Id[]): Id {
  const [coordinates, sample = e.constants.uint(0)] = values.splice(0, isMultisample(type) ? 2 : 1);
  const pointer = e.types.pointer(StorageClass.Image, valueType(e, storedType(node)));
  if (isUntyped(e.typeOf(image))) {
    const untyped = e.types.other(Op.TypeUntypedPointerKHR, [StorageClass.Image]);
    return e.code.value(Op.UntypedImageTexelPointerEXT, untyped, [
      e.typeOf(image).element.id,
      image,
      coordinates,
      sample,
    ]);
  }
  return e.code.value(Op.ImageTexelPointer, pointer, [image, coordinates, sample]);
}

function requireAtomic(e: Emitter, node: IntrinsicNode, op: Op, valueCount: number): void {
  const { basic, size } = storedType(node);
  if (size > 1 && basic === Basic.Float16) {
    e.require({ capabilities: [Capability.AtomicFloat16VectorNV], extension: "SPV_NV_shader_atomic_fp16_vector" });
  } else if (isFloating(basic)) {
    requireFloatAtomic(e, op, traits[basic].bits);
  } else if (traits[basic].bits === 64) {
    e.builder.require(Capability.Int64Atomics);
  }
  if (node.args[0].type.basic === Basic.AtomicUint && valueCount > 0) {
    e.require({ capabilities: [Capability.AtomicStorageOps], extension: "SPV_KHR_shader_atomic_counter_ops" });
  }
}

/** By the width of the float. */
const floatCapabilities: Readonly<Record<number, { readonly add: Capability; readonly extreme: Capability }>> = {
  16: { add: Capability.AtomicFloat16AddEXT, extreme: Capability.AtomicFloat16MinMaxEXT },
  32: { add: Capability.AtomicFloat32AddEXT, extreme: Capability.AtomicFloat32MinMaxEXT },
  64: { add: Capability.AtomicFloat64AddEXT, extreme: Capability.AtomicFloat64MinMaxEXT },
};

function requireFloatAtomic(e: Emitter, op: Op, bits: number): void {
  const { add, extreme } = floatCapabilities[bits];
  if (op === Op.AtomicFAddEXT) {
    e.require({ capabilities: [add], extension: "SPV_EXT_shader_atomic_float_add" });
    if (bits === 16) e.builder.requireExtension("SPV_EXT_shader_atomic_float16_add");
  } else if (op === Op.AtomicFMinEXT || op === Op.AtomicFMaxEXT) {
    e.require({ capabilities: [extreme], extension: "SPV_EXT_shader_atomic_float_min_max" });
  }
}
