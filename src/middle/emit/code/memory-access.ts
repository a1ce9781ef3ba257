// What an access says of its memory: under the Vulkan memory model its coherence, and through a reference its alignment.

import { SpirvVersion } from "../../../core/source/target.ts";
import type { Expression, IndexNode } from "../../../core/tree/nodes.ts";
import { Basic } from "../../../core/types/basic.ts";
import { Flag, hasFlag, isUniformOrBuffer, Memory, type Qualifier, Storage } from "../../../core/types/qualifier.ts";
import { innermost } from "../../../core/types/queries.ts";
import { Dimension, SamplerForm } from "../../../core/types/sampler.ts";
import { TypeKind } from "../../../core/types/type.ts";
import type { Id } from "../../../spirv/builder/words.ts";
import { Capability, MemoryAccess, Op, Scope, StorageClass } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { requireDescriptorIndexing } from "../state/marks.ts";
import type { Place } from "./places.ts";

const SCOPES: readonly (readonly [Memory, Scope])[] = [
  [Memory.Coherent | Memory.Volatile, Scope.QueueFamily],
  [Memory.DeviceCoherent, Scope.Device],
  [Memory.QueueFamilyCoherent, Scope.QueueFamily],
  [Memory.WorkgroupCoherent, Scope.Workgroup],
  [Memory.SubgroupCoherent, Scope.Subgroup],
  [Memory.ShaderCallCoherent, Scope.ShaderCallKHR],
];

const ADDRESS_BYTES = 8;

const SHARED_STORAGE = [
  StorageClass.Uniform,
  StorageClass.Workgroup,
  StorageClass.StorageBuffer,
  StorageClass.PhysicalStorageBuffer,
];

/** The memory qualifiers that accesses to an object must spell out. */
export function accessedMemory(e: Emitter, { storage, memory, builtIn }: Qualifier): Memory {
  if (!e.usesVulkanModel) return Memory.None;
  if (builtIn === "HelperInvocation" && e.version >= SpirvVersion.V1_6) return Memory.Volatile;
  return storage === Storage.Shared ? memory | Memory.WorkgroupCoherent : memory;
}

/** The scope within which others see the memory; undefined if it is not coherent. */
export function coherenceScope(e: Emitter, memory: Memory): Scope | undefined {
  const scope = SCOPES.find(([anyOf]) => memory & anyOf)?.[1];
  if (scope === Scope.Device) e.builder.require(Capability.VulkanMemoryModelDeviceScope);
  return scope;
}

/** `publish` is the operand that a coherent load or store has. */
export function memoryOperands(
  e: Emitter,
  { base, type, memory, alignment, slack, heap }: Place,
  publish: MemoryAccess,
): number[] {
  const isShared = heap?.buffer !== undefined || SHARED_STORAGE.includes(e.typeOf(base).storage);
  const scope = isShared ? coherenceScope(e, memory) : undefined;
  const operands = [MemoryAccess.None];
  if (memory & Memory.Volatile) operands[0] |= MemoryAccess.Volatile;
  if (memory & Memory.Nontemporal) operands[0] |= MemoryAccess.Nontemporal;
  if (isShared && (scope !== undefined || memory & Memory.NonPrivate)) operands[0] |= MemoryAccess.NonPrivatePointer;
  if (alignment !== 0) {
    operands[0] |= MemoryAccess.Aligned;
    const multiple = type.op === Op.TypeForwardPointer ? ADDRESS_BYTES : alignment | slack;
    operands.push(multiple & -multiple);
  }
  if (scope !== undefined) {
    operands[0] |= publish;
    operands.push(e.constants.uint(scope));
  }
  return operands[0] === MemoryAccess.None ? [] : operands;
}

/** `pointer` leads to the place, or to a part of it. */
export function loadAt(e: Emitter, place: Place, pointer: Id): Id {
  if ((place.memory | place.alignment) === 0) return e.code.load(pointer);
  return e.code.loadWith(pointer, () => memoryOperands(e, place, MemoryAccess.MakePointerVisible));
}

export function storeAt(e: Emitter, place: Place, pointer: Id, value: Id): void {
  if ((place.memory | place.alignment) === 0) e.code.store(pointer, value);
  else e.code.effect(Op.Store, [pointer, value], memoryOperands(e, place, MemoryAccess.MakePointerAvailable));
}

/** What it takes to index an array of resources with a value that is not constant. */
export function requireResourceIndex(e: Emitter, { base, index }: IndexNode): void {
  const isNonUniform = hasFlag(index.qualifier, Flag.NonUniform);
  const capability = indexingCapabilities(base)?.[isNonUniform ? 0 : 1];
  if (capability !== undefined) requireDescriptorIndexing(e, capability);
}

function indexingCapabilities({
  type,
  qualifier,
}: Expression): readonly [nonUniform: Capability, uniform?: Capability] | undefined {
  const element = innermost(type);
  if (element.kind !== TypeKind.Sampler) {
    if (element.basic !== Basic.Block || !isUniformOrBuffer(qualifier)) return undefined;
    return [
      qualifier.storage === Storage.Buffer
        ? Capability.StorageBufferArrayNonUniformIndexing
        : Capability.UniformBufferArrayNonUniformIndexing,
    ];
  }
  const isImage = element.form === SamplerForm.Image;
  if (element.form === SamplerForm.Subpass)
    return [Capability.InputAttachmentArrayNonUniformIndexing, Capability.InputAttachmentArrayDynamicIndexing];
  if (element.form === SamplerForm.Sampler) return undefined;
  if (element.dimension !== Dimension.Buffer)
    return [isImage ? Capability.StorageImageArrayNonUniformIndexing : Capability.SampledImageArrayNonUniformIndexing];
  return isImage
    ? [Capability.StorageTexelBufferArrayNonUniformIndexing, Capability.StorageTexelBufferArrayDynamicIndexing]
    : [Capability.UniformTexelBufferArrayNonUniformIndexing, Capability.UniformTexelBufferArrayDynamicIndexing];
}
