// Rewriting statements. `defer` and the `break` of a label become what SPIR-V has: copies of the deferred code at each
// way out, and a flag that breaks one construct after another.

import type { Position } from "../../../core/source/sources.ts";
import { Jump } from "../../../core/tree/nodes.ts";
import { stableValue } from "../check/places.ts";
import {
  assignExpr,
  type BlockStmt,
  blockStmt,
  boolExpr,
  type DeclareStmt,
  type Expr,
  Form,
  type IfStmt,
  ifStmt,
  jumpStmt,
  type Label,
  returnStmt,
  type Stmt,
} from "../program/code.ts";
import { Usage } from "../program/declarations.ts";
import { BOOL_TY, isExistential, Kind } from "../program/terms.ts";
import { Modifier } from "../syntax/modifiers.ts";
import { NONE } from "../syntax/nodes.ts";
import { coerce } from "./calls.ts";
import type { Rewriter } from "./rewriter.ts";

/** A jump that is on its way through the constructs between it and its target. */
interface Exit {
  readonly flag: Expr;
  readonly jump: Jump;
}

/** What encloses a statement. A label on anything but a loop or a switch becomes a loop that runs once. */
interface Region {
  readonly kind: "loop" | "switch" | "once" | "defer";
  readonly label: Label | undefined;
  readonly deferred: Stmt | undefined;
  /** The jumps to it, and those through it, with whether it is the last on their way. */
  readonly arriving: Exit[];
  readonly passing: Map<Exit, boolean>;
}

function region(kind: Region["kind"], label?: Label, deferred?: Stmt): Region {
  return { kind, label, deferred, arriving: [], passing: new Map() };
}

export class StatementRewriter {
  private regions: Region[] = [];

  constructor(private readonly rewriter: Rewriter) {
    rewriter.statements = this;
  }

  block({ position, statements, isScope }: BlockStmt): BlockStmt {
    return blockStmt(position, this.list(statements), isScope);
  }

  list(statements: readonly Stmt[]): Stmt[] {
    const { length } = this.regions;
    const result: Stmt[] = [];
    for (const each of statements) {
      // What one case has deferred is not for the next.
      if (each.kind === Form.Case) {
        result.push(...this.#deferredDownTo(length));
        this.regions.length = length;
      }
      if (each.kind === Form.Defer) this.regions.push(region("defer", undefined, each.body));
      else result.push(this.#statement(each));
    }
    const last = statements.at(-1)?.kind;
    if (last !== Form.Return && last !== Form.Jump) result.push(...this.#deferredDownTo(length));
    this.regions.length = length;
    return result;
  }

  /** What runs when all but the first `count` regions are left. */
  #deferredDownTo(count: number): Stmt[] {
    const { regions } = this;
    const result: Stmt[] = [];
    for (let i = regions.length - 1; i >= count; i--) {
      const { deferred } = regions[i];
      this.regions = deferred ? regions.slice(0, i) : regions;
      if (deferred !== undefined) result.push(this.#statement(deferred));
    }
    this.regions = regions;
    return result;
  }

  #statement(node: Stmt, label?: Label): Stmt {
    const { rewriter } = this;
    const { position } = node;
    switch (node.kind) {
      case Form.Block:
        return this.block(node);
      case Form.Declare:
        return this.#declaration(node);
      case Form.If:
        return this.#branches(node);
      case Form.Switch: {
        const selector = rewriter.expression(node.selector);
        return this.#within(position, region("switch", label), () => ({
          ...node,
          selector,
          statements: this.list(node.statements),
        }));
      }
      case Form.Loop: {
        const start = node.start && this.#statement(node.start);
        const [condition, step] = [node.condition, node.step].map((each) => each && rewriter.expression(each));
        return this.#within(position, region("loop", label), () => ({
          ...node,
          start,
          condition,
          step,
          bound: node.bound && rewriter.expression(node.bound),
          body: node.body && this.#statement(node.body),
        }));
      }
      case Form.Labeled: {
        if (node.body.kind === Form.Loop || node.body.kind === Form.Switch)
          return this.#statement(node.body, node.label);
        const once = (): Stmt => ({
          kind: Form.Loop,
          position,
          word: "do",
          start: undefined,
          condition: boolExpr(position, false),
          step: undefined,
          body: this.#statement(node.body),
          hints: undefined,
        });
        return this.#within(position, region("once", node.label), once);
      }
      case Form.Case:
        return { kind: node.kind, position, value: node.value && rewriter.expression(node.value) };
      case Form.Return:
        return this.#leaving(position, node.value);
      case Form.Jump:
        return node.jump === Jump.Discard ? node : this.#jump(position, node.jump, node.label);
      case Form.Defer:
        // Nothing comes after it in its scope.
        return this.#statement(node.body);
      default:
        return rewriter.open(node);
    }
  }

  /** A local that is declared with an interface and never assigned keeps the type of its value. */
  #declaration({ position, variables, values }: DeclareStmt): Stmt {
    const { rewriter } = this;
    const own: (Expr | undefined)[] = [];
    const copies = variables.map((each, i) => {
      const given = values[i];
      const value = given && rewriter.open(given);
      const isNarrowed =
        value !== undefined &&
        isExistential(rewriter.type(each.type)) &&
        !(each.usage & Usage.Written) &&
        value.type.kind !== Kind.Object;
      const copy = rewriter.variable(each, isNarrowed ? value.type : undefined);
      own.push(value && coerce(rewriter, value, copy.type));
      if (copy !== each && copy.modifiers & Modifier.Const) copy.initializer = own[i];
      return copy;
    });
    return { kind: Form.Declare, position, variables: copies, values: own };
  }

  /** Goes along a chain of `else if` with a loop. */
  #branches(first: IfStmt): Stmt {
    const { rewriter } = this;
    const head = ifStmt(first.position, first.condition, undefined);
    let last = head;
    let rest: Stmt | undefined = first;
    while (rest?.kind === Form.If) {
      const condition = rewriter.expression(rest.condition);
      const known = rewriter.knownTruth(condition);
      if (known === undefined) {
        const next: IfStmt = ifStmt(
          rest.position,
          condition,
          rest.whenTrue && this.#statement(rest.whenTrue),
          undefined,
          rest.hint,
        );
        last.whenFalse = next;
        last = next;
      }
      rest = known ? rest.whenTrue : rest.whenFalse;
    }
    last.whenFalse = rest && this.#statement(rest);
    return head.whenFalse ?? blockStmt(first.position, NONE);
  }

  #leaving(position: Position, given: Expr | undefined): Stmt {
    const { rewriter } = this;
    const value = given && rewriter.expression(given);
    const deferred = this.#deferredDownTo(0);
    if (deferred.length === 0) return returnStmt(position, value);
    const steps: Stmt[] = [];
    const result = value && stableValue(rewriter.cx, value, steps);
    return blockStmt(position, [...steps, ...deferred, returnStmt(position, result)]);
  }

  #jump(position: Position, jump: Jump, label: Label | undefined): Stmt {
    const { regions } = this;
    const index = regions.findLastIndex((each) =>
      label ? each.label === label : each.kind === "loop" || (each.kind === "switch" && jump === Jump.Break),
    );
    const deferred = this.#deferredDownTo(index + 1);
    const crossed = regions.slice(index + 1).filter(({ kind }) => kind !== "defer");
    if (crossed.every(({ kind }) => kind === "switch" && jump === Jump.Continue))
      return deferred.length === 0
        ? jumpStmt(position, jump)
        : blockStmt(position, [...deferred, jumpStmt(position, jump)]);
    const { arriving } = regions[index];
    const exit = arriving.find((each) => each.jump === jump) ?? {
      flag: this.rewriter.cx.temporary(position, "@isLeaving", BOOL_TY),
      jump,
    };
    if (!arriving.includes(exit)) arriving.push(exit);
    for (const each of crossed) each.passing.set(exit, each === crossed[0]);
    return blockStmt(position, [
      ...deferred,
      assignExpr(position, exit.flag, boolExpr(position, true)),
      jumpStmt(position, Jump.Break),
    ]);
  }

  #within(position: Position, own: Region, rewrite: () => Stmt): Stmt {
    this.regions.push(own);
    const construct = rewrite();
    this.regions.pop();
    if (own.arriving.length === 0 && own.passing.size === 0) return construct;
    const clear = ({ flag }: Exit): Stmt => assignExpr(position, flag, boolExpr(position, false));
    const goOn = ([exit, isLast]: [Exit, boolean]): Stmt =>
      ifStmt(
        position,
        exit.flag,
        isLast ? blockStmt(position, [clear(exit), jumpStmt(position, exit.jump)]) : jumpStmt(position, Jump.Break),
      );
    return blockStmt(position, [...own.arriving.map(clear), construct, ...[...own.passing].map(goOn)]);
  }
}
