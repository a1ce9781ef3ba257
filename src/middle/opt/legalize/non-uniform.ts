// HLSL marks only an index as non-uniform, where Vulkan wants the mark on the handle or pointer that comes of it.

import { Capability, Decoration, Dim, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { decorate, isDecorated } from "../../ir/annotations.ts";
import type { Instruction, IrModule } from "../../ir/module.ts";
import { forEachInstruction, instruction, NONE } from "../../ir/module.ts";
import { isAccessChain, isLogicalPointer, isOpaque, pointeeOf, storageOf } from "../../ir/types.ts";

export function spreadNonUniform(module: IrModule): void {
  const has = (capability: Capability): boolean =>
    module.preamble.some(({ op, literals }) => op === Op.Capability && literals[0] === capability);
  if (!has(Capability.ShaderNonUniform)) return;
  const varying = new Set<Instruction>();
  const visit = (each: Instruction): void => {
    const isHandle = isOpaque(each.type) || isLogicalPointer(each.type);
    const follows = (isHandle || (each.op !== Op.Load && !isOpaque(each.args[0]?.type ?? NONE))) && each.id !== 0;
    if (!isDecorated(each, Decoration.NonUniform) && !(follows && each.args.some((arg) => varying.has(arg)))) return;
    varying.add(each);
    if (!isHandle) return;
    const capability = isAccessChain(each) ? indexingCapability(each.args[0]) : undefined;
    const choosesDescriptor = capability !== undefined && varying.has(each.args[1]);
    if (choosesDescriptor && !has(capability))
      module.preamble.unshift(instruction(Op.Capability, 0, NONE, [], [capability]));
    if (choosesDescriptor || varying.has(each.args[0]) || each.op === Op.SampledImage)
      decorate(each, Decoration.NonUniform);
    else varying.delete(each);
  };
  for (const func of module.functions) forEachInstruction(func, visit);
}

/** Undefined unless it is an array of descriptors. */
function indexingCapability(base: Instruction): Capability | undefined {
  if (base.op !== Op.Variable || !isDecorated(base, Decoration.Binding)) return undefined;
  const array = pointeeOf(base.type);
  if (array.op !== Op.TypeArray && array.op !== Op.TypeRuntimeArray) return undefined;
  const [element] = array.args;
  if (element.op === Op.TypeStruct) {
    const isStorage =
      storageOf(base.type) === StorageClass.StorageBuffer || isDecorated(element, Decoration.BufferBlock);
    return isStorage
      ? Capability.StorageBufferArrayNonUniformIndexing
      : Capability.UniformBufferArrayNonUniformIndexing;
  }
  if (element.op !== Op.TypeImage) return Capability.SampledImageArrayNonUniformIndexing;
  const [dimension, , , , sampled] = element.literals;
  if (dimension === Dim.SubpassData) return Capability.InputAttachmentArrayNonUniformIndexing;
  if (dimension === Dim.Buffer) {
    return sampled === 1
      ? Capability.UniformTexelBufferArrayNonUniformIndexing
      : Capability.StorageTexelBufferArrayNonUniformIndexing;
  }
  return sampled === 1
    ? Capability.SampledImageArrayNonUniformIndexing
    : Capability.StorageImageArrayNonUniformIndexing;
}
