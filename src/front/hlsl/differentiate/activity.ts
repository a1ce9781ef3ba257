// Activity analysis. A variable is varied if it depends on a differentiable input, and useful if an output depends on
// it. Only what is both gets a derivative. This also shows where one would be lost.

import type { Context } from "../check/context.ts";
import {
  differentiabilityOf,
  differentiabilityOfVariable,
  differentialFieldOf,
  differentialOf,
} from "../check/differentials.ts";
import { fieldsOf } from "../check/types.ts";
import { type Expr, Form, memberExpr } from "../program/code.ts";
import { Home, type VariableDecl } from "../program/declarations.ts";
import { type Differentiability, formalsOf } from "../program/derivatives.ts";
import { spell } from "../program/spelling.ts";
import { Kind, type Ty } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { NONE } from "../syntax/nodes.ts";
import type { Differentiator } from "./differentiator.ts";
import { operandsIn } from "./operands.ts";
import { ruleOf } from "./rules.ts";
import {
  Action,
  allSteps,
  type CallStep,
  calleeOf,
  Effect,
  isDifferentiated,
  isPath,
  type Step,
  targetsOf,
} from "./steps.ts";

/** How derivatives go through one step. */
interface Flow {
  readonly step: Step;
  readonly sources: readonly VariableDecl[];
  readonly targets: readonly VariableDecl[];
}

export class Activity {
  private readonly varied: Set<VariableDecl>;
  private readonly useful: Set<VariableDecl>;
  private readonly flows: readonly Flow[];

  constructor(
    private readonly cx: Context,
    readonly kind: Differentiability,
    steps: readonly Step[],
    inputs: readonly Expr[],
    outputs: readonly Expr[],
  ) {
    this.flows = allSteps(steps).map((step) => this.#flowOf(step));
    const passing = this.flows.filter(({ step }) => step.kind !== Action.Call || isDifferentiated(step));
    const ends = passing.filter(
      ({ step }) => step.kind === Action.Call && (step.treatment === "custom" || kind === "pointer"),
    );
    this.varied = closure(
      [...this.#carriers(inputs), ...ends.flatMap(({ targets }) => targets)],
      passing,
      "sources",
      "targets",
    );
    this.useful = closure(
      [...this.#carriers(outputs), ...ends.flatMap(({ sources }) => sources)],
      passing,
      "targets",
      "sources",
    );
  }

  isActive(variable: VariableDecl | undefined): variable is VariableDecl {
    return variable !== undefined && this.varied.has(variable) && this.useful.has(variable);
  }

  /** The variable that the path is a part of, if that part has a derivative. */
  activeRootOf(path: Expr): VariableDecl | undefined {
    const root = this.#carrierOf(path);
    return this.isActive(root) ? root : undefined;
  }

  /** Whether derivatives go through the call. */
  crosses(step: CallStep): boolean {
    return (
      step.treatment === "custom" ||
      (step.treatment === "derived" && targetsOf(step).some((each) => this.isActive(each)))
    );
  }

  /** The same part of the derivative of the path's variable. */
  derivativePath(path: Expr, root: Expr): Expr {
    if (!("base" in path) || path.base === undefined) return root;
    const { cx } = this;
    const base = this.derivativePath(path.base, root);
    const type = differentialOf(cx, path.type);
    if (path.kind !== Form.Member) return { ...path, base, type };
    return memberExpr(path.position, type, base, differentialFieldOf(cx, path.base.type, path.index) as number);
  }

  #carrierOf(path: Expr): VariableDecl | undefined {
    const { cx } = this;
    if (!isPath(path) || differentiabilityOf(cx, path.type) !== this.kind) return undefined;
    if (path.kind === Form.Variable) return path.variable.home === Home.Local ? path.variable : undefined;
    if (path.kind === Form.Member && differentialFieldOf(cx, path.base.type, path.index) === undefined)
      return undefined;
    return this.#carrierOf(operandsIn(path)[0]);
  }

  #carriers(paths: readonly (Expr | undefined)[]): VariableDecl[] {
    return paths.flatMap((each) => (each && this.#carrierOf(each)) ?? NONE);
  }

  #flowOf(step: Step): Flow {
    const { cx, kind } = this;
    if (step.kind === Action.Store)
      return { step, sources: this.#carriers([step.value]), targets: this.#carriers([step.place]) };
    if (step.kind === Action.Let) {
      const targets = differentiabilityOf(cx, step.target.type) === kind ? [step.target] : NONE;
      return { step, sources: this.#carriers(differentiableOperands(cx, step.value)), targets };
    }
    if (step.kind !== Action.Call) return { step, sources: NONE, targets: NONE };
    const callee = calleeOf(step);
    const formals = callee ? formalsOf(callee) : NONE;
    const carries = (formal: VariableDecl | undefined, { type }: { type: Ty }): boolean =>
      (formal ? differentiabilityOfVariable(cx, formal) : differentiabilityOf(cx, type)) === kind;
    const outputs = step.outputs.flatMap((each, i) => (each && carries(formals[i], each) ? each : NONE));
    return {
      step,
      sources: this.#carriers(step.args.filter((each, i) => each && carries(formals[i], each))),
      targets: step.result && carries(callee?.result, step.result) ? [...outputs, step.result] : outputs,
    };
  }

  /** Reports where a derivative ends, and the source does not say that it should. */
  reportLosses(differentiator: Differentiator): void {
    const { cx, varied, useful } = this;
    for (const { step, sources, targets } of this.flows) {
      const isVaried = sources.some((each) => varied.has(each));
      if (step.kind === Action.Store && isVaried && targets.length === 0) {
        differentiator.error(
          step.position,
          "lost-derivative",
          "this place holds no derivative, so that of the value would be lost",
          "write 'detach(value)' if that is meant",
        );
      } else if (step.kind === Action.Call && step.treatment === "lost" && isVaried) {
        const name = calleeOf(step)?.name ?? (step.node.kind === Form.Intrinsic ? step.node.name : "spirv_asm");
        if (targets.some((each) => useful.has(each)))
          differentiator.error(
            step.position,
            "not-differentiable",
            `'${name}' is not differentiable, so the derivative of its result would be lost`,
            "mark it '[Differentiable]', give it a derivative, or write 'no_diff' before the call",
          );
        else if (step.node.kind === Form.Intrinsic && step.effect === Effect.Writes && name !== "printf")
          differentiator.warn(step.position, `'${name}' does not keep the derivative of its argument`);
      } else if (step.kind === Action.Let && step.value.kind === Form.Aggregate) {
        const { position, type, args } = step.value;
        const kept = differentiabilityOf(cx, type) ? differentiableOperands(cx, step.value) : NONE;
        const isMeant = (i: number): boolean =>
          ((fieldsOf(cx.checker, type)[i]?.declared?.modifiers ?? 0) & Modifier.NoDiff) !== 0;
        if (
          this.#carriers(args.filter((each, i) => !kept.includes(each) && !isMeant(i))).some((each) => varied.has(each))
        )
          differentiator.warn(position, `'${spell(type)}' does not keep the derivatives of what it is made from`);
      }
    }
  }
}

/** Those whose derivatives go into that of the operation. A load has its place. */
function differentiableOperands(cx: Context, node: Expr): readonly Expr[] {
  if (isPath(node)) return [node];
  const operands = operandsIn(node);
  if (node.kind === Form.Aggregate && node.type.kind === Kind.Struct)
    return operands.filter((_, i) => differentialFieldOf(cx, node.type, i) !== undefined);
  if (node.kind === Form.Convert || (node.kind !== Form.Call && node.kind !== Form.Intrinsic && "args" in node))
    return operands;
  const texts = ruleOf(node)?.forward;
  return operands.filter((_, i) => texts?.[i]);
}

function closure(
  start: readonly VariableDecl[],
  flows: readonly Flow[],
  from: "sources" | "targets",
  to: "sources" | "targets",
): Set<VariableDecl> {
  const edges = new Map<VariableDecl, Flow[]>();
  for (const flow of flows) for (const each of flow[from]) if (!edges.get(each)?.push(flow)) edges.set(each, [flow]);
  const reached = new Set(start);
  for (const each of reached)
    for (const flow of edges.get(each) ?? NONE) for (const next of flow[to]) reached.add(next);
  return reached;
}
