// Control and memory barriers.

import { Stage } from "../../../core/source/stage.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { MemorySemantics, Op, Scope } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import type { Rules } from "./rule.ts";

export const ALL_MEMORY =
  MemorySemantics.UniformMemory |
  MemorySemantics.WorkgroupMemory |
  MemorySemantics.AtomicCounterMemory |
  MemorySemantics.ImageMemory;

const DEVICE_MEMORY = MemorySemantics.UniformMemory | MemorySemantics.ImageMemory;

export const barrierRules: Rules = {
  barrier,
  memoryBarrier: (e) => memoryBarrier(e, Scope.Device, ALL_MEMORY),
  memoryBarrierAtomicCounter: (e) => memoryBarrier(e, Scope.Device, MemorySemantics.AtomicCounterMemory),
  memoryBarrierBuffer: (e) => memoryBarrier(e, Scope.Device, MemorySemantics.UniformMemory),
  memoryBarrierImage: (e) => memoryBarrier(e, Scope.Device, MemorySemantics.ImageMemory),
  memoryBarrierShared: (e) => memoryBarrier(e, Scope.Device, MemorySemantics.WorkgroupMemory),
  groupMemoryBarrier: (e) => memoryBarrier(e, Scope.Workgroup, ALL_MEMORY),
  AllMemoryBarrier: (e) => memoryBarrier(e, Scope.Device, ALL_MEMORY),
  AllMemoryBarrierWithGroupSync: (e) => controlBarrier(e, Scope.Device, ALL_MEMORY | MemorySemantics.AcquireRelease),
  DeviceMemoryBarrier: (e) => memoryBarrier(e, Scope.Device, DEVICE_MEMORY),
  DeviceMemoryBarrierWithGroupSync: (e) =>
    controlBarrier(e, Scope.Device, DEVICE_MEMORY | MemorySemantics.AcquireRelease),
  GroupMemoryBarrier: (e) => memoryBarrier(e, Scope.Workgroup, MemorySemantics.WorkgroupMemory),
  GroupMemoryBarrierWithGroupSync: (e) =>
    controlBarrier(e, Scope.Workgroup, MemorySemantics.WorkgroupMemory | MemorySemantics.AcquireRelease),
};

function barrier(e: Emitter): Id {
  e.dependsOnStage = true;
  const isPatch = e.module.stage === Stage.TessControl;
  if (isPatch && !e.usesVulkanModel) return controlBarrier(e, Scope.Invocation, MemorySemantics.None);
  const memory = isPatch ? MemorySemantics.OutputMemory : MemorySemantics.WorkgroupMemory;
  return controlBarrier(e, Scope.Workgroup, memory | MemorySemantics.AcquireRelease);
}

/** The workgroup waits, and memory is ordered within `scope`. */
function controlBarrier({ code, constants }: Emitter, scope: Scope, semantics: MemorySemantics): Id {
  code.effect(Op.ControlBarrier, [constants.uint(Scope.Workgroup), constants.uint(scope), constants.uint(semantics)]);
  return NO_ID;
}

function memoryBarrier({ code, constants, usesVulkanModel }: Emitter, widest: Scope, memory: MemorySemantics): Id {
  const scope = usesVulkanModel && widest === Scope.Device ? Scope.QueueFamily : widest;
  code.effect(Op.MemoryBarrier, [constants.uint(scope), constants.uint(memory | MemorySemantics.AcquireRelease)]);
  return NO_ID;
}
