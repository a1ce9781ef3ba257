// The limits that a device may put on loops and indices: GLSL ES 1.00, appendix A. WebGL 1 has them, and a
// `.conf` file can turn them on.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import type { Resources } from "../../../core/source/resources.ts";
import { DEFAULT_RESOURCES } from "../../../core/source/resources.ts";
import type { Position } from "../../../core/source/sources.ts";
import { Stage } from "../../../core/source/stage.ts";
import { writtenBy } from "../../../core/tree/effects.ts";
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
import { anyNode, walk } from "../../../core/tree/walk.ts";
import { Basic } from "../../../core/types/basic.ts";
import { isStageInterface, isUniformOrBuffer, Storage } from "../../../core/types/qualifier.ts";
import { isNumeric } from "../../../core/types/queries.ts";
import { FLOAT, INT } from "../../../core/types/type.ts";
import type { Dialect } from "../language/dialect.ts";

const APPENDIX_A = [
  "whileLoops",
  "doWhileLoops",
  "nonInductiveForLoops",
  "generalUniformIndexing",
  "generalAttributeMatrixVectorIndexing",
  "generalVaryingIndexing",
  "generalSamplerIndexing",
  "generalVariableIndexing",
  "generalConstantMatrixVectorIndexing",
] as const;

/** What the device can do. */
type Abilities = Partial<Pick<Resources, (typeof APPENDIX_A)[number]>>;

/** Undefined where there are none. */
export function loopLimitsOf(dialect: Dialect, resources: Resources, diagnostics: Diagnostics): LoopLimits | undefined {
  if (dialect.isForWebGl && dialect.version === 100) {
    return new LoopLimits({ generalSamplerIndexing: 1 }, dialect.stage, (position, need) =>
      diagnostics.warn(position, "not-in-webgl", `WebGL 1 needs ${need}`, {
        hint: "'#version 300 es' has no such rule",
      }),
    );
  }
  if (resources === DEFAULT_RESOURCES || APPENDIX_A.every((ability) => resources[ability])) return undefined;
  return new LoopLimits(resources, dialect.stage, (position, need) =>
    diagnostics.error(position, "resource-limit", `the device needs ${need}`),
  );
}

export class LoopLimits {
  private readonly counters = new Set<Variable>();
  /** A loop is known to count only once it has been read, so the indices within it wait. */
  private readonly limitedIndices: Expression[] = [];

  constructor(
    private readonly resources: Abilities,
    private readonly stage: Stage,
    private readonly report: (position: Position, need: string) => void,
  ) {}

  checkKind(position: Position, kind: "whileLoops" | "doWhileLoops"): void {
    if (!this.resources[kind]) this.report(position, "every loop to be a 'for'");
  }

  checkFor(start: Statement | undefined, loop: LoopNode): void {
    if (this.resources.nonInductiveForLoops) return;
    const counter = counterOf(start);
    if (counter === undefined) {
      this.#refuse(loop, "a loop to begin by declaring one 'int' or 'float' with a constant value");
      return;
    }
    this.counters.add(counter);
    const { condition, step, body } = loop;
    if (
      !(condition?.kind === NodeKind.Binary && isComparison(condition.operator) && takesConstant(condition, counter))
    ) {
      this.#refuse(loop, "a loop to compare its counter with a constant");
    } else if (step === undefined || !steps(step, counter)) {
      this.#refuse(loop, "a loop to step its counter by a constant");
    } else if (body !== undefined) {
      walk(body, (node) => {
        if (writtenBy(node).some((target) => names(target, counter)))
          this.#refuse(node, "the body of a loop to leave its counter alone");
      });
    }
  }

  noteIndex(base: Expression, index: Expression): void {
    if (this.#isLimited(base)) this.limitedIndices.push(index);
  }

  finish(): void {
    for (const index of this.limitedIndices) {
      const varies = (node: Node): boolean =>
        node.kind === NodeKind.Call || (node.kind === NodeKind.Variable && !this.counters.has(node.variable));
      if (anyNode(index, varies)) this.#refuse(index, "this index to be made of constants and the counters of loops");
    }
  }

  #isLimited({ type, qualifier, kind }: Expression): boolean {
    const { resources } = this;
    const isVertex = this.stage === Stage.Vertex;
    if (type.basic === Basic.Sampler && !resources.generalSamplerIndexing) return true;
    if (kind === NodeKind.Constant) return !resources.generalConstantMatrixVectorIndexing;
    if (isUniformOrBuffer(qualifier)) return !isVertex && !resources.generalUniformIndexing;
    if (!isStageInterface(qualifier)) return !resources.generalVariableIndexing;
    const isAttribute = isVertex && qualifier.storage === Storage.In && isNumeric(type);
    return !resources.generalVaryingIndexing || (isAttribute && !resources.generalAttributeMatrixVectorIndexing);
  }

  #refuse({ position }: Node, need: string): void {
    this.report(position, need);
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

export function writesTo(body: Node, variable: Variable): boolean {
  return anyNode(body, (node) => writtenBy(node).some((target) => names(target, variable)));
}
