// The normal form that is differentiated: one operation a step, and control flow with no jumps.
//
// A value is a variable that is set once. An operand is a constant, or a part of something that never changes, such as
// `value.a[other]`. What can change is only loaded into a value, and stored to.

import type { Position } from "../../../core/source/sources.ts";
import type { BranchHint, LoopHints } from "../../../core/tree/nodes.ts";
import { SamplerForm } from "../../../core/types/sampler.ts";
import { type Expr, Form, rootOf, type Stmt } from "../program/code.ts";
import { type FunctionDecl, Home, type VariableDecl } from "../program/declarations.ts";
import { isParameterGroup, Kind } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { NONE } from "../syntax/nodes.ts";

export enum Action {
  Let,
  Store,
  Call,
  If,
  Loop,
}

/** What a step does to memory that others can change. */
export enum Effect {
  None,
  Reads,
  Writes,
}

/** What `[PreferCheckpoint]` and `[PreferRecompute]` ask for. */
export type Preference = "store" | "recompute";

/** An operation without effects, or the load of a place. */
export interface LetStep {
  readonly kind: Action.Let;
  readonly target: VariableDecl;
  readonly value: Expr;
  readonly preference?: Preference;
}

export interface StoreStep {
  readonly kind: Action.Store;
  readonly position: Position;
  readonly place: Expr;
  readonly value: Expr;
  /** If the value is the sum of the place and something else, that. */
  readonly addend?: Expr;
}

/**
 * What becomes of derivatives at a call.
 * - "derived": they go through a derivative of the callee.
 * - "custom": so too, but one that the source supplies. It may have effects, and results that no argument explains.
 * - "stopped": they stop, as the source asks.
 * - "lost": they stop, since the callee is not differentiable.
 */
export type Treatment = "derived" | "custom" | "stopped" | "lost";

/** A call, or anything else that is kept whole. It changes no local: what it writes to an argument is a new value. */
export interface CallStep {
  readonly kind: Action.Call;
  readonly position: Position;
  /** Its own operands are replaced by `args` and `outputs`. */
  readonly node: Stmt;
  readonly args: readonly (Expr | undefined)[];
  readonly outputs: readonly (VariableDecl | undefined)[];
  readonly result: VariableDecl | undefined;
  readonly effect: Effect;
  readonly treatment: Treatment;
  readonly preference?: Preference;
  /** Whether it is little work to make it again. */
  readonly isCheap?: boolean;
  /** By argument that is a differentiable pointer, its twin. */
  readonly twins?: readonly (Expr | undefined)[];
}

export interface IfStep {
  readonly kind: Action.If;
  readonly condition: Expr;
  readonly whenTrue: Step[];
  readonly whenFalse: Step[];
  readonly hint?: BranchHint;
}

/** It goes on while `flag` and `condition` both hold. The test leaves nothing behind but the condition. */
export interface LoopStep {
  readonly kind: Action.Loop;
  readonly position: Position;
  readonly flag: Expr | undefined;
  readonly test: Step[];
  readonly condition: Expr;
  readonly body: Step[];
  readonly hints: LoopHints | undefined;
  /** The most turns that it takes. */
  readonly bound: number | undefined;
}

export type Step = LetStep | StoreStep | CallStep | IfStep | LoopStep;

export function blocksOf(step: Step): readonly Step[][] {
  if (step.kind === Action.If) return [step.whenTrue, step.whenFalse];
  return step.kind === Action.Loop ? [step.test, step.body] : NONE;
}

/** In order, each before those within it. */
export function allSteps(block: readonly Step[], into: Step[] = []): Step[] {
  for (const step of block) {
    into.push(step);
    for (const inner of blocksOf(step)) allSteps(inner, into);
  }
  return into;
}

export function calleeOf({ node }: CallStep): FunctionDecl | undefined {
  return node.kind === Form.Call ? node.callee.function : undefined;
}

export function isDifferentiated({ treatment }: CallStep): boolean {
  return treatment === "derived" || treatment === "custom";
}

/** The values that it defines, or the local that it stores to. */
export function targetsOf(step: Step): readonly VariableDecl[] {
  if (step.kind === Action.Let) return [step.target];
  if (step.kind === Action.Call) return [...step.outputs, step.result].filter((each) => each !== undefined);
  const local = step.kind === Action.Store ? localOf(step.place) : undefined;
  return local ? [local] : NONE;
}

/** What the step itself reads. */
export function inputsOf(step: Step): readonly Expr[] {
  switch (step.kind) {
    case Action.Let:
      return [step.value];
    case Action.Store:
      return [step.place, step.value];
    case Action.Call:
      return [...step.args, ...(step.twins ?? NONE)].filter((each) => each !== undefined);
    case Action.If:
      return [step.condition];
    default:
      return step.flag ? [step.flag, step.condition] : [step.condition];
  }
}

export function storedIn(block: readonly Step[]): VariableDecl[] {
  return allSteps(block).flatMap((step) => (step.kind === Action.Store ? targetsOf(step) : NONE));
}

export function effectOf(step: Step): Effect {
  if (step.kind === Action.Call) return step.effect;
  if (step.kind === Action.Store) return localOf(step.place) ? Effect.None : Effect.Writes;
  return step.kind === Action.Let && isPath(step.value) && residenceOf(step.value) === "shared"
    ? Effect.Reads
    : Effect.None;
}

/** Whether it is a variable, or a part of something. */
export function isPath({ kind }: Expr): boolean {
  return kind <= Form.Dereference;
}

/** "fixed" is an operand. "read-only" never changes either, but takes a fetch. */
export type Residence = "fixed" | "read-only" | "local" | "shared";

export function residenceOf(path: Expr): Residence {
  if (path.kind === Form.Variable) {
    const { home, modifiers } = path.variable;
    if (home === Home.Local || home === Home.Static)
      return modifiers & Modifier.Const ? "fixed" : home === Home.Local ? "local" : "shared";
    return home === Home.Shared ? "shared" : "fixed";
  }
  if (!("base" in path) || path.base === undefined) return "fixed";
  const { type } = path.base;
  if (type.kind !== Kind.Object || isParameterGroup(type)) return residenceOf(path.base);
  const row = type.head;
  const isReadOnly =
    row.family === "buffer" ? !row.isWritable : row.family === "texture" && row.form !== SamplerForm.Image;
  return isReadOnly ? "read-only" : "shared";
}

/** The variable that a path starts from. */
export function variableOf(path: Expr): VariableDecl | undefined {
  const root = rootOf(path);
  return root.kind === Form.Variable ? root.variable : undefined;
}

/** The local that can change, if the expression is it or a part of it. */
export function localOf(node: Expr): VariableDecl | undefined {
  return isPath(node) && residenceOf(node) === "local" ? variableOf(node) : undefined;
}
