// `#if` and its relatives: which groups of lines are read, and which are skipped.

import { Limit } from "../../core/source/limits.ts";
import type { Position } from "../../core/source/sources.ts";
import type { Evaluator } from "./condition.ts";
import { type Context, expectLineEnd, reportExpected } from "./context.ts";
import type { Expander } from "./expander.ts";
import { Token } from "./tokens.ts";

interface Conditional {
  readonly position: Position;
  /** Whether the present group is read. */
  isTaken: boolean;
  /** No later group can be: one has been taken, or the whole conditional lies in a skipped group. */
  isSettled: boolean;
  hasElse: boolean;
}

export class Conditionals {
  private readonly open: Conditional[] = [];

  constructor(
    private readonly context: Context,
    private readonly expander: Expander,
    private readonly evaluator: Evaluator,
  ) {}

  get isSkipping(): boolean {
    return this.open.length > 0 && !this.open[this.open.length - 1].isTaken;
  }

  /** Carries out the directive if it is one of these, and says whether it was. */
  carryOut(directive: string, position: Position): boolean {
    switch (directive) {
      case "if":
      case "ifdef":
      case "ifndef":
        this.#begin(directive, position);
        return true;
      case "elif":
      case "else":
      case "endif":
        this.#endGroup(directive, position);
        return true;
      default:
        return false;
    }
  }

  /** The source ends at `position`. */
  finish(position: Position): void {
    const unclosed = this.open.at(-1);
    this.open.length = 0;
    if (unclosed === undefined) return;
    const details = { start: unclosed.position, end: unclosed.position + 1 };
    this.context.diagnostics.error(position, "unterminated", "this conditional has no '#endif'", details);
  }

  #begin(directive: string, position: Position): void {
    if (this.open.length >= Limit.Nesting) {
      this.context.diagnostics.fatal(position, "limit", `conditionals are nested more than ${Limit.Nesting} deep`);
    }
    const { isSkipping } = this;
    const isTaken = !isSkipping && (directive === "if" ? this.#holds(directive) : this.#testsDefinition(directive));
    this.open.push({ position, isTaken, isSettled: isSkipping || isTaken, hasElse: false });
  }

  #endGroup(directive: string, position: Position): void {
    const { scanner, diagnostics } = this.context;
    const conditional = directive === "endif" ? this.open.pop() : this.open.at(-1);
    if (conditional === undefined) {
      diagnostics.error(position, "bad-directive", `'#${directive}' has no '#if' before it`);
      return;
    }
    if (directive !== "elif") {
      scanner.scan();
      expectLineEnd(this.context, directive);
    }
    if (directive === "endif") return;
    if (conditional.hasElse) diagnostics.error(position, "bad-directive", `'#${directive}' cannot follow '#else'`);
    conditional.hasElse ||= directive === "else";
    conditional.isTaken = !conditional.isSettled && (directive === "else" || this.#holds(directive));
    conditional.isSettled ||= conditional.isTaken;
  }

  /** A condition that cannot be evaluated counts as true, so that its group is checked. */
  #holds(directive: string): boolean {
    const { expander } = this;
    expander.wasCutShort = false;
    expander.next();
    const value = this.evaluator.evaluate();
    if (value !== undefined) expectLineEnd(this.context, directive);
    else if (!this.context.options.followsC) this.#spillOntoNextLine();
    return value !== 0;
  }

  /**
   * glslang looks for the rest of an unfinished macro call on the next line, and reports an error there too. If the
   * arguments had begun, that line is lost.
   */
  #spillOntoNextLine(): void {
    const { scanner, token, diagnostics } = this.context;
    const { wasCutShort } = this.expander;
    const lacksArguments = token.kind === Token.Word && token.name.macro?.parameters !== undefined;
    if (!wasCutShort && !lacksArguments) return;
    const position = scanner.nextLinePosition();
    diagnostics.error(position, "bad-condition", "a condition cannot go on to the next line without a backslash");
    if (wasCutShort) scanner.leaveLine();
  }

  #testsDefinition(directive: string): boolean {
    const { scanner, token } = this.context;
    if (scanner.scan() !== Token.Word) {
      reportExpected(this.context, "bad-directive", "the name of a macro");
      return true;
    }
    const isDefined = token.name.macro !== undefined;
    scanner.scan();
    expectLineEnd(this.context, directive);
    return isDefined === (directive === "ifdef");
  }
}
