// The limits that a device may put on loops and indices: GLSL ES 1.00, appendix A. Only a `.conf` file turns them on.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Resources } from "../../../core/source/resources.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import {
  type AssignNode,
  type BinaryNode,
  type Expression,
  type LoopNode,
  type Node,
  NodeKind,
  type Statement,
} from "../../../core/tree/nodes.ts";
import { isComparison, isStep, Operator } from "../../../core/tree/operators.ts";
import type { Variable } from "../../../core/tree/symbols.ts";
import { walk } from "../../../core/tree/walk.ts";
import { Basic } from "../../../core/types/basic.ts";
import { isOutputParameter, isStageInterface, isUniformOrBuffer, Storage } from "../../../core/types/qualifier.ts";
import { isNumeric } from "../../../core/types/queries.ts";
import { FLOAT, INT } from "../../../core/types/type.ts";
import type { Context } from "./context.ts";

export function checkLoopIsAllowed(
  { options, diagnostics }: Context,
  position: Position,
  kind: "whileLoops" | "doWhileLoops",
): void {
  if (!options.resources[kind]) diagnostics.error(position, "resource-limit", "the device has no loops but 'for'");
}

export function hasLoopLimits(resources: Resources): boolean {
  return !(
    resources.nonInductiveForLoops &&
    resources.generalUniformIndexing &&
    resources.generalAttributeMatrixVectorIndexing &&
    resources.generalVaryingIndexing &&
    resources.generalSamplerIndexing &&
    resources.generalVariableIndexing &&
    resources.generalConstantMatrixVectorIndexing
  );
}

export class LoopLimits {
  private readonly counters = new Set<Variable>();
  /** A loop is known to count only once it has been read, so the indices within it wait. */
  private readonly limitedIndices: Expression[] = [];

  constructor(
    private readonly resources: Resources,
    private readonly stage: Stage,
    private readonly diagnostics: Diagnostics,
  ) {}

  checkFor(start: Statement | undefined, loop: LoopNode): void {
    if (this.resources.nonInductiveForLoops) return;
    const counter = counterOf(start);
    if (counter === undefined) {
      this.refuse(loop, "a loop to begin by declaring one 'int' or 'float' with a constant value");
      return;
    }
    this.counters.add(counter);
    const { condition, step, body } = loop;
    if (
      !(condition?.kind === NodeKind.Binary && isComparison(condition.operator) && takesConstant(condition, counter))
    ) {
      this.refuse(loop, "a loop to compare its counter with a constant");
    } else if (step === undefined || !steps(step, counter)) {
      this.refuse(loop, "a loop to step its counter by a constant");
    } else if (body !== undefined) {
      walk(body, (node) => {
        if (writtenBy(node).some((target) => names(target, counter)))
          this.refuse(node, "the body of a loop to leave its counter alone");
      });
    }
  }

  noteIndex(base: Expression, index: Expression): void {
    if (this.isLimited(base)) this.limitedIndices.push(index);
  }

  finish(): void {
    for (const index of this.limitedIndices) {
      let isGood = true;
      walk(index, (node) => {
        if (node.kind === NodeKind.Call || (node.kind === NodeKind.Variable && !this.counters.has(node.variable)))
          isGood = false;
      });
      if (!isGood) this.refuse(index, "this index to be made of constants and the counters of loops");
    }
  }

  private isLimited({ type, qualifier, kind }: Expression): boolean {
    const { resources } = this;
    const isVertex = this.stage === Stage.Vertex;
    if (type.basic === Basic.Sampler && !resources.generalSamplerIndexing) return true;
    if (kind === NodeKind.Constant) return !resources.generalConstantMatrixVectorIndexing;
    if (isUniformOrBuffer(qualifier)) return !isVertex && !resources.generalUniformIndexing;
    if (!isStageInterface(qualifier)) return !resources.generalVariableIndexing;
    const isAttribute = isVertex && qualifier.storage === Storage.In && isNumeric(type);
    return !resources.generalVaryingIndexing || (isAttribute && !resources.generalAttributeMatrixVectorIndexing);
  }

  private refuse({ position }: Node, need: string): void {
    this.diagnostics.error(position, "resource-limit", `the device needs ${need}`);
  }
}

function counterOf(start: Statement | undefined): Variable | undefined {
  const only = start?.kind === NodeKind.Sequence && start.statements.length === 1 ? start.statements[0] : undefined;
  if (only?.kind !== NodeKind.Assign || only.left.kind !== NodeKind.Variable) return undefined;
  return (only.type === INT || only.type === FLOAT) && only.right.kind === NodeKind.Constant
    ? only.left.variable
    : undefined;
}

function names(node: Expression, counter: Variable): boolean {
  return node.kind === NodeKind.Variable && node.variable === counter;
}

function takesConstant({ left, right }: BinaryNode | AssignNode, counter: Variable): boolean {
  return names(left, counter) && right.kind === NodeKind.Constant;
}

function steps(step: Expression, counter: Variable): boolean {
  if (step.kind === NodeKind.Unary) return isStep(step.operator) && names(step.operand, counter);
  return (
    step.kind === NodeKind.Assign &&
    (step.operator === Operator.Add || step.operator === Operator.Subtract) &&
    takesConstant(step, counter)
  );
}

function writtenBy(node: Node): Expression[] {
  if (node.kind === NodeKind.Assign) return [node.left];
  if (node.kind === NodeKind.Unary && isStep(node.operator)) return [node.operand];
  return node.kind === NodeKind.Call
    ? node.args.filter((_, i) => isOutputParameter(node.callee.parameters[i].qualifier))
    : [];
}
