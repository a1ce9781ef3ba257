// Expands macros. Their replacements wait on a stack, and are read before the scanner goes on.

import type { Expansions, MacroTrace } from "../../core/source/diagnostics.ts";
import { Limit } from "../../core/source/limits.ts";
import { NOWHERE, type Position } from "../../core/source/sources.ts";
import type { Context } from "./context.ts";
import { copyLexeme, endsLine, type Lexeme } from "./lexeme.ts";
import { COMPUTED, integerLexeme, type Macro } from "./macro.ts";
import { substitute } from "./substitute.ts";
import { type Name, Token } from "./tokens.ts";

interface Replacement {
  readonly tokens: readonly Lexeme[];
  index: number;
  /** Undefined for an argument that is being expanded by itself: its end then reads as `Token.End`. */
  readonly macro: Macro | undefined;
  /** Whether white space came before the name that this replaces. */
  readonly isSpaced: boolean;
  readonly outer: Replacement | undefined;
}

export class Expander implements Expansions {
  /** Undefined while tokens come straight from the scanner. */
  pending: Replacement | undefined = undefined;
  /** Set when the line of a directive ends within the arguments of a macro. */
  wasCutShort = false;

  /** The outermost use of a macro, which is where all the tokens that it gives are said to be. */
  private position: Position = NOWHERE;
  private end: Position = NOWHERE;
  private argumentDepth = 0;
  private tokensMade = 0;
  /** Where the last token from a macro came from, and the one before it. */
  private latest: Replacement | undefined = undefined;
  private previous: Replacement | undefined = undefined;
  private readonly outermostUses = new Map<Position, Macro>();

  constructor(private readonly context: Context) {}

  /** The next token, with macros expanded. */
  next(): Token {
    for (;;) {
      const kind = this.nextUnexpanded();
      if (kind !== Token.Word || !this.expand()) return kind;
    }
  }

  nextUnexpanded(): Token {
    const top = this.#dropFinished();
    const { token, scanner } = this.context;
    if (top === undefined) return scanner.scanLexeme();
    token.position = this.position;
    token.end = this.end;
    if (top.index === top.tokens.length) {
      token.kind = Token.End;
      return Token.End;
    }
    this.previous = this.latest;
    this.latest = top;
    const stored = top.tokens[top.index];
    token.kind = stored.kind;
    token.name = stored.name;
    token.value = stored.value;
    token.basic = stored.basic;
    token.text = stored.text;
    token.isForwarded = stored.isForwarded;
    token.isSpaced = top.index++ === 0 ? top.isSpaced : stored.isSpaced;
    token.isInert = stored.isInert || (stored.kind === Token.Word && stored.name.macro?.isActive === true);
    return stored.kind;
  }

  /** Replaces the current word, if it is a use of a macro. */
  expand(): boolean {
    const { token } = this.context;
    const { name } = token;
    const { macro } = name;
    const isOutermost = this.pending === undefined;
    if (macro === undefined || (!isOutermost && token.isInert)) return false;
    const isSpaced = isOutermost || token.isSpaced;
    if (isOutermost) {
      this.position = token.position;
      this.end = token.end;
    }
    let tokens: readonly Lexeme[] | undefined;
    if (macro.parameters !== undefined) {
      if (!this.#isAtLeftParen()) return false;
      const args = this.#readArguments(name, macro, macro.parameters.length);
      tokens = args && this.#replacement(macro, args);
    } else if (macro.body === COMPUTED) {
      tokens = [this.#computed(name)];
    } else {
      tokens = macro.hasOperators ? this.#replacement(macro, []) : macro.body;
    }
    if (tokens === undefined) return true;
    if (isOutermost && !this.context.scanner.inDirective) {
      this.outermostUses.set(this.position, macro);
      this.latest = undefined;
    }
    this.#push(tokens, macro, isSpaced);
    return true;
  }

  /** Innermost first. Of a use that has been left behind, only the outermost is known. */
  macrosAt(position: Position, concernsCurrent: boolean): MacroTrace[] | undefined {
    const outermost = this.outermostUses.get(position)?.trace;
    if (outermost === undefined) return undefined;
    const traces = new Set<MacroTrace>();
    const isAhead = !concernsCurrent && this.context.token.position === position;
    const origin = position !== this.position ? undefined : isAhead ? this.previous : this.latest;
    for (let at = origin; at !== undefined; at = at.outer) if (at.macro?.trace) traces.add(at.macro.trace);
    return [...traces.add(outermost)];
  }

  /** Forgets what is left of the replacements. */
  discard(): void {
    for (; this.pending !== undefined; this.pending = this.pending.outer) {
      if (this.pending.macro !== undefined) this.pending.macro.isActive = false;
    }
  }

  #push(tokens: readonly Lexeme[], macro: Macro | undefined, isSpaced: boolean): void {
    this.#count(tokens.length + 1);
    if (macro !== undefined) macro.isActive = true;
    this.pending = { tokens, index: 0, macro, isSpaced, outer: this.pending };
  }

  #count(tokens: number): void {
    this.tokensMade += tokens;
    if (this.tokensMade <= Limit.ExpandedTokens) return;
    this.context.diagnostics.fatal(this.position, "limit", `macros expand to more than ${Limit.ExpandedTokens} tokens`);
  }

  #dropFinished(): Replacement | undefined {
    let top = this.pending;
    while (top?.macro !== undefined && top.index === top.tokens.length) {
      top.macro.isActive = false;
      top = top.outer;
    }
    this.pending = top;
    return top;
  }

  #isAtLeftParen(): boolean {
    const top = this.#dropFinished();
    return top === undefined ? this.context.scanner.isAtLeftParen() : top.tokens[top.index]?.kind === Token.LeftParen;
  }

  /** Reads from the opening parenthesis to the closing one. */
  #readArguments(name: Name, macro: Macro, count: number): Lexeme[][] | undefined {
    const { token, scanner, diagnostics, host } = this.context;
    const { position } = this;
    const args: Lexeme[][] = [[]];
    let spansLines = false;
    let depth = 0;
    let braces = 0;
    do {
      const kind = this.nextUnexpanded();
      const beginsLine = this.pending === undefined && scanner.beganLine;
      spansLines ||= beginsLine;
      if (endsLine(kind) || (kind === Token.Hash && beginsLine)) {
        const obstacle = kind === Token.Hash ? "a directive comes before" : "there is no";
        diagnostics.error(position, "unterminated", `${obstacle} ')' to end the arguments of the macro '${name.text}'`);
        this.wasCutShort = kind === Token.Newline;
        return undefined;
      }
      if (depth > Limit.Nesting) this.#refuseNesting();
      if (kind === Token.LeftParen && depth++ === 0) continue;
      if (kind === Token.RightParen && --depth === 0) continue;
      if (host.nestsBraces && depth === 1)
        braces += Number(kind === Token.LeftBrace) - Number(kind === Token.RightBrace);
      const endsArgument = kind === Token.Comma && depth === 1 && braces <= 0;
      if (endsArgument && !(macro.isVariadic && args.length === count)) args.push([]);
      else args[args.length - 1].push(this.#kept());
    } while (depth > 0);

    if (this.pending === undefined) {
      // glslang numbers the result by the line of the closing parenthesis.
      if (spansLines) this.position = token.position;
      this.end = token.end;
    }
    return this.#fitArguments(name, macro, args, count, position);
  }

  #fitArguments(name: Name, macro: Macro, args: Lexeme[][], count: number, position: Position): Lexeme[][] {
    const { diagnostics, options } = this.context;
    const isEmpty = args.length === 1 && args[0].length === 0;
    const given = isEmpty && (count === 0 || !options.followsC) ? 0 : args.length;
    const least = macro.isVariadic ? count - 1 : count;
    if (given < least || given > count) {
      const wanted = `${macro.isVariadic ? "at least " : ""}${least} argument${least === 1 ? "" : "s"}`;
      diagnostics.error(position, "bad-macro", `the macro '${name.text}' takes ${wanted}, but is given ${given}`);
    }
    while (args.length < count) args.push([]);
    return args;
  }

  #replacement(macro: Macro, args: readonly Lexeme[][]): Lexeme[] {
    const done: (readonly Lexeme[])[] = [];
    let size = 0;
    const expanded = (index: number): readonly Lexeme[] => {
      done[index] ??= this.#expandArgument(args[index]);
      // A replacement is counted when it is pushed, but one that is far too large must not be built.
      size += done[index].length;
      if (size > Limit.ExpandedTokens) this.#count(size);
      return done[index];
    };
    // glslang expands even an argument that is not used, and so finds the mistakes in it.
    if (!this.context.options.followsC) for (let i = 0; i < args.length; i++) expanded(i);
    return substitute(this.context, { macro, position: this.position, args, expanded });
  }

  #expandArgument(argument: readonly Lexeme[]): readonly Lexeme[] {
    if (!argument.some(namesMacro)) return argument;
    if (++this.argumentDepth > Limit.Nesting) this.#refuseNesting();
    const outer = this.pending;
    this.#push(argument, undefined, false);
    const result: Lexeme[] = [];
    while (this.next() !== Token.End) result.push(this.#kept());
    this.pending = outer;
    this.argumentDepth--;
    return result;
  }

  /** The current token, to keep. One that was stored already is shared, if reading has not changed it. */
  #kept(): Lexeme {
    const { token } = this.context;
    const stored = this.pending?.tokens[this.pending.index - 1];
    return stored?.isSpaced === token.isSpaced && stored.isInert === token.isInert ? stored : copyLexeme(token);
  }

  #refuseNesting(): never {
    const message = `the arguments of macros are nested more than ${Limit.Nesting} deep`;
    return this.context.diagnostics.fatal(this.position, "limit", message);
  }

  #computed(name: Name): Lexeme {
    const { sources, host } = this.context;
    const { line, label, file } = sources.locate(this.position);
    if (name.text === "__LINE__") return integerLexeme(name, line);
    const source = label ?? (file.path || 0);
    if (typeof source === "number") return integerLexeme(name, source);
    // As in glslang, a file's name is 0 to the parser, and a string in preprocessed text.
    host.require(this.position, "file-name");
    return integerLexeme(name, 0, `"${source}"`);
  }
}

function namesMacro({ kind, name }: Lexeme): boolean {
  return kind === Token.Word && name.macro !== undefined;
}
