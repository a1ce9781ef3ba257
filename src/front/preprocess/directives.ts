// Reads directive lines, and hands each to the part that carries it out.

import type { Position, SourceFile } from "../../core/source/sources.ts";
import { didYouMean } from "../../core/source/suggest.ts";
import { Evaluator } from "./condition.ts";
import { Conditionals } from "./conditionals.ts";
import { type Context, reportExpected } from "./context.ts";
import { define, undefine } from "./define.ts";
import type { Expander } from "./expander.ts";
import { Files } from "./files.ts";
import type { LanguageDirective, Operand } from "./host.ts";
import { endsLine, textOf } from "./lexeme.ts";
import { Token } from "./tokens.ts";

const NAMES = "define undef if ifdef ifndef elif else endif include line error version extension pragma";

export class Directives {
  readonly files: Files;
  readonly conditionals: Conditionals;

  constructor(
    private readonly context: Context,
    private readonly expander: Expander,
  ) {
    const evaluator = new Evaluator(context, expander);
    this.files = new Files(context, expander, evaluator);
    this.conditionals = new Conditionals(context, expander, evaluator);
  }

  /** The current token is the `#` that starts a line. This also passes the groups that the directive skips. */
  read(): void {
    const { host, diagnostics } = this.context;
    const errorsBefore = diagnostics.errorCount;
    const start = this.context.token.position;
    const included = this.#readLine();
    if (this.conditionals.isSkipping) this.#skipGroups(start);
    if (host.stopsAtError && diagnostics.errorCount > errorsBefore) this.files.stop();
    else if (included !== undefined) this.files.enter(included);
  }

  #skipGroups(start: Position): void {
    const { scanner, token, options } = this.context;
    let last = start;
    while (this.conditionals.isSkipping && scanner.skipToDirective()) {
      const isDirective = scanner.scan() === Token.Hash;
      last = token.position;
      if (isDirective) this.#readLine();
      else scanner.leaveLine();
    }
    options.onSkipped?.(start, this.conditionals.isSkipping ? scanner.file.base + scanner.file.text.length : last);
  }

  /** Gives the file that the line includes, if it does. */
  #readLine(): SourceFile | undefined {
    const { context, conditionals } = this;
    const { scanner, token } = context;
    const { position } = token;
    let included: SourceFile | undefined;
    scanner.inDirective = true;
    const kind = scanner.scan();
    if (kind === Token.Word) {
      const name = token.name.text;
      if (!conditionals.carryOut(name, position) && !conditionals.isSkipping) included = this.#carryOut(name, position);
    } else if (!endsLine(kind) && !conditionals.isSkipping) {
      reportExpected(context, "bad-directive", "the name of a directive");
    }
    this.expander.discard();
    scanner.leaveLine();
    return included;
  }

  #carryOut(name: string, position: Position): SourceFile | undefined {
    const { context } = this;
    switch (name) {
      case "include":
        return this.files.include(position);
      case "define":
        define(context);
        break;
      case "undef":
        undefine(context);
        break;
      case "line":
        this.files.line(position);
        break;
      case "error":
        this.#raiseError(position);
        break;
      case "version":
      case "extension":
      case "pragma":
        this.#passToHost(name, position);
        break;
      default:
        if (context.host.directives?.includes(name)) this.#passToHost(name, position);
        else
          context.diagnostics.error(context.token.position, "bad-directive", `there is no directive '#${name}'`, {
            hint: didYouMean(name, NAMES.split(" ")),
          });
    }
    return undefined;
  }

  #raiseError(position: Position): void {
    const { scanner, token, diagnostics } = this.context;
    const message = `#error ${scanner.takeRestOfLine().replace(/\s+/g, " ")}`.trim();
    diagnostics.error(token.position, "error-directive", message, { start: position, end: scanner.position });
  }

  #passToHost(name: LanguageDirective["name"], position: Position): void {
    const { scanner, token, host, options } = this.context;
    const operands: Operand[] = [];
    for (let kind = scanner.scan(); !endsLine(kind); kind = scanner.scan()) {
      operands.push({ kind, text: textOf(token), position: token.position });
    }
    if (options.followsC && name === "pragma" && operands[0]?.text === "once") {
      this.files.neverIncludeAgain();
      return;
    }
    const directive = { name, position, operands, end: token.position, next: scanner.nextLinePosition() };
    options.listener?.directive(directive);
    host.carryOut(directive);
  }
}
