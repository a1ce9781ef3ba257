// The parser's cursor. All the tokens are read first, so that it can look ahead and go back.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position, Sources } from "../../../core/source/sources.ts";
import { type Name, punctuatorText, Token, UNCLASSIFIED } from "../../preprocess/tokens.ts";
import { MODIFIER_WORDS, Modifier } from "../syntax/modifiers.ts";
import { type LiteralSyntax, type Named, type StringSyntax, Syntax, type UnitSyntax } from "../syntax/nodes.ts";
import { isBuiltInTypeName } from "../syntax/type-names.ts";
import type { HlslSource } from "./source.ts";

/** What a word is to the parser. It hangs on the word's `Name`. Slang's own words are names wherever they mean nothing else. */
export enum Keyword {
  None,
  Modifier,
  Enum,
  Interface,
  // From here on a word can never be a name.
  ReservedModifier,
  Struct,
  Typedef,
  Buffer,
  Namespace,
  Boolean,
  If,
  Else,
  For,
  While,
  Do,
  Switch,
  Case,
  Default,
  Return,
  Break,
  Continue,
  Discard,
}

const KEYWORDS: ReadonlyMap<string, Keyword> = new Map(
  Object.entries({
    enum: Keyword.Enum,
    interface: Keyword.Interface,
    struct: Keyword.Struct,
    class: Keyword.Struct,
    typedef: Keyword.Typedef,
    cbuffer: Keyword.Buffer,
    tbuffer: Keyword.Buffer,
    namespace: Keyword.Namespace,
    true: Keyword.Boolean,
    false: Keyword.Boolean,
    if: Keyword.If,
    else: Keyword.Else,
    for: Keyword.For,
    while: Keyword.While,
    do: Keyword.Do,
    switch: Keyword.Switch,
    case: Keyword.Case,
    default: Keyword.Default,
    return: Keyword.Return,
    break: Keyword.Break,
    continue: Keyword.Continue,
    discard: Keyword.Discard,
  }),
);

const RESERVED_MODIFIERS = new Set("const extern groupshared in inline inout out static uniform volatile".split(" "));

function classify(word: string): Keyword {
  if (!MODIFIER_WORDS.has(word)) return KEYWORDS.get(word) ?? Keyword.None;
  return RESERVED_MODIFIERS.has(word) ? Keyword.ReservedModifier : Keyword.Modifier;
}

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

interface Mark {
  readonly index: number;
  readonly nesting: number;
}

/** How far the parser looks ahead without testing for the end. */
const PADDING = 4;

export class Parser {
  /** Of the current token. */
  kind: Token;
  readonly isSlang: boolean;

  private index = 0;
  private nesting = 0;
  private readonly kinds: Token[] = [];
  private readonly positions: Position[] = [];
  private readonly contents: (Name | LiteralSyntax | StringSyntax | undefined)[] = [];
  /** The index of the token from which each `#pragma pack_matrix` holds, and its order. */
  private readonly orders: [number, Modifier][] = [];

  constructor(
    { tokens, host }: HlslSource,
    readonly unit: UnitSyntax,
    readonly vocabulary: Vocabulary,
    readonly diagnostics: Diagnostics,
    readonly recovers: boolean,
  ) {
    const { kinds, positions, contents } = this;
    this.isSlang = unit.dialect.isSlang;
    let order = Modifier.None;
    let follows = Keyword.None;
    for (let kind = tokens.next(); kind !== Token.End; kind = tokens.next()) {
      const { position, name } = tokens;
      if (host.pragmaOrder !== order) {
        order = host.pragmaOrder;
        this.orders.push([kinds.length, order]);
      }
      kinds.push(kind);
      positions.push(position);
      if (kind === Token.Word) {
        if (name.keyword === UNCLASSIFIED) name.keyword = classify(name.text);
        // A type may be used before it is declared.
        if (follows === Keyword.Struct || follows === Keyword.Enum || follows === Keyword.Interface)
          vocabulary.typeNames.add(name.text);
        contents.push(name);
      } else if (kind === Token.Number)
        contents.push({
          kind: Syntax.Literal,
          position,
          basic: tokens.basic,
          value: tokens.value,
          text: tokens.spelling(),
        });
      else
        contents.push(kind === Token.String ? { kind: Syntax.String, position, text: tokens.spelling() } : undefined);
      follows = kind === Token.Word ? name.keyword : Keyword.None;
    }
    for (let i = 0; i < PADDING; i++) {
      kinds.push(Token.End);
      positions.push(tokens.position);
      contents.push(undefined);
    }
    this.kind = kinds[0];
  }

  get position(): Position {
    return this.positions[this.index];
  }

  get keyword(): Keyword {
    return this.kind === Token.Word ? (this.contents[this.index] as Name).keyword : Keyword.None;
  }

  /** Of a word, a number or a string; otherwise empty. */
  get text(): string {
    return this.contents[this.index]?.text ?? "";
  }

  /** The current token, which is a number. */
  get literal(): LiteralSyntax {
    return this.contents[this.index] as LiteralSyntax;
  }

  get pragmaOrder(): Modifier {
    return this.orders.length === 0
      ? Modifier.None
      : (this.orders.findLast(([start]) => start <= this.index)?.[1] ?? Modifier.None);
  }

  kindAt(distance: number): Token {
    return this.kinds[this.index + distance] ?? Token.End;
  }

  positionAt(distance: number): Position {
    return this.positions[this.index + distance];
  }

  /** Empty for any other token. */
  wordAt(distance: number): string {
    return this.kindAt(distance) === Token.Word ? (this.contents[this.index + distance] as Name).text : "";
  }

  keywordAt(distance: number): Keyword {
    return this.kindAt(distance) === Token.Word ? (this.contents[this.index + distance] as Name).keyword : Keyword.None;
  }

  isNameAt(distance: number): boolean {
    if (this.kindAt(distance) !== Token.Word) return false;
    const { keyword } = this.contents[this.index + distance] as Name;
    if (keyword < Keyword.ReservedModifier) return true;
    // In Slang a modifier is a name wherever no type can follow it.
    const next = this.kindAt(distance + 1);
    const isBare = keyword === Keyword.ReservedModifier && next !== Token.Word && next !== Token.ColonColon;
    return this.isSlang && (keyword === Keyword.Default || isBare);
  }

  /** Moves past the current token, and returns its position. */
  advance(): Position {
    const position = this.positions[this.index];
    if (this.kind !== Token.End) this.kind = this.kinds[++this.index];
    return position;
  }

  skip(count: number): void {
    for (let i = 0; i < count; i++) this.advance();
  }

  mark(): Mark {
    return { index: this.index, nesting: this.nesting };
  }

  rewind({ index, nesting }: Mark): void {
    this.index = index;
    this.nesting = nesting;
    this.kind = this.kinds[index];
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
    return this.wordAt(0) === word;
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
    if (kind !== Token.Semicolon || !this.recovers || !this.atLineStart()) this.fail(`'${punctuatorText(kind)}'`);
    const position = this.positionAt(-1);
    this.diagnostics.error(position, "syntax", "expected ';' after this");
    return position;
  }

  /** A closing brace counts as one. */
  private atLineStart(): boolean {
    const [before, own] = [-1, 0].map((distance) => this.vocabulary.sources.locate(this.positionAt(distance)));
    return this.kind === Token.RightBrace || before.file !== own.file || before.physicalLine < own.physicalLine;
  }

  expectName(): string {
    if (!this.isNameAt(0)) this.fail("a name");
    const { text } = this.contents[this.index] as Name;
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
    const items: Item[] = [];
    while (this.kind !== close) {
      items.push(parseItem(this));
      if (!this.accept(Token.Comma)) break;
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
