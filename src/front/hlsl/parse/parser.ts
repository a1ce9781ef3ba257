// The parser's cursor.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position, Sources } from "../../../core/source/sources.ts";
import { punctuatorText, Token } from "../../preprocess/tokens.ts";
import { Modifier } from "../syntax/modifiers.ts";
import type { LiteralSyntax, Named, UnitSyntax } from "../syntax/nodes.ts";
import { isBuiltInTypeName } from "../syntax/type-names.ts";
import { Keyword, type Tokens } from "./tokens.ts";

/** What the parsers of a file and of its imports share. */
export interface Vocabulary {
  /** The names that have been declared as types. Only `(name) -x` and its kin cannot be read without them. */
  readonly typeNames: Set<string>;
  /** The same for templates and generics, and `name<a, b>(c)`. */
  readonly genericNames: Set<string>;
  /** The words in what was skipped after syntax errors. */
  readonly skippedNames: Set<string>;
  readonly sources: Sources;
  /** Reads the file that `import` or `__include` names, by a path or with dots. */
  load(name: Named, isPath: boolean, isPart: boolean): UnitSyntax;
}

export class Parser {
  // Of the current token.
  kind: Token;
  position: Position;
  keyword: Keyword;
  index = 0;
  /** How deep the recursion is. */
  nesting = 0;
  readonly isSlang: boolean;
  private readonly kinds: Tokens["kinds"];
  private readonly positions: Tokens["positions"];
  private readonly words: Tokens["words"];

  constructor(
    private readonly tokens: Tokens,
    readonly unit: UnitSyntax,
    readonly vocabulary: Vocabulary,
    readonly diagnostics: Diagnostics,
    readonly recovers: boolean,
  ) {
    this.kinds = tokens.kinds;
    this.positions = tokens.positions;
    this.words = tokens.words;
    this.isSlang = unit.dialect.isSlang;
    this.kind = this.kinds[0];
    this.position = this.positions[0];
    this.keyword = this.words[0].keyword;
  }

  /** Of a word, a number or a string; otherwise empty. */
  get text(): string {
    return this.kind === Token.Word ? this.words[this.index].text : (this.tokens.literals.get(this.index)?.text ?? "");
  }

  /** The current token, which is a number. */
  get literal(): LiteralSyntax {
    return this.tokens.literals.get(this.index) as LiteralSyntax;
  }

  get pragmaOrder(): Modifier {
    const { orders } = this.tokens;
    let last = orders.length - 1;
    while (last >= 0 && orders[last][0] > this.index) last--;
    return last < 0 ? Modifier.None : orders[last][1];
  }

  kindAt(distance: number): Token {
    return this.kinds[this.index + distance] ?? Token.End;
  }

  positionAt(distance: number): Position {
    return this.positions[this.index + distance];
  }

  /** Empty for any other token. */
  wordAt(distance: number): string {
    return this.words[this.index + distance]?.text ?? "";
  }

  keywordAt(distance: number): Keyword {
    return this.words[this.index + distance]?.keyword ?? Keyword.None;
  }

  /** As in `float x`. Nothing but a declaration starts so, and its type is no more than the first of them. */
  atTwoNames(): boolean {
    return this.keyword === Keyword.Name && this.words[this.index + 1].keyword === Keyword.Name;
  }

  isNameAt(distance: number): boolean {
    const keyword = this.keywordAt(distance);
    if (keyword < Keyword.ReservedModifier) return true;
    if (!this.isSlang) return false;
    if (keyword !== Keyword.ReservedModifier) return keyword === Keyword.Default;
    // In Slang a modifier is a name wherever no type can follow it.
    const next = this.kindAt(distance + 1);
    return next !== Token.Word && next !== Token.ColonColon;
  }

  /** Moves past the current token, and returns its position. */
  advance(): Position {
    const { position } = this;
    const index = this.kind === Token.End ? this.index : ++this.index;
    this.kind = this.kinds[index];
    this.position = this.positions[index];
    this.keyword = this.words[index].keyword;
    return position;
  }

  skip(count: number): void {
    for (let i = 0; i < count; i++) this.advance();
  }

  rewind(index: number, nesting: number): void {
    this.index = index;
    this.nesting = nesting;
    this.kind = this.kinds[index];
    this.position = this.positions[index];
    this.keyword = this.words[index].keyword;
  }

  /** Takes a `>`, or the first half of a `>>`, which closes two lists of arguments. */
  closeAngle(): void {
    if (this.kind === Token.ShiftRight) this.kind = Token.Greater;
    else if (this.kind === Token.GreaterEqual) this.kind = Token.Equal;
    else this.expect(Token.Greater);
  }

  /** A test that the type checker does not remember, as it would one of `kind`. */
  at(kind: Token): boolean {
    return this.kind === kind;
  }

  atWord(word: string): boolean {
    return this.words[this.index].text === word;
  }

  /** Whether `->` or `=>` comes next, which the scanner reads as two tokens. */
  atArrow(first: Token): boolean {
    return this.kind === first && this.kindAt(1) === Token.Greater;
  }

  accept(kind: Token): boolean {
    if (this.kind !== kind) return false;
    this.advance();
    return true;
  }

  acceptWord(word: string): boolean {
    return this.atWord(word) && this.accept(Token.Word);
  }

  acceptArrow(first: Token): boolean {
    return this.atArrow(first) && this.accept(first) && this.accept(Token.Greater);
  }

  expect(kind: Token): Position {
    if (this.kind === kind) return this.advance();
    if (kind !== Token.Semicolon || !this.recovers || !this.#atLineStart()) this.fail(`'${punctuatorText(kind)}'`);
    const position = this.positionAt(-1);
    this.diagnostics.error(position, "syntax", "expected ';' after this");
    return position;
  }

  /** A closing brace counts as one. */
  #atLineStart(): boolean {
    const [before, own] = [-1, 0].map((distance) => this.vocabulary.sources.locate(this.positionAt(distance)));
    return this.kind === Token.RightBrace || before.file !== own.file || before.physicalLine < own.physicalLine;
  }

  expectName(): string {
    if (this.keyword !== Keyword.Name && !this.isNameAt(0)) this.fail("a name");
    const { text } = this.words[this.index];
    this.advance();
    return text;
  }

  expectNamed(): Named {
    return { position: this.position, name: this.expectName() };
  }

  isTypeName(name: string): boolean {
    return this.vocabulary.typeNames.has(name) || isBuiltInTypeName(name);
  }

  /** Items with commas between them, and then the closing token. */
  listUntil<Item>(close: Token, parseItem: (parser: Parser) => Item): Item[] {
    // Most lists have one item, and an array that is pushed to takes room for many.
    const items = this.kind === close ? [] : [parseItem(this)];
    while (this.kind === Token.Comma) {
      this.advance();
      if (this.kind === close) break;
      items.push(parseItem(this));
    }
    this.expect(close);
    return items;
  }

  /** The distance to the token after the bracket that closes the one at `start`. */
  endOfBrackets(start: number, open: Token, close: Token): number {
    let end = start + 1;
    for (let depth = 1; depth > 0 && this.kindAt(end) !== Token.End; end++)
      depth += Number(this.kindAt(end) === open) - Number(this.kindAt(end) === close);
    return end;
  }

  skipBrackets(open: Token, close: Token): void {
    this.skip(this.endOfBrackets(0, open, close) - 1);
    this.expect(close);
  }

  fail(expected: string): never {
    const { kind, text } = this;
    const spelt = kind === Token.String ? "a string" : `'${text || punctuatorText(kind)}'`;
    return this.diagnostics.fatal(
      this.position,
      "syntax",
      `expected ${expected}, but found ${kind === Token.End ? "the end of the file" : spelt}`,
    );
  }

  /** To call around whatever the parser reads by recursion. */
  enter(): void {
    if (++this.nesting > Limit.Nesting)
      this.diagnostics.fatal(this.position, "limit", `the code is nested more than ${Limit.Nesting} deep`);
  }

  leave(): void {
    this.nesting--;
  }
}
