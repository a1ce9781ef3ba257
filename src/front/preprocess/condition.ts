// Evaluates the integer expressions of `#if`, `#elif` and `#line`, in 32 bits.

import { Limit } from "../../core/source/limits.ts";
import { isIntegral } from "../../core/types/basic.ts";
import { type Context, objectTo, reportExpected } from "./context.ts";
import type { Expander } from "./expander.ts";
import { Token } from "./tokens.ts";

interface BinaryOperator {
  readonly precedence: number;
  apply(left: number, right: number): number | boolean;
}

const BINARY: Readonly<Partial<Record<Token, BinaryOperator>>> = {
  [Token.BarBar]: { precedence: 1, apply: (a, b) => a !== 0 || b !== 0 },
  [Token.AmpersandAmpersand]: { precedence: 2, apply: (a, b) => a !== 0 && b !== 0 },
  [Token.Bar]: { precedence: 3, apply: (a, b) => a | b },
  [Token.Caret]: { precedence: 4, apply: (a, b) => a ^ b },
  [Token.Ampersand]: { precedence: 5, apply: (a, b) => a & b },
  [Token.EqualEqual]: { precedence: 6, apply: (a, b) => a === b },
  [Token.BangEqual]: { precedence: 6, apply: (a, b) => a !== b },
  [Token.Less]: { precedence: 7, apply: (a, b) => a < b },
  [Token.Greater]: { precedence: 7, apply: (a, b) => a > b },
  [Token.LessEqual]: { precedence: 7, apply: (a, b) => a <= b },
  [Token.GreaterEqual]: { precedence: 7, apply: (a, b) => a >= b },
  [Token.ShiftLeft]: { precedence: 8, apply: (a, b) => a << b },
  [Token.ShiftRight]: { precedence: 8, apply: (a, b) => a >> b },
  [Token.Plus]: { precedence: 9, apply: (a, b) => a + b },
  [Token.Minus]: { precedence: 9, apply: (a, b) => a - b },
  [Token.Star]: { precedence: 10, apply: Math.imul },
  [Token.Slash]: { precedence: 10, apply: (a, b) => a / (b || 1) },
  [Token.Percent]: { precedence: 10, apply: (a, b) => a % (b || 1) },
};

const UNARY: Readonly<Partial<Record<Token, (operand: number) => number>>> = {
  [Token.Plus]: (a) => a,
  [Token.Minus]: (a) => -a | 0,
  [Token.Tilde]: (a) => ~a,
  [Token.Bang]: (a) => Number(a === 0),
};

export class Evaluator {
  private hasFailed = false;
  private depth = 0;

  constructor(
    private readonly context: Context,
    private readonly expander: Expander,
  ) {}

  /** Reads from the current token up to the first that is not part of the expression. Undefined after an error. */
  evaluate(): number | undefined {
    this.hasFailed = false;
    const value = this.#binary(0, true);
    return this.hasFailed ? undefined : value;
  }

  /** `counts` is false where `&&` or `||` already has its answer. */
  #binary(lowest: number, counts: boolean): number {
    const { token, diagnostics } = this.context;
    let left = this.#operand(counts);
    while (!this.hasFailed) {
      const { kind, position } = token;
      const operator = BINARY[kind];
      if (operator === undefined || operator.precedence <= lowest) break;
      this.expander.next();
      const isSettled = kind === (left === 0 ? Token.AmpersandAmpersand : Token.BarBar);
      const right = this.#binary(operator.precedence, counts && !isSettled);
      if (right === 0 && counts && !this.hasFailed && (kind === Token.Slash || kind === Token.Percent)) {
        diagnostics.error(position, "bad-condition", "division by zero");
      }
      left = Number(operator.apply(left, right)) | 0;
    }
    return left;
  }

  #operand(counts: boolean): number {
    const { token, diagnostics } = this.context;
    if (token.kind === Token.Word)
      return token.name.text === "defined" ? this.#defined() : this.#unexpandedWord(counts);
    if (token.kind === Token.Number && isIntegral(token.basic)) return this.#pass(Number(token.value) | 0);
    const unary = UNARY[token.kind];
    if (unary === undefined && token.kind !== Token.LeftParen) return this.#fail("an integer");

    if (++this.depth > Limit.Nesting) {
      diagnostics.fatal(token.position, "limit", `this condition is nested more than ${Limit.Nesting} deep`);
    }
    this.expander.next();
    const value = unary === undefined ? this.#closed(this.#binary(0, counts)) : unary(this.#operand(counts));
    this.depth--;
    return value;
  }

  #defined(): number {
    const { context, expander } = this;
    const { token } = context;
    if (expander.pending !== undefined && !context.options.followsC) {
      objectTo(context, token.position, "bad-condition", "'defined' cannot come from the expansion of a macro");
    }
    if (expander.pending !== undefined) context.host.noteUse?.(token.position, "'defined' to come from a macro");
    const isParenthesized = expander.nextUnexpanded() === Token.LeftParen;
    if ((isParenthesized ? expander.nextUnexpanded() : token.kind) !== Token.Word) {
      return this.#fail("the name of a macro");
    }
    const value = this.#pass(Number(token.name.macro !== undefined));
    return isParenthesized ? this.#closed(value) : value;
  }

  #unexpandedWord(counts: boolean): number {
    const { token, host } = this.context;
    const { name } = token;
    if (name.macro?.parameters !== undefined && !token.isInert) {
      this.context.diagnostics.error(token.position, "bad-condition", `the macro '${name.text}' needs arguments`);
      this.hasFailed = true;
      return 0;
    }
    if (counts && !host.has("undefined-in-condition")) {
      host.require(token.position, "undefined-in-condition", name.text);
    }
    return this.#pass(0);
  }

  #closed(value: number): number {
    return this.context.token.kind === Token.RightParen ? this.#pass(value) : this.#fail("')'");
  }

  /** Moves past the current token. */
  #pass(value: number): number {
    this.expander.next();
    return value;
  }

  #fail(wanted: string): number {
    if (!this.hasFailed && !this.expander.wasCutShort) reportExpected(this.context, "bad-condition", wanted);
    this.hasFailed = true;
    return 0;
  }
}
