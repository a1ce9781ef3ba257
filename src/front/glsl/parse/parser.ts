// The parser's cursor: the current token, what it means, and what happens when it is not the one expected.
//
// A directive is carried out when the token after it is read. So a construct is checked while its last token is still
// the current one, and an `#extension` that follows it cannot change its meaning.

import { Abandoned, type Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import { NOWHERE, type Position } from "../../../core/source/sources.ts";
import type { Expression } from "../../../core/tree/nodes.ts";
import { type Name, punctuatorText, Token, type TokenStream, UNCLASSIFIED } from "../../preprocess/tokens.ts";
import type { Context } from "../check/context.ts";
import { absentKeywordHint } from "../check/hints.ts";
import { isOpenGlName } from "../check/opengl-source.ts";
import type { Feature } from "../language/dialect.ts";
import { classify, type Keyword, keywords, Word } from "../language/keywords.ts";
import { isFreeInWebGl } from "../language/webgl.ts";

const LONGEST_KEYWORD = 40;

/** Ends the statement or declaration being read and, unless the parser is to recover, the parse. */
export class SyntaxFailure extends Abandoned {}

export const NOT_A_KEYWORD = keywords[0];

export class Parser {
  token: Token = Token.End;
  position: Position = NOWHERE;
  /** The row of the current token; that of an ordinary name for any token but a keyword. */
  keyword: Keyword = NOT_A_KEYWORD;
  /** A constructor that was read in the belief that it began a declaration. The next expression starts with it. */
  pending: Expression | undefined = undefined;

  /** Whether the parse goes on after a syntax error. See recovery.ts. */
  readonly recovers: boolean;
  nesting = 0;
  openBraces = 0;
  openParentheses = 0;
  /** Just past the token before the current one. */
  private passedEnd: Position = NOWHERE;
  /** The real token, while the current one is a punctuator that the source lacks. */
  private postponed: Pick<Parser, "token" | "position" | "keyword"> | undefined = undefined;
  private readonly diagnostics: Diagnostics;
  private readonly toleratedErrors: number;

  constructor(
    readonly tokens: TokenStream,
    readonly context: Context,
  ) {
    const { options, diagnostics } = context;
    this.diagnostics = diagnostics;
    this.recovers = options.onError === "recover";
    this.toleratedErrors = diagnostics.errorCount + (options.onError === "stop" ? 0 : 10 * Limit.PrintedErrors);
  }

  /** Moves past the current token, and returns its position. */
  advance(): Position {
    const { tokens, token: passed, position } = this;
    if (this.diagnostics.errorCount > this.toleratedErrors) throw new Abandoned("too many errors");
    if (passed <= Token.RightBrace && passed >= Token.LeftParen) {
      if (passed <= Token.RightParen) this.openParentheses += passed === Token.LeftParen ? 1 : -1;
      else if (passed >= Token.LeftBrace) this.openBraces += passed === Token.LeftBrace ? 1 : -1;
    }
    if (this.postponed !== undefined) {
      Object.assign(this, this.postponed, { postponed: undefined });
      return position;
    }
    this.passedEnd = tokens.end;
    let token = tokens.next();
    for (; token === Token.ColonColon; token = tokens.next()) {
      this.diagnostics.error(tokens.position, "syntax", "GLSL has no '::'");
    }
    this.token = token;
    this.position = tokens.position;
    if (token === Token.Word && tokens.name.keyword !== 0) this.keyword = this.#meaningOf(tokens.name, passed);
    else if (passed === Token.Word) this.keyword = NOT_A_KEYWORD;
    return position;
  }

  /** `keyword` is still that of the token before, `passed`. */
  #meaningOf(name: Name, passed: Token): Keyword {
    if (name.keyword === UNCLASSIFIED) {
      const { dialect } = this.context;
      const row = classify(name.text);
      name.keyword = row !== 0 && dialect.isWebGl && isFreeInWebGl(name.text, dialect.version) ? 0 : row;
    }
    const keyword = keywords[name.keyword];
    return keyword.available === undefined ? keyword : this.#ifAvailable(name, keyword, keyword.available, passed);
  }

  #ifAvailable(name: Name, keyword: Keyword, available: Feature, passed: Token): Keyword {
    const { dialect, diagnostics } = this.context;
    const before = passed === Token.Word ? this.keyword : undefined;
    if (dialect.takesOpenGl && isOpenGlName(this.context, name, keyword, before, this.openBraces)) return NOT_A_KEYWORD;
    if (dialect.has(available)) return keyword;
    if (keyword.reserved === undefined || !dialect.has(keyword.reserved)) return NOT_A_KEYWORD;
    // Going on as if it were the keyword saves a syntax error.
    const message = `'${name.text}' is a reserved word in this version`;
    diagnostics.error(this.position, "reserved-word", message, { hint: dialect.remedy(available) });
    return keyword;
  }

  /** Demands what the current keyword needs. */
  requireKeyword(): void {
    const { needs } = this.keyword;
    if (needs !== undefined) this.context.dialect.require(this.position, needs, `'${this.tokens.name.text}'`);
  }

  at(token: Token): boolean {
    return this.token === token;
  }

  atWord(word: Word): boolean {
    return this.keyword.word === word;
  }

  /** Whether the current token is a word and no keyword. */
  atName(): boolean {
    return this.token === Token.Word && this.keyword === NOT_A_KEYWORD;
  }

  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  /** Fails unless the current token is this punctuator, and stays on it. */
  require(token: Token): Position {
    if (this.token !== token && !this.supply(token)) this.fail(`'${punctuatorText(token)}'`);
    return this.position;
  }

  /** If this punctuator has plainly been left out, reports that, and goes on as if it were there. */
  supply(token: Token): boolean {
    if (!this.recovers || this.postponed !== undefined || !this.#mayLack(token)) return false;
    const message = `expected '${punctuatorText(token)}' before ${this.#describeToken()}`;
    this.context.diagnostics.error(this.passedEnd, "syntax", message, { end: this.passedEnd });
    this.pretend(token);
    return true;
  }

  /** Puts a punctuator before the current token. */
  pretend(token: Token): void {
    if (this.postponed !== undefined) return;
    this.postponed = { token: this.token, position: this.position, keyword: this.keyword };
    this.token = token;
    this.keyword = NOT_A_KEYWORD;
  }

  #mayLack(token: Token): boolean {
    if (token === Token.Semicolon) return this.at(Token.RightBrace) || this.beginsLine();
    if (token === Token.RightParen) return this.at(Token.Semicolon) || this.at(Token.LeftBrace);
    return token === Token.RightBracket && (this.at(Token.Semicolon) || this.at(Token.Equal));
  }

  beginsLine(): boolean {
    if (this.passedEnd === NOWHERE) return true;
    const { sources } = this.context.module;
    const [before, here] = [sources.locate(this.passedEnd), sources.locate(this.position)];
    return before.file !== here.file || before.physicalLine < here.physicalLine;
  }

  expect(token: Token): Position {
    if (this.token !== token) this.require(token);
    return this.advance();
  }

  expectName(): Name {
    if (this.token !== Token.Word || this.keyword !== NOT_A_KEYWORD) this.fail("a name");
    const { name } = this.tokens;
    this.advance();
    return name;
  }

  fail(expected: string): never {
    const { diagnostics } = this.context;
    if (this.atWord(Word.Reserved)) {
      diagnostics.error(this.position, "reserved-word", `${this.#describeToken()} is a reserved word`);
    } else {
      diagnostics.error(this.position, "syntax", `expected ${expected}, but found ${this.#describeToken()}`, {
        hint: absentKeywordHint(this.context, this.#passedWord()),
      });
    }
    throw new SyntaxFailure();
  }

  /** Read again from the source, so that only an error pays for it. Empty if the last token was no word. */
  #passedWord(): string {
    if (this.passedEnd === NOWHERE) return "";
    const { text, base } = this.context.module.sources.fileAt(this.passedEnd);
    const end = this.passedEnd - base;
    return /\w*$/.exec(text.slice(Math.max(end - LONGEST_KEYWORD, 0), end))?.[0] ?? "";
  }

  /** Ends the construct being read, after an error that has been reported. */
  giveUp(): never {
    throw new SyntaxFailure();
  }

  #describeToken(): string {
    switch (this.token) {
      case Token.End:
        return "the end of the file";
      case Token.Word:
        return `'${this.tokens.name.text}'`;
      case Token.Number:
        return `'${this.tokens.spelling()}'`;
      case Token.String:
        return "a string";
      default:
        return `'${punctuatorText(this.token)}'`;
    }
  }

  /** To call around whatever the parser reads by recursion. */
  enter(): void {
    if (++this.nesting > Limit.Nesting) this.refuseNesting();
  }

  refuseNesting(): never {
    return this.diagnostics.fatal(this.position, "limit", `the code is nested more than ${Limit.Nesting} deep`);
  }

  leave(): void {
    this.nesting--;
  }
}
