// Normalizing statements. A `return`, `break` or `continue` clears a flag, and what it would skip is put under a test.

import type { Position } from "../../../core/source/sources.ts";
import { type BranchHint, Jump } from "../../../core/tree/nodes.ts";
import { Operator } from "../../../core/tree/operators.ts";
import { integerOf } from "../check/constants.ts";
import {
  type BlockStmt,
  binaryExpr,
  boolExpr,
  convertExpr,
  type Expr,
  Form,
  isExpr,
  type LoopStmt,
  type Stmt,
  type SwitchStmt,
} from "../program/code.ts";
import { BOOL_TY } from "../program/terms.ts";
import type { Builder } from "./builder.ts";
import type { ExpressionNormalizer } from "./normalize-expressions.ts";
import { Action, allSteps, type LoopStep, type Step, targetsOf } from "./steps.ts";

/** What a jump can leave. */
interface Region {
  /** "turn" is one pass through the body of a loop. */
  readonly kind: "function" | "loop" | "turn" | "switch";
  /** Holds until it is left. */
  readonly flag: Expr;
  /** The jumps that have left it so far, and of those, the ones that go no further. */
  departures: number;
  arrivals: number;
}

/** For the body of one function. */
export class StatementNormalizer {
  private readonly builder: Builder;
  private readonly regions: Region[] = [];
  private isReachable = true;

  constructor(
    private readonly expressions: ExpressionNormalizer,
    private readonly result: Expr | undefined,
  ) {
    this.builder = expressions.builder;
  }

  body(body: BlockStmt): void {
    this.#within("function", body.position, () => this.statement(body));
  }

  statement(node: Stmt | undefined): void {
    if (node === undefined || !this.isReachable) return;
    const { expressions } = this;
    switch (node.kind) {
      case Form.Block:
        for (const each of node.statements) this.statement(each);
        break;
      case Form.Declare:
        for (const [i, each] of node.variables.entries()) expressions.declare(each, node.values[i]);
        break;
      case Form.If:
        this.branch(
          expressions.condition(node.condition),
          () => this.statement(node.whenTrue),
          () => this.statement(node.whenFalse),
          node.hint,
        );
        break;
      case Form.Switch:
        this.#cases(node);
        break;
      case Form.Loop:
        this.#loop(node);
        break;
      case Form.Return: {
        const value = node.value && expressions.value(node.value);
        if (value !== undefined && this.result !== undefined) expressions.store(this.result, value);
        this.#leave(node.position, "function");
        break;
      }
      case Form.Jump:
        if (node.jump === Jump.Break) this.#leave(node.position, "loop", "switch");
        else if (node.jump === Jump.Continue) this.#leave(node.position, "turn");
        else expressions.keepWhole(node);
        break;
      default:
        if (isExpr(node)) expressions.value(node);
    }
  }

  /** Where one side always jumps, what follows goes on in the other, and needs no flag. */
  branch(condition: Expr, whenTrue: () => void, whenFalse: () => void, hint?: BranchHint): void {
    const { builder } = this;
    const departures = this.#departures();
    const ends: Step[][] = [];
    const [first, second] = [whenTrue, whenFalse].map((side) =>
      builder.block(() => {
        this.isReachable = true;
        side();
        if (this.isReachable) ends.push(builder.steps);
      }),
    );
    builder.steps.push({ kind: Action.If, condition, whenTrue: first, whenFalse: second, hint });
    this.isReachable = ends.length > 0;
    if (ends.length < 2) builder.steps = ends[0] ?? [];
    else this.#guardSince(departures);
  }

  #departures(): number {
    return this.regions.at(-1)?.departures ?? 0;
  }

  /** If anything has jumped meanwhile, what follows runs only when nothing did. */
  #guardSince(departures: number): void {
    if (this.#departures() === departures) return;
    const { builder, regions } = this;
    const rest: Step[] = [];
    const condition = builder.define(regions[regions.length - 1].flag);
    builder.steps.push({ kind: Action.If, condition, whenTrue: rest, whenFalse: [] });
    builder.steps = rest;
  }

  #within(kind: Region["kind"], position: Position, build: (region: Region) => void, guards = true): Region {
    const { builder, regions } = this;
    const { steps } = builder;
    const departures = this.#departures();
    const region = { kind, flag: builder.newLocal(position, "isRunning", BOOL_TY), departures: 0, arrivals: 0 };
    builder.store(region.flag, boolExpr(position, true));
    regions.push(region);
    build(region);
    regions.pop();
    builder.steps = steps;
    this.isReachable = true;
    if (guards) this.#guardSince(departures);
    return region;
  }

  #leave(position: Position, ...kinds: Region["kind"][]): void {
    const { builder, regions } = this;
    const left = regions.slice(regions.findLastIndex(({ kind }) => kinds.includes(kind)));
    left[0].arrivals++;
    for (const region of left) {
      region.departures++;
      builder.store(region.flag, boolExpr(position, false));
    }
    builder.steps = [];
    this.isReachable = false;
  }

  /** A chain of tests. A case that falls through has a copy of what it falls into. */
  #cases({ position, selector, statements, hint }: SwitchStmt): void {
    const { expressions } = this;
    const value = expressions.value(selector);
    const groups: { start: number; test: Expr | undefined; isDefault: boolean }[] = [];
    for (const [i, each] of statements.entries()) {
      if (each.kind !== Form.Case) continue;
      if (statements[i - 1]?.kind !== Form.Case) groups.push({ start: i, test: undefined, isDefault: false });
      const group = groups[groups.length - 1];
      const match =
        each.value && binaryExpr(position, BOOL_TY, Operator.Equal, value, convertExpr(each.value, value.type));
      if (match === undefined) group.isDefault = true;
      else
        group.test = group.test
          ? binaryExpr(position, BOOL_TY, Operator.LogicalOr, group.test, match, false, true)
          : match;
    }
    const run = (start = statements.length): void => {
      for (let i = start; i < statements.length && this.isReachable; i++) this.statement(statements[i]);
    };
    const tested = groups.filter(({ isDefault }) => !isDefault);
    const chain = (index: number): void => {
      const { start, test } = tested[index] ?? {};
      if (test === undefined) run(groups.find(({ isDefault }) => isDefault)?.start);
      else
        this.branch(
          expressions.value(test),
          () => run(start),
          () => chain(index + 1),
          hint,
        );
    };
    this.#within("switch", position, () => chain(0));
  }

  #loop(node: LoopStmt): void {
    const { builder, expressions } = this;
    const { position, word, hints } = node;
    this.statement(node.start);
    this.#within("loop", position, (region) => {
      const { flag } = region;
      let repeats = false;
      const body = builder.block(() => {
        const pass = (): void => {
          expressions.shared.loopDepth++;
          this.statement(node.body);
          expressions.shared.loopDepth--;
          repeats = this.isReachable;
        };
        const { arrivals } = this.#within("turn", position, pass, !isHarmlessStep(node));
        const isOnce = node.condition?.kind === Form.Constant && !node.condition.value[0];
        repeats = !isOnce && (repeats || arrivals > 0);
        this.statement(node.step);
        if (word === "do" && node.condition) builder.store(flag, expressions.condition(node.condition));
      });
      const known = new Set(expressions.locals());
      let condition = boolExpr(position, true);
      const test = builder.block(() => {
        if (word !== "do" && node.condition) condition = expressions.condition(node.condition);
      });
      const bound = node.bound && this.#boundOf(node.bound);
      const isFlagged = word === "do" || region.departures > 0;
      const loop: LoopStep = {
        kind: Action.Loop,
        position,
        flag: isFlagged ? flag : undefined,
        test,
        condition,
        body,
        hints,
        bound,
      };
      const hasEffects = allSteps(test).some((step) =>
        step.kind === Action.Call ? step.treatment === "custom" : targetsOf(step).some((each) => known.has(each)),
      );
      const stop = builder.block(() => builder.store(flag, boolExpr(position, false)));
      const turn: Step[] = [...test, { kind: Action.If, condition, whenTrue: body, whenFalse: stop }];
      if (!repeats) builder.steps.push(...turn);
      else if (!hasEffects) builder.steps.push(loop);
      // The last turn is the test that fails.
      else
        builder.steps.push({
          ...loop,
          flag,
          test: [],
          condition: boolExpr(position, true),
          body: turn,
          bound: bound && bound + 1,
        });
    });
  }

  #boundOf(node: Expr): number {
    const { cx } = this.builder;
    const bound = integerOf(cx, node);
    if (bound !== undefined && bound >= 0) return bound;
    return cx.diagnostics.fatal(
      node.position,
      "bad-attribute",
      "'MaxIters' needs a constant integer that is not negative",
    );
  }
}

/** Whether the step only counts the loop's own variable, so that it may run after a `break` too. */
function isHarmlessStep({ start, step }: LoopStmt): boolean {
  const counted =
    step?.kind === Form.Unary
      ? step.operand
      : step?.kind === Form.Assign && step.right.kind === Form.Constant
        ? step.left
        : undefined;
  return counted?.kind === Form.Variable && start?.kind === Form.Declare && start.variables.includes(counted.variable);
}
