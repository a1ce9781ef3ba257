// HLSL marks only an index as non-uniform, where Vulkan wants the mark on the handle or pointer that comes of it.

import { Capability, Decoration, Dim, Op, StorageClass } from "../../../spirv/generated/enums.ts";
import { decorate, hasCapability, isDecorated } from "../../ir/annotations.ts";
import type { Instruction, IrModule } from "../../ir/module.ts";
import { forEachInstruction, instruction, NONE, newMark } from "../../ir/module.ts";
import { isAccessChain, isLogicalPointer, isOpaque, pointeeOf, storageOf } from "../../ir/types.ts";

export function spreadNonUniform(module: IrModule): void {
  if (!hasCapability(module, Capability.ShaderNonUniform)) return;
  const varying = newMark(module);
  const isVarying = (value: Instruction | undefined): boolean => value?.mark === varying;
  const visit = (each: Instruction): void => {
    const isMarked = isDecorated(each, Decoration.NonUniform);
    if (!isMarked && (each.id === 0 || !each.args.some(isVarying))) return;
    const isHandle = isOpaque(each.type) || isLogicalPointer(each.type);
    if (!isMarked && !isHandle && (each.op === Op.Load || isOpaque(each.args[0].type))) return;
    each.mark = varying;
    if (!isHandle) return;
    const capability = isAccessChain(each) ? indexingCapability(each.args[0]) : undefined;
    const choosesDescriptor = capability !== undefined && isVarying(each.args[1]);
    if (choosesDescriptor && !hasCapability(module, capability))
      module.preamble.unshift(instruction(Op.Capability, 0, NONE, [], [capability]));
    if (choosesDescriptor || isVarying(each.args[0]) || each.op === Op.SampledImage)
      decorate(each, Decoration.NonUniform);
    else each.mark = 0;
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
