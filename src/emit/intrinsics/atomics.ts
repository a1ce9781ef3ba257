// Atomic operations on memory, texels and counters.

import type { AtomicLowering } from "../../intrinsics/intrinsic.ts";
import type { Id } from "../../spirv/builder/words.ts";
import { Capability, MemorySemantics, Op, Scope, StorageClass } from "../../spirv/generated/enums.ts";
import type { IntrinsicNode } from "../../tree/nodes.ts";
import { Basic, isFloating, traits } from "../../types/basic.ts";
import { isMultisample, type SamplerType } from "../../types/sampler.ts";
import { TypeKind } from "../../types/type.ts";
import { emitPlace } from "../code/expressions.ts";
import { forDomain } from "../code/operators.ts";
import { pointerTo } from "../code/places.ts";
import type { Emitter } from "../emitter.ts";
import { emitArguments, noInstruction, resultType } from "./rule.ts";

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
  const op = forDomain(lowering.opcode, node.type.basic) ?? noInstruction(e, node);
  let pointer = pointerTo(e, emitPlace(e, target));
  const values = emitArguments(e, node, 1);
  if (target.type.kind === TypeKind.Sampler) pointer = texelPointer(e, node, target.type, pointer, values);
  // Further arguments would give a scope and semantics.
  if (values.length !== (valueCounts[op] ?? 1)) noInstruction(e, node);
  requireAtomic(e, node, op, values.length);

  const type = resultType(e, node);
  const semantics = [constants.uint(Scope.Device), constants.uint(MemorySemantics.None)];
  // The comparison has semantics for either outcome, and takes the new value before the one to compare with.
  const rest = op === Op.AtomicCompareExchange ? [semantics[1], values[1], values[0]] : values;
  const before = code.value(op, type, [pointer, ...semantics, ...rest]);
  return op === Op.AtomicIDecrement ? code.binary(Op.ISub, type, before, constants.int(1)) : before;
}

/** Takes the coordinates, and the sample if there is one, out of `values`. */
function texelPointer(e: Emitter, node: IntrinsicNode, type: SamplerType, image: Id, values: Id[]): Id {
  const [coordinates, sample = e.constants.uint(0)] = values.splice(0, isMultisample(type) ? 2 : 1);
  const pointer = e.types.pointer(StorageClass.Image, resultType(e, node));
  return e.code.value(Op.ImageTexelPointer, pointer, [image, coordinates, sample]);
}

function requireAtomic(e: Emitter, node: IntrinsicNode, op: Op, valueCount: number): void {
  const { basic } = node.type;
  if (isFloating(basic)) {
    if (op !== Op.AtomicExchange) noInstruction(e, node);
  } else if (traits[basic].bits === 64) {
    e.builder.require(Capability.Int64Atomics);
  }
  if (node.args[0].type.basic === Basic.AtomicUint && valueCount > 0) {
    e.require({ capabilities: [Capability.AtomicStorageOps], extension: "SPV_KHR_shader_atomic_counter_ops" });
  }
}
