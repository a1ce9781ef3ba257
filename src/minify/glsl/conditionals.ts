// Decides the conditionals that the text itself settles. A macro that it does not define may still be defined by the
// driver or an engine, so whatever depends on one stays.

import { isDirective, macroBody, macroName, opensConditional, type Token } from "./tokens.ts";

/** By macro: its body, or null if it is sure not to be defined. */
type Known = Map<string, readonly Token[] | null>;

interface Open {
  /** Whether its `#if` is in the result. */
  isWritten: boolean;
  /** Whether a branch has been met that is sure to be taken if it is reached. */
  isSettled: boolean;
  isLive: boolean;
  /** The macros that its branches define or undefine. */
  readonly changed: Set<string>;
}

export function decideConditionals(tokens: readonly Token[]): Token[] {
  const result: Token[] = [];
  const known: Known = new Map();
  const open: Open[] = [];

  const beginBranch = (top: Open, token: Token): void => {
    for (const name of top.changed) known.delete(name);
    const value = top.isSettled ? 0 : conditionOf(token, known);
    top.isLive = value !== 0;
    if (value === undefined) result.push(top.isWritten || token.text !== "elif" ? token : { ...token, text: "if" });
    else if (top.isLive && top.isWritten) result.push({ ...token, text: "else", operands: [] });
    top.isWritten ||= value === undefined;
    top.isSettled ||= Boolean(value);
  };

  for (const token of tokens) {
    const top = open.at(-1);
    if (opensConditional(token)) {
      open.push({ isWritten: false, isSettled: top?.isLive === false, isLive: false, changed: new Set() });
      beginBranch(open[open.length - 1], token);
    } else if (top !== undefined && isDirective(token, "elif", "else")) {
      beginBranch(top, token);
    } else if (top !== undefined && isDirective(token, "endif")) {
      open.pop();
      if (top.isWritten) result.push({ ...token, operands: [] });
      for (const name of top.changed) {
        if (top.isWritten) known.delete(name);
        open.at(-1)?.changed.add(name);
      }
    } else if (top?.isLive !== false) {
      result.push(token);
      if (isDirective(token, "include")) known.clear();
      if (!isDirective(token, "define", "undef")) continue;
      known.set(macroName(token), token.text === "undef" ? null : token.parameterTokens > 0 ? [] : macroBody(token));
      top?.changed.add(macroName(token));
    }
  }
  return open.length === 0 ? result : [...tokens];
}

/** Drops the branches at the end of a conditional that are empty, and the whole of one that has no others. */
export function dropEmptyConditionals(tokens: readonly Token[]): Token[] {
  const result: Token[] = [];
  for (const token of tokens) {
    const lastIs = (test: (last: Token) => boolean): boolean => result.length > 0 && test(result[result.length - 1]);
    if (isDirective(token, "endif")) {
      while (lastIs((last) => isDirective(last, "else", "elif"))) result.pop();
      if (lastIs(opensConditional)) {
        result.pop();
        continue;
      }
    }
    result.push(token);
  }
  return result;
}

/** Undefined where it is not known. */
type Value = number | undefined;

function conditionOf({ text, operands }: Token, known: Known): Value {
  if (text === "else") return 1;
  if (text === "if" || text === "elif") return new Condition(operands, known).whole();
  const value = definedness(operands.at(0), known);
  return value === undefined || text === "ifdef" ? value : 1 - value;
}

function definedness(name: Token | undefined, known: Known): Value {
  const body = known.get(name?.text ?? "");
  return body === undefined ? undefined : Number(body !== null);
}

function strict(rule: (a: number, b: number) => number | boolean): (a: Value, b: Value) => Value {
  return (a, b) => (a === undefined || b === undefined ? undefined : Number(rule(a, b)) | 0);
}

/** Each with its precedence. A condition with any other operator is left to the driver. */
const OPERATORS: ReadonlyMap<string, readonly [number, (a: Value, b: Value) => Value]> = new Map([
  ["||", [1, (a, b) => (a || b ? 1 : a === 0 && b === 0 ? 0 : undefined)]],
  ["&&", [2, (a, b) => (a === 0 || b === 0 ? 0 : a && b && 1)]],
  ["==", [3, strict((a, b) => a === b)]],
  ["!=", [3, strict((a, b) => a !== b)]],
  ["<", [4, strict((a, b) => a < b)]],
  [">", [4, strict((a, b) => a > b)]],
  ["<=", [4, strict((a, b) => a <= b)]],
  [">=", [4, strict((a, b) => a >= b)]],
  ["+", [5, strict((a, b) => a + b)]],
  ["-", [5, strict((a, b) => a - b)]],
]);

const LONGEST_CONDITION = 500;

class Condition {
  private next = 0;
  private isUnderstood = true;

  constructor(
    private readonly tokens: readonly Token[],
    private readonly known: Known,
  ) {}

  whole(): Value {
    if (this.tokens.length > LONGEST_CONDITION) return undefined;
    const value = this.#binary(0);
    return this.isUnderstood && this.next === this.tokens.length ? value : undefined;
  }

  #binary(above: number): Value {
    let left = this.#unary();
    for (;;) {
      const [precedence = 0, rule] = OPERATORS.get(this.tokens[this.next]?.text) ?? [];
      if (rule === undefined || precedence <= above) return left;
      this.next++;
      left = rule(left, this.#binary(precedence));
    }
  }

  #unary(): Value {
    if (this.#accept("!")) return strict((a) => a === 0)(this.#unary(), 0);
    if (this.#accept("(")) return this.#closed(this.#binary(0));
    if (this.#accept("defined")) {
      const isParenthesized = this.#accept("(");
      const value = definedness(this.tokens[this.next++], this.known);
      return isParenthesized ? this.#closed(value) : value;
    }
    const token = this.tokens.at(this.next++);
    const body = token?.kind === "word" ? this.known.get(token.text) : token && [token];
    // An engine's macro is taken to be one operand. One of the text's own that is more could change the grouping.
    if (token?.kind === "word" && !body) return undefined;
    const isNumber = body?.length === 1 && /^(?:0|[1-9]\d{0,8})$/.test(body[0].text);
    this.isUnderstood &&= isNumber;
    return isNumber ? Number(body[0].text) : undefined;
  }

  #closed(value: Value): Value {
    if (!this.#accept(")")) this.isUnderstood = false;
    return value;
  }

  #accept(text: string): boolean {
    const isThere = this.tokens[this.next]?.text === text;
    if (isThere) this.next++;
    return isThere;
  }
}
