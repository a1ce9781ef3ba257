// Statements.

import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import { NOWHERE } from "../../../core/source/sources.ts";
import { SpirvVersion } from "../../../core/source/target.ts";
import type { SequenceNode } from "../../../core/tree/nodes.ts";
import {
  type CaseNode,
  type Expression,
  type IfNode,
  Jump,
  type JumpNode,
  type LoopHints,
  type LoopNode,
  NodeKind,
  type Statement,
  type SwitchNode,
} from "../../../core/tree/nodes.ts";
import type { Block } from "../../../spirv/builder/blocks.ts";
import { Capability, LoopControl, Op } from "../../../spirv/generated/enums.ts";
import type { Emitter } from "../state/emitter.ts";
import { precisionMarks } from "../state/marks.ts";
import { throughVariable } from "./copies.ts";
import { emitAssignment, emitEffects, emitValue, emitValueFor } from "./expressions.ts";
import { closeSelection, nest, openElse, openSelection, type Selection, selectionControl } from "./selections.ts";

export function emitStatement(e: Emitter, node: Statement | undefined): void {
  if (node === undefined) return;
  switch (node.kind) {
    case NodeKind.Assign:
      emitAssignment(e, node);
      break;
    case NodeKind.Sequence:
      emitSequence(e, node);
      break;
    case NodeKind.If:
      emitIf(e, node);
      break;
    case NodeKind.Switch:
      emitSwitch(e, node);
      break;
    case NodeKind.Loop:
      emitLoop(e, node);
      break;
    case NodeKind.Jump:
      emitJump(e, node);
      break;
    case NodeKind.Case:
      e.code.position = node.position;
      e.unsupported("a case label must stand directly in its switch");
      break;
    default:
      emitEffects(e, node);
  }
}

function emitSequence(e: Emitter, { statements, scopeStart }: SequenceNode): void {
  const debug = scopeStart === NOWHERE ? undefined : e.debug;
  debug?.enterScope?.(scopeStart);
  for (let i = 0; i < statements.length; i++) emitStatement(e, statements[i]);
  debug?.leaveScope?.();
}

function emitIf(e: Emitter, first: IfNode): void {
  const open: Selection[] = [];
  let node: Statement | undefined = first;
  for (; node?.kind === NodeKind.If; node = node.whenFalse) {
    const selection = openSelection(e, node.position, emitValue(e, node.condition), node.hint);
    open.push(selection);
    emitStatement(e, node.whenTrue);
    if (node.whenFalse !== undefined) openElse(e, selection);
  }
  emitStatement(e, node);
  for (let i = open.length - 1; i >= 0; i--) closeSelection(e, open[i]);
}

/** A run of labels, and the code after them. */
interface Arm {
  readonly labels: CaseNode[];
  body: Statement | undefined;
  readonly block: Block;
}

function emitSwitch(e: Emitter, node: SwitchNode): void {
  const { code } = e;
  const selector = emitValue(e, node.selector);
  nest(e, node.position);
  const arms = armsOf(e, node);
  const merge = code.newBlock();
  const targets = [merge];
  const values: number[][] = [];
  for (const { labels, block } of arms) {
    for (const { label } of labels) {
      if (label === undefined) {
        targets[0] = block;
      } else {
        targets.push(block);
        values.push(labelWords(e, label, e.typeOf(selector).width));
      }
    }
  }
  if (values.length > Limit.Members) e.exceed(`a switch may have at most ${Limit.Members} cases`);
  code.selectionMerge(merge, selectionControl(node.hint));
  code.branchOn(selector, targets, values);

  const outerBreak = e.breakTarget;
  e.breakTarget = merge;
  e.debug?.enterScope?.(node.position);
  arms.forEach(({ body, block }, i) => {
    if (i > 0) code.branch(block);
    code.enter(block);
    if (body === undefined) leaveFor(e, merge);
    else emitStatement(e, body);
  });
  if (arms.length > 0) leaveFor(e, merge);
  e.debug?.leaveScope?.();
  e.breakTarget = outerBreak;
  code.enter(merge);
  e.depth--;
}

function armsOf({ code }: Emitter, node: SwitchNode): Arm[] {
  const arms: Arm[] = [];
  let arm: Arm | undefined;
  for (const statement of node.body.statements) {
    if (arm === undefined || arm.body !== undefined) {
      arm = { labels: [], body: undefined, block: code.newBlock() };
      arms.push(arm);
    }
    if (statement.kind === NodeKind.Case) arm.labels.push(statement);
    else arm.body = statement;
  }
  return arms;
}

function labelWords(e: Emitter, label: Expression, width: number): number[] {
  if (label.kind !== NodeKind.Constant) return e.unsupported("a case label cannot be a specialization constant");
  const [value] = label.value;
  if (width < 64) return [Number(value) | 0];
  return [Number(BigInt.asIntN(32, BigInt(value))), Number(BigInt.asIntN(32, BigInt(value) >> 32n))];
}

function emitLoop(e: Emitter, node: LoopNode): void {
  const { code } = e;
  const { condition, testsFirst } = node;
  code.position = node.position;
  nest(e, node.position);
  e.debug?.enterScope?.(node.position);
  const header = code.newBlock();
  const body = code.newBlock();
  const merge = code.newBlock();
  const continuation = code.newBlock();
  continueIn(e, header);
  const parameters: number[] = [];
  code.loopMerge(
    merge,
    continuation,
    node.hints ? loopControl(e, node.hints, parameters) : LoopControl.None,
    parameters,
  );
  if (testsFirst && condition !== undefined) {
    // The condition may branch, which the header must not.
    continueIn(e, code.newBlock());
    code.branchIf(emitValue(e, condition), body, merge);
    code.enter(body);
  } else {
    continueIn(e, body);
  }

  const { breakTarget, continueTarget } = e;
  e.breakTarget = merge;
  e.continueTarget = continuation;
  emitStatement(e, node.body);
  e.breakTarget = breakTarget;
  e.continueTarget = continueTarget;

  continueIn(e, continuation);
  emitStatement(e, node.step);
  if (!testsFirst && condition !== undefined) code.branchIf(emitValue(e, condition), header, merge);
  else code.branch(header);
  e.debug?.leaveScope?.();
  code.enter(merge);
  e.depth--;
}

/** The hints that SPIR-V 1.4 added, in the order of their operands. */
const countedHints = [
  ["minIterations", LoopControl.MinIterations],
  ["maxIterations", LoopControl.MaxIterations],
  ["iterationMultiple", LoopControl.IterationMultiple],
  ["peelCount", LoopControl.PeelCount],
  ["partialCount", LoopControl.PartialCount],
] as const;

/** Adds the operands of the hints to `parameters`. A hint that the version of SPIR-V lacks is left out. */
function loopControl(e: Emitter, hints: LoopHints, parameters: number[]): LoopControl {
  const { unroll, dependencyLength } = hints;
  let control = unroll === undefined ? LoopControl.None : unroll ? LoopControl.Unroll : LoopControl.DontUnroll;
  if (e.version < SpirvVersion.V1_1) return control;
  if (dependencyLength === Infinity) {
    control |= LoopControl.DependencyInfinite;
  } else if (dependencyLength !== undefined) {
    control |= LoopControl.DependencyLength;
    parameters.push(dependencyLength);
  }
  for (const [name, bit] of e.version >= SpirvVersion.V1_4 ? countedHints : []) {
    const count = hints[name];
    if (count === undefined) continue;
    control |= bit;
    parameters.push(count);
  }
  if (hints.waitQueues === undefined) return control;
  // The validator asks for no capability for this hint, and glslang declares none.
  parameters.push(hints.waitQueues);
  return control | LoopControl.MultipleWaitQueuesQCOM;
}

function emitJump(e: Emitter, { jump, value, position }: JumpNode): void {
  const { code } = e;
  code.position = position;
  switch (jump) {
    case Jump.Break:
      jumpTo(e, e.breakTarget ?? e.unsupported("'break' has no loop or switch to leave"));
      break;
    case Jump.Continue:
      jumpTo(e, e.continueTarget ?? e.unsupported("'continue' has no loop to go on with"));
      break;
    case Jump.Return:
      if (value === undefined) terminate(e, Op.Return);
      else returnValue(e, value, position);
      break;
    case Jump.Demote:
      e.require({
        capabilities: [Capability.DemoteToHelperInvocation],
        extension: "SPV_EXT_demote_to_helper_invocation",
      });
      code.effect(Op.DemoteToHelperInvocation);
      break;
    case Jump.TerminateInvocation:
      e.builder.requireExtension("SPV_KHR_terminate_invocation");
      terminate(e, Op.TerminateInvocation);
      break;
    case Jump.TerminateRay:
      terminate(e, Op.TerminateRayKHR);
      break;
    case Jump.IgnoreIntersection:
      terminate(e, Op.IgnoreIntersectionKHR);
      break;
    case Jump.Discard:
      if (e.version < SpirvVersion.V1_6) {
        terminate(e, Op.Kill);
      } else if (e.options.discardTerminates && !e.module.conventions.discardDemotes) {
        terminate(e, Op.TerminateInvocation);
      } else {
        e.builder.require(Capability.DemoteToHelperInvocation);
        code.effect(Op.DemoteToHelperInvocation);
      }
      break;
  }
}

function returnValue(e: Emitter, node: Expression, position: Position): void {
  const { resultType } = e.code.function;
  if (resultType.op === Op.TypeVoid) {
    emitEffects(e, node);
    terminate(e, Op.Return);
    return;
  }
  const value = emitValueFor(e, node, position);
  const marks = precisionMarks(e.returnPrecision);
  const fits = e.typeOf(value) === resultType && precisionMarks(node.precision) === marks;
  terminate(e, Op.ReturnValue, [fits ? value : throughVariable(e, value, resultType, marks)]);
}

function continueIn({ code }: Emitter, block: Block): void {
  code.branch(block);
  code.enter(block);
}

// What follows a jump goes into a block that nothing reaches. It is dropped in the end, but it uses up ids.

function leaveFor({ code }: Emitter, target: Block): void {
  code.branch(target);
  code.enter(code.newBlock());
}

function jumpTo({ code }: Emitter, target: Block): void {
  code.jump(target);
  code.enter(code.newBlock());
}

export function terminate({ code }: Emitter, op: Op, operands?: readonly number[]): void {
  code.effect(op, operands);
  code.enter(code.newBlock());
}
