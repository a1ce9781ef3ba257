// The scopes and orderings that barriers and atomic operations are given as arguments, and the clocks of scopes.

import type { Expression, IntrinsicNode } from "../../../core/tree/nodes.ts";
import { Memory } from "../../../core/types/qualifier.ts";
import { type Id, NO_ID } from "../../../spirv/builder/words.ts";
import { Capability, MemorySemantics, Op, Scope } from "../../../spirv/generated/enums.ts";
import { requireVulkanModel } from "../declare/extension-modes.ts";
import type { Emitter } from "../state/emitter.ts";
import { emitArguments, type Rules, resultType } from "./rule.ts";

const OF_VULKAN_MODEL =
  MemorySemantics.MakeAvailable | MemorySemantics.MakeVisible | MemorySemantics.OutputMemory | MemorySemantics.Volatile;

export const scopeRules: Rules = {
  controlBarrier: (e, node) => barrier(e, node, Op.ControlBarrier),
  scopedMemoryBarrier: (e, node) => barrier(e, node, Op.MemoryBarrier),
  controlBarrierArrive: (e, node) => splitBarrier(e, node, Op.ControlBarrierArriveEXT, MemorySemantics.Release),
  controlBarrierWait: (e, node) => splitBarrier(e, node, Op.ControlBarrierWaitEXT, MemorySemantics.Acquire),
  clock: (e, node) => readClock(e, node, Scope.Subgroup),
  clockRealtime: (e, node) => readClock(e, node, Scope.Device),
};

/** The operands of an atomic operation: a scope and `count` semantics, from the arguments for them if it has any. */
export function orderingOperands(e: Emitter, target: Expression, given: readonly Id[], count: number): Id[] {
  const isVulkanModel = e.usesVulkanModel;
  // glslang declares the constants of the default whether it uses them or not.
  const defaultScope = e.constants.uint(isVulkanModel ? Scope.QueueFamily : Scope.Device);
  const relaxed = e.constants.uint(
    isVulkanModel && isVolatile(target) ? MemorySemantics.Volatile : MemorySemantics.None,
  );
  const operands = [given[0] ?? defaultScope];
  requireScope(e, e.constants.literalOf(operands[0]));
  for (let i = 1; i < 2 * count; i += 2) {
    operands.push(given.length > 0 ? e.constants.uint(semanticsOf(e, given.slice(i, i + 2))) : relaxed);
  }
  return operands;
}

function isVolatile(node: Expression): boolean {
  return (node.qualifier.memory & Memory.Volatile) !== 0 || ("base" in node && isVolatile(node.base));
}

/** GLSL gives the storage classes apart from the rest. */
function semanticsOf(e: Emitter, parts: readonly Id[]): MemorySemantics {
  const semantics = parts.reduce((all, part) => all | knownValue(e, part), MemorySemantics.None);
  if (semantics & OF_VULKAN_MODEL) requireVulkanModel(e);
  return semantics;
}

function knownValue(e: Emitter, id: Id): number {
  return e.constants.literalOf(id) ?? e.unsupported("the scopes and semantics of a barrier must be constant");
}

function requireScope(e: Emitter, scope: Scope | undefined): void {
  if (scope === Scope.QueueFamily) requireVulkanModel(e);
  if (scope === Scope.Device && e.usesVulkanModel) {
    e.builder.require(Capability.VulkanMemoryModelDeviceScope);
  }
}

function barrier(e: Emitter, node: IntrinsicNode, op: Op): Id {
  const args = emitArguments(e, node);
  const scopes = args.slice(0, -2).map((scope) => knownValue(e, scope));
  for (const scope of scopes) requireScope(e, scope);
  const operands = [...scopes, semanticsOf(e, args.slice(-2))].map((value) => e.constants.uint(value));
  e.code.effect(op, operands);
  return NO_ID;
}

function splitBarrier(e: Emitter, node: IntrinsicNode, op: Op, order: MemorySemantics): Id {
  e.require({ capabilities: [Capability.SplitBarrierEXT], extension: "SPV_EXT_split_barrier" });
  if (node.args.length > 0) return barrier(e, node, op);
  const scope = e.constants.uint(Scope.Workgroup);
  e.code.effect(op, [scope, scope, e.constants.uint(MemorySemantics.WorkgroupMemory | order)]);
  return NO_ID;
}

function readClock(e: Emitter, node: IntrinsicNode, scope: Scope): Id {
  e.require({ capabilities: [Capability.ShaderClockKHR], extension: "SPV_KHR_shader_clock" });
  return e.code.unary(Op.ReadClockKHR, resultType(e, node), e.constants.uint(scope));
}
