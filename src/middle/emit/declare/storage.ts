// Storage classes, and what it takes to keep 8-bit and 16-bit types in them.

import { SpirvVersion } from "../../../core/source/target.ts";
import { Basic } from "../../../core/types/basic.ts";
import { type Qualifier, Storage } from "../../../core/types/qualifier.ts";
import { containsOpaque, isRayState } from "../../../core/types/queries.ts";
import { type Type, TypeKind } from "../../../core/types/type.ts";
import { Contents } from "../../../spirv/builder/types.ts";
import { Capability, StorageClass } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { TILE_SHADING } from "./extension-modes.ts";

/** Before SPIR-V 1.3, a buffer is by default a uniform whose type is decorated `BufferBlock`. */
export function usesStorageBuffers({ version, module }: Emitter): boolean {
  return version >= SpirvVersion.V1_3 || module.modes.switches.has("use_storage_buffer");
}

export function storageClassOf(e: Emitter, type: Type, { storage, layout }: Qualifier): StorageClass {
  if (layout.raw?.storageClass !== undefined) return layout.raw.storageClass;
  if (layout.isTileAttachment) {
    e.require(TILE_SHADING);
    return StorageClass.TileAttachmentQCOM;
  }
  if (storage === Storage.In) return StorageClass.Input;
  if (storage === Storage.Out) return StorageClass.Output;
  if (isRayState(type)) return StorageClass.Private;
  if (storage === Storage.TileImage) return StorageClass.TileImageEXT;
  if (layout.isShaderRecord) return StorageClass.ShaderRecordBufferKHR;
  if (type.basic === Basic.AtomicUint) return StorageClass.AtomicCounter;
  if (type.kind > TypeKind.Matrix && !e.module.conventions.copiesHandles && containsOpaque(type))
    return StorageClass.UniformConstant;
  switch (storage) {
    case Storage.Uniform:
      if (layout.isPushConstant) return StorageClass.PushConstant;
      return type.basic === Basic.Block ? StorageClass.Uniform : StorageClass.UniformConstant;
    case Storage.Buffer:
      if (!usesStorageBuffers(e)) return StorageClass.Uniform;
      e.builder.requireExtension("SPV_KHR_storage_buffer_storage_class", SpirvVersion.V1_3);
      return StorageClass.StorageBuffer;
    case Storage.Global:
      // glslang makes a decorated global a local of the entry point, which is sound only if there is no other function.
      return layout.raw?.decorations && e.functions.size === 1 ? StorageClass.Function : StorageClass.Private;
    case Storage.Shared:
      if (type.basic === Basic.Block)
        e.require({
          capabilities: [Capability.WorkgroupMemoryExplicitLayoutKHR],
          extension: "SPV_KHR_workgroup_memory_explicit_layout",
        });
      return StorageClass.Workgroup;
    default:
      return passedStorage[storage] ?? StorageClass.Function;
  }
}

/** What the mesh and ray tracing stages pass to one another. */
const passedStorage: Readonly<Partial<Record<Storage, StorageClass>>> = {
  [Storage.TaskPayload]: StorageClass.TaskPayloadWorkgroupEXT,
  [Storage.RayPayload]: StorageClass.RayPayloadKHR,
  [Storage.IncomingRayPayload]: StorageClass.IncomingRayPayloadKHR,
  [Storage.CallableData]: StorageClass.CallableDataKHR,
  [Storage.IncomingCallableData]: StorageClass.IncomingCallableDataKHR,
  [Storage.HitObjectAttributeNV]: StorageClass.HitObjectAttributeNV,
  [Storage.HitObjectAttributeEXT]: StorageClass.HitObjectAttributeEXT,
  [Storage.HitAttribute]: StorageClass.HitAttributeKHR,
};

interface NarrowStorage {
  readonly bits16?: Capability;
  readonly bits8?: Capability;
}

const narrowStorage: Readonly<Partial<Record<StorageClass, NarrowStorage>>> = {
  [StorageClass.Input]: { bits16: Capability.StorageInputOutput16 },
  [StorageClass.Output]: { bits16: Capability.StorageInputOutput16 },
  [StorageClass.PushConstant]: { bits16: Capability.StoragePushConstant16, bits8: Capability.StoragePushConstant8 },
  [StorageClass.Uniform]: {
    bits16: Capability.UniformAndStorageBuffer16BitAccess,
    bits8: Capability.UniformAndStorageBuffer8BitAccess,
  },
  [StorageClass.StorageBuffer]: {
    bits16: Capability.StorageBuffer16BitAccess,
    bits8: Capability.StorageBuffer8BitAccess,
  },
};

/** For a variable that holds `contents`. Where no storage capability covers them, the arithmetic one does. */
export function requireNarrowStorage(e: Emitter, storage: StorageClass, contents: Contents, isBuffer: boolean): void {
  const { builder } = e;
  const { bits16, bits8 } = narrowStorage[storage] ?? {};
  let uncovered = contents;
  if (bits16 !== undefined && contents & (Contents.Int16 | Contents.Float16)) {
    builder.requireExtension("SPV_KHR_16bit_storage", SpirvVersion.V1_3);
    builder.require(isBuffer ? Capability.StorageBuffer16BitAccess : bits16);
    uncovered &= Contents.Int8;
  }
  if (bits8 !== undefined && contents & Contents.Int8) {
    builder.requireExtension("SPV_KHR_8bit_storage", SpirvVersion.V1_5);
    builder.require(bits8);
    uncovered &= ~Contents.Int8;
  }
  builder.narrowTypes.requireArithmetic(uncovered);
}

export function requireNarrowSharedBlock({ builder }: Emitter, contents: Contents): void {
  if (contents & Contents.Int8) builder.require(Capability.WorkgroupMemoryExplicitLayout8BitAccessKHR);
  if (contents & (Contents.Int16 | Contents.Float16))
    builder.require(Capability.WorkgroupMemoryExplicitLayout16BitAccessKHR);
}
