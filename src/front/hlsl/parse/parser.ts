// The parser's cursor. All the tokens are read first, so that it can look ahead and go back.

import type { Diagnostics } from "../../../core/source/diagnostics.ts";
import { Limit } from "../../../core/source/limits.ts";
import type { Position, Sources } from "../../../core/source/sources.ts";
import { Basic } from "../../../core/types/basic.ts";
import type { Scalar } from "../../../core/types/constant.ts";
import type { MatrixOrder } from "../../../core/types/layout.ts";
import { punctuatorText, Token } from "../../preprocess/tokens.ts";
import type { HlslSource } from "../source.ts";
import type { NameSyntax, TemplateParameterSyntax, UnitSyntax } from "../syntax.ts";
import { isBuiltInTypeName } from "../type-names.ts";

export interface Lexeme {
  readonly kind: Token;
  readonly position: Position;
  /** Of a word, a number or a string; otherwise empty. */
  readonly text: string;
  readonly value: Scalar;
  readonly basic: Basic;
  readonly pragmaOrder: MatrixOrder | undefined;
}

/** The words that can never be names. Types and modifiers are not among them. */
const KEYWORDS = new Set(
  `break case cbuffer class const continue default discard do else extern false for groupshared if in inline inout
  namespace out return static struct switch tbuffer true typedef uniform volatile while`.split(/\s+/),
);

const TYPE_WORDS = ["struct", "class", "enum", "interface", "typename"];

/** What the parsers of a file and of its imports share. */
export interface Vocabulary {
  /** The names that have been declared as types. Only `(name) -x` and its kin cannot be read without them. */
  readonly typeNames: Set<string>;
  /** The same for templates, and `name<a>(b)`. */
  readonly templateNames: Set<string>;
  /** The words in what was skipped after syntax errors. */
  readonly doubtful: Set<string>;
  /** Present where the shader is only reflected: the words of what has been passed over. */
  readonly passed: Set<string> | undefined;
  readonly sources: Sources;
  /** Reads the module that `import` names, by a path or with dots. */
  load(name: NameSyntax, isPath: boolean): UnitSyntax;
}

interface Mark {
  readonly index: number;
  readonly nesting: number;
}

export class Parser {
  current: Lexeme;
  /** The parameters of the template being read. Slang has them after its name, so they are passed back here. */
  generics: readonly TemplateParameterSyntax[] | undefined;
  private index = 0;
  private nesting = 0;
  private readonly lexemes: Lexeme[] = [];

  constructor(
    { tokens, host }: HlslSource,
    readonly isSlang: boolean,
    readonly vocabulary: Vocabulary,
    readonly diagnostics: Diagnostics,
    readonly recovers: boolean,
  ) {
    for (let kind = Token.Word; kind !== Token.End; ) {
      kind = tokens.next();
      const isNumber = kind === Token.Number;
      const text = kind === Token.Word ? tokens.name.text : isNumber || kind === Token.String ? tokens.spelling() : "";
      const [value, basic] = isNumber ? [tokens.value, tokens.basic] : [0, Basic.Void];
      // A type may be used before it is declared.
      if (kind === Token.Word && TYPE_WORDS.includes(this.lexemes.at(-1)?.text ?? "")) vocabulary.typeNames.add(text);
      this.lexemes.push({ kind, position: tokens.position, text, value, basic, pragmaOrder: host.pragmaOrder });
    }
    this.current = this.lexemes[0];
  }

  get position(): Position {
    return this.current.position;
  }

  peek(distance: number): Lexeme {
    return this.lexemes[Math.min(this.index + distance, this.lexemes.length - 1)];
  }

  /** Moves past the current token, and returns its position. */
  advance(): Position {
    const { position } = this.current;
    this.current = this.peek(1);
    this.index++;
    return position;
  }

  mark(): Mark {
    return { index: this.index, nesting: this.nesting };
  }

  rewind({ index, nesting }: Mark): void {
    Object.assign(this, { index, nesting, current: this.lexemes[index], generics: undefined });
  }

  /** Takes the first `>` of a `>>`, which closes two lists of template arguments. */
  splitShift(): void {
    this.current = { ...this.current, kind: Token.Greater, position: this.position + 1 };
  }

  at(kind: Token): boolean {
    return this.current.kind === kind;
  }

  atWord(word: string): boolean {
    return this.current.text === word && this.current.kind === Token.Word;
  }

  isName({ kind, text }: Lexeme): boolean {
    return kind === Token.Word && !KEYWORDS.has(text);
  }

  accept(kind: Token): boolean {
    const isThere = this.at(kind);
    if (isThere) this.advance();
    return isThere;
  }

  acceptWord(word: string): boolean {
    const isThere = this.atWord(word);
    if (isThere) this.advance();
    return isThere;
  }

  expect(kind: Token): Position {
    if (this.at(kind)) return this.advance();
    if (kind !== Token.Semicolon || !this.recovers || !this.atLineStart()) this.fail(`'${punctuatorText(kind)}'`);
    const { position } = this.peek(-1);
    this.diagnostics.error(position, "syntax", "expected ';' after this");
    return position;
  }

  /** A closing brace counts as one. */
  private atLineStart(): boolean {
    const [before, own] = [this.peek(-1), this.current].map(({ position }) => this.vocabulary.sources.locate(position));
    return this.at(Token.RightBrace) || before.file !== own.file || before.physicalLine < own.physicalLine;
  }

  expectName(): NameSyntax {
    const { text } = this.current;
    return this.isName(this.current) ? { position: this.advance(), name: text } : this.fail("a name");
  }

  isTypeName(name: string): boolean {
    return this.vocabulary.typeNames.has(name) || isBuiltInTypeName(name);
  }

  /** `a`, `a::b` or `::a`. */
  expectQualifiedName(): NameSyntax {
    const { position } = this;
    let name = this.at(Token.ColonColon) ? "" : this.expectName().name;
    while (this.accept(Token.ColonColon)) name += `::${this.expectName().name}`;
    return { position, name };
  }

  /** Items with commas between them, and then the closing token. */
  listUntil<Item>(close: Token, parseItem: (parser: Parser) => Item): Item[] {
    const items: Item[] = [];
    while (!this.at(close)) {
      items.push(parseItem(this));
      if (!this.accept(Token.Comma)) break;
    }
    this.expect(close);
    return items;
  }

  fail(expected: string): never {
    const { kind, text } = this.current;
    const spelt = kind === Token.String ? "a string" : `'${text || punctuatorText(kind)}'`;
    const found = kind === Token.End ? "the end of the file" : spelt;
    return this.diagnostics.fatal(this.position, "syntax", `expected ${expected}, but found ${found}`);
  }

  refuse(what: string, position = this.position): never {
    return this.diagnostics.fatal(position, "unsupported", `${what} not supported`);
  }

  /** To call around whatever the parser reads by recursion. */
  enter(): void {
    if (++this.nesting > Limit.Nesting) {
      this.diagnostics.fatal(this.position, "limit", `the code is nested more than ${Limit.Nesting} deep`);
    }
  }

  leave(): void {
    this.nesting--;
  }
}
