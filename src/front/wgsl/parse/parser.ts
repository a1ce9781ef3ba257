// The parser's state: where it is among the tokens, which locals are in scope, and how it goes on after an error.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position } from "../../../core/source/sources.ts";
import type { FunctionDeclaration, Identifier, Name, ValueDeclaration, Word } from "../model/syntax.ts";
import type { TokenList } from "./scanner.ts";
import { type Lexeme, Token, tokenText } from "./tokens.ts";

/** Thrown once a syntax error is reported, to get back to the statement or declaration that holds it. */
export class SyntaxFault {}

export class Parser {
  /** The kind of the current token, and its number. */
  kind: Token;
  at = 0;
  /** The function being parsed. */
  function: FunctionDeclaration | undefined = undefined;
  /** The identifiers of the declaration being parsed that name no local. */
  uses: Identifier[] = [];
  /** How many expressions and blocks are open. */
  depth = 0;

  /** The locals in scope, and the first of those that the innermost scope declares. */
  private readonly locals: ValueDeclaration[] = [];
  private scopeStart = 0;
  private lastFault = -1;

  constructor(
    readonly tokens: TokenList,
    readonly diagnostics: Diagnostics,
  ) {
    this.kind = tokens.kinds[0];
  }

  get position(): Position {
    return this.tokens.starts[this.at];
  }

  get lexeme(): Lexeme {
    return this.tokens.lexemes[this.at];
  }

  /** Just past the token before the current one. */
  get previousEnd(): Position {
    return this.tokens.ends[Math.max(this.at - 1, 0)];
  }

  /** The kind of the token after the current one, which must not be the end. */
  get following(): Token {
    return this.tokens.kinds[this.at + 1];
  }

  /** Moves on, and gives the position of the token that it leaves. The current one must not be the end. */
  advance(): Position {
    const { tokens } = this;
    this.kind = tokens.kinds[++this.at];
    return tokens.starts[this.at - 1];
  }

  is(kind: Token): boolean {
    return this.kind === kind;
  }

  accept(kind: Token): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  expect(kind: Token, hint?: string): Position {
    return this.kind === kind ? this.advance() : this.unexpected(`'${tokenText(kind)}'`, hint);
  }

  /** If the next statement or declaration plainly follows, a missing semicolon is reported and parsing goes on. */
  expectSemicolon(): void {
    if (this.accept(Token.Semicolon)) return;
    const { kind, previousEnd } = this;
    const isAtNext = kind === Token.RightBrace || kind === Token.At || (kind >= Token.Alias && kind <= Token.While);
    if (!isAtNext) this.unexpected("';'");
    const details = { start: previousEnd - 1, end: previousEnd };
    this.diagnostics.error(previousEnd - 1, "syntax", `expected ';' before ${this.#describe()}`, details);
  }

  /** The name that a declaration gives, or that an expression uses. */
  expectName(what: string): Name {
    const { lexeme, position } = this;
    if (this.kind === Token.Reserved) {
      this.diagnostics.error(position, "reserved-word", `'${lexeme.text}' is a reserved word`);
    } else if (this.kind !== Token.Identifier) {
      this.unexpected(what);
    } else if (lexeme.text.charCodeAt(0) === UNDERSCORE && lexeme.text.startsWith("__")) {
      this.diagnostics.error(position, "reserved-name", `'${lexeme.text}' must not start with two underscores`);
    }
    this.advance();
    return lexeme;
  }

  /** A word that is not looked up, and so may be spelt as a keyword is. */
  expectWord(what: string): Word {
    if (this.kind < Token.Identifier || this.kind > Token.While) this.unexpected(what);
    return { text: this.lexeme.text, position: this.advance() };
  }

  /** Items between commas, perhaps with one more comma, up to and with `closer`. */
  list<Item>(closer: Token, item: (p: Parser) => Item): Item[] {
    const items: Item[] = [];
    while (this.kind !== closer) {
      items.push(item(this));
      if (!this.accept(Token.Comma)) break;
    }
    if (this.kind !== closer) this.unexpected(`',' or '${tokenText(closer)}'`);
    this.advance();
    return items;
  }

  unexpected(expected: string, hint?: string): never {
    const { kind, position, diagnostics } = this;
    const details = { start: position, end: this.tokens.ends[this.at], hint };
    // Each block that is open at the end of the text would say the same.
    if (this.lastFault === this.at) throw new SyntaxFault();
    this.lastFault = this.at;
    if (diagnostics.errorCount >= Limit.LoggedErrors)
      diagnostics.fatal(position, "limit", "there are too many errors to go on");
    if (kind === Token.OpenComment) diagnostics.fatal(position, "unterminated", "this comment has no end", details);
    if (kind === Token.Stray) {
      details.hint = STRAY_HINTS[this.lexeme.text];
      diagnostics.error(position, "bad-character", `the character ${this.#describe()} is not allowed here`, details);
    } else {
      diagnostics.error(position, "syntax", `expected ${expected}, but found ${this.#describe()}`, details);
    }
    throw new SyntaxFault();
  }

  /** Reports a syntax error at the current token that is not a matter of what was expected. */
  fail(message: string, hint?: string): never {
    this.report(message, hint);
    throw new SyntaxFault();
  }

  /** The same, where the tokens can still be read as they were meant. */
  report(message: string, hint?: string): void {
    const { position } = this;
    this.diagnostics.error(position, "syntax", message, { start: position, end: this.tokens.ends[this.at], hint });
  }

  #describe(): string {
    const { kind, lexeme } = this;
    if (kind === Token.End) return "the end of the file";
    if (kind === Token.Stray && !/^[!-~]$/.test(lexeme.text)) {
      return `U+${(lexeme.text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;
    }
    return `'${kind >= Token.Star ? tokenText(kind) : lexeme.text}'`;
  }

  /** Counts one more level of nesting. Whoever closes it takes one from `depth`. */
  nest(): void {
    if (++this.depth <= Limit.Nesting / 2) return;
    this.diagnostics.fatal(this.position, "limit", `the code is nested more than ${Limit.Nesting / 2} deep`);
  }

  /** Gives what `closeScope` needs. */
  openScope(): number {
    const outer = this.scopeStart;
    this.scopeStart = this.locals.length;
    return outer;
  }

  closeScope(outer: number): void {
    const { locals } = this;
    while (locals.length > this.scopeStart) {
      const local = locals.pop() as ValueDeclaration;
      local.name.declaration = local.shadowed;
      local.scopeEnd = this.previousEnd;
    }
    this.scopeStart = outer;
  }

  declareLocal(local: ValueDeclaration): void {
    const { name } = local;
    const owner = this.function as FunctionDeclaration;
    const shadowed = name.declaration as ValueDeclaration | undefined;
    const firstOfScope = this.scopeStart < this.locals.length ? this.locals[this.scopeStart] : undefined;
    if (shadowed !== undefined && firstOfScope !== undefined && shadowed.slot >= firstOfScope.slot) {
      this.diagnostics.error(local.position, "redefinition", `'${name.text}' is already declared in this scope`);
    }
    local.shadowed = shadowed;
    local.slot = owner.locals.length;
    name.declaration = local;
    owner.locals.push(local);
    this.locals.push(local);
  }
}

const UNDERSCORE = 95;

const STRAY_HINTS: Readonly<Record<string, string>> = {
  "?": "WGSL has no '?:'; write 'select(if_false, if_true, condition)'",
  "#": "a directive such as '#include' must start its line, and needs the module \"shadewright\" or the plugin",
};
