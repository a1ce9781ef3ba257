// Operations across a subgroup.

import type { SubgroupLowering } from "../../../core/intrinsics/intrinsic.ts";
import type { IntrinsicNode } from "../../../core/tree/nodes.ts";
import { type Id, NO_ID, NO_WORDS } from "../../../spirv/builder/words.ts";
import { Capability, MemorySemantics, Op, Scope } from "../../../spirv/generated/enums.ts";
import type { Needs } from "../../../spirv/needs.ts";
import { extract } from "../code/composites.ts";
import { forDomain } from "../code/operators.ts";
import { maskAsInteger, storedShape } from "../declare/reshaped.ts";
import type { Emitter } from "../state/emitter.ts";
import { ALL_MEMORY } from "./barriers.ts";
import { emitArguments, noInstruction, type Rules, resultType } from "./rule.ts";

const ARB_BALLOT: Needs = { capabilities: [Capability.SubgroupBallotKHR], extension: "SPV_KHR_shader_ballot" };

export const subgroupRules: Rules = {
  subgroupBarrier: (e) => barrier(e, Op.ControlBarrier, ALL_MEMORY),
  subgroupMemoryBarrier: (e) => barrier(e, Op.MemoryBarrier, ALL_MEMORY),
  subgroupMemoryBarrierBuffer: (e) => barrier(e, Op.MemoryBarrier, MemorySemantics.UniformMemory),
  subgroupMemoryBarrierImage: (e) => barrier(e, Op.MemoryBarrier, MemorySemantics.ImageMemory),
  subgroupMemoryBarrierShared: (e) => barrier(e, Op.MemoryBarrier, MemorySemantics.WorkgroupMemory),
  ballot,
  readInvocation: (e, node) => read(e, node, Op.SubgroupReadInvocationKHR),
  readFirstInvocation: (e, node) => read(e, node, Op.SubgroupFirstInvocationKHR),
};

export function emitSubgroupOperation(e: Emitter, node: IntrinsicNode, lowering: SubgroupLowering): Id {
  const op = forDomain(lowering.opcode, (node.args[0] ?? node).type.basic) ?? noInstruction(e, node);
  const args = emitArguments(e, node);
  const type = resultType(e, node);
  e.require(lowering);
  const scope = [e.constants.uint(Scope.Subgroup)];
  const operation = lowering.operation === undefined ? NO_WORDS : [lowering.operation];
  if (lowering.takesScalars) {
    return byComponent(e, args[0], (value) => e.code.value(op, type.element, scope, operation, [value]));
  }
  if (lowering.direction !== undefined) args.push(e.constants.uint(lowering.direction));
  return e.code.value(op, type, lowering.omitsScope ? NO_WORDS : scope, operation, args);
}

function byComponent(e: Emitter, value: Id, apply: (scalar: Id) => Id): Id {
  const type = e.typeOf(value);
  if (type.op !== Op.TypeVector) return apply(value);
  const results: Id[] = [];
  for (let i = 0; i < type.count; i++) results.push(apply(extract(e, value, i)));
  return e.code.construct(type, results);
}

function barrier({ code, constants }: Emitter, op: Op, memory: MemorySemantics): Id {
  const scope = constants.uint(Scope.Subgroup);
  const semantics = constants.uint(memory | MemorySemantics.AcquireRelease);
  code.effect(op, op === Op.ControlBarrier ? [scope, scope, semantics] : [scope, semantics]);
  return NO_ID;
}

function read(e: Emitter, node: IntrinsicNode, op: Op): Id {
  const [value, ...invocation] = emitArguments(e, node);
  e.require(ARB_BALLOT);
  return byComponent(e, value, (scalar) => e.code.value(op, e.typeOf(scalar), [scalar, ...invocation]));
}

function ballot(e: Emitter, node: IntrinsicNode): Id {
  const args = emitArguments(e, node);
  resultType(e, node);
  e.require(ARB_BALLOT);
  return maskAsInteger(e, e.code.value(Op.SubgroupBallotKHR, storedShape(e, node), args));
}
